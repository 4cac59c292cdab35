// Policies test requests in their own way, whatever the routes. This cuts a rule into pieces that they treat alike.

import { remember } from '../../../src/kit/base.ts';
import { intersectMatches, type Match, matchContains, matchesOverlap } from '../../../src/kit/matching.ts';
import { all, not, some, type Truth } from '../proxies.ts';
import { endingOf, withEnding } from './endings.ts';
import type { Atom } from './request-tests.ts';

/** Holds if all its tests do. */
export interface Conjunction {
  readonly tests: readonly { readonly atoms: readonly Atom[]; readonly isNegated: boolean }[];
}

export interface Piece<Verdict> {
  readonly match: Match;
  readonly verdict: Verdict;
}

export interface Judge<C, Verdict> {
  /** Equal verdicts must be one object. */
  verdictOn(holding: readonly C[]): Verdict;
  /** For requests that differ in a way that no match can tell. */
  undecided(blamed: C): Verdict;
  /** Whether an earlier rule takes all of these requests. */
  isTaken(match: Match): boolean;
}

/** Tests that overlap in every way would double the pieces with each. */
const mostCuts = 2000;

const isPattern = (atom: Atom) => typeof atom === 'function' || atom.path.kind === 'regex';

/** The requests that both take. Where no match says just that, it is a wider one. */
function narrowed(match: Match, atom: Atom): { readonly inner: Match; readonly isExact: boolean } {
  if (typeof atom === 'function') return { inner: match, isExact: false };
  const ending = endingOf(atom.path);
  const path = ending === undefined ? undefined : withEnding(match.path, ending);
  const inner = intersectMatches(match, atom) ?? (path && { ...match, path });
  if (inner) return { inner, isExact: true };
  return {
    inner: atom.conditions[0] ? { ...match, conditions: atom.conditions } : { ...match, path: atom.path },
    isExact: false,
  };
}

class Splitter<C extends Conjunction, Verdict> {
  private cuts = 0;

  constructor(private readonly judge: Judge<C, Verdict>) {}

  private truthOf(atom: Atom, match: Match): Truth {
    if (typeof atom === 'function') return atom(match.host);
    if (matchContains(atom, match)) return 'yes';
    return matchesOverlap(atom, match) && !this.judge.isTaken(narrowed(match, atom).inner) ? 'maybe' : 'no';
  }

  /** In order, the last for all of `match`. `settled` has the atoms that an outer cut has decided. */
  pieces(match: Match, clauses: readonly C[], settled: ReadonlyMap<Atom, Truth>): Piece<Verdict>[] {
    const known = new Map(settled);
    const seen = new Map<Atom, Truth>();
    const truthOf = (atom: Atom) => known.get(atom) ?? remember(seen, atom, () => this.truthOf(atom, match));
    const ofTest = ({ atoms, isNegated }: C['tests'][number]) =>
      isNegated ? not(some(atoms.map(truthOf))) : some(atoms.map(truthOf));
    const ofClause = (clause: C) => all(clause.tests.map(ofTest));
    const live = clauses.filter((clause) => ofClause(clause) !== 'no');
    const cuts: { blamed: C; isExact: boolean; pieces: Piece<Verdict>[] }[] = [];
    const open = live.flatMap((blamed) =>
      blamed.tests.flatMap((test) => test.atoms.map((atom) => ({ blamed, test, atom }))),
    );
    // A regex is cut last, since its pieces can be cut no further.
    for (const { blamed, test, atom } of open.sort((a, b) => Number(isPattern(a.atom)) - Number(isPattern(b.atom)))) {
      if (truthOf(atom) !== 'maybe' || ofTest(test) !== 'maybe' || ofClause(blamed) !== 'maybe') continue;
      if (++this.cuts > mostCuts) return [{ match, verdict: this.judge.undecided(blamed) }];
      const { inner, isExact } = narrowed(match, atom);
      const isCut = cuts.some((cut) => cut.isExact && matchContains(cut.pieces.at(-1)?.match ?? match, inner));
      if (!isCut) cuts.push({ blamed, isExact, pieces: this.pieces(inner, live, new Map(known).set(atom, 'yes')) });
      known.set(atom, 'no');
    }
    let rest: Piece<Verdict>[] = [
      { match, verdict: this.judge.verdictOn(live.filter((clause) => ofClause(clause) === 'yes')) },
    ];
    for (const { blamed, isExact, pieces } of cuts.reverse()) {
      const differs = (piece: Piece<Verdict>) =>
        rest.some((other) => other.verdict !== piece.verdict && matchesOverlap(other.match, piece.match));
      if (pieces.some(differs))
        rest = isExact ? [...pieces, ...rest] : [{ match, verdict: this.judge.undecided(blamed) }];
    }
    return rest;
  }
}

export function split<C extends Conjunction, Verdict>(match: Match, clauses: readonly C[], judge: Judge<C, Verdict>) {
  return new Splitter(judge).pieces(match, clauses, new Map());
}
