// A real Traefik, and backends that say what they received. Both need the addresses of in-namespace.sh.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';

const proxyAddress = '192.0.2.100';
const backendAddress = '192.0.2.200';

function requireNamespace() {
  if (!process.env.ROUTESHIFT_TEST_NAMESPACE)
    throw new Error('Run this through test/cluster/rig/in-namespace.sh, as npm run test:cluster does.');
}

/** A self-signed certificate, which is also its own CA. */
export function throwawayCertificate(names) {
  const options = [
    '-newkey',
    'ec',
    '-pkeyopt',
    'ec_paramgen_curve:prime256v1',
    '-nodes',
    '-days',
    '2',
    '-subj',
    '/CN=test',
  ];
  const alternatives = `subjectAltName=${names.map((name) => `DNS:${name}`)}`;
  const pem = execFileSync('openssl', ['req', '-x509', ...options, '-addext', alternatives, '-keyout', '-'], {
    encoding: 'utf8',
    stdio: 'pipe',
  });
  const at = pem.indexOf('-----BEGIN CERTIFICATE');
  return { key: pem.slice(0, at), cert: pem.slice(at) };
}

export function tlsSecret(metadata, { cert, key }) {
  return {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata,
    type: 'kubernetes.io/tls',
    stringData: { 'tls.crt': cert, 'tls.key': key },
  };
}

/** One server for each port of a Service, and the EndpointSlice that leads to them. `tlsFor(port)` may give a certificate. */
export async function echoBackends({ metadata: { namespace, name }, spec }, tlsFor = () => undefined) {
  requireNamespace();
  const servers = await Promise.all(
    spec.ports.map(async ({ port }) => {
      const answer = (request, response) => {
        const { url: path, headers, socket } = request;
        response.end(JSON.stringify({ namespace, service: name, port, path, headers, tls: !!socket.encrypted }));
      };
      const server = tlsFor(port) ? https.createServer(tlsFor(port), answer) : http.createServer(answer);
      await once(server.listen(0, backendAddress), 'listening');
      return server;
    }),
  );
  const slice = {
    apiVersion: 'discovery.k8s.io/v1',
    kind: 'EndpointSlice',
    metadata: { namespace, name, labels: { 'kubernetes.io/service-name': name } },
    addressType: 'IPv4',
    endpoints: [{ addresses: [backendAddress], conditions: { ready: true } }],
    ports: spec.ports.map((port, index) => ({ name: port.name ?? '', port: servers[index].address().port })),
  };
  const stop = () => {
    for (const server of servers) server.close().closeAllConnections();
  };
  return { slice, stop };
}

/** Sends a case's request to the proxy, with its path untouched. A refused or broken connection has status 0. */
export function send({ url, method = 'GET', headers = {} }) {
  requireNamespace();
  const [, scheme, host, path = '/'] = /^(https?):\/\/([^/?]+)(.+)?$/.exec(url);
  const options = { host: proxyAddress, path, method, headers: { host, ...headers }, agent: false, timeout: 5000 };
  const tls = { servername: host.replace(/\.?(:\d+)?$/, ''), rejectUnauthorized: false };
  return new Promise((resolve) => {
    const request = (scheme === 'https' ? https : http).request({ ...options, ...tls }, async (response) => {
      const certificate = response.socket.getPeerCertificate?.().fingerprint256;
      const body = await text(response);
      resolve({
        status: response.statusCode,
        headers: response.headers,
        certificate,
        echo: body.startsWith('{') ? JSON.parse(body) : undefined,
      });
    });
    request
      .on('timeout', () => request.destroy())
      .on('error', () => resolve({ status: 0, headers: {} }))
      .end();
  });
}

/** Starts Traefik on ports 80 and 443, waits until `sentinel` is answered by a route, and gives a function that stops it. */
export async function startTraefik(kubeconfig, providerFlags, sentinel) {
  requireNamespace();
  const flags = [
    '--global.checknewversion=false',
    '--global.sendanonymoususage=false',
    '--providers.providersthrottleduration=100ms',
    ...[80, 443].map((port) => `--entrypoints.p${port}.address=${proxyAddress}:${port}`),
  ];
  const traefik = spawn('traefik', [...flags, ...providerFlags], {
    env: { ...process.env, KUBECONFIG: kubeconfig },
    stdio: 'ignore',
  });
  const exited = once(traefik, 'exit');
  const stop = async () => {
    traefik.kill('SIGKILL');
    await exited;
  };
  for (let tries = 0; [0, 404].includes((await send(sentinel)).status); tries++) {
    if (tries === 600) await stop().then(() => Promise.reject(new Error('Traefik never loaded its routes')));
    await setTimeout(100);
  }
  return stop;
}
