import { lazy, remember, uniqueBy } from '../../src/kit/base.ts';
import type { LiftContext } from '../../src/kit/dialect.ts';
import { type Guard, givesContent, guardKey, type Handler, type Rule, serves } from '../../src/kit/ir.ts';
import { anyPath, type HostMatch, hostKey, hostSpecificity, RuleIndex } from '../../src/kit/matching.ts';
import { isLogin } from './actions.ts';
import { protocolPort } from './config.ts';
import { albFindings } from './findings.ts';
import type { Frontend } from './frontend.ts';
import { extras } from './vocabulary.ts';

/** For a load balancer that the controller cannot build: a rule for each host, of which none hides another. */
export function closedRules(uses: readonly { host: HostMatch; handler: Handler }[]): Rule[] {
  return uniqueBy(uses, ({ host }) => hostKey(host))
    .sort((a, b) => hostSpecificity(b.host) - hostSpecificity(a.host))
    .map(({ host, handler }) => ({ match: { host, path: anyPath, conditions: [] }, handler }));
}

/** Gives a handler the guards of a listener. Listeners that guard it alike share the result. */
export class ListenerGuards {
  private readonly variants = new Map<Handler, Map<string, Handler>>();
  private readonly skipped = new Map<Handler, readonly Guard[]>();

  constructor(
    private readonly frontend: Frontend,
    private readonly context: LiftContext,
  ) {}

  on(listener: { readonly scheme: string; readonly port: number }, handler: Handler): Handler {
    const skipped = listener.scheme === 'http' ? handler.guards.filter(isLogin) : [];
    const added = this.frontend.guards(protocolPort(listener));
    if (skipped.length + added.length === 0) return handler;
    const variants = remember(this.variants, handler, () => new Map<string, Handler>());
    const variant = remember(variants, `${skipped.length} ${added.map(guardKey)}`, () => ({
      ...handler,
      guards: [...added, ...handler.guards.filter((guard) => !skipped.includes(guard))],
    }));
    if (skipped.length > 0 && (serves(handler.action) || givesContent(handler.action)))
      this.skipped.set(variant, skipped);
    return variant;
  }

  /** For the rules of one port. One that no request reaches, as behind a redirect to HTTPS, is open to nobody. */
  reportSkipped(rules: readonly Rule[]): void {
    const index = lazy(() => new RuleIndex(rules));
    for (const [position, { match, handler }] of rules.entries()) {
      const logins = this.skipped.get(handler);
      if (!logins) continue;
      const isHidden = index()
        .containing(match)
        .some((other) => other.position < position && !extras.sourceIp.find(other.rule.handler.extras));
      for (const { origin } of isHidden ? [] : logins)
        this.context.report(albFindings['login-skipped-on-http'], origin);
    }
  }
}
