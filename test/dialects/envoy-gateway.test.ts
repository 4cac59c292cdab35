import { generateKeyPairSync } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { convert, trace } from '../../src/index.ts';
import { fromReplacement, toReplacement } from '../../src/ir/regex-replacement.ts';
import { applyRewrite } from '../../src/ir/rewrite.ts';
import { blockers, codes, ofKind, service, stream } from '../support/manifests.ts';
import { gateway, object, openshiftRoute, route, target } from './policy-support.ts';

const own = (kind, name, spec, metadata?) => object('gateway.envoyproxy.io/v1alpha1', kind, name, spec, metadata);
const policy = (kind, ref, spec) => own(kind, ref.name, { targetRefs: [ref], ...spec });
const toEnvoy = (input, options = {}) => convert(stream(...input, service('web')), { to: 'envoy-gateway', ...options });
const specOf = ({ objects }, kind) => ofKind(objects, kind)[0]?.spec;
const isServed = (converted) => !!specOf(converted, 'HTTPRoute').rules[0].backendRefs;
const secret = (name, stringData) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name, namespace: 'shop' },
  stringData,
});

function ingress(annotations, path = { path: '/', pathType: 'Prefix' }, spec = {}) {
  const paths = [{ ...path, backend: { service: { name: 'web', port: { number: 80 } } } }];
  return object(
    'networking.k8s.io/v1',
    'Ingress',
    'web',
    { rules: [{ host: 'web.example.com', http: { paths } }], ...spec },
    { annotations },
  );
}

describe('from NCP', () => {
  const tls = { tls: [{ hosts: ['web.example.com'], secretName: 'tls' }] };
  const jwt = (algorithm) => ({
    'kubernetes.io/ingress.allow-http': 'false',
    'ncp/jwt-alg': algorithm,
    'ncp/jwt-secret': 'key',
  });

  it('carries an RS256 JWT, a source range and a regex rewrite with no blocker', () => {
    const { publicKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    const annotations = {
      ...jwt('RS256'),
      'ncp/allowed-source-range': '10.0.0.0/8',
      'ncp/use-regex': 'true',
      'ingress.kubernetes.io/rewrite-target': '/$2/$1',
    };
    const converted = toEnvoy([
      ingress(annotations, { path: '/items/([0-9]+)/(.*)', pathType: 'ImplementationSpecific' }, tls),
      secret('key', { 'tls.crt': publicKey.export({ type: 'spki', format: 'pem' }) }),
    ]);
    expect(blockers(converted.report)).toEqual([]);
    const { authorization, jwt: check } = specOf(converted, 'SecurityPolicy');
    expect(authorization).toEqual({
      defaultAction: 'Deny',
      rules: [{ action: 'Allow', principal: { clientCIDRs: ['10.0.0.0/8'] } }],
    });
    expect(JSON.parse(check.providers[0].localJWKS.inline).keys[0].n).toBe(publicKey.export({ format: 'jwk' }).n);
    expect(specOf(converted, 'HTTPRouteFilter').urlRewrite.path.replaceRegexMatch).toEqual({
      pattern: '^/items/([0-9]+)/(.*)$',
      substitution: '/\\2/\\1',
    });
  });
});

describe('from ingress-nginx', () => {
  const nginx = (annotations) =>
    ingress(
      Object.fromEntries(
        Object.entries(annotations).map(([key, value]) => [`nginx.ingress.kubernetes.io/${key}`, value]),
      ),
    );
  const login = nginx({ 'auth-type': 'basic', 'auth-secret': 'users' });

  it.each([
    ['is not in the input', [], true],
    ['has only old hashes', [secret('users', { auth: 'ann:$apr1$x' })], false],
    ['has other hashes', [secret('users', { '.htpasswd': 'ann:$apr1$x' })], false],
    ['gained a user', [secret('users', { auth: 'ann:$apr1$x', '.htpasswd': 'bob:{SHA}x' })], false],
    ['has SHA hashes', [secret('users', { auth: 'ann:$apr1$x', '.htpasswd': 'ann:{SHA}x' })], true],
  ])('basic authentication, where the Secret %s', (_, held, isOpen) => {
    expect(isServed(toEnvoy([login, ...held]))).toBe(isOpen);
  });

  it('carries external authentication by a Service, with a grant', () => {
    const converted = toEnvoy([nginx({ 'auth-url': 'http://login.auth.svc/check' })]);
    expect(blockers(converted.report)).toEqual([]);
    expect(specOf(converted, 'SecurityPolicy').extAuth.http.pathOverride).toBe('/check');
    expect(specOf(converted, 'ReferenceGrant').from).toEqual([
      { group: 'gateway.envoyproxy.io', kind: 'SecurityPolicy', namespace: 'shop' },
    ]);
    expect(isServed(toEnvoy([nginx({ 'auth-url': 'https://login.example.com/check' })]))).toBe(false);
  });

  it("asks for client certificates on the host's own listener, with the same Secret", () => {
    const source = nginx({ 'auth-tls-secret': 'shop/ca' });
    source.spec.tls = [{ hosts: ['web.example.com'], secretName: 'tls' }];
    const { objects, report } = toEnvoy([source]);
    expect(blockers(report)).toEqual([]);
    const { targetRefs, tls, headers } = ofKind(objects, 'ClientTrafficPolicy').find(({ spec }) => spec.tls).spec;
    expect(targetRefs[0].sectionName).toBeDefined();
    expect(tls.clientValidation.caCertificateRefs).toEqual([
      { group: '', kind: 'Secret', name: 'ca', namespace: 'shop' },
    ]);
    expect(headers).toEqual({ withUnderscoresAction: 'Allow' });
  });

  it('writes a body limit that was written, and not the default', () => {
    const converted = toEnvoy([nginx({ 'proxy-body-size': '20m' })]);
    expect(specOf(converted, 'BackendTrafficPolicy').requestBuffer).toEqual({ limit: '20Mi' });
    expect(codes(converted.report)).toContain('setting-approximated');
    expect(blockers(converted.report)).toEqual([]);
    expect(
      specOf(toEnvoy([nginx({ 'proxy-read-timeout': '90' })]), 'BackendTrafficPolicy').requestBuffer,
    ).toBeUndefined();
  });

  it('closes a redirect that is built from a regex', () => {
    const path = { path: '/a/([0-9]+)/(.*)', pathType: 'ImplementationSpecific' };
    const source = ingress({ 'nginx.ingress.kubernetes.io/rewrite-target': 'https://example.com/$2/$1' }, path);
    expect(ofKind(toEnvoy([source]).objects, 'HTTPRouteFilter')).toEqual([]);
  });
});

describe('timeouts', () => {
  it('keeps an idle timeout idle', () => {
    const converted = toEnvoy([openshiftRoute('web', { 'haproxy.router.openshift.io/timeout': '2m' })]);
    expect(specOf(converted, 'BackendTrafficPolicy').timeout.http).toEqual({
      requestTimeout: '0s',
      streamIdleTimeout: '120s',
    });
    expect(codes(converted.report)).not.toContain('timeout-now-deadline');
  });

  const nginxTimeout = (seconds: string) => ingress({ 'nginx.ingress.kubernetes.io/proxy-read-timeout': seconds });
  const routerTimeouts = (request: string, tunnel?: string) =>
    openshiftRoute('web', {
      'haproxy.router.openshift.io/timeout': request,
      ...(tunnel && { 'haproxy.router.openshift.io/timeout-tunnel': tunnel }),
    });
  it.each([
    ['one timeout for both', nginxTimeout('600'), '600s', undefined],
    ['two that are equal', routerTimeouts('2m', '2m'), '120s', undefined],
    ['a longer one for WebSockets', routerTimeouts('2m', '10m'), '600s', 'setting-approximated'],
    ['a shorter one for WebSockets', routerTimeouts('2m', '1m'), '120s', 'setting-approximated'],
    ['a longer default for WebSockets', routerTimeouts('2m'), '120s', 'default-differs'],
  ])('limits the silence of requests and WebSockets, given %s', (_, source, expected, code) => {
    const converted = toEnvoy([source]);
    expect(specOf(converted, 'BackendTrafficPolicy').timeout.http.streamIdleTimeout).toBe(expected);
    const said = converted.report.findings.filter(({ message }) => message.includes('WebSocket'));
    expect(said.map((finding) => finding.code)).toEqual(code ? [code] : []);
    expect(codes(converted.report)).not.toContain('unexplained-difference');
  });

  it('switches off the 15 second default for a source that shows none', () => {
    expect(specOf(toEnvoy([gateway('other'), route('web')]), 'BackendTrafficPolicy').timeout.http).toEqual({
      requestTimeout: '0s',
    });
  });

  it('leaves a deadline on its rule', () => {
    const converted = toEnvoy([gateway('other'), route('web', { timeouts: { request: '40s' } })]);
    expect(specOf(converted, 'HTTPRoute').rules[0].timeouts).toEqual({ request: '40s' });
    expect(specOf(converted, 'BackendTrafficPolicy')).toBeUndefined();
    expect(codes(converted.report)).toEqual([]);
  });
});

describe('the most specific policy', () => {
  const allow = (cidr) => ({ authorization: { rules: [{ action: 'Allow', principal: { clientCIDRs: [cidr] } }] } });
  const office = policy('SecurityPolicy', target('Gateway', 'edge'), allow('10.0.0.0/8'));
  const onRoute = (spec, more?) => policy('SecurityPolicy', target('HTTPRoute', 'web', more), spec);
  const cors = { cors: { allowOrigins: ['*'] } };
  const base = [gateway('eg'), route('web', { name: 'main' }, {}, { labels: { tier: 'open' } }), office];
  const admits = (input, clientIp) => !!trace(input, [{ url: 'http://web.example.com/', clientIp }])[0].backends;

  it.each([
    ['is inherited', [], [true, false]],
    ['replaces the others', [onRoute(cors)], [true, true]],
    ['can be merged', [onRoute({ ...cors, mergeType: 'JSONMerge' })], [true, false]],
    [
      'replaces the rules that it merges with',
      [onRoute({ ...allow('192.0.2.0/24'), mergeType: 'StrategicMerge' })],
      [false, true],
    ],
    ['can name a rule', [onRoute(cors, { sectionName: 'main' })], [true, true]],
    ['leaves other rules alone', [onRoute(cors, { sectionName: 'other' })], [true, false]],
    [
      'can select by label',
      [
        own('SecurityPolicy', 's', {
          targetSelectors: [{ kind: 'HTTPRoute', matchLabels: { tier: 'open' } }],
          ...cors,
        }),
      ],
      [true, true],
    ],
    [
      'can name a listener',
      [
        {
          ...policy('SecurityPolicy', target('Gateway', 'edge', { sectionName: 'http' }), allow('192.0.2.0/24')),
          metadata: { name: 'l', namespace: 'shop' },
        },
      ],
      [false, true],
    ],
  ])('%s, before and after a conversion', (_, more, expected) => {
    const { yaml, report } = toEnvoy([...base, ...more]);
    for (const input of [stream(base, more, service('web')), yaml + stream(service('web'))])
      expect(['10.1.1.1', '192.0.2.7'].map((client) => admits(input, client))).toEqual(expected);
    expect(report.verification.verdict).toBe('equivalent');
  });

  it('guards its target when it cannot be read', () => {
    expect(isServed(toEnvoy([gateway('eg'), route('web'), onRoute(allow('not a range'))]))).toBe(false);
  });

  it('comes back only to Envoy Gateway when it is not by address', () => {
    const authorization = { rules: [{ action: 'Allow', principal: { headers: [{ name: 'x-team', values: ['a'] }] } }] };
    const input = [gateway('eg'), route('web'), onRoute({ authorization })];
    expect(specOf(toEnvoy(input), 'SecurityPolicy').authorization).toEqual(authorization);
    expect(isServed(toEnvoy(input, { to: 'gateway' }))).toBe(false);
  });

  it("does not switch off the policies of someone else's Gateway", () => {
    const source = openshiftRoute('web', { 'haproxy.router.openshift.io/ip_allowlist': '10.0.0.0/8' });
    const converted = toEnvoy([source], { settings: { gateway: { attachTo: 'infra/edge' } } });
    expect(specOf(converted, 'SecurityPolicy').mergeType).toBe('StrategicMerge');
  });
});

describe('HTTPRouteFilter', () => {
  it('gives a direct response back, and blocks it elsewhere', () => {
    const directResponse = { statusCode: 200, body: { type: 'Inline', inline: 'ok' } };
    const filters = [
      { type: 'ExtensionRef', extensionRef: { group: 'gateway.envoyproxy.io', kind: 'HTTPRouteFilter', name: 'ok' } },
    ];
    const input = [
      gateway('eg'),
      route('web', { filters, backendRefs: undefined }),
      own('HTTPRouteFilter', 'ok', { directResponse }),
    ];
    expect(specOf(toEnvoy(input), 'HTTPRouteFilter')).toEqual({ directResponse });
    expect(blockers(toEnvoy(input).report)).toEqual([]);
    expect(blockers(toEnvoy(input, { to: 'gateway' }).report)).toEqual(['direct-response-lost']);
  });

  it.each([
    ['^/a/(.*)$', '/\\1', '/a/b'],
    ['^/api', '/v2', '/api/x'],
    ['^/(a|b)/', '/x/\\1/', '/b/c/d'],
    ['\\.php$', '.html', '/a.php/b.php'],
    ['/v1/(.*)', '/v2/\\1', '/x/v1/y/v1/z'],
    ['^(?:/a|/b)$', '/c', '/b'],
  ])('reads %s as Envoy applies it', (pattern, substitution, path) => {
    const expected = path.replace(new RegExp(pattern, 'g'), substitution.replace(/\\(\d)/g, '$$$1'));
    const rewrite = fromReplacement({ pattern, substitution });
    expect(applyRewrite(rewrite, path)).toBe(expected);
    expect(applyRewrite(fromReplacement(toReplacement(rewrite)), path)).toBe(expected);
  });

  it('does not model a pattern that can match twice', () => {
    expect(fromReplacement({ pattern: '_', substitution: '-' })).toBeUndefined();
  });
});
