// Which DestinationRule a gateway uses for a host: https://github.com/istio/istio/blob/master/pilot/pkg/model/push_context.go

import { append, asObject, listAt, textAt } from '../../src/kit/base.ts';
import { addressOf, type Endpoint } from '../../src/kit/ir.ts';
import type { Bundle, Labels, Manifest, ObjectName } from '../../src/kit/manifests.ts';
import { anyHost, HostMap, parseHost } from '../../src/kit/matching.ts';
import { networking } from './api.ts';
import { type Proxies, selectsLabels } from './proxies.ts';

const specOf = ({ body }: Manifest) => asObject(body.spec);

export const exportsOf = (manifest: Manifest) => listAt(specOf(manifest).exportTo).map(String);

/** Whether proxies in `namespace` see a VirtualService or a DestinationRule. An empty namespace may be any. */
export function isExported(manifest: Manifest, namespace: string): boolean {
  const names = exportsOf(manifest).map((name) => (name === '.' ? manifest.namespace : name));
  return names.length === 0 || !namespace || names.some((name) => ['*', '', namespace].includes(name));
}

/** The Service that a host names. Istio completes only a name with no dot, so `web.shop` is none. */
export function serviceNamed(host: string, home: string): ObjectName | undefined {
  const [, name, namespace = home] = /^([-a-z0-9]+)(?:\.([-a-z0-9]+)\.svc\.[-a-z0-9.]+)?$/.exec(host) ?? [];
  return name ? { namespace, name } : undefined;
}

export const hostOf = ({ namespace, name }: ObjectName) => `${name}.${namespace || 'default'}.svc.cluster.local`;

/** An ExternalName Service is only another name for its host, whose rules are the ones that count. */
export const reachedHost = (endpoint: Endpoint) =>
  (endpoint.service?.externalName && addressOf({ ...endpoint, port: 0 })?.host) || hostOf(endpoint);

export const hasTrafficPolicy = (manifest: Manifest) => !!specOf(manifest).trafficPolicy;

export function serviceEntryFor(host: string, bundle: Bundle) {
  return bundle
    .ofKind(networking, 'ServiceEntry')
    .map(specOf)
    .find(({ hosts }) => listAt(hosts).includes(host));
}

export class DestinationRules {
  private readonly byHost = new HostMap<Manifest[]>();
  /** For a rule or a route with no namespace, which may be applied to any. */
  private readonly byName = new Map<string, { readonly manifest: Manifest; readonly home: string }[]>();

  /** Oldest first. */
  constructor(manifests: readonly Manifest[]) {
    for (const manifest of manifests) {
      const text = textAt(specOf(manifest).host) ?? '';
      const service = serviceNamed(text, manifest.namespace);
      const host = text === '*' ? anyHost : parseHost(service ? hostOf(service) : text, 'many-labels');
      if (text) this.byHost.at(host, () => []).push(manifest);
      if (service) append(this.byName, service.name, { manifest, home: service.namespace });
    }
  }

  /** Those that Istio merges for a host. It looks beside the proxy, then beside the Service, then in the root namespace. */
  for(host: string, home: string, proxies: Proxies): Manifest[] {
    const named = (this.byName.get(serviceNamed(host, home)?.name ?? '') ?? []).filter(
      (rule) => !rule.home || !home || rule.home === home,
    );
    const found = [named.map(({ manifest }) => manifest), ...this.byHost.covering({ kind: 'exact', value: host })];
    const isRoot = proxies.rootNamespaces.includes(proxies.namespace);
    const selectorOf = (held: Manifest) => asObject(specOf(held).workloadSelector).matchLabels as Labels | undefined;
    const isPrivate = (held: Manifest) => !!selectorOf(held) || exportsOf(held).join() === '.';
    const isSeen = (held: Manifest) => !selectorOf(held) && isExported(held, proxies.namespace);
    const tiers = [
      (held: Manifest) =>
        held.namespace === proxies.namespace &&
        (!isRoot || isPrivate(held)) &&
        selectsLabels(proxies, asObject(selectorOf(held)) as Labels) !== 'no',
      (held: Manifest) => (held.namespace === home || !held.namespace || !home) && isSeen(held),
      (held: Manifest) => proxies.rootNamespaces.includes(held.namespace) && isSeen(held),
    ];
    return (
      tiers.flatMap((isInTier) => found.map((alike) => alike.filter(isInTier))).find((alike) => alike.length > 0) ?? []
    );
  }
}
