import { addIfNew, groupBy, type NonEmpty, unique, uniqueBy } from '../../../../src/kit/base.ts';
import { inputFindings, type LiftContext, type Profile } from '../../../../src/kit/dialect.ts';
import {
  type Backend,
  type Balancer,
  backendsOf,
  type Extra,
  type Guard,
  type Handler,
  type Model,
} from '../../../../src/kit/ir.ts';
import { byAge, Field, peek, qualifiedName } from '../../../../src/kit/manifests.ts';
import { hostKey } from '../../../../src/kit/matching.ts';
import { readBackendTls } from '../authorities.ts';
import { namedListener, namedSet } from '../extras.ts';
import { gatewayFindings } from '../findings.ts';
import { Grants } from '../grants.ts';
import type { GatewayReader } from '../hooks.ts';
import { Policies, readTargets, type TargetMap, unknownPolicies, unreadGuard } from '../policies.ts';
import { gatewayGroup } from '../profile.ts';
import { layerFourKinds, retiredGroup, routeKinds } from '../recognise.ts';
import { rejects } from '../strictness.ts';
import { attachedListeners, type ParentReference, readParents } from './attach.ts';
import { Gateways, type LiftedGateway, type LiftedListener } from './read-gateways.ts';
import { type Route, type RouteRule, readRoute } from './read-routes.ts';
import { RuleLists } from './rule-lists.ts';
import { reportUnavailable } from './unavailable.ts';

/** The listeners that a route names on Gateways that are not in the input. */
function listenersNamed(parents: readonly ParentReference[]): Extra[] {
  return parents.flatMap(({ parent, section, field: origin }): Extra[] => {
    if (typeof parent !== 'object' || parent.gateway.object) return [];
    const gateway = qualifiedName(parent.gateway);
    if (!parent.listeners.some(({ field }) => field)) return namedListener.of({ gateway, section }, origin);
    return parent.listeners.flatMap(({ field, name, port }) =>
      field && name === (section ?? name)
        ? namedSet.of({ gateway, set: qualifiedName(field.manifest), section: name, port }, origin)
        : [],
    );
  });
}

function unreachable({ service, multiCluster }: Backend, { title, backends: can }: Profile): string | undefined {
  const isRefused = can.externalNames === false || can.externalNames === 'own-object';
  const isExternal = !multiCluster && service?.object && service.externalName !== undefined;
  return isRefused && isExternal ? `${title} refuses an ExternalName Service` : undefined;
}

class Lifter {
  private readonly lists: RuleLists;
  private readonly unknown: TargetMap<Field>;

  constructor(
    private readonly context: LiftContext,
    private readonly reader: GatewayReader,
    private readonly grants: Grants,
  ) {
    this.lists = new RuleLists(context, reader.strictness);
    this.unknown = unknownPolicies(context, reader.policyKinds);
  }

  attach(route: Route, listeners: readonly LiftedListener[]): void {
    for (const profile of unique(listeners.map(({ gateway }) => gateway.profile)))
      reportUnavailable(route, profile, this.context);
    for (const rule of route.rules) {
      const handlers: [scope: readonly unknown[], Handler][] = [];
      for (const listener of listeners) {
        const { action } = rule.handler;
        const port = action.kind === 'redirect' && this.reader.strictness?.redirect(action, listener).port;
        const scope = [
          port,
          listener.gateway,
          listener.guards[0],
          listener.field?.manifest,
          this.reader.scope?.(listener),
        ];
        let handler = handlers.find(([other]) => other.every((part, index) => part === scope[index]))?.[1];
        if (!handler) {
          handler = this.finish(route, rule, listener);
          handlers.push([scope, handler]);
        }
        // A rule that was meant to refuse stays, so that a conversion does not make its loss final.
        const protects = handler.guards.length > 0 || handler.action.kind === 'deny';
        if (this.reader.collect) this.reader.collect({ ...rule, handler }, route, listener);
        else if (!rule.isDropped || protects) this.lists.add(route, rule, handler, listener);
      }
    }
  }

  private unknownGuards({ object }: Route, handler: Handler, { gateway, field }: LiftedListener): Guard[] {
    const backends = backendsOf(handler.action);
    const owners = [object.manifest, field?.manifest ?? [], { ...gateway, kind: 'Gateway' }].flat();
    // Another platform's policy on a shared Service does not bind a Gateway that is surely this one's.
    const binds = (policy: Field) => this.reader.policyKinds.length === 0 || this.context.admits(policy.manifest);
    const policies = [
      ...owners.flatMap((owner) => this.unknown.at(owner)),
      ...backends.flatMap(({ namespace, name }) => this.unknown.at({ kind: 'Service', namespace, name }).filter(binds)),
    ];
    const { context, reader } = this;
    return [
      ...unique(policies).map((policy) => unreadGuard(policy, reader.vocabulary)),
      ...context.unknownGuards(object, reader.vocabulary),
      ...backends.flatMap((backend) => context.unknownServiceGuards(backend, reader.vocabulary)),
    ];
  }

  /** For the kinds that are not read, but whose faults the controller is known to punish. The nearest policy decides. */
  private failsByPolicy({ object }: Route, { gateway, field }: LiftedListener): boolean {
    const { context, reader, grants } = this;
    const owners = [object.manifest, field?.manifest ?? [], { ...gateway, kind: 'Gateway' }].flat();
    const nearest = uniqueBy(
      owners.flatMap((owner) => this.unknown.at(owner)),
      ({ manifest }) => manifest.kind,
    );
    return nearest.some(
      (policy) =>
        rejects(policy.get('spec'), reader.strictness?.policies[policy.manifest.kind], context, grants) &&
        peek(policy.manifest, readTargets)?.every(({ section }) => !section),
    );
  }

  private finish(route: Route, { handler, name }: RouteRule, listener: LiftedListener): Handler {
    const { gateway } = listener;
    const { strictness } = this.reader;
    const action =
      handler.action.kind === 'redirect' && strictness ? strictness.redirect(handler.action, listener) : handler.action;
    const backends = backendsOf(action).map((backend) => ({
      ...backend,
      broken: backend.broken ?? unreachable(backend, gateway.profile),
      traits: { ...gateway.profile.defaults, ...backend.traits },
    }));
    const network: Guard[] =
      gateway.exposure === 'private' && gateway.object ? [{ kind: 'private-network', origin: gateway.object }] : [];
    const finished: Handler = {
      ...handler,
      guards: [...network, ...listener.guards, ...handler.guards, ...this.unknownGuards(route, handler, listener)],
      action: this.failsByPolicy(route, listener)
        ? { kind: 'error' }
        : 'backends' in action
          ? { ...action, backends }
          : action,
    };
    return this.reader.finish?.(finished, { listener, route: route.object, ruleName: name }) ?? finished;
  }

  private mergedListeners(gateways: readonly LiftedGateway[]): LiftedListener[] {
    const taken = new Set<string>();
    return gateways
      .flatMap(({ listeners }) => listeners)
      .filter(({ port, host, field }) => {
        const isFree = addIfNew(taken, `${port} ${hostKey(host)}`);
        const cause = 'A Gateway that it is merged with has a listener for its port and host.';
        if (!isFree) this.context.report(gatewayFindings['listener-invalid'], field, { cause });
        return isFree;
      });
  }

  /** Gateways that share their proxies are one balancer, named after the oldest. */
  balancer([gateway, ...merged]: NonEmpty<LiftedGateway>): Balancer {
    const { namespace, name, app, object, exposure, normalisation, extras = [] } = gateway;
    const listeners = merged.length > 0 ? this.mergedListeners([gateway, ...merged]) : gateway.listeners;
    const ports = Array.from(groupBy(listeners, ({ port }) => port).values(), (onPort) => ({
      port: onPort[0].port,
      scheme: onPort[0].scheme,
      rules: this.lists.onPort(onPort),
      sites: onPort.flatMap(({ site }) => site ?? []),
    }));
    const unknown = [gateway, ...merged].flatMap((one) =>
      one.object ? this.context.unknownGuards(one.object, 'controller') : [],
    );
    const front = { ...gateway.front, guards: [...(gateway.front?.guards ?? []), ...unknown] };
    return { namespace, name, app, assumed: !object, exposure, front, normalisation, extras, listeners: ports };
  }
}

function reportUnread(context: LiftContext): void {
  for (const manifest of ['Gateway', 'HTTPRoute'].flatMap((kind) => context.objects(retiredGroup, kind))) {
    context.report(inputFindings['api-version-too-old'], Field.root(manifest).get('apiVersion'), {
      cause: `It is ${retiredGroup}, from before Gateway API v0.4.`,
    });
  }
  for (const manifest of layerFourKinds.flatMap((kind) => context.objects(gatewayGroup, kind))) {
    context.report(inputFindings['layer-four-skipped'], Field.root(manifest));
  }
}

/** A Gateway that is not in the input stays what it is, so it goes on enforcing only its own platform's policies. */
function shareWithAbsentGateway(gateways: Gateways, context: LiftContext): void {
  const absent = gateways.all.find(({ object }) => !object);
  if (!absent) return;
  const sharing = { detail: `Gateway ${qualifiedName(absent)} is not in the input`, isRewritable: true };
  for (const manifest of context.opened.keys())
    if (context.kinds.find(manifest)?.role === 'policy') context.shared.set(manifest, sharing);
}

/** Lifts the standard objects, with what `reader` adds. */
export function liftGatewayApi(context: LiftContext, reader: GatewayReader): Model {
  reportUnread(context);
  const grants = new Grants(context.cluster.bundle);
  const gateways = new Gateways(context, reader, grants);
  const backendTls = new Policies(context, [gatewayGroup, 'BackendTLSPolicy'], (object) =>
    readBackendTls(object, context.cluster, reader.strictness),
  );
  const lifter = new Lifter(context, reader, grants);
  // Oldest first, which is how ties between routes fall.
  for (const manifest of routeKinds.flatMap((kind) => context.objects(gatewayGroup, kind)).sort(byAge)) {
    if (reader.isOfMesh?.(manifest)) continue;
    context.read(manifest, (object) => {
      const parents = readParents(object, gateways);
      const route = readRoute(object, listenersNamed(parents), { context, reader, grants, backendTls });
      const listeners = unique(parents.flatMap((parent) => attachedListeners(parent, route.hosts, context)));
      if (parents.length === 0)
        context.report(inputFindings['object-not-served'], object, { cause: 'It has no parentRefs.' });
      if (listeners.length === 0) context.leave(object);
      else lifter.attach(route, listeners);
    });
  }
  shareWithAbsentGateway(gateways, context);
  backendTls.reportUnattached();
  const sharing = groupBy(gateways.all, (gateway) => (gateway.front?.mergesGateways ? gateway.className : gateway));
  return { balancers: Array.from(sharing.values(), (alike) => lifter.balancer(alike)) };
}
