import { convert, trace, UsageError } from '../../src/index.ts';
import { ofKind, stream } from './manifests.ts';
import { applied } from './pairs.ts';

/** Nothing when the input has no route that its platform serves. */
export function tryConvert(input, options) {
  try {
    return convert(input, options);
  } catch (error) {
    if (error instanceof UsageError && error.message.startsWith('Nothing to convert')) return undefined;
    throw error;
  }
}

/** A copy of a Service has the original's pods, and counts as it. So does a Backend with its DNS name. */
export function originalNames(input, objects) {
  const podsOf = ({ metadata, spec }) => JSON.stringify([metadata.namespace, spec.selector]);
  const originals = ofKind(applied(input, []), 'Service');
  const copies = ofKind(objects, 'Service').filter(
    ({ metadata }) => !originals.some((held) => held.metadata.name === metadata.name),
  );
  const backends = ofKind(objects, 'Backend');
  return (name) => {
    const address = backends.find(({ metadata }) => metadata.name === name)?.spec.endpoints[0].fqdn?.hostname;
    if (address?.endsWith('.svc.cluster.local')) return address.split('.')[0];
    const copy = copies.find(({ metadata }) => metadata.name === name);
    return (copy && originals.find((held) => podsOf(held) === podsOf(copy))?.metadata.name) ?? name;
  };
}

/** What happens to requests once a conversion's objects have replaced the input's routing objects. */
export function outcomesAfter(input, objects, requests, { to, settings, complete }) {
  if (!objects.some(({ kind }) => kind.endsWith('Route') || kind === 'Ingress'))
    return requests.map(() => ({ action: 'no-route' }));
  const outcomes = trace(stream(applied(input, objects)), requests, { from: to, settings, complete });
  const nameOf = originalNames(input, objects);
  return outcomes.map((outcome) =>
    outcome.backends
      ? { ...outcome, backends: outcome.backends.map((backend) => ({ ...backend, service: nameOf(backend.service) })) }
      : outcome,
  );
}

export const isServed = ({ action }) => action === 'forward' || action === 'passthrough';

/** What a client and a backend see, but for the headers that a platform adds by itself. */
export function essence({ action, backends, path, host, backendTls, status, location }) {
  return JSON.stringify([
    action,
    backends?.map(({ namespace, service, port, share }) => [namespace, service, port, share.toFixed(3)]),
    path,
    host,
    backendTls,
    status,
    location,
  ]);
}
