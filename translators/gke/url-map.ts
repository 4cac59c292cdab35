// What rules cost in the URL map that GKE makes of a Gateway's routes: https://docs.cloud.google.com/load-balancing/docs/quotas

import { asObject, type Json, listAt, uniqueBy } from '../../src/kit/base.ts';
import { backendsOf, type Handler, type Rule } from '../../src/kit/ir.ts';
import { Field, type Manifest } from '../../src/kit/manifests.ts';
import { describeMatch, hostText } from '../../src/kit/matching.ts';
import type { Charge, GatewayLimit } from '../shared/gateway/hooks.ts';
import { cloudNames } from './certificates.ts';
import type { GkeProfile } from './profile.ts';

/** One match of one rule, on one host. */
export interface Entry {
  readonly host: string;
  /** Equal for the same match on two ports. */
  readonly key: string;
  /** The route rules that it becomes. */
  readonly copies: number;
  readonly conditions: number;
  /** Of its path, headers and query. */
  readonly regexes: number;
  /** Its wildcard CORS origins, each a regex in every copy. */
  readonly patterns: number;
  readonly backends: readonly string[];
  /** The length of the text that it holds: path, conditions, rewrite, header edits and CORS lists. */
  readonly text: number;
}

/** The origins of a handler's CORS filter, as they are written. */
export type Origins = (handler: Handler) => readonly string[];

export const isPattern = (origin: string) => origin !== '*' && origin.includes('*');

/**
 * A prefix is its exact path and the paths below it.
 * https://docs.cloud.google.com/kubernetes-engine/docs/how-to/deploying-gateways#configure-cors
 */
const copiesOf = (isPrefix: boolean, path: string) => (isPrefix && path !== '/' && path !== '' ? 2 : 1);
const lengthOf = (value: unknown) => JSON.stringify(value ?? '').length;

export function entryOf({ match, rewrite, handler }: Rule, origins: Origins): Entry {
  const { path, conditions } = match;
  const backends = backendsOf(handler.action);
  const traits = backends[0]?.traits;
  const mirrors = traits?.mirrors?.value.map(({ endpoint }) => endpoint) ?? [];
  const edits = [...handler.requestHeaders, ...handler.responseHeaders].map(({ name, value }) => ({ name, value }));
  return {
    host: hostText(match.host) ?? '*',
    key: describeMatch(match),
    copies: copiesOf(path.kind !== 'exact' && path.kind !== 'regex', path.value),
    conditions: conditions.length,
    regexes: Number(path.kind === 'regex') + conditions.filter(({ regex }) => regex).length,
    patterns: origins(handler).filter(isPattern).length,
    backends: [...backends, ...mirrors].map(({ namespace, name, port }) => `${namespace}/${name}:${port}`),
    text: lengthOf([path.value, conditions, rewrite, edits, traits?.cors?.value]),
  };
}

/** For a route that an earlier run wrote: an entry for each of its listeners. */
function entriesOfRoute(route: Manifest): Entry[] {
  const { hostnames, parentRefs, rules } = asObject(Field.root(route).get('spec').shown);
  const orOne = (list: Json | undefined, usual: Json) => (listAt(list).length > 0 ? listAt(list) : [usual]);
  const ofRule = (rule: Json, host: string) => {
    const { matches, filters, backendRefs } = asObject(rule);
    const origins = listAt(filters).flatMap((filter) => listAt(asObject(asObject(filter).cors).allowOrigins));
    const backends = listAt(backendRefs).map((reference) => {
      const { namespace = route.namespace, name, port } = asObject(reference);
      return `${namespace}/${name}:${port}`;
    });
    return orOne(matches, {}).map((match): Entry => {
      const { path, headers, queryParams } = asObject(match);
      const { type = 'PathPrefix', value = '/' } = asObject(path);
      const conditions = [...listAt(headers), ...listAt(queryParams)];
      return {
        host,
        key: JSON.stringify([host, match]),
        copies: copiesOf(type === 'PathPrefix', String(value)),
        conditions: conditions.length,
        regexes: [path, ...conditions].filter((test) => asObject(test).type === 'RegularExpression').length,
        patterns: origins.map(String).filter(isPattern).length,
        backends,
        text: lengthOf([match, filters]),
      };
    });
  };
  const entries = orOne(hostnames, '*').flatMap((host) => listAt(rules).flatMap((rule) => ofRule(rule, String(host))));
  return listAt(parentRefs).flatMap(() => entries);
}

export const regexesOf = ({ copies, regexes, patterns }: Entry) => copies * (regexes + patterns);
const predicatesOf = ({ copies, conditions }: Entry) => copies * (1 + conditions);

/** Google does not say how it measures a URL map. These are generous sizes for each part as JSON, without its text. */
const bytes = { host: 300, routeRule: 100, backend: 200 };

function sizeOf({ host, copies, text, backends }: Entry): Charge[] {
  return [
    { key: host, amount: bytes.host + host.length },
    { amount: copies * (bytes.routeRule + text + bytes.backend * Math.max(1, backends.length)) },
  ];
}

/** The global class has one regex for all of a URL map, and the regional ones five for each host. */
export function mostRegexes({ paths }: GkeProfile): number {
  return paths.regex ? paths.regex.perHost : 1;
}

export const total = (entries: readonly Entry[], cost: (entry: Entry) => number) =>
  uniqueBy(entries, ({ key }) => key).reduce((sum, entry) => sum + cost(entry), 0);

/** Why one host's entries on one port fit no Gateway. */
export function hostProblem(entries: readonly Entry[], profile: GkeProfile): string | undefined {
  if (total(entries, predicatesOf) > 1000)
    return 'A host takes 1,000 path, header and query tests. Those under a prefix other than / count twice.';
  const most = mostRegexes(profile);
  return total(entries, regexesOf) > most ? `A host takes ${most} regexes, in paths, headers and queries.` : undefined;
}

/** What further Gateways make room for. */
export function gatewayLimits(profile: GkeProfile, origins: Origins): GatewayLimit[] {
  // Each limit asks about one host's rules in turn, and several times over.
  let last: { readonly rules: readonly Rule[]; readonly entries: readonly Entry[] } | undefined;
  const entriesOf = (rules: readonly Rule[]) => {
    if (last?.rules !== rules) last = { rules, entries: rules.map((rule) => entryOf(rule, origins)) };
    return last.entries;
  };
  const limit = (what: string, most: number, charges: (entry: Entry) => Charge[]): GatewayLimit => ({
    what,
    most,
    cost: ({ rules }) => entriesOf(rules).flatMap(charges),
    held: ({ routes }) => routes.flatMap(entriesOfRoute).flatMap(charges),
  });
  const regexes = limit('regexes', mostRegexes(profile), (entry) =>
    regexesOf(entry) > 0 ? [{ key: entry.key, amount: regexesOf(entry) }] : [],
  );
  return [
    limit('bytes of URL map', profile.gkeClass.family === 'classic' ? 64_000 : 1_000_000, sizeOf),
    limit('Service ports', 2500, ({ backends }) => backends.map((key) => ({ key }))),
    ...(profile.gkeClass.family === 'global' ? [regexes] : []),
    {
      what: 'Certificate Manager certificates',
      most: 100,
      cost: ({ listeners }) =>
        listeners
          .flatMap(({ site }) => cloudNames(site, 'manager').flatMap((list) => list.split(',')))
          .map((key) => ({ key })),
    },
  ];
}
