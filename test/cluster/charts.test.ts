import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { cliPath } from '../support/cli.ts';
import { namesIn, outcomeIn, project } from '../support/folders.ts';
import { service, stream } from '../support/manifests.ts';
import { chartApp, kustomizeApp, route } from '../support/repository.ts';
import { filesIn } from '../support/trust.ts';

const chart = (files) => ({
  ...chartApp('web'),
  ...Object.fromEntries(Object.entries(files).map(([path, text]) => [`charts/web/${path}`, text])),
});
const convert = 'convert charts --to gke';

test('a guard in a folder beside a Chart.yaml holds', () => {
  const own = project(filesIn('inputs/files-skipped-in-silence/chart'));
  own.write('result.yaml', own.run('convert . --to envoy-gateway').stdout);
  expect(outcomeIn(own, 'result.yaml', 'http://shop.example.com/admin')).toBe('deny');
  expect(outcomeIn(own, 'result.yaml', 'http://shop.example.com/')).toBe('forward');
});

test('crds/ is read, and a file that a template includes is read once', () => {
  const own = project(
    chart({
      'crds/a.yaml': stream(route('a', { to: 'web' })),
      'files/b.yaml': stream(route('b', { to: 'web', host: '{{ .Chart.Name }}.example.org' })),
      'templates/b.yaml': '{{ tpl (.Files.Get "files/b.yaml") . }}',
    }),
  );
  const { status, stdout } = own.run(convert);
  expect([status, namesIn(stdout)]).toEqual([0, expect.arrayContaining(['HTTPRoute/a', 'HTTPRoute/b'])]);
});

test('values that would change the routes are a blocker until some are given', () => {
  const own = project(
    chart({
      'values-big.yaml': 'replicas: 9',
      'other.yaml': 'host: prod.example.com',
      'ci/a-values.yaml': 'host: ci',
    }),
  );
  expect(own.report(convert).at('input-unreadable')).toMatchObject([{ file: 'charts/web/other.yaml' }]);
  for (const name of ['values', 'other']) expect(own.run(`${convert} --values charts/web/${name}.yaml`).status).toBe(0);
});

test("beside values-dev.yaml alone, the chart's own values are an environment too", () => {
  const own = project(chart({ 'values-dev.yaml': 'host: dev.example.com' }));
  expect(['dev', 'web'].map((name) => outcomeIn(own, 'charts', `http://${name}.example.com/`))).toEqual([
    'forward',
    'forward',
  ]);
});

test('a route that waits for its API is a blocker until the dialect is named', () => {
  const text = `{{- if .Capabilities.APIVersions.Has "route.openshift.io/v1" }}\n${stream(route('a', { to: 'web' }))}{{- end }}`;
  const own = project(chart({ 'templates/a.yaml': text }));
  expect(own.report(convert).at('input-unreadable')).toMatchObject([{ file: 'charts/web/templates/a.yaml' }]);
  expect(namesIn(own.run(`${convert} --from openshift`).stdout)).toContain('HTTPRoute/a');
});

describe('--out, for one chart with several values', () => {
  function twoRuns(second) {
    const own = project({
      ...chart({
        'templates/route.yaml': stream(route('{{ .Values.name }}', { host: '{{ .Values.host }}', to: 'web' })),
      }),
      'a.yaml': 'name: a\nhost: a.example.com',
      'b.yaml': `name: ${second}\nhost: b.example.com`,
    });
    own.run(`${convert} --out new --values a.yaml`);
    const { at } = own.report(`${convert} --out new --values b.yaml`);
    return { own, at, outcomes: ['a', 'b'].map((name) => outcomeIn(own, 'new', `http://${name}.example.com/`)) };
  }

  test('keeps both', () => {
    const { own, outcomes } = twoRuns('b');
    expect(outcomes).toEqual(['forward', 'forward']);
    expect(own.run(`${convert} --out new --values a.yaml --check`).status).toBe(0);
  });

  test('refuses the second if its objects have the same names', () => {
    const { at, outcomes } = twoRuns('a');
    expect(outcomes).toEqual(['forward', 'no-route']);
    expect(at('other-output-replaced')).toHaveLength(1);
  });
});

test.each([
  ['a chart', (odd) => chart({ 'templates/odd.yaml': odd })],
  [
    'an overlay',
    (odd) => ({ 'kustomization.yaml': 'resources: [a.yaml]', 'a.yaml': odd + stream(service('web'), route('web')) }),
  ],
])('--pass-through prints %s as it was rendered', (_, files) => {
  const odd = 'apiVersion: example.com/v1\nkind: Odd\nmetadata:\n  name: odd\nspec:\n  id: 9007199254740993\n';
  const { stdout } = project(files(odd)).run('convert . --to gke --pass-through');
  expect(stdout).toContain(odd);
  expect(stdout).not.toContain('config.kubernetes.io');
  expect(namesIn(stdout)).toContain('HTTPRoute/web');
  expect(namesIn(stdout)).not.toContain('Route/web');
});

test('a patch that is converted leaves its comments in its kustomization', () => {
  const own = project(kustomizeApp('web', 1));
  const patch = 'apps/web/overlays/prod/route.yaml';
  own.write(patch, `# Exports are slow\n${own.read(patch)}`);
  expect(own.run('convert . --to gateway --in-place').status).toBe(0);
  expect(own.paths()).not.toContain(patch);
  expect(own.read('apps/web/overlays/prod/kustomization.yaml')).toContain(
    '# From route.yaml, now converted:\n# Exports are slow\n',
  );
});

test.each(['<(cat)', '/dev/stdin'])('values from %s are a stream, so a second run keeps the first', (values) => {
  const own = project({
    'chart/Chart.yaml': 'apiVersion: v2\nname: chart\nversion: 1.0.0\n',
    'chart/templates/route.yaml': stream(route('NAME'), service('NAME')).replaceAll('NAME', '{{ .Values.name }}'),
  });
  const run = (name) => {
    const script = `echo "name: ${name}" | { "$0" "$1" convert chart --values ${values} --to gke --out new; }`;
    return spawnSync('bash', ['-c', script, process.execPath, cliPath], { cwd: own.folder }).status;
  };
  expect([run('a'), run('b')]).toEqual([0, 0]);
  for (const name of ['a', 'b']) expect(outcomeIn(own, 'new', `http://${name}.example.com/`)).toBe('forward');
});

test('init asks at once what a route leaves open, though that route waits for its namespace', () => {
  const annotations = { 'external-dns.alpha.kubernetes.io/set-identifier': '{{ .Release.Namespace }}' };
  const { metadata, ...rest } = route('web', { annotations });
  const own = project({
    'charts/web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
    'charts/web/templates/route.yaml': stream({ ...rest, metadata: { ...metadata, namespace: undefined } }),
  });
  expect(own.run('init charts --to gke').stdout.replace(/\s+/g, ' ')).toMatch(/open decisions: .*namespace.*exposure/);
});
