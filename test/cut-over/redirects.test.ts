import { describe, expect, test } from 'vitest';
import { convert, trace, verify } from '../../src/index.ts';
import { examples } from '../support/corpus.ts';
import { ingress, nginx } from '../support/ingresses.ts';
import { blockers, ofKind, service, stream } from '../support/manifests.ts';
import { applied, targets } from '../support/pairs.ts';
import { haproxy, route, tls } from '../support/routes.ts';

const redirecting = ['gateway', 'gke', 'azure', 'envoy-gateway', 'traefik', 'istio', 'aws-alb'];
const moving = { exposure: 'public', hosts: { 'a.example.com': 'b.example.org' }, redirectOldHosts: true };

function moved(objects, to, more = {}) {
  const settings = { ...moving, ...(to === 'gateway' && { gateway: { class: 'web' } }), ...more };
  const input = stream(objects, service('web'));
  const converted = convert(input, { to, settings });
  const output = stream(applied(input, converted.objects));
  const ask = (url) => trace(output, [{ url }], { from: to })[0];
  return { ...converted, ask, verification: () => verify(input, output, { to, settings }).verification };
}

const causeOf = ({ findings }) => findings.find(({ code }) => code === 'old-host-not-redirected')?.message;

describe.each(redirecting)('on %s', (to) => {
  test('the old name redirects with path and query, and verify agrees', () => {
    const { ask, verification, report } = moved(route('web', { tls: tls('Redirect'), path: '/shop' }), to);
    for (const scheme of ['http', 'https'])
      expect(ask(`${scheme}://a.example.com/shop/a%20b?q=1&r`)).toMatchObject({
        status: 302,
        location: 'https://b.example.org/shop/a%20b?q=1&r',
      });
    expect(ask('https://b.example.org/shop').action).toBe('forward');
    expect(blockers(report)).toEqual([]);
    expect(verification().differences.filter(({ risk }) => risk !== 'tuning')).toEqual([]);
  });

  test('converting the output again changes nothing', () => {
    const { yaml, objects } = moved(route('web', { tls: tls('Redirect') }), to);
    const again = moved([yaml], to);
    expect(again.objects).toEqual(objects.filter(({ kind }) => !['Namespace', 'GatewayClass'].includes(kind)));
  });

  test('a host that was on HTTPS only stays off HTTP', () => {
    const { ask } = moved(route('web', { tls: tls('None') }), to);
    expect([ask('http://a.example.com/').action, ask('https://a.example.com/').action]).toEqual([
      'no-route',
      'redirect',
    ]);
  });

  test('the new name refuses whom the old one did', () => {
    const annotations = { [haproxy('ip_allowlist')]: '10.0.0.0/8' };
    const { ask } = moved(route('web', {}, { annotations }), to);
    expect(['deny', 'error']).toContain(ask(ask('http://a.example.com/x').location).action);
  });

  // An ALB takes its certificates from ACM.
  test.skipIf(to === 'aws-alb')('the old name keeps its certificate', () => {
    const spec = { tls: [{ hosts: ['a.example.com'], secretName: 'web-tls' }] };
    const other = { tls: [{ hosts: ['other.example.com'], secretName: 'other-tls' }] };
    const apps = [ingress('web', { host: 'a.example.com', spec }), ingress('other', { to: 'web', spec: other })];
    const { objects } = moved(apps, to);
    const secured = ofKind(objects, 'Gateway')[0].spec.listeners.filter((listener) => listener.tls);
    const secretFor = (host) =>
      (secured.find(({ hostname }) => hostname === host) ?? secured.find(({ hostname }) => !hostname)).tls
        .certificateRefs[0].name;
    expect(['a.example.com', 'b.example.org', 'other.example.com'].map(secretFor)).toEqual([
      'web-tls',
      'web-tls',
      'other-tls',
    ]);
  });
});

test('an app that comes under the old name later is renamed, and the earlier redirect does not follow it', () => {
  const { objects } = moved(route('web'), 'gateway');
  const [{ spec, ...earlier }] = ofKind(objects, 'HTTPRoute');
  const rules = [{ ...spec.rules[0], matches: [{ path: { type: 'PathPrefix', value: '/new' } }] }];
  const added = {
    ...earlier,
    metadata: { name: 'added', namespace: 'shop' },
    spec: { ...spec, hostnames: ['a.example.com'], rules },
  };
  const { ask } = moved([...objects, added], 'gateway');
  expect(['/', '/new'].map((path) => ask(`http://b.example.org${path}`).action)).toEqual(['forward', 'forward']);
  expect(ask('http://a.example.com/new').location).toBe('http://b.example.org/new');
});

test('a private host redirects on the private Gateway only', () => {
  const objects = [route('web', { host: 'a.corp.internal' }), route('open', { to: { kind: 'Service', name: 'web' } })];
  const converted = moved(objects, 'gke', { hosts: { 'a.corp.internal': 'b.example.org' } });
  const classes = new Map(
    ofKind(converted.objects, 'Gateway').map((one) => [one.metadata.name, one.spec.gatewayClassName]),
  );
  const [redirect] = ofKind(converted.objects, 'HTTPRoute').filter(
    ({ spec }) => spec.hostnames[0] === 'a.corp.internal',
  );
  expect(redirect.spec.parentRefs.map(({ name }) => classes.get(name))).toEqual(['gke-l7-rilb']);
});

test.each(targets.filter((to) => !redirecting.includes(to)))(
  '%s says that it cannot, and serves the new name',
  (to) => {
    const { report, ask } = moved(ingress('web', { className: 'nginx', host: 'a.example.com' }), to);
    expect(causeOf(report)).toMatch(/cannot redirect to another host/);
    expect([ask('http://a.example.com/').action, ask('http://b.example.org/').action]).toEqual(['no-route', 'forward']);
  },
);

test.each([
  [/wildcard/, [ingress('web', { host: '*.example.com' })], { '*.example.com': '*.example.org' }],
  [/passed through/, [route('web', { tls: tls('None', 'passthrough') })], moving.hosts],
  [
    /now has the old name/,
    [route('web'), route('next', { host: 'next.example.com', to: { kind: 'Service', name: 'web' } })],
    { ...moving.hosts, 'next.example.com': 'a.example.com' },
  ],
])('no redirect: %s', (cause, objects, hosts) => {
  expect(causeOf(moved(objects, 'gateway', { hosts }).report)).toMatch(cause);
});

test('verify misses a redirect that the settings ask for', () => {
  const input = stream(
    ingress('web', { host: 'a.example.com', annotations: nginx({ 'ssl-redirect': 'false' }) }),
    service('web'),
  );
  const { objects } = convert(input, { to: 'gke', settings: { ...moving, redirectOldHosts: false } });
  const { differences } = verify(input, stream(applied(input, objects)), { settings: moving }).verification;
  expect(differences).toContainEqual(expect.objectContaining({ risk: 'traffic-dropped', host: 'a.example.com' }));
});

test("a Gateway's own guard before a redirect is named only where the new name admits more clients", () => {
  const { input, options } = examples.find(({ name }) => name === 'envoy-gateway/guarded');
  const settings = { ...options.settings, hosts: { '*.example.com': '*.example.org' }, redirectOldHosts: true };
  const { findings } = convert(input, { to: 'envoy-gateway', settings }).report;
  const hosts = findings.find(({ code }) => code === 'old-host-guarded').locations.map(({ detail }) => detail);
  expect(hosts).toEqual(['partners.example.com', 'wiki.example.com']);
});
