// The Service in front of a Gateway's in-cluster proxies. The class and `infrastructure` can make it private, or limit
// its clients, which then holds for every route.

import { asObject, groupBy } from '../../../src/kit/base.ts';
import type { LiftContext } from '../../../src/kit/dialect.ts';
import { type Front, soundsPrivate } from '../../../src/kit/ir.ts';
import { type Bundle, Field, fieldsAt, type Manifest } from '../../../src/kit/manifests.ts';
import {
  allOf,
  anyOf,
  controllerGuard,
  isPublished,
  readService,
  readServiceAnnotations,
  type ServiceFront,
} from '../balancer-service.ts';
import { findClass } from './recognise.ts';

/** Reads an implementation's own kind of parameters; nothing for any other kind. */
export type ParametersReader = (object: Field) => (ServiceFront & Pick<GatewayFront, 'mergesGateways'>) | undefined;

export interface GatewayFront extends Front {
  /** The objects that it was read from. */
  readonly consulted: readonly Manifest[];
}

/** Parameters that cannot be read may hold source ranges, or ask for an internal load balancer. */
function readParameters(reference: Field, bundle: Bundle, read: ParametersReader) {
  const { group = '', kind, name, namespace } = asObject(reference.shown);
  const home = String(namespace ?? reference.manifest.namespace);
  const manifest = bundle.find(String(group), String(kind), home, String(name));
  const front = manifest && read(Field.root(manifest));
  const what = `${kind} ${name}${manifest ? '' : ', which is not in the input'}`;
  return {
    manifest,
    front: front ?? { guards: [controllerGuard(reference, what)] },
    mergesGateways: front?.mergesGateways,
  };
}

// https://github.com/envoyproxy/gateway/blob/main/internal/gatewayapi/translator.go
const ownerLabels = ['gateway.networking.k8s.io/gateway-name', 'gateway.envoyproxy.io/owning-gateway-name'];
const labelsOf = ({ body: { metadata } }: Manifest) => asObject(asObject(metadata).labels);
const ownerOf = (service: Manifest) => ownerLabels.map((key) => labelsOf(service)[key]).find(Boolean);
const hasOwner = (service: Manifest) => !!ownerOf(service);
const servicesByOwner = new WeakMap<Bundle, ReadonlyMap<unknown, readonly Manifest[]>>();

/** The published Services that a controller made for a Gateway, as in an export. Envoy Gateway's are in its own namespace. */
function generatedServices({ namespace, name }: Manifest, bundle: Bundle): readonly Manifest[] {
  const byOwner = servicesByOwner.get(bundle) ?? groupBy(bundle.select('', 'Service', hasOwner), ownerOf);
  servicesByOwner.set(bundle, byOwner);
  const homeOf = (found: Manifest) =>
    labelsOf(found)['gateway.envoyproxy.io/owning-gateway-namespace'] ?? found.namespace;
  return (byOwner.get(name) ?? []).filter((found) => homeOf(found) === namespace && isPublished(Field.root(found)));
}

/** Without `gateway`, it is what any new Gateway of the class would have. */
export function readFront(
  className: string | undefined,
  gateway: Field | undefined,
  bundle: Bundle,
  read: ParametersReader = () => undefined,
): GatewayFront {
  const ofClass = findClass(className, bundle);
  const own = (path: string) => (gateway ? fieldsAt(Field.root(gateway.manifest), path) : []);
  const references = [
    ...own('spec.infrastructure.parametersRef'),
    ...(ofClass ? fieldsAt(Field.root(ofClass), 'spec.parametersRef') : []),
  ];
  const parameters = references.map((reference) => readParameters(reference, bundle, read));
  // Istio copies the Gateway's own annotations to its Service, and takes the Service's type from one.
  // https://istio.io/v1.21/docs/tasks/traffic-management/ingress/gateway-api
  const type = own('metadata.annotations.*').find(
    ({ key, shown }) => key === 'networking.istio.io/service-type' && shown === 'ClusterIP',
  );
  const { exposure } = readServiceAnnotations(own('metadata.annotations'));
  const stated = exposure?.value === 'private' ? exposure : undefined;
  const inside: ServiceFront = {
    exposure: type ? { value: 'private', origin: type, isInferred: true } : stated,
    guards: [],
  };
  const services = gateway ? generatedServices(gateway.manifest, bundle) : [];
  return {
    ...allOf([
      inside,
      anyOf(services.map((found) => readService(Field.root(found)))),
      readServiceAnnotations(own('spec.infrastructure.annotations')),
      ...parameters.map(({ front }) => front),
    ]),
    className,
    classOrigin: own('spec.gatewayClassName')[0],
    isUnseen: !ofClass,
    mergesGateways: parameters.some(
      ({ mergesGateways }, index) => mergesGateways && references[index]?.manifest === ofClass,
    ),
    consulted: [ofClass, ...services, ...parameters.map(({ manifest }) => manifest)].filter(
      (found) => found !== undefined,
    ),
  };
}

/** `readFront`, with the objects that it read recorded as consulted. */
export function liftFront(
  className: string | undefined,
  gateway: Field | undefined,
  context: LiftContext,
  read?: ParametersReader,
): Omit<GatewayFront, 'consulted'> {
  const { consulted, ...front } = readFront(className, gateway, context.cluster.bundle, read);
  for (const manifest of consulted) context.consult(manifest);
  return front;
}

/** Whether its class's name or a manifest says outright that it has no public address. An inference is not enough. */
export function isPrivate({ className, exposure }: Front): boolean {
  return soundsPrivate(className) || (exposure?.value === 'private' && !exposure.isInferred);
}
