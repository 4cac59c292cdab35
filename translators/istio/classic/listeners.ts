// One port of a gateway. Envoy picks a server by the server name, then one virtual host, and never looks in a second.
// https://github.com/istio/istio/blob/master/pilot/pkg/networking/core/gateway.go

import { addIfNew, groupBy, type NonEmpty, remember, uniqueBy } from '../../../src/kit/base.ts';
import type { LiftContext } from '../../../src/kit/dialect.ts';
import { type App, type Handler, inSameObject, type Listener, type Origin, plainHandler, type Rule, type Site } from '../../../src/kit/ir.ts';
import { ageIsKnown, type Manifest } from '../../../src/kit/manifests.ts';
import { anyPath, HostMap, type HostMatch, hostKey, hostSpecificity, intersectHosts, isAnyPath, RuleIndex } from '../../../src/kit/matching.ts';
import { gatewayFindings } from '../../shared/gateway/findings.ts';
import { istioFindings } from '../findings.ts';
import { servedRedirect } from '../redirects.ts';
import type { HostRule, RouteRules } from './route-rules.ts';
import type { Server } from './servers.ts';
import type { VirtualService } from './virtual-services.ts';

interface VirtualHost {
  readonly host: HostMatch;
  readonly server: Server;
  readonly parts: Map<VirtualService, HostRule[]>;
  redirects: Server | undefined;
}

export interface PortScope {
  readonly context: LiftContext;
  readonly rules: RouteRules;
  /** Oldest first. */
  boundTo(server: Server): readonly VirtualService[];
}

const wholeHost = (host: HostMatch, handler: Handler, via: string): Rule => ({ match: { host, path: anyPath, conditions: [] }, handler, via });

const hostMaps = new WeakMap<Server, HostMap<Server['hosts'][number][]>>();

/** The hosts that both have, of those that the server lets the VirtualService's namespace route. */
function sharedHosts(server: Server, { hosts, app }: VirtualService): HostMatch[] {
  let own = hostMaps.get(server);
  if (!own) {
    own = new HostMap();
    for (const entry of server.hosts) own.at(entry.host, () => []).push(entry);
    hostMaps.set(server, own);
  }
  const admits = (namespace: string | undefined) => !namespace || !app.namespace || namespace === app.namespace;
  const shared = hosts.flatMap((host) =>
    own.overlapping(host).flatMap((entries) => entries.flatMap((entry) => (admits(entry.namespace) && intersectHosts(host, entry.host)) || [])),
  );
  return uniqueBy(shared, hostKey);
}

function virtualHosts(servers: readonly Server[], scope: PortScope): HostMap<VirtualHost> {
  const table = new HostMap<VirtualHost>();
  for (const server of servers) {
    const at = (host: HostMatch) => {
      const found = table.at(host, () => ({ host, server, parts: new Map(), redirects: undefined }));
      if (server.redirects) found.redirects ??= server;
      return found;
    };
    for (const service of scope.boundTo(server)) {
      for (const host of sharedHosts(server, service)) {
        const rules = scope.rules.http(service, host, server);
        if (rules.length > 0) remember(at(host).parts, service, () => rules);
      }
    }
    // For a host that has a namespace, Istio makes a virtual host of a name that no request has.
    for (const { host, namespace } of server.redirects && server.app ? server.hosts : []) if (!namespace) at(host);
  }
  return table;
}

function reportRaces({ parts }: VirtualHost, context: LiftContext): void {
  const index = new RuleIndex<HostRule & { readonly manifest: Manifest }>();
  let position = 0;
  for (const [{ object }, rules] of parts.size > 1 ? parts : []) {
    const { manifest } = object;
    const races = (rule: HostRule) =>
      index.overlapping(rule.match, ({ rule: held }) => held.isCatchAll === rule.isCatchAll && !ageIsKnown(held.manifest, manifest))[0];
    const rival = rules.map(races).find(Boolean)?.rule.manifest;
    if (rival) context.report(istioFindings['virtual-services-race'], object, { detail: `after ${rival.name}` });
    for (const rule of rules) index.add({ ...rule, manifest }, position++);
  }
}

class PortRules {
  private readonly upgrades = new Map<App, Handler>();

  constructor(private readonly context: LiftContext) {}

  /** `host` is the virtual host's own, or one inside it. */
  of(virtual: VirtualHost, host: HostMatch): Rule[] {
    reportRaces(virtual, this.context);
    const all = [...virtual.parts.values()].flat();
    if (virtual.redirects) return this.upgrade(virtual.redirects, host, all[0]?.handler.app);
    return [...all.filter((rule) => !rule.isCatchAll), ...all.filter((rule) => rule.isCatchAll)].flatMap(({ match, rewrite, handler, via }) => {
      const own = intersectHosts(match.host, host);
      return own ? { match: { ...match, host: own }, rewrite, handler, via } : [];
    });
  }

  /** The redirect goes with the app that has the host, so that it moves when that does. */
  private upgrade(server: Server, host: HostMatch, owner: App | undefined): Rule[] {
    const app = owner ?? server.app;
    if (!app) return [];
    const action = servedRedirect({ kind: 'redirect', status: 301, scheme: 'https', isBuiltIn: true }, server);
    const origin: Origin = inSameObject(app.origin, server.field) ? server.field : app.origin;
    const handler = remember(this.upgrades, app, () => ({ ...plainHandler(origin, app, action), guards: server.guards }));
    return [wholeHost(host, handler, server.name)];
  }
}

/** What one host gets, with the server that ends the search for it. */
interface Entry {
  readonly host: HostMatch;
  readonly server: Server;
  readonly rules: readonly Rule[];
}

function secureEntries(servers: readonly Server[], scope: PortScope, port: PortRules): Entry[] {
  const byName = new HostMap<Server | Entry>();
  const tables = new Map(servers.filter((one) => !one.isPassthrough).map((one) => [one, virtualHosts([one], scope)]));
  for (const server of tables.keys()) for (const { host } of server.hosts) byName.at(host, () => server);
  for (const server of servers.filter(({ isPassthrough }) => isPassthrough)) {
    for (const service of scope.boundTo(server).filter((one) => sharedHosts(server, one).length > 0))
      for (const [host, handler] of scope.rules.tls(service, server))
        byName.at(host, () => ({ host, server, rules: [wholeHost(host, handler, server.name)] }));
  }
  const hosts = uniqueBy([...byName.hosts, ...[...tables.values()].flatMap((table) => table.hosts)], hostKey);
  return hosts.flatMap((host) => {
    const [server] = byName.covering(host);
    if (!server || 'rules' in server) return server && hostKey(server.host) === hostKey(host) ? server : [];
    const [virtual] = tables.get(server)?.covering(host) ?? [];
    return { host, server, rules: virtual ? port.of(virtual, host) : [] };
  });
}

function plainEntries(servers: readonly Server[], scope: PortScope, port: PortRules): Entry[] {
  const table = virtualHosts(servers, scope);
  return table.hosts.flatMap((host) =>
    table.covering(host).slice(0, 1).map((virtual) => ({ host, server: virtual.server, rules: port.of(virtual, host) })),
  );
}

/** Istio drops a server whose port has another protocol, or whose TLS settings are the second for a host. */
function accepted(servers: NonEmpty<Server>, context: LiftContext): Server[] {
  const holders = new Map<string, Server>();
  const lent = new Map<Server, Server['guards']>();
  const kept = servers.filter((server) => {
    const hasTls = server.app && (server.scheme === 'https' || server.redirects);
    const keys = hasTls ? server.hosts.map(({ host, namespace }) => `${namespace}/${hostKey(host)}`) : [];
    const rival = server.scheme === servers[0].scheme ? keys.map((key) => holders.get(key)).find(Boolean) : servers[0];
    for (const key of rival ? [] : keys) holders.set(key, server);
    if (!rival) return true;
    const cause = 'An older server has its port, with one of its hosts or another protocol.';
    context.report(gatewayFindings['listener-invalid'], server.field, { cause });
    // Either may be the older.
    if (server.field.manifest !== rival.field.manifest && !ageIsKnown(server.field.manifest, rival.field.manifest))
      lent.set(rival, [...(lent.get(rival) ?? []), ...server.guards]);
    return false;
  });
  return kept.map((server) => (lent.get(server)?.length ? { ...server, guards: [...server.guards, ...(lent.get(server) ?? [])] } : server));
}

function sitesOf(servers: readonly Server[]): Site[] {
  const seen = new Set<string>();
  return servers.flatMap(({ hosts, certificates, field: origin, app }) =>
    hosts.flatMap(({ host }) =>
      certificates.length > 0 && addIfNew(seen, hostKey(host)) ? { host, certificates, origin, app, isOfBalancer: !!app } : [],
    ),
  );
}

export function listenersOf(all: readonly Server[], scope: PortScope): Listener[] {
  return Array.from(groupBy(all, ({ port }) => port).values(), (onPort) => {
    const [{ port, scheme }] = onPort;
    const servers = accepted(onPort, scope.context);
    const entries = (scheme === 'http' ? plainEntries : secureEntries)(servers, scope, new PortRules(scope.context));
    const served = new HostMap<HostMatch>();
    for (const { host, rules } of entries) if (rules.length > 0) served.at(host, () => host);
    const rules = entries
      .toSorted((a, b) => hostSpecificity(b.host) - hostSpecificity(a.host))
      .flatMap(({ host, server, rules: own }) => {
        const takesAll = own.some(({ match }) => isAnyPath(match.path) && match.conditions.length === 0 && hostKey(match.host) === hostKey(host));
        const app = own[0]?.handler.app ?? server.app;
        if (takesAll || !app || served.covering(host).every((other) => hostKey(other) === hostKey(host))) return own;
        return [...own, wholeHost(host, plainHandler(own[0]?.handler.origin ?? server.field, app, { kind: 'no-route' }), server.name)];
      });
    return { port, scheme, rules, sites: sitesOf(servers) };
  });
}
