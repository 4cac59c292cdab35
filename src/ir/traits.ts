// Settings that tune how a backend is reached. Losing one changes behaviour, but opens nothing.

import type { Origin } from '../source/origin.ts';
import type { HeaderPart } from './headers.ts';
import type { Endpoint } from './model.ts';

export interface TraitValues {
  /** `idle` limits a silence; `deadline` limits the whole response. 0 is no limit. */
  timeout: { readonly kind: 'idle' | 'deadline'; readonly ms: number };
  /** The longest silence of a WebSocket or passthrough connection. */
  tunnelTimeoutMs: number;
  connectTimeoutMs: number;
  affinity: Affinity;
  cookieSameSite: 'Lax' | 'Strict' | 'None';
  algorithm: 'round-robin' | 'random' | 'least-request' | 'hash';
  health: HealthCheck;
  drainSeconds: number;
  /** The share of requests that is logged, from 0 to 1. */
  accessLog: number;
  /** How `headers` (lower case, of `forwarded` and `x-forwarded-*`) are written. */
  forwardedHeaders: {
    readonly policy: 'append' | 'replace' | 'if-none' | 'never';
    readonly headers: readonly string[];
    /** Others, in lower case, that the proxy removes from every request. Only `trace` shows them. */
    readonly strips?: readonly string[];
    /** X-Forwarded-Port is the one in the Host header, if that has one. Only `trace` shows it. */
    readonly takesPortFromHost?: boolean;
    /** With `replace`: the client's address is added to what a rule's edits leave of X-Forwarded-For. */
    readonly addsClientLast?: boolean;
  };
  /** The proxies in front whose word on the client's address is taken: in a header, or by the PROXY protocol. */
  addressHeader: ProxyTrust;
  proxyProtocol: ProxyTrust;
  /** Open connections for each client, and new ones in a period. */
  clientConnections: { readonly open?: number; readonly opened?: number; readonly periodMs?: number };
  /** Connections to one pod. */
  podConnections: number;
  /** 0 is no limit. */
  bodyLimitBytes: number;
  /** Further tries after a failed connection. */
  retries: number;
  /** Where a browser is redirected that a login refuses with 401. */
  signInUrl: readonly HeaderPart[];
  cors: Cors;
  mirrors: readonly { readonly endpoint: Endpoint; readonly percent: number }[];
}

export interface ProxyTrust {
  /** In lower case. */
  readonly header?: string;
  /** As CIDRs. */
  readonly proxies: readonly string[];
  readonly hops?: number;
}

export type Affinity =
  | { readonly kind: 'none' }
  /** No `name`: the platform picks one. No `ttlSeconds`: a session cookie. */
  | { readonly kind: 'cookie'; readonly name?: string; readonly ttlSeconds?: number; readonly path?: string }
  | { readonly kind: 'client-ip' }
  | { readonly kind: 'header'; readonly name: string };

/** What is left out is unknown, or not chosen by the user. */
export interface HealthCheck {
  readonly protocol: 'tcp' | 'http' | 'https' | 'http2' | 'grpc';
  /** A pod port. Absent: the serving port. */
  readonly port?: number;
  readonly path?: string;
  readonly host?: string;
  /** Inclusive ranges that pass. */
  readonly statuses?: readonly (readonly [number, number])[];
  readonly body?: string;
  readonly grpcService?: string;
  readonly intervalMs?: number;
  readonly timeoutMs?: number;
  readonly healthyAfter?: number;
  readonly unhealthyAfter?: number;
}

export interface Cors {
  /** `*` answers each page with its own origin, so it works with credentials too. */
  readonly origins: readonly string[];
  /** What the `*` of `https://*.example.com` stands for, if not any number of labels. */
  readonly wildcard?: 'one-label';
  readonly methods: readonly string[];
  readonly headers: readonly string[];
  readonly exposedHeaders: readonly string[];
  readonly credentials: boolean;
  readonly maxAgeSeconds: number;
}

/** A value with an `origin` was written there. One without is the platform's default. */
export interface Trait<T> {
  readonly value: T;
  readonly origin?: Origin;
}

export type TraitName = keyof TraitValues;

/** An absent trait is unknown: it is left to the implementation, or the input does not show it. */
export type Traits = { readonly [Name in TraitName]?: Trait<TraitValues[Name]> };

/** For lifters: the trait that `origin` wrote, or else `fallback`. */
export function written<T>(value: T | undefined, origin: Origin, fallback?: Trait<T>): Trait<T> | undefined {
  return value === undefined ? fallback : { value, origin };
}

/** `base` with each trait that `own` has. It copies only then, so that most backends share their platform's defaults. */
export function overlaid(base: Traits, own: Traits): Traits {
  const present = Object.entries(own).filter(([, trait]) => trait);
  return present.length === 0 ? base : { ...base, ...Object.fromEntries(present) };
}
