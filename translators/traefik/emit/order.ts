// Which rules a Gateway API route can put in their place. The others become routers with a priority of their own.

import { groupBy, sameData } from '../../../src/kit/base.ts';
import type { App, Rule } from '../../../src/kit/ir.ts';
import { lackingGuards } from '../../../src/kit/ir.ts';
import { qualifiedName } from '../../../src/kit/manifests.ts';
import { hostKey, matchKey, RuleIndex } from '../../../src/kit/matching.ts';
import { most } from '../../shared/gateway/emit/write-routes.ts';
import { hostLength, matchPriority } from '../priorities.ts';
import { asStandard } from './matches.ts';
import { mayBeDropped } from './middlewares.ts';

const isPassthrough = ({ handler }: Rule) => handler.action.kind === 'passthrough';

/** A route that attaches to two Gateways has its rules on both. */
const isRepeat = (a: Rule, b: Rule) =>
  a.handler.origin === b.handler.origin &&
  matchKey(a.match) === matchKey(b.match) &&
  lackingGuards(b.handler.guards, a.handler.guards).length === 0;

/** The lowest and highest priority that each rule can get, whichever route the shared emitter puts it in. */
function priorityRanges(rules: readonly Rule[], longestListener: number): (rule: Rule) => readonly [number, number] {
  const longestHosts = new Map<App, number>();
  for (const { match, handler } of rules)
    longestHosts.set(handler.app, Math.max(longestHosts.get(handler.app) ?? 0, hostLength(match.host)));
  const routeOf = ({ match, handler }: Rule) => `${qualifiedName(handler.app)} ${hostKey(match.host)}`;
  const routes = groupBy(rules, routeOf);
  return (rule) => {
    const { host } = rule.match;
    const own = hostLength(host);
    const longest =
      host.kind === 'exact' ? (longestHosts.get(rule.handler.app) ?? own) : Math.max(own, longestListener);
    if (isPassthrough(rule)) return [own, longest];
    const siblings = routes.get(routeOf(rule)) ?? [];
    const places = siblings
      .slice(0, most.rules)
      .reduce((sum, { handler }) => sum + 1 + Number(mayBeDropped(handler)), 0);
    const ofMatch = matchPriority(asStandard(rule.match));
    return [ofMatch + own + 1, ofMatch + longest + Math.min(places, most.rules)];
  };
}

/**
 * The priority of each rule that must be a router of its own: those that `needsRouter`, and those that an HTTPRoute
 * would not rank above every later rule. `longestListener` is the longest hostname that a broad rule may take on.
 */
export function routerPriorities(
  rules: readonly Rule[],
  needsRouter: (rule: Rule) => boolean,
  longestListener: number,
): Map<Rule, number> {
  const rangeOf = priorityRanges(rules, longestListener);
  const later = new RuleIndex<Rule & { readonly highest: number }>();
  const priorities = new Map<Rule, number>();
  for (const [index, rule] of rules.toReversed().entries()) {
    const isAlike = (other: Rule) =>
      (other.handler === rule.handler || isRepeat(other, rule)) && sameData(other.rewrite, rule.rewrite);
    const isOwn = needsRouter(rule);
    const [lowest, highest] = rangeOf(rule);
    const overlapping = later.overlapping(rule.match, (other) => isPassthrough(other.rule) === isPassthrough(rule));
    const floorOf = (rivals: typeof overlapping) =>
      rivals.reduce((held, other) => Math.max(held, other.rule.highest), 0);
    const fits = !isOwn && lowest > floorOf(overlapping.filter((other) => !isAlike(other.rule)));
    // One priority is left free below it, for the router that refuses if this one is dropped.
    const priority = floorOf(overlapping) + 2;
    if (!fits) priorities.set(rule, priority);
    later.add({ ...rule, highest: fits ? highest : priority }, -index);
  }
  return priorities;
}
