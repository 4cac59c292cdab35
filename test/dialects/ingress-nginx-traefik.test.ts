import { expect, test } from 'vitest';
import { check, convert, verify } from '../../src/index.ts';
import { allCodes, stream } from '../support/manifests.ts';
import { configMap, nginxIngress } from '../support/nginx.ts';
import { scenarios, settingsOf } from '../support/swapped-controller.ts';

function swap(objects, options = {}, added = []) {
  return verify(stream(objects), stream([...objects, ...added]), {
    to: 'traefik-nginx',
    settings: settingsOf(options),
  });
}

const examples = ({ verification }, wanted) =>
  verification.differences.filter(({ risk }) => risk === wanted).flatMap((first) => [first, ...first.more]);
const causes = ({ verification }) => verification.differences.map(({ cause }) => cause);
const buffered = { proxyRequestBuffering: true };

test.each(scenarios)('verify names each host that loses a guard: $name', ({ objects, options, opens }) => {
  const hosts = examples(swap(objects, options), 'guard-removed').map(({ host }) =>
    host.replace(/^\*\.|\.example\.com$/g, ''),
  );
  expect([...new Set(hosts)].sort()).toEqual(opens.toSorted());
});

test('a plain Ingress differs only in its defaults', () => {
  const [plain, secure] = [false, true].map((tls) => [nginxIngress('web', {}, { tls: tls || undefined })]);
  expect(causes(swap(plain))).toEqual(['The request size limit differs.', 'Paths are normalised differently.']);
  expect(causes(swap(plain, buffered))).toEqual(['Paths are normalised differently.']);
  expect(examples(swap(secure), 'target-changed').map(({ change }) => change)).toEqual([
    { before: 'set strict-transport-security', after: 'no edit' },
  ]);
});

test.each([
  { 'enable-modsecurity': 'true' },
  { 'auth-tls-secret': 'shop/ca', 'auth-tls-match-cn': 'CN=ann' },
  { 'auth-url': 'http://login.shop.svc/check', 'auth-proxy-set-headers': 'shop/headers' },
  { 'global-rate-limit': '10' },
  { 'enable-cors': 'true', 'cors-allow-headers': '*' },
])('a guard that Traefik does not keep is removed: %j', (annotations) => {
  expect(examples(swap([nginxIngress('web', annotations, { tls: true })]), 'guard-removed')).not.toEqual([]);
});

test('HTTP that was redirected and is now served is weaker TLS', () => {
  const report = swap([nginxIngress('web'), configMap({ 'force-ssl-redirect': 'true' })]);
  expect(examples(report, 'tls-weakened').map(({ request }) => request.url)).toEqual(['http://shop.example.com/']);
  expect(allCodes(report)).toContain('swap-controller-unread');
});

test("the source ranges of ingress-nginx's Service are gone until Traefik's has them", () => {
  const balancer = (name, app) => ({
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { namespace: app, name, labels: { 'app.kubernetes.io/name': app } },
    spec: { type: 'LoadBalancer', ports: [{ port: 80 }], loadBalancerSourceRanges: ['192.0.2.0/24'] },
  });
  const objects = [nginxIngress('web'), balancer('ingress-nginx-controller', 'ingress-nginx')];
  expect(examples(swap(objects), 'guard-removed')).toHaveLength(1);
  expect(examples(swap(objects, {}, [balancer('traefik', 'traefik')]), 'guard-removed')).toEqual([]);
  expect(examples(swap(objects, { sameService: true }), 'guard-removed')).toEqual([]);
});

test('of two Ingresses with one path, the unguarded one may serve', () => {
  const aged = (ingress, year) => ({
    ...ingress,
    metadata: { ...ingress.metadata, creationTimestamp: `${year}-01-01T00:00:00Z` },
  });
  const report = swap([
    aged(nginxIngress('old', { 'allowlist-source-range': '10.0.0.0/8' }), 2020),
    aged(nginxIngress('new'), 2024),
  ]);
  expect(examples(report, 'guard-removed')).toHaveLength(1);
  expect(allCodes(report)).toContain('swap-unpredictable');
});

test.each([
  ['swap-not-modelled', { 'configuration-snippet': 'if ($http_user_agent ~ bot) { return 403; }' }],
  ['swap-login-request', { 'auth-url': 'http://authelia.login.svc/api/authz/auth-request' }],
])('%s leaves the verdict open', (code, annotations) => {
  const report = swap([nginxIngress('web', annotations)], { allowSnippetAnnotations: true });
  expect(allCodes(report)).toContain(code);
  expect(report.verification.undecided).not.toEqual([]);
});

test('check tells a guard that is ignored from other annotations', () => {
  const input = stream([nginxIngress('web', { 'denylist-source-range': '10.0.0.0/8', 'proxy-cookie-path': '/ /a' })]);
  expect(allCodes(check(input, { from: 'traefik-nginx' }))).toEqual([
    'swap-guard-ignored',
    'swap-annotation-ignored',
    'swap-defaults-differ',
  ]);
});

test('Ingresses whose routers get the same names are unpredictable', () => {
  const named = ['a.b', 'a-b'].map((name) => ({
    ...nginxIngress('web', {}, { hosts: [name] }),
    metadata: { namespace: 'shop', name },
  }));
  expect(allCodes(swap(named))).toContain('swap-unpredictable');
});

const password = { 'auth-type': 'basic', 'auth-secret': 'users' };
const users = (auth) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { namespace: 'shop', name: 'users' },
  stringData: { auth },
});
const oauth2 = { 'auth-url': 'http://oauth2-proxy.login.svc/oauth2/auth', 'auth-signin': 'https://example.org/in' };
const ownCodes = (report) => allCodes(report).filter((code) => code !== 'swap-defaults-differ');

test.each([
  [[], { 'auth-type': '', 'enable-modsecurity': 'false', 'add-base-url': 'true', 'load-balance': 'round_robin' }],
  [[], { ...password, satisfy: 'all' }],
  [[], oauth2],
  [[], { 'configuration-snippet': 'add_header X-Team $scheme; proxy_set_header Host $http_host;' }],
  [[], { 'configuration-snippet': 'proxy_set_header X-Forwarded-Proto https;' }],
  [['swap-annotation-ignored'], { 'websocket-services': 'web' }],
  [['swap-annotation-ignored'], { 'traefik.ingress.kubernetes.io/router.middlewares': 'login@file' }],
  [['swap-annotation-ignored'], { 'enable-cors': 'true', 'cors-allow-origin': 'https://*.example.com' }],
  [['swap-annotation-ignored'], { 'enable-cors': 'true', 'cors-allow-origin': '' }],
  [['swap-annotation-ignored'], { ...password, satisfy: 'any', 'allowlist-source-range': '10.0.0.0/8' }],
  [['swap-client-headers'], { 'auth-tls-secret': 'shop/ca' }],
  [['swap-not-modelled'], { ...password, 'enable-cors': 'true' }],
  [['swap-not-modelled'], { ...oauth2, 'rewrite-target': '/a' }],
  [['swap-not-modelled'], { ...oauth2, 'upstream-vhost': 'inner' }],
  [['swap-not-modelled'], { 'rewrite-target': '/a', 'x-forwarded-prefix': '/b' }],
  [['swap-not-modelled'], { 'configuration-snippet': 'proxy_set_header Connection $connection_upgrade;' }],
  [['swap-not-modelled'], { ...oauth2, 'auth-snippet': 'proxy_set_header X-Forwarded-Host $http_host;' }],
  [['swap-login-request', 'swap-not-modelled'], { 'auth-url': 'http://check.login.svc' }],
])('the findings are %j for %j', (codes, annotations) => {
  const objects = [nginxIngress('web', annotations), users('ann:$apr1$salt$hash')];
  expect(ownCodes(swap(objects, { allowSnippetAnnotations: true })).sort()).toEqual(codes);
});

test.each([
  ['ann:$6$salt$hashhash', ['swap-requests-fail']],
  ['ann:$apr1$salt$hash\nbob', ['swap-not-served']],
  ['ENC[AES256_GCM,data:abcdefgh,iv:ijkl,tag:mnop,type:str]', []],
  ['ann:$'.concat('{PASSWORD_HASH}'), []],
])('the password file %j gives %j', (file, codes) => {
  expect(ownCodes(swap([nginxIngress('web', password), users(file)]))).toEqual(codes);
});

test("settings stand for the ConfigMap's keys, and leave only the normalisation", () => {
  const objects = [
    nginxIngress('web', { 'allowlist-source-range': '10.0.0.0/8', 'ssl-redirect': 'false' }, { tls: true }),
    configMap({ 'use-proxy-protocol': 'true', 'hsts-max-age': '60', 'proxy-body-size': '2m', 'use-gzip': 'false' }),
  ];
  const unread = swap(objects).findings.find(({ code }) => code === 'swap-controller-unread');
  expect(unread.locations.map(({ detail }) => detail)).toEqual(['sameHsts', 'proxyBodySize', 'sameProxies']);
  expect(causes(swap(objects))).toContain('A trusted proxy is gone.');
  const report = swap(objects, { ...buffered, sameProxies: true, sameHsts: true, proxyBodySize: 2 ** 21 });
  expect([causes(report), ownCodes(report)]).toEqual([['Paths are normalised differently.'], []]);
});

test("the controller's flags and release are named", () => {
  const release = (controller) => ({
    apiVersion: 'helm.toolkit.fluxcd.io/v2',
    kind: 'HelmRelease',
    metadata: { namespace: 'ingress-nginx', name: 'ingress-nginx' },
    spec: { chart: { spec: { chart: 'ingress-nginx' } }, values: { controller } },
  });
  const extraArgs = { 'annotations-prefix': 'example.com', 'default-backend-service': 'shop/errors' };
  const report = swap([
    nginxIngress('web', { 'example.com/denylist-source-range': '10.0.0.0/8' }),
    release({ extraArgs }),
  ]);
  expect(ownCodes(report)).toEqual(
    expect.arrayContaining(['swap-guard-ignored', 'swap-controller-unread', 'swap-class-removed']),
  );
  expect(examples(report, 'guard-removed')).toHaveLength(1);
});

test('a class that Traefik does not take by default is named', () => {
  expect(ownCodes(swap([nginxIngress('web', {}, { ingressClassName: 'nginx-shop' })]))).toEqual(['swap-other-class']);
});

test('behind a password, the normalisation shows the two paths', () => {
  const { differences } = swap([nginxIngress('web', password)]).verification;
  expect(differences.at(-1).change).toEqual({ before: 'forward as //x/x', after: 'forward as /x/x' });
});

test('a redirect to HTTPS is dropped traffic only if it led to a backend', () => {
  const dropped = (annotations) =>
    examples(swap([nginxIngress('web', annotations, { paths: ['/app'], tls: true })]), 'traffic-dropped').map(
      ({ request }) => request.url,
    );
  expect(dropped({})).toEqual([]);
  expect(dropped({ 'server-alias': '' })).toEqual(['http://shop.example.com/app', 'https://shop.example.com/app']);
});

test.each([
  [{ 'server-alias': 'a.example.com' }, { 'server-alias': 'a.example.com' }],
  [{ 'server-snippet': 'deny 10.0.0.1;' }, { 'server-snippet': 'deny 10.0.0.2;' }],
])('rivals of unknown age are not modelled: %j', (first, second) => {
  const objects = [nginxIngress('one', first), nginxIngress('two', second, { paths: ['/two'] })];
  expect(ownCodes(swap(objects, { allowSnippetAnnotations: true }))).toContain('swap-not-modelled');
});

test('it is neither converted from nor to', () => {
  const input = stream([nginxIngress('web')]);
  expect(() => convert(input, { from: 'traefik-nginx', to: 'gateway' })).toThrow('Convert with --from ingress-nginx.');
  expect(() => convert(input, { to: 'traefik-nginx' })).toThrow('is only read');
});
