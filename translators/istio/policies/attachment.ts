// Which policies and filters reach a gateway's pods: https://github.com/istio/istio/blob/1.30.3/pilot/pkg/model/policyattachment.go

import { asObject, type JsonObject, listAt } from '../../../src/kit/base.ts';
import type { Labels, Manifest } from '../../../src/kit/manifests.ts';
import { gatewayGroup } from '../../shared/gateway/profile.ts';
import { type Proxies, selects, type Truth } from '../proxies.ts';
import { isTelemetry } from './harmless-filters.ts';

const specOf = ({ body }: Manifest) => asObject(body.spec);

export function targetsOf(manifest: Manifest): JsonObject[] {
  const { targetRefs, targetRef } = specOf(manifest);
  return (listAt(targetRefs).length > 0 ? listAt(targetRefs) : targetRef ? [targetRef] : []).map(asObject);
}

export function selectorOf(manifest: Manifest): Labels {
  const { selector, workloadSelector } = specOf(manifest);
  const labels = asObject(asObject(selector).matchLabels ?? asObject(workloadSelector).labels);
  return Object.fromEntries(Object.entries(labels).map(([key, value]) => [key, String(value)]));
}

function patchesOnlySidecars(manifest: Manifest): boolean {
  const contexts = listAt(specOf(manifest).configPatches).map((patch) => asObject(asObject(patch).match).context);
  return manifest.kind === 'EnvoyFilter' && contexts.every((context) => /^(?:SIDECAR_|WAYPOINT)/.test(String(context)));
}

export function reaches(manifest: Manifest, proxies: Proxies): Truth {
  const targets = targetsOf(manifest);
  if (patchesOnlySidecars(manifest) || isTelemetry(manifest)) return 'no';
  if (targets.length === 0) return selects(proxies, manifest.namespace, selectorOf(manifest));
  // Istio obeys this only for waypoints, but the policy is plainly meant to guard.
  if (targets.some(({ kind, name }) => kind === 'GatewayClass' && name === proxies.className)) return 'maybe';
  const isBeside = !manifest.namespace || !proxies.namespace || manifest.namespace === proxies.namespace;
  const named = targets.filter(({ kind, name }) => kind === 'Gateway' && name === proxies.gatewayName);
  if (!isBeside || named.length === 0) return 'no';
  // The same goes for a target that lacks its group.
  return named.some(({ group }) => group === gatewayGroup) ? 'yes' : 'maybe';
}
