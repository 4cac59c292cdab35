/** The value under `key`, made and stored first if there is none. */
export function remember<K, V>(map: Map<K, V>, key: K, make: () => V): V {
  let value = map.get(key);
  if (value === undefined && !map.has(key)) {
    value = make();
    map.set(key, value);
  }
  return value as V;
}

/** For results that outlive a run. A long-lived caller of the library must not keep all that it ever saw. */
export class Cache<V> {
  private readonly held = new Map<string, V>();

  at(key: string, make: (key: string) => V): V {
    const known = this.held.get(key);
    if (known !== undefined) return known;
    if (this.held.size >= 20_000) this.held.clear();
    return remember(this.held, key, () => make(key));
  }
}

export function append<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const list = map.get(key);
  if (list) list.push(value);
  else map.set(key, [value]);
}

/** Adds an item, and tells whether the set lacked it. */
export function addIfNew<T>(set: Set<T>, item: T): boolean {
  return set.size < set.add(item).size;
}

export const none: readonly never[] = [];

/** For a list that lives long. Where it can, it is one of those given; a spread would leave room for 17 items. */
export function concatenated<T>(...lists: readonly (readonly T[])[]): readonly T[] {
  return lists.reduce((all, list) => (list.length === 0 ? all : all.length === 0 ? list : all.concat(list)), none);
}

export type NonEmpty<T> = [T, ...T[]];

export function groupBy<K, V>(items: Iterable<V>, keyOf: (item: V) => K): Map<K, NonEmpty<V>> {
  const groups = new Map<K, NonEmpty<V>>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

export function uniqueBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] {
  const seen = new Set<unknown>();
  return [...items].filter((item) => addIfNew(seen, keyOf(item)));
}

export function chunks<T>(items: readonly T[], size: number): T[][] {
  const pieces: T[][] = [];
  for (let start = 0; start < items.length; start += size) pieces.push(items.slice(start, start + size));
  return pieces;
}

/** Code-unit order, so that output does not depend on the locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function sortedBy<T>(items: Iterable<T>, keyOf: (item: T) => string): T[] {
  const list = [...items];
  if (list.length < 2) return list;
  return list
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ item }) => item);
}

/** Computes a value when it is first asked for. */
export function lazy<T>(make: () => T): () => T {
  let held: { value: T } | undefined;
  return () => {
    held ??= { value: make() };
    return held.value;
  };
}

/** An empty list is left out of a manifest. */
export function orNothing<T>(items: readonly T[]): T[] | undefined {
  return items.length > 0 ? [...items] : undefined;
}
