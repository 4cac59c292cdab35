import { describe, expect, test } from 'vitest';
import { project } from '../support/folders.ts';
import { ingress, object } from '../support/ingresses.ts';
import { service, stream } from '../support/manifests.ts';
import { configMap, deployment, move } from './support.ts';

const app = (container, className = 'nginx') => [
  ingress('web', { annotations: { 'kubernetes.io/ingress.class': className } }),
  service('web'),
  deployment('web', container),
];
const env = (values, className) =>
  app({ env: Object.entries(values).map(([name, value]) => ({ name, value })) }, className);
const withData = (data) => [...app({ envFrom: [{ configMapRef: { name: 'settings' } }] }), configMap('settings', data)];

function told(input, to, settings) {
  const moved = move(input, to, settings);
  if (moved.found('proxy-not-trusted').length > 0) return 'breaks';
  return moved.found('proxy-trust-unchecked').length > 0 ? 'note' : 'nothing';
}

describe('an app that trusts only the old proxy', () => {
  test.each([
    ['a variable', env({ TRUSTED_PROXIES: '10.42.0.0/16' }), 'spec.template.spec.containers[0].env[0]'],
    [
      'a flag',
      app({ args: ['--forwarded-allow-ips', '10.0.0.0/8', '--port', '80'] }),
      'spec.template.spec.containers[0].args',
    ],
    [
      'a key',
      withData({ AUTHENTIK_LISTEN__TRUSTED_PROXY_CIDRS: '10.0.0.0/8' }),
      'data.AUTHENTIK_LISTEN__TRUSTED_PROXY_CIDRS',
    ],
    ['a directive', withData({ site: 'server {\n  set_real_ip_from 10.0.0.0/8; # pods\n}' }), 'data.site'],
    [
      'a YAML list',
      withData({ file: 'http:\n  trusted_proxies:\n    - 127.0.0.1\n    - 10.42.0.0/16\n  port: 80' }),
      'data.file',
    ],
    [
      'a JSON list',
      withData({ file: '{\n "trustedProxies": [\n  "::1",\n  "10.0.0.0/8"\n ],\n "a": 1\n}' }),
      'data.file',
    ],
    ['a shell file', withData({ file: 'export TRUSTED_PROXIES="10.0.0.0/8"' }), 'data.file'],
    ['a name for the private ranges', withData({ file: 'trusted_proxies static private_ranges' }), 'data.file'],
  ])('is named at %s', (_, input, field) => {
    expect(move(input, 'gke').at('proxy-not-trusted')).toContainEqual(
      expect.objectContaining({ field, detail: 'it connects from 35.191.0.0/16, 130.211.0.0/22' }),
    );
  });

  test('is noted where the list is kept elsewhere, and not for a name that only ends alike', () => {
    const valueFrom = { secretKeyRef: { name: 'settings', key: 'ranges' } };
    expect(told(app({ env: [{ name: 'TRUSTED_PROXIES', valueFrom }] }), 'gke')).toBe('note');
    expect(told(env({ UNTRUSTED_PROXIES: '10.0.0.0/8' }), 'gke')).toBe('nothing');
  });

  const google = '35.191.0.0/16,130.211.0.0/22';
  test.each([
    ['10.42.0.0/16', 'azure', { proxyRanges: ['10.9.0.0/24'] }, 'breaks'],
    ['10.0.0.0/8', 'azure', { proxyRanges: ['10.9.0.0/24'] }, 'nothing'],
    ['10.42.0.0/16', 'aws-alb', {}, 'note'],
    ['10.0.0.0/8 172.16.0.0/12 192.168.0.0/16', 'aws-alb', {}, 'nothing'],
    ['10.42.0.0/16', 'envoy-gateway', {}, 'nothing'],
    ['10.42.0.0/16', 'envoy-gateway', { sameCluster: false }, 'note'],
    ['10.42.0.7', 'traefik', {}, 'note'],
    [`10.0.0.0/8,${google}`, 'gke', {}, 'note'],
    ['10.0.0.0/8,$(OTHERS)', 'gke', {}, 'note'],
    ['*', 'gke', {}, 'nothing'],
    ['0.0.0.0/0', 'gke', {}, 'nothing'],
    ['127.0.0.1,::1', 'gke', {}, 'nothing'],
    ['173.245.48.0/20', 'gke', {}, 'nothing'],
    ['', 'gke', {}, 'nothing'],
  ])('with %s on %s and %j: %s', (list, to, settings, expected) => {
    expect(told(env({ TRUSTED_PROXIES: list }), to, settings)).toBe(expected);
  });

  test("is named when it leaves Google's ranges for pods", () => {
    expect(told(env({ TRUSTED_PROXIES: google }, 'gce'), 'envoy-gateway')).toBe('breaks');
  });

  test('is judged by all its settings together, and by no comment', () => {
    const settings = { proxyRanges: ['192.168.0.0/24'] };
    expect(told(env({ KnownProxies__0: '10.0.0.0/8', KnownProxies__1: '192.168.0.0/16' }), 'azure', settings)).toBe(
      'nothing',
    );
    expect(told(withData({ site: '# set_real_ip_from 10.0.0.0/8;' }), 'gke')).toBe('nothing');
    expect(told(env({ TRUSTED_PROXY_HEADERS: 'x-forwarded-for' }), 'gke')).toBe('nothing');
  });

  test('is named even where the same file has another finding', () => {
    const moved = move(
      withData({ site: 'set_real_ip_from 10.0.0.0/8;\nadd_header Via $http_x_forwarded_host;' }),
      'gke',
    );
    for (const code of ['proxy-not-trusted', 'lost-header-in-use'])
      expect(moved.places(code)).toContain('ConfigMap/settings');
  });

  test('shows nothing of a Secret', () => {
    const data = { TRUSTED_PROXIES: Buffer.from('10.77.0.0/16').toString('base64') };
    const input = [...app({ envFrom: [{ secretRef: { name: 'own' } }] }), { ...object('v1', 'Secret', 'own'), data }];
    const moved = move(input, 'gke');
    expect(moved.places('proxy-not-trusted')).toEqual(['Ingress/web', 'Secret/own']);
    expect(JSON.stringify(moved.report)).not.toContain('10.77');
  });
});

test.each([
  [{ NUM_PROXIES: '1' }, 'nginx', 'gke', 'breaks'],
  [{ N8N_PROXY_HOPS: '2' }, 'gce', 'istio', 'breaks'],
  [{ NUM_PROXIES: '2' }, 'gce', 'gke', 'nothing'],
  [{ NUM_PROXIES: '1' }, 'nginx', 'istio', 'nothing'],
  [{ NUM_PROXIES: '0' }, 'nginx', 'gke', 'nothing'],
  [{ TRUST_PROXY: '1' }, 'nginx', 'gke', 'note'],
])('an app that counts proxies with %j, from %s to %s: %s', (values, className, to, expected) => {
  expect(told(env(values, className), to)).toBe(expected);
});

test("only what is shown to break sets an app's status", () => {
  const statusOn = (to) => {
    const { run, read } = project({ 'in.yaml': stream(env({ TRUSTED_PROXIES: '10.42.0.0/16' })) });
    run(`convert in.yaml --to ${to} --set exposure=public --report report.json`);
    const { inventory, findings } = JSON.parse(read('report.json'));
    return [inventory.apps[0].status, ...findings.map(({ code }) => code).filter((code) => code.includes('trust'))];
  };
  expect(statusOn('gke')).toEqual(['review', 'proxy-not-trusted']);
  expect(statusOn('azure')).toEqual(['clean', 'proxy-trust-unchecked']);
});
