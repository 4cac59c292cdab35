// The servers of all Gateways that select the same pods, merged by port.
// https://github.com/istio/istio/blob/master/pilot/pkg/model/gateway.go

import { addIfNew, groupBy, type NonEmpty } from '../../../src/kit/base.ts';
import type { LiftContext } from '../../../src/kit/dialect.ts';
import type { Listener, Site } from '../../../src/kit/ir.ts';
import { ageIsKnown } from '../../../src/kit/manifests.ts';
import { hostKey } from '../../../src/kit/matching.ts';
import { gatewayFindings } from '../../shared/gateway/findings.ts';
import { type BoundRoutes, rulesOnPort } from '../virtual-hosts.ts';
import type { Server } from './servers.ts';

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
  return kept.map((server) =>
    lent.get(server)?.length ? { ...server, guards: [...server.guards, ...(lent.get(server) ?? [])] } : server,
  );
}

function sitesOf(servers: readonly Server[]): Site[] {
  const seen = new Set<string>();
  return servers.flatMap(({ hosts, certificates, field: origin, app }) =>
    hosts.flatMap(({ host }) =>
      certificates.length > 0 && addIfNew(seen, hostKey(host))
        ? { host, certificates, origin, app, isOfBalancer: !!app }
        : [],
    ),
  );
}

export function listenersOf(
  all: readonly Server[],
  boundTo: (server: Server) => readonly BoundRoutes[],
  context: LiftContext,
): Listener[] {
  return Array.from(groupBy(all, ({ port }) => port).values(), (onPort) => {
    const [{ port, scheme }] = onPort;
    const servers = accepted(onPort, context);
    return { port, scheme, rules: rulesOnPort(servers, { context, boundTo }), sites: sitesOf(servers) };
  });
}
