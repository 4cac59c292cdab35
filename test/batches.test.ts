// A large estate is verified in batches. That must find all that verifying it whole does.
import { expect, test } from 'vitest';
import { ingresses, routes } from '../scripts/bench/estates.js';
import { convert } from '../src/index.ts';
import { keyPair } from './report/key-pair.ts';
import { bothWays, convertInBatchesOf } from './support/batches.ts';
import { codes, ofKind, service, stream } from './support/manifests.ts';
import { nginxIngress } from './support/nginx.ts';
import { targets } from './support/pairs.ts';

const filesOf = (...texts) => [{ path: 'input.yaml', text: texts.flat().join('') }];
const settings = { exposure: 'public', gateway: { class: 'edge' } };

test.each(targets.filter((to) => to !== 'ingress' && to !== 'traefik'))(
  'an estate that fills its load balancers parts for %s',
  (to) => {
    const estate = to === 'openshift' ? ingresses(200, 3) : routes(200, 3);
    const { whole, batched } = bothWays(filesOf(estate), { to, settings: { exposure: 'public' } });
    expect(batched.result).toEqual(whole.result);
    // What is shared, and then each of ten namespaces.
    expect(batched.readings).toHaveLength(11);
    expect(batched.readings.reduce((sum, count) => sum + count)).toBe(whole.readings[0]);
  },
);

test('a large estate parts by itself, and a small one does not', () => {
  const readingsOf = (size) => convertInBatchesOf(undefined, filesOf(ingresses(size, 5)), { to: 'gateway' }).readings;
  expect(readingsOf(100)).toHaveLength(1);
  expect(readingsOf(600).length).toBeGreaterThan(3);
});

test('a brief run prints the same, and keeps only the shared objects', () => {
  const [files, options] = [filesOf(routes(100, 7)), { to: 'gke', settings }];
  const [full, brief] = [false, true].map((isBrief) => convertInBatchesOf(20, files, { ...options, isBrief }));
  expect(brief.result.yaml).toBe(full.result.yaml);
  expect(brief.report.findings).toEqual(full.report.findings);
  expect(brief.report.verification.differences).toEqual(
    full.report.verification.differences.map((difference) => ({ ...difference, more: [] })),
  );
  expect(new Set(brief.objects.map(({ object }) => object.kind))).toEqual(
    new Set(['Namespace', 'Gateway', 'ReferenceGrant']),
  );
});

test("a namespace's hosts fill Gateways together", () => {
  const { objects } = convert(routes(400, 9).join(''), { to: 'gke', settings });
  const homes = new Set(
    ofKind(objects, 'HTTPRoute').map(({ metadata, spec }) => `${metadata.namespace} ${spec.parentRefs[0].name}`),
  );
  const gateways = ofKind(objects, 'Gateway').length;
  expect(gateways).toBeGreaterThan(3);
  // Twenty namespaces, and in hosts' order each would be on nearly every Gateway.
  expect(homes.size).toBeLessThan((20 * gateways) / 2);
});

const route = (namespace, annotations = {}, host = `${namespace}.example.com`) => ({
  apiVersion: 'route.openshift.io/v1',
  kind: 'Route',
  metadata: { name: 'web', namespace, annotations },
  spec: {
    host,
    to: { kind: 'Service', name: 'web' },
    tls: { termination: 'edge', insecureEdgeTerminationPolicy: 'Allow', externalCertificate: { name: 'site' } },
  },
});
const guarded = { 'haproxy.router.openshift.io/ip_allowlist': '198.51.100.0/24' };
const teams = ['ann', 'bob', 'cat'];
const small = (...more) =>
  filesOf(
    stream(
      teams.flatMap((namespace) => [
        route(namespace, namespace === 'bob' ? guarded : {}),
        service('web', { namespace }),
      ]),
      ...more,
    ),
  );
const find = (emitted, kind, namespace) =>
  emitted.find(({ object }) => object.kind === kind && object.metadata.namespace === namespace);
const toEnvoy = { to: 'envoy-gateway', settings: { exposure: 'public' } };

test('the small estate parts, and has no fault', () => {
  const { batched } = bothWays(small(), toEnvoy);
  expect(batched.readings).toEqual([0, 1, 1, 1]);
  expect(codes(batched.report)).not.toContain('unexplained-difference');
});

/** Ann's route, made to take the requests of another batch's host. */
function intruder(emitted, hostnames) {
  const { object, sources } = find(emitted, 'HTTPRoute', 'ann');
  const [rule] = object.spec.rules;
  const spec = {
    parentRefs: [{ name: 'shared', namespace: 'gateway-system' }],
    hostnames,
    rules: [{ ...rule, matches: [{ path: { type: 'PathPrefix', value: '/inside' } }] }],
  };
  return { object: { ...object, metadata: { name: 'stray', namespace: 'ann' }, spec }, sources };
}

const whenWritten = (kind, namespace, change) => ({
  written(emitted) {
    const found = find(emitted, kind, namespace);
    if (found) change(found.object, emitted);
  },
});

function strayAtTheEnd() {
  let stray;
  return {
    ...whenWritten('HTTPRoute', 'ann', (_, emitted) => {
      stray = intruder(emitted, ['bob.example.com']);
    }),
    afterwards: (emitted) => emitted.push(stray),
  };
}

test.each([
  ['a lost guard', whenWritten('SecurityPolicy', 'bob', (policy) => delete policy.spec.authorization)],
  [
    "a route for another batch's host",
    whenWritten('HTTPRoute', 'ann', (_, emitted) => emitted.push(intruder(emitted, ['bob.example.com']))),
  ],
  [
    'a route for a wildcard',
    whenWritten('HTTPRoute', 'ann', (_, emitted) => emitted.push(intruder(emitted, ['*.example.com']))),
  ],
  [
    "a policy in another batch's namespace",
    whenWritten('SecurityPolicy', 'bob', (policy, emitted) =>
      emitted.push({ object: { ...policy, metadata: { name: 'web', namespace: 'ann' } }, sources: [] }),
    ),
  ],
  ['a route that is written after the batches', strayAtTheEnd()],
  [
    'a listener that a set of other hosts makes invalid',
    whenWritten('Gateway', 'gateway-system', (gateway, emitted) => {
      const setOf = (name, listeners) => ({
        object: {
          apiVersion: gateway.apiVersion,
          kind: 'ListenerSet',
          metadata: { name, namespace: 'gateway-system' },
          spec: { parentRef: { name: 'shared' }, listeners },
        },
        sources: [],
      });
      const clash = { name: 'clash', protocol: 'HTTP', port: 443, hostname: 'other.example.org' };
      const secure = gateway.spec.listeners.splice(1);
      gateway.spec.allowedListeners = { namespaces: { from: 'Same' } };
      emitted.push(setOf('a', [clash]), setOf('b', secure));
    }),
  ],
])('%s is judged as in the whole estate', (_, damage) => {
  const { whole, batched } = bothWays(small(), { ...toEnvoy, damage });
  expect(codes(whole.report)).toContain('unexplained-difference');
  expect(batched.result).toEqual(whole.result);
});

test('a name that is taken costs one more round, in batches again', () => {
  const unrelated = (namespace) => ({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'web-ca', namespace },
    data: { own: 'yes' },
  });
  const pem = keyPair().certificate;
  const reencrypted = (namespace) => {
    const { spec, ...rest } = route(namespace);
    return { ...rest, spec: { ...spec, tls: { termination: 'reencrypt', destinationCACertificate: pem } } };
  };
  const objects = teams.flatMap((namespace) => [
    reencrypted(namespace),
    service('web', { namespace }),
    unrelated(namespace),
  ]);
  const { whole, batched } = bothWays(filesOf(stream(objects)), toEnvoy);
  expect(batched.result).toEqual(whole.result);
  expect(batched.result.yaml).toContain('name: web-ca-2');
  expect(batched.readings).toEqual([0, 0, 1, 1, 1]);
});

test('a wildcard, and a route that the target had already, are read with every batch', () => {
  const wildcard = route('dan', {}, 'wildcard.example.net');
  wildcard.spec.wildcardPolicy = 'Subdomain';
  const staying = {
    apiVersion: 'gateway.networking.k8s.io/v1',
    kind: 'HTTPRoute',
    metadata: { name: 'old', namespace: 'eve' },
    spec: {
      parentRefs: [{ name: 'theirs' }],
      hostnames: ['eve.example.org'],
      rules: [{ backendRefs: [{ name: 'web', port: 80 }] }],
    },
  };
  const files = small(wildcard, service('web', { namespace: 'dan' }), staying);
  const { whole, batched } = bothWays(files, {
    from: 'openshift',
    to: 'gateway',
    settings: { ...settings, openshift: { wildcardPolicy: 'WildcardsAllowed' } },
  });
  expect(batched.result).toEqual(whole.result);
  expect(batched.readings).toEqual([2, 3, 3, 3]);
});

const inNamespace = (namespace, object) => ({ ...object, metadata: { ...object.metadata, namespace } });

test('two namespaces that reach one outside host share its ServiceEntry', () => {
  const objects = Object.entries({ ann: 80, bob: 8080, cat: 80 }).flatMap(([namespace, port]) => {
    const externalName = namespace === 'cat' ? 'other.example.org' : 'api.example.org';
    const ingress = inNamespace(namespace, nginxIngress('web', {}, { hosts: [`${namespace}.example.com`] }));
    ingress.spec.rules[0].http.paths[0].backend.service = { name: 'web', port: { number: port } };
    const spec = { type: 'ExternalName', externalName, ports: [{ port }] };
    return [ingress, { apiVersion: 'v1', kind: 'Service', metadata: { name: 'web', namespace }, spec }];
  });
  const { whole, batched } = bothWays(filesOf(stream(objects)), { to: 'istio', settings: { exposure: 'public' } });
  expect(batched.result).toEqual(whole.result);
  expect(batched.readings).toEqual([0, 2, 1]);
  expect(batched.result.yaml.match(/kind: ServiceEntry/g)).toHaveLength(2);
});

test('a route with no namespace may land in any, so the estate is judged whole', () => {
  const { batched } = bothWays(small(route(undefined, {}, 'any.example.com')), toEnvoy);
  expect(new Set(batched.readings)).not.toContain(1);
});

test("Traefik's output is judged whole", () => {
  expect(bothWays(small(), { ...toEnvoy, to: 'traefik' }).batched.readings).toHaveLength(1);
});

test("what a Gateway's hosts share is written in their order, whatever their namespaces", () => {
  const passing = (namespace, host) => {
    const { spec, ...rest } = route(namespace, {}, host);
    return { ...rest, spec: { ...spec, tls: { termination: 'passthrough' } } };
  };
  const { spec, ...open } = route('bob', guarded);
  const objects = [
    { ...open, spec: { ...spec, tls: { termination: 'edge' } } },
    passing('ann', 'z.example.com'),
    passing('cat', 'a.example.com'),
    ...teams.map((namespace) => service('web', { namespace })),
  ];
  const { yaml } = convert(stream(objects), { to: 'istio', settings: { exposure: 'public' } });
  expect(yaml).toMatch(/notValues:\n +- a.example.com\n +- z.example.com/);
});
