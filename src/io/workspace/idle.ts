// Overlays that are not worth building: RBAC, operators, quotas and the like, far from any route.

import { lazy, unique } from '../../base/collections.ts';
import { valueAt } from '../../base/json.ts';
import type { Kinds } from '../../source/kinds.ts';
import type { Manifest } from '../../source/manifest.ts';
import type { Settings } from '../../source/settings.ts';
import { embeddedRoutes } from '../../source/unread/embedded.ts';
import { makesRoute } from '../../source/unread/route-signs.ts';
import { type Sketch, Words } from '../../source/unread/sketch.ts';
import { Ties } from '../../source/unread/ties.ts';
import type { Part, Sketched } from '../parts.ts';
import type { Reader } from './reader.ts';

/** A harmless kind may still name a route, issue a certificate, or be a controller's namespace. */
const nearRouting = /ingress|route|gateway|certificate|issuer|-system\b/i;

/** Its text is searched first, since that is faster than parsing its files. */
export function mayBeIdle(part: Sketched, reader: Reader): boolean {
  const { kinds, isTouched } = reader.options;
  const { sketch, layers = [] } = part;
  if (isTouched?.(part) || nearRouting.test(sketch.data) || !sketch.isInert(kinds) || makesRoute(sketch.data))
    return false;
  const isQuiet = (object: Manifest) =>
    (object.kind === 'Namespace' || kinds.isHarmless(object)) && embeddedRoutes(object, kinds).length === 0;
  return layers
    .flatMap(({ files }) => files)
    .every((file) => {
      const { manifests, problems } = reader.file(file).input;
      return manifests.every(isQuiet) && problems.every(({ kind }) => kind === 'skipped');
    });
}

/** For those that `mayBeIdle`: whether one stays clear of the namespaces and hosts that the other parts use. */
export function idleAmong(parts: readonly Part[], kinds: Kinds, settings?: Settings): (sketch: Sketch) => boolean {
  // A load balancer's Service may be a controller's, whose namespace's labels a NetworkPolicy can select.
  const isRouting = (object: Manifest) =>
    object.kind === 'Service'
      ? valueAt(object.body, ['spec', 'type']) === 'LoadBalancer'
      : kinds.find(object) && kinds.bearsOnRequests(object);
  const used = lazy(() => {
    const objects = parts.flatMap(({ input }) => input.manifests);
    const routing = objects.filter(isRouting);
    return {
      namespaces: unique(routing.map(({ namespace }) => namespace)),
      hosts: unique(kinds.routesAmong(routing).flatMap((route) => new Ties(route, kinds).hosts)),
      inSettings: Words.of(JSON.stringify(settings?.values ?? {})),
    };
  });
  return (sketch) => {
    const { namespaces, hosts, inSettings } = used();
    const own = sketch.namespaces();
    const isNear = (namespace: string) =>
      namespace ? sketch.words().spell(namespace) : own.length === 0 || own.includes('default');
    return (
      // A run that finds no route says what it found instead.
      namespaces.length > 0 &&
      !namespaces.some(isNear) &&
      !own.some((namespace) => inSettings.spell(namespace)) &&
      !hosts.some((host) => sketch.words().spell(host))
    );
  };
}
