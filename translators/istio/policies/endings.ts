// A policy's `*.php`, as the regexes that stand for it in rules.

import { unique } from '../../../src/kit/base.ts';
import { type PathMatch, pathMatches, quotePattern } from '../../../src/kit/matching.ts';

const unquoted = (pattern: string) => pattern.replace(/\\(.)/g, '$1');

export const endingWith = (ending: string): PathMatch => ({ kind: 'regex', value: `.*${quotePattern(ending)}` });

/** Nothing unless the path is that of `endingWith`. */
export function endingOf({ kind, value }: PathMatch): string | undefined {
  const ending = unquoted(value.slice(2));
  return kind === 'regex' && value === endingWith(ending).value ? ending : undefined;
}

/** The paths of `start` that have the ending too. The two may share characters. */
export function withEnding(start: PathMatch, ending: string): PathMatch | undefined {
  if (start.kind === 'regex' || start.ignoreCase) return undefined;
  const stem = start.kind === 'prefix' ? `${start.value}/` : start.value;
  const shortest = Array.from(ending, (_, cut) => stem + ending.slice(cut + 1)).concat(start.value);
  const others = shortest.filter((path) => path.endsWith(ending) && pathMatches(start, path));
  const value = [`${quotePattern(stem)}${endingWith(ending).value}`, ...unique(others).map(quotePattern)].join('|');
  return { kind: 'regex', value };
}

/** The text that all of a regex's paths end with, where `endingWith` or `withEnding` made it. */
export function sharedEnding(path: PathMatch): string | undefined {
  const [, stem = '', quoted] = (path.kind === 'regex' && /^([^|]*?)\.\*([^|]+)/.exec(path.value)) || [];
  if (!quoted) return undefined;
  const ending = unquoted(quoted);
  const made = stem ? withEnding({ kind: 'starts-with', value: unquoted(stem) }, ending) : endingWith(ending);
  return made?.value === path.value && !/[*{}]/.test(ending) ? ending : undefined;
}
