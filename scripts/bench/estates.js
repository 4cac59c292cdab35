// Varied estates as text, the same for the same seed.

function randomFrom(seed) {
  let state = seed;
  return (choices) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return choices[(state >>> 16) % choices.length];
  };
}

const words = ['cart', 'search', 'billing', 'portal', 'media', 'orders', 'auth', 'reports', 'stock', 'news'];

const service = (name, namespace) => `apiVersion: v1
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
