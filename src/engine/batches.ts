// Writes and verifies a large estate one batch of groups after another, so that what is made for a batch dies with it.
// A batch is read back beside the finished load balancers and all else that is shared. If the output does not part as
// the plan did, or a batch has a fault, the batches are given up and the estate is judged whole.

import { groupBy } from '../base/collections.ts';
import { rulesOf } from '../ir/model.ts';
import type { Emitted } from '../plan/emit-context.ts';
import { type Group, Groups, type Pinned } from '../plan/groups.ts';
import { besideReferences, textsAt } from '../source/declared-fields.ts';
import { type Kinds, routingIn } from '../source/kinds.ts';
import { type Manifest, renderedAt, toManifest } from '../source/manifest.ts';
import { manifestOf } from '../source/origin.ts';
import type { OutputObject } from './output.ts';
import type { ReadBack } from './read-back.ts';
import type { Round } from './round.ts';
import { SharedBalancers } from './shared-balancers.ts';
import type { TakenNames } from './taken-names.ts';
import type { Draft } from './write.ts';

/** In rules. A smaller batch spends too much of its time on what is shared. */
const leastBatch = 400;
/** A lifter may search all of the input, once for each batch. */
const mostBatches = 512;
/** The rules that a batch has at least, for each shared route, policy or listener that it must read too. */
const rulesPerShared = 8;

/** `renamed`: an object's name is taken, so another round must choose anew. `entangled`: the estate must be judged whole. */
export type Outcome = 'verified' | 'renamed' | 'entangled';

const nowhere = renderedAt('');
const manifestFor = ({ object }: Emitted) => toManifest(object, nowhere);
const rulesIn = (groups: readonly Group[]) => groups.reduce((sum, { rules }) => sum + rules, 0);

/** A policy beside a load balancer may bear on all its routes, and a route that stays was not planned. */
function pinnedBy(staying: readonly Manifest[], early: readonly Emitted[], kinds: Kinds): Pinned {
  const balancers = early.map(manifestFor).filter((manifest) => kinds.find(manifest)?.role === 'balancer');
  const routes = kinds.routesAmong(staying);
  return {
    namespaces: [
      ...[...staying, ...balancers].flatMap(({ namespace }) => namespace || []),
      ...routes.flatMap((route) => [route.namespace, ...besideReferences(route, kinds, 'namespace')]),
    ],
    hosts: routes.flatMap((route) => textsAt(route, kinds.find(route)?.hosts)),
  };
}

/** What a load balancer may refer to, such as a Secret or a grant, is shared wherever it is. */
function ownerOf(emitted: Emitted, groups: Groups, kinds: Kinds): Group {
  const manifest = manifestFor(emitted);
  const role = kinds.find(manifest)?.role;
  const group = groups.ofNamespace(manifest.namespace);
  const isOwn =
    (role === 'route' || role === 'policy' || manifest.kind === 'Service') &&
    emitted.sources.every(({ namespace }) => groups.ofNamespace(namespace) === group);
  return isOwn ? group : groups.common;
}

class Batches {
  private isRenamed = false;
  private readonly kinds: Kinds;
  private readonly early: Map<Group, readonly Emitted[]>;

  constructor(
    private readonly draft: Draft,
    private readonly groups: Groups,
    private readonly round: Round,
    private readonly taken: TakenNames,
  ) {
    this.kinds = round.scope.source.kinds;
    this.early = groupBy(draft.early.splice(0), (emitted) => ownerOf(emitted, groups, this.kinds));
  }

  run(size: number | undefined): Outcome {
    const { groups, round } = this;
    const balancers = this.verifyShared();
    const suitable = Math.max(leastBatch, rulesIn(groups.independent) / mostBatches, balancers.weight * rulesPerShared);
    for (const own of groups.inRunsOf(size ?? suitable)) {
      if (!this.isRenamed && !round.check.isFaultless) return 'entangled';
      const emitted = this.write(own);
      // The names of the later batches are learnt too, so that one more round is enough.
      if (!this.isRenamed && !this.verify(emitted, own, balancers)) return 'entangled';
    }
    return this.isRenamed ? 'renamed' : round.check.isFaultless ? 'verified' : 'entangled';
  }

  private write(own: readonly Group[]): Emitted[] {
    const early = own.flatMap((group) => this.early.get(group) ?? []);
    for (const group of own) this.early.delete(group);
    const emitted = this.draft.write(this.groups.batch(own), early);
    if (this.taken.learn(emitted)) this.isRenamed = true;
    return emitted;
  }

  private verifyShared(): SharedBalancers {
    const { groups, round } = this;
    const isOfBatch = (host: string) => groups.ofHost(host) !== groups.common;
    const { objects, read } = round.addShared(this.write([groups.common]), isOfBatch);
    return new SharedBalancers(objects, read, this.kinds);
  }

  /** @returns whether the batch could be judged by itself. */
  private verify(emitted: readonly Emitted[], own: readonly Group[], balancers: SharedBalancers): boolean {
    const { round } = this;
    const objects = round.output.add(emitted);
    const hosts = own.flatMap((group) => group.hosts).sort();
    const read = balancers.readWith(objects, hosts, round.scope);
    if (!read || !this.staysWithin(objects, read, new Set(own))) return false;
    // As in the whole estate, a host that no rule serves on either side is tried only as a stranger.
    const sides = [round.scope.source.simulator, read.simulator];
    const named = hosts.filter((value) => sides.some((side) => side.names({ kind: 'exact', value })));
    round.verify(objects, read, named);
    if (round.scope.isBrief) round.output.keepOnlyText(objects);
    return true;
  }

  /** Whether a batch's objects are in its namespaces, and take requests for its hosts alone. */
  private staysWithin(objects: readonly OutputObject[], { model }: ReadBack, own: ReadonlySet<Group>): boolean {
    const { groups, kinds } = this;
    const manifests = new Set(objects.map(({ manifest }) => manifest));
    // A grant is written beside what it opens, and for the one namespace that needs it.
    const isInside = (manifest: Manifest) =>
      kinds.find(manifest)?.role !== 'balancer' &&
      (own.has(groups.ofNamespace(manifest.namespace)) || manifest.kind === 'ReferenceGrant');
    const rules = model.balancers
      .flatMap(rulesOf)
      .filter(({ handler }) => manifests.has(manifestOf(handler.app.origin)));
    return (
      [...manifests].every(isInside) &&
      rules.every(({ match: { host } }) => host.kind === 'exact' && own.has(groups.ofHost(host.value)))
    );
  }
}

/**
 * Gives nothing, and does nothing, for an estate that is too small or too closely knit.
 * `size`, in rules, overrides the one that suits the estate.
 */
export function verifyInBatches(draft: Draft, round: Round, taken: TakenNames, size?: number): Outcome | undefined {
  const { source, existing } = round.scope;
  const { plan, early } = draft;
  const least = 2 * (size ?? leastBatch);
  if (plan.balancers.flatMap(rulesOf).length < least) return undefined;
  const groups = new Groups(source.model, plan, pinnedBy(routingIn(existing, source.kinds), early, source.kinds));
  if (groups.independent.length < 2 || rulesIn(groups.independent) < least) return undefined;
  return new Batches(draft, groups, round, taken).run(size);
}
