// AuthorizationPolicy: https://istio.io/latest/docs/reference/config/security/authorization-policy/

import { type JsonObject, orNothing, unique } from '../../../src/kit/base.ts';
import { parseCidr } from '../../../src/kit/ir.ts';
import { annotations, type Field } from '../../../src/kit/manifests.ts';

/** Holds if one of the values matches, or with `isNegated` if none does. `key` is as in a rule's `when`. */
export type Test = { readonly key: string; readonly values: string[]; readonly isNegated: boolean };

/** One way for a rule to match. All its tests must hold. */
export interface Clause {
  readonly field: Field;
  /** Those that a match of the IR can make. */
  readonly request: readonly Test[];
  readonly client: readonly Test[];
}

export interface Authorization {
  readonly object: Field;
  readonly action: 'ALLOW' | 'DENY' | 'CUSTOM';
  /** For CUSTOM. */
  readonly provider: string | undefined;
  readonly clauses: readonly Clause[];
}

export const keys = {
  host: 'host',
  path: 'path',
  method: 'method',
  port: 'destination.port',
  serverName: 'connection.sni',
  peer: 'source.ip',
  remote: 'remote.ip',
  principal: 'request.auth.principal',
  issuer: 'request.auth.claims[iss]',
} as const;

const operationKeys = { hosts: keys.host, paths: keys.path, methods: keys.method, ports: keys.port };
const sourceKeys = {
  ipBlocks: keys.peer,
  remoteIpBlocks: keys.remote,
  requestPrincipals: keys.principal,
  principals: 'source.principal',
  namespaces: 'source.namespace',
  serviceAccounts: 'source.serviceAccount',
  trustDomains: 'source.trustDomain',
};

const negatedName = (name: string) => `not${name.charAt(0).toUpperCase()}${name.slice(1)}`;

export const headerIn = (key: string) => /^request\.headers\[(?!host\])([-\w]+)\]$/i.exec(key)?.[1];
export const isAddressKey = (key: string) => key === keys.peer || key === keys.remote;
export const isOfIdentity = ({ key }: Test) => key.startsWith('source.') && key !== keys.peer;
export const isHttpOnly = (key: string) => /^(?:host$|path$|method$|request\.)/.test(key);

const isOfRequest = ({ key }: Test) =>
  [...Object.values(operationKeys), keys.serverName].some((own) => own === key) || !!headerIn(key);

function readValue(key: string, field: Field): string {
  const text = field.text() ?? field.missing();
  if (isAddressKey(key) && !parseCidr(text)) field.invalid('expected an IP address or a CIDR');
  if (key === keys.port && !/^\d{1,5}$/.test(text)) field.invalid('expected a port number');
  return text;
}

function readTests(key: string, wanted: Field, unwanted: Field): Test[] {
  return [wanted, unwanted].flatMap((list) => {
    const values = unique(list.list((item) => readValue(key, item)));
    return values.length > 0 ? { key, values, isNegated: list === unwanted } : [];
  });
}

/** A member that is not known might narrow an ALLOW, so the policy cannot be read without it. */
function whole<T>(holder: Field, read: T): T {
  const [unknown] = holder.leftovers().filter((field) => field !== holder);
  return unknown ? unknown.invalid('Istio has no such field') : read;
}

function alternatives(list: Field, member: string, names: Readonly<Record<string, string>>): Test[][] {
  const testsIn = (holder: Field) =>
    Object.entries(names).flatMap(([name, key]) => readTests(key, holder.get(name), holder.get(negatedName(name))));
  return orNothing(list.list((entry) => testsIn(entry.get(member)))) ?? [[]];
}

function readRule(field: Field): Clause[] {
  const shared = field
    .get('when')
    .items()
    .flatMap((entry) => {
      const key = entry.get('key').string() ?? entry.get('key').missing();
      if (!key.includes('.')) entry.get('key').invalid('Istio has no such attribute');
      return readTests(key, entry.get('values'), entry.get('notValues'));
    });
  const [sources, operations] = [
    alternatives(field.get('from'), 'source', sourceKeys),
    alternatives(field.get('to'), 'operation', operationKeys),
  ];
  const clauses = operations.flatMap((operation) =>
    sources.map((source) => {
      const tests = [...operation, ...source, ...shared];
      return { field, request: tests.filter(isOfRequest), client: tests.filter((test) => !isOfRequest(test)) };
    }),
  );
  return whole(field, clauses);
}

/** Nothing for a policy that only logs. */
export function readAuthorization(object: Field): Authorization | undefined {
  const spec = object.get('spec');
  const action = spec.get('action').oneOf(['ALLOW', 'DENY', 'AUDIT', 'CUSTOM']) ?? 'ALLOW';
  const isDryRun = /^(?:1|t|T|true|True|TRUE)$/.test(annotations(object).get('istio.io/dry-run').text() ?? '');
  if (action === 'AUDIT' || isDryRun) return undefined;
  const name = spec.at('provider', 'name');
  const provider = action === 'CUSTOM' ? (name.text() ?? name.missing()) : undefined;
  return { object, action, provider, clauses: spec.get('rules').items().flatMap(readRule) };
}

/** One entry of `rules`. A test goes to `when` if its own field is taken, or if it has none. */
export function writeRule(tests: readonly Test[]): JsonObject {
  const [source, operation, when]: [JsonObject, JsonObject, JsonObject[]] = [{}, {}, []];
  const fields = [
    ...Object.entries(sourceKeys).map(([name, key]) => ({ holder: source, name, key })),
    ...Object.entries(operationKeys).map(([name, key]) => ({ holder: operation, name, key })),
  ];
  for (const { key, values, isNegated } of tests) {
    const field = fields.find((one) => one.key === key);
    const name = field && (isNegated ? negatedName(field.name) : field.name);
    if (field && name && !field.holder[name]) field.holder[name] = values;
    else when.push({ key, [isNegated ? 'notValues' : 'values']: values });
  }
  const listed = (name: string, holder: JsonObject) =>
    Object.keys(holder).length > 0 ? [{ [name]: holder }] : undefined;
  return { from: listed('source', source), to: listed('operation', operation), when: orNothing(when) };
}
