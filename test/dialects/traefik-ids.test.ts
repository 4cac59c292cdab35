// Traefik runs a namespace and a name together, so `shop/prod-web` and `shop-prod/web` are one object to it.
import { expect, test } from 'vitest';
import { convertInput } from '../../src/engine/convert.ts';
import { readSettings } from '../../src/engine/settings.ts';
import { check, convert } from '../../src/index.ts';
import { dialects } from '../../translators/registry.ts';
import { loadFiles } from '../support/load.ts';
import { blockers, codes, ofKind, service, stream } from '../support/manifests.ts';
import { nginxIngress } from '../support/nginx.ts';

function app(namespace, name, annotations) {
  const { metadata, ...rest } = nginxIngress(name, annotations, { hosts: [`${namespace}.example.com`] });
  rest.spec.rules[0].http.paths[0].backend.service.name = name;
  return [{ ...rest, metadata: { ...metadata, namespace } }, service(name, { namespace })];
}

const settings = { exposure: 'public' };
const toTraefik = (...objects) => convert(stream(...objects), { from: 'ingress-nginx', to: 'traefik', settings });
const allowing = (range) => ({ 'whitelist-source-range': range });
const [first, second] = [
  app('shop', 'prod-web', allowing('10.0.0.0/8')),
  app('shop-prod', 'web', allowing('192.168.0.0/16')),
];
const listsIn = (objects) =>
  objects.filter(({ spec }) => spec?.ipAllowList).map(({ metadata }) => `${metadata.namespace}/${metadata.name}`);

test('two allow lists get two ids', () => {
  const { objects, report } = toTraefik(first, second);
  expect(listsIn(objects)).toEqual(['shop/prod-web-allow-list-2', 'shop-prod/web-allow-list']);
  expect(blockers(report)).toEqual([]);
});

test("the last run's object keeps its id", () => {
  const previous = loadFiles([{ path: 'out.yaml', text: toTraefik(first).yaml }]).manifests;
  const run = { dialects, settings: readSettings({ values: settings }, dialects), to: 'traefik', previous };
  const { objects } = convertInput(loadFiles([{ path: 'in.yaml', text: stream(first, second) }]), run);
  expect(listsIn(objects.map(({ object }) => object))).toEqual([
    'shop/prod-web-allow-list',
    'shop-prod/web-allow-list-2',
  ]);
});

test('so does one that stays in the same namespace', () => {
  const staying = {
    apiVersion: 'traefik.io/v1alpha1',
    kind: 'Middleware',
    metadata: { namespace: 'shop', name: 'prod.web.allow-list' },
    spec: { ipAllowList: { sourceRange: ['0.0.0.0/0'] } },
  };
  expect(listsIn(toTraefik(first, staying).objects)).toEqual(['shop/prod-web-allow-list-2']);
});

test('only one of two such Services is an entry of a TraefikService', () => {
  const sticky = { affinity: 'cookie' };
  const { objects, report } = toTraefik(app('shop', 'prod-web', sticky), app('shop-prod', 'web', sticky));
  expect(ofKind(objects, 'TraefikService')).toHaveLength(1);
  expect(ofKind(objects, 'IngressRoute')).toHaveLength(1);
  expect(blockers(report)).toEqual([]);
});

test('in a source, two such entries are named', () => {
  const objects = [
    ['shop', 'prod-web'],
    ['shop-prod', 'web'],
  ].flatMap(([namespace, name]) => {
    const services = [name, 'other'].map((backend) => ({ name: backend, port: 80 }));
    const routes = [{ kind: 'Rule', match: `Host(\`${namespace}.example.com\`)`, services }];
    const route = {
      apiVersion: 'traefik.io/v1alpha1',
      kind: 'IngressRoute',
      metadata: { namespace, name },
      spec: { routes },
    };
    return [route, service(name, { namespace }), service('other', { namespace })];
  });
  expect(codes(check(stream(objects)))).toContain('service-settings-shared');
});
