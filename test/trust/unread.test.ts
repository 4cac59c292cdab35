// What no dialect reads is named, rules out `equivalent`, and closes the hosts that it may guard.
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { check, verify } from '../../src/index.ts';
import { project } from '../support/folders.ts';
import { edge, httpRoute, ingress, nginx, object } from '../support/ingresses.ts';
import { blockers, service, stream } from '../support/manifests.ts';
import { haproxy, route } from '../support/routes.ts';
import { conversion, filesIn, trustInput } from '../support/trust.ts';

const apps = [
  route('web', { host: 'shop.example.com' }),
  route('blog', { host: 'blog.example.com' }),
  service('web'),
  service('blog'),
];
const admin = route(
  'admin',
  { host: 'shop.example.com', path: '/admin', to: { name: 'web' } },
  { annotations: { [haproxy('ip_allowlist')]: '10.0.0.0/8' } },
);
const release = (values, name = 'wiki') => object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', name, { values });

/** The hosts that are still served, with `text` in a file of its own. */
function servedBeside(text, settings = {}) {
  const { serves } = conversion(
    [
      { path: 'apps.yaml', text: stream(apps) },
      { path: 'other.yaml', text },
    ],
    { to: 'envoy-gateway', settings },
  );
  return ['shop', 'blog'].filter((host) => serves(`http://${host}.example.com/admin`));
}

describe('a kind that no dialect reads', () => {
  const ingressRoute = (host) =>
    object('example.io/v1alpha1', 'IngressRoute', 'admin', {
      routes: [{ match: `Host(\`${host}\`) && PathPrefix(\`/admin\`)` }],
    });

  test('is named, and rules out equivalent', () => {
    const input = stream(apps, ingressRoute('other.example.org'));
    const { findings, verification } = verify(input, input);
    expect([findings[0].code, findings[0].locations[0].detail, verification.verdict]).toEqual([
      'kind-unread',
      'IngressRoute.example.io',
      'undecided',
    ]);
    expect(verify(input, input, { settings: { harmlessKinds: ['*.example.io'] } }).verification.verdict).toBe(
      'equivalent',
    );
  });

  test('is not one that is known to be harmless', () => {
    const harmless = [
      object('batch/v1', 'CronJob', 'a', {}),
      object('monitoring.coreos.com/v1', 'ServiceMonitor', 'a', {}),
    ];
    expect(check(stream(apps, harmless)).findings).toEqual([]);
  });

  test.each([
    ['routes a host', ingressRoute('shop.example.com'), ['blog']],
    ['targets a route', object('example.io/v1', 'Login', 'a', { targetRef: { kind: 'Route', name: 'web' } }), ['blog']],
    [
      'only links to a host',
      object('example.io/v1', 'Check', 'a', { url: 'https://shop.example.com/' }),
      ['shop', 'blog'],
    ],
  ])('that %s', (_, unknown, served) => {
    expect(servedBeside(stream(unknown))).toEqual(served);
  });

  test.each([
    ['selects it', { selector: { matchLabels: { 'gateway.networking.k8s.io/gateway-name': 'edge' } } }],
    ['covers its namespace', {}],
    ['targets its class', { targetRefs: [{ kind: 'GatewayClass', name: 'istio' }] }],
  ])('closes a Gateway if it %s', (_, spec) => {
    const input = [
      edge('istio'),
      httpRoute('web'),
      service('web'),
      object('security.istio.io/v1', 'AuthorizationPolicy', 'deny', spec),
    ];
    expect(conversion(input, { to: 'gke' }).serves('http://web.example.com/')).toBe(false);
  });
});

describe('a release', () => {
  const argo = (helm) => object('argoproj.io/v1alpha1', 'Application', 'wiki', { source: { chart: 'wiki', helm } });
  test.each([
    ['Argo CD values as text', argo({ values: 'server:\n  ingress:\n    enabled: true\n' }), true],
    ['Argo CD parameters', argo({ parameters: [{ name: 'ingress.enabled', value: 'true' }] }), true],
    ['an object among the values', release({ extraObjects: [admin] }), true],
    [
      'a route inside an unknown kind',
      release({ extraObjects: [object('example.io/v1', 'Object', 'a', { manifest: admin })] }),
      true,
    ],
    ['an Ingress that is off', release({ ingress: { enabled: false, hosts: ['a.example.com'] } }), false],
    ["a NetworkPolicy's rules", release({ networkPolicy: { ingress: { enabled: true } } }), false],
  ])('with %s', (_, held, isNamed) => {
    expect(blockers(check(stream(apps, held))).includes('release-unread')).toBe(isNamed);
  });

  test('with an object of an unknown kind is no blocker, but closes the hosts that this names', () => {
    const holding = (spec) => release({ extraObjects: [object('example.io/v1', 'Silence', 'a', spec)] });
    const { report } = conversion([...apps, holding({})], { to: 'envoy-gateway' });
    expect(blockers(report)).toEqual([]);
    expect(report.findings.find(({ code }) => code === 'kind-unread').locations).toMatchObject([
      { field: 'spec.values.extraObjects[0]', detail: 'Silence.example.io' },
    ]);
    expect(servedBeside(stream(holding({ host: 'shop.example.com' })))).toEqual(['blog']);
  });

  test('closes the host that it shares', () => {
    expect(
      servedBeside(stream(release({ ingress: { hosts: [{ host: '{{ .Release.Name }}.example.com' }] } }, 'shop'))),
    ).toEqual(['blog']);
  });

  test("closes the route that Flux's patch may guard", () => {
    const patches = [{ target: { kind: 'Route', name: 'web' }, patch: '[]' }];
    expect(
      servedBeside(stream(object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', 'apps', { patches }))),
    ).toEqual(['blog']);
  });
});

describe('a document that cannot be read', () => {
  const text = stream(admin);
  const hostless = (metadata) =>
    `apiVersion: extensions/v1beta1\nkind: Ingress\nmetadata: {name: old${metadata}}\nspec:\n  backend: {serviceName: web, servicePort: 80}\n  oops: [\n`;

  test.each([
    ['a plain Ingress that only shares a Service', hostless(''), ['shop', 'blog']],
    ['the same with an annotation', hostless(', annotations: {a: b}'), ['blog']],
    ['the same with a placeholder', hostless(', {{ .Values.more }}'), ['blog']],
    ['a bracket left open', `${text}  oops: [\n`, ['blog']],
    ['a template whose host is a value', text.replace('shop.example.com', '{{ .Values.host }}'), []],
    ['a template whose domain is a value', text.replace('example.com', '{{ .Values.domain }}'), ['blog']],
    [
      'a wildcard',
      `${text.replace('shop.example.com', 'www.example.com').replace('spec:', 'spec:\n  wildcardPolicy: Subdomain')}  oops: [\n`,
      [],
    ],
    [
      'an unknown kind beside a harmless one',
      'apiVersion: traefik.io/v1\nkind: IngressRoute\nhost: shop.example.com\n{% if a %}\n{% endif %}\napiVersion: rbac.authorization.k8s.io/v1\nkind: Role\n',
      ['blog'],
    ],
    ['a field that the API server refuses', text.replace('path: /admin', 'path: [admin]'), ['blog']],
    ['a guard with its spec cut off', `${text.slice(0, text.indexOf('spec:'))}  : [`, []],
    ['a Deployment', 'apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web\n', ['shop', 'blog']],
    [
      'a template of a release',
      'apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: a}\n{% if a %}\nspec:\n  values:\n    ingress:\n      host: shop.example.com\n',
      ['blog'],
    ],
    ['no manifest at all', 'a: [', ['shop', 'blog']],
    ['an IngressController', 'apiVersion: operator.openshift.io/v1\nkind: IngressController\nspec: [', []],
  ])('%s', (_, damaged, served) => {
    expect(servedBeside(damaged)).toEqual(served);
  });

  test('a waiver for the file opens its hosts', () => {
    for (const [code, fields] of [['input-unreadable'], ['unread-input-closed', ['*']]])
      expect(
        servedBeside(`${text}  oops: [\n`, {
          waivers: [{ code, objects: ['other.yaml'], fields, reason: 'Not deployed.' }],
        }),
      ).toEqual(['shop', 'blog']);
  });

  test('its requests do not reach a rule for any host', () => {
    const fallback = ingress('web', {
      className: 'nginx',
      spec: { rules: undefined, defaultBackend: { service: { name: 'web', port: { number: 80 } } } },
    });
    const broken = `${stream(ingress('admin', { className: 'nginx', to: 'web' }))}  oops: [`;
    const { serves } = conversion(
      [
        { path: 'a', text: stream(fallback, service('web')) },
        { path: 'b', text: broken },
      ],
      { to: 'gateway' },
    );
    expect([serves('http://admin.example.com/'), serves('http://other.example.com/')]).toEqual([false, true]);
  });

  test('a guarded rule for any host closes only the others for any host', () => {
    const anyHost = (name, more) => ingress(name, { className: 'nginx', host: null, ...more });
    const guarded = anyHost('admin', { paths: ['/admin'], annotations: nginx({ 'auth-url': 'http://login' }) });
    const { serves } = conversion(
      [
        {
          path: 'a',
          text: stream(anyHost('web'), ingress('blog', { className: 'nginx' }), service('web'), service('blog')),
        },
        { path: 'b', text: `${stream(guarded).replace(/host: null\s+/, '')}  oops: [` },
      ],
      { to: 'gateway' },
    );
    expect([serves('http://other.example.com/admin'), serves('http://blog.example.com/')]).toEqual([false, true]);
  });

  test('a wider wildcard does not take the requests of a guarded rule for any host', () => {
    const guarded = ingress('admin', {
      className: 'nginx',
      host: null,
      annotations: nginx({ 'auth-url': 'http://login' }),
    });
    const { serves } = conversion(
      [
        { path: 'a', text: stream(ingress('web', { className: 'nginx', host: '*.example.com' }), service('web')) },
        { path: 'b', text: `${stream(guarded).replace(/host: null\s+/, '')}  oops: [` },
      ],
      { to: 'envoy-gateway' },
    );
    expect(serves('http://a.b.example.com/')).toBe(false);
  });

  test("a wildcard's widened path does not take its host", () => {
    const annotations = { 'ingress.kubernetes.io/rewrite-target': '/new' };
    const rewriting = ingress('web', { className: 'nsx', host: '*.example.com', annotations });
    rewriting.spec.rules[0].http.paths[0].pathType = 'Exact';
    const { serves } = conversion(
      [
        { path: 'a', text: stream(rewriting, service('web')) },
        { path: 'b', text: `${stream(ingress('admin', { className: 'nsx' }))}  oops: [` },
      ],
      { to: 'gke' },
    );
    expect(serves('http://admin.example.com/a')).toBe(false);
  });

  test('a policy that the API server would refuse closes its target', () => {
    const spec = [{ targetRef: { kind: 'Service', name: 'web' }, default: { securityPolicy: 'staff' } }];
    const input = [edge('gke-l7-rilb'), httpRoute('web'), httpRoute('blog'), service('web'), service('blog')];
    const { serves } = conversion([...input, object('networking.gke.io/v1', 'GCPBackendPolicy', 'staff', spec)], {
      to: 'gke',
    });
    expect([serves('http://web.example.com/'), serves('http://blog.example.com/')]).toEqual([false, true]);
  });

  test('routes whose Gateway is not in the input stay off plain HTTP', () => {
    const { serves } = conversion([httpRoute('web'), service('web')], { to: 'openshift' });
    expect(['http', 'https'].map((scheme) => serves(`${scheme}://web.example.com/`))).toEqual([false, true]);
  });
});

describe('a waiver', () => {
  const offers = (own, to) =>
    parse(
      own
        .run(`init . --to ${to} --print`)
        .stdout.split('\nwaivers:')[1]
        .replace(/^ *##.*/gm, '')
        .replace(/^ *# /gm, ''),
    );

  test('that init offers opens one guard', () => {
    const own = project(filesIn('inputs/snippet-waiver-removes-login'));
    const waivers = offers(own, 'gateway').map((waiver) => ({ ...waiver, reason: 'Accepted.' }));
    const serves = (chosen) =>
      conversion(trustInput('snippet-waiver-removes-login'), {
        to: 'gateway',
        settings: { waivers: chosen },
      }).serves('https://admin.example.com/');
    expect(waivers.map(({ fields }) => fields[0].split('/')[1]).sort()).toEqual(['auth-type', 'configuration-snippet']);
    expect([...waivers.map((waiver) => serves([waiver])), serves(waivers)]).toEqual([false, false, true]);
  });

  test("withdraws a key of the controller's ConfigMap for every app, and nothing else", () => {
    const config = {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: 'ingress-nginx-controller', namespace: 'edge' },
      data: { 'http-snippet': 'gzip on;' },
    };
    const input = [
      config,
      ingress('web', { className: 'nginx' }),
      ingress('api', { className: 'nginx', annotations: nginx({ 'server-snippet': 'auth_jwt on;' }) }),
    ];
    const [waiver] = offers(project({ 'a.yaml': stream(input) }), 'gateway').filter(
      ({ fields }) => fields[0] === 'http-snippet',
    );
    expect(waiver.objects).toEqual(['ConfigMap/edge/ingress-nginx-controller']);
    const { serves } = conversion(input, {
      to: 'gateway',
      settings: { waivers: [{ ...waiver, reason: 'Compression.' }] },
    });
    expect(['web', 'api'].map((host) => serves(`http://${host}.example.com/`))).toEqual([true, false]);
  });
});
