// A report's findings by app, for planning a migration. The report itself lists them by cause.

import { hostsOf, type Reach, reachOf } from '../../analysis/reach.ts';
import { append, compareText, groupBy, lazy, none, remember, unique } from '../../base/collections.ts';
import type { Severity } from '../../ir/finding-types.ts';
import { inputFindings } from '../../ir/findings/input.ts';
import { fieldName } from '../../source/field.ts';
import type { Kinds } from '../../source/kinds.ts';
import type { Location } from '../../source/location.ts';
import type { Manifest } from '../../source/manifest.ts';
import { fieldOf } from '../../source/origin.ts';
import type { Conversion } from '../convert.ts';
import { outputFile } from '../output.ts';
import { byGravity, type Finding, type Report } from '../report/report.ts';

/** The gravest first. */
export const statuses = ['blocked', 'review', 'clean'] as const;
export type Status = (typeof statuses)[number];
export type Tally = Readonly<Record<Status, number>>;

export interface EnvironmentConversion {
  /** Empty when the input is one environment. */
  readonly environment: string;
  readonly conversion: Conversion;
}

type Caused = Finding & { readonly cause: string };

/** One routing object of one environment. */
export interface App {
  readonly environment: string;
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
  readonly status: Status;
  readonly hosts: readonly string[];
  /** The gravest first, each with only the locations that bear on this app, and with its `causeKey`. */
  readonly findings: readonly Caused[];
  /** The `causeKey` of each finding that bears on it, with those that do not count against it. */
  readonly causes: readonly string[];
  /** Absent when it was not converted. */
  readonly manifest?: Manifest;
  /** The policies, Services and load balancers that shape its requests. */
  readonly related: readonly Manifest[];
}

export interface Inventory {
  /** The gravest first. */
  readonly apps: readonly App[];
  readonly totals: Tally;
  /** The report's findings, the gravest first and then by the number of apps that each affects. */
  readonly causes: readonly { readonly finding: Finding; readonly apps: number }[];
  /** What counts against no app: a file that could not be read, or, with no locations, what holds for them all. */
  readonly elsewhere: readonly Finding[];
  /** Those with the most blocked apps first. */
  readonly namespaces: readonly ({ readonly namespace: string } & Tally)[];
  /** Each DNS name that must point to the new load balancer, with the gravest status of its apps. */
  readonly hosts: readonly { readonly host: string; readonly status: Status }[];
}

type Named = Pick<Location, 'kind' | 'namespace' | 'name'>;

export const statusFor: Record<Severity, Status> = {
  blocker: 'blocked',
  action: 'review',
  warning: 'review',
  info: 'clean',
};
const objectKey = ({ kind, namespace, name }: Named) => `${kind}/${namespace}/${name}`;
/** The item of a list that a field is in, such as one listener of a load balancer. */
function partKey(object: Named, field = ''): string | undefined {
  const end = field.search(/(?<=\d)\]/);
  return end < 0 ? undefined : `${objectKey(object)} ${field.slice(0, end)}`;
}

/** The same for one cause in any environment. */
export const causeKey = ({ code, scope, message, remedy }: Finding) => `${code} ${scope} ${message} ${remedy}`;

/** A blocker stops the apps that it names, even if one decision would free them all. */
export const countsAgainstApps = ({ scope, severity }: Finding) => !scope || severity === 'blocker';

function tally(apps: readonly App[]): Tally {
  const totals = { blocked: 0, review: 0, clean: 0 };
  for (const { status } of apps) totals[status]++;
  return totals;
}

/** A summary asks only for each app's status, so the rest is worked out when a report reads it. */
class Subject implements App {
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
  status: Status = 'clean';
  /** Each finding that bears on it, and where. Those of one finding are together. */
  private hits: { readonly finding: Caused; readonly location: Location }[] = [];

  constructor(
    readonly environment: string,
    { kind = '', namespace = '', name = '' }: Named,
    readonly manifest: Manifest | undefined,
    readonly hosts: readonly string[],
    private readonly reaches: () => ReadonlyMap<Manifest, Reach>,
  ) {
    [this.kind, this.namespace, this.name] = [kind, namespace, name];
  }

  get reach(): Reach | undefined {
    return this.manifest && this.reaches().get(this.manifest);
  }

  get findings(): Caused[] {
    const all = Array.from(
      groupBy(this.hits, ({ finding }) => finding),
      ([finding, own]) => ({
        ...finding,
        locations: own.map(({ location }) => location),
      }),
    );
    return all.filter(countsAgainstApps).sort(byGravity);
  }

  get causes(): string[] {
    return this.hits.flatMap(({ finding }, index) => (finding === this.hits[index - 1]?.finding ? [] : finding.cause));
  }

  get related(): Manifest[] {
    return [...(this.reach?.objects ?? [])];
  }

  add(finding: Caused, location: Location): void {
    // Most apps have a few, and a list that is pushed to has room for 17.
    if (this.hits.length < 8) this.hits = this.hits.concat({ finding, location });
    else this.hits.push({ finding, location });
    const status = countsAgainstApps(finding) ? statusFor[finding.severity] : 'clean';
    if (statuses.indexOf(status) < statuses.indexOf(this.status)) this.status = status;
  }
}

function subjectsOf({ environment, conversion }: EnvironmentConversion): Map<string, Subject> {
  const { model, replaced, report, kinds } = conversion;
  const isRouting = ({ kind }: Named) => kinds.isRoute(kind);
  const [hosts, reaches] = [hostsOf(model), lazy(() => reachOf(model))];
  const subjects = new Map<string, Subject>();
  for (const manifest of [...hosts.keys(), ...replaced.filter((held) => isRouting(held) && !hosts.has(held))])
    subjects.set(
      objectKey(manifest),
      new Subject(environment, manifest, manifest, hosts.get(manifest) ?? none, reaches),
    );
  // An invalid or unserved object was not converted, and still needs a decision.
  for (const { code, severity, locations } of report.findings) {
    for (const object of severity === 'info' ? [] : locations) {
      const isApp = (isRouting(object) || code === inputFindings['release-unread'].code) && object.file !== outputFile;
      if (isApp)
        remember(subjects, objectKey(object), () => new Subject(environment, object, undefined, none, reaches));
    }
  }
  return subjects;
}

function appsOf(converted: EnvironmentConversion, findings: readonly Finding[]): App[] {
  const subjects = subjectsOf(converted);
  const isRouting = ({ kind }: Named) => converted.conversion.kinds.isRoute(kind);
  // What is wrong with one app is not wrong with another that shares its certificate.
  const otherKinds = new Set<string | undefined>();
  for (const { locations } of findings)
    for (const location of locations) if (!isRouting(location)) otherKinds.add(location.kind);
  const affected = new Map<string, Subject[]>();
  for (const subject of otherKinds.size > 0 ? subjects.values() : []) {
    for (const related of subject.reach?.objects ?? [])
      if (otherKinds.has(related.kind)) append(affected, objectKey(related), subject);
    const sites = Array.from(subject.reach?.sites ?? [], fieldOf).map(({ manifest, path }) =>
      partKey(manifest, fieldName(path)),
    );
    for (const site of unique(sites)) if (site) append(affected, site, subject);
  }
  const subjectsAt = (location: Location): readonly Subject[] => {
    const part = isRouting(location) ? undefined : partKey(location, location.field);
    const own = subjects.get(objectKey(location));
    return (
      (part && affected.get(part)) ||
      (own && isRouting(location) ? [own] : unique([own ?? [], affected.get(objectKey(location)) ?? []].flat()))
    );
  };
  for (const finding of findings.map((one) => ({ ...one, cause: causeKey(one) })))
    for (const location of finding.locations)
      for (const subject of subjectsAt(location)) subject.add(finding, location);
  return [...subjects.values()];
}

function unplaced(findings: readonly Finding[], apps: readonly App[], kinds: Kinds | undefined): Finding[] {
  const placed = new Map<string, Set<string>>();
  for (const app of apps) {
    for (const finding of app.findings) {
      const objects = remember(placed, finding.cause, () => new Set<string>());
      for (const object of [app, ...app.related.filter((related) => !kinds?.isRoute(related.kind))])
        objects.add(objectKey(object));
    }
  }
  return findings.flatMap((finding) => {
    if (!countsAgainstApps(finding)) return { ...finding, locations: [] };
    const objects = placed.get(causeKey(finding));
    const locations = finding.locations.filter((location) => !objects?.has(objectKey(location)));
    return objects && locations.length === 0 ? [] : [{ ...finding, locations }];
  });
}

/** `report` is that of the whole run. Without conversions there are no apps, and every finding is `elsewhere`. */
export function inventoryOf(report: Report, conversions: readonly EnvironmentConversion[]): Inventory {
  const converting = new Set(conversions.flatMap(({ conversion }) => conversion.report.findings.map(causeKey)));
  // Findings that no conversion made, such as those about writing the files.
  const ofWholeRun = report.findings.filter((finding) => !converting.has(causeKey(finding)));
  const apps = conversions
    .flatMap((each) => appsOf(each, [...each.conversion.report.findings, ...ofWholeRun]))
    .sort(
      (a, b) =>
        statuses.indexOf(a.status) - statuses.indexOf(b.status) ||
        compareText(a.namespace, b.namespace) ||
        compareText(a.name, b.name) ||
        compareText(a.kind, b.kind) ||
        compareText(a.environment, b.environment),
    );
  const appsByCause = new Map<string, number>();
  for (const app of apps) for (const cause of app.causes) appsByCause.set(cause, (appsByCause.get(cause) ?? 0) + 1);
  const causes = report.findings
    .map((finding) => ({ finding, apps: appsByCause.get(causeKey(finding)) ?? 0 }))
    .sort((a, b) => (a.finding.severity === b.finding.severity && b.apps - a.apps) || byGravity(a.finding, b.finding));
  const namespaces = Array.from(
    groupBy(apps, ({ namespace }) => namespace),
    ([namespace, own]) => ({ namespace, ...tally(own) }),
  ).sort((a, b) => b.blocked - a.blocked || b.review - a.review || compareText(a.namespace, b.namespace));
  const hosts = new Map<string, Status>();
  const staysPut = report.from.every((dialect) => dialect === report.to);
  for (const app of staysPut ? [] : apps) for (const host of app.hosts) remember(hosts, host, () => app.status);
  return {
    apps,
    totals: tally(apps),
    causes,
    get elsewhere() {
      return unplaced(report.findings, apps, conversions[0]?.conversion.kinds);
    },
    namespaces,
    hosts: Array.from(hosts, ([host, status]) => ({ host, status })).sort((a, b) => compareText(a.host, b.host)),
  };
}
