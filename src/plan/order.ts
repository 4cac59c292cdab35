// A target cannot be told an order. This pass adds and removes rules until the target's own ranking gives the source's.
import { uniqueBy } from '../collections.ts';
import { describeMatch, intersectHosts, intersectMatches, type Match, matchContains, matchKey } from '../ir/match.ts';
import type { Rule } from '../ir/model.ts';
import { compareRank } from '../ir/ranking.ts';
import { padding } from '../ir/regex/pattern.ts';
import { RuleIndex } from '../ir/rule-index.ts';
import { sameData } from '../manifests/manifest.ts';
import { fitRewrite } from './fit-rewrite.ts';
import type { Fitting } from './fitting.ts';
import { regexForm } from './path-forms.ts';

function asRegexRules(rule: Rule, { profile }: Fitting): Rule[] | undefined {
  return regexForm(rule.match.path, rule.rewrite, profile)?.pieces.map(({ path, rewrite }) => ({
    ...rule,
    match: { ...rule.match, path },
    rewrite,
  }));
}

function paddedPast(rule: Rule, rival: Rule): Rule {
  const { path } = rule.match;
  const missing = rival.match.path.value.length + 1 - path.value.length;
  if (path.kind !== 'regex' || missing <= 0) return rule;
  return {
    ...rule,
    match: {
      ...rule.match,
      path: { kind: 'regex', value: path.value + padding.repeat(Math.ceil(missing / padding.length)) },
    },
  };
}

/** Rules that give `high` its share of the overlap with `low`, and that the target ranks above `low`. */
function overrides(high: Rule, low: Rule, fitting: Fitting): Rule[] | undefined {
  const { ranking, rewrites, paths } = fitting.profile;
  const wins = (rule: Rule) => compareRank(ranking, rule, low) < 0;
  // Two regexes have no intersection that RE2 can write, so `high` keeps its own path.
  const match: Match | undefined =
    intersectMatches(high.match, low.match) ?? intersectMatches(high.match, { ...low.match, path: high.match.path });
  if (!match) return undefined;
  const fitted = fitRewrite(match.path, high.rewrite, rewrites);
  const plain = fitted && { ...high, match, rewrite: fitted.rewrite };
  if (plain && wins(plain)) return [plain];
  const longer = asRegexRules({ ...high, match }, fitting)?.map((rule) => (wins(rule) ? rule : paddedPast(rule, low)));
  return longer?.every((rule) => wins(rule) && paths.regex && rule.match.path.value.length <= paths.regex.length)
    ? longer
    : undefined;
}

/** Where a prefix outranks any regex, a prefix that must lose to one is written as a regex too. */
function demotePrefixes(rules: readonly Rule[], fitting: Fitting): Rule[] {
  const regexes = new RuleIndex();
  const beatsAnyRegex = (low: Rule, high: Rule) => {
    const host = intersectHosts(high.match.host, low.match.host) ?? high.match.host;
    const best = paddedPast(
      { ...high, match: { ...high.match, host, conditions: [...high.match.conditions, ...low.match.conditions] } },
      low,
    );
    return compareRank(fitting.profile.ranking, low, best) <= 0 && !matchContains(high.match, low.match);
  };
  return rules.flatMap((rule, position) => {
    const mustYield =
      rule.match.path.kind !== 'regex' &&
      regexes.overlapping(rule.match).some((high) => beatsAnyRegex(rule, high.rule));
    const written = (mustYield && asRegexRules(rule, fitting)) || [rule];
    for (const piece of written) if (piece.match.path.kind === 'regex') regexes.add(piece, position);
    return written;
  });
}

export function settleOrder(rules: readonly Rule[], fitting: Fitting): Rule[] {
  const hasRegex = rules.some(({ match }) => match.path.kind === 'regex');
  const placed = new RuleIndex();
  const kept = new Set<Rule>();
  const place = (rule: Rule) => {
    placed.add(rule, -kept.size);
    kept.add(rule);
  };
  // From the last rule up: each one then has only to beat what is already placed.
  for (const high of (hasRegex ? demotePrefixes(rules, fitting) : rules).toReversed()) {
    const added: Rule[] = [];
    for (const { rule: low } of placed.overlapping(high.match, ({ rule }) => kept.has(rule))) {
      if (matchContains(high.match, low.match)) kept.delete(low);
      else if (compareRank(fitting.profile.ranking, high, low) >= 0 && !actsAlike(high, low)) {
        const needed = overrides(high, low, fitting);
        if (!needed && !winsTieByPlace(high, low, fitting))
          fitting.report('order-lost', high.handler.origin, {
            detail: `${describeMatch(high.match)} loses to ${describeMatch(low.match)}`,
          });
        added.push(...(needed ?? []));
      }
    }
    place(high);
    for (const rule of uniqueBy(added, ({ match }) => matchKey(match))) place(rule);
  }
  return [...kept].reverse();
}

/** Both will be in one object, where the first of two equals wins. */
function winsTieByPlace(high: Rule, low: Rule, { profile }: Fitting): boolean {
  const isTie = compareRank(profile.ranking, high, low) === 0 && high.match.path.value === low.match.path.value;
  return !!profile.keepsOrderInObject && isTie && high.handler.app === low.handler.app;
}

/** A `no-route` rule hides by its listener, whatever the ranking. */
function actsAlike(high: Rule, low: Rule): boolean {
  return (
    high.handler.action.kind === 'no-route' || (high.handler === low.handler && sameData(high.rewrite, low.rewrite))
  );
}
