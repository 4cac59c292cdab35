import { none, uniqueBy } from '../../src/kit/base.ts';
import type { LiftContext } from '../../src/kit/dialect.ts';
import {
  type Backend,
  type BackendTls,
  type Endpoint,
  isUsable,
  type ServicePort,
  type Traits,
} from '../../src/kit/ir.ts';
import type { ObjectName } from '../../src/kit/manifests.ts';
import { openshiftFindings } from './findings.ts';
import type { Route, RouteTarget } from './route.ts';

/** The name that the service CA puts in a Service's certificate. */
export const serviceHostname = ({ namespace, name }: ObjectName) => `${name}.${namespace || 'default'}.svc`;

/** The ports that a Route without `port` reaches. */
export function allPorts({ service }: Pick<Endpoint, 'service'>): ServicePort[] {
  return uniqueBy(service?.ports ?? [], ({ port }) => port);
}

export function speaksH2c({ service, port }: Endpoint): boolean {
  const protocol = service?.ports.find((held) => held.port === port)?.appProtocol;
  return protocol === 'h2c' || protocol === 'kubernetes.io/h2c';
}

function endpointsOf({ app, port }: Route, target: RouteTarget, context: LiftContext): Endpoint[] {
  const { cluster } = context;
  const name = { namespace: app.namespace, name: target.name };
  const service = cluster.service(name);
  if (service?.externalName !== undefined)
    return [{ ...name, service, broken: 'the router sends to pods, and an ExternalName Service has none' }];
  if (port) return [cluster.endpoint(name, port)];
  const ports = allPorts({ service });
  if (ports.length > 1) {
    const detail = `Service ${target.name} has ports ${ports.map((held) => held.port).join(', ')}`;
    context.report(openshiftFindings['route-uses-all-ports'], target.origin, { detail });
  }
  if (ports.length > 0) return ports.map((held) => cluster.endpoint(name, { port: held.port }));
  const missing = cluster.complete ? 'the Service does not exist' : undefined;
  return [{ ...name, service, broken: service ? 'the Service has no TCP port' : missing }];
}

function backendTls({ tls }: Route, endpoint: Endpoint): BackendTls | undefined {
  if (tls?.termination !== 'reencrypt') return undefined;
  const { origin, destinationCa } = tls;
  if (destinationCa) return { origin, verify: { authorities: [destinationCa], names: [] } };
  const description = 'the OpenShift service CA, or the CA that replaces it';
  const authority = { kind: 'platform', description, issuesToServices: true } as const;
  return { origin, verify: { authorities: [authority], names: [serviceHostname(endpoint)] } };
}

export function routeBackends(route: Route, traits: Traits, context: LiftContext): Backend[] {
  const resolved = route.targets.map((target) => ({ target, endpoints: endpointsOf(route, target, context) }));
  // A Service's ports divide its share, and weights stay whole numbers.
  const scale = [...new Set(resolved.map(({ endpoints }) => endpoints.length))].reduce((a, b) => a * b);
  const isCleartext = !route.tls || route.tls.termination === 'edge';
  const backends = resolved.flatMap(({ target, endpoints }) =>
    endpoints.map(
      (endpoint): Backend => ({
        ...endpoint,
        origin: target.origin,
        weight: (target.weight * scale) / endpoints.length,
        tls: backendTls(route, endpoint),
        protocol: isCleartext && speaksH2c(endpoint) ? 'http2' : undefined,
        traits,
        extras: none,
      }),
    ),
  );
  // A Service without pods cedes its share to the others.
  return backends.some(isUsable) ? backends.map((held) => (held.broken ? { ...held, weight: 0 } : held)) : backends;
}
