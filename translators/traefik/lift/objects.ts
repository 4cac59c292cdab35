// The objects that routers name.

import { append, remember } from '../../../src/kit/base.ts';
import type { LiftContext } from '../../../src/kit/dialect.ts';
import type { Backend, Guard } from '../../../src/kit/ir.ts';
import { Field, type Manifest } from '../../../src/kit/manifests.ts';
import { gatewayFindings } from '../../shared/gateway/findings.ts';
import { idOf, inBothGroups, normalName, ownProvider, type ReferredKind, referredKinds, vocabulary } from '../api.ts';
import type { Installation } from '../controller/installation.ts';
import type { Middlewares } from '../middlewares/read.ts';

export interface Reference {
  readonly origin: Field;
  /** Perhaps with a provider, as in `shop-login@kubernetescrd` or `login@file`. */
  readonly name: string;
  readonly namespace: string;
  /** Only the CRD provider keeps a reference within its namespace. */
  readonly from?: string;
}

/** `{ name, namespace }` in one of Traefik's own kinds. */
export function readOwnReference(origin: Field): Reference {
  const from = origin.manifest.namespace;
  const name = origin.get('name').text() || origin.get('name').missing();
  return { origin, name, namespace: origin.get('namespace').text() || from, from };
}

/** `unseen` may be in the cluster. A `problem` is one for which Traefik drops the router. */
export type Found = { readonly manifest: Manifest } | { readonly unseen: true } | { readonly problem: string };

export class Objects {
  private readonly byId = new Map<string, Manifest>();
  private readonly withoutNamespace = new Map<string, Manifest>();
  private readonly byName = new Map<string, Manifest[]>();
  private readonly used = new Set<Manifest>();

  constructor(private readonly context: LiftContext) {
    for (const manifest of this.all(...referredKinds)) {
      const { kind, namespace, name } = manifest;
      remember(this.byId, idOf(kind, manifest), () => manifest);
      if (!namespace) this.withoutNamespace.set(`${kind} ${name}`, manifest);
      append(this.byName, `${kind} ${name}`, manifest);
    }
  }

  all(...kinds: string[]): Manifest[] {
    return inBothGroups(...kinds).flatMap(([group, kind]) => this.context.objects(group, kind));
  }

  /** The TLSOption or TLSStore called `default`, in any namespace. Traefik uses none if there are several. */
  defaults(kind: ReferredKind): readonly Manifest[] {
    return this.byName.get(`${kind} default`) ?? [];
  }

  find(kind: ReferredKind, { name, namespace, from }: Reference, installation: Installation): Found {
    const isQualified = name.includes('@');
    if (isQualified && !name.endsWith(ownProvider)) return { unseen: true };
    const crosses = from !== undefined && (isQualified || (!!from && namespace !== from));
    if (crosses && installation.crossesNamespaces === false)
      return { problem: `It names a ${kind} across namespaces, and allowCrossNamespace is off.` };
    const id = isQualified ? name.slice(0, -ownProvider.length) : normalName(`${namespace}-${name}`);
    const manifest =
      this.byId.get(`${kind} ${id}`) ?? this.wherever(kind, isQualified ? id : name, isQualified, namespace);
    if (manifest) this.used.add(manifest);
    if (manifest) return { manifest };
    return this.context.cluster.complete ? { problem: `It names a ${kind} that does not exist.` } : { unseen: true };
  }

  /** Nothing if the object is invalid. */
  read<T>(manifest: Manifest, reader: (spec: Field) => T): T | undefined {
    this.used.add(manifest);
    return this.context.read(manifest, (object) => reader(object.get('spec')));
  }

  reportUnused(): void {
    for (const manifest of this.all(...referredKinds).filter((one) => !this.used.has(one)))
      this.context.report(gatewayFindings['policy-unattached'], Field.root(manifest), {
        remedy: 'Add the routes that name it to the input, or remove it.',
      });
  }

  /** An object with no namespace is applied to the one in which it works, and so is a route. */
  private wherever(kind: ReferredKind, name: string, isQualified: boolean, namespace: string): Manifest | undefined {
    const tails = isQualified
      ? Array.from(name.matchAll(/-/g), ({ index }) => name.slice(index + 1)).slice(0, 20)
      : [name];
    const [only, other] = namespace || isQualified ? [] : (this.byName.get(`${kind} ${name}`) ?? []);
    return (
      tails.map((tail) => this.withoutNamespace.get(`${kind} ${tail}`)).find(Boolean) ?? (other ? undefined : only)
    );
  }
}

/** Stands for something that a router names and the input does not show, or that is invalid. */
export function unseenGuard(kind: ReferredKind, written: Reference): Guard {
  const { origin, name, namespace } = asLocal(written);
  const reference = name.includes('@') ? { name } : { name, namespace };
  const value = kind === 'Middleware' ? { reference } : kind === 'TLSOption' ? { tls: { reference } } : name;
  return { kind: 'opaque', origin, vocabulary, name: `${kind} ${name}`, value };
}

/** In the namespace shop, `shop-login@kubernetescrd` is `login`, which can be named without allowCrossNamespace. */
function asLocal(reference: Reference): Reference {
  const [{ name }, { namespace }] = [reference, reference.origin.manifest];
  if (!namespace || !name.startsWith(`${namespace}-`) || !name.endsWith(ownProvider)) return reference;
  return { ...reference, namespace, name: name.slice(namespace.length + 1, -ownProvider.length) };
}

/** What every reader of a router needs. */
export interface Scope {
  readonly context: LiftContext;
  readonly objects: Objects;
  readonly middlewares: Middlewares;
  readonly installation: Installation;
  /** The entries of TraefikServices and splits, by the name that Traefik gives them. */
  readonly sharedEntries: Map<string, Backend[]>;
}
