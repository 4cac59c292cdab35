// Runs a line of a transcript. routeshift runs in this process, which spares Node's start for each command.
import { spawnSync } from 'node:child_process';
import { folderWith } from './cli.ts';
import { inProcess } from './in-process.ts';

function sh(script, cwd, ...args) {
  const { status, stdout, stderr, error } = spawnSync('sh', ['-c', script, 'sh', ...args], { cwd, encoding: 'utf8' });
  if (error) throw error;
  return { status, shown: stdout + stderr };
}

/** `routeshift`, its words, and then any pipes and redirections. A word is bare, or all in single quotes. */
const routeshiftLine = /^routeshift((?: +(?:'[^']*'|(?!2>)[^\s'"|<>;&$]+))*)(?: +((?:\||2?>).*))?$/;

/**
 * Gives what a terminal would show, with standard output before standard error. For routeshift, `status` is its own
 * even in a pipe, and `printed` is all that it wrote, shown or not.
 */
export async function runLine(line, cwd) {
  if (!line.startsWith('routeshift')) return sh(line, cwd);
  const [, words, rest] = routeshiftLine.exec(line) ?? [];
  if (words === undefined) throw new Error(`Expected words, and then only pipes and redirections: ${line}`);
  const args = Array.from(words.matchAll(/'([^']*)'|\S+/g), ([bare, quoted]) => quoted ?? bare);
  if (args.includes('-')) throw new Error(`A transcript has no standard input. Name a file: ${line}`);
  const { status, stdout, stderr } = await inProcess(args, cwd);
  const printed = stdout + stderr;
  if (!rest) return { status, printed, shown: printed };
  const streams = folderWith({ stdout, stderr });
  return { status, printed, shown: sh(`{ cat "$1/stdout"; cat "$1/stderr" >&2; } ${rest}`, cwd, streams).shown };
}
