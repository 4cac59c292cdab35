// For `verify` and `diff`: whether network policies admit the new load balancer to just what the old one could reach.
// Policies are not in the model, so the later side's are held against those that `convert` would write for it.

import type { Uncertainty } from '../analysis/verify/compare.ts';
import { remember, uniqueBy } from '../base/collections.ts';
import { asObject, canonicalJson, type Json, type JsonObject, listAt, sameData } from '../base/json.ts';
import { Findings } from '../ir/findings/findings.ts';
import { servingFindings } from '../ir/findings/serving.ts';
import { hostKey, matchKey } from '../ir/match.ts';
import { type Model, rulesOf } from '../ir/model.ts';
import type { Dialect } from '../kit/contract.ts';
import { hostRenamer } from '../plan/rename-hosts.ts';
import { Field } from '../source/field.ts';
import { isHarmlessAnnotation } from '../source/harmless.ts';
import type { Input } from '../source/load/load.ts';
import { annotationsOf, identity, type Manifest } from '../source/manifest.ts';
import { isDebris } from '../source/metadata.ts';
import { manifestOf } from '../source/origin.ts';
import type { CommonSettings } from '../source/settings.ts';
import { compareEnforcement } from './compare-enforcement.ts';
import type { Lifted } from './lift.ts';
import { writeCertificates } from './serving/certificates.ts';
import { connectionsOf } from './serving/connections.ts';
import { Move } from './serving/move.ts';
import { admitNewProxies, policyObjectsIn } from './serving/network.ts';
import { checkSolvers } from './serving/solvers.ts';

const notAdmitted = 'Network policies are not seen to let the same requests through the new load balancer as the old.';

/** By each new route of `model`, the earlier side's route of another dialect that took its requests. */
function predecessors(old: Lifted, to: Dialect, model: Model, { hosts }: CommonSettings): Map<Manifest, Manifest> {
  const rename = hostRenamer(hosts);
  const apps = new Map<string, Manifest>();
  for (const [, { balancers }] of old.models.filter(([dialect]) => dialect !== to)) {
    for (const { match, handler } of balancers.flatMap(rulesOf)) {
      const host = rename(match.host);
      for (const key of [matchKey({ ...match, host }), hostKey(host)])
        remember(apps, key, () => manifestOf(handler.app.origin));
    }
  }
  const found = new Map<Manifest, Manifest>();
  for (const { match, handler } of model.balancers.flatMap(rulesOf)) {
    const route = manifestOf(handler.app.origin);
    const app = apps.get(matchKey(match)) ?? apps.get(hostKey(match.host));
    if (app && !found.has(route) && !sameData(old.bundle.get(route)?.body, route.body)) found.set(route, app);
  }
  return found;
}

/** The policies that the move needs. No waiver counts, since one admits what the old load balancer could not reach. */
function neededPolicies(old: Lifted, now: Lifted, settings: CommonSettings, findings: Findings): JsonObject[] {
  return now.models.flatMap(([to, model]) => {
    const made = predecessors(old, to, model, settings);
    const objects = Array.from(made, ([manifest, app]) => ({ manifest, object: manifest.body, sources: [app] }));
    const move = new Move(old, { to, replaced: [...old.opened.keys()] }, settings, findings);
    const connections = connectionsOf(move, objects, model);
    const toSolvers = checkSolvers(writeCertificates(move), move);
    admitNewProxies([...connections, ...toSolvers], move);
    return move.mends.map(({ object }) => object).filter(({ kind }) => kind === 'NetworkPolicy');
  });
}

const eachOf = (list: Json | undefined) => (listAt(list).length > 0 ? listAt(list) : [null]);

/** One text for each caller and port, however the rules group them. It holds every other field too. */
function* admissionsOf({ metadata, spec }: JsonObject): Generator<string> {
  const { ingress, ...others } = asObject(spec);
  const namespace = asObject(metadata).namespace || '';
  for (const rule of listAt(ingress)) {
    const { from, ports, ...rest } = asObject(rule);
    const ofPorts = uniqueBy(eachOf(ports), canonicalJson);
    for (const peer of uniqueBy(eachOf(from), canonicalJson))
      for (const port of ofPorts) yield canonicalJson([namespace, others, rest, peer, port]);
  }
}

const allAdmissions = (policies: readonly JsonObject[]) => new Set(policies.flatMap((one) => [...admissionsOf(one)]));

/** It stops at the first that is not needed, since callers times ports may be millions. */
function admitsOnly(policy: JsonObject, needed: ReadonlySet<string>): boolean {
  for (const admission of admissionsOf(policy)) if (!needed.has(admission)) return false;
  return listAt(asObject(policy.spec).ingress).length > 0;
}

const placed = ({ namespace, body }: Manifest) => ({ metadata: { namespace }, spec: body.spec });

const hasOnlyHarmlessNotes = ({ body }: Manifest) =>
  Object.keys(annotationsOf(body)).every(
    (key) => isHarmlessAnnotation(key) || isDebris(key) || key.startsWith('routeshift/'),
  );

/**
 * Takes out the uncertainties about policies that only admit the new load balancer, and adds one where it is not admitted.
 * With `relift`, a later side that repeats nothing beside the earlier one's routes is read as output to be applied next to that.
 */
export function compareAdmission(
  uncertainties: readonly Uncertainty[],
  [old, now]: readonly [Lifted, Lifted],
  settings: CommonSettings,
  relift?: (input: Input) => Lifted,
): Uncertainty[] {
  const earlier = policyObjectsIn(old.bundle);
  if (earlier.length === 0) return [...uncertainties];
  const later = policyObjectsIn(now.bundle);
  const added = later.filter((policy) => !old.bundle.get(policy));
  const neighbours = old.bundle.ofKinds((typed) => old.kinds.find(typed)?.role === 'neighbour');
  const isEditedService = (one: Manifest) => one.kind === 'Service' && !sameData(one.body, now.bundle.get(one)?.body);
  const isRepeatedBystander = (one: Manifest) => !old.kinds.find(one) && sameData(one.body, now.bundle.get(one)?.body);
  const isOutput =
    !!relift &&
    added.length > 0 &&
    added.length === later.length &&
    neighbours.every((one) => !now.bundle.get(one) || isEditedService(one)) &&
    !old.bundle.all.some(isRepeatedBystander);
  const applied = isOutput
    ? relift({ manifests: [...now.bundle.all, ...neighbours.filter((one) => !now.bundle.get(one))], problems: [] })
    : now;

  const findings = new Findings([]);
  const needed = allAdmissions(neededPolicies(old, applied, settings, findings));
  const mends = added.filter(
    (policy) => policy.kind === 'NetworkPolicy' && admitsOnly(placed(policy), needed) && hasOnlyHarmlessNotes(policy),
  );
  const isMet = allAdmissions(mends.map(placed)).size === needed.size;
  const unmet = [
    servingFindings['network-policy-refuses'],
    servingFindings['proxy-source-needed'],
    servingFindings['proxy-isolated'],
    servingFindings['proxy-limit-lost'],
    servingFindings['network-policy-opens'],
    servingFindings['network-policy-unchecked'],
    ...(isMet ? [] : [servingFindings['network-policy-written']]),
  ];
  const refusals = findings.occurrences.flatMap(({ type, where, note }) =>
    unmet.includes(type) && where instanceof Field && !note.setBy ? { reason: notAdmitted, origin: where } : [],
  );
  const settled = new Set([...mends, ...(isOutput && mends.length > 0 ? earlier : [])]);
  const left = uncertainties.filter(({ origin }) => !origin || !settled.has(manifestOf(origin)));
  const named = new Set(left.flatMap(({ origin }) => (origin ? identity(manifestOf(origin)) : [])));
  const shifted = compareEnforcement(old, applied, settings).filter(
    ({ origin }) => !origin || !named.has(identity(manifestOf(origin))),
  );
  return [...left, ...refusals, ...shifted];
}
