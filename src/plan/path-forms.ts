// The ways to write one path match, with its rewrite, on a target.

import type { PathRule } from '../analysis/reduce-pattern.ts';
import {
  anyPath,
  isAnyPath,
  type LiteralPath,
  literalPath,
  type Match,
  type PathMatch,
  pathContains,
  pathPattern,
} from '../ir/match.ts';
import { leadingText, quotePattern } from '../ir/regex/pattern.ts';
import { applyRewrite, type Rewrite } from '../ir/rewrite.ts';
import { type FittedRewrite, fitRewrite, swallowingRegex, trimmed, withoutSlash } from './fit-rewrite.ts';
import type { Profile } from './profile.ts';

export interface PathForm {
  /** The matches to write, each with its rewrite. */
  readonly pieces: readonly (FittedRewrite & { readonly path: PathMatch })[];
  /** Paths that the pieces take and the source did not: an exact `/api`, written as a prefix, gains all under `/api/`. */
  readonly gained?: LiteralPath;
  /**
   * Paths that the source took and the pieces do not: a starts-with `/api`, written as a prefix, misses `/apiary`.
   * `remedy` is for a protected rule, whose missed paths close others.
   */
  readonly missed?: readonly { readonly path: PathMatch; readonly cause: string; readonly remedy?: string }[];
}

const directoryOf = (value: string) => literalPath('starts-with', `${withoutSlash(value)}/`);

function withRewrite(
  paths: readonly PathMatch[],
  rewrite: Rewrite | undefined,
  profile: Profile,
): PathForm['pieces'] | undefined {
  const { regex, syntax } = profile.paths;
  const pieces = paths.flatMap((path) => {
    const isAccepted = path.kind === 'regex' ? regex && path.value.length <= regex.length : syntax.test(path.value);
    const fitted = isAccepted && fitRewrite(path, rewrite, profile.rewrites);
    return fitted ? [{ path, ...fitted }] : [];
  });
  return pieces.length === paths.length ? pieces : undefined;
}

/** The path in any case but the author's: `/Api` and `/aPI`, for `/api`. */
function otherSpellings(path: LiteralPath): PathMatch {
  const { value } = path;
  const firstChanges = [...value.matchAll(/[a-z]/gi)].map(({ 0: letter, index }) => {
    const other = letter === letter.toLowerCase() ? letter.toUpperCase() : letter.toLowerCase();
    const rest = value.slice(index + 1);
    return `${quotePattern(value.slice(0, index))}${other}${rest && `(?i:${quotePattern(rest)})`}`;
  });
  const tail = pathPattern({ kind: path.kind, value }).slice(quotePattern(value).length);
  return { kind: 'regex', value: `(?:${firstChanges.join('|')})${tail}` };
}

function missedSpellings(path: LiteralPath): NonNullable<PathForm['missed']> {
  return path.ignoreCase
    ? [{ path: otherSpellings(path), cause: 'The source ignores the case of the path, and the target does not.' }]
    : [];
}

/** With literal matches where it can, as a person would write it. */
export function literalForm(path: LiteralPath, rewrite: Rewrite | undefined, profile: Profile): PathForm | undefined {
  const { kind, value } = path;
  const can = profile.paths;
  const segments = (text: string): LiteralPath[] =>
    can.prefix || text === '/' ? [literalPath('prefix', text)] : [literalPath('exact', text), directoryOf(text)];
  const isDirectory = kind === 'starts-with' && value.endsWith('/');
  if ((kind === 'exact' && !can.exact) || !can.syntax.test(value)) return undefined;
  const paths = kind === 'exact' || (isDirectory && can.directory) ? [literalPath(kind, value)] : segments(value);
  const pieces = withRewrite(paths, rewrite, profile);
  if (!pieces) return undefined;
  if (kind !== 'starts-with' || isDirectory) {
    const gained = isDirectory && !can.directory ? literalPath('exact', withoutSlash(value)) : undefined;
    return { pieces, gained, missed: missedSpellings(path) };
  }
  const longer: PathMatch = { kind: 'regex', value: `${quotePattern(value)}[^/].*` };
  const rest = withRewrite([longer], rewrite, profile);
  const cause = 'The source matches the start of a path segment, and the target only whole segments.';
  const remedy = [
    'If the rule means whole segments, write it as two in the source: the exact path, and the path with a final slash.',
    can.regexRemedy ?? [],
    'A waiver lets longer names, such as /adminx for /admin, fall through without the guard.',
  ]
    .flat()
    .join(' ');
  return {
    pieces: [...pieces, ...(rest ?? [])],
    missed: [...(rest ? [] : [{ path: longer, cause, remedy }]), ...missedSpellings(path)],
  };
}

/** An exact path as a prefix, for a target with no exact match, or none that it can rewrite. */
export function widenedForm(path: LiteralPath, rewrite: Rewrite | undefined, profile: Profile): PathForm | undefined {
  const { value } = path;
  const isDirectory = value.endsWith('/') && value !== '/';
  if (path.kind !== 'exact' || !(isDirectory ? profile.paths.directory : profile.paths.prefix)) return undefined;
  const insert = applyRewrite(rewrite, value);
  const swallowsSlash = insert === '/';
  const asPrefix: Rewrite | undefined = rewrite && { kind: 'prefix', strip: value, insert, swallowsSlash };
  const pieces = withRewrite([literalPath(isDirectory ? 'starts-with' : 'prefix', value)], asPrefix, profile);
  return pieces && { pieces, gained: directoryOf(value), missed: missedSpellings(path) };
}

/** The prefix `/a/` rewritten to `/b/` is the regex `/a/(.*)` rewritten to `/b/$1`. */
function asRegex(path: PathMatch, rewrite: Rewrite | undefined): PathRule {
  if (path.kind === 'regex' || path.kind === 'exact' || rewrite?.kind !== 'prefix') {
    const full: Rewrite | undefined =
      rewrite && path.kind === 'exact' ? { kind: 'full', path: applyRewrite(rewrite, path.value) } : rewrite;
    return { path: { kind: 'regex', value: pathPattern(path) }, rewrite: full };
  }
  // Such a match also takes `/ab`, where no slash follows `/a` to stand for the one that ends the new prefix.
  const swallowing =
    path.kind === 'starts-with' && path.value === rewrite.strip && swallowingRegex(rewrite, path.ignoreCase);
  if (swallowing) return { path: { kind: 'regex', value: swallowing.pattern }, rewrite: swallowing };
  const { strip, insert } = trimmed(rewrite, path);
  const kept = path.value.slice(strip.length);
  // Where case is ignored, text that the rewrite keeps goes in the group, so the backend gets it as it was sent.
  const inGroup = path.ignoreCase ? kept : '';
  const fixed = path.value.slice(0, path.value.length - inGroup.length);
  const pattern = `${path.ignoreCase ? '(?i)' : ''}${quotePattern(fixed)}(${quotePattern(inGroup)}.*)`;
  const template = `${insert}${inGroup ? '' : kept}$1`;
  const grouped: Rewrite = insert.includes('$') ? rewrite : { kind: 'regex', pattern, template };
  return { path: { kind: 'regex', value: pattern }, rewrite: grouped };
}

/** With regexes, which lose nothing. */
export function regexForm(path: PathMatch, rewrite: Rewrite | undefined, profile: Profile): PathForm | undefined {
  if (!profile.paths.regex) return undefined;
  // One group cannot rewrite both `/a` and `/a/b`, so the bare prefix gets a rule of its own.
  const splits = path.kind === 'prefix' && rewrite?.kind === 'prefix' && !isAnyPath(path);
  const bare = splits ? literalPath('exact', path.value, path.ignoreCase) : undefined;
  const main = asRegex(splits ? literalPath('starts-with', `${path.value}/`, path.ignoreCase) : path, rewrite);
  const plainBare = bare && !bare.ignoreCase && profile.paths.exact && withRewrite([bare], rewrite, profile);
  const write = (rule: PathRule) => withRewrite([rule.path], rule.rewrite, profile);
  const [first, rest] = [bare ? plainBare || write(asRegex(bare, rewrite)) : [], write(main)];
  return first && rest && { pieces: [...first, ...rest] };
}

/** The narrowest literal prefix that takes every path of this match. */
export function enclosingPrefix(path: PathMatch, profile: Profile): LiteralPath {
  const text = path.kind === 'regex' ? leadingText(path.value) : path.value;
  const prefix = literalPath('prefix', text.slice(0, text.lastIndexOf('/') + 1));
  return pathContains(prefix, path) && literalForm(prefix, undefined, profile) ? prefix : anyPath;
}

/** The regexes that a match's conditions cost where they are limited: a prefix is written twice, as its path and those below. */
export function regexConditions({ path, conditions }: Match): number {
  return conditions.filter(({ regex }) => regex).length * (path.kind === 'prefix' && !isAnyPath(path) ? 2 : 1);
}
