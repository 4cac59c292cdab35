import { symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sameData } from '../../src/base/json.ts';
import { limits } from '../../src/base/limits.ts';
import { groupEnvironments } from '../../src/io/workspace/environments.ts';
import { Naming } from '../../src/io/workspace/naming.ts';
import { expandTemplate } from '../../src/source/template.ts';
import { lineOf } from '../../src/source/yaml.ts';
import { folderWith } from '../support/cli.ts';
import { namesIn, objectsIn, project } from '../support/folders.ts';
import { kinds, loadFiles, readWorkspace } from '../support/load.ts';
import { service, stream } from '../support/manifests.ts';
import { parameter, route } from '../support/repository.ts';

const objects = [service('web'), route('web')];
const text = stream(objects);
const utf16 = (source) => Buffer.from(`\ufeff${source}`, 'utf16le');
const template = (parameters, ...held) => ({
  apiVersion: 'v1',
  kind: 'Template',
  metadata: { name: 't' },
  parameters,
  objects: held,
});
const problemsOf = async (root, options) =>
  (await readWorkspace(['.'], { root, ...options })).environments.flatMap(({ input }) => input.problems);

test('each saved form of a manifest gives the same bytes', () => {
  const exported = { uid: 'u', resourceVersion: '7', creationTimestamp: '2024-01-01T00:00:00Z', managedFields: [{}] };
  const inNamespace = (object) => ({ ...object, metadata: { ...object.metadata, namespace: parameter('SPACE') } });
  const forms = {
    'plain.yaml': text,
    'crlf.yaml': text.replaceAll('\n', '\r\n'),
    'bom.yaml': `\ufeff${text}`,
    'powershell.yaml': utf16(text.replaceAll('\n', '\r\n')),
    'big-endian.yaml': utf16(text).swap16(),
    'array.json': JSON.stringify(objects, null, '\t'),
    'list.yml': stream({ apiVersion: 'v1', kind: 'List', items: objects }),
    'export.json': JSON.stringify({
      apiVersion: 'v1',
      kind: 'List',
      items: objects.map((object) => ({ ...object, metadata: { ...object.metadata, ...exported }, status: {} })),
    }),
    'old.yaml': text.replace('route.openshift.io/v1', 'v1'),
    'template.yaml': stream(template([{ name: 'SPACE', value: 'shop' }], ...objects.map(inNamespace))),
  };
  const { run } = project(forms);
  const expected = run('convert - --to gke', { input: utf16(text) }).stdout;
  expect(namesIn(expected)).toContain('HTTPRoute/web');
  for (const name of Object.keys(forms)) expect(run(`convert ${name} --to gke`).stdout, name).toBe(expected);
});

test('folders honour .gitignore, and a linked file is read once', async () => {
  const root = folderWith({
    '.git/HEAD': '',
    '.gitignore': 'build/\n*.local.yaml\n',
    'apps/.gitignore': '!keep.local.yaml\n',
    'apps/build/a.yaml': text,
    'apps/b.local.yaml': text,
    'apps/keep.local.yaml': stream(service('kept')),
    'apps/node_modules/c.yaml': text,
    'apps/notes.txt': text,
  });
  symlinkSync('keep.local.yaml', join(root, 'apps/alias.yaml'));
  symlinkSync('.', join(root, 'apps/loop'));
  const filesOf = async (path) =>
    (await readWorkspace([path], { root })).environments[0].parts
      .filter(({ input }) => input.manifests.length > 0)
      .map((part) => part.path);
  expect(await filesOf('apps')).toEqual(['apps/keep.local.yaml']);
  expect(await filesOf('apps/build')).toEqual(['apps/build/a.yaml']);
});

describe('Templates', () => {
  const parameters = [
    { name: 'HOST', required: true },
    { name: 'WEIGHT', value: '50' },
    { name: 'PASSWORD', generate: 'expression' },
  ];
  const secret = {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 's' },
    stringData: { password: parameter('PASSWORD') },
  };
  const files = {
    't.yaml': stream(template(parameters, service('web'), route('web', { host: parameter('HOST') }), secret)),
    'dev.env': utf16('# dev\r\nHOST="file.example.com"\r\nOTHER=1\r\n'),
  };
  const hostOf = ({ stdout }) => objectsIn(stdout).find(({ kind }) => kind === 'HTTPRoute').spec.hostnames;

  test('a missing parameter is named, if a route needs it', () => {
    const { status, stderr } = project(files).run('convert t.yaml --to gke');
    expect(status).toBe(2);
    expect(stderr).toContain('no value for HOST; give --param HOST=VALUE');
  });

  test('--param wins over --param-file', () => {
    const { run } = project(files);
    expect(hostOf(run('convert t.yaml --to gke --param-file dev.env'))).toEqual(['file.example.com']);
    expect(hostOf(run('convert t.yaml --to gke --param-file dev.env --param HOST=a.example.com'))).toEqual([
      'a.example.com',
    ]);
  });

  test('values are filled in as oc process does', () => {
    const data = {
      text: parameter('WEIGHT'),
      number: parameter('{WEIGHT}'),
      [`k${parameter('WEIGHT')}`]: parameter('UNDECLARED'),
    };
    const held = { kind: 'ConfigMap', metadata: { name: 'c', namespace: 'stripped' }, data };
    expect(expandTemplate({ ...template(parameters, held), labels: { a: 'b' } }, {}, kinds)[0].object).toEqual({
      kind: 'ConfigMap',
      metadata: { name: 'c', labels: { a: 'b' } },
      data: { text: '50', number: 50, k50: parameter('UNDECLARED') },
    });
  });

  test('any value is plain text, under any name', () => {
    const property = fc.property(
      fc.constantFrom('A', '__proto__', 'toString'),
      fc.string({ minLength: 1 }),
      (name, value) => {
        const held = { metadata: {}, data: `<${parameter(name)}>` };
        expect(expandTemplate(template([{ name, value }], held), {}, kinds)[0].object.data).toBe(`<${value}>`);
      },
    );
    fc.assert(property, { seed: 1 });
  });
});

test.each([
  ['route.yaml', `{{- if .Values.on }}\n${text}{{- end }}\n`, 'unreadable', 'unrendered template'],
  [
    'route.yaml',
    stream(route('web')).replace('web.example.com', '{{ .Values.host }}'),
    'unreadable',
    'unrendered template',
  ],
  ['route.yaml', stream(route('web', { path: '/{{ path }}' })), 'unreadable', 'unrendered template'],
  ['job.yaml', 'kind: Job\n{{- include "x" . }}\n', 'skipped', 'unrendered template'],
  ['route-patch.yaml', stream({ ...route('web'), spec: { host: 'a.example.com' } }), 'unreadable', 'kustomize patch'],
  ['gone.yaml', stream({ ...route('web'), $patch: 'delete' }), 'unreadable', 'kustomize patch'],
  ['host.yaml', '- {op: replace, path: /spec/host, value: a}', 'skipped', 'JSON patch'],
  ['route.yaml', stream({ ...route('web'), kind: 'route' }), 'unreadable', 'write Route'],
  ['route.yaml', '```yaml\nkind: Route\n```\n', 'unreadable', 'code fence'],
  ['route.yaml', 'apiVersion:\u00a0v1\nkind: Route\n', 'unreadable', 'no-break space'],
  ['ci.yaml', 'script: !reference [a, b]', 'skipped', 'not a Kubernetes object'],
  ['route.yaml', Buffer.from(text, 'utf16le').toString(), 'unreadable', 'UTF-16'],
])('%s is not misread as a manifest (%#)', (path, source, kind, reason) => {
  const { manifests, problems } = loadFiles([{ path, text: source }]);
  expect(manifests).toEqual([]);
  expect(problems).toMatchObject([{ kind, reason: expect.stringContaining(reason) }]);
});

test('a line inside quotes or brackets may start at any column, as for kubectl', () => {
  const loose = 'apiVersion: v1\nkind: A\nspec:\n  args: [\n  "a",\n  ]\n  note: "b\n  c"\n  last: 1\n';
  const [{ body, place }] = loadFiles([{ path: 'a.yaml', text: loose }]).manifests;
  expect(body.spec).toEqual({ args: ['a'], note: 'b c', last: 1 });
  expect(lineOf(place.document, ['spec', 'last'])).toBe(9);
  expect(loadFiles([{ path: 'a.yaml', text: 'a:\n  b: "c\n  d: 1\n  e: 2\n' }]).problems).toMatchObject([
    { kind: 'unreadable', line: 3 },
  ]);
});

test('a whole object is read, whatever its file is called and its annotations hold', () => {
  const annotated = route('web', { annotations: { note: '{{ $labels.pod }}' } });
  expect(loadFiles([{ path: 'patch-service.yaml', text: stream(annotated) }]).manifests).toHaveLength(1);
});

test.each([
  [limits.fileBytes + 1, 'limit of 256 MiB'],
  [200 * 2 ** 20, 'that this heap allows'],
])('a file of %d bytes is refused unread under a small heap', (size, reason) => {
  const { folder, run } = project({ 'huge.yaml': '' });
  truncateSync(join(folder, 'huge.yaml'), size);
  const { status, stderr } = run('convert huge.yaml --to gke', { env: { NODE_OPTIONS: '--max-old-space-size=256' } });
  expect(status).toBe(2);
  expect(stderr).toMatch(new RegExp(`huge.yaml.*${reason}`));
});

test.each([
  ['routes', stream(route('web')).repeat(40_000)],
  ['routes', `kind: Ingress\npaths:\n${'- backend: {}\n'.repeat(13_000)}`],
  ['routes', JSON.stringify({ kind: 'HTTPRoute', rules: Array(13_000).fill({ backendRefs: [] }) })],
  ['in a document', `a: [${'1, '.repeat(6_000_000)}]`],
])('too much for a small heap is refused before it is parsed: %s', (what, source) => {
  const { status, stderr } = project({ 'a.yaml': source }).run('check a.yaml', {
    env: { NODE_OPTIONS: '--max-old-space-size=256' },
  });
  expect([status, stderr]).toEqual([2, expect.stringMatching(`a.yaml.* ${what} that this heap allows`)]);
});

test('a missing program is a blocker with its cause, and the other files are converted', () => {
  const { report } = project({
    'a.yaml': text,
    'k/kustomization.yaml': 'resources: [route.yaml]',
    'k/route.yaml': stream(route('news')),
    'c/Chart.yaml': 'name: c',
    'c/templates/route.yaml': stream(route('blog')),
  });
  const { status, stdout, at } = report('convert . --to gke', { env: { PATH: '/nonexistent' } });
  expect(status).toBe(1);
  expect(namesIn(stdout)).toContain('HTTPRoute/web');
  expect(at('input-unreadable').map(({ file, detail }) => `${file}: ${detail}`)).toEqual([
    'c/Chart.yaml: reading it needs helm on PATH',
    'k/kustomization.yaml: reading it needs kustomize or kubectl or oc on PATH',
  ]);
});

describe('before any program runs', () => {
  test.each([
    [
      'resources: ["https://token@git.invalid/base"]',
      false,
      'download https://git.invalid/base, which takes --allow-remote',
    ],
    ['patches: [{path: "http://files.invalid/p.yaml"}]', false, 'download'],
    ['Resources: ["git@git.invalid:a/b"]', true, 'not done for untrusted input'],
    ['re\u017fources: [../outside]', true, 'outside the repository'],
    ['resources: [git.invalid/a/b]', true, 'not in the repository'],
    ['helmChartInflationGenerator: [{chartName: a}]', true, 'uses a plugin'],
    ['transformers: [plugin.yaml]', true, 'uses a plugin'],
    ['resources: [../outside]', true, 'outside the repository'],
  ])('%s is refused', async (kustomization, untrusted, reason) => {
    const folder = folderWith({
      'repo/kustomization.yaml': kustomization,
      'repo/plugin.yaml': 'apiVersion: example.com/v1\nkind: Exec\n',
      'outside/kustomization.yaml': 'resources: []',
    });
    expect(await problemsOf(join(folder, 'repo'), { untrusted, allowRemote: untrusted })).toContainEqual(
      expect.objectContaining({
        kind: 'unreadable',
        file: 'kustomization.yaml',
        reason: expect.stringContaining(reason),
      }),
    );
  });

  test('links out of untrusted input are refused', async () => {
    const folder = folderWith({ 'outside.yaml': text, 'repo/chart/Chart.yaml': 'name: c' });
    for (const link of ['repo/a.yaml', 'repo/chart/values.yaml'])
      symlinkSync(join(folder, 'outside.yaml'), join(folder, link));
    const problems = await problemsOf(join(folder, 'repo'), { untrusted: true });
    expect(problems.map(({ file, reason }) => [file, reason.includes('link')])).toEqual([
      ['chart/Chart.yaml', true],
      ['a.yaml', true],
    ]);
  });
});

test('environments are named by their paths, and rivals stand apart', () => {
  const overlay = (path, base, name = path.replaceAll('/', '-')) => ({
    form: 'overlay',
    path,
    layers: [path, base ?? []].flat().map((folder) => ({ folder: `/${folder}`, body: {} })),
    input: loadFiles([{ path: `${base ?? path}/route.yaml`, text: stream(route(name)) }]),
  });
  const parts = [
    overlay('a/overlays/prod', 'a/base'),
    overlay('b/envs/prod', 'b/base'),
    overlay('c/blue', 'c/base'),
    overlay('d/overlays/prod/eu', 'd/base'),
    overlay('d/overlays/prod/us', 'd/base'),
    overlay('e/overlays/live', 'e/base'),
    overlay('f/overlays/prod/eu', 'f/base'),
    overlay('overlays/test/web', 'web'),
    overlay('overlays/test/api', 'api'),
    overlay('g/one/blue', 'g/base', 'g'),
    overlay('g/two/blue', 'g/base', 'g'),
    overlay('single'),
  ];
  const naming = new Naming([['prod', ['*/overlays/live']]], (path) => ({ below: path, full: path }));
  expect(
    Object.fromEntries(
      groupEnvironments(parts, naming, kinds).map(({ name, parts: own }) => [name, own.map(({ path }) => path)]),
    ),
  ).toEqual({
    prod: ['a/overlays/prod', 'b/envs/prod', 'e/overlays/live'],
    blue: ['c/blue'],
    'prod-eu': ['d/overlays/prod/eu', 'f/overlays/prod/eu'],
    'prod-us': ['d/overlays/prod/us'],
    test: ['overlays/test/web', 'overlays/test/api'],
    'g/one/blue': ['g/one/blue'],
    'g/two/blue': ['g/two/blue'],
    default: ['single'],
  });
});

describe('--pass-through', () => {
  const settings = '# kept\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\n';
  const pass = (input) => project({}).run('convert - --to gateway --pass-through', { input });

  test('keeps untouched documents as they are', () => {
    const { stdout } = pass(settings + text);
    expect(stdout).toContain(settings);
    expect(namesIn(stdout)).toEqual([
      'ConfigMap/c',
      'Service/web',
      'Namespace/gateway-system',
      'Gateway/shared',
      'HTTPRoute/web',
    ]);
    expect(pass(settings)).toMatchObject({ status: 0, stdout: settings });
  });

  test('prints nothing rather than lose a document', () => {
    expect(pass(`${text}---\nkind: [`)).toMatchObject({ status: 2, stdout: '' });
  });

  test('answers a ResourceList with one', () => {
    const annotations = { 'internal.config.kubernetes.io/path': 'web.yaml', 'internal.config.kubernetes.io/id': '2' };
    const list = {
      apiVersion: 'config.kubernetes.io/v1',
      kind: 'ResourceList',
      items: [service('web'), route('web', { annotations })],
      functionConfig: { data: { 'gateway.class': 'mine' } },
    };
    const { stdout } = pass(stream(list));
    expect(stdout).toMatch(/^---\napiVersion: config.kubernetes.io\/v1\nkind: ResourceList\n/);
    expect(stdout).toContain('gatewayClassName: mine');
    expect(objectsIn(stdout).at(-1).metadata.annotations).toEqual({ 'internal.config.kubernetes.io/path': 'web.yaml' });
  });
});

test('two readings of a manifest that holds .nan are the same data', () => {
  const text = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\nratio: .nan\n';
  const [first, second] = [text, text].map((copy) => loadFiles([{ path: 'a.yaml', text: copy }]).manifests[0].body);
  expect(sameData(first, second)).toBe(true);
  expect(sameData(first, { ...second, ratio: 0 })).toBe(false);
});
