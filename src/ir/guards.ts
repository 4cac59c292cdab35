import { unique } from '../base/collections.ts';
import { canonicalJson, type Json } from '../base/json.ts';
import type { Where } from '../source/location.ts';
import type { ObjectName } from '../source/manifest.ts';
import type { Origin } from '../source/origin.ts';
import { type AddressSet, complement, everyAddress, subtract, toCidrs } from './addresses.ts';
import type { PrivateService } from './exposure.ts';
import type { Authority } from './model.ts';
import type { ProxyTrust } from './traits.ts';

/**
 * A condition that a request must pass. A target carries it, or the rule is closed.
 * An `address` or a `rate` with a `vocabulary` is a rule of that cloud's firewall, which goes on enforcing it.
 */
export type Guard = { readonly origin: Origin } & (
  | { readonly kind: 'address'; readonly allowed: AddressSet; readonly vocabulary?: string }
  /** For each client address. */
  | { readonly kind: 'rate'; readonly requests: number; readonly periodMs: number; readonly vocabulary?: string }
  /** A token passes if any provider accepts it. */
  | { readonly kind: 'jwt'; readonly providers: readonly JwtProvider[] }
  /** `secret` holds an htpasswd file under `key`. */
  | { readonly kind: 'basic-auth'; readonly secret: ObjectName; readonly key: string }
  /** Another server decides, asked with `method` if it needs one. `responseHeaders` of its answer go on to the backend. */
  | {
      readonly kind: 'external-auth';
      readonly url: string;
      readonly method?: string;
      readonly responseHeaders: readonly string[];
    }
  /** With no `names`, any certificate of the authorities passes. */
  | {
      readonly kind: 'client-certificate';
      readonly authorities: readonly Authority[];
      readonly names: readonly string[];
    }
  /**
   * The balancer has no public address. `isInferred`: a status or a name suggests it, and no manifest asks for it.
   * `isShownByAddress`: an address or the controller's Service shows it, and not the route's own class.
   */
  | {
      readonly kind: 'private-network';
      readonly isInferred?: boolean;
      readonly isShownByAddress?: boolean;
      readonly service?: PrivateService;
    }
  /** The allow lists test the address that a proxy in front reports, in `header` or else by the PROXY protocol. */
  | { readonly kind: 'trusted-proxy'; readonly header?: string; readonly proxies: AddressSet; readonly hops?: number }
  /** A cloud firewall policy, whose rules the input does not show. */
  | { readonly kind: 'firewall'; readonly vocabulary: string; readonly name: string }
  /**
   * Anything else that is or might be a guard. Only a target of the same vocabulary can carry it, from `value`.
   * `needsLogin`: a request without credentials is known to be refused.
   */
  | {
      readonly kind: 'opaque';
      readonly vocabulary: string;
      readonly name: string;
      readonly value: Json;
      readonly needsLogin?: boolean;
      /** It stands for input that could not be read, and that may hold a guard. */
      readonly unread?: Where;
      /** Why it is unknown, and how to make it known, for the finding that closes its rules. */
      readonly note?: { readonly cause: string; readonly remedy: string };
      /** What to do about a rule that it closes, if that is not to make the same check elsewhere. */
      readonly remedy?: string;
    }
);

export type GuardKind = Guard['kind'];
export type GuardOf<K extends GuardKind> = Extract<Guard, { kind: K }>;

export interface JwtProvider {
  readonly issuer?: string;
  readonly audiences: readonly string[];
  readonly keys:
    | { readonly kind: 'remote'; readonly uri: string }
    /** `jwks` is there when the input shows the key; `secret` when a Secret holds it as a certificate. */
    | { readonly kind: 'public'; readonly jwks?: string; readonly secret?: ObjectName }
    | { readonly kind: 'shared-secret'; readonly secret: ObjectName };
  /** Where a token is looked for, besides `Authorization: Bearer`. */
  readonly cookies: readonly string[];
  readonly parameters: readonly string[];
}

export function guardsOfKind<K extends GuardKind>(guards: readonly Guard[], kind: K): GuardOf<K>[] {
  return guards.filter((guard): guard is GuardOf<K> => guard.kind === kind);
}

export function hasGuard(guards: readonly Guard[], kind: GuardKind): boolean {
  return guards.some((guard) => guard.kind === kind);
}

/** Those of `guards` that `others` has no equal of. */
export function lackingGuards(guards: readonly Guard[], others: readonly Guard[]): Guard[] {
  if (guards.length === 0) return [];
  const keys = new Set(others.map(guardKey));
  return guards.filter((guard) => !keys.has(guardKey(guard)));
}

/** What the same proxies mean to a backend, which has no allow list to test. */
export function trustOf({ header, proxies, hops }: GuardOf<'trusted-proxy'>): ProxyTrust {
  return { header: header?.toLowerCase(), proxies: toCidrs(proxies), hops };
}

/** The clients that all the address guards let in. */
export function allowedAddresses(guards: readonly Guard[]): AddressSet {
  let allowed = everyAddress;
  for (const guard of guards) if (guard.kind === 'address') allowed = subtract(allowed, complement(guard.allowed));
  return allowed;
}

/** Equal for the same authority, wherever it is stored. */
export function authorityKey(authority: Authority): string {
  if (authority.pem !== undefined) return authority.pem.replace(/\s/g, '');
  return 'name' in authority ? `object ${authority.name}` : authority.kind;
}

/** Each certificate of a PEM bundle. */
export function certificatesIn(pem: string): string[] {
  return unique(pem.match(/-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----/g) ?? []).map((one) => `${one}\n`);
}

/** An authority for each certificate of a bundle. */
export function singleAuthorities(authority: Authority): Authority[] {
  const parts = certificatesIn(authority.pem ?? '');
  return parts.length > 1 ? parts.map((pem) => ({ kind: 'inline', pem })) : [authority];
}

/** Equal for the same certificates, however they are bundled. */
export function trustKeys(authorities: readonly Authority[]): string[] {
  return unique(authorities.flatMap(singleAuthorities).map(authorityKey)).sort();
}

function providerKey({ issuer, audiences, keys }: JwtProvider): unknown {
  const material = keys.kind === 'remote' ? keys.uri : (keys.kind === 'public' && keys.jwks) || keys.secret;
  return [issuer, audiences.toSorted(), keys.kind, material];
}

const guardKeys = new WeakMap<Guard, string>();

/** Equal for guards that admit the same requests. */
export function guardKey(guard: Guard): string {
  const key = guardKeys.get(guard) ?? keyOf(guard);
  guardKeys.set(guard, key);
  return key;
}

function keyOf(guard: Guard): string {
  const { origin: _, ...content } = guard;
  switch (guard.kind) {
    case 'address':
      return `address ${guard.allowed.join()}`;
    case 'rate':
      return `rate ${guard.requests} ${guard.periodMs}`;
    case 'private-network':
      return guard.kind;
    case 'trusted-proxy':
      return `${guard.kind} ${guard.header?.toLowerCase()} ${guard.hops} ${guard.proxies.join()}`;
    case 'opaque':
      return canonicalJson([guard.vocabulary, guard.name, guard.value]);
    case 'jwt':
      return `jwt ${guard.providers.map((provider) => canonicalJson(providerKey(provider))).sort()}`;
    case 'client-certificate':
      return canonicalJson([guard.kind, trustKeys(guard.authorities), guard.names.toSorted()]);
    case 'external-auth':
      // One Service has several names.
      return canonicalJson({ ...content, url: guard.url.replace(/\.svc(?:\.cluster\.local)?(?::80\b)?/, '.svc') });
    case 'basic-auth':
      return canonicalJson([guard.kind, guard.secret]);
    default:
      return canonicalJson(content);
  }
}

/** For reports. It never shows an opaque guard's value, which may hold a credential. */
export function describeGuard(guard: Guard): string {
  switch (guard.kind) {
    case 'address':
      return `allow list ${toCidrs(guard.allowed).join(' ') || '(empty)'}`;
    case 'rate':
      return `rate limit of ${guard.requests} requests in ${guard.periodMs / 1000}s`;
    case 'firewall':
      return `firewall policy ${guard.name}`;
    case 'opaque':
      return guard.name;
    default:
      return guardNouns[guard.kind];
  }
}

export const guardNouns: Record<GuardKind, string> = {
  address: 'allow list',
  rate: 'rate limit',
  jwt: 'JWT check',
  'basic-auth': 'basic authentication',
  'external-auth': 'external authentication',
  'client-certificate': 'client certificate check',
  'private-network': 'private address',
  'trusted-proxy': 'trusted proxy',
  firewall: 'cloud firewall policy',
  opaque: 'vendor-specific or unknown guard',
};

/** A rate limit in one of a platform's units, shortest first, that lets in no more at once or over time. */
export function noLooserRate({ requests, periodMs }: GuardOf<'rate'>, unitsMs: Readonly<Record<string, number>>) {
  const units = Object.entries(unitsMs);
  const [shorter, shorterMs = 0] = units.findLast(([, ms]) => ms <= periodMs) ?? [];
  const scaled = Math.floor((requests * shorterMs) / periodMs);
  if (scaled > 0) return { requests: scaled, unit: shorter, isExact: shorterMs === periodMs };
  return { requests, unit: units.find(([, ms]) => ms >= periodMs)?.[0], isExact: false };
}
