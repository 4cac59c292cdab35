import { append, compareText, lazy, remember, sortedBy } from '../base/collections.ts';
import { canonicalJson, isObject } from '../base/json.ts';
import { identity, type Manifest } from './manifest.ts';

function createdAt({ body }: Manifest): string {
  const stamp = isObject(body.metadata) ? body.metadata.creationTimestamp : undefined;
  // An object that was never applied will be younger than any that was.
  return typeof stamp === 'string' ? stamp : '~';
}

/** Whether the input shows which of two objects is the older. */
export function ageIsKnown(a: Manifest, b: Manifest): boolean {
  return createdAt(a) !== createdAt(b);
}

/** Oldest first, then by namespace and name: how platforms choose between rivals. The order of files never counts. */
export function byAge(a: Manifest, b: Manifest): number {
  if (ageIsKnown(a, b)) return compareText(createdAt(a), createdAt(b));
  return a.namespace === b.namespace ? compareText(a.name, b.name) : compareText(`${a.namespace}/`, `${b.namespace}/`);
}

/** Of two definitions of one object, the longer is kept, since it is the one that may have a guard. */
function isPreferred(candidate: Manifest, held: Manifest): boolean {
  const [a, b] = [canonicalJson(candidate.body), canonicalJson(held.body)];
  return (a.length - b.length || compareText(b, a)) > 0;
}

/** The objects of one kind, by namespace and name. Nested maps spare each lookup the making of a key. */
class OfKind {
  readonly byNamespace = new Map<string, Map<string, Manifest>>();
  readonly oldestFirst = lazy(() => this.all().sort(byAge));
  private readonly selections = new WeakMap<object, readonly Manifest[]>();

  /** An object of `under` is hidden by its namesake here. */
  constructor(private readonly under: OfKind | undefined) {}

  get(namespace: string, name: string): Manifest | undefined {
    return this.byNamespace.get(namespace)?.get(name) ?? this.under?.get(namespace, name);
  }

  all(): Manifest[] {
    return this.over(this.own(), this.under?.all());
  }

  in(namespace: string): Manifest[] {
    return this.over([...(this.byNamespace.get(namespace)?.values() ?? [])], this.under?.in(namespace));
  }

  select(passes: (manifest: Manifest) => boolean): readonly Manifest[] {
    const selected = this.selections.get(passes) ?? this.over(this.own().filter(passes), this.under?.select(passes));
    this.selections.set(passes, selected);
    return selected;
  }

  private own(): Manifest[] {
    return [...this.byNamespace.values()].flatMap((byName) => [...byName.values()]);
  }

  private over(own: Manifest[], under: readonly Manifest[] | undefined): Manifest[] {
    return under ? own.concat(under.filter(({ namespace, name }) => !this.byNamespace.get(namespace)?.has(name))) : own;
  }
}

/** The objects of one cluster, each once. */
export class Bundle {
  private readonly byGroup = new Map<string, Map<string, OfKind>>();
  private readonly copies = new Map<string, Manifest[]>();
  private readonly listed = lazy(() =>
    [...this.byGroup.values()].flatMap((kinds) => [...kinds.values()].flatMap((ofKind) => ofKind.all())),
  );

  /** `namespace` is given to the objects that name none. They are applied to a cluster that has `under`, which is not copied. */
  constructor(manifests: Iterable<Manifest>, namespace = '', under?: Bundle) {
    for (const [group, kinds] of under?.byGroup ?? []) this.byGroup.set(group, new Map(kinds));
    for (const written of manifests) {
      const manifest =
        namespace && !written.namespace && written.kind !== 'Namespace' ? { ...written, namespace } : written;
      const byKind = remember(this.byGroup, manifest.group, () => new Map<string, OfKind>());
      const below = under?.byGroup.get(manifest.group)?.get(manifest.kind);
      let ofKind = byKind.get(manifest.kind);
      if (!ofKind || ofKind === below) {
        ofKind = new OfKind(below);
        byKind.set(manifest.kind, ofKind);
      }
      const byName = remember(ofKind.byNamespace, manifest.namespace, () => new Map<string, Manifest>());
      const held = byName.get(manifest.name);
      const replaces = !held || isPreferred(manifest, held);
      if (replaces) byName.set(manifest.name, manifest);
      if (held) append(this.copies, identity(manifest), replaces ? held : manifest);
    }
  }

  get all(): readonly Manifest[] {
    return this.listed();
  }

  /** Oldest first. */
  ofKind(group: string, kind: string): readonly Manifest[] {
    return this.byGroup.get(group)?.get(kind)?.oldestFirst() ?? [];
  }

  /** Those that pass a test, oldest first. A test that is a constant is put to each object once, whatever bundles share it. */
  select(group: string, kind: string, passes: (manifest: Manifest) => boolean): Manifest[] {
    return this.byGroup.get(group)?.get(kind)?.select(passes).toSorted(byAge) ?? [];
  }

  /** In no order. */
  inNamespace(group: string, kind: string, namespace: string): Manifest[] {
    return this.byGroup.get(group)?.get(kind)?.in(namespace) ?? [];
  }

  /** The objects of each kind that passes. */
  ofKinds(passes: (typed: { readonly group: string; readonly kind: string }) => boolean): Manifest[] {
    const groups = sortedBy(this.byGroup, ([group]) => group);
    return groups.flatMap(([group, kinds]) =>
      [...kinds.keys()].sort().flatMap((kind) => (passes({ group, kind }) ? this.ofKind(group, kind) : [])),
    );
  }

  /** The object of exactly this identity. */
  get({ group, kind, namespace, name }: Pick<Manifest, 'group' | 'kind' | 'namespace' | 'name'>): Manifest | undefined {
    return this.byGroup.get(group)?.get(kind)?.get(namespace, name);
  }

  /** A manifest without a namespace lands wherever it is applied, so it answers for any. */
  find(group: string, kind: string, namespace: string, name: string): Manifest | undefined {
    return (
      this.get({ group, kind, namespace, name }) ??
      this.get({ group, kind, namespace: namespace ? '' : 'default', name })
    );
  }

  /** The other manifests that define the same object. */
  copiesOf(manifest: Manifest): readonly Manifest[] {
    return (this.copies.size > 0 && this.copies.get(identity(manifest))) || [];
  }
}
