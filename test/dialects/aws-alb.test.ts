// What is written for an ALB. corpus/cases/aws-alb has how its input is read.
import { describe, expect, test } from 'vitest';
import { convert, trace } from '../../src/index.ts';
import { edge, gatewayObject, httpRoute, ingress, nginx, object } from '../support/ingresses.ts';
import { blockers, codes, ofKind, service, stream } from '../support/manifests.ts';
import { outcomesAfter } from '../support/outcomes.ts';

const certificate = 'arn:aws:acm:eu-west-1:111122223333:certificate/shop';
const webAcl = 'arn:aws:wafv2:eu-west-1:111122223333:regional/webacl/shop/1';

function converted(from, manifests, own = {}, others = {}) {
  const input = stream(manifests);
  const options = { from, to: 'aws-alb', settings: { exposure: 'public', 'aws-alb': own, ...others } };
  const { objects, report } = convert(input, options);
  expect(codes(report)).not.toContain('unexplained-difference');
  const ask = (...requests) =>
    outcomesAfter(
      input,
      objects,
      requests.map((one) => (one.url ? one : { url: one })),
      options,
    );
  const specs = (kind) => ofKind(objects, kind).map(({ spec }) => spec);
  return { objects, report, specs, ask, actions: (...requests) => ask(...requests).map(({ action }) => action) };
}

const fromNginx = (name, annotations, more) =>
  ingress(name, { className: 'nginx', annotations: nginx(annotations), ...more });
const alb = (name, annotations, more) =>
  ingress(name, {
    className: 'alb',
    annotations: Object.fromEntries(
      Object.entries(annotations).map(([key, value]) => [`alb.ingress.kubernetes.io/${key}`, value]),
    ),
    ...more,
  });
const config = (kind, name, spec) => object('gateway.k8s.aws/v1', `${kind}Configuration`, name, spec);
const parametersRef = { group: 'gateway.k8s.aws', kind: 'LoadBalancerConfiguration', name: 'edge' };
const http = { name: 'http', port: 80, protocol: 'HTTP' };
const https = { name: 'https', port: 443, protocol: 'HTTPS', tls: { certificateRefs: [{ name: 'site' }] } };
const ranges = (count) => Array.from({ length: count }, (_, index) => `10.${index * 2}.0.0/16`).join();
const clients = (url, ...addresses) => addresses.map((clientIp) => ({ url, clientIp }));

describe('allow lists', () => {
  const url = 'http://a.example.com/admin';
  const guarded = (annotations) => [
    fromNginx('a', annotations, { paths: ['/admin'] }),
    fromNginx('b', {}, { host: 'a.example.com' }),
  ];

  test('one is split over rules of five values, and other clients reach no broader rule', () => {
    const { specs, actions } = converted('ingress-nginx', guarded({ 'whitelist-source-range': ranges(5) }));
    const sizes = specs('ListenerRuleConfiguration').flatMap(
      ({ conditions }) => conditions?.[0].sourceIPConfig.values.length ?? [],
    );
    expect(sizes).toEqual([2, 2, 1]);
    expect(actions(...clients(url, '10.0.0.1', '10.8.0.1', '10.1.0.1'))).toEqual(['forward', 'forward', 'deny']);
  });

  test('a deny list names the clients that it refuses', () => {
    const { specs, actions } = converted('ingress-nginx', guarded({ 'denylist-source-range': '10.0.0.0/8' }));
    expect(specs('ListenerRuleConfiguration')).toHaveLength(1);
    expect(actions(...clients(url, '10.0.0.1', '192.0.2.1'))).toEqual(['deny', 'forward']);
  });

  test('one that no route can hold closes its rule', () => {
    const { report, actions } = converted('ingress-nginx', guarded({ 'whitelist-source-range': ranges(31) }));
    expect(blockers(report)).toContain('allow-list-closed');
    expect(actions(...clients(url, '10.0.0.1', '192.0.2.1'))).toEqual(['error', 'error']);
  });

  test('inbound-cidrs stay in the security group', () => {
    const { specs } = converted('aws-alb', [alb('a', { 'inbound-cidrs': ranges(40) })]);
    expect(specs('LoadBalancerConfiguration')[0].sourceRanges).toHaveLength(40);
    expect(specs('ListenerRuleConfiguration')).toEqual([]);
  });

  test('routing by address is named, and lets no client past', () => {
    const condition = JSON.stringify([{ field: 'source-ip', sourceIpConfig: { values: ['10.0.0.0/8'] } }]);
    const group = { 'group.name': 'g' };
    const input = [alb('a', { ...group, 'conditions.a': condition }), alb('b', group, { host: 'a.example.com' })];
    const { report, actions } = converted('aws-alb', input);
    expect(blockers(report)).toEqual(['source-ip-falls-through']);
    expect(actions(...clients(url, '10.0.0.1', '192.0.2.1'))).toEqual(['forward', 'deny']);
  });
});

describe('guards of a load balancer', () => {
  const firewall = (name, id) =>
    object('alb.networking.azure.io/v1', 'WebApplicationFirewallPolicy', name, {
      targetRef: { group: 'gateway.networking.k8s.io', kind: 'HTTPRoute', name },
      webApplicationFirewall: { id },
    });
  const azure = [edge('azure-alb-external'), httpRoute('a'), httpRoute('b'), firewall('a', 'staff')];

  test("another platform's firewall closes its rule, or with a web ACL gets a Gateway of its own", () => {
    const urls = ['http://a.example.com/', 'http://b.example.com/'];
    expect(converted('azure', azure).actions(...urls)).toEqual(['error', 'forward']);
    const { report, ask } = converted('azure', azure, { webAcls: { staff: webAcl } });
    expect(ask(...urls).map(({ guards }) => guards)).toEqual([[`firewall policy ${webAcl}`], undefined]);
    expect(codes(report)).toContain('aws-resource-needed');
  });

  test('of two web ACLs on one host, the second closes its rule', () => {
    const second = httpRoute('b', { matches: [{ path: { value: '/b' } }] });
    second.spec.hostnames = ['a.example.com'];
    const input = [azure[0], httpRoute('a'), second, firewall('a', 'staff'), firewall('b', 'guests')];
    const { report, actions } = converted('azure', input, { webAcls: { staff: webAcl, guests: `${webAcl}2` } });
    expect(blockers(report)).toEqual(['guard-closed']);
    expect(actions('http://a.example.com/', 'http://a.example.com/b').sort()).toEqual(['error', 'forward']);
  });

  test('client certificates need a trust store', () => {
    const tls = { spec: { tls: [{ hosts: ['a.example.com'], secretName: 'site' }] } };
    const input = [fromNginx('a', { 'auth-tls-secret': 'shop/ca', 'auth-tls-verify-client': 'on' }, tls)];
    expect(blockers(converted('ingress-nginx', input).report)).toContain('guard-closed');
    const { specs, actions } = converted('ingress-nginx', input, { trustStores: { 'shop/a': 'clients' } });
    expect(specs('LoadBalancerConfiguration')[0].listenerConfigurations).toEqual([
      { protocolPort: 'HTTPS:443', mutualAuthentication: { mode: 'verify', trustStore: 'clients' } },
    ]);
    expect(actions('https://a.example.com/')).toEqual(['deny']);
  });

  test.each([
    [{ 'security-groups': 'sg-1' }, { securityGroups: ['sg-1'] }],
    [{ 'security-group-prefix-lists': 'pl-1' }, { sourceRanges: [], securityGroupPrefixes: ['pl-1'] }],
    [{ 'wafv2-acl-arn': webAcl }, { wafV2: { webACL: webAcl } }],
    [{}, { scheme: 'internal' }],
  ])('%j comes back to an ALB, and closes its rule on a plain Ingress', (annotations, spec) => {
    const input = [alb('a', annotations)];
    expect(converted('aws-alb', input).specs('LoadBalancerConfiguration')).toMatchObject([spec]);
    expect(blockers(convert(stream(input), { to: 'ncp' }).report).join()).toMatch(/-closed/);
  });

  test('a Gateway keeps its guards and certificates where no route in the input uses them', () => {
    const spec = {
      scheme: 'internet-facing',
      sourceRanges: ['10.0.0.0/8'],
      wafV2: { webACL: webAcl },
      listenerConfigurations: [
        {
          protocolPort: 'HTTPS:443',
          defaultCertificate: certificate,
          mutualAuthentication: { mode: 'verify', trustStore: 'clients' },
        },
      ],
    };
    const route = httpRoute('a', { backendRefs: undefined });
    route.spec.parentRefs[0].sectionName = 'http';
    const gateway = edge('alb', { infrastructure: { parametersRef }, listeners: [http, { ...https, tls: undefined }] });
    const hosts = { hosts: { 'a.example.com': 'b.example.com' } };
    const { specs } = converted('aws-alb', [gateway, config('LoadBalancer', 'edge', spec), route], {}, hosts);
    expect(specs('LoadBalancerConfiguration')).toEqual([spec]);
  });

  test('parameters that the input lacks close every rule elsewhere', () => {
    const input = stream(edge('alb', { infrastructure: { parametersRef } }), httpRoute('a'));
    expect(blockers(convert(input, { to: 'envoy-gateway' }).report)).toContain('guard-closed');
  });

  test('until the exposure is decided, no scheme is written and no class exists', () => {
    const { objects, specs } = converted('ingress-nginx', [fromNginx('a', {})], {}, { exposure: undefined });
    expect(specs('Gateway')[0].gatewayClassName).toBe('choose-exposure-for-aws-alb');
    expect([specs('LoadBalancerConfiguration'), ofKind(objects, 'GatewayClass')]).toEqual([[{}], []]);
  });
});

test('a token check is closed on plain HTTP, where an ALB would skip it', () => {
  const provider = { name: 'id', issuer: 'https://id.example.com', remoteJWKS: { uri: 'https://id.example.com/keys' } };
  const policy = object('gateway.envoyproxy.io/v1alpha1', 'SecurityPolicy', 'a', {
    targetRefs: [{ group: 'gateway.networking.k8s.io', kind: 'HTTPRoute', name: 'a' }],
    jwt: { providers: [provider] },
  });
  const { actions } = converted('envoy-gateway', [edge('eg', { listeners: [http, https] }), httpRoute('a'), policy]);
  const withToken = { url: 'https://a.example.com/', headers: { authorization: 'Bearer x' } };
  expect(actions('http://a.example.com/', 'https://a.example.com/', withToken)).toEqual(['error', 'deny', 'forward']);
});

describe('spelling', () => {
  const written = (rule) => converted('gateway', [edge('any'), httpRoute('a', rule)]);
  const ruleOf = (rule) => written(rule).specs('HTTPRoute')[0].rules[0];

  test.each([
    ['a,b', { type: 'Exact', value: 'a\\,b' }],
    ['*/*', { type: 'RegularExpression', value: '^\\*/\\*$' }],
  ])('the header value %s', (value, expected) => {
    expect(ruleOf({ matches: [{ headers: [{ name: 'accept', value }] }] }).matches[0].headers).toMatchObject([
      expected,
    ]);
  });

  test.each([
    [
      [3000, 1000],
      [3, 1],
    ],
    [
      [100_000, 1],
      [999, 1],
    ],
  ])('the weights %j', (weights, expected) => {
    const backendRefs = weights.map((weight, index) => ({ name: `v${index}`, port: 80, weight }));
    expect(ruleOf({ backendRefs }).backendRefs.map(({ weight }) => weight)).toEqual(expected);
  });

  const path = { type: 'ReplacePrefixMatch', replacePrefixMatch: '/new' };

  test('a new prefix for / keeps its slash', () => {
    const [outcome] = written({ filters: [{ type: 'URLRewrite', urlRewrite: { path } }] }).ask(
      'http://a.example.com/x',
    );
    expect(outcome.path).toBe('/new/x');
  });

  test('a redirect that changes only a prefix is closed', () => {
    const filters = [{ type: 'RequestRedirect', requestRedirect: { path } }];
    expect(blockers(written({ backendRefs: undefined, filters }).report)).toEqual(['redirect-unsupported']);
  });

  test('a rule of six values is not written', () => {
    const headers = ['a', 'b', 'c'].map((name) => ({ name, value: '1' }));
    const rules = [
      { matches: [{ path: { value: '/x' }, headers }], backendRefs: [{ name: 'a', port: 80 }] },
      { backendRefs: [{ name: 'b', port: 80 }] },
    ];
    const route = gatewayObject('HTTPRoute', 'a', { parentRefs: [{ name: 'edge' }], rules });
    const { report, actions } = converted('gateway', [edge('any'), route]);
    expect(blockers(report)).toEqual(['match-unsupported']);
    expect(actions('http://a.example.com/')).toEqual(['forward']);
  });
});

describe('target groups', () => {
  test('routes that differ on one Service get an entry each, and no copy of it', () => {
    const input = [
      fromNginx('a', { 'backend-protocol': 'HTTPS' }, { to: 'web' }),
      fromNginx('b', {}, { to: 'web' }),
      service('web'),
    ];
    const { objects, specs, ask } = converted('ingress-nginx', input);
    expect(specs('TargetGroupConfiguration')[0].routeConfigurations).toHaveLength(2);
    expect(ofKind(objects, 'Service')).toEqual([]);
    expect(ask('http://a.example.com/', 'http://b.example.com/').map(({ backendTls }) => backendTls)).toEqual([
      true,
      false,
    ]);
  });

  test('the configuration that a Service has already gets the entries', () => {
    const theirs = config('TargetGroup', 'theirs', {
      targetReference: { name: 'a' },
      defaultConfiguration: { protocol: 'HTTPS' },
    });
    const { objects, ask } = converted('ingress-nginx', [fromNginx('a', {}), theirs]);
    expect(ofKind(objects, 'TargetGroupConfiguration').map(({ metadata }) => metadata.name)).toEqual(['theirs']);
    expect(ask('http://a.example.com/')[0].backendTls).toBe(false);
  });

  test('gRPC on both schemes gets a route for each, so that HTTPS keeps its protocol', () => {
    const spec = { tls: [{ hosts: ['a.example.com'], secretName: 'site' }] };
    const { specs, report } = converted('ingress-nginx', [
      fromNginx('a', { 'backend-protocol': 'GRPC', 'ssl-redirect': 'false' }, { spec }),
    ]);
    expect(specs('HTTPRoute').map(({ parentRefs }) => parentRefs.length)).toEqual([1, 1]);
    expect(specs('TargetGroupConfiguration')[0].defaultConfiguration.protocolVersion).toBe('GRPC');
    expect(blockers(report)).toEqual(['backend-unsupported']);
  });

  test("an Ingress's default health check is spelt out for a Gateway", () => {
    const { specs, report } = converted('aws-alb', [alb('a', {}), service('a')]);
    expect(specs('TargetGroupConfiguration')[0].defaultConfiguration.healthCheckConfig.matcher).toEqual({
      httpCode: '200',
    });
    expect(report.verification.verdict).toBe('equivalent');
  });
});

describe('quotas', () => {
  const apps = (count, more = () => ({})) =>
    Array.from({ length: count }, (_, index) => fromNginx(`app${index}`, {}, more(index)));

  test('hosts past the quota of rules go to another Gateway', () => {
    const { specs, actions } = converted('ingress-nginx', apps(5), { ruleQuota: 2, certificates: [certificate] });
    expect(specs('Gateway')).toHaveLength(3);
    expect(actions('http://app0.example.com/', 'http://app4.example.com/')).toEqual(['forward', 'forward']);
  });

  test('so do hosts past the quota of certificates, unless a setting names them', () => {
    const input = apps(4, (index) => ({
      spec: { tls: [{ hosts: [`app${index}.example.com`], secretName: `app${index}` }] },
    }));
    expect(converted('ingress-nginx', input, { certificateQuota: 1 }).specs('Gateway')).toHaveLength(2);
    expect(
      converted('ingress-nginx', input, { certificateQuota: 1, certificates: [certificate] }).specs('Gateway'),
    ).toHaveLength(1);
  });

  test('HTTPS with no host and no certificate is a blocker', () => {
    const route = gatewayObject('HTTPRoute', 'a', {
      parentRefs: [{ name: 'edge' }],
      rules: [{ backendRefs: [{ name: 'a', port: 80 }] }],
    });
    expect(blockers(converted('gateway', [edge('any', { listeners: [https] }), route]).report)).toEqual([
      'acm-certificate-unknown',
    ]);
  });
});

test("an NLB's Gateway is not read as an ALB's", () => {
  const nlb = gatewayObject('GatewayClass', 'nlb', { controllerName: 'gateway.k8s.aws/nlb' }, { namespace: undefined });
  const input = stream(nlb, edge('nlb'), httpRoute('a'), config('LoadBalancer', 'other', { scheme: 'internal' }));
  expect(trace(input, [{ url: 'http://a.example.com/' }])[0].guards).toBeUndefined();
});
