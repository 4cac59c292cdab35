import { describe, expect, test } from 'vitest';
import { ingress, nginx, object } from '../support/ingresses.ts';
import { service } from '../support/manifests.ts';
import { route } from '../support/routes.ts';
import {
  clusterIssuer,
  controller,
  deployment,
  fromAcme,
  move,
  namespaced,
  onNginx,
  onRouter,
  policy,
  router,
  secured,
} from './support.ts';

const blocks = (...cidrs) => cidrs.map((cidr) => ({ ipBlock: { cidr } }));
const google = blocks('35.191.0.0/16', '130.211.0.0/22');
const tcp = (...ports) => ports.map((port) => ({ protocol: 'TCP', port }));
const fromRouter = policy('from-router', [{ from: [router] }]);
const behindNginx = (annotations) => [
  ingress('web', { className: 'nginx', annotations }),
  service('web'),
  deployment('web'),
];
const specs = (moved) => moved.of('NetworkPolicy').map(({ spec }) => spec);

describe('the new policy', () => {
  test("admits the load balancer to the Service's pods and port, though the old one covers the namespace", () => {
    const moved = move([...onRouter(), deployment('db'), fromRouter], 'gke');
    expect(moved.of('NetworkPolicy')).toEqual([
      policy('web-from-load-balancer', [{ from: google, ports: tcp(8080) }], { matchLabels: { app: 'web' } }),
    ]);
    expect(moved.at('network-policy-written')).toMatchObject([{ name: 'from-router', field: 'spec.ingress[0]' }]);
  });

  test('selects no pod that was not isolated, since that would cut it off from its other clients', () => {
    const narrow = policy('stable', [{ from: [router] }], { matchLabels: { track: 'stable' } });
    const input = [route('web'), service('web'), deployment('web', {}, {}, { track: 'stable' }), narrow];
    expect(specs(move(input, 'gke'))[0].podSelector).toEqual({ matchLabels: { app: 'web', track: 'stable' } });
  });

  test('gives the proxies the serving port, and the health checks theirs', () => {
    const probed = deployment('web', { readinessProbe: { httpGet: { path: '/up', port: 9000 } } });
    const settings = { gke: { class: 'gke-l7-regional-external-managed' }, proxyRanges: ['10.129.0.0/23'] };
    expect(specs(move([route('web'), service('web'), probed, fromRouter], 'gke', settings))[0].ingress).toEqual([
      { from: blocks('10.129.0.0/23'), ports: tcp(8080) },
      { from: google, ports: tcp(9000) },
    ]);
  });

  test("admits only its own Gateway's proxies, and says which namespace it assumed", () => {
    const input = [...behindNginx(), policy('from-nginx', [{ from: [controller] }])];
    const moved = move(input, 'envoy-gateway');
    const [peer] = specs(moved)[0].ingress[0].from;
    expect(peer.namespaceSelector).toEqual({ matchLabels: { 'kubernetes.io/metadata.name': 'envoy-gateway-system' } });
    expect(peer.podSelector.matchExpressions).toContainEqual({
      key: 'gateway.envoyproxy.io/owning-gateway-name',
      operator: 'In',
      values: ['shared'],
    });
    expect(moved.found('proxy-namespace-assumed')).toMatchObject([{ locations: [] }]);

    const installed = deployment('envoy-gateway', {}, {}, { 'control-plane': 'envoy-gateway' });
    installed.metadata.namespace = 'edge';
    for (const known of [
      move([...input, installed], 'envoy-gateway'),
      move(input, 'envoy-gateway', { proxyNamespace: 'edge' }),
    ]) {
      expect(specs(known)[0].ingress[0].from).toMatchObject([namespaced({ 'kubernetes.io/metadata.name': 'edge' })]);
      expect(known.found('proxy-namespace-assumed')).toEqual([]);
    }
  });

  test("admits OpenShift's routers by their policy group", () => {
    const moved = move([...behindNginx(), policy('from-nginx', [{ from: [controller] }])], 'openshift');
    expect(specs(moved)[0].ingress).toEqual([{ from: [router], ports: tcp(8080) }]);
  });

  test("takes the old rule's pods and ports where the Service is not in the input, once for all apps", () => {
    const old = policy('from-nginx', [{ from: [controller], ports: tcp(3000) }], { matchLabels: { tier: 'front' } });
    const moved = move([...['a', 'b'].map((name) => ingress(name, { className: 'nginx' })), old], 'gke');
    expect(specs(moved)).toMatchObject([
      { podSelector: { matchLabels: { tier: 'front' } }, ingress: [{ from: google, ports: tcp(3000) }] },
    ]);
  });

  test('covers a login server, which the proxy asks itself', () => {
    const input = [
      ...behindNginx(nginx({ 'auth-url': 'http://login.shop.svc.cluster.local/check' })),
      ...[service('login'), deployment('login')],
      policy('login', [{ from: [controller] }], { matchLabels: { app: 'login' } }),
    ];
    expect(specs(move(input, 'envoy-gateway'))).toMatchObject([{ podSelector: { matchLabels: { app: 'login' } } }]);
  });

  test('covers the pods that answer HTTP-01 challenges', () => {
    const input = [secured('web', fromAcme), service('web'), deployment('web'), clusterIssuer(onNginx)];
    expect(specs(move([...input, policy('all', [{ from: [controller] }])], 'gke'))).toContainEqual(
      policy('', [{ from: google, ports: tcp(8089) }], {
        matchExpressions: [{ key: 'acme.cert-manager.io/http01-solver', operator: 'In', values: ['true'] }],
      }).spec,
    );
    const onlyWeb = policy('web', [{ from: [controller] }], { matchLabels: { app: 'web' } });
    expect(specs(move([...input, onlyWeb], 'gke'))).toHaveLength(1);
  });

  test('is not written again once it is in the input', () => {
    for (const app of [onRouter(), onRouter().slice(0, 2)]) {
      const input = [...app, fromRouter];
      for (const to of ['gke', 'envoy-gateway'])
        expect(specs(move([...input, ...move(input, to).of('NetworkPolicy')], to))).toEqual([]);
    }
  });

  test('is found among many policies of one namespace', () => {
    const names = Array.from({ length: 100 }, (_, n) => `app-${n}`);
    const own = (name) => policy(name, [{ from: [router] }], { matchLabels: { app: name } });
    const moved = move(
      names.flatMap((name) => [...onRouter(name), own(name)]),
      'gke',
    );
    expect(
      specs(moved)
        .map(({ podSelector }) => podSelector.matchLabels.app)
        .sort(),
    ).toEqual(names.toSorted());
  });
});

const anyNamespace = (matchLabels) => ({ namespaceSelector: {}, podSelector: { matchLabels } });

test.each([
  ["OpenShift's older label", onRouter(), { from: [namespaced({ 'network.openshift.io/policy-group': 'ingress' })] }],
  ['the host network', onRouter(), { from: [namespaced({ 'policy-group.network.openshift.io/host-network': '' })] }],
  ["the chart's pod label", behindNginx(), { from: [anyNamespace({ 'app.kubernetes.io/name': 'ingress-nginx' })] }],
  ['a label that says ingress', behindNginx(), { from: [anyNamespace({ 'example.com/ingress': 'true' })] }],
  ['every namespace', behindNginx(), { from: [{ namespaceSelector: {} }] }],
  ['a named port', behindNginx(), { from: [controller], ports: [{ port: 'web' }] }],
  ['a range of ports', behindNginx(), { from: [controller], ports: [{ port: 8000, endPort: 9000 }] }],
])('the old proxy is known by %s', (_, app, rule) => {
  expect(specs(move([...app, policy('old', [rule])], 'gke'))).toMatchObject([
    { ingress: [{ from: google, ports: tcp(8080) }] },
  ]);
});

const controllerPods = (labels) => ({
  ...deployment('proxy', { args: ['/nginx-ingress-controller'] }, {}, labels),
  metadata: { name: 'proxy', namespace: 'edge' },
});

test("the old proxy is known by the labels of the controller's pods in the input", () => {
  const pods = controllerPods({ door: 'front' });
  const input = [...behindNginx(), policy('old', [{ from: [anyNamespace({ door: 'front' })] }])];
  expect(specs(move(input, 'gke'))).toEqual([]);
  expect(specs(move([...input, pods], 'gke'))).toHaveLength(1);
});

test("a rule for another controller's pods is no reason to open them", () => {
  const pods = controllerPods({ instance: 'ingress-nginx-public' });
  const old = policy('old', [{ from: [anyNamespace({ instance: 'ingress-nginx-internal' })] }]);
  const moved = move([...behindNginx(), pods, old], 'gke');
  expect([specs(moved), moved.places('network-policy-refuses')]).toEqual([[], ['Ingress/web', 'NetworkPolicy/old']]);
});

test.each([
  ['admits anyone to the port', 'gke', policy('open', [{ ports: tcp(8080) }])],
  ['admits every address', 'gke', policy('open', [{ from: blocks('0.0.0.0/0') }])],
  [
    'admits every namespace, to proxies in the cluster',
    'envoy-gateway',
    policy('open', [{ from: [{ namespaceSelector: {} }] }]),
  ],
  ['selects other pods', 'gke', policy('db', [], { matchLabels: { app: 'db' } })],
  ['is in another namespace', 'gke', policy('deny', [], {}, { namespace: 'other' })],
  [
    'limits only egress',
    'gke',
    object('networking.k8s.io/v1', 'NetworkPolicy', 'out', { podSelector: {}, policyTypes: ['Egress'] }),
  ],
])('nothing is written or said for a policy that %s', (_, to, harmless) => {
  const moved = move([...onRouter(), harmless], to);
  expect([specs(moved), moved.report.findings.filter(({ code }) => /^network|^proxy-[sn]/.test(code))]).toEqual([
    [],
    [],
  ]);
});

test.each([
  ['denies all', []],
  ['admits only monitoring', [{ from: [namespaced({ 'network.openshift.io/policy-group': 'monitoring' })] }]],
  ['admits the router to another port', [{ from: [router], ports: tcp(9090) }]],
  ['admits the router over UDP', [{ from: [router], ports: [{ protocol: 'UDP', port: 8080 }] }]],
  ['admits its own namespace', [{ from: [{ podSelector: {} }] }]],
])('a policy that %s is named, and only a waiver opens it', (_, rules) => {
  const input = [...onRouter(), policy('strict', rules)];
  const moved = move(input, 'gke');
  expect([specs(moved), moved.places('network-policy-refuses')]).toEqual([[], ['NetworkPolicy/strict', 'Route/web']]);
  const waivers = [{ code: 'network-policy-refuses', objects: ['NetworkPolicy/shop/strict'], reason: 'It serves.' }];
  const waived = move(input, 'gke', { waivers });
  expect(specs(waived)).toMatchObject([{ ingress: [{ from: google, ports: tcp(8080) }] }]);
  expect(waived.found('network-policy-refuses')).toEqual([]);
});

test.each([
  ['azure', { proxyRanges: ['10.1.0.0/24'] }, blocks('10.1.0.0/24')],
  ['ncp', { proxyRanges: ['100.64.0.0/10'] }, blocks('100.64.0.0/10')],
  ['gateway', { proxyNamespace: 'edge' }, [namespaced({ 'kubernetes.io/metadata.name': 'edge' })]],
  ['ingress', { proxyNamespace: 'edge' }, [namespaced({ 'kubernetes.io/metadata.name': 'edge' })]],
])('for %s, one finding names the setting that the policies need', (to, settings, from) => {
  const input = [...onRouter('a'), ...onRouter('b'), fromRouter];
  const moved = move(input, to);
  expect(specs(moved)).toEqual([]);
  expect(moved.found('proxy-source-needed')).toMatchObject([
    { remedy: expect.stringContaining(`--set ${Object.keys(settings)}=`), locations: [{ kind: 'NetworkPolicy' }] },
  ]);
  expect(specs(move(input, to, settings)).map(({ ingress }) => ingress[0].from)).toEqual([from, from]);
});

test('a closed rule opens no pod', () => {
  const guarded = onRouter('web', {}, { annotations: { 'haproxy.router.openshift.io/ip_allowlist': '192.0.2.0/24' } });
  expect(specs(move([...guarded, fromRouter], 'gke'))).toEqual([]);
});

describe("Cilium's policies", () => {
  const cilium = (toPorts) =>
    object('cilium.io/v2', 'CiliumNetworkPolicy', 'web', {
      endpointSelector: { matchLabels: { app: 'web' } },
      ingress: [{ fromEndpoints: [{ matchLabels: { 'k8s:io.kubernetes.pod.namespace': 'ingress-nginx' } }], toPorts }],
    });
  const ports = [{ port: '8080', protocol: 'TCP' }];

  test('get a NetworkPolicy beside them', () => {
    expect(specs(move([...behindNginx(), cilium([{ ports }])], 'gke'))).toMatchObject([
      { ingress: [{ from: google, ports: tcp(8080) }] },
    ]);
  });

  test('are only named where they limit the requests too', () => {
    const moved = move([...behindNginx(), cilium([{ ports, rules: { http: [{ method: 'GET' }] } }])], 'gke');
    expect([specs(moved), moved.places('network-policy-refuses')]).toEqual([
      [],
      ['CiliumNetworkPolicy/web', 'Ingress/web'],
    ]);
  });
});

describe('what is not seen to be the old load balancer is no ground to open', () => {
  const onNcp = [ingress('web', { className: 'nsx' }), service('web'), deployment('web')];

  test.each([
    ['one address', onNcp, blocks('192.0.2.7/32'), 0],
    ["the routers' link", onNcp, blocks('100.64.0.0/16'), 1],
    [
      'a second controller',
      behindNginx(),
      [namespaced({ 'kubernetes.io/metadata.name': 'ingress-nginx-internal' })],
      0,
    ],
  ])('%s', (_, app, from, written) => {
    const moved = move([...app, policy('old', [{ from }])], 'gke');
    expect([specs(moved).length, moved.found('network-policy-refuses').length]).toEqual([written, 1 - written]);
  });
});

describe('two workloads behind one Service', () => {
  const second = (...rest) => ({ ...deployment('web', ...rest), metadata: { name: 'second', namespace: 'shop' } });

  test('a named port is opened by its name', () => {
    const named = service('web', { ports: [{ name: 'http', port: 80, targetPort: 'web' }] });
    const input = [
      route('web'),
      named,
      deployment('web'),
      second({ ports: [{ name: 'web', containerPort: 3000 }] }),
      fromRouter,
    ];
    expect(specs(move(input, 'gke'))[0].ingress[0].ports).toEqual(tcp('web'));
  });

  test('a policy that isolates only the second is mended', () => {
    const narrow = policy('canary', [{ from: [router] }], { matchLabels: { track: 'canary' } });
    const moved = move(
      [...onRouter(), { ...second({}, {}, { track: 'canary' }), metadata: { name: 'z', namespace: 'shop' } }, narrow],
      'gke',
    );
    expect(specs(moved)).toMatchObject([{ podSelector: { matchLabels: { app: 'web', track: 'canary' } } }]);
  });
});

test('without its Service, the breadth of the new policy is named', () => {
  expect(
    move([ingress('web', { className: 'nginx' }), policy('old', [{ from: [controller] }])], 'gke').places(
      'network-policy-broad',
    ),
  ).toEqual(['Ingress/web']);
});

test("a policy that shuts clients out of the new load balancer's own pods is named", () => {
  const inFront = (name, rules, pods) => policy(name, rules, pods, { namespace: 'gateway-system' });
  const named = (to, ...policies) => move([...onRouter(), ...policies], to).places('proxy-isolated');
  const denial = inFront('own-only', [{ from: [{ podSelector: {} }] }]);
  expect(named('istio', denial)).toEqual(['NetworkPolicy/own-only']);
  expect(named('istio', denial, inFront('clients', [{}], { matchLabels: { role: 'edge' } }))).toEqual([]);
  expect(named('istio', inFront('db', [], { matchLabels: { app: 'db' } }))).toEqual([]);
  expect(named('gke', denial)).toEqual([]);
});
