// The pods that an Istio Gateway selects, and the Service in front of them, wherever the input shows either.

import { asObject, canonicalJson, orNothing, textAt, unique } from '../../../src/kit/base.ts';
import type { LiftContext } from '../../../src/kit/dialect.ts';
import type { Front } from '../../../src/kit/ir.ts';
import {
  type Bundle,
  Field,
  fieldsAt,
  type Labels,
  type Manifest,
  releasesIn,
  releaseValue,
} from '../../../src/kit/manifests.ts';
import {
  allOf,
  anyOf,
  isPublished,
  readService,
  readServiceSettings,
  type ServiceFront,
} from '../../shared/balancer-service.ts';
import { proxyConfigAnnotation } from '../api.ts';
import { ownClass } from '../classes.ts';
import { operator } from '../kinds.ts';
import { documentAt, meshConfigIn, trustedProxyIn } from '../mesh-config.ts';
import { hasLabels, type Proxies, soundsLikeGateway } from '../proxies.ts';

const usualName = 'istio-ingressgateway';

/** Istio's charts label a gateway's pods with its name, and with that name less `istio-`. */
const chartLabels = (name: string): Labels => ({ app: name, istio: name.replace(/^istio-/, '') });

const labelsAt = (field: Field | undefined): Labels =>
  Object.fromEntries(Object.entries(asObject(field?.shown)).map(([key, value]) => [key, String(value)]));

/** A gateway that an IstioOperator or a release of the chart asks for. */
interface Installation {
  readonly manifest: Manifest;
  readonly namespace: string;
  readonly labels: Labels;
  readonly front: ServiceFront;
  readonly podAnnotations: readonly Field[];
}

function operatorGateways(manifest: Manifest): Installation[] {
  const object = Field.root(manifest);
  const values = (key: string) => fieldsAt(object, `spec.values.gateways.${usualName}.${key}`);
  const listed = fieldsAt(object, 'spec.components.ingressGateways.*');
  const unlisted = listed.some(({ shown }) => asObject(shown).name === usualName) ? [] : [undefined];
  return [...listed.filter(({ shown }) => asObject(shown).enabled !== false), ...unlisted].map((entry) => {
    const own = (path: string) => (entry ? fieldsAt(entry, path) : []);
    const front = readServiceSettings(
      [...values('serviceAnnotations'), ...own('k8s.serviceAnnotations')],
      (key) => orNothing(own(`k8s.service.${key}`)) ?? values(key),
    );
    return {
      manifest,
      namespace: textAt(own('namespace')[0]?.shown) ?? ownClass.rootNamespace,
      labels: { ...chartLabels(usualName), ...labelsAt(own('label')[0]) },
      front,
      podAnnotations: [...own('k8s.podAnnotations'), ...values('podAnnotations')],
    };
  });
}

function installationsIn(bundle: Bundle): Installation[] {
  const released = releasesIn(bundle).filter(({ chart }) => chart === 'gateway');
  return [
    ...bundle.ofKind(operator.group, operator.kind).flatMap(operatorGateways),
    ...released.map((release) => {
      const { manifest } = release;
      const at = (path: string) => [releaseValue(release, path) ?? []].flat();
      const stated = (...paths: string[]) =>
        textAt(paths.flatMap((path) => fieldsAt(Field.root(manifest), path))[0]?.shown);
      const name =
        textAt(at('name')[0]?.shown) ?? stated('spec.releaseName', 'spec.source.helm.releaseName') ?? manifest.name;
      return {
        manifest,
        namespace: stated('spec.targetNamespace', 'spec.destination.namespace') ?? manifest.namespace,
        labels: { ...chartLabels(name), ...labelsAt(at('labels')[0]) },
        front: readServiceSettings(at('service.annotations'), (key) => at(`service.${key}`)),
        podAnnotations: at('podAnnotations'),
      };
    }),
  ];
}

/** Gateways that select the same pods share one of these. */
export interface GatewayPods extends Proxies {
  readonly key: string;
  /** Empty for the default gateway. */
  readonly name: string;
  readonly front: Front;
}

/** `home` is the namespace of the Gateway. With no `selector`, the Gateway itself is unknown. */
export function findPods(selector: Labels | undefined, home: string, context: LiftContext): GatewayPods {
  const { cluster } = context;
  const mesh = meshConfigIn(cluster.bundle);
  const wanted = selector ?? {};
  const isNamed = Object.keys(wanted).length > 0;
  const workloads = isNamed ? cluster.workloadsWith(wanted) : [];
  const services = (isNamed ? cluster.bundle.ofKind('', 'Service') : []).flatMap((manifest) => {
    const own = labelsAt(fieldsAt(Field.root(manifest), 'spec.selector')[0]);
    const isBefore = (pod: (typeof workloads)[number]) =>
      pod.manifest.namespace === manifest.namespace && Object.keys(own).length > 0 && hasLabels(pod.labels, own);
    return workloads.some(isBefore) || hasLabels(own, wanted)
      ? { manifest, namespace: manifest.namespace, labels: own }
      : [];
  });
  const installations = isNamed
    ? installationsIn(cluster.bundle).filter(({ labels }) => hasLabels(labels, wanted))
    : [];
  const shown =
    orNothing(workloads.map(({ manifest, labels }) => ({ namespace: manifest.namespace, labels }))) ??
    orNothing(services) ??
    orNothing(installations);
  const usualHome = soundsLikeGateway(home) ? home : (mesh.rootNamespace ?? ownClass.rootNamespace);
  const isUsual = isNamed && hasLabels(chartLabels(usualName), wanted);
  const pods = shown ?? [{ namespace: usualHome, labels: isUsual ? chartLabels(usualName) : wanted }];
  const objects = services.map(({ manifest }) => context.consult(manifest));
  for (const { manifest } of installations) context.consult(manifest);
  const fronts = [
    anyOf((orNothing(objects.filter(isPublished)) ?? objects).map(readService)),
    anyOf(installations.map(({ front }) => front)),
  ];
  const configs = [
    ...workloads.flatMap(({ manifest }) => fieldsAt(Field.root(manifest), 'spec.template.metadata.annotations')),
    ...installations.flatMap(({ podAnnotations }) => podAnnotations),
  ].flatMap((annotations) => fieldsAt(annotations, '*').filter(({ key }) => key === proxyConfigAnnotation));
  const { istio, app, ...others } = pods[0]?.labels ?? {};
  const label = isUsual ? '' : (wanted.istio ?? wanted.app ?? istio ?? app ?? Object.values(others)[0] ?? '');
  const name = label === 'ingressgateway' ? '' : label;
  const ports = services.flatMap(({ manifest }) => cluster.service(manifest)?.ports ?? []);
  return {
    key: canonicalJson(pods.map(({ namespace, labels }) => [shown && namespace, labels])),
    name,
    pods,
    accounts: workloads.flatMap(({ manifest }) =>
      fieldsAt(Field.root(manifest), 'spec.template.spec.serviceAccountName').map((field) => String(field.shown)),
    ),
    showsNamespace: !!shown,
    showsLabels: workloads.length > 0,
    namespace: pods[0]?.namespace ?? usualHome,
    rootNamespaces: mesh.rootNamespace ? [mesh.rootNamespace] : [ownClass.rootNamespace, 'aks-istio-system'],
    trustedProxy:
      configs.map((config) => trustedProxyIn(documentAt(config), config)).find(Boolean) ?? mesh.trustedProxy,
    front: { ...allOf(fronts), className: name || undefined, isUnseen: services.length + installations.length === 0 },
    podPorts(port) {
      const known = ports.flatMap((one) => (one.port === port && typeof one.podPort === 'number' ? one.podPort : []));
      // istioctl's gateway listens on 8080 and 8443, and the chart's on 80 and 443.
      return orNothing(unique(known)) ?? (port === 80 || port === 443 ? [port, port + 8000] : [port]);
    },
  };
}
