import { service, stream } from '../support/manifests.ts';
import { keyPair } from './key-pair.ts';

export function route(name, { namespace = 'shop', annotations, ...spec } = {}) {
  return {
    apiVersion: 'route.openshift.io/v1',
    kind: 'Route',
    metadata: { name, namespace, annotations },
    spec: { host: `${name}.example.com`, to: { kind: 'Service', name }, port: { targetPort: 'http' }, ...spec },
  };
}

export const allowList = { annotations: { 'haproxy.router.openshift.io/ip_whitelist': '10.0.0.0/8' } };
export const inlineKey = { tls: { termination: 'edge', ...keyPair() } };

export const noCookie = { annotations: { 'haproxy.router.openshift.io/disable_cookies': 'true' } };

const sorts = [
  noCookie,
  noCookie,
  {},
  allowList,
  inlineKey,
  { tls: { termination: 'edge', insecureEdgeTerminationPolicy: 'Redirect' } },
  { tls: { termination: 'reencrypt' } },
  { annotations: { 'haproxy.router.openshift.io/timeout': '90s', 'haproxy.router.openshift.io/balance': 'source' } },
  { annotations: { 'haproxy.router.openshift.io/rewrite-target': '/' }, path: '/api' },
  { annotations: { 'haproxy.router.openshift.io/timout': '5s' } },
  {
    annotations: {
      'haproxy.router.openshift.io/rate-limit-connections': 'true',
      'haproxy.router.openshift.io/rate-limit-connections.rate-http': '9',
    },
  },
  { to: { kind: 'Service', name: 'missing' } },
  { wildcardPolicy: 'Sometimes' },
];

/** Routes of many sorts with their Services, twenty to a namespace. */
export function fleet(size) {
  const apps = Array.from({ length: size }, (_, n) => {
    const [name, namespace] = [`app-${n}`, `team-${Math.floor(n / 20)}`];
    return [route(name, { namespace, ...sorts[n % sorts.length] }), service(name, { namespace })];
  });
  return stream(apps.flat());
}
