// Reads an object by the paths that its kind declares.

import { isObject, type JsonObject } from '../base/json.ts';
import { Field, fieldsAt, valuesAt } from './field.ts';
import { groupOf, type Kind, type Kinds } from './kinds.ts';
import type { Manifest } from './manifest.ts';

type Paths = readonly string[] | undefined;

const fieldsOf = (manifest: Manifest, paths: Paths = []) =>
  paths.flatMap((path) => fieldsAt(Field.root(manifest), path));

const textsOf = (values: readonly unknown[]) => values.filter((value) => typeof value === 'string');

export function textsAt({ body }: Manifest, paths: Paths = []): string[] {
  return textsOf(paths.flatMap((path) => valuesAt(body, path)));
}

/** The `namespace` or `sectionName` that is written beside the name in each of an object's references. */
export function besideReferences(manifest: Manifest, kinds: Kinds, key: 'namespace' | 'sectionName'): string[] {
  const holders = fieldsOf(manifest, kinds.find(manifest)?.references).map(({ parent }) => parent?.shown);
  return textsOf(holders.filter(isObject).map((holder) => holder[key]));
}

export function kindOfObject({ apiVersion, kind }: JsonObject, kinds: Kinds): Kind | undefined {
  return kinds.find({ group: groupOf(String(apiVersion)), kind: String(kind) });
}

/** The path that `keys` follow. They leave out the positions in lists. */
export function pathAlong(keys: readonly string[], paths: Paths): string | undefined {
  const dotted = keys.join('.');
  return paths?.find((path) => path.replaceAll('.*', '') === dotted);
}

export const isUrlPath = (keys: readonly string[]) => keys.at(-1) === 'path' || keys.slice(-2).join() === 'path,value';

/** A declared host field, or any domain name under `spec` that is no reference, as in a redirect or a health check. */
export function isHost(text: string, keys: readonly string[], kind: Kind | undefined): boolean {
  if (pathAlong(keys, kind?.hosts)) return true;
  return keys[0] === 'spec' && /^[-a-z\d]+\.[-a-z\d.]+$/.test(text) && !pathAlong(keys, kind?.references);
}
