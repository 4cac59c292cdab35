// The pods and the Service that Istio makes for a Gateway.
// https://github.com/istio/istio/blob/1.30.3/pilot/pkg/config/kube/gatewaycommon/deploymentcontroller.go

import { asObject, type Json, type JsonObject, textAt } from '../../../src/kit/base.ts';
import type { LiftContext } from '../../../src/kit/dialect.ts';
import {
  type Balancer,
  type Extra,
  ExtraType,
  type Front,
  hasGuard,
  type Rule,
  rulesOf,
  soundsPrivate,
} from '../../../src/kit/ir.ts';
import {
  type Bundle,
  Field,
  fieldsAt,
  type Manifest,
  type ObjectName,
  toManifest,
} from '../../../src/kit/manifests.ts';
import { allOf, readService, readServiceAnnotations, type ServiceFront } from '../../shared/balancer-service.ts';
import { liftFront, type ParametersReader } from '../../shared/gateway/front.ts';
import { gatewayGroup } from '../../shared/gateway/profile.ts';
import { proxyConfigAnnotation, vocabulary } from '../api.ts';
import { classNamed } from '../classes.ts';
import { documentAt, meshConfigIn, trustedProxyIn } from '../mesh-config.ts';
import type { Proxies } from '../proxies.ts';

const defaultsLabel = 'gateway.istio.io/defaults-for-class';
export const nameLabel = `${gatewayGroup}/gateway-name`;

/** The ConfigMap's `service` is a patch for the Service. Like a class, one whose name calls it private is taken to be. */
export const readParameters: ParametersReader = (object): ServiceFront | undefined => {
  const { kind, name, place } = object.manifest;
  if (kind !== 'ConfigMap') return undefined;
  const [origin] = fieldsAt(object, 'data.service');
  if (!origin) return { guards: [] };
  const patch = documentAt(origin);
  const body = { ...patch, apiVersion: 'v1', kind: 'Service', metadata: { ...asObject(patch.metadata), name } };
  const { exposure, guards } = readService(Field.root(toManifest(body, place)));
  return {
    exposure: soundsPrivate(name)
      ? { value: 'private', origin, service: exposure?.service }
      : exposure && { ...exposure, origin },
    guards: guards.map((guard) => ({ ...guard, origin })),
  };
};

const servicePatch = new ExtraType(vocabulary, 'patch for the Service', { isBookkeeping: true, isCompared: true });

/** The model has only a patch's guards. The rest may decide whose address an allow list sees. */
export function patchOf(gateway: Field | undefined, bundle: Bundle): Extra[] {
  const [name] = gateway ? fieldsAt(Field.root(gateway.manifest), 'spec.infrastructure.parametersRef.name') : [];
  const held = name && bundle.find('', 'ConfigMap', name.manifest.namespace, String(name.shown));
  return held
    ? fieldsAt(Field.root(held), 'data.service').flatMap((patch) => servicePatch.of(documentAt(patch), patch))
    : [];
}

const nodeAddresses = new ExtraType<true>(vocabulary, "a Service that hides the client's address", {
  isBookkeeping: true,
  mayDefeatGuard: true,
});

const defaultsFor = (className: string | undefined, bundle: Bundle) =>
  (className ? bundle.ofKind('', 'ConfigMap') : []).filter(
    ({ body }) => asObject(asObject(body.metadata).labels)[defaultsLabel] === className,
  );

/** Unless its Service keeps the client's address, an allow list sees a node's, which a private range may admit. */
export function withHiddenAddress(balancer: Balancer, { className }: Proxies, bundle: Bundle): Balancer {
  const testsPeer = ({ handler: { guards } }: Rule) =>
    hasGuard(guards, 'address') && !hasGuard(guards, 'trusted-proxy');
  if (!balancer.app || !rulesOf(balancer).some(testsPeer)) return balancer;
  const defaults = defaultsFor(className, bundle).flatMap((held) => fieldsAt(Field.root(held), 'data.service'));
  const patches = [...defaults.map(documentAt), servicePatch.find(balancer.extras)?.value];
  const spec: JsonObject = Object.assign({}, ...patches.map((patch) => asObject(asObject(patch).spec)));
  if (spec.externalTrafficPolicy === 'Local' || spec.type === 'ClusterIP') return balancer;
  return { ...balancer, extras: [...balancer.extras, ...nodeAddresses.of(true, balancer.app.origin)] };
}

const hasOnly = (held: Json | undefined, ...keys: string[]) =>
  Object.keys(asObject(held)).every((key) => keys.includes(key));

/** Whether `spec.infrastructure` only makes the address private, or shows the client's address to the policies. */
export function isPlainInfrastructure(gateway: Field | undefined, bundle: Bundle): boolean {
  const [own] = gateway ? fieldsAt(Field.root(gateway.manifest), 'spec.infrastructure') : [];
  if (!own || !hasOnly(own.shown, 'annotations', 'parametersRef')) return false;
  const { exposure } = readServiceAnnotations(fieldsAt(own, 'annotations'));
  const others = fieldsAt(own, 'annotations.*').filter(({ key }) => key !== proxyConfigAnnotation);
  const makesPrivate = others.length === 1 && exposure?.value === 'private' && !exposure.isInferred;
  const isRead = (note: Field) =>
    note.key === proxyConfigAnnotation ? hasOnly(documentAt(note), 'gatewayTopology') : makesPrivate;
  const isPlainPatch = (reference: Field) => {
    const { kind, name } = asObject(reference.shown);
    const held = kind === 'ConfigMap' && bundle.find('', kind, own.manifest.namespace, String(name));
    if (!held || !fieldsAt(Field.root(held), 'data.*').every(({ key }) => key === 'service')) return false;
    const patch = asObject(fieldsAt(Field.root(held), 'data.service').map(documentAt)[0]);
    const { type = 'LoadBalancer' } = asObject(patch.spec);
    return (
      hasOnly(patch, 'spec') &&
      hasOnly(patch.spec, 'type', 'externalTrafficPolicy') &&
      (type === 'LoadBalancer' || type === 'ClusterIP')
    );
  };
  return fieldsAt(own, 'annotations.*').every(isRead) && fieldsAt(own, 'parametersRef').every(isPlainPatch);
}

/** The first goes on to the Service and the pods: what `infrastructure` says replaces the Gateway's own. */
function handedOn(gateway: Manifest | undefined, key: 'labels' | 'annotations'): Field[] {
  return ['spec.infrastructure', 'metadata'].flatMap((path) =>
    gateway ? fieldsAt(Field.root(gateway), `${path}.${key}`) : [],
  );
}

export function frontOf(object: Field | undefined, className: string | undefined, context: LiftContext): Front {
  const front = liftFront(className, object, context, readParameters);
  const defaults = defaultsFor(className, context.cluster.bundle);
  const [annotations] = handedOn(object?.manifest, 'annotations');
  const copied = annotations?.parent?.key === 'metadata' ? [readServiceAnnotations([annotations])] : [];
  const { exposure, guards } = allOf([
    front,
    ...copied,
    ...defaults.flatMap((held) => readParameters(context.consult(held)) ?? []),
  ]);
  const others = guards.filter((guard) => guard.kind !== 'opaque' || !/\.istio\.io\//.test(guard.name));
  // Each Gateway has a Service of its own, so no controller's Service is missing from the input.
  return { ...front, exposure, guards: others, isUnseen: false };
}

/** `gateway` is its manifest, if the input has it. */
export function podsOf(
  { namespace, name }: ObjectName,
  className: string | undefined,
  gateway: Manifest | undefined,
  bundle: Bundle,
): Proxies {
  const mesh = meshConfigIn(bundle);
  const [[labels], [annotations]] = [handedOn(gateway, 'labels'), handedOn(gateway, 'annotations')];
  const [config] = annotations ? fieldsAt(annotations, '*').filter(({ key }) => key === proxyConfigAnnotation) : [];
  const own: JsonObject = { ...asObject(labels?.shown), [nameLabel]: name, 'istio.io/gateway-name': name };
  const setsTopology = config && documentAt(config).gatewayTopology !== undefined;
  return {
    pods: [
      { namespace, labels: Object.fromEntries(Object.entries(own).map(([key, value]) => [key, textAt(value) ?? ''])) },
    ],
    showsNamespace: true,
    // With `addresses` that name a Service, someone else deploys the pods.
    showsLabels:
      !!gateway && !fieldsAt(Field.root(gateway), 'spec.addresses.*.type').some(({ shown }) => shown === 'Hostname'),
    namespace,
    rootNamespaces: [mesh.rootNamespace ?? classNamed(className ?? '', bundle).rootNamespace],
    gatewayName: name,
    className,
    trustedProxy: setsTopology ? trustedProxyIn(documentAt(config), config) : mesh.trustedProxy,
    podPorts: (port) => [port],
  };
}
