// Istio's own Gateways. All that select the same pods are one load balancer.

import { append, asObject, type JsonObject, remember } from '../../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../../src/kit/dialect.ts';
import { type Balancer, rulesOf } from '../../../src/kit/ir.ts';
import { type Field, type Manifest, qualifiedName, withoutDebris } from '../../../src/kit/manifests.ts';
import { gatewayFindings } from '../../shared/gateway/findings.ts';
import { networking } from '../api.ts';
import { type DestinationRules, isExported } from '../destination-rules.ts';
import { Destinations } from '../destinations.ts';
import { istioFindings } from '../findings.ts';
import { gatewaysOf, isIngressGateway, namesIngress } from '../kinds.ts';
import { meshConfigIn } from '../mesh-config.ts';
import { type Proxies, soundsLikeGateway } from '../proxies.ts';
import { findPods, type GatewayPods } from './gateway-pods.ts';
import { listenersOf } from './listeners.ts';
import { gatewayNamed } from './matches.ts';
import { RouteRules } from './route-rules.ts';
import { assumedServers, readServers, type Server } from './servers.ts';
import { servesMesh, type VirtualService, VirtualServices } from './virtual-services.ts';

interface Gateway {
  readonly pods: GatewayPods;
  readonly servers: readonly Server[];
  readonly bound: VirtualService[];
}

class Gateways {
  /** By manifest, or by name where the input lacks it. */
  readonly all = new Map<Manifest | string, Gateway>();

  constructor(private readonly context: LiftContext) {
    const bySelector = new Map<string, GatewayPods>();
    for (const manifest of context.objects(networking, 'Gateway').filter(isIngressGateway)) {
      context.read(manifest, (object) => {
        const selector = object.at('spec', 'selector').stringMap();
        // Any other namespace says nothing of where the pods are.
        const namespace = soundsLikeGateway(manifest.namespace) ? manifest.namespace : '';
        const pods = remember(bySelector, JSON.stringify([selector, namespace]), () =>
          findPods(selector, namespace, context),
        );
        this.all.set(manifest, { pods, servers: readServers(object, pods, context), bound: [] });
      });
    }
  }

  bind(service: VirtualService, reference: Field): void {
    const { context } = this;
    const { bundle, complete } = context.cluster;
    const name = gatewayNamed(String(reference.shown), service.app.namespace);
    const manifest = bundle.find(networking, 'Gateway', name.namespace, name.name) ?? this.onlyOneNamed(name);
    const assume = () => {
      const pods = findPods(undefined, name.namespace, context);
      const own = {
        ...pods,
        key: qualifiedName(name),
        name: name.name,
        front: { ...pods.front, className: name.name },
      };
      return { pods: own, servers: assumedServers(name, reference), bound: [] };
    };
    const gateway = manifest
      ? this.all.get(manifest)
      : complete
        ? undefined
        : remember(this.all, qualifiedName(name), assume);
    if (!manifest && gateway)
      context.report(istioFindings['istio-gateway-missing'], reference, { detail: qualifiedName(name) });
    const homes = gateway?.pods.showsNamespace
      ? [gateway.pods.namespace]
      : [gateway?.pods.namespace ?? '', name.namespace];
    if (gateway && homes.some((home) => isExported(service.object.manifest, home))) gateway.bound.push(service);
    else {
      const cause = gateway
        ? "Its exportTo leaves out the namespace of the gateway's pods."
        : 'There is no such ingress Gateway.';
      context.report(gatewayFindings['route-not-attached'], reference, { cause });
    }
  }

  /** A name with no namespace, beside the only Gateway of that name, is applied to that Gateway's namespace. */
  private onlyOneNamed({ namespace, name }: { namespace: string; name: string }): Manifest | undefined {
    const named = namespace ? [] : this.context.objects(networking, 'Gateway').filter((held) => held.name === name);
    return named.length === 1 ? named[0] : undefined;
  }
}

function forMeshAlone(manifest: Manifest): JsonObject {
  const whole = withoutDebris(manifest);
  const gateways = gatewaysOf(manifest).filter((name) => !namesIngress(name));
  return { ...whole, spec: { ...asObject(whole.spec), gateways } };
}

/** Says what became of a VirtualService's routes that no server uses, and whether the object must stay. */
function account(
  service: VirtualService,
  delegates: readonly Manifest[],
  used: ReadonlySet<Field>,
  context: LiftContext,
): void {
  const { object, http, tls } = service;
  const { manifest } = object;
  const hasTcp = object.at('spec', 'tcp').present;
  const idle = [...http, ...tls].filter(({ field }) => !used.has(field));
  if (idle.length === http.length + tls.length) {
    const cause = 'No server of its Gateways has one of its hosts and a port for its routes.';
    if (!hasTcp && !servesMesh(manifest)) context.report(inputFindings['object-not-served'], object, { cause });
    context.leave(object);
    return;
  }
  for (const { field } of idle) {
    field.ignore();
    if (!servesMesh(manifest))
      context.report(inputFindings['field-ignored'], field, { cause: 'It matches on no server of its Gateways.' });
  }
  if (hasTcp) context.shared.set(manifest, { detail: 'it routes TCP too' });
  if (!servesMesh(manifest)) return;
  context.report(istioFindings['mesh-left-alone'], object.at('spec', 'gateways'), {
    cause: 'Only its routes on the gateway are converted.',
    isInert: true,
  });
  const detail = 'it routes inside the mesh too';
  if (!hasTcp) context.shared.set(manifest, { detail, remainder: forMeshAlone(manifest) });
  for (const delegate of delegates) context.shared.set(delegate, { detail });
}

export function liftClassic(context: LiftContext, destinationRules: DestinationRules): [Balancer, Proxies][] {
  const gateways = new Gateways(context);
  const reader = new VirtualServices(context);
  const services = context
    .objects(networking, 'VirtualService')
    .flatMap((manifest) => (gatewaysOf(manifest).some(namesIngress) && reader.read(manifest)) || []);
  for (const service of services)
    for (const reference of service.object.at('spec', 'gateways').items())
      if (namesIngress(String(reference.shown))) gateways.bind(service, reference);
  const byPods = new Map<string, Gateway[]>();
  for (const gateway of gateways.all.values()) append(byPods, gateway.pods.key, gateway);
  const used = new Set<Field>();
  const names = new Set<string>();
  const lifted = [...byPods.values()].flatMap((sharing): [Balancer, Proxies][] => {
    const pods = sharing[0]?.pods;
    if (!pods) return [];
    const bound = new Map(
      sharing.flatMap((gateway) => gateway.servers.map(({ gateway: name }) => [name, gateway.bound])),
    );
    const rules = new RouteRules(context, pods, new Destinations(context, destinationRules, pods));
    const servers = sharing.flatMap((gateway) => gateway.servers);
    const listeners = listenersOf(
      servers,
      (server) => (bound.get(server.gateway) ?? []).map((service) => rules.bind(service, server)),
      context,
    );
    for (const field of rules.used) used.add(field);
    const name = names.has(pods.name) ? [pods.name, servers[0]?.gateway.name].filter(Boolean).join('-') : pods.name;
    names.add(name);
    const { normalisation } = meshConfigIn(context.cluster.bundle);
    return [[{ namespace: '', name, front: pods.front, normalisation, listeners, extras: [] }, pods]];
  });
  for (const service of services) account(service, reader.delegatesOf(service), used, context);
  // Without the whole cluster, nothing shows that no other VirtualService uses a Gateway that has no route here.
  const serving = new Set(lifted.flatMap(([balancer]) => rulesOf(balancer)).map(({ handler }) => handler.app));
  for (const [manifest, { bound }] of gateways.all) {
    if (typeof manifest === 'string') continue;
    if (bound.length === 0 && serving.size > 0 && !context.cluster.complete)
      context.shared.set(manifest, { detail: 'no VirtualService in the input is bound to it' });
    if (bound.some(({ object }) => object.at('spec', 'tcp').present))
      context.shared.set(manifest, { detail: 'a VirtualService that routes TCP is bound to it' });
  }
  return lifted;
}
