// The rules that one VirtualService gives one host of a server.

import { remember } from '../../../src/kit/base.ts';
import type { LiftContext } from '../../../src/kit/dialect.ts';
import { type Handler, plainHandler } from '../../../src/kit/ir.ts';
import type { Field } from '../../../src/kit/manifests.ts';
import {
  type HostMatch,
  hostContains,
  isDnsName,
  type PathRule,
  parseHost,
  reducePattern,
  samePattern,
} from '../../../src/kit/matching.ts';
import type { Destinations } from '../destinations.ts';
import { all, type Proxies, selectsLabels, type Truth, truth } from '../proxies.ts';
import { hostHeader, isUsualPort } from '../redirects.ts';
import type { BoundRoutes, HostRule } from '../virtual-hosts.ts';
import { type Effect, type HttpRoute, readBackends, readEffect, unmodelledRouting } from './handlers.ts';
import {
  authoritiesOf,
  conditionsOf,
  gatewayNamed,
  type HttpMatch,
  holds,
  isCatchAll,
  pathOf,
  unmodelledTest,
} from './matches.ts';
import type { Server } from './servers.ts';
import type { VirtualService } from './virtual-services.ts';

/** The host that a match's `authority` leaves of a virtual host, and whether that is all that it tests. */
function narrowedHost(host: HostMatch, match: HttpMatch, server: Server): [HostMatch, Truth] {
  const tests = authoritiesOf(match);
  const name = tests.find(({ kind }) => kind === 'exact')?.value.replace(/:\d+$/, '') ?? '';
  const named = isDnsName(name) ? parseHost(name, 'many-labels') : host;
  if (!hostContains(host, named)) return [host, 'no'];
  if (named.kind !== 'exact') return [host, tests.length > 0 ? 'maybe' : 'yes'];
  return [named, truth(tests.every((test) => holds(test, hostHeader(named.value, server))))];
}

function pathRules(match: HttpMatch, effect: Effect): PathRule[] {
  const [path, rewrite] = [pathOf(match), effect.rewrite(match)];
  if (path.kind !== 'regex') return [{ path, rewrite }];
  if (rewrite?.kind === 'regex' && samePattern(rewrite.pattern, path.value))
    return reducePattern(path.value, rewrite.template);
  return reducePattern(path.value).map((part) => ({ path: part.path, rewrite }));
}

export class RouteRules {
  /** The routes that some server uses. */
  readonly used = new Set<Field>();
  private readonly effects = new Map<HttpRoute | Field, Map<string, Effect | undefined>>();
  private readonly guarded = new Map<Handler, Map<Server | HttpMatch, Handler>>();

  constructor(
    private readonly context: LiftContext,
    private readonly proxies: Proxies,
    private readonly destinations: Destinations,
  ) {}

  bind(service: VirtualService, server: Server): BoundRoutes {
    return { ...service, http: (host) => this.http(service, host, server), tls: () => this.tls(service, server) };
  }

  private http({ http, app }: VirtualService, host: HostMatch, server: Server): HostRule[] {
    return http.flatMap((route) =>
      route.matches.flatMap((match) => {
        const [own, isOfHost] = narrowedHost(host, match, server);
        const { scheme } = match.parts;
        const applies = all([
          this.reaches(match, app.namespace, server),
          isOfHost,
          truth(!scheme || holds(scheme, server.scheme)),
        ]);
        const effect = applies === 'no' ? undefined : this.effectOf(route, server);
        if (!effect) return [];
        const unknown =
          unmodelledTest(match) ?? (applies === 'maybe' && (isOfHost === 'maybe' ? 'authority' : 'its source'));
        const handler = this.onServer(unknown ? this.narrowed(effect.handler, match, unknown) : effect.handler, server);
        return pathRules(match, effect).flatMap(({ path, rewrite }) =>
          conditionsOf(match).map((conditions) => ({
            match: { host: own, path, conditions },
            rewrite,
            handler,
            via: server.name,
            isCatchAll: isCatchAll(match),
          })),
        );
      }),
    );
  }

  private tls({ tls, app }: VirtualService, server: Server): (readonly [HostMatch, Handler])[] {
    const { context, destinations } = this;
    return tls.flatMap(({ field, matches }) =>
      matches.flatMap((match) => {
        if (this.reaches(match, app.namespace, server) === 'no') return [];
        const effect = this.once(field, field, server, () => {
          const { backends, guards } = readBackends(
            field.get('route'),
            {},
            { context, destinations, listener: server },
          );
          return {
            handler: { ...plainHandler(field, app, { kind: 'passthrough', backends }), guards },
            rewrite: () => undefined,
          };
        });
        const subnets = match.field.get('destinationSubnets');
        const handler =
          effect && (subnets.present ? this.narrowed(effect.handler, match, 'destinationSubnets') : effect.handler);
        return handler ? match.hosts.map((host) => [host, this.onServer(handler, server)] as const) : [];
      }),
    );
  }

  /** The source of a request is, to Istio, the gateway's own pod. A list of gateways overrides it. */
  private reaches({ port, gateways, sourceLabels, sourceNamespace }: HttpMatch, home: string, server: Server): Truth {
    if (port && port !== server.port) return 'no';
    const isOwn = (text: string) => {
      const { namespace, name } = gatewayNamed(text, home);
      return (
        name === server.gateway.name &&
        (!namespace || !server.gateway.namespace || namespace === server.gateway.namespace)
      );
    };
    if (gateways.length > 0) return truth(gateways.some(isOwn));
    return all([
      selectsLabels(this.proxies, sourceLabels),
      truth(!sourceNamespace || sourceNamespace === this.proxies.namespace),
    ]);
  }

  private effectOf(route: HttpRoute, listener: Server): Effect | undefined {
    const { context, destinations } = this;
    return this.once(route, route.field, listener, () => readEffect(route, { context, destinations, listener }));
  }

  /** A route does the same on every port, unless it redirects or leaves a destination's port to the listener. */
  private once(key: HttpRoute | Field, field: Field, server: Server, read: () => Effect): Effect | undefined {
    this.used.add(field);
    const byPort = remember(this.effects, key, () => new Map<string, Effect | undefined>());
    const isShared =
      isUsualPort(server) && !/derivePort/.test(JSON.stringify(field.shown)) && !this.destinations.needsListener(field);
    return remember(byPort, isShared ? '' : `${server.scheme} ${server.port}`, () =>
      this.context.read(field.manifest, read),
    );
  }

  private with(handler: Handler, key: Server | HttpMatch, guards: () => Handler['guards']): Handler {
    const variants = remember(this.guarded, handler, () => new Map<Server | HttpMatch, Handler>());
    return remember(variants, key, () => ({ ...handler, guards: [...handler.guards, ...guards()] }));
  }

  private onServer(handler: Handler, server: Server): Handler {
    return server.guards.length > 0 ? this.with(handler, server, () => server.guards) : handler;
  }

  /** The rule takes more requests than the route does, so no target may serve them by it. */
  private narrowed(handler: Handler, match: HttpMatch, test: string): Handler {
    return this.with(handler, match, () => [unmodelledRouting(match.field, `a match on ${test}`)]);
  }
}
