// One walk over every object that stays, for all the checks that look for a name or a sign in any kind of object.

import { addIfNew } from '../../base/collections.ts';
import { isObject, type Json, type Key } from '../../base/json.ts';
import type { FindingType, Note } from '../../ir/finding-types.ts';
import { Field } from '../../source/field.ts';
import type { Typed } from '../../source/kinds.ts';
import type { Manifest } from '../../source/manifest.ts';
import { isDebris } from '../../source/metadata.ts';
import type { Move } from './move.ts';
import type { Neighbourhood } from './neighbourhood.ts';

export interface Hit {
  readonly type: FindingType;
  readonly note: Note;
  /** By default, the apps that the object works for. */
  readonly apps?: Iterable<Manifest>;
}

/** Is given each value of one object, the object itself first. `path` is reused, so it must not be kept. */
export type Probe = (value: Json, path: readonly Key[]) => Hit | undefined;

/** Gives the probe for an object, or nothing to pass it over. */
export type Search = (object: Manifest) => Probe | undefined;

/** Enough to find the rest by, in an object that repeats itself. */
const mostPerCause = 5;

export function fieldAt(manifest: Manifest, path: readonly Key[]): Field {
  return path.reduce<Field>(
    (field, key) => (typeof key === 'number' ? field.items()[key] : field.get(key)) ?? field,
    Field.root(manifest),
  );
}

/** What a cluster wrote says nothing of what will be applied, and a draft's marks go with its source. */
function isRecord(key: string, path: readonly Key[]): boolean {
  if (path.length === 0) return key === 'status';
  return key === 'managedFields' || (path.at(-1) === 'annotations' && (isDebris(key) || key.startsWith('routeshift/')));
}

const decoded = (value: Json) => (typeof value === 'string' ? Buffer.from(value, 'base64').toString() : value);

const setsStatus = ({ type, note }: Hit) => type.severity !== 'info' && !(note.scope ?? type.scope);

/**
 * Reports what the probes find. At each value the first hit that sets a status speaks for all, and takes on their apps,
 * so a cause is said once. One that sets none speaks for no other.
 */
export function probeObject(object: Manifest, probes: readonly Probe[], report: (hit: Hit, at: Field) => void): void {
  const path: Key[] = [];
  const counts = new Map<string, number>();
  const seen = new Set<string>();
  const found = (hit: Hit) => {
    const cause = `${hit.type.code} ${hit.note.cause}`;
    const count = counts.get(cause) ?? 0;
    if (count === mostPerCause || !addIfNew(seen, `${cause} ${hit.note.detail} ${path}`)) return;
    counts.set(cause, count + 1);
    report(hit, fieldAt(object, path));
  };
  const visit = (key: Key | undefined, written: Json | undefined): void => {
    if (written === undefined || written === null) return;
    if (key !== undefined) path.push(key);
    const value = object.kind === 'Secret' && path.length === 2 && path[0] === 'data' ? decoded(written) : written;
    let first: Hit | undefined;
    for (const probe of probes) {
      const hit = probe(value, path);
      if (hit && !setsStatus(hit)) found(hit);
      else first = first && hit?.apps ? { ...first, apps: [...(first.apps ?? []), ...hit.apps] } : (first ?? hit);
    }
    if (first) found(first);
    if (Array.isArray(value)) for (const [index, item] of value.entries()) visit(index, item);
    else if (isObject(value))
      for (const name of Object.keys(value)) if (!isRecord(name, path)) visit(name, value[name]);
    if (key !== undefined) path.pop();
  };
  visit(undefined, object.body);
}

/** These describe other objects, or are made from them. */
const derivedKinds =
  /^(?:CustomResourceDefinition|ClusterServiceVersion|PackageManifest|Event|ControllerRevision|Endpoints|EndpointSlice|CertificateRequest|Order|Challenge)$/;

export function searchNeighbours(searches: readonly (Search | undefined)[], around: Neighbourhood, move: Move): void {
  const active = searches.filter((search) => search !== undefined);
  const isNeighbour = (typed: Typed) =>
    !derivedKinds.test(typed.kind) && ['neighbour', 'release', undefined].includes(move.before.kinds.find(typed)?.role);
  const edited = new Set(move.mends.map(({ edits }) => edits));
  for (const object of active.length > 0 ? move.input.ofKinds(isNeighbour) : []) {
    const probes = active.flatMap((search) => search(object) ?? []);
    if (probes.length === 0 || edited.has(object) || move.isReplaced(object)) continue;
    probeObject(object, probes, ({ type, note, apps = around.appsOf(object) }, field) => {
      // Nothing of a Secret's data is shown.
      const isSecret = object.kind === 'Secret' && field.path[0] !== 'metadata';
      move.name(type, field, apps, isSecret ? { ...note, detail: undefined } : note);
    });
  }
}
