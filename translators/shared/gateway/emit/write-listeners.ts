import {
  asObject,
  groupBy,
  type Json,
  type JsonObject,
  orNothing,
  sameData,
  sortedBy,
  unique,
} from '../../../../src/kit/base.ts';
import { conversionFindings } from '../../../../src/kit/dialect.ts';
import type { Site } from '../../../../src/kit/ir.ts';
import { namespaceNameLabel, qualifiedName } from '../../../../src/kit/manifests.ts';
import { hostText } from '../../../../src/kit/matching.ts';
import { admittedBy, sharedListenerAt } from '../admission.ts';
import { gatewayFindings } from '../findings.ts';
import type { OutputGateway, OutputListener } from '../hooks.ts';
import { endpointOf } from './host-needs.ts';
import type { Shard } from './shard.ts';
import type { GatewayScope } from './write-gateway.ts';

/** Stands for the source's own default certificate, which the manifests do not have. */
export const defaultSecretName = 'default-certificate';

/** Each listener admits just the namespaces that use it, so that no other can take over its hosts. */
function allowedRoutes(namespaces: readonly string[], gateway: OutputGateway): JsonObject {
  if (namespaces.every((namespace) => namespace === gateway.namespace)) return { namespaces: { from: 'Same' } };
  if (namespaces.includes('')) return { namespaces: { from: 'All' } };
  const expression = { key: namespaceNameLabel, operator: 'In', values: unique(namespaces).sort() };
  return { namespaces: { from: 'Selector', selector: { matchExpressions: [expression] } } };
}

function certificateRefs(
  site: Site,
  listener: OutputListener,
  gateway: OutputGateway,
  { context, grants }: GatewayScope,
): JsonObject[] {
  return site.certificates.flatMap((certificate) => {
    if (certificate.kind === 'managed') return [];
    const where = site.origin ?? listener.rules[0]?.handler.origin;
    if (certificate.kind === 'default') {
      const secret = { namespace: gateway.namespace, name: defaultSecretName };
      const uses = listener.rules.map(({ handler, match }) => [handler.origin, match.host] as const);
      for (const [origin, host] of uses.length > 0 ? uses : [[where, site.host] as const]) {
        const detail = `Secret ${qualifiedName(secret)}, for ${hostText(host) ?? 'any host'}`;
        if (certificate.insteadOf) context.certificateReplaced(certificate.insteadOf, detail);
        else context.report(conversionFindings['certificate-needed'], origin, { detail, scope: 'estate' });
      }
      return [{ group: '', kind: 'Secret', name: secret.name }];
    }
    const isLocal = certificate.namespace === gateway.namespace || (!certificate.namespace && !site.app);
    if (!isLocal && !certificate.namespace) context.report(gatewayFindings['secret-namespace-unknown'], where);
    const secret = { group: '', kind: 'Secret', name: certificate.name, namespace: certificate.namespace || 'default' };
    const owner = site.app?.namespace === certificate.namespace ? site.app : undefined;
    if (!isLocal)
      grants.require({ kind: listener.set ? 'ListenerSet' : 'Gateway', namespace: gateway.namespace }, secret, owner);
    return [{ ...secret, namespace: isLocal ? undefined : secret.namespace }];
  });
}

function listenerTls(listener: OutputListener, gateway: OutputGateway, scope: GatewayScope): JsonObject | undefined {
  const { site, protocol } = listener;
  if (!site) return protocol === 'TLS' ? { mode: 'Passthrough' } : undefined;
  const { context, writer } = scope;
  const own = writer.tlsOptions?.(site, gateway);
  if (own === null) return undefined;
  const options = { ...context.carryExtra(site.extras, gateway.extraTypes.tlsOptions), ...own };
  const references = certificateRefs(site, listener, gateway, scope);
  return {
    mode: 'Terminate',
    certificateRefs: orNothing(references),
    options: Object.keys(options).length > 0 ? options : undefined,
  };
}

/** What a listener's `tls` names, without the defaults that may be spelt out. */
function certificatesIn(tls: Json | undefined): Json {
  const { certificateRefs = [], options } = asObject(tls);
  return [asObject(options), [certificateRefs].flat().map((reference) => String(asObject(reference).name))];
}

/** The entries of `spec.listeners`, by the ListenerSet that has them. The Gateway's own are under `undefined`. */
export function writeListeners({ gateway, kept }: Shard, scope: GatewayScope): Map<string | undefined, JsonObject[]> {
  const written = new Map(Array.from(kept, ([endpoint, listener]) => [endpoint, listener.written]));
  for (const listener of gateway.listeners) {
    const { name, protocol, port, host, rules } = listener;
    const endpoint = endpointOf(listener);
    const earlier = kept.get(endpoint)?.written;
    if (earlier && kept.get(endpoint)?.isOwn) {
      // Another class may name a certificate in another way.
      const tls = listenerTls(listener, gateway, scope);
      if (!sameData(certificatesIn(tls), certificatesIn(earlier.tls))) written.set(endpoint, { ...earlier, tls });
      continue;
    }
    const shared = sharedListenerAt(gateway, listener)?.namespaces;
    const admitted = earlier ? admittedBy(earlier, gateway) : [];
    const namespaces = admitted && [...admitted, ...rules.map(({ handler }) => handler.app.namespace)];
    // The default certificate's listener may have been given a real one by hand.
    const keepsTls = earlier && listener.site?.certificates.every(({ kind }) => kind === 'default');
    const tls = keepsTls ? earlier.tls : listenerTls(listener, gateway, scope);
    const needed = namespaces ? allowedRoutes(namespaces, gateway) : earlier?.allowedRoutes;
    const allowed = shared && !earlier ? { namespaces: shared } : needed;
    written.set(endpoint, { name, protocol, port, hostname: hostText(host), tls, allowedRoutes: allowed });
  }
  // Where the Gateway names its certificates itself, no listener may, even one that no route uses.
  if (gateway.listeners.some(({ site }) => site && scope.writer.tlsOptions?.(site, gateway) === null))
    for (const [endpoint, listener] of written)
      if (listener.protocol === 'HTTPS') written.set(endpoint, { ...listener, tls: undefined });
  const keepsOrder = [...kept.values()].some(({ isOwn }) => isOwn);
  const sets = new Map([...kept.values(), ...gateway.listeners].map(({ name, set }) => [name, set]));
  const ordered = keepsOrder ? written.values() : sortedBy(written.values(), ({ name }) => String(name));
  return groupBy(ordered, ({ name }) => sets.get(String(name)));
}
