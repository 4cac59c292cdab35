import { addIfNew, append, Cache, groupBy, remember, uniqueBy } from '../../base/collections.ts';
import { limits } from '../../base/limits.ts';
import { closure, isEnd, joinPrograms, reads, type Step } from './automaton.ts';
import { accepts, emptyWidth, op } from './pattern.ts';

/** A text, and the indexes of the patterns that match it. */
export interface Witness {
  readonly text: string;
  readonly matched: readonly number[];
}

export interface Witnesses {
  readonly found: readonly Witness[];
  /** False when the budget ran out, so that some combination may have no witness. */
  readonly complete: boolean;
}

const readable = 'xabcdefghijklmnopqrstuvwyz0123456789/ABCDEFGHIJKLMNOPQRSTUVWXYZ-_.~';
/** What a client may send in a path, the most readable first. */
export const pathAlphabet = `${readable}!$&'()*+,;=:@%"<>[\\]^\`{|}`;
export const valueAlphabet = `${pathAlphabet}?# `;

const isWord = (character: string) => /\w/.test(character);

/** The anchors that hold between the characters `before` and `after`, which are empty at the ends. */
const anchorsBetween = (before: string, after: string) =>
  (before ? 0 : emptyWidth.begin) |
  (after ? 0 : emptyWidth.end) |
  (isWord(before) === isWord(after) ? emptyWidth.noWordBoundary : emptyWidth.wordBoundary);

const acceptedCharacters = new Cache<string>();

function acceptedBy({ instruction }: Step, alphabet: string): string {
  const key = `${alphabet} ${instruction.op} ${instruction.arg} ${Array.from(instruction.runes)}`;
  return acceptedCharacters.at(key, () =>
    [...alphabet].filter((character) => accepts(instruction, character.charCodeAt(0))).join(''),
  );
}

/** Characters that no step tells apart lead to the same state, so the first of them stands for all. */
function distinctCharacters(alphabet: string, sets: readonly string[]): string[] {
  const signatures = new Map<string, string>();
  for (const [index, set] of sets.entries())
    for (const character of set) signatures.set(character, `${signatures.get(character) ?? ''}${index} `);
  return uniqueBy(alphabet, (character) => signatures.get(character));
}

/**
 * The shortest text for each combination of the patterns that some text matches, found by walking the product of
 * their automata. Every text starts with `first`, if that is given.
 */
export function witnesses(patterns: readonly string[], alphabet: string, first = ''): Witnesses {
  const { steps, starts } = joinPrograms(patterns);
  const seesWords = steps.some((step) => step.op === op.emptyWidth && step.arg >= emptyWidth.wordBoundary);
  const bySet = groupBy(steps.filter(reads), (step) => acceptedBy(step, alphabet));
  const characters = distinctCharacters(alphabet, [
    ...bySet.keys(),
    first,
    seesWords ? alphabet.replace(/\W/g, '') : '',
  ]);
  const taken = new Map<Step, string[]>();
  for (const [set, alike] of bySet) {
    const distinct = characters.filter((character) => set.includes(character));
    for (const step of alike) taken.set(step, distinct);
  }
  const found = new Map<string, Witness>();
  const visited = new Set<string>();
  const queue = [{ text: '', state: starts }];
  // More patterns are more work in themselves; the budget is for blow-ups.
  let budget = limits.regexSteps + steps.length * characters.length * 20;
  for (const { text, state } of queue) {
    const last = text.slice(-1);
    if (text || !first) {
      const ends = closure(steps, state, anchorsBetween(last, '')).filter(isEnd);
      const matched = ends.map((step) => step.pattern).sort((a, b) => a - b);
      remember(found, matched.join(), () => ({ text, matched }));
    }
    const successors = new Map<string, number[]>();
    for (const after of seesWords ? 'x/' : 'x') {
      for (const step of closure(steps, state, anchorsBetween(last, after))) {
        for (const character of taken.get(step) ?? []) {
          if (!seesWords || isWord(character) === isWord(after)) append(successors, character, step.out);
          budget--;
        }
      }
    }
    budget -= characters.length + state.length;
    if (budget < 0) return { found: [...found.values()], complete: false };
    for (const character of text || !first ? characters : first) {
      const next = successors.get(character)?.sort((a, b) => a - b) ?? [];
      const key = seesWords && isWord(character) ? `w${next}` : next.join();
      if (addIfNew(visited, key)) queue.push({ text: text + character, state: next });
    }
  }
  return { found: [...found.values()], complete: true };
}
