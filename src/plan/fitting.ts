import { hostSet } from '../analysis/host-map.ts';
import { RuleIndex } from '../analysis/rule-index.ts';
import type { Simulator } from '../analysis/simulate/simulator.ts';
import { lazy, remember } from '../base/collections.ts';
import type { Note } from '../ir/finding-types.ts';
import { conversionFindings } from '../ir/findings/conversion.ts';
import { describeMatch, type HostMatch, type Match } from '../ir/match.ts';
import {
  type Balancer,
  type Handler,
  isUpgrade,
  type Listener,
  plainHandler,
  type Rule,
  rulesOf,
} from '../ir/model.ts';
import type { Origin } from '../source/origin.ts';
import type { EmitContext } from './emit-context.ts';
import type { Profile } from './profile.ts';
import type { Target } from './target.ts';

export type Code = keyof typeof conversionFindings;

/** Requests of a protected rule that the target cannot match. They are safe for as long as no laxer rule comes to take them. */
export interface Unmatched {
  readonly match: Match;
  readonly rule: Rule;
  /** It is `//admin` for `/admin`, which is harmless to any backend but the rule's. */
  readonly isSpelling?: boolean;
}

/** What the passes share while they fit one balancer to its profile. Every rule that they close is closed here. */
export class Fitting {
  /** Rules that shared a handler still do once it is fitted, or closed. */
  readonly fittedForms = new Map<Handler, Handler>();
  private readonly closedForms = new Map<Handler, Handler>();
  private readonly mustRefuse = new Set<Handler>();
  private readonly unmatched = new Map<Listener, RuleIndex<Unmatched>>();
  /** The hosts that the balancer's rules name, on any port. */
  readonly namedHosts = lazy(() =>
    hostSet(
      rulesOf(this.balancer).flatMap(({ match, handler }) => (handler.action.kind === 'no-route' ? [] : match.host)),
    ),
  );

  constructor(
    readonly balancer: Balancer,
    readonly source: Simulator,
    readonly profile: Profile,
    readonly target: Target,
    readonly context: EmitContext,
  ) {}

  unmatchedOn(listener: Listener): RuleIndex<Unmatched> {
    return remember(this.unmatched, listener, () => new RuleIndex());
  }

  /** `host` if the target can write it as it is, or else the `broader` one. */
  writableHost(host: HostMatch, broader: HostMatch): HostMatch {
    const { wildcard, problem } = this.profile.hosts;
    return (host.kind === 'exact' || host.kind === wildcard) && !problem?.(host) ? host : broader;
  }

  report(code: Code, where: Origin, note?: Note): void {
    this.context.report(conversionFindings[code], where, note);
  }

  /** Says that `rule` serves nothing now, because the requests of `protecting` would have reached it. */
  reportWithheld(rule: Rule, protecting: Rule): void {
    this.report('rule-withheld', rule.handler.origin, { detail: `it lies behind ${describeMatch(protecting.match)}` });
  }

  /** Reports a protection that the target lacks. The caller must close what it protected, unless the user waived it. */
  reportAndMustClose(code: Code, where: Origin, note?: Note): boolean {
    return !this.context.reportAndIsWaived(conversionFindings[code], where, note);
  }

  closeUnlessWaived(handler: Handler, code: Code, note?: Note): Handler {
    return this.reportAndMustClose(code, handler.origin, note) ? this.close(handler) : handler;
  }

  /** A handler that serves nothing. No later pass may let its requests reach another rule. */
  close(handler: Handler): Handler {
    const closed = this.closeUnwritable(handler);
    this.mustRefuse.add(closed);
    return closed;
  }

  /** For requests that the source refused too, though in another way. */
  closeAndReportRefusal(handler: Handler): Handler {
    this.report('refusal-changed', handler.origin);
    return this.close(handler);
  }

  /** For a rule that the target cannot write. If it protected nothing, a later pass may leave it out. */
  closeUnwritable(handler: Handler): Handler {
    const { origin, app } = handler;
    const closed = remember(this.closedForms, handler, () => plainHandler(origin, app, { kind: 'error' }));
    if (this.handlerProtects(handler)) this.mustRefuse.add(closed);
    return closed;
  }

  /** Whether it would be unsafe for a request that this rule matches to reach a broader rule. */
  protects(rule: Rule): boolean {
    return this.handlerProtects(rule.handler) || isUpgrade(rule);
  }

  private handlerProtects(handler: Handler): boolean {
    const { guards, action } = handler;
    return guards.length > 0 || action.kind === 'deny' || action.kind === 'passthrough' || this.mustRefuse.has(handler);
  }
}
