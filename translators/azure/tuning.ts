// Timeouts, affinity and the balancing strategy: the codecs and functions of their rows.
import type { Json } from '../../src/kit/base.ts';
import { conversionFindings, inputFindings, type LiftContext } from '../../src/kit/dialect.ts';
import { type Affinity, type TraitValues, written } from '../../src/kit/ir.ts';
import type { Field } from '../../src/kit/manifests.ts';
import { type Codec, choice, type Meaning, mapped, required, type Writing } from '../../src/kit/tables.ts';
import { duration } from './fields.ts';
import { azureExtras } from './vocabulary.ts';

const toDeadline = (ms: number): TraitValues['timeout'] => ({ kind: 'deadline', ms });
export const deadline = mapped(duration, toDeadline, ({ ms }) => ms);
export const defaultDeadline = toDeadline(60_000);
/** No field changes it. */
export const idleMs = 300_000;

export function writeTimeout(writing: Writing): Json | undefined {
  const { backend, context } = writing;
  const timeout = writing.carry('timeout');
  if (!backend || !timeout) return undefined;
  const { kind, ms } = timeout.value;
  // A short default that limits silences would, written as a deadline, cut more streams than Azure's own.
  if (!timeout.origin && kind === 'idle' && ms > 0 && ms <= defaultDeadline.ms) {
    const cause = 'Azure cuts a response after 60 seconds, even while it streams.';
    context.report(conversionFindings['default-timeout-differs'], backend.origin, { cause, explains: 'timeout' });
    return undefined;
  }
  context.timeoutBecameDeadline(backend);
  if (timeout.origin && kind === 'idle' && ms > idleMs)
    context.approximated(backend, 'timeout', 'Azure still cuts a request after 5 minutes of silence.');
  return timeout.origin || ms !== defaultDeadline.ms ? deadline.write(timeout.value) : undefined;
}

const managedCookieSeconds = 86_400;
const isNamedCookie = required(choice({ 'application-cookie': true, 'managed-cookie': false }));

/** Azure sets the cookie for either type. An "application cookie" only has a name and a lifetime of your choice. */
export const cookie: Codec<Extract<Affinity, { kind: 'cookie' }>, LiftContext> = {
  read(affinity, context) {
    const [name, lifetime] = [affinity.get('cookieName'), affinity.get('cookieDuration')];
    if (isNamedCookie.read(affinity.get('affinityType'))) {
      const ms = duration.read(lifetime, context) ?? lifetime.missing();
      return { kind: 'cookie', name: name.string() || name.missing(), ttlSeconds: Math.ceil(ms / 1000) || undefined };
    }
    const cause = 'A managed cookie is AGCAffinity, for one day.';
    for (const field of [name, lifetime].filter((discarded) => discarded.raw() !== undefined))
      context?.report(inputFindings['field-ignored'], field, { cause });
    return { kind: 'cookie', ttlSeconds: managedCookieSeconds };
  },
  write({ name, ttlSeconds = managedCookieSeconds }) {
    if (!name && ttlSeconds === managedCookieSeconds) return { affinityType: isNamedCookie.write(false) };
    const cookieDuration = duration.write(ttlSeconds * 1000);
    return { affinityType: isNamedCookie.write(true), cookieName: name ?? 'affinity', cookieDuration };
  },
};

export function writeAffinity(writing: Writing): Json | undefined {
  const { backend, traits, context } = writing;
  const affinity = traits.affinity?.value;
  if (!backend || affinity?.kind !== 'cookie') return undefined;
  writing.carry('affinity');
  if (affinity.ttlSeconds === undefined)
    context.approximated(backend, 'affinity', "The cookie lasts a day, not for the browser's session.");
  if ((affinity.path ?? '/') !== '/') context.approximated(backend, 'affinity', 'The cookie has no path of its own.');
  return cookie.write(affinity);
}

export function readStrategy(origin: Field): Meaning {
  const word = origin.oneOf(['round-robin', 'least-request', 'ring-hash', 'load-aware']);
  if (word === 'load-aware') return { extras: azureExtras.strategy.of(word, origin) };
  if (word !== 'ring-hash') return { traits: { algorithm: written(word, origin) } };
  const extras = azureExtras.strategy.of(word, origin, { isBookkeeping: true });
  return { traits: { algorithm: { value: 'hash', origin } }, extras };
}

export function writeStrategy(writing: Writing): Json | undefined {
  const { algorithm, affinity } = writing.traits;
  const isOffered = algorithm?.value === 'round-robin' || algorithm?.value === 'least-request';
  // The controller refuses affinity beside a strategy, and affinity matters more.
  const chosen = algorithm?.origin && isOffered && affinity?.value.kind !== 'cookie' ? algorithm.value : undefined;
  const strategy = writing.context.carryExtra(writing.backend?.extras, azureExtras.strategy) ?? chosen;
  if (strategy) writing.carry('algorithm');
  return strategy;
}
