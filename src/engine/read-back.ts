// Lifts a conversion's output with the target's own lifter.

import { guardsOf } from '../analysis/referents.ts';
import { Simulator } from '../analysis/simulate/simulator.ts';
import type { Side } from '../analysis/verify/compare.ts';
import { lazy } from '../base/collections.ts';
import { Findings } from '../ir/findings/findings.ts';
import { guardsOfKind } from '../ir/guards.ts';
import type { Model } from '../ir/model.ts';
import type { Dialect } from '../kit/contract.ts';
import { Bundle } from '../source/bundle.ts';
import type { Manifest } from '../source/manifest.ts';
import { applyStatedExposure } from './implied-guards/fronts.ts';
import { type Lifted, liftWith, type Run } from './lift.ts';
import type { OutputObject } from './output.ts';

export interface Sides {
  readonly before: Side;
  readonly after: Side;
}

export interface ReadBack extends Side {
  readonly model: Model;
  readonly findings: Findings;
}

export interface Reader {
  readonly source: Pick<Lifted, 'cluster' | 'detection' | 'model' | 'kinds' | 'keepsBalancer' | 'dialect'>;
  readonly to: Dialect;
  readonly run: Run;
}

/** Reads `objects` as applied to a cluster that has `beside`. An object that `admits` refuses is only there to be looked up. */
export function readBack(
  objects: readonly OutputObject[],
  beside: Bundle,
  { source, to, run }: Reader,
  admits: (manifest: Manifest) => boolean = () => true,
): ReadBack {
  const written = objects.map(({ manifest }) => manifest);
  const cluster = source.cluster.with(new Bundle(written, '', beside));
  const findings = new Findings([]);
  // Only the source's own dialect can have kept a field that is not modelled.
  const keepsAccounts = source.detection.sources.includes(to);
  const guards = keepsAccounts ? source.model.balancers.flatMap(guardsOf) : [];
  const guardingAnnotations = new Set(guardsOfKind(guards, 'opaque').map(({ name }) => name));
  const scope = { cluster, findings, kinds: source.kinds, admits, keepsAccounts };
  const lifted = liftWith(to, scope, { ...run, guardingAnnotations });
  const model = source.keepsBalancer ? lifted.model : applyStatedExposure(lifted.model);
  return { simulator: new Simulator(model), model, cluster, findings, dialect: to.name };
}

/** Both sides again, made only if they are asked for, so that no index outlives its conversion. */
export function sidesOf(
  objects: readonly OutputObject[],
  existing: Bundle,
  { source: { cluster, detection, model, kinds, keepsBalancer, dialect }, to, run }: Reader,
): () => Sides {
  const source = { cluster, detection, model, kinds, keepsBalancer, dialect };
  return lazy(() => ({
    before: { simulator: new Simulator(model), cluster, dialect },
    after: readBack(objects, existing, { source, to, run }),
  }));
}
