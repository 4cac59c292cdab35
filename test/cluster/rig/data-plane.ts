// A real Traefik, and backends that say what they received. Both need the addresses of in-namespace.sh.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import http2 from 'node:http2';
import https from 'node:https';
import net from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';

export const proxyAddress = '192.0.2.100';
export const backendAddress = '192.0.2.200';

function requireNamespace() {
  if (!process.env.ROUTESHIFT_TEST_NAMESPACE)
    throw new Error('Run this through test/cluster/rig/in-namespace.sh, as npm run test:cluster does.');
}

const addresses = new Set([proxyAddress, backendAddress]);

/** Gives the namespace's loopback device one more address. */
export function ownAddress(address) {
  requireNamespace();
  if (!addresses.has(address)) execFileSync('ip', ['addr', 'replace', `${address}/32`, 'dev', 'lo']);
  addresses.add(address);
  return address;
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

/** A server that speaks whichever of HTTP/1.1, HTTP/2 and TLS its client begins with. */
function anyProtocolServer(certificate, answer) {
  const [secure, second] = [
    http2.createSecureServer({ ...certificate, allowHTTP1: true }, answer),
    http2.createServer(answer),
  ];
  const [first, sockets] = [http.createServer(answer), new Set()];
  const server = net.createServer((socket) => {
    sockets.add(socket.on('error', () => socket.destroy()));
    socket.once('readable', () => {
      const start = socket.read();
      if (!start) return;
      socket.unshift(start);
      (start[0] === 0x16 ? secure : start.toString().startsWith('PRI ') ? second : first).emit('connection', socket);
    });
  });
  const closeAllConnections = () => {
    for (const socket of sockets) socket.destroy();
  };
  return Object.assign(server, { closeAllConnections });
}

/** One server for each port of a Service, and the EndpointSlice that leads to them. `tlsFor(port)` may give a certificate, with which the port takes TLS too. */
export async function echoBackends(
  { metadata: { namespace, name }, spec },
  tlsFor = () => undefined,
  onRequest = () => {},
) {
  requireNamespace();
  const servers = await Promise.all(
    spec.ports.map(async ({ port }) => {
      const answer = (request, response) => {
        const { url: path, headers, socket } = request;
        const seen = {
          path,
          host: headers.host ?? headers[':authority'],
          headers,
          tls: !!socket.encrypted,
          version: request.httpVersion,
        };
        onRequest(name);
        response.end(JSON.stringify({ namespace, service: name, port, ...seen }));
      };
      const server = tlsFor(port) ? anyProtocolServer(tlsFor(port), answer) : http.createServer(answer);
      await once(
        spec.externalName ? server.listen(port, ownAddress(spec.externalName)) : server.listen(0, backendAddress),
        'listening',
      );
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

/** Sends a case's request to the proxy, with its path untouched. A refused or broken connection has status 0. `ports` maps those of URLs to the proxy's own. */
export function send({ url, method = 'GET', headers = {}, clientIp, certificate: own }, ports = {}) {
  requireNamespace();
  const [, scheme, host, path = '/'] = /^(https?):\/\/([^/?]+)(.+)?$/.exec(url);
  const named = /:(\d+)$/.exec(host)?.[1] ?? (scheme === 'https' ? 443 : 80);
  const route = { host: proxyAddress, port: ports[named] ?? named, localAddress: clientIp && ownAddress(clientIp) };
  const options = { ...route, path, method, headers: { host, ...headers }, agent: false, timeout: 5000 };
  const tls = {
    servername: host.replace(/\.?(:\d+)?$/, ''),
    rejectUnauthorized: false,
    ALPNProtocols: ['http/1.1'],
    ...own,
  };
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

/** Starts Traefik, waits until routes answer the `sentinel` requests, and gives a function that stops it. Unless the flags have entry points, it gets 80 and 443. */
export async function startTraefik(kubeconfig, providerFlags, sentinel) {
  requireNamespace();
  const hasAddresses = providerFlags.some((flag) => flag.includes('.address='));
  const flags = [
    '--global.checknewversion=false',
    '--global.sendanonymoususage=false',
    '--providers.providersthrottleduration=100ms',
    ...(hasAddresses ? [] : [80, 443]).map((port) => `--entrypoints.p${port}.address=${proxyAddress}:${port}`),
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
  const isUnrouted = async (request) => [0, 404].includes((await send(request)).status);
  for (let tries = 0; (await Promise.all([sentinel].flat().map(isUnrouted))).includes(true); tries++) {
    if (tries === 600) await stop().then(() => Promise.reject(new Error('Traefik never loaded its routes')));
    await setTimeout(100);
  }
  return stop;
}
