export const haproxy = (name) => `haproxy.router.openshift.io/${name}`;

/** An OpenShift Route on a.example.com to the Service of its own name. `age` is a day of creation. */
export function route(name, spec = {}, { age, ...metadata } = {}) {
  const creationTimestamp = age && `2024-01-${String(age).padStart(2, '0')}T00:00:00Z`;
  return {
    apiVersion: 'route.openshift.io/v1',
    kind: 'Route',
    metadata: { name, namespace: 'shop', creationTimestamp, ...metadata },
    spec: { host: 'a.example.com', to: { kind: 'Service', name }, port: { targetPort: 'http' }, ...spec },
  };
}

export const tls = (policy, termination = 'edge') => ({ termination, insecureEdgeTerminationPolicy: policy });

export const ingressController = (name, spec) => ({
  apiVersion: 'operator.openshift.io/v1',
  kind: 'IngressController',
  metadata: { name, namespace: 'openshift-ingress-operator' },
  spec,
});
