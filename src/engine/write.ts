// Plans the whole estate, since a host's place depends on every other's, and then has the target write it.

import type { Simulator } from '../analysis/simulate/simulator.ts';
import { withDerivedServices } from '../plan/derived-services.ts';
import { EmitContext, type EmitScope, type Emitted } from '../plan/emit-context.ts';
import { type Batch, wholeEstate } from '../plan/groups.ts';
import { handlersOf, Losses } from '../plan/losses.ts';
import { planFor } from '../plan/plan.ts';
import type { Plan, Target } from '../plan/target.ts';

/** A plan whose hosts have their places. */
export interface Draft {
  readonly plan: Plan;
  /** What the emitter wrote before it came to its batches. Whoever takes the draft empties it. */
  readonly early: Emitted[];
  /** Gives a batch's objects, with its share of the early ones. */
  write(batch: Batch, early: readonly Emitted[]): Emitted[];
}

export interface Writing extends Omit<EmitScope, 'eachBatch'> {
  readonly isWithheld: (host: string) => boolean;
  /** Takes a draft batch by batch, or declines it. */
  readonly takeInBatches?: (draft: Draft) => boolean;
}

/** @returns the objects that no batch took. By then the plan is garbage. */
export function writeOutput(source: Simulator, target: Target, writing: Writing): Emitted[] {
  const context = new EmitContext({ ...writing, eachBatch });
  const plan = planFor(source, target, context, writing.isWithheld);
  const [handlers, losses] = [handlersOf(plan), new Losses(context)];
  let isTaken: boolean | undefined;

  const finish = (batch: Batch) => {
    const own = batch.of(handlers, ({ handler }) => handler.app);
    losses.ofHandlers(own);
    return withDerivedServices(context.emitted.splice(0), own);
  };
  function eachBatch(writeOwn: (batch: Batch) => void): void {
    losses.ofBalancers(plan);
    const write: Draft['write'] = (batch, early) => {
      for (const object of early) context.emitted.push(object);
      writeOwn(batch);
      return finish(batch);
    };
    isTaken = !!writing.takeInBatches?.({ plan, early: context.emitted, write });
    if (!isTaken) writeOwn(wholeEstate);
  }

  target.emit(plan, context);
  if (isTaken === undefined) eachBatch(() => {});
  return isTaken ? context.emitted : finish(wholeEstate);
}
