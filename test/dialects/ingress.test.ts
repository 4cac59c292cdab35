import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { check, convert } from '../../src/index.ts';
import { blockers, codes, stream } from '../support/manifests.ts';
import { backend, converted, destinations, ingress } from './ingress-support.ts';

const from = { from: 'ingress' };
const same = { ...from, to: 'ingress' };
const checked = (objects) => check(stream(objects), from);
const example = (name) => readFileSync(`corpus/ingress/${name}/input.yaml`, 'utf8');

describe('reading', () => {
  test('the host decides first, then the longest path, then Exact', () => {
    const paths = [
      'a.test/a Prefix prefix',
      'a.test/a Exact exact',
      'a.test/a/b/ Prefix long',
      '/a/b/c Exact any',
      '*.test/ Prefix wild',
    ];
    const urls = [
      'a.test/a',
      'a.test/a/x',
      'a.test/a/b',
      'a.test/a/b/c',
      'b.test/a/b/c',
      'x.b.test/a/b/c',
      'x.b.test/',
    ];
    expect(
      destinations(
        [ingress('a', paths)],
        urls.map((url) => `http://${url}`),
        from,
      ),
    ).toEqual(['exact', 'prefix', 'long', 'long', 'wild', 'any', 'no-route']);
  });

  test('only a TLS host is served over HTTPS, and the default backend follows it', () => {
    const input = [
      ingress('a', ['a.test/x Exact a', 'b.test/x Exact b'], { tls: 'a.test', defaultBackend: backend('sorry') }),
    ];
    const urls = ['http://a.test/x', 'https://a.test/x', 'https://a.test/y', 'https://b.test/x', 'http://c.test/'];
    expect(destinations(input, urls, from)).toEqual(['a', 'a', 'sorry', 'no-route', 'sorry']);
  });

  test('both v1beta1 shapes are read', () => {
    const urls = ['/', '/attachments/1', '/search'].map((path) => `http://wiki.example.com${path}`);
    expect(destinations([example('v1beta1')], urls, from)).toEqual(['wiki', 'files', 'search']);
  });

  test.each([
    ['/ Own', [], 'web'],
    ['/files Own', ['path-type-assumed'], 'web'],
    ['/files/* Own', ['path-type-assumed'], 'web'],
    ['/files(/|$)(.*) Own', ['path-type-assumed'], 'web'],
    ['/files/(?!x) Own', ['regex-unreadable'], 'deny'],
  ])('%s', (path, found, outcome) => {
    const input = [ingress('a', [`a.test${path} web`])];
    expect(codes(checked(input))).toEqual(found);
    expect(destinations(input, ['http://a.test/files/y'], from)).toEqual([outcome]);
  });

  test.each([
    { path: '/a', backend: backend('web') },
    { path: '/a//b', pathType: 'Prefix', backend: backend('web') },
    { path: 'a', pathType: 'ImplementationSpecific', backend: backend('web') },
    { path: '/', pathType: 'Prefix', backend: { serviceName: 'web', servicePort: 80 } },
  ])('an API server would refuse %j', (path) => {
    const input = [ingress('a', [], { rules: [{ http: { paths: [path] } }] }), ingress('b', ['b.test/ Prefix web'])];
    expect(blockers(checked(input))).toEqual(['invalid-object']);
  });

  test('a resource backend is a blocker', () => {
    const resource = { apiGroup: 'example.com', kind: 'Bucket', name: 'assets' };
    expect(blockers(checked([ingress('a', ['a.test/ Prefix web'], { defaultBackend: { resource } })]))).toEqual([
      'resource-backend',
    ]);
  });

  test.each([
    ['haproxy.org/allow-list', '10.0.0.0/8', true],
    ['alb.ingress.kubernetes.io/scheme', 'internal', true],
    ['appgw.ingress.kubernetes.io/ssl-redirect', 'true', true],
    ['konghq.com/plugins', 'key', true],
    ['proxy.example.com/oauth', 'on', true],
    ['appgw.ingress.kubernetes.io/ssl-redirect', 'false', false],
    ['example.com/author', 'team', false],
    ['cert-manager.io/cluster-issuer', 'acme', false],
  ])('%s: %s might be a guard: %s', (key, value, guards) => {
    const input = stream(ingress('a', ['a.test/ Prefix web'], { annotations: { [key]: value } }));
    expect(blockers(convert(input, { ...from, to: 'ncp' }).report)).toEqual(guards ? ['guard-closed'] : []);
  });
});

describe('writing', () => {
  test.each(['storefront', 'default-backend', 'v1beta1', 'controller-annotations'])('%s converts to itself', (name) => {
    const { report } = convert(example(name), same);
    expect(report.verification.verdict).toBe('equivalent');
    expect(codes(report).filter((code) => code !== 'path-type-assumed')).toEqual([]);
  });

  const annotations = { 'konghq.com/plugins': 'oidc', 'konghq.com/strip-path': 'false' };
  const guarded = ingress('a', ['a.test/admin/* Own admin'], { annotations, ingressClassName: 'kong' });

  test('the class, its annotations and its patterns are kept', () => {
    const { objects } = converted([guarded, ingress('b', ['b.test/ Prefix web'], { ingressClassName: 'other' })], same);
    expect(objects[0]).toEqual(JSON.parse(JSON.stringify(guarded)));
    expect(objects[1].spec.ingressClassName).toBe('other');
  });

  test('under another class, a guard closes its rule and withholds what lies behind it', () => {
    const open = ingress('b', ['a.test/ Prefix web', 'b.test/ Prefix web'], { ingressClassName: 'kong' });
    const { objects, report } = converted([guarded, open], { ...same, settings: { ingress: { class: 'haproxy' } } });
    expect(blockers(report).sort()).toEqual(['guard-closed', 'rule-withheld']);
    expect(destinations(objects, ['http://a.test/admin/x', 'http://b.test/'])).toEqual(['no-route', 'web']);
  });

  test('an HTTP rule that a certificate opens to HTTPS is reported, and the old class stays behind', () => {
    const nsx = { annotations: { 'kubernetes.io/ingress.class': 'nsx' } };
    const input = [
      ingress('a', ['a.test/a Exact a'], { ...nsx, tls: 'a.test' }),
      ingress('b', ['a.test/b Exact b'], nsx),
    ];
    const { yaml, report } = converted(input, { to: 'ingress' });
    expect(codes(report)).toContain('match-widened');
    expect(yaml).not.toContain('nsx');
  });

  test("a host's certificate in another namespace is left to the Ingress that names it", () => {
    const input = [
      ingress('a', ['a.test/a Exact a'], { tls: 'a.test' }),
      ingress('b', ['a.test/b Exact b'], { namespace: 'team' }),
    ];
    const { objects, report } = converted(input, same);
    expect(objects[1].spec.tls).toEqual([{ hosts: ['a.test'] }]);
    expect(codes(report)).toEqual([]);
  });
});

test.each([
  ['traefik.ingress.kubernetes.io/router.entrypoints', 'websecure', 'web, websecure'],
  ['alb.ingress.kubernetes.io/listen-ports', '[{"HTTPS":443}]', '[{"HTTP":80},{"HTTPS":443}]'],
])('%s is a guard only without plain HTTP', (key, strict, open) => {
  const blockersWith = (value) => {
    const input = stream(ingress('a', ['a.test/ Prefix web'], { annotations: { [key]: value } }));
    return blockers(convert(input, { ...from, to: 'ncp' }).report);
  };
  expect([blockersWith(strict), blockersWith(open)]).toEqual([['guard-closed'], []]);
});
