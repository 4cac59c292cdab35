// Differences between JSON values.
import { isObject, type Json, type JsonObject, type Key, sameData } from '../../manifests/manifest.ts';

export const objectAt = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});
export const keysOf = (value: JsonObject) => Object.keys(value).filter((key) => value[key] !== undefined);

export function valueAt(value: Json | undefined, path: readonly Key[]): Json | undefined {
  return path.reduce<Json | undefined>(
    (held, key) => (Array.isArray(held) ? held[Number(key)] : objectAt(held)[key]),
    value,
  );
}

/** A copy in which each string is what `change` makes of it. `keys` lead to it, and leave out list positions. */
export function mapStrings(
  value: JsonObject,
  change: (text: string, keys: readonly string[], holder: JsonObject) => Json,
): JsonObject {
  const visit = (member: Json | undefined, keys: readonly string[], holder: JsonObject): Json | undefined => {
    if (typeof member === 'string') return change(member, keys, holder);
    if (Array.isArray(member)) return member.map((item) => visit(item, keys, holder) ?? null);
    return isObject(member)
      ? Object.fromEntries(keysOf(member).map((key) => [key, visit(member[key], [...keys, key], member)]))
      : member;
  };
  return objectAt(visit(value, [], value));
}

/** The strings under keys that fit, at any depth. */
export function stringsUnder(value: Json | undefined, keys: RegExp): string[] {
  const found: string[] = [];
  mapStrings(objectAt(value), (text, path) => {
    if (keys.test(path.at(-1) ?? '')) found.push(text);
    return text;
  });
  return found;
}

export interface Operation {
  readonly op: 'add' | 'remove' | 'replace';
  readonly path: readonly Key[];
  readonly value?: Json;
}

/** The steps of a JSON patch from one value to another. */
export function operations(before: Json | undefined, after: Json | undefined, path: readonly Key[] = []): Operation[] {
  if (isObject(before) && isObject(after)) {
    return [...new Set([...keysOf(before), ...keysOf(after)])].flatMap((key) =>
      operations(before[key], after[key], [...path, key]),
    );
  }
  if (Array.isArray(before) && Array.isArray(after) && before.length === after.length) {
    return before.flatMap((item, index) => operations(item, after[index], [...path, index]));
  }
  if (sameData(before, after)) return [];
  return [{ op: before === undefined ? 'add' : after === undefined ? 'remove' : 'replace', path, value: after }];
}

/** Makes in `written` the change that turned `before`, its rendered form, into `after`. */
export function carryOver(
  written: Json | undefined,
  before: Json | undefined,
  after: Json | undefined,
): Json | undefined {
  if (sameData(before, after)) return written;
  if (isObject(written) && isObject(before) && isObject(after)) {
    const keys = [...new Set([...keysOf(written), ...keysOf(after)])];
    return Object.fromEntries(keys.map((key) => [key, carryOver(written[key], before[key], after[key])]));
  }
  if (
    Array.isArray(written) &&
    Array.isArray(before) &&
    Array.isArray(after) &&
    written.length === after.length &&
    before.length === after.length
  ) {
    return written.map((item, index) => carryOver(item, before[index], after[index]) ?? null);
  }
  return after;
}
