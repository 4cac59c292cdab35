import { expect } from 'vitest';
import { convert, trace } from '../../src/index.ts';
import { codes, stream } from '../support/manifests.ts';

export const backend = (name) => ({ service: { name, port: { number: 80 } } });

/** Each path is `HOST/PATH TYPE SERVICE`; the host or the path may be missing. */
export function ingress(name, paths, { annotations, tls, namespace = 'shop', created, ...spec } = {}) {
  const rules = paths.map((text) => {
    const [, host, path, type, service] = /^([^/ ]*)(\S*) (\w+) (\S+)$/.exec(text);
    const pathType = type === 'Own' ? 'ImplementationSpecific' : type;
    return {
      host: host || undefined,
      http: { paths: [{ path: path || undefined, pathType, backend: backend(service) }] },
    };
  });
  return {
    apiVersion: 'networking.k8s.io/v1',
    kind: 'Ingress',
    metadata: { name, namespace, annotations, creationTimestamp: created && `${created}-01-01T00:00:00Z` },
    spec: { tls: tls && [{ hosts: [tls], secretName: `${name}-tls` }], rules, ...spec },
  };
}

/** For each request, the Service that it reaches, or else what happens. */
export function destinations(objects, requests, options) {
  const asked = requests.map((request) => (typeof request === 'string' ? { url: request } : request));
  return trace(stream(objects), asked, options).map((outcome) => outcome.backends?.[0].service ?? outcome.action);
}

/** Converts, and checks that every difference has its finding and that a second pass changes no byte. */
export function converted(objects, options) {
  const result = convert(stream(objects), options);
  expect(codes(result.report)).not.toContain('unexplained-difference');
  expect(codes(result.report)).not.toContain('host-withheld');
  if (result.objects.length > 0) expect(convert(result.yaml, { ...options, from: options.to }).yaml).toBe(result.yaml);
  return result;
}
