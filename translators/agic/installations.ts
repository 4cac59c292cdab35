// The controllers that the input shows. Each is set up by environment variables, and drives one Application Gateway.
// https://github.com/Azure/application-gateway-kubernetes-ingress/blob/1.9.8/pkg/environment/environment.go
import { commaList } from '../../src/kit/base.ts';
import {
  type Bundle,
  Field,
  fieldsAt,
  type Manifest,
  type Release,
  releasesIn,
  releaseValue,
} from '../../src/kit/manifests.ts';
import type { IngressClass } from '../shared/ingress/class.ts';
import { containersOf, controllerWorkloads } from '../shared/ingress/controller.ts';

/** The value of the class annotation, and the name of the IngressClass. */
const defaultClasses = ['azure/application-gateway', 'azure-application-gateway'] as const;

export const isDefaultClass = ({ name }: IngressClass) => !name || defaultClasses.some((usual) => usual === name);

/** The variables that bear on requests, with the chart's value for each. */
const chartValues = {
  USE_PRIVATE_IP: 'appgw.usePrivateIP',
  APPGW_ENABLE_SHARED_APPGW: 'appgw.shared',
  APPGW_SKU_NAME: 'appgw.skuName',
  APPGW_ENABLE_ISTIO_INTEGRATION: undefined,
  MULTI_CLUSTER_MODE: 'kubernetes.multiClusterMode',
  KUBERNETES_WATCHNAMESPACE: 'kubernetes.watchNamespace',
  INGRESS_CLASS: 'kubernetes.ingressClass',
  INGRESS_CLASS_RESOURCE_DEFAULT: 'kubernetes.ingressClassResource.default',
  INGRESS_CLASS_RESOURCE_NAME: 'kubernetes.ingressClassResource.name',
  INGRESS_CLASS_RESOURCE_CONTROLLER: 'kubernetes.ingressClassResource.controllerValue',
};

export type Variable = keyof typeof chartValues;

export interface Installation {
  readonly manifests: readonly Manifest[];
  /** Where it takes variables from that the input does not show. */
  readonly missing: readonly string[];
  variable(name: Variable): Field | undefined;
}

function ofRelease(release: Release): Installation {
  const variable = (name: Variable) => (chartValues[name] ? releaseValue(release, chartValues[name]) : undefined);
  return { manifests: [], missing: release.missing, variable };
}

const dataOf = (config: Manifest, name: string) => fieldsAt(Field.root(config), `data.${name}`);

function ofConfigMap(config: Manifest): Installation {
  return { manifests: [config], missing: [], variable: (name) => dataOf(config, name)[0] };
}

/** A container's own variables beat those of its ConfigMaps, of which the last wins. */
function ofContainer(container: Field, bundle: Bundle): Installation {
  const { manifest } = container;
  const names = fieldsAt(container, 'envFrom.*.configMapRef.name').map(({ shown }) => String(shown));
  const find = (name: string) => bundle.find('', 'ConfigMap', manifest.namespace, name);
  const configs = names.flatMap((name) => find(name) ?? []);
  const [entries, absent] = [fieldsAt(container, 'env.*'), names.filter((name) => !find(name))];
  const own = new Map<string, Field>();
  const referred: Manifest[] = [];
  const missing = absent.map((name) => `ConfigMap ${name}`);
  for (const entry of entries) {
    const text = (path: string) => String(fieldsAt(entry, path)[0]?.shown ?? '');
    const config = find(text('valueFrom.configMapKeyRef.name'));
    const [value] = config ? dataOf(config, text('valueFrom.configMapKeyRef.key')) : fieldsAt(entry, 'value');
    if (config) referred.push(config);
    if (value) own.set(text('name'), value);
    else if (Object.hasOwn(chartValues, text('name')) && fieldsAt(entry, 'valueFrom').length > 0)
      missing.push(`the value of ${text('name')}`);
  }
  return {
    manifests: [manifest, ...configs, ...referred],
    missing,
    variable: (name) => own.get(name) ?? configs.flatMap((config) => dataOf(config, name)).at(-1),
  };
}

/** They tell AGIC when its image is copied under another name. */
const ownVariables = ['APPGW_RESOURCE_ID', 'APPGW_NAME', 'APPGW_VERBOSITY_LEVEL'];

function isController(container: Field): boolean {
  const image = String(fieldsAt(container, 'image')[0]?.shown);
  const sets = fieldsAt(container, 'env.*.name').some(({ shown }) => ownVariables.includes(String(shown)));
  return image.includes('azure-application-gateway/kubernetes-ingress') || (sets && /ingress|agic/.test(image));
}

function findInstallations(bundle: Bundle): Installation[] {
  const running = controllerWorkloads(bundle)
    .flatMap(containersOf)
    .filter(isController)
    .map((container) => ofContainer(container, bundle));
  const used = new Set(running.flatMap(({ manifests }) => manifests));
  const isOwn = (config: Manifest) =>
    [...ownVariables, 'USE_PRIVATE_IP'].some((name) => dataOf(config, name).length > 0);
  const configs = bundle.ofKind('', 'ConfigMap').filter((config) => !used.has(config) && isOwn(config));
  const releases = releasesIn(bundle).filter(({ chart }) => chart === 'ingress-azure');
  return [...running, ...configs.map(ofConfigMap), ...releases.map(ofRelease)];
}

const byBundle = new WeakMap<Bundle, readonly Installation[]>();

export function allInstallations(bundle: Bundle): readonly Installation[] {
  const all = byBundle.get(bundle) ?? findInstallations(bundle);
  byBundle.set(bundle, all);
  return all;
}

export const textOf = (installation: Installation, name: Variable) => String(installation.variable(name)?.shown ?? '');

/** The class annotation that it takes, and the IngressClass. */
function classesOf(installation: Installation): string[] {
  const text = (name: Variable) => textOf(installation, name);
  return [
    text('INGRESS_CLASS') || text('INGRESS_CLASS_RESOURCE_CONTROLLER') || defaultClasses[0],
    text('INGRESS_CLASS_RESOURCE_NAME') || defaultClasses[1],
  ];
}

export const takesClassless = (installation: Installation) =>
  textOf(installation, 'INGRESS_CLASS_RESOURCE_DEFAULT') === 'true';

/** Those that take a class. An Ingress that names none is read as having the default one, unless one of them asks for it. */
export function installationsOf({ name }: IngressClass, bundle: Bundle): Installation[] {
  const all = allInstallations(bundle);
  if (!name && all.some(takesClassless)) return all.filter(takesClassless);
  return all.filter((installation) => classesOf(installation).includes(name ?? defaultClasses[0]));
}

/** Why an Ingress that looks like AGIC's may not be. */
export function classProblem(ofClass: IngressClass, bundle: Bundle): string | undefined {
  const { name, by } = ofClass;
  const installed = installationsOf(ofClass, bundle);
  if (!name)
    return installed.some(takesClassless) ? undefined : 'It has no class, and nothing shows that AGIC is the default.';
  const annotated = installed.length > 0 ? installed.map((one) => classesOf(one)[0]) : [defaultClasses[0]];
  const isKnown = installed.length > 0 || isDefaultClass(ofClass);
  return by === 'annotation' && isKnown && !annotated.includes(name)
    ? 'The class annotation must name the controller, and it names the IngressClass.'
    : undefined;
}

export function watches(installation: Installation, namespace: string): boolean {
  const watched = commaList(textOf(installation, 'KUBERNETES_WATCHNAMESPACE'));
  return !namespace || watched.length === 0 || watched.includes(namespace);
}
