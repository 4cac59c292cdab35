import { append, unique } from '../base/collections.ts';
import type { Json, JsonObject } from '../base/json.ts';
import type { Cluster } from '../ir/cluster.ts';
import type { Extra, ExtraType } from '../ir/extras.ts';
import type { FindingType, Note } from '../ir/finding-types.ts';
import { conversionFindings } from '../ir/findings/conversion.ts';
import type { Findings } from '../ir/findings/findings.ts';
import type { App, Authority, Backend } from '../ir/model.ts';
import type { TraitName, Traits } from '../ir/traits.ts';
import type { Bundle } from '../source/bundle.ts';
import type { Where } from '../source/location.ts';
import type { Manifest, ObjectName } from '../source/manifest.ts';
import { manifestOf, type Origin } from '../source/origin.ts';
import type { Settings } from '../source/settings.ts';
import type { Batch } from './groups.ts';
import type { Names } from './names.ts';

/** An object of the output. */
export interface Emitted {
  readonly object: JsonObject;
  /** The routing objects that it was made from. None for one that all apps share, such as a load balancer. */
  readonly sources: readonly Manifest[];
  /** The input object that this is an edited copy of: a Service that gained a field, a Gateway that gained listeners. */
  readonly edits?: Manifest;
}

export interface EmitScope {
  readonly cluster: Cluster;
  readonly settings: Settings;
  readonly findings: Findings;
  readonly names: Names;
  /** The objects that will be in the cluster beside the output: the input, less what is being converted. */
  readonly existing: Bundle;
  /** The output of the last run, so that hosts can stay where they were. */
  readonly previous: Bundle;
  /** Whether an object of the input is another controller's, and neither converted nor among `existing`. */
  readonly isBystander: (manifest: Manifest) => boolean;
  readonly eachBatch: (write: (batch: Batch) => void) => void;
  /** The CA that takes over from the one that a backend was checked against, if the move replaces that. */
  readonly newAuthorityOf?: (backend: Backend) => Authority | undefined;
}

const orNothing = (map: Readonly<Record<string, string>>) => (Object.keys(map).length > 0 ? map : undefined);

/** `metadata` for an output object. */
export function metadata(
  { namespace, name }: ObjectName,
  labels: App['labels'] = {},
  annotations: App['annotations'] = {},
): JsonObject {
  return { name, namespace: namespace || undefined, labels: orNothing(labels), annotations: orNothing(annotations) };
}

/** An emitter's view of the run. A trait or extra that it does not claim here is reported as lost. */
export class EmitContext {
  readonly cluster: Cluster;
  readonly settings: Settings;
  readonly names: Names;
  readonly existing: Bundle;
  readonly previous: Bundle;
  readonly isBystander: EmitScope['isBystander'];
  readonly newAuthorityOf: EmitScope['newAuthorityOf'];
  /**
   * Has `write` add the objects of single apps, for one batch of them after another. Each batch is verified before the
   * next, so whatever the apps share is added and claimed before this is called, and nothing after. An emitter that does
   * not call it has all its objects in memory at once.
   */
  readonly eachBatch: EmitScope['eachBatch'];
  /** The objects that are not yet verified. */
  readonly emitted: Emitted[] = [];
  private readonly findings: Findings;
  private readonly claimedTraits = new Map<Backend, TraitName[]>();
  private readonly claimedExtras = new Set<Extra>();

  constructor(scope: EmitScope) {
    this.cluster = scope.cluster;
    this.settings = scope.settings;
    this.names = scope.names;
    this.existing = scope.existing;
    this.previous = scope.previous;
    this.isBystander = scope.isBystander;
    this.eachBatch = scope.eachBatch;
    this.newAuthorityOf = scope.newAuthorityOf;
    this.findings = scope.findings;
  }

  /** `origins` are in the routing objects that it is made from. */
  add(object: JsonObject, origins: readonly Origin[], edits?: Manifest): void {
    const sources = origins.map(manifestOf);
    this.emitted.push({ object, sources: sources.length > 1 ? unique(sources) : sources, edits });
  }

  report(type: FindingType, where: Where, note?: Note): void {
    this.findings.report(type, where, note);
  }

  reportAndIsWaived(type: FindingType, where: Where, note?: Note): boolean {
    return this.findings.reportAndIsWaived(type, where, note);
  }

  /** Claims a backend's trait. Claim only what is written, exactly or with an `approximated` finding. */
  carry<Name extends TraitName>(backend: Backend, name: Name): Traits[Name] {
    append(this.claimedTraits, backend, name);
    return backend.traits[name];
  }

  /** Claims the first extra of a type, and gives its value. */
  carryExtra<T extends Json>(extras: readonly Extra[] | undefined, type: ExtraType<T>): T | undefined {
    const extra = type.find(extras);
    return extra && this.claim(extra);
  }

  claim<T extends Json>(extra: Extra<T>): T {
    this.claimedExtras.add(extra);
    if (extra.withdraws) this.findings.withdraw(extra.withdraws, extra.origin);
    return extra.value;
  }

  /** Says that a trait was carried only nearly. `cause` says how, for every backend alike. */
  approximated(backend: Backend, name: TraitName, cause: string, detail?: string): void {
    const written = backend.traits[name]?.origin;
    const type = conversionFindings[written ? 'setting-approximated' : 'default-differs'];
    this.report(type, written ?? backend.origin, { cause, detail, explains: name });
  }

  /** Says, if the source's timeout limits silences, that the target's limits the whole response. */
  timeoutBecameDeadline(backend: Backend): void {
    const { timeout } = backend.traits;
    if (timeout?.value.kind !== 'idle' || timeout.value.ms === 0) return;
    if (timeout.origin) this.report(conversionFindings['timeout-now-deadline'], timeout.origin);
    else
      this.report(conversionFindings['default-timeout-differs'], backend.origin, {
        cause: 'It now limits the whole response, not a silence.',
      });
  }

  /** Says that the default certificate stands in for one that only the source holds. `detail` names it. */
  certificateReplaced(held: Extra, detail?: string): void {
    const cause = 'Only the source platform holds it, so the default certificate stands in.';
    this.claimedExtras.add(held);
    this.report(conversionFindings['certificate-needed'], held.origin, { cause, remedy: held.remedy, detail });
  }

  /** Whether the object that holds `origin` is not replaced, and will be in the cluster beside the output. */
  stays(origin: Origin): boolean {
    return !!this.existing.get(manifestOf(origin));
  }

  hasCarried(backend: Backend, name: TraitName): boolean {
    return !!this.claimedTraits.get(backend)?.includes(name);
  }

  /** For a backend whose losses have been reported. */
  forgetClaims(backend: Backend): void {
    this.claimedTraits.delete(backend);
  }

  hasCarriedExtra(extra: Extra): boolean {
    return this.claimedExtras.has(extra);
  }
}
