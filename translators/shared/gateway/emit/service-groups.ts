// A policy covers a whole Service, but two rules may want different settings for it. Then one of them gets a copy.
import { append, canonicalJson, groupBy, type Json, sortedBy, unique } from '../../../../src/kit/base.ts';
import { conversionFindings, type EmitContext } from '../../../../src/kit/dialect.ts';
import { authorityKey, type Backend, type Handler } from '../../../../src/kit/ir.ts';
import { qualifiedName } from '../../../../src/kit/manifests.ts';
import type { ServiceNeeds, WrittenService } from '../hooks.ts';
import type { GatewayProfile } from '../profile.ts';

/** One rule's use of one Service port. */
export interface Edge<Policy extends Json> extends ServiceNeeds<Policy> {
  readonly backend: Backend;
  readonly handler: Handler;
  readonly profile: GatewayProfile;
  /** What the Service port must say. */
  readonly appProtocol: string | undefined;
}

export interface ServiceGroup<Policy extends Json> extends WrittenService<Policy> {
  readonly isCopy: boolean;
  readonly edges: readonly Edge<Policy>[];
}

export function needsTlsPolicy({ backend, profile }: Edge<Json>): boolean {
  const { backendTlsPolicy } = profile.features;
  return !!backend.tls && (backendTlsPolicy === 'always' || (backendTlsPolicy === 'verified' && !!backend.tls.verify));
}

function portKey(edge: Edge<Json>): string {
  const { tls } = edge.backend;
  const verification = needsTlsPolicy(edge) && [
    tls?.serverName,
    tls?.verify?.authorities.map(authorityKey),
    tls?.verify?.names,
  ];
  return verification || edge.portPolicy
    ? canonicalJson([edge.appProtocol, verification, edge.portPolicy])
    : (edge.appProtocol ?? '');
}

/** Sets of edges to one Service that one set of policies can serve. */
function agreements<Policy extends Json>(edges: readonly Edge<Policy>[]): Edge<Policy>[][] {
  if (edges.length === 1) return [[...edges]];
  // Without a port's name, the standard's TLS policy covers every port.
  const portsAreOne = !edges[0]?.backend.service?.object && edges.some(needsTlsPolicy);
  return [...groupBy(edges, ({ policy }) => canonicalJson(policy)).values()].flatMap((alike) => {
    const sets = new Map<number, Edge<Policy>[]>();
    for (const onPort of groupBy(alike, ({ backend }) => portsAreOne || backend.port).values()) {
      for (const [index, same] of [...groupBy(onPort, portKey).values()].entries()) {
        for (const edge of same) append(sets, index, edge);
      }
    }
    return [...sets.values()];
  });
}

/** Who keeps the original Service: unguarded rules, whose policies suit any other user of it, then the app of its name. */
function precedence(edges: readonly Edge<Json>[]): string {
  const isGuarded = edges.some(({ handler }) => handler.guards.length > 0);
  const isNamesake = edges.some(({ handler, backend }) => handler.app.name === backend.name);
  return `${Number(isGuarded)}${Number(!isNamesake)}${edges.map(({ handler }) => qualifiedName(handler.app)).sort()[0]}`;
}

/** Each Service with the edges that keep it, and its copies. An edge that is in no group needed a copy that cannot be made. */
export function groupEdges<Policy extends Json>(
  edges: readonly Edge<Policy>[],
  context: EmitContext,
): ServiceGroup<Policy>[] {
  const byService = groupBy(edges, ({ backend }) => `${qualifiedName(backend)} ${!!backend.multiCluster}`);
  return [...byService.values()].flatMap((toService) => {
    const { namespace, name: original, service, multiCluster = false } = toService[0].backend;
    const canCopy = !multiCluster && !!service?.object && Object.keys(service.selector).length > 0;
    const sets = agreements(toService);
    return sortedBy(sets, precedence).flatMap((set, index): ServiceGroup<Policy>[] => {
      const apps = sortedBy(unique(set.map(({ handler }) => handler.app)), qualifiedName);
      const isCopy = index > 0;
      const owner = apps[0]?.name ?? '';
      const wanted = owner.startsWith(`${original}-`) ? owner : `${original}-${owner === original ? 'copy' : owner}`;
      const name =
        isCopy && canCopy ? context.names.derived('Service', namespace, wanted.replaceAll('.', '-')) : original;
      for (const { handler } of isCopy ? set : []) {
        const detail = canCopy ? `Service ${name}, a copy of ${original}` : `Service ${original}`;
        context.report(conversionFindings[canCopy ? 'service-copied' : 'service-copy-impossible'], handler.origin, {
          detail,
        });
      }
      if (isCopy && !canCopy) return [];
      const ports = new Map(set.map(({ backend, portPolicy }) => [backend.port ?? 0, { backend, policy: portPolicy }]));
      return [{ namespace, name, multiCluster, policy: set[0]?.policy, ports, apps, isCopy, edges: set }];
    });
  });
}
