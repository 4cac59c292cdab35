// What the shared passes cannot know: the limits that depend on a rule's listener, or on its match and guards together.

import { remember } from '../../../src/kit/base.ts';
import { conversionFindings, type EmitContext, type Plan, type PlannedBalancer } from '../../../src/kit/dialect.ts';
import {
  backendsOf,
  describeEndpoint,
  describeGuard,
  type Guard,
  guardKey,
  guardsOfKind,
  type Handler,
  type Listener,
  plainHandler,
  type Rule,
  toCidrs,
} from '../../../src/kit/ir.ts';
import { anyHost, describeMatch, siteMap } from '../../../src/kit/matching.ts';
import { isLogin, redirectLoops } from '../actions.ts';
import { hostProblem, most, valuesOf } from '../patterns.ts';
import { extras } from '../vocabulary.ts';
import { commonList, stepsOf } from './allow-lists.ts';

export class Fitter {
  /** The handlers on plain HTTP whose backends speak HTTP/2. They need routes, and so target groups, of their own. */
  readonly downgraded = new Set<Handler>();
  private readonly variants = new Map<Handler, Map<string, Handler>>();

  constructor(private readonly context: EmitContext) {}

  fit({ balancers }: Plan): Plan {
    return { balancers: balancers.map((balancer) => this.fitBalancer(balancer)) };
  }

  private fitBalancer(balancer: PlannedBalancer): PlannedBalancer {
    const common = commonList(balancer, this.context);
    const listeners = balancer.listeners.map((listener) => {
      const rules = listener.rules.flatMap((rule) => this.fitRule(rule, listener, common));
      const named = listener.sites.filter(({ host }) => !hostProblem(host));
      const sites = siteMap({ sites: named });
      // On a listener with a hostname, a broader rule would rank as that host's own.
      const needsBroad = listener.scheme === 'https' && rules.some(({ match }) => !sites.covering(match.host)[0]);
      return {
        ...listener,
        rules,
        sites: [...named, ...(needsBroad ? [{ host: anyHost, certificates: [] }] : [])],
      };
    });
    const ranges = common?.kind === 'address' ? extras.sourceRanges.of(toCidrs(common.allowed), common.origin) : [];
    return { ...balancer, listeners, extras: [...balancer.extras, ...ranges] };
  }

  private variant(handler: Handler, key: string, make: () => Handler): Handler {
    return remember(
      remember(this.variants, handler, () => new Map<string, Handler>()),
      key,
      make,
    );
  }

  private without(handler: Handler, key: string, isGone: (guard: Guard) => boolean): Handler {
    if (!handler.guards.some(isGone)) return handler;
    return this.variant(handler, key, () => ({ ...handler, guards: handler.guards.filter((guard) => !isGone(guard)) }));
  }

  private closed({ match, handler, winsTies }: Rule): Rule[] {
    const { origin, app } = handler;
    return [
      { match, winsTies, handler: this.variant(handler, 'closed', () => plainHandler(origin, app, { kind: 'error' })) },
    ];
  }

  private fitRule(rule: Rule, listener: Listener, common: Guard | undefined): Rule[] {
    const { context } = this;
    const { origin, action } = rule.handler;
    if (valuesOf(rule.match) > most.values) {
      const cause = 'The rule that would settle it needs more than the five values that an ALB takes.';
      context.report(conversionFindings['order-lost'], origin, { cause, detail: describeMatch(rule.match) });
      return [];
    }
    if (redirectLoops(rule, listener)) {
      const cause = 'AWS takes a redirect that changes no scheme, host, port or full path for a loop.';
      context.report(conversionFindings['redirect-unsupported'], origin, { cause });
      return this.closed(rule);
    }
    const commonKey = common && guardKey(common);
    let handler = this.without(
      rule.handler,
      `common ${commonKey}`,
      (guard) => !!common && guardKey(guard) === commonKey,
    );
    const login = listener.scheme === 'http' && handler.guards.find(isLogin);
    if (login && action.kind === 'redirect' && action.scheme === 'https' && !action.host) {
      const cause = 'The redirect to HTTPS now comes before the check of a client.';
      context.report(conversionFindings['refusal-changed'], origin, { cause });
    } else if (login) {
      const note = {
        cause: 'An ALB checks logins and tokens on HTTPS only, and this rule is on plain HTTP.',
        detail: describeGuard(login),
        remedy: 'Redirect its plain HTTP to HTTPS. A waiver in routeshift.yaml opens it there without the guard.',
      };
      if (!context.reportAndIsWaived(conversionFindings['guard-closed'], origin, note)) return this.closed(rule);
    }
    if (login) handler = this.without(handler, 'plain', isLogin);
    if (!stepsOf([{ ...rule, handler }])) {
      const note = {
        cause: 'Its ranges do not fit into the 16 rules of a route, which hold five values each with their match.',
        detail: guardsOfKind(handler.guards, 'address').map(describeGuard).join(', '),
        remedy: 'Shorten the list, or put it in a web ACL. A waiver in routeshift.yaml opens the rule without it.',
      };
      if (!context.reportAndIsWaived(conversionFindings['allow-list-closed'], origin, note)) return this.closed(rule);
      handler = this.without(handler, 'unlisted', ({ kind }) => kind === 'address');
    }
    return [{ ...rule, handler: listener.scheme === 'http' ? this.overHttp1(handler) : handler }];
  }

  private overHttp1(handler: Handler): Handler {
    const backends = backendsOf(handler.action).filter(({ protocol }) => protocol);
    if (backends.length === 0) return handler;
    for (const backend of backends) {
      const cause = 'An ALB speaks HTTP/2 and gRPC to a backend only for HTTPS, and this rule is on plain HTTP.';
      const note = { cause, detail: describeEndpoint(backend), remedy: 'Serve the rule over HTTPS only.' };
      this.context.report(conversionFindings['backend-unsupported'], handler.origin, note);
    }
    const own = this.variant(handler, 'HTTP/1.1', () => ({ ...handler }));
    this.downgraded.add(own);
    return own;
  }
}
