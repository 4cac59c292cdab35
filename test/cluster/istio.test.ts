// With the real kustomize.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { objectsIn, project } from '../support/folders.ts';
import { ofKind, service, stream } from '../support/manifests.ts';

const object = (kind, name, spec, namespace) => ({
  apiVersion: 'networking.istio.io/v1',
  kind,
  metadata: { name, namespace },
  spec,
});
const http = [{ route: [{ destination: { host: 'api', port: { number: 80 } } }], timeout: '5s' }];
const servers = [{ port: { number: 80, name: 'http', protocol: 'HTTP' }, hosts: ['*'] }];
const files = {
  'platform/edge.yaml': stream(
    object('Gateway', 'edge', { selector: { istio: 'ingressgateway' }, servers }, 'istio-system'),
  ),
  'base/api.yaml': stream(
    object('VirtualService', 'api', { hosts: ['api.example.com'], gateways: ['istio-system/edge', 'mesh'], http }),
    service('api'),
  ),
  'base/kustomization.yaml': 'resources: [api.yaml]',
  'overlays/prod/kustomization.yaml': 'namespace: shop\nresources: [../../base]',
};

test.each([
  ['--in-place', 'overlays/prod'],
  ['--beside', 'routeshift-beside/prod'],
])('%s leaves a VirtualService its routes in the mesh', (mode, path) => {
  const { folder, run } = project(files);
  expect(run(`convert . --to istio --set exposure=public --set keepSource=false ${mode}`).status).toBe(0);
  const built = objectsIn(execFileSync('kustomize', ['build', join(folder, path)], { encoding: 'utf8' }));
  expect(ofKind(built, 'VirtualService').map(({ spec }) => spec)).toEqual([
    { hosts: ['api.example.com'], gateways: ['mesh'], http },
  ]);
  expect(ofKind(built, 'HTTPRoute').map(({ spec }) => spec.hostnames)).toEqual([['api.example.com']]);
});

test('--beside keeps the old gateway serving beside the new', () => {
  const { folder, run } = project(files);
  expect(run('convert . --to istio --set exposure=public --beside').status).toBe(0);
  const path = join(folder, 'routeshift-beside/prod');
  const built = objectsIn(execFileSync('kustomize', ['build', path], { encoding: 'utf8' }));
  expect(ofKind(built, 'VirtualService').map(({ spec }) => spec.gateways)).toEqual([['istio-system/edge', 'mesh']]);
  expect(ofKind(built, 'HTTPRoute')).toHaveLength(1);
});
