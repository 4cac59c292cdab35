import { append } from '../base/collections.ts';
import { type HostMatch, hostContains, hostKey } from '../ir/match.ts';

interface Entry<T> {
  readonly host: HostMatch;
  readonly value: T;
}

function parentsOf(host: string): string[] {
  const parents: string[] = [];
  for (let dot = host.indexOf('.'); dot >= 0; dot = host.indexOf('.', dot + 1)) parents.push(host.slice(dot + 1));
  return parents;
}

/** Values by host match, found without scanning every host. */
export class HostMap<T> {
  private readonly entries = new Map<string, Entry<T>>();
  private hasWildcards = false;
  /** The entries at or under each domain. Built on the first wildcard query. */
  private below: Map<string, Entry<T>[]> | undefined;

  get hosts(): HostMatch[] {
    return Array.from(this.entries.values(), (entry) => entry.host);
  }

  has(host: HostMatch): boolean {
    return this.entries.has(hostKey(host));
  }

  /** The value for exactly this host match, made first if there is none. */
  at(host: HostMatch, make: () => T): T {
    const key = hostKey(host);
    let entry = this.entries.get(key);
    if (!entry) {
      entry = { host, value: make() };
      this.entries.set(key, entry);
      this.hasWildcards ||= host.kind === 'one-label' || host.kind === 'many-labels';
      if (this.below) fileUnderDomains(this.below, entry);
    }
    return entry.value;
  }

  /** The values whose hosts contain `host`, the most specific first. */
  covering(host: HostMatch): T[] {
    const own = host.kind === 'any' ? undefined : this.entries.get(hostKey(host));
    const values = own ? [own.value] : [];
    const add = (key: string) => {
      const entry = this.entries.get(key);
      if (entry) values.push(entry.value);
    };
    if (this.hasWildcards && host.kind !== 'any') {
      const parents = parentsOf(host.value);
      if (host.kind === 'exact') add(`one-label ${parents[0]}`);
      if (host.kind === 'one-label') add(`many-labels ${host.value}`);
      for (const parent of parents) add(`many-labels ${parent}`);
    }
    add('any ');
    return values;
  }

  /** The values whose hosts share any name with `host`. */
  overlapping(host: HostMatch): T[] {
    if (host.kind === 'exact') return this.covering(host);
    if (!this.below) {
      this.below = new Map();
      for (const entry of this.entries.values()) fileUnderDomains(this.below, entry);
    }
    const near = host.kind === 'any' ? [...this.entries.values()] : (this.below.get(host.value) ?? []);
    const inside = near.filter((entry) => hostContains(host, entry.host) && !hostContains(entry.host, host));
    return [...inside.map((entry) => entry.value), ...this.covering(host)];
  }
}

export function hostSet(hosts: Iterable<HostMatch>): HostMap<HostMatch> {
  const set = new HostMap<HostMatch>();
  for (const host of hosts) set.at(host, () => host);
  return set;
}

function fileUnderDomains<T>(below: Map<string, Entry<T>[]>, entry: Entry<T>): void {
  for (const domain of [entry.host.value, ...parentsOf(entry.host.value)]) append(below, domain, entry);
}
