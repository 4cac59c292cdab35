import { groupBy } from '../../base/collections.ts';
import { formatAddress, hasAddress } from '../../ir/addresses.ts';
import { describeGuard, type Guard } from '../../ir/guards.ts';
import { applyEdits, type HeaderEdit } from '../../ir/headers.ts';
import { describeMatch } from '../../ir/match.ts';
import { type Backend, defaultPorts, type Forward, isUsable, type Redirect, type Rule } from '../../ir/model.ts';
import { applyRewrite } from '../../ir/rewrite.ts';
import { type Location, locate } from '../../source/location.ts';
import { authority, type Probe } from './request.ts';

export interface BackendShare {
  readonly namespace: string;
  readonly service: string;
  /** The Service's port; `null` when the input does not show it. */
  readonly port: number | null;
  readonly share: number;
}

/** What happens to one request. Header names are lower case, and `null` marks a header that was removed. */
export interface Outcome {
  readonly action: 'forward' | 'passthrough' | 'redirect' | 'deny' | 'error' | 'no-route';
  readonly backends?: readonly BackendShare[];
  /** The share of requests that meets a broken backend; `backends` divides up the rest. */
  readonly errorShare?: number;
  /** With the query, as the backend receives it. */
  readonly path?: string;
  readonly host?: string;
  readonly backendTls?: boolean;
  readonly requestHeaders?: Readonly<Record<string, string | null>>;
  readonly responseHeaders?: Readonly<Record<string, string | null>>;
  readonly status?: number;
  readonly location?: string;
  /** For `deny`, the guard that refused. Otherwise those that the request must also pass. */
  readonly guards?: readonly string[];
  /** The rule that decided. */
  readonly rule?: Location & { readonly match: string; readonly listener?: string };
}

/** Whether a guard is sure to refuse. Credentials cannot be checked here, so any that are sent might pass. */
function refuses(guard: Guard, { client, headers, query }: Probe): boolean {
  switch (guard.kind) {
    case 'address':
      return !hasAddress(guard.allowed, client);
    case 'jwt': {
      const cookies = (headers.get('cookie') ?? '').split(';').map((cookie) => cookie.split('=')[0]?.trim());
      const carriesToken = guard.providers.some(
        (provider) =>
          provider.cookies.some((name) => cookies.includes(name)) ||
          provider.parameters.some((name) => new URLSearchParams(query).has(name)),
      );
      return !carriesToken && !headers.has('authorization');
    }
    case 'basic-auth':
      return !headers.has('authorization');
    case 'client-certificate':
      return true;
    case 'external-auth':
      return !headers.has('authorization') && !headers.has('cookie');
    case 'opaque':
      return !!guard.needsLogin && !headers.has('authorization') && !headers.has('cookie');
    default:
      return false;
  }
}

export function redirectLocation(redirect: Redirect, { rewrite }: Rule, probe: Probe): string {
  const scheme = redirect.scheme ?? probe.scheme;
  const port = redirect.port ?? (redirect.scheme ? defaultPorts[scheme] : probe.port);
  const path = applyRewrite(rewrite, probe.path);
  const query = redirect.dropsQuery ? '' : probe.query;
  const target = redirect.dropsTrailingSlash && !query ? path.replace(/(?<=.)\/$/, '') : path + query;
  return `${scheme}://${authority(scheme, redirect.host ?? probe.host, port)}${target}`;
}

const redirectStatus = ({ status, keepsMethod }: Redirect, { method }: Probe) =>
  keepsMethod && method !== 'GET' ? (status === 301 ? 308 : 307) : status;

const totalWeight = (backends: readonly Backend[]) => backends.reduce((sum, { weight }) => sum + weight, 0);

export function errorShare(backends: readonly Backend[]): number {
  return totalWeight(backends.filter(({ broken }) => broken)) / totalWeight(backends);
}

/** The usable backends, joined where `keyOf` says they are one, each with its share of the served requests. */
export function sharesOf(
  backends: readonly Backend[],
  keyOf: (backend: Backend) => string,
): { key: string; backend: Backend; share: number }[] {
  const hasActive = backends.some((backend) => isUsable(backend) && !backend.isStandby);
  const usable = backends.filter((backend) => isUsable(backend) && !(hasActive && backend.isStandby));
  const total = totalWeight(usable);
  return Array.from(groupBy(usable, keyOf), ([key, same]) => ({
    key,
    backend: same[0],
    share: totalWeight(same) / total,
  }));
}

function withRemovals(headers: Map<string, string>, edits: readonly HeaderEdit[]): Record<string, string | null> {
  return Object.fromEntries([...edits.map(({ name }) => [name.toLowerCase(), null]), ...headers]);
}

function receivedHeaders(backend: Backend, edits: readonly HeaderEdit[], probe: Probe): Map<string, string> {
  const host = probe.headers.get('host')?.toLowerCase() ?? authority(probe.scheme, probe.host, probe.port);
  const headers = new Map([...probe.headers, ['host', host]]);
  const client = formatAddress(probe.client);
  const values: Record<string, string> = {
    'x-forwarded-for': client,
    'x-forwarded-host': host,
    'x-forwarded-port':
      (backend.traits.forwardedHeaders?.value.takesPortFromHost && /:(\d+)$/.exec(host)?.[1]) || String(probe.port),
    'x-forwarded-proto': probe.scheme,
    forwarded: `for=${client.includes(':') ? `"[${client}]"` : client};host=${host};proto=${probe.scheme}`,
  };
  const { policy, headers: names = [], strips = [], addsClientLast } = backend.traits.forwardedHeaders?.value ?? {};
  for (const name of strips) headers.delete(name);
  if (addsClientLast) headers.delete('x-forwarded-for');
  const appends = (name: string) => policy === 'append' || (addsClientLast && name === 'x-forwarded-for');
  const write = (name: string) => {
    const sent = headers.get(name);
    if (policy === 'never' || (policy === 'if-none' && sent !== undefined)) return;
    headers.set(name, appends(name) && sent !== undefined ? `${sent}, ${values[name]}` : (values[name] ?? ''));
  };
  // Proxies append the client's address as the request leaves, after any edits.
  const isLate = (name: string) => name === 'x-forwarded-for' && (policy !== 'replace' || addsClientLast);
  for (const name of names) if (!isLate(name)) write(name);
  applyEdits(headers, edits, client);
  for (const name of names) if (isLate(name)) write(name);
  return headers;
}

function forwarded(action: Forward, backend: Backend, { handler, rewrite }: Rule, probe: Probe): Partial<Outcome> {
  const requestEdits = [...handler.requestHeaders, ...(backend.requestHeaders ?? [])];
  const responseEdits = [...handler.responseHeaders, ...(backend.responseHeaders ?? [])];
  const request = receivedHeaders(backend, requestEdits, probe);
  const host = action.host ?? request.get('host');
  request.delete('host');
  const response = new Map<string, string>();
  const affinity = backend.traits.affinity?.value;
  if (affinity?.kind === 'cookie') response.set('set-cookie', `${affinity.name ?? '<generated name>'}=<pod>`);
  applyEdits(response, responseEdits);
  const shownEdits = requestEdits.filter(({ name }) => name.toLowerCase() !== 'host');
  return {
    path: applyRewrite(rewrite, probe.path) + probe.query,
    host,
    backendTls: backend.tls !== undefined,
    requestHeaders: withRemovals(request, shownEdits),
    responseHeaders: withRemovals(response, responseEdits),
  };
}

function resultOf(rule: Rule, probe: Probe): Outcome {
  const { action, guards } = rule.handler;
  const refusing = guards.find((guard) => refuses(guard, probe));
  if (refusing) return { action: 'deny', guards: [describeGuard(refusing)] };
  const guarded = guards.length > 0 ? { guards: guards.map(describeGuard) } : {};
  if (action.kind === 'redirect')
    return {
      action: 'redirect',
      status: redirectStatus(action, probe),
      location: redirectLocation(action, rule, probe),
      ...guarded,
    };
  if (action.kind === 'deny' && action.answer) return { action: 'deny', status: action.answer.status, ...guarded };
  if (!('backends' in action)) return { action: action.kind };
  const shares = sharesOf(action.backends, ({ namespace, name, port }) => `${namespace}/${name}:${port}`);
  const [first] = shares;
  if (!first) return { action: 'error' };
  const backends = shares.map(({ backend, share }) => ({
    namespace: backend.namespace || 'default',
    service: backend.name,
    port: backend.port ?? null,
    share,
  }));
  const failing = errorShare(action.backends);
  const details = action.kind === 'forward' ? forwarded(action, first.backend, rule, probe) : {};
  return { action: action.kind, backends, ...(failing > 0 ? { errorShare: failing } : {}), ...details, ...guarded };
}

/** What the rule that won does with a request. */
export function outcomeOf(rule: Rule | undefined, probe: Probe): Outcome {
  if (!rule) return { action: 'no-route' };
  const decided = Object.assign(locate(rule.handler.origin), { match: describeMatch(rule.match), listener: rule.via });
  return { ...resultOf(rule, probe), rule: decided };
}

/** Unread input can put dozens on one host. */
const maxGuardsShown = 6;

/** One line: `forward to shop/web:80 as /cart`. */
export function describeOutcome(outcome: Outcome): string {
  const { action, backends, path, status, location, guards, errorShare: failing } = outcome;
  const percent = (share: number) => `${Math.round(share * 1000) / 10}%`;
  const others = guards && guards.length > maxGuardsShown ? ` and ${guards.length - maxGuardsShown} more` : '';
  const behind = guards ? ` behind ${guards.slice(0, maxGuardsShown).join(', ')}${others}` : '';
  if (action === 'deny' && status) return `${status} from the proxy${behind}`;
  if (action === 'deny') return guards ? `denied by ${guards.join(', ')}` : 'denied';
  if (action === 'redirect') return `${status} redirect to ${location}${behind}`;
  if (!backends) return action === 'error' ? 'error (no backend)' : 'no route';
  const targets = backends.map(
    ({ namespace, service, port, share }) =>
      `${namespace}/${service}:${port ?? '?'}${share < 1 ? ` ${percent(share)}` : ''}`,
  );
  return `${action} to ${targets.join(', ')}${path ? ` as ${path}` : ''}${behind}${failing ? ` (${percent(failing)} fail)` : ''}`;
}
