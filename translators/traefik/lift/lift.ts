// Each Traefik is one load balancer, whichever of its providers a router comes from.

import { groupBy, remember, sortedBy, unique } from '../../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../../src/kit/dialect.ts';
import {
  type Balancer,
  type Extra,
  type Front,
  isPlaceholder,
  type Listener,
  type Model,
} from '../../../src/kit/ir.ts';
import { byAge, Field, type Manifest, qualifiedName } from '../../../src/kit/manifests.ts';
import { allOf } from '../../shared/balancer-service.ts';
import { sharedListener } from '../../shared/gateway/extras.ts';
import { gatewaySettings } from '../../shared/gateway/settings.ts';
import { ingressManifests } from '../../shared/ingress/read.ts';
import { usualClass } from '../api.ts';
import { type Installation, Installations } from '../controller/installation.ts';
import { ownStore, watchedClass } from '../extras.ts';
import { Middlewares } from '../middlewares/read.ts';
import { reportSharedEntries } from './backends.ts';
import { liftGateways } from './gateways.ts';
import { readIngressRoute } from './ingress-routes.ts';
import { readTraefikIngress } from './ingresses.ts';
import { Objects, type Scope } from './objects.ts';
import { inOrder } from './order.ts';
import { Ports } from './place.ts';
import type { Router } from './router.ts';
import { Tls } from './tls.ts';

function readOwnRouters(context: LiftContext, scopeOf: (className: string | undefined) => Scope): Router[] {
  const { objects } = scopeOf(undefined);
  for (const manifest of objects.all('IngressRouteUDP'))
    context.report(inputFindings['layer-four-skipped'], Field.root(manifest));
  const read = (manifests: readonly Manifest[], reader: typeof readIngressRoute) =>
    manifests.flatMap((manifest) => context.read(manifest, (object) => reader(object, scopeOf)) ?? []);
  return [
    ...read(objects.all('IngressRoute', 'IngressRouteTCP').sort(byAge), readIngressRoute),
    ...read(ingressManifests(context), readTraefikIngress),
  ];
}

function listenersOf(scope: Scope, routers: readonly Router[], gateways: readonly Balancer[]): Listener[] {
  const { context, installation } = scope;
  const [ports, tls] = [new Ports(scope), new Tls(scope)];
  const served = routers.filter((router) => ports.add(router));
  const [first] = sortedBy(served, ({ app }) => qualifiedName(app));
  if (first) ports.addRedirects(first);
  // An object that serves nothing is not converted, and stays where it is.
  const serving = new Set(served.map(({ origin }) => origin.manifest));
  for (const { origin } of routers) if (!serving.has(origin.manifest)) context.leave(origin);
  // Every certificate goes into one store.
  const certificates = gateways.flatMap(({ listeners }) => listeners);
  return ports.all.map(({ scheme, port, entries }): Listener => {
    const ordered = inOrder(entries, context);
    if (scheme === 'http')
      return {
        scheme,
        port,
        sites: [],
        rules: ordered.map(({ match, rewrite, handler, via }) => ({ match, rewrite, handler, via })),
      };
    const sites = certificates.flatMap((listener) =>
      installation.listeningOn(listener.port)?.port === port ? listener.sites : [],
    );
    return { scheme, port, ...tls.secure(ordered, sites) };
  });
}

/** What the routers show of a Traefik that the input may lack. */
function ownExtras(routers: readonly Router[], installation: Installation): Extra[] {
  const own = routers.find(({ provider }) => provider !== 'gateway');
  const { name, origin } = routers.find(({ provider }) => provider === 'crd')?.className ?? {};
  const isWatched = origin && name !== usualClass && !isPlaceholder(name) && !installation.name;
  return [...(own ? ownStore.of(true, own.origin) : []), ...(isWatched ? watchedClass.of(name, origin) : [])];
}

function balancerOf(
  scope: Scope,
  routers: readonly Router[],
  gateways: readonly Balancer[],
  isAlone: boolean,
): Balancer {
  const { context, installation } = scope;
  // The oldest Gateway that is in the input gives its name.
  const head = gateways.find(({ assumed }) => !assumed) ?? gateways[0];
  const own = installation.liftFront(context);
  const named = routers.find(({ className }) => className?.name)?.className;
  const [className, classOrigin] = [head?.front?.className ?? named?.name, head?.front?.classOrigin ?? named?.origin];
  const isInternal = classOrigin && className === context.settings.of(gatewaySettings).internalClass;
  const stated = {
    exposure: isInternal ? ({ value: 'private', origin: classOrigin } as const) : undefined,
    guards: [],
  };
  const front: Front = {
    ...allOf([stated, own, ...gateways.flatMap((gateway) => gateway.front ?? [])]),
    className,
    classOrigin,
    isUnseen: own.isUnseen,
    mergesGateways: true,
  };
  const listeners = listenersOf(scope, routers, gateways);
  const { normalisation } = installation;
  // Only routes that all attach to a Gateway outside the input can go on doing so.
  const isHead =
    head && (!head.assumed || (gateways.length === 1 && routers.every(({ provider }) => provider === 'gateway')));
  const extras = ownExtras(routers, installation);
  // Whatever a listener admits, any namespace can add an IngressRoute.
  const kept = (extra: Extra) =>
    extra.type === sharedListener && installation.hasProvider('kubernetescrd')
      ? { ...extra, isCompared: false }
      : extra;
  if (isHead) return { ...head, front, listeners, normalisation, extras: [...head.extras.map(kept), ...extras] };
  return { namespace: '', name: isAlone ? '' : installation.name, front, listeners, normalisation, extras };
}

export function liftTraefik(context: LiftContext): Model {
  const installations = new Installations(context.cluster.bundle, context.settings);
  const [objects, middlewares] = [new Objects(context), new Middlewares()];
  const scopes = new Map<Installation, Scope>();
  const scopeOf = (installation: Installation) =>
    remember(scopes, installation, () => ({ context, objects, middlewares, installation, sharedEntries: new Map() }));
  const standard = liftGateways(context, (className) => scopeOf(installations.ofGatewayClass(className)));
  const routers = [
    ...standard.routers,
    ...readOwnRouters(context, (className) => scopeOf(installations.of(className))),
  ];
  const [byScope, gateways] = [
    groupBy(routers, ({ scope }) => scope),
    groupBy(standard.gateways, ({ scope }) => scope),
  ];
  const used = sortedBy(unique([...byScope.keys(), ...gateways.keys()]), ({ installation }) => installation.name);
  const balancers = used.map((scope) =>
    balancerOf(
      scope,
      byScope.get(scope) ?? [],
      gateways.get(scope)?.map(({ balancer }) => balancer) ?? [],
      used.length === 1,
    ),
  );
  objects.reportUnused();
  for (const scope of used) reportSharedEntries(scope);
  return { balancers };
}
