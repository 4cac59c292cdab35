// `--in-place`: works out every edit, and writes nothing. docs/contributing/in-place.md follows a run from here.

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { orNothing, sortedBy, uniqueBy } from '../../base/collections.ts';
import { UsageError } from '../../base/errors.ts';
import { type ConvertRun, findTarget } from '../../engine/convert.ts';
import { environmentRuns } from '../../engine/environment-runs.ts';
import { lift } from '../../engine/lift.ts';
import { NothingFound } from '../../engine/nothing-found.ts';
import { mergeReports, withFindings } from '../../engine/report/merge.ts';
import { isWithin } from '../../io/files.ts';
import type { Part } from '../../io/parts.ts';
import { withScratch } from '../../io/programs.ts';
import type {} from '../../io/workspace/environments.ts';
import { sharedFolder } from '../../io/workspace/naming.ts';
import type { Workspace } from '../../io/workspace/read.ts';
import { findDialect } from '../../kit/contract.ts';
import type { Manifest } from '../../source/manifest.ts';
import { allWaivers } from '../../source/settings.ts';
import { besideChanges } from '../beside/changes.ts';
import { BesideFolder } from '../beside/folder.ts';
import type { WritePlan } from '../changes.ts';
import { describeObject, WriteFindings } from '../findings.ts';
import { reportHiddenValues } from '../hidden-values.ts';
import { overlapsIn } from '../interference.ts';
import { Originals } from '../text/editor.ts';
import { Attempt, type Scope } from './attempt.ts';
import { convertEnvironment } from './convert.ts';
import { type Decision, Decisions, kept, leftAlone, untouched } from './decisions.ts';
import { reportEdits } from './findings.ts';
import { Layout } from './layout.ts';
import { findOutsiders, sharedElsewhere } from './outsiders.ts';
import { Overlays } from './overlays.ts';
import { objectsInPlainFile } from './plain-files.ts';
import { Rebuilder } from './rebuild.ts';
import { ReleasePlans } from './release-writer.ts';
import type { Converted } from './source-objects.ts';
import { isFromOverlay, placeable, type SourceObject, SourceObjects } from './source-objects.ts';

/** Why the place where a source is written cannot take its new objects. */
function obstacle(
  source: SourceObject,
  scope: Scope,
  outsiderOf: (written: Manifest) => string | undefined,
): string | undefined {
  const { layout, overlays, releases, settings } = scope;
  const { written, renderings } = source;
  const { file, text } = written.place.document;
  const plan = releases.of(source);
  if (plan) return typeof plan === 'string' ? plan : undefined;
  if (!text) return 'it comes from a remote base or a generator';
  if (renderings.some(({ manifest }) => scope.workspace.inflated.has(manifest.place)))
    return 'it is a template of a chart that kustomize takes in';
  if (!layout.allows(file))
    return 'it is outside the given paths; give a folder that holds the base and all its overlays';
  const outsider = outsiderOf(written);
  if (outsider) return `${outsider} uses it; give a folder that holds the base and all its overlays`;
  if (isFromOverlay(source)) return overlays.obstacle(source);
  const isAsWritten = renderings.length === 1 && !text.includes('${') && written.place.path.length === 0;
  const objects = isAsWritten
    ? []
    : objectsInPlainFile(source, (rendering) => placeable(rendering, settings.namespace), scope);
  return typeof objects === 'string' ? objects : undefined;
}

const isMadeFrom = ({ files }: Part, file: string, { root }: Workspace) =>
  files.some((own) => isWithin(own, resolve(root, file)));

const movesSolvers = ({ conversion }: Converted) =>
  !!conversion?.objects.some(({ manifest, edits }) => edits && manifest.kind.endsWith('Issuer'));

/** Tries the edits, holds back whatever made them fail, and tries again. Nearly always the first attempt works. */
async function workingAttempt(scope: Scope, rebuilder: Rebuilder): Promise<Attempt> {
  const { decisions, sources, overlays } = scope;
  const sourcesIn = (parts: readonly Part[]) => parts.flatMap(({ input }) => sources.among(input.manifests));
  const holdBack = (culprits: readonly SourceObject[], decision: Decision) => {
    for (const source of culprits) decisions.holdBack(source, decision);
  };
  // Values and charts may be shared, so an edit for one release can show in another.
  const culpritsIn = (part: Part, { editedFor }: Attempt) => {
    const editors = [...editedFor].flatMap(([file, own]) => (isMadeFrom(part, file, scope.workspace) ? own : []));
    return part.form === 'chart' || part.deployment
      ? (orNothing(editors) ?? sourcesIn([part]))
      : [...sourcesIn([part]), ...editors];
  };
  for (;;) {
    decisions.propagate();
    const attempt = new Attempt(scope);
    const { revision } = decisions;
    const failed = new Set(attempt.failed);
    for (const [place, amendments] of attempt.amendments) {
      if (failed.has(place.document.file)) decisions.markUneditable(place);
      if (decisions.uneditable.has(place))
        holdBack(sources.among(amendments.flatMap(({ output }) => output.sources)), kept('edit-needed'));
    }
    if (decisions.revision > revision) continue;
    for (const file of failed) {
      const reason = `${file} cannot be edited: it is outside the given paths, or not Unicode, or has anchors or loose indentation`;
      holdBack(attempt.editedFor.get(file) ?? sourcesIn(overlays.using(file)), leftAlone(reason));
    }
    const faults = failed.size > 0 ? [] : await rebuilder.faults(attempt);
    for (const { part, reason, source, amended } of faults) {
      if (amended) decisions.markUneditable(amended);
      else holdBack(source ? [source] : culpritsIn(part, attempt), leftAlone(reason));
    }
    if (decisions.revision > revision) continue;
    const stuck = faults[0]?.reason ?? (attempt.failed[0] && `${attempt.failed[0]} cannot be edited`);
    if (stuck) throw new UsageError(`${stuck}. Nothing was written; --out writes the result elsewhere.`);
    return attempt;
  }
}

/** @throws UsageError if there is nothing to convert, and nothing was converted earlier. */
export const planInPlace = (workspace: Workspace, run: ConvertRun): Promise<WritePlan> =>
  withScratch((scratch) => plan(workspace, run, scratch));

async function plan(workspace: Workspace, run: ConvertRun, scratch: () => string): Promise<WritePlan> {
  findTarget(run.dialects, run.to);
  if (workspace.streams.length > 0) throw new UsageError('Standard input cannot be edited in place, nor can a pipe.');
  const settings = run.settings.values;
  const originals = new Originals(workspace.root);
  const runIn = environmentRuns(workspace.environments, run);
  const beside = new BesideFolder(workspace);
  const converted = workspace.environments.map((environment) =>
    convertEnvironment(environment, workspace, originals, {
      ...runIn(environment.name),
      previous: beside.previous(environment.name),
    }),
  );
  if (!converted.some(({ conversion, isBegun }) => conversion || isBegun))
    throw new NothingFound('convert', ...workspace.environments.map(({ input }) => lift(input, run)));

  const sources = new SourceObjects(converted, workspace, settings.namespace);
  const [layout, overlays] = [new Layout(workspace), new Overlays(workspace, originals)];
  const releases = new ReleasePlans(workspace, layout, scratch);
  const keepsSource = (environment: string) => !!run.settings.in(environment).values.keepSource;
  const decisions = new Decisions(sources, workspace.kinds, keepsSource, await releases.prepare(sources.all));
  const scope: Scope = { workspace, run, settings, originals, layout, overlays, releases, sources, decisions };
  const outsiderOf = findOutsiders(scope);
  for (const source of sources.all) {
    const edited = source.drafts.find((draft) => draft.isEdited || overlays.hasHandPatch(draft))?.manifest;
    if (edited) decisions.holdBack(source, untouched('hand-edit', `${describeObject(edited)}, or a patch for it`));
    const reason = obstacle(source, scope, outsiderOf);
    if (reason) decisions.holdBack(source, leftAlone(reason));
  }
  const findings = new WriteFindings(allWaivers(run.settings));
  const to = findDialect(run.dialects, run.to);
  for (const { environment, manifests, conversion, isBegun } of converted) {
    const overlaps = conversion && isBegun ? overlapsIn(manifests, conversion, to, runIn(environment.name)) : [];
    for (const { source, detail } of uniqueBy(overlaps, (overlap) => sources.identity(overlap.source))) {
      const own = sources.of(source);
      if (!own) continue;
      const { isWaived } = findings.report('converted-route-affected', source, detail);
      if (!isWaived) decisions.holdBack(own, untouched());
    }
  }
  const attempt = await workingAttempt(scope, new Rebuilder(scope, scratch));
  // Which apps stay is known only now. Each round holds back more of them, so this comes to an end.
  const held = sources.all.filter((source) => decisions.isHeldBack(source)).map(({ written }) => written.place);
  if (converted.some(movesSolvers) && held.some((place) => !run.heldBack?.has(place)))
    return plan(workspace, { ...run, heldBack: new Set([...(run.heldBack ?? []), ...held]) }, scratch);
  const created = [...attempt.sharedFiles].filter((file) => !originals.of(file));
  for (const { file, other } of sharedElsewhere(workspace, created))
    findings.stopUnlessWaived('shared-objects-elsewhere', file, other);
  // What builds on the old files would now hold each new object twice.
  const isEdited = ({ environment }: Converted) =>
    attempt.changes.some((change) =>
      environment.parts.some(
        (part) =>
          change.before !== undefined && isMadeFrom(part, change.path, workspace) && !part.path.includes(sharedFolder),
      ),
    );
  const begun = converted.filter((one) => existsSync(beside.of(one.environment.name)) && isEdited(one));
  const removals = begun.flatMap(({ environment }) => besideChanges(beside, environment.name, findings));
  if (!findings.isStopped) reportHiddenValues(workspace, attempt.changes, findings);
  if (!findings.isStopped) reportEdits(attempt, scope, findings);
  if (!findings.isStopped && removals.length > 0) findings.report('beside-removed', originals.shown(beside.path));
  return {
    changes: findings.isStopped ? [] : sortedBy([...attempt.changes, ...removals], ({ path }) => path),
    destinations: [...layout.destinations, beside.path],
    conversions: converted.flatMap(({ environment, conversion }) =>
      conversion ? [{ environment: environment.name, conversion }] : [],
    ),
    report: { ...withFindings(mergeReports(converted.map(({ report }) => report)), findings.all), to: run.to },
  };
}
