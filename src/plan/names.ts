import { createHash } from 'node:crypto';
import { addIfNew, remember } from '../base/collections.ts';
import type { App } from '../ir/model.ts';

export function shortHash(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 8);
}

/** Any text as a DNS label: `*.example.com` gives `wildcard-example-com`. */
export function slug(text: string): string {
  return text
    .toLowerCase()
    .replace(/^\*\./, 'wildcard.')
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '');
}

/** Cuts a name to a limit, with a hash of the whole in place of the rest. */
export function shortened(name: string, limit: number): string {
  return name.length <= limit ? name : `${name.slice(0, limit - 9).replace(/[-.]+$/, '')}-${shortHash(name)}`;
}

type NameTest = (kind: string, namespace: string, name: string) => boolean;

/** Names by kind and namespace. A key of all three would take five times the memory. */
export class NameSet {
  private readonly byKind = new Map<string, Map<string, Set<string>>>();

  has(kind: string, namespace: string, name: string): boolean {
    return !!this.byKind.get(kind)?.get(namespace)?.has(name);
  }

  /** @returns whether it is new. */
  add(kind: string, namespace: string, name: string): boolean {
    const byNamespace = remember(this.byKind, kind, () => new Map<string, Set<string>>());
    return addIfNew(
      remember(byNamespace, namespace, () => new Set()),
      name,
    );
  }
}

/** Hands out object names. Each depends on its own app alone, unless two would collide. */
export class Names {
  private readonly used = new NameSet();

  constructor(
    /** The names that users chose, which a derived name must not take. */
    private readonly isReserved: NameTest,
    /** Those of other objects that stay, which not even an app's own name may take. */
    private readonly isTaken: NameTest = () => false,
  ) {}

  /** The app's own name for its first object of a kind, and `NAME-suffix` for each later one. */
  forApp(kind: string, app: App, suffix: string, limit = 253): string {
    const isFree = app.name.length <= limit && this.take(kind, app.namespace, app.name);
    return isFree ? app.name : this.derived(kind, app.namespace, `${app.name}-${slug(suffix) || 'root'}`, limit);
  }

  /** `suits` is asked about a name that is free, for a platform that takes some different names for one. */
  derived(kind: string, namespace: string, wanted: string, limit = 63, suits = (_name: string) => true): string {
    for (let attempt = 1; ; attempt++) {
      const name = shortened(attempt === 1 ? wanted : `${wanted}-${attempt}`, limit);
      if (!this.isReserved(kind, namespace, name) && this.take(kind, namespace, name) && suits(name)) return name;
    }
  }

  private take(kind: string, namespace: string, name: string): boolean {
    return !this.isTaken(kind, namespace, name) && this.used.add(kind, namespace, name);
  }
}
