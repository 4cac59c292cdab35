// The gateway's "backend settings": how one Ingress reaches each of its Services.
// https://github.com/Azure/application-gateway-kubernetes-ingress/blob/1.9.8/pkg/appgw/backendhttpsettings.go
import type { Annotation, AnnotationReader, Syntax } from '../../src/kit/annotations.ts';
import { commaList, remember } from '../../src/kit/base.ts';
import type { LiftContext } from '../../src/kit/dialect.ts';
import {
  type Authority,
  type Backend,
  type BackendTls,
  type Cluster,
  ExtraType,
  type HealthCheck,
  type Trait,
} from '../../src/kit/ir.ts';
import { Field, fieldsAt } from '../../src/kit/manifests.ts';
import { type BackendReference, resolveBackend } from '../shared/ingress/backends.ts';
import { nonEmpty, vocabulary } from './annotations.ts';
import { defaultProbe, healthOf, readProbeAnnotations } from './health.ts';
import { backendDefaults, readTuning, type Tuning } from './table.ts';

/** Only their names tell one of the gateway's roots from another. */
const trustedRoots = new ExtraType<string>(vocabulary, 'trusted roots', { isBookkeeping: true, isCompared: true });

const protocols: Syntax<'http' | 'https'> = {
  expected: 'http or https',
  parse: (text) => (['http', 'https'] as const).find((protocol) => protocol === text.toLowerCase()),
};

/** AGIC also takes a Service's `targetPort` for its port. Of several that fit, the lowest pod port wins. */
function withServicePort(reference: BackendReference, cluster: Cluster): BackendReference {
  if (reference.kind !== 'service') return reference;
  const service = cluster.service({ namespace: reference.origin.manifest.namespace, name: reference.name });
  const asked = 'port' in reference.port ? reference.port.port : reference.port.portName;
  const entries = service?.object ? fieldsAt(Field.root(service.object.manifest), 'spec.ports.*') : [];
  const shown = (entry: Field, key: string) => fieldsAt(entry, key)[0]?.shown;
  const targeting = new Set(
    entries.filter((one) => shown(one, 'targetPort') === asked).map((one) => shown(one, 'port')),
  );
  const [chosen] = (service?.ports ?? [])
    .filter(({ port, name, podPort }) => [port, name, podPort].includes(asked) || targeting.has(port))
    .sort((a, b) => (Number(a.podPort) || 65_536) - (Number(b.podPort) || 65_536));
  return !chosen || chosen.port === asked || chosen.name === asked
    ? reference
    : { ...reference, port: { port: chosen.port } };
}

/** The gateway connects to pods, so it needs a Service that has some. */
function plainBackend(reference: BackendReference, cluster: Cluster): Backend {
  const backend = resolveBackend(withServicePort(reference, cluster), cluster, backendDefaults);
  return backend.service?.externalName ? { ...backend, broken: 'an ExternalName Service has no endpoints' } : backend;
}

/** An Ingress with no rules gets the gateway's default settings: plain HTTP, to port 80 of the pods. */
export function untunedBackend(reference: BackendReference, cluster: Cluster): Backend {
  const backend = plainBackend(reference, cluster);
  if (typeof backend.podPort === 'number' && backend.podPort !== 80)
    return { ...backend, broken: 'AGIC sends the requests of an Ingress with no rules to port 80 of the pods' };
  return { ...backend, traits: { ...backendDefaults, health: { value: defaultProbe } } };
}

export class BackendSettings {
  readonly hostname: Annotation | undefined;
  readonly pathPrefix: Annotation | undefined;
  private readonly protocol: Annotation<'http' | 'https'> | undefined;
  private readonly roots: Annotation | undefined;
  private readonly tuning: Tuning;
  private readonly probe: Trait<Partial<HealthCheck>> | undefined;
  private readonly context: LiftContext;
  private readonly probes = new Map<string, Trait<HealthCheck> | undefined>();

  constructor(private readonly options: AnnotationReader) {
    this.context = options.context;
    this.hostname = nonEmpty(options, 'backend-hostname');
    this.pathPrefix = nonEmpty(options, 'backend-path-prefix');
    this.protocol = options.read('backend-protocol', protocols);
    this.roots = nonEmpty(options, 'appgw-trusted-root-certificate');
    this.tuning = readTuning(options);
    this.probe = readProbeAnnotations(options);
  }

  /** `host` is the listener's first name without a wildcard. A `defaultBackend` has no `path`. */
  resolve(reference: BackendReference, host: string | undefined, path: string | undefined): Backend {
    const plain = plainBackend(reference, this.context.cluster);
    const traits = this.tuning(plain);
    const backend = { ...plain, tls: this.tlsOf(plain, host) };
    const health = plain.broken ? undefined : this.healthOf(backend, host, path);
    const roots = backend.tls && this.roots ? trustedRoots.of(this.roots.value, this.roots.origin) : [];
    return { ...backend, extras: [...backend.extras, ...roots], traits: health ? { ...traits, health } : traits };
  }

  /** An Ingress has one probe for each Service port. AGIC builds it from any one of the paths, and here the first. */
  private healthOf(backend: Backend, host: string | undefined, path: string | undefined) {
    const protocol = this.protocol?.value;
    return remember(this.probes, `${backend.name} ${backend.port ?? backend.portName}`, () => {
      if (path === undefined) return { value: { ...defaultProbe, protocol: protocol ?? 'http' } };
      const suggested = {
        host: this.hostname?.value ?? host,
        path: this.pathPrefix?.value.replace(/^\/?/, '/') ?? path,
      };
      return healthOf(backend, { suggested, protocol, annotated: this.probe }, this.context);
    });
  }

  /** The gateway always checks the certificate: https://learn.microsoft.com/azure/application-gateway/ssl-overview */
  private tlsOf({ port, podPort, origin }: Backend, host: string | undefined): BackendTls | undefined {
    const { protocol, roots, hostname, options } = this;
    const isSecure = protocol ? protocol.value === 'https' : (typeof podPort === 'number' ? podPort : port) === 443;
    if (!isSecure) return roots && options.ignored(roots.origin, 'A backend that is not HTTPS has no certificate.');
    if (roots && !hostname)
      options.notCarried(roots.origin, "Without backend-hostname, it also makes the pod's address the Host header.");
    const serverName = hostname?.value ?? (roots ? undefined : host);
    const authority: Authority = roots
      ? { kind: 'platform', description: `the gateway's trusted root ${commaList(roots.value).join(' and ')}` }
      : { kind: 'system' };
    return {
      origin: protocol?.origin ?? origin,
      serverName,
      verify: { authorities: [authority], names: serverName ? [serverName] : [] },
    };
  }
}
