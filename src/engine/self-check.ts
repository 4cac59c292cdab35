// Verifies a conversion: lifts the output with the target's own lifter, and asks the findings to account for each difference.

import { guardsOf } from '../analysis/referents.ts';
import { Simulator } from '../analysis/simulate/simulator.ts';
import {
  type Comparison,
  compareModels,
  type Divergence,
  type Side,
  type Uncertainty,
} from '../analysis/verify/compare.ts';
import { newlyPrivate } from '../analysis/verify/compare-guards.ts';
import { opens } from '../analysis/verify/mismatch.ts';
import { lackingFields, unmodelledReason } from '../analysis/verify/unmodelled.ts';
import { lazy } from '../base/collections.ts';
import { conversionFindings } from '../ir/findings/conversion.ts';
import { Findings, type Occurrence } from '../ir/findings/findings.ts';
import { inputFindings } from '../ir/findings/input.ts';
import { guardsOfKind } from '../ir/guards.ts';
import { hostText, pathContains } from '../ir/match.ts';
import type { Model } from '../ir/model.ts';
import type { Dialect } from '../kit/contract.ts';
import { Bundle } from '../source/bundle.ts';
import { Field } from '../source/field.ts';
import type { Manifest } from '../source/manifest.ts';
import { manifestOf } from '../source/origin.ts';
import { applyStatedExposure } from './implied-guards/fronts.ts';
import { type Lifted, liftWith, type Run } from './lift.ts';
import type { OutputObject } from './output.ts';

export interface Sides {
  readonly before: Side;
  readonly after: Side;
}

export interface SelfCheck {
  /** The output as the target reads it. */
  readonly model: Model;
  readonly comparison: Comparison;
  readonly explanations: ReadonlyMap<Divergence, Occurrence>;
  /** The hosts of output rules that serve, without a waiver, what the source protected. */
  readonly unsafeHosts: ReadonlySet<string>;
  /** The findings for those openings that nothing accounts for. */
  readonly faults: readonly Occurrence[];
}

const losses = (['setting-lost', 'setting-approximated', 'default-differs', 'header-edit-lost'] as const).map(
  (code) => conversionFindings[code],
);

type Source = Pick<Lifted, 'cluster' | 'detection' | 'model' | 'kinds' | 'keepsBalancer'>;

function liftOutput(objects: readonly OutputObject[], existing: Bundle, source: Source, target: Dialect, run: Run) {
  const written = objects.map(({ manifest }) => manifest);
  const replaced = new Set(written.map((manifest) => existing.get(manifest)));
  const bundle = new Bundle([...written, ...existing.all.filter((manifest) => !replaced.has(manifest))]);
  const cluster = source.cluster.with(bundle);
  const findings = new Findings([]);
  // Only the source's own dialect can have kept a field that is not modelled.
  const keepsAccounts = source.detection.sources.includes(target);
  const guards = keepsAccounts ? source.model.balancers.flatMap(guardsOf) : [];
  const guardingAnnotations = new Set(guardsOfKind(guards, 'opaque').map(({ name }) => name));
  const scope = { cluster, findings, kinds: source.kinds, admits: () => true, keepsAccounts };
  const lifted = liftWith(target, scope, { ...run, guardingAnnotations });
  const model = source.keepsBalancer ? lifted.model : applyStatedExposure(lifted.model);
  return { simulator: new Simulator(model), model, cluster, findings, dialect: target.name };
}

/** Both sides again, made only if they are asked for, so that no index outlives its conversion. */
export function sidesOf(
  { cluster, detection, model, kinds, keepsBalancer, dialect }: Lifted,
  objects: readonly OutputObject[],
  existing: Bundle,
  target: Dialect,
  run: Run,
): () => Sides {
  return lazy(() => ({
    before: { simulator: new Simulator(model), cluster, dialect },
    after: liftOutput(objects, existing, { cluster, detection, model, kinds, keepsBalancer }, target, run),
  }));
}

/** What the source has outside the model and the output lacks, in the words of the finding that names it. */
function unmodelledLosses(source: Lifted, output: ReturnType<typeof liftOutput>, findings: Findings): Uncertainty[] {
  const lacking = new Set(lackingFields(source, output));
  return source.findings.occurrences.flatMap(({ type, where }) => {
    if (!type.isUnmodelled || !(where instanceof Field) || type === inputFindings['object-left-alone']) return [];
    return lacking.has(where) && findings.stands(type, where) ? { reason: type.message, origin: where } : [];
  });
}

/** For a rule that the target had all along: what it serves beside the converted routes, or below them, is no change. */
function wasThereAlready({ before, after, mismatch }: Divergence): boolean {
  const wasUnrouted = !before || before.handler.action.kind === 'no-route';
  if (mismatch.aspect === 'exposed' || (wasUnrouted && !opens(mismatch))) return true;
  const [old, now] = [before?.match.path, after?.match.path];
  return !!old && !!now && pathContains(old, now) && !pathContains(now, old) && !opens(mismatch);
}

export function selfCheck(
  source: Lifted,
  objects: readonly OutputObject[],
  existing: Bundle,
  target: Dialect,
  run: Run,
  findings: Findings,
): SelfCheck {
  const output = liftOutput(objects, existing, source, target, run);
  const compared = compareModels(source, output);
  const sourcesOf = new Map<Manifest, readonly Manifest[]>(objects.map(({ manifest, sources }) => [manifest, sources]));
  // What the target would refuse or ignore in our own output must not pass as equivalent.
  for (const { type, where } of output.findings.occurrences) {
    const isCopied = type === inputFindings['layer-four-skipped'];
    if (type.undecides && !isCopied && where instanceof Field && sourcesOf.has(where.manifest))
      compared.uncertainties.push({ reason: type.message, origin: where });
  }
  // An extra that only the source has is lost. One that only the output has was written on purpose.
  const uncertainties = compared.uncertainties.flatMap((uncertainty) => {
    const { reason, origin } = uncertainty;
    if (reason === conversionFindings['path-bypass-unknown'].message)
      findings.report(conversionFindings['path-bypass-unknown'], origin);
    if (reason !== unmodelledReason) return uncertainty;
    return origin && source.bundle.get(manifestOf(origin)) === manifestOf(origin) && !sourcesOf.has(manifestOf(origin))
      ? { origin, reason: conversionFindings['setting-lost'].message }
      : [];
  });
  const isOurs = ({ after }: Divergence) => !after || sourcesOf.has(manifestOf(after.handler.origin));
  const divergences = compared.divergences.filter((divergence) => isOurs(divergence) || !wasThereAlready(divergence));
  const explanations = new Map<Divergence, Occurrence>();
  const unsafeHosts = new Set<string>();
  const unexplained: Divergence[] = [];
  const headerLost = findings.occurrences.find(({ type }) => type === conversionFindings['proxy-header-lost']);
  for (const divergence of divergences) {
    const { before, after, secured, mismatch } = divergence;
    if (headerLost && mismatch.aspect === 'headers' && mismatch.risk === 'tuning') {
      explanations.set(divergence, headerLost);
      continue;
    }
    if (mismatch.aspect === 'normalisation') {
      explanations.set(divergence, findings.record(conversionFindings['normalisation-differs'], undefined, {}));
      continue;
    }
    if (
      before?.handler.leadsToNewName &&
      mismatch.aspect === 'guard' &&
      !opens(mismatch) &&
      mismatch.cause !== newlyPrivate
    ) {
      const [type, detail] = [conversionFindings['old-host-guarded'], before.match.host.value];
      explanations.set(divergence, findings.record(type, before.handler.app.origin, { detail }));
      continue;
    }
    const protectors = [before, secured].flatMap((rule) => (rule ? manifestOf(rule.handler.origin) : []));
    // A finding at the very rule, or at its guard, says more than one elsewhere in its object.
    const involved = [
      mismatch.origin,
      before?.handler.origin,
      ...(before?.handler.guards.map(({ origin }) => origin) ?? []),
      ...protectors,
      mismatch.origin && manifestOf(mismatch.origin),
      ...((after && sourcesOf.get(manifestOf(after.handler.origin))) ?? []),
    ].filter((subject) => subject !== undefined);
    const permission = opens(mismatch) ? findings.permission(mismatch.aspect, protectors) : undefined;
    if (opens(mismatch) && !permission && after && isOurs(divergence))
      unsafeHosts.add(hostText(after.match.host) ?? '');
    const cause = () =>
      opens(mismatch) ? findings.causeOfOpening(involved) : findings.explanation(mismatch.aspect, involved);
    const explanation = permission ?? (isOurs(divergence) ? cause() : undefined);
    if (explanation) explanations.set(divergence, explanation);
    else unexplained.push(divergence);
  }
  const faults: Occurrence[] = [];
  for (const divergence of unexplained) {
    const { before, after, mismatch, probe } = divergence;
    const code = isOurs(divergence) ? 'unexplained-difference' : 'existing-rule-wins';
    const type = conversionFindings[mismatch.cause === newlyPrivate ? 'gateway-now-internal' : code];
    const where = (isOurs(divergence) ? (before ?? after) : after)?.handler.origin;
    const detail = `${probe.scheme}://${probe.host}${probe.path}`;
    const occurrence = findings.record(
      type,
      where,
      mismatch.cause === newlyPrivate ? {} : { cause: mismatch.cause, detail },
    );
    explanations.set(divergence, occurrence);
    if (opens(mismatch) && isOurs(divergence)) faults.push(occurrence);
  }
  // A loss that the comparison does not show still rules out `equivalent`.
  for (const { type, where } of divergences.length === 0 ? findings.occurrences : [])
    if (losses.includes(type) && where instanceof Field) uncertainties.push({ reason: type.message, origin: where });
  const all = [...uncertainties, ...unmodelledLosses(source, output, findings)];
  const comparison = { ...compared, divergences, uncertainties: all };
  return { model: output.model, comparison, explanations, unsafeHosts, faults };
}
