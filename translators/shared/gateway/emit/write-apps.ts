// What belongs to single apps: routes, grants, Service copies and the standard's policies.

import type { Json, JsonObject } from '../../../../src/kit/base.ts';
import type { EmitContext } from '../../../../src/kit/dialect.ts';
import { type Backend, backendsOf, describeEndpoint, type Handler } from '../../../../src/kit/ir.ts';
import { ClosedServices } from '../closed-service.ts';
import type { GrantWriter, Referent } from '../grants.ts';
import type { GatewayWriter, Written } from '../hooks.ts';
import { h2c } from '../lift/read-routes.ts';
import type { GatewayProfile } from '../profile.ts';
import type { Attachments } from './attachments.ts';
import { groupRoutes } from './route-groups.ts';
import { type Edge, groupEdges } from './service-groups.ts';
import { writeRoutes } from './write-routes.ts';
import { currentAppProtocol, writeServices } from './write-services.ts';
import { Ties } from './write-ties.ts';

/** The standard asks for HTTP/2 to a backend by `appProtocol: kubernetes.io/h2c` on its Service port. */
function standardAppProtocol(
  backend: Backend,
  isGrpcRoute: boolean,
  tlsPorts: ReadonlySet<string>,
): string | undefined {
  const { protocol, tls } = backend;
  const current = currentAppProtocol(backend);
  if (protocol) return isGrpcRoute ? current : tls && protocol === 'grpc' ? (current ?? h2c) : h2c;
  // Some implementations take a port called https for TLS unless told otherwise, and this one is known to speak it.
  if (!tls && !current && tlsPorts.has(describeEndpoint(backend))) return 'http';
  return current === h2c ? undefined : current;
}

export function writeApps<Policy extends Json>(
  attachments: Attachments,
  writer: GatewayWriter<Policy>,
  grants: GrantWriter,
  context: EmitContext,
): Written<Policy> {
  const profiles = new Map<Handler, GatewayProfile>();
  for (const [{ handler }, [link]] of attachments) if (link) profiles.set(handler, link.gateway.profile);
  const policies = new Map<Handler, JsonObject | undefined>();
  for (const [handler, profile] of writer.routePolicy ? profiles : [])
    policies.set(handler, writer.routePolicy?.(handler, profile));
  const groups = groupRoutes(attachments, (handler) => policies.get(handler));

  const inGrpcRoute = new Set(
    groups.flatMap(({ kind, rules }) => (kind === 'GRPCRoute' ? rules.map(({ handler }) => handler) : [])),
  );
  const tlsPorts = new Set(
    [...profiles.keys()].flatMap(({ action }) => backendsOf(action).filter(({ tls }) => tls)).map(describeEndpoint),
  );
  const vendorBackends = new Map<Backend, Referent>();
  for (const handler of writer.backend ? profiles.keys() : []) {
    for (const backend of backendsOf(handler.action)) {
      const object = writer.backend?.(backend, handler);
      if (object) vendorBackends.set(backend, object);
    }
  }
  const edges = [...profiles].flatMap(([handler, profile]) =>
    backendsOf(handler.action)
      .filter((backend) => !vendorBackends.has(backend))
      .map((backend): Edge<Policy> => {
        const current = currentAppProtocol(backend);
        const wanted = writer.appProtocol
          ? writer.appProtocol(backend, current)
          : standardAppProtocol(backend, inGrpcRoute.has(handler), tlsPorts);
        const appProtocol = handler.action.kind === 'passthrough' ? current : wanted;
        return { backend, handler, profile, appProtocol, ...writer.service?.(backend, handler, profile) };
      }),
  );
  const services = groupEdges(edges, context);
  writeServices(services, context);
  const serviceNames = new Map(
    services.flatMap(({ name, edges: own }) => own.map(({ backend }) => [backend, name] as const)),
  );
  const closedServices = new ClosedServices(context);
  const routes = writeRoutes(groups, new Ties(attachments.keys()), {
    context,
    writer,
    grants,
    serviceNames,
    vendorBackends,
    closedServices,
  });
  closedServices.write();
  return { services, routes };
}
