import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

export const root = resolve(import.meta.dirname, '../..');
export const cliPath = join(root, 'dist/cli.js');

/** Runs the built command. `options` are spawnSync's: cwd, input, env. */
export function routeshift(args, options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [cliPath, ...args], {
    cwd: root,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    ...options,
  });
  return { status, stdout, stderr };
}

let resident;

function startResident() {
  const pipe = join(root, `.cache/answers-${process.pid}`);
  rmSync(pipe, { force: true });
  execFileSync('mkfifo', [pipe]);
  const child = spawn(process.execPath, [join(root, '.cache/resident.js'), pipe], {
    stdio: ['pipe', 'ignore', 'inherit'],
  });
  return { pipe, requests: child.stdin };
}

/** The same, in a process that stays for the next command. Starting one takes longer than most commands do. */
export function warmRouteshift(args, options) {
  const { cwd, env = process.env, ...others } = options;
  if (Object.keys(others).length > 0 || env.NODE_OPTIONS !== process.env.NODE_OPTIONS || args.includes('-'))
    return routeshift(args, options);
  resident ??= startResident();
  resident.requests.write(`${JSON.stringify({ args, cwd, env })}\n`);
  const answer = readFileSync(resident.pipe, 'utf8');
  if (answer) return JSON.parse(answer);
  resident = undefined;
  throw new Error(`The process ended during: routeshift ${args.join(' ')}`);
}

/** A folder with these files, removed when the test ends. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'routeshift-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}
