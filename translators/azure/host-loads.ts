// What each host will count against a resource's limits, worked out before anything is written.
import { append, canonicalJson, chunks, type JsonObject, remember } from '../../src/kit/base.ts';
import type { PlannedBalancer } from '../../src/kit/dialect.ts';
import { type Backend, backendsOf, type Cluster, type Handler, type Rule } from '../../src/kit/ir.ts';
import { qualifiedName } from '../../src/kit/manifests.ts';
import { hostKey } from '../../src/kit/matching.ts';
import { closedService } from '../shared/gateway/closed-service.ts';
import { groupRoutes } from '../shared/gateway/emit/route-groups.ts';
import { most, rulesWrittenAsOne } from '../shared/gateway/emit/write-routes.ts';
import { Ties } from '../shared/gateway/emit/write-ties.ts';
import type { HostLoad, OutputGateway, ServiceNeeds } from '../shared/gateway/hooks.ts';
import type { GatewayProfile } from '../shared/gateway/profile.ts';
import { joined, type Load, listenerLoad, serviceLoad } from './limits.ts';

/** The writer's hooks, which decide where routes divide and which Services are copied. */
export interface PolicyHooks {
  routePolicy(handler: Handler, profile: GatewayProfile): JsonObject | undefined;
  service(backend: Backend, handler: Handler, profile: GatewayProfile): ServiceNeeds<JsonObject>;
}

export class HostLoads {
  /** The routes and rules of each rule's host. */
  private readonly routes = new Map<Rule, readonly Load[]>();
  private readonly serviceLoads = new Map<Handler, readonly Load[]>();
  private groups = 0;
  /** Numbers for the different policies that are wanted of one Service, or of one port. */
  private readonly variants = new Map<string, Map<string, number>>();
  private isGrouped = false;

  constructor(
    private readonly balancers: readonly PlannedBalancer[],
    private readonly hooks: PolicyHooks,
    private readonly cluster: Cluster,
  ) {}

  of({ rules, listeners }: HostLoad, gateway: OutputGateway): Load {
    if (!this.isGrouped) for (const balancer of this.balancers) this.group(balancer, gateway);
    this.isGrouped = true;
    return joined([
      listenerLoad(listeners.map(({ site }) => site?.certificates.length ?? 0)),
      ...((rules[0] && this.routes.get(rules[0])) ?? []),
      ...[...new Set(rules.map(({ handler }) => handler))].flatMap((one) =>
        remember(this.serviceLoads, one, () => this.services(one, gateway.profile)),
      ),
    ]);
  }

  /** Groups the rules as the emitter will, as if one Gateway had them all. Hosts that share a route share its keys. */
  private group({ listeners, profile: planned }: PlannedBalancer, like: OutputGateway): void {
    const profile = planned as GatewayProfile;
    const gateway = { ...like, profile };
    const attachments = new Map<Rule, { gateway: OutputGateway; section: string; port: number }[]>();
    for (const { port, rules } of listeners)
      for (const rule of rules.filter(({ handler }) => handler.action.kind !== 'no-route'))
        append(attachments, rule, { gateway, section: String(port), port });
    const ties = new Ties(attachments.keys());
    const byHost = new Map<string, Load[]>();
    for (const group of groupRoutes(attachments, (handler) => this.hooks.routePolicy(handler, profile))) {
      const amount = rulesWrittenAsOne(group.rules, ties).length;
      for (const hosts of chunks(group.hosts, most.hosts)) {
        const key = String(this.groups++);
        const load = { routes: [{ key, amount: Math.ceil(amount / most.rules) }], rules: [{ key, amount }] };
        for (const host of hosts) append(byHost, hostKey(host), load);
      }
    }
    for (const { rules } of listeners)
      for (const rule of rules) this.routes.set(rule, byHost.get(hostKey(rule.match.host)) ?? []);
  }

  private services(handler: Handler, profile: GatewayProfile): Load[] {
    const { cluster } = this;
    if (handler.action.kind === 'error') return [serviceLoad(closedService(handler.app.namespace, cluster), cluster)];
    return backendsOf(handler.action).flatMap((backend) => [
      serviceLoad(backend, cluster, this.copyKey(backend, this.hooks.service(backend, handler, profile))),
      ...(backend.traits.mirrors?.value ?? []).map(({ endpoint }) => serviceLoad(endpoint, cluster)),
    ]);
  }

  /** Rules that want different policies of a Service get copies of it, and each copy counts. */
  private copyKey(backend: Backend, { policy, portPolicy }: ServiceNeeds<JsonObject>): string {
    const numberOf = (holder: string, wanted: JsonObject | undefined) => {
      const seen = remember(this.variants, holder, () => new Map<string, number>());
      return remember(seen, canonicalJson(wanted ?? {}), () => seen.size);
    };
    const name = qualifiedName(backend);
    const whole = numberOf(name, policy);
    const port = numberOf(`${name} ${whole} ${backend.port}`, portPolicy);
    return whole + port === 0 ? name : `${name} ${whole} ${port}`;
  }
}
