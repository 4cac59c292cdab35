import type { Profile, Settings } from '../../src/kit/dialect.ts';
import type { Balancer, Handler } from '../../src/kit/ir.ts';
import { byHost, type Criterion, passthroughFirst } from '../../src/kit/matching.ts';
import { ingressLimits } from '../shared/ingress/profile.ts';
import { standardPathSyntax } from '../shared/ingress/read.ts';
import { defaultBackendMark, vocabulary } from './extras.ts';
import { isDedicated } from './load-balancer.ts';
import { writePattern } from './patterns.ts';
import { type NcpSettings, ncpSettings } from './settings.ts';
import { ingressAnnotations, table } from './table.ts';
import { clusterTraits } from './traits.ts';

/** Exact, then Prefix, then regex. */
export const typeRanks = { exact: 2, prefix: 1, 'starts-with': 1, regex: 0 } as const;

export const rewriteUnderPrefix =
  'A rewrite under Prefix was taken to replace the whole path, and not just the prefix.';

export const redirectStatus = (settings: NcpSettings) => settings.redirectStatus ?? 302;

/** Only what was NCP's default backend is written as one: it ignores annotations and re-encrypts in ways of its own. */
export const isDefaultBackend = ({ extras }: Handler) => !!defaultBackendMark.find(extras);

/** For rules as the emitter writes them, which is always with a path. */
const ranking: Criterion[] = [
  passthroughFirst,
  ({ match, handler }) => (isDefaultBackend(handler) ? 0 : match.host.kind === 'any' ? 1 : 2),
  ({ match }) => typeRanks[match.path.kind],
  ({ match: { path } }) => (path.kind === 'regex' ? writePattern(path.value) : path.value).length,
  byHost,
];

export function ncpProfile(settings: Settings, balancer?: Balancer): Profile {
  const own = settings.of(ncpSettings);
  return {
    ...ingressLimits,
    title: 'NCP',
    vocabularies: [vocabulary],
    // A LoadBalancer serves one namespace, so it cannot stand for another platform's load balancer.
    balancers: isDedicated(balancer) ? 'many' : 'one',
    ports: isDedicated(balancer) ? 'any' : 'standard',
    hosts: { wildcard: 'many-labels', any: true },
    paths: {
      exact: true,
      prefix: false,
      directory: true,
      regex: { perHost: Infinity, length: Infinity },
      syntax: standardPathSyntax,
    },
    ranking,
    mayRankHostsFirst: true,
    rewrites: { prefix: false, full: true, regex: 'matched', host: false, syntax: /^\// },
    redirects: { scope: 'upgrade', statuses: [redirectStatus(own)], port: false },
    actions: ['passthrough', 'error'],
    httpsOnly: true,
    backends: { ...ingressLimits.backends, externalNames: 'unknown', withoutPods: 'unknown', tls: 'unverified' },
    rows: isDedicated(balancer) ? table : ingressAnnotations.rows,
    defaults: clusterTraits(own),
  };
}
