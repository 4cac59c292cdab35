import { describe, expect, test } from 'vitest';
import { convert, trace, verify } from '../../src/index.ts';
import { blockers, codes, ofKind, service, stream } from '../support/manifests.ts';
import { conversion, stranger } from '../support/trust.ts';

const office = '198.51.100.7';
const range = '198.51.100.0/24';
const web = 'http://a.example.com';
const selector = { matchLabels: { istio: 'ingressgateway' } };
const networking = 'networking.istio.io/v1';

const object = (apiVersion, kind, name, spec, namespace = 'shop') => ({
  apiVersion,
  kind,
  metadata: { name, namespace },
  spec,
});
const security = (kind, spec, name = 'policy') =>
  object('security.istio.io/v1', kind, name, { selector, ...spec }, 'istio-system');
const policy = (spec, name) => security('AuthorizationPolicy', spec, name);
const tokens = (rule) =>
  security('RequestAuthentication', {
    jwtRules: [{ issuer: 'id', jwksUri: 'https://id.example.com/keys', forwardOriginalToken: true, ...rule }],
  });
const outsiders = [{ source: { notIpBlocks: [range] } }];
const deny = (operation, rule = { from: outsiders }) =>
  policy({ action: 'DENY', rules: [{ ...rule, to: [{ operation }] }] });

const gateway = object(networking, 'Gateway', 'edge', {
  selector: selector.matchLabels,
  servers: [{ port: { number: 80, name: 'http', protocol: 'HTTP' }, hosts: ['*'] }],
});
const to = (host) => ({ route: [{ destination: { host } }] });
const routes = (name, host, ...http) =>
  object(networking, 'VirtualService', name, { hosts: [host], gateways: ['edge'], http });
const estate = [gateway, routes('web', 'a.example.com', to('web')), service('web'), service('api')];

const converted = (input, target = 'istio', settings = {}) =>
  conversion(input, { to: target, settings: { exposure: 'public', ...settings } });
const policies = ({ objects }) => ofKind(objects, 'AuthorizationPolicy').map(({ spec }) => spec);

function ingress(name, host, path, annotations = {}, secure = false) {
  const paths = [
    { path, pathType: 'Prefix', backend: { service: { name: name === 'web' ? 'web' : 'api', port: { number: 80 } } } },
  ];
  const prefixed = Object.entries(annotations).map(([key, value]) => [`nginx.ingress.kubernetes.io/${key}`, value]);
  const made = object('networking.k8s.io/v1', 'Ingress', name, {
    ingressClassName: 'nginx',
    tls: secure ? [{ hosts: [host], secretName: name }] : undefined,
    rules: [{ host, http: { paths } }],
  });
  return { ...made, metadata: { ...made.metadata, annotations: Object.fromEntries(prefixed) } };
}
const listed = { 'whitelist-source-range': range };
const fromNginx = (ingresses, settings) => converted([...ingresses, service('web'), service('api')], 'istio', settings);

describe('what no other target can check', () => {
  const claim = { when: [{ key: 'request.auth.claims[group]', values: ['staff'] }] };
  test.each([
    ['a claim', [tokens(), policy({ rules: [claim] })]],
    [
      'an address or a token',
      [
        tokens(),
        policy({ rules: [{ from: [{ source: { ipBlocks: [range] } }, { source: { requestPrincipals: ['*'] } }] }] }),
      ],
    ],
    ['an external authorizer', [policy({ action: 'CUSTOM', provider: { name: 'login' }, rules: [{}] })]],
    ['any token that is sent', [tokens()]],
    [
      'claims that go on in a header',
      [
        tokens({ outputPayloadToHeader: 'x-user' }),
        policy({ rules: [{ from: [{ source: { requestPrincipals: ['*'] } }] }] }),
      ],
    ],
  ])('%s closes the rule there, and comes back to Istio', (_, guards) => {
    const [other, own] = ['envoy-gateway', 'istio'].map((target) => converted([...estate, ...guards], target));
    expect([other.serves(web, office), blockers(other.report)]).toEqual([false, ['guard-closed']]);
    expect([own.verdict, own.isOpen(web)]).toEqual(['equivalent', false]);
  });
});

describe('a guard that is not read closes the rule:', () => {
  test.each([
    [
      'an EnvoyFilter',
      object(
        networking,
        'EnvoyFilter',
        'lua',
        { workloadSelector: { labels: selector.matchLabels }, configPatches: [{}] },
        'istio-system',
      ),
    ],
    ['a misspelt field of a policy', policy({ rules: [{ from: [{ source: { ipBlock: [range] } }] }] })],
    ['a placeholder for the keys of tokens', tokens({ jwksUri: 'JWKS_URI' })],
    ['a port that may be the pods', deny({ ports: ['8080'] }, {})],
    ['a policy that may be beside the pods', { ...policy({}), metadata: { name: 'a', namespace: 'edge' } }],
  ])('%s', (_, guard) => {
    for (const target of ['istio', 'gke']) expect(converted([...estate, guard], target).serves(web)).toBe(false);
  });
});

test("the mesh's own objects are named, and guard nothing", () => {
  const mesh = [
    object(networking, 'VirtualService', 'inner', { hosts: ['api'], http: [to('api')] }),
    object('security.istio.io/v1', 'AuthorizationPolicy', 'api', { selector: { matchLabels: { app: 'api' } } }),
  ];
  const { report, verdict, isOpen } = converted([...estate, ...mesh]);
  expect([codes(report), verdict, isOpen(web)]).toEqual([['mesh-guards-pods', 'mesh-left-alone'], 'equivalent', true]);
});

test("the source ranges of the gateway's Service follow its routes", () => {
  const spec = {
    type: 'LoadBalancer',
    selector: selector.matchLabels,
    ports: [{ port: 80 }],
    loadBalancerSourceRanges: [range],
  };
  const { serves } = converted([...estate, object('v1', 'Service', 'istio-ingressgateway', spec, 'istio-system')]);
  expect([serves(web, office), serves(web, stranger)]).toEqual([true, false]);
});

test('an allow list behind trusted proxies still tests the address that they report', () => {
  const mesh = {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'istio', namespace: 'istio-system' },
    data: { mesh: 'defaultConfig: {gatewayTopology: {numTrustedProxies: 2}}' },
  };
  const result = converted([...estate, mesh, deny({}, { from: [{ source: { notRemoteIpBlocks: [range] } }] })]);
  expect(policies(result)[0].rules[0].from).toEqual([{ source: { notRemoteIpBlocks: [range] } }]);
  expect(ofKind(result.objects, 'Gateway')[0].spec.infrastructure.annotations).toEqual({
    'proxy.istio.io/config': '{"gatewayTopology":{"numTrustedProxies":2}}',
  });
});

describe('a policy that is written', () => {
  test('names its host with any port, and leaves out the paths of rules ahead', () => {
    const result = fromNginx([
      ingress('web', 'a.example.com', '/', listed),
      ingress('open', 'a.example.com', '/status'),
    ]);
    expect(policies(result)[0].rules[0].to).toEqual([
      {
        operation: {
          hosts: ['a.example.com', 'a.example.com:*'],
          notPaths: ['/status', '/status/*'],
          ports: ['80'],
        },
      },
    ]);
    expect(ofKind(result.objects, 'ConfigMap')[0].data.service).toContain('externalTrafficPolicy: "Local"');
  });

  test('for any host exempts no host of another listener, which a client could name on this one', () => {
    const servers = ['*', 'b.example.com'].map((host, index) => ({
      port: { number: 443, name: `https-${index}`, protocol: 'HTTPS' },
      hosts: [host],
      tls: { mode: 'SIMPLE', credentialName: `site-${index}` },
    }));
    const result = converted([
      { ...gateway, spec: { ...gateway.spec, servers } },
      routes('web', '*', to('web')),
      routes('api', 'b.example.com', { match: [{ uri: { regex: '/.*' } }], ...to('api') }),
      deny({ notHosts: ['b.example.com'] }),
      service('web'),
      service('api'),
    ]);
    const secure = policies(result)[0].rules.find(({ when }) => when);
    expect([secure.to, secure.when]).toEqual([
      [{ operation: { ports: ['443'] } }],
      [{ key: 'connection.sni', notValues: ['b.example.com'] }],
    ]);
    expect([result.isOpen('https://b.example.com/'), result.serves('https://c.example.com/')]).toEqual([true, false]);
  });

  test('cannot tell a query from none, so that rule is closed and its neighbour is not', () => {
    const match = [{ queryParams: { debug: { exact: '1' } } }];
    const input = [
      gateway,
      routes('web', 'a.example.com', { match, ...to('api') }, to('web')),
      service('web'),
      service('api'),
    ];
    const envoy = converted(input, 'envoy-gateway').objects;
    const [route] = ofKind(envoy, 'HTTPRoute');
    const [debug, rest] = ['api', 'web'].map((name) => ({
      ...route,
      metadata: { name, namespace: 'shop' },
      spec: { ...route.spec, rules: route.spec.rules.filter(({ backendRefs }) => backendRefs[0].name === name) },
    }));
    const list = object('gateway.envoyproxy.io/v1alpha1', 'SecurityPolicy', 'list', {
      targetRefs: [{ group: 'gateway.networking.k8s.io', kind: 'HTTPRoute', name: 'api' }],
      authorization: { rules: [{ action: 'Allow', principal: { clientCIDRs: [range] } }] },
    });
    const result = converted([...ofKind(envoy, 'Gateway'), debug, rest, list, service('web'), service('api')]);
    expect([blockers(result.report), result.serves(`${web}/?debug=1`, office), result.isOpen(web)]).toEqual([
      ['gateway-policy-closed'],
      false,
      true,
    ]);
  });

  test("goes beside another's Gateway, for a named host alone", () => {
    const settings = { gateway: { attachTo: 'edge/shared' } };
    const named = fromNginx([ingress('web', 'a.example.com', '/', listed)], settings);
    expect(
      ofKind(named.objects, 'AuthorizationPolicy').map(({ metadata, spec }) => [
        metadata.namespace,
        spec.targetRefs[0].name,
      ]),
    ).toEqual([['edge', 'shared']]);
    expect(codes(named.report)).toContain('client-address-hidden');
    expect(blockers(fromNginx([ingress('web', undefined, '/', listed)], settings).report)).toContain(
      'gateway-policy-closed',
    );
  });

  test.each([
    [{ paths: ['/admin*'] }, ['/admin', '/admin/a', '/administer'], ['/adm', '/a/admin']],
    [{ notPaths: ['/health*', '/api/pub*'] }, ['/', '/api/a', '/api'], ['/healthz', '/health/a', '/api/public']],
    [{ paths: ['*.php', '/wp-*'] }, ['/a.php', '/api/a.php', '/wp-login'], ['/', '/api/a', '/a.phps']],
    [{ paths: ['*/actuator'] }, ['/actuator', '/api/actuator', '/api/a/actuator'], ['/api/', '/actuator/a']],
  ])('says %j again, beside open paths', (operation, guarded, open) => {
    const split = routes('web', 'a.example.com', { match: [{ uri: { prefix: '/api/' } }], ...to('api') }, to('web'));
    const { verdict, serves } = converted([gateway, split, service('web'), service('api'), deny(operation)]);
    const served = (client) => [...guarded, ...open].filter((path) => serves(web + path, client));
    expect([verdict, served(stranger), served(office)]).toEqual(['equivalent', open, [...guarded, ...open]]);
  });

  test('needs the mesh to merge slashes as nginx did, and the remedy says so', () => {
    const input = [ingress('web', 'a.example.com', '/'), ingress('web', 'a.example.com', '/admin', listed)];
    input[1].metadata.name = 'admin';
    const { remedy } = fromNginx(input).report.findings.find(({ code }) => code === 'path-bypass-closed');
    const [setting] = /[A-Z_]{9,}/.exec(remedy);
    const mesh = object('install.istio.io/v1alpha1', 'IstioOperator', 'mesh', {
      meshConfig: { pathNormalization: { normalization: setting } },
    });
    const { report, serves } = fromNginx([...input, mesh]);
    expect([blockers(report), serves(web), serves(`${web}//admin`)]).toEqual([[], true, false]);
  });
});

describe('a policy for the whole mesh', () => {
  const root = (spec) => object('security.istio.io/v1', 'AuthorizationPolicy', 'root', spec, 'istio-system');
  const inside = { rules: [{ from: [{ source: { namespaces: ['*'] } }] }] };

  test.each([{}, inside])('that denies by default, %j, is lifted from the new Gateway but for its guards', (spec) => {
    const own = policy({ rules: [{ from: [{ source: { ipBlocks: [range] } }] }] });
    const result = converted([...estate, root(spec), own]);
    expect([result.verdict, result.serves(web, office), result.serves(web)]).toEqual(['equivalent', true, false]);
    expect(policies(result).find(({ action }) => action === 'ALLOW').rules).toEqual([{}]);
  });

  test('that admits some clients from outside is not lifted, but named', () => {
    const offices = root({ rules: [{ from: [{ source: { ipBlocks: [range] } }] }] });
    const result = fromNginx([ingress('web', 'a.example.com', '/'), offices]);
    expect([codes(result.report).includes('standing-policy-applies'), policies(result)]).toEqual([true, []]);
  });

  test("is not lifted from another's Gateway", () => {
    const result = fromNginx([ingress('web', 'a.example.com', '/'), root({})], {
      gateway: { attachTo: 'edge/shared' },
    });
    expect([codes(result.report).includes('standing-policy-applies'), policies(result)]).toEqual([true, []]);
  });
});

describe("a policy of a backend's pods", () => {
  const principals = ['cluster.local/ns/istio-system/sa/istio-ingressgateway-service-account'];
  const onPods = (app, action, ...rules) =>
    object('security.istio.io/v1', 'AuthorizationPolicy', app, { selector: { matchLabels: { app } }, action, rules });
  const metrics = (source) => ({ from: [{ source }], to: [{ operation: { paths: ['/metrics'] } }] });

  test.each([{ principals }, { namespaces: ['istio-system'] }])('that refuses %j refuses on any target', (source) => {
    for (const target of ['istio', 'envoy-gateway']) {
      const { serves, report } = converted([...estate, onPods('web', 'DENY', metrics(source))], target);
      expect([serves(web), serves(`${web}/metrics`), blockers(report)]).toEqual([true, false, []]);
    }
  });

  test.each([
    ['other pods', onPods('api', 'DENY', metrics({ principals }))],
    ['other clients', onPods('web', 'DENY', metrics({ namespaces: ['batch'] }))],
  ])('changes nothing if it is about %s', (_, other) => {
    expect(converted([...estate, other]).isOpen(`${web}/metrics`)).toBe(true);
  });

  test.each([
    ['sees a rewritten path', { rewrite: { uri: '/v1/' } }, onPods('web', 'DENY', metrics({ principals }))],
    ['admits all but the gateway', {}, onPods('web', 'ALLOW', { from: [{ source: { notPrincipals: principals } }] })],
  ])('closes the rule if it %s', (_, route, guard) => {
    const input = [gateway, routes('web', 'a.example.com', { ...route, ...to('web') }), service('web'), guard];
    expect(blockers(converted(input).report)).toEqual(['guard-closed']);
  });

  test('that admits only the old gateway names the principal to add', () => {
    const admitting = (...more) =>
      converted([...estate, onPods('web', 'ALLOW', { from: [{ source: { principals: [...principals, ...more] } }] })]);
    const { report, verdict } = admitting();
    const [{ detail }] = report.findings.find(({ code }) => code === 'backend-refuses-gateway').locations;
    expect([verdict, detail, admitting(detail).verdict]).toEqual([
      'undecided',
      'cluster.local/ns/gateway-system/sa/shared-istio',
      'equivalent',
    ]);
  });
});

test.each([
  ["the pods' port, which may be either", { ports: ['8080'] }, 'policy-may-not-apply'],
  ['a host only with its port', { hosts: ['a.example.com:80'] }, 'host-port-unguarded'],
])('an allow list for %s guards the host', (_, operation, code) => {
  const { report, serves } = converted([...estate, deny(operation)]);
  expect([codes(report), serves(web, office), serves(web)]).toEqual([expect.arrayContaining([code]), true, false]);
});

test.each([
  ['istio.stats', true],
  ['envoy.filters.http.compressor', true],
  ['envoy.filters.http.lua', false],
])('beside an EnvoyFilter that adds %s, a rule is open: %s', (name, isOpen) => {
  const configPatches = [{ applyTo: 'HTTP_FILTER', patch: { operation: 'INSERT_BEFORE', value: { name } } }];
  const filter = object(networking, 'EnvoyFilter', 'filter', { configPatches }, 'istio-system');
  expect(converted([...estate, filter]).serves(web)).toBe(isOpen);
});

test('verify finds VirtualServices equivalent to their conversion, and not to one that lacks a guard', () => {
  const after = stream(converted(estate).objects, service('web'), service('api'));
  const verdict = (...before) =>
    verify(stream(before), after, { settings: { exposure: 'public' } }).verification.verdict;
  expect([verdict(...estate), verdict(...estate, deny({}))]).toEqual(['equivalent', 'different']);
});

test('a bare 403 is the same on Envoy Gateway', () => {
  const refusal = { match: [{ uri: { prefix: '/admin' } }], directResponse: { status: 403 } };
  const input = [gateway, routes('web', 'a.example.com', refusal, to('web')), service('web')];
  const { report, serves } = converted(input, 'envoy-gateway');
  expect([blockers(report), serves(`${web}/admin`)]).toEqual([[], false]);
});

describe.each([
  ['istio', true],
  ['openshift-default', false],
  ['approuting-istio', false],
])('the class %s', (name, hasPolicies) => {
  const settings = { istio: { class: name } };

  test(`${hasPolicies ? 'carries' : 'closes'} an allow list`, () => {
    const result = fromNginx([ingress('web', 'a.example.com', '/', { ...listed, affinity: 'cookie' })], settings);
    const ownKinds = result.objects.filter(({ apiVersion }) => apiVersion.includes('istio.io'));
    expect([result.classes, result.serves(web, office), result.serves(web), ownKinds.length > 0]).toEqual([
      [name],
      hasPolicies,
      false,
      hasPolicies,
    ]);
  });

  test('keeps private routes private', () => {
    const result = fromNginx([ingress('web', 'a.example.com', '/')], { ...settings, exposure: 'private' });
    const [{ metadata, spec }] = ofKind(result.objects, 'Gateway');
    expect([blockers(result.report), { ...metadata.annotations, ...spec.infrastructure.annotations }]).toEqual([
      [],
      name === 'approuting-istio'
        ? { 'service.beta.kubernetes.io/azure-load-balancer-internal': 'true' }
        : { 'networking.istio.io/service-type': 'ClusterIP' },
    ]);
  });
});

test("a Gateway's own annotations reach its Service, and so guard its routes", () => {
  const { objects } = converted(estate);
  const annotations = { 'service.beta.kubernetes.io/load-balancer-source-ranges': range };
  const input = objects.map((one) =>
    one.kind === 'Gateway' ? { ...one, metadata: { ...one.metadata, annotations } } : one,
  );
  const outcomes = trace(
    stream(input),
    [office, stranger].map((clientIp) => ({ url: web, clientIp })),
  );
  expect(outcomes.map(({ action }) => action)).toEqual(['forward', 'deny']);
});

test.each([
  ['the port of a host', /\n *- a\.example\.com:\*/],
  ["the client's address", /externalTrafficPolicy: "Local"/],
])('a policy that loses %s is not equivalent', (_, lost) => {
  const { yaml } = fromNginx([ingress('web', 'a.example.com', '/', listed)]);
  const verdict = (after) => verify(yaml, after).verification.verdict;
  expect([verdict(yaml), verdict(yaml.replace(lost, ''))]).toEqual(['equivalent', 'undecided']);
});

test('a subset closes its rule until the input shows its pods', () => {
  const split = routes('web', 'a.example.com', {
    route: [{ destination: { host: 'web', subset: 'v1', port: { number: 80 } } }],
  });
  const rule = object(networking, 'DestinationRule', 'web', {
    host: 'web',
    subsets: [{ name: 'v1', labels: { version: 'v1' } }],
  });
  expect(blockers(convert(stream(gateway, split, rule), { to: 'gateway' }).report)).toContain('guard-closed');
  const { objects } = convert(stream(gateway, split, rule, service('web')), { to: 'gateway' });
  expect(ofKind(objects, 'Service').map(({ spec }) => spec.selector)).toEqual([{ app: 'web', version: 'v1' }]);
});
