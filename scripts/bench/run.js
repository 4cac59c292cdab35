// Times whole commands side by side. Usage: npm run bench -- [--runs N] [--seed N] [--only TEXT] [--keep DIR]
import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir, totalmem } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { appsIn, root, settings, sources } from './dialect-estates.js';
import * as estates from './estates.js';

const { ingresses, routes } = estates;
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

function tree(name, files) {
  for (const [path, content] of files) {
    mkdirSync(dirname(join(folder, name, path)), { recursive: true });
    writeFileSync(join(folder, name, path), content);
  }
  return name;
}

const smallFiles = (size) =>
  tree(
    `files-${size}`,
    routes(size, seed).map((app, index) => [`team-${Math.floor(index / 20)}/app-${index}.yaml`, app]),
  );

const routeshift = (...args) => [process.execPath, resolve(root, 'dist/cli.js'), ...args];
const to = (target) => (input) => routeshift('convert', input, '--to', target);
const [toGke, toEnvoy] = [to('gke'), to('envoy-gateway')];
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
const oneHost = (name, write, command) => againstTenth(2000, sized(name, write), command);

/** The input against its conversion. */
function verifyConverted(input) {
  const [program, ...args] = [...toGke(input), '--set', 'exposure=public'];
  const { stdout } = spawnSync(program, args, { cwd: folder, maxBuffer: 2 ** 30 });
  return routeshift('verify', '--before', input, '--after', file(`converted-${input}`, [stdout]));
}

const overlays = () => tree('overlays', estates.kustomizeApps(400, seed));
const releases = () => tree('releases', estates.helmReleases(100));
const inTurn = (pattern, ...command) => ['sh', '-ec', `for each in ${pattern}; do ${command.join(' ')} "$each"; done`];

/** Helm needs each chart's dependency in its folder. */
function vendoredReleases() {
  const files = estates.helmReleases(100);
  const shared = files.filter(([path]) => path.startsWith('charts/'));
  const vendored = files.flatMap(([path]) =>
    /^releases.*Chart/.test(path) ? shared.map(([own, content]) => [`${dirname(path)}/${own}`, content]) : [],
  );
  return tree('vendored', [...files, ...vendored]);
}

/** The files become a git repository, and then the first host in one of them is edited. */
function oneChange(name, files, editedPath) {
  const git = (...words) => spawnSync('git', ['-c', 'user.name=bench', '-c', 'user.email=', ...words], { cwd: folder });
  rmSync(join(folder, '.git'), { recursive: true, force: true });
  writeFileSync(join(folder, '.gitignore'), `/*\n!/${tree(name, files)}\n`);
  git('init');
  git('add', name);
  git('commit', '--message=apps');
  const [path, content] = files.find(([one]) => editedPath.test(one));
  tree(name, [[path, content.replace(/(host: |value: )/, '$1new-')]]);
  return [routeshift('diff', name, '--base', 'HEAD'), toEnvoy(name)];
}

const repository = () => [...estates.kustomizeApps(400, seed), ...estates.helmReleases(100)];

const targets = sources.filter((name) => existsSync(resolve(root, 'translators', name, 'cases/corpus.golden')));

/** Each source once, and each target at least once. The seed decides the pairs. */
function dialectRow(from, index) {
  const target = targets[(index + seed) % targets.length];
  const input = sized(from, (size) => appsIn(from, size, seed));
  const command = (name) => [...to(target)(name), '--from', from, '--config', file('settings.yaml', [settings])];
  return [`4,000 apps from ${from} to ${target}`, '400', 12, () => againstTenth(4000, input, command)];
}

/** Work, what it is set against, the goal for their ratio and perhaps for memory, the two commands, and the programs that they need. */
const rows = [
  ['10,000 nginx Ingresses to Gateway API', 'ingress2gateway', 0.5, () => againstPeer(10_000), 'ingress2gateway'],
  ['1,000 nginx Ingresses to Gateway API', 'ingress2gateway', 2, () => againstPeer(1000), 'ingress2gateway'],
  ['10,000 Routes to GKE', 'kubectl label', 1, () => [toGke(routeFile(10_000)), kubectl(routeFile(10_000))], 'kubectl'],
  ['One Route to GKE', 'node -e 0', 3, () => [toGke(routeFile(1)), [process.execPath, '-e', '0']]],
  ['100,000 Routes to GKE', '10,000', { ratio: 12, gigabytes: 1 }, () => againstTenth(100_000, routeFile)],
  [
    '400 kustomize apps to Envoy Gateway',
    'kustomize build',
    1,
    () => [toEnvoy(overlays()), inTurn('overlays/apps/*/overlays/prod', 'kustomize build')],
    'kustomize',
  ],
  [
    '100 Helm releases to Envoy Gateway',
    'helm template',
    1,
    () => [toEnvoy(releases()), inTurn(`${vendoredReleases()}/releases/*`, 'helm template')],
    'helm',
  ],
  [
    'diff of one overlay among those 500',
    'converting them',
    0.2,
    () => oneChange('repository', repository(), /-217\/overlays/),
    'kustomize',
    'helm',
  ],
  [
    'diff of one release among the 100',
    'converting them',
    0.2,
    () => oneChange('charts', estates.helmReleases(100), /-57\/values/),
    'helm',
  ],
  ['2,000 regexes on one host', '200', 12, () => oneHost('regexes', estates.regexesOnOneHost, toEnvoy)],
  ['2,000 header matches on one host', '200', 12, () => oneHost('headers', estates.headersOnOneHost, toEnvoy)],
  ['2,000 wildcards', '200', 12, () => oneHost('wildcards', estates.wildcards, toEnvoy)],
  ['2,000 paths on one host to GKE', '200', 12, () => oneHost('paths', estates.pathsOnOneHost)],
  ['2,000 rules on one Service to GKE', '200', 12, () => oneHost('rules', estates.rulesOnOneService)],
  ['10,000 small files to GKE', '1,000', 12, () => againstTenth(10_000, smallFiles)],
  ['verify 10,000 Routes against GKE', '1,000', 12, () => againstTenth(10_000, routeFile, verifyConverted)],
  ['verify 2,000 paths against GKE', '200', 12, () => oneHost('paths', estates.pathsOnOneHost, verifyConverted)],
  ...sources.map(dialectRow),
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
  const mebibytes = Math.round(Math.max(...runs.map((run) => run.mebibytes)));
  const memory = hasGnuTime ? `, ${mebibytes} MiB` : '';
  return { seconds, mebibytes, text: `${seconds.toFixed(seconds < 1 ? 3 : 2)} s${memory}` };
}

console.log(`${cpus().length} x ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}\n`);
console.log('| Work | routeshift | Against | Its time | Ratio | Goal |\n| --- | --- | --- | --- | --- | --- |');
for (const [work, against, wish, commands, ...programs] of rows.filter((row) =>
  `${row[0]} ${row[1]}`.includes(options.only ?? ''),
)) {
  const { ratio: most = wish, gigabytes } = wish;
  const goal = gigabytes ? `${most} and ${gigabytes} GB` : most;
  if (!programs.every(isInstalled)) {
    console.log(`| ${work} | | ${against} | needs ${programs.join(' and ')} on PATH | | ${goal} |`);
    continue;
  }
  const [ours, theirs] = commands();
  // Taking turns spreads the machine's noise over both. Short commands get more turns.
  const turns = [[measure(ours), measure(theirs)]];
  const wanted = Number(options.runs ?? (turns[0][0].seconds < 1 ? 15 : turns[0][0].seconds < 10 ? 5 : 3));
  while (turns.length < wanted) turns.push([measure(ours), measure(theirs)]);
  const [a, b] = [0, 1].map((side) => summary(turns.map((turn) => turn[side])));
  const ratio = a.seconds / b.seconds;
  const isMet = ratio <= most && (!gigabytes || a.mebibytes * 2 ** 20 <= gigabytes * 1e9);
  console.log(
    `| ${work} | ${a.text} | ${against} | ${b.text} | ${ratio.toFixed(2)} | ${goal}, ${isMet ? 'met' : 'missed'} |`,
  );
}
if (!options.keep) rmSync(folder, { recursive: true });
