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

/** A change names its dialect only if several were rendered. */
const unlabelled = (changes = []) =>
  changes.map(({ dialects, more, ...change }) => ({ ...change, more: unlabelled(more) }));

function reviewed(before, after, ...args) {
  const { review } = pullRequest(before, after);
  const [narrow, whole] = [review(...args), review('--whole', ...args)];
  const said = ({ status, changes, unanalysed, findings }) => [
    status,
    unlabelled(changes),
    unanalysed,
    findings.introduced,
    findings.fixed,
  ];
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

const object = (apiVersion, kind, name, spec, metadata = {}) => ({
  apiVersion,
  kind,
  metadata: { name, ...metadata },
  spec,
});
const gatewayApi = 'gateway.networking.k8s.io/v1';
const gateway = stream(
  object(gatewayApi, 'GatewayClass', 'eg', { controllerName: 'gateway.envoyproxy.io/gatewayclass-controller' }),
  object(
    gatewayApi,
    'Gateway',
    'edge',
    {
      gatewayClassName: 'eg',
      listeners: [{ name: 'http', port: 80, protocol: 'HTTP', allowedRoutes: { namespaces: { from: 'All' } } }],
    },
    { namespace: 'edge' },
  ),
);
const httpRoute = (name, path = '/') =>
  object(gatewayApi, 'HTTPRoute', name, {
    parentRefs: [{ name: 'edge', namespace: 'edge' }],
    hostnames: [`${name}.example.com`],
    rules: [{ matches: [{ path: { value: path } }], backendRefs: [{ name, port: 80 }] }],
  });
const routed = (name, namespace, more = [], path = '/') =>
  overlay(`apps/${name}`, namespace, [httpRoute(name, path), backend(name), ...more]);
const headers = (data) =>
  overlay('apps/site', 'site', [
    ingress('site', 'site.example.com'),
    backend('site'),
    configMap('extra', undefined, data),
  ]);
const withHeaders = {
  'controller.yaml': stream(configMap('ingress-nginx-controller', 'ingress-nginx', { 'add-headers': 'site/extra' })),
  ...headers({ 'X-Frame-Options': 'DENY' }),
};
const route = (name, spec) =>
  object('route.openshift.io/v1', 'Route', name, { to: { kind: 'Service', name }, ...spec });
const router = object(
  'operator.openshift.io/v1',
  'IngressController',
  'default',
  { domain: 'apps.west.test' },
  { namespace: 'openshift-ingress-operator' },
);
const guardedRoute = overlay('apps/staff', 'staff', [
  {
    ...route('staff', { host: 'shop-sales.apps.west.test', path: '/staff' }),
    metadata: { name: 'staff', annotations: { 'haproxy.router.openshift.io/ip_whitelist': '10.0.0.0/8' } },
  },
  backend('staff'),
]);
function ofClass(name, ingressClassName, annotations) {
  const own = ingress(name, `${name}.example.com`, { annotations });
  return overlay(`apps/${name}`, name, [{ ...own, spec: { ...own.spec, ingressClassName } }, backend(name)]);
}
const alb = (name, more) =>
  ofClass(name, 'alb', {
    'alb.ingress.kubernetes.io/group.name': 'all',
    'alb.ingress.kubernetes.io/target-type': 'ip',
    ...more,
  });
const renamed =
  'patches:\n  - target: {kind: Service}\n    patch: |\n      - op: replace\n        path: /metadata/name\n        value: ledger\n';
const hostFromLiteral = `configMapGenerator: [{name: site, literals: [HOST=*.example.com]}]
replacements:
  - source: {kind: ConfigMap, name: site, fieldPath: data.HOST}
    targets: [{select: {kind: Ingress}, fieldPaths: [spec.rules.0.host]}]
`;
const labelled = (port) => {
  const { spec, ...rest } = workload(port);
  const template = { ...spec.template, metadata: { labels: { id: 'v2', app: 'web' } } };
  const pods = { ...rest, spec: { selector: { matchLabels: { id: 'v2' } }, template } };
  return overlay('apps/pods', 'shop', [ingress('pods', 'pods.example.com'), pods]);
};
const region = (name, folder, host = `${name}.example.com`) => ({
  ...overlay(`apps/${name}/base`, name, [ingress(name, host), backend(name)]),
  [`apps/${name}/overlays/prod/${folder}/kustomization.yaml`]: 'resources: [../../../base]\n',
});
const admitting = gateway.replace('from: All', 'from: Selector\n          selector: {matchLabels: {open: "yes"}}');
const namespaces = (labels) =>
  under('namespaces', {
    'kustomization.yaml': 'resources: [wiki.yaml]',
    'wiki.yaml': stream({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'wiki', labels } }),
  });
const databaseHost = { ...configMap('db', undefined, { host: 'db.internal' }) };

test.each([
  [
    "a namespace's label admits its routes",
    { 'gateway.yaml': admitting, ...routed('wiki', 'wiki'), ...namespaces({}) },
    namespaces({ open: 'yes' }),
  ],
  ['a ConfigMap changes that the controller names', withHeaders, headers({ 'X-Frame-Options': 'SAMEORIGIN' })],
  ['a new route gets headers from a ConfigMap of another app', withHeaders, app('cart')],
  [
    'a guarded path falls through to a generated host',
    {
      'router.yaml': stream(router),
      ...overlay('apps/shop', 'sales', [route('shop'), backend('shop')]),
      ...guardedRoute,
    },
    removed(guardedRoute),
  ],
  [
    'one Ingress of a group guards the others',
    { ...alb('cart', { 'alb.ingress.kubernetes.io/inbound-cidrs': '10.0.0.0/8' }), ...alb('wiki') },
    alb('cart'),
  ],
  [
    "a wildcard's Service changes",
    {
      ...withBackend(8080),
      ...app('oak', undefined, { path: '/app' }),
      'rest.yaml': stream({ ...ingress('web', undefined), metadata: { name: 'web', namespace: 'shop' } }),
    },
    withBackend(9090),
  ],
  [
    'a patch gives the Service its name',
    overlay('apps/own', 'shop', [ingress('own', 'own.example.com'), backend('own')], renamed),
    overlay('apps/user', 'shop', [ingress('user', 'user.example.com', { backend: 'ledger' })]),
  ],
  [
    'a wildcard comes from a literal',
    overlay('apps/rest', 'rest', [ingress('rest', 'x.test'), backend('rest')], hostFromLiteral),
    removed(app('oak')),
  ],
  [
    'a rule with no host is beside a host that is no route',
    overlay('apps/rest', 'rest', [ingress('rest', undefined), backend('rest'), databaseHost]),
    removed(app('oak')),
  ],
  [
    "a Service selects by a label that the workload's selector lacks",
    {
      ...labelled(8080),
      ...overlay('apps/user', 'shop', [
        ingress('user', 'user.example.com'),
        { ...backend('web', 'main'), metadata: { name: 'user' } },
      ]),
    },
    labelled(9090),
  ],
  [
    'a redirect from the host without www meets its app',
    {},
    app('cart', 'www.oak.example.com', { annotations: { 'nginx.ingress.kubernetes.io/from-to-www-redirect': 'true' } }),
  ],
  [
    'another app shows that an environment is two clusters',
    { ...region('wiki', 'eu'), ...region('wiki', 'us'), ...region('cart', 'eu'), ...region('blog', 'us') },
    region('cart', 'eu', 'blog.example.com'),
  ],
  [
    'a class loses the annotation that showed whose it is',
    {
      ...ofClass('cart', 'inner', { 'appgw.ingress.kubernetes.io/request-timeout': '9' }),
      ...ofClass('wiki', 'inner'),
    },
    removed(ofClass('cart')),
  ],
  [
    '--from names the dialect of other apps',
    { ...ofClass('wiki', 'nsx'), ...app('oak', undefined, { annotations: office }) },
    app('oak'),
    '--from=ncp',
  ],
])('the review is that of the whole when %s', (_, before, after, ...args) => {
  const { changes, findings } = reviewed({ ...estate, ...before }, after, ...args);
  expect([...changes, ...findings.introduced]).not.toEqual([]);
});

const running = (image, name = 'worker') => {
  const { spec, ...rest } = workload(8080);
  const labels = { app: name, component: 'server' };
  const template = { metadata: { labels }, spec: { containers: [{ name: 'server', image }] } };
  return { ...rest, metadata: { name }, spec: { selector: { matchLabels: labels }, template } };
};
const timeouts = object('cloud.google.com/v1', 'BackendConfig', 'cart', { timeoutSec: 9 });
const together = (name, image = 'app:1', path = '/') =>
  overlay(`apps/${name}`, 'shop', [
    ingress(name, `${name}.example.com`, { path }),
    backend(name),
    running(image, name),
  ]);
const oneNamespace = Object.assign({}, ...names.map((name) => together(name)));

test.each([
  ['the image of an app with no route', (image) => overlay('apps/worker', 'jobs', [running(image)]), 14],
  [
    'the image of an app with a policy',
    (image) =>
      overlay('apps/cart', 'cart', [
        ingress('cart', 'cart.example.com'),
        backend('cart'),
        timeouts,
        running(image, 'cart'),
      ]),
    14,
  ],
  ['an image, where all apps share a namespace', (image) => ({ ...oneNamespace, ...together('oak', image) }), 13],
  [
    'a path, where all apps share a namespace',
    (value) => ({ ...oneNamespace, ...together('oak', 'app', `/${value}`) }),
    13,
  ],
  [
    'a route beside a policy',
    (value) => ({ 'gateway.yaml': gateway, ...routed('cart', 'cart', [timeouts], `/${value}`) }),
    14,
  ],
])('little is rendered for a change to %s', (_, files, unrendered) => {
  expect(reviewed({ ...estate, ...files('one') }, files('two'))).toMatchObject({ unrendered });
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

test("a release whose only host is its database's is rendered", () => {
  const template = webChart()['templates/ingress.yaml'];
  const store = under('store/web', webChart('1.0.0', { 'templates/ingress.yaml': template.replace(' | quote', '') }));
  const rest = release('rest', { ingress: { enabled: true }, database: { host: 'db.internal' } });
  const releases = { ...estate, ...store, 'rest.yaml': stream(rest) };
  const { changes } = reviewed(releases, removed(app('oak')), '--charts=store');
  expect(changes[0].after.backends).toMatchObject([{ service: 'rest' }]);
});

test("a wrapper chart is told by its dependency's templates", () => {
  const template = webChart()
    ['templates/ingress.yaml'].replaceAll(/^{{- .*\n/gm, '')
    .replace(/ +annotations.*\n/, '')
    .replace('.ingress.host', '.host');
  const chart = (text) => webChart('1.0.0', { 'values.yaml': '', 'templates/ingress.yaml': text });
  const wrapper = (name, host, from = 'web') =>
    under(`releases/${name}`, {
      'Chart.yaml': `apiVersion: v2\nname: ${name}\nversion: 1.0.0\ndependencies: [{name: web, version: 1.0.0, repository: "file://../../charts/${from}"}]`,
      'values.yaml': `web: {host: ${host}}`,
    });
  const wrapped = Object.assign(
    under('charts/web', chart(template)),
    ...names.map((name) => wrapper(name, `${name}.example.com`)),
  );
  expect(reviewed(wrapped, wrapper('oak', 'acorn.example.com'))).toMatchObject({ unrendered: 13 });

  const hostless = under('charts/any', chart(template.replace(/host: .*\n +/, '')));
  const withRest = { ...wrapped, ...hostless, ...wrapper('rest', 'db.internal', 'any') };
  const { changes } = reviewed(withRest, wrapper('oak', 'acorn.example.com'));
  expect(changes.flatMap(({ more, ...change }) => [change, ...more]).map(({ after }) => after.backends)).toContainEqual(
    [expect.objectContaining({ service: 'rest' })],
  );
});
