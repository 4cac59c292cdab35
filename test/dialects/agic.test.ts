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
    ['an empty certificate name', agic('web', ['a.test/ Prefix web'], { 'appgw-ssl-certificate': '' })],
    ['a space between roots', agic('web', ['a.test/ Prefix web'], { 'appgw-trusted-root-certificate': 'a, b' })],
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

  // By the hashes of their listeners, e.test comes before *.test, and a.test after it.
  test('rule-priority orders listeners, and a guarded wildcard that the hash puts first closes the host', () => {
    const wild = (own) => agic('wild', ['*.test/ Prefix wild'], own);
    const [early, late] = ['e.test', 'a.test'].map((host) => agic('web', [`${host}/ Prefix web`]));
    const reached = (objects, host) => destinations(to('azure', objects).objects, [`http://${host}/`])[0];
    expect(destinations([site, wild({ 'rule-priority': '10' })], urls('/'))).toEqual(['wild']);
    expect([early, late].map((one) => found([one, wild()]))).toEqual([[], ['agic-listener-order-unknown']]);
    expect(reached([early, wild(waf)], 'e.test')).toBe('web');
    expect(reached([late, wild()], 'a.test')).toBe('web');
    expect(reached([late, wild(waf)], 'a.test')).toBe('error');
  });

  test('the gateway refuses one priority for two rules, and two protocols on a port', () => {
    expect(found([secure('web', '/', { ...redirect, 'rule-priority': '10' })])).toEqual(['agic-change-refused']);
    const objects = [secure('web', '/'), agic('plain', ['b.test/ Prefix plain'], { 'override-frontend-port': '443' })];
    expect(found(objects)).toEqual(['agic-change-refused']);
    expect(destinations(to('envoy-gateway', objects).objects, ['https://a.test/'])).toEqual(['web']);
  });

  test("a default that another Ingress's redirect replaces is named", () => {
    expect(found([agic('plain', ['a.test/ Prefix plain']), secure('web', '/a', redirect)])).toEqual(['rule-shadowed']);
  });

  test('the annotations of an Ingress with no rules do nothing, but for a WAF policy when none has rules', () => {
    const lone = (name, own) => agic(name, [], own, { defaultBackend: backend(name) });
    expect(found([lone('a', { 'request-timeout': '5' })])).toEqual(['field-ignored']);
    expect(outcome([lone('a'), lone('b', waf)], 'http://a.test/').guards).toHaveLength(1);
    expect(found([agic('a', ['/ Prefix a']), lone('b', waf)])).toContain('field-ignored');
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
  const running = (image, env) =>
    object('apps/v1', 'Deployment', 'agic', { template: { spec: { containers: [{ image, env }] } } });
  const deployment = running(image, [{ name: 'USE_PRIVATE_IP', value: '1' }]);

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
    [
      'a key of another ConfigMap, in a copy of the image',
      [
        site,
        core('ConfigMap', 'flags', { data: { private: 'true' } }),
        running('registry.test/agic:1', [
          { name: 'APPGW_NAME', value: 'edge' },
          { name: 'USE_PRIVATE_IP', valueFrom: { configMapKeyRef: { name: 'flags', key: 'private' } } },
        ]),
      ],
    ],
    [
      'the default controller, for an Ingress with no class',
      [
        ingress('web', ['a.test/ Prefix web']),
        config({ INGRESS_CLASS: 'staff', INGRESS_CLASS_RESOURCE_DEFAULT: 'true', USE_PRIVATE_IP: 'true' }),
      ],
    ],
  ])('the private frontend, by %s', (_, objects) => {
    const [gateway] = ofKind(to('azure', objects, { azure: { version: '1.13' } }).objects, 'Gateway');
    expect(gateway.spec.gatewayClassName).toBe('azure-alb-internal');
  });

  test('a variable that comes from a Secret leaves the controller unseen', () => {
    const hidden = running(image, [{ name: 'USE_PRIVATE_IP', valueFrom: { secretKeyRef: { name: 'a', key: 'b' } } }]);
    expect(JSON.stringify(to('azure', [site, hidden]).report)).toContain('the value of USE_PRIVATE_IP');
  });

  test.each([
    [{ 'kubernetes.io/ingress.class': 'azure/application-gateway' }, []],
    [{ 'kubernetes.io/ingress.class': 'azure-application-gateway' }, ['agic-class-doubtful']],
    [prefixed({ 'request-timeout': '5' }), ['agic-class-doubtful']],
  ])('the class of an Ingress with %j', (annotations, expected) => {
    expect(found([ingress('web', ['a.test/ Prefix web'], { annotations })])).toEqual(expected);
  });

  test('an annotation that AGIC is known not to have closes nothing', () => {
    const objects = [agic('web', ['a.test/ Prefix web'], { 'rewrite-target': '/b' })];
    expect(found(objects)).toEqual(['field-ignored']);
    expect(outcome(to('azure', objects).objects, 'http://a.test/a').path).toBe('/a');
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
    ['a WAF policy that is no ID', [agic('web', ['a.test/ Prefix web'], { 'waf-policy-for-path': '__POLICY__' })]],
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

  test('a timeout beyond the idle limit of Application Gateway for Containers is named', () => {
    const codesAt = (limit) =>
      codes(to('azure', [agic('web', ['a.test/ Prefix web'], { 'request-timeout': limit })]).report);
    expect(['300', '301'].map((limit) => codesAt(limit).includes('setting-approximated'))).toEqual([false, true]);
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

  test("a condition on the host is settled for each of a listener's names", () => {
    const [, set] = withRules({ ...header('X-A', 'b'), conditions: [{ variable: 'http_req_Host', pattern: '^b' }] });
    const own = { 'rewrite-rule-set-custom-resource': 'set', 'hostname-extension': 'b.test' };
    const { objects, report } = to('azure', [agic('web', ['a.test/ Prefix web'], own), set]);
    const edited = ofKind(objects, 'HTTPRoute').filter(({ spec }) => spec.rules[0].filters);
    expect(edited.map(({ spec }) => spec.hostnames)).toEqual([['b.test']]);
    expect(blockers(report)).toEqual([]);
  });

  const strip = (pattern, ignoreCase) => url({ modifiedPath: '/new/{var_uri_path_1}' }, onPath(pattern, ignoreCase));
  const onPaths = (paths, ...rules) => [
    agic('web', paths, { 'rewrite-rule-set-custom-resource': 'set' }),
    withRules(...rules)[1],
  ];

  test('anchored conditions on the path become prefixes of their own', () => {
    const rules = [strip('^/api/(.*)'), strip('^/auth/(.*)'), { ...header('X-A', ''), conditions: [onPath('^/b/')] }];
    const { objects, report } = to('azure', onPaths(['a.test/ Prefix web'], ...rules));
    expect(blockers(report)).toEqual([]);
    const sent = urls('/api/a /auth/b /b/api/c /API/d').map((asked) => outcome(objects, asked).path);
    expect(sent).toEqual(['/new/a', '/new/b', '/b/api/c', '/API/d']);
  });

  test('two rewrites that may take one path close it', () => {
    const { objects, report } = to('azure', withRules(strip('/api/(.*)'), strip('/auth/(.*)')));
    expect(blockers(report)).toEqual(['guard-closed']);
    expect(destinations(objects, urls('/api/auth/a'))).toEqual(['error']);
  });

  test('a condition that may match anywhere still serves the path as it is written', () => {
    const { objects } = to('azure', withRules(strip('/api/(.*)')));
    expect(outcome(objects, 'http://a.test/api/a').path).toBe('/new/a');
    expect(destinations(objects, urls('/API/api/a'))).toEqual(['no-route']);
  });

  test.each(['/api/(.*)', '^/api/(.*)', '^/(?:api|b)/(.*)', '^/api/(v1)$', '^/b|/v(\\d)'])(
    'cutting a path into pieces changes nothing that %s does',
    (pattern) => {
      const asked = '/api /api/ /api/v1 /api/v1/a /API/v1 /api/V1/api/a /API/api/a /apis/api/a /b/api/v1'.split(' ');
      for (const path of ['/', '/api', '/api/v1'])
        for (const ignoreCase of [false, true]) {
          const objects = onPaths([`a.test${path} Prefix web`], strip(pattern, ignoreCase));
          const served = asked.filter((one) => one.toLowerCase().startsWith(path));
          const expected = served.map((one) => {
            const match = new RegExp(pattern, ignoreCase ? 'i' : '').exec(one);
            return match ? `/new/${match[1] ?? ''}` : one;
          });
          const requests = served.map((one) => ({ url: `http://a.test${one}` }));
          expect(trace(stream(objects), requests).map((one) => one.path)).toEqual(expected);
        }
    },
  );

  test.each([
    url({ modifiedPath: '/b', reroute: true }),
    url({ modifiedQueryString: 'role=guest' }),
    url({ modifiedPath: '/b' }, onPath('(?=a)')),
    url({ modifiedPath: '/b' }, { ...onPath('/c'), negate: true }),
    { ...header('X-User', ''), conditions: [{ variable: 'http_req_Cookie', pattern: 'a' }] },
  ])('%j closes its rules', (rule) => {
    const { objects, report } = to('envoy-gateway', withRules(rule));
    expect(blockers(report)).toEqual(['guard-closed']);
    expect(destinations(objects, urls('/api/a'))).not.toEqual(['web']);
  });
});
