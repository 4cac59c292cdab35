// What the matchers of a rule mean: https://github.com/traefik/traefik/blob/v3.7.1/pkg/muxer/http/matcher.go and matcher_v2.go

import { chunks, groupBy, memberOf } from '../../../src/kit/base.ts';
import { type AddressSet, addressSet, complement, parseCidrOrMapped, subtract } from '../../../src/kit/ir.ts';
import {
  anyHost,
  anyPath,
  type Condition,
  intersectMatches,
  isDnsName,
  type LiteralPath,
  literalPath,
  type Match,
  matchesOverlap,
  matchKey,
  type PathMatch,
  parseHost,
  patternProblem,
  reducePattern,
} from '../../../src/kit/matching.ts';
import { type Alternatives, bothOf, InvalidRule, type Matcher, UnmodelledRule } from './parse.ts';
import { asSent, hasDecodedEscape, hostsOf, patternAsSent, templatePattern, wholePattern } from './patterns.ts';

export type Syntax = 'v2' | 'v3';

/** One alternative of a rule. */
export interface Term {
  readonly match: Match;
  /** The requests that its negated matchers leave to later rules. */
  readonly except: readonly Match[];
  /** From ClientIP. */
  readonly clients?: AddressSet;
  /** A HostRegexp that no host match can say. `match` then has more hosts than the rule. */
  readonly hostPattern?: string;
  /** Only a host that Host() names gets its router's TLS options, or wins against passthrough. */
  readonly namesHost?: boolean;
}

export const everything: Match = { host: anyHost, path: anyPath, conditions: [] };

const only = (part: Partial<Match>): Term => ({ match: { ...everything, ...part }, except: [] });

function checked(pattern: string): string {
  const problem = patternProblem(pattern);
  if (problem?.includes('not valid')) throw new InvalidRule('A regex in the rule is not valid RE2.');
  if (problem) throw new UnmodelledRule('A regex in it is too large.');
  return pattern;
}

function host(written: string): Term[] {
  const value = written.toLowerCase().replace(/\.$/, '');
  if (/[^ -~]/.test(value)) throw new InvalidRule('A host in the rule is not ASCII.');
  const hint = /[<{$]/.test(value) ? ': it looks like a placeholder that was never filled in' : '';
  if (!isDnsName(value.replace(/^\*\./, ''))) throw new UnmodelledRule(`A host in it is no DNS name${hint}.`);
  return [{ ...only({ host: parseHost(value, 'one-label') }), namesHost: true }];
}

function hostPattern(pattern: string): Term[] {
  const hosts = hostsOf(checked(pattern));
  const areNames = hosts?.every(({ kind, value }) => kind === 'any' || isDnsName(value));
  return hosts && areNames
    ? hosts.map((one) => only({ host: one }))
    : [{ ...only({}), hostPattern: wholePattern(pattern) }];
}

export const pathsOf = (pattern: string): PathMatch[] =>
  reducePattern(checked(patternAsSent(pattern))).map(({ path }) => path);

const pathTerms = (pattern: string) => pathsOf(pattern).map((path) => only({ path }));

function literal(kind: 'exact' | 'starts-with', value: string): Term[] {
  if (!value.startsWith('/')) throw new InvalidRule('A path in the rule does not start with a slash.');
  // Traefik decodes the request's path and not the rule's, so the two never meet.
  return hasDecodedEscape(value) ? [] : [only({ path: literalPath(kind, asSent(value)) })];
}

const template = (kind: 'exact' | 'starts-with') => (value: string) =>
  value.includes('{') && value.startsWith('/')
    ? pathTerms(templatePattern(value, '[^/]+') + (kind === 'exact' ? '' : '.*'))
    : literal(kind, value);

const condition = (on: Condition['on'], name: string, value: string) => [only({ conditions: [{ on, name, value }] })];

function byPattern(on: Condition['on'], name: string, pattern: string): Term[] {
  return [only({ conditions: [{ on, name, value: checked(pattern), regex: true }] })];
}

function client(text: string): Term[] {
  const range = parseCidrOrMapped(text.trim());
  if (!range) throw new InvalidRule('ClientIP has something that is no address.');
  return [{ ...only({}), clients: addressSet([range]) }];
}

const method = (name: string) => condition('method', '', name.toUpperCase());

type Reader = (values: readonly string[]) => Term[];

const taking =
  (counts: readonly number[], read: (first: string, second?: string) => Term[]): Reader =>
  (values) => {
    if (!counts.includes(values.length)) throw new InvalidRule('A matcher has the wrong number of arguments.');
    return read(values[0] ?? '', values[1]);
  };

const one = (read: (value: string) => Term[]) => taking([1], (value) => read(value));
const anyOfThem =
  (read: (value: string) => Term[]): Reader =>
  (values) =>
    values.flatMap((value) => read(value));
const allPairs =
  (read: Reader): Reader =>
  (values) =>
    allOfThem(chunks(values, 2).map((pair) => read(pair)));

const header = taking([2], (name, value = '') => condition('header', name, value));
const headerPattern = taking([2], (name, value = '') => byPattern('header', name, wholePattern(checked(value))));

function queryV2(pair: string): Term[] {
  const [, name = '', value] = /^([^=]*)(?:=(.*))?$/s.exec(pair) ?? [];
  if (value === undefined) throw new InvalidRule('Query needs NAME=VALUE.');
  const isLiteral = value && !value.includes('{');
  return isLiteral ? condition('query', name, value) : byPattern('query', name, templatePattern(value, '.*') || '.*');
}

const readers: Record<Syntax, Record<string, Reader>> = {
  v3: {
    host: one(host),
    hostregexp: one(hostPattern),
    path: one((value) => literal('exact', value)),
    pathprefix: one((value) => literal('starts-with', value)),
    pathregexp: one((value) => pathTerms(wholePattern(checked(value)))),
    method: one(method),
    header,
    headerregexp: headerPattern,
    query: taking([1, 2], (name, value) =>
      value ? condition('query', name, value) : byPattern('query', name, '(?:)'),
    ),
    queryregexp: taking([1, 2], (name, value) =>
      byPattern('query', name, value ? wholePattern(checked(value)) : '(?:)'),
    ),
    clientip: one(client),
  },
  v2: {
    // Before v3.7 a star is no wildcard.
    host: anyOfThem((value) => (value.includes('*') ? [] : host(value))),
    hostheader: anyOfThem(host),
    hostregexp: anyOfThem((value) => hostPattern(`^${templatePattern(value, '[^.]+')}$`)),
    path: anyOfThem(template('exact')),
    pathprefix: anyOfThem(template('starts-with')),
    method: anyOfThem(method),
    headers: allPairs(header),
    headersregexp: allPairs(headerPattern),
    query: (values) => allOfThem(values.map(queryV2)),
    clientip: anyOfThem(client),
  },
};

const serverName = (value: string) => (value === '*' ? [only({})] : host(value));

const tcpReaders: typeof readers = {
  v3: { hostsni: one(serverName), hostsniregexp: one(hostPattern), clientip: one(client) },
  v2: {
    hostsni: anyOfThem(serverName),
    hostsniregexp: anyOfThem((value) => hostPattern(`^${templatePattern(value, '[^.]+')}$`)),
    clientip: anyOfThem(client),
  },
};

function both(a: Term, b: Term): Term[] {
  if (!matchesOverlap(a.match, b.match)) return [];
  const match = intersectMatches(a.match, b.match);
  if (!match || (a.hostPattern && b.hostPattern))
    throw new UnmodelledRule('Two of its matchers test one thing, and neither implies the other.');
  const clients = a.clients && b.clients ? subtract(a.clients, complement(b.clients)) : (a.clients ?? b.clients);
  const [hostPattern, namesHost] = [a.hostPattern ?? b.hostPattern, a.namesHost || b.namesHost];
  return [{ match, except: [...a.except, ...b.except], clients, hostPattern, namesHost }];
}

function allOfThem(lists: readonly (readonly Term[])[]): Term[] {
  const join = (left: readonly Term[], right: readonly Term[]) =>
    bothOf(
      left.map((term) => [term]),
      right.map((term) => [term]),
    ).flatMap(([a, b]) => (a && b ? both(a, b) : []));
  return lists.reduce<Term[]>(join, [only({})]);
}

function negated(terms: readonly Term[]): Term[] {
  if (terms.some((term) => term.hostPattern)) throw new UnmodelledRule('It excludes hosts by a regex.');
  const clients = terms.flatMap((term) => term.clients ?? []);
  if (clients.length > 0) return [{ ...only({}), clients: complement(addressSet(clients)) }];
  return [{ match: everything, except: terms.map(({ match }) => match) }];
}

/** `/a` exactly and all below `/a/` are one segment prefix, and the clients of equal matches one set. */
function joined(terms: readonly Term[]): Term[] {
  const keyOf = ({ match, except, hostPattern }: Term) =>
    [matchKey(match), hostPattern, ...except.map(matchKey)].join('\n');
  const distinct = Array.from(groupBy(terms, keyOf).values(), (same): Term => {
    const isLimited = same.every(({ clients }) => clients);
    return { ...same[0], clients: isLimited ? addressSet(same.flatMap(({ clients }) => clients ?? [])) : undefined };
  });
  const on = (term: Term, kind: LiteralPath['kind'], value: string) => ({
    ...term,
    match: { ...term.match, path: literalPath(kind, value) },
  });
  const keys = new Set(distinct.filter(({ clients }) => !clients).map(keyOf));
  return distinct.flatMap((term) => {
    const { kind, value, ignoreCase } = term.match.path;
    if (term.clients || ignoreCase || value === '/') return term;
    if (kind === 'exact')
      return !value.endsWith('/') && keys.has(keyOf(on(term, 'starts-with', `${value}/`))) ? [] : term;
    const hasBare =
      kind === 'starts-with' && /[^/]\/$/.test(value) && keys.has(keyOf(on(term, 'exact', value.slice(0, -1))));
    return hasBare ? on(term, 'prefix', value) : term;
  });
}

/** @throws InvalidRule, UnmodelledRule */
export function termsOf(alternatives: Alternatives, syntax: Syntax, isTcp: boolean): Term[] {
  const read = ({ name, values, isNegated }: Matcher) => {
    const reader = memberOf((isTcp ? tcpReaders : readers)[syntax], name);
    if (isTcp && name === 'alpn') throw new UnmodelledRule('It matches by ALPN.');
    if (!reader) throw new InvalidRule(`The rule has a matcher that ${syntax} syntax lacks.`);
    return isNegated ? negated(reader(values)) : reader(values);
  };
  return joined(alternatives.flatMap((matchers) => allOfThem(matchers.map(read))));
}
