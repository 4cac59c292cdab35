import { service } from '../support/manifests.ts';

const group = 'gateway.networking.k8s.io';

export const listeners = {
  http: { name: 'http', protocol: 'HTTP', port: 80 },
  https: (name, hostname) => ({
    name,
    protocol: 'HTTPS',
    port: 443,
    hostname,
    tls: { certificateRefs: [{ name: `${name}-tls` }] },
  }),
};

export const object = (apiVersion, kind, name, spec, metadata = {}) => ({
  apiVersion,
  kind,
  metadata: { name, namespace: 'shop', ...metadata },
  spec,
});

export const gateway = (gatewayClassName, all = [listeners.http], metadata = {}) =>
  object(`${group}/v1`, 'Gateway', 'edge', { gatewayClassName, listeners: all }, metadata);

export const route = (name, rule = {}, spec = {}, metadata = {}) =>
  object(
    `${group}/v1`,
    'HTTPRoute',
    name,
    {
      parentRefs: [{ name: 'edge' }],
      hostnames: [`${name}.example.com`],
      rules: [{ backendRefs: [{ name: 'web', port: 80 }], ...rule }],
      ...spec,
    },
    metadata,
  );

export const target = (kind, name, more = {}) => ({ group: kind === 'Service' ? '' : group, kind, name, ...more });

export const openshiftRoute = (name, annotations = {}, spec = {}) =>
  object(
    'route.openshift.io/v1',
    'Route',
    name,
    { host: `${name}.example.com`, to: { kind: 'Service', name: 'web' }, ...spec },
    { annotations },
  );

/** The Service `web` with its pods. */
export const pods = (readinessProbe?) => [
  service('web'),
  object('apps/v1', 'Deployment', 'web', {
    template: {
      metadata: { labels: { app: 'web' } },
      spec: { containers: [{ name: 'web', ports: [{ containerPort: 8080 }], readinessProbe }] },
    },
  }),
];

export const findingOf = (report, code) => report.findings.find((finding) => finding.code === code);
