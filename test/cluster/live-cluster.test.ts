import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { folderWith } from '../support/cli.ts';
import { namesIn, project } from '../support/folders.ts';
import { service, stream } from '../support/manifests.ts';
import { outsideData } from '../support/outside-data.ts';
import { route } from '../support/repository.ts';
import { startApiServer } from './rig/api-server.ts';

const shop = [service('web'), route('web')];
let server;

beforeAll(async () => {
  server = startApiServer(['openshift', 'gateway', 'envoy-gateway'].map((name) => outsideData('crds', name)));
  await server.create([...shop, service('api', { namespace: 'bank' }), route('api', { namespace: 'bank' })]);
});
afterAll(() => server?.stop());

function connected() {
  const { run, report, paths } = project({ 'shop.yaml': stream(shop) });
  const env = { PATH: process.env.PATH, HOME: folderWith(), KUBECONFIG: server.kubeconfig };
  return { paths, run: (line) => run(line, { env }), report: (line) => report(line, { env }) };
}

test('a namespace of a live cluster converts as its files do', () => {
  const { run } = connected();
  const live = run('convert --cluster -n shop --to gke');
  expect(namesIn(live.stdout)).toContain('HTTPRoute/web');
  expect(live.stdout).toBe(run('convert shop.yaml --to gke').stdout);
  expect(run('verify --cluster -n shop --after shop.yaml').status).toBe(0);
});

test('all namespaces are written one folder each', () => {
  const { run, paths } = connected();
  expect(run('convert -A --to gke --out out').status).toBe(0);
  expect(paths()).toEqual([
    'out/_shared.yaml',
    'out/bank/api.yaml',
    'out/kustomization.yaml',
    'out/shop/web.yaml',
    'shop.yaml',
  ]);
});

async function withObjects(objects) {
  await server.create(objects);
  onTestFinished(() => server.remove(objects));
}

const object = (apiVersion, kind, namespace, name, rest) => ({
  apiVersion,
  kind,
  metadata: { namespace, name },
  ...rest,
});

const foreignKind = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'ingressroutes.example.io' },
  spec: {
    group: 'example.io',
    scope: 'Namespaced',
    names: { kind: 'IngressRoute', plural: 'ingressroutes' },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
      },
    ],
  },
};

test("another vendor's route is named, and no kind without objects is", async () => {
  const unread = () =>
    connected()
      .report('check --cluster -n shop')
      .findings.filter(({ code }) => /^(?:kind|input)-/.test(code));
  server.install(folderWith({ 'crd.yaml': stream(foreignKind) }));
  expect(unread()).toEqual([]);
  const spec = { hosts: ['other.example.com'] };
  await withObjects([object('example.io/v1', 'IngressRoute', 'shop', 'other', { spec })]);
  expect(unread()).toMatchObject([{ code: 'kind-unread', locations: [{ kind: 'IngressRoute', name: 'other' }] }]);
});

test("the controller's ConfigMap is read, and no other", async () => {
  const labels = { app: 'controller' };
  const args = ['/nginx-ingress-controller', '--configmap=$(POD_NAMESPACE)/settings'];
  const template = { metadata: { labels }, spec: { containers: [{ name: 'controller', image: 'controller', args }] } };
  const backend = { service: { name: 'web', port: { number: 80 } } };
  const rules = [{ host: 'blog.example.com', http: { paths: [{ path: '/', pathType: 'Prefix', backend }] } }];
  await withObjects([
    object('apps/v1', 'Deployment', 'edge', 'controller', { spec: { selector: { matchLabels: labels }, template } }),
    object('v1', 'ConfigMap', 'edge', 'settings', { data: { 'whitelist-source-range': '10.9.8.0/24' } }),
    object('v1', 'ConfigMap', 'edge', 'other', { data: { password: 'hunter2' } }),
    object('v1', 'Secret', 'edge', 'settings', { stringData: { password: 'hunter2' } }),
    object('networking.k8s.io/v1', 'Ingress', 'blog', 'blog', { spec: { ingressClassName: 'nginx', rules } }),
    service('web', { namespace: 'blog' }),
  ]);
  const { run, report } = connected();
  const line = '--from ingress-nginx --to envoy-gateway';
  expect(run(`convert -A ${line}`).stdout).toContain('10.9.8.0/24');
  const passed = namesIn(run(`convert -A ${line} --pass-through`).stdout);
  expect(passed.filter((name) => /^(?:ConfigMap|Secret)\//.test(name))).toEqual(['ConfigMap/settings']);
  expect(report(`convert --cluster -n blog ${line}`).findings.map(({ code }) => code)).toContain('controller-unseen');
});

test("a controller's own kind is read", async () => {
  const parametersRef = { group: 'gateway.envoyproxy.io', kind: 'EnvoyProxy', namespace: 'edge', name: 'proxy' };
  const controllerName = 'gateway.envoyproxy.io/gatewayclass-controller';
  const provider = { type: 'Kubernetes', kubernetes: { envoyService: { loadBalancerSourceRanges: ['10.9.8.0/24'] } } };
  const standard = (...rest) => object('gateway.networking.k8s.io/v1', ...rest);
  const listeners = [{ name: 'http', port: 80, protocol: 'HTTP' }];
  const rules = [{ backendRefs: [{ name: 'web', port: 80 }] }];
  await withObjects([
    object('gateway.envoyproxy.io/v1alpha1', 'EnvoyProxy', 'edge', 'proxy', { spec: { provider } }),
    standard('GatewayClass', undefined, 'eg', { spec: { controllerName, parametersRef } }),
    standard('Gateway', 'shop', 'eg', { spec: { gatewayClassName: 'eg', listeners } }),
    standard('HTTPRoute', 'shop', 'blog', {
      spec: { parentRefs: [{ name: 'eg' }], hostnames: ['blog.example.com'], rules },
    }),
  ]);
  expect(connected().run('convert -A --from envoy-gateway --to openshift').stdout).toContain('10.9.8.0/24');
});

test("kubectl's complaint is passed on", () => {
  expect(connected().run('check --context absent')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/kubectl failed.*absent/),
  });
});
