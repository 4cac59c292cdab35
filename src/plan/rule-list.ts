import { type Positioned, RuleIndex } from '../analysis/rule-index.ts';
import { listenerOn } from '../analysis/simulate/simulator.ts';
import { redirectsToOwnHttps, securedBy } from '../analysis/strictness.ts';
import { lazy } from '../base/collections.ts';
import { lackingGuards } from '../ir/guards.ts';
import { describeMatch, intersectMatches, type Match } from '../ir/match.ts';
import { type Listener, type Rule, serves } from '../ir/model.ts';
import type { Fitting } from './fitting.ts';

function reachable(index: RuleIndex, match: Match, position: number): Positioned[] {
  const isLater = (current: Positioned) => current.position > position;
  const last = index.containing(match).find(isLater)?.position ?? Infinity;
  return index.overlapping(match, (current) => isLater(current) && current.position <= last);
}

/** Whether `taker` serves clients that the protected `rule` would not. */
export function isLaxer({ handler: taker }: Rule, { handler: { action, guards } }: Rule): boolean {
  return serves(taker.action) && (action.kind !== 'forward' || lackingGuards(guards, taker.guards).length > 0);
}

/** Whether `taker` redirects clients that a guarded redirect refused. One to HTTPS only leads them to the guards there. */
function redirectsMore({ handler: taker }: Rule, { handler: { action, guards } }: Rule): boolean {
  const areRedirects = action.kind === 'redirect' && taker.action.kind === 'redirect';
  return areRedirects && !redirectsToOwnHttps(taker.action) && lackingGuards(guards, taker.guards).length > 0;
}

/** One listener's rules, in order, as a pass sees them. Most rules fit as they are, so the index is built on demand. */
export class RuleList {
  readonly index: () => RuleIndex;

  constructor(
    readonly rules: readonly Rule[],
    readonly listener: Listener,
    readonly fitting: Fitting,
  ) {
    this.index = lazy(() => new RuleIndex(rules));
  }

  /** The later rules that requests of `match` could reach, up to one that takes them all. */
  below(match: Match, position: number): Positioned[] {
    return reachable(this.index(), match, position);
  }

  /** Whether a later rule would serve requests that this one misses with less protection, or without their HTTPS. */
  fallsToLaxer({ rule, position }: Positioned, missed: Match): boolean {
    const { fitting, listener } = this;
    const isProtected = fitting.protects(rule);
    if (!isProtected && listener.scheme !== 'http') return false;
    // A redirect may be closed by now, or have lost its guards.
    const isOwn = (other: Positioned) => other.rule.handler.origin === rule.handler.origin;
    const unfitted = fitting.source.index(listener).containing(missed).find(isOwn)?.rule ?? rule;
    return this.below(missed, position).some(
      ({ rule: taker }) =>
        (isProtected && (isLaxer(taker, rule) || redirectsMore(taker, unfitted))) ||
        (listener.scheme === 'http' && this.leavesHttps(unfitted, missed, taker)),
    );
  }

  /** Whether `taker` would serve in clear some of `missed` that the source kept to HTTPS. `plain` is as the source had it. */
  private leavesHttps(plain: Rule, missed: Match, taker: Rule): boolean {
    const { balancer, source } = this.fitting;
    if (redirectsToOwnHttps(plain.handler.action)) return !!securedBy(plain, taker, () => undefined);
    const secure = listenerOn(balancer, { scheme: 'https', port: 443 });
    if (!secure || plain.handler.action.kind !== 'forward') return false;
    const shared = intersectMatches(missed, taker.match) ?? missed;
    return reachable(source.index(secure), shared, -1).some((twin) => securedBy(plain, taker, () => twin.rule));
  }

  /**
   * `missed` are requests that a rule took and, on the target, cannot: a guarded `/admin` that ignored case misses
   * `/ADMIN`. If a later rule would serve them with less protection, this gives a closed rule for `cover`, the nearest
   * match around them that the target can write.
   */
  closeMissedUnlessWaived({ rule, position }: Positioned, missed: Match, cover: () => Match, remedy?: string): Rule[] {
    const { fitting } = this;
    const { origin } = rule.handler;
    if (!this.fallsToLaxer({ rule, position }, missed)) {
      if (fitting.protects(rule)) fitting.unmatchedOn(this.listener).add({ match: missed, rule }, position);
      return [];
    }
    if (!fitting.reportAndMustClose('fall-through-closed', origin, { detail: describeMatch(rule.match), remedy }))
      return [];
    const match = cover();
    for (const later of this.below(match, position)) fitting.reportWithheld(later.rule, rule);
    return [{ match, handler: fitting.close(rule.handler) }];
  }
}
