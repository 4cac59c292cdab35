// From the options of `diff` to the two revisions, each with its own settings.
import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { unique } from '../base/collections.ts';
import { UsageError } from '../base/errors.ts';
import { suggestion } from '../base/text.ts';
import type { Run } from '../engine/lift.ts';
import type { Revision, UnreadFile } from '../engine/review/review.ts';
import { decode, lineage, readText, shownPath, standardInput } from '../io/files.ts';
import { readRevisions } from '../io/git/deferral.ts';
import { RevisionReader } from '../io/git/read-revision.ts';
import { findRevisions, openRepository, type Revisions } from '../io/git/revisions.ts';
import { changedPaths, linkTarget, type Snapshot, snapshotOf } from '../io/git/snapshot.ts';
import { Contents, commitEntries, workTreeEntries } from '../io/git/trees.ts';
import { unreadAmong } from '../io/git/unread.ts';
import { withScratch } from '../io/programs.ts';
import { settingsFileName } from '../io/walk.ts';
import type { InputFile } from '../source/load/load.ts';
import type { DiffArguments } from './commands.ts';
import { showProgress } from './progress.ts';
import { readOptionsOf, refuseOverwrite, runWith } from './run.ts';

/** Paths are relative to the top of the repository. */
export interface GitChange {
  readonly base: Revision;
  readonly head: Revision;
  readonly commits: Revisions;
  readonly paths: readonly string[];
  readonly settingsPath: string;
  readonly unread: readonly UnreadFile[];
  readonly unrendered: number;
}

function fileIn(snapshot: Snapshot, path: string): InputFile | undefined {
  const held = snapshot.get(path);
  const file = held?.type === 'link' ? snapshot.get(linkTarget(held) ?? '') : held;
  if (held && file?.type !== 'file') throw new UsageError(`${path}: a link that leads to no file of the repository`);
  return file && { path, text: decode(file.bytes) };
}

/** A change must be able to mend a broken settings file. Every setting then shows as new. */
function orDefaults(read: () => Run, options: DiffArguments): Run {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return runWith(options, undefined);
  }
}

function onlyEnvironment(chosen: string | undefined, base: Revision, head: Revision): [Revision, Revision] {
  if (chosen === undefined) return [base, head];
  const names = unique([base, head].flatMap(({ environments }) => environments.map(({ name }) => name)));
  if (!names.includes(chosen))
    throw new UsageError(
      `Neither side has an environment "${chosen}".${suggestion(chosen, names)} They have ${names.join(', ')}.`,
    );
  const narrow = (side: Revision) => ({
    ...side,
    environments: side.environments.filter(({ name }) => name === chosen),
  });
  return [narrow(base), narrow(head)];
}

export async function readChange(options: DiffArguments): Promise<GitChange> {
  if (options.allowRemote) throw new UsageError('--allow-remote: nothing is downloaded for a git revision.');
  if (options.paths?.includes(standardInput))
    throw new UsageError('Standard input has no revisions. Name files or folders.');
  const repository = openRepository('.');
  const { root } = repository;
  const commits = findRevisions(repository, options);
  const locate = (path: string) =>
    shownPath(root, isAbsolute(path) && existsSync(path) ? realpathSync(path) : resolve(root, repository.prefix, path));
  const paths = (options.paths?.length ? options.paths : ['.']).map(locate);
  const values = options.values?.map(locate) ?? [];
  const settingsPath = locate(options.config ?? settingsFileName);

  showProgress('Reading the revisions');
  const trees = [
    commits.base ? commitEntries(root, commits.base) : [],
    commits.head ? commitEntries(root, commits.head) : workTreeEntries(root),
  ] as const;
  for (const path of paths.filter((given) => given !== '.')) {
    const holds = (entry: { path: string; type: string }) =>
      entry.path === path ||
      entry.path.startsWith(`${path}/`) ||
      (entry.type === 'link' && lineage(path).includes(entry.path));
    if (!trees.some((entries) => entries.some(holds)))
      throw new UsageError(`${path}: no such file or folder in either revision`);
  }
  const contents = new Contents(root);
  const [before, after] = [
    snapshotOf(trees[0], contents, paths, [settingsPath, ...values]),
    snapshotOf(trees[1], contents, paths, [settingsPath, ...values]),
  ];
  const changed = changedPaths(before, after);
  // A file that was asked for and that git does not hold serves both sides.
  const isTracked = (path: string) => before.has(path) || after.has(path);
  const outside = options.config && !isTracked(settingsPath) ? readText(options.config) : undefined;
  const headRun = runWith(options, outside ?? fileIn(after, settingsPath));
  const baseRun = orDefaults(() => runWith(options, outside ?? fileIn(before, settingsPath)), options);

  const valueFiles = values.map((path) => (isTracked(path) ? path : resolve(root, path)));
  const sourceOf = (snapshot: Snapshot, run: Run) => ({
    snapshot,
    run,
    options: { ...readOptionsOf(options, run), values: valueFiles, only: undefined },
  });
  // A conversion shares its load balancers among all apps.
  const isWhole = !!options.whole || options.to !== undefined;
  const {
    base: wholeBase,
    head: wholeHead,
    unrendered,
  } = await withScratch((scratch) => {
    const reader = new RevisionReader(scratch(), paths, changed);
    return readRevisions(reader, [sourceOf(before, baseRun), sourceOf(after, headRun)], isWhole);
  });
  refuseOverwrite(options, () =>
    wholeHead.environments.flatMap(({ parts }) =>
      parts.flatMap(({ files }) => files.map((file) => resolve(root, file))),
    ),
  );
  const [base, head] = onlyEnvironment(options.environment, wholeBase, wholeHead);
  const isGiven = (path: string) => lineage(path).some((folder) => paths.includes(folder));
  const sides = [
    { snapshot: before, revision: wholeBase },
    { snapshot: after, revision: wholeHead },
  ];
  const unread = unreadAmong([...changed].filter(isGiven), sides, [settingsPath, ...values]);
  return { base, head, commits, paths, settingsPath, unread, unrendered };
}
