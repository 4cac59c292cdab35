import { service, stream } from '../support/manifests.ts';

export const allowList = (value) => ({ 'haproxy.router.openshift.io/ip_whitelist': value });
export const office = allowList('10.0.0.0/8 192.168.0.0/16');

export function route(name, { namespace = 'shop', annotations, to = name, ...spec } = {}) {
  return {
    apiVersion: 'route.openshift.io/v1',
    kind: 'Route',
    metadata: { name, namespace, annotations },
    spec: { host: `${name}.example.com`, to: { kind: 'Service', name: to }, port: { targetPort: 'http' }, ...spec },
  };
}

export const app = (name, options = {}) =>
  stream(route(name, options), service(name, { namespace: options.namespace }));

export const gateway = {
  apiVersion: 'gateway.networking.k8s.io/v1',
  kind: 'Gateway',
  metadata: { name: 'edge', namespace: 'shop' },
  spec: {
    gatewayClassName: 'example',
    listeners: [{ name: 'http', port: 80, protocol: 'HTTP', allowedRoutes: { namespaces: { from: 'All' } } }],
  },
};

/** `to: null` makes a closed rule. */
export function httpRoute(name, { namespace = 'shop', host = `${name}.example.com`, path = '/', to = name } = {}) {
  const backendRefs = to ? [{ name: to, port: 80 }] : undefined;
  return {
    apiVersion: 'gateway.networking.k8s.io/v1',
    kind: 'HTTPRoute',
    metadata: { name, namespace },
    spec: {
      parentRefs: [{ name: 'edge', namespace: 'shop' }],
      hostnames: [host],
      rules: [{ matches: [{ path: { type: 'PathPrefix', value: path } }], backendRefs }],
    },
  };
}

export const shop = { 'apps/web.yaml': app('web'), 'apps/admin.yaml': app('admin', { annotations: office }) };

export const waiver = (code, object) => `waivers:\n  - {code: ${code}, objects: ['${object}'], reason: agreed}\n`;
export const codesOf = (findings) => findings.map(({ code }) => code);
