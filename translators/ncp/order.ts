// NCP's precedence, over rules as they were written.
import type { LiftContext } from '../../src/dialect/lift-context.ts';
import { describeMatch, intersectMatches, literalPath } from '../../src/ir/match.ts';
import type { Rule } from '../../src/ir/model.ts';
import { byHost, passthroughFirst } from '../../src/ir/ranking.ts';
import { RuleIndex } from '../../src/ir/rule-index.ts';
import { sameData } from '../../src/manifests/manifest.ts';
import { ncpFindings } from './findings.ts';

export interface Candidate extends Rule {
  /** 2 with a host and a path, 1 with either, and 0 for the default backend. */
  readonly tier: number;
  readonly typeRank: number;
  readonly length: number;
  /** Equal for paths of one Ingress with one backend. */
  readonly destination: string;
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
function reportHostOrder(rules: readonly Candidate[], index: RuleIndex<Candidate>, context: LiftContext): void {
  for (const [position, rule] of rules.entries()) {
    if (rule.match.host.kind === 'exact') continue;
    const rivals = index.overlapping(
      rule.match,
      (other) => other.position > position && other.rule.tier === rule.tier && byHost(other.rule) > byHost(rule),
    );
    for (const { rule: rival } of rivals) {
      const shared = intersectMatches(rule.match, rival.match);
      if (rival.destination === rule.destination || (shared && index.containing(shared)[0]?.rule !== rule)) continue;
      context.report(ncpFindings['ncp-behaviour-assumed'], rival.handler.origin, {
        cause: 'A rule with a better path was taken to outrank one with a closer host.',
        detail: `${describeMatch(rule.match)} wins`,
      });
    }
  }
}

/** Exact `/a` beside Prefix `/a` is how NCP spells a segment prefix. */
function joinSegments(rules: readonly Candidate[], index: RuleIndex<Candidate>): Rule[] {
  const absorbed = new Set<Rule>();
  const joined = rules.map((rule): Rule => {
    const { match, rewrite, handler } = rule;
    const { kind, value, ignoreCase } = match.path;
    if (kind !== 'starts-with' || ignoreCase || !/[^/]\/$/.test(value) || (rewrite && rewrite.kind !== 'full'))
      return rule;
    const [bare, next] = index.containing({ ...match, path: literalPath('exact', value.slice(0, -1)) });
    const [own] = index.containing(match);
    const isTwin =
      bare?.rule.match.path.kind === 'exact' &&
      bare.rule.destination === rule.destination &&
      byHost(bare.rule) === byHost(rule) &&
      sameData(bare.rule.rewrite, rewrite);
    // The joined rule takes the place of the lower one, so nothing between them may match the bare path.
    if (!isTwin || own?.rule !== rule || (next && next.position < own.position)) return rule;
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
  reportHostOrder(rules, index, context);
  return joinSegments(rules, index);
}
