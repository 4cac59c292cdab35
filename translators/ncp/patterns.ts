// Between the IR's regexes, which match a whole path, and NCP's, which start with a slash and get ^ and $ attached.
import { topLevelAlternatives } from '../shared/ingress/patterns.ts';

/** Matches nothing, and gives a pattern the leading slash without which an API server refuses it. */
const emptySlash = '/{0}';

export function readPattern(text: string): string {
  const alternatives = topLevelAlternatives(text);
  if (alternatives.length > 1) {
    // `^a|b$`: only the first alternative is anchored at the start, and only the last at the end.
    const last = alternatives.length - 1;
    return alternatives.map((part, at) => `${at > 0 ? '.*' : ''}${part}${at < last ? '.*' : ''}`).join('|');
  }
  if (text.startsWith(emptySlash)) return text.slice(emptySlash.length);
  return text.replace(/^\/\(\?i\)/, '(?i)/');
}

export function writePattern(pattern: string): string {
  const enclosed = topLevelAlternatives(pattern).length > 1 ? `(?:${pattern})` : pattern;
  const text = enclosed.replace(/^(\(\?i\))?\^?\/(?![*+?{])/, '/$1');
  return text.startsWith('/') ? text : emptySlash + text;
}
