// BackendTrafficPolicy. Envoy sets each trait for all of a rule's backends at once.

import { asObject, type JsonObject, sameData, uniqueBy } from '../../src/kit/base.ts';
import { conversionFindings } from '../../src/kit/dialect.ts';
import {
  type Affinity,
  type Backend,
  everyAddress,
  type Guard,
  guardKey,
  guardsOfKind,
  type HealthCheck,
  noLooserRate,
  overlaid,
  type Traits,
  toCidrs,
  written,
} from '../../src/kit/ir.ts';
import type { Field } from '../../src/kit/manifests.ts';
import {
  block,
  byteQuantity,
  type Codec,
  choice,
  field,
  goDuration,
  integer,
  joinRanges,
  required,
  Section,
  statusList,
  text,
  trait,
  type Writing,
} from '../../src/kit/tables.ts';
import { inheritedPolicy, type PolicyKind, type PolicyRow } from '../shared/inherited-policies/kind.ts';
import { api, reference } from './api.ts';
import { goesByServiceAddress } from './backend.ts';
import { signIn } from './sign-in.ts';

const tasks = 'https://gateway.envoyproxy.io/docs/tasks/traffic';
const defaultTimeoutMs = 15_000;

/** A deadline goes on the rule, in the standard's own field, unless it is Envoy's default. */
export function ownsTimeout({ traits: { timeout } }: Backend): boolean {
  return timeout?.value.kind === 'idle' || (!timeout?.origin && timeout?.value.ms === defaultTimeoutMs);
}

/** One limit on silence holds for requests and WebSockets: https://github.com/envoyproxy/gateway/issues/8454 */
function streamIdleMs(writing: Writing, requestMs: number): number {
  const tunnel = writing.carry('tunnelTimeoutMs');
  if (!tunnel || tunnel.value === requestMs) return requestMs;
  const isLonger = (tunnel.value || Infinity) > (requestMs || Infinity);
  if (isLonger && tunnel.origin) {
    writing.approximate('timeout', 'Envoy has one limit on silence, so requests get the longer one of WebSockets.');
    return tunnel.value;
  }
  if (isLonger || tunnel.origin)
    writing.approximate('tunnelTimeoutMs', 'Envoy has one limit on silence, so WebSockets get that of requests.');
  return requestMs;
}

const timeout: PolicyRow = {
  carries: ['timeout', 'tunnelTimeoutMs'],
  limits: 'Requests and WebSockets share one limit on silence. A longer one that is written for WebSockets wins.',
  defaults: { timeout: { value: { kind: 'deadline', ms: defaultTimeoutMs } } },
  link: `${tasks}/http-timeouts/`,
  read(http) {
    const [request, idle] = [http.get('requestTimeout'), http.get('streamIdleTimeout')];
    const deadline = goDuration.read(request);
    if (deadline === undefined) return undefined;
    // Beside a deadline, the idle timeout stays unread: the IR holds one or the other.
    const ms = deadline === 0 ? goDuration.read(idle) : undefined;
    if (ms === undefined)
      return { traits: { timeout: { value: { kind: 'deadline', ms: deadline }, origin: request } } };
    return { traits: { timeout: { value: { kind: 'idle', ms }, origin: idle }, tunnelTimeoutMs: { value: ms } } };
  },
  write(writing) {
    const { backend, context, isPassthrough } = writing;
    const held = writing.carry('timeout');
    if (isPassthrough && held?.origin)
      writing.approximate('timeout', 'A passthrough connection has no timeout of its own.');
    if (isPassthrough || !backend) return undefined;
    if (!held) {
      const cause = "The input does not show it, so Envoy's limit of 15 seconds on a response is switched off.";
      context.report(conversionFindings['default-timeout-differs'], backend.origin, { cause, explains: 'timeout' });
      return { requestTimeout: '0s' };
    }
    const { kind, ms } = held.value;
    if (kind === 'idle')
      return { requestTimeout: '0s', streamIdleTimeout: goDuration.write(streamIdleMs(writing, ms)) };
    // A GRPCRoute's rules have no timeouts.
    return backend.protocol === 'grpc' && !ownsTimeout(backend) ? { requestTimeout: goDuration.write(ms) } : undefined;
  },
};

const algorithms = { RoundRobin: 'round-robin', LeastRequest: 'least-request', Random: 'random' } as const;

function readAffinity(hash: Field): Affinity | undefined {
  const [type, cookie] = [hash.get('type').string(), hash.get('cookie')];
  if (type === 'SourceIP') return { kind: 'client-ip' };
  const [header, ...others] =
    type === 'Header' ? [hash.get('header')] : type === 'Headers' ? hash.get('headers').items() : [];
  if (header && others.length === 0) return { kind: 'header', name: header.get('name').string() ?? header.missing() };
  // Without a lifetime, Envoy issues no cookie and only hashes the application's.
  const ttl = type === 'Cookie' ? goDuration.read(cookie.get('ttl')) : undefined;
  if (ttl === undefined) return undefined;
  const [name, path] = [cookie.get('name').string() ?? cookie.missing(), cookie.at('attributes', 'Path').string()];
  return { kind: 'cookie', name, ttlSeconds: Math.ceil(ttl / 1000) || undefined, path };
}

function writeAffinity(writing: Writing): JsonObject | undefined {
  const affinity = writing.traits.affinity?.value;
  if (!affinity || affinity.kind === 'none' || (writing.isPassthrough && affinity.kind !== 'client-ip'))
    return undefined;
  if (writing.backends.some(goesByServiceAddress)) return undefined;
  writing.carry('affinity');
  if (affinity.kind === 'client-ip') return { type: 'SourceIP' };
  if (affinity.kind === 'header') return { type: 'Headers', headers: [{ name: affinity.name }] };
  const { name = 'affinity', ttlSeconds = 0, path = '/' } = affinity;
  const sameSite = writing.carryWritten('cookieSameSite')?.value;
  // Browsers drop a cross-site cookie that is not Secure.
  const attributes = { Path: path, SameSite: sameSite, Secure: sameSite === 'None' ? 'true' : undefined };
  // A lifetime makes Envoy issue the cookie, and 0 is the browser's session.
  return { type: 'Cookie', cookie: { name, ttl: goDuration.write(ttlSeconds * 1000), attributes } };
}

const loadBalancer: PolicyRow = {
  carries: ['algorithm', 'affinity', 'cookieSameSite'],
  defaults: { algorithm: { value: 'least-request' } },
  link: `${tasks}/load-balancing/`,
  read(origin) {
    const [type, hash] = [origin.get('type'), origin.get('consistentHash')];
    const value = Object.entries(algorithms).find(([name]) => type.takeIf(name))?.[1];
    if (!type.takeIf('ConsistentHash')) return { traits: { algorithm: written(value, origin) } };
    const [affinity, sameSite] = [written(readAffinity(hash), origin), hash.at('cookie', 'attributes', 'SameSite')];
    // With affinity, hashing is only how Envoy does it, and no choice of the user's.
    const algorithm = { value: 'hash' as const, origin: affinity ? undefined : origin };
    return {
      traits: { affinity, algorithm, cookieSameSite: written(sameSite.oneOf(['Lax', 'Strict', 'None']), sameSite) },
    };
  },
  write(writing) {
    const [consistentHash, { algorithm }] = [writeAffinity(writing), writing.traits];
    const type = algorithm && choice<string>(algorithms).write(algorithm.value);
    if (!consistentHash) return type && writing.carryWritten('algorithm') && { type };
    if (writing.carry('algorithm')?.origin && type)
      writing.approximate('algorithm', 'With affinity, Envoy picks the first pod by a hash too.');
    return { type: 'ConsistentHash', consistentHash };
  },
};

const expectedText: Codec<string> = {
  read: (response) => (response.get('type').string() === 'Text' ? response.get('text').string() : undefined),
  write: (value) => ({ type: 'Text', text: value }),
};

const probe = block<HealthCheck>({
  protocol: field('type', required(choice({ HTTP: 'http', TCP: 'tcp', GRPC: 'grpc' }))),
  port: field('overrides.port', integer(1, 65535)),
  path: field('http.path', text),
  host: field('http.hostname', text),
  statuses: field('http.expectedStatuses', statusList),
  body: field('http.expectedResponse', expectedText),
  grpcService: field('grpc.service', text),
  intervalMs: field('interval', goDuration, 3000),
  timeoutMs: field('timeout', goDuration, 1000),
  healthyAfter: field('healthyThreshold', integer(1), 1),
  unhealthyAfter: field('unhealthyThreshold', integer(1), 3),
});

const healthCheck: PolicyRow = {
  carries: ['health'],
  limits: 'It uses the protocol that requests use.',
  read(origin) {
    if (!origin.present) return undefined;
    const check = probe.read(origin);
    origin.get('tcp').members();
    const statuses = check.protocol === 'http' ? (check.statuses ?? [[200, 200] as const]) : undefined;
    return { traits: { health: { value: { ...check, statuses }, origin } } };
  },
  write(writing) {
    // A platform's default probe is not copied: Envoy already sends requests to ready pods alone.
    const check = writing.carryWritten('health')?.value;
    if (!check) return undefined;
    const { protocol, path = '/', host, statuses, body, grpcService, ...common } = check;
    const nearly = (cause: string) => writing.approximate('health', cause);
    if (protocol === 'tcp' || protocol === 'grpc') {
      if ((host ?? body) !== undefined) nearly('Only an HTTP check has a host or an expected answer.');
      return { [protocol]: {}, ...probe.write({ ...common, protocol, ...(protocol === 'grpc' && { grpcService }) }) };
    }
    if (protocol !== (writing.backend?.tls ? 'https' : 'http'))
      nearly('Envoy probes with the protocol that requests use.');
    if (statuses && !sameData(joinRanges(statuses), statuses)) nearly('Status ranges that touch are joined.');
    return probe.write({ ...common, protocol: 'http', path, host, statuses, body });
  },
};

/** A check uses the connection that requests do. */
export function withSecureCheck({ health, ...others }: Traits, { tls }: Backend): Traits {
  const isSecure = tls && health?.value.protocol === 'http';
  return overlaid(others, { health: isSecure ? { ...health, value: { ...health.value, protocol: 'https' } } : health });
}

const rateUnits = { Second: 1000, Minute: 60_000, Hour: 3_600_000, Day: 86_400_000 };

const everyClient = toCidrs(everyAddress);

/** Only a limit on each client's address is modelled. */
function readRate(origin: Field): Guard | undefined {
  const [selector, ...others] = origin.get('clientSelectors').items();
  const source = selector?.get('sourceCIDR');
  const isPerClient =
    source?.get('type').string() === 'Distinct' && everyClient.includes(source.get('value').string() ?? '');
  const [unit, requests] = [origin.at('limit', 'unit').string(), origin.at('limit', 'requests').integer()];
  const periodMs = Object.entries(rateUnits).find(([name]) => name === unit)?.[1];
  return isPerClient && others.length === 0 && requests && periodMs
    ? { kind: 'rate', origin, requests, periodMs }
    : undefined;
}

const rateLimit: PolicyRow = {
  carries: ['rate'],
  link: `${tasks}/local-rate-limit/`,
  limits:
    'Counted by each proxy for each rule, by the second, minute, hour or day. Another period becomes a stricter limit.',
  read(origin, { guardedBy }) {
    origin.get('type').oneOf(['Local', 'Global']);
    const rates = ['local', 'global'].flatMap((scope) => origin.at(scope, 'rules').items()).map(readRate);
    return guardedBy(origin, rates.every((rate) => rate !== undefined) ? uniqueBy(rates, guardKey) : undefined);
  },
  write({ handler, context }) {
    const rules = uniqueBy(guardsOfKind(handler.guards, 'rate'), guardKey).flatMap((guard) => {
      const { requests, unit = 'Year', isExact } = noLooserRate(guard, rateUnits);
      const cause = 'Envoy counts requests by the second, minute, hour or day, so the rate limit is stricter.';
      const note = { cause, detail: `${requests} per ${unit.toLowerCase()}`, explains: 'guard' } as const;
      if (!isExact) context.report(conversionFindings['setting-approximated'], handler.origin, note);
      const limit = { requests, unit };
      return everyClient.map((value) => ({ clientSelectors: [{ sourceCIDR: { type: 'Distinct', value } }], limit }));
    });
    return rules.length > 0 ? { local: { rules } } : undefined;
  },
};

const retry: Codec<number> = {
  read(origin) {
    // The IR's retries are those of failed connections, so any other trigger stays unread.
    for (const trigger of origin.at('retryOn', 'triggers').items()) trigger.takeIf('connect-failure');
    return origin.get('numRetries').integer() ?? 2;
  },
  write: (numRetries) => ({ numRetries, retryOn: { triggers: ['connect-failure'] } }),
};

/** A larger one fails the policy: buildRequestBuffer in https://github.com/envoyproxy/gateway/blob/v1.9.0/internal/gatewayapi/backendtrafficpolicy.go */
const largestBuffer = 2 ** 32 - 1;

/** A buffered route takes no WebSocket upgrade: https://github.com/envoyproxy/gateway/issues/8578 */
function isStreaming({ protocol, service, port }: Backend): boolean {
  const { appProtocol = '', name = '' } = service?.ports.find((held) => held.port === port) ?? {};
  return !!protocol || [appProtocol, name].some((word) => /(?:^|[-/])(?:wss?|websockets?)(?:-|$)/.test(word));
}

const requestBuffer: PolicyRow = {
  carries: ['bodyLimitBytes'],
  link: `${tasks}/request-buffering/`,
  read: (origin) => ({ traits: { bodyLimitBytes: { value: byteQuantity.read(origin), origin } } }),
  limits:
    "It buffers each request, which breaks WebSockets. A default or a whole controller's limit is left out, as is one of 4 GiB or more, and one on a rule with an HTTP/2 backend, a WebSocket port or a WebSocket timeout.",
  write(writing) {
    const streams =
      writing.isPassthrough || writing.traits.tunnelTimeoutMs?.origin || writing.backends.some(isStreaming);
    const { value = 0, origin } = writing.traits.bodyLimitBytes ?? {};
    // A controller's limit would stop the WebSockets of every app, and no app's status would say so.
    if (value > largestBuffer || (origin && writing.context.stays(origin))) return undefined;
    // Envoy's own comes back as it was written.
    if (streams || backendTraffic.layout.find(writing.handler.extras)) return undefined;
    const bytes = writing.carryWritten('bodyLimitBytes')?.value;
    if (!bytes) return undefined;
    writing.approximate(
      'bodyLimitBytes',
      'Envoy buffers each whole request, which breaks WebSockets and streaming uploads.',
    );
    return byteQuantity.write(bytes);
  },
};

export const backendTraffic: PolicyKind = inheritedPolicy({
  ...api,
  section: new Section('BackendTrafficPolicy', `${reference}#backendtrafficpolicyspec`, {
    'timeout.http': timeout,
    'timeout.tcp.connectTimeout': trait('connectTimeoutMs', goDuration, { default: 10_000 }),
    loadBalancer,
    'healthCheck.active': healthCheck,
    rateLimit,
    retry: trait('retries', retry, { default: 0, link: `${tasks}/retry/`, limits: 'Only of failed connections.' }),
    'requestBuffer.limit': requestBuffer,
    'circuitBreaker.perEndpoint.maxConnections': trait('podConnections', {
      ...integer(),
      write: (most) => most || undefined,
    }),
    responseOverride: signIn,
    faultInjection: {
      read: (origin, { guardedBy }) => (origin.get('abort').present ? guardedBy(origin, undefined) : {}),
    },
  }),
  isRewritten: ({ key, traits }) =>
    ['healthCheck', 'circuitBreaker', 'loadBalancer'].includes(key) && !traits?.affinity,
  replaces: (own, parent) =>
    own.key === 'loadBalancer' ? asObject(own.value).type !== asObject(parent.value).type : undefined,
});
