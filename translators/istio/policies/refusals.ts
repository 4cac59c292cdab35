// What policies ask of a client. Every action comes down to refusals, each a list of tests that refuses if all hold.

import { asObject, canonicalJson, type JsonObject, sortedBy, uniqueBy } from '../../../src/kit/base.ts';
import {
  type AddressSet,
  addressSet,
  complement,
  everyAddress,
  type Guard,
  type GuardOf,
  guardKey,
  guardsOfKind,
  hasGuard,
  parseCidr,
  subtract,
  toCidrs,
} from '../../../src/kit/ir.ts';
import type { Field } from '../../../src/kit/manifests.ts';
import { policyVocabulary } from '../api.ts';
import { type Clause, isAddressKey, keys, type Test } from './authorization.ts';
import { type TokenRule, writeTokenRule } from './tokens.ts';

/** Also the value of a guard that the IR has no kind for. Without `tests`, only a token that is not valid is refused. */
export type Refusal = {
  readonly tests?: Test[];
  /** The external authorizer that decides. */
  readonly provider?: string;
  readonly jwtRules?: JsonObject[];
};

export interface Sourced extends Refusal {
  readonly origin: Field;
  readonly tests: Test[];
}

const mostRefusals = 64;

/** An ALLOW refuses a client that fails one test of each clause. Nothing if there are too many ways to do that. */
export function refusalsOfAllow(clauses: readonly Pick<Clause, 'client'>[], origin: Field): Sourced[] | undefined {
  let ways: Test[][] = [[]];
  for (const { client } of uniqueBy(clauses, (clause) => canonicalJson(clause.client))) {
    ways = ways.flatMap((way) => client.map((test) => [...way, { ...test, isNegated: !test.isNegated }]));
    if (ways.length > mostRefusals) return undefined;
  }
  return ways.map((tests) => ({ origin, tests }));
}

/** Failing two lists of one key is failing their union. */
function joined(tests: readonly Test[]): Test[] {
  const byKey = new Map<string, Test>();
  for (const test of tests) {
    const key = `${test.key} ${test.isNegated || test.values.toSorted()}`;
    byKey.set(key, { ...test, values: [...new Set([...(byKey.get(key)?.values ?? []), ...test.values])].sort() });
  }
  return sortedBy(byKey.values(), canonicalJson);
}

function admitted(tests: readonly Test[]): AddressSet {
  const failing = tests.flatMap(({ values, isNegated }) => {
    const listed = addressSet(values.flatMap((text) => [parseCidr(text)].filter((range) => range !== undefined)));
    return isNegated ? listed : complement(listed);
  });
  return addressSet(failing);
}

/** The issuers of whom a refusal wants any token at all. `*` is every issuer. */
function issuersWanted(tests: readonly Test[]): string[] | undefined {
  const issuers = tests.flatMap(({ key, values, isNegated }) =>
    values.map((value) => {
      if (!isNegated || (key !== keys.principal && key !== keys.issuer)) return undefined;
      if (value === '*' || value === '*/*') return '*';
      return (key === keys.principal ? /^([^*]+)\/\*$/ : /^([^*]+)$/).exec(value)?.[1];
    }),
  );
  return issuers.every((issuer) => issuer !== undefined) ? issuers : undefined;
}

export function policyGuard(origin: Field, name: string, value: Refusal, needsLogin = false): GuardOf<'opaque'> {
  return { kind: 'opaque', origin, vocabulary: policyVocabulary, name, value, needsLogin };
}

export interface ClientChecks {
  readonly tokens: readonly TokenRule[];
  readonly trustedProxy: Guard | undefined;
}

function guardOf({ origin, tests: written, provider }: Sourced, { tokens, trustedProxy }: ClientChecks): Guard[] {
  const tests = joined(written);
  if (provider)
    return [policyGuard(origin, `external authorizer ${provider}`, { tests, provider }, tests.length === 0)];
  // With no proxy to trust, both keys are the address that connects.
  const asks = (key: string) => tests.every((test) => test.key === key || (!trustedProxy && isAddressKey(test.key)));
  if (asks(keys.peer) || asks(keys.remote)) {
    const allowed = admitted(tests);
    const trust = trustedProxy && asks(keys.remote) ? [trustedProxy] : [];
    return subtract(everyAddress, allowed).length > 0 ? [{ kind: 'address', origin, allowed }, ...trust] : [];
  }
  const issuers = issuersWanted(tests);
  const providers = tokens.flatMap(({ provider: one }) =>
    one && issuers?.some((issuer) => issuer === '*' || issuer === one.issuer) ? one : [],
  );
  if (providers.length > 0 && tokens.every((rule) => rule.provider)) return [{ kind: 'jwt', origin, providers }];
  const ofToken = tests.filter(({ key }) => key.startsWith('request.auth.'));
  const jwtRules = ofToken.length > 0 ? tokens.map((rule) => rule.written) : undefined;
  const name = `check of ${[...new Set(tests.map(({ key }) => key))].join(' and ')}`;
  const trust = trustedProxy && tests.some(({ key }) => key === keys.remote) ? [trustedProxy] : [];
  const needsLogin = ofToken.length === tests.length && tests.every(({ isNegated }) => isNegated);
  return [policyGuard(origin, name, { tests, jwtRules }, needsLogin), ...trust];
}

export function guardsOf(refusals: readonly Sourced[], checks: ClientChecks): Guard[] {
  const isOfPeer = ({ tests }: Sourced) => tests.length > 0 && tests.every(({ key }) => key === keys.peer);
  const trusts = hasGuard(
    refusals.filter((one) => !isOfPeer(one)).flatMap((one) => guardOf(one, checks)),
    'trusted-proxy',
  );
  // In the IR, all of a rule's allow lists test one address.
  const all = refusals.flatMap((one) =>
    trusts && isOfPeer(one)
      ? policyGuard(one.origin, 'allow list of proxies', { tests: joined(one.tests) })
      : guardOf(one, checks),
  );
  const [list, ...lists] = guardsOfKind(all, 'address');
  const allowed = list && lists.reduce((held, other) => subtract(held, complement(other.allowed)), list.allowed);
  const guards = [...(list && allowed ? [{ ...list, allowed }] : []), ...all.filter(({ kind }) => kind !== 'address')];
  const [token] = checks.tokens;
  if (token && !guards.some((guard) => refusalOf(guard, guards)?.jwtRules))
    guards.push({
      ...policyGuard(token.field, 'check of any token that is sent', {
        jwtRules: checks.tokens.map((rule) => rule.written),
      }),
      remedy:
        'It admits requests with no token, so it matters only to a backend that trusts a token without checking it.',
    });
  return uniqueBy(guards, guardKey);
}

function addressTests({ allowed }: GuardOf<'address'>, key: string): Test[] {
  const [inside, outside] = [toCidrs(allowed), toCidrs(complement(allowed))];
  if (inside.length === 0) return [];
  const isNegated = inside.length <= outside.length || outside.length === 0;
  return [{ key, values: isNegated ? inside : outside, isNegated }];
}

/** The way back. Nothing for a guard that is no matter for a policy. `others` are the rule's guards. */
export function refusalOf(guard: Guard, others: readonly Guard[]): Refusal | undefined {
  if (guard.kind === 'address')
    return { tests: addressTests(guard, hasGuard(others, 'trusted-proxy') ? keys.remote : keys.peer) };
  if (guard.kind === 'jwt') {
    // A request principal would need a `sub` claim too.
    const values = [...new Set(guard.providers.flatMap(({ issuer }) => issuer ?? []))];
    return { tests: [{ key: keys.issuer, values, isNegated: true }], jwtRules: guard.providers.map(writeTokenRule) };
  }
  return guard.kind === 'opaque' && guard.vocabulary === policyVocabulary
    ? (asObject(guard.value) as Refusal)
    : undefined;
}
