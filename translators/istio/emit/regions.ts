// A policy is for a whole Gateway, so it must pick out a guarded rule's requests by tests of its own.

import { canonicalJson, groupBy, remember, unique, uniqueBy } from '../../../src/kit/base.ts';
import { givesContent, type Handler, type Rule, serves } from '../../../src/kit/ir.ts';
import {
  type Condition,
  type HostMatch,
  hostContains,
  hostKey,
  hostText,
  isAnyPath,
  type LiteralPath,
  literalPath,
  type Match,
  matchContains,
  type PathMatch,
  padding,
  pathContains,
  quotePattern,
  RuleIndex,
  reducePattern,
} from '../../../src/kit/matching.ts';
import { keys, type Test } from '../policies/authorization.ts';
import { endingOf, endingWith, sharedEnding, withEnding } from '../policies/endings.ts';
import { type Refusal, refusalOf } from '../policies/refusals.ts';

const refusalsByHandler = new WeakMap<Handler, ReadonlyMap<string, Refusal>>();

/** By a key that is equal for equal ones. */
export function refusalsOf(handler: Handler): ReadonlyMap<string, Refusal> {
  const refusals =
    refusalsByHandler.get(handler) ??
    new Map(
      handler.guards.flatMap((guard) => refusalOf(guard, handler.guards) ?? []).map((one) => [canonicalJson(one), one]),
    );
  refusalsByHandler.set(handler, refusals);
  return refusals;
}

export const answers = ({ handler: { action } }: Rule) =>
  action.kind === 'redirect' || serves(action) || givesContent(action);

/** Nothing if a policy has no form for it. */
function literalsOf(path: PathMatch): LiteralPath[] | undefined {
  const parts = path.kind === 'regex' ? reducePattern(path.value).map((part) => part.path) : [path];
  return parts.every(
    (part): part is LiteralPath => part.kind !== 'regex' && !part.ignoreCase && !/[*{}]/.test(part.value),
  )
    ? parts
    : undefined;
}

/** The text that every match starts with, as far as it is plain to see. */
function startOf({ kind, value, ignoreCase }: PathMatch): LiteralPath {
  const start =
    kind === 'regex' &&
    !/\(\?[a-z]*i/.test(value) &&
    !value.replace(/\([^()]*\)/g, '').includes('|') &&
    /^\^?(\/[-\w/]*)(?![?*{])/.exec(value)?.[1];
  return literalPath('starts-with', (!ignoreCase && start) || '/');
}

const unpadded = (path: PathMatch): PathMatch =>
  path.kind === 'regex' ? { ...path, value: path.value.replaceAll(padding, '') } : path;

/** The paths that start with a text, but for those in which it is whole `segments`. */
interface Longer {
  readonly path: LiteralPath;
  readonly segments: LiteralPath;
}

/** A plan writes the start of a segment as whole segments, and this regex for the rest. */
function longerThan(written: PathMatch): Longer | undefined {
  const { kind, value } = unpadded(written);
  const start = value.replace(/\[\^\/\]\.\*$/, '').replace(/\\(.)/g, '$1');
  return kind === 'regex' && value === `${quotePattern(start)}[^/].*` && /^\/[^*{}]*[^/*{}]$/.test(start)
    ? { path: literalPath('starts-with', start), segments: literalPath('prefix', start) }
    : undefined;
}

const pathValues = ({ kind, value }: LiteralPath) =>
  kind === 'exact' ? [value] : kind === 'prefix' ? [value, `${value}/*`] : [`${value}*`];

function testOf({ on, name, value, regex }: Condition): Test | undefined {
  if (on === 'query' || regex || /^\*|\*$|^$/.test(value) || name.toLowerCase() === 'host') return undefined;
  return { key: on === 'method' ? keys.method : `request.headers[${name}]`, values: [value], isNegated: false };
}

interface Region {
  readonly path: LiteralPath;
  readonly without: readonly LiteralPath[];
  readonly tests: readonly Test[];
}

const mostRegions = 32;

/** What is left of a region, less the requests with this path that pass all these tests. */
function less(region: Region, path: LiteralPath, tests: readonly Test[]): Region[] {
  const isInside = pathContains(path, region.path);
  if ((!isInside && !pathContains(region.path, path)) || region.without.some((gone) => pathContains(gone, path)))
    return [region];
  const failing = tests.map((test) => ({
    ...region,
    path: isInside ? region.path : path,
    tests: [...region.tests, { ...test, isNegated: true }],
  }));
  return [...(isInside ? [] : [{ ...region, without: [...region.without, path] }]), ...failing];
}

/** The same, for a path that `longerThan` knows. */
function lessLonger(region: Region, { path, segments }: Longer, tests: readonly Test[]): Region[] {
  if (pathContains(segments, region.path)) return [region];
  const stays = pathContains(region.path, segments) && !region.without.some((gone) => pathContains(gone, segments));
  return [...less(region, path, tests), ...(stays ? [{ ...region, path: segments }] : [])];
}

function regionTests({ path, without, tests }: Region, ending: string | undefined): Test[] {
  const methods = tests.flatMap(({ key, values, isNegated }) => (key === keys.method && isNegated ? values : []));
  return [
    { key: keys.path, values: !isAnyPath(path) ? pathValues(path) : ending ? [`*${ending}`] : [], isNegated: false },
    { key: keys.path, values: unique(without.flatMap(pathValues)), isNegated: true },
    { key: keys.method, values: unique(methods), isNegated: true },
    ...tests.filter(({ key, isNegated }) => key !== keys.method || !isNegated),
  ].filter(({ values }) => values.length > 0);
}

/** Envoy routes a Host header with any port, and a policy compares the port too. A star can be at only one end. */
function hostValues(host: HostMatch, port: number): string[] {
  const text = hostText(host) ?? '*';
  return [text, `${text}:${host.kind === 'exact' ? '*' : port}`];
}

export interface Selection {
  /** Alternatives. Together they take every request of the rule. */
  readonly ways: readonly (readonly Test[])[];
  /** Whether they take no request that another rule serves without the refusal. */
  readonly isExact: boolean;
}

/** The rules that one connection can reach, in order. */
export class RouteTable {
  private readonly byHost: ReadonlyMap<string, { readonly host: HostMatch; readonly index: RuleIndex }>;
  private readonly positions: ReadonlyMap<Rule, number>;
  private readonly others = new Map<string, HostMatch[]>();

  constructor(
    rules: readonly Rule[],
    private readonly port: number,
  ) {
    const answering = rules.filter((rule) => answers(rule) && rule.handler.action.kind !== 'passthrough');
    const groups = [...groupBy(answering, ({ match }) => hostKey(match.host))];
    this.byHost = new Map(groups.map(([key, own]) => [key, { host: own[0].match.host, index: new RuleIndex(own) }]));
    this.positions = new Map(groups.flatMap(([, own]) => own.map((rule, position) => [rule, position])));
  }

  /** `key` is that of one of the rule's refusals. */
  select(rule: Rule, key: string): Selection {
    const { host, path, conditions } = rule.match;
    const [literals, longer, ending] = [literalsOf(path), longerThan(path), sharedEnding(unpadded(path))];
    const paths = literals ?? [longer?.path ?? (ending ? literalPath('starts-with', '/') : startOf(path))];
    const tested = conditions.filter(testOf);
    const isWidened =
      !(literals || longer || (ending && endingOf(unpadded(path)))) || tested.length < conditions.length;
    const lacks = ({ rule: other }: { rule: Rule }) => !refusalsOf(other.handler).has(key);
    const rivalsOn = (on: HostMatch) =>
      (ending ? [endingWith(ending)] : paths).flatMap(
        (own) =>
          this.byHost.get(hostKey(on))?.index.overlapping({ host: on, path: own, conditions: tested }, lacks) ?? [],
      );
    let regions: Region[] = paths.map((own) => ({
      path: own,
      without: longer ? [longer.segments] : [],
      tests: tested.flatMap((one) => testOf(one) ?? []),
    }));
    let isExact = true;
    for (const { rule: rival, position } of uniqueBy(rivalsOn(host), (found) => found.position)) {
      if (ending && this.isShielded(rival, ending, key)) continue;
      const isEarlier = position < (this.positions.get(rule) ?? 0);
      const rest = isEarlier ? this.lessRival(regions, rival.match) : undefined;
      if (rest) regions = rest;
      else if (isEarlier || isWidened) isExact = false;
    }
    // A wildcard with a port cannot be written, so its policy is for all hosts but the others.
    const others =
      host.kind === 'exact'
        ? []
        : remember(this.others, canonicalJson([host, paths, ending, tested, key]), () =>
            [...this.byHost.values()].flatMap((other) =>
              hostKey(other.host) !== hostKey(host) && rivalsOn(other.host).length > 0 ? other.host : [],
            ),
          );
    const apart = others.filter((other) => !hostContains(other, host));
    const values = (host.kind === 'exact' ? [host] : apart).flatMap((one) => hostValues(one, this.port));
    const hosts = values.length > 0 ? [{ key: keys.host, values, isNegated: host.kind !== 'exact' }] : [];
    return {
      ways: regions.map((region) => [...hosts, ...regionTests(region, ending)]),
      isExact:
        isExact && (!ending || regions.every((region) => isAnyPath(region.path))) && apart.length === others.length,
    };
  }

  /** Whether a rule with the refusal takes all of a rival's requests that have this ending first. */
  private isShielded(rival: Rule, ending: string, key: string): boolean {
    const { host, path, conditions } = rival.match;
    const parts = literalsOf(path) ?? [longerThan(path)?.path ?? path];
    const ahead = this.byHost
      .get(hostKey(host))
      ?.index.overlapping(
        { host, path: endingWith(ending), conditions },
        ({ rule, position }) => position < (this.positions.get(rival) ?? 0) && refusalsOf(rule.handler).has(key),
      );
    const takes = (inner: PathMatch | undefined) =>
      ahead?.some(
        ({ rule: { match } }) =>
          unpadded(match.path).value === inner?.value && matchContains(match, { ...rival.match, path: match.path }),
      );
    return !!takes(endingWith(ending)) || parts.every((part) => takes(withEnding(part, ending)));
  }

  private lessRival(regions: readonly Region[], { path, conditions }: Match): Region[] | undefined {
    const tests = conditions.flatMap((one) => testOf(one) ?? []);
    if (tests.length < conditions.length) return undefined;
    const longer = longerThan(path);
    const rest = longer
      ? regions.flatMap((region) => lessLonger(region, longer, tests))
      : literalsOf(path)?.reduce((held, own) => held.flatMap((region) => less(region, own, tests)), [...regions]);
    return rest && rest.length <= mostRegions ? rest : undefined;
  }
}
