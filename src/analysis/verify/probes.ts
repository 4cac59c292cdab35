// The requests that stand for all others. The literals of both models divide requests into classes that are routed
// alike, so one of each is enough: for `/api`, they are `/api`, `/api/`, `/api/x`, `/` and `/x`.

import { append, groupBy, unique, uniqueBy } from '../../base/collections.ts';
import { limits } from '../../base/limits.ts';
import {
  anyHost,
  anyPath,
  type Condition,
  conditionHolds,
  conditionsClash,
  type HostMatch,
  matchKey,
  type PathMatch,
  pathKey,
  pathPattern,
  subjectOf,
} from '../../ir/match.ts';
import type { Rule } from '../../ir/model.ts';
import { type Normalisation, normalise } from '../../ir/normalisation.ts';
import { quotePattern } from '../../ir/regex/pattern.ts';
import { pathAlphabet, valueAlphabet, witnesses } from '../../ir/regex/witnesses.ts';
import type { Probe } from '../simulate/request.ts';

/** `complete` is false when a budget ran out, so that some class may have no member here. */
export interface Sample<T> {
  readonly members: readonly T[];
  readonly complete: boolean;
}

function fresh(word: string, isTaken: (candidate: string) => boolean): string {
  let candidate = word;
  for (let attempt = 2; isTaken(candidate); attempt++) candidate = `${word}${attempt}`;
  return candidate;
}

/** Each named host; one and two fresh labels under each wildcard; and a stranger. */
export function probeHosts(hosts: readonly HostMatch[]): string[] {
  const hasBroad = hosts.some(({ kind }) => kind !== 'exact');
  const labels = new Set(hasBroad ? hosts.flatMap(({ value }) => value.split('.')) : []);
  const label = fresh('other', (candidate) => labels.has(candidate));
  const samples = hosts.flatMap(({ kind, value }) => {
    if (kind === 'exact') return [value];
    return kind === 'any' ? [`${label}.invalid`] : [`${label}.${value}`, `deep.${label}.${value}`];
  });
  return unique(samples).sort();
}

function toggleCase(text: string, letters: RegExp): string {
  return text.replace(letters, (letter) =>
    letter === letter.toLowerCase() ? letter.toUpperCase() : letter.toLowerCase(),
  );
}

function literalPaths(all: readonly PathMatch[], rewrites: boolean): string[] {
  const paths = all.filter((path) => path.kind !== 'regex');
  const tail = fresh('x', (candidate) =>
    paths.some(({ value }) => value.endsWith(candidate) || value.endsWith(candidate.toUpperCase())),
  );
  const foldsCase = paths.some(({ ignoreCase }) => ignoreCase);
  const cutsSegments = paths.some(({ kind, value }) => kind === 'starts-with' && !value.endsWith('/'));
  // With a starts-with `/a`, the probe `/ax` could fall into a longer match `/ax…`. `/a~x` is unlikely to.
  const step = cutsSegments ? `~${tail}` : tail;
  const samples = new Set<string>();
  for (const { value } of [...paths, { value: '/' }]) {
    const spellings = foldsCase
      ? [value, toggleCase(value, /[a-z]/i), toggleCase(value, /[a-z](?=[^a-z]*$)/i), toggleCase(value, /[a-z]/gi)]
      : [value];
    for (const spelling of spellings) {
      const bare = spelling.endsWith('/') ? spelling.slice(0, -1) : spelling;
      samples.add(spelling).add(`${bare}/${step}`).add(`${bare}/`);
      if (bare) samples.add(bare);
      // One tail cannot tell a fixed path from a new prefix.
      if (rewrites) samples.add(`${bare}/${step}/${step}`);
      if (bare && cutsSegments) samples.add(bare + step);
    }
  }
  return [...samples];
}

/** Every literal path alone, with a slash and with a fresh tail. Where there are regexes, the automata give the rest. */
export function probePaths(rules: readonly Rule[]): Sample<string> {
  const all = rules.map(({ match }) => match.path);
  const paths = uniqueBy(all, pathKey);
  const literals = literalPaths(
    paths,
    rules.some(({ rewrite }) => rewrite),
  );
  if (rules.some(({ handler: { action } }) => action.kind === 'redirect' && action.dropsTrailingSlash))
    literals.push(...literals.filter((path) => path.endsWith('x')).map((path) => `${path}/`));
  const rewritten = rules.flatMap(({ rewrite }) => (rewrite?.kind === 'regex' ? [rewrite.pattern] : []));
  if (rewritten.length === 0 && paths.every(({ kind }) => kind !== 'regex'))
    return { members: literals, complete: true };
  const { found, complete } = witnesses(unique([...paths.map(pathPattern), ...rewritten]), pathAlphabet, '/');
  // The shortest member of a class leaves a regex's groups empty; longer ones show what a rewrite does with them.
  return { members: unique([...literals, ...found.flatMap(({ text }) => [text, `${text}x`, `${text}/x`])]), complete };
}

function withValue(probe: Probe, { on, name }: Condition, value: string): Probe {
  if (on === 'method') return { ...probe, method: value };
  if (on === 'header') return { ...probe, headers: new Map([...probe.headers, [name.toLowerCase(), value]]) };
  const pair = `${encodeURIComponent(name)}=${encodeURIComponent(value)}`;
  return { ...probe, query: probe.query ? `${probe.query}&${pair}` : `?${pair}` };
}

const methods = ['GET', 'POST', 'PUT', 'DELETE', 'HEAD', 'PATCH', 'OPTIONS', 'TRACE', 'CONNECT', 'PROPFIND'];

/** The conditions of the rules that can win, in order: those before the first that has none, and then none. */
function conditionSets(rules: readonly Rule[]): (readonly Condition[])[] {
  const last = rules.findIndex(({ match }) => match.conditions.length === 0);
  return [...(last < 0 ? rules : rules.slice(0, last)).map(({ match }) => match.conditions), []];
}

type Conditions = readonly Condition[];

const keyOf = (conditions: Conditions) => matchKey({ host: anyHost, path: anyPath, conditions });

/** For each of `sets`, the place of the first among `others` that asks for the same. */
function placesAmong(sets: readonly Conditions[], others: readonly Conditions[]): number[] {
  const places = new Map(others.map((set, place) => [keyOf(set), place] as const).reverse());
  return sets.map((set) => places.get(keyOf(set)) ?? Infinity);
}

/** The pairs of conditions whose rules may both take one request. A rule cannot, if an earlier one asks for the other's. */
function* possiblePairs(first: readonly Conditions[], second: readonly Conditions[]): Generator<Conditions> {
  const [inSecond, inFirst] = [placesAmong(first, second), placesAmong(second, first)];
  for (const [i, a] of first.entries()) {
    for (let j = 0; j < second.length && j <= (inSecond[i] ?? 0); j++) {
      const b = second[j] ?? [];
      if ((inFirst[j] ?? 0) >= i && !conditionsClash(a, b)) yield [...a, ...b];
    }
  }
}

/** The values that each regex among the conditions on one subject takes, one from each class that they tell apart. */
function valuesByPattern(conditions: Conditions): { values: Map<string, string[]>; complete: boolean } {
  const patterns = unique(conditions.map(({ value, regex }) => (regex ? value : quotePattern(value))));
  const { found, complete } = witnesses(patterns, valueAlphabet);
  const values = new Map<string, string[]>();
  for (const { text, matched } of found) for (const index of matched) append(values, patterns[index] ?? '', text);
  return { values, complete };
}

/**
 * Methods, headers and queries for one host and path. A condition only ever asks for something, so if any request
 * goes to two given rules, the one with just what those two ask for does. That takes a probe for each pair of rules.
 */
export function probeConditions(base: Probe, before: readonly Rule[], after: readonly Rule[]): Sample<Probe> {
  if (!before[0]?.match.conditions.length && !after[0]?.match.conditions.length)
    return { members: [base], complete: true };
  const [first, second] = [conditionSets(before), conditionSets(after)];
  const bySubject = groupBy([...first, ...second].flat(), subjectOf);
  const withRegex = [...bySubject].filter(([, all]) => all.some(({ regex }) => regex));
  const classes = new Map(withRegex.map(([subject, all]) => [subject, valuesByPattern(all)]));
  const isUntested = (method: string) => !bySubject.get('method ')?.some(({ value }) => value === method);
  const plain = { ...base, method: methods.find(isUntested) ?? base.method };
  const members = [plain];
  for (const asked of possiblePairs(first, second)) {
    if (asked.length === 0) continue;
    let probes = [plain];
    for (const [subject, wanted] of groupBy(asked, subjectOf)) {
      const fixed = wanted.find(({ regex }) => !regex);
      const values = fixed ? [fixed.value] : (classes.get(subject)?.values.get(wanted[0].value) ?? []);
      const passing = values.filter((value) => wanted.every((condition) => conditionHolds(condition, value)));
      probes = probes.flatMap((probe) => passing.map((value) => withValue(probe, wanted[0], value)));
      if (members.length + probes.length > limits.conditionProbes) return { members, complete: false };
    }
    members.push(...probes);
  }
  return { members, complete: [...classes.values()].every(({ complete }) => complete) };
}

/** A platform would take `/a//b` for another path than the one to be tried, so it becomes `/a/x/b`. */
export function inNormalForm(
  paths: readonly string[],
  platforms: readonly (Normalisation | undefined)[],
): readonly string[] {
  const isNormal = (path: string) => platforms.every((platform) => normalise(path, platform) === path);
  if (paths.every(isNormal)) return paths;
  const filled = paths.map((path) => (isNormal(path) ? path : path.replace(/\/(?=\/|\.\.?(?:\/|$))/g, '/x')));
  return unique(filled).filter(isNormal);
}
