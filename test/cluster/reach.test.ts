// A review renders only what the change may reach, and says the same as one that renders all.
import { expect, test } from 'vitest';
import {
  configMap,
  fluxKustomization,
  helmRelease,
  plainIngress,
  served,
  sourceRanges,
  under,
  webChart,
} from '../support/deployers.ts';
import { pullRequest } from '../support/git.ts';
import { service, stream } from '../support/manifests.ts';

const office = { [sourceRanges]: '10.0.0.0/8' };
const names = 'ash beech cedar elm fir hazel larch maple oak pine rowan teak willow yew'.split(' ');

const overlay = (folder, namespace, objects, more = '') =>
  under(folder, {
    'kustomization.yaml': `resources: [objects.yaml]\nnamespace: ${namespace}\n${more}`,
    'objects.yaml': stream(...objects),
  });

function ingress(name, host, { path = '/', backend = name, annotations } = {}) {
  const object = plainIngress(backend, host, { annotations });
  object.metadata.name = name;
  object.spec.rules[0].http.paths[0].path = path;
  return object;
}

const backend = (name, targetPort = 8080) => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name },
  spec: { selector: { app: name }, ports: [{ name: 'http', port: 80, targetPort }] },
});
const app = (name, host = `${name}.example.com`, options = {}) =>
  overlay(`apps/${name}`, name, [ingress(name, host, options), backend(name)]);
const estate = Object.assign({}, ...names.map((name) => app(name)));
const removed = (files) => Object.fromEntries(Object.keys(files).map((path) => [path, null]));

function reviewed(before, after, ...args) {
  const { review } = pullRequest(before, after);
  const [narrow, whole] = [review(...args), review('--whole', ...args)];
  const said = ({ status, changes, unanalysed, findings }) => [status, changes, unanalysed, findings.introduced];
  expect(said(narrow)).toEqual(said(whole));
  expect(whole.unrendered).toBeUndefined();
  return narrow;
}

const admin = app('admin', 'oak.example.com', { path: '/admin', annotations: office });
const hostFromParts = `namePrefix: o
replacements:
  - source: {kind: Service, fieldPath: metadata.name}
    targets: [{select: {kind: Ingress}, fieldPaths: [spec.rules.0.host], options: {delimiter: ., index: 0}}]
`;
const workload = (containerPort) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'server' },
  spec: {
    selector: { matchLabels: { app: 'web' } },
    template: {
      metadata: { labels: { app: 'web' } },
      spec: { containers: [{ name: 'web', ports: [{ name: 'main', containerPort }] }] },
    },
  },
});
const withWorkload = (port) => overlay('apps/pods', 'shop', [ingress('pods', 'pods.example.com'), workload(port)]);
const withBackend = (port) => overlay('apps/own', 'shop', [ingress('own', 'own.example.com'), backend('web', port)]);

test.each([
  ['a guard is removed', app('oak', undefined, { annotations: office }), app('oak'), '1 change, 1 opens access', 13],
  ['a guarded path falls through to another app on its host', admin, removed(admin), '1 opens access', 13],
  ['a new app takes a path of another', {}, app('cart', 'oak.example.com', { path: '/cart' }), '1 change', 13],
  [
    "the other app's host is put together by kustomize",
    {
      ...admin,
      ...overlay(
        'apps/oak',
        'oak',
        [ingress('site', 'x.example.com', { backend: 'ak' }), backend('ak')],
        hostFromParts,
      ),
    },
    removed(admin),
    '1 opens access',
    13,
  ],
  [
    "a Service changes under another app's route",
    { ...withBackend(8080), ...overlay('apps/user', 'shop', [ingress('web', 'user.example.com')]) },
    withBackend(9090),
    '1 change',
    14,
  ],
  [
    "a port's name changes under another app's Service",
    {
      ...withWorkload(8080),
      ...overlay('apps/user', 'shop', [ingress('web', 'user.example.com'), backend('web', 'main')]),
    },
    withWorkload(9090),
    '1 change',
    14,
  ],
  [
    'a new route leads to the backend of a guarded one',
    app('oak', undefined, { annotations: office }),
    overlay('apps/side', 'oak', [ingress('side', 'side.example.com', { backend: 'oak' })]),
    'may open access',
    13,
  ],
  ['a host falls to a wildcard', app('rest', '*.example.com'), removed(app('oak')), '1 change', 13],
  [
    'a host falls to a rule with no host',
    overlay('apps/rest', 'rest', [ingress('rest', undefined), backend('rest')]),
    removed(app('oak')),
    '1 change',
    13,
  ],
])('%s', (_, before, after, summary, unrendered) => {
  expect(reviewed({ ...estate, ...before }, after)).toMatchObject({
    summary: expect.stringContaining(summary),
    unrendered,
  });
});

const controller = (data) =>
  overlay('system', 'ingress-nginx', [configMap('ingress-nginx-controller', undefined, data)]);

test.each([
  ["the controller's settings", controller({ 'whitelist-source-range': '10.0.0.0/8' }), controller({})],
  ['a wildcard', {}, app('rest', '*.example.com')],
  ['routeshift.yaml', {}, { 'routeshift.yaml': 'version: 1\nnamespace: shop\n' }],
  ['an overlay that it breaks', {}, { 'apps/oak/objects.yaml': 'kind: [' }],
])('all is rendered for a change to %s', (_, before, after) => {
  const { unrendered, hosts } = reviewed({ ...estate, ...before }, after);
  expect(unrendered).toBeUndefined();
  expect(hosts).toBeGreaterThanOrEqual(names.length);
});

test('a change that reaches no overlay says so', () => {
  expect(reviewed(estate, { 'README.md': 'Apps' })).toMatchObject({
    summary: 'the change reaches no route',
    unrendered: names.length,
  });
});

const release = (name, values = served(`${name}.example.com`)) => helmRelease(name, { values }, name);
const oak = helmRelease('oak', { valuesFrom: [{ kind: 'ConfigMap', name: 'shared-values' }] }, 'oak');
const oakValues = (annotations) =>
  overlay('values', 'oak', [
    ingress('status', 'status.example.com'),
    service('status', { namespace: 'oak' }),
    configMap('shared-values', undefined, { 'values.yaml': JSON.stringify(served('oak.example.com', annotations)) }),
  ]);
const flux = {
  ...under('charts/web', webChart()),
  'clusters/prod/apps.yaml': stream(fluxKustomization('apps', './releases'), fluxKustomization('values', './values')),
  ...Object.fromEntries(names.map((name) => [`releases/${name}.yaml`, stream(name === 'oak' ? oak : release(name))])),
  ...oakValues(office),
};

test('a release is rendered when its values change in another overlay', () => {
  expect(reviewed(flux, oakValues())).toMatchObject({ summary: '1 change, 1 opens access', unrendered: 13 });
});

test('a release is rendered when another takes its host, though its values are in another overlay', () => {
  const rival = release('aaa', served('oak.example.com'));
  expect(reviewed(flux, { 'releases/aaa.yaml': stream(rival) })).toMatchObject({ status: 1, unrendered: 13 });
});

test('every release is rendered when its chart changes', () => {
  const template = webChart()['templates/ingress.yaml'].replace('path: /,', 'path: /app,');
  expect(reviewed(flux, { 'charts/web/templates/ingress.yaml': template }).changes[0].more).toHaveLength(13);
});
