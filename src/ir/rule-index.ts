import { HostMap } from './host-map.ts';
import { type Match, matchContains, matchesOverlap, pathMatches, pathStem } from './match.ts';
import type { Rule } from './model.ts';

/** A rule and its place in the order: a lower position wins. */
export interface Placed<T = Rule> {
  readonly rule: T;
  readonly position: number;
}

/** A radix tree over the text with which paths start. */
class PathTree<T> {
  private items: T[] = [];
  private children: PathTree<T>[] = [];

  constructor(private label = '') {}

  add(key: string, item: T): void {
    if (!key) {
      this.items.push(item);
      return;
    }
    let child = this.children.find(({ label }) => label[0] === key[0]);
    if (!child) {
      child = new PathTree(key);
      this.children.push(child);
    }
    let shared = 1;
    while (shared < child.label.length && child.label[shared] === key[shared]) shared++;
    if (shared < child.label.length) child.splitAt(shared);
    child.add(key.slice(shared), item);
  }

  /** Collects the items whose keys start `text`, and with `deeper` those whose keys start with it. */
  collect(text: string, deeper: boolean, found: T[], at = 0): void {
    for (const item of this.items) found.push(item);
    for (const child of this.children) {
      const follows = text.startsWith(child.label, at) || (deeper && child.label.startsWith(text.slice(at)));
      if (follows) child.collect(text, deeper, found, at + child.label.length);
    }
  }

  private splitAt(length: number): void {
    const rest = new PathTree<T>(this.label.slice(length));
    [rest.items, rest.children] = [this.items, this.children];
    [this.label, this.items, this.children] = [this.label.slice(0, length), [], [rest]];
  }
}

const byPosition = (a: Placed<unknown>, b: Placed<unknown>) => a.position - b.position;

/** Finds the few rules that bear on a request or a match, so that no pass compares every pair. */
export class RuleIndex<T extends { readonly match: Match } = Rule> {
  private readonly trees = new HostMap<PathTree<Placed<T>>>();

  constructor(rules: readonly T[] = []) {
    for (const [position, rule] of rules.entries()) this.add(rule, position);
  }

  add(rule: T, position: number): void {
    this.trees.at(rule.match.host, () => new PathTree()).add(pathStem(rule.match.path), { rule, position });
  }

  /** Every rule for a host, in order. */
  forHost(host: string): Placed<T>[] {
    return gather(this.trees.covering({ kind: 'exact', value: host }), '', true);
  }

  /** The rules that match a host and path, whatever their conditions, in order. */
  forRequest(host: string, path: string): Placed<T>[] {
    const near = gather(this.trees.covering({ kind: 'exact', value: host }), path.toLowerCase(), false);
    return near.filter(({ rule }) => pathMatches(rule.match.path, path));
  }

  /** The rules that take every request of `match`, in order. */
  containing(match: Match): Placed<T>[] {
    const near = gather(this.trees.covering(match.host), pathStem(match.path), false);
    return near.filter(({ rule }) => matchContains(rule.match, match));
  }

  /** The rules that may share a request with `match`, in order. `keep` skips the costly test for the others. */
  overlapping(match: Match, keep: (placed: Placed<T>) => boolean = () => true): Placed<T>[] {
    const near = gather(this.trees.overlapping(match.host), pathStem(match.path), match.path.kind !== 'exact');
    return near.filter((placed) => keep(placed) && matchesOverlap(placed.rule.match, match));
  }
}

function gather<T>(trees: readonly PathTree<Placed<T>>[], text: string, deeper: boolean): Placed<T>[] {
  const found: Placed<T>[] = [];
  for (const tree of trees) tree.collect(text, deeper, found);
  return found.length > 1 ? found.sort(byPosition) : found;
}
