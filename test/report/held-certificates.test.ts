// A certificate that only the source platform holds is one cause, so it gets one finding on every target.
import { describe, expect, test } from 'vitest';
import { convert } from '../../src/index.ts';
import { ingress, object } from '../support/ingresses.ts';
import { service, stream } from '../support/manifests.ts';
import { targets } from '../support/pairs.ts';

const resolved = object('traefik.io/v1alpha1', 'IngressRoute', 'web', {
  entryPoints: ['websecure'],
  routes: [{ match: 'Host(`web.example.com`)', services: [{ name: 'web', port: 80 }] }],
  tls: { certResolver: 'acme' },
});
const annotated = (className, annotations) => ingress('web', { className, annotations });
const arn = 'arn:aws:acm:eu-west-1:111122223333:certificate/shop';
const held = {
  traefik: resolved,
  'aws-alb': annotated('alb', {
    'alb.ingress.kubernetes.io/scheme': 'internet-facing',
    'alb.ingress.kubernetes.io/certificate-arn': arn,
  }),
  agic: annotated('azure-application-gateway', { 'appgw.ingress.kubernetes.io/appgw-ssl-certificate': 'shop' }),
};

// A plain Ingress cannot serve HTTPS alone.
const waivers = [{ code: 'https-only-closed', objects: ['*'], reason: 'Accepted.' }];

function asking(source, to, settings = {}) {
  const { report } = convert(stream(source, service('web')), {
    to,
    settings: { exposure: 'public', waivers, ...settings },
  });
  return report.findings.filter(({ code }) => code.endsWith('certificate-needed'));
}

describe.each(Object.keys(held))('from %s', (from) => {
  test.each(targets.filter((to) => to !== from))('to %s', (to) => {
    expect(asking(held[from], to)).toHaveLength(1);
  });
});

test("the finding has the Secret that the output names, and the source's own remedy", () => {
  const [{ locations, remedy }] = asking(resolved, 'gke');
  expect(locations.map(({ field, detail }) => [field, detail])).toEqual([
    ['spec.tls', 'Secret gateway-system/default-certificate, for web.example.com'],
  ]);
  expect(remedy).toContain('cert-manager');
});

test('it stays when the default certificate is named, which may not cover the host', () => {
  expect(asking(resolved, 'gke', { defaultCertificate: 'shop/fallback' })).toHaveLength(1);
});
