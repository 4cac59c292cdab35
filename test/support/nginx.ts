import { check, trace } from '../../src/index.ts';
import { stream } from './manifests.ts';

export const host = 'shop.example.com';

/** An Ingress whose paths all lead to the Service of its own name. Annotations are given without their prefix. */
export function nginxIngress(name, annotations = {}, { paths = ['/'], hosts = [host], tls, ...spec } = {}) {
  const prefixed = Object.entries(annotations).map(([key, value]) => [
    key.includes('/') ? key : `nginx.ingress.kubernetes.io/${key}`,
    value,
  ]);
  const backend = { service: { name, port: { number: 80 } } };
  const http = { paths: paths.map((path) => ({ path, pathType: 'ImplementationSpecific', backend })) };
  return {
    apiVersion: 'networking.k8s.io/v1',
    kind: 'Ingress',
    metadata: { name, namespace: 'shop', annotations: Object.fromEntries(prefixed) },
    spec: {
      ingressClassName: 'nginx',
      tls: tls && [{ hosts, secretName: 'tls' }],
      rules: hosts.map((name) => ({ host: name, http })),
      ...spec,
    },
  };
}

export const configMap = (data, name = 'ingress-nginx-controller', namespace = 'ingress-nginx') => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, namespace },
  data,
});

/** `url` may be only a path, for HTTP on the usual host. */
export function outcome(objects, url, request = {}, options = {}) {
  const full = url.startsWith('/') ? `http://${host}${url}` : url;
  return trace(stream(objects), [{ url: full, ...request }], options)[0];
}

/** Each finding that names an annotation, as `code annotation`. */
export function annotationFindings(objects) {
  return check(stream(objects)).findings.flatMap(({ code, locations }) =>
    locations.flatMap(({ field }) => {
      const name = /kubernetes\.io\/([-\w]+)"\]$/.exec(field ?? '')?.[1];
      return name ? `${code} ${name}` : [];
    }),
  );
}
