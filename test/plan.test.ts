// The shared passes, on the smallest inputs that need each.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { convert } from '../src/index.ts';
import { manifestsOf } from './support/estates.ts';
import { blockers, stream } from './support/manifests.ts';
import { outcomesAfter } from './support/outcomes.ts';

const settings = { openshift: { wildcardPolicy: 'WildcardsAllowed' } };
const usual = { host: 'a.example.com', path: '/', match: 'prefix', tls: 'none', backend: 'one' };

function run(from, to, ...apps) {
  const input = stream(
    manifestsOf(
      from,
      apps.map((app, index) => ({ ...usual, ...app, name: `app${index}` })),
    ),
  );
  const { objects, report } = convert(input, { from, to, settings });
  const ask = (url, rest) => {
    const [{ action, backends }] = outcomesAfter(input, objects, [{ url, ...rest }], { to, settings });
    return backends?.[0].service ?? action;
  };
  return { report, ask };
}

test('a closed rule keeps its place, so nothing falls through to a broader one', () => {
  const { report, ask } = run('openshift', 'gateway', { path: '/a', guarded: true, backend: 'two' }, {});
  expect(blockers(report)).toEqual(['allow-list-closed']);
  expect(['/a/b', '/c'].map((path) => ask(`http://a.example.com${path}`))).toEqual(['error', 'one']);
});

test('a target that cannot close a rule withholds what lies behind it, and no more', () => {
  const { report, ask } = run(
    'openshift',
    'ingress',
    { path: '/a', guarded: true },
    {},
    { path: '/c', backend: 'three' },
  );
  expect(blockers(report).sort()).toEqual(['allow-list-closed', 'rule-withheld']);
  expect(['/a', '/z', '/c'].map((path) => ask(`http://a.example.com${path}`))).toEqual([
    'no-route',
    'no-route',
    'three',
  ]);
});

test('a guarded regex that the target lacks closes the rules that its requests would reach', () => {
  const { report, ask } = run(
    'ncp',
    'gke',
    { path: '/a', match: 'regex', guarded: true },
    { path: '/', match: 'regex' },
    { path: '/', match: 'prefix', host: undefined },
  );
  expect(blockers(report)).toContain('fall-through-closed');
  expect(ask('http://a.example.com/a/b')).toBe('error');
});

test('what a plain HTTP rule misses does not fall to a backend that served it over HTTPS only', () => {
  const input = readFileSync('corpus/cases/istio/match-port-and-scheme/input.yaml', 'utf8');
  const options = { to: 'gke', settings: { gke: { class: 'gke-l7-global-external-managed' } } };
  const { objects, report } = convert(input, { from: 'istio', ...options });
  const requests = ['http://a.example.com/s', 'http://a.example.com/sx', 'https://a.example.com/sx'];
  const outcomes = outcomesAfter(
    input,
    objects,
    requests.map((url) => ({ url })),
    options,
  );
  expect(outcomes.map(({ action, backends }) => backends?.[0].service ?? action)).toEqual(['old', 'error', 'web']);
  expect(blockers(report)).not.toContain('host-withheld');
});

test('a prefix that grows by its bare path gives that path back to the rule that had it', () => {
  const { report, ask } = run('ncp', 'gateway', { path: '/a', backend: 'two' }, {});
  expect(['/a', '/a/'].map((path) => ask(`http://a.example.com${path}`))).toEqual(['one', 'two']);
  expect(report.verification.differences.filter(({ risk }) => risk !== 'tuning')).toEqual([]);
});

test('a wildcard that grows deeper does not serve an HTTPS-only host over HTTP', () => {
  const { report, ask } = run(
    'openshift',
    'gateway',
    { host: 'a.b.example.com', tls: 'only' },
    { host: '*.example.com', backend: 'two' },
  );
  expect(blockers(report)).toEqual([]);
  expect(
    ['http://a.b.example.com/', 'https://a.b.example.com/', 'http://c.example.com/'].map((url) => ask(url)),
  ).toEqual(['error', 'one', 'two']);
});

test('an exact path that becomes a prefix keeps its own path from a rule with no host', () => {
  const { report, ask } = run(
    'ncp',
    'openshift',
    { match: 'exact', tls: 'only', guarded: true },
    { host: undefined, match: 'exact', tls: 'only', backend: 'two' },
  );
  expect(blockers(report)).toEqual(['match-unsupported']);
  expect([ask('https://a.example.com/'), ask('https://a.example.com/', { clientIp: '198.51.100.1' })]).toEqual([
    'deny',
    'one',
  ]);
});

test.each([
  ['ingress-nginx', { host: '*.example.com', path: '/a/' }, { host: undefined, path: '/c' }],
  ['openshift', { host: '*.example.com', tls: 'redirect' }, { host: '*.example.com', path: '/a/', tls: 'only' }],
])("from %s, a wildcard's closed rule stays with the wildcard's own app", (from, ...apps) => {
  expect(blockers(run(from, 'azure', ...apps, {}).report)).toEqual([]);
});
