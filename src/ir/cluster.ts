import { groupBy, remember, unique } from '../base/collections.ts';
import { asObject, listAt, memberOf, sameData } from '../base/json.ts';
import type { Bundle } from '../source/bundle.ts';
import { Field, peek } from '../source/field.ts';
import { type Manifest, type ObjectName, qualifiedName, toManifest } from '../source/manifest.ts';
import { workloadKinds } from '../source/neighbours.ts';
import type { CommonSettings } from '../source/settings.ts';
import type { Endpoint } from './model.ts';
import { type Readiness, type Workload, Workloads } from './workloads.ts';

export interface ServicePort {
  readonly name: string | undefined;
  readonly port: number;
  /** The pod's port: a number, or a name when no workload in the input resolves it. Unknown if only a setting gave the port. */
  readonly podPort: number | string | undefined;
  readonly appProtocol: string | undefined;
}

export interface Service {
  /** Absent when the ports come from the `services` setting. */
  readonly object: Field | undefined;
  /** TCP ports only. */
  readonly ports: readonly ServicePort[];
  readonly selector: Record<string, string>;
  readonly externalName: string | undefined;
  /** Its DNS name gives the pods' own addresses. */
  readonly isHeadless?: boolean;
  /** It stands for some of another Service's pods, and is not in the input. A conversion writes it. */
  readonly isDerived?: boolean;
  readonly workload: Workload | undefined;
}

/** How a routing object picks a Service's port. */
export type PortReference = { port: number } | { portName: string } | { podPort: number };

function fits(port: ServicePort, reference: PortReference): boolean {
  if ('port' in reference) return port.port === reference.port;
  return 'portName' in reference ? port.name === reference.portName : port.podPort === reference.podPort;
}

/** What the input shows of the cluster around the routing objects. */
export class Cluster {
  private servicesByName: Map<string, Manifest[]> | undefined;
  private readonly derived = new Map<string, Service>();

  /** `complete`: a Service that the input lacks does not exist. */
  constructor(
    readonly bundle: Bundle,
    private readonly declared: CommonSettings['services'],
    readonly complete: boolean,
    readonly workloads = new Workloads(bundle),
    private readonly services = new Map<Manifest, Service | undefined>(),
  ) {}

  /** The same workloads among other objects. A Service that both have is read once. */
  with(bundle: Bundle): Cluster {
    return new Cluster(bundle, this.declared, this.complete, this.workloads, this.services);
  }

  service(name: ObjectName): Service | undefined {
    const manifest = this.bundle.find('', 'Service', name.namespace, name.name) ?? this.onlyServiceNamed(name);
    const read =
      manifest && remember(this.services, manifest, () => peek(manifest, (object) => this.readService(object)));
    return read ?? this.declaredService(name);
  }

  /** Resolves a reference as far as the input allows. What stays unknown stays `undefined`. */
  endpoint({ namespace, name }: ObjectName, reference: PortReference): Endpoint {
    const service = this.service({ namespace, name });
    const found = service?.ports.find((port) => fits(port, reference));
    if (found) return { namespace, name, service, port: found.port, portName: found.name, podPort: found.podPort };
    // A pod port may hide behind a named targetPort, and a setting need not list every port.
    const mayExist =
      !service?.object ||
      service.externalName !== undefined ||
      ('podPort' in reference && service.ports.some((port) => typeof port.podPort === 'string'));
    const broken = service
      ? !mayExist && 'the Service has no such port'
      : this.complete && 'the Service does not exist';
    return { namespace, name, service, ...reference, broken: broken || undefined };
  }

  /**
   * The same port on those of a Service's pods that have `labels`: by the input's Service of `name` if that selects
   * just them, and otherwise by a derived one. Nothing if the input does not show the Service's selector.
   */
  narrowed(endpoint: Endpoint, labels: Readonly<Record<string, string>>, name: string): Endpoint | undefined {
    const { namespace, port, service } = endpoint;
    const original = service?.object?.manifest;
    if (!original || port === undefined || Object.keys(service.selector).length === 0) return undefined;
    if (Object.entries(labels).some(([key, value]) => (memberOf(service.selector, key) ?? value) !== value))
      return { ...endpoint, broken: 'no pod of the Service has the labels that the route asks for' };
    const selector = { ...service.selector, ...labels };
    if (sameData(selector, service.selector)) return endpoint;
    const held = this.endpoint({ namespace, name }, { port });
    if (sameData(held.service?.selector, selector) && held.podPort === endpoint.podPort) return held;
    const key = `${namespace}/${name}`;
    const isTaken = this.derived.has(key) && !sameData(this.derived.get(key)?.selector, selector);
    if (held.service || isTaken) return this.narrowed(endpoint, labels, `${name}-pods`);
    const { ports, publishNotReadyAddresses } = asObject(original.body.spec);
    const spec = {
      selector,
      ports: listAt(ports).map((entry) => ({ ...asObject(entry), nodePort: undefined })),
      publishNotReadyAddresses,
    };
    const body = { apiVersion: 'v1', kind: 'Service', metadata: { name, namespace: namespace || undefined }, spec };
    const derive = () => ({ ...this.readService(Field.root(toManifest(body, original.place))), isDerived: true });
    const derived = remember(this.derived, key, derive);
    return { ...endpoint, name, service: derived, podPort: derived.ports.find((one) => one.port === port)?.podPort };
  }

  /** The pods in any namespace that have all these labels. */
  workloadsWith(labels: Readonly<Record<string, string>>): Workload[] {
    const namespaces = unique(
      workloadKinds.flatMap(([group, kind]) => this.bundle.ofKind(group, kind).map(({ namespace }) => namespace)),
    );
    return unique(namespaces.flatMap((namespace) => this.workloads.allSelectedBy(namespace, labels)));
  }

  /** The readiness probe of the container that serves an endpoint. */
  readiness({ service, podPort }: Endpoint): Readiness | undefined {
    const containers = service?.workload?.containers ?? [];
    const serving =
      containers.find(({ ports }) => ports.some(({ port }) => port === podPort)) ??
      containers.find(({ readiness }) => readiness?.check && readiness.check.port === podPort);
    return (serving ?? containers.find(({ readiness }) => readiness))?.readiness;
  }

  /** One key of a Secret or ConfigMap, decoded. Never put a Secret's data in a finding. */
  data(kind: 'Secret' | 'ConfigMap', { namespace, name }: ObjectName, key: string): string | undefined {
    const manifest = this.bundle.find('', kind, namespace, name);
    return (
      manifest &&
      peek(manifest, (object) => {
        const value = object.at('data', key).text();
        if (kind === 'ConfigMap') return value;
        return object.at('stringData', key).text() ?? (value && Buffer.from(value, 'base64').toString());
      })
    );
  }

  /** A route with no namespace, beside just one Service of that name, must be meant for that Service's namespace. */
  private onlyServiceNamed({ namespace, name }: ObjectName): Manifest | undefined {
    if (namespace) return undefined;
    this.servicesByName ??= groupBy(this.bundle.ofKind('', 'Service'), (service) => service.name);
    const named = this.servicesByName.get(name);
    return named?.length === 1 ? named[0] : undefined;
  }

  private readService(object: Field): Service {
    const spec = object.get('spec');
    const selector = spec.get('selector').stringMap();
    const workload = this.workloads.selectedBy(object.manifest.namespace, selector);
    const containerPorts = workload?.containers.flatMap((container) => container.ports) ?? [];
    const ports = spec
      .get('ports')
      .items()
      .filter((entry) => (entry.get('protocol').string() ?? 'TCP') === 'TCP')
      .map((entry): ServicePort => {
        const port = entry.get('port').integer(1, 65535) ?? entry.missing();
        const target = entry.get('targetPort').nameOrNumber() || port;
        return {
          name: entry.get('name').text() || undefined,
          port,
          podPort: containerPorts.find(({ name }) => name === target)?.port ?? target,
          appProtocol: entry.get('appProtocol').string(),
        };
      });
    return {
      object,
      ports,
      selector,
      // Kubernetes ignores the name on a Service of another type.
      externalName: spec.get('type').shown === 'ExternalName' ? spec.get('externalName').string() : undefined,
      isHeadless: spec.get('clusterIP').shown === 'None',
      workload,
    };
  }

  private declaredService(name: ObjectName): Service | undefined {
    const key = [qualifiedName(name), name.name].find((candidate) => Object.hasOwn(this.declared, candidate));
    if (key === undefined) return undefined;
    const ports = Object.entries(this.declared[key] ?? {}).map(([reference, port]): ServicePort => {
      const isPodPort = /^\d+$/.test(reference);
      const podPort = isPodPort ? Number(reference) : undefined;
      return { name: isPodPort ? undefined : reference, port, podPort, appProtocol: undefined };
    });
    return { object: undefined, ports, selector: {}, externalName: undefined, workload: undefined };
  }
}
