// From loaded objects to a model, for every command.

import { referentsOf } from '../analysis/referents.ts';
import { Simulator } from '../analysis/simulate/simulator.ts';
import type { Side } from '../analysis/verify/compare.ts';
import type { Surroundings } from '../analysis/verify/unmodelled.ts';
import { addIfNew, remember, unique } from '../base/collections.ts';
import { Cluster } from '../ir/cluster.ts';
import { describeEndpoint } from '../ir/endpoints.ts';
import { isWaitingGateway } from '../ir/exposure.ts';
import { Findings } from '../ir/findings/findings.ts';
import { inputFindings } from '../ir/findings/input.ts';
import { hostKey, hostText } from '../ir/match.ts';
import { type Balancer, backendsOf, type Model, rulesOf } from '../ir/model.ts';
import { AnnotationRules } from '../kit/annotation-rules.ts';
import { type Dialect, findDialect } from '../kit/contract.ts';
import { LiftContext, type LiftScope, reportLeftovers, type Sharing } from '../kit/lift-context.ts';
import { moveHosts } from '../plan/move-hosts.ts';
import { reportShadowed } from '../plan/shadowed.ts';
import { Bundle } from '../source/bundle.ts';
import { Field, peek } from '../source/field.ts';
import { Kinds, unexplainedFields } from '../source/kinds.ts';
import type { Input } from '../source/load/load.ts';
import type { Manifest } from '../source/manifest.ts';
import type { Settings } from '../source/settings.ts';
import { type Detection, detect } from './detect.ts';
import { applyFronts } from './implied-guards/fronts.ts';
import { guardTwins } from './implied-guards/twins.ts';
import { guardUnreadHosts } from './unread/guards.ts';
import {
  reportDuplicates,
  reportInexactNumbers,
  reportUncertainRenders,
  reportUnreadObjects,
} from './unread/objects.ts';

/** What every command needs besides its input. */
export interface Run {
  readonly dialects: readonly Dialect[];
  readonly settings: Settings;
  /** The source dialect; detected if absent. */
  readonly from?: string;
  /** The input is the whole cluster. */
  readonly complete?: boolean;
  /** A cluster's domain that was given for all environments, of which several would make up hosts under it. */
  readonly sharedDomain?: { readonly setting: string; readonly environment: string };
  /** For a conversion's output: the unknown annotations that were guards in its source. */
  readonly guardingAnnotations?: ReadonlySet<string>;
}

export interface Lifted extends Side, Surroundings {
  readonly detection: Detection;
  /** Each source dialect's own part, before hosts are renamed. */
  readonly models: readonly (readonly [Dialect, Model])[];
  /** The routing objects that were read. */
  readonly opened: ReadonlyMap<Manifest, Field>;
  readonly shared: ReadonlyMap<Manifest, Sharing>;
  /** A conversion within one dialect that leaves the routes behind the same load balancers. */
  readonly keepsBalancer: boolean;
}

export function kindsOf({ dialects, settings }: Run): Kinds {
  const declared = dialects.flatMap(({ kinds }) => kinds);
  return new Kinds(declared, settings.values.harmlessKinds);
}

/** Runs one dialect's lifter. */
export function liftWith(dialect: Dialect, scope: Omit<LiftScope, 'settings' | 'annotations'>, run: Run) {
  const { settings, dialects, guardingAnnotations } = run;
  const annotations = new AnnotationRules(dialects, settings.values.harmlessAnnotations, guardingAnnotations);
  const context = new LiftContext(dialect, { ...scope, settings, annotations });
  const model = dialect.lift(context);
  const { opened, shared, consulted } = context;
  if (scope.keepsAccounts)
    for (const object of opened.values()) reportLeftovers(object, scope.findings, dialect, annotations);
  return { model, opened, shared, consulted };
}

function reportDetection({ sources, owners, assumed }: Detection, opened: Lifted['opened'], findings: Findings): void {
  const names = (dialects: readonly Dialect[]) => dialects.map(({ name }) => name).join(', ');
  for (const [manifest, owning] of owners) {
    const object = () => opened.get(manifest) ?? Field.root(manifest);
    const rivals = assumed.get(manifest)?.filter((dialect) => !owning.includes(dialect));
    if (!owning.some((dialect) => sources.includes(dialect))) {
      const cause = owning.length > 0 ? `They belong to ${names(owning)}.` : 'No dialect claims them.';
      if (!opened.has(manifest)) findings.report(inputFindings['object-left-alone'], object(), { cause });
    } else if (rivals) {
      const cause = `They were read as ${names(owning)}, and could be ${names(rivals)}.`;
      findings.report(inputFindings['dialect-assumed'], object(), { cause });
    }
  }
  if (sources.length > 1)
    findings.report(inputFindings['several-dialects'], undefined, { cause: `They are ${names(sources)}.` });
}

/** Keeps each dialect's balancers apart, and names those that have no name after their dialect. */
function combine(models: readonly (readonly [Dialect, Model])[], findings: Findings): Model {
  if (models.length === 1 && models[0]) return models[0][1];
  const holders = new Map<string, Dialect>();
  const balancers = models.flatMap(([dialect, model]) => {
    for (const { match, handler } of model.balancers.flatMap(rulesOf)) {
      const holder = match.host.kind === 'any' ? dialect : remember(holders, hostKey(match.host), () => dialect);
      if (holder === dialect) continue;
      const detail = `${hostText(match.host)} is also in ${holder.name}`;
      findings.report(inputFindings['host-in-two-dialects'], handler.app.origin, { detail });
    }
    const nameOf = ({ name }: Balancer) => [dialect.name, name].filter(Boolean).join('-');
    return model.balancers.map((held) => (held.app || held.assumed ? held : { ...held, name: nameOf(held) }));
  });
  return { balancers };
}

/** @returns the Services that rules use. */
function reportBackends(model: Model, bundle: Bundle, findings: Findings): Set<Manifest> {
  const services = new Set<Manifest>();
  const handlers = unique(model.balancers.flatMap(rulesOf).map(({ handler }) => handler));
  for (const backend of handlers.flatMap(({ action }) => backendsOf(action))) {
    const { broken, service, origin } = backend;
    if (broken)
      findings.report(inputFindings['backend-broken'], origin, { detail: `${describeEndpoint(backend)}: ${broken}` });
    const manifest = service?.object?.manifest ?? bundle.find('', 'Service', backend.namespace, backend.name);
    if (manifest && addIfNew(services, manifest) && !service?.object && !broken)
      findings.report(inputFindings['service-unreadable'], Field.root(manifest));
  }
  return services;
}

function reportControllers(consulted: Iterable<Manifest>, kinds: Kinds, findings: Findings): void {
  for (const manifest of consulted) {
    const kind = kinds.find(manifest);
    for (const field of kind?.role === 'controller' ? unexplainedFields(manifest, kind) : [])
      findings.report(inputFindings['field-not-carried'], field, { cause: 'It tunes the controller as a whole.' });
  }
}

/** Whether a conversion to `dialect` leaves the routes behind the load balancers that they have. */
function staysBehind(dialect: Dialect, { sources, owners }: Detection, bundle: Bundle, kinds: Kinds, run: Run) {
  const hasOtherClass = (manifest: Manifest, chosen: string) => {
    const classOf = kinds.find(manifest)?.classOf;
    return !!classOf && peek(manifest, (object) => classOf(object, bundle)) !== chosen;
  };
  const isNewClass = (chosen: string | undefined) =>
    !!chosen && [...owners.keys()].some((held) => hasOtherClass(held, chosen));
  // A Gateway that waited for its class gets an address now.
  if (run.settings.values.exposure && [...owners.keys()].some(isWaitingGateway)) return false;
  const moves = (manifest: Manifest) => dialect.target?.leavesBalancerOf?.includes(manifest.kind);
  if ([...owners].some(([manifest, owning]) => moves(manifest) && owning.includes(dialect))) return false;
  return sources.length === 1 && sources[0] === dialect && !dialect.target?.changesBalancer?.(run.settings, isNewClass);
}

export interface LiftOptions {
  /** For a conversion. Objects already in this dialect are not read, unless there are no others. */
  readonly target?: Dialect;
  /** Apply the `hosts` setting: for the side that is being moved. */
  readonly renamesHosts?: boolean;
  /** A class that the settings give a target is that target's: for the side that a conversion may have written. */
  readonly mayBeOutput?: boolean;
}

export function lift(input: Input, run: Run, { target, renamesHosts, mayBeOutput }: LiftOptions = {}): Lifted {
  const { namespace, services, waivers, classes, exposure } = run.settings.values;
  const findings = new Findings(waivers);
  for (const { kind, file, line, reason, remedy } of input.problems) {
    const code = kind === 'repeated-key' ? 'key-repeated' : (`input-${kind}` as const);
    findings.report(inputFindings[code], { file, line }, { detail: reason, remedy });
  }
  if (run.sharedDomain && renamesHosts) {
    const { setting, environment } = run.sharedDomain;
    const remedy = `Give the cluster its own (--set environments.${environment}.${setting}=DOMAIN). If the environments are in one cluster, join them with the environments setting.`;
    findings.report(inputFindings['domain-shared'], undefined, { remedy });
  }
  const bundle = new Bundle(input.manifests, namespace);
  const cluster = new Cluster(bundle, services, !!run.complete);
  const from = run.from ? findDialect(run.dialects, run.from) : undefined;
  const detection = detect(bundle, run.dialects, {
    from,
    target,
    classes,
    writtenWith: mayBeOutput ? run.settings : undefined,
  });
  const { sources } = detection;
  const kinds = kindsOf(run);
  const keepsBalancer = !!target && staysBehind(target, detection, bundle, kinds, run);
  const opened = new Map<Manifest, Field>();
  const shared = new Map<Manifest, Sharing>();
  const consulted = new Set<Manifest>();
  const models = sources.map((dialect) => {
    const admits = (manifest: Manifest) => detection.owners.get(manifest)?.includes(dialect) ?? true;
    const lifted = liftWith(dialect, { cluster, findings, admits, kinds, detection, keepsAccounts: true }, run);
    for (const [manifest, object] of lifted.opened) opened.set(manifest, object);
    for (const [manifest, sharing] of lifted.shared) shared.set(manifest, sharing);
    for (const manifest of lifted.consulted) consulted.add(manifest);
    // A controller that stays goes on guarding what it did.
    return [dialect, keepsBalancer ? lifted.model : applyFronts(lifted.model, { kinds, findings, exposure })] as const;
  });
  reportDetection(detection, opened, findings);
  const read = combine(models, findings);
  const referents = referentsOf(read, bundle, kinds);
  if (!keepsBalancer) reportControllers(consulted, kinds, findings);
  const annotations = new AnnotationRules(run.dialects, run.settings.values.harmlessAnnotations);
  reportUnreadObjects(bundle, kinds, referents, annotations, findings);
  reportInexactNumbers(opened.keys(), findings);
  reportUncertainRenders(
    [
      ...opened.keys(),
      ...[...consulted].filter(
        (manifest) =>
          kinds.find(manifest)?.role === 'controller' || /^(?:IngressClass|Deployment|DaemonSet)$/.test(manifest.kind),
      ),
    ],
    findings,
  );
  const used = reportBackends(read, bundle, findings);
  reportDuplicates(new Set([...opened.keys(), ...consulted, ...used]), bundle, findings);
  const unread = { problems: input.problems, findings, bundle, kinds, sources, opened, keepsBalancer };
  const guarded = target ? guardUnreadHosts(keepsBalancer ? read : guardTwins(read, findings), unread) : read;
  const model = renamesHosts ? moveHosts(guarded, run.settings, findings, target?.target, bundle) : guarded;
  const simulator = new Simulator(model);
  reportShadowed(simulator, findings);
  const dialect = sources.map(({ name }) => name).join();
  const isGeneric = sources.some((source) => source.isGeneric);
  const surroundings: Surroundings = { model, bundle, kinds, findings, referents, dialect, isGeneric };
  return { ...surroundings, simulator, cluster, detection, models, opened, shared, keepsBalancer };
}

export function hasRules({ simulator }: Lifted): boolean {
  return simulator.hosts.length > 0;
}
