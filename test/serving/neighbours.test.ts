import { describe, expect, test } from 'vitest';
import { ingress, nginx, object } from '../support/ingresses.ts';
import { service } from '../support/manifests.ts';
import { route } from '../support/routes.ts';
import { configMap, deployment, move, onRouter } from './support.ts';

const web = [ingress('web', { className: 'nginx' }), service('web')];
const custom = (spec, metadata) => object('example.com/v1', 'Tool', 'tool', spec, metadata);
const account = (annotations) => object('v1', 'ServiceAccount', 'web', undefined, { annotations });
const redirectReference = account({
  'serviceaccounts.openshift.io/oauth-redirectreference.web': JSON.stringify({
    kind: 'OAuthRedirectReference',
    reference: { kind: 'Route', name: 'web' },
  }),
});

describe('a replaced object', () => {
  test.each([
    ['kind and name', custom({ target: { apiVersion: 'networking.k8s.io/v1', kind: 'Ingress', name: 'web' } })],
    [
      'kind, name and namespace',
      custom({ checks: [{ kind: 'Ingress', name: 'web', namespace: 'shop' }] }, { namespace: 'ops' }),
    ],
    ['an owner reference', configMap('tool', {}, { ownerReferences: [{ kind: 'Ingress', name: 'web' }] })],
    ['a key that holds the kind', custom({ canary: { stableIngress: 'web' } })],
    ['a list under the plural', custom({ additionalIngresses: ['other', 'web'] })],
    ['a reference with no kind', custom({ ingressRef: { name: 'web' } })],
    ['a label of a query', custom({ expr: 'sum(requests{ingress="web"})' }, { namespace: 'ops' })],
    ['a flag', custom({ args: ['--ingress-name=web'] })],
    ['a command', custom({ script: 'kubectl wait ingress/web --for=x' })],
    [
      'RBAC',
      {
        ...object('rbac.authorization.k8s.io/v1', 'Role', 'tool'),
        rules: [{ resources: ['ingresses'], resourceNames: ['web'] }],
      },
    ],
  ])('is found by %s, and its app is told', (_, neighbour) => {
    const moved = move([...web, neighbour], 'gateway');
    expect(moved.places('replaced-object-named')).toEqual([`${neighbour.kind}/tool`, 'Ingress/web'].sort());
  });

  test.each([
    ['another name', custom({ ingressRef: { name: 'cart' } })],
    ['another namespace', custom({ target: { kind: 'Ingress', name: 'web' } }, { namespace: 'ops' })],
    ['another group', custom({ target: { apiVersion: 'config.example.com/v1', kind: 'Ingress', name: 'web' } })],
    ['another kind', custom({ target: { kind: 'Service', name: 'web' } })],
    ['a class', custom({ ingressClassName: 'web' })],
    ['an image or a URL', custom({ image: 'example.com/ingress/web:1', url: 'https://example.com/ingress/web' })],
    ['a label', custom({}, { labels: { ingress: 'web' } })],
    ["a draft's mark", custom({}, { annotations: { 'routeshift/source': 'app.yaml#Ingress/web' } })],
    ['a status', { ...custom({}), status: { ingress: 'web' } }],
  ])('is not seen in %s', (_, neighbour) => {
    expect(move([...web, neighbour], 'gateway').at('replaced-object-named')).toEqual([]);
  });

  test('is not missed while one of its kind and name stays', () => {
    expect(move([...web, custom({ ingressRef: { name: 'web' } })], 'ingress').at('replaced-object-named')).toEqual([]);
  });

  test('is found in JSON inside an annotation', () => {
    const moved = move([...onRouter(), redirectReference], 'envoy-gateway', { sameCluster: true });
    expect(moved.places('replaced-object-named')).toEqual(['Route/web', 'ServiceAccount/web']);
  });
});

describe('a replaced kind', () => {
  test.each([
    ['a selector', custom({ targets: { ingress: { selector: { matchLabels: { probe: 'yes' } } } } })],
    ['a source', deployment('tool', { args: ['--source=service', '--source=ingress'] })],
    ['a list of sources', custom({ sources: ['crd', 'ingress'] })],
    ['a role in a file', configMap('tool', { 'scrape.yaml': 'kubernetes_sd_configs:\n- role: ingress\n' })],
  ])('is watched by %s, which is said of no app', (_, watcher) => {
    expect(move([...web, watcher], 'gateway').places('replaced-kind-watched')).toEqual([`${watcher.kind}/tool`]);
    expect(move([...web, watcher], 'ingress').places('replaced-kind-watched')).toEqual([]);
  });

  test('may be watched beside the new one', () => {
    const watcher = deployment('tool', { args: ['--source=ingress', '--source=gateway-httproute'] });
    expect(move([...web, watcher], 'gateway').at('replaced-kind-watched')).toEqual([]);
  });
});

describe('dependence on the old platform', () => {
  const app = (container, pod) => [route('web'), service('web'), deployment('web', container, pod)];
  const config = { ...deployment('web'), apiVersion: 'apps.openshift.io/v1', kind: 'DeploymentConfig' };

  test.each([
    ['OAuth server', app({ args: ['--provider=openshift'] }), 'Deployment/web'],
    ['OAuth server', [...app({}, { serviceAccountName: 'web' }), redirectReference], 'ServiceAccount/web'],
    ['OAuth server', [...app(), redirectReference], 'ServiceAccount/web'],
    ['own', app({ args: ['--metrics=https://thanos-querier.openshift-monitoring.svc:9091'] }), 'Deployment/web'],
    ['DeploymentConfig', [route('web'), service('web'), config], 'DeploymentConfig/web'],
    ['own registry', app({ image: 'image-registry.openshift-image-registry.svc:5000/shop/web' }), 'Deployment/web'],
    [
      'CA bundle',
      [
        ...app({}, { volumes: [{ name: 'ca', configMap: { name: 'ca' } }] }),
        configMap('ca', {}, { annotations: { 'service.beta.openshift.io/inject-cabundle': 'true' } }),
      ],
      'ConfigMap/ca',
    ],
  ])("is found for OpenShift's %s, unless the apps stay in the cluster", (what, input, place) => {
    const moved = move(input, 'gke');
    expect(moved.found('platform-dependence')).toMatchObject([{ message: expect.stringContaining(what) }]);
    expect(moved.places('platform-dependence')).toEqual([place, 'Route/web'].sort());
    expect(moved.at('replaced-object-named')).toEqual([]);
    expect(move(input, 'envoy-gateway', { sameCluster: true }).at('platform-dependence')).toEqual([]);
  });

  test('is not said of a namespace that has no app', () => {
    const elsewhere = { ...config, metadata: { name: 'other', namespace: 'other' } };
    expect(move([...onRouter(), elsewhere], 'gke').at('platform-dependence')).toEqual([]);
  });

  test.each([
    ['metrics', 'rate(nginx_ingress_controller_requests[5m]) > 0'],
    ['own Service', 'service: https://ingress-nginx-controller.network.svc.cluster.local:443'],
  ])("is found for the old controller's %s in any namespace", (what, text) => {
    expect(
      move([...web, configMap('tool', { text }, { namespace: 'ops' })], 'gateway').found('platform-dependence'),
    ).toMatchObject([{ message: expect.stringContaining(what), locations: [{ name: 'tool', field: 'data.text' }] }]);
  });
});

describe('a header that only the old proxy set', () => {
  const reading = (name, value) => [...web, deployment('web', { env: [{ name, value }] })];

  test('is said once for the estate', () => {
    expect(move(onRouter(), 'gke').found('proxy-headers-differ')).toMatchObject([
      { message: expect.stringContaining('Forwarded, X-Forwarded-Host, X-Forwarded-Port.'), locations: [] },
    ]);
  });

  test('is named where an app is configured by it', () => {
    const moved = move(reading('USE_X_FORWARDED_HOST', 'true'), 'envoy-gateway');
    expect(moved.at('lost-header-in-use')).toMatchObject([
      { kind: 'Deployment', detail: 'X-Forwarded-Host' },
      { kind: 'Ingress' },
    ]);
  });

  test('is not named where the output sets it, or the pod does', () => {
    const input = reading('IP_HEADER', 'X-Real-IP');
    expect(move(input, 'gateway').at('lost-header-in-use')).toHaveLength(2);
    expect(move(input, 'envoy-gateway').at('lost-header-in-use')).toEqual([]);
    expect(
      move(reading('CONF', 'proxy_set_header X-Real-IP $remote_addr;'), 'gateway').at('lost-header-in-use'),
    ).toEqual([]);
  });
});

describe('a renamed host', () => {
  const hosts = { '*.example.com': '*.example.org' };
  const found = (...objects) => move([...web, ...objects], 'gateway', { hosts });

  test('is found in an environment variable, and in a ConfigMap that the pods read', () => {
    const pods = deployment('web', {
      env: [{ name: 'URL', value: 'https://web.example.com/' }],
      envFrom: [{ configMapRef: { name: 'conf' } }],
    });
    const moved = found(pods, configMap('conf', { login: 'https://id.example.net/?to=https%3A%2F%2FWEB.example.com' }));
    expect(moved.places('old-host-in-use')).toEqual(['ConfigMap/conf', 'Deployment/web', 'Ingress/web']);
    expect(moved.at('old-host-in-use')[0].detail).toBe('web.example.com becomes web.example.org');
  });

  test('is not seen in a longer name, or in a host that no rule had', () => {
    const data = { a: 'my-web.example.com', b: 'web.example.com.au', c: 'mail.example.com', d: 'cdn.web.example.com' };
    const moved = found(configMap('conf', data));
    expect(moved.at('old-host-in-use')).toEqual([]);
    expect(moved.at('old-domain-in-use').map(({ field }) => field)).toEqual(['data.a', 'data.c', 'data.d']);
  });

  test('is found in a Secret, of which nothing is shown', () => {
    const secret = { ...object('v1', 'Secret', 'conf'), data: { url: btoa('https://user:hunter2@web.example.com') } };
    const moved = found(secret);
    expect(moved.at('old-host-in-use')).toMatchObject([{ field: 'data.url', detail: undefined }]);
    expect(JSON.stringify(moved.report)).not.toContain('hunter2');
  });

  test('is found where the output repeats it', () => {
    const annotations = nginx({ 'enable-cors': 'true', 'cors-allow-origin': 'https://web.example.com' });
    expect(found(ingress('api', { className: 'nginx', annotations })).places('old-host-in-use')).toEqual([
      'HTTPRoute/api',
      'Ingress/api',
    ]);
  });
});

test.each(['web.apps.shop.x1y2.p1.openshiftapps.com', 'web.203.0.113.7.nip.io'])(
  '%s cannot move until it is renamed',
  (host) => {
    const input = onRouter('web', { host });
    expect(move(input, 'gke').at('host-cannot-move')).toMatchObject([{ kind: 'Route', detail: host }]);
    expect(move(input, 'gke', { hosts: { [host]: 'web.example.com' } }).at('host-cannot-move')).toEqual([]);
  },
);

test('a note about a file does not hide a warning about it', () => {
  const input = [
    [route('web', { host: 'web.example.com' }), service('web')],
    deployment('web', { envFrom: [{ configMapRef: { name: 'settings' } }] }),
    configMap('settings', { file: 'api: other.example.com\nheader: X-Forwarded-Host' }),
  ].flat();
  const moved = move(input, 'gke', { hosts: { '*.example.com': '*.example.org' } });
  expect(moved.places('old-domain-in-use')).toContain('ConfigMap/settings');
  expect(moved.places('lost-header-in-use')).toEqual(['ConfigMap/settings', 'Route/web']);
});

test('every workload behind a Service counts for its app', () => {
  const canary = deployment('canary', { args: ['--provider=openshift'] }, {}, { app: 'web' });
  expect(move([...onRouter(), canary], 'gke').places('platform-dependence')).toEqual([
    'Deployment/canary',
    'Route/web',
  ]);
});
