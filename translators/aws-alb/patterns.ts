// The values of conditions. In a plain one, `*` is any text and `?` any one character.
// https://docs.aws.amazon.com/elasticloadbalancing/latest/application/rule-condition-types.html

import { inputFindings, type LiftContext } from '../../src/kit/dialect.ts';
import type { Field } from '../../src/kit/manifests.ts';
import {
  type Condition,
  type HostMatch,
  hostText,
  isAnyPath,
  literalPath,
  type Match,
  type PathMatch,
  padding,
  patternProblem,
  quotePattern,
  reducePattern,
} from '../../src/kit/matching.ts';
import { albFindings } from './findings.ts';

export const most = { values: 5, valuesOfCondition: 3, valueLength: 128, headerName: 40, weight: 999, backends: 5 };

export const hasWildcard = (text: string) => /[*?]/.test(text);

/** https://docs.aws.amazon.com/elasticloadbalancing/latest/APIReference/API_HostHeaderConditionConfig.html */
export function hostProblem(host: HostMatch): string | undefined {
  const text = hostText(host);
  return !text || (text.length <= most.valueLength && /\.[a-z]+$/.test(text))
    ? undefined
    : 'AWS takes a host of 128 characters at most, with a dot and only letters after the last.';
}

const wildcards: Readonly<Record<string, string>> = { '*': '.*', '?': '.' };
const globPattern = (glob: string) =>
  glob.replace(/[*?]|[^*?]+/g, (part) => (hasWildcard(part) && wildcards[part]) || quotePattern(part));

const plainPaths = (pattern: string) => reducePattern(pattern).map(({ path }) => path);

export function globPaths(glob: string): PathMatch[] {
  if (!hasWildcard(glob)) return [literalPath('exact', glob)];
  const stem = glob.slice(0, -1);
  if (glob.endsWith('*') && !hasWildcard(stem)) return [literalPath('starts-with', stem)];
  return plainPaths(globPattern(glob));
}

/** A header's or a parameter's values, of which one must match. The case of a single plain value is taken as written. */
export function globCondition(on: 'header' | 'query', name: string, globs: readonly string[]): Condition {
  // Only a query can escape a wildcard.
  const parts = globs.map((glob) => (on === 'query' ? glob.split(/\\([*?])/) : [glob]));
  const [only = []] = parts;
  const isPlain = parts.length === 1 && only.every((part, index) => index % 2 === 1 || !hasWildcard(part));
  if (isPlain) return { on, name, value: only.join('') };
  const patterns = parts.map((one) =>
    one.map((part, index) => (index % 2 ? quotePattern : globPattern)(part)).join(''),
  );
  return { on, name, value: `(?i)${patterns.join('|')}`, regex: true };
}

const flagsOf = (pattern: string) => /^\(\?i\)/.exec(pattern)?.[0] ?? '';
const endsAnchored = (body: string) => /(?:^|[^\\])(?:\\\\)*\$$/.test(body);

/** A whole-text pattern, spelt so that it means the same whether or not the ALB anchors it. */
export function anchored(pattern: string): string {
  const flags = flagsOf(pattern);
  const body = pattern.slice(flags.length);
  if (body.includes('|')) return /^\^\(\?:[^()]*\)\$$/.test(body) ? pattern : `${flags}^(?:${body})$`;
  return `${flags}${body.startsWith('^') ? '' : '^'}${body}${endsAnchored(body) ? '' : '$'}`;
}

/** Whether a `|` stands outside every group, so that an anchor holds for one side only. */
function alternatesAtTop(body: string): boolean {
  let depth = 0;
  for (const character of body.replace(/\\.|\[(?:\\.|[^\]\\])*\]/g, '')) {
    depth += Number(character === '(') - Number(character === ')');
    if (character === '|' && depth === 0) return true;
  }
  return false;
}

/** A regex of the ALB as one for the whole text; nothing, with a finding, if it cannot be read. */
export function wholePattern(regex: string, origin: Field, context: LiftContext): string | undefined {
  const flags = flagsOf(regex);
  const body = regex.slice(flags.length);
  const bare = body.replaceAll(padding, '');
  const isSplit = alternatesAtTop(bare);
  const starts = !isSplit && /^(?:\^|\.[*+])/.test(bare);
  const ends = !isSplit && (endsAnchored(bare) || /(?:^|[^\\])\.[*+]\)?$/.test(bare));
  const whole = `${flags}${starts ? '' : '.*'}${isSplit ? `(?:${body})` : body}${ends ? '' : '.*'}`;
  const detail = patternProblem(regex) ?? patternProblem(whole);
  if (detail) context.report(inputFindings['regex-unreadable'], origin, { detail });
  else if (!starts || !ends) context.report(albFindings['regex-anchors-assumed'], origin);
  return detail ? undefined : whole;
}

export function regexPaths(regex: string, origin: Field, context: LiftContext): PathMatch[] | undefined {
  const pattern = wholePattern(regex, origin, context);
  return pattern === undefined ? undefined : plainPaths(pattern);
}

/**
 * How many of a rule's five values a written match takes. A prefix is two: the path, and all below it. A host is always
 * counted, since a listener may add its own.
 */
export function valuesOf({ path, conditions }: Match): number {
  const isPrefix = (path.kind === 'prefix' || path.kind === 'starts-with') && !isAnyPath(path);
  return 1 + (isPrefix ? 2 : 1) + conditions.length;
}
