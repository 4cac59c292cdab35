// Which of the output's load balancers, and parts of them, a batch must be read back with. Reading all for each batch
// would take time by the square of the estate.

import { append, groupBy, remember } from '../base/collections.ts';
import { conversionFindings } from '../ir/findings/conversion.ts';
import { rulesOf } from '../ir/model.ts';
import type { Bundle } from '../source/bundle.ts';
import { textsAt } from '../source/declared-fields.ts';
import { Field } from '../source/field.ts';
import { type Kinds, routingIn } from '../source/kinds.ts';
import type { Manifest } from '../source/manifest.ts';
import { manifestOf } from '../source/origin.ts';
import type { OutputObject } from './output.ts';
import { type ReadBack, type Reader, readBack } from './read-back.ts';

/** By object, what the target's lifter has against it. A total that is past a limit changes no rule. */
function objections({ findings }: ReadBack, objects: ReadonlySet<Manifest>): Map<Manifest, Set<string>> {
  const found = new Map<Manifest, Set<string>>();
  for (const { type, where } of findings.occurrences)
    if (where instanceof Field && objects.has(where.manifest) && type !== conversionFindings['limit-exceeded'])
      remember(found, where.manifest, () => new Set()).add(`${type.code} ${where.path}`);
  return found;
}

export class SharedBalancers {
  /** How many routes, policies and listeners every batch must read. */
  readonly weight: number;
  private readonly all: ReadonlySet<Manifest>;
  private readonly byName: ReadonlyMap<string, readonly Manifest[]>;
  private readonly byHost = new Map<string, Manifest[]>();
  private readonly always = new Set<Manifest>();
  private readonly objections: ReadonlyMap<Manifest, ReadonlySet<string>>;
  private readonly bundle: Bundle;

  /** `read` has them all, and none of the batches. */
  constructor(
    shared: readonly OutputObject[],
    read: ReadBack,
    private readonly kinds: Kinds,
  ) {
    this.all = new Set(shared.map(({ manifest }) => manifest).filter((held) => kinds.find(held)?.role === 'balancer'));
    this.bundle = read.cluster.bundle;
    this.byName = groupBy(this.all, ({ name }) => name);
    this.objections = objections(read, this.all);
    const { balancers } = read.model;
    const areMerged = balancers.some(({ front }) => front?.mergesGateways);
    /** A load balancer with an address of its own takes no request but by a route that names it. */
    const idle = new Set<Manifest>();
    for (const balancer of balancers) {
      const manifest = balancer.app && manifestOf(balancer.app.origin);
      const serves = rulesOf(balancer).some(({ handler }) => handler.action.kind !== 'no-route');
      if (manifest && serves) this.add(manifest, this.always);
      else if (manifest) idle.add(manifest);
    }
    for (const manifest of this.all) {
      const hosts = this.hostsOf(manifest);
      const hasWildcard = hosts.some((host) => host.startsWith('*'));
      if (areMerged || (hasWildcard && !idle.has(manifest))) this.add(manifest, this.always);
      for (const host of hosts) append(this.byHost, host, manifest);
    }
    const others = routingIn(this.bundle, kinds).filter((manifest) => !this.all.has(manifest));
    for (const route of kinds.routesAmong(others)) this.addNamedBy(route, this.always);
    this.weight = [...others, ...this.always].reduce((sum, one) => sum + Math.max(1, this.hostsOf(one).length), 0);
  }

  /**
   * Reads a batch back with those that its routes name or that listen for its hosts. It gives nothing if that reading
   * misses a fault of theirs, such as a listener's clash with one that was left out.
   */
  readWith(objects: readonly OutputObject[], hosts: readonly string[], reader: Reader): ReadBack | undefined {
    const admitted = new Set(this.always);
    for (const host of hosts) for (const manifest of this.byHost.get(host) ?? []) this.add(manifest, admitted);
    for (const { manifest } of this.all.size > 0 ? objects : [])
      if (this.kinds.isRoute(manifest.kind)) this.addNamedBy(manifest, admitted);
    const read = readBack(objects, this.bundle, reader, (held) => admitted.has(held) || !this.all.has(held));
    const seen = objections(read, admitted);
    const missesFault = [...admitted].some((manifest) =>
      [...(this.objections.get(manifest) ?? [])].some((fault) => !seen.get(manifest)?.has(fault)),
    );
    return missesFault ? undefined : read;
  }

  private hostsOf(manifest: Manifest): string[] {
    return textsAt(manifest, this.kinds.find(manifest)?.hosts);
  }

  private add(manifest: Manifest, to: Set<Manifest>): void {
    if (to.has(manifest)) return;
    to.add(manifest);
    this.addNamedBy(manifest, to);
  }

  private addNamedBy(manifest: Manifest, to: Set<Manifest>): void {
    for (const name of textsAt(manifest, this.kinds.find(manifest)?.references))
      for (const named of this.byName.get(name) ?? []) this.add(named, to);
  }
}
