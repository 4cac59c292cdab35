// Generated estates: a few apps on few hosts and paths, so that rules overlap, written natively in each dialect.
import fc from 'fast-check';
import { service } from './manifests.ts';

const hosts = ['a.example.com', 'a.example.com', 'b.example.com', '*.example.com', 'a.b.example.com', undefined];
const paths = ['/', '/', '/a', '/a/', '/a/b', '/ab', '/c'];
export const allowed = '198.51.100.0/24';

export const app = fc.record({
  host: fc.constantFrom(...hosts),
  path: fc.constantFrom(...paths),
  match: fc.constantFrom('prefix', 'prefix', 'exact', 'own', 'regex'),
  tls: fc.constantFrom('none', 'none', 'both', 'redirect', 'only', 'passthrough'),
  guarded: fc.constantFrom(false, false, true),
  rewrite: fc.constantFrom(undefined, undefined, undefined, '/', '/new', '/new/'),
  backend: fc.constantFrom('one', 'two', 'three'),
  timeout: fc.constantFrom(undefined, undefined, 7),
  header: fc.constantFrom(undefined, undefined, undefined, 'x-a', 'x-b'),
});

export const estate = fc
  .array(app, { minLength: 1, maxLength: 5 })
  .map((apps) => apps.map((entry, index) => ({ ...entry, name: `app${index}` })));

const metadata = ({ name, namespace = 'shop' }, annotations) => ({ name, namespace, annotations });
const regexOf = (path) => `${path.replace(/\/$/, '')}/[a-c]+(/.*)?`;

function route(entry) {
  const { host = 'c.example.com', path, tls, guarded, rewrite, backend, timeout } = entry;
  const policy = { both: 'Allow', redirect: 'Redirect', only: 'None' }[tls];
  const annotations = {
    'haproxy.router.openshift.io/ip_allowlist': guarded ? allowed : undefined,
    'haproxy.router.openshift.io/rewrite-target': rewrite,
    'haproxy.router.openshift.io/timeout': timeout && `${timeout}s`,
  };
  const spec = {
    host: host.replace('*', 'www'),
    wildcardPolicy: host.startsWith('*') ? 'Subdomain' : 'None',
    path: tls === 'passthrough' ? undefined : path,
    to: { kind: 'Service', name: backend },
    port: { targetPort: 'http' },
    tls:
      tls === 'none'
        ? undefined
        : { termination: tls === 'passthrough' ? tls : 'edge', insecureEdgeTerminationPolicy: policy },
  };
  return [{ apiVersion: 'route.openshift.io/v1', kind: 'Route', metadata: metadata(entry, annotations), spec }];
}

function ingress(entry, annotations, pattern = regexOf) {
  const { host, path, match, tls, backend } = entry;
  const pathType = { prefix: 'Prefix', exact: 'Exact' }[match] ?? 'ImplementationSpecific';
  const paths = [
    {
      path: match === 'regex' ? pattern(path) : path,
      pathType,
      backend: { service: { name: backend, port: { number: 80 } } },
    },
  ];
  const spec = {
    tls: tls === 'none' ? undefined : [{ hosts: host && [host], secretName: 'site' }],
    rules: [{ host, http: { paths } }],
  };
  return [{ apiVersion: 'networking.k8s.io/v1', kind: 'Ingress', metadata: metadata(entry, annotations), spec }];
}

const flag = (isSet, value = 'true') => (isSet ? value : undefined);

const ncpIngress = (entry) =>
  ingress(entry, {
    'kubernetes.io/ingress.class': 'nsx',
    'kubernetes.io/ingress.allow-http': flag(entry.tls === 'only', 'false'),
    'ncp/http-redirect': flag(entry.tls === 'redirect'),
    'ncp/use-regex': flag(entry.match === 'regex'),
    'ncp/allowed-source-range': flag(entry.guarded, allowed),
    'ingress.kubernetes.io/rewrite-target':
      entry.rewrite && (entry.match === 'regex' ? `${entry.rewrite}$1` : entry.rewrite),
  });

const nginxIngress = (entry) =>
  ingress(
    entry,
    {
      'kubernetes.io/ingress.class': 'nginx',
      'nginx.ingress.kubernetes.io/ssl-redirect': flag(entry.tls === 'both', 'false'),
      'nginx.ingress.kubernetes.io/use-regex': flag(entry.match === 'regex'),
      'nginx.ingress.kubernetes.io/allowlist-source-range': flag(entry.guarded, allowed),
      'nginx.ingress.kubernetes.io/rewrite-target': entry.match === 'regex' ? entry.rewrite && '/$2' : undefined,
      'nginx.ingress.kubernetes.io/proxy-read-timeout': entry.timeout && String(entry.timeout),
    },
    (path) => `${path.replace(/\/$/, '')}(/|$)(.*)`,
  );

const gceIngress = (entry) =>
  ingress(
    entry,
    { 'kubernetes.io/ingress.class': 'gce', 'kubernetes.io/ingress.allow-http': flag(entry.tls === 'only', 'false') },
    (path) => `${path.replace(/\/$/, '')}/*`,
  );

const gatewayApi = 'gateway.networking.k8s.io';

function gateway(gatewayClassName) {
  const tls = { certificateRefs: [{ name: 'site' }] };
  const allowedRoutes = { namespaces: { from: 'All' } };
  const listeners = [
    { name: 'http', port: 80, protocol: 'HTTP', allowedRoutes },
    { name: 'https', port: 443, protocol: 'HTTPS', tls, allowedRoutes },
    { name: 'https-b', port: 443, protocol: 'HTTPS', hostname: 'b.example.com', tls, allowedRoutes },
  ];
  return {
    apiVersion: `${gatewayApi}/v1`,
    kind: 'Gateway',
    metadata: metadata({ name: 'edge' }),
    spec: { gatewayClassName, listeners },
  };
}

/** `guard` gives the objects that guard the route, or nothing if an unknown filter is to stand for that. */
const httpRoutes = (guard) => (entry) => {
  const { name, host, path, match, tls, guarded, rewrite, backend, header } = entry;
  const type = { exact: 'Exact', regex: 'RegularExpression' }[match] ?? 'PathPrefix';
  const matches = [
    {
      path: { type, value: match === 'regex' ? regexOf(path) : path },
      headers: header && [{ name: header, value: '1' }],
    },
  ];
  const change =
    type === 'PathPrefix'
      ? { type: 'ReplacePrefixMatch', replacePrefixMatch: rewrite }
      : { type: 'ReplaceFullPath', replaceFullPath: rewrite };
  const filters = [
    ...(rewrite ? [{ type: 'URLRewrite', urlRewrite: { path: change } }] : []),
    ...(guarded && !guard
      ? [{ type: 'ExtensionRef', extensionRef: { group: 'auth.example.com', kind: 'Login', name: 'staff' } }]
      : []),
  ];
  const write = (suffix, sections, rule) => ({
    apiVersion: `${gatewayApi}/v1`,
    kind: 'HTTPRoute',
    metadata: metadata({ ...entry, name: name + suffix }),
    spec: {
      parentRefs: sections.map((sectionName) => ({ name: 'edge', namespace: 'shop', sectionName })),
      hostnames: host && [host],
      rules: [{ matches, ...rule }],
    },
  });
  const secure = host === 'b.example.com' ? 'https-b' : 'https';
  return [
    write('', { none: ['http'], both: ['http', secure] }[tls] ?? [secure], {
      filters,
      backendRefs: [{ name: backend, port: 80 }],
    }),
    ...(tls === 'redirect'
      ? [write('-up', ['http'], { filters: [{ type: 'RequestRedirect', requestRedirect: { scheme: 'https' } }] })]
      : []),
    ...(guarded && guard ? [guard(entry)] : []),
  ];
};

const policy = (apiVersion, kind, entry, spec) => ({ apiVersion, kind, metadata: metadata(entry), spec });
const routeTarget = ({ name }) => ({ group: gatewayApi, kind: 'HTTPRoute', name });

const cloudArmor = (entry) =>
  policy(
    'networking.gke.io/v1',
    'GCPBackendPolicy',
    { ...entry, name: entry.backend },
    {
      targetRef: { group: '', kind: 'Service', name: entry.backend },
      default: { securityPolicy: 'staff', logging: { enabled: true, sampleRate: 1000000 } },
    },
  );
const waf = (entry) =>
  policy('alb.networking.azure.io/v1', 'WebApplicationFirewallPolicy', entry, {
    targetRef: routeTarget(entry),
    webApplicationFirewall: { id: '/subscriptions/0/staff' },
  });
const authorization = (entry) =>
  policy('gateway.envoyproxy.io/v1alpha1', 'SecurityPolicy', entry, {
    targetRefs: [routeTarget(entry)],
    authorization: { defaultAction: 'Deny', rules: [{ action: 'Allow', principal: { clientCIDRs: [allowed] } }] },
  });

const writers = {
  openshift: { write: route },
  ncp: { write: ncpIngress },
  ingress: {
    write: (entry) =>
      ingress(
        { ...entry, match: entry.match === 'regex' ? 'own' : entry.match },
        { 'traefik.ingress.kubernetes.io/router.middlewares': flag(entry.guarded, 'staff') },
      ),
  },
  'ingress-nginx': { write: nginxIngress },
  'gke-ingress': { write: gceIngress },
  gateway: { write: httpRoutes(), shared: gateway('example') },
  gke: { write: httpRoutes(cloudArmor), shared: gateway('gke-l7-regional-external-managed') },
  azure: { write: httpRoutes(waf), shared: gateway('azure-alb-external') },
  'envoy-gateway': { write: httpRoutes(authorization), shared: gateway('eg') },
};

/** The manifests of these apps in a dialect, with their Services. */
export function manifestsOf(dialect, apps) {
  const { write, shared = [] } = writers[dialect];
  const namespaces = new Set(apps.map(({ namespace = 'shop' }) => namespace));
  return [
    shared,
    ...apps.map(write),
    ...[...namespaces].map((namespace) => ['one', 'two', 'three'].map((name) => service(name, { namespace }))),
  ].flat();
}

/** Requests that reach every class that the estates can tell apart, and then some. */
export const requests = ['http', 'https'].flatMap((scheme) =>
  ['a.example.com', 'b.example.com', 'c.example.com', 'a.b.example.com', 'z.z.example.com', 'stranger.test'].flatMap(
    (host) =>
      [
        '/',
        '/a',
        '/a/',
        '/a/b',
        '/a/b/',
        '/a/b/c',
        '/a/z',
        '/ab',
        '/ab/c',
        '/abc',
        '/c',
        '/c/a/z',
        '/z',
        '/A/b',
      ].flatMap((path) =>
        [{}, { 'x-a': '1' }, { 'x-a': '1', 'x-b': '1' }].map((headers) => ({
          url: `${scheme}://${host}${path}`,
          headers,
        })),
      ),
  ),
);
