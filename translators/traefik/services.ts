// How Traefik reaches a Service: the fields of an entry of `services`, and of the ServersTransport that it names.

import { memberOf } from '../../src/kit/base.ts';
import {
  type BackendTls,
  backendsOf,
  clientAddress,
  type Endpoint,
  formatDuration,
  isUsable,
  type Traits,
  trustKeys,
  written,
} from '../../src/kit/ir.ts';
import type { Field } from '../../src/kit/manifests.ts';
import { type Codec, defaultsOf, mapped, rowsOf, Section, type TwoWay, trait } from '../../src/kit/tables.ts';
import { docs, normalName } from './api.ts';
import { claimFields, cookieFields, keptFields, serviceFields } from './extras.ts';
import { readDuration } from './middlewares/table.ts';

const sameSites = { lax: 'Lax', strict: 'Strict', none: 'None' } as const;

export function stickyTraits(
  origin: Field,
  cookie: { name?: string; maxAge?: number; path?: string; sameSite?: string },
): Traits {
  const { name, maxAge = 0, path, sameSite = '' } = cookie;
  const value = { kind: 'cookie', name: name || undefined, ttlSeconds: maxAge > 0 ? maxAge : undefined, path } as const;
  return { affinity: { origin, value }, cookieSameSite: written(memberOf(sameSites, sameSite.toLowerCase()), origin) };
}

const sticky: TwoWay = {
  carries: ['affinity', 'cookieSameSite'],
  defaults: { affinity: { value: { kind: 'none' } } },
  limits: 'A cookie, or the client address as strategy hrw. It holds within one Service of a split.',
  read(origin) {
    if (!origin.present) return undefined;
    const [name, path, sameSite] = ['name', 'path', 'sameSite'].map((key) => origin.get(key).string());
    const maxAge = origin.get('maxAge').integer(Number.MIN_SAFE_INTEGER);
    const extras = keptFields(cookieFields, origin, ['secure', 'httpOnly', 'domain']);
    return { traits: stickyTraits(origin, { name, maxAge, path, sameSite }), extras };
  },
  write(writing) {
    const { backend, context, handler } = writing;
    const affinity = writing.traits.affinity?.value;
    if (!backend || affinity?.kind !== 'cookie') return undefined;
    writing.carry('affinity');
    if (backendsOf(handler.action).filter(isUsable).length > 1)
      writing.approximate(
        'affinity',
        'A client keeps its pod within each Service, and may be sent to any Service of the split.',
      );
    const sameSite = writing.carry('cookieSameSite')?.value.toLowerCase();
    // Browsers drop a SameSite=None cookie that is not Secure.
    const own = {
      secure: sameSite === 'none' || undefined,
      httpOnly: true,
      ...claimFields(cookieFields, backend.extras, context),
    };
    return { name: affinity.name, maxAge: affinity.ttlSeconds, path: affinity.path, sameSite, ...own };
  },
};

const algorithms = { wrr: 'round-robin', p2c: 'least-request' } as const;

const strategy: TwoWay = {
  carries: ['algorithm'],
  defaults: { algorithm: { value: 'round-robin' } },
  limits: 'Round robin, or the less busy of two pods.',
  read(origin) {
    const name = origin.oneOf(['wrr', 'RoundRobin', 'p2c', 'hrw', 'leasttime']);
    if (name === 'hrw') return { traits: { affinity: { origin, value: { kind: 'client-ip' } } } };
    if (name === 'leasttime')
      return { extras: serviceFields.of({ strategy: name }, origin, { name: 'strategy leasttime' }) };
    return name && { traits: { algorithm: { origin, value: memberOf(algorithms, name) ?? 'round-robin' } } };
  },
  write(writing) {
    const { affinity, algorithm } = writing.traits;
    if (affinity?.value.kind === 'client-ip') return writing.carry('affinity') && 'hrw';
    const name = algorithm?.origin && Object.entries(algorithms).find(([, value]) => value === algorithm.value)?.[0];
    return name && writing.carry('algorithm') && name;
  },
};

export const serviceEntry = new Section('services entry', docs('kubernetes/crd/http/service'), {
  'sticky.cookie': sticky,
  strategy,
});

const duration: Codec<number> = { read: readDuration, write: formatDuration };

export const transport = new Section('ServersTransport', docs('kubernetes/crd/http/serverstransport'), {
  'forwardingTimeouts.dialTimeout': trait('connectTimeoutMs', duration, { default: 30_000 }),
  'forwardingTimeouts.responseHeaderTimeout': {
    ...trait(
      'timeout',
      mapped(
        duration,
        (ms) => ({ kind: 'idle' as 'idle' | 'deadline', ms }),
        ({ ms }) => ms,
      ),
      {
        default: { kind: 'idle', ms: 0 },
        limits: 'It limits the wait for the headers of a response, and no later silence.',
      },
    ),
    write(writing) {
      const ms = writing.carryWritten('timeout')?.value.ms;
      return ms ? formatDuration(ms) : undefined;
    },
  },
});

export const mirroring = new Section('TraefikService', docs('kubernetes/crd/http/traefikservice'), {
  'mirroring.mirrors': { carries: ['mirrors'], limits: 'In whole percents, to Services of the same namespace.' },
});

export const tlsOption = new Section('TLSOption', docs('kubernetes/crd/tls/tlsoption'), {
  clientAuth: {
    carries: ['client-certificate'],
    limits: 'For a whole host that is named exactly, with no check of names.',
  },
});

/** What Traefik calls the entry of a TraefikService or of a split. */
export const portKey = ({ namespace, name, port, portName }: Endpoint) =>
  normalName(`${namespace}-${name}-${port ?? portName}`);

/** Equal for the same TLS to a backend. */
export const tlsKey = (tls: BackendTls | undefined) =>
  tls
    ? [tls.serverName ?? '', tls.verify ? [...trustKeys(tls.verify.authorities), ...tls.verify.names] : 'unverified']
    : null;

export const realAddress = { operation: 'set', name: 'X-Real-IP', value: [clientAddress], isDefault: true } as const;

export const defaultTraits: Traits = {
  ...defaultsOf(rowsOf(serviceEntry, transport)),
  forwardedHeaders: {
    value: {
      policy: 'replace',
      takesPortFromHost: true,
      addsClientLast: true,
      headers: ['x-forwarded-for', 'x-forwarded-host', 'x-forwarded-port', 'x-forwarded-proto'],
    },
  },
};
