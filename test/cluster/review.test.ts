// Reviews that need kustomize and Helm.
import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { app, office } from '../review/samples.ts';
import { folderWith, routeshift } from '../support/cli.ts';
import { gitEnv, pullRequest } from '../support/git.ts';

const overlay = (name, base = '../../base') => `
resources: [${base}]
namespace: ${name}
patches:
  - target: {kind: Route}
    patch: '- {op: replace, path: /spec/host, value: ${name}.example.com}'
`;
const repository = {
  'base/kustomization.yaml': 'resources: [app.yaml]\nconfigMapGenerator: [{name: c, envs: [app.env]}]',
  'base/app.env': 'A=1\n',
  'base/app.yaml': app('admin', { annotations: office }),
  'overlays/dev/kustomization.yaml': overlay('dev'),
  'overlays/prod/kustomization.yaml': overlay('prod'),
};

test('an edit to a base outside the given path shows in each environment', () => {
  const { review } = pullRequest(repository, { 'base/app.yaml': app('admin') });
  expect(review('overlays')).toMatchObject({
    status: 1,
    summary: '2 changes, 2 open access',
    changes: [{ environment: 'dev', after: { rule: { file: 'base/app.yaml' } }, more: [{ environment: 'prod' }] }],
  });
});

test('a moved overlay shows nothing, in the converted output either', () => {
  const { review } = pullRequest(repository, {
    'overlays/prod': null,
    'clusters/eu/live/kustomization.yaml': overlay('prod', '../../../base'),
  });
  expect(review('--to', 'gateway')).toMatchObject({ status: 0, summary: 'same behaviour on 2 hosts' });
});

test('a base that breaks its overlays is "could not analyse", with no path of the scratch folder', () => {
  const { review } = pullRequest(repository, { 'base/app.yaml': null });
  const result = review();
  expect(result).toMatchObject({ status: 1, summary: 'could not analyse 1 file; introduces 1 blocker', changes: [] });
  expect(JSON.stringify(result)).not.toMatch(/routeshift-\w{6}|build-\w{6}/);
});

test('an overlay with a remote base is not built, and fails only the changes that reach it', () => {
  const remote = { 'overlays/prod/kustomization.yaml': overlay('prod', '../../base, https://git.invalid/base') };
  const { review, commit } = pullRequest({ ...repository, ...remote }, { 'blog.yaml': app('blog') });
  expect(review()).toMatchObject({ status: 0, summary: '1 change, but not all could be compared' });
  commit({ 'base/app.yaml': app('admin', { annotations: office, path: '/a' }) });
  expect(review()).toMatchObject({ status: 1, summary: expect.stringMatching(/^could not analyse 1 file/) });
});

test("a chart is rendered with each side's own values", () => {
  const { review } = pullRequest(
    {
      'chart/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0',
      'chart/templates/_host.tpl': '{{ define "host" }}{{ .Values.name }}.example.com{{ end }}',
      'chart/templates/app.yaml': app('web').replace('web.example.com', '{{ include "host" . }}'),
      'prod.yaml': 'name: a',
    },
    { 'prod.yaml': 'name: b' },
  );
  expect(review('chart', '--values', 'prod.yaml').changes).toMatchObject([
    { host: 'b.example.com' },
    { host: 'a.example.com' },
  ]);
});

function countedKustomize() {
  const real = execFileSync('which', ['kustomize'], { encoding: 'utf8' }).trim();
  const bin = folderWith({ kustomize: `#!/bin/sh\necho >> "$0.log"\nexec "${real}" "$@"\n` });
  chmodSync(join(bin, 'kustomize'), 0o755);
  const env = { ...gitEnv, PATH: `${bin}:${process.env.PATH}` };
  return { env, builds: () => readFileSync(join(bin, 'kustomize.log'), 'utf8').length };
}

test('an overlay that the change does not reach is built once', () => {
  const { folder } = pullRequest(repository, { 'overlays/dev/kustomization.yaml': overlay('test') });
  const { env, builds } = countedKustomize();
  expect(routeshift(['diff', '--base', 'main'], { cwd: folder, env }).stdout).toContain('test.example.com');
  expect(builds()).toBe(3);
});

const account = (more = '') => `apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: robot${more}}\n`;

test.each([
  ['harmless objects far from any route', 'tools', account(), 2],
  ["those in a route's namespace", 'prod', account(), 3],
  ['those that name its host', 'tools', account(', annotations: {watches: prod.example.com}'), 3],
  ['a ConfigMap', 'tools', 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\n', 3],
  ['an unknown kind', 'tools', 'apiVersion: example.com/v1\nkind: Door\nmetadata: {name: d}\n', 3],
  ['a kind with a tag', 'tools', 'apiVersion: example.com/v1\nkind: &door Door\nmetadata: {name: d}\n', 3],
  ['a file that is not YAML', 'tools', `${account()}secrets: [\n`, 3],
  ['a command that exposes a Service', 'tools', account(', annotations: {run: oc expose service web}'), 3],
  ['a file that is absent', 'tools', undefined, 3],
])('an overlay is built only if it may bear on a route: %s', (_, namespace, objects, expected) => {
  const tools = { 'tools/kustomization.yaml': `namespace: ${namespace}\nresources: [all.yaml]` };
  const cwd = folderWith({ ...repository, ...tools, ...(objects && { 'tools/all.yaml': objects }) });
  const { env, builds } = countedKustomize();
  routeshift(['check', '.'], { cwd, env });
  expect(builds()).toBe(expected);
});
