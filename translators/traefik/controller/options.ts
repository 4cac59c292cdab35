// Traefik's static configuration, from a container's arguments and environment or from the values of its chart.
// https://doc.traefik.io/traefik/reference/install-configuration/configuration-options/

import { asObject, isObject, type JsonObject, memberOf, unique } from '../../../src/kit/base.ts';
import {
  type Bundle,
  Field,
  fieldsAt,
  type Manifest,
  type Release,
  releasesIn,
  releaseValue,
} from '../../../src/kit/manifests.ts';
import {
  allOf,
  anyOf,
  controllerGuard,
  isPublished,
  readService,
  readServiceSettings,
  type ServiceFront,
} from '../../shared/balancer-service.ts';
import { gatewayGroup } from '../../shared/gateway/profile.ts';
import {
  containersOf,
  controllerWorkloads,
  flagsIn,
  label,
  selects,
  wordsOf,
} from '../../shared/ingress/controller.ts';

export interface Option {
  readonly value: string;
  /** Absent for a default of the chart. */
  readonly origin?: Field;
}

/** By lower-case name, such as `entrypoints.web.address`. */
export type Options = Map<string, Option>;

export interface Configuration {
  readonly options: Options;
  /** The port that clients use, by entry point. 0 is not published. */
  readonly published: ReadonlyMap<string, number>;
  readonly front: ServiceFront;
  /** The classes that its labels or name give it. */
  readonly classes: readonly string[];
  readonly image: string;
  /** Whether `options` is all that it has. */
  readonly isWhole: boolean;
  readonly objects: readonly Manifest[];
  readonly namespace: string;
}

const addFlags = (options: Options, words: readonly Field[]) => {
  for (const { name, value, origin } of flagsIn(words)) options.set(name.toLowerCase(), { value, origin });
};

function addEnvironment(options: Options, variables: readonly Field[]): void {
  for (const origin of variables) {
    const { name, value = '' } = asObject(origin.shown);
    const key = /^TRAEFIK_(.+)/.exec(String(name))?.[1];
    if (key) options.set(key.toLowerCase().replaceAll('_', '.'), { value: String(value), origin });
  }
}

export const portOfAddress = (address = '') => Number(/:(\d+)(?:\/tcp)?$/i.exec(address)?.[1]) || undefined;

function publishedPorts(options: Options, container: Field, services: readonly Manifest[]): Map<string, number> {
  const own = fieldsAt(container, 'ports.*').map(({ shown }) => asObject(shown));
  const exposed = services
    .flatMap((service) => fieldsAt(Field.root(service), 'spec.ports.*'))
    .map(({ shown }) => asObject(shown))
    .filter(({ protocol = 'TCP' }) => protocol === 'TCP');
  const published = new Map<string, number>();
  for (const [key, { value }] of options) {
    const [name, port] = [/^entrypoints\.([^.]+)\.address$/.exec(key)?.[1], portOfAddress(value)];
    const declared = own.find(({ containerPort }) => containerPort === port);
    const leadsHere = ({ port: outer, targetPort = outer }: JsonObject) =>
      targetPort === port || targetPort === declared?.name;
    const outer = exposed.find(leadsHere)?.port ?? declared?.hostPort ?? (services.length > 0 ? 0 : undefined);
    if (name && typeof outer === 'number') published.set(name, outer);
  }
  return published;
}

const isTraefik = (container: Field) =>
  /(?:^|\/|library-)traefik(?::|@|$)/.test(String(fieldsAt(container, 'image')[0]?.shown));

/** By their names, for an image that is called something else, or an input that has no workload. */
const ownServices = (bundle: Bundle) =>
  bundle
    .ofKind('', 'Service')
    .filter(
      (held) => /(?:^|-)traefik(?:-|$)/.test(`${held.name}-${label(held, 'name')}`) && isPublished(Field.root(held)),
    );

function ofService(service: Manifest): Configuration {
  const { name, namespace } = service;
  const front = readService(Field.root(service));
  return {
    options: chartOptions(),
    published: new Map(),
    front,
    classes: [name],
    image: '',
    isWhole: false,
    objects: [service],
    namespace,
  };
}

function ofWorkload(workload: Manifest, named: readonly Manifest[], bundle: Bundle): Configuration[] {
  const containers = containersOf(workload);
  const container =
    containers.find(isTraefik) ?? (named.some((service) => selects(service, workload)) ? containers[0] : undefined);
  if (!container) return [];
  const options: Options = new Map();
  addEnvironment(options, fieldsAt(container, 'env.*'));
  addFlags(options, wordsOf(container));
  // A file replaces the arguments, and may hold anything.
  const isUsualPlace = ({ shown }: Field) => /^\/etc\/traefik\/?$|\/traefik\.(?:toml|ya?ml)$/.test(String(shown));
  const file = options.get('configfile')?.origin ?? fieldsAt(container, 'volumeMounts.*.mountPath').find(isUsualPlace);
  const selecting = bundle.ofKind('', 'Service').filter((service) => selects(service, workload));
  const services = selecting.filter((service) => isPublished(Field.root(service)));
  const { exposure, guards } = anyOf(services.map((service) => readService(Field.root(service))));
  const instance = label(workload, 'instance');
  const classes = [
    ...bundle.ofKind('networking.k8s.io', 'IngressClass'),
    ...bundle.ofKind(gatewayGroup, 'GatewayClass'),
  ]
    .filter((held) => instance && label(held, 'instance') === instance)
    .map(({ name }) => name);
  options.delete('configfile');
  return [
    {
      options,
      published: publishedPorts(options, container, services),
      front: { exposure, guards: file ? [...guards, controllerGuard(file, "Traefik's configuration file")] : guards },
      classes: [...classes, ...services.map(({ name }) => name), workload.name],
      image: String(fieldsAt(container, 'image')[0]?.shown),
      isWhole: !file,
      objects: [workload, ...services],
      namespace: workload.namespace,
    },
  ];
}

const chartDefaults = {
  'entrypoints.web.address': ':8000',
  'entrypoints.websecure.address': ':8443',
  'entrypoints.websecure.http.tls': 'true',
  'providers.kubernetescrd': 'true',
  'providers.kubernetesingress': 'true',
};

export const chartOptions = (): Options =>
  new Map(Object.entries(chartDefaults).map(([key, value]) => [key, { value }]));

/** Sections of the chart that say how Traefik is run and observed, or that are read apart. */
const harmlessValues =
  /^(?:service.*|image|replicas|resources|autoscaling|deployment|\w+Override|(?:pod)?securityContext|podDisruptionBudget|commonLabels|nodeSelector|affinity|tolerations|topologySpreadConstraints|priorityClassName|updateStrategy|rbac|persistence|hostNetwork|\w+Probe|logs?|accessLog|ingressClass|gatewayClass|gateway|ingressRoute|dashboard|global|cert(?:ificates)?Resolvers|tlsStore|volumes|additionalVolumeMounts|env|envFrom|additionalArguments|globalArguments|enabled|pilot|crds)$/i;

/** How the chart's values of several generations are spelt as options. */
const spellings: readonly (readonly [RegExp, string])[] = [
  [/^ports\./, 'entrypoints.'],
  [/^(entrypoints\.[^.]+)\.(tls|middlewares|redirections)\b/, '$1.http.$2'],
  [/\.redirectto(?:\.port)?$/, '.http.redirections.entrypoint.to'],
  [/\.redirectto\./, '.http.redirections.entrypoint.'],
  [/\.enabled$/, ''],
];

function addValues(options: Options, origin: Field, path: string): void {
  const { shown } = origin;
  if (isObject(shown)) {
    for (const member of fieldsAt(origin, '*')) addValues(options, member, `${path}.${member.key}`);
    return;
  }
  const key = spellings.reduce((text, [pattern, spelt]) => text.replace(pattern, spelt), path.toLowerCase());
  const value = String(shown);
  if (/^entrypoints\.[^.]+\.port$/.test(key))
    options.set(key.replace(/port$/, 'address'), { value: `:${value}`, origin });
  else if (value) options.set(key, { value, origin });
}

function ofRelease(release: Release): Configuration {
  const { manifest, values, missing } = release;
  const options = chartOptions();
  const at = (path: string) => [releaseValue(release, path) ?? []].flat();
  for (const section of values.toReversed().flatMap((set) => fieldsAt(set, '*')))
    if (!harmlessValues.test(String(section.key))) addValues(options, section, String(section.key));
  const items = (path: string) => at(path).flatMap((list) => fieldsAt(list, '*'));
  addEnvironment(options, items('env'));
  addFlags(options, [...items('globalArguments'), ...items('additionalArguments')]);
  const published = new Map<string, number>();
  for (const name of unique([...options.keys()].flatMap((key) => /^entrypoints\.([^.]+)\./.exec(key)?.[1] ?? []))) {
    const own = (key: string) => options.get(`entrypoints.${name}.${key}`)?.value;
    const usual = memberOf({ web: 80, websecure: 443 }, name);
    const isExposed = (own('expose.default') ?? own('expose') ?? String(!!usual)) === 'true';
    const port = isExposed ? (own('exposedport') ?? usual ?? portOfAddress(own('address'))) : own('hostport');
    published.set(name, Number(port) || 0);
  }
  return {
    options,
    published,
    front: readServiceSettings(at('service.annotations'), (key) => [
      ...at(`service.${key}`),
      ...at(`service.spec.${key}`),
    ]),
    classes: [...at('ingressClass.name'), ...at('gatewayClass.name')]
      .map(({ shown }) => String(shown))
      .concat(manifest.name),
    image: `:${at('image.tag')[0]?.shown ?? ''}`,
    isWhole: missing.length === 0,
    objects: [],
    namespace: '',
  };
}

/** k3s and RKE2 install the chart themselves, and take its values from a HelmChartConfig. */
const isTraefikRelease = ({ chart, manifest }: Release) => /^(?:rke2-)?traefik(?:-\d.*)?$/.test(chart || manifest.name);

export function configurationsIn(bundle: Bundle): Configuration[] {
  const services = ownServices(bundle);
  const running = controllerWorkloads(bundle).flatMap((workload) => ofWorkload(workload, services, bundle));
  const isRendered = ({ manifest }: Release) =>
    running.some(({ classes }) => classes.some((name) => name.includes(manifest.name)));
  const releases = releasesIn(bundle).filter((release) => isTraefikRelease(release) && !isRendered(release));
  const alone = services.filter((service) => !running.some(({ objects }) => objects.includes(service))).map(ofService);
  if (releases.length === 0) return [...running, ...alone];
  // A Service that is written beside a release is one more way to it.
  const withServices = (own: Configuration) =>
    alone.length === 0 ? own : { ...own, front: allOf([own.front, anyOf(alone.map(({ front }) => front))]) };
  return [...running, ...releases.map(ofRelease).map(withServices)];
}
