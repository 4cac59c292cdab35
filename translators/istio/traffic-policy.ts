// A DestinationRule's trafficPolicy: https://istio.io/latest/docs/reference/config/networking/destination-rule/

import { asObject, type JsonObject } from '../../src/kit/base.ts';
import { type Affinity, type BackendTls, type Cluster, ExtraType, type Guard, written } from '../../src/kit/ir.ts';
import { type Field, fieldName } from '../../src/kit/manifests.ts';
import { choice, goDuration, Section, type TwoWay, trait, type Writing } from '../../src/kit/tables.ts';
import { destinationVocabulary, reference } from './api.ts';

/** On a backend: the policy that holds for it, as it was written. */
export const writtenPolicy = new ExtraType<JsonObject>(destinationVocabulary, 'trafficPolicy', { isBookkeeping: true });
/** On a backend: a part of that policy which the IR does not hold. */
export const tuning = new ExtraType(destinationVocabulary, 'trafficPolicy setting');

const algorithms = {
  ROUND_ROBIN: 'round-robin',
  LEAST_REQUEST: 'least-request',
  LEAST_CONN: 'least-request',
  RANDOM: 'random',
} as const;

function readAffinity(hash: Field): Affinity | undefined {
  if (hash.get('useSourceIp').boolean()) return { kind: 'client-ip' };
  const [header, cookie] = [hash.get('httpHeaderName').string(), hash.get('httpCookie')];
  if (header) return { kind: 'header', name: header };
  // Without a lifetime, Envoy issues no cookie and only hashes the application's.
  if (asObject(cookie.shown).ttl === undefined) return undefined;
  const ttlSeconds = Math.ceil((goDuration.read(cookie.get('ttl')) ?? 0) / 1000) || undefined;
  return {
    kind: 'cookie',
    name: cookie.get('name').string() ?? cookie.missing(),
    ttlSeconds,
    path: cookie.get('path').string(),
  };
}

function writeAffinity(writing: Writing): JsonObject | undefined {
  const affinity = writing.traits.affinity?.value;
  if (affinity?.kind === 'client-ip') return { useSourceIp: true };
  if (!affinity || affinity.kind === 'none' || writing.isPassthrough) return undefined;
  if (affinity.kind === 'header') return { httpHeaderName: affinity.name };
  const { name = 'affinity', ttlSeconds = 0, path = '/' } = affinity;
  return { httpCookie: { name, path, ttl: goDuration.write(ttlSeconds * 1000) } };
}

const loadBalancer: TwoWay = {
  carries: ['algorithm', 'affinity'],
  defaults: { algorithm: { value: 'least-request' } },
  limits: 'Affinity is by a consistent hash, so some clients move when pods come and go.',
  read(origin) {
    const hash = origin.get('consistentHash');
    const simple = Object.entries(algorithms).find(([name]) => origin.get('simple').takeIf(name))?.[1];
    if (!hash.present) return { traits: { algorithm: written(simple, origin) } };
    const affinity = written(readAffinity(hash), origin);
    return { traits: { affinity, algorithm: { value: 'hash', origin: affinity ? undefined : origin } } };
  },
  write(writing) {
    const [consistentHash, { algorithm }] = [writeAffinity(writing), writing.traits];
    const simple = algorithm && choice<string>(algorithms).write(algorithm.value);
    if (!consistentHash) return simple && writing.carryWritten('algorithm') && { simple };
    writing.carry('affinity');
    if (writing.carry('algorithm')?.origin && simple)
      writing.approximate('algorithm', 'With affinity, Istio picks the first pod by a hash too.');
    return { consistentHash };
  },
};

/** In seconds, as Istio's CRDs need a unit that both Go and protobuf read. */
const seconds = { ...goDuration, write: (ms: number) => `${Math.max(ms, 1) / 1000}s` };

export const trafficPolicy = new Section(
  'DestinationRule trafficPolicy',
  `${reference}/networking/destination-rule/#TrafficPolicy`,
  {
    loadBalancer,
    'connectionPool.tcp.connectTimeout': trait('connectTimeoutMs', seconds, { default: 10_000 }),
  },
);

const members = ['loadBalancer', 'connectionPool', 'outlierDetection', 'tls'];

/** The members in force on a port. Settings for a port replace all the others, and a subset's replace each by name. */
export function effectiveMembers(levels: readonly Field[], port: number | undefined): Field[] {
  const found = new Map<string, Field>();
  for (const level of levels.filter(({ present }) => present)) {
    const own = level
      .get('portLevelSettings')
      .items()
      .find((entry) => entry.at('port', 'number').integer() === port);
    for (const key of members) {
      if ((own ?? level).get(key).present) found.set(key, (own ?? level).get(key));
      else if (own) found.delete(key);
    }
    for (const other of level.members())
      if (other.present && ![...members, 'portLevelSettings'].includes(String(other.key)))
        found.set(String(other.key), other);
  }
  return [...found.values()];
}

export function destinationGuard(origin: Field, name: string, remedy: string): Guard {
  return { kind: 'opaque', origin, vocabulary: destinationVocabulary, name, value: origin.raw() ?? null, remedy };
}

/** `home` is the namespace of the gateway's pods, where a `credentialName` is. */
function readTls(origin: Field, home: string, cluster: Cluster): { tls?: BackendTls; guards: Guard[] } {
  const mode = origin.get('mode').oneOf(['DISABLE', 'SIMPLE', 'MUTUAL', 'ISTIO_MUTUAL']) ?? 'DISABLE';
  if (mode === 'DISABLE') origin.ignore();
  if (mode === 'DISABLE') return { guards: [] };
  if (mode !== 'SIMPLE' || origin.get('caCrl').present) {
    const remedy = 'Put the new load balancer in the mesh, or give it TLS to the backend by hand.';
    return { guards: [destinationGuard(origin, 'mutual TLS to the backend', remedy)] };
  }
  const [name, file] = [origin.get('credentialName').string(), origin.get('caCertificates').string()];
  const secret = { namespace: home, name: name ?? '' };
  const authority = name
    ? ({
        kind: 'Secret',
        ...secret,
        pem: cluster.data('Secret', secret, 'ca.crt') ?? cluster.data('Secret', secret, 'cacert'),
      } as const)
    : file
      ? ({ kind: 'platform', description: `the CA in ${file}` } as const)
      : ({ kind: 'system' } as const);
  const [serverName, names] = [origin.get('sni').string(), origin.get('subjectAltNames').strings()];
  const verify = origin.get('insecureSkipVerify').boolean() ? undefined : { authorities: [authority], names };
  return { tls: { origin, serverName, verify }, guards: [] };
}

export function readTrafficPolicy(inForce: readonly Field[], home: string, cluster: Cluster) {
  const secured = inForce.find(({ key }) => key === 'tls');
  const { tls, guards } = secured ? readTls(secured, home, cluster) : { tls: undefined, guards: [] };
  const traits = Object.assign(
    {},
    ...inForce.map(({ parent, key }) => parent && trafficPolicy.read(parent, undefined, key).traits),
  );
  const named = (field: Field) =>
    fieldName(field.path.slice(inForce.find((member) => field.path.includes(member.key))?.parent?.path.length));
  const unmodelled = inForce
    .flatMap((member) => member.leftovers())
    .flatMap((field) => tuning.of(field.shown, field, { name: named(field) }));
  const wording = inForce[0]
    ? writtenPolicy.of(Object.fromEntries(inForce.map(({ key, shown }) => [key, shown])), inForce[0])
    : [];
  return { traits, tls, setsTls: !!secured, guards, extras: [...wording, ...unmodelled] };
}
