import * as z from 'zod';
import { Cache } from '../base/collections.ts';
import { isObject, type Json, type JsonObject, type Key, memberOf } from '../base/json.ts';
import type { Manifest } from './manifest.ts';
import type { Origin } from './origin.ts';

/** What a platform's API server would refuse. It costs the object being read, and nothing else. */
export class InvalidField extends Error {
  constructor(
    readonly field: Field,
    problem: string,
  ) {
    super(problem);
  }
}

const text = z.string();
const flag = z.boolean();
const integer = z.int();
const textOrInteger = z.union([text, integer], 'expected a name or a whole number');
const scalar = z.union([text, z.number(), flag], 'expected text');

/**
 * A place in a manifest, and the only way for a lifter to read it. Reading a value takes it; whatever was never taken
 * is a leftover, which the report names. Absent and `null` both read as `undefined`.
 */
export class Field implements Origin {
  declare readonly isOrigin: true;
  // A large input has millions of fields, so the visited children are a linked list, not a map for each.
  private firstChild: Field | undefined;
  private sibling: Field | undefined;
  private state: 'unread' | 'entered' | 'taken' = 'unread';

  private constructor(
    readonly manifest: Manifest,
    private readonly value: Json | undefined,
    readonly parent: Field | undefined,
    readonly key: Key,
  ) {}

  static root(manifest: Manifest): Field {
    return new Field(manifest, manifest.body, undefined, '');
  }

  get present(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  /** The value, without taking it: to compare it, or to look for something in it. */
  get shown(): Json | undefined {
    return this.value ?? undefined;
  }

  get path(): Key[] {
    const keys: Key[] = [];
    for (let field: Field = this; field.parent; field = field.parent) keys.push(field.key);
    return keys.reverse();
  }

  get(key: string): Field {
    const { value } = this;
    if (!isObject(value))
      return this.present ? this.invalid('expected a map') : new Field(this.manifest, undefined, this, key);
    if (this.state === 'unread') this.state = 'entered';
    const member = memberOf(value, key);
    if (member === undefined) return new Field(this.manifest, undefined, this, key);
    for (let child = this.firstChild; child; child = child.sibling) if (child.key === key) return child;
    return this.adopt(key, member);
  }

  at(...keys: string[]): Field {
    let field: Field = this;
    for (const key of keys) field = field.get(key);
    return field;
  }

  /** The elements of a list; none if it is absent. */
  items(): Field[] {
    const { value } = this;
    if (!Array.isArray(value)) return this.present ? this.invalid('expected a list') : [];
    return this.childrenAt(
      value.map((_, index) => index),
      value,
    );
  }

  /** Reads each element of a list. */
  list<T>(read: (item: Field) => T): T[] {
    return this.items().map((item) => read(item));
  }

  /** The members of a map, by sorted key; none if it is absent. */
  members(): Field[] {
    const { value } = this;
    if (!isObject(value)) return this.present ? this.invalid('expected a map') : [];
    const keys = Object.keys(value).filter((key) => value[key] !== undefined);
    return this.childrenAt(keys.sort(), value);
  }

  /** Takes the whole value. For leaves only: an object schema would hide unknown keys from the accounting. */
  read<T>(schema: z.ZodType<T>): T | undefined {
    this.state = 'taken';
    if (!this.present) return undefined;
    const result = schema.safeParse(this.value);
    return result.success
      ? result.data
      : this.invalid(result.error.issues[0]?.message.replace('Invalid input: ', '') ?? '');
  }

  string(): string | undefined {
    return typeof this.value === 'string' ? this.take(this.value) : this.read(text);
  }

  /** Any scalar, as text. Annotations are often written unquoted. */
  text(): string | undefined {
    return typeof this.value === 'string' ? this.take(this.value) : this.read(scalar)?.toString();
  }

  boolean(): boolean | undefined {
    return this.read(flag);
  }

  integer(min = 0, max = Number.MAX_SAFE_INTEGER): number | undefined {
    const value = this.read(integer);
    return value === undefined || (value >= min && value <= max) ? value : this.invalid(`expected ${min} to ${max}`);
  }

  nameOrNumber(): string | number | undefined {
    return this.read(textOrInteger);
  }

  oneOf<const T extends string>(choices: readonly T[]): T | undefined {
    const value = this.string();
    if (value === undefined) return undefined;
    return choices.find((choice) => choice === value) ?? this.invalid(`expected one of ${choices.join(', ')}`);
  }

  strings(): string[] {
    return this.list((item) => item.string() ?? item.missing());
  }

  /** A map of text, such as labels. */
  stringMap(): Record<string, string> {
    return Object.fromEntries(this.members().map((member) => [member.key, member.text() ?? '']));
  }

  /** Takes the whole value unchecked, to travel as an extra. */
  raw(): Json | undefined {
    this.state = 'taken';
    return this.value ?? undefined;
  }

  /** Declares the value inert, or already named in a finding. */
  ignore(): void {
    this.state = 'taken';
  }

  /** Takes it only if it has this value, so that any other is reported where it is lost. */
  takeIf(value: Json | undefined): boolean {
    if (this.value === value) this.state = 'taken';
    return this.value === value;
  }

  get isTaken(): boolean {
    return this.state === 'taken';
  }

  /** For `field.string() ?? field.missing()`. */
  missing(): never {
    return this.invalid(`${fieldName(this.path)} is required`);
  }

  invalid(problem: string): never {
    throw new InvalidField(this, problem);
  }

  /** The outermost values below this one that nobody took. */
  leftovers(found: Field[] = []): Field[] {
    const { value } = this;
    if (this.state === 'taken' || !this.present) return found;
    if (this.state === 'unread') {
      found.push(this);
      return found;
    }
    const keys: Key[] = Array.isArray(value) ? value.map((_, index) => index) : Object.keys(value ?? {});
    let unvisited = keys.length;
    for (let child = this.firstChild; child; child = child.sibling) unvisited--;
    // Listing them makes the children that nobody asked for.
    if (unvisited > 0) this.childrenAt(keys, value as JsonObject);
    for (let child = this.firstChild; child; child = child.sibling) child.leftovers(found);
    return found;
  }

  /** Forgets what was read below, once the accounting is done. The fields that the IR points to live on. */
  release(): void {
    for (let child = this.firstChild; child; ) {
      const { sibling } = child;
      child.release();
      child.sibling = undefined;
      child = sibling;
    }
    this.firstChild = undefined;
  }

  /** Most values are text, which a schema would only hand back. */
  private take(value: string): string {
    this.state = 'taken';
    return value;
  }

  private childrenAt<K extends Key>(keys: readonly K[], value: { readonly [key in K]?: Json }): Field[] {
    if (this.state === 'unread') this.state = 'entered';
    const visited = this.firstChild && new Map<Key, Field>();
    for (let child = this.firstChild; child; child = child.sibling) visited?.set(child.key, child);
    return keys.map((key) => visited?.get(key) ?? this.adopt(key, value[key]));
  }

  private adopt(key: Key, value: Json | undefined): Field {
    const child = new Field(this.manifest, value, this, key);
    child.sibling = this.firstChild;
    this.firstChild = child;
    return child;
  }
}

/** `spec.rules[0].host`, or `metadata.annotations["a.io/b"]`. */
export function fieldName(path: readonly Key[]): string {
  let name = '';
  for (const key of path) {
    if (typeof key === 'string' && /^[\w-]+$/.test(key)) name += name ? `.${key}` : key;
    else name += `[${JSON.stringify(key)}]`;
  }
  return name;
}

export function annotations(object: Field): Field {
  return object.at('metadata', 'annotations');
}

/** Reads an object that only gives context, such as a Service: if it is malformed, it tells nothing. */
export function peek<T>(manifest: Manifest, reader: (object: Field) => T): T | undefined {
  const object = Field.root(manifest);
  try {
    return reader(object);
  } catch (error) {
    if (error instanceof InvalidField) return undefined;
    throw error;
  } finally {
    object.release();
  }
}

const splitPaths = new Cache<string[]>();
const keysOf = (path: string) => splitPaths.at(path, (dotted) => dotted.split('.'));

/** The values that `fieldsAt` would find. It makes no field, and takes nothing. */
export function valuesAt(start: Json | undefined, path: string): Json[] {
  const [keys, found]: [string[], Json[]] = [keysOf(path), []];
  const search = (value: Json | undefined, depth: number): void => {
    const key = keys[depth];
    if (value === undefined || value === null) return;
    if (key === undefined) found.push(value);
    else if (key === '*' && Array.isArray(value)) for (const item of value) search(item, depth + 1);
    else if (!isObject(value)) return;
    else if (key === '*') for (const name of Object.keys(value).sort()) search(value[name], depth + 1);
    else search(memberOf(value, key), depth + 1);
  };
  search(start, 0);
  return found;
}

export const hasFieldAt = (start: Field, path: string) => valuesAt(start.shown, path).length > 0;

/** The fields that are present at a dotted path, in which `*` is every item or member. A wrong type gives none. */
export function fieldsAt(start: Field, path: string): Field[] {
  const step = (field: Field, key: string): Field[] => {
    const { shown } = field;
    if (key === '*' && Array.isArray(shown)) return field.items();
    return !isObject(shown) ? [] : key === '*' ? field.members() : [field.get(key)];
  };
  const found = keysOf(path).reduce((fields, key) => fields.flatMap((field) => step(field, key)), [start]);
  return found.filter(({ present }) => present);
}
