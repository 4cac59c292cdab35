import { compareText, concatenated, remember, sortedBy } from '../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../src/kit/dialect.ts';
import type { Balancer, Handler, Model } from '../../src/kit/ir.ts';
import { ageIsKnown, byAge, type Field, type Manifest, peek, qualifiedName } from '../../src/kit/manifests.ts';
import { noNormalisation } from '../../src/kit/matching.ts';
import { ingressManifests } from '../shared/ingress/read.ts';
import { Admission } from './admission.ts';
import { openshiftFindings } from './findings.ts';
import { frontOf } from './front.ts';
import { type AnnotatedRoute, annotated, handlerOf } from './handler.ts';
import { resolveHost } from './hosts.ts';
import { listenersOf, matchOf, type Served } from './listeners.ts';
import { PemChecker } from './pem.ts';
import { readIngressRoutes } from './read-ingress.ts';
import { readRoute, routeKinds } from './read-route.ts';
import { closedEntry, explainRefusal, explainRejection, reportAndMustClose } from './refusals.ts';
import type { Route } from './route.ts';
import { type Router, Routers, routerObjects, servingRouter } from './routers.ts';
import { openshiftSettings } from './settings.ts';

function owningIngress(manifest: Manifest): string | undefined {
  return peek(manifest, (object) => {
    const owners = object.at('metadata', 'ownerReferences').items();
    const owner = owners.find((held) => held.get('kind').text() === 'Ingress');
    const name = owner?.get('name').text();
    return name && qualifiedName({ namespace: manifest.namespace, name });
  });
}

/** The router breaks a tie in age by UID. */
function byAgeAndUid(a: Route, b: Route): number {
  const [first, second] = [a.origin.manifest, b.origin.manifest];
  return (ageIsKnown(first, second) ? 0 : compareText(a.uid ?? '', b.uid ?? '')) || byAge(first, second);
}

/** Oldest first. */
function readRoutes(context: LiftContext): AnnotatedRoute[] {
  const readIngress = (object: Field) =>
    readIngressRoutes(object, context).map((route) => annotated(route, object, context));
  const fromIngresses = ingressManifests(context).flatMap((manifest) => context.read(manifest, readIngress) ?? []);
  const ingresses = new Set(fromIngresses.map(({ app }) => qualifiedName(app)));
  const pems = new PemChecker();
  const read = (object: Field) => {
    if (ingresses.size > 0 && ingresses.has(owningIngress(object.manifest) ?? '')) {
      const cause = 'These Routes were generated from an Ingress, which is read in their place.';
      context.report(inputFindings['input-skipped'], object, { cause });
      object.ignore();
      return undefined;
    }
    const route = annotated(readRoute(object, pems, context), object, context);
    if (!route.tls?.rejection) return route;
    const mustClose = reportAndMustClose(explainRejection(route, context), route.tls.origin, context);
    return mustClose ? route : context.leave(object);
  };
  const written = routeKinds
    .flatMap(([group, kind]) => context.objects(group, kind))
    .flatMap((manifest) => context.read(manifest, read) ?? []);
  return [...written, ...fromIngresses].sort(byAgeAndUid);
}

function routersOf({ app, origin }: Route, routers: Routers, context: LiftContext): Router[] {
  const serving = routers.serving(app);
  if (serving.length === 0)
    context.report(inputFindings['object-not-served'], origin, { cause: 'No IngressController selects it.' });
  for (const { name } of serving.filter((router) => router.selects(app) === undefined))
    context.report(openshiftFindings['router-shard-unknown'], origin, {
      detail: `IngressController ${name || 'default'}`,
    });
  return serving;
}

export function lift(context: LiftContext): Model {
  const routers = new Routers(context.cluster, context.settings.of(openshiftSettings));
  for (const { field, message } of routers.faults)
    context.report(inputFindings['invalid-object'], field, { detail: message });
  const controllers = routerObjects(context.cluster).map((manifest) => context.consult(manifest));
  const routes = readRoutes(context);
  const shards = new Map<Router, { admission: Admission; served: Served[] }>();
  const unserved = new Set(routes.map(({ object }) => object));
  for (const route of routes) {
    for (const router of routersOf(route, routers, context)) {
      const { admission, served } = remember(shards, router, () => ({ admission: new Admission(router), served: [] }));
      const { host, extras } = resolveHost(route, { router: router.domain, cluster: routers.domain }, context);
      const refusal = route.tls?.rejection ? undefined : admission.offer(route, host);
      if (refusal && !reportAndMustClose(explainRefusal(route, host, refusal, router), route.origin, context)) continue;
      unserved.delete(route.object);
      extras.push(...servingRouter.of(router.name, route.origin));
      if (refusal || route.tls?.rejection) {
        served.push(closedEntry(route, host, extras, refusal));
        continue;
      }
      const own = handlerOf(route, router, context);
      const behindRouter = (terminatesTls: boolean): Handler => ({
        ...own,
        guards: concatenated(routers.guardsOf(router, route.origin, terminatesTls), own.guards),
        extras: concatenated(own.extras, extras.slice()),
      });
      const handler = behindRouter(false);
      const secured = router.tlsGuards.length > 0 && own.action.kind !== 'passthrough' ? behindRouter(true) : handler;
      const rewrite = route.options.rewrite === 'invalid' ? undefined : route.options.rewrite;
      served.push({ route, match: matchOf(route, host), rewrite, handler, secured });
    }
  }
  for (const object of unserved) context.leave(object);
  const balancers = sortedBy(shards, ([{ name }]) => name).map(
    ([router, { served }]): Balancer => ({
      namespace: '',
      name: router.name,
      exposure: router.isPrivate ? 'private' : router.isPublic ? 'public' : undefined,
      front: { ...frontOf(router, context), className: router.name, isUnseen: controllers.length === 0 },
      normalisation: noNormalisation,
      listeners: listenersOf(served, router, context),
      extras: served.slice(0, 1).flatMap(({ route }) => servingRouter.of(router.name, route.origin)),
    }),
  );
  return { balancers };
}
