import type { Dialect } from '../../src/dialect/dialect.ts';
import { ingressKinds } from '../shared/ingress/read.ts';
import { emitIngress, refuses } from './emit.ts';
import { ingressFindings } from './findings.ts';
import { liftIngress } from './lift.ts';
import { ingressProfile } from './profile.ts';
import { ingressSettings } from './settings.ts';

/** The domains of controllers that have no dialect of their own. Each stands for its subdomains too. */
const controllerDomains = [
  'ingress.kubernetes.io',
  'traefik.io',
  'haproxy.org',
  'haproxy.com',
  'haproxy-ingress.github.io',
  'konghq.com',
  'projectcontour.io',
  'contour.heptio.com',
  'nginx.org',
  'nginx.com',
  'f5.com',
  'ingress.citrix.com',
  'ingress.cilium.io',
  'ingress.pomerium.io',
  'k8s.apisix.apache.org',
  'getambassador.io',
  'ako.vmware.com',
  'ingress.bluemix.net',
  'k8s.ngrok.com',
  'higress.io',
  'zalando.org',
];

const domains = controllerDomains.join('|').replaceAll('.', '\\.');

export const ingress: Dialect = {
  name: 'ingress',
  title: 'Kubernetes Ingress',
  kinds: ingressKinds,
  annotations: new RegExp(`^(?:kubernetes\\.io/ingress\\.|traefik\\.|(?:[^/]*\\.)?(?:${domains})/)`),
  settings: ingressSettings,
  findings: Object.values(ingressFindings),
  recognise: () => 'fallback',
  lift: liftIngress,
  target: { profile: ingressProfile, refuses, emit: emitIngress },
};
