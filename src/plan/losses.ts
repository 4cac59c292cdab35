import { describeTrait, traitDiffers, traitNoun } from '../analysis/trait-comparison.ts';
import { addIfNew, unique } from '../base/collections.ts';
import type { Extra } from '../ir/extras.ts';
import { conversionFindings } from '../ir/findings/conversion.ts';
import { type Backend, backendsOf, type Handler, replacedCertificates, rulesOf } from '../ir/model.ts';
import type { TraitName } from '../ir/traits.ts';
import { reportDefault } from './defaults.ts';
import type { EmitContext } from './emit-context.ts';
import type { Plan, PlannedBalancer } from './target.ts';

function reportTraits(backend: Backend, { profile }: PlannedBalancer, context: EmitContext): void {
  const pods = { port: backend.podPort, readiness: context.cluster.readiness(backend)?.check };
  const [timeout, usual] = [backend.traits.timeout, profile.defaults.timeout?.value];
  const becomesIdle = timeout?.value.kind === 'deadline' && timeout.value.ms > 0 && usual?.kind === 'idle';
  if (becomesIdle) {
    const scope = timeout.origin ? undefined : 'platform';
    context.report(conversionFindings['timeout-now-idle'], timeout.origin ?? backend.origin, { scope });
  }
  for (const name of Object.keys(backend.traits) as TraitName[]) {
    const trait = backend.traits[name];
    if (!trait || context.hasCarried(backend, name)) continue;
    if (name === 'timeout' && becomesIdle && timeout.value.ms === usual.ms) continue;
    if (traitDiffers(name, backend.traits, profile.defaults, pods)) {
      if (!trait.origin) {
        reportDefault(name, backend, profile.defaults, context);
        continue;
      }
      const instead = profile.defaults[name] ? `; now ${describeTrait(name, profile.defaults)}` : '';
      const detail = `was ${describeTrait(name, backend.traits)}${instead}`;
      const note = { cause: `It is the ${traitNoun(name)}.`, detail, explains: name };
      context.report(conversionFindings['setting-lost'], trait.origin, note);
    } else if (name === 'forwardedHeaders' && backend.traits[name]?.value.policy === 'replace') {
      context.report(conversionFindings['forwarded-headers-differ'], undefined);
    } else if (name === 'timeout' && !profile.defaults.timeout) {
      const cause = "The target's is left to the implementation, and may be shorter.";
      const detail = `was ${describeTrait(name, backend.traits)}`;
      context.report(conversionFindings['default-timeout-differs'], backend.origin, { cause, detail });
    }
  }
}

/** A handler of the plan, on one of its load balancers. */
export interface Placed {
  readonly balancer: PlannedBalancer;
  readonly handler: Handler;
}

export function handlersOf({ balancers }: Plan): Placed[] {
  return balancers.flatMap((balancer) =>
    unique(rulesOf(balancer).map(({ handler }) => handler)).map((handler) => ({ balancer, handler })),
  );
}

/** Reports each trait and extra that the emitter did not claim. */
export class Losses {
  private readonly lost = new Set<Extra>();

  constructor(private readonly context: EmitContext) {}

  ofBalancers({ balancers }: Plan): void {
    for (const balancer of balancers) {
      this.reportExtras(balancer.extras);
      for (const site of balancer.listeners.flatMap(({ sites }) => sites)) {
        for (const held of replacedCertificates(site))
          if (!this.context.hasCarriedExtra(held)) this.context.certificateReplaced(held);
        this.reportExtras(site.extras);
      }
    }
  }

  ofHandlers(handlers: readonly Placed[]): void {
    for (const { balancer, handler } of handlers) {
      this.reportExtras(handler.extras);
      for (const backend of backendsOf(handler.action)) {
        this.reportExtras(backend.extras);
        reportTraits(backend, balancer, this.context);
      }
    }
    for (const { handler } of handlers)
      for (const backend of backendsOf(handler.action)) this.context.forgetClaims(backend);
  }

  private reportExtras(extras: readonly Extra[] = []): void {
    const cause = 'Only the source platform has it.';
    for (const extra of extras)
      if (!extra.isBookkeeping && !this.context.hasCarriedExtra(extra) && addIfNew(this.lost, extra))
        this.context.report(conversionFindings['setting-lost'], extra.origin, { cause, detail: extra.name });
  }
}
