// Service copies and edits, and the standard BackendTLSPolicy.
// https://github.com/kubernetes-sigs/gateway-api/blob/main/apis/v1/backendtlspolicy_types.go

import { type Json, uniqueBy } from '../../../../src/kit/base.ts';
import { conversionFindings, type EmitContext } from '../../../../src/kit/dialect.ts';
import { type Backend, describeEndpoint, type Endpoint } from '../../../../src/kit/ir.ts';
import { withAppProtocols } from '../../service-ports.ts';
import { addForApps, originsOf } from '../apps.ts';
import { writeAuthorities } from '../authorities.ts';
import { standard } from '../extras.ts';
import { gatewayGroup } from '../profile.ts';
import { type Edge, needsTlsPolicy, type ServiceGroup } from './service-groups.ts';

export function currentAppProtocol({ service, port }: Backend): string | undefined {
  return service?.ports.find((candidate) => candidate.port === port)?.appProtocol;
}

function writeService(group: ServiceGroup<Json>, context: EmitContext): void {
  const changed = group.edges.filter(({ backend, appProtocol }) => appProtocol !== currentAppProtocol(backend));
  if (!group.isCopy && changed.length === 0) return;
  const original = group.edges[0]?.backend.service?.object?.manifest;
  if (!original) {
    for (const { backend, appProtocol, handler } of changed) {
      context.report(conversionFindings['backend-unsupported'], handler.origin, {
        cause: 'The Service needs an appProtocol, and is not in the input.',
        detail: `${describeEndpoint(backend)}: appProtocol ${appProtocol}`,
        remedy: 'Add the Service to the input.',
      });
    }
    return;
  }
  const edited = withAppProtocols(
    original,
    new Map(changed.map(({ backend, appProtocol }) => [backend.port, appProtocol])),
  );
  if (!group.isCopy) {
    context.add(edited, originsOf(group.apps), original);
    return;
  }
  const { spec } = edited;
  const ports = spec.ports.map((port) => ({ ...port, nodePort: undefined }));
  const copy = { selector: spec.selector, ports, publishNotReadyAddresses: spec.publishNotReadyAddresses };
  addForApps(['v1', 'Service'], group, group.apps, { spec: copy }, context);
}

function writeTlsPolicy(group: ServiceGroup<Json>, { backend, profile }: Edge<Json>, context: EmitContext): void {
  const { tls, service, portName } = backend;
  if (!tls) return;
  // The source's own BackendTLSPolicy, if it stays in the cluster, already does the job.
  if (!group.isCopy && tls.vocabulary === standard && context.stays(tls.origin)) return;
  const { namespace, apps } = group;
  const sectionName = (service?.ports.length ?? 0) > 1 ? portName : undefined;
  const name = context.names.derived(
    'BackendTLSPolicy',
    namespace,
    [group.name, sectionName].filter(Boolean).join('-'),
    253,
  );
  const names = tls.verify?.names ?? [];
  // The standard cannot check a chain without checking a name, nor skip the check.
  const hostname =
    tls.serverName ??
    names.find((candidate) => /^[-a-z0-9.]+$/.test(candidate)) ??
    `${backend.name}.${namespace || 'default'}.svc`;
  if (names.length === 0) {
    context.report(conversionFindings['authority-needed'], tls.origin, {
      detail: `the certificate of Service ${backend.name} must be for ${hostname}`,
    });
  }
  const authorities = tls.verify?.authorities ?? [undefined];
  const trustsPublic = authorities.some((authority) => authority?.kind === 'system');
  const alternatives = names.map((other) =>
    other.includes('://') ? { type: 'URI', uri: other } : { type: 'Hostname', hostname: other },
  );
  const { singleCas, secretCas } = profile.features;
  const validation = {
    hostname,
    caCertificateRefs: trustsPublic
      ? undefined
      : writeAuthorities(
          authorities,
          { namespace, name: group.name, app: apps[0], origin: tls.origin, singleCas, secretCas },
          context,
        ),
    wellKnownCACertificates: trustsPublic ? 'System' : undefined,
    subjectAltNames: names.some((other) => other !== hostname) ? alternatives : undefined,
  };
  const spec = { targetRefs: [{ ...serviceReference(group), sectionName }], validation };
  addForApps([`${gatewayGroup}/v1`, 'BackendTLSPolicy'], { namespace, name }, apps, { spec }, context);
}

/** For a backendRef or a policy's target. */
export function serviceReference({ name, multiCluster }: Pick<Endpoint, 'name' | 'multiCluster'>) {
  return multiCluster ? { group: 'net.gke.io', kind: 'ServiceImport', name } : { group: '', kind: 'Service', name };
}

export function writeServices(groups: readonly ServiceGroup<Json>[], context: EmitContext): void {
  for (const group of groups) {
    writeService(group, context);
    const secured = group.edges.filter(needsTlsPolicy);
    for (const edge of uniqueBy(secured, ({ backend }) => backend.portName)) writeTlsPolicy(group, edge, context);
  }
}
