// Traefik's regexes match anywhere in a text, and the IR's match all of it.

import {
  anyHost,
  type HostMatch,
  matchesPattern,
  parseHost,
  patternProblem,
  quotePattern,
  reducePattern,
} from '../../../src/kit/matching.ts';
import { topLevelAlternatives } from '../../shared/ingress/patterns.ts';
import { InvalidRule } from './parse.ts';

/** The IR's paths are as clients send them and have no line feed, so this flag changes nothing there. */
export const dotMatchesAll = '(?s)';

const flagsOf = (pattern: string) => (pattern.startsWith('(?i)') ? '(?i)' : '');
const endsAnchored = (pattern: string) => /(?<!\\)(?:\\\\)*\$$/.test(pattern);

/** The pattern that matches the whole of each text in which this one finds a match. */
export function wholePattern(text: string): string {
  const written = text.startsWith(dotMatchesAll) ? text.slice(dotMatchesAll.length) : text;
  const flags = flagsOf(written);
  const parts = topLevelAlternatives(written.slice(flags.length)).map((part) => {
    const start = part.startsWith('^') ? part.slice(1) : part.startsWith('.*') ? part : `.*${part}`;
    return endsAnchored(start)
      ? start.slice(0, -1)
      : /(?<!\\)\.\*\)?$/.test(start) && !start.endsWith(')')
        ? start
        : `${start}.*`;
  });
  const [only, other] = parts;
  const inner = other === undefined ? /^\(\?:(.*)\)$/s.exec(only ?? '')?.[1] : undefined;
  const isWrapped = inner !== undefined && !patternProblem(inner) && topLevelAlternatives(inner).length > 1;
  return flags + (isWrapped ? inner : parts.join('|'));
}

/** The reverse of `wholePattern`. */
export function anchored(pattern: string): string {
  const flags = flagsOf(pattern);
  const body = pattern.slice(flags.length);
  if (topLevelAlternatives(body).length > 1) return `${flags}^(?:${body})$`;
  return `${flags}${body.startsWith('^') ? '' : '^'}${body}${endsAnchored(body) ? '' : '$'}`;
}

/** A dot that is not repeated is taken to be meant as one. */
export const withLiteralDots = (pattern: string) =>
  pattern.replace(/\\.|\[[^\]]*\]|\.(?![*+?{])/g, (part) => (part === '.' ? '\\.' : part));

/** Traefik 2's `/users/{id:[0-9]+}` as a regex. `fallback` is for a name with no pattern. */
export function templatePattern(template: string, fallback: string): string {
  let [pattern, start, depth] = ['', 0, 0];
  for (const { 0: brace, index } of template.matchAll(/[{}]/g)) {
    depth += brace === '{' ? 1 : -1;
    if (depth < 0) break;
    if (depth !== Number(brace === '{')) continue;
    const text = template.slice(start, index);
    const own = text.includes(':') ? text.slice(text.indexOf(':') + 1).replace(/^\^|(?<!\\)\$$/g, '') : fallback;
    pattern += brace === '{' ? quotePattern(text) : topLevelAlternatives(own).length > 1 ? `(?:${own})` : own;
    start = index + 1;
  }
  if (depth !== 0) throw new InvalidRule('The braces of a template are not balanced.');
  return pattern + quotePattern(template.slice(start));
}

/** The escapes that Traefik leaves alone before it matches: https://github.com/traefik/traefik/blob/v3.7.1/pkg/muxer/http/mux.go */
export const keptEscapes = '2[13-9A-CF]|3[ABDF]|40|5[BD]';
const keptEscape = new RegExp(`^%(?:${keptEscapes})$`);

/** Whether a path as clients send it has an escape that a rule must spell as the character. */
export const hasDecodedEscape = (path: string) =>
  (path.match(/%[0-9a-f]{2}/gi) ?? []).some((one) => !keptEscape.test(one));

/** A path as clients send it, in the form in which Traefik matches it. */
export function asMatched(path: string, quote = (text: string) => text): string {
  return path.replace(/(?:%[0-9a-f]{2})+/gi, (run) =>
    run
      .toUpperCase()
      .split(new RegExp(`(%(?:${keptEscapes}))`))
      .map((part) => (keptEscape.test(part) ? part : quote(Buffer.from(part.replaceAll('%', ''), 'hex').toString())))
      .join(''),
  );
}

const sentEscaped = /[^!-~]|["<>]/gu;
const percentEscaped = (text: string) => Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '%$&');

/** The reverse of `asMatched`. */
export const asSent = (path: string) => path.replace(sentEscaped, percentEscaped);

/** Likewise for the literal characters of a regex. */
export const patternAsSent = (pattern: string) =>
  pattern.replace(/\\.|\[[^\]]*\]|([^!-~])([*+?{])?/gu, (part, character?: string, repeat?: string) =>
    character ? (repeat ? `(?:${percentEscaped(character)})${repeat}` : percentEscaped(character)) : part,
  );

/** The texts that a pattern matches, if they are few. */
export function textsOf(pattern: string): string[] | undefined {
  const paths = patternProblem(`/(?:${pattern})`) ? [] : reducePattern(`/(?:${pattern})`).map(({ path }) => path);
  const areFew = paths.length > 0 && paths.every(({ kind }) => kind === 'exact');
  return areFew ? paths.map(({ value }) => value.slice(1)) : undefined;
}

/** The hosts that a HostRegexp is meant for, if host matches can say them. It is read as anchored, whether it is or not. */
export function hostsOf(written: string): HostMatch[] | undefined {
  const body = withLiteralDots(written.replace(/^\(\?i\)/, '').replace(/^\^|(?<!\\)\$$/g, ''));
  const exact = textsOf(body);
  if (exact) return exact.map((value) => ({ kind: 'exact', value: value.toLowerCase() }));
  const [, , label, rest] = /^(\((?:\?:)?)?((?:\.|\\w|\[[^\]]+\])[*+])\)?(.*)$/s.exec(body) ?? [];
  const takes = (sample: string) => !!label && !patternProblem(label) && matchesPattern(label, sample);
  if (!takes('abcdefghijklmnopqrstuvwxyz-0123456789')) return undefined;
  if (!rest) return takes('a.b') ? [anyHost] : undefined;
  const suffixes = textsOf(rest);
  if (!suffixes?.every((suffix) => suffix.startsWith('.'))) return undefined;
  return suffixes.map((suffix) => parseHost(`*${suffix}`, takes('a.b') ? 'many-labels' : 'one-label'));
}

/** A Go replacement as the IR's template, with its groups moved up by `shift`; nothing if it names one in another way. */
export function templateOf(replacement: string, shift = 0): string | undefined {
  const reference = /\$(?:\{(\w+)\}|(\w+)|\$)/g;
  const numbers = Array.from(replacement.matchAll(reference), ([, braced, bare]) => Number(braced ?? bare));
  if (!numbers.every((number) => number + shift <= 9)) return undefined;
  return replacement.replace(reference, (_, braced, bare) => `$${Number(braced ?? bare) + shift}`);
}
