// What lies in no environment's folder may be deployed with every one. Its guards must not be lost to them.

import { Bundle } from '../../source/bundle.ts';
import type { Kinds } from '../../source/kinds.ts';
import type { Manifest } from '../../source/manifest.ts';
import { identity } from '../../source/manifest.ts';
import { releasesIn } from '../../source/unread/releases.ts';
import { textGuardsController } from '../../source/unread/values-in-text.ts';
import { printYaml } from '../../source/yaml.ts';
import type { Part } from '../parts.ts';

const manifestsOf = (parts: readonly Part[]) => parts.flatMap(({ input }) => input.manifests);

/** Istio's own Gateways and the policies of their pods: routes are rewritten from them, and do not stay behind them. */
export function isFront({ input }: Part, kinds: Kinds): boolean {
  const held = input.manifests.flatMap((manifest) => kinds.find(manifest) ?? []);
  return (
    held.some(({ role, isOnlyRead, actsOnPods }) => actsOnPods || (role === 'balancer' && isOnlyRead)) &&
    kinds.routesAmong(input.manifests).length === 0
  );
}

/** @returns for the parts of another environment, those of `default` that it gets too. */
export function commonParts(unplaced: readonly Part[], kinds: Kinds): (own: readonly Part[]) => Part[] {
  const hasRoutes = (parts: readonly Part[]) => kinds.routesAmong(manifestsOf(parts)).length > 0;
  const isRendered = (manifest: Manifest) =>
    kinds.find(manifest)?.role === 'controller' || manifest.kind === 'IngressClass';
  const isUnrendered = (manifest: Manifest) =>
    kinds.find(manifest)?.role === 'release' &&
    releasesIn(new Bundle([manifest])).some(({ chart, values, unread }) =>
      [...values, ...unread].some(({ shown }) =>
        textGuardsController(chart, typeof shown === 'string' ? shown : printYaml(shown)),
      ),
    );
  const controllersIn = (parts: readonly Part[]) =>
    manifestsOf(parts).filter((one) => isRendered(one) || isUnrendered(one));
  const candidates = unplaced.filter((part) => !hasRoutes([part]));
  const controllers = candidates.filter((part) => controllersIn([part]).length > 0);
  // A failed overlay or chart is most likely an app of its own.
  const unread = candidates.filter(({ form, input }) =>
    input.problems.some(
      ({ kind, file, text }) =>
        kind === 'unreadable' && (form === 'file' || text === undefined || textGuardsController(file, text)),
    ),
  );
  const fronts = candidates.filter((part) => isFront(part, kinds));
  const isCluster = hasRoutes(unplaced);
  return (own) => {
    if (controllers.length + unread.length + fronts.length === 0 || !hasRoutes(own)) return [];
    const taken = new Set(controllersIn(own).map(identity));
    const isAbsent = (part: Part) => !controllersIn([part]).some((one) => taken.has(identity(one)));
    // Where both have routes and a controller, they are two clusters.
    const fitting = isCluster && taken.size > 0 ? [] : controllers.filter(isAbsent);
    const held = new Set(fronts.length > 0 ? manifestsOf(own).map(identity) : []);
    const isNew = ({ input }: Part) =>
      input.manifests.every((one) => one.kind === 'Namespace' || !held.has(identity(one)));
    const isApart = isCluster && manifestsOf(own).some((one) => kinds.find(one)?.role === 'balancer');
    return [...fitting, ...unread, ...(isApart ? [] : fronts.filter(isNew))];
  };
}
