import { uniqueBy } from '../../base/collections.ts';
import { unreadableFiles } from '../../source/load/load.ts';
import { allWaivers } from '../../source/settings.ts';
import { catalogue } from '../catalogue.ts';
import { findTarget } from '../convert.ts';
import { byReason, type Undecided, verdictOf } from '../report/verification.ts';
import { contentsOf, findingsOf, type Instance, instancesOf, matchInstances } from './findings.ts';
import { convertSides } from './output.ts';
import type { Review, Revision, UnreadFile } from './review.ts';
import { changedSettings, newWaivers } from './settings.ts';
import { type Deployment, liftSides } from './sides.ts';
import { compareTraffic } from './traffic.ts';

export interface ReviewOptions {
  /** Also convert both sides to this dialect. */
  readonly to?: string | undefined;
  readonly unread?: readonly UnreadFile[];
  readonly unrendered?: number;
}

function undecidedBy(instances: readonly Instance[], reasonOf: (message: string) => string): Undecided[] {
  return byReason(
    instances.map(({ finding, location }) => ({ reason: reasonOf(finding.message), location })),
    (same) =>
      uniqueBy(
        same.flatMap(({ location }) => location ?? []),
        ({ file, line, name }) => `${file}:${line} ${name}`,
      ),
  );
}

const touchedUnreadable = ({ environments }: Revision) =>
  environments.flatMap(({ parts }) =>
    parts.filter((part) => part.isTouched).flatMap(({ input }) => unreadableFiles(input)),
  );

export function reviewChange(base: Revision, head: Revision, options: ReviewOptions = {}): Review {
  const { to, unread = [], unrendered } = options;
  if (to !== undefined) findTarget(head.run.dialects, to);
  const types = new Map(catalogue(head.run.dialects).map((type) => [type.code, type]));
  const sides = liftSides(base, head);
  const traffic = compareTraffic(sides.before, sides.after, head.run.settings);
  const converted = to === undefined ? undefined : convertSides(sides, base, head, to);

  const { before, after } = converted ?? sides;
  const instances = (side: readonly Deployment[]) => side.flatMap(({ name, findings }) => instancesOf(name, findings));
  const contents = { before: contentsOf(before), after: contentsOf(after) };
  const { kept, fixed, introduced } = matchInstances(instances(before), instances(after), contents);

  const isUnread = ({ finding }: Instance) => !!types.get(finding.code)?.undecides;
  const touched = new Set([base, head].flatMap(touchedUnreadable));
  // What an edit to something unreadable does is unknown, even if it could not be read before either.
  const isEdited = ({ location }: Instance, { location: earlier }: Instance) =>
    location?.kind && earlier
      ? contents.before(earlier) !== contents.after(location)
      : touched.has(location?.file ?? '');
  const edited = new Set([...kept].filter(([now, old]) => isUnread(now) && isEdited(now, old)).map(([now]) => now));
  const standing = [...kept.keys()].filter((instance) => !edited.has(instance));
  const fresh = [...introduced, ...edited];
  const wasUnread = fixed.filter((instance) => isUnread(instance) && !instance.location?.kind);

  const waivers = newWaivers(allWaivers(base.run.settings), allWaivers(head.run.settings), types);
  const newlyWaived = new Set(waivers.map(({ code, reason }) => `${code} ${reason}`));
  const hasNewWaiver = ({ finding }: Instance) => newlyWaived.has(`${finding.code} ${finding.reason}`);
  // A waiver that comes with the change does not count for input that the same change made unreadable.
  const excused = new Set(fresh.filter((instance) => isUnread(instance) && hasNewWaiver(instance)));
  const counted = fresh.map((one) =>
    excused.has(one) ? { ...one, finding: { ...one.finding, reason: undefined } } : one,
  );
  const givesUpGuard = (instance: Instance) =>
    hasNewWaiver(instance) && types.get(instance.finding.code)?.waiverOpens && !kept.get(instance)?.finding.reason;

  const unanalysed = [
    ...undecidedBy(fresh.filter(isUnread), (message) => message),
    ...undecidedBy(
      wasUnread,
      () => 'The base of this file could not be read, so what it served and guarded is unknown.',
    ),
    ...byReason(unread, (same) => same.map(({ file }) => ({ file, line: 1 }))),
  ];
  const undecided = [
    ...traffic.undecided,
    ...undecidedBy(standing.filter(isUnread), (message) => `As before this change: ${message}`),
  ];
  return {
    verdict: verdictOf(traffic.changes, [...unanalysed, ...undecided]),
    hosts: traffic.hosts,
    unrendered: unrendered || undefined,
    unanalysed,
    changes: traffic.changes,
    undecided,
    renamed: traffic.renamed,
    findings: { introduced: findingsOf(counted), fixed: findingsOf(fixed), unchanged: findingsOf(standing) },
    waivers,
    settings: changedSettings(base.run.settings, head.run.settings),
    output:
      to === undefined || !converted
        ? undefined
        : { to, patches: converted.patches, opened: findingsOf([...fresh, ...standing].filter(givesUpGuard)) },
  };
}
