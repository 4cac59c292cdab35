// https://docs.aws.amazon.com/elasticloadbalancing/latest/application/target-group-health-checks.html

import { asObject, commaList, type Json, type JsonObject, listAt, sameData } from '../../src/kit/base.ts';
import { type Backend, type HealthCheck, traitDiffers } from '../../src/kit/ir.ts';
import { joinRanges, type Meaning, type Writing } from '../../src/kit/tables.ts';
import { type Config, lacksNodePorts, reject, specOf } from './config.ts';
import { albSettings } from './settings.ts';
import { extras } from './vocabulary.ts';

/** The two APIs have different defaults. */
const defaults = { Ingress: { count: 2, httpCode: '200' }, Gateway: { count: 3, httpCode: '200-399' } };
export type Api = keyof typeof defaults;

/** An Ingress's default check, for a Gateway. */
const ingressDefault = {
  healthyThresholdCount: defaults.Ingress.count,
  unhealthyThresholdCount: defaults.Ingress.count,
  matcher: { httpCode: defaults.Ingress.httpCode },
};

const grpcHealth = '/grpc.health.v1.Health/Check';

function withDefaults(written: JsonObject, api: Api, { tls, protocol }: Backend): JsonObject {
  const { count, httpCode } = defaults[api];
  const matcher = asObject(written.matcher);
  const isGrpc = protocol === 'grpc';
  return {
    healthCheckProtocol: written.healthCheckProtocol ?? (tls ? 'HTTPS' : 'HTTP'),
    healthCheckPort: written.healthCheckPort === 'traffic-port' ? undefined : written.healthCheckPort,
    healthCheckPath: written.healthCheckPath ?? (isGrpc ? '/AWS.ALB/healthcheck' : '/'),
    healthCheckInterval: written.healthCheckInterval ?? 15,
    healthCheckTimeout: written.healthCheckTimeout ?? 5,
    healthyThresholdCount: written.healthyThresholdCount ?? count,
    unhealthyThresholdCount: written.unhealthyThresholdCount ?? count,
    matcher: isGrpc ? { grpcCode: matcher.grpcCode ?? '12' } : { httpCode: matcher.httpCode ?? httpCode },
  };
}

/** A name is a port of the Service. A number is the target's own, and so a node port where the targets are instances. */
function podPortOf(written: string, { service }: Backend): number | undefined {
  const number = /^\d+$/.test(written) ? Number(written) : undefined;
  const listed = listAt(specOf(service?.object?.manifest).ports).map(asObject);
  const byNode = number && listed.find(({ nodePort }) => nodePort === number)?.port;
  const podPort = service?.ports.find(({ name, port }) => name === written || port === byNode)?.podPort;
  return typeof podPort === 'number' ? podPort : number;
}

/** Nothing if a code is no status. */
function statusesIn(text: string): HealthCheck['statuses'] {
  const parts = commaList(text).map((part) => /^(\d{3})(?:-(\d{3}))?$/.exec(part));
  if (parts.length === 0 || parts.includes(null)) return undefined;
  return joinRanges(parts.map((part) => [Number(part?.[1]), Number(part?.[2] ?? part?.[1])]));
}

/** `config` has its defaults. */
function checkOf(config: JsonObject, backend: Backend): HealthCheck {
  const { healthCheckPort: port, healthCheckPath: path } = config;
  const { httpCode } = asObject(config.matcher);
  const timing = {
    port: port === undefined ? undefined : podPortOf(String(port), backend),
    intervalMs: Number(config.healthCheckInterval) * 1000,
    timeoutMs: Number(config.healthCheckTimeout) * 1000,
    healthyAfter: Number(config.healthyThresholdCount),
    unhealthyAfter: Number(config.unhealthyThresholdCount),
  };
  // Any gRPC server passes a call of another method, by answering that it has none.
  if (httpCode === undefined) return { protocol: path === grpcHealth ? 'grpc' : 'tcp', ...timing };
  const protocol = config.healthCheckProtocol === 'HTTPS' ? 'https' : 'http';
  return { protocol, path: String(path), statuses: statusesIn(String(httpCode)), ...timing };
}

const limits = {
  healthCheckInterval: [5, 300],
  healthCheckTimeout: [2, 120],
  healthyThresholdCount: [2, 10],
  unhealthyThresholdCount: [2, 10],
} as const;

/** Why the controller or AWS refuses a check. `config` has its defaults. */
function faultIn(config: JsonObject, { path, statuses }: HealthCheck): string | undefined {
  if (config.healthCheckProtocol === 'TCP') return "A health check's protocol is HTTP or HTTPS.";
  if (path !== undefined && !statuses?.every(([low, high]) => low >= 200 && high <= 499))
    return 'A success code of a health check is a status from 200 to 499.';
  if (Object.entries(limits).some(([key, [least, most]]) => Number(config[key]) < least || Number(config[key]) > most))
    return 'A health check runs every 5 to 300 seconds, waits 2 to 120 seconds, and counts 2 to 10 results.';
  return undefined;
}

/** The controller looks a port's name up in the Service, and for pod addresses needs a number there. */
function faultInPort(
  written: Json | undefined,
  { service }: Backend,
  targetType: Json | undefined,
): string | undefined {
  if (written === undefined || /^\d+$/.test(String(written)) || !service?.object) return undefined;
  const port = listAt(specOf(service.object.manifest).ports)
    .map(asObject)
    .find(({ name }) => name === written);
  if (!port) return "The Service has no port of the health check's name.";
  return targetType === 'ip' && typeof port.targetPort === 'string'
    ? 'For ip targets, a health check names no Service port whose targetPort is a name.'
    : undefined;
}

/**
 * The default check is left unknown. An ALB sends requests to all targets when none is healthy, so many applications
 * fail `GET /` and work, and would not on a platform that repeated it.
 */
export function readHealth({ fields }: Config, api: Api, backend: Backend): Meaning | undefined {
  const written = fields.get('healthCheckConfig');
  if (!written)
    return api === 'Ingress' ? { extras: extras.healthCheck.of(ingressDefault, backend.origin) } : undefined;
  const { origin } = written;
  if (sameData(written.value, ingressDefault)) return { extras: extras.healthCheck.of(ingressDefault, origin) };
  const config = withDefaults(asObject(written.value), api, backend);
  const value = checkOf(config, backend);
  const fault = faultIn(config, value) ?? faultInPort(config.healthCheckPort, backend, fields.get('targetType')?.value);
  if (fault) reject(origin, fault);
  return { traits: { health: { value, origin } }, extras: extras.healthCheck.of(config, origin) };
}

const within = (value: number, least: number, most: number) => Math.min(most, Math.max(least, Math.ceil(value)));

function statusText(statuses: HealthCheck['statuses'], fallback: string): string {
  const ranges = (statuses ?? []).filter(([low, high]) => high >= 200 && low <= 499);
  const [first, last] = [ranges[0]?.[0], ranges.at(-1)?.[1]];
  if (!first || !last) return fallback;
  // It takes a list of codes, or one range.
  if (ranges.every(([low, high]) => low === high)) return ranges.map(([code]) => code).join();
  return `${Math.max(first, 200)}-${Math.min(last, 499)}`;
}

/** An ALB always sends a request. For a source that sends none, that is the readiness probe, or one that any answer passes. */
function nearestCheck(wanted: HealthCheck | undefined, backend: Backend, { context }: Writing): JsonObject {
  const probe = context.cluster.readiness(backend);
  const isGrpc = backend.protocol === 'grpc';
  const isUsable = (check: HealthCheck | undefined) =>
    isGrpc
      ? check?.protocol === 'grpc'
      : check?.protocol.startsWith('http') && /^\/\S{0,1023}$/.test(check.path ?? '/');
  const isServing = (check: HealthCheck | undefined) => check?.port === undefined || check.port === backend.podPort;
  // On a node, the number of a pod's other port leads nowhere.
  const isInstance = context.settings.of(albSettings).targetType === 'instance' && !lacksNodePorts(backend);
  const check = [wanted, probe?.check].find((one) => isUsable(one) && (!isInstance || isServing(one)));
  const timeout = within((wanted?.timeoutMs ?? Math.max(probe?.timeoutMs ?? 0, 5000)) / 1000, 2, 120);
  const isSecure = check && !isGrpc ? check.protocol !== 'http' : !!backend.tls;
  return {
    healthCheckProtocol: isSecure ? 'HTTPS' : 'HTTP',
    healthCheckPort: isServing(check) ? undefined : String(check?.port),
    healthCheckPath: isGrpc ? check && grpcHealth : (check?.path ?? '/'),
    healthCheckInterval: within((wanted?.intervalMs ?? 15_000) / 1000, Math.max(5, timeout + 1), 300),
    healthCheckTimeout: timeout,
    healthyThresholdCount: wanted?.healthyAfter && within(wanted.healthyAfter, 2, 10),
    unhealthyThresholdCount: wanted?.unhealthyAfter && within(wanted.unhealthyAfter, 2, 10),
    matcher: isGrpc
      ? check && { grpcCode: '0' }
      : { httpCode: statusText(check?.statuses, check ? '200-399' : '200-499') },
  };
}

const insteadOfTcp =
  "An ALB's health check is always a request: the readiness probe, or else GET / with any status from 200 to 499.";
const limitsOfCheck =
  "An ALB's health check has no Host header of its own and reads no body. It runs every 5 to 300 seconds, and counts 2 to 10 results.";

export function writeHealth(writing: Writing): JsonObject | undefined {
  const { backend, context } = writing;
  if (!backend) return undefined;
  const wanted = writing.carry('health');
  const own = context.carryExtra(backend.extras, extras.healthCheck);
  if (extras.ownTargets.find(backend.extras)) return own;
  const config = nearestCheck(wanted?.value, backend, writing);
  const health = { value: checkOf(withDefaults(config, 'Gateway', backend), backend), origin: backend.origin };
  const pods = { port: backend.podPort, readiness: context.cluster.readiness(backend)?.check };
  if (traitDiffers('health', backend.traits, { health }, pods)) {
    const isRequest = wanted && wanted.value.protocol !== 'tcp';
    writing.approximate('health', isRequest ? limitsOfCheck : insteadOfTcp);
  }
  return config;
}
