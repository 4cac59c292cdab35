// corpus/reports: inputs on which other converters went wrong. Each `expect.md` says what is right.
import { expect, test } from 'vitest';
import { convert } from '../src/index.ts';
import { reportCases } from './support/corpus.ts';
import { blockers, codes, ofKind } from './support/manifests.ts';
import { outcomesAfter } from './support/outcomes.ts';

function run(name, { settings, edit = (text) => text } = {}) {
  const entry = reportCases.find((candidate) => candidate.name === name);
  const input = edit(entry.input[0].text);
  const options = { ...entry.options, settings };
  const conversion = convert(input, options);
  const finding = (code) => conversion.report.findings.find((candidate) => candidate.code === code);
  const ask = (url, clientIp) => outcomesAfter(input, conversion.objects, [{ url, clientIp }], options)[0];
  return {
    ...conversion,
    finding,
    ask,
    routes: ofKind(conversion.objects, 'HTTPRoute'),
    gateways: ofKind(conversion.objects, 'Gateway'),
  };
}

const matchesOf = (routes) =>
  routes.flatMap(({ spec }) =>
    spec.rules.flatMap(({ matches }) => matches.map(({ path }) => `${path.type} ${path.value}`)),
  );
const namesIn = (finding) => finding.locations.map(({ name }) => name);

test('allowlist-with-commas', () => {
  const { report, finding, ask } = run('allowlist-with-commas');
  expect(namesIn(finding('allow-list-closed'))).toEqual(['payroll']);
  expect(finding('allow-list-closed').locations[0].detail).toContain('192.0.2.0/24 198.51.100.7');
  expect(ask('http://payroll.example.com/', '203.0.113.5').action).toBe('error');
  expect(ask('http://rota.example.com/', '203.0.113.5').action).toBe('forward');
  const ignored = report.findings.find((candidate) =>
    candidate.locations.some(({ name, field }) => name === 'rota' && field.includes('ip_allowlist')),
  );
  expect(ignored.message).toMatch(/open/);
});

test('dns-and-certificate-annotations', () => {
  const { routes, gateways, finding, yaml } = run('dns-and-certificate-annotations');
  expect(gateways[0].metadata.annotations).toEqual({ 'external-dns.alpha.kubernetes.io/target': 'edge.example.net' });
  expect(finding('annotation-not-moved').locations[0].detail).toBe('cert-manager.io/cluster-issuer: public-acme');
  expect(routes.map(({ metadata }) => metadata.labels)).toEqual([{ 'app.kubernetes.io/name': 'tickets' }]);
  expect(routes[0].metadata.annotations).toEqual({
    'external-dns.alpha.kubernetes.io/cloudflare-proxied': 'true',
    'external-dns.alpha.kubernetes.io/ttl': '120',
  });
  expect(yaml).not.toContain('last-applied');
});

test('dns-and-certificate-annotations, with the Gateway beside the Secret', () => {
  const { gateways, report } = run('dns-and-certificate-annotations', {
    settings: { gateway: { namespace: 'events' } },
  });
  expect(gateways[0].metadata.annotations['cert-manager.io/cluster-issuer']).toBe('public-acme');
  expect(codes(report)).not.toContain('annotation-not-moved');
});

test('dns-and-certificate-annotations, with a second app on the host that disagrees', () => {
  const edit = (text) =>
    `${text}---\n${text.split('---')[0].replace('name: tickets\n', 'name: refunds\n').replace('"120"', '"60"').replace('path: "/"', 'path: /refunds')}`;
  expect(namesIn(run('dns-and-certificate-annotations', { edit }).finding('dns-annotations-disagree')).sort()).toEqual([
    'refunds',
    'tickets',
  ]);
});

test('gke-health-check-from-probe', () => {
  const { objects, report } = run('gke-health-check-from-probe');
  const [policy] = ofKind(objects, 'HealthCheckPolicy');
  expect(policy.spec.targetRef.name).toBe('quotes');
  expect(policy.spec.default.config.httpHealthCheck).toMatchObject({
    requestPath: '/health/ready',
    portSpecification: 'USE_FIXED_PORT',
    port: 8081,
  });
  expect(JSON.stringify(report.findings)).toMatch(/readiness probe/);
  const without = run('gke-health-check-from-probe', { edit: (text) => text.slice(0, text.lastIndexOf('---')) });
  expect(
    without.report.findings
      .filter(({ severity }) => severity === 'warning')
      .map(({ message }) => message)
      .join(),
  ).toMatch(/default probe/);
});

test('named-port-service-missing', () => {
  const { report, finding, ask, routes } = run('named-port-service-missing');
  expect(ask('http://books.example.com/').backends[0].port).toBe(8000);
  expect(blockers(report)).toEqual(['service-port-unknown']);
  expect(finding('service-port-unknown').locations).toMatchObject([
    {
      kind: 'Ingress',
      name: 'reviews',
      field: expect.stringContaining('backend'),
      detail: 'Service library/reviews port web',
    },
  ]);
  expect(routes.find(({ metadata }) => metadata.name === 'reviews').spec.rules[0].backendRefs).toBeUndefined();
});

test('ncp-literal-path-is-exact', () => {
  const { routes, report, ask } = run('ncp-literal-path-is-exact');
  expect(matchesOf(routes).sort()).toEqual(['Exact /files/.*', 'Exact /status', 'PathPrefix /docs']);
  expect(ask('http://wiki.example.com/status/debug').action).toBe('no-route');
  expect(JSON.stringify(report.findings.filter(({ severity }) => severity === 'warning'))).toContain('use-regex');
});

test('ncp-regex-to-gke', () => {
  const { routes, finding } = run('ncp-regex-to-gke');
  expect(matchesOf(routes).sort()).toEqual(['PathPrefix /', 'PathPrefix /api']);
  expect(finding('match-widened').example).toMatchObject({
    request: { url: 'http://images.example.com/api' },
    before: { action: 'no-route' },
  });
  expect(finding('match-unsupported').example).toMatchObject({
    request: { url: 'http://images.example.com/v0/thumbs/' },
    before: { action: 'forward' },
    after: { action: 'no-route' },
  });
});

test('redirect-on-http-listener-only', () => {
  const { ask } = run('redirect-on-http-listener-only');
  expect(ask('http://portal.example.com/')).toMatchObject({
    action: 'redirect',
    location: 'https://portal.example.com/',
  });
  expect(ask('https://portal.example.com/').backends[0].service).toBe('portal');
  expect(ask('http://portal.example.com/feed').backends[0].service).toBe('feed');
});

test('seventeen-paths-one-host', () => {
  const { routes, report, ask, yaml } = run('seventeen-paths-one-host');
  expect(routes.map(({ metadata, spec }) => [metadata.name, spec.rules.length])).toEqual([
    ['suite', 16],
    ['suite-2', 1],
  ]);
  expect(ask('http://suite.example.com/p17/x').backends[0].port).toBe(8017);
  expect(report.verification.verdict).toBe('equivalent');
  expect(run('seventeen-paths-one-host').yaml).toBe(yaml);
});

test('shared-gateway-two-namespaces', () => {
  const { gateways, routes, objects, ask } = run('shared-gateway-two-namespaces');
  expect(gateways.map(({ metadata }) => metadata)).toEqual([{ name: 'shared', namespace: 'gateway-system' }]);
  expect(routes.map(({ metadata, spec }) => [metadata.namespace, spec.parentRefs[0].namespace])).toEqual([
    ['team-cart', 'gateway-system'],
    ['team-search', 'gateway-system'],
  ]);
  expect(
    ofKind(objects, 'ReferenceGrant').map(({ metadata, spec }) => `${metadata.namespace}/${spec.to[0].name}`),
  ).toEqual(['team-cart/cart-tls', 'team-search/search-tls']);
  expect(routes[0].metadata).toMatchObject({
    labels: { 'app.kubernetes.io/instance': 'cart' },
    annotations: { 'argocd.argoproj.io/sync-wave': '2' },
  });
  expect(ask('https://search.example.com/').backends[0].service).toBe('search');
  expect(
    run('shared-gateway-two-namespaces', { settings: { gateway: { attachTo: 'platform/edge' } } }).gateways,
  ).toEqual([]);
});
