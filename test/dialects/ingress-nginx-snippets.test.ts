import { describe, expect, test } from 'vitest';
import { convert, verify } from '../../src/index.ts';
import { parseConfig } from '../../translators/ingress-nginx/snippets/syntax.ts';
import { blockers, codes, service, stream } from '../support/manifests.ts';
import { annotationFindings, configMap, host, nginxIngress, outcome } from '../support/nginx.ts';
import { isServed, outcomesAfter } from '../support/outcomes.ts';
import { targets } from '../support/pairs.ts';

const own = (text, more = {}, spec = {}) => nginxIngress('web', { 'configuration-snippet': text, ...more }, spec);
const server = (text, more = {}, spec = {}) => nginxIngress('web', { 'server-snippet': text, ...more }, spec);
const settings = { exposure: 'public' };

/** The Service, the status or the action. */
function result(objects, url = '/', request = {}) {
  const { backends, status, action } = outcome(objects, url, request);
  return backends?.[0].service ?? status ?? action;
}

function controller(image, ...flags) {
  const args = ['/nginx-ingress-controller', '--configmap=ingress-nginx/ingress-nginx-controller', ...flags];
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'controller', namespace: 'ingress-nginx' },
    spec: { template: { spec: { containers: [{ name: 'controller', image, args }] } } },
  };
}
const stock = (tag, ...flags) => controller(`registry.k8s.io/ingress-nginx/controller:${tag}`, ...flags);

describe('syntax', () => {
  test.each([
    ['a "b; c" \'{\';', ['b; c', '{']],
    ['a b#c # d;\n e;', ['b#c', 'e']],
    ['a "\\"\\n\\." b}c;', ['"\n\\.', 'b}c']],
    // biome-ignore lint/suspicious/noTemplateCurlyInString: an NGINX variable
    ['a x${b}y "";', ['x${b}y', '']],
  ])('%j', (text, args) => expect(parseConfig(text)).toMatchObject([{ name: 'a', args }]));

  test.each(['a', 'a "b;', 'a "b"c;', 'a {', '} a {', ';', 'a { b }', 'a b; # c\n d'])('%j is refused', (text) =>
    expect(parseConfig(text)).toBeUndefined(),
  );
});

test.each([
  ['if ($http_x) { return 403; }', 'if'],
  ['more_set_headers "A: b"; rewrite ^ /x;', 'rewrite'],
  ['more_set_headers -s 404 "A: b";', 'more_set_headers'],
  ['more_clear_headers "X-*";', 'more_clear_headers'],
  ['add_header Access-Control-Allow-Origin *;', 'add_header'],
  ['proxy_set_header Host other;', 'proxy_set_header'],
  ['set $proxy_upstream_name "";', 'set'],
  ['return 200 $remote_addr;', 'return'],
  ['limit_except PROPFIND { deny all; }', 'limit_except'],
  ['location /a { auth_basic x; }', 'auth_basic'],
  ['} location /b {', 'a syntax error'],
])('%j closes the rule', (text, what) => {
  expect(outcome([own(text)], '/').guards).toEqual([`${what} in nginx.ingress.kubernetes.io/configuration-snippet`]);
  const { report } = convert(stream(own(text), service('web')), { to: 'envoy-gateway', settings });
  expect(blockers(report)).toEqual(['guard-closed']);
});

test('a waiver for an unknown directive keeps the rest of its snippet', () => {
  const input = stream(server('gzip on; location /admin { deny all; gzip off; }'), service('web'));
  const waivers = [{ code: 'guard-closed', objects: ['Ingress/shop/web'], reason: 'Compression.' }];
  const options = { to: 'envoy-gateway', settings: { ...settings, waivers } };
  const requests = ['/', '/admin'].map((path) => ({ url: `http://${host}${path}` }));
  expect(outcomesAfter(input, convert(input, options).objects, requests, options).map(isServed)).toEqual([true, false]);
});

describe('headers', () => {
  const both = (outer, inner, more = {}) => [own(inner, { 'server-snippet': outer, ...more })];
  const login = { 'auth-url': 'http://login.shop.svc/' };

  test.each([
    [both('more_set_headers "A: 1" "B: 1";', 'more_set_headers "B: 2" "C:";'), { a: '1', b: '2', c: null }],
    [both('add_header A 1;', 'more_clear_headers B;'), { a: '1', b: null }],
    [both('add_header A 1;', 'add_header B 2 always;'), { b: '2' }],
    [both('add_header A 1;', 'more_clear_headers B;', login), { b: null }],
    [both('', 'add_header A 2; more_set_headers "A: 1";'), { a: '1,2' }],
    [[...both('', 'add_header B 2;'), configMap({ 'hide-headers': 'A' })], { a: null, b: '2' }],
    [[...both('', 'proxy_hide_header B;'), configMap({ 'hide-headers': 'A' })], { b: null }],
    [[own('more_set_headers "A: 1";'), configMap({ 'location-snippet': 'more_set_headers "A: 2";' })], { a: '2' }],
    [[nginxIngress('web'), configMap({ 'http-snippet': 'add_header A 1;' })], { a: '1' }],
  ])('of responses, case %#', (objects, headers) => {
    expect(outcome(objects, '/', { headers: { authorization: 'x' } }).responseHeaders).toEqual(headers);
  });

  test("a server's proxy_set_header does not reach an Ingress's location", () => {
    const objects = both('proxy_set_header A 1;', 'proxy_set_header B 2; proxy_set_header Upgrade $http_upgrade;');
    const { a, b, upgrade } = outcome(objects, '/').requestHeaders;
    expect([a, b, upgrade]).toEqual([undefined, '2', undefined]);
  });

  test.each([
    ['add_header A 1;', ['nginx-header-on-errors configuration-snippet']],
    ['add_header A 1 always;', []],
    ['proxy_set_header X-Forwarded-Proto https;', ['nginx-header-twice configuration-snippet']],
  ])('%j', (text, findings) => expect(annotationFindings([own(text)])).toEqual(findings));
});

describe('locations', () => {
  const api = nginxIngress('api', {}, { paths: ['/api'] });
  const regex = nginxIngress('api', { 'use-regex': 'true' }, { paths: ['/api'] });

  test.each([
    ['location /a { return 404; }', api, { '/': 'web', '/ab': 404, '/api': 'api', '/api/x': 'api', '/apix': 404 }],
    ['location /api/x { deny all; }', api, { '/api/xy': 'deny', '/api/y': 'api' }],
    ['location = /x { return 410; }', api, { '/x': 410, '/x/': 'web' }],
    ['location ~ ^/api { return 404; }', api, { '/api': 'api', '/api/x': 404, '/API': 'web' }],
    ['location ~* \\.git { return 404; } location ^~ /s { return 410; }', api, { '/a/.GIT/x': 404, '/s/.git': 410 }],
    ['location /x { return 404; }', regex, { '/x': 'web' }],
    ['location ^~ /api/x { return 404; } location ~ y$ { return 410; }', regex, { '/api/xy': 404, '/api/y': 410 }],
    ['location /x { allow all; }', api, { '/x': 'deny' }],
    ['location @error { if ($a) { return 400; } } set $a "";', api, { '/': 'web' }],
    ['location /x/ { proxy_pass http://files.shop.svc; }', api, { '/x/a': 'files', '/x': 301 }],
    ['return 503; location /x { return 200; }', api, { '/x': 503, '/api': 503 }],
  ])('%j', (text, other, expected) => {
    const found = Object.keys(expected).map((path) => [path, result([server(text), other], path)]);
    expect(Object.fromEntries(found)).toEqual(expected);
  });

  test("the ConfigMap's regexes come after an Ingress's", () => {
    const config = configMap({ 'server-snippet': 'location ~ /x { return 404; }' });
    expect([api, regex].map((other) => result([config, other], '/api/x'))).toEqual([404, 'api']);
  });

  test('a nested one takes only what its parent would', () => {
    const objects = [own('location ~ /metrics { deny all; }'), api];
    expect(['/metrics', '/api/metrics'].map((path) => result(objects, path))).toEqual(['deny', 'api']);
  });

  test.each([
    ['one that an Ingress has too', server('location / { return 404; }')],
    ['one in an exact one', own('location /a/b { deny all; }', {}, { paths: ['/a'] })],
    ['a longer prefix under ^~', server('location ^~ /a { deny all; } location /a/b {} location ~ x {}')],
  ])('%s closes the host', (_, ingress) => {
    const { report } = convert(stream(ingress, service('web')), { to: 'envoy-gateway', settings });
    expect(blockers(report)).toEqual(['guard-closed']);
  });

  test('a return comes before the redirect to HTTPS, and fills in groups', () => {
    const objects = [server('location ~ ^/old/(.*)$ { return 301 https://new.example.com/$1; }', {}, { tls: true })];
    expect(outcome(objects, '/old/a').location).toBe('https://new.example.com/a');
    expect(result([own('return 410;', {}, { tls: true })])).toBe(410);
  });
});

describe('allow and deny', () => {
  const office = 'deny 10.0.0.1; allow 10.0.0.0/8; deny all;';
  const admitted = (objects) =>
    ['10.0.0.1', '10.0.0.2', '192.0.2.1'].filter((clientIp) => result(objects, '/', { clientIp }) === 'web');

  test.each([
    [[own(office)], ['10.0.0.2']],
    [[server(office)], ['10.0.0.2']],
    [[own('allow 10.0.0.0/8; deny 10.0.0.1;')], ['10.0.0.1', '10.0.0.2', '192.0.2.1']],
    [[own('deny 10.0.0.2;', { 'server-snippet': office })], ['10.0.0.1', '192.0.2.1']],
    [[server(office, { 'denylist-source-range': '10.0.0.2' })], ['10.0.0.1', '192.0.2.1']],
    [[own(office, { 'denylist-source-range': '10.0.0.2' })], []],
    [[own('deny all;', { 'whitelist-source-range': '192.0.2.1' })], ['192.0.2.1']],
    [
      [own('deny 10.0.0.1;'), configMap({ 'block-cidrs': '10.0.0.2' })],
      ['10.0.0.2', '192.0.2.1'],
    ],
    [
      [nginxIngress('web'), configMap({ 'http-snippet': 'allow 10.0.0.1;', 'block-cidrs': '10.0.0.0/8' })],
      ['10.0.0.1', '192.0.2.1'],
    ],
  ])('case %#', (objects, clients) => expect(admitted(objects)).toEqual(clients));

  test('limit_except GET lets HEAD through too', () => {
    const objects = [own('limit_except GET { deny all; }')];
    expect(['GET', 'HEAD', 'PUT'].map((method) => result(objects, '/', { method }))).toEqual(['web', 'web', 'deny']);
  });

  test('a twin of unknown age lends its refusals', () => {
    const { report } = convert(stream(nginxIngress('a'), own('deny all;'), service('a')), {
      to: 'envoy-gateway',
      settings,
    });
    expect(codes(report)).toContain('guarded-twin');
    expect(blockers(report)).toContain('guard-closed');
  });
});

describe('the controller', () => {
  const [off, on] = ['false', 'true'].map((value) => ({ 'allow-snippet-annotations': value }));
  const refused = ['nginx-snippet-refused configuration-snippet'];

  test.each([
    [[], [], 'deny'],
    [[configMap(off)], refused, 'deny'],
    [[configMap(off), stock('v1.11.2')], ['field-ignored configuration-snippet'], 'web'],
    [[configMap({}), stock('v1.11.2', '--validating-webhook=:8443')], refused, 'deny'],
    [[configMap(on), stock('v1.11.2')], [], 'deny'],
    [[configMap(on), stock('v1.12.0')], refused, 'deny'],
    [[configMap({ ...on, 'annotations-risk-level': 'Critical' }), stock('v1.12.0')], [], 'deny'],
  ])('may not allow snippets, case %#', (around, findings, expected) => {
    const objects = [own('deny all;'), ...around];
    expect([annotationFindings(objects), result(objects)]).toEqual([findings, expected]);
  });

  const release = (version, values = {}) => ({
    apiVersion: 'helm.toolkit.fluxcd.io/v2',
    kind: 'HelmRelease',
    metadata: { name: 'edge', namespace: 'ingress-nginx' },
    spec: {
      chart: { spec: { chart: 'ingress-nginx', version } },
      values: { controller: { config: { plugins: 'a' }, ...values } },
    },
  });

  test.each([
    [stock('v1.12.0'), undefined],
    [stock('v1.11.8'), ['plugins']],
    [controller('crowdsecurity/controller:v1.13.2'), ['plugins']],
    [release('4.14.0'), undefined],
    [release('4.11.3'), ['plugins']],
    [release('4.14.0', { image: { image: 'crowdsecurity/controller' } }), ['plugins']],
  ])('loads plugins only before 1.12, case %#', (installed, guards) => {
    expect(outcome([nginxIngress('web'), configMap({ plugins: 'a' }), installed], '/').guards).toEqual(guards);
  });
});

describe.each([
  [server('location /admin { return 404; }'), { url: '/admin/x' }],
  [server('location ~* \\.env$ { deny all; }'), { url: '/a/.ENV' }],
  [own('limit_except GET { deny all; }'), { url: '/', method: 'POST' }],
  [own('allow 10.0.0.0/8; deny all;'), { url: '/' }],
  [server('location = /ok { add_header A b; return 200 "100%"; }'), { url: '/ok' }],
])('what snippet %# keeps from the backend', (ingress, request) => {
  const input = stream(ingress, service('web'));

  test.each(targets)('is kept from it on %s', (to) => {
    const { objects, report } = convert(input, { to, settings });
    const [after] = outcomesAfter(input, objects, [{ ...request, url: `http://${host}${request.url}` }], { to });
    expect(isServed(after)).toBe(false);
    expect(codes(report)).not.toContain('unexplained-difference');
    if (to === 'envoy-gateway') expect(blockers(report)).toEqual([]);
  });
});

test('an answer keeps the client certificate check of its host', () => {
  const ingress = server('location = /ok { return 200 "a"; }', { 'auth-tls-secret': 'shop/ca' }, { tls: true });
  const input = stream(ingress, service('web'));
  const options = { to: 'envoy-gateway', settings };
  const requests = [{ url: `https://${host}/ok` }];
  expect(outcomesAfter(input, convert(input, options).objects, requests, options)[0].guards).toEqual([
    'client certificate check',
  ]);
});

test.each([
  ['return 200 "b";', 'The proxy gives another answer.'],
  ['return 404;', 'Requests that were answered now fail.'],
])('verify tells an answer from %j', (text, cause) => {
  const report = verify(stream(own('return 200 "a";')), stream(own(text)));
  expect(report.verification.differences.map((difference) => difference.cause)).toEqual([cause]);
});

test.each([
  [server('location /admin { deny all; }'), 'openshift', true],
  [server('location /admin { return 404; }'), 'openshift', true],
  [server('location /admin { deny all; }'), 'envoy-gateway', false],
  [own('limit_except GET { deny all; }'), 'openshift', false],
])('//admin does not get around a refusal, case %#', (ingress, to, isClosed) => {
  const { report } = convert(stream(ingress, service('web')), { to, settings });
  expect(blockers(report).includes('path-bypass-closed')).toBe(isClosed);
  expect(codes(report)).not.toContain('unexplained-difference');
});

describe('a path that NGINX decodes', () => {
  const listed = (path, more = {}) => [
    nginxIngress('web', {}),
    nginxIngress('admin', { 'whitelist-source-range': '10.0.0.0/8', ...more }, { paths: [path] }),
  ];
  const refusing = (match) => [server(`location ${match} { deny all; }`)];
  const served = (objects, to, paths) => {
    const input = stream(...objects, service('web'), service('admin'));
    const { objects: output, report } = convert(input, { to, settings });
    expect(codes(report)).not.toContain('unexplained-difference');
    const requests = paths.map((path) => ({ url: `http://${host}${path}`, clientIp: '192.0.2.1' }));
    return outcomesAfter(input, output, requests, { to, settings }).map(isServed);
  };

  test.each([
    [refusing('/@fs'), ['/@fs/a', '/%40fs/a', '/%40fsx'], '/%41fs'],
    [refusing('= /a:b'), ['/a%3Ab', '/a%3ab'], '/a%3Ab/c'],
    [refusing('/a:b:c:d'), ['/a%3Ab:c%3ad'], '/a:b'],
    [refusing('~ "/my files"'), ['/x/my%20files'], '/my%21files'],
    [refusing('~* "[;:]x{2}"'), ['/a%3Bxx', '/a%3aXX', '/a;xx'], '/a%3Cxx'],
    [refusing('~ ^/\\$meta'), ['/%24meta'], '/meta'],
    [refusing('~ /é'), ['/%C3%A9', '/%c3%A9'], '/e'],
    [refusing('~ /\\.(?!well-known).*'), ['/.git', '/.well', '/.well-known/.env'], '/.well-known/a'],
    [refusing('~* /\\.(?!well-known\\/)'), ['/.well-known', '/.well-knownx'], '/.WELL-known/a'],
    [listed('/@admin'), ['/%40admin/a'], '/%40other'],
    [listed('/@admin(/|$)(.*)', { 'rewrite-target': '/$2' }), ['/%40admin/a'], '/%40other'],
  ])('is refused in each spelling, case %#', (objects, refused, other) => {
    for (const to of targets) expect(served(objects, to, refused), to).not.toContain(true);
    expect(served(objects, 'envoy-gateway', [other])).toEqual([true]);
  });
});
