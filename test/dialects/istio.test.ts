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
    ['a port that may be the pods', deny({ ports: ['8080'] })],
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

  test('is named where one that stays would refuse its clients', () => {
    const nothing = object('security.istio.io/v1', 'AuthorizationPolicy', 'nothing', {}, 'istio-system');
    const { report } = fromNginx([ingress('web', 'a.example.com', '/'), nothing]);
    expect([codes(report).includes('standing-policy-applies'), blockers(report)]).toEqual([true, []]);
  });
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
