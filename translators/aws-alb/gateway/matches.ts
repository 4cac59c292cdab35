// What the controller makes of a route's match, and how it ranks it.
// https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/v3.5.0/pkg/gateway/routeutils/route_rule_condition.go

import { asObject } from '../../../src/kit/base.ts';
import type { LiftContext } from '../../../src/kit/dialect.ts';
import type { Rule } from '../../../src/kit/ir.ts';
import { anyPath, type Condition, literalPath, type Match, type PathMatch } from '../../../src/kit/matching.ts';
import type { PathChange } from '../../shared/gateway/lift/read-filters.ts';
import type { RuleMatch } from '../../shared/gateway/lift/read-matches.ts';
import { reject } from '../config.ts';
import { globCondition, globPaths, hasWildcard, most, regexPaths, wholePattern } from '../patterns.ts';

export interface Part extends Omit<Match, 'host'>, Pick<Rule, 'rewrite'> {}

export interface ReadMatch {
  readonly parts: readonly Part[];
  /** A regex cannot be read, so the parts take more than the rule does. */
  readonly isWidened: boolean;
  /** How many of a rule's five values it takes. */
  readonly values: number;
  /** After the host, the higher wins. */
  readonly rank: readonly number[];
}

/** A comma separates values, of which one must match. */
function headerValues(text: string): string[] {
  const values = [''];
  for (const [part, escaped] of text.matchAll(/\\(.)|./gs))
    values.push(part === ',' ? '' : values.pop() + (escaped ?? part));
  return values;
}

/** The controller replaces `^PREFIX(/)?`, with the prefix as it is written, and keeps that slash unless the new one ends in one. */
function rewritten(path: PathMatch, prefix: string, change: PathChange | undefined): Omit<Part, 'conditions'>[] {
  if (!change) return [{ path }];
  if (change.kind === 'full') return [{ path, rewrite: { kind: 'full', path: change.value } }];
  const insert = change.value || '/';
  if (insert !== '/' && insert.endsWith('/') && !prefix.endsWith('/'))
    return [
      { path: literalPath('exact', prefix), rewrite: { kind: 'full', path: insert } },
      { path, rewrite: { kind: 'prefix', strip: prefix, insert: insert.slice(0, -1) } },
    ];
  const isStandard = insert === '/' && (prefix === '/' || !prefix.endsWith('/'));
  const rewrite = isStandard
    ? ({ kind: 'prefix', strip: prefix.replace(/\/$/, ''), insert: '' } as const)
    : ({ kind: 'prefix', strip: prefix, insert, swallowsSlash: insert.endsWith('/') || undefined } as const);
  if (prefix === '/' || !prefix.endsWith('/')) return [{ path, rewrite }];
  return [{ path: literalPath('exact', prefix.slice(0, -1)) }, { path: literalPath('starts-with', prefix), rewrite }];
}

const tiers = { exact: 3, prefix: 2, 'starts-with': 2, regex: 1 };

/** Both types of a gRPC match are read as wildcards. */
function readCall({ field }: RuleMatch) {
  const { type, service, method } = asObject(asObject(field.shown).method);
  const lengths = [service, method].map((name) => String(name ?? '').length);
  if (!service && !method) return { paths: [anyPath], values: 1, rank: [0, ...lengths] };
  const tier = type === 'RegularExpression' ? tiers.regex : tiers.exact;
  return { paths: globPaths(`/${service ?? '*'}/${method ?? '*'}`), values: 1, rank: [tier, ...lengths] };
}

function readPath({ field, path, spelling = path.value }: RuleMatch, context: LiftContext) {
  const rank = [tiers[path.kind], spelling.length, 0];
  if (path.kind === 'regex') return { paths: regexPaths(path.value, field, context), values: 1, rank };
  if (path.kind === 'exact') return { paths: globPaths(spelling), values: 1, rank };
  if (hasWildcard(spelling)) reject(field, 'A prefix takes no * or ?.');
  return { paths: [path], values: spelling === '/' ? 1 : 2, rank };
}

/** @throws Rejected */
export function readMatch(match: RuleMatch, change: PathChange | undefined, context: LiftContext): ReadMatch {
  const { field, spelling = '/' } = match;
  const isGrpc = field.manifest.kind === 'GRPCRoute';
  const place = isGrpc ? readCall(match) : readPath(match, context);
  let { values } = place;
  const conditions = match.conditions.flatMap((condition): Condition | [] => {
    const { on, name, value, regex } = condition;
    const isRegex = on === 'header' && regex && !isGrpc;
    const globs = on === 'header' && !isRegex ? headerValues(value) : [value];
    values += globs.length;
    if (globs.length > most.valuesOfCondition) reject(field, 'A condition holds three values.');
    if (on === 'method') return condition;
    if (!isRegex) return globCondition(on, name, globs);
    const pattern = wholePattern(value, field, context);
    return pattern === undefined ? [] : { ...condition, value: pattern };
  });
  const count = (subject: Condition['on']) => match.conditions.filter(({ on }) => on === subject).length;
  return {
    parts: (place.paths ?? [anyPath])
      .flatMap((path) => rewritten(path, spelling, change))
      .map((part) => ({ ...part, conditions })),
    isWidened: !place.paths || conditions.length < match.conditions.length,
    values,
    rank: [...place.rank, count('method'), count('header'), count('query')],
  };
}
