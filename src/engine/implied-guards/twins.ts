// Of two objects with the same match the older wins. Where the input shows no age, either may be the one that serves.

import { withGuards } from '../../analysis/edit-rules.ts';
import { remember } from '../../base/collections.ts';
import type { Findings } from '../../ir/findings/findings.ts';
import { inputFindings } from '../../ir/findings/input.ts';
import { type Guard, lackingGuards } from '../../ir/guards.ts';
import { matchKey } from '../../ir/match.ts';
import { backendsOf, type Model, type Rule } from '../../ir/model.ts';
import { ageIsKnown } from '../../source/bundle.ts';
import { manifestOf } from '../../source/origin.ts';

function collectGuards(rules: readonly Rule[], findings: Findings, added: Map<Rule, Guard[]>): void {
  const winners = new Map<string, Rule>();
  for (const rule of rules) {
    const winner = remember(winners, matchKey(rule.match), () => rule);
    if (winner === rule || backendsOf(winner.handler.action).length === 0) continue;
    const [first, second] = [manifestOf(winner.handler.app.origin), manifestOf(rule.handler.app.origin)];
    if (first === second || ageIsKnown(first, second)) continue;
    const { guards, origin } = rule.handler;
    const earlier = added.get(winner) ?? [];
    const lacking = lackingGuards(guards, [...winner.handler.guards, ...earlier]);
    const detail = `${first.kind} ${first.name} has the same match`;
    if (lacking.length > 0 && findings.reportAndMustGuard(inputFindings['guarded-twin'], origin, { detail }))
      added.set(winner, [...earlier, ...lacking]);
  }
}

/** The rule that is taken to win gets the guards of its twins too. */
export function guardTwins(model: Model, findings: Findings): Model {
  const added = new Map<Rule, Guard[]>();
  for (const { rules } of model.balancers.flatMap(({ listeners, ignoresAge }) => (ignoresAge ? [] : listeners)))
    if (rules.some(({ handler }) => handler.guards.length > 0)) collectGuards(rules, findings, added);
  if (added.size === 0) return model;
  return { balancers: model.balancers.map((balancer) => withGuards(balancer, (rule) => added.get(rule) ?? [])) };
}
