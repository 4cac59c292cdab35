// The annotations that are traits or guards. Those that need the Service or the listener too are read where these are.
import { createHash } from 'node:crypto';
import type { AnnotationReader } from '../../src/kit/annotations.ts';
import { overlaid, type Traits } from '../../src/kit/ir.ts';
import type { ObjectName } from '../../src/kit/manifests.ts';
import { defaultsOf, type Row } from '../../src/kit/tables.ts';
import { seconds, wholeNumber } from './annotations.ts';

const guide = 'https://azure.github.io/application-gateway-kubernetes-ingress';
const annotation = (at: string, heading: string) => ({
  kind: 'Annotation',
  at,
  link: `${guide}/annotations/#${heading}`,
});

/** An Ingress's annotations are read once, and may give each of its Services another value. */
export type Tuning = (service: ObjectName) => Traits;

interface TraitRow extends Row {
  read?(options: AnnotationReader, key: string): Tuning | undefined;
}

function readTimeout(options: AnnotationReader, key: string): Tuning | undefined {
  const { value = 0, origin } = options.read(key, seconds) ?? {};
  return origin && (() => ({ timeout: { value: { kind: 'idle', ms: value * 1000 }, origin } }));
}

function readAffinity(options: AnnotationReader, key: string): Tuning | undefined {
  const [origin, distinct] = [options.enabled(key), options.enabled(`${key}-distinct-name`)];
  if (!origin) return distinct && options.ignored(distinct, `It needs ${key}.`);
  const cookieOf = ({ namespace, name }: ObjectName) =>
    `appgw-affinity-${createHash('md5')
      .update(`${namespace || 'default'}-${name}`)
      .digest('hex')}`;
  return (service) => ({ affinity: { value: { kind: 'cookie', name: distinct && cookieOf(service) }, origin } });
}

function readDraining(options: AnnotationReader, key: string): Tuning | undefined {
  const [origin, timeout] = [options.enabled(key), options.read(`${key}-timeout`, wholeNumber(1, 3600))];
  if (!origin) return timeout && options.ignored(timeout.origin, `It needs ${key}.`);
  return () => ({ drainSeconds: timeout ?? { value: 30, origin } });
}

const traitRows: readonly TraitRow[] = [
  {
    ...annotation('request-timeout', 'request-timeout'),
    carries: ['timeout'],
    defaults: { timeout: { value: { kind: 'idle', ms: 30_000 } } },
    read: readTimeout,
  },
  {
    ...annotation('cookie-based-affinity', 'cookie-based-affinity'),
    carries: ['affinity'],
    defaults: { affinity: { value: { kind: 'none' } } },
    read: readAffinity,
    limits: 'A session cookie. With -distinct-name it is named after the Service.',
  },
  {
    ...annotation('connection-draining', 'connection-draining'),
    carries: ['drainSeconds'],
    defaults: { drainSeconds: { value: 0 } },
    read: readDraining,
    limits: 'For connection-draining-timeout, or 30 seconds.',
  },
  {
    ...annotation('health-probe-*', 'health-probe-hostname'),
    carries: ['health'],
    limits: "What they leave out comes from the pods' readiness or liveness probe.",
  },
];

export const table: readonly Row[] = [
  ...traitRows,
  { ...annotation('use-private-ip', 'use-private-ip'), carries: ['private-network'] },
  { ...annotation('waf-policy-for-path', 'azure-waf-policy-for-path'), carries: ['firewall'] },
  {
    ...annotation('appgw-ssl-profile', 'appgw-ssl-profile'),
    carries: ['client-certificate', 'opaque'],
    limits: 'Unknown until agic.sslProfiles says what it holds.',
  },
  {
    ...annotation('rewrite-rule-set', 'rewrite-rule-set'),
    carries: ['opaque'],
    limits: 'Its rules are on the gateway, so they are unknown.',
  },
  {
    kind: 'Controller',
    at: 'USE_PRIVATE_IP',
    carries: ['private-network'],
    link: `${guide}/features/private-ip/`,
  },
  {
    kind: 'No field',
    at: 'algorithm',
    carries: [],
    defaults: { algorithm: { value: 'round-robin' } },
    link: 'https://learn.microsoft.com/azure/application-gateway/how-application-gateway-works',
  },
];

export const backendDefaults = defaultsOf(table);

export function readTuning(options: AnnotationReader): Tuning {
  const written = traitRows.flatMap(({ at, read }) => read?.(options, at) ?? []);
  return (service) => written.reduce((traits, tuning) => overlaid(traits, tuning(service)), backendDefaults);
}
