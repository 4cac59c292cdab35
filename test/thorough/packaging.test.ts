// Installs the package outside the checkout, as a user would. It needs the npm registry.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, root } from '../support/cli.ts';

const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

/** A git repository with the work tree's files, and nothing that is built or installed. */
function freshClone() {
  const clone = folderWith();
  const files = run(root, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((name) => name && existsSync(join(root, name))))
    cpSync(join(root, file), join(clone, file));
  run(clone, 'git', 'init', '-q');
  run(clone, 'git', 'add', '.');
  run(clone, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'test');
  return clone;
}

function packed() {
  const clone = freshClone();
  run(clone, 'npm', 'ci');
  return join(clone, run(clone, 'npm', 'pack', '--silent').trim().split('\n').at(-1));
}

const program = `import { readFileSync } from 'node:fs';
import { convert, type Report, trace, UsageError, verify } from 'routeshift';

const source = readFileSync('input.yaml', 'utf8');
const { yaml, report } = convert(source, { to: 'gke' });
const findings: Report['findings'] = report.findings;
// @ts-expect-error A target is required.
export const mistake = () => convert(source, {});
const [outcome] = trace(source, [{ url: 'http://stranger.test/' }]);
console.log(JSON.stringify([yaml.includes('kind: HTTPRoute'), findings.length > 0, outcome?.action, verify(source, source).verification.verdict, UsageError.name]));
`;

test.each([
  ['npm pack', packed],
  ['a git URL', () => `git+file://${freshClone()}`],
])('installed from %s, the command and the typed library work', { timeout: 600_000 }, (_, source) => {
  const compilerOptions = {
    strict: true,
    module: 'nodenext',
    types: ['node'],
    typeRoots: [join(root, 'node_modules/@types')],
  };
  const project = folderWith({
    'package.json': '{"type": "module"}',
    'tsconfig.json': JSON.stringify({ compilerOptions }),
    'use.ts': program,
  });
  cpSync(join(root, 'corpus/openshift/storefront/input.yaml'), join(project, 'input.yaml'));
  run(project, 'npm', 'install', '--omit=dev', source());

  expect(readdirSync(join(project, 'node_modules/routeshift')).sort()).toEqual([
    'LICENSE',
    'README.md',
    'dist',
    'package.json',
    'report.schema.json',
    'routeshift.schema.json',
  ]);
  expect(existsSync(join(project, 'node_modules/esbuild'))).toBe(false);
  const command = spawnSync(join(project, 'node_modules/.bin/routeshift'), ['convert', 'input.yaml', '--to', 'gke'], {
    cwd: project,
    encoding: 'utf8',
  });
  expect(command).toMatchObject({ status: 0, stdout: expect.stringContaining('kind: HTTPRoute') });
  run(project, process.execPath, join(root, 'node_modules/typescript/bin/tsc'));
  expect(JSON.parse(run(project, process.execPath, 'use.js'))).toEqual([
    true,
    true,
    'no-route',
    'equivalent',
    'UsageError',
  ]);
});

test('installed globally from a git URL, the command works', { timeout: 600_000 }, () => {
  const prefix = folderWith();
  run(prefix, 'npm', 'install', '--global', `--prefix=${prefix}`, `git+file://${freshClone()}`);
  const printed = run(root, join(prefix, 'bin/routeshift'), 'convert', 'corpus/openshift/storefront', '--to', 'gke');
  expect(printed).toContain('kind: HTTPRoute');
});
