import { unique, uniqueBy } from '../../../src/collections.ts';
import { hostKey, parseHost } from '../../../src/ir/match.ts';
import type { Certificate, Site } from '../../../src/ir/model.ts';
import type { Ingress } from './read.ts';

/**
 * A site for each host of each `tls` entry. An entry with no hosts stands for the hosts of the Ingress's own rules that
 * no other entry names, and one with no Secret uses the platform's default certificate.
 */
export function sitesOf({ app, tls, rules, defaultBackend }: Ingress, wildcard: 'one-label' | 'many-labels'): Site[] {
  const named = new Set<string | undefined>(tls.flatMap(({ hosts }) => hosts));
  const served = [...rules.map(({ host }) => host), ...(defaultBackend ? [undefined] : [])];
  const unnamed = unique(served).filter((host) => !named.has(host));
  return tls.flatMap(({ origin, hosts, secretName }) => {
    const certificate: Certificate = secretName
      ? { kind: 'secret', namespace: app.namespace, name: secretName }
      : { kind: 'default' };
    const certificates = [certificate];
    return (hosts.length > 0 ? hosts : unnamed).map((host) => ({
      host: parseHost(host, wildcard),
      certificates,
      origin,
      app,
    }));
  });
}

/** One site a host, from those of all Ingresses, oldest first: the first that names a certificate wins. */
export function firstSites(sites: readonly Site[]): Site[] {
  const isDefault = ({ certificates }: Site) => Number(certificates.every(({ kind }) => kind === 'default'));
  return uniqueBy(
    sites.toSorted((a, b) => isDefault(a) - isDefault(b)),
    ({ host }) => hostKey(host),
  );
}
