// The settings of the whole mesh that bear on a gateway: https://istio.io/latest/docs/reference/config/istio.mesh.v1alpha1/

import { asObject, type Json, memberOf, merged, textAt, valueAt } from '../../src/kit/base.ts';
import { everyAddress, type Guard } from '../../src/kit/ir.ts';
import { type Bundle, Field, fieldsAt, parsed, releasesIn } from '../../src/kit/manifests.ts';
import type { Normalisation } from '../../src/kit/matching.ts';
import { operator } from './kinds.ts';

export interface MeshConfig {
  /** Absent where the input does not show it. */
  readonly rootNamespace: string | undefined;
  readonly normalisation: Normalisation;
  readonly trustedProxy: Guard | undefined;
  readonly sources: readonly Field[];
}

const base: Normalisation = {
  mergesSlashes: false,
  resolvesDots: true,
  decodesUnreserved: true,
  escapedSlash: 'kept',
  forwardsNormalForm: true,
};

const normalisations: Readonly<Record<string, Normalisation>> = {
  NONE: { ...base, resolvesDots: false, decodesUnreserved: false },
  MERGE_SLASHES: { ...base, mergesSlashes: true },
  DECODE_AND_MERGE_SLASHES: { ...base, mergesSlashes: true, escapedSlash: 'decoded' },
};

/** A field's value, where it may be written as YAML text. */
export const documentAt = ({ shown }: Field) => asObject(typeof shown === 'string' ? parsed(shown) : shown);

/** Whom a ProxyConfig trusts to name the client. */
export function trustedProxyIn(config: Json | undefined, origin: Field): Guard | undefined {
  const { numTrustedProxies, proxyProtocol } = asObject(asObject(config).gatewayTopology);
  const trust = { kind: 'trusted-proxy', origin, proxies: everyAddress } as const;
  const hops = Number(numTrustedProxies);
  return hops > 0 ? { ...trust, header: 'X-Forwarded-For', hops } : proxyProtocol ? trust : undefined;
}

function sourcesIn(bundle: Bundle): Field[] {
  const configMaps = bundle.ofKind('', 'ConfigMap').filter(({ name }) => /^istio(?:-|$)/.test(name));
  const releases = releasesIn(bundle).filter(({ chart }) => chart === 'istiod');
  return [
    ...releases.flatMap(({ values }) => values.toReversed().flatMap((set) => fieldsAt(set, 'meshConfig'))),
    ...bundle
      .ofKind(operator.group, operator.kind)
      .flatMap((held) =>
        ['spec.values.meshConfig', 'spec.meshConfig'].flatMap((path) => fieldsAt(Field.root(held), path)),
      ),
    ...configMaps.flatMap((held) => fieldsAt(Field.root(held), 'data.mesh')),
  ];
}

const byBundle = new WeakMap<Bundle, MeshConfig>();

export function meshConfigIn(bundle: Bundle | undefined): MeshConfig {
  const known = bundle && byBundle.get(bundle);
  if (known) return known;
  const sources = bundle ? sourcesIn(bundle) : [];
  const all = merged(...sources.map(documentAt));
  const config = {
    rootNamespace: textAt(all.rootNamespace),
    normalisation: memberOf(normalisations, textAt(valueAt(all, ['pathNormalization', 'normalization'])) ?? '') ?? base,
    trustedProxy: sources.map((source) => trustedProxyIn(documentAt(source).defaultConfig, source)).findLast(Boolean),
    sources,
  };
  if (bundle) byBundle.set(bundle, config);
  return config;
}
