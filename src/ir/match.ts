// What a rule matches, and how two matches relate.
import { Cache } from '../base/collections.ts';
import { endDifferently, matchesOutlined, outlineOf } from './regex/outline.ts';
import { quotePattern } from './regex/pattern.ts';
import { pathAlphabet, witnesses } from './regex/witnesses.ts';

/** `value` is a lower-case host; for a wildcard, the part after `*.`; and empty for `any`. */
export interface HostMatch {
  readonly kind: 'exact' | 'one-label' | 'many-labels' | 'any';
  readonly value: string;
}

/** Make these with `literalPath`, which gives each set of paths one spelling. */
export interface LiteralPath {
  /** `prefix` compares whole segments: `/a` takes `/a` and `/a/b`, not `/ab`. `starts-with` compares characters. */
  readonly kind: 'exact' | 'prefix' | 'starts-with';
  readonly value: string;
  /** `value` keeps the author's spelling, for targets that compare case. */
  readonly ignoreCase?: boolean;
}

/** A regex is RE2 and matches the whole path. */
export type PathMatch =
  LiteralPath | { readonly kind: 'regex'; readonly value: string; readonly ignoreCase?: undefined };

export interface Condition {
  readonly on: 'method' | 'header' | 'query';
  /** Empty for the method. */
  readonly name: string;
  readonly value: string;
  readonly regex?: boolean;
}

export interface Match {
  readonly host: HostMatch;
  readonly path: PathMatch;
  /** All must hold. */
  readonly conditions: readonly Condition[];
}

export const anyHost: HostMatch = { kind: 'any', value: '' };
export const anyPath: LiteralPath = { kind: 'prefix', value: '/' };

/** Reads `a.example.com` or `*.example.com`; nothing means any host. */
export function parseHost(text: string | undefined, wildcard: 'one-label' | 'many-labels'): HostMatch {
  if (!text) return anyHost;
  const value = text.toLowerCase();
  return value.startsWith('*.') ? { kind: wildcard, value: value.slice(2) } : { kind: 'exact', value };
}

export function isDnsName(text: string): boolean {
  return text.length <= 253 && text.split('.').every((label) => /^[a-z0-9](?:[-a-z0-9]{0,61}[a-z0-9])?$/.test(label));
}

/** As a manifest writes it; nothing for any host. */
export function hostText({ kind, value }: HostMatch): string | undefined {
  return kind === 'any' ? undefined : kind === 'exact' ? value : `*.${value}`;
}

export function hostKey({ kind, value }: HostMatch): string {
  return kind === 'exact' ? value : `${kind} ${value}`;
}

function hostMatches({ kind, value }: HostMatch, host: string): boolean {
  if (kind === 'exact') return host === value;
  if (kind === 'any') return true;
  const dot = host.length - value.length - 1;
  return dot > 0 && host[dot] === '.' && host.endsWith(value) && (kind === 'many-labels' || host.indexOf('.') === dot);
}

export function hostContains(outer: HostMatch, inner: HostMatch): boolean {
  if (inner.kind === 'exact') return hostMatches(outer, inner.value);
  if (outer.kind === 'many-labels')
    return inner.kind !== 'any' && (inner.value === outer.value || hostMatches(outer, inner.value));
  return outer.kind === 'any' || (outer.kind === inner.kind && outer.value === inner.value);
}

/** Two host matches are nested or apart, never partly overlapping. */
export function intersectHosts(a: HostMatch, b: HostMatch): HostMatch | undefined {
  return hostContains(a, b) ? b : hostContains(b, a) ? a : undefined;
}

export function literalPath(kind: LiteralPath['kind'], text: string, ignoreCase = false): LiteralPath {
  const value = kind === 'prefix' ? text.replace(/(?<=.)\/$/, '') : text;
  if (kind !== 'exact' && (value === '/' || value === '')) return anyPath;
  return ignoreCase && /[a-z]/i.test(value) ? { kind, value, ignoreCase } : { kind, value };
}

export function isAnyPath(path: PathMatch): boolean {
  return path.kind === 'prefix' && path.value === '/';
}

export function pathKey({ kind, value, ignoreCase }: PathMatch): string {
  return ignoreCase ? `${kind}/i ${value.toLowerCase()}` : `${kind} ${value}`;
}

export function pathMatches({ kind, value: written, ignoreCase }: PathMatch, requested: string): boolean {
  if (kind === 'regex') return matchesOutlined(written, requested);
  const value = ignoreCase ? written.toLowerCase() : written;
  const path = ignoreCase ? requested.toLowerCase() : requested;
  if (kind === 'exact') return path === value;
  return path.startsWith(value) && (kind === 'starts-with' || value === '/' || (path[value.length] ?? '/') === '/');
}

/** The same paths as a regex. */
export function pathPattern(path: PathMatch): string {
  if (path.kind === 'regex') return path.value;
  const tail = isAnyPath(path) ? '.*' : { exact: '', prefix: '(?:/.*)?', 'starts-with': '.*' }[path.kind];
  return `${path.ignoreCase ? '(?i)' : ''}${quotePattern(path.value)}${tail}`;
}

/** Lower-case text with which every matching path starts, whatever its case. A regex's may have open segments. */
export function pathStem(path: PathMatch): string {
  return path.kind === 'regex' ? outlineOf(path.value).stem : path.value.toLowerCase();
}

const isPlain = (path: PathMatch): path is LiteralPath => path.kind !== 'regex' && !path.ignoreCase;
const combinations = new Cache<string[] | undefined>();
const apart = ['0', '1'];

/** Which of these some path matches: `0` (only `a`), `1` (only `b`), `0,1` (both). Nothing if too costly to tell. */
function combinationsOf(a: PathMatch, b: PathMatch): string[] | undefined {
  if (a.kind === 'regex' && b.kind === 'regex' && endDifferently(a.value, b.value)) return apart;
  const patterns = [pathPattern(a), pathPattern(b)];
  return combinations.at(patterns.join('\n'), () => {
    const { found, complete } = witnesses(patterns, pathAlphabet, '/');
    return complete ? found.map(({ matched }) => matched.join()) : undefined;
  });
}

const isSamePath = (a: PathMatch, b: PathMatch) =>
  a.kind === b.kind && a.value.length === b.value.length && pathKey(a) === pathKey(b);

/** False when unsure. */
export function pathContains(outer: PathMatch, inner: PathMatch): boolean {
  if (isAnyPath(outer) || isSamePath(outer, inner)) return true;
  if (inner.kind === 'exact' && !inner.ignoreCase) return pathMatches(outer, inner.value);
  if (outer.kind === 'regex' || inner.kind === 'regex') return combinationsOf(outer, inner)?.includes('1') === false;
  if ((inner.ignoreCase && !outer.ignoreCase && /[a-z]/i.test(outer.value)) || !pathMatches(outer, inner.value))
    return false;
  return inner.kind === 'exact' || pathMatches(outer, inner.value + (inner.kind === 'prefix' ? '/' : '\0'));
}

/** True when unsure. */
function pathsOverlap(a: PathMatch, b: PathMatch): boolean {
  if (pathContains(a, b) || pathContains(b, a)) return true;
  if (isPlain(a) && isPlain(b)) return false;
  if (a.kind === 'regex' || b.kind === 'regex') return combinationsOf(a, b)?.includes('0,1') !== false;
  const [foldedA, foldedB] = [literalPath(a.kind, a.value, true), literalPath(b.kind, b.value, true)];
  return pathContains(foldedA, foldedB) || pathContains(foldedB, foldedA);
}

/** What a condition tests. Header names are not case-sensitive. */
export function subjectOf({ on, name }: Condition): string {
  return `${on} ${on === 'header' ? name.toLowerCase() : name}`;
}

const sameSubject = (a: Condition, b: Condition) =>
  a.on === b.on && (a.name === b.name || (a.on === 'header' && a.name.toLowerCase() === b.name.toLowerCase()));

export function conditionHolds({ value, regex }: Condition, actual: string | undefined): boolean {
  return actual !== undefined && (regex ? matchesOutlined(value, actual) : value === actual);
}

/** Whether every request that passes `a` passes `b`. */
function implies(a: Condition, b: Condition): boolean {
  return sameSubject(a, b) && (a.regex ? !!b.regex && a.value === b.value : conditionHolds(b, a.value));
}

export function conditionsClash(first: readonly Condition[], second: readonly Condition[]): boolean {
  return first.some((a) =>
    second.some((b) => sameSubject(a, b) && !(a.regex && b.regex) && !implies(a, b) && !implies(b, a)),
  );
}

/** False when unsure. */
export function matchContains(outer: Match, inner: Match): boolean {
  return (
    hostContains(outer.host, inner.host) &&
    outer.conditions.every((wanted) => inner.conditions.some((held) => implies(held, wanted))) &&
    pathContains(outer.path, inner.path)
  );
}

/** True when unsure. */
export function matchesOverlap(a: Match, b: Match): boolean {
  return (
    !!intersectHosts(a.host, b.host) && !conditionsClash(a.conditions, b.conditions) && pathsOverlap(a.path, b.path)
  );
}

/** The requests that both of two overlapping matches take, if one match can say that. */
export function intersectMatches(a: Match, b: Match): Match | undefined {
  const host = intersectHosts(a.host, b.host);
  const path = pathContains(a.path, b.path) ? b.path : pathContains(b.path, a.path) ? a.path : undefined;
  const added = b.conditions.filter((wanted) => !a.conditions.some((held) => implies(held, wanted)));
  const conditions = [...a.conditions.filter((held) => !added.some((stricter) => implies(stricter, held))), ...added];
  // Gateway API reads only the first condition on a name: https://gateway-api.sigs.k8s.io/reference/spec/
  const repeats = new Set(conditions.map(subjectOf)).size < conditions.length;
  return host && path && !repeats ? { host, path, conditions } : undefined;
}

export function matchKey({ host, path, conditions }: Match): string {
  const tests = conditions.map(
    (condition) => `${subjectOf(condition)}${condition.regex ? '~' : '='}${condition.value}`,
  );
  return `${hostKey(host)}\n${pathKey(path)}\n${tests.sort().join('\n')}`;
}

/** For reports: `shop.example.com/api (prefix)`. */
export function describeMatch({ host, path, conditions }: Match): string {
  const tests = conditions.map(
    ({ on, name, value, regex }) => `${on} ${name && `${name}${regex ? '~' : '='}`}${value}`,
  );
  const kind = `${path.kind}${path.ignoreCase ? ', any case' : ''}`;
  return `${hostText(host) ?? '*'}${path.kind === 'regex' ? ' ' : ''}${path.value} (${[kind, ...tests].join(', ')})`;
}
