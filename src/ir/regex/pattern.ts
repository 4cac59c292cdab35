// Patterns from manifests run on RE2, which takes linear time whatever they hold.
import { RE2JS } from 're2js';
import { limits } from '../../base/limits.ts';

/** One step of RE2's compiled automaton. re2js types it as `any`, so its version is pinned and tested. */
export interface Instruction {
  readonly op: number;
  readonly out: number;
  readonly arg: number;
  readonly runes: ArrayLike<number>;
  matchRune(rune: number): boolean;
}

export const op = {
  alt: 1,
  altMatch: 2,
  capture: 3,
  emptyWidth: 4,
  fail: 5,
  match: 6,
  nop: 7,
  rune: 8,
  any: 10,
  anyButNewline: 11,
} as const;
export const emptyWidth = { begin: 1 | 4, end: 2 | 8, wordBoundary: 16, noWordBoundary: 32 } as const;

export interface Program {
  readonly start: number;
  readonly inst: readonly Instruction[];
}

export function accepts(instruction: Instruction, rune: number): boolean {
  return instruction.op === op.any || instruction.op === op.anyButNewline || instruction.matchRune(rune);
}

const compiled = new Map<string, RE2JS>();

function compile(pattern: string): RE2JS {
  let regex = compiled.get(pattern);
  if (!regex) {
    regex = RE2JS.compile(pattern);
    // A long-lived caller of the library must not keep every pattern that it ever saw.
    if (compiled.size >= 20_000) compiled.clear();
    compiled.set(pattern, regex);
  }
  return regex;
}

/** Why a pattern cannot be used, if so. Lifters ask before they put one in the IR. */
export function patternProblem(pattern: string): string | undefined {
  if (pattern.length > limits.regexLength)
    return `the regex is longer than the limit of ${limits.regexLength} characters`;
  try {
    const tooLarge = compile(pattern).programSize() > limits.regexInstructions;
    return tooLarge ? `the regex expands past the limit of ${limits.regexInstructions} steps` : undefined;
  } catch (error) {
    return `the regex is not valid RE2 (${(error as Error).message.replace('error parsing regexp: ', '')})`;
  }
}

export function programOf(pattern: string): Program {
  return compile(pattern).re2().prog;
}

/** Every pattern in the IR must match the whole text. */
export function matchesPattern(pattern: string, text: string): boolean {
  return compile(pattern).matcher(text).matches();
}

const groupsIn = (matcher: ReturnType<RE2JS['matcher']>) =>
  Array.from({ length: matcher.groupCount() + 1 }, (_, group) => matcher.group(group) ?? '');

/** The numbered groups of a whole-text match, from 0. */
export function groupsOf(pattern: string, text: string): string[] | undefined {
  const matcher = compile(pattern).matcher(text);
  return matcher.matches() ? groupsIn(matcher) : undefined;
}

/** As Go does it, with no empty match right after another: https://pkg.go.dev/regexp#Regexp.ReplaceAllString */
export function replaceMatches(pattern: string, text: string, replacement: (groups: string[]) => string): string {
  const matcher = compile(pattern).matcher(text);
  let [result, end] = ['', 0];
  while (matcher.find()) {
    if (matcher.end() > end || end === 0) result += text.slice(end, matcher.start()) + replacement(groupsIn(matcher));
    end = matcher.end();
  }
  return result + text.slice(end);
}

export function quotePattern(text: string): string {
  return text.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&');
}

/** The fixed text, in any case, with which every match starts. */
export function leadingText(pattern: string): string {
  const { start, inst } = programOf(pattern);
  let text = '';
  for (let step = inst[start]; step && text.length < inst.length; step = inst[step.out]) {
    if (step.op >= op.rune && step.runes.length === 1) text += String.fromCodePoint(step.runes[0] ?? 0);
    else if (step.op !== op.capture && step.op !== op.nop && step.op !== op.emptyWidth) break;
  }
  return text;
}

/** Matches nothing and changes nothing, but counts where a longer regex ranks higher. */
export const padding = '(?:)';

/** Whether two whole-text patterns are one, but for anchors and padding. */
export function samePattern(a: string, b: string): boolean {
  const bare = (pattern: string) =>
    pattern
      .replaceAll(padding, '')
      .replace(/^(\(\?i\))?\^/, '$1')
      .replace(/(?<!\\)\$$/, '');
  return bare(a) === bare(b);
}
