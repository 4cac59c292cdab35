import { describe, expect, test } from 'vitest';
import { check, convert, trace, verify } from '../../src/index.ts';
import { object } from '../support/ingresses.ts';
import { blockers, codes, ofKind, service, stream } from '../support/manifests.ts';
import { backend, destinations, ingress } from './ingress-support.ts';

const prefixed = (own) =>
  Object.fromEntries(Object.entries(own).map(([key, value]) => [`appgw.ingress.kubernetes.io/${key}`, value]));
const agic = (name, paths, own = {}, rest = {}) =>
  ingress(name, paths, { ingressClassName: 'azure-application-gateway', annotations: prefixed(own), ...rest });
const core = (kind, name, fields) => ({ apiVersion: 'v1', kind, metadata: { name, namespace: 'shop' }, ...fields });
const config = (data) => core('ConfigMap', 'ingress-azure', { data: { APPGW_NAME: 'edge', ...data } });
const settings = { exposure: 'public', agic: { wafPolicy: 'none' } };

function to(target, objects, more) {
  const result = convert(stream(objects), { to: target, settings: { ...settings, ...more } });
  expect(codes(result.report)).not.toContain('unexplained-difference');
  return result;
}

const outcome = (objects, url) => trace(stream(objects), [{ url }])[0];
const found = (objects) => codes(check(stream(objects), { settings })).filter((code) => code !== 'controller-unseen');
const urls = (paths, start = 'http://a.test') => paths.split(' ').map((path) => start + path);
const waf = { 'waf-policy-for-path': '/subscriptions/0/policies/office' };
const site = agic('web', ['a.test/ Prefix web']);

describe('paths', () => {
  test.each([
    ['/a Prefix', '/a /a/b /ab /A', '/b'],
    ['/a/ Prefix', '/a/ /a/b', '/a'],
    ['/a Own', '/a /A', '/a/ /a/b'],
    ['/a/* Own', '/a/ /a/b', '/a /ab'],
    ['/a* Exact', '/a', '/ab'],
    ['/ Exact', '/ /b', ''],
  ])('%s takes %s', (path, taken, missed) => {
    const objects = [agic('web', [`a.test${path} web`])];
    expect(new Set(destinations(objects, urls(taken)))).toEqual(new Set(['web']));
    if (missed) expect(destinations(objects, urls(missed))).not.toContain('web');
  });

  test('go in the order written, by the names of their Ingresses, and the last default wins', () => {
    const objects = [
      agic('b', ['a.test/api/v2 Prefix new', 'a.test/ Prefix late'], {}, { created: 2020 }),
      agic('a', ['a.test/ Prefix early', 'a.test/api Prefix old'], {}, { created: 2024 }),
    ];
    expect(destinations(objects, urls('/api/v2/x /x'))).toEqual(['old', 'late']);
    expect(found(objects)).toContain('rule-shadowed');
  });

  // The examples of Microsoft's table for "Override backend path".
  test.each([
    ['/ Prefix', '/home/', '/override/home/'],
    ['/pathrule Prefix', '/pathrule/home/secondhome/', '/override/home/secondhome/'],
    ['/pathrule/home Prefix', '/pathrule/home/', '/override/'],
    ['/pathrule/ Exact', '/pathrule/', '/override/'],
  ])('backend-path-prefix on %s', (path, asked, sent) => {
    const objects = [agic('web', [`a.test${path} web`], { 'backend-path-prefix': '/override/' })];
    expect(outcome(objects, `http://a.test${asked}`).path).toBe(sent);
    expect(outcome(to('azure', objects).objects, `http://a.test${asked}`).path).toBe(sent);
  });

  test('a prefix that is stripped inside a segment leaves a path that starts with a slash', () => {
    const { objects } = to('envoy-gateway', [agic('web', ['a.test/api Prefix web'], { 'backend-path-prefix': '/' })]);
    expect(urls('/api /apis /API/s').map((url) => outcome(objects, url).path)).toEqual(['/', '/s', '/s']);
  });

  test.each([
    ['a star inside a path', agic('web', ['a.test/a/*/b Own web'])],
    ['ssl-redirect and no certificate', agic('web', ['a.test/ Prefix web'], { 'ssl-redirect': 'true' })],
  ])('an Ingress with %s is not served', (_, one) => {
    expect(found([one])).toEqual(['object-not-served']);
  });
});

describe('listeners', () => {
  const secure = (name, path, own) => agic(name, [`a.test${path} Prefix ${name}`], own, { tls: 'a.test' });
  const redirect = { 'ssl-redirect': 'true' };

  test('a host with a certificate has no plain HTTP', () => {
    expect(destinations([secure('web', '/')], ['http://a.test/', 'https://a.test/'])).toEqual(['no-route', 'web']);
  });

  test('a wildcard under tls covers no other host', () => {
    const objects = [agic('web', ['b.a.test/ Prefix web'], {}, { tls: '*.a.test' })];
    expect(destinations(objects, ['http://b.a.test/'])).toEqual(['web']);
    expect(found(objects)).toEqual(['field-ignored']);
  });

  test("a redirect takes the host's default, and leaves another Ingress's paths", () => {
    const objects = [secure('web', '/shop', redirect), agic('acme', ['a.test/token Exact acme'])];
    expect(destinations(objects, urls('/shop /other /token'))).toEqual(['redirect', 'redirect', 'acme']);
  });

  test('a later Ingress for the host takes the redirect away', () => {
    const objects = [secure('a', '/a', redirect), secure('b', '/b')];
    expect(destinations(objects, urls('/a /b'))).toEqual(['a', 'no-route']);
    // One for the redirect, and one for the certificate.
    expect(found(objects)).toEqual(['field-ignored', 'field-ignored']);
  });

  test('override-frontend-port moves the listener', () => {
    const objects = [secure('web', '/', { 'override-frontend-port': '8443' })];
    expect(destinations(objects, ['https://a.test:8443/', 'https://a.test/'])).toEqual(['web', 'no-route']);
  });

  test('a listener has five names, and keeps what it does not match from a basic one', () => {
    const further = { 'hostname-extension': 'b.test, c.test, d.test, *.e.test, f.test' };
    const objects = [agic('web', ['a.test/a Prefix web'], further), agic('rest', ['/ Prefix rest'])];
    const asked = ['http://x.y.e.test/a', 'http://f.test/a', 'http://b.test/b'];
    expect(destinations(objects, asked)).toEqual(['web', 'rest', 'no-route']);
  });

  test('rule-priority orders listeners, and without it a guarded rival closes the host', () => {
    const wild = (own) => agic('wild', ['*.test/ Prefix wild'], own);
    expect(destinations([site, wild({ 'rule-priority': '10' })], urls('/'))).toEqual(['wild']);
    expect(found([site, wild()])).toEqual(['agic-listener-order-unknown']);
    expect(destinations(to('azure', [site, wild()]).objects, urls('/'))).toEqual(['web']);
    expect(destinations(to('azure', [site, wild(waf)]).objects, urls('/'))).not.toEqual(['web']);
  });

  test('a guarded host pattern does not fall to a basic listener', () => {
    const guarded = agic('web', ['a.test/ Prefix web'], { ...waf, 'hostname-extension': 'shop-*.b.test' });
    const { objects, report } = to('azure', [guarded, agic('rest', ['/ Prefix rest'])]);
    expect(blockers(report)).toContain('agic-host-pattern-skipped');
    expect(destinations(objects, ['http://shop-1.b.test/', 'http://c.test/'])).toEqual(['error', 'rest']);
  });

  test('an Ingress with no rules makes no listener beside others', () => {
    const lone = agic('lone', [], {}, { defaultBackend: backend('lone') });
    expect(destinations([lone], ['http://b.test/'])).toEqual(['lone']);
    expect(destinations([lone, site], ['http://b.test/'])).toEqual(['no-route']);
  });
});

describe('guards', () => {
  test("a catch-all's WAF policy guards its listener, and a path's only that path", () => {
    const guarded = (objects) => urls('/a /b').map((url) => !!outcome(objects, url).guards);
    expect(guarded([agic('a', ['a.test/a Prefix a']), agic('z', ['a.test/ Prefix z'], waf)])).toEqual([true, true]);
    expect(guarded([agic('a', ['a.test/a Prefix a'], waf), site])).toEqual([true, false]);
  });

  const release = object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'agic', {
    chart: { spec: { chart: 'ingress-azure' } },
    values: { appgw: { usePrivateIP: true } },
  });
  const image = 'mcr.microsoft.com/azure-application-gateway/kubernetes-ingress:1.9.8';
  const deployment = object('apps/v1', 'Deployment', 'agic', {
    template: { spec: { containers: [{ image, env: [{ name: 'USE_PRIVATE_IP', value: '1' }] }] } },
  });

  test.each([
    ['an annotation', [agic('web', ['a.test/ Prefix web'], { 'use-private-ip': 'true' })]],
    ['the ConfigMap', [site, config({ USE_PRIVATE_IP: 'true' })]],
    [
      'the ConfigMap, for a class that it does not name',
      [
        agic('web', ['a.test/ Prefix web'], {}, { ingressClassName: 'application-gateway-2' }),
        config({ USE_PRIVATE_IP: 'true' }),
      ],
    ],
    ['the release', [site, release]],
    ['the Deployment', [site, deployment]],
  ])('the private frontend, by %s', (_, objects) => {
    const [gateway] = ofKind(to('azure', objects, { azure: { version: '1.13' } }).objects, 'Gateway');
    expect(gateway.spec.gatewayClassName).toBe('azure-alb-internal');
  });

  test('each controller has its own class and namespaces', () => {
    const other = config({ INGRESS_CLASS_RESOURCE_NAME: 'staff', INGRESS_CLASS: 'staff', USE_PRIVATE_IP: 'true' });
    const objects = [site, agic('staff', ['b.test/ Prefix staff'], {}, { ingressClassName: 'staff' }), other];
    expect(['a', 'b'].map((host) => !!outcome(objects, `http://${host}.test/`).guards)).toEqual([false, true]);
    expect(found([site, config({ KUBERNETES_WATCHNAMESPACE: 'news' })])).toEqual(['object-not-served']);
  });

  test.each([
    ['a WAF tier', [site, config({ APPGW_SKU_NAME: 'WAF_v2' })]],
    ['an unknown annotation', [agic('web', ['a.test/ Prefix web'], { 'whitelist-source-range': '10.0.0.0/8' })]],
    ['a missing rule set', [agic('web', ['a.test/ Prefix web'], { 'rewrite-rule-set-custom-resource': 'gone' })]],
    ['a backend with a public CA', [agic('web', ['a.test/ Prefix web'], { 'backend-protocol': 'HTTPS' })]],
  ])('%s closes the rule', (_, objects) => {
    const output = convert(stream(objects), { to: 'azure', settings: { exposure: 'public' } }).objects;
    expect(destinations(output, urls('/'))).toEqual(['error']);
  });

  test('verify sees a WAF policy go', () => {
    const { verification } = verify(stream(agic('web', ['a.test/ Prefix web'], waf)), stream(site), { settings });
    expect(verification.verdict).toBe('different');
  });
});

describe('backends', () => {
  const web = (ports) => core('Service', 'web', { spec: { selector: { app: 'web' }, ports } });
  const pods = (probes) =>
    object('apps/v1', 'Deployment', 'web', {
      template: {
        metadata: { labels: { app: 'web' } },
        spec: { containers: [{ ports: [{ name: 'http', containerPort: 8080 }], ...probes }] },
      },
    });
  const served = web([{ port: 80, targetPort: 'http' }]);
  const probeOf = (objects) => ofKind(to('azure', objects).objects, 'HealthCheckPolicy')[0].spec.default;
  const asks = (path, rest) => ({ httpGet: { path, port: 'http' }, ...rest });

  test("a port may be the Service's targetPort, and 443 there means TLS", () => {
    expect(outcome([site, web([{ port: 81, targetPort: 80 }])], 'http://a.test/').backends[0].port).toBe(81);
    const { report } = to('azure', [site, web([{ port: 80, targetPort: 443 }])]);
    expect(blockers(report)).toEqual(['backend-tls-closed']);
  });

  test.each([
    ["the Ingress's path", {}, {}, { interval: '30s', http: { host: 'a.test', path: '/shop/' } }],
    ['the new prefix', { 'backend-path-prefix': '/v1/' }, {}, { http: { path: '/v1/' } }],
    [
      'the liveness probe, if readiness is no request',
      {},
      { readinessProbe: { tcpSocket: { port: 8080 } }, livenessProbe: asks('/live', { failureThreshold: 99 }) },
      { interval: '10s', timeout: '1s', unhealthyThreshold: 20, http: { path: '/live' } },
    ],
    [
      'annotations, over the readiness probe',
      { 'health-probe-timeout': '7' },
      { readinessProbe: asks('/ready'), livenessProbe: asks('/live') },
      { timeout: '7s', http: { path: '/ready' } },
    ],
  ])('the health probe follows %s', (_, own, probes, expected) => {
    expect(probeOf([agic('web', ['a.test/shop/* Own web'], own), served, pods(probes)])).toMatchObject(expected);
  });

  test("a probe's path is not guessed without the workload", () => {
    const objects = [agic('web', ['a.test/ Prefix web'], { 'health-probe-interval': '5' }), service('web')];
    expect(found(objects)).toEqual(['agic-probe-incomplete']);
  });
});

describe('rewrite rule sets', () => {
  const withRules = (...rewriteRules) => [
    agic('web', ['a.test/api/* Own web'], { 'rewrite-rule-set-custom-resource': 'set' }),
    object('appgw.ingress.azure.io/v1beta1', 'AzureApplicationGatewayRewrite', 'set', { rewriteRules }),
  ];
  const header = (headerName, headerValue, actionType = 'set') => ({
    actions: { requestHeaderConfigurations: [{ actionType, headerName, headerValue }] },
  });
  const url = (urlConfiguration, ...conditions) => ({ actions: { urlConfiguration }, conditions });
  const onPath = (pattern, ignoreCase) => ({ variable: 'var_uri_path', pattern, ignoreCase });
  const filtersOn = (target, objects) => ofKind(to(target, objects).objects, 'HTTPRoute')[0].spec.rules[0].filters;

  test('go by sequence, and only an empty value removes a header', () => {
    const objects = withRules(
      { ...header('X-A', 'late'), ruleSequence: 2 },
      { ...header('X-A', 'early'), ruleSequence: 1 },
      header('X-B', 'kept', 'delete'),
      header('X-C', ''),
      header('X-Forwarded-For', '{var_add_x_forwarded_for_proxy}'),
    );
    expect(filtersOn('azure', objects)[0].requestHeaderModifier).toEqual({
      set: [
        { name: 'X-B', value: 'kept' },
        { name: 'X-A', value: 'late' },
      ],
      remove: ['X-C'],
    });
  });

  test('a variable is computed, or its header removed', () => {
    const objects = withRules(header('X-Client', '{var_client_ip}'));
    expect(JSON.stringify(filtersOn('envoy-gateway', objects))).toContain('%DOWNSTREAM_REMOTE_ADDRESS_WITHOUT_PORT%');
    expect(filtersOn('azure', objects)[0].requestHeaderModifier).toEqual({ remove: ['X-Client'] });
  });

  test.each([
    ['azure', url({ modifiedPath: '/index.html' }), '/index.html'],
    ['azure', url({ modifiedPath: '/v2/{var_uri_path_1}' }, onPath('/api/(.*)', true)), '/v2/users/7'],
    ['envoy-gateway', url({ modifiedPath: '/user-{var_uri_path_1}' }, onPath('users/(\\d+)')), '/user-7'],
  ])('a new path reaches %s', (target, rule, sent) => {
    const objects = withRules(rule);
    for (const side of [objects, to(target, objects).objects])
      expect(outcome(side, 'http://a.test/api/users/7').path).toBe(sent);
  });

  test.each([
    url({ modifiedPath: '/b', reroute: true }),
    url({ modifiedQueryString: 'role=guest' }),
    url({ modifiedPath: '/b' }, onPath('(?=a)')),
    url({ modifiedPath: '/b' }, { ...onPath('/a'), negate: true }),
    { ...header('X-User', ''), conditions: [{ variable: 'http_req_Host', pattern: 'a.test' }] },
  ])('%j closes its rules', (rule) => {
    const { objects, report } = to('envoy-gateway', withRules(rule));
    expect(blockers(report)).toEqual(['guard-closed']);
    expect(destinations(objects, urls('/api/a'))).not.toEqual(['web']);
  });
});
