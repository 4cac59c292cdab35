// `--out`: the output in a folder of its own, laid out like the source.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { append, groupBy } from '../collections.ts';
import { UsageError } from '../errors.ts';
import { Findings } from '../findings/findings.ts';
import { workspaceFindings } from '../findings/workspace.ts';
import { loadFiles } from '../manifests/load.ts';
import type { Manifest } from '../manifests/manifest.ts';
import type { ConvertRun } from '../pipeline/convert.ts';
import { convertEnvironments } from '../pipeline/convert-environments.ts';
import { type OutputObject, printObjects } from '../pipeline/output.ts';
import { withFindings } from '../report/merge.ts';
import { type Change, realPath, type WritePlan } from './changes.ts';
import { defaultEnvironment } from './environments.ts';
import { isWithin, readText, relativePath, shownPath } from './files.ts';
import { holdsKey, readStamp, type Stamp, stamped } from './generated.ts';
import type { Workspace } from './read.ts';

const sharedFile = '_shared.yaml';

/** The files that earlier runs wrote, by their path below the folder. */
function earlierOutput(out: string, folder = out, found = new Map<string, Stamp>()): Map<string, Stamp> {
  for (const entry of existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : []) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && entry.name !== '.git') earlierOutput(out, path, found);
    const stamp = entry.isFile() && entry.name.endsWith('.yaml') ? readStamp(readText(path).text) : undefined;
    if (stamp?.name === relativePath(out, path)) found.set(stamp.name, stamp);
  }
  return found;
}

/** Paths are made from the source's, or from names that are reduced to safe characters. */
function mirrorOf(
  { file, namespace = '', name = '' }: { file: string; namespace?: string; name?: string },
  { root, folder }: Workspace,
): string {
  const safe = (text: string) => text.replace(/[^\w.-]|^\./g, '_').slice(0, 200);
  if (/^\(\w+\)$/.test(file)) return [namespace, name].filter(Boolean).map(safe).join('/');
  const below = relativePath(folder, resolve(root, file)).replace(/^(?:\.\.\/)+/, '');
  // Under its own name, the output would be taken for a kustomization or a chart.
  return below.replace(/\.(?:ya?ml|json)$/i, '').replace(/(?<=^|\/)(kustomization|Chart|routeshift)$/, '$1-output');
}

function fileFor(object: OutputObject, workspace: Workspace): string {
  const source = object.sources[0];
  const stem = source
    ? mirrorOf({ ...source, file: source.place.document.file }, workspace)
    : basename(sharedFile, '.yaml');
  return `${stem}${holdsKey(object) ? '.secret' : ''}.yaml`;
}

export interface OutOptions {
  readonly out: string;
  /** Only some environments were read, so the others' files are not stale. */
  readonly isPartial: boolean;
}

/** Writes nothing. Where a hand edit is in the way, there are no changes at all: half of an update could open a guard. */
export function planOutFolder(workspace: Workspace, run: ConvertRun, options: OutOptions): WritePlan {
  const { root, environments } = workspace;
  const out = resolve(root, options.out);
  if (existsSync(out) && !statSync(out).isDirectory())
    throw new UsageError(`--out ${options.out}: this is a file, not a folder.`);
  if (workspace.paths.some((path) => isWithin(realPath(out), realPath(path)))) {
    throw new UsageError(`--out ${options.out}: the folder holds the input. Choose another, or use --in-place.`);
  }
  const earlier = earlierOutput(out);
  const byEnvironment = groupBy(earlier.values(), ({ environment }) => environment);
  const previous = (name: string): Manifest[] =>
    loadFiles((byEnvironment.get(name) ?? []).map((stamp) => ({ path: stamp.name, text: stamp.body }))).manifests;
  const { conversions, report } = convertEnvironments(environments, run, previous);
  const isFlat = (name: string) => name === defaultEnvironment && !options.isPartial && conversions.length === 1;
  const hasFolder = (name: string) =>
    name === defaultEnvironment && byEnvironment.has(name)
      ? byEnvironment.get(name)?.every((stamp) => stamp.name.startsWith(`${name}/`))
      : !isFlat(name);
  const prefixOf = (name: string) => (hasFolder(name) ? `${name}/` : '');

  const findings = new Findings(run.settings.values.waivers);
  const changes: Change[] = [];
  let isBlocked = false;
  const at = (name: string) => ({ file: shownPath(root, join(out, name)), line: 1 });
  const current = (name: string) => (existsSync(join(out, name)) ? readText(at(name).file, root).text : undefined);
  const wanted = new Map<string, { environment: string; object: OutputObject }[]>();
  for (const { environment, conversion } of conversions) {
    const prefix = prefixOf(environment);
    for (const object of conversion.objects)
      append(wanted, prefix + fileFor(object, workspace), { environment, object });
  }
  for (const [name, held] of wanted) {
    const objects = held.map(({ object }) => object);
    const after = stamped(printObjects(objects), name, held[0]?.environment ?? '');
    const [before, stamp, isPrivate] = [current(name), earlier.get(name), objects.some(holdsKey)];
    if (isPrivate) findings.report(workspaceFindings['key-file'], at(name));
    if (before?.replaceAll('\r\n', '\n') === after) continue;
    if (before === undefined || (stamp && !stamp.isEdited))
      changes.push({ path: at(name).file, before, after, isPrivate });
    else if (!findings.report(workspaceFindings['hand-edit'], at(name)))
      isBlocked ||= stamp?.checksum !== readStamp(after)?.checksum;
  }

  const unreadable = environments.flatMap(({ name, input }) =>
    input.problems.filter(({ kind }) => kind === 'unreadable').map(({ file }) => ({ name, file })),
  );
  const unreadFiles = new Set(unreadable.map(({ name, file }) => prefixOf(name) + mirrorOf({ file }, workspace)));
  const unrendered = new Set(
    unreadable.filter(({ file }) => /^(?:[kK]ustomization|Chart\.|\()/.test(basename(file))).map(({ name }) => name),
  );
  for (const [name, { environment, isEdited }] of earlier) {
    if (wanted.has(name) || (options.isPartial && !environments.some((one) => one.name === environment))) continue;
    if (isEdited) findings.report(workspaceFindings['hand-edit'], at(name), { detail: 'its source is gone' });
    else if (unrendered.has(environment) || unreadFiles.has(name.replace(/(?:\.secret)?\.yaml$/, '')))
      findings.report(workspaceFindings['stale-file-kept'], at(name));
    else changes.push({ path: at(name).file, before: current(name), after: undefined });
  }
  return {
    conversions,
    report: withFindings(report, findings),
    changes: isBlocked ? [] : changes,
    destinations: [out],
  };
}
