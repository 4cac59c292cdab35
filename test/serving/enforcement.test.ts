// Policies that stay as they are, and yet let other requests through than before.
import { describe, expect, test } from 'vitest';
import { verify } from '../../src/index.ts';
import { pullRequest } from '../support/git.ts';
import { gatewayObject, httpRoute, ingress, object } from '../support/ingresses.ts';
import { service, stream } from '../support/manifests.ts';
import { controller, deployment, move, namespaced, policy } from './support.ts';

const routed = [ingress('web', { className: 'nginx' }), service('web')];
const app = [...routed, deployment('web')];
const fromNginx = policy('from-nginx', [{ from: [controller] }]);
const block = (cidr) => ({ ipBlock: { cidr } });
const inNamespace = (namespace, name, rules) => policy(name, rules, {}, { namespace });

function undecided(earlier, later, options) {
  const { verification } = verify(stream(earlier), stream(later), options);
  return [...new Set(verification.undecided.flatMap(({ locations }) => locations.map(({ name }) => name)))];
}

/** What `convert` says of policies, and at which of them `verify` leaves its output undecided. */
function moved(input, to, settings = {}) {
  const { objects, report } = move(input, to, settings);
  const staying = input.filter(
    ({ kind }) => kind !== 'Ingress' && !(kind === 'Service' && objects.some((one) => one.kind === kind)),
  );
  const codes = report.findings
    .map(({ code }) => code)
    .filter((code) => /^network-policy-[ou]|^proxy-(?:iso|lim)/.test(code));
  return { codes, undecided: undecided(input, [...objects, ...staying], { to, settings }) };
}

const quiet = { codes: [], undecided: [] };

describe('within one dialect', () => {
  const quarantine = policy('p', [], { matchLabels: { state: 'held' } });
  const held = deployment('web', {}, {}, { state: 'held' });
  const namespace = (labels) => object('v1', 'Namespace', 'edge', undefined, { namespace: undefined, labels });
  const behind = (name, gatewayClassName) => {
    const route = httpRoute('web');
    return [
      gatewayObject('Gateway', name, { gatewayClassName, listeners: [{ name: 'http', port: 80, protocol: 'HTTP' }] }),
      { ...route, spec: { ...route.spec, parentRefs: [{ name }] } },
      service('web'),
    ];
  };
  const ofGateway = { podSelector: { matchLabels: { 'gateway.networking.k8s.io/gateway-name': 'a' } } };
  const fromGateway = policy('p', [{ from: [ofGateway] }], { matchLabels: { app: 'web' } });

  test.each([
    ["a pod's label", quarantine, app, [...routed, held]],
    ['a second workload', quarantine, app, [...app, { ...held, metadata: { ...held.metadata, name: 'other' } }]],
    [
      "a port's name",
      policy('p', [{ ports: [{ port: 'web' }] }]),
      app,
      [...routed, deployment('web', { ports: [{ name: 'other', containerPort: 8080 }] })],
    ],
    [
      "a namespace's label",
      policy('p', [{ from: [namespaced({ role: 'edge' })] }]),
      [...app, namespace({ role: 'edge' })],
      [...app, namespace({})],
    ],
    ["the route's Gateway", fromGateway, behind('a', 'istio'), behind('b', 'istio')],
    ['the Gateway, of an unknown controller', fromGateway, behind('a', 'other'), behind('b', 'other')],
  ])('%s may open or close an app', (_, rules, one, other) => {
    expect(undecided([rules, ...one], [rules, ...other])).toEqual(['p']);
    expect(undecided([rules, ...other], [rules, ...one])).toEqual(['p']);
    expect(undecided([rules, ...one], [...one, rules])).toEqual([]);
  });

  test('a label that no policy asks for changes nothing', () => {
    const later = [...routed, deployment('web', {}, {}, { version: '2' }), namespace({ team: 'b' })];
    const policies = [quarantine, fromNginx];
    expect(undecided([...policies, ...app, namespace({ team: 'a' })], [...later, ...policies])).toEqual([]);
  });

  test('a pull request that only edits the workload is undecided', () => {
    const base = { 'all.yaml': stream(routed, quarantine), 'pods.yaml': stream(deployment('web')) };
    const { undecided } = pullRequest(base, { 'pods.yaml': stream(held) }).review();
    expect(undecided).toMatchObject([{ locations: [{ name: 'p' }] }]);
  });
});

describe("on the apps' pods, after a move", () => {
  test.each([
    ['envoy-gateway', [namespaced({ 'kubernetes.io/metadata.name': 'envoy-gateway-system' })]],
    ['gke', [block('35.191.0.0/16'), block('130.211.0.0/22')]],
  ])('a policy that admits %s and never the old proxy opens the app', (to, from) => {
    const only = policy('p', [{ from }]);
    expect(moved([...app, only], to)).toEqual({ codes: ['network-policy-opens'], undecided: ['p'] });
    expect(moved([...app, only, fromNginx], to)).toEqual(quiet);
  });

  test("Cilium's denials are not evaluated", () => {
    const spec = { endpointSelector: {}, ingress: [{ fromEntities: ['all'] }] };
    const cilium = (more) => object('cilium.io/v2', 'CiliumNetworkPolicy', 'p', { ...spec, ...more });
    expect(moved([...app, cilium({ ingressDeny: [{ fromEntities: ['world'] }] })], 'gke')).toEqual({
      codes: ['network-policy-unchecked'],
      undecided: ['p'],
    });
    expect(moved([...app, cilium()], 'gke')).toEqual(quiet);
  });

  test('one among many policies may select pods whose labels are unknown', () => {
    const many = Array.from({ length: 70 }, (_, index) =>
      policy(`o${index}`, [], { matchLabels: { app: `o${index}` } }),
    );
    const policies = [...many, policy('p', [], { matchLabels: { tier: 'front' } })];
    expect(moved([...routed, ...policies], 'gke')).toEqual({ codes: ['network-policy-unchecked'], undecided: ['p'] });
    expect(moved([...app, ...policies], 'gke')).toEqual(quiet);
  });

  test('a policy that asks only for a key is found among many', () => {
    const asking = (key) => policy(key, [{ from: [controller] }], { matchExpressions: [{ key, operator: 'Exists' }] });
    const many = Array.from({ length: 70 }, (_, index) => asking(`k${index}`));
    expect(move([...app, ...many, asking('app')], 'gke').places('network-policy-written')).toEqual([
      'NetworkPolicy/app',
    ]);
  });

  test('a copy of the input that lacks the old policy has deleted it', () => {
    const account = object('v1', 'ServiceAccount', 'web');
    const input = [routed[0], account, fromNginx];
    const { objects } = move(input, 'envoy-gateway');
    expect(undecided(input, objects, { to: 'envoy-gateway' })).toEqual([]);
    expect(undecided(input, [...objects, account], { to: 'envoy-gateway' })).toContain('from-nginx');
  });
});

describe("on the load balancers' own pods", () => {
  const office = [{ from: [block('192.0.2.0/24')] }];
  const [beside, isolated] = [{ gateway: { namespace: 'shop' } }, { codes: ['proxy-isolated'], undecided: ['p'] }];

  const limited = [...app, inNamespace('ingress-nginx', 'p', office)];
  const routesIn = ({ objects }) => objects.filter(({ kind }) => /Route$|^Ingress$/.test(kind));

  test.each(['envoy-gateway', 'gke', 'azure', 'openshift', 'ncp', 'gateway', 'istio', 'traefik', 'aws-alb'])(
    "no route is written for %s without the old one's limit on clients",
    (to) => {
      const converted = move(limited, to);
      expect(converted.found('proxy-limit-lost')).toMatchObject([{ severity: 'blocker', locations: [{ name: 'p' }] }]);
      expect(converted.places('host-withheld')).toContain('Ingress/web');
      expect(routesIn(converted)).toEqual([]);
    },
  );

  test.each(['envoy-gateway', 'traefik'])('nor for %s, where the backend is outside the cluster', (to) => {
    const external = object('v1', 'Service', 'web', {
      type: 'ExternalName',
      externalName: 'legacy.example.org',
      ports: [{ port: 80 }],
    });
    expect(routesIn(move([routed[0], external], to))).toHaveLength(1);
    const converted = move([routed[0], external, inNamespace('ingress-nginx', 'p', office)], to);
    expect(converted.places('proxy-limit-lost')).toEqual(['NetworkPolicy/p']);
    expect(routesIn(converted)).toEqual([]);
  });

  test('a waiver writes the routes, and verify still doubts them', () => {
    const waivers = [{ code: 'proxy-limit-lost', objects: ['*'], reason: 'a firewall has it' }];
    const converted = move(limited, 'gke', { waivers });
    expect(routesIn(converted)).toHaveLength(1);
    expect(undecided(limited, [...converted.objects, ...limited.slice(1)], { to: 'gke' })).toEqual(['p']);
  });

  test("another load balancer's hosts are written", () => {
    const other = object('route.openshift.io/v1', 'Route', 'other', {
      host: 'other.example.com',
      to: { kind: 'Service', name: 'web' },
    });
    expect(routesIn(move([...limited, other], 'gke')).map(({ spec }) => spec.hostnames)).toEqual([
      ['other.example.com'],
    ]);
  });

  test.each([
    [
      'the new one has the same limit',
      [inNamespace('ingress-nginx', 'p', office), inNamespace('envoy-gateway-system', 'q', office)],
    ],
    ["an app's policy names no namespace", [inNamespace(undefined, 'p', [{ from: [controller] }, ...office])]],
    ['the old one took anyone', [inNamespace('ingress-nginx', 'p', [{ ports: [{ port: 80 }, { port: 443 }] }])]],
    [
      'the new one takes anyone',
      [inNamespace('envoy-gateway-system', 'p', [{ ports: [{ port: 10080 }, { port: 10443 }] }])],
    ],
  ])('nothing is said where %s', (_, policies) => {
    expect(moved([...app, ...policies], 'envoy-gateway')).toEqual(quiet);
  });

  test.each([
    ['only the old proxy', [{ from: [controller] }]],
    ['anyone, but to the metrics port', [{ from: [controller] }, { ports: [{ port: 15020 }] }]],
    ['only some addresses', [{ from: [controller] }, ...office]],
  ])('a policy that admits %s shuts clients out of the new one', (_, rules) => {
    expect(moved([...app, policy('p', rules)], 'istio', beside)).toEqual(isolated);
  });

  test('so does one in the namespace where the new one usually runs', () => {
    expect(moved([...app, inNamespace('envoy-gateway-system', 'p', [])], 'envoy-gateway')).toEqual(isolated);
  });

  test('an egress policy must let the new one reach the apps', () => {
    const leaving = (egress) =>
      object('networking.k8s.io/v1', 'NetworkPolicy', 'p', { podSelector: {}, policyTypes: ['Egress'], egress });
    const outcome = (egress) => moved([...app, leaving(egress)], 'istio', beside);
    expect(outcome([{ ports: [{ port: 53 }] }])).toEqual(isolated);
    expect(outcome([{ to: [{ podSelector: { matchLabels: { app: 'db' } } }] }])).toEqual(isolated);
    expect(outcome([{ to: [{ podSelector: {} }], ports: [{ port: 8080 }] }])).toEqual(quiet);
  });
});
