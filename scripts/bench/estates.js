// Varied estates as text, the same for the same seed.

export function randomFrom(seed) {
  let state = seed;
  return (choices) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return choices[(state >>> 16) % choices.length];
  };
}

const words = ['cart', 'search', 'billing', 'portal', 'media', 'orders', 'auth', 'reports', 'stock', 'news'];

export const service = (name, namespace) => `apiVersion: v1
kind: Service
metadata:
  name: ${name}
  namespace: ${namespace}
spec:
  selector:
    app: ${name}
  ports:
    - name: http
      port: 80
      targetPort: 8080
`;

function head(apiVersion, kind, name, namespace, prefix, annotations) {
  const lines = annotations.map((line) => `    ${prefix}/${line}\n`).join('');
  return `apiVersion: ${apiVersion}
kind: ${kind}
metadata:
  name: ${name}
  namespace: ${namespace}
  labels:
    app: ${name}
${lines && `  annotations:\n${lines}`}spec:
`;
}

function route({ name, namespace, host, path, backend = name, tls = '', annotations = [] }) {
  const [policy, secret] = tls.split(' ');
  const certificate = secret ? `    externalCertificate:\n      name: ${name}-tls\n` : '';
  return `${head('route.openshift.io/v1', 'Route', name, namespace, 'haproxy.router.openshift.io', annotations)}  host: ${host}
${path ? `  path: ${path}\n` : ''}  to:
    kind: Service
    name: ${backend}
  port:
    targetPort: http
${tls && `  tls:\n    termination: edge\n    insecureEdgeTerminationPolicy: ${policy}\n${certificate}`}`;
}

function ingress({ name, namespace, host, paths, isSecure, annotations }) {
  const entries = paths.map(
    ([path, type]) => `          - path: ${path}
            pathType: ${type}
            backend:
              service:
                name: ${name}
                port:
                  number: 80
`,
  );
  return `${head('networking.k8s.io/v1', 'Ingress', name, namespace, 'nginx.ingress.kubernetes.io', annotations)}  ingressClassName: nginx
${isSecure ? `  tls:\n    - hosts:\n        - ${host}\n      secretName: ${name}-tls\n` : ''}  rules:
    - host: ${host}
      http:
        paths:
${entries.join('')}`;
}

/** One text for each app: its routing object and its Service. */
function apps(size, seed, write) {
  const pick = randomFrom(seed);
  return Array.from({ length: size }, (_, index) => {
    const name = `${pick(words)}-${index}`;
    const namespace = `team-${Math.floor(index / 20)}`;
    return `---\n${write({ name, namespace, host: `${name}.apps.example.com` }, pick)}---\n${service(name, namespace)}`;
  });
}

export const routes = (size, seed) =>
  apps(size, seed, (app, pick) => {
    const path = pick([undefined, undefined, undefined, '/api', `/${pick(words)}/v1`]);
    const annotations = [
      ...pick([[], [], [], ['timeout: 60s'], ['disable_cookies: "true"'], ['hsts_header: max-age=31536000']]),
      ...(path ? pick([[], ['rewrite-target: /']]) : []),
    ];
    return route({
      ...app,
      path,
      annotations,
      tls: pick(['', 'Redirect', 'Redirect', 'Allow', 'None', 'Redirect own']),
    });
  });

export const ingresses = (size, seed) =>
  apps(size, seed, (app, pick) => {
    const word = pick(words);
    const [paths, own] = pick([
      [[['/', 'Prefix']], []],
      [[['/', 'Prefix']], []],
      [
        [
          ['/', 'Prefix'],
          [`/${word}`, 'Prefix'],
        ],
        [],
      ],
      [
        [
          ['/health', 'Exact'],
          ['/api', 'Prefix'],
        ],
        [],
      ],
      [[[`/${word}(/|$)(.*)`, 'ImplementationSpecific']], ['rewrite-target: /$2', 'use-regex: "true"']],
    ]);
    const annotations = [
      ...own,
      ...pick([[], [], ['proxy-read-timeout: "120"'], ['enable-cors: "true"'], ['proxy-body-size: 8m']]),
    ];
    return ingress({ ...app, paths, annotations, isSecure: pick([true, false]) });
  });

const many = (size, write) => Array.from({ length: size }, (_, index) => write(index));
const shop = { namespace: 'shop', tls: 'Redirect' };

export const pathsOnOneHost = (size) =>
  many(
    size,
    (n) =>
      `---\n${route({ ...shop, name: `app-${n}`, host: 'shop.example.com', path: `/${words[n % 10]}/p${n}` })}---\n${service(`app-${n}`, 'shop')}`,
  );

export const rulesOnOneService = (size) => [
  `---\n${service('web', 'shop')}`,
  ...many(
    size,
    (n) =>
      `---\n${route({ ...shop, name: `app-${n}`, host: `app-${n}.example.com`, backend: 'web', annotations: [`timeout: ${30 + (n % 50)}s`] })}`,
  ),
];

const httpRoute = (index, host, match) => `---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: app-${index}
  namespace: shop
spec:
  parentRefs: [{name: edge}]
  hostnames: ["${host}"]
  rules:
    - matches: [${match}]
      backendRefs: [{name: app-${index}, port: 80}]
---
${service(`app-${index}`, 'shop')}`;

const gateway = `apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge, namespace: shop}
spec:
  gatewayClassName: edge
  listeners: [{name: http, port: 80, protocol: HTTP}]
`;

export const regexesOnOneHost = (size) =>
  many(size, (n) => {
    const app = { name: `app-${n}`, namespace: 'shop', host: 'api.example.com', annotations: ['use-regex: "true"'] };
    const paths = [[`/api/v[0-9]+/${words[n % 10]}${n}/[^/]+/items`, 'ImplementationSpecific']];
    return `---\n${ingress({ ...app, paths })}---\n${service(app.name, 'shop')}`;
  });

export const headersOnOneHost = (size) => [
  gateway,
  ...many(size, (n) => httpRoute(n, 'api.example.com', `{headers: [{name: x-tenant, value: t${n}}]}`)),
];

export const wildcards = (size) => [
  gateway,
  ...many(size, (n) => httpRoute(n, `*.t${n}.example.com`, `{path: {value: /${words[n % 10]}}}`)),
];

const deployment = (name) => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
spec:
  selector:
    matchLabels:
      app: ${name}
  template:
    metadata:
      labels:
        app: ${name}
    spec:
      containers:
        - name: app
          image: shop/app:1
          ports:
            - containerPort: 8080
`;

/** Files by their paths: for each app, a base and an overlay that gives it a namespace, an image and a host. */
export function kustomizeApps(size, seed) {
  return ingresses(size, seed).flatMap((text) => {
    const [, name, namespace] = /name: (.*)\n +namespace: (.*)/.exec(text);
    const overlay = `resources: [../../base]
namespace: ${namespace}
images: [{name: shop/app, newTag: "2"}]
patches:
  - target: {kind: Ingress}
    patch: '- {op: replace, path: /spec/rules/0/host, value: ${name}.apps.example.com}'
`;
    return [
      [`apps/${name}/base/kustomization.yaml`, 'resources: [app.yaml, deployment.yaml]\n'],
      [
        `apps/${name}/base/app.yaml`,
        text.replaceAll(/ +namespace: .*\n/g, '').replace(/- host: .*/, '- host: base.test'),
      ],
      [`apps/${name}/base/deployment.yaml`, deployment(name)],
      [`apps/${name}/overlays/prod/kustomization.yaml`, overlay],
    ];
  });
}

/** For each release, a chart that wraps one shared chart with its own values. */
export function helmReleases(size) {
  const app = { name: '{{ .Release.Name }}', namespace: '{{ .Release.Namespace }}', host: '{{ .Values.host }}' };
  const chartFile = (name) => `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`;
  const dependency = 'dependencies: [{name: web, version: 1.0.0, repository: "file://../../charts/web"}]\n';
  return [
    ['charts/web/Chart.yaml', chartFile('web')],
    ['charts/web/templates/ingress.yaml', ingress({ ...app, paths: [['/', 'Prefix']], annotations: [] })],
    ['charts/web/templates/service.yaml', service(app.name, app.namespace)],
    ['charts/web/templates/deployment.yaml', deployment(app.name)],
    ...many(size, (n) => [
      [`releases/site-${n}/Chart.yaml`, chartFile(`site-${n}`) + dependency],
      [`releases/site-${n}/values.yaml`, `web:\n  host: site-${n}.example.com\n`],
    ]).flat(),
  ];
}
