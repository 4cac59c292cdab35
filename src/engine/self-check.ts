// Verifies a conversion: compares the source with the output as the target reads it, and asks the findings to account
// for each difference.

import { compareHosts, type Divergence, type Uncertainty } from '../analysis/verify/compare.ts';
import { newlyPrivate } from '../analysis/verify/compare-guards.ts';
import { opens } from '../analysis/verify/mismatch.ts';
import { lackingFields, unmodelledReason } from '../analysis/verify/unmodelled.ts';
import { addIfNew, lazy } from '../base/collections.ts';
import { conversionFindings } from '../ir/findings/conversion.ts';
import type { Findings, Occurrence } from '../ir/findings/findings.ts';
import { inputFindings } from '../ir/findings/input.ts';
import { hostText, pathContains } from '../ir/match.ts';
import type { Rule } from '../ir/model.ts';
import { Field } from '../source/field.ts';
import { identity } from '../source/manifest.ts';
import { fieldOf, manifestOf } from '../source/origin.ts';
import type { Lifted } from './lift.ts';
import type { Output } from './output.ts';
import type { ReadBack } from './read-back.ts';
import { Differences, type Summary } from './report/verification.ts';

const losses = (['setting-lost', 'setting-approximated', 'default-differs', 'header-edit-lost'] as const).map(
  (code) => conversionFindings[code],
);

/** For a rule that the target had all along: what it serves beside the converted routes, or below them, is no change. */
function wasThereAlready({ before, after, mismatch }: Divergence): boolean {
  const wasUnrouted = !before || before.handler.action.kind === 'no-route';
  if (mismatch.aspect === 'exposed' || (wasUnrouted && !opens(mismatch))) return true;
  const [old, now] = [before?.match.path, after?.match.path];
  return !!old && !!now && pathContains(old, now) && !pathContains(now, old) && !opens(mismatch);
}

export class SelfCheck {
  /** The hosts of output rules that serve, without a waiver, what the source protected. */
  readonly unsafeHosts = new Set<string>();
  /** The findings for those openings that nothing accounts for. */
  readonly faults: Occurrence[] = [];
  readonly differences: Differences;
  private isExplained = true;
  private readonly uncertainties: Uncertainty[] = [];
  private readonly doubted = new Set<string>();
  private lacking: ReadonlySet<Field> | undefined;
  private showsNormalisation = false;
  private readonly headerLost = lazy(() =>
    this.findings.occurrences.find(({ type }) => type === conversionFindings['proxy-header-lost']),
  );

  constructor(
    private readonly source: Lifted,
    private readonly output: Output,
    private readonly findings: Findings,
    keepsExamples: boolean,
  ) {
    this.differences = new Differences(keepsExamples);
  }

  /** Nothing has opened, and no difference of our making lacks a finding. */
  get isFaultless(): boolean {
    return this.isExplained && this.unsafeHosts.size === 0;
  }

  /** `read` has all of the output that bears on `hosts`. The first has all that is not a single app's. */
  check(read: ReadBack, hosts: readonly string[]): void {
    const compared = compareHosts(this.source, read, hosts);
    this.lacking ??= new Set(lackingFields(this.source, read));
    for (const uncertainty of compared.uncertainties) this.doubt(uncertainty);
    // What the target would refuse or ignore in our own output must not pass as equivalent.
    for (const { type, where } of read.findings.occurrences) {
      const isCopied = type === inputFindings['layer-four-skipped'];
      if (type.undecides && !isCopied && where instanceof Field && this.output.sourcesOf(where.manifest))
        this.doubt({ reason: type.message, origin: where });
    }
    const divergences = compared.divergences.filter((divergence) => this.counts(divergence));
    // All are asked about before a fault is recorded, so that one fault does not account for another.
    const explanations = divergences.map((divergence) => this.explanation(divergence));
    for (const [index, divergence] of divergences.entries())
      this.differences.add(divergence, explanations[index] ?? this.recordUnexplained(divergence));
  }

  /** `hosts` is how many were compared. */
  summarise(hosts: number): Summary {
    const { findings, source, lacking } = this;
    // A loss that the comparison does not show still rules out `equivalent`.
    const lost = this.differences.isEmpty ? findings.occurrences.filter(({ type }) => losses.includes(type)) : [];
    // What the source has outside the model and the output lacks.
    const unmodelled = source.findings.occurrences.filter(
      ({ type, where }) =>
        type.isUnmodelled &&
        type !== inputFindings['object-left-alone'] &&
        where instanceof Field &&
        lacking?.has(where) &&
        findings.stands(type, where),
    );
    const worded = [...lost, ...unmodelled].flatMap(({ type, where }) =>
      where instanceof Field ? { reason: type.message, origin: where } : [],
    );
    return this.differences.summarise({ uncertainties: [...this.uncertainties, ...worded], hosts }, [findings]);
  }

  private doubt({ reason, origin }: Uncertainty): void {
    const bypass = conversionFindings['path-bypass-unknown'];
    if (reason === bypass.message) this.findings.report(bypass, origin);
    const manifest = origin && manifestOf(origin);
    const isOfSource = !!manifest && this.source.bundle.get(manifest) === manifest && !this.output.sourcesOf(manifest);
    // An extra that only the source has is lost. One that only the output has was written on purpose.
    if (reason === unmodelledReason && !isOfSource) return;
    // Each batch reads the objects that it shares with the others anew.
    const at = origin && `${isOfSource} ${identity(manifestOf(origin))} ${fieldOf(origin).path}`;
    if (!addIfNew(this.doubted, `${reason} ${at}`)) return;
    const lost = conversionFindings['setting-lost'].message;
    this.uncertainties.push({ reason: reason === unmodelledReason ? lost : reason, origin });
  }

  private isOurs(after: Rule | undefined): boolean {
    return !after || !!this.output.sourcesOf(manifestOf(after.handler.origin));
  }

  private counts(divergence: Divergence): boolean {
    if (!this.isOurs(divergence.after) && wasThereAlready(divergence)) return false;
    if (divergence.mismatch.aspect !== 'normalisation') return true;
    // It holds for every host, so one example is enough.
    const isFirst = !this.showsNormalisation;
    this.showsNormalisation = true;
    return isFirst;
  }

  private explanation({ before, after, secured, mismatch }: Divergence): Occurrence | undefined {
    const { findings } = this;
    if (mismatch.aspect === 'headers' && mismatch.risk === 'tuning' && this.headerLost()) return this.headerLost();
    if (mismatch.aspect === 'normalisation')
      return findings.record(conversionFindings['normalisation-differs'], undefined, {});
    if (
      before?.handler.leadsToNewName &&
      mismatch.aspect === 'guard' &&
      !opens(mismatch) &&
      mismatch.cause !== newlyPrivate
    ) {
      const [type, detail] = [conversionFindings['old-host-guarded'], before.match.host.value];
      return findings.record(type, before.handler.app.origin, { detail });
    }
    const protectors = [before, secured].flatMap((rule) => (rule ? manifestOf(rule.handler.origin) : []));
    const permission = opens(mismatch) ? findings.permission(mismatch.aspect, protectors) : undefined;
    if (permission || !this.isOurs(after)) return permission;
    // A finding at the very rule, or at its guard, says more than one elsewhere in its object.
    const involved = [
      mismatch.origin,
      before?.handler.origin,
      ...(before?.handler.guards.map(({ origin }) => origin) ?? []),
      ...protectors,
      mismatch.origin && manifestOf(mismatch.origin),
      ...((after && this.output.sourcesOf(manifestOf(after.handler.origin))) ?? []),
    ].filter((subject) => subject !== undefined);
    if (!opens(mismatch)) return findings.explanation(mismatch.aspect, involved);
    if (after) this.unsafeHosts.add(hostText(after.match.host) ?? '');
    return findings.causeOfOpening(involved);
  }

  private recordUnexplained({ before, after, mismatch, probe }: Divergence): Occurrence {
    const isOurs = this.isOurs(after);
    const code = isOurs ? 'unexplained-difference' : 'existing-rule-wins';
    const isPrivate = mismatch.cause === newlyPrivate;
    const occurrence = this.findings.record(
      conversionFindings[isPrivate ? 'gateway-now-internal' : code],
      (isOurs ? (before ?? after) : after)?.handler.origin,
      isPrivate ? {} : { cause: mismatch.cause, detail: `${probe.scheme}://${probe.host}${probe.path}` },
    );
    if (isOurs && !isPrivate) this.isExplained = false;
    if (isOurs && opens(mismatch)) this.faults.push(occurrence);
    return occurrence;
  }
}
