// DestinationRules, and the ServiceEntries without which Istio reaches no host outside the cluster.

import { asObject, groupBy, type JsonObject, orNothing, sameData, uniqueBy } from '../../../src/kit/base.ts';
import { type EmitContext, type Note, slug } from '../../../src/kit/dialect.ts';
import { type Backend, type BackendTls, type Handler, inSameObject, serviceNamedBy } from '../../../src/kit/ir.ts';
import { Field, qualifiedName } from '../../../src/kit/manifests.ts';
import { Writing } from '../../../src/kit/tables.ts';
import { addForApps } from '../../shared/gateway/apps.ts';
import type { ServiceNeeds, WrittenService } from '../../shared/gateway/hooks.ts';
import { h2c } from '../../shared/gateway/lift/read-routes.ts';
import type { GatewayProfile } from '../../shared/gateway/profile.ts';
import { destinationVocabulary, networking } from '../api.ts';
import { DestinationRules, hasTrafficPolicy, hostOf, reachedHost, serviceEntryFor } from '../destination-rules.ts';
import { protocolOf, servicePortOf } from '../destinations.ts';
import { istioFindings } from '../findings.ts';
import { podsOf } from '../gateway-api/pods.ts';
import { trafficPolicy, tuning, writtenPolicy } from '../traffic-policy.ts';

const isExternal = ({ service }: Backend) => service?.externalName !== undefined;

export function refusesTls(backend: Backend): Note | undefined {
  const authorities = backend.tls?.verify?.authorities ?? [];
  if (isExternal(backend) && !writtenPolicy.find(backend.extras) && authorities.some(({ kind }) => kind !== 'system'))
    return {
      cause: 'Istio applies no BackendTLSPolicy to an ExternalName Service, and a DestinationRule names no ConfigMap.',
    };
  return authorities.length > 1 ? { cause: 'Istio reads only the first CA of a BackendTLSPolicy.' } : undefined;
}

/** A port's name can ask for HTTP/2 too, and then only an `appProtocol` takes that back. */
export function appProtocol(backend: Backend, current: string | undefined): string | undefined {
  const inferred = protocolOf(servicePortOf(backend));
  return !backend.protocol === !inferred ? current : backend.protocol ? h2c : 'http';
}

const writeTls = ({ serverName, verify }: BackendTls): JsonObject => ({
  mode: 'SIMPLE',
  sni: serverName,
  subjectAltNames: orNothing(verify?.names ?? []),
  insecureSkipVerify: verify ? undefined : true,
});

/** Services that need a BackendTLSPolicy can have no DestinationRule, so the two kinds never share one. */
export type ServicePolicy = 'standard' | 'own';

export function serviceNeeds(
  backend: Backend,
  handler: Handler,
  profile: GatewayProfile,
  context: EmitContext,
): ServiceNeeds<ServicePolicy> {
  const { tls, extras } = backend;
  if (!profile.vocabularies.includes(destinationVocabulary)) return {};
  if (tls?.verify && !isExternal(backend) && profile.features.backendTlsPolicy) return { policy: 'standard' };
  const modelled = trafficPolicy.write(new Writing(handler, profile, context, [backend]));
  for (const extra of tuning.all(extras)) context.claim(extra);
  const portPolicy = context.carryExtra(extras, writtenPolicy) ?? { ...modelled, ...(tls && { tls: writeTls(tls) }) };
  return Object.keys(portPolicy).length > 0 ? { policy: 'own', portPolicy } : {};
}

function writeServiceEntries(services: readonly WrittenService<ServicePolicy>[], context: EmitContext): void {
  const uses = services.flatMap((service) =>
    [...service.ports].flatMap(([port, { backend }]) =>
      isExternal(backend) && !serviceNamedBy(backend) ? { service, port, backend } : [],
    ),
  );
  for (const [host, alike] of groupBy(uses, ({ backend }) => reachedHost(backend))) {
    if (serviceEntryFor(host, context.existing)) continue;
    const { namespace } = alike[0].service;
    const ports = uniqueBy(alike, ({ port }) => port).map(({ port, backend }) => ({
      number: port,
      name: `port-${port}`,
      protocol: backend.protocol ? 'HTTP2' : 'HTTP',
    }));
    const name = context.names.derived('ServiceEntry', namespace, slug(host), 253);
    const spec = { hosts: [host], location: 'MESH_EXTERNAL', resolution: 'DNS', ports };
    addForApps(
      [`${networking}/v1`, 'ServiceEntry'],
      { namespace, name },
      alike.flatMap(({ service }) => service.apps),
      { spec },
      context,
    );
  }
}

export function writeDestinations(services: readonly WrittenService<ServicePolicy>[], context: EmitContext): void {
  const { existing } = context;
  const standing = new DestinationRules(existing.ofKind(networking, 'DestinationRule'));
  const anyGateway = podsOf({ namespace: '', name: '' }, undefined, undefined, existing);
  writeServiceEntries(services, context);
  for (const service of services.filter(({ policy }) => policy)) {
    const { namespace, apps } = service;
    const ports = [...service.ports].flatMap(([number, { backend, policy }]) => ({ number, backend, policy }));
    const [first] = ports;
    if (!first) continue;
    const host = isExternal(first.backend) ? reachedHost(first.backend) : hostOf(service);
    const rival = standing.for(host, namespace, anyGateway).find(hasTrafficPolicy);
    const isFrom = ({ backend }: (typeof ports)[number]) => {
      const written = writtenPolicy.find(backend.extras);
      return !!rival && !!written && inSameObject(written.origin, Field.root(rival));
    };
    if (ports.every(isFrom)) continue;
    for (const { origin } of rival ? apps : [])
      context.report(istioFindings['destination-rule-stands'], origin, {
        detail: `DestinationRule ${rival && qualifiedName(rival)}`,
      });
    if (service.policy === 'standard') continue;
    const isWhole =
      (first.backend.service?.ports.length ?? 0) <= ports.length &&
      ports.every(({ policy }) => sameData(policy, first.policy));
    const portLevelSettings = ports.flatMap(({ number, policy }) =>
      policy ? { port: { number }, ...asObject(policy) } : [],
    );
    const name = context.names.derived('DestinationRule', namespace, service.name, 253);
    const spec = {
      host,
      trafficPolicy: isWhole && first.backend.service?.object ? first.policy : { portLevelSettings },
    };
    addForApps([`${networking}/v1`, 'DestinationRule'], { namespace, name }, apps, { spec }, context);
  }
}
