// The middlewares that are a guard or a trait. A Middleware holds one, under the key of its type.

import { asObject, listAt, orNothing } from '../../../src/kit/base.ts';
import { inputFindings } from '../../../src/kit/dialect.ts';
import {
  type AddressSet,
  addressSet,
  formatDuration,
  guardsOfKind,
  parseCidrOrMapped,
  parseDuration,
  toCidrs,
} from '../../../src/kit/ir.ts';
import type { Field } from '../../../src/kit/manifests.ts';
import { type Codec, integer, mapped, Section, type TwoWay, trait } from '../../../src/kit/tables.ts';
import { docs } from '../api.ts';
import { keptFields, loginFields, rateBurst } from '../extras.ts';
import type { Scope } from '../lift/objects.ts';
import { cors } from './headers.ts';
import { basicAuth, forwardAuth, ownFields } from './logins.ts';
import { opaqueMiddleware } from './step.ts';

const page = (name: string) => docs(`http/middlewares/${name}`);

/** A whole number of seconds, or a Go duration. */
export function readDuration(field: Field): number | undefined {
  const value = field.nameOrNumber();
  if (value === undefined) return undefined;
  return /^\d+$/.test(String(value))
    ? Number(value) * 1000
    : (parseDuration(String(value)) ?? field.invalid('expected a duration such as 30s'));
}

const rangesOf = (list: Field) =>
  list
    .get('sourceRange')
    .strings()
    .map((text) => parseCidrOrMapped(text.trim()));

export function allowListProblem(list: Field): string | undefined {
  const ranges = rangesOf(list);
  return ranges.length === 0 || ranges.includes(undefined)
    ? 'Its allow list is empty, or has something that is no address.'
    : undefined;
}

const allowList: TwoWay<Scope> = {
  carries: ['address'],
  link: page('ipallowlist'),
  read(origin) {
    const allowed = addressSet(rangesOf(origin).filter((range) => range !== undefined));
    const strategy = asObject(origin.get('ipStrategy').raw());
    const extras = keptFields(loginFields, origin, ['rejectStatusCode']);
    // The list then tests X-Forwarded-For, which only the entry point's trusted proxies may set.
    const isForwarded = !!strategy.depth || listAt(strategy.excludedIPs).length > 0 || !!strategy.ipv6Subnet;
    const forwarded = isForwarded ? [{ ...opaqueMiddleware(origin), name: 'ipStrategy of an allow list' }] : [];
    return { guards: [{ kind: 'address', origin, allowed }, ...forwarded], extras };
  },
};

const rateLimit: TwoWay<Scope> = {
  carries: ['rate'],
  link: page('ratelimit'),
  limits: 'For each client address, in each Traefik pod.',
  read(origin) {
    const [requests, burst] = [origin.get('average').integer(), origin.get('burst').integer() || 1];
    const periodMs = readDuration(origin.get('period')) || 1000;
    if (!requests) return void origin.ignore();
    if (origin.leftovers().length > 0) return { guards: [opaqueMiddleware(origin)] };
    const extras = rateBurst.of(burst === requests ? undefined : burst, origin);
    return { guards: [{ kind: 'rate', origin, requests, periodMs }], extras };
  },
  write({ handler, context }) {
    const [guard] = guardsOfKind(handler.guards, 'rate');
    if (!guard) return undefined;
    const own = handler.extras.filter(({ origin }) => origin === guard.origin);
    const burst = context.carryExtra(own, rateBurst) ?? guard.requests;
    return { average: guard.requests, period: formatDuration(guard.periodMs), burst };
  },
  refuses: (guard) =>
    guard.kind === 'rate' && guard.requests === 0 ? { cause: 'To Traefik a rate of 0 is no limit.' } : undefined,
};

/** No client has this address, and Traefik drops a router whose list is empty. */
export const sourceRange = (allowed: AddressSet) => orNothing(toCidrs(allowed)) ?? ['0.0.0.0/32'];

export const checks = new Section<Scope>('Middleware', page('overview'), {
  ipAllowList: {
    ...allowList,
    limits: 'With an ipStrategy it comes back only to Traefik.',
    write({ handler, context }) {
      const [guard] = guardsOfKind(handler.guards, 'address');
      return guard && { sourceRange: sourceRange(guard.allowed), ...ownFields(guard, handler, context) };
    },
  },
  ipWhiteList: allowList,
  rateLimit,
  basicAuth,
  forwardAuth,
  plugin: {
    carries: ['opaque'],
    limits: 'Like digestAuth, inFlightReq and any unknown type, it comes back only to Traefik.',
    read: (origin) => ({ guards: [opaqueMiddleware(origin)] }),
  },
});

/** The other fields of a middleware that is partly a trait are named, since they do not travel. */
function noting(row: TwoWay<Scope>): TwoWay<Scope> {
  return {
    ...row,
    read(origin, scope) {
      const meaning = row.read?.(origin, scope);
      for (const field of origin.members().filter(({ isTaken }) => !isTaken)) {
        field.ignore();
        scope.context.report(inputFindings['field-not-carried'], field);
      }
      return meaning;
    },
  };
}

const below = (
  key: string,
  read: (value: number) => number | undefined,
  write: (value: number) => number,
): Codec<number> => ({
  read: (field) => mapped(integer(), read, write).read(field.get(key)),
  write: (value) => (value > 0 ? { [key]: write(value) } : undefined),
});

export const tuning = new Section<Scope>('Middleware', page('overview'), {
  headers: cors,
  buffering: noting(
    trait(
      'bodyLimitBytes',
      below(
        'maxRequestBodyBytes',
        (bytes) => bytes,
        (bytes) => bytes,
      ),
      {
        link: page('buffering'),
        limits: 'Traefik then holds back each request and response until it is whole.',
      },
    ),
  ),
  retry: noting(
    trait(
      'retries',
      below(
        'attempts',
        (attempts) => attempts - 1,
        (retries) => retries + 1,
      ),
      { link: page('retry') },
    ),
  ),
});
