// Times whole commands side by side. Usage: npm run bench -- [--runs N] [--seed N] [--only TEXT] [--keep DIR]
import { spawnSync } from 'node:child_process';
import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir, totalmem } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { ingresses, pathsOnOneHost, routes, rulesOnOneService } from './estates.js';

const text = { type: 'string' };
const { values: options } = parseArgs({ options: { runs: text, seed: text, only: text, keep: text } });
const seed = Number(options.seed ?? 1);
const folder = options.keep ?? mkdtempSync(join(tmpdir(), 'routeshift-bench-'));
const isInstalled = (program) => !spawnSync(program, ['--help'], { stdio: 'ignore' }).error;
const hasGnuTime = spawnSync('time', ['--version'], { stdio: 'ignore' }).status === 0;

function file(name, parts) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), parts.join(''));
  return name;
}

function smallFiles(size) {
  for (const [index, app] of routes(size, seed).entries()) {
    const team = join(folder, `files-${size}`, `team-${Math.floor(index / 20)}`);
    mkdirSync(team, { recursive: true });
    writeFileSync(join(team, `app-${index}.yaml`), app);
  }
  return `files-${size}`;
}

const routeshift = (...args) => [process.execPath, resolve(import.meta.dirname, '../../dist/cli.js'), ...args];
const toGke = (input) => routeshift('convert', input, '--to', 'gke');
const routeFile = (size) => file(`routes-${size}.yaml`, routes(size, seed));
const kubectl = (input) => ['kubectl', 'label', '--local', '-f', input, 'a=b', '-o', 'yaml'];

function againstPeer(size) {
  const input = file(`ingresses-${size}.yaml`, ingresses(size, seed));
  return [
    routeshift('convert', input, '--to', 'gateway'),
    ['ingress2gateway', 'print', '--providers', 'ingress-nginx', '--all-namespaces', '--input-file', input],
  ];
}

const againstTenth = (size, make, command = toGke) => [size, size / 10].map((part) => command(make(part)));
const sized = (name, write) => (size) => file(`${name}-${size}.yaml`, write(size));
const selfVerify = (input) => routeshift('verify', '--before', input, '--after', input);

/** The folder becomes a repository of small files, and then one host is edited. */
function oneFileChange(size) {
  const input = smallFiles(size);
  const git = (...words) => spawnSync('git', ['-c', 'user.name=bench', '-c', 'user.email=', ...words], { cwd: folder });
  git('init');
  git('add', input);
  git('commit', '--message=apps');
  const edited = join(folder, input, 'team-0/app-0.yaml');
  writeFileSync(edited, readFileSync(edited, 'utf8').replace('host: ', 'host: new-'));
  return [routeshift('diff', input, '--base', 'HEAD'), toGke(input)];
}

/** Work, what it is set against, the goal for their ratio, and the two commands. */
const rows = [
  ['1,000 nginx Ingresses to Gateway API', 'ingress2gateway', 0.5, () => againstPeer(1000)],
  ['10,000 nginx Ingresses to Gateway API', 'ingress2gateway', 0.5, () => againstPeer(10_000)],
  ['10,000 Routes to GKE', 'kubectl label', 1, () => [toGke(routeFile(10_000)), kubectl(routeFile(10_000))]],
  ['One Route to GKE', 'node -e 0', 3, () => [toGke(routeFile(1)), [process.execPath, '-e', '0']]],
  ['10,000 Routes to GKE', '1,000', 10, () => againstTenth(10_000, routeFile)],
  ['100,000 Routes to GKE', '10,000', 12, () => againstTenth(100_000, routeFile)],
  ['2,000 paths on one host to GKE', '200', 12, () => againstTenth(2000, sized('paths', pathsOnOneHost))],
  ['2,000 rules on one Service to GKE', '200', 12, () => againstTenth(2000, sized('rules', rulesOnOneService))],
  ['10,000 small files to GKE', '1,000', 12, () => againstTenth(10_000, smallFiles)],
  ['verify 10,000 hosts', '1,000', 12, () => againstTenth(10_000, routeFile, selfVerify)],
  ['verify 2,000 paths on one host', '200', 12, () => againstTenth(2000, sized('paths', pathsOnOneHost), selfVerify)],
  ['diff of one file among 400 apps', 'converting them', 2, () => oneFileChange(400)],
];

function measure(command) {
  const usage = join(folder, 'usage');
  const [program, ...args] = hasGnuTime ? ['time', '--format=%M', `--output=${usage}`, ...command] : command;
  const output = openSync(join(folder, 'output'), 'w');
  const start = performance.now();
  const { status } = spawnSync(program, args, { cwd: folder, stdio: ['ignore', output, output] });
  const seconds = (performance.now() - start) / 1000;
  closeSync(output);
  // Exit 1 from routeshift is a finished run with a blocker.
  if (status !== 0 && !(status === 1 && command[0] === process.execPath))
    throw new Error(`${command.join(' ')} ended with ${status}`);
  return {
    seconds,
    mebibytes: hasGnuTime ? Number(readFileSync(usage, 'utf8').trim().split('\n').at(-1)) / 1024 : undefined,
  };
}

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

function summary(runs) {
  const seconds = median(runs.map((run) => run.seconds));
  const memory = hasGnuTime ? `, ${Math.round(Math.max(...runs.map((run) => run.mebibytes)))} MiB` : '';
  return { seconds, text: `${seconds.toFixed(seconds < 1 ? 3 : 2)} s${memory}` };
}

console.log(`${cpus().length} x ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}\n`);
console.log('| Work | routeshift | Against | Its time | Ratio | Goal |\n| --- | --- | --- | --- | --- | --- |');
for (const [work, against, goal, commands] of rows.filter((row) =>
  `${row[0]} ${row[1]}`.includes(options.only ?? ''),
)) {
  const [ours, theirs] = commands();
  if (!isInstalled(theirs[0])) {
    console.log(`| ${work} | | ${against} | not on PATH | | ${goal} |`);
    continue;
  }
  // Taking turns spreads the machine's noise over both. Short commands get more turns.
  const turns = [[measure(ours), measure(theirs)]];
  const wanted = Number(options.runs ?? (turns[0][0].seconds < 1 ? 15 : turns[0][0].seconds < 10 ? 5 : 3));
  while (turns.length < wanted) turns.push([measure(ours), measure(theirs)]);
  const [a, b] = [0, 1].map((side) => summary(turns.map((turn) => turn[side])));
  const ratio = a.seconds / b.seconds;
  console.log(
    `| ${work} | ${a.text} | ${against} | ${b.text} | ${ratio.toFixed(2)} | ${goal}, ${ratio <= goal ? 'met' : 'missed'} |`,
  );
}
if (!options.keep) rmSync(folder, { recursive: true });
