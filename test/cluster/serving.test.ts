// The mends, before a real kube-apiserver and the real kustomize.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import {
  clusterIssuer,
  controller,
  deployment,
  everyAnnotation,
  fromAcme,
  move,
  onNginx,
  policy,
  router,
  secured,
} from '../serving/support.ts';
import { objectsIn, project } from '../support/folders.ts';
import { nginx } from '../support/ingresses.ts';
import { ofKind, service, stream } from '../support/manifests.ts';
import { outsideData } from '../support/outside-data.ts';
import { targets } from '../support/pairs.ts';
import { route, tls } from '../support/routes.ts';
import { startApiServer } from './rig/api-server.ts';

let server;
beforeAll(() => {
  server = startApiServer([outsideData('crds', 'cert-manager')]);
});
afterAll(() => server?.stop());

const mendKinds = ['Certificate', 'ClusterIssuer', 'NetworkPolicy'];
const onBothSchemes = nginx({ 'ssl-redirect': 'false' });
const expressions = [
  { key: 'tier', operator: 'NotIn', values: ['db'] },
  { key: 'app', operator: 'Exists' },
];

const fromNginx = [
  ...[secured('web', { ...everyAnnotation, ...onBothSchemes }), service('web'), deployment('web')],
  secured('cart', { ...fromAcme, ...onBothSchemes, 'acme.cert-manager.io/http01-ingress-class': 'nginx' }),
  secured('wiki', { ...fromAcme, ...onBothSchemes }),
  ...[service('cart'), service('wiki')],
  clusterIssuer({ ...onNginx, selector: { dnsZones: ['example.com'] } }),
  policy('from-nginx', [{ from: [controller], ports: [{ port: 'web' }, { port: 8000, endPort: 9000 }] }], {
    matchExpressions: expressions,
  }),
];
const fromRouter = [
  route('web', { tls: tls('Allow') }, { annotations: { 'kubernetes.io/tls-acme': 'true' } }),
  service('web', { annotations: { 'service.beta.openshift.io/serving-cert-secret-name': 'web-serving' } }),
  policy('from-router', [{ from: [router] }]),
];
const settings = {
  moveSolvers: true,
  proxyRanges: ['10.1.0.0/24', 'fd00::/64'],
  proxyNamespace: 'edge',
  serviceIssuer: 'Issuer/ca',
  ingress: { class: 'edge' },
};

test.each(targets)('the API server accepts the mends for %s', async (to) => {
  const objects = [fromNginx, fromRouter].flatMap((input) => move(input, to, settings).objects);
  const mends = objects.filter(({ kind }) => mendKinds.includes(kind));
  expect(mends.map(({ kind }) => kind)).toEqual(expect.arrayContaining(mendKinds));
  expect((await Promise.all(mends.map(server.refusal))).filter(Boolean)).toEqual([]);
});

test("--in-place writes mends that an overlay's prefix, namespace and common labels leave working", () => {
  const bare = (one) => ({ ...one, metadata: { ...one.metadata, namespace: undefined } });
  const app = [
    secured('web', fromAcme),
    service('web'),
    deployment('web'),
    policy('from-nginx', [{ from: [controller] }]),
  ];
  const overlay = (name) =>
    `resources: [../../base]\nnamespace: ${name}\nnamePrefix: ${name}-\ncommonLabels: {stage: ${name}}\n`;
  const { run, folder } = project({
    'base/app.yaml': stream(app.map(bare)),
    'base/kustomization.yaml': 'resources: [app.yaml]\n',
    'overlays/dev/kustomization.yaml': overlay('dev'),
    'overlays/prod/kustomization.yaml': overlay('prod'),
  });
  const { status, stderr } = run('convert . --to envoy-gateway --in-place --set exposure=public');
  expect(status, stderr).toBe(0);
  const built = objectsIn(
    execFileSync('kustomize', ['build', join(folder, 'overlays/prod')], { encoding: 'utf8', stdio: 'pipe' }),
  );
  expect(ofKind(built, 'Ingress'), stderr).toEqual([]);
  expect(ofKind(built, 'Certificate')).toMatchObject([
    { metadata: { namespace: 'prod' }, spec: { secretName: 'web-tls' } },
  ]);
  const { spec } = ofKind(built, 'NetworkPolicy').find(({ metadata }) => metadata.name.endsWith('from-load-balancer'));
  expect(spec.podSelector).toEqual({ matchLabels: { app: 'web', stage: 'prod' } });
  expect(JSON.stringify(spec.ingress)).not.toContain('stage');
});
