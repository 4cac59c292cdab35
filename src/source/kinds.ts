// What each kind of object is to a request. A kind that nobody declares is unknown, and so is never taken as harmless.

import { groupBy } from '../base/collections.ts';
import { matchesStars } from '../base/text.ts';
import type { Bundle } from './bundle.ts';
import { Field, fieldsAt } from './field.ts';
import { harmlessKinds } from './harmless.ts';
import type { Manifest } from './manifest.ts';
import { neighbourKinds } from './neighbours.ts';

/**
 * A conversion replaces each `route`, `balancer` and `policy` that it reads. The others stay: a `controller` sets up
 * every balancer of a class, a `neighbour` is what routes lead to or rely on, and a `release` renders to other objects.
 */
export type Role = 'route' | 'balancer' | 'policy' | 'controller' | 'neighbour' | 'release';

/** Fields are named by dotted paths, in which `*` stands for every item of a list or member of a map. */
export interface Kind {
  readonly group: string;
  readonly kind: string;
  readonly role: Role;
  readonly hosts?: readonly string[];
  /** Those of `hosts` that say what a certificate is for, and route nothing. */
  readonly certificateHosts?: readonly string[];
  /** The names of other objects: backends, parents, filters, Secrets, and a policy's targets. */
  readonly references?: readonly string[];
  /** By its path, the kind that a reference means when no `kind` is written beside the name. */
  readonly impliedKinds?: Readonly<Record<string, string>>;
  /** A whole object has one of these, and a patch for one may not. */
  readonly needsOneOf?: readonly string[];
  /** Where it asks for an address, or the cluster reports one. */
  readonly addresses?: readonly string[];
  /** Names that may choose a load balancer which the input does not show. */
  readonly shardNames?: readonly string[];
  /** Of a kind that stays: the fields that the model holds, or that bear on no request. The rest is compared as text. */
  readonly understood?: readonly string[];
  /** Its dialect reads it, and writes another kind in its place. */
  readonly isOnlyRead?: boolean;
  /** It acts on pods, whoever routes to them. Where its own dialect does not read it, it may guard another's routes. */
  readonly actsOnPods?: boolean;
  /** The classes whose pods obey it, which their names may not show. */
  readonly classes?: readonly string[];
  /** The class by which a controller takes the object. */
  readonly classOf?: (object: Field, bundle: Bundle) => string | undefined;
}

export type KindName = readonly [group: string, kind: string];
export type Typed = { readonly group: string; readonly kind: string };

export function declare(names: readonly KindName[], details: Omit<Kind, 'group' | 'kind'>): Kind[] {
  return names.map(([group, kind]) => ({ group, kind, ...details }));
}

/** References, by the kind that each implies. Those in `explicit` always say their own. */
export function refersTo(
  byKind: Readonly<Record<string, readonly string[]>>,
  explicit: readonly string[] = [],
): Pick<Kind, 'references' | 'impliedKinds'> {
  const implied = Object.entries(byKind).flatMap(([kind, paths]) => paths.map((path) => [path, kind] as const));
  return { references: [...implied.map(([path]) => path), ...explicit], impliedKinds: Object.fromEntries(implied) };
}

export const isReplaced = ({ role }: Kind) => role === 'route' || role === 'balancer' || role === 'policy';

/** Whether losing an object of the kind can change a route. A Service has its ports, and may be the controller's own. */
const isDecisive = (kind: Kind) => isReplaced(kind) || kind.role === 'controller' || kind.kind === 'Service';

export const groupOf = (apiVersion: string) => apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));

const lettersOf = (kind: string) =>
  kind
    .slice(0, 100)
    .normalize('NFKC')
    .replace(/<[^<>]*>|[^a-z]/gi, '')
    .toLowerCase();

/** `Kind.group`, as kubectl takes it. */
export const kindText = ({ group, kind }: Typed) => (group ? `${kind}.${group}` : kind);

/** The kinds of one run: the core's own, and those that its dialects declare. */
export class Kinds {
  readonly declared: readonly Kind[];
  private readonly byName: ReadonlyMap<string, readonly Kind[]>;
  private readonly byLetters: ReadonlyMap<string, readonly Kind[]>;
  private readonly harmless: readonly string[];
  private readonly verdicts = new Map<string, boolean>();

  /** `harmless` holds the user's own patterns of `Kind.group`. */
  constructor(declared: readonly Kind[] = [], harmless: readonly string[] = []) {
    this.declared = [...declared, ...neighbourKinds];
    this.byName = groupBy(this.declared, ({ kind }) => kind);
    this.byLetters = groupBy(this.declared.filter(isDecisive), ({ kind }) => lettersOf(kind));
    this.harmless = [...harmless, ...harmlessKinds];
  }

  find({ group, kind }: Typed): Kind | undefined {
    return this.byName.get(kind)?.find((declared) => declared.group === group);
  }

  /** For text and locations, which may not show the group. */
  named(kind: string): readonly Kind[] {
    return this.byName.get(kind) ?? [];
  }

  isRoute(kind: string | undefined): boolean {
    return kind !== undefined && this.named(kind).some(({ role }) => role === 'route');
  }

  routesAmong<T extends Typed>(objects: readonly T[]): T[] {
    return objects.filter((object) => this.find(object)?.role === 'route');
  }

  /** Whether an undeclared kind is known to bear on no request. */
  isHarmless(typed: Typed): boolean {
    const text = kindText(typed);
    let verdict = this.verdicts.get(text);
    if (verdict === undefined) {
      verdict = !this.find(typed) && this.harmless.some((pattern) => matchesStars(pattern, text));
      this.verdicts.set(text, verdict);
    }
    return verdict;
  }

  isUnknown(typed: Typed): boolean {
    return !this.find(typed) && !this.isHarmless(typed);
  }

  /** Without an object of such a kind, a route, its guard or its port may be missed. */
  bearsOnRequests(typed: Typed): boolean {
    // Templates and old manifests say `v1` for kinds of other groups.
    if (!typed.group) return this.mayBearOnRequests(typed.kind);
    const declared = this.find(typed);
    return declared ? isDecisive(declared) : !this.isHarmless(typed);
  }

  /** The same for a kind whose group is not shown. It may be one of `groups`. */
  mayBearOnRequests(kind: string, groups: readonly string[] = []): boolean {
    const declared = this.named(kind);
    return declared.length > 0
      ? declared.some(isDecisive)
      : !['', ...groups].some((group) => this.isHarmless({ group, kind }));
  }

  /** The kind that was meant by one such as `route` or `HttpRoute`. Another vendor's group may really have it. */
  meantBy({ group, kind }: Typed): string | undefined {
    if (this.byName.has(kind)) return undefined;
    return this.byLetters.get(lettersOf(kind))?.find((declared) => !group || declared.group === group)?.kind;
  }
}

/** A bundle's routes, load balancers and policies. */
export function routingIn(bundle: Bundle, kinds: Kinds): Manifest[] {
  return bundle.ofKinds((typed) => {
    const kind = kinds.find(typed);
    return !!kind && isReplaced(kind);
  });
}

/** The fields of an object that stays which its kind does not declare understood, annotations aside. */
export function unexplainedFields(manifest: Manifest, { understood = [] }: Pick<Kind, 'understood'>): Field[] {
  const object = Field.root(manifest);
  for (const path of ['apiVersion', 'kind', 'metadata', 'status', ...understood])
    for (const field of fieldsAt(object, path)) field.ignore();
  return object.leftovers();
}
