import { UsageError } from '../base/errors.ts';
import { conversionFindings } from '../ir/findings/conversion.ts';
import type { Findings } from '../ir/findings/findings.ts';
import type { Model } from '../ir/model.ts';
import { type Dialect, findDialect } from '../kit/contract.ts';
import type { Emitted } from '../plan/emit-context.ts';
import { NameSet, Names } from '../plan/names.ts';
import type { Target } from '../plan/target.ts';
import { Bundle } from '../source/bundle.ts';
import { peek } from '../source/field.ts';
import type { Kinds } from '../source/kinds.ts';
import type { Input } from '../source/load/load.ts';
import type { Manifest, Place, SourceDocument } from '../source/manifest.ts';
import type { Settings } from '../source/settings.ts';
import { type Outcome, verifyInBatches } from './batches.ts';
import { detect, kindIn } from './detect.ts';
import { layerFourRoutes } from './keep-unconverted.ts';
import { asWritten, keepUnmodelled } from './keep-unmodelled.ts';
import { hasRules, type Lifted, lift, type Run } from './lift.ts';
import { NothingFound } from './nothing-found.ts';
import type { OutputObject } from './output.ts';
import { type Sides, sidesOf } from './read-back.ts';
import { buildReport, type VerifiedReport } from './report/report.ts';
import { Round } from './round.ts';
import { serviceAuthorities } from './serving/service-certificates.ts';
import { type Staying, stayingOf } from './staying.ts';
import { TakenNames } from './taken-names.ts';
import { reportUnseenController } from './unread/objects.ts';
import { type Writing, writeOutput } from './write.ts';

export interface ConvertRun extends Run {
  readonly to: string;
  /** What the last run wrote, so that hosts stay on their load balancers. */
  readonly previous?: readonly Manifest[];
  /** What other runs wrote, and will be in the cluster beside this one's output. */
  readonly standing?: readonly Manifest[];
  /** The output is deployed in place of what it replaces, unless `keepSource` is set. */
  readonly replacesSource?: boolean;
  /** An old load balancer of the target's own controller goes on serving, unless `keepSource` is false. */
  readonly keepsOldBalancer?: boolean;
  /** Where the routes are that cannot be replaced yet. What they rely on is left as it is. */
  readonly heldBack?: ReadonlySet<Place>;
  /** Only `documents` and the report's summary will be read, so `objects` and the examples in `more` may be left out. */
  readonly isBrief?: boolean;
  /** For tests: the rules to a batch, in place of the number that suits the estate. */
  readonly batchSize?: number;
}

export interface Conversion {
  /** New or changed objects only, in the order in which they are printed. */
  readonly objects: readonly OutputObject[];
  /** The same objects as text. */
  readonly documents: readonly SourceDocument[];
  /** The routing objects and policies that the output stands in for. */
  readonly replaced: readonly Manifest[];
  /** Those of them that stay deployed all the same, so that both serve. */
  readonly staying: readonly Manifest[];
  /** The source's behaviour. */
  readonly model: Model;
  readonly kinds: Kinds;
  readonly report: VerifiedReport;
  readonly settings: Settings;
  /** The routes stay behind the load balancers that they had. */
  readonly keepsBalancer: boolean;
  /** The source, and the output as the target reads it. */
  readonly sides: () => Sides;
}

export function findTarget(dialects: readonly Dialect[], name: string): Target {
  const found = findDialect(dialects, name).target;
  if (found) return found;
  const targets = dialects.filter(({ target }) => target).map((other) => other.name);
  throw new UsageError(`The dialect "${name}" is only read, never written. The targets are ${targets.join(', ')}.`);
}

/** What is left of the objects that are converted only in part. */
function remaindersOf({ shared }: Lifted, { replacesSource }: ConvertRun, stays: Staying): Emitted[] {
  if (!replacesSource) return [];
  return [...shared].flatMap(([manifest, { remainder }]) =>
    remainder && !stays(manifest) ? { object: remainder, sources: [manifest] } : [],
  );
}

/** The objects that were read and stay all the same, since something outside the input needs them. */
function keptObjects(
  { opened, shared, detection, findings }: Lifted,
  to: Dialect,
  remainders: readonly Emitted[],
): Bundle {
  const trimmed = new Set(remainders.flatMap(({ sources }) => sources));
  const kept = [...shared].filter(
    ([manifest, { isRewritable }]) =>
      opened.has(manifest) && !trimmed.has(manifest) && !(isRewritable && detection.sources.includes(to)),
  );
  for (const [manifest, { detail }] of kept)
    findings.report(conversionFindings['object-still-needed'], opened.get(manifest), { detail });
  return new Bundle(kept.map(([manifest]) => manifest));
}

function hasChosenClass(manifest: Manifest, bundle: Bundle, to: Dialect, settings: Settings): boolean {
  const chosen = to.target?.chosenClass?.(settings);
  return !!chosen && peek(manifest, (object) => kindIn(to, manifest)?.classOf?.(object, bundle)) === chosen;
}

/** What will be in the cluster beside the output, as far as the target's controller cares. */
function remainingObjects(source: Lifted, kept: Bundle, to: Dialect, { standing = [], settings }: ConvertRun): Bundle {
  const { cluster, opened, detection } = source;
  const stays = (manifest: Manifest) => {
    if (kept.get(manifest)) {
      const kind = kindIn(to, manifest);
      // A kind that is never written belongs to the old load balancer.
      return !!kind && !kind.isOnlyRead;
    }
    const owners = detection.owners.get(manifest);
    const role = opened.has(manifest) ? undefined : kindIn(to, manifest)?.role;
    // What its own lifter left alone on purpose, and a policy that waits for the target's first load balancer.
    if (role && (source.shared.has(manifest) || (role === 'policy' && owners?.length === 0))) return true;
    if (role && hasChosenClass(manifest, cluster.bundle, to, settings)) return true;
    return !opened.has(manifest) && (!owners || (owners.includes(to) && !detection.sources.includes(to)));
  };
  return new Bundle(cluster.bundle.all.filter(stays).concat(standing));
}

/** The last run's output, less the Gateways that were written for another target, whose class would mislead. */
function previousFor(to: Dialect, { previous = [], dialects, settings }: ConvertRun): Bundle {
  const balancers = new Bundle(previous.filter(({ kind }) => kind === 'Gateway'));
  const { owners } = detect(balancers, dialects, { classes: settings.values.classes });
  // A class that only the generic dialect recognises may be the target's, unless the target's classes have fixed names.
  const isForeign = (manifest: Manifest) =>
    !hasChosenClass(manifest, balancers, to, settings) &&
    owners.get(manifest)?.every((owner) => owner !== to && !(owner.isGeneric && !to.target?.hasFixedClasses));
  return new Bundle(previous.filter((manifest) => !isForeign(manifest)));
}

/** @throws UsageError if there is nothing to convert. */
export function convertInput(input: Input, run: ConvertRun): Conversion {
  const to = findDialect(run.dialects, run.to);
  const target = findTarget(run.dialects, run.to);
  const source = lift(input, run, { target: to, renamesHosts: true });
  if (!hasRules(source)) throw new NothingFound('convert', source);
  const { cluster, detection, model, kinds } = source;
  const { heldBack } = run;
  const stays = stayingOf(source, to, run.settings.values.keepSource, run.keepsOldBalancer);
  const remainders = remaindersOf(source, run, stays);
  const kept = keptObjects(source, to, remainders);
  const existing = remainingObjects(source, kept, to, run);
  const previous = previousFor(to, run);
  const isBystander = (manifest: Manifest) => !source.opened.has(manifest) && !existing.get(manifest);
  // A route's name is reserved among all kinds of route.
  const reserved = new NameSet();
  for (const { namespace, name } of source.opened.keys()) reserved.add('', namespace, name);
  for (const { kind, namespace, name } of kept.all.filter((held) => existing.get(held)))
    reserved.add(kind, namespace, name);
  const isReserved = (kind: string, namespace: string, name: string) =>
    reserved.has(kinds.isRoute(kind) ? '' : kind, namespace, name);
  const taken = new TakenNames(cluster.bundle, kinds, (held) => !source.opened.has(held));

  if (!source.keepsBalancer) reportUnseenController(model, source.findings);
  const withheld = new Set<string>();
  let withholdsAll = false;
  const write = (findings: Findings, settings = run.settings, takeInBatches?: Writing['takeInBatches']): Emitted[] =>
    writeOutput(source.simulator, withholdsAll ? { ...target, emit() {} } : target, {
      cluster,
      settings,
      findings,
      existing,
      previous,
      isBystander,
      names: new Names(isReserved, taken.has),
      newAuthorityOf: serviceAuthorities(source, to, settings.values),
      isWithheld: (host) => withholdsAll || withheld.has(host),
      takeInBatches,
    });
  const replaced = [...source.opened.keys()].filter((manifest) => !kept.get(manifest));
  replaced.push(...layerFourRoutes(source, to));
  const scope = { source, to, run, existing, replaced, heldBack, isBrief: !!run.isBrief };
  // An output that opens a guard will be written again, so its neighbours are not checked.
  const served = ({ check: { unsafeHosts, faults }, serving }: Round) =>
    unsafeHosts.size > 0 ? { unsafeHosts, faults, mends: [] } : serving.finish();
  const finish = (round: Round, mends: readonly Emitted[]): Conversion => {
    const verification = round.finish([...mends, ...remainders]);
    const { findings, output } = round;
    const { objects, documents } = output;
    return {
      objects,
      documents,
      replaced,
      staying: replaced.filter(stays),
      model,
      kinds,
      report: buildReport({ from: detection.sources, to, findings, verification, reportsUnusedWaivers: true }),
      settings: run.settings,
      keepsBalancer: source.keepsBalancer,
      sides: sidesOf(objects, existing, scope),
    };
  };

  const own = asWritten(source, replaced, run.settings, write);
  if (own) {
    const unchanged = new Round(scope, own.findings);
    unchanged.addShared(own.emitted);
    // Copies have no creation time, so a conflict that the older object won may go the other way. They are then rewritten.
    const result = unchanged.check.differences.isEmpty ? served(unchanged) : undefined;
    if (result?.unsafeHosts.size === 0) return finish(unchanged, result.mends);
  }
  // Within one dialect, what the model lacks is put back into the finished output.
  const isOneDialect = detection.sources.includes(to);
  let isWhole = isOneDialect || !!target.isJudgedWhole;
  // Each round withholds the hosts on which the last one opened a guard. Nearly always there is one round.
  for (;;) {
    const round = new Round(scope, source.findings.fork());
    let outcome: Outcome | undefined;
    const emitted = write(round.findings, run.settings, (draft) => {
      outcome = isWhole ? undefined : verifyInBatches(draft, round, taken, run.batchSize);
      return !!outcome;
    });
    if (!outcome) {
      if (taken.learn(emitted)) continue;
      round.addShared(isOneDialect ? keepUnmodelled(emitted, source, to, round.findings) : emitted);
    } else if (outcome !== 'verified' || emitted.length > 0) {
      // What was written after the batches was verified with none of them.
      isWhole = outcome !== 'renamed';
      continue;
    }
    const { unsafeHosts, faults, mends } = served(round);
    if (unsafeHosts.size === 0) return finish(round, mends);
    // An emitter that writes a withheld host all the same cannot be trusted with any.
    withholdsAll = [...unsafeHosts].every((host) => withheld.has(host));
    for (const host of unsafeHosts) withheld.add(host);
    for (const fault of faults) source.findings.add(fault);
  }
}
