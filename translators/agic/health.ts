// The probe that AGIC builds: its defaults, the Ingress's host and path, the pods' own probe, and then the annotations.
// https://github.com/Azure/application-gateway-kubernetes-ingress/blob/1.9.8/pkg/appgw/health_probes.go
import { type AnnotationReader, matching, type Syntax } from '../../src/kit/annotations.ts';
import { commaList } from '../../src/kit/base.ts';
import type { LiftContext } from '../../src/kit/dialect.ts';
import { type Backend, describeEndpoint, type HealthCheck, type Trait } from '../../src/kit/ir.ts';
import { type Field, peek } from '../../src/kit/manifests.ts';
import { nonEmpty, seconds, wholeNumber } from './annotations.ts';
import { agicFindings } from './findings.ts';

/** Only the fields that are known. */
type Probe = Partial<HealthCheck>;

const known = (probe: Probe): Probe => Object.fromEntries(Object.entries(probe).filter(([, value]) => value));

export const defaultProbe: HealthCheck = {
  protocol: 'http',
  host: 'localhost',
  path: '/',
  statuses: [[200, 399]],
  intervalMs: 30_000,
  timeoutMs: 30_000,
  healthyAfter: 1,
  unhealthyAfter: 3,
};

const statusCodes: Syntax<HealthCheck['statuses']> = {
  expected: 'statuses such as 200-399, 401',
  parse(text) {
    const ranges = commaList(text).map((entry) => {
      const [, start, end = start] = /^([1-5]\d\d)(?: *- *([1-5]\d\d))?$/.exec(entry) ?? [];
      return [Number(start), Number(end)] as const;
    });
    return ranges.length > 0 && ranges.every(([start, end]) => start <= end) ? ranges : undefined;
  },
};

export function readProbeAnnotations(options: AnnotationReader): Trait<Probe> | undefined {
  const written = {
    path: options.read('health-probe-path', matching(/^\//, 'a path that starts with /')),
    host: nonEmpty(options, 'health-probe-hostname'),
    port: options.read('health-probe-port', wholeNumber(1, 65_535)),
    statuses: options.read('health-probe-status-codes', statusCodes),
    interval: options.read('health-probe-interval', seconds),
    timeout: options.read('health-probe-timeout', seconds),
    threshold: options.read('health-probe-unhealthy-threshold', wholeNumber(1, 20)),
  };
  const { path, host, port, statuses, interval, timeout, threshold } = written;
  const origin = Object.values(written).find(Boolean)?.origin;
  const value = known({
    path: path?.value,
    host: host?.value,
    port: port?.value,
    statuses: statuses?.value,
    intervalMs: interval && interval.value * 1000,
    timeoutMs: timeout && timeout.value * 1000,
    unhealthyAfter: threshold?.value,
  });
  return origin && { value, origin };
}

/** With the API server's defaults. Its headers are dropped, a `Host` among them too. */
function readContainerProbe(container: Field): Probe | undefined {
  const probe = ['readinessProbe', 'livenessProbe']
    .map((key) => container.get(key))
    .find((one) => one.get('httpGet').present);
  if (!probe) return undefined;
  const request = probe.get('httpGet');
  const asked = request.get('port').nameOrNumber();
  const named = container
    .get('ports')
    .items()
    .find((entry) => entry.get('name').shown === asked);
  const port = typeof asked === 'number' ? asked : named?.get('containerPort').integer();
  const number = (key: string, usual: number) => Number(probe.get(key).shown) || usual;
  return known({
    protocol: request.get('scheme').shown === 'HTTPS' || port === 443 ? 'https' : 'http',
    host: request.get('host').text(),
    path: (request.get('path').text() ?? '').replace(/^\/?/, '/'),
    port,
    intervalMs: number('periodSeconds', 10) * 1000,
    timeoutMs: number('timeoutSeconds', 1) * 1000,
    unhealthyAfter: Math.min(number('failureThreshold', 3), 20),
  });
}

/** That of the first container that declares the serving port. */
function podProbe({ service, podPort }: Backend): Probe | undefined {
  const workload = service?.workload;
  const index = workload?.containers.findIndex(({ ports }) => ports.some(({ port }) => port === podPort)) ?? -1;
  const read = (object: Field) => {
    const pod = object.manifest.kind === 'Pod' ? object : object.at('spec', 'template');
    const container = pod.at('spec', 'containers').items()[index];
    return container && readContainerProbe(container);
  };
  return workload && peek(workload.manifest, read);
}

export interface ProbeSources {
  /** The host and path that the Ingress suggests. */
  readonly suggested: Probe;
  readonly protocol: 'http' | 'https' | undefined;
  readonly annotated: Trait<Probe> | undefined;
}

/** Unknown if the input has neither the workload nor an annotation. */
export function healthOf(
  backend: Backend,
  sources: ProbeSources,
  context: LiftContext,
): Trait<HealthCheck> | undefined {
  const { suggested, protocol, annotated } = sources;
  const seesPods = !!backend.service?.workload;
  if (!seesPods && !annotated) return undefined;
  const check: HealthCheck = {
    ...defaultProbe,
    ...known({ ...suggested, protocol: backend.port === 443 || backend.podPort === 443 ? 'https' : undefined }),
    ...podProbe(backend),
    ...known({ protocol }),
    ...annotated?.value,
  };
  const port = check.port === backend.podPort ? undefined : check.port;
  const origin = annotated?.origin;
  if (seesPods || annotated?.value.path)
    return { value: { ...check, port, path: check.path?.replace(/(?<!\*)\*+$/, '') }, origin };
  context.report(agicFindings['agic-probe-incomplete'], origin, { detail: describeEndpoint(backend) });
  return { value: { ...check, protocol: 'tcp', port, host: undefined, path: undefined, statuses: undefined }, origin };
}
