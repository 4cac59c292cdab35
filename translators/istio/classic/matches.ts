// A VirtualService's HTTPMatchRequest: https://github.com/istio/istio/blob/master/pilot/pkg/networking/core/route/route.go

import { memberOf } from '../../../src/kit/base.ts';
import type { Field, Labels } from '../../../src/kit/manifests.ts';
import {
  anyPath,
  type Condition,
  literalPath,
  matchesPattern,
  type PathMatch,
  patternProblem,
  quotePattern,
} from '../../../src/kit/matching.ts';

export interface StringMatch {
  readonly kind: 'exact' | 'prefix' | 'regex';
  readonly value: string;
}

type ByName = Readonly<Record<string, StringMatch>>;

export interface HttpMatch {
  readonly field: Field;
  /** `uri`, `scheme`, `method` and `authority`. */
  readonly parts: ByName;
  readonly ignoreCase: boolean;
  readonly headers: ByName;
  readonly withoutHeaders: ByName;
  readonly queryParams: ByName;
  readonly port: number | undefined;
  readonly sourceLabels: Labels;
  readonly sourceNamespace: string | undefined;
  /** As `NAMESPACE/NAME`, or `mesh`. */
  readonly gateways: readonly string[];
}

/** With no kind, it asks only that the value be there. */
export function readStringMatch(field: Field): StringMatch {
  for (const kind of ['exact', 'prefix', 'regex'] as const) {
    const value = field.get(kind).text();
    if (value === undefined) continue;
    const problem = kind === 'regex' && value !== '*' && patternProblem(value);
    if (problem) field.get(kind).invalid(problem);
    return { kind, value: kind === 'regex' && value === '*' ? '.*' : value };
  }
  return { kind: 'regex', value: '.*' };
}

export function holds({ kind, value }: StringMatch, text: string): boolean {
  return kind === 'regex' ? matchesPattern(value, text) : kind === 'exact' ? text === value : text.startsWith(value);
}

/** `name`, `namespace/name`, `./name`, or the older `name.namespace.svc.cluster.local`. */
export function gatewayNamed(text: string, home: string) {
  const [first = '', second] = text.split(text.includes('/') ? '/' : '.');
  if (!text.includes('/')) return { namespace: second ?? home, name: first };
  return { namespace: first === '.' ? home : first, name: second ?? '' };
}

export function readMatch(field: Field): HttpMatch {
  const byName = (members: Field[]) => Object.fromEntries(members.map((one) => [one.key, readStringMatch(one)]));
  // These only label its statistics.
  for (const key of ['name', 'statPrefix']) field.get(key).text();
  return {
    field,
    parts: byName(
      ['uri', 'scheme', 'method', 'authority'].map((key) => field.get(key)).filter(({ present }) => present),
    ),
    ignoreCase: !!field.get('ignoreUriCase').boolean(),
    headers: byName(field.get('headers').members()),
    withoutHeaders: byName(field.get('withoutHeaders').members()),
    queryParams: byName(field.get('queryParams').members()),
    port: field.get('port').integer(0, 65535) || undefined,
    sourceLabels: field.get('sourceLabels').stringMap(),
    sourceNamespace: field.get('sourceNamespace').text() || undefined,
    gateways: field.get('gateways').strings(),
  };
}

/** Whether a delegate's test fails to narrow its root's: https://github.com/istio/istio/blob/master/pilot/pkg/model/virtualservice.go */
function widens(root: StringMatch | undefined, own: StringMatch | undefined): boolean {
  if (!root || !own) return false;
  if (root.kind === 'regex' || own.kind === 'regex') return true;
  return root.kind === 'exact' ? own.kind !== 'exact' || own.value !== root.value : !own.value.startsWith(root.value);
}

/** Nothing if Istio finds that they conflict. */
export function delegatedMatch(root: HttpMatch, own: HttpMatch): HttpMatch | undefined {
  const maps = ['parts', 'headers', 'withoutHeaders', 'queryParams'] as const;
  const conflicts =
    maps.some((map) => Object.entries(own[map]).some(([key, test]) => widens(memberOf(root[map], key), test))) ||
    root.ignoreCase !== own.ignoreCase ||
    (root.port && own.port && root.port !== own.port) ||
    (root.sourceNamespace && root.sourceNamespace !== own.sourceNamespace) ||
    Object.entries(own.sourceLabels).some(([key, value]) => (memberOf(root.sourceLabels, key) ?? value) !== value) ||
    (root.gateways.length > 0 && own.gateways.some((name) => !root.gateways.includes(name)));
  if (conflicts) return undefined;
  return {
    ...own,
    ...Object.fromEntries([...maps, 'sourceLabels' as const].map((map) => [map, { ...root[map], ...own[map] }])),
    port: own.port ?? root.port,
    sourceNamespace: own.sourceNamespace ?? root.sourceNamespace,
    gateways: own.gateways.length > 0 ? own.gateways : root.gateways,
  };
}

/** A prefix compares characters, not segments. `ignoreUriCase` does nothing to a regex. */
export function pathOf({ parts: { uri }, ignoreCase }: HttpMatch): PathMatch {
  if (!uri) return anyPath;
  if (uri.kind === 'regex') return { kind: 'regex', value: uri.value };
  return literalPath(uri.kind === 'exact' ? 'exact' : 'starts-with', uri.value, ignoreCase);
}

const isHost = (name: string) => ['host', ':authority'].includes(name.toLowerCase());
/** The other pseudo-headers, and the claims of a JWT. */
const isSpecial = (name: string) => /^[:@]/.test(name) && !isHost(name);

export function authoritiesOf({ parts, headers }: HttpMatch): StringMatch[] {
  return [parts.authority ?? [], ...Object.entries(headers).map(([name, test]) => (isHost(name) ? test : []))].flat();
}

/** The key of a test that no condition of the IR can make. */
export function unmodelledTest({ headers, withoutHeaders }: HttpMatch): string | undefined {
  return Object.keys(withoutHeaders).length > 0 ? 'withoutHeaders' : Object.keys(headers).find(isSpecial);
}

const methods = ['GET', 'HEAD', 'POST', 'PUT', 'DELETE', 'CONNECT', 'OPTIONS', 'TRACE', 'PATCH'];

/** Alternatives, one for each method that it names. */
export function conditionsOf({ parts: { method }, headers, queryParams }: HttpMatch): Condition[][] {
  const on = (subject: 'header' | 'query', tests: ByName) =>
    Object.entries(tests).map(([name, { kind, value }]): Condition => {
      if (kind === 'exact') return { on: subject, name, value };
      return { on: subject, name, value: kind === 'prefix' ? `${quotePattern(value)}.*` : value, regex: true };
    });
  const shared = [
    ...on('header', headers).filter(({ name }) => !isHost(name) && !isSpecial(name)),
    ...on('query', queryParams),
  ];
  const named = methods.filter((name) => !method || holds(method, name));
  return named.length === methods.length
    ? [shared]
    : named.map((value) => [{ on: 'method', name: '', value }, ...shared]);
}

/** On a host that several VirtualServices share, Istio moves such routes to the end. */
export function isCatchAll({ parts: { uri, ...others }, headers, withoutHeaders, queryParams }: HttpMatch): boolean {
  const takesAll = !uri || (uri.kind === 'prefix' && uri.value === '/') || (uri.kind === 'regex' && uri.value === '.*');
  return takesAll && [others, headers, withoutHeaders, queryParams].every((tests) => Object.keys(tests).length === 0);
}
