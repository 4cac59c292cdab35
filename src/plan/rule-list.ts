import { type Positioned, RuleIndex } from '../analysis/rule-index.ts';
import { listenerOn } from '../analysis/simulate/simulator.ts';
import { securedBy } from '../analysis/strictness.ts';
import { lazy } from '../base/collections.ts';
import { lackingGuards } from '../ir/guards.ts';
import { describeMatch, type Match } from '../ir/match.ts';
import { type Listener, type Rule, serves } from '../ir/model.ts';
import type { Fitting } from './fitting.ts';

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
    const isLater = (current: Positioned) => current.position > position;
    const last = this.index().containing(match).find(isLater)?.position ?? Infinity;
    return this.index().overlapping(match, (current) => isLater(current) && current.position <= last);
  }

  /** Whether a later rule would serve requests that this one misses with less protection, or without their HTTPS. */
  fallsToLaxer({ rule, position }: Positioned, missed: Match): boolean {
    const { action, guards } = rule.handler;
    const isLaxer = ({ rule: { handler: later } }: Positioned) =>
      serves(later.action) && (action.kind !== 'forward' || lackingGuards(guards, later.guards).length > 0);
    if (this.fitting.protects(rule) && this.below(missed, position).some(isLaxer)) return true;
    const { balancer, source } = this.fitting;
    const secure = this.listener.scheme === 'http' && listenerOn(balancer, { scheme: 'https', port: 443 });
    if (!secure || action.kind !== 'forward') return false;
    const overHttps = lazy(() => source.index(secure).containing(missed)[0]?.rule);
    return this.below(missed, position).some((later) => securedBy(rule, later.rule, overHttps));
  }

  /**
   * `missed` are requests that a rule took and, on the target, cannot: a guarded `/admin` that ignored case misses
   * `/ADMIN`. If a later rule would serve them with less protection, this gives a closed rule for `cover`, the nearest
   * match around them that the target can write.
   */
  closeMissedUnlessWaived({ rule, position }: Positioned, missed: Match, cover: () => Match, remedy?: string): Rule[] {
    const { fitting } = this;
    const { origin } = rule.handler;
    if (!this.fallsToLaxer({ rule, position }, missed)) return [];
    if (!fitting.reportAndMustClose('fall-through-closed', origin, { detail: describeMatch(rule.match), remedy }))
      return [];
    const match = cover();
    for (const later of this.below(match, position)) fitting.reportWithheld(later.rule, rule);
    return [{ match, handler: fitting.close(rule.handler) }];
  }
}
