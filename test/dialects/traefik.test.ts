// What a real Traefik cannot show: findings, the controller's manifests, and the form of the output.
import { describe, expect, test } from 'vitest';
import { check, convert, trace, verify } from '../../src/index.ts';
import { edge, gatewayObject, httpRoute, ingress, nginx, object } from '../support/ingresses.ts';
import { allCodes, blockers, ofKind, service, stream } from '../support/manifests.ts';
import { outcomesAfter } from '../support/outcomes.ts';
import { conversion } from '../support/trust.ts';

const own = (kind, name, spec, metadata) => object('traefik.io/v1alpha1', kind, name, spec, metadata);
const middleware = (name, spec, metadata) => own('Middleware', name, spec, metadata);
const [host, url] = ['Host(`web.example.com`)', 'http://web.example.com/'];
const web = { name: 'web', port: 80 };
const routes = (list, spec = {}) =>
  own('IngressRoute', 'web', {
    entryPoints: ['web'],
    routes: list.map((route) => ({ match: host, services: [web], ...route })),
    ...spec,
  });
const named = (...names) => ({ middlewares: names.map((name) => ({ name })) });
const office = middleware('office', { ipAllowList: { sourceRange: ['198.51.100.0/24'] } });
const admin = { match: `${host} && PathPrefix(\`/admin\`)` };
const secure = (tls = {}) => ({ entryPoints: ['websecure'], tls: { secretName: 'site', ...tls } });
const findings = (input, options) => allCodes(check(stream(input, service('web')), options));
const elsewhere = (input, settings) => conversion([...input, service('web')], { to: 'envoy-gateway', settings });
const toTraefik = (input, settings) =>
  convert(stream(input), { to: 'traefik', settings: { exposure: 'public', ...settings } });
const rewritten = (input) => toTraefik([...input, service('web')], { traefik: { class: 'traefik' } });

const release = (values) =>
  object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'traefik', { chart: { spec: { chart: 'traefik' } }, values });
const deployment = (...args) =>
  object(
    'apps/v1',
    'Deployment',
    'traefik',
    { template: { spec: { containers: [{ name: 'proxy', image: 'traefik:v3.7.1', args }] } } },
    { namespace: 'traefik' },
  );
const running = (...args) =>
  deployment(
    '--entryPoints.web.address=:80',
    '--entryPoints.webSecure.address=:443',
    '--providers.kubernetescrd',
    '--providers.kubernetesgateway',
    ...args,
  );

describe('reading', () => {
  test.each([
    ['router-dropped', [routes([{}, { match: 'Hots(`a.test`)' }])]],
    ['router-dropped', [routes([{}, { ...admin, services: [{ ...web, namespace: 'blog' }] }]), running()]],
    [
      'router-dropped',
      [routes([{}]), { ...routes([{}], secure()), metadata: { name: 'b', namespace: 'shop' } }, running()],
    ],
    ['guarded-router-dropped', [routes([{}, { ...admin, ...named('office'), services: [] }]), office]],
    ['guarded-router-dropped', [routes([{ ...named('loop') }]), middleware('loop', { chain: named('loop') })]],
    ['rule-not-modelled', [routes([{}, { match: 'HostRegexp(`^web\\..+`)' }])]],
    ['rule-not-modelled', [routes([{}, { match: `${host} && ClientIP(\`10.0.0.0/8\`)` }])]],
    ['rule-not-modelled', [routes([{}], { entryPoints: ['lan'] })]],
    [
      'rule-not-modelled',
      [routes([{}], { entryPoints: ['lan'] }), release({ ports: { lan: { port: 9080, expose: { internal: true } } } })],
    ],
    ['rule-syntax-v2', [routes([{ match: 'Host(`a.test`, `b.test`)' }])]],
    ['priority-tie', [routes([{ priority: 5 }, { ...admin, priority: 5 }])]],
    [
      'service-settings-shared',
      [routes([{ services: [web, web] }, { ...admin, services: [{ ...web, scheme: 'h2c' }, web] }])],
    ],
    [
      'tls-options-ignored',
      [
        routes([{ match: 'PathPrefix(`/`)' }], secure({ options: { name: 'clients' } })),
        own('TLSOption', 'clients', { clientAuth: { secretNames: ['ca'] } }),
      ],
    ],
    [
      'layer-four-skipped',
      [routes([{}]), own('IngressRouteTCP', 'db', { routes: [{ match: 'HostSNI(`*`)', services: [web] }] })],
    ],
  ])('%s (%#)', (code, input) => {
    expect(findings(input)).toContain(code);
  });

  test.each([
    ['a plugin', [routes([named('a')]), middleware('a', { plugin: { bouncer: { enabled: true } } })]],
    ['a Middleware that the input lacks', [routes([named('a')])]],
    ["another provider's Middleware", [routes([named('login@file')])]],
    ['allowedHosts', [routes([named('a')]), middleware('a', { headers: { allowedHosts: ['a.test'] } })]],
    [
      'an allow list on X-Forwarded-For',
      [
        routes([named('a')]),
        middleware('a', { ipAllowList: { sourceRange: ['0.0.0.0/0'], ipStrategy: { depth: 1 } } }),
      ],
    ],
    ['the dashboard', [routes([{ services: [{ kind: 'TraefikService', name: 'api@internal' }] }])]],
    [
      'a failover',
      [
        routes([{ services: [{ kind: 'TraefikService', name: 'a' }] }]),
        own('TraefikService', 'a', { failover: { service: web, fallback: web } }),
      ],
    ],
  ])('%s closes its rule elsewhere, and comes back to Traefik', (_, input) => {
    expect(elsewhere(input).serves(url)).toBe(false);
    expect(rewritten(input).report.verification.differences).toEqual([]);
  });

  test.each([
    [
      'an entry point of the chart',
      [release({ ports: { web: { middlewares: ['shop-office@kubernetescrd'] } } }), office],
    ],
    [
      'an entry point of the workload',
      [running('--entrypoints.web.http.middlewares=shop-office@kubernetescrd'), office],
    ],
    ['source ranges', [release({ service: { loadBalancerSourceRanges: ['198.51.100.0/24'] } })]],
    ['a configuration file', [running('--configfile=/etc/traefik.yaml')]],
  ])('the controller guards every route by %s', (_, input) => {
    expect(elsewhere([routes([{}]), running()]).serves(url)).toBe(true);
    expect(elsewhere([routes([{}]), ...input]).serves(url)).toBe(false);
  });

  test('verify sees a Middleware that a route loses', () => {
    const [before, after] = [named('office'), {}].map((route) => stream(routes([route]), office, service('web')));
    expect(verify(before, after).verification.differences).toMatchObject([{ risk: 'guard-removed' }]);
  });
});

describe('from Traefik to Traefik', () => {
  const login = middleware('login', {
    forwardAuth: { address: 'http://login.shop.svc/check', authResponseHeaders: ['X-User'] },
  });
  const sending = (customRequestHeaders) => middleware('a', { headers: { customRequestHeaders } });
  const passwords = middleware('staff', { basicAuth: { secret: 'users', removeHeader: true } }, { namespace: 'edge' });
  const onIngress = (annotations) =>
    ingress('web', {
      className: 'traefik',
      annotations: { 'traefik.ingress.kubernetes.io/router.entrypoints': 'web', ...annotations },
    });
  const naming = (list) => onIngress({ 'traefik.ingress.kubernetes.io/router.middlewares': list });
  const same = (input) => {
    const converted = rewritten(input);
    expect([converted.report.verification.verdict, blockers(converted.report)]).toEqual(['equivalent', []]);
    return converted;
  };
  const specsOf = (input, kind) => ofKind(same(input).objects, kind).map(({ spec }) => spec);
  const filtersOf = (input) =>
    specsOf(input, 'HTTPRoute')[0].rules[0].filters?.map(({ type, extensionRef }) => extensionRef?.name ?? type);

  test.each([
    [sending({ 'X-User': '' }), ['web-forward-auth']],
    [sending({ 'X-Group': 'admins' }), ['web-headers', 'web-forward-auth', 'RequestHeaderModifier']],
    [middleware('a', { replacePath: { path: '/b' } }), ['web-replace-path', 'web-forward-auth']],
    [middleware('a', { errors: { status: ['401'], service: web } }), ['web-errors', 'web-forward-auth']],
  ])('$spec stays before a login', (first, filters) => {
    const [before, after] = [named('a', 'login'), named('login', 'a')].map((route) => [routes([route]), first, login]);
    expect(filtersOf(before)).toEqual(filters);
    expect(verify(stream(before, service('web')), stream(after, service('web'))).verification.verdict).not.toBe(
      'equivalent',
    );
  });

  test.each([
    [{ 'X-Group': 'admins' }, ['guard-closed']],
    [{ 'X-User': '', 'X-Forwarded-Proto': 'https' }, []],
  ])('elsewhere, %j before a login gives %j', (headers, codes) => {
    expect(blockers(elsewhere([routes([named('a', 'login')], secure()), sending(headers), login]).report)).toEqual(
      codes,
    );
  });

  test('a stripped prefix is proved the same', () => {
    same([routes([{ ...admin, ...named('a') }]), middleware('a', { stripPrefix: { prefixes: ['/admin'] } })]);
  });

  test('what an entry point applies is not applied twice', () => {
    const prefix = middleware('v1', { addPrefix: { prefix: '/v1' } }, { namespace: 'edge' });
    const traefik = running('--entrypoints.web.http.middlewares=edge-staff@kubernetescrd,edge-v1@kubernetescrd');
    expect(filtersOf([routes([{}]), traefik, passwords, prefix])).toBeUndefined();
    const further = [
      routes([named('a')]),
      middleware('a', { addPrefix: { prefix: '/a' } }),
      traefik,
      passwords,
      prefix,
    ];
    expect(blockers(rewritten(further).report)).toEqual(['rewrite-unsupported']);
  });

  test.each([
    ['passwords', [naming('edge-staff@kubernetescrd'), passwords]],
    ['an unseen Middleware', [naming('edge-login@kubernetescrd')]],
  ])('a chain reaches %s of another namespace, if Traefik allows it', (_, input) => {
    const { objects, report } = same(input);
    expect(allCodes(report)).toContain('traefik-option-needed');
    expect(ofKind(objects, 'HTTPRoute')[0].spec.rules.map(({ backendRefs }) => !!backendRefs)).toEqual([true, false]);
    expect(blockers(rewritten([...input, running()]).report)).toEqual(['guard-closed']);
  });

  test("an unseen Middleware of the Ingress's own namespace needs no option", () => {
    expect(specsOf([naming('shop-login@kubernetescrd'), running()], 'Middleware')).toEqual([{ chain: named('login') }]);
  });

  test('a plugin of another namespace is copied', () => {
    const spec = { plugin: { bouncer: { enabled: true } } };
    const input = [naming('edge-a@kubernetescrd'), middleware('a', spec, { namespace: 'edge' }), running()];
    expect(specsOf(input, 'Middleware')).toEqual([spec]);
  });

  test.each([
    [{ minVersion: 'VersionTLS13' }],
    [{ clientAuth: { secretNames: ['ca'], clientAuthType: 'VerifyClientCertIfGiven' } }],
  ])('the TLSOption %j is kept', (spec) => {
    expect(
      specsOf([routes([{}], secure({ options: { name: 'a' } })), own('TLSOption', 'a', spec)], 'TLSOption'),
    ).toEqual([spec]);
  });

  test("a host keeps the certificate in Traefik's store, and the class of its route", () => {
    const route = routes([{}], { entryPoints: ['websecure'], tls: {}, ingressClassName: 'traefik-external' });
    expect(same([route]).objects).toMatchObject([
      {
        kind: 'IngressRoute',
        metadata: { annotations: { 'kubernetes.io/ingress.class': 'traefik-external' } },
        spec: { tls: {} },
      },
    ]);
    const told = toTraefik([route, service('web')], { traefik: { class: 'traefik' }, defaultCertificate: 'shop/site' });
    expect(ofKind(told.objects, 'IngressRoute')).toEqual([]);
  });

  test('a backend keeps the default ServersTransport', () => {
    const input = [routes([{ services: [{ ...web, scheme: 'https' }] }])];
    expect(specsOf(input, 'TraefikService')).toEqual([{ weighted: { services: [{ ...web, scheme: 'https' }] } }]);
  });

  test('verify finds an Ingress the same as its Gateway API', () => {
    const input = [onIngress({}), service('web')];
    expect(verify(stream(input), stream(same([input[0]]).objects, service('web'))).verification.verdict).toBe(
      'equivalent',
    );
  });

  test.each([
    [
      'sslRedirect over TLS',
      true,
      [routes([named('a')], secure()), middleware('a', { headers: { sslRedirect: true } })],
    ],
    ['sslRedirect over HTTP', false, [routes([named('a')]), middleware('a', { headers: { sslRedirect: true } })]],
    ["Traefik 1's tuning", true, [onIngress({ 'traefik.ingress.kubernetes.io/redirect-permanent': 'true' })]],
    ["Traefik 1's login", false, [onIngress({ 'ingress.kubernetes.io/auth-type': 'basic' })]],
    ["the chart's crds", true, [routes([{}]), release({ crds: { enabled: false } })]],
  ])('elsewhere, a rule with %s serves: %s', (_, serves, input) => {
    expect(blockers(elsewhere(input).report)).toEqual(serves ? [] : ['guard-closed']);
  });
});

describe('writing', () => {
  const app = (name, annotations = {}, options = {}) =>
    ingress(name, { className: 'nginx', to: 'web', annotations: nginx(annotations), ...options });
  const plain = [app('web'), service('web')];
  const kindsOf = ({ objects }) =>
    objects
      .map(({ kind }) => kind)
      .filter((kind) => !/^(?:Namespace|Gateway|ReferenceGrant)$/.test(kind))
      .sort();
  const portsOf = ({ objects }) => ofKind(objects, 'Gateway')[0].spec.listeners.map(({ port }) => port);
  /** The host's own rule must beat a longer path of the wildcard. */
  const outranked = [
    edge('other'),
    httpRoute('web'),
    gatewayObject('HTTPRoute', 'all', {
      parentRefs: [{ name: 'edge' }],
      hostnames: ['*.example.com'],
      rules: [{ matches: [{ path: { value: '/api' } }], backendRefs: [web] }],
    }),
    service('web'),
  ];

  test.each([
    [{}, ['HTTPRoute']],
    [{ 'whitelist-source-range': '10.0.0.0/8' }, ['HTTPRoute', 'Middleware']],
    [{ affinity: 'cookie' }, ['HTTPRoute', 'TraefikService']],
    [{ 'backend-protocol': 'HTTPS' }, ['HTTPRoute', 'ServersTransport', 'TraefikService']],
  ])('%j needs no IngressRoute', (annotations, kinds) => {
    expect(kindsOf(toTraefik([app('web', annotations), service('web')]))).toEqual(kinds);
  });

  test('only the rule that would be outranked is an IngressRoute', () => {
    const converted = toTraefik(outranked);
    expect(
      converted.objects
        .filter(({ kind }) => kind.endsWith('Route'))
        .map(({ kind, metadata }) => `${kind} ${metadata.name}`)
        .sort(),
    ).toEqual(['HTTPRoute all', 'IngressRoute web']);
    expect(converted.report.verification.differences).toEqual([]);
  });

  test('two rules that tune one Service differently do not share a TraefikService entry', () => {
    const converted = toTraefik([
      app('web', { affinity: 'cookie' }),
      app('blog', { 'proxy-read-timeout': '5' }),
      service('web'),
    ]);
    expect(kindsOf(converted).filter((kind) => /IngressRoute|TraefikService/.test(kind))).toEqual([
      'IngressRoute',
      'TraefikService',
    ]);
    expect(findings(converted.objects)).not.toContain('service-settings-shared');
  });

  test("listeners are on Traefik's own ports", () => {
    expect(portsOf(toTraefik(plain))).toEqual([8000]);
    expect(portsOf(toTraefik(plain, { traefik: { httpPort: 8081 } }))).toEqual([8081]);
    const seen = toTraefik([...plain, running()]);
    expect([portsOf(seen), allCodes(seen.report).includes('entry-points-assumed')]).toEqual([[80], false]);
  });

  test('a Traefik that reads rules as v2 is told their syntax, and one of version 2 is too old', () => {
    const lenient = toTraefik([...outranked, running('--core.defaultRuleSyntax=v2')]);
    expect([ofKind(lenient.objects, 'IngressRoute')[0].spec.routes[0].syntax, blockers(lenient.report)]).toEqual([
      'v3',
      [],
    ]);
    const old = stream(outranked, running()).replace('v3.7.1', 'v2.11.0');
    expect(blockers(toTraefik(old).report)).toEqual(['traefik-too-old']);
  });

  test('another port needs an entry point', () => {
    const input = [
      edge('other', { listeners: [{ name: 'a', port: 8443, protocol: 'HTTP' }] }),
      httpRoute('web'),
      service('web'),
    ];
    expect(blockers(toTraefik(input).report)).toEqual(['listener-unsupported']);
    expect(
      toTraefik(input, { traefik: { httpsPort: 443, entryPoints: { extra: 8443 } } }).report.verification.differences,
    ).toEqual([]);
  });

  test('an IngressRoute waits for the decision on exposure', () => {
    const { objects } = convert(stream(outranked), { to: 'traefik' });
    expect(ofKind(objects, 'IngressRoute')[0].metadata.annotations).toEqual({
      'kubernetes.io/ingress.class': 'choose-exposure-for-traefik',
    });
  });

  test('private routes need a Traefik that the public one leaves them to', () => {
    const settings = { exposure: 'private', gateway: { internalClass: 'lan' } };
    const { objects, report } = toTraefik(outranked, settings);
    expect(ofKind(objects, 'Gateway')[0].spec.gatewayClassName).toBe('lan');
    expect(ofKind(objects, 'IngressRoute')[0].metadata.annotations).toEqual({ 'kubernetes.io/ingress.class': 'lan' });
    expect([blockers(report), allCodes(report).includes('traefik-option-needed')]).toEqual([[], true]);
    expect(blockers(toTraefik([...outranked, running()], settings).report).join()).toContain('-closed');
    expect(
      blockers(toTraefik([...outranked, running('--providers.kubernetesgateway.labelselector=a=b')], settings).report),
    ).toEqual([]);
  });

  test('a client check on a host of two namespaces closes its rules', () => {
    const [tls, paths] = [
      [{ hosts: ['web.example.com'], secretName: 'site' }],
      { 'auth-tls-secret': 'shop/ca', 'auth-tls-verify-client': 'on' },
    ];
    const input = [
      app('web', paths, { spec: { tls } }),
      app('blog', {}, { host: 'web.example.com', paths: ['/blog'], namespace: 'blog' }),
      service('web'),
      service('web', { namespace: 'blog' }),
    ];
    const { objects, report } = toTraefik(input);
    expect(blockers(report)).toContain('guard-closed');
    expect(trace(stream(objects, service('web')), [{ url: 'https://web.example.com/' }])[0].action).toBe('error');
  });
});

describe("a guarded PathPrefix on GKE's global class", () => {
  const routed = (path, name, more) => ({
    match: `Host(\`a.example.com\`) && (${path})`,
    services: [{ name, port: 80 }],
    ...more,
  });
  function onGke(path, gke = {}, more = {}) {
    const routes = [routed(path, 'admin', { middlewares: [{ name: 'office' }] }), routed('PathPrefix(`/`)', 'web')];
    const input = stream(
      own('Middleware', 'office', { ipAllowList: { sourceRange: ['10.0.0.0/8'] } }),
      own('IngressRoute', 'web', { entryPoints: ['web'], routes }),
    );
    const options = { to: 'gke', settings: { exposure: 'public', gke: { cloudArmor: 'gcloud', ...gke }, ...more } };
    const { objects, report } = convert(input, options);
    const requests = ['/', '/admin/x', '/adminx'].map((at) => ({ url: `http://a.example.com${at}` }));
    const reached = outcomesAfter(input, objects, requests, options).map(({ backends }) => backends?.[0]?.service);
    return { reached, closing: report.findings.find(({ code }) => code === 'fall-through-closed') };
  }

  test('closes the rule behind it, and names three ways out', () => {
    const { reached, closing } = onGke('PathPrefix(`/admin`)');
    expect(reached).toEqual([undefined, 'admin', undefined]);
    expect(closing.remedy).toMatch(/exact path.*gke\.class=gke-l7-regional-external-managed.*waiver/);
  });

  test('each of which works', () => {
    const waivers = [{ code: 'fall-through-closed', objects: ['*'], reason: 'Accepted.' }];
    const ways = [
      onGke('Path(`/admin`) || PathPrefix(`/admin/`)'),
      onGke('PathPrefix(`/admin`)', { class: 'gke-l7-regional-external-managed', region: 'europe-west1' }),
      onGke('PathPrefix(`/admin`)', {}, { waivers }),
    ];
    expect(ways.map(({ reached }) => reached)).toEqual([
      ['web', 'admin', 'web'],
      ['web', 'admin', 'admin'],
      ['web', 'admin', 'web'],
    ]);
  });
});
