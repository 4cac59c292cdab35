// The scheme and the ServersTransport of a backend.

import { orNothing } from '../../../src/kit/base.ts';
import {
  type Authority,
  type Backend,
  type BackendTls,
  type Cluster,
  type Endpoint,
  type Guard,
  overlaid,
} from '../../../src/kit/ir.ts';
import { type Field, type ObjectName, readName } from '../../../src/kit/manifests.ts';
import { looksSecure, vocabulary } from '../api.ts';
import { keptFields, transportFields, usualTransport } from '../extras.ts';
import { defaultTraits, transport } from '../services.ts';
import { type Reference, type Scope, unseenGuard } from './objects.ts';

/** Traefik takes a CA from either key, and prefers the first. */
export function authorityIn(kind: 'Secret' | 'ConfigMap', name: ObjectName, cluster: Cluster): Authority {
  return { kind, ...name, pem: cluster.data(kind, name, 'tls.ca') ?? cluster.data(kind, name, 'ca.crt') };
}

const system: BackendTls['verify'] = { authorities: [{ kind: 'system' }], names: [] };

function readTransport(spec: Field, cluster: Cluster) {
  const authority = (kind: 'Secret' | 'ConfigMap', field: Field) =>
    field.string() ? [authorityIn(kind, { namespace: spec.manifest.namespace, name: readName(field) }, cluster)] : [];
  const authorities = [
    ...spec.get('rootCAsSecrets').list((name) => authority('Secret', name)),
    ...spec
      .get('rootCAs')
      .list((entry) => [
        ...authority('Secret', entry.get('secret')),
        ...authority('ConfigMap', entry.get('configMap')),
      ]),
  ].flat();
  const serverName = spec.get('serverName').string() || undefined;
  const verify = {
    authorities: orNothing(authorities) ?? [{ kind: 'system' } as const],
    names: serverName ? [serverName] : [],
  };
  const tls: BackendTls = {
    origin: spec,
    serverName,
    verify: spec.get('insecureSkipVerify').boolean() ? undefined : verify,
  };
  const { traits } = transport.read(spec, undefined);
  const asksHttp2 = spec.get('disableHTTP2').takeIf(false);
  for (const field of spec
    .get('forwardingTimeouts')
    .members()
    .filter(({ isTaken }) => !isTaken))
    field.ignore();
  const extras = keptFields(transportFields, spec, [
    'disableHTTP2',
    'maxIdleConnsPerHost',
    'minVersion',
    'maxVersion',
    'cipherSuites',
  ]);
  // A client certificate, or a check of the backend's identity.
  const guards = spec.leftovers().map(
    (origin): Guard => ({
      kind: 'opaque',
      origin,
      vocabulary,
      name: `ServersTransport ${origin.key}`,
      value: origin.raw() ?? null,
    }),
  );
  return {
    tls,
    traits,
    asksHttp2,
    guards,
    extras: extras.filter(({ origin }) => !asksHttp2 || origin !== spec.get('disableHTTP2')),
  };
}

export interface Reach extends Pick<Backend, 'tls' | 'protocol' | 'traits' | 'extras'> {
  readonly guards: readonly Guard[];
  readonly problem?: string;
}

/** `scheme` is what was written, if anything. */
export function readReach(
  endpoint: Endpoint,
  origin: Field,
  scheme: string | undefined,
  named: Reference | undefined,
  scope: Scope,
): Reach {
  const { context, objects, installation } = scope;
  const found = named && objects.find('ServersTransport', named, installation);
  const own =
    found && 'manifest' in found
      ? objects.read(found.manifest, (spec) => readTransport(spec, context.cluster))
      : undefined;
  const isSecure = scheme ? scheme === 'https' : looksSecure(endpoint);
  const usual = { origin, verify: installation.isOn('serverstransport.insecureskipverify') ? undefined : system };
  const isKnown = !scheme || ['http', 'https', 'h2c'].includes(scheme);
  return {
    tls: isSecure ? (own?.tls ?? usual) : undefined,
    protocol: scheme === 'h2c' || (isSecure && own?.asksHttp2) ? 'http2' : undefined,
    traits: overlaid(defaultTraits, own?.traits ?? {}),
    extras: own?.extras ?? (isSecure && !named ? usualTransport.of(true, origin) : []),
    guards: own?.guards ?? (named ? [unseenGuard('ServersTransport', named)] : []),
    problem:
      found && 'problem' in found ? found.problem : isKnown ? undefined : 'Its scheme is not http, https or h2c.',
  };
}
