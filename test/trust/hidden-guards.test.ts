// Guards that no route shows, or that only a guess would leave out.
import { describe, expect, test } from 'vitest';
import { convert, verify } from '../../src/index.ts';
import { edge, gatewayObject, httpRoute, ingress, nginx, object } from '../support/ingresses.ts';
import { allCodes, blockers, ofKind, service, stream } from '../support/manifests.ts';
import { route } from '../support/routes.ts';
import { conversion } from '../support/trust.ts';

const url = 'http://web.example.com/';
const open = { exposure: 'public' };
const toEnvoy = (input, settings = {}) =>
  conversion(input, { to: 'envoy-gateway', settings: { ...open, ...settings } });
const core = (kind, name, namespace, rest) => ({ apiVersion: 'v1', kind, metadata: { name, namespace }, ...rest });
const web = route('web', { host: 'web.example.com' });
const security = (target, spec = { authorization: { defaultAction: 'Deny' } }) =>
  object('gateway.envoyproxy.io/v1alpha1', 'SecurityPolicy', 'staff', {
    targetRefs: [{ group: 'gateway.networking.k8s.io', kind: 'HTTPRoute', name: target }],
    ...spec,
  });
const fromOffice = { type: 'LoadBalancer', loadBalancerSourceRanges: ['10.0.0.0/8'] };
const release = (values) => object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'traefik', { values });

describe('a host is closed or guarded by', () => {
  const ofClass = (className, annotations?) => ingress('web', { className, annotations });
  test.each([
    [
      "the router's Service",
      web,
      core('Service', 'router-default', 'openshift-ingress', {
        spec: { type: 'LoadBalancer', loadBalancerSourceRanges: ['10.0.0.0/8'] },
      }),
    ],
    [
      "a load balancer for the router's pods",
      web,
      core('Service', 'own', 'openshift-ingress', {
        spec: {
          ...fromOffice,
          selector: { 'ingresscontroller.operator.openshift.io/deployment-ingresscontroller': 'default' },
        },
      }),
    ],
    [
      'the client check of an OpenShift 3 router',
      web,
      object('apps.openshift.io/v1', 'DeploymentConfig', 'router', {
        template: { spec: { containers: [{ env: [{ name: 'ROUTER_MUTUAL_TLS_AUTH', value: 'required' }] }] } },
      }),
    ],
    [
      'a PublishingStrategy',
      web,
      object('cloudingress.managed.openshift.io/v1alpha1', 'PublishingStrategy', 'a', {
        applicationIngress: [{ default: true, listening: 'internal' }],
      }),
    ],
    ["a Route's label", { ...web, metadata: { ...web.metadata, labels: { router: 'internal' } } }, []],
    ["a Route's router", { ...web, status: { ingress: [{ routerName: 'internal' }] } }, []],
    [
      'a misplaced allow list',
      { ...web, annotations: { 'haproxy.router.openshift.io/ip_allowlist': '10.0.0.0/8' } },
      [],
    ],
    ["a class of OpenShift's", ofClass('openshift-internal'), []],
    ["the name of NCP's load balancer", ofClass('nsx', { 'nsx/loadbalancer': 'internal-lb' }), []],
    [
      "AGIC's ConfigMap",
      ofClass('azure-application-gateway'),
      core('ConfigMap', 'agic', 'kube-system', { data: { USE_PRIVATE_IP: 'true' } }),
    ],
    [
      'an object that sets up its class',
      ofClass('apps'),
      object('example.io/v1', 'Controller', 'a', { ingressClassName: 'apps' }),
    ],
    [
      "an unknown controller's rule for a wildcard",
      ofClass('avi-lb'),
      object('ako.vmware.com/v1beta1', 'HostRule', 'a', { fqdn: '*.example.com' }),
    ],
    [
      "its Gateway's Service",
      [edge('eg'), httpRoute('web')],
      {
        ...core('Service', 'a', 'shop', { spec: fromOffice }),
        metadata: { name: 'a', namespace: 'shop', labels: { 'gateway.networking.k8s.io/gateway-name': 'edge' } },
      },
    ],
    [
      "an IngressController's status",
      web,
      {
        ...object('operator.openshift.io/v1', 'IngressController', 'default', {}),
        status: { endpointPublishingStrategy: { loadBalancer: { scope: 'Internal' } } },
      },
    ],
    [
      "F5's annotation on a Route",
      route('web', { host: 'web.example.com' }, { annotations: { 'virtual-server.f5.com/waf': 'a' } }),
      [],
    ],
    [
      "F5's annotation beside the community's",
      ofClass('nginx', { 'nginx.com/jwt-key': 'a', ...nginx({ 'proxy-body-size': '8m' }) }),
      [],
    ],
    ["a port in the controller's values", ofClass('traefik'), release({ ports: { web: { middlewares: ['sso'] } } })],
    [
      "a flag in the controller's values",
      ofClass('traefik'),
      release({ additionalArguments: ['--entrypoints.web.http.middlewares=a'] }),
    ],
    [
      'a global plugin',
      ofClass('kong'),
      object('configuration.konghq.com/v1', 'KongClusterPlugin', 'a', {}, { labels: { global: 'true' } }),
    ],
    [
      'a policy for the ingress gateway',
      ofClass('istio'),
      object('security.istio.io/v1', 'AuthorizationPolicy', 'a', {
        selector: { matchLabels: { istio: 'ingressgateway' } },
      }),
    ],
    [
      'a twin Ingress of unknown age',
      ofClass('nginx'),
      ingress('z', {
        className: 'nginx',
        host: 'web.example.com',
        to: 'web',
        annotations: nginx({ 'allowlist-source-range': '10.0.0.0/8' }),
      }),
    ],
    [
      'a twin HTTPRoute of unknown age',
      [edge('eg'), httpRoute('web'), { ...httpRoute('web'), metadata: { name: 'z', namespace: 'shop' } }],
      security('z'),
    ],
    ['a policy whose target is a placeholder', [edge('eg'), httpRoute('web')], security('$' + '{APP}')],
    [
      'an NCP Ingress that wants no HTTP and has no certificate',
      ingress('a', { className: 'nsx', host: 'web.example.com', to: 'web' }),
      ingress('web', {
        className: 'nsx',
        paths: ['/admin'],
        annotations: { 'kubernetes.io/ingress.allow-http': 'false' },
      }),
    ],
  ])('%s', (_, served, guard) => {
    const to = [served].flat()[0].kind === 'Gateway' ? 'gateway' : 'envoy-gateway';
    const serves = (...more) => {
      const result = conversion([served, service('web'), ...more].flat(), { to, settings: open });
      return result.serves(`${url}admin/a`) && !result.outcome(`${url}admin/a`).guards?.includes('private address');
    };
    expect(serves(guard)).toBe(false);
    if ([guard].flat().length > 0) expect(serves()).toBe(true);
  });

  test.each(['{{ .Values.name }}', ''])('a damaged policy whose target is "%s"', (name) => {
    const text = `${stream(security('NAME')).replace('NAME', name)}  oops: [\n`;
    const files = [
      { path: 'a', text: stream(edge('eg'), httpRoute('web'), service('web')) },
      { path: 'b', text },
    ];
    expect(conversion(files, { to: 'gke', settings: open }).serves(url)).toBe(false);
  });
});

test.each([
  [
    "a controller's values that only run it",
    ingress('web', { className: 'traefik' }),
    release({ resources: {}, ports: { web: { port: 80 } } }),
  ],
  [
    "Config Connector's DNS record",
    web,
    object('dns.cnrm.cloud.google.com/v1beta1', 'DNSRecordSet', 'a', { name: 'web.example.com' }),
  ],
])('nothing is closed by %s', (_, served, other) => {
  expect(toEnvoy([served, other, service('web')]).serves(url)).toBe(true);
});

test('a waiver for a snippet does not open a private address', () => {
  const input = [
    ingress('web', { className: 'nginx', annotations: nginx({ 'configuration-snippet': 'a;' }) }),
    service('web'),
  ];
  const waivers = [{ code: 'guard-closed', objects: ['Ingress/shop/web'], reason: 'A header.' }];
  expect(toEnvoy(input, { exposure: 'private', waivers }).outcome(url).guards).toEqual(['private address']);
});

test('the setting keeps an app with a public range private', () => {
  const status = { loadBalancer: { ingress: [{ ip: '30.2.3.4' }] } };
  const input = [ingress('web', { className: 'nsx', status }), service('web')];
  expect(conversion(input, { to: 'gke', settings: { exposure: 'private' } }).classes).toEqual(['gke-l7-rilb']);
});

test('the name of an absent Gateway keeps its routes private', () => {
  const inside = gatewayObject('HTTPRoute', 'web', { ...httpRoute('web').spec, parentRefs: [{ name: 'internal' }] });
  const { report } = conversion([inside, service('web')], { to: 'gke', settings: { gateway: { attachTo: 'a/b' } } });
  expect(blockers(report)).toContain('private-address-closed');
});

test('a firewall policy does not hide that other spellings of its path are unknown', () => {
  const guarded = { className: 'nginx', host: 'web.example.com', to: 'web', paths: ['/admin'] };
  const input = [
    ingress('web', { className: 'nginx' }),
    ingress('admin', { ...guarded, annotations: nginx({ 'allowlist-source-range': '10.0.0.0/8' }) }),
    service('web'),
  ];
  const { report } = conversion(input, { to: 'gke', settings: { ...open, gke: { cloudArmor: 'gcloud' } } });
  expect(allCodes(report)).toContain('path-bypass-unknown');
});

test("an annotation that the source ignores is no guard of the output's", () => {
  const noted = route('web', { host: 'web.example.com' }, { annotations: { 'example.org/generated': 'true' } });
  expect(blockers(conversion([noted, service('web')], { to: 'gateway' }).report)).toEqual([]);
});

describe('is not equivalent:', () => {
  const extAuth = {
    extAuth: { http: { backendRefs: [{ name: 'login', port: 80 }] }, bodyToExtAuth: { maxRequestBytes: 1 } },
  };
  const iap = {
    targetRef: { group: '', kind: 'Service', name: 'web' },
    default: { iap: { enabled: true, oauth2ClientSecret: { name: 'client' } } },
  };
  test.each([
    [
      "another of NCP's load balancers",
      (value) => ingress('web', { className: 'nsx', annotations: { 'nsx/loadbalancer': value } }),
    ],
    [
      "NCP's options",
      (value) => [
        ingress('web', { className: 'nsx' }),
        core('ConfigMap', 'nsx', 'nsx', { data: { 'ncp.ini': value } }),
      ],
    ],
    [
      "an annotation of an unknown controller's Gateway",
      (value) => [edge('other', {}, { annotations: { 'example.io/service-type': value } }), httpRoute('web')],
    ],
    [
      "an authentication server's pods",
      (app) => [
        edge('eg'),
        httpRoute('web'),
        security('web', extAuth),
        core('Service', 'login', 'shop', { spec: { selector: { app }, ports: [{ port: 80 }] } }),
      ],
    ],
    [
      "IAP's Secret",
      (key) => [
        edge('gke-l7-gxlb'),
        httpRoute('web'),
        object('networking.gke.io/v1', 'GCPBackendPolicy', 'web', iap),
        core('Secret', 'client', 'shop', { stringData: { key } }),
      ],
    ],
  ])('%s', (_, inputWith) => {
    const verdict = (value) =>
      verify(stream(inputWith('a'), service('web')), stream(inputWith(value), service('web'))).verification.verdict;
    expect([verdict('a'), verdict('b')]).toEqual(['equivalent', 'undecided']);
  });
});

test("another controller's Gateway keeps its name", () => {
  const mesh = { ...edge('istio'), metadata: { name: 'shared', namespace: 'gateway-system' } };
  const { objects } = convert(stream(web, service('web'), mesh), { from: 'openshift', to: 'gke', settings: open });
  expect(ofKind(objects, 'Gateway').map(({ metadata }) => metadata.name)).toEqual(['shared-new']);
});

test('a private Route is closed while a public router would take it too', () => {
  const router = (routeSelector) =>
    object('operator.openshift.io/v1', 'IngressController', 'default', { routeSelector });
  const inside = [ingress('web', { annotations: { 'kubernetes.io/ingress.class': 'gce-internal' } }), service('web')];
  const settings = { openshift: { privateRoutes: { type: 'internal' } } };
  const found = (selector) => blockers(convert(stream(inside, router(selector)), { to: 'openshift', settings }).report);
  expect([found(undefined), found({ matchLabels: { type: 'public' } })]).toEqual([['guard-closed'], []]);
});
