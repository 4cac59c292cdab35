import { type Outcome, outcomeOf } from '../../analysis/simulate/outcome.ts';
import { authority, type Probe, type Request } from '../../analysis/simulate/request.ts';
import type { Comparison, Divergence } from '../../analysis/verify/compare.ts';
import { type Risk, risks } from '../../analysis/verify/mismatch.ts';
import { groupBy, lazy, remember, unique } from '../../base/collections.ts';
import { defaultClient, formatAddress } from '../../ir/addresses.ts';
import type { Findings, Occurrence } from '../../ir/findings/findings.ts';
import { hostText } from '../../ir/match.ts';
import { compareSubjects, type Location, locate, type Where } from '../../source/location.ts';

export type Verdict = 'equivalent' | 'different' | 'undecided';

/** One request that shows a difference. */
export interface Example {
  /** The host and path of the rule that decided, as a manifest writes them. */
  readonly host: string;
  readonly path: string;
  readonly request: Request;
  readonly before: Outcome;
  readonly after: Outcome;
  /** The two values, where the outcomes do not show them. */
  readonly change?: { readonly before: string; readonly after: string };
}

/** The differences that have one cause: the first, and the others in `more`. */
export interface Difference extends Example {
  readonly risk: Risk;
  readonly cause: string;
  /** In a conversion, the code of the finding that accounts for it. */
  readonly finding?: string;
  /** This one and those in `more`. */
  readonly count: number;
  readonly more: readonly Example[];
}

/** What could not be compared, for one reason. */
export interface Undecided {
  readonly reason: string;
  readonly locations: readonly Location[];
}

export interface Verification {
  readonly verdict: Verdict;
  /** The hosts and wildcards that were compared. */
  readonly hosts: number;
  /** The riskiest first. */
  readonly differences: readonly Difference[];
  readonly undecided: readonly Undecided[];
}

export const verdictOf = (differences: readonly unknown[], undecided: readonly Undecided[]): Verdict =>
  differences.length > 0 ? 'different' : undecided.length > 0 ? 'undecided' : 'equivalent';

export const byRisk = (a: { readonly risk: Risk }, b: { readonly risk: Risk }) =>
  risks.indexOf(a.risk) - risks.indexOf(b.risk);

/** One entry for each reason. `locationsOf` is given all the items that have it. */
export function byReason<T extends { readonly reason: string }>(
  items: readonly T[],
  locationsOf: (same: T[]) => Location[],
): Undecided[] {
  return Array.from(
    groupBy(items, ({ reason }) => reason),
    ([reason, same]) => ({ reason, locations: locationsOf(same) }),
  );
}

export function listUndecided(
  uncertainties: readonly { readonly reason: string; readonly origin?: Where }[],
): Undecided[] {
  return byReason(uncertainties, (same) =>
    unique(same.map(({ origin }) => origin)).flatMap((where) => (where ? [locate(where)] : [])),
  );
}

export function requestOf(
  { scheme, host, port, path, query, method, headers, client }: Probe,
  gateway?: string,
): Request {
  return {
    url: `${scheme}://${authority(scheme, host, port)}${path}${query}`,
    ...(method === 'GET' ? {} : { method }),
    ...(headers.size === 0 ? {} : { headers: Object.fromEntries(headers) }),
    ...(client === defaultClient ? {} : { clientIp: formatAddress(client) }),
    ...(gateway ? { gateway } : {}),
  };
}

export function exampleOf({ probe, before, after, mismatch, balancer, normalised }: Divergence): Example {
  const match = (before?.handler.action.kind === 'no-route' ? after : (before ?? after))?.match;
  return {
    host: (match && hostText(match.host)) ?? '*',
    path: match?.path.value ?? probe.path,
    request: requestOf(probe, balancer),
    before: outcomeOf(before, normalised?.[0] ?? probe),
    after: outcomeOf(after, normalised?.[1] ?? probe),
    change: mismatch.change,
  };
}

export interface Summary {
  readonly verification: Verification;
  /** By `causeOf`, for each finding that accounts for a difference: the one nearest its first location. */
  readonly shownBy: ReadonlyMap<string, Example>;
}

/** What the occurrences of one finding in a report have in common. */
export const causeOf = ({ type, note, waiver, scope }: Occurrence) =>
  `${type.code} ${scope} ${note.cause} ${note.remedy} ${waiver?.reason}`;

interface Alike {
  readonly first: Omit<Difference, 'count' | 'more'>;
  readonly others: Divergence[];
  count: number;
}

/** Gathers divergences by cause. */
export class Differences {
  private readonly byCause = new Map<string, Alike>();
  private readonly shownBy = new Map<string, { readonly where: Where; readonly divergence: Divergence }>();

  /** A divergence holds on to both sides' objects. Unless `keepsAll`, only the first of each cause gives an example. */
  constructor(private readonly keepsAll = true) {}

  get isEmpty(): boolean {
    return this.byCause.size === 0;
  }

  /** `explanation` is the finding that accounts for it. */
  add(divergence: Divergence, explanation?: Occurrence): void {
    const [{ risk, cause }, finding] = [divergence.mismatch, explanation?.type.code];
    if (explanation) {
      const [key, { where }] = [causeOf(explanation), explanation];
      const held = this.shownBy.get(key);
      if (!held || compareSubjects(where, held.where) < 0) this.shownBy.set(key, { where, divergence });
    }
    const alike = remember(
      this.byCause,
      `${cause} ${finding}`,
      (): Alike => ({
        first: { risk, cause, finding, ...exampleOf(divergence) },
        others: [],
        count: 0,
      }),
    );
    if (alike.count++ > 0 && this.keepsAll) alike.others.push(divergence);
  }

  /** `sides` hold the findings of the inputs, some of which rule out `equivalent`. */
  summarise({ uncertainties, hosts }: Omit<Comparison, 'divergences'>, sides: readonly Findings[]): Summary {
    const differences = Array.from(this.byCause.values(), ({ first, others, count }): Difference => {
      // Thousands of examples are costly, and most reports only count them.
      const more = lazy(() => others.map(exampleOf));
      return {
        ...first,
        count,
        get more() {
          return more();
        },
      };
    }).sort(byRisk);
    const unread = sides.flatMap(({ occurrences }) => occurrences.filter(({ type }) => type.undecides));
    const undecided = listUndecided([
      ...unread.map(({ type, where }) => ({ reason: type.message, origin: where })),
      ...uncertainties,
    ]);
    const verdict = verdictOf(differences, undecided);
    const shownBy = new Map(Array.from(this.shownBy, ([key, { divergence }]) => [key, exampleOf(divergence)]));
    return { verification: { verdict, hosts, differences, undecided }, shownBy };
  }
}

export function summarise(comparison: Comparison, sides: readonly Findings[]): Summary {
  const differences = new Differences();
  for (const divergence of comparison.divergences) differences.add(divergence);
  return differences.summarise(comparison, sides);
}
