import { withRules } from '../analysis/edit-rules.ts';
import { RuleIndex } from '../analysis/rule-index.ts';
import { groupBy, unique } from '../base/collections.ts';
import { conversionFindings } from '../ir/findings/conversion.ts';
import { inputFindings } from '../ir/findings/input.ts';
import { hasGuard } from '../ir/guards.ts';
import { describeMatch, hostKey } from '../ir/match.ts';
import { type Balancer, type Listener, type Rule, rulesOf, serves } from '../ir/model.ts';
import { hostSpecificity } from '../ir/ranking.ts';
import { metadataOrigin } from '../source/origin.ts';
import type { EmitContext } from './emit-context.ts';
import { Separator } from './keep-apart.ts';

/**
 * Each balancer's rules keep their order. Between balancers `a.example.com` goes before `*.example.com`, as it did in
 * DNS, so a rule sorts by the most specific host that it, or any rule after it, has.
 */
function interleave(lists: readonly (readonly Rule[])[]): Rule[] {
  const keyed = lists.flatMap((rules) => {
    let floor = 0;
    const fromLast = rules.toReversed().map((rule) => {
      floor = Math.max(floor, hostSpecificity(rule.match.host));
      return { rule, floor };
    });
    return fromLast.reverse();
  });
  return keyed.sort((a, b) => b.floor - a.floor).map(({ rule }) => rule);
}

/** The rules of one port of several load balancers that come to share an address. */
export function mergeListeners(listeners: readonly [Listener, ...Listener[]], context: EmitContext): Listener {
  const earlier = new RuleIndex();
  for (const { rules } of listeners) {
    const live = rules.filter((rule) => rule.handler.action.kind !== 'no-route');
    for (const { match, handler } of live) {
      const isRival = ({ rule }: { rule: Rule }) =>
        rule.handler.origin !== handler.origin && hostKey(rule.match.host) === hostKey(match.host);
      if (earlier.overlapping(match, isRival).length > 0) {
        context.report(conversionFindings['host-conflict'], handler.origin, { detail: describeMatch(match) });
      }
    }
    for (const rule of live) earlier.add(rule, 0);
  }
  return {
    ...listeners[0],
    lacksRules: listeners.some(({ lacksRules }) => lacksRules),
    rules: interleave(listeners.map(({ rules }) => rules)),
    sites: listeners.flatMap(({ sites }) => sites),
  };
}

/** For a balancer that is not in the input: a rule that may have been for HTTPS only stays off HTTP, unless waived. */
function offGuessedHttpUnlessWaived(balancer: Balancer, context: EmitContext): Balancer {
  const secure = balancer.listeners.flatMap(({ scheme, rules }) => (scheme === 'https' ? rules : []));
  const keptOffHttp = new Set(secure.map(({ handler }) => handler.origin));
  for (const origin of unique(rulesOf(balancer).map(({ handler }) => handler.origin)))
    if (context.reportAndIsWaived(conversionFindings['listeners-assumed'], origin)) keptOffHttp.delete(origin);
  const stays = ({ handler: { origin, action } }: Rule) => !serves(action) || !keptOffHttp.has(origin);
  return withRules(balancer, ({ scheme, rules }) => (scheme === 'http' ? rules.filter(stays) : rules));
}

const isPrivate = (balancer: Balancer) =>
  rulesOf(balancer).some(({ handler }) => hasGuard(handler.guards, 'private-network'));

/** For a target with one address. The private balancers come first, since the first keeps a match that two serve. */
export function mergeBalancers(balancers: readonly Balancer[], context: EmitContext): readonly Balancer[] {
  const used = balancers
    .filter(({ listeners }) => listeners.some(({ rules }) => rules.length > 0))
    .map((balancer) => (balancer.assumed ? offGuessedHttpUnlessWaived(balancer, context) : balancer));
  for (const { app } of used) {
    const keys = Object.keys({ ...app?.labels, ...app?.annotations });
    if (app && keys.length > 0)
      context.report(inputFindings['metadata-not-carried'], metadataOrigin(app.origin), { detail: keys.join(', ') });
  }
  if (used.length <= 1) return used;
  const inOrder = [...used.filter(isPrivate), ...used.filter((balancer) => !isPrivate(balancer))].map((balancer) =>
    withRules(balancer, ({ rules }) => rules.map((rule) => ({ ...rule }))),
  );
  const separator = new Separator(inOrder, context);
  const listeners = inOrder.flatMap((balancer) => balancer.listeners);
  for (const app of new Set(listeners.flatMap(({ rules }) => rules.map((rule) => rule.handler.app)))) {
    context.report(conversionFindings['balancers-merged'], app.origin);
  }
  const byPort = groupBy(listeners, ({ scheme, port }) => `${scheme} ${port}`);
  const merged = Array.from(byPort.values(), (same) => separator.separate(mergeListeners(same, context)));
  const normalisation = used.find((balancer) => balancer.normalisation)?.normalisation;
  return [{ namespace: '', name: '', listeners: merged, normalisation, extras: used.flatMap(({ extras }) => extras) }];
}
