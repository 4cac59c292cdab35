import { type Positioned, RuleIndex } from '../analysis/rule-index.ts';
import { redirectsToOwnHttps } from '../analysis/strictness.ts';
import { compareHandlers } from '../analysis/verify/compare-rules.ts';
import { lazy, uniqueBy } from '../base/collections.ts';
import { lackingGuards } from '../ir/guards.ts';
import { describeMatch, type Match, matchKey } from '../ir/match.ts';
import { backendsOf, type Listener, type Rule, serves } from '../ir/model.ts';
import type { Fitting } from './fitting.ts';
import { servedInClear, unfittedForm, unfittedForms } from './source-view.ts';

const encrypts = ({ handler }: Rule) => backendsOf(handler.action).some(({ tls }) => tls);

/** Whether `taker` serves clients that the protected `rule` would not. */
function isLaxer({ handler: taker }: Rule, { handler: { action, guards } }: Rule): boolean {
  return serves(taker.action) && (action.kind !== 'forward' || lackingGuards(guards, taker.guards).length > 0);
}

/** Whether `taker` redirects clients that a guarded redirect refused. One to HTTPS only leads them to the guards there. */
function redirectsMore({ handler: taker }: Rule, { handler: { action, guards } }: Rule): boolean {
  const areRedirects = action.kind === 'redirect' && taker.action.kind === 'redirect';
  return areRedirects && !redirectsToOwnHttps(taker.action) && lackingGuards(guards, taker.guards).length > 0;
}

/** Whether `taker` reaches the backend of `rule` with less TLS. */
export function dropsBackendTls(taker: Rule, rule: Rule, { context: { cluster } }: Fitting): boolean {
  if (!encrypts(rule)) return false;
  const { mismatches } = compareHandlers(rule.handler, taker.handler, { cluster });
  return mismatches.some(({ risk }) => risk === 'tls-weakened');
}

/** Whether `taker` would answer requests of `missed` that the protected `rule` refused. */
export function weakens(taker: Rule, rule: Rule, missed: Match, listener: Listener, fitting: Fitting): boolean {
  if (taker.handler.action.kind !== 'redirect') return isLaxer(taker, rule) || dropsBackendTls(taker, rule, fitting);
  return [rule, ...unfittedForms(rule, missed, listener, fitting)].some((form) => redirectsMore(taker, form));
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

  below(match: Match, position: number): Positioned[] {
    return this.index().reachable(match, position);
  }

  /** Whether a later rule would serve requests that this one misses with less protection, or without their HTTPS. */
  fallsToLaxer(current: Positioned, missed: Match): boolean {
    return this.exposedParts(current, missed).length > 0;
  }

  /** The rules below, and those behind one that protects nothing and will be left out for its conditions. */
  private takersOf(missed: Match, position: number): Rule[] {
    const takers: Rule[] = [];
    for (let from: number | undefined = position; from !== undefined; ) {
      const later = this.below(missed, from);
      for (const { rule } of later) takers.push(rule);
      const last = later.at(-1);
      const isLeftOut = last?.rule.match.conditions.some(({ on }) => !this.fitting.profile.conditions[on]);
      from = last && isLeftOut && !this.fitting.protects(last.rule) ? last.position : undefined;
    }
    return takers;
  }

  private isProtected(rule: Rule): boolean {
    return this.fitting.protects(rule) || encrypts(rule);
  }

  private exposedParts({ rule, position }: Positioned, missed: Match): Match[] {
    const { fitting, listener } = this;
    const isProtected = this.isProtected(rule);
    if (!isProtected && listener.scheme !== 'http') return [];
    const takers = this.takersOf(missed, position);
    if (isProtected && takers.some((taker) => weakens(taker, rule, missed, listener, fitting))) return [missed];
    const unfitted = lazy(() => unfittedForm(rule, missed, listener, fitting));
    const parts = takers.flatMap((taker) => {
      const reaches = (part: Match) => this.takersOf(part, position).includes(taker);
      return servedInClear(unfitted(), missed, taker, listener, fitting).filter(reaches);
    });
    return uniqueBy(parts, matchKey);
  }

  /**
   * `missed` are requests that a rule took and, on the target, cannot: a guarded `/admin` that ignored case misses
   * `/ADMIN`. If a later rule would serve them with less protection, this gives closed rules. `cover` is the nearest
   * match around some of them that the target can write.
   */
  closeMissedUnlessWaived(
    { rule, position }: Positioned,
    missed: Match,
    cover: (part: Match) => Match,
    remedy?: string,
  ): Rule[] {
    const { fitting } = this;
    const { origin } = rule.handler;
    const exposed = this.exposedParts({ rule, position }, missed);
    if (!exposed.includes(missed) && this.isProtected(rule))
      fitting.unmatchedOn(this.listener).add({ match: missed, rule }, position);
    if (exposed.length === 0) return [];
    if (!fitting.reportAndMustClose('fall-through-closed', origin, { detail: describeMatch(rule.match), remedy }))
      return [];
    return uniqueBy(exposed.map(cover), matchKey).map((match) => {
      for (const later of this.below(match, position)) fitting.reportWithheld(later.rule, rule);
      return { match, handler: fitting.close(rule.handler) };
    });
  }
}
