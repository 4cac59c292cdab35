import { describe, expect, test } from 'vitest';
import { check, convert } from '../../src/index.ts';
import { blockers, codes, ofKind, service, stream } from '../support/manifests.ts';
import { annotationFindings, configMap, host, nginxIngress, outcome } from '../support/nginx.ts';
import { isServed, outcomesAfter } from '../support/outcomes.ts';
import { targets } from '../support/pairs.ts';

const basic = { 'auth-type': 'basic', 'auth-secret': 'users' };
const office = { 'whitelist-source-range': '10.0.0.0/8' };
const login = { headers: { authorization: 'Basic eDp5' }, clientIp: '10.0.0.1' };
const guardsOn = (objects, url = '/') => outcome(objects, url, login).guards;
const prefix = 'nginx.ingress.kubernetes.io/';

describe.each([
  [office, ['allow list 10.0.0.0/8']],
  [basic, ['basic authentication']],
  [{ ...basic, 'auth-type': 'digest' }, [`${prefix}auth-type`]],
  [{ ...basic, 'auth-secret-type': 'auth-map' }, [`${prefix}auth-secret-type`]],
  [{ 'auth-url': 'http://login.shop.svc/check' }, ['external authentication']],
  [{ 'auth-url': 'https://$host/oauth2/auth' }, ['external authentication']],
  [{ 'auth-url': 'https://login.example.com$request_uri' }, [`${prefix}auth-url`]],
  [
    { 'auth-url': 'http://login.shop.svc/', 'auth-snippet': 'a b;' },
    ['external authentication', `${prefix}auth-snippet`],
  ],
  [{ ...office, ...basic, satisfy: 'any' }, [`${prefix}satisfy`]],
  [{ ...office, satisfy: 'any' }, ['allow list 10.0.0.0/8']],
  [{ 'limit-rps': '5', 'limit-rpm': '60' }, ['rate limit of 5 requests in 1s', 'rate limit of 60 requests in 60s']],
  [{ 'limit-rps': 'five' }, [`${prefix}limit-rps`]],
  [{ 'configuration-snippet': 'auth_jwt on;' }, [`auth_jwt in ${prefix}configuration-snippet`]],
  [{ 'enable-modsecurity': 'true' }, [`${prefix}enable-modsecurity`]],
  [{ 'auth-by-magic': 'on' }, [`${prefix}auth-by-magic`]],
])('%o', (annotations, guards) => {
  const objects = [nginxIngress('admin', annotations, { paths: ['/admin'] }), nginxIngress('web'), service('admin')];

  test('guards its own paths only', () => {
    expect([guardsOn(objects, '/admin'), guardsOn(objects)]).toEqual([guards, undefined]);
  });

  test.each(targets)('is carried or closed on %s', (to) => {
    const input = stream(objects, service('web'));
    const requests = [{ url: `http://${host}/admin`, ...login }];
    const [after] = outcomesAfter(input, convert(input, { to }).objects, requests, { to });
    expect(isServed(after) && !after.guards).toBe(false);
  });
});

test.each([
  [{ 'allowlist-source-range': '10.0.0.0/8;10.1.0.0/16' }, 'allowlist-source-range'],
  [{ 'denylist-source-range': 'office' }, 'denylist-source-range'],
  [{ 'auth-type': 'basic' }, 'auth-type'],
  [{ ...basic, 'auth-secret': 'other/users' }, 'auth-secret'],
  [{ 'auth-tls-secret': 'ca' }, 'auth-tls-secret'],
])('%o refuses everyone', (annotations, name) => {
  const objects = [nginxIngress('web', annotations)];
  expect(outcome(objects, '/', login).action).toBe('deny');
  expect(annotationFindings(objects)).toEqual([`nginx-location-denied ${name}`]);
});

test("a server snippet and client certificates guard other Ingresses' paths too", () => {
  const beside = (annotations) => [
    nginxIngress('web', {}, { tls: true }),
    nginxIngress('z', annotations, { paths: ['/z'] }),
  ];
  const secure = `https://${host}/`;
  expect(guardsOn(beside({ 'server-snippet': 'auth_jwt on;' }), secure)).toEqual([
    `auth_jwt in ${prefix}server-snippet`,
  ]);
  expect(guardsOn(beside({ 'auth-tls-secret': 'shop/ca' }), secure)).toEqual(['client certificate check']);
  const optional = beside({ 'auth-tls-secret': 'shop/ca', 'auth-tls-verify-client': 'optional' });
  expect(guardsOn(optional, secure)).toEqual([`${prefix}auth-tls-verify-client`]);
});

test('a location under the ACME path needs no login, but keeps its allow list', () => {
  const objects = [nginxIngress('web', { ...basic, ...office }, { paths: ['/', '/.well-known/acme-challenge/a'] })];
  expect(guardsOn(objects, '/.well-known/acme-challenge/a')).toEqual(['allow list 10.0.0.0/8']);
  expect(guardsOn(objects, '/.well-known/acme-challenge/b')).toHaveLength(2);
});

test('a password does not reach the backend', () => {
  expect(outcome([nginxIngress('web', basic)], '/', login).requestHeaders.authorization).toBeNull();
});

test('a class that sounds private is taken to be, unless the settings say otherwise', () => {
  const objects = [nginxIngress('web', {}, { ingressClassName: 'nginx-internal' })];
  const settings = { 'ingress-nginx': { internalClasses: [] } };
  expect([guardsOn(objects), outcome(objects, '/', {}, { settings }).guards]).toEqual([['private address'], undefined]);
});

describe("the controller's ConfigMap", () => {
  const global = configMap({ 'whitelist-source-range': '10.0.0.0/16', 'global-auth-url': 'http://login.example.com/' });

  test('guards every Ingress that does not say otherwise', () => {
    expect(guardsOn([nginxIngress('web'), global])).toEqual(['allow list 10.0.0.0/16', 'external authentication']);
    const own = nginxIngress('web', { ...office, 'enable-global-auth': 'false' });
    expect(guardsOn([own, global])).toEqual(['allow list 10.0.0.0/8']);
  });

  test('sets the redirect and HSTS', () => {
    const objects = [nginxIngress('web', {}, { tls: true }), configMap({ 'http-redirect-code': '301', hsts: 'false' })];
    expect(outcome(objects, '/').status).toBe(301);
    expect(outcome(objects, `https://${host}/`).responseHeaders).toEqual({});
  });

  test("is found by the controller's flags, or by a setting", () => {
    const renamed = configMap(global.data, 'edge');
    const args = ['/nginx-ingress-controller', '--configmap=$(POD_NAMESPACE)/edge'];
    const deployment = {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { name: 'edge', namespace: 'ingress-nginx' },
      spec: { template: { spec: { containers: [{ name: 'controller', args }] } } },
    };
    const settings = { 'ingress-nginx': { configMaps: { nginx: 'ingress-nginx/edge' } } };
    expect(outcome([nginxIngress('web'), renamed], '/').action).toBe('forward');
    expect(outcome([nginxIngress('web'), renamed, deployment], '/').action).toBe('deny');
    expect(outcome([nginxIngress('web'), renamed], '/', {}, { settings }).action).toBe('deny');
    expect(blockers(check(stream(nginxIngress('web'), deployment)))).toEqual(['nginx-config-unknown']);
  });

  test('is not guessed among several', () => {
    const other = configMap({}, 'second-ingress-nginx-controller');
    expect(blockers(check(stream(nginxIngress('web'), global, other)))).toEqual(['nginx-config-unknown']);
  });

  test('has each key that is not carried named once', () => {
    const objects = [nginxIngress('a'), nginxIngress('b', {}, { paths: ['/b'] }), configMap({ 'use-gzip': 'true' })];
    const report = check(stream(objects));
    expect(codes(report)).toContain('field-not-carried');
    expect(report.findings.find(({ code }) => code === 'field-not-carried').locations).toHaveLength(1);
  });
});

test('a guarded regex path above an open one keeps its guard in any case, and blocks nothing', () => {
  const dav = nginxIngress('dav', { ...office, 'rewrite-target': '/$2' }, { paths: ['/dav(/|$)(.*)'] });
  const input = stream(dav, nginxIngress('web'), service('dav'), service('web'));
  const options = { to: 'envoy-gateway' };
  const { objects, report } = convert(input, options);
  const requests = ['/DAV/a', '/dav', '/davx'].map((path) => ({ url: `http://${host}${path}`, ...login }));
  const after = outcomesAfter(input, objects, requests, options);
  expect(blockers(report)).toEqual([]);
  expect(after.map(({ path, guards }) => [path, guards])).toEqual([
    ['/a', ['allow list 10.0.0.0/8']],
    ['/', ['allow list 10.0.0.0/8']],
    ['/davx', undefined],
  ]);
});

const ofApps = ({ findings }) => findings.filter(({ scope, severity }) => !scope && severity !== 'info');

describe('the ssl-client-* headers', () => {
  const names = ['verify', 'subject-dn', 'issuer-dn', 'cert'].map((name) => `ssl-client-${name}`);
  function afterMove(to, annotations, settings = {}) {
    const checked = { 'auth-tls-secret': 'shop/ca', 'auth-tls-pass-certificate-to-upstream': 'true', ...annotations };
    const input = stream(nginxIngress('web', checked, { tls: true }), service('web'));
    const { objects, report } = convert(input, { to, settings: { exposure: 'public', ...settings } });
    const filters = ofKind(objects, 'HTTPRoute').flatMap(({ spec }) =>
      spec.rules.flatMap(({ filters = [] }) => filters),
    );
    const { set = [], remove } = filters.find((filter) => filter.requestHeaderModifier).requestHeaderModifier;
    const values = names.map((name) => (remove.includes(name) ? null : set.find((one) => one.name === name)?.value));
    return { report, values };
  }

  test('come from the certificate on Envoy Gateway', () => {
    const { report, values } = afterMove('envoy-gateway');
    expect(values).toEqual([null, '%DOWNSTREAM_PEER_SUBJECT%', '%DOWNSTREAM_PEER_ISSUER%', '%DOWNSTREAM_PEER_CERT%']);
    expect(ofApps(report)).toEqual([]);
  });

  test('are removed by a target that cannot compute them', () => {
    const { report, values } = afterMove('gateway');
    expect(values).toEqual([null, null, null, null]);
    expect(codes(report)).toContain('header-edit-lost');
  });

  test('are removed where a waiver opens an optional check', () => {
    const waivers = [{ code: 'guard-closed', objects: ['*'], reason: 'The app checks.' }];
    const { values } = afterMove('envoy-gateway', { 'auth-tls-verify-client': 'optional' }, { waivers });
    expect(values).toEqual([null, null, null, null]);
  });
});

test('a rewritten path takes any case on Envoy Gateway too', () => {
  const rewritten = nginxIngress('web', { 'rewrite-target': '/$2' }, { paths: ['/dav(/|$)(.*)'] });
  const input = stream(rewritten, service('web'));
  const to = 'envoy-gateway';
  const { objects, report } = convert(input, { to, settings: { exposure: 'public' } });
  const requests = ['/dav', '/dav/a', '/DAV/A', '/davx'].map((path) => ({ url: `http://${host}${path}` }));
  expect(outcomesAfter(input, objects, requests, { to }).map(({ path }) => path)).toEqual(['/', '/a', '/A', undefined]);
  expect(ofApps(report)).toEqual([]);
});
