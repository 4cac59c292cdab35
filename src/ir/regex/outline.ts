// The fixed text of a pattern. It tells most patterns apart at once, so that many on one host are not compared in pairs.

import { append, Cache } from '../../base/collections.ts';
import { closure, forks, isEnd, joinPrograms, reads, type Step } from './automaton.ts';
import { accepts, emptyWidth, matchesPattern, op } from './pattern.ts';

/** In a stem, any text up to the slash that follows it. A stem is in lower case, so a capital can mean nothing else. */
export const restOfSegment = 'S';

/** In lower case, whatever the case of the text. */
interface Outline {
  /** What every match starts with. That of `/v[0-9]+/items/.*` is `/vS/items/`. */
  readonly stem: string;
  /** The stem, up to its first open segment. */
  readonly start: string;
  readonly ending: string;
}

const anyAnchor = -1;
const slash = '/'.charCodeAt(0);
/** Longer fixed text would tell few more patterns apart. */
const longestText = 200;

/** The one character that all these steps read, if there is one. */
function commonLetter(steps: readonly Step[]): string | undefined {
  const letters = steps.map(({ instruction: { runes } }) =>
    runes.length === 1 && (runes[0] ?? 0) < 128 ? String.fromCharCode(runes[0] ?? 0).toLowerCase() : undefined,
  );
  return letters.every((letter) => letter === letters[0]) ? letters[0] : undefined;
}

function stemOf(steps: readonly Step[], starts: readonly number[]): string {
  const mayEnd = (state: Iterable<number>) => closure(steps, state, anyAnchor).some(isEnd);
  const readers = (state: Iterable<number>) => closure(steps, state, ~emptyWidth.end).filter(reads);
  let [stem, state] = ['', starts];
  while (stem.length < longestText && !mayEnd(state)) {
    let live = readers(state);
    const letter = commonLetter(live);
    if (!letter) {
      const inSegment = new Set(state);
      for (const index of inSegment) {
        const step = steps[index];
        if (!step || isEnd(step)) return stem;
        if (step.op !== op.fail && !(reads(step) && commonLetter([step]) === '/')) inSegment.add(step.out);
        if (forks(step)) inSegment.add(step.arg);
      }
      live = readers(inSegment).filter(({ instruction }) => accepts(instruction, slash));
      if (live.length === 0) return stem;
    }
    stem += letter ?? `${restOfSegment}/`;
    state = live.map(({ out }) => out);
  }
  return stem;
}

function endingOf(steps: readonly Step[], starts: readonly number[]): string {
  const into = new Map<number, [number, Step][]>();
  for (const [index, step] of steps.entries()) {
    if (!isEnd(step) && step.op !== op.fail) append(into, step.out, [index, step]);
    if (forks(step)) append(into, step.arg, [index, step]);
  }
  let [ending, state] = ['', new Set([steps.findIndex(isEnd)])];
  while (ending.length < longestText) {
    const last = new Map<number, Step>();
    for (const later of state)
      for (const [index, step] of into.get(later) ?? []) reads(step) ? last.set(index, step) : state.add(index);
    const letter = commonLetter([...last.values()]);
    if (!letter || starts.some((start) => state.has(start))) break;
    [ending, state] = [letter + ending, new Set(last.keys())];
  }
  return ending;
}

function draw(pattern: string): Outline {
  const { steps, starts } = joinPrograms([pattern]);
  const stem = stemOf(steps, starts);
  return { stem, start: stem.split(restOfSegment, 1).join(''), ending: endingOf(steps, starts) };
}

const outlines = new Cache<Outline>();

export const outlineOf = (pattern: string) => outlines.at(pattern, draw);

/** Whether their endings alone show that no text matches both. */
export function endDifferently(a: string, b: string): boolean {
  const [first, second] = [outlineOf(a).ending, outlineOf(b).ending];
  return !first.endsWith(second) && !second.endsWith(first);
}

/** As `matchesPattern`, but quick for the many patterns that do not match. */
export function matchesOutlined(pattern: string, text: string): boolean {
  const { start, ending } = outlineOf(pattern);
  const folded = text.toLowerCase();
  return folded.startsWith(start) && folded.endsWith(ending) && matchesPattern(pattern, text);
}
