import { type Match, matchContains, matchesOverlap, pathMatches, pathStem } from '../ir/match.ts';
import type { Rule } from '../ir/model.ts';
import { restOfSegment } from '../ir/regex/outline.ts';
import { HostMap } from './host-map.ts';

/** A rule and its position in the order: a lower one wins. */
export interface Positioned<T = Rule> {
  readonly rule: T;
  readonly position: number;
}

/** A radix tree over the text with which paths start. Most hold one rule, so a node makes no list until it needs one. */
class PathTree<T> {
  private items: T[] | undefined;
  private children: PathTree<T>[] | undefined;

  constructor(private label: string) {}

  add(key: string, item: T): void {
    let shared = 0;
    while (shared < this.label.length && this.label[shared] === key[shared]) shared++;
    if (shared < this.label.length) this.splitAt(shared);
    const rest = key.slice(shared);
    if (!rest) {
      this.items = pushed(this.items, item);
      return;
    }
    let child = this.children?.find(({ label }) => label[0] === rest[0]);
    if (!child) {
      child = new PathTree(rest);
      this.children = pushed(this.children, child);
    }
    child.add(rest, item);
  }

  /** Collects the items whose keys start `text`, and with `deeper` those whose keys start with it. */
  collect(text: string, deeper: boolean, found: T[], at = 0): void {
    const end = this.endOfLabel(text, at);
    if (end === undefined || (end > text.length && !deeper)) return;
    if (this.items) for (const item of this.items) found.push(item);
    if (this.children) for (const child of this.children) child.collect(text, deeper, found, end);
  }

  /** Where in `text` the label ends: past its end if the label is longer, and nowhere if they differ. */
  private endOfLabel(text: string, from: number): number | undefined {
    let at = from;
    for (let index = 0; index < this.label.length; index++) {
      if (at >= text.length) return Infinity;
      const own = this.label[index];
      if (text[at] === restOfSegment) at += own === '/' ? 2 : 0;
      else if (own === restOfSegment) at = text.includes('/', at) ? text.indexOf('/', at) : Infinity;
      else if (own !== text[at++]) return undefined;
    }
    return at;
  }

  private splitAt(length: number): void {
    const rest = new PathTree<T>(this.label.slice(length));
    [rest.items, rest.children] = [this.items, this.children];
    [this.label, this.items, this.children] = [this.label.slice(0, length), undefined, [rest]];
  }
}

function pushed<T>(list: T[] | undefined, item: T): T[] {
  list?.push(item);
  return list ?? [item];
}

const byPosition = (a: Positioned<unknown>, b: Positioned<unknown>) => a.position - b.position;

export class HostRules<T extends { readonly match: Match } = Rule> {
  constructor(private readonly trees: readonly PathTree<Positioned<T>>[] = []) {}

  /** In order. */
  get all(): T[] {
    return gather(this.trees, '', true).map(({ rule }) => rule);
  }

  /** The rules that match a path, whatever their conditions, in order. */
  forPath(path: string): T[] {
    const rules: T[] = [];
    for (const { rule } of gather(this.trees, path.toLowerCase(), false))
      if (pathMatches(rule.match.path, path)) rules.push(rule);
    return rules;
  }
}

/** Finds the few rules that bear on a request or a match, so that no pass compares every pair. */
export class RuleIndex<T extends { readonly match: Match } = Rule> {
  private readonly trees = new HostMap<PathTree<Positioned<T>>>();

  constructor(rules: readonly T[] = []) {
    for (const [position, rule] of rules.entries()) this.add(rule, position);
  }

  add(rule: T, position: number): void {
    const stem = pathStem(rule.match.path);
    this.trees.at(rule.match.host, () => new PathTree(stem)).add(stem, { rule, position });
  }

  /** The rules for one host, for asking about many of its paths. */
  forHost(host: string): HostRules<T> {
    return new HostRules(this.trees.covering({ kind: 'exact', value: host }));
  }

  /** The rules that take every request of `match`, in order. */
  containing(match: Match): Positioned<T>[] {
    // Every path starts with a slash, though a regex such as `.*\.js` does not say so.
    const near = gather(this.trees.covering(match.host), pathStem(match.path) || '/', false);
    return near.filter(({ rule }) => matchContains(rule.match, match));
  }

  /** The rule before `position` that takes every request of `match`, so that none gets that far. */
  shadowing(match: Match, position: number): T | undefined {
    const [first] = this.containing(match);
    return first && first.position < position ? first.rule : undefined;
  }

  /** The rules after `position` that requests of `match` could reach, up to one that takes them all. */
  reachable(match: Match, position = -1): Positioned<T>[] {
    const isLater = (current: Positioned<T>) => current.position > position;
    const last = this.containing(match).find(isLater)?.position ?? Infinity;
    return this.overlapping(match, (current) => isLater(current) && current.position <= last);
  }

  /** The rules that may share a request with `match`, in order. `keep` skips the costly test for the others. */
  overlapping(match: Match, keep: (entry: Positioned<T>) => boolean = () => true): Positioned<T>[] {
    const near = gather(this.trees.overlapping(match.host), pathStem(match.path), match.path.kind !== 'exact');
    return near.filter((entry) => keep(entry) && matchesOverlap(entry.rule.match, match));
  }
}

function gather<T>(trees: readonly PathTree<Positioned<T>>[], text: string, deeper: boolean): Positioned<T>[] {
  const found: Positioned<T>[] = [];
  for (const tree of trees) tree.collect(text, deeper, found);
  return found.length > 1 ? found.sort(byPosition) : found;
}
