// Input past a limit is refused by name, and input that is merely strange is read as data.
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { limits } from '../src/base/limits.ts';
import { check, convert, verify } from '../src/index.ts';
import { folderWith, routeshift } from './support/cli.ts';
import { fluxKustomization, plainIngress, variable } from './support/deployers.ts';
import { codes, ofKind, service, stream } from './support/manifests.ts';

const ingress = (path, annotations = {}, name = 'web') => ({
  apiVersion: 'networking.k8s.io/v1',
  kind: 'Ingress',
  metadata: { name, namespace: 'shop', annotations: { 'kubernetes.io/ingress.class': 'nsx', ...annotations } },
  spec: {
    rules: [
      {
        host: 'shop.example.com',
        http: {
          paths: [
            { path, pathType: 'ImplementationSpecific', backend: { service: { name: 'web', port: { number: 80 } } } },
          ],
        },
      },
    ],
  },
});
const good = stream(ingress('/'), service('web'));
const regexes = { 'ncp/use-regex': 'true' };
const smallHeap = { env: { ...process.env, NODE_OPTIONS: '--max-old-space-size=256' } };

const levels = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);
const [long, uses] = ['x'.repeat(200_000), variable('A').repeat(5000)];
const merges = Array.from({ length: 3000 }, (_, n) => `m${n + 1}: &m${n + 1} {<<: *m${n}, k${n}: 1}`);

test.each([
  ['nesting', `kind: Route\nspec: ${'['.repeat(100_000)}`, /limit of 100 levels/],
  ['aliases', `kind: Route\na0: &a0 [x]\n${levels.join('\n')}`, /limit of 100 times/],
  ['aliases of a long text', `kind: Route\na: &a ${'x'.repeat(2 ** 20)}\nb: [${Array(6000).fill('*a')}]`, /or 16 MiB/],
  [
    'aliases of a long key',
    `kind: Route\na: &a {? ${'x'.repeat(2 ** 20)}}\nb: [${Array(6000).fill('*a')}]`,
    /or 16 MiB/,
  ],
  [
    "a Template's parameters",
    `kind: Template\nparameters: [{name: A, value: ${long}}]\nobjects: [{kind: Route, spec: "${uses}"}]`,
    /limit of 16 MiB/,
  ],
  ['an alias inside itself', 'kind: Route\na: &a [*a]', /limit of 100 levels/],
  ['merge keys', `kind: Route\nm0: &m0 {}\n${merges.join('\n')}`, /limit of 1000000 values/],
  ['one document', `kind: Route\nspec: [${'1,'.repeat(limits.documentBytes / 2)}]`, /limit of \d+ MiB/],
])('too much of %s is refused with the file and the limit, and the other files convert', (_, text, message) => {
  const cwd = folderWith({ 'bad.yaml': text, 'good.yaml': good });
  const { status, stdout, stderr } = routeshift(['convert', '.', '--to', 'gateway'], { cwd, ...smallHeap });
  expect({ status, hasRoute: stdout.includes('kind: HTTPRoute') }).toEqual({ status: 1, hasRoute: true });
  expect(stderr).toMatch(/bad\.yaml:\d+/);
  expect(stderr).toMatch(message);
});

const aliased = `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\ndata: {a: &a ${long}, b: [${Array(80).fill('*a')}]}\n`;
const paths = Array.from(
  { length: 150 },
  (_, n) => `{path: /${n}, backend: {service: {name: web, port: {number: 80}}}}`,
);
const rules = Array.from({ length: 150 }, (_, n) => `{host: h${n}.test, http: ${n ? '*h' : `&h {paths: [${paths}]}`}}`);

test.each([
  ['the aliases of many documents', { 'bad.yaml': Array(4).fill(aliased).join('---\n') }, /MiB that this heap/],
  [
    'the routes that aliases add',
    { 'bad.yaml': `apiVersion: networking.k8s.io/v1\nkind: Ingress\nmetadata: {name: a}\nspec: {rules: [${rules}]}` },
    /routes that this heap/,
  ],
  [
    "Flux's variables",
    {
      '.git/HEAD': '',
      'flux.yaml': stream(fluxKustomization('app', './app', { postBuild: { substitute: { A: long } } })),
      'app/bad.yaml': stream(plainIngress('web', 'web.test', { annotations: { a: uses } })),
    },
    /limit of 16 MiB/,
  ],
])('too much from %s stops the run with the file and the limit', (_, files, message) => {
  const { status, stderr } = routeshift(['check', '.'], { cwd: folderWith(files), ...smallHeap });
  expect(status).toBe(2);
  expect(stderr).toMatch(/bad\.yaml/);
  expect(stderr).toMatch(message);
});

test('a file past the limit is refused without being read', () => {
  const cwd = folderWith({ 'export.yaml': '' });
  truncateSync(join(cwd, 'export.yaml'), limits.fileBytes + 1);
  const { status, stderr } = routeshift(['convert', 'export.yaml', '--to', 'gateway'], { cwd, ...smallHeap });
  expect(status).toBe(2);
  expect(stderr).toMatch(/export\.yaml.*limit of \d+ MiB/s);
});

test.each([
  ['length', `/${'a'.repeat(limits.regexLength)}`],
  ['expansion', `/${'(abcdefghijklmnopqrstuvwxyz){1000}'}`],
])('a regex past the limit of %s is refused, and what it might match stays shut', (_, path) => {
  const { report } = convert(stream(ingress(path, regexes), service('web')), { to: 'gateway' });
  expect(report.findings.find(({ code }) => code === 'regex-unreadable').locations[0].detail).toMatch(/limit of \d+/);
  expect(report.verification.verdict).not.toBe('equivalent');
});

test('a pathological regex cannot stall verification, and is never called equivalent', () => {
  const input = stream(ingress('/(a+)+b', regexes), ingress('/.*a.{40}', regexes, 'wide'), service('web'));
  expect(verify(input, input).verification).toMatchObject({
    verdict: 'undecided',
    undecided: [{ reason: expect.stringContaining('too complex') }],
  });
});

test('keys such as __proto__ are plain data', () => {
  const text = stream(ingress('/', { PROTO: 'a', constructor: 'b' }), service('web'))
    .replace('PROTO', '__proto__')
    .replace('spec:\n  rules', '__proto__: {polluted: 1}\nspec:\n  toString: 1\n  rules');
  const { objects, report } = convert(text, { to: 'gateway' });
  expect(Object.entries(ofKind(objects, 'HTTPRoute')[0].metadata.annotations)).toEqual([
    ['__proto__', 'a'],
    ['constructor', 'b'],
  ]);
  expect(report.findings.find(({ code }) => code === 'field-unknown').locations.map(({ field }) => field)).toEqual([
    '__proto__',
    'spec.toString',
  ]);
  expect({}.polluted).toBeUndefined();
});

test('YAML 1.1 is read as Kubernetes reads it, and written so that it stays text', () => {
  const labelled = good.replace(
    '  namespace: shop\n',
    '  namespace: shop\n  labels: {<<: {a: "on"}, b: "0123", c: "1e3", d: "no", e: 2026-01-02}\n',
  );
  expect(convert(labelled, { to: 'gateway' }).yaml).toContain(
    '    a: "on"\n    b: "0123"\n    c: "1e3"\n    d: "no"\n    e: "2026-01-02"\n',
  );
  expect(codes(check(good.replace('number: 80', 'number: 0120')))).toEqual([]);
});
