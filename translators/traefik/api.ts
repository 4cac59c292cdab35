// Traefik's own kinds, and the names by which it knows them.

import type { Endpoint } from '../../src/kit/ir.ts';
import type { ObjectName } from '../../src/kit/manifests.ts';
import { annotations, declare, type Field, type Kind, type KindName, refersTo } from '../../src/kit/manifests.ts';
import { classAnnotation } from '../shared/ingress/class.ts';

export const vocabulary = 'traefik';
export const group = 'traefik.io';
/** Traefik 3 no longer watches it, so an object in it is for Traefik 2. */
export const oldGroup = 'traefik.containo.us';
export const gatewayController = 'traefik.io/gateway-controller';
export const ingressController = 'traefik.io/ingress-controller';
export const annotationPrefix = 'traefik.ingress.kubernetes.io/';
export const title = 'Traefik 3.7';
export const usualClass = 'traefik';
/** Ends the full name of an object of Traefik's own kinds. */
export const ownProvider = '@kubernetescrd';
/** The service of a router that only redirects. By itself it answers 418. */
export const noService = 'noop@internal';

export const docs = (page: string) => `https://doc.traefik.io/traefik/reference/routing-configuration/${page}/`;

export const inBothGroups = (...kinds: string[]) =>
  kinds.flatMap((kind) => [group, oldGroup].map((one): KindName => [one, kind]));

export const ownKind = (kind: string) => ({ group, version: 'v1alpha1', kind });

/** What routers name. None has a target of its own. */
export const referredKinds = [
  'Middleware',
  'MiddlewareTCP',
  'TraefikService',
  'ServersTransport',
  'ServersTransportTCP',
  'TLSOption',
  'TLSStore',
] as const;

export type ReferredKind = (typeof referredKinds)[number];

const names = (...paths: string[]) => paths.map((path) => `spec.${path}.name`);
const entries = ['weighted.services.*', 'mirroring', 'mirroring.mirrors.*', 'failover.service', 'failover.fallback'];

const references: Partial<Record<ReferredKind, Parameters<typeof refersTo>[0]>> = {
  Middleware: {
    Middleware: names('chain.middlewares.*'),
    Service: names('errors.service'),
    Secret: ['spec.basicAuth.secret', 'spec.digestAuth.secret'],
  },
  TraefikService: {
    Service: names(...entries),
    ServersTransport: entries.map((entry) => `spec.${entry}.serversTransport`),
  },
  ServersTransport: {
    Secret: ['spec.rootCAs.*.secret', 'spec.rootCAsSecrets.*', 'spec.certificatesSecrets.*'],
    ConfigMap: ['spec.rootCAs.*.configMap'],
  },
  TLSOption: { Secret: ['spec.clientAuth.secretNames.*'] },
  TLSStore: { Secret: ['spec.defaultCertificate.secretName', 'spec.certificates.*.secretName'] },
};

/** The class of an IngressRoute. The field beats the annotation. */
export function routeClass(object: Field): { name?: string; origin?: Field } {
  const fields = [object.at('spec', 'ingressClassName'), annotations(object).get(classAnnotation)];
  const [origin] = fields.filter((field) => field.text());
  return { name: origin?.text(), origin };
}

const route = (kind: string, middleware: ReferredKind) =>
  declare(inBothGroups(kind), {
    role: 'route',
    ...refersTo({
      Service: names('routes.*.services.*'),
      [middleware]: names('routes.*.middlewares.*'),
      ServersTransport: ['spec.routes.*.services.*.serversTransport'],
      TLSOption: names('tls.options'),
      Secret: ['spec.tls.secretName'],
    }),
    needsOneOf: ['spec.routes'],
    classOf: (object) => routeClass(object).name,
  });

export const ownKinds: readonly Kind[] = [
  ...route('IngressRoute', 'Middleware'),
  ...route('IngressRouteTCP', 'MiddlewareTCP'),
  ...declare(inBothGroups('IngressRouteUDP'), { role: 'route', needsOneOf: ['spec.routes'] }),
  ...referredKinds.flatMap((kind) =>
    declare(inBothGroups(kind), { role: 'policy', ...refersTo(references[kind] ?? {}) }),
  ),
];

/** https://github.com/traefik/traefik/blob/v3.7.1/pkg/provider/configuration.go, Normalize */
export const normalName = (text: string) =>
  text
    .split(/[^a-z0-9]+/i)
    .filter(Boolean)
    .join('-');

/** A port that Traefik takes for TLS unless it is told the scheme. */
export const looksSecure = ({ port, portName }: Endpoint) => port === 443 || !!portName?.startsWith('https');

/** Two objects with one id are the same to Traefik. */
export const idOf = (kind: string, { namespace, name }: ObjectName) => `${kind} ${normalName(`${namespace}-${name}`)}`;
