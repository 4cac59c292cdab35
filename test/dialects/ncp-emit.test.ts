import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { convert } from '../../src/index.ts';
import { blockers, codes, ofKind, service } from '../support/manifests.ts';
import { haproxy, route, tls } from '../support/routes.ts';
import { backend, converted, destinations, ingress } from './ingress-support.ts';

const same = { from: 'ncp', to: 'ncp' };
const fromPlain = { from: 'ingress', to: 'ncp' };
const pathsOf = ({ spec }) =>
  spec.rules.flatMap(({ http }) => http.paths.map(({ path, pathType }) => `${pathType} ${path}`));
const example = (name) => readFileSync(`corpus/ncp/${name}/input.yaml`, 'utf8');

test('a segment prefix is written as Exact and Prefix in one Ingress', () => {
  const { objects, report } = converted([ingress('a', ['a.test/api Prefix api', 'a.test/ Prefix web'])], fromPlain);
  expect(objects.map(pathsOf)).toEqual([['Prefix /', 'Exact /api', 'Prefix /api']]);
  expect(report.verification.verdict).toBe('equivalent');
  expect(codes(report)).toEqual([]);
});

test('a closed rule keeps its place, on a Service with no pods', () => {
  const guarded = ingress('admin', ['a.test/admin Prefix admin'], {
    annotations: { 'haproxy.org/auth-type': 'basic-auth' },
  });
  const { objects, report } = converted([guarded, ingress('web', ['a.test/ Prefix web'])], fromPlain);
  expect(blockers(report)).toEqual(['guard-closed']);
  expect(destinations(objects, ['http://a.test/admin', 'http://a.test/admin/x', 'http://a.test/'])).toEqual([
    'error',
    'error',
    'web',
  ]);
  expect(ofKind(objects, 'Service').map(({ spec }) => spec.selector)).toEqual([undefined]);
});

test.each(['storefront', 'regex-and-rewrite', 'jwt', 'ssl-modes', 'dedicated-load-balancer'])(
  '%s converts to itself',
  (name) => {
    const { report } = convert(example(name), same);
    expect(report.verification.verdict).toBe('equivalent');
    expect(report.findings.filter(({ severity }) => severity !== 'info')).toEqual([]);
  },
);

test('vendor-only annotations and the LoadBalancer come back', () => {
  expect(convert(example('jwt'), same).objects[0].metadata.annotations).toMatchObject({
    'ncp/jwt-realm': 'orders',
    'ncp/jwt-preserve': 'false',
    'ncp/jwt-token': '_cookie_session',
  });
  expect(convert(example('ssl-modes'), same).yaml).toContain('ncp/connection_multiplexing_number');
  const [balancer] = ofKind(convert(example('dedicated-load-balancer'), same).objects, 'LoadBalancer');
  expect(balancer.spec).toMatchObject({
    size: 'MEDIUM',
    httpConfig: { virtualIP: '198.51.100.40', affinity: { timeout: 3600 } },
  });
});

test('a range that is no CIDR stays a range', () => {
  expect(convert(example('storefront'), same).objects[0].metadata.annotations['ncp/allowed-source-range']).toBe(
    '192.0.2.77/32, 198.51.100.0/25, 203.0.113.10-203.0.113.20',
  );
});

test('a TLS default backend stays one', () => {
  const input = [
    ingress('a', ['a.test/x Exact web', '/ping Exact web'], { tls: 'a.test', defaultBackend: backend('sorry') }),
  ];
  const { objects, report } = converted(input, same);
  expect(objects.map(({ spec }) => spec.defaultBackend)).toEqual([backend('sorry')]);
  expect(report.verification.verdict).toBe('equivalent');
});

test.each(['/a[0-9]|b$', '/(?i)a[0-9]+', '/?x[0-9]+'])('the regex %s is written with a leading slash', (path) => {
  const input = [ingress('a', [`a.test${path} Own web`], { annotations: { 'ncp/use-regex': 'true' } })];
  const { objects, report } = converted(input, same);
  expect(pathsOf(objects[0])).toEqual([expect.stringMatching(/^ImplementationSpecific \//)]);
  expect(report.verification.verdict).toBe('equivalent');
});

const gateway = (annotations) => ({
  apiVersion: 'gateway.networking.k8s.io/v1',
  kind: 'Gateway',
  metadata: { name: 'edge', namespace: 'shop', annotations },
  spec: {
    gatewayClassName: 'example',
    listeners: [
      { name: 'http', port: 80, protocol: 'HTTP' },
      {
        name: 'https',
        port: 443,
        protocol: 'HTTPS',
        hostname: '*.a.test',
        tls: { certificateRefs: [{ name: 'tls' }] },
      },
    ],
  },
});
const httpRoute = (name, sectionName, rule, hostnames) => ({
  apiVersion: 'gateway.networking.k8s.io/v1',
  kind: 'HTTPRoute',
  metadata: { name, namespace: 'shop' },
  spec: { parentRefs: [{ name: 'edge', sectionName }], hostnames, rules: [rule] },
});
const upgrade = httpRoute('upgrade', 'http', {
  filters: [{ type: 'RequestRedirect', requestRedirect: { scheme: 'https' } }],
});
const web = httpRoute('web', 'https', { backendRefs: [{ name: 'web', port: 80 }] }, ['www.a.test']);

test("a listener-wide redirect moves to the apps' Ingresses", () => {
  const { objects, report } = converted([gateway(), upgrade, web], { to: 'ncp' });
  expect(objects.map(({ spec }) => spec.tls)).toEqual([[{ hosts: ['www.a.test'], secretName: 'tls' }]]);
  expect(destinations(objects, ['http://www.a.test/x', 'https://www.a.test/x'])).toEqual(['redirect', 'web']);
  expect(blockers(report)).toEqual([]);
});

test("a Gateway's issuer moves to the Ingress, with the names that it issued", () => {
  const issuer = { 'cert-manager.io/issuer': 'acme' };
  const [written] = converted([gateway(issuer), web], { to: 'ncp' }).objects;
  expect(written.metadata.annotations).toMatchObject(issuer);
  expect(written.spec.tls).toEqual([{ hosts: ['*.a.test'], secretName: 'tls' }]);
});

test('a Route whose backend certificate is checked stays closed until a waiver opens it', () => {
  const route = {
    apiVersion: 'route.openshift.io/v1',
    kind: 'Route',
    metadata: { name: 'web', namespace: 'shop' },
    spec: {
      host: 'a.test',
      to: { kind: 'Service', name: 'web' },
      port: { targetPort: 'https' },
      tls: { termination: 'reencrypt', insecureEdgeTerminationPolicy: 'Allow' },
    },
  };
  const waivers = [{ code: 'backend-tls-closed', objects: ['*'], reason: 'The network is private.' }];
  const schemes = (settings) =>
    destinations(converted([route], { to: 'ncp', settings }).objects, ['http://a.test/', 'https://a.test/']);
  expect(schemes({})).toEqual(['error', 'error']);
  expect(schemes({ waivers })).toEqual(['web', 'web']);
});

test.each(['Redirect', 'Allow', undefined])(
  'a rewritten path keeps its redirect to HTTPS under a root with %s',
  (policy) => {
    const annotations = { [haproxy('rewrite-target')]: '/' };
    const routes = [
      route('web', { tls: policy && tls(policy) }),
      route('api', { path: '/api', tls: tls('Redirect') }, { annotations }),
    ];
    const { objects, report } = converted([...routes, service('web'), service('api')], {
      from: 'openshift',
      to: 'ncp',
    });
    expect(codes(report)).not.toContain('match-narrowed');
    const urls = ['http://a.example.com/api/x', 'https://a.example.com/api/x', 'http://a.example.com/x'];
    expect(destinations(objects, urls)).toEqual(['redirect', 'api', policy === 'Redirect' ? 'redirect' : 'web']);
    expect(ofKind(objects, 'Ingress')).toHaveLength(3);
  },
);

test('a literal $1 in a rewritten path closes the rule', () => {
  const rewritten = route('web', { path: '/a' }, { annotations: { [haproxy('rewrite-target')]: '/x$1#' } });
  const { objects, report } = converted([rewritten, service('web')], { from: 'openshift', to: 'ncp' });
  expect(blockers(report)).toEqual(['rewrite-unsupported']);
  expect(destinations(objects, ['http://a.example.com/a'])).toEqual(['error']);
});
