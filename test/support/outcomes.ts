import { convert, trace, UsageError } from '../../src/index.ts';
import { stream } from './manifests.ts';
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

/** What happens to requests once a conversion's objects have replaced the input's routing objects. */
export function outcomesAfter(input, objects, requests, { to, settings, complete }) {
  if (!objects.some(({ kind }) => kind.endsWith('Route') || kind === 'Ingress'))
    return requests.map(() => ({ action: 'no-route' }));
  return trace(stream(applied(input, objects)), requests, { from: to, settings, complete });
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
