// One port of a gateway. Envoy picks a server by the server name, then one virtual host, and never looks in a second.
// https://github.com/istio/istio/blob/master/pilot/pkg/networking/core/gateway.go

import { addIfNew, remember, uniqueBy } from '../../src/kit/base.ts';
import type { LiftContext } from '../../src/kit/dialect.ts';
import {
  type App,
  type Guard,
  type Handler,
  inSameObject,
  type Origin,
  plainHandler,
  type Rule,
} from '../../src/kit/ir.ts';
import { ageIsKnown, type Field, type Manifest } from '../../src/kit/manifests.ts';
import {
  anyPath,
  HostMap,
  type HostMatch,
  hostKey,
  hostSpecificity,
  intersectHosts,
  isAnyPath,
  matchKey,
  RuleIndex,
} from '../../src/kit/matching.ts';
import { istioFindings } from './findings.ts';
import { type Port, servedRedirect } from './redirects.ts';

export interface HostRule extends Rule {
  /** On a host that several VirtualServices share, Istio moves these to the end. */
  readonly isCatchAll: boolean;
}

/** A server of Istio's own Gateway, or a listener of Gateway API. */
export interface TableServer extends Port {
  readonly field: Field;
  /** Absent where the Gateway is only assumed. */
  readonly app: App | undefined;
  readonly name: string;
  readonly isPassthrough: boolean;
  /** With a `namespace`, only its VirtualServices may route the host. */
  readonly hosts: readonly { readonly host: HostMatch; readonly namespace?: string }[];
  readonly redirects: boolean;
  readonly guards: readonly Guard[];
}

/** What one VirtualService gives one server. */
export interface BoundRoutes {
  readonly object: Field;
  readonly app: App;
  readonly hosts: readonly HostMatch[];
  http(host: HostMatch): HostRule[];
  /** The handler of each server name that it passes through. */
  tls(): (readonly [HostMatch, Handler])[];
}

interface VirtualHost {
  readonly host: HostMatch;
  readonly server: TableServer;
  readonly parts: Map<BoundRoutes, HostRule[]>;
  redirects: TableServer | undefined;
}

interface PortScope<S = TableServer> {
  readonly context: LiftContext;
  /** Oldest first. */
  boundTo(server: S): readonly BoundRoutes[];
}

const wholeHost = (host: HostMatch, handler: Handler, via: string): Rule => ({
  match: { host, path: anyPath, conditions: [] },
  handler,
  via,
});

const hostMaps = new WeakMap<TableServer, HostMap<TableServer['hosts'][number][]>>();

/** The hosts that both have, of those that the server lets the VirtualService's namespace route. */
function sharedHosts(server: TableServer, { hosts, app }: BoundRoutes): HostMatch[] {
  let own = hostMaps.get(server);
  if (!own) {
    own = new HostMap();
    for (const entry of server.hosts) own.at(entry.host, () => []).push(entry);
    hostMaps.set(server, own);
  }
  const admits = (namespace: string | undefined) => !namespace || !app.namespace || namespace === app.namespace;
  const shared = hosts.flatMap((host) =>
    own
      .overlapping(host)
      .flatMap((entries) =>
        entries.flatMap((entry) => (admits(entry.namespace) && intersectHosts(host, entry.host)) || []),
      ),
  );
  return uniqueBy(shared, hostKey);
}

/** Istio builds no route behind one that takes all. They stay behind it here, to be reported as out of reach. */
function endedByCatchAll(rules: readonly HostRule[]): HostRule[] {
  const end = rules.findIndex(({ isCatchAll }) => isCatchAll);
  return rules.map((rule, index) => (end >= 0 && index > end ? { ...rule, isCatchAll: true } : rule));
}

function virtualHosts(servers: readonly TableServer[], scope: PortScope): HostMap<VirtualHost> {
  const table = new HostMap<VirtualHost>();
  for (const server of servers) {
    const at = (host: HostMatch) => {
      const found = table.at(host, () => ({ host, server, parts: new Map(), redirects: undefined }));
      if (server.redirects) found.redirects ??= server;
      return found;
    };
    for (const service of scope.boundTo(server)) {
      for (const host of sharedHosts(server, service)) {
        const rules = service.http(host);
        if (rules.length > 0) remember(at(host).parts, service, () => endedByCatchAll(rules));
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
      index.overlapping(
        rule.match,
        ({ rule: held }) =>
          held.isCatchAll === rule.isCatchAll && held.manifest !== manifest && !ageIsKnown(held.manifest, manifest),
      )[0];
    const rival = rules.map(races).find(Boolean)?.rule.manifest;
    if (rival) context.report(istioFindings['virtual-services-race'], object, { detail: `after ${rival.name}` });
    for (const rule of rules) index.add({ ...rule, manifest }, position++);
  }
}

function isFirstOfItsKind(): (rule: Rule) => boolean {
  const seen = new Map<Origin, Set<string>>();
  return ({ match, handler }) =>
    addIfNew(
      remember(seen, handler.origin, () => new Set<string>()),
      matchKey(match),
    );
}

class PortRules {
  private readonly upgrades = new Map<App, Handler>();

  constructor(private readonly context: LiftContext) {}

  /** `host` is the virtual host's own, or one inside it. */
  of(virtual: VirtualHost, host: HostMatch): Rule[] {
    reportRaces(virtual, this.context);
    // A VirtualService comes once for each server that it is bound to.
    const all = [...virtual.parts.values()].flat().filter(isFirstOfItsKind());
    if (virtual.redirects) return this.upgrade(virtual.redirects, host, all[0]?.handler.app);
    return [...all.filter((rule) => !rule.isCatchAll), ...all.filter((rule) => rule.isCatchAll)].flatMap(
      ({ match, rewrite, handler, via }) => {
        const own = intersectHosts(match.host, host);
        return own ? { match: { ...match, host: own }, rewrite, handler, via } : [];
      },
    );
  }

  /** The redirect goes with the app that has the host, so that it moves when that does. */
  private upgrade(server: TableServer, host: HostMatch, owner: App | undefined): Rule[] {
    const app = owner ?? server.app;
    if (!app) return [];
    const action = servedRedirect({ kind: 'redirect', status: 301, scheme: 'https', isBuiltIn: true }, server);
    const origin: Origin = inSameObject(app.origin, server.field) ? server.field : app.origin;
    const handler = remember(this.upgrades, app, () => ({
      ...plainHandler(origin, app, action),
      guards: server.guards,
    }));
    return [wholeHost(host, handler, server.name)];
  }
}

/** What one host gets, with the server that ends the search for it. */
interface Entry {
  readonly host: HostMatch;
  readonly server: TableServer;
  readonly rules: readonly Rule[];
}

function secureEntries(servers: readonly TableServer[], scope: PortScope, port: PortRules): Entry[] {
  const byName = new HostMap<TableServer | Entry>();
  const tables = new Map(servers.filter((one) => !one.isPassthrough).map((one) => [one, virtualHosts([one], scope)]));
  for (const server of tables.keys()) for (const { host } of server.hosts) byName.at(host, () => server);
  for (const server of servers.filter(({ isPassthrough }) => isPassthrough)) {
    for (const service of scope.boundTo(server).filter((one) => sharedHosts(server, one).length > 0))
      for (const [host, handler] of service.tls())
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

function plainEntries(servers: readonly TableServer[], scope: PortScope, port: PortRules): Entry[] {
  const table = virtualHosts(servers, scope);
  return table.hosts.flatMap((host) =>
    table
      .covering(host)
      .slice(0, 1)
      .map((virtual) => ({ host, server: virtual.server, rules: port.of(virtual, host) })),
  );
}

export function rulesOnPort<S extends TableServer>(servers: readonly S[], scope: PortScope<S>): Rule[] {
  const entries = (servers[0]?.scheme === 'http' ? plainEntries : secureEntries)(
    servers,
    scope,
    new PortRules(scope.context),
  );
  const served = new HostMap<HostMatch>();
  for (const { host, rules } of entries) if (rules.length > 0) served.at(host, () => host);
  return entries
    .toSorted((a, b) => hostSpecificity(b.host) - hostSpecificity(a.host))
    .flatMap(({ host, server, rules: own }) => {
      const takesAll = own.some(
        ({ match }) => isAnyPath(match.path) && match.conditions.length === 0 && hostKey(match.host) === hostKey(host),
      );
      const app = own[0]?.handler.app ?? server.app;
      if (takesAll || !app || served.covering(host).every((other) => hostKey(other) === hostKey(host))) return own;
      return [
        ...own,
        wholeHost(host, plainHandler(own[0]?.handler.origin ?? server.field, app, { kind: 'no-route' }), server.name),
      ];
    });
}
