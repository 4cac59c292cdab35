import { atLeast, type Profile, type Settings } from '../../../src/kit/dialect.ts';
import { subdomain } from '../../../src/kit/manifests.ts';
import { byConditionsOn, byHost, byPathKind, byPathLength } from '../../../src/kit/matching.ts';
import { rowsWhere } from '../../../src/kit/tables.ts';
import { standard } from './extras.ts';
import { gatewaySettings } from './settings.ts';
import { standardRows } from './table.ts';

export const gatewayGroup = 'gateway.networking.k8s.io';

/** The parts of Gateway API that an implementation may lack, beyond what a `Profile` says. */
export interface GatewayFeatures {
  readonly grpcRoute: boolean;
  readonly listenerSet: boolean;
  /** Whether a policy can target one listener of a ListenerSet. If not, listeners that need one stay on the Gateway. */
  readonly listenerSetPolicies: boolean;
  readonly parentPort: boolean;
  readonly ruleNames: boolean;
  /** For one rule, where the profile has the row. */
  readonly mirrors: number;
  readonly mirrorPercent: boolean;
  /** When the standard BackendTLSPolicy is written: for all TLS to a backend, or only if the source verifies it. */
  readonly backendTlsPolicy: 'always' | 'verified' | false;
  /** A ConfigMap may hold only one CA certificate. */
  readonly singleCas?: boolean;
  /** A BackendTLSPolicy may name a Secret for its CA. */
  readonly secretCas?: boolean;
  /** Whether TLS and HTTPS listeners can share a port. */
  readonly passthroughSharesPort: boolean;
  /** What a closed rule names: nothing, a Service that does not exist, or one that is written and selects no pod. */
  readonly closedRule: 'no-backend' | 'missing-service' | 'empty-service';
  /** Whether a connection reaches only the routes of the listener that its server name picked. */
  readonly routesByServerName: boolean;
  /** The listeners of a port share one list of rules, and a route that names one with a hostname loses its other hosts. */
  readonly joinsListeners?: boolean;
  /** It turns HTTP/2 off on listeners whose certificates overlap, so that no browser reuses a connection across them. */
  readonly dropsHttp2OnOverlap?: boolean;
  /** Whether one listener's missing Secret stops the whole Gateway, and not just that listener. */
  readonly stallsWithoutSecret: boolean;
  /** For one Gateway. What exceeds them goes to another; further listeners go to ListenerSets, where there are any. */
  readonly limits: { readonly listeners: number; readonly certificates: number; readonly hosts: number };
  readonly nameLength: number;
}

export interface GatewayProfile extends Profile {
  readonly features: GatewayFeatures;
}

/** What the CRD's rules accept as an Exact or PathPrefix value. */
export const pathSyntax =
  /^(?!.*(?:\/\/|\/\.\.?(?:\/|$)|%2[fF]))(?=.{1,1024}$)\/(?:[-A-Za-z0-9/._~!$&'()*+,;=:@]|%[0-9a-fA-F]{2})*$/;

/**
 * The specification leaves the rank of regexes open. Envoy Gateway and most others put them between exact and prefix.
 * https://github.com/envoyproxy/gateway/blob/main/internal/gatewayapi/sort.go
 */
const ranking = [
  byHost,
  byPathKind(['exact'], ['regex'], ['prefix', 'starts-with']),
  byPathLength,
  byConditionsOn('method'),
  byConditionsOn('header'),
  byConditionsOn('query'),
];

/** The standard channel of one Gateway API version. An implementation starts from this and takes away or adds. */
export function standardProfile(version: string): GatewayProfile {
  const since = (needed: string) => atLeast(version, needed);
  return {
    title: `Gateway API ${version}`,
    vocabularies: [standard],
    balancers: 'many',
    ports: 'any',
    hosts: { wildcard: 'many-labels', any: true },
    sitesIsolate: true,
    paths: {
      exact: true,
      prefix: true,
      directory: false,
      regex: { perHost: Infinity, length: 1024 },
      syntax: pathSyntax,
    },
    conditions: { method: true, header: true, query: true, regex: true },
    ranking,
    breaksTies: true,
    // The API server accepts a query or a fragment here, which no implementation reads as one.
    rewrites: {
      prefix: 'segment',
      full: true,
      regex: false,
      host: true,
      hostSyntax: subdomain,
      syntax: /^\/[^?#\s]{0,1023}$/,
    },
    redirects: { scope: 'any', statuses: since('1.5') ? [301, 302, 303, 307, 308] : [301, 302], port: true },
    headers: { add: true, copies: false, emptyValues: false, perBackend: true, most: 16, valueLength: 4096 },
    actions: since('1.5') ? ['passthrough', 'error', 'no-route'] : ['error', 'no-route'],
    httpsOnly: true,
    backends: {
      most: 16,
      ports: ['port'],
      otherNamespaces: true,
      multiCluster: false,
      // Implementations "should not" support it: https://gateway-api.sigs.k8s.io/reference/spec/#backendobjectreference
      externalNames: 'unknown',
      withoutPods: true,
      tls: since('1.4') ? 'verified' : 'none',
      protocols: ['http2', 'grpc'],
    },
    rows: rowsWhere(Object.values(standardRows), {
      'private-network': false,
      'client-certificate': since('1.5'),
      timeout: since('1.2'),
      cors: since('1.5'),
    }),
    defaults: { affinity: { value: { kind: 'none' } } },
    features: {
      grpcRoute: since('1.1'),
      listenerSet: since('1.5'),
      listenerSetPolicies: true,
      parentPort: since('1.1'),
      ruleNames: since('1.4'),
      mirrors: 8,
      mirrorPercent: since('1.3'),
      backendTlsPolicy: since('1.4') && 'always',
      passthroughSharesPort: true,
      closedRule: 'no-backend',
      routesByServerName: true,
      stallsWithoutSecret: false,
      limits: { listeners: 64, certificates: Infinity, hosts: Infinity },
      nameLength: 253,
    },
  };
}

/** Under `gateway.attachTo` no Gateway is written, so this takes away all that needs a listener or a class. */
export function forAttachedRoutes(profile: GatewayProfile, settings: Settings): GatewayProfile {
  if (!settings.of(gatewaySettings).attachTo) return profile;
  return {
    ...profile,
    balancers: 'one',
    sitesIsolate: false,
    guardRemedies: undefined,
    actions: profile.actions.filter((action) => action !== 'no-route'),
    rows: rowsWhere(profile.rows, { 'client-certificate': false, 'private-network': false, 'trusted-proxy': false }),
  };
}
