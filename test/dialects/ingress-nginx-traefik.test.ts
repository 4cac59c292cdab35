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

test('it is neither converted from nor to', () => {
  const input = stream([nginxIngress('web')]);
  expect(() => convert(input, { from: 'traefik-nginx', to: 'gateway' })).toThrow('Convert with --from ingress-nginx.');
  expect(() => convert(input, { to: 'traefik-nginx' })).toThrow('is only read');
});
