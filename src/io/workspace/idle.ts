// Overlays that are not worth building: RBAC, operators, quotas and the like, far from any route.

import { lazy, unique } from '../../base/collections.ts';
import { isReplaced, type Kinds } from '../../source/kinds.ts';
import type { Settings } from '../../source/settings.ts';
import { type Sketch, Words } from '../../source/unread/sketch.ts';
import { Ties } from '../../source/unread/ties.ts';
import type { Part } from '../parts.ts';

/** A harmless kind may still name a route, issue a certificate, or be a controller's namespace. */
const nearRouting = /ingress|route|gateway|certificate|issuer|-system\b/i;

export const mayBeIdle = (sketch: Sketch, kinds: Kinds) => !nearRouting.test(sketch.data) && sketch.isInert(kinds);

/** For those that `mayBeIdle`: whether one stays clear of the namespaces and hosts that the other parts use. */
export function idleAmong(parts: readonly Part[], kinds: Kinds, settings?: Settings): (sketch: Sketch) => boolean {
  const used = lazy(() => {
    const objects = parts.flatMap(({ input }) => input.manifests);
    const routing = objects.filter((object) => [kinds.find(object) ?? []].flat().some(isReplaced));
    return {
      namespaces: unique(routing.map(({ namespace }) => namespace)),
      hosts: unique(kinds.routesAmong(routing).flatMap((route) => new Ties(route, kinds).hosts)),
      inSettings: Words.of(JSON.stringify(settings?.values ?? {})),
    };
  });
  return (sketch) => {
    const { namespaces, hosts, inSettings } = used();
    const own = sketch.namespaces();
    const isNear = (namespace: string) => (namespace ? sketch.words().spell(namespace) : own.length === 0);
    return (
      !namespaces.some(isNear) &&
      !own.some((namespace) => inSettings.spell(namespace)) &&
      !hosts.some((host) => sketch.words().spell(host))
    );
  };
}
