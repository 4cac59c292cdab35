// One conversion as the checks of this folder see it: both sides, and where to put what they find.

import { addIfNew, lazy, unique } from '../../base/collections.ts';
import type { JsonObject } from '../../base/json.ts';
import type { Cluster } from '../../ir/cluster.ts';
import type { FindingType, Note } from '../../ir/finding-types.ts';
import type { Findings, Occurrence } from '../../ir/findings/findings.ts';
import type { Balancer, Model } from '../../ir/model.ts';
import type { Dialect } from '../../kit/contract.ts';
import type { Emitted } from '../../plan/emit-context.ts';
import { hostRenamer } from '../../plan/rename-hosts.ts';
import type { Bundle } from '../../source/bundle.ts';
import { Field } from '../../source/field.ts';
import type { Kinds } from '../../source/kinds.ts';
import { identity, type Manifest, type Place, qualifiedName } from '../../source/manifest.ts';
import { manifestOf, type Origin } from '../../source/origin.ts';
import type { CommonSettings } from '../../source/settings.ts';
import { Arrivals } from './arrivals.ts';

export interface Before {
  readonly cluster: Cluster;
  readonly kinds: Kinds;
  /** Each source dialect's own part, before hosts are renamed. */
  readonly models: readonly (readonly [Dialect, Model])[];
  readonly keepsBalancer: boolean;
}

export interface After {
  readonly to: Dialect;
  readonly replaced: readonly Manifest[];
  /** Where the routes are that have no blocker, and stay all the same. */
  readonly heldBack?: ReadonlySet<Place>;
}

/** The load balancer that an app had. */
export interface Home {
  readonly dialect: Dialect;
  readonly balancer: Balancer;
}

export const describeObject = (manifest: Manifest) => `${manifest.kind} ${qualifiedName(manifest)}`;

/** Whether the apps lose what a source dialect's cluster supplies; nothing where the input does not show it. */
export function leavesCluster(from: Dialect, to: Dialect, { sameCluster }: CommonSettings): boolean | undefined {
  if (from === to) return false;
  return sameCluster === undefined ? to.platform.needsOwnCluster || undefined : !sameCluster;
}

export class Move {
  readonly mends: Emitted[] = [];
  /** The hosts on which the output would open a guard, and the findings that say why. */
  readonly unsafeHosts = new Set<string>();
  readonly faults: Occurrence[] = [];
  readonly input: Bundle;
  readonly sources: readonly Dialect[];
  /** The output as the target reads it, so that Service copies, health checks and Gateways are the real ones. */
  readonly arrivals: Arrivals;
  readonly rename: ReturnType<typeof hostRenamer>;
  private readonly told = new Set<string>();
  private readonly replaced = lazy(() => new Set(this.after.replaced));
  private readonly homes = lazy(() => {
    const homes = new Map<Manifest, Home>();
    for (const [dialect, { balancers }] of this.before.models) {
      for (const balancer of balancers) {
        const home = { dialect, balancer };
        for (const { handler } of balancer.listeners.flatMap(({ rules }) => rules))
          homes.set(manifestOf(handler.app.origin), home);
      }
    }
    return homes;
  });

  constructor(
    readonly before: Before,
    readonly after: After,
    readonly settings: CommonSettings,
    readonly findings: Findings,
  ) {
    this.input = before.cluster.bundle;
    this.sources = before.models.map(([dialect]) => dialect);
    this.rename = hostRenamer(settings.hosts);
    this.arrivals = new Arrivals(after.to, this.input, Object.keys(settings.hosts).length > 0);
  }

  isReplaced(manifest: Manifest): boolean {
    return this.replaced().has(manifest);
  }

  homeOf(app: Manifest): Home | undefined {
    return this.homes().get(app);
  }

  leavesClusterOf(dialect: Dialect): boolean | undefined {
    return leavesCluster(dialect, this.after.to, this.settings);
  }

  /** It is written with the first of `apps`. */
  add(object: JsonObject, apps: readonly Manifest[], edits?: Manifest): void {
    this.mends.push({ object, sources: unique(apps), edits });
  }

  /**
   * Reports a field where it is written, and then each app that it would keep from serving, so that it sets their status.
   * @returns whether it is waived.
   */
  name(type: FindingType, field: Field, apps: Iterable<Manifest>, note: Note = {}): boolean {
    if (this.findings.reportAndIsWaived(type, field, note)) return true;
    const detail = `see ${describeObject(field.manifest)}`;
    for (const app of apps) {
      if (app !== field.manifest && addIfNew(this.told, `${type.code} ${note.cause} ${identity(app)}`))
        this.findings.report(type, Field.root(app), { ...note, detail, setBy: field });
    }
    return false;
  }

  /** For a guard of the old load balancer that `balancer` lacks: the hosts that it has from there must not be written. */
  withholdUnlessWaived(type: FindingType, where: Origin, note: Note, home: Home, balancer: Balancer): void {
    const occurrence = this.findings.record(type, where, note);
    if (occurrence.waiver) return;
    this.faults.push(occurrence);
    for (const { host, route } of this.arrivals.byBalancer.get(balancer) ?? [])
      if (this.homeOf(route.app) === home) this.unsafeHosts.add(host ?? '');
  }

  /** For what holds for the whole estate. */
  sayOnce(type: FindingType, note: Note = {}): void {
    if (addIfNew(this.told, `${type.code} ${note.cause}`)) this.findings.report(type, undefined, note);
  }
}
