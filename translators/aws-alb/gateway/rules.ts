// The rules of one port. Its listeners share one list, in which a listener's hostname only narrows a route's hosts.
// https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/v3.5.0/pkg/gateway/routeutils/route_rule_precedence.go

import { groupBy, remember, uniqueBy } from '../../../src/kit/base.ts';
import { inputFindings } from '../../../src/kit/dialect.ts';
import { type Handler, plainHandler, type Rule, type Scheme } from '../../../src/kit/ir.ts';
import type { Field } from '../../../src/kit/manifests.ts';
import { anyHost, type HostMatch, hostKey, hostSpecificity, intersectHosts } from '../../../src/kit/matching.ts';
import type { InputListener } from '../../shared/gateway/hooks.ts';
import type { Route, RouteRule } from '../../shared/gateway/lift/read-routes.ts';
import { redirectLoops } from '../actions.ts';
import { reject } from '../config.ts';
import { readRanges } from '../frontend.ts';
import { ListenerGuards } from '../handlers.ts';
import { hostProblem, most } from '../patterns.ts';
import { SourceRanges } from '../source-ranges.ts';
import { extras } from '../vocabulary.ts';
import { albHandler, type GatewayScope } from './handlers.ts';
import { type ReadMatch, readMatch } from './matches.ts';

/** One rule of a route, on one listener. */
export interface Placed {
  readonly rule: RouteRule;
  readonly route: Route;
  readonly listener: InputListener;
}

interface Port {
  readonly port: number;
  readonly scheme: Scheme;
}

/** Only listeners with a hostname add to a route's hosts. With none of those, the route has its own. */
export function hostsOf({ hosts }: Route, listeners: readonly InputListener[]): HostMatch[] {
  const own = hosts.length > 0 ? hosts : [anyHost];
  const named = listeners.filter(({ host }) => host.kind !== 'any');
  const shared = named.flatMap((listener) => own.flatMap((host) => intersectHosts(host, listener.host) ?? []));
  return uniqueBy(named.length > 0 ? shared : own, hostKey);
}

function byRank({ rank: a }: { rank: readonly number[] }, { rank: b }: { rank: readonly number[] }): number {
  const at = a.findIndex((score, index) => score !== b[index]);
  return (b[at] ?? 0) - (a[at] ?? 0);
}

export class GatewayRules {
  private readonly lowest = new Map<Route, InputListener>();
  private readonly byPort;
  private readonly read = new Map<Field, { readonly handlers: Handler[]; readonly matches: ReadMatch[] }>();
  private readonly guards;
  private readonly ranges;

  /** `placed` is in the order in which ties fall. */
  constructor(
    placed: readonly Placed[],
    private readonly scope: GatewayScope,
  ) {
    for (const { route, listener } of placed)
      if (listener.port < (this.lowest.get(route)?.port ?? Infinity)) this.lowest.set(route, listener);
    this.byPort = groupBy(placed, ({ listener }) => listener.port);
    this.guards = new ListenerGuards(scope.frontend, scope.context);
    this.ranges = new SourceRanges(scope.context);
  }

  /** @throws Rejected */
  on(port: Port): readonly Rule[] {
    const byRule = groupBy(this.byPort.get(port.port) ?? [], ({ rule }) => rule.field);
    const ranked = [...byRule.values()].flatMap((same) => {
      const listeners = same.map(({ listener }) => listener);
      const [{ rule, route, listener }] = same;
      const hosts = hostsOf(route, listeners);
      const broad = listeners.filter(({ host }) => host.kind === 'any');
      const served = new Set(hosts.map(hostKey));
      if (broad.length > 0 && hostsOf(route, broad).some((host) => !served.has(hostKey(host)))) {
        const cause = 'It also names a listener of this port that has a hostname, so only that hostname is served.';
        this.scope.context.report(inputFindings['field-ignored'], route.object.at('spec', 'parentRefs'), { cause });
      }
      const { matches, handlers } = remember(this.read, rule.field, () => this.readRule(rule, route));
      return matches.flatMap(({ parts, values, rank }, index) => {
        const handler = this.guards.on(port, handlers[index] ?? rule.handler);
        const addresses = extras.sourceIp.find(handler.extras)?.value.values.length ?? 0;
        return hosts.map((host) => {
          const refusal = hostProblem(host);
          if (refusal) reject(rule.field, refusal);
          if (values + addresses + Number(host.kind !== 'any') > most.values)
            reject(rule.field, 'A rule holds five values, of which a host takes one and a prefix two.');
          const rules = parts.map(({ rewrite, ...part }) => ({
            match: { host, ...part },
            rewrite,
            handler,
            via: listener.name,
          }));
          if (rules[0] && redirectLoops(rules[0], port))
            reject(rule.field, 'AWS takes a redirect that changes no scheme, host, port or full path for a loop.');
          return { rank: [hostSpecificity(host), ...rank], rules };
        });
      });
    });
    const inOrder = ranked.sort(byRank).flatMap(({ rules }) => rules);
    this.guards.reportSkipped(inOrder);
    return this.ranges.resolve(inOrder);
  }

  /** A handler for each match, since a source-ip condition may hold for some only. */
  private readRule(rule: RouteRule, route: Route) {
    const whole = albHandler(rule, this.lowest.get(route)?.scheme === 'http', this.scope);
    const matches = rule.matches.map((match) => readMatch(match, rule.filters.path, this.scope.context));
    const conditions = extras.sourceIp.all(whole.extras);
    const others = whole.extras.filter(({ type }) => type !== extras.sourceIp);
    const variants = new Map<unknown, Handler>();
    const handlers = matches.map(({ isWidened }, index) => {
      if (isWidened) return plainHandler(whole.origin, whole.app, { kind: 'deny' });
      const own = conditions.filter(({ value }) => value.matchIndexes?.includes(index) ?? true);
      for (const { value } of own) {
        if (own.length > 1 || value.values.length > most.valuesOfCondition)
          reject(rule.field, 'A rule takes one source-ip condition, of three ranges at most.');
        readRanges({ value: value.values, origin: rule.field });
      }
      return remember(variants, own[0], () => ({ ...whole, extras: [...others, ...own] }));
    });
    return { matches, handlers };
  }
}
