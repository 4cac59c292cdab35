// Which listeners each rule attaches to.

import { append, lazy, remember } from '../../../../src/kit/base.ts';
import { conversionFindings, type EmitContext, type PlannedBalancer } from '../../../../src/kit/dialect.ts';
import { backendsOf, type Listener, type Rule } from '../../../../src/kit/ir.ts';
import { type ObjectName, parseObjectName, peek, qualifiedName } from '../../../../src/kit/manifests.ts';
import { describeMatch, HostMap, hostContains, hostKey, hostText, RuleIndex } from '../../../../src/kit/matching.ts';
import { canCarry } from '../../../../src/kit/tables.ts';
import { namedListener, namedSet } from '../extras.ts';
import { gatewayFindings } from '../findings.ts';
import type { OutputGateway, OutputListener } from '../hooks.ts';
import { assumedListeners, readListeners, schemeOfSection } from '../lift/read-listeners.ts';
import { gatewayGroup } from '../profile.ts';
import { endpointOf, type HostNeeds, protocolOf } from './host-needs.ts';
import type { Shard } from './shard.ts';

/** One entry of `parentRefs`. With no `section`, every listener that fits. */
export interface ParentLink {
  readonly gateway: OutputGateway;
  readonly section: string | undefined;
  readonly port: number;
  /** The ListenerSet that has the listener, if the Gateway does not. */
  readonly set?: ObjectName;
  /** A route on this listener may name no other of its port. */
  readonly isSole?: boolean;
}

/**
 * Envoy Gateway puts the virtual hosts of all plain listeners of a port in one table, and gives a host under a wildcard
 * listener one for each listener that its route names. Envoy refuses a table with a host twice.
 * https://github.com/envoyproxy/gateway/blob/v1.9.0/internal/xds/translator/translator.go, addRouteToRouteConfig
 */
const isSole = ({ profile }: OutputGateway, { scheme }: Listener, { host }: Pick<OutputListener, 'host'>) =>
  !!profile.features.joinsListeners || (!!profile.hostsIsolate && scheme === 'http' && host.kind === 'many-labels');

export type Attachments = Map<Rule, ParentLink[]>;

/**
 * The listeners on one port that requests for a rule can arrive at: the closest one that covers its host, and those
 * for hosts under it, unless an earlier rule takes all of its requests there.
 */
function listenersFor<T extends Pick<OutputListener, 'host'>>(
  rule: Rule,
  onPort: HostMap<T> | undefined,
  index: () => RuleIndex,
  { profile }: OutputGateway,
): T[] {
  const { host } = rule.match;
  const own = onPort?.covering(host).slice(0, 1) ?? [];
  if (host.kind === 'exact' || !onPort || (profile.features.joinsListeners && own.length > 0)) return own;
  const reaches = (inner: T) => index().containing({ ...rule.match, host: inner.host })[0]?.rule === rule;
  return [...own, ...onPort.overlapping(host).filter((inner) => !hostContains(inner.host, host) && reaches(inner))];
}

function byPortAndHost<T extends Pick<OutputListener, 'port' | 'host'>>(
  listeners: readonly T[],
): Map<number, HostMap<T>> {
  const ports = new Map<number, HostMap<T>>();
  for (const listener of listeners)
    remember(ports, listener.port, () => new HostMap<T>()).at(listener.host, () => listener);
  return ports;
}

const routed = ({ rules }: Listener) => rules.filter(({ handler }) => handler.action.kind !== 'no-route');

/** A listener that the hosts of a certificate share is found by those hosts, so that no broader rule attaches to it. */
function listenersByUse({ gateway, choices }: Shard) {
  const byEndpoint = new Map(gateway.listeners.map((listener) => [endpointOf(listener), listener]));
  return byPortAndHost(
    choices.flatMap(({ endpoint, serves }) => {
      const listener = byEndpoint.get(endpoint);
      return listener ? [{ ...listener, host: serves }] : [];
    }),
  );
}

/**
 * The Gateways that each broad rule goes to besides its host's: those with a host that it can take, and those that get a
 * later broad rule, which must not take its requests there.
 */
function furtherShards(listener: Listener, homes: HostMap<Shard>, index: () => RuleIndex): Map<Rule, Shard[]> {
  const further = new Map<Rule, Shard[]>();
  const broad = routed(listener).filter(({ match }) => match.host.kind !== 'exact');
  const placed = new RuleIndex();
  for (const [position, rule] of broad.toReversed().entries()) {
    const { host } = rule.match;
    const [home, ...broader] = homes.covering(host);
    const others = new Set(homes.overlapping(host).slice(0, -1 - broader.length));
    const takes = ({ host: inner }: HostNeeds) =>
      hostContains(host, inner) && index().containing({ ...rule.match, host: inner })[0]?.rule === rule;
    const behind = new Set(placed.overlapping(rule.match).flatMap((later) => further.get(later.rule) ?? []));
    const shards = [...others].filter((shard) => shard !== home && (behind.has(shard) || shard.hosts.some(takes)));
    further.set(rule, shards);
    if (shards.length > 0) placed.add(rule, position);
  }
  return further;
}

/** A rule goes to the Gateway of its host, and a broad rule to further ones. */
export function attachToShards(balancer: PlannedBalancer, shards: readonly Shard[], attachments: Attachments): void {
  const ports = new Map(shards.map((shard) => [shard, listenersByUse(shard)]));
  const homes = new HostMap<Shard>();
  for (const shard of shards) for (const { host } of shard.hosts) homes.at(host, () => shard);
  for (const listener of balancer.listeners) {
    const index = lazy(() => new RuleIndex(listener.rules));
    const further = shards.length > 1 ? furtherShards(listener, homes, index) : undefined;
    for (const rule of routed(listener)) {
      const [home] = homes.covering(rule.match.host);
      for (const shard of home ? [home, ...(further?.get(rule) ?? [])] : []) {
        for (const candidate of listenersFor(rule, ports.get(shard)?.get(listener.port), index, shard.gateway)) {
          if (candidate.protocol !== protocolOf(rule, listener)) continue;
          candidate.rules.push(rule);
          const { gateway } = shard;
          const set = candidate.set ? { namespace: gateway.namespace, name: candidate.set } : undefined;
          append(attachments, rule, {
            gateway,
            set,
            section: candidate.name,
            port: listener.port,
            isSole: isSole(gateway, listener, candidate),
          });
        }
      }
    }
  }
}

/** The listeners that a source route named on a Gateway that is not in the input; `undefined` among them is all. */
function namedSections({ handler }: Rule, gateway: OutputGateway): (string | undefined)[] {
  const named = namedListener.all(handler.extras).filter(({ value }) => value.gateway === qualifiedName(gateway));
  return named.map(({ value }) => value.section);
}

/** A ListenerSet on a Gateway that is not in the input cannot be folded into it, so its routes go on naming it. */
function linksToSets({ handler }: Rule, gateway: OutputGateway, port: number): ParentLink[] {
  return namedSet
    .all(handler.extras)
    .filter(({ value }) => value.gateway === qualifiedName(gateway) && value.port === port)
    .map(({ value }) => ({ gateway, port, section: value.section, set: parseObjectName(value.set) }));
}

/** For a Gateway that someone else writes: by its listeners if it is in the input, and by their assumed names if not. */
export function attachToForeign(
  balancer: PlannedBalancer,
  gateway: OutputGateway,
  context: EmitContext,
  attachments: Attachments,
): void {
  const manifest = context.existing.find(gatewayGroup, 'Gateway', gateway.namespace, gateway.name);
  const specs =
    (manifest && peek(manifest, (object) => readListeners(object, context.existing))) ??
    assumedListeners(context.settings);
  const reportRefused = ({ handler }: Rule, detail: string) =>
    context.report(gatewayFindings['gateway-refuses-route'], handler.origin, { detail });
  const isInternal = !!manifest && canCarry(gateway.profile, 'private-network');
  for (const listener of balancer.listeners) {
    const index = lazy(() => new RuleIndex(listener.rules));
    const ofScheme = specs.filter(({ isModelled, scheme }) => isModelled && scheme === listener.scheme);
    const fitting = (passthrough: boolean) =>
      byPortAndHost(ofScheme.filter((spec) => spec.passthrough === passthrough)).get(listener.port);
    const [plain, encrypted] = [fitting(false), fitting(true)];
    for (const rule of routed(listener)) {
      const { app, action, guards } = rule.handler;
      if (isInternal && !guards.some(({ kind }) => kind === 'private-network'))
        context.report(conversionFindings['gateway-now-internal'], app.origin);
      const inSets = linksToSets(rule, gateway, listener.port);
      if (inSets.length > 0 && !gateway.profile.features.listenerSet)
        reportRefused(rule, `${gateway.profile.title} has no ListenerSet`);
      for (const link of inSets) append(attachments, rule, link);
      if (inSets.length > 0) continue;
      const isPassthrough = action.kind === 'passthrough';
      const isGrpc = backendsOf(action).some(({ protocol }) => protocol === 'grpc');
      const kinds = isPassthrough ? ['TLSRoute'] : isGrpc ? ['GRPCRoute', 'HTTPRoute'] : ['HTTPRoute'];
      const named = namedSections(rule, gateway).filter(
        (name) => !name || isPassthrough || schemeOfSection(name, context.settings) === listener.scheme,
      );
      const found = listenersFor(rule, isPassthrough ? encrypted : plain, index, gateway).filter(
        (spec) => spec.admits(app.namespace) !== false && kinds.some(spec.takesKind),
      );
      const sections = named.length > 0 ? named : found.map(({ name }) => name);
      if (sections.length === 0) reportRefused(rule, `${listener.scheme} ${describeMatch(rule.match)}`);
      const link = { gateway, port: listener.port, isSole: found.some((spec) => isSole(gateway, listener, spec)) };
      for (const section of sections) append(attachments, rule, { ...link, section });
    }
  }
}

/** What the owner of a named Gateway must provide. */
export function reportOwnerWork(balancer: PlannedBalancer, gateway: OutputGateway, context: EmitContext): void {
  const sites = new Map(
    balancer.listeners.flatMap((listener) => listener.sites).map((site) => [hostKey(site.host), site]),
  );
  for (const { host, certificates, origin } of sites.values()) {
    const secrets = certificates.flatMap((entry) =>
      entry.kind === 'secret' ? [`Secret ${qualifiedName(entry)}`] : [],
    );
    const detail = `${qualifiedName(gateway)} must serve ${hostText(host) ?? 'the other HTTPS hosts'} with ${secrets.join(', ') || 'a certificate of its own'}`;
    context.report(gatewayFindings['gateway-owner-needed'], origin ?? balancer.listeners[0]?.rules[0]?.handler.origin, {
      detail,
    });
  }
}
