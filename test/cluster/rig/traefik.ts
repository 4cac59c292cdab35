// Serves manifests with a real Traefik, and gives its answers in the terms of `trace`.
import { createHash, X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import { onTestFinished } from 'vitest';
import { ofKind } from '../../support/manifests.ts';
import {
  backendAddress,
  echoBackends,
  proxyAddress,
  send,
  startTraefik,
  throwawayCertificate,
  tlsSecret,
} from './data-plane.ts';

const [gatewayApi, own] = ['gateway.networking.k8s.io/v1', 'traefik.io/v1alpha1'];

/** By name: the port that clients use, and Traefik's own. */
export const chartPorts = { web: [80, 8000], websecure: [443, 8443] };
export const plainPorts = { web: [80, 80], websecure: [443, 443], second: [8080, 8080], third: [8090, 8090] };

export const goodLogin = `Basic ${btoa('ada:secret')}`;
const passwords = `ada:{SHA}${createHash('sha1').update('secret').digest('base64')}`;
const loginServer = `http://${backendAddress}:9999/check`;

/** Its flags, and the manifests from which routeshift reads the same. */
function controller(ports, options) {
  const flags = [
    ...['crd', 'ingress', 'gateway'].map((provider) => `--providers.kubernetes${provider}=true`),
    '--providers.kubernetescrd.allowexternalnameservices=true',
    ...Object.entries(ports).map(([name, [, port]]) => `--entrypoints.${name}.address=${proxyAddress}:${port}`),
    '--entrypoints.websecure.http.tls=true',
    ...options,
  ];
  const [metadata, labels] = [{ name: 'traefik', namespace: 'traefik' }, { app: 'traefik' }];
  const template = {
    metadata: { labels },
    spec: { containers: [{ name: 'traefik', image: 'traefik:v3.7.1', args: flags }] },
  };
  const published = Object.entries(ports).map(([name, [port, targetPort]]) => ({ name, port, targetPort }));
  const manifests = [
    { apiVersion: 'apps/v1', kind: 'Deployment', metadata, spec: { template } },
    { apiVersion: 'v1', kind: 'Service', metadata, spec: { type: 'LoadBalancer', selector: labels, ports: published } },
  ];
  return { flags, manifests };
}

export const classes = [
  {
    apiVersion: gatewayApi,
    kind: 'GatewayClass',
    metadata: { name: 'traefik' },
    spec: { controllerName: 'traefik.io/gateway-controller' },
  },
  {
    apiVersion: 'networking.k8s.io/v1',
    kind: 'IngressClass',
    metadata: { name: 'traefik' },
    spec: { controller: 'traefik.io/ingress-controller' },
  },
];

/** A route from each provider, on an entry point of their own. They answer once Traefik has loaded everything. */
function sentinels() {
  const metadata = { name: 'sentinel', namespace: 'default' };
  const backend = { service: { name: 'sentinel', port: { number: 80 } } };
  const annotations = { 'traefik.ingress.kubernetes.io/router.entrypoints': 'sentinel' };
  const route = { kind: 'Rule', match: 'Host(`crd.sentinel`)', services: [{ name: 'sentinel', port: 80 }] };
  const objects = [
    {
      apiVersion: gatewayApi,
      kind: 'Gateway',
      metadata,
      spec: {
        gatewayClassName: 'traefik',
        listeners: [{ name: 'http', port: 9000, protocol: 'HTTP', hostname: 'gateway.sentinel' }],
      },
    },
    {
      apiVersion: gatewayApi,
      kind: 'HTTPRoute',
      metadata,
      spec: { parentRefs: [{ name: 'sentinel' }], rules: [{ backendRefs: route.services }] },
    },
    { apiVersion: own, kind: 'IngressRoute', metadata, spec: { entryPoints: ['sentinel'], routes: [route] } },
    {
      apiVersion: 'networking.k8s.io/v1',
      kind: 'Ingress',
      metadata: { ...metadata, annotations },
      spec: { rules: [{ host: 'ingress.sentinel', http: { paths: [{ path: '/', pathType: 'Prefix', backend }] } }] },
    },
    { apiVersion: 'v1', kind: 'Service', metadata, spec: { ports: [{ port: 80 }] } },
  ];
  const requests = ['gateway', 'crd', 'ingress'].map((provider) => ({ url: `http://${provider}.sentinel:9000/` }));
  return { objects, requests, flag: `--entrypoints.sentinel.address=${proxyAddress}:9000` };
}

/** Every address in the manifests becomes that of a mock, and a Service keeps only what Traefik reads. */
function onMocks(object, index) {
  const {
    kind,
    spec,
    metadata: { name, namespace = 'default', annotations, labels },
  } = object;
  if (kind === 'Namespace') return object;
  const placed = { ...object, metadata: { name, namespace, annotations, labels }, status: undefined };
  if (spec?.forwardAuth) return { ...placed, spec: { forwardAuth: { ...spec.forwardAuth, address: loginServer } } };
  if (kind !== 'Service') return placed;
  const ports = (spec.ports ?? [{ port: 80 }]).map(({ name: portName, port, appProtocol }) => ({
    name: portName,
    port,
    appProtocol,
  }));
  const reach = spec.externalName
    ? { type: 'ExternalName', externalName: `203.0.113.${index + 1}` }
    : { clusterIP: 'None', selector: spec.selector };
  return { ...placed, spec: { ...reach, ports } };
}

/** What the manifests name and leave to the user: certificates, CAs and passwords. */
function supplies(objects, { pod, site, client }) {
  const found = new Map();
  const add = (object) => found.set(`${object.kind} ${object.metadata.namespace}/${object.metadata.name}`, object);
  for (const {
    kind,
    spec = {},
    metadata: { namespace },
  } of objects) {
    const data = (held, name, entries) =>
      add({
        apiVersion: 'v1',
        kind: held,
        metadata: { namespace, name },
        [held === 'Secret' ? 'stringData' : 'data']: entries,
      });
    const certificates = [
      ...(spec.listeners ?? []).flatMap(({ tls }) => tls?.certificateRefs ?? []),
      ...[spec.tls ?? []].flat().flatMap(({ secretName: name }) => (name ? { name } : [])),
    ];
    for (const reference of certificates)
      add(tlsSecret({ namespace: reference.namespace ?? namespace, name: reference.name }, site));
    for (const reference of spec.validation?.caCertificateRefs ?? [])
      data(reference.kind, reference.name, { 'ca.crt': pod.cert });
    for (const { configMap, secret } of spec.rootCAs ?? [])
      data(secret ? 'Secret' : 'ConfigMap', secret ?? configMap, { 'ca.crt': pod.cert });
    for (const name of spec.clientAuth?.secretNames ?? []) data('Secret', name, { 'ca.crt': client.cert });
    if (kind === 'Middleware' && spec.basicAuth) data('Secret', spec.basicAuth.secret, { users: passwords });
  }
  return [...found.values()];
}

async function startLoginServer() {
  const server = http.createServer(({ headers }, response) => {
    // Its one user is in no group.
    const status = headers['x-required-group'] ? 403 : headers.authorization || headers.cookie ? 200 : 401;
    response.writeHead(status, { 'x-user': 'ada', 'x-asked': headers['x-forwarded-uri'] }).end();
  });
  await once(server.listen(9999, backendAddress), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
}

const routingKinds =
  /^(?:traefik\.io|gateway\.networking\.k8s\.io|networking\.k8s\.io)\/.* (?!\w+Class|NetworkPolicy)|^v1 (?:Service|Namespace)$/;

let shared;

/** Serves the manifests until the test ends. `without` names a Secret that is not to be supplied. */
export async function serve(server, manifests, { ports = chartPorts, flags = [], without } = {}) {
  const routing = manifests.filter(({ apiVersion, kind }) => routingKinds.test(`${apiVersion} ${kind}`)).map(onMocks);
  const names = routing.flatMap(({ spec }) => spec?.validation?.hostname ?? spec?.serverName ?? []);
  shared ??= { site: throwawayCertificate(['*.example.com']), client: throwawayCertificate(['client.test']) };
  const pod = throwawayCertificate(['pod.test', ...names]);
  const objects = [
    ...routing,
    ...supplies(routing, { ...shared, pod }).filter(({ metadata }) => metadata.name !== without),
  ];
  const [waiting, installation, reached] = [sentinels(), controller(ports, flags), []];
  const services = ofKind([...objects, ...waiting.objects], 'Service');
  const backends = await Promise.all(
    services.map((service) =>
      echoBackends(
        service,
        () => pod,
        (name) => reached.push(name),
      ),
    ),
  );
  const all = [...objects, ...waiting.objects, ...backends.map(({ slice }) => slice)];
  onTestFinished(async () => {
    for (const backend of backends) backend.stop();
    await server.remove(all);
  });
  await Promise.all([server.create(all), startLoginServer()]);
  onTestFinished(await startTraefik(server.kubeconfig, [...installation.flags, waiting.flag], waiting.requests));
  const podFingerprint = new X509Certificate(pod.cert).fingerprint256;
  const ask = (request) =>
    send({ ...request, clientIp: request.clientIp ?? '192.0.2.1' }, Object.fromEntries(Object.values(ports)));
  return {
    /** All that is in the cluster, as routeshift is to read it. */
    manifests: JSON.parse(JSON.stringify([...objects, ...classes, ...installation.manifests])),
    clientCertificate: shared.client,
    /** The Service of each request that reached a pod. */
    reached,
    ask,
    observe: (request, times) => observe(request, times, ask, podFingerprint),
  };
}

/** One spelling of a Location, with its path left as it is. */
export function absolute(location, url) {
  const [, scheme, host] = /^(\w+):\/\/([^/?]+)/.exec(url);
  const whole = location.replace(/^(?=\/\/)/, `${scheme}:`).replace(/^(?=\/)/, `${scheme}://${host}`);
  return whole.replace(/^(http:\/\/[^/]+):80(?=\/|$)|^(https:\/\/[^/]+):443(?=\/|$)/, '$1$2');
}

/** Several answers are needed to see every backend of a split. */
async function observe(request, times, ask, podFingerprint) {
  const answers = [];
  for (let sent = 0; sent < times; sent++) answers.push(await ask(request));
  const served = answers.filter(({ echo }) => echo);
  const { status, headers, echo, certificate } = served[0] ?? answers[0];
  if (status >= 300 && status < 400)
    return { action: 'redirect', status, location: absolute(headers.location, request.url) };
  if (status === 0) return { action: 'disconnected' };
  // `noop@internal` answers 418.
  if (!echo) return { action: status >= 500 || status === 418 ? 'error' : status === 404 ? 'no-route' : 'deny' };
  const backends = [
    ...new Set(served.map((answer) => `${answer.echo.namespace}/${answer.echo.service}:${answer.echo.port}`)),
  ].sort();
  if (certificate === podFingerprint) return { action: 'passthrough', backends };
  const { host } = echo;
  return {
    action: 'forward',
    backends,
    path: echo.path,
    host,
    backendTls: echo.tls,
    requestHeaders: echo.headers,
    responseHeaders: headers,
  };
}
