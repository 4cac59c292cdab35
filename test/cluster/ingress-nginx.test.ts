// Holds `trace --from traefik-nginx` to the real Traefik, on every request of the recorded cases and of the scenarios.
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { trace } from '../../src/index.ts';
import { casesIn } from '../support/cases.ts';
import { loadFiles } from '../support/load.ts';
import { ofKind, stream } from '../support/manifests.ts';
import { nginxIngress } from '../support/nginx.ts';
import { loginPort, scenarios, settingsOf } from '../support/swapped-controller.ts';
import { startApiServer } from './rig/api-server.ts';
import { echoBackends, startTraefik, throwawayCertificate, tlsSecret } from './rig/data-plane.ts';

const flagsOf = ({ redirectsToHttps, ...options } = {}) => [
  ...(redirectsToHttps ? ['--entrypoints.p80.http.redirections.entrypoint.to=p443'] : []),
  '--providers.kubernetesingressnginx=true',
  ...Object.entries({ httpEntryPoint: 'p80', httpsEntryPoint: 'p443', ...options }).map(
    ([name, value]) => `--providers.kubernetesingressnginx.${name}=${value}`,
  ),
];
const sentinel = nginxIngress(
  'sentinel',
  { 'temporal-redirect': 'https://example.com/' },
  { hosts: ['sentinel.test'] },
);
const serviceNamed = (name) => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { namespace: 'shop', name },
  spec: { ports: [{ port: 80 }] },
});
const [ownCertificate, backendCertificate, clientCertificate] = [['*.example.com'], ['backend'], ['ann']].map(
  throwawayCertificate,
);
// Over HTTP/2, the retry middleware that this provider adds loses the body of a very quick answer now and then.
const backendTls = { ...backendCertificate, ALPNCallback: () => 'http/1.1' };
const secrets = [
  ...['shop-tls', 'tls'].map((name) => tlsSecret({ namespace: 'shop', name }, ownCertificate)),
  {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { namespace: 'shop', name: 'clients' },
    stringData: { 'ca.crt': clientCertificate.cert },
  },
];
const loginServer = http.createServer((request, response) =>
  response.writeHead(request.headers.cookie === 'session=ann' ? 202 : 401).end(),
);

let server;
let agreed = 0;

beforeAll(async () => {
  server = startApiServer();
  const spec = { controller: 'k8s.io/ingress-nginx' };
  await server.create([
    { apiVersion: 'networking.k8s.io/v1', kind: 'IngressClass', metadata: { name: 'nginx' }, spec },
  ]);
  await once(loginServer.listen(loginPort, '127.0.0.1'), 'listening');
});
afterAll(() => {
  server?.stop();
  loginServer.close();
  console.log(`Traefik's ingress-nginx provider agrees with trace on ${agreed} requests.`);
});

/** Each backend that the objects lack gets a Service. One whose name starts with `secure` speaks TLS. */
async function deploy(objects, options) {
  const named = Array.from(
    JSON.stringify([objects, sentinel]).matchAll(/"service":\{"name":"(.+?)"/g),
    ([, name]) => name,
  );
  const own = ofKind(objects, 'Service');
  const added = [...new Set(named)]
    .filter((name) => !own.some(({ metadata }) => metadata.name === name))
    .map(serviceNamed);
  const backends = await Promise.all(
    [...own, ...added].map((service) =>
      echoBackends(service, () => service.metadata.name.startsWith('secure') && backendTls),
    ),
  );
  const all = [...objects, sentinel, ...added, ...backends.map(({ slice }) => slice), ...secrets];
  onTestFinished(async () => {
    for (const backend of backends) backend.stop();
    await server.remove(all);
  });
  await server.create(all);
  onTestFinished(await startTraefik(server.kubeconfig, flagsOf(options), { url: 'https://sentinel.test/' }));
}

/** As the rig's `send`, from a chosen address or with a certificate. */
function send({ url, method = 'GET', headers = {}, clientIp, clientCertificate }) {
  const [, scheme, host, path = '/'] = /^(https?):\/\/([^/?]+)(.+)?$/.exec(url);
  const target = { host: '192.0.2.100', localAddress: clientIp, path, method, headers: { host, ...headers } };
  const tls = { servername: host.replace(/\.?(:\d+)?$/, ''), rejectUnauthorized: false, ...clientCertificate };
  return new Promise((resolve) => {
    const request = (scheme === 'https' ? https : http).request(
      { ...target, ...tls, agent: false },
      async (response) => {
        const body = await text(response);
        const echo = body.startsWith('{') ? JSON.parse(body) : undefined;
        resolve({ status: response.statusCode, headers: response.headers, echo });
      },
    );
    request.on('error', () => resolve({ status: 0, headers: {} })).end();
  });
}

const shownHeaders = ['x-team', 'x-tier', 'strict-transport-security'];
const served = (service, path, host, tls, sent, received) =>
  [
    service,
    path,
    host,
    tls,
    sent['x-team'],
    sent['x-forwarded-prefix'],
    ...shownHeaders.map((name) => received[name]),
  ].join(' ');

async function observe(request) {
  const { status, headers, echo } = await send(request);
  if (headers.location) return `${status} ${new URL(headers.location, request.url).href}`;
  if (echo && !echo.headers['x-forwarded-for']) return `passthrough ${echo.service}`;
  if (echo) return served(echo.service, echo.path, echo.host, echo.tls, echo.headers, headers);
  // A redirect with no location leads nowhere.
  if (status === 301 || status === 302) return 'error';
  // A failed handshake has no status.
  return (
    { 0: 'deny', 401: 'deny', 403: 'deny', 404: 'no-route', 500: 'error', 503: 'error' }[status] ?? `status ${status}`
  );
}

function summary({ action, status, location, backends, path, host, backendTls, requestHeaders, responseHeaders }) {
  if (location) return `${status} ${location}`;
  if (action === 'passthrough') return `passthrough ${backends[0].service}`;
  if (backends) return served(backends[0].service, path, host, backendTls, requestHeaders, responseHeaders);
  return status ? `status ${status}` : action;
}

async function expectAgreement({ objects, requests, options }) {
  await deploy(objects, options);
  const line = (request, outcome) => `${JSON.stringify(request)}: ${outcome}`;
  const traces = trace(stream(objects), requests, { from: 'traefik-nginx', settings: settingsOf(options) });
  const observed = [];
  for (const request of requests) observed.push(line(request, await observe(request)));
  expect(
    traces.map((one, index) =>
      line(requests[index], summary(one).replaceAll('<scheme>', requests[index].url.split(':')[0])),
    ),
  ).toEqual(observed);
  agreed += requests.length;
}

const recorded = casesIn('corpus/cases/ingress-nginx').map(({ name, input, requests }) => ({
  name,
  objects: loadFiles(input).manifests.map(({ body }) => body),
  requests: requests.map(({ request }) => request),
}));

test.each(recorded)('the recorded case $name', expectAgreement);
test.each(scenarios)('$name', expectAgreement);

// `trace` cannot be given a certificate.
test('a host that refuses a client with no certificate serves one that has it', async () => {
  await deploy(scenarios.find(({ name }) => name === 'client certificates').objects);
  const { echo } = await send({ url: 'https://alone.example.com/app', clientCertificate });
  expect(echo.service).toBe('alone');
});

// What `trace` does not show, and a finding says.
test('the findings about logins hold', async () => {
  const at = (name, annotations, spec) => nginxIngress(name, annotations, { hosts: [`${name}.example.com`], ...spec });
  const users = (name, auth) => ({ ...secrets[2], metadata: { namespace: 'shop', name }, stringData: { auth } });
  const basic = { 'auth-type': 'basic', 'auth-secret': 'plain' };
  const signIn = { 'auth-url': `http://127.0.0.1:${loginPort}/`, 'auth-signin': 'https://login.example.com/' };
  await deploy([
    users('plain', 'ann:{PLAIN}secret'),
    at('basic', { ...basic, 'enable-cors': 'true' }),
    at('back', { ...signIn, 'rewrite-target': '/$1', 'upstream-vhost': 'inner' }, { paths: ['/app/(.*)'] }),
    at('named', { 'auth-tls-secret': 'shop/clients' }, { tls: true }),
    at('prefix', { 'rewrite-target': '/', 'x-forwarded-prefix': '/app' }, { paths: ['/app'] }),
  ]);
  const ask = (target, request) => send({ url: `https://${target.replace('/', '.example.com/')}`, ...request });
  const preflight = { origin: 'https://example.org', 'access-control-request-method': 'PUT' };
  const subject = { 'ssl-client-subject-dn': 'CN=bob' };
  expect((await ask('basic/', { headers: { authorization: `Basic ${btoa('ann:secret')}` } })).status).toBe(401);
  expect((await ask('basic/', { method: 'OPTIONS', headers: preflight })).status).toBe(401);
  expect((await ask('back/app/a')).headers.location).toBe('https://login.example.com/?rd=https://inner%2Fa');
  expect((await ask('named/', { clientCertificate, headers: subject })).echo.headers).toMatchObject(subject);
  expect((await ask('prefix/app/a')).echo.headers['x-forwarded-prefix']).toBe('/app/a');
});
