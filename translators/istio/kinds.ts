import { asObject, listAt } from '../../src/kit/base.ts';
import type { Recognition } from '../../src/kit/dialect.ts';
import {
  type Bundle,
  declare,
  Field,
  fieldsAt,
  type Kind,
  type KindName,
  type Manifest,
  refersTo,
} from '../../src/kit/manifests.ts';
import { gatewayKinds, recogniseGatewayObject } from '../shared/gateway/recognise.ts';
import { extensions, networking, security, vocabulary } from './api.ts';
import { classes, ownsClass } from './classes.ts';

/** These can put any code in a request's way. */
export const filterKinds: readonly KindName[] = [
  [networking, 'EnvoyFilter'],
  [extensions, 'WasmPlugin'],
  [extensions, 'TrafficExtension'],
];

/** Those that pick their proxies by label or by target. */
export const proxyPolicyKinds: readonly KindName[] = [
  [security, 'AuthorizationPolicy'],
  [security, 'RequestAuthentication'],
  ...filterKinds,
];

/** None of these decides where a gateway sends a request, or whom it lets in. */
const meshKinds: readonly KindName[] = [
  [security, 'PeerAuthentication'],
  ['telemetry.istio.io', 'Telemetry'],
  ...['Sidecar', 'ServiceEntry', 'WorkloadEntry', 'WorkloadGroup', 'ProxyConfig'].map(
    (kind): KindName => [networking, kind],
  ),
];

export const policyKinds: readonly KindName[] = [...proxyPolicyKinds, ...meshKinds, [networking, 'DestinationRule']];

export const operator: Kind = {
  group: 'install.istio.io',
  kind: 'IstioOperator',
  role: 'controller',
  understood: ['spec'],
};

const destinations = ['http', 'tls', 'tcp'].map((list) => `spec.${list}.*.route.*.destination.host`);

export const kinds: readonly Kind[] = [
  ...gatewayKinds,
  {
    group: networking,
    kind: 'Gateway',
    role: 'balancer',
    hosts: ['spec.servers.*.hosts.*'],
    ...refersTo({ Secret: ['spec.servers.*.tls.credentialName'] }),
    needsOneOf: ['spec.servers'],
    isOnlyRead: true,
  },
  {
    group: networking,
    kind: 'VirtualService',
    role: 'route',
    hosts: ['spec.hosts.*'],
    ...refersTo({ Gateway: ['spec.gateways.*'], Service: destinations, VirtualService: ['spec.http.*.delegate.name'] }),
    needsOneOf: ['spec.http', 'spec.tls', 'spec.tcp'],
    isOnlyRead: true,
  },
  { group: networking, kind: 'DestinationRule', role: 'policy', ...refersTo({ Service: ['spec.host'] }) },
  ...declare(proxyPolicyKinds, {
    role: 'policy',
    references: ['spec.targetRef.name', 'spec.targetRefs.*.name'],
    actsOnPods: true,
    classes: classes.map(({ name }) => name),
  }),
  ...declare(meshKinds, { role: 'policy' }),
  operator,
];

/** Nothing but a name tells a gateway that leads out of the mesh, or between its clusters, from one that leads in. */
const leadsOut = (text: string) => /egress|east-?west|cross-network/.test(text);

export const isIngressGateway = ({ name, body }: Manifest) =>
  !leadsOut(`${name} ${JSON.stringify(asObject(body.spec).selector)}`);

/** Whether a VirtualService's `gateways` entry is for requests from outside. */
export const namesIngress = (gateway: string) => gateway !== 'mesh' && !leadsOut(gateway);

export const gatewaysOf = ({ body }: Manifest) => listAt(asObject(body.spec).gateways).map(String);

const isOfIngress = (manifest: Manifest) =>
  manifest.kind === 'Gateway'
    ? isIngressGateway(manifest)
    : manifest.kind === 'VirtualService' && gatewaysOf(manifest).some(namesIngress);

/** For an object of any of `kinds`. Gateway API has waypoints, and routes whose parent is a Service. */
export function isOfMesh(manifest: Manifest): boolean {
  if (manifest.group.endsWith('.istio.io')) return !isOfIngress(manifest);
  const { gatewayClassName, parentRefs } = asObject(fieldsAt(Field.root(manifest), 'spec')[0]?.shown);
  const parents = listAt(parentRefs).map((parent) => asObject(parent).kind);
  if (parents.length > 0) return parents.every((kind) => kind === 'Service' || kind === 'ServiceEntry');
  return /^istio-(?:waypoint|remote|east-west)$/.test(String(gatewayClassName));
}

/** What only a mesh has must not make Istio the source of a cluster whose ingress is another's. */
export function recognise(object: Field, bundle: Bundle): Recognition | undefined {
  const { manifest } = object;
  if (!manifest.group.endsWith('.istio.io'))
    return isOfMesh(manifest)
      ? 'possible'
      : recogniseGatewayObject(object, bundle, { vocabulary, ownsClass, policyKinds: proxyPolicyKinds });
  if (isOfIngress(manifest)) return 'certain';
  // To have a VirtualService is to move to a new load balancer, which Gateway API beside a mesh need not do.
  return manifest.kind !== 'VirtualService' || bundle.ofKind(networking, 'VirtualService').some(isOfIngress)
    ? 'possible'
    : 'conceivable';
}
