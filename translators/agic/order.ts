// Which listener of a port takes a host: the one whose rule has the lowest priority.
// https://learn.microsoft.com/azure/application-gateway/multiple-site-overview#request-routing-rules-evaluation-order
import { createHash } from 'node:crypto';
import type { LiftContext } from '../../src/kit/dialect.ts';
import type { Guard } from '../../src/kit/ir.ts';
import {
  anyHost,
  HostMap,
  type HostMatch,
  hostKey,
  hostSpecificity,
  hostText,
  isDnsName,
  parseHost,
} from '../../src/kit/matching.ts';
import { unseenGuard } from '../shared/ingress/configs.ts';
import { agicFindings } from './findings.ts';
import { type GatewayListener, mostNames } from './listeners.ts';

export interface Placed {
  readonly listener: GatewayListener;
  readonly host: HostMatch;
  /** `host` only encloses a pattern that the IR has no match for. */
  readonly isCover: boolean;
  /** It keeps its requests from a later listener that would match them. */
  hidesOthers: boolean;
  readonly guards: Guard[];
}

/** Without an annotation, AGIC counts up from these, in the order of a hash. */
const priorityOf = ({ owner, names }: GatewayListener) => owner.priority?.value ?? (names.length > 0 ? 19_000 : 19_500);

/** The hash in the name of a listener's rule, since AGIC 1.8.0. */
function hashOf({ port, names }: GatewayListener, isPrivate: boolean): string {
  const padded = Array.from({ length: mostNames }, (_, index) => names[index] ?? '');
  const identity = { FrontendPort: port, HostNames: padded, FrontendType: isPrivate ? 'Private' : 'Public' };
  return createHash('md5').update(JSON.stringify(identity)).digest('hex');
}

/** Whether AGIC may not try `first` before `other`. The hash settles neither written priorities nor one name on both. */
function isInDoubt(first: Placed, other: Placed, isPrivate: boolean): boolean {
  const [a, b] = [first.listener, other.listener];
  if (other.isCover || priorityOf(a) !== priorityOf(b)) return false;
  const isTied = a.owner.priority || b.owner.priority || hostKey(first.host) === hostKey(other.host);
  return !!isTied || hashOf(a, isPrivate) > hashOf(b, isPrivate);
}

function mayGuard({ ingresses, redirecting }: GatewayListener): boolean {
  const guarded = [...ingresses].some(
    ({ wafPolicy, sslProfile, rewrites, unknownGuards }) => wafPolicy || sslProfile || rewrites || unknownGuards.length,
  );
  return guarded || redirecting.size > 0;
}

function hostsOf(listener: GatewayListener, context: LiftContext): Placed[] {
  const place = (host: HostMatch, isCover = false) => ({ listener, host, isCover, hidesOthers: false, guards: [] });
  if (listener.names.length === 0) return [place(anyHost)];
  return listener.names.flatMap((name) => {
    const host = name === '*' ? anyHost : parseHost(name, 'many-labels');
    if (host === anyHost || isDnsName(host.value)) return place(host);
    const { furtherHosts, object } = listener.owner;
    context.report(agicFindings['agic-host-pattern-skipped'], furtherHosts?.origin ?? object, { detail: name });
    const labels = host.value.split('.');
    const domain = labels.slice(labels.findLastIndex((label) => !isDnsName(label)) + 1).join('.');
    return mayGuard(listener) ? place(domain ? { kind: 'many-labels', value: domain } : anyHost, true) : [];
  });
}

/** The hosts of the listeners of one port, in the order that the gateway tries them. */
export function orderHosts(listeners: readonly GatewayListener[], isPrivate: boolean, context: LiftContext): Placed[] {
  const all = listeners.flatMap((listener) => hostsOf(listener, context));
  all.sort(
    (a, b) =>
      priorityOf(a.listener) - priorityOf(b.listener) ||
      hostSpecificity(b.host) - hostSpecificity(a.host) ||
      Number(b.isCover) - Number(a.isCover),
  );
  const later = new HostMap<Placed[]>();
  for (const placed of all.toReversed()) {
    const { listener, host, isCover } = placed;
    const others = later
      .overlapping(host)
      .flat()
      .filter((other) => other.listener !== listener);
    placed.hidesOthers = others.length > 0;
    later.at(host, () => []).push(placed);
    const rivals = others.filter((other) => isInDoubt(placed, other, isPrivate));
    const [rival] = rivals;
    if (!rival || isCover) continue;
    const { object } = listener.owner;
    const detail = `${hostText(host)} is also on a listener of Ingress ${rival.listener.owner.app.name}`;
    const isWaived = context.reportAndIsWaived(agicFindings['agic-listener-order-unknown'], object, { detail });
    if (!isWaived && rivals.some((other) => mayGuard(other.listener)))
      placed.guards.push(unseenGuard('guards of a listener that may come first', object));
  }
  return all;
}
