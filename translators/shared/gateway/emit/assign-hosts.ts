// Which Gateway serves each host: one for all, unless a limit forces more.

import { groupBy, remember, sortedBy } from '../../../../src/kit/base.ts';
import {
  conversionFindings,
  type EmitContext,
  type PlannedBalancer,
  shortened,
  shortHash,
  slug,
} from '../../../../src/kit/dialect.ts';
import { type ObjectName, qualifiedName } from '../../../../src/kit/manifests.ts';
import { HostMap, hostText, isDnsName } from '../../../../src/kit/matching.ts';
import { appsOf } from '../apps.ts';
import { gatewayExtras, standard } from '../extras.ts';
import { gatewayFindings } from '../findings.ts';
import type { GatewayWriter, OutputGateway } from '../hooks.ts';
import { type GatewayProfile, gatewayGroup } from '../profile.ts';
import { gatewaySettings } from '../settings.ts';
import { offers } from '../table.ts';
import { clientCheckPool, firstClientCheck } from './client-checks.ts';
import { exposurePools, type History, rewrittenTest } from './history.ts';
import { fillingOrder, type HostNeeds, needsByHost } from './host-needs.ts';
import { sharedListeners } from './one-certificate.ts';
import { Shard, type ShardScope } from './shard.ts';

export const sharedNamespace = 'gateway-system';

export function describeGateway(balancer: PlannedBalancer, name: ObjectName, writer: GatewayWriter): OutputGateway {
  const extraTypes = gatewayExtras(writer.vocabulary);
  return {
    ...name,
    // Only this family's own `profile` functions make the profiles of its plans.
    profile: balancer.profile as GatewayProfile,
    app: balancer.app,
    exposure: balancer.exposure,
    extras: balancer.extras,
    extraTypes,
    sourceClass: extraTypes.className.find(balancer.extras)?.value,
    isFirst: true,
    isForeign: false,
    listeners: [],
  };
}

/** A reference with no namespace means the referrer's own, so a Gateway has one as soon as its routes or Secrets do. */
function baseName({ app, name, listeners }: PlannedBalancer, context: EmitContext): ObjectName {
  const settings = context.settings.of(gatewaySettings);
  const routesHaveNamespace = listeners.some(({ rules }) => rules.some(({ handler }) => handler.app.namespace));
  const secrets = listeners.flatMap(({ sites }) => sites.flatMap(({ certificates }) => certificates));
  const secretsHaveNamespace = secrets.some((secret) => 'namespace' in secret && secret.namespace);
  if (app && (app.namespace || app.vocabulary === standard)) return { namespace: app.namespace, name: app.name };
  const namespace = settings.namespace ?? (routesHaveNamespace || secretsHaveNamespace ? sharedNamespace : '');
  if (app) return { namespace, name: app.name };
  const suffix = isDnsName(name) ? name : shortened(slug(name) || shortHash(name), 63);
  return { namespace, name: name ? `${settings.name}-${suffix}` : settings.name };
}

/** Another controller's Gateway keeps its name, and with it its class, listeners and routes. */
function freeName({ namespace, name }: ObjectName, context: EmitContext): ObjectName {
  const existing = context.cluster.bundle.find(gatewayGroup, 'Gateway', namespace, name);
  return existing && context.isBystander(existing)
    ? freeName({ namespace, name: `${name}-new` }, context)
    : { namespace, name };
}

const needsProtocol = ({ listeners }: HostNeeds, wanted: string) =>
  listeners.some(({ protocol }) => protocol === wanted);

/** Tells the hosts whose TLS is passed through, by a rule of their own or of a wildcard above them. */
function passthroughTest(hosts: readonly HostNeeds[]): (needs: HostNeeds) => boolean {
  const passing = new HostMap<HostNeeds>();
  for (const needs of hosts) if (needsProtocol(needs, 'TLS')) passing.at(needs.host, () => needs);
  return (needs) =>
    needsProtocol(needs, 'TLS') || (!needsProtocol(needs, 'HTTPS') && passing.covering(needs.host).length > 0);
}

/** The Gateways for hosts that may share one: `shared`, then `shared-2` and so on as each fills up. */
class Pool {
  private readonly shards = new Map<number, Shard>();
  /** Shards before this one have turned a host away, and are not asked again. */
  private open = 1;

  constructor(
    private readonly first: OutputGateway,
    private readonly writer: GatewayWriter,
    private readonly context: EmitContext,
    private readonly history: History,
    private readonly scope: Pick<ShardScope, 'shared' | 'isRewritten'>,
  ) {}

  get used(): Shard[] {
    return [...this.shards].sort(([a], [b]) => a - b).flatMap(([, shard]) => (shard.hosts.length > 0 ? [shard] : []));
  }

  /** Moving a host to another Gateway would change its address. */
  assignAsBefore(needs: HostNeeds): boolean {
    const base = qualifiedName(this.first);
    const numbers = (this.history.byHost.get(hostText(needs.host) ?? '') ?? []).flatMap(({ gateway }) => {
      const suffix = gateway.startsWith(base) ? /^(?:-([1-9]\d{0,5}))?$/.exec(gateway.slice(base.length)) : null;
      return suffix ? [Number(suffix[1] ?? 1)] : [];
    });
    const earlier = numbers.map((number) => this.shard(number));
    const shard = earlier.find((one) => one.holds(needs)) ?? earlier.find((one) => one.hasRoomFor(needs));
    if (shard) this.put(needs, shard);
    return shard !== undefined;
  }

  assign(needs: HostNeeds): void {
    // The first is always asked: a host that needs no listener of its own fits where others did not.
    let shard = this.shard(1);
    while (!shard.hasRoomFor(needs) && (shard.hosts.length > 0 || shard.edits)) {
      if (shard === this.shard(this.open)) this.open++;
      shard = this.shard(this.open);
    }
    this.put(needs, shard);
  }

  private put(needs: HostNeeds, shard: Shard): void {
    const limit = shard.exceededBy(needs);
    if (limit) {
      const room = `the ${limit.most} ${limit.what} that a Gateway holds`;
      const cause = shard.holds(needs)
        ? `A host that must stay on its Gateway takes it past ${room}.`
        : `One host needs more than ${room}.`;
      this.context.report(conversionFindings['limit-exceeded'], needs.rules[0]?.handler.origin, { cause });
    }
    for (const { handler } of shard.isTakenFor(needs) ? needs.rules : [])
      this.context.report(gatewayFindings['listener-taken'], handler.origin);
    shard.take(needs);
  }

  private shard(number: number): Shard {
    return remember(this.shards, number, () => {
      const { namespace, name: base, isFirst } = this.first;
      const name = number === 1 ? base : `${base}-${number}`;
      const staying = this.history.stayingByGateway.get(qualifiedName({ namespace, name })) ?? [];
      const gateway = { ...this.first, name, isFirst: isFirst && number === 1, listeners: [] };
      const { context, scope, writer } = this;
      return new Shard(gateway, { ...scope, context, staying, limits: writer.limits?.(gateway) ?? [] });
    });
  }
}

export function assignHosts(
  balancer: PlannedBalancer,
  writer: GatewayWriter,
  context: EmitContext,
  history: History,
): Shard[] {
  const gateway = describeGateway(balancer, freeName(baseName(balancer, context), context), writer);
  const all = needsByHost(balancer);
  const needsOwnPort = gateway.profile.features.passthroughSharesPort ? () => false : passthroughTest(all);
  const exposurePool = exposurePools(gateway, writer, context, history);
  const isRewritten = rewrittenTest(all, context);
  // Hosts that cannot share a Gateway, whatever the room on it, are in different pools.
  const pools = groupBy(all, (needs) => {
    const { rules, site } = needs;
    const check = offers(gateway.profile, 'clientCertificate') ? firstClientCheck(rules) : undefined;
    const reasons = [needsOwnPort(needs) && 'passthrough', clientCheckPool(check), writer.pool?.(rules, site)];
    return [...reasons, exposurePool(needs)].filter(Boolean).join('-');
  });
  const shards = [...pools].flatMap(([key, hosts]) => {
    // A source's own Gateway keeps its name if it stays whole.
    const isFirst = key === '' || (pools.size === 1 && !!balancer.app && !/private|public/.test(key));
    const name = isFirst ? gateway.name : `${gateway.name}-${key}`;
    const first = { ...gateway, name, isFirst };
    const pool = new Pool(first, writer, context, history, {
      shared: sharedListeners(hosts, first, context),
      isRewritten,
    });
    const unplaced = hosts.filter((candidate) => !pool.assignAsBefore(candidate));
    for (const needs of sortedBy(unplaced, fillingOrder)) pool.assign(needs);
    return pool.used;
  });
  for (const shard of shards) shard.finish();
  for (const shard of shards.length > 1 ? shards : []) {
    const detail = `on Gateway ${qualifiedName(shard.gateway)}`;
    for (const { origin } of appsOf(shard.hosts)) context.report(gatewayFindings['gateway-split'], origin, { detail });
  }
  return shards;
}
