// Writes a set of changes so that a failure, a full disk or Ctrl-C loses nothing.
import {
  chmodSync,
  closeSync,
  existsSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UsageError } from '../errors.ts';
import type { Conversions } from '../pipeline/convert-environments.ts';
import { decode, encodeLike, isWithin, readBytes, systemReason } from './files.ts';

/** A file's text, without its byte-order mark; `undefined` where there is no file. */
export interface Change {
  /** As reports give it. */
  readonly path: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
  /** It holds a private key. */
  readonly isPrivate?: boolean;
}

export interface WritePlan extends Conversions {
  readonly changes: readonly Change[];
  /** The files and folders outside which nothing is written. */
  readonly destinations: readonly string[];
}

/** Where a path leads through symbolic links, whether or not it exists yet. */
export function realPath(path: string): string {
  if (existsSync(path) || dirname(path) === path) return realpathSync(path);
  return join(realPath(dirname(path)), basename(path));
}

interface Step {
  readonly change: Change;
  readonly target: string;
  readonly original: Buffer | undefined;
}

const temporaryFor = (target: string) => join(dirname(target), `.${basename(target).slice(0, 200)}.routeshift-tmp`);

function writeTemporary(target: string, bytes: Buffer, mode: number | undefined): void {
  const path = temporaryFor(target);
  rmSync(path, { force: true });
  const descriptor = openSync(path, 'wx', mode);
  try {
    writeFileSync(descriptor, bytes);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
  if (mode !== undefined) chmodSync(path, mode);
}

function stepFor(change: Change, root: string, destinations: readonly string[]): Step {
  const target = realPath(resolve(root, change.path));
  if (
    !destinations.some((folder) => isWithin(folder, target)) ||
    lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink()
  ) {
    throw new UsageError(`${change.path}: a link leads out of the destination. Nothing was written.`);
  }
  const original = existsSync(target) ? readBytes(change.path, root) : undefined;
  if ((original && decode(original)) !== change.before)
    throw new UsageError(`${change.path}: it changed during the run. Nothing was written.`);
  return { change, target, original };
}

function removeEmptyFolders(from: string, destinations: readonly string[]): void {
  const isBelow = (folder: string) => destinations.some((top) => top !== folder && isWithin(top, folder));
  for (
    let folder = from;
    isBelow(folder) && existsSync(folder) && readdirSync(folder).length === 0;
    folder = dirname(folder)
  )
    rmdirSync(folder);
}

function restore({ target, original }: Step): void {
  if (original) {
    writeTemporary(target, original, existsSync(target) ? statSync(target).mode : undefined);
    renameSync(temporaryFor(target), target);
  } else rmSync(target, { force: true });
}

function perform(steps: readonly Step[], destinations: readonly string[]): void {
  const done: Step[] = [];
  let current = steps[0];
  try {
    for (current of steps) {
      const { change, target, original } = current;
      if (change.after === undefined) continue;
      mkdirSync(dirname(target), { recursive: true });
      writeTemporary(
        target,
        encodeLike(original, change.after),
        change.isPrivate ? 0o600 : original && statSync(target).mode,
      );
    }
    for (current of steps) {
      if (current.change.after === undefined) rmSync(current.target);
      else renameSync(temporaryFor(current.target), current.target);
      done.push(current);
    }
  } catch (error) {
    for (const { target } of steps) if (existsSync(temporaryFor(target))) rmSync(temporaryFor(target));
    for (const step of done) restore(step);
    throw new UsageError(`${current?.change.path}: ${systemReason(error)}. Nothing was changed.`);
  } finally {
    for (const { target } of steps) if (!existsSync(target)) removeEmptyFolders(dirname(target), destinations);
  }
}

/**
 * Every new text is on disk before the first file is replaced. Each file keeps its encoding and its mode.
 * @throws UsageError, with the files as they were.
 */
export function applyChanges(changes: readonly Change[], root: string, within: readonly string[]): void {
  const destinations = within.map((path) => realPath(resolve(root, path)));
  // If the process is killed outright, a route is then in two places rather than in none.
  const rank = ({ before, after }: Change) => (before === undefined ? 0 : after === undefined ? 2 : 1);
  const steps = changes.toSorted((a, b) => rank(a) - rank(b)).map((change) => stepFor(change, root, destinations));
  // A handler cannot run until this function returns, so a signal waits for the last file.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.once(signal, () => process.kill(process.pid, signal));
  perform(steps, destinations);
}
