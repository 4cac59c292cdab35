// What the source did with requests that a fitted rule is about to lose.

import type { Positioned, RuleIndex } from '../analysis/rule-index.ts';
import { listenerOn } from '../analysis/simulate/simulator.ts';
import { redirectsToOwnHttps, securedBy } from '../analysis/strictness.ts';
import { intersectHosts, intersectMatches, type Match } from '../ir/match.ts';
import { type Balancer, type Listener, type Rule, serves } from '../ir/model.ts';
import type { Fitting } from './fitting.ts';

/** Matches that each take all the requests that two share. There is one if a match can say just those. */
export function around(a: Match, b: Match): [Match, ...Match[]] {
  const host = intersectHosts(a.host, b.host) ?? a.host;
  const shared = intersectMatches(a, b);
  return shared
    ? [shared]
    : [
        { ...a, host },
        { ...b, host },
      ];
}

const isFormOf = (rule: Rule) => (other: Positioned) => other.rule.handler.origin === rule.handler.origin;

/** The rule as the source had it for these requests: a redirect may be closed by now, or have lost its guards. */
export function unfittedForm(rule: Rule, match: Match, listener: Listener, fitting: Fitting): Rule {
  const whole = fitting.source.index(listener).containing(match).find(isFormOf(rule));
  return whole?.rule ?? unfittedForms(rule, match, listener, fitting)[0] ?? rule;
}

/** Whether the source's rules, in `index`, gave all of `match` to rules ahead of `rule`. */
export function wentElsewhere(match: Match, rule: Rule, index: RuleIndex): boolean {
  const [first] = index.containing(match);
  const [own] = index.overlapping(match, isFormOf(rule));
  return !!first && !!own && first.position < own.position;
}

/** A rule that serves, and whose match a target may lack in part. What it then misses is left to the rules behind it. */
function mayLetFall({ rule: { match, handler } }: Positioned): boolean {
  const { kind, value, ignoreCase } = match.path;
  const isPlainPath = kind !== 'regex' && !ignoreCase && (kind !== 'starts-with' || value.endsWith('/'));
  return serves(handler.action) && (match.conditions.length > 0 || !isPlainPath);
}

/** Of balancers that were merged, only the one that had the host. */
function balancerFor({ host }: Match, { balancer, profile, source }: Fitting): Balancer {
  const [only, other] = profile.balancers === 'one' && host.kind === 'exact' ? source.serving(host.value) : [];
  return only && !other ? only : balancer;
}

/** Every form of the rule that the source had for some of these requests. */
export function unfittedForms(rule: Rule, match: Match, listener: Listener, { source }: Fitting): Rule[] {
  return source
    .index(listener)
    .reachable(match)
    .filter(isFormOf(rule))
    .map((form) => form.rule);
}

/** The parts of `missed` that the source kept to HTTPS, and `taker` would serve in clear. `plain` is as the source had it. */
export function servedInClear(plain: Rule, missed: Match, taker: Rule, listener: Listener, fitting: Fitting): Match[] {
  if (listener.scheme !== 'http') return [];
  const { action } = plain.handler;
  if (redirectsToOwnHttps(action)) return securedBy(plain, taker, () => undefined) ? [missed] : [];
  if (action.kind !== 'forward') return [];
  const [shared] = around(missed, taker.match);
  const secure = listenerOn(balancerFor(shared, fitting), { scheme: 'https', port: 443 });
  if (!secure) return [];
  const index = fitting.source.index(secure);
  const inClear = fitting.source.index(listener);
  const staysElsewhere = (part: Match) =>
    wentElsewhere(part, plain, inClear) && !inClear.containing(part).slice(0, 1).some(mayLetFall);
  return index.reachable(shared).flatMap((twin) => {
    if (!securedBy(plain, taker, () => twin.rule)) return [];
    const parts = around(shared, twin.rule.match);
    const isHidden = [...parts, plain.match].some((part) => index.shadowing(part, twin.position));
    return isHidden || parts.some(staysElsewhere) ? [] : [parts[0]];
  });
}
