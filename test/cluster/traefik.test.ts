// Serves each converted OpenShift case with a real Traefik, and compares its answers with those of the real router.
import { X509Certificate } from 'node:crypto';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { trace } from '../../src/index.ts';
import { behaviourCases } from '../support/corpus.ts';
import { ofKind } from '../support/manifests.ts';
import { essence, originalNames, outcomesAfter, tryConvert } from '../support/outcomes.ts';
import { outsideData } from '../support/outside-data.ts';
import { applied } from '../support/pairs.ts';
import { startApiServer } from './rig/api-server.ts';
import { echoBackends, send, startTraefik, throwawayCertificate, tlsSecret } from './rig/data-plane.ts';

const gatewayApi = 'gateway.networking.k8s.io/v1';
const cases = behaviourCases.filter(({ options }) => options.from === 'openshift');

/** The ways in which Traefik 3.7 departs from Gateway API, each with the requests that it can affect. */
const divergences = {
  'paths are cleaned before matching': ({ url }) => /^\w+:\/\/[^?]*(\/\/|\/\.\.?(\/|$))/.test(url),
  'paths are decoded before matching': ({ url }) => url.split('?')[0].includes('%'),
  'a prefix rewrite decodes the path and encodes it anew': (_, recorded, seen) =>
    seen.path !== undefined &&
    seen.path !== recorded.path &&
    decodeURI(decodeURI(seen.path)) === decodeURI(recorded.path),
};

let server;
const tally = { compared: 0, changed: 0, excused: {} };

beforeAll(async () => {
  server = startApiServer([outsideData('crds/gateway')]);
  await server.create([
    {
      apiVersion: gatewayApi,
      kind: 'GatewayClass',
      metadata: { name: 'traefik' },
      spec: { controllerName: 'traefik.io/gateway-controller' },
    },
  ]);
});
afterAll(() => {
  server?.stop();
  console.log(`Traefik against the recorded router: ${JSON.stringify(tally)}`);
});

/** A route on a Gateway of its own, which answers once Traefik has loaded everything. */
const sentinel = [
  {
    apiVersion: gatewayApi,
    kind: 'Gateway',
    metadata: { name: 'sentinel', namespace: 'default' },
    spec: {
      gatewayClassName: 'traefik',
      listeners: [{ name: 'http', port: 80, protocol: 'HTTP', hostname: 'sentinel.test' }],
    },
  },
  {
    apiVersion: gatewayApi,
    kind: 'HTTPRoute',
    metadata: { name: 'sentinel', namespace: 'default' },
    spec: {
      parentRefs: [{ name: 'sentinel' }],
      rules: [{ filters: [{ type: 'RequestRedirect', requestRedirect: { scheme: 'https' } }] }],
    },
  },
];

/** The output, with what its report leaves to the user: certificates, CAs and running pods. */
async function deploy(input, objects) {
  const services = ofKind(applied(input, objects), 'Service');
  const policies = ofKind(objects, 'BackendTLSPolicy');
  const podCertificate = throwawayCertificate(['pod.test', ...policies.map(({ spec }) => spec.validation.hostname)]);
  const speaksTls = new Set([
    ...policies.map(({ spec }) => spec.targetRefs[0].name),
    ...ofKind(objects, 'TLSRoute').flatMap(({ spec }) => spec.rules[0].backendRefs.map(({ name }) => name)),
  ]);
  const backends = await Promise.all(
    services.map((service) => echoBackends(service, () => speaksTls.has(service.metadata.name) && podCertificate)),
  );
  const authorities = policies.map(({ metadata, spec }) => ({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { namespace: metadata.namespace, name: spec.validation.caCertificateRefs[0].name },
    data: { 'ca.crt': podCertificate.cert },
  }));
  const siteCertificate = throwawayCertificate(['*.example.com']);
  const references = ofKind(objects, 'Gateway').flatMap(({ metadata, spec }) =>
    spec.listeners.flatMap(({ tls }) =>
      (tls?.certificateRefs ?? []).map(({ name, namespace = metadata.namespace }) => `${namespace}/${name}`),
    ),
  );
  const secrets = [...new Set(references)].map((reference) =>
    tlsSecret({ namespace: reference.split('/')[0], name: reference.split('/')[1] }, siteCertificate),
  );
  const routing = objects.filter(({ kind }) => !['Service', 'Secret', 'ConfigMap'].includes(kind));
  const all = [...services, ...backends.map(({ slice }) => slice), ...authorities, ...secrets, ...routing, ...sentinel];
  await server.create(all);
  onTestFinished(async () => {
    for (const backend of backends) backend.stop();
    await server.remove(all);
  });
  onTestFinished(
    await startTraefik(server.kubeconfig, ['--providers.kubernetesgateway=true'], { url: 'http://sentinel.test/' }),
  );
  return new X509Certificate(podCertificate.cert).fingerprint256;
}

/** Traefik's answers in the terms of a case. Several are needed to see every backend of a split. */
async function observe(request, expected, podFingerprint, nameOf) {
  const answers = [];
  for (let sent = 0; sent < (expected.backends?.length > 1 ? 20 : 2); sent++) answers.push(await send(request));
  const [{ status, headers, echo, certificate }] = answers;
  if (status >= 300 && status < 400)
    return { action: 'redirect', status, location: new URL(headers.location, request.url).href };
  if (!echo) return { action: status >= 500 ? 'error' : 'no-route' };
  const names = answers.map(
    (answer) => `${answer.echo?.namespace}/${nameOf(answer.echo?.service)}:${answer.echo?.port}`,
  );
  const picked = (wanted = {}, actual) =>
    Object.fromEntries(Object.keys(wanted).map((name) => [name, actual[name] ?? null]));
  return {
    action: certificate === podFingerprint ? 'passthrough' : 'forward',
    backends: [...new Set(names)].sort(),
    path: echo.path,
    backendTls: echo.tls,
    requestHeaders: picked(expected.requestHeaders, echo.headers),
    responseHeaders: picked(expected.responseHeaders, headers),
  };
}

/** The recorded outcome, less the headers that a proxy writes by itself or that the report says are lost. */
function comparable(expected, after) {
  const same = (recorded, traced = {}) =>
    recorded &&
    Object.fromEntries(
      Object.entries(recorded).filter(
        ([name, value]) => !/forwarded|set-cookie/.test(name) && (traced[name] ?? null) === value,
      ),
    );
  const backends = expected.backends?.map(({ namespace, service, port }) => `${namespace}/${service}:${port}`).sort();
  const all = {
    ...expected,
    backends,
    requestHeaders: same(expected.requestHeaders, after.requestHeaders),
    responseHeaders: same(expected.responseHeaders, after.responseHeaders),
  };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
}

test.each(cases)('$name', async ({ input, requests, options }) => {
  const target = { ...options, to: 'gateway', settings: { ...options.settings, gateway: { class: 'traefik' } } };
  const objects = tryConvert(input, target)?.objects ?? [];
  const sent = requests.map(({ request }) => request);
  const [before, after] = [trace(input, sent, options), outcomesAfter(input, objects, sent, target)];
  const podFingerprint = await deploy(input, objects);
  for (const [index, { request, expect: recorded }] of requests.entries()) {
    const wanted = comparable(recorded, after[index]);
    const seen = await observe(request, wanted, podFingerprint, originalNames(input, objects));
    if (recorded.action === 'deny') expect.soft(seen.action, request.url).toMatch(/error|no-route/);
    if (essence(before[index]) !== essence(after[index])) {
      tally.changed++;
      continue;
    }
    const agrees = Object.entries(wanted).every(([key, value]) => JSON.stringify(seen[key]) === JSON.stringify(value));
    const excuse = agrees
      ? undefined
      : Object.keys(divergences).find((name) => divergences[name](request, recorded, seen));
    if (excuse) tally.excused[excuse] = (tally.excused[excuse] ?? 0) + 1;
    else expect.soft(seen, request.url).toMatchObject(wanted);
    tally.compared++;
  }
});
