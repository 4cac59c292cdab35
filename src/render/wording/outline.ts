// The order in which a report for people lists its findings: decisions, platform differences, and then the apps.

import { groupBy, sortedBy, unique } from '../../base/collections.ts';
import type { Inventory } from '../../engine/inventory/inventory.ts';
import type { Finding } from '../../engine/report/report.ts';
import { severities } from '../../ir/finding-types.ts';
import { conversionFindings } from '../../ir/findings/conversion.ts';
import type { Location } from '../../source/location.ts';
import { objectPath } from './report.ts';

export interface ListedLocation extends Location {
  /** The other blockers of its app, each with that app's locations only. */
  readonly also?: readonly Finding[];
}

export interface ListedFinding extends Finding {
  readonly locations: readonly ListedLocation[];
}

export interface Entry {
  readonly finding: ListedFinding;
  /** How many apps it is listed for. */
  readonly apps: number;
}

/** Each list has its gravest entry first. */
export interface Outline {
  readonly decisions: readonly Entry[];
  readonly differences: readonly Entry[];
  readonly particular: readonly Entry[];
}

export const outlineParts = ['decisions', 'differences', 'particular'] as const;

export const outlineTitles: Record<keyof Outline, string> = {
  decisions: 'Decide once, for all apps',
  differences: 'How the platforms differ',
  particular: 'Apps and files',
};

/** These only follow from another blocker. */
const consequences = (['unread-input-closed', 'rule-withheld', 'host-withheld'] as const).map(
  (code) => conversionFindings[code].code,
);

/** Lists each app under one blocker, the one that most apps share, and names its others there. */
function withOneBlockerEach(entries: readonly Entry[], apps: Inventory['apps']): Entry[] {
  const blockers = entries.map(({ finding }) => finding).filter(({ severity }) => severity === 'blocker');
  if (blockers.length < 2) return [...entries];
  const paths = new Set(apps.map(objectPath));
  const ranked = sortedBy(blockers, ({ code }) => (consequences.includes(code) ? 'later' : 'first'));
  const uses = ranked.flatMap((finding) =>
    finding.locations.flatMap((location) => (paths.has(objectPath(location)) ? { finding, location } : [])),
  );
  const moved = new Set<Location>();
  const others = new Map<Location, Finding[]>();
  for (const own of groupBy(uses, ({ location }) => `${location.file} ${objectPath(location)}`).values()) {
    const rest = own.filter(({ finding }) => finding !== own[0].finding);
    for (const { location } of rest) moved.add(location);
    const also = Array.from(
      groupBy(rest, ({ finding }) => finding),
      ([finding, same]) => ({ ...finding, locations: same.map(({ location }) => location) }),
    );
    if (also.length > 0) others.set(own[0].location, also);
  }
  if (moved.size === 0) return [...entries];
  return entries.flatMap(({ finding, apps: all }) => {
    const left = finding.locations.filter((location) => !moved.has(location));
    const locations = left.map((location) =>
      others.has(location) ? { ...location, also: others.get(location) } : location,
    );
    if (left.length === finding.locations.length) return { finding: { ...finding, locations }, apps: all };
    return left.length > 0 ? { finding: { ...finding, locations }, apps: unique(left.map(objectPath)).length } : [];
  });
}

/** A decision with no location bears on every app. */
const byReach = ({ finding: a }: Entry, { finding: b }: Entry) =>
  severities.indexOf(a.severity) - severities.indexOf(b.severity) ||
  Number(a.locations.length > 0) - Number(b.locations.length > 0);

/** Only a conversion has apps to tell from the whole, so other reports have one list. */
export function outlineOf({ causes, apps }: Inventory): Outline {
  const parts = groupBy(causes, ({ finding: { scope, severity } }): keyof Outline => {
    if (apps.length === 0) return 'particular';
    if (scope === 'platform') return 'differences';
    return scope === 'estate' && severity !== 'info' ? 'decisions' : 'particular';
  });
  return {
    decisions: (parts.get('decisions') ?? []).toSorted(byReach),
    differences: parts.get('differences') ?? [],
    particular: withOneBlockerEach(parts.get('particular') ?? [], apps),
  };
}
