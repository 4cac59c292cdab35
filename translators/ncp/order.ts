// NCP's precedence, over rules as they were written: https://docs.vmware.com/en/VMware-NSX-Container-Plugin/4.2/ncp-kubernetes/GUID-E03D6EE5-9C6C-457F-AD81-25CF2056F4D8.html

import { append, sameData } from '../../src/kit/base.ts';
import type { LiftContext } from '../../src/kit/dialect.ts';
import { isSafeLoss, plainHandler, type Rule } from '../../src/kit/ir.ts';
import {
  byHost,
  describeMatch,
  intersectMatches,
  literalPath,
  type Match,
  matchContains,
  passthroughFirst,
  RuleIndex,
} from '../../src/kit/matching.ts';
import { ncpFindings } from './findings.ts';
import type { PathReading } from './paths.ts';

export interface Candidate extends Rule, Pick<PathReading, 'typeRank' | 'length' | 'meant'> {
  /** 2 with a host and a path, 1 with either, and 0 for the default backend. */
  readonly tier: number;
  /** Equal for paths of one Ingress with one backend. */
  readonly destination: string;
}

/** Requests that `taker` gets by our reading, and `rule` might on a real load balancer. */
interface Contested {
  readonly rule: Rule;
  readonly match: Match;
  readonly taker: Rule;
  readonly cause: string;
}

function compare(a: Candidate, b: Candidate): number {
  return (
    Number(b.tier > 0) * passthroughFirst(b) - Number(a.tier > 0) * passthroughFirst(a) ||
    b.tier - a.tier ||
    b.typeRank - a.typeRank ||
    b.length - a.length ||
    byHost(b) - byHost(a)
  );
}

/** Whether a closer host outranks a better path is not documented, so say where it would change the winner. */
function contestedByHosts(rules: readonly Candidate[], index: RuleIndex<Candidate>, context: LiftContext): Contested[] {
  const contested: Contested[] = [];
  for (const [position, rule] of rules.entries()) {
    if (rule.match.host.kind === 'exact') continue;
    const rivals = index.overlapping(
      rule.match,
      (other) => other.position > position && other.rule.tier === rule.tier && byHost(other.rule) > byHost(rule),
    );
    for (const { rule: rival } of rivals) {
      const shared = intersectMatches(rule.match, rival.match);
      const [first] = index.containing(shared ?? { ...rule.match, host: rival.match.host });
      if (rival.destination === rule.destination || (first && first.rule !== rule)) continue;
      const cause = 'A rule with a better path was taken to outrank one with a closer host.';
      const detail = `${describeMatch(rule.match)} wins`;
      context.report(ncpFindings['ncp-behaviour-assumed'], rival.handler.origin, { cause, detail });
      contested.push({ rule: rival, match: shared ?? rival.match, taker: rule, cause });
    }
  }
  return contested;
}

function contestedByPatterns(rules: readonly Candidate[], index: RuleIndex<Candidate>): Contested[] {
  const cause = 'Its path is a pattern, which is read as text unless ncp.legacyPaths is set.';
  const contested: Contested[] = [];
  for (const rule of rules) {
    for (const path of rule.meant ?? []) {
      const meant = { ...rule.match, path };
      // A narrower rule, or one for a closer host, would win in either reading.
      const isBroader = (other: Rule) => byHost(other) <= byHost(rule) && !matchContains(meant, other.match);
      for (const { rule: taker } of index.overlapping(meant, (other) => isBroader(other.rule)))
        contested.push({ rule, match: intersectMatches(meant, taker.match) ?? meant, taker, cause });
    }
  }
  return contested;
}

/** Refuses the contested requests that would lose a guard. Each refusal is listed under the rule that it must precede. */
function refuseUnlessWaived(contested: readonly Contested[], context: LiftContext): Map<Rule, Rule[]> {
  const refusals = new Map<Rule, Rule[]>();
  for (const { rule, match, taker, cause } of contested.filter((one) => !isSafeLoss(one.rule, one.taker))) {
    const { origin, app } = rule.handler;
    if (!context.reportAndIsWaived(ncpFindings['ncp-guard-in-doubt'], origin, { cause, detail: describeMatch(match) }))
      append(refusals, taker, { match, handler: plainHandler(origin, app, { kind: 'deny' }) });
  }
  return refusals;
}

/** Exact `/a` beside Prefix `/a` is how NCP spells a segment prefix. */
function joinSegments(rules: readonly Candidate[], index: RuleIndex<Candidate>): Rule[] {
  const absorbed = new Set<Rule>();
  const joined = rules.map((rule): Rule => {
    const { match, rewrite, handler } = rule;
    const { kind, value, ignoreCase } = match.path;
    if (kind !== 'starts-with' || ignoreCase || !/[^/]\/$/.test(value) || (rewrite && rewrite.kind !== 'full'))
      return rule;
    const [bare] = index.containing({ ...match, path: literalPath('exact', value.slice(0, -1)) });
    const [own] = index.containing(match);
    const isTwin =
      bare?.rule.match.path.kind === 'exact' &&
      !bare.rule.match.path.ignoreCase &&
      bare.rule.destination === rule.destination &&
      byHost(bare.rule) === byHost(rule) &&
      sameData(bare.rule.rewrite, rewrite);
    if (!isTwin || own?.rule !== rule) return rule;
    // The joined rule ranks as the Prefix did, so nothing between them may match the bare path, on any of their hosts.
    const isBetween = ({ position }: { position: number }) =>
      (position - bare.position) * (position - own.position) < 0;
    if (index.overlapping(bare.rule.match, isBetween).length > 0) return rule;
    absorbed.add(bare.rule);
    return { match: { ...match, path: literalPath('prefix', value) }, rewrite, handler };
  });
  return joined
    .filter((rule) => !absorbed.has(rule))
    .map(({ match, rewrite, handler }) => ({ match, rewrite, handler }));
}

/** One virtual server's rules, winners first. */
export function orderRules(candidates: readonly Candidate[], context: LiftContext): Rule[] {
  const rules = candidates.toSorted(compare);
  const index = new RuleIndex(rules);
  const refusals = refuseUnlessWaived(
    [...contestedByHosts(rules, index, context), ...contestedByPatterns(rules, index)],
    context,
  );
  if (refusals.size === 0) return joinSegments(rules, index);
  const guarded = rules.flatMap((rule) => [
    ...(refusals.get(rule) ?? []).map((refusal) => ({ ...rule, ...refusal, rewrite: undefined, destination: '' })),
    rule,
  ]);
  return joinSegments(guarded, new RuleIndex(guarded));
}
