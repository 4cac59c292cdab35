import { append, compareText } from '../collections.ts';
import { canonicalJson, identity, isObject, type Manifest, qualifiedName } from './manifest.ts';

function createdAt({ body }: Manifest): string {
  const stamp = isObject(body.metadata) ? body.metadata.creationTimestamp : undefined;
  // An object that was never applied will be younger than any that was.
  return typeof stamp === 'string' ? stamp : '~';
}

/** Whether the input shows which of two objects is the older. */
export function ageIsKnown(a: Manifest, b: Manifest): boolean {
  return createdAt(a) !== createdAt(b);
}

/** Oldest first, then by namespace and name: how platforms settle conflicts, and never the order of the files. */
export function byAge(a: Manifest, b: Manifest): number {
  return compareText(createdAt(a), createdAt(b)) || compareText(qualifiedName(a), qualifiedName(b));
}

/** Of two texts for one object, the longer is kept: a guard only ever adds text. */
function isPreferred(candidate: Manifest, held: Manifest): boolean {
  const [a, b] = [canonicalJson(candidate.body), canonicalJson(held.body)];
  return (a.length - b.length || compareText(b, a)) > 0;
}

/** The objects of one cluster, each once. */
export class Bundle {
  private readonly byIdentity = new Map<string, Manifest>();
  private readonly byKind = new Map<string, Manifest[]>();
  private readonly copies = new Map<string, Manifest[]>();

  /** `namespace` is given to the objects that name none. */
  constructor(manifests: Iterable<Manifest>, namespace = '') {
    for (const written of manifests) {
      const manifest =
        namespace && !written.namespace && written.kind !== 'Namespace' ? { ...written, namespace } : written;
      const key = identity(manifest);
      const held = this.byIdentity.get(key);
      const replaces = !held || isPreferred(manifest, held);
      if (replaces) this.byIdentity.set(key, manifest);
      if (held) append(this.copies, key, replaces ? held : manifest);
    }
    for (const manifest of this.byIdentity.values())
      append(this.byKind, `${manifest.group}/${manifest.kind}`, manifest);
    for (const sameKind of this.byKind.values()) sameKind.sort(byAge);
  }

  get all(): Iterable<Manifest> {
    return this.byIdentity.values();
  }

  /** Oldest first. */
  ofKind(group: string, kind: string): readonly Manifest[] {
    return this.byKind.get(`${group}/${kind}`) ?? [];
  }

  /** A manifest without a namespace lands wherever it is applied, so it answers for any. */
  find(group: string, kind: string, namespace: string, name: string): Manifest | undefined {
    return (
      this.byIdentity.get(identity({ group, kind, namespace, name })) ??
      this.byIdentity.get(identity({ group, kind, namespace: namespace ? '' : 'default', name }))
    );
  }

  /** The other manifests that define the same object. */
  copiesOf(manifest: Manifest): readonly Manifest[] {
    return (this.copies.size > 0 && this.copies.get(identity(manifest))) || [];
  }
}
