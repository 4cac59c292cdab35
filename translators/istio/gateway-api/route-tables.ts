// Istio makes a server of each listener, and a VirtualService of all its routes that name one host.
// https://github.com/istio/istio/blob/1.30.3/pilot/pkg/config/kube/gateway/route_collections.go

import { append, compareText, groupBy, remember } from '../../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../../src/kit/dialect.ts';
import { type Listener, plainHandler, type Rule } from '../../../src/kit/ir.ts';
import { ageIsKnown, byAge, fieldsAt, type ObjectName, qualifiedName } from '../../../src/kit/manifests.ts';
import {
  anyHost,
  anyPath,
  compareRank,
  HostMap,
  type HostMatch,
  hostContains,
  hostKey,
  hostText,
  isAnyPath,
  parseHost,
  patternProblem,
  reducePattern,
} from '../../../src/kit/matching.ts';
import type { InputListener } from '../../shared/gateway/hooks.ts';
import type { Route, RouteRule } from '../../shared/gateway/lift/read-routes.ts';
import { type BoundRoutes, type HostRule, rulesOnPort, type TableServer } from '../virtual-hosts.ts';

interface Entry {
  readonly route: Route;
  readonly rule: RouteRule;
}

export class RouteTables {
  private readonly entries = new Map<InputListener, Entry[]>();
  private readonly byGateway = new Map<string, InputListener[]>();

  constructor(private readonly context: LiftContext) {}

  /** Even with no routes, an HTTPS listener takes the connections for its host. */
  open(listener: InputListener): InputListener {
    const others = remember(this.byGateway, qualifiedName(listener.gateway), () => []);
    const held = others.find(({ field, name }) => field === listener.field && name === listener.name);
    if (!held) others.push(listener);
    return held ?? listener;
  }

  /** A rule that was meant to refuse stays, though Istio leaves its route out, so that its loss is not made final. */
  readonly collect = (rule: RouteRule, route: Route, listener: InputListener): void => {
    if (rule.handler.guards.length > 0 || !route.rules.some(({ isDropped }) => isDropped))
      append(this.entries, this.open(listener), { route, rule });
  };

  rulesOn(gateway: ObjectName, { port, scheme }: Pick<Listener, 'port' | 'scheme'>): Rule[] {
    const listeners = (this.byGateway.get(qualifiedName(gateway)) ?? []).filter(
      (one) => one.port === port && one.scheme === scheme,
    );
    const bound = new Map<TableServer, BoundRoutes[]>();
    for (const listener of listeners) {
      const { name, host, passthrough: isPassthrough } = listener;
      const field = listener.field ?? this.entries.get(listener)?.[0]?.route.object;
      const app = listener.gateway.object && this.context.app(listener.gateway.object);
      if (field)
        bound.set(
          { field, app, name, port, scheme, isPassthrough, hosts: [{ host }], redirects: false, guards: [] },
          this.boundTo(listener),
        );
    }
    return rulesOnPort([...bound.keys()], { context: this.context, boundTo: (server) => bound.get(server) ?? [] });
  }

  /** The hosts of the narrower listeners beside this one. A route for one of them is not served here. */
  private hiddenFrom({ field, port, host }: InputListener): HostMap<true> {
    const hidden = new HostMap<true>();
    for (const other of field?.parent && host.kind !== 'exact' ? field.parent.items() : []) {
      const [name, number, protocol] = ['hostname', 'port', 'protocol'].map((key) => fieldsAt(other, key)[0]?.shown);
      const theirs = parseHost(name ? String(name) : undefined, 'many-labels');
      const isAlike = number === port && protocol === field?.get('protocol').shown;
      if (isAlike && !hostContains(theirs, host) && hostContains(host, theirs)) hidden.at(theirs, () => true);
    }
    return hidden;
  }

  private boundTo(listener: InputListener): BoundRoutes[] {
    const hidden = this.hiddenFrom(listener);
    const named = (this.entries.get(listener) ?? []).flatMap((entry) =>
      (entry.route.hosts.length > 0 ? entry.route.hosts : [anyHost]).flatMap((host) =>
        hidden.covering(host).length > 0 ? [] : { ...entry, host },
      ),
    );
    const merged = Array.from(groupBy(named, ({ host }) => hostKey(host)).values(), (alike): BoundRoutes => {
      const [{ route, rule, host }] = alike;
      return {
        object: route.object,
        app: rule.handler.app,
        hosts: [host],
        http: (own) => this.ranked(alike, own, listener),
        tls: () => [[hostContains(host, listener.host) ? listener.host : host, rule.handler]],
      };
    });
    const nameOf = ({ hosts: [host] }: BoundRoutes) => (host && hostText(host)) ?? '*';
    return merged.sort((a, b) => {
      const [first, second] = [a.object.manifest, b.object.manifest];
      return ageIsKnown(first, second) ? byAge(first, second) : compareText(nameOf(a), nameOf(b));
    });
  }

  private ranked(entries: readonly Entry[], host: HostMatch, { gateway, name: via }: InputListener): HostRule[] {
    const rules = entries.flatMap(({ rule: { handler, matches } }) =>
      matches.map(({ field, path, conditions, rewrite }) => ({
        field,
        match: { host, path, conditions },
        rewrite,
        handler,
        via,
      })),
    );
    return rules
      .sort((a, b) => compareRank(gateway.profile.ranking, a, b))
      .flatMap(({ field, ...rule }): HostRule[] => {
        const { match, handler } = rule;
        const { path, conditions } = match;
        const isCatchAll =
          conditions.length === 0 && (isAnyPath(path) || (path.kind === 'regex' && path.value === '.*'));
        const patterns = [...(path.kind === 'regex' ? [path] : []), ...conditions.filter(({ regex }) => regex)];
        const detail = patterns.map(({ value }) => patternProblem(value)).find(Boolean);
        if (detail) {
          this.context.report(inputFindings['regex-unreadable'], field, { detail });
          const wider = {
            host,
            path: path.kind === 'regex' ? anyPath : path,
            conditions: conditions.filter(({ regex }) => !regex),
          };
          return [
            { match: wider, handler: plainHandler(handler.origin, handler.app, { kind: 'deny' }), via, isCatchAll },
          ];
        }
        const paths = path.kind === 'regex' ? reducePattern(path.value).map((part) => part.path) : [path];
        return paths.map((own) => ({ ...rule, match: { ...match, path: own }, isCatchAll }));
      });
  }
}
