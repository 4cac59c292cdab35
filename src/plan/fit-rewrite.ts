import { isAnyPath, type PathMatch } from '../ir/match.ts';
import { quotePattern, samePattern } from '../ir/regex/pattern.ts';
import { applyRewrite, type Rewrite } from '../ir/rewrite.ts';
import type { Profile } from './profile.ts';

export interface FittedRewrite {
  readonly rewrite: Rewrite | undefined;
  /** It differs from the source in a slash between the new prefix and the rest: `/b/x` for `/b//x`. */
  readonly approximate?: boolean;
}

type PrefixRewrite = Extract<Rewrite, { kind: 'prefix' }>;

export const withoutSlash = (path: string) => path.replace(/\/$/, '');

/** Drops a final slash that both sides have: replacing `/a/` by `/b/` is replacing `/a` by `/b`. */
export function trimmed(rewrite: PrefixRewrite, path: PathMatch): PrefixRewrite {
  const { strip, insert, swallowsSlash } = rewrite;
  // Under `/ab`, no slash follows `/a` to be swallowed.
  const mayMeetSlash = path.kind === 'regex' || (path.value[strip.length] ?? '/') === '/';
  const sharesSlash = insert.endsWith('/') && ((swallowsSlash && mayMeetSlash) || strip.endsWith('/'));
  return sharesSlash ? { kind: 'prefix', strip: withoutSlash(strip), insert: withoutSlash(insert) } : rewrite;
}

/** A rewrite that swallows a slash as a regex, which holds whether a slash follows or not. */
export function swallowingRegex({ strip, insert, swallowsSlash }: PrefixRewrite, ignoreCase: boolean | undefined) {
  if (!swallowsSlash || insert.includes('$')) return undefined;
  const pattern = `${ignoreCase ? '(?i)' : ''}${quotePattern(strip)}/?(.*)`;
  return { kind: 'regex', pattern, template: `${insert}$1` } as const;
}

function fitPrefix(path: PathMatch, rewrite: PrefixRewrite, can: Profile['rewrites']): FittedRewrite | undefined {
  const swallowing = path.kind === 'regex' && swallowingRegex(rewrite, true);
  if (swallowing) return can.regex === 'any' ? { rewrite: swallowing } : undefined;
  const { strip, insert } = trimmed(rewrite, path);
  if (strip === insert) return { rewrite: undefined };
  if (path.kind === 'regex' || !can.prefix) {
    const regex: Rewrite = { kind: 'regex', pattern: `(?i)${quotePattern(strip)}(.*)`, template: `${insert}$1` };
    return can.regex === 'any' && !insert.includes('$') ? { rewrite: regex } : undefined;
  }
  const matched = can.prefix === 'segment' || isAnyPath(path) ? withoutSlash(path.value) : path.value;
  // Only a final slash can be stripped beyond what is matched.
  const stripsMore = strip.length > matched.length;
  const replacement = insert + matched.slice(strip.length);
  const fitted: PrefixRewrite =
    can.prefix === 'text'
      ? { kind: 'prefix', strip: stripsMore ? strip : matched, insert: replacement }
      : { kind: 'prefix', strip: matched, insert: replacement.replace(/\/+$/, '') };
  if (!can.syntax.test(fitted.insert || '/') || can.stripSyntax?.test(fitted.strip) === false) return undefined;
  return { rewrite: fitted, approximate: can.prefix === 'segment' && (stripsMore || fitted.insert !== replacement) };
}

/** The rewrite as the target can write it beside this match; nothing if it cannot. */
export function fitRewrite(
  path: PathMatch,
  rewrite: Rewrite | undefined,
  can: Profile['rewrites'],
): FittedRewrite | undefined {
  if (!rewrite) return { rewrite };
  if (path.kind === 'exact' || rewrite.kind === 'full') {
    const full = applyRewrite(rewrite, path.value);
    if (path.kind === 'exact' && full === path.value) return { rewrite: undefined };
    return can.full && can.syntax.test(full) ? { rewrite: { kind: 'full', path: full } } : undefined;
  }
  if (rewrite.kind === 'prefix') return fitPrefix(path, rewrite, can);
  const fits =
    can.regex === 'any' ||
    (can.regex === 'matched' && path.kind === 'regex' && samePattern(path.value, rewrite.pattern));
  return fits && can.syntax.test(rewrite.template) ? { rewrite } : undefined;
}
