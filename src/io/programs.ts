// Runs the user's own kustomize, kubectl, oc and helm.

import { execFile } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { lazy } from '../base/collections.ts';
import { UsageError } from '../base/errors.ts';
import { limits } from '../base/limits.ts';
import { errorCode, systemReason, Unreadable } from './files.ts';
import { sizeRefusal } from './size.ts';

export type Command = readonly [program: string, ...words: string[]];

interface RunOptions {
  readonly env?: NodeJS.ProcessEnv;
  /** For a program that renders, the `renderSeconds` setting. */
  readonly seconds?: number;
  /** Accepts the output of a program that fails after printing some. */
  readonly onPartialOutput?: (stderr: string) => void;
}

/** A program's message may quote the manifest that it choked on. */
function firstComplaint(stderr: string): string {
  const lines = stderr
    // Some builds of kubectl log their error, and print none.
    .replace(/^E\d{4} .*?"command failed" err="(.*)"$/m, 'error: $1')
    .replace(/ with config: `[^`]*`/g, '')
    .split('\n')
    .filter((line) => line.trim() && !/^(?:# )?warning|^[EW]\d{4} /i.test(line));
  const start = Math.max(
    0,
    lines.findIndex((candidate) => /^error/i.test(candidate)),
  );
  // Helm gives each step, and then the cause, on a line of its own: indented, or after the call that failed.
  const goesOn = (line: string, previous = '') =>
    /^(?:\s|- |\S+\/templates\/\S+$)/.test(line) || /error calling \w+:$/.test(previous);
  const end = lines.findIndex((candidate, index) => index > start && !goesOn(candidate, lines[index - 1]));
  const steps = lines.slice(start, end < 0 ? undefined : end).map((step) => step.trim());
  const line = steps.join(' ').replace(/^error: /i, '');
  const [safe = ''] = line.split(/-----BEGIN|LS0tLS1CRUdJT|map\[|\{"|\\n/);
  // The cause comes last, after each step that led to it.
  const cause = safe.split(/recursed accumulation of path '[^']*': /).at(-1) ?? '';
  return cause.length > 300 ? `…${cause.slice(-300)}` : cause;
}

/**
 * The output of the first of these commands that is installed.
 * @throws Unreadable for `subject`.
 */
export async function outputOf(
  subject: string,
  commands: readonly Command[],
  { env, seconds, onPartialOutput }: RunOptions = {},
): Promise<string> {
  const timeout = (seconds ?? 600) * 1000;
  const options = {
    maxBuffer: limits.fileBytes,
    timeout,
    killSignal: 'SIGKILL' as const,
    env: { ...process.env, ...env },
  };
  for (const [program, ...words] of commands) {
    const { error, stdout, stderr } = await new Promise<{ error: Error | null; stdout: string; stderr: string }>(
      (done) => {
        execFile(program, words, options, (error, stdout, stderr) => done({ error, stdout, stderr })).stdin?.end();
      },
    );
    if (errorCode(error) === 'ENOENT') continue;
    const refusal = sizeRefusal(errorCode(error)?.includes('MAXBUFFER') ? Infinity : stdout.length);
    if (refusal) throw new Unreadable(subject, `the output of ${program} is ${refusal}`);
    if (error && 'killed' in error && error.killed)
      throw new Unreadable(
        subject,
        `${program} was stopped after ${timeout / 1000} s${seconds ? '; renderSeconds gives it longer' : ''}`,
      );
    if (error && stdout && onPartialOutput) onPartialOutput(stderr);
    else if (error) throw new Unreadable(subject, `${program} failed: ${firstComplaint(stderr) || errorCode(error)}`);
    return stdout;
  }
  throw new Unreadable(subject, `reading it needs ${commands.map(([program]) => program).join(' or ')} on PATH`);
}

/** Maps with one task running for each processor. */
export async function inParallel<T, R>(items: readonly T[], task: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  const queue = items.entries();
  const work = async () => {
    for (const [index, item] of queue) results[index] = await task(item);
  };
  await Promise.all(Array.from({ length: availableParallelism() + 1 }, work));
  return results;
}

/**
 * A private folder for the time of a task, made when it is first asked for. It may hold copies of keys, so Ctrl-C
 * removes it too.
 */
export async function withScratch<T>(task: (scratch: () => string) => Promise<T>): Promise<T> {
  let folder: string | undefined;
  const remove = () => folder && rmSync(folder, { recursive: true, force: true, maxRetries: 2 });
  const interrupt = (signal: NodeJS.Signals) => {
    remove();
    process.kill(process.pid, signal);
  };
  const scratch = lazy(() => {
    folder = realpathSync(mkdtempSync(join(tmpdir(), 'routeshift-')));
    process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
    return folder;
  });
  try {
    return await task(scratch);
  } catch (error) {
    if (!['ENOSPC', 'EDQUOT', 'EROFS'].includes(errorCode(error) ?? '')) throw error;
    throw new UsageError(`${tmpdir()}: ${systemReason(error)}. Name another temporary folder with TMPDIR.`);
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
    remove();
  }
}
