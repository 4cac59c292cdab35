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

  const office = JSON.stringify([{ field: 'source-ip', sourceIpConfig: { values: ['10.0.0.0/8'] } }]);
  const answering = (name, statusCode, messageBody, annotations, more) => {
    const action = JSON.stringify({ type: 'fixed-response', fixedResponseConfig: { statusCode, messageBody } });
    const one = alb(
      name,
      { 'group.name': 'g', [`actions.${name}`]: action, ...annotations },
      { host: 'a.example.com', ...more },
    );
    one.spec.rules[0].http.paths[0].backend.service.port = { name: 'use-annotation' };
    return one;
  };

  test('the clients outside it keep their maintenance page', () => {
    const input = [alb('a', { 'group.name': 'g', 'conditions.a': office }), answering('b', '503', 'Back soon')];
    const { specs, report } = converted('aws-alb', input);
    expect(specs('ListenerRuleConfiguration').flatMap(({ actions = [] }) => actions)).toEqual([
      { type: 'fixed-response', fixedResponseConfig: { statusCode: 503, messageBody: 'Back soon' } },
    ]);
    expect(report.verification.verdict).toBe('equivalent');
    expect(codes(convert(stream(input), { to: 'envoy-gateway' }).report)).toContain('setting-lost');
  });

  test('one that an earlier rule empties refuses everyone', () => {
    const input = [
      answering('a', '403', undefined, { 'conditions.a': office }),
      alb('b', { 'group.name': 'g', 'conditions.b': office }, { host: 'a.example.com' }),
    ];
    expect(converted('aws-alb', input).actions(...clients(url, '10.0.0.1', '192.0.2.1'))).toEqual(['deny', 'deny']);
  });

  test('a deny list on a pattern that cuts across a later rule is named', () => {
    const scripts = answering('a', '403', undefined, { 'conditions.a': office });
    Object.assign(scripts.spec.rules[0].http.paths[0], { path: '/*.php', pathType: 'ImplementationSpecific' });
    const input = [scripts, alb('b', { 'group.name': 'g' }, { host: 'a.example.com', paths: ['/admin'] })];
    expect(blockers(converted('aws-alb', input).report)).toEqual(['listener-rule-unread']);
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

describe("a class's own configuration", () => {
  const check = JSON.stringify([{ port: 443, mode: 'verify', trustStore: 'clients' }]);
  const inClass = (name, spec, annotations) => {
    const parameters = { ...parametersRef, namespace: 'shop' };
    const ofClass = { controllerName: 'gateway.k8s.aws/alb', parametersRef: parameters };
    return converted('aws-alb', [
      gatewayObject('GatewayClass', name, ofClass, { namespace: undefined }),
      config('LoadBalancer', 'edge', spec),
      alb('a', { scheme: 'internet-facing', 'certificate-arn': certificate, ...annotations }),
    ]);
  };

  test.each([
    ['aws-alb-internal', { scheme: 'internet-facing' }, { scheme: 'internal' }],
    ['aws-alb', { wafV2: { webACL: `${webAcl}2` } }, { 'wafv2-acl-arn': webAcl }],
    ['aws-alb', { securityGroups: ['sg-2'] }, { 'security-groups': 'sg-1' }],
    ['aws-alb', { listenerConfigurations: [{ protocolPort: 'HTTPS:443' }] }, { 'mutual-authentication': check }],
  ])('%s with %j closes the rule of %j, unless it prefers the Gateway', (name, spec, annotations) => {
    const { report, specs } = inClass(name, spec, annotations);
    expect([blockers(report), specs('HTTPRoute')[0].rules[0].backendRefs]).toEqual([['guard-closed'], undefined]);
    expect(blockers(inClass(name, { ...spec, mergingMode: 'prefer-gateway' }, annotations).report)).toEqual([]);
  });

  test('its source ranges leave an allow list to the rules', () => {
    const { report, specs } = inClass('aws-alb', { sourceRanges: ['0.0.0.0/0'] }, { 'inbound-cidrs': '10.0.0.0/8' });
    expect(specs('ListenerRuleConfiguration')[0].conditions[0].sourceIPConfig.values).toEqual(['10.0.0.0/8']);
    expect(report.verification.verdict).toBe('equivalent');
  });

  test('a guard that it adds is a difference', () => {
    const { differences } = inClass('aws-alb', { sourceRanges: ['10.0.0.0/8'] }, {}).report.verification;
    expect(differences.map(({ finding }) => finding)).toEqual(['class-settings-apply']);
  });
});

describe('annotations as they are found', () => {
  const login = {
    'auth-type': 'cognito',
    'auth-idp-cognito': '{"userPoolARN":"arn:pool","userPoolClientID":"id","userPoolDomain":"shop"}',
  };
  const both = { 'certificate-arn': certificate, 'listen-ports': '[{"HTTP":80},{"HTTPS":443}]' };

  test.each([
    { 'force-ssl-redirect': 'true' },
    { 'enable-frontend-nlb': 'false' },
    { 'dry-run-plan': '{}' },
    { 'wafv2-acl-name': '' },
  ])('%j closes nothing', (annotations) => {
    const input = [
      alb('a', { 'group.name': 'g', ...annotations }),
      alb('b', { 'group.name': 'g', 'wafv2-acl-name': 'none' }),
    ];
    expect(converted('aws-alb', input).actions('http://a.example.com/')).toEqual(['forward']);
  });

  test('a certificate that was made for the Ingress is needed again', () => {
    const { report, actions } = converted('aws-alb', [alb('a', { 'create-acm-cert': 'true' })]);
    expect(actions('https://a.example.com/')).toEqual(['forward']);
    expect(codes(report)).toContain('acm-certificate-needed');
  });

  test('group.order settles two rules with one match, whatever their age', () => {
    const input = [
      alb('a', { 'group.name': 'g', 'group.order': '2', ...both, ...login }),
      alb('b', { 'group.name': 'g', 'group.order': '1', ...both }, { host: 'a.example.com' }),
    ];
    const { report, actions } = converted('aws-alb', input);
    expect([blockers(report), actions('https://a.example.com/')]).toEqual([[], ['forward']]);
  });

  test('a login behind actions.ssl-redirect is not open on plain HTTP', () => {
    const redirectConfig = { protocol: 'HTTPS', port: '443', statusCode: 'HTTP_301' };
    const one = alb('a', { ...both, ...login, 'actions.up': JSON.stringify({ type: 'redirect', redirectConfig }) });
    expect(codes(converted('aws-alb', [one]).report)).toContain('login-skipped-on-http');
    const { paths } = one.spec.rules[0].http;
    paths.unshift({ ...paths[0], backend: { service: { name: 'up', port: { name: 'use-annotation' } } } });
    expect(codes(converted('aws-alb', [one]).report)).not.toContain('login-skipped-on-http');
  });

  test.each([
    ['^/api/?(.*)$', '/$1', ['/', '/x']],
    ['^/api/?', '/v1/', ['/v1/', '/v1/x']],
    ['^/api(.*)$', '$1', ['/', '/x']],
  ])('the transform %s to %s replaces a prefix', (regex, replace, expected) => {
    const transform = JSON.stringify([{ type: 'url-rewrite', urlRewriteConfig: { rewrites: [{ regex, replace }] } }]);
    const { ask } = converted('aws-alb', [alb('a', { 'transforms.a': transform }, { paths: ['/api'] })]);
    expect(ask('http://a.example.com/api', 'http://a.example.com/api/x').map(({ path }) => path)).toEqual(expected);
  });

  test('a load balancer that cannot be built keeps its scheme', () => {
    const input = [alb('a', { scheme: 'internet-facing', 'inbound-cidrs': '$CIDRS' })];
    expect(codes(converted('aws-alb', input, {}, { exposure: undefined }).report)).not.toContain('exposure-needed');
  });
});

describe('a host that AWS refuses', () => {
  test('stops its load balancer', () => {
    expect(blockers(converted('aws-alb', [alb('a', {}, { host: 'a.k8s' })]).report)).toContain(
      'load-balancer-rejected',
    );
  });

  test('is left out, and what it guarded is closed on a broader host alone', () => {
    const guarded = httpRoute('a', { matches: [{ path: { value: '/admin' } }] });
    guarded.spec.hostnames = ['a.k8s'];
    const policy = object('gateway.envoyproxy.io/v1alpha1', 'SecurityPolicy', 'a', {
      targetRefs: [{ group: 'gateway.networking.k8s.io', kind: 'HTTPRoute', name: 'a' }],
      authorization: {
        defaultAction: 'Deny',
        rules: [{ action: 'Allow', principal: { clientCIDRs: ['10.0.0.0/8'] } }],
      },
    });
    const any = httpRoute('any');
    any.spec.hostnames = undefined;
    const { report, specs, actions } = converted('envoy-gateway', [edge('eg'), guarded, policy, httpRoute('b'), any]);
    expect(blockers(report)).toContain('match-unsupported');
    expect(specs('HTTPRoute').flatMap(({ hostnames = [] }) => hostnames)).not.toContain('a.k8s');
    const urls = ['http://a.k8s/admin', 'http://b.example.com/admin'];
    expect(actions(...urls)).toEqual(['error', 'forward']);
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

  test('instance targets need node ports', () => {
    const nodePorts = service('b');
    nodePorts.spec.type = 'NodePort';
    const input = [fromNginx('a', {}), fromNginx('b', {}), service('a'), nodePorts];
    const { specs, report } = converted('ingress-nginx', input, { targetType: 'instance' });
    expect(specs('TargetGroupConfiguration').map((spec) => spec.defaultConfiguration.targetType)).toEqual([
      'ip',
      'instance',
    ]);
    expect(blockers(report)).toEqual(['node-port-needed']);
    const own = (name) =>
      blockers(converted('aws-alb', [alb(name, { 'target-type': 'instance' }), service('a'), nodePorts]).report);
    expect([own('a'), own('b')]).toEqual([['load-balancer-rejected'], []]);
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

  test("a further Gateway gets the group's redirect to HTTPS", () => {
    const annotations = {
      'group.name': 'g',
      'certificate-arn': certificate,
      'listen-ports': '[{"HTTP":80},{"HTTPS":443}]',
      'ssl-redirect': '443',
    };
    const { specs, actions } = converted('aws-alb', [alb('a', annotations), alb('b', annotations)], { ruleQuota: 2 });
    expect(specs('Gateway').map(({ listeners }) => listeners.map(({ port }) => port))).toEqual([
      [80, 443],
      [80, 443],
    ]);
    expect(actions('http://b.example.com/')).toEqual(['redirect']);
  });

  test('with a rule for any host, it gets the guarded rules before that', () => {
    const office = JSON.stringify([{ field: 'source-ip', sourceIpConfig: { values: ['10.0.0.0/8'] } }]);
    const member = (name, paths, annotations) => alb(name, { 'group.name': 'g', ...annotations }, { paths });
    const input = [
      member('a', ['/x']),
      member('b', ['/x']),
      member('c', ['/x/admin'], { 'conditions.c': office }),
      member('d', ['/']),
    ];
    for (const { spec } of input.slice(2)) spec.rules[0].host = undefined;
    const { specs, report } = converted('aws-alb', input, { ruleQuota: 4 });
    expect(specs('HTTPRoute').map(({ parentRefs }) => parentRefs.length)).toEqual([1, 1, 2, 2]);
    expect(codes(report)).not.toContain('host-withheld');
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
