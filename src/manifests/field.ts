import * as z from 'zod';
import { isObject, type Json, type Key, type Manifest } from './manifest.ts';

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
export class Field {
  private children: Map<Key, Field> | undefined;
  private taken = false;

  private constructor(
    readonly manifest: Manifest,
    private readonly value: Json | undefined,
    private readonly parent: Field | undefined,
    readonly key: Key,
  ) {}

  static root(manifest: Manifest): Field {
    return new Field(manifest, manifest.body, undefined, '');
  }

  get present(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  get path(): Key[] {
    return this.parent ? [...this.parent.path, this.key] : [];
  }

  get(key: string): Field {
    const { value } = this;
    if (isObject(value)) return this.child(key, Object.hasOwn(value, key) ? value[key] : undefined);
    return this.present ? this.invalid('expected a map') : this.child(key, undefined);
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
    this.children ??= new Map();
    return value.map((item, index) => this.child(index, item));
  }

  /** The members of a map, by sorted key; none if it is absent. */
  members(): Field[] {
    const { value } = this;
    if (!isObject(value)) return this.present ? this.invalid('expected a map') : [];
    this.children ??= new Map();
    const keys = Object.keys(value).filter((key) => value[key] !== undefined);
    return keys.sort().map((key) => this.child(key, value[key]));
  }

  /** Takes the whole value. For leaves only: an object schema would hide unknown keys from the accounting. */
  read<T>(schema: z.ZodType<T>): T | undefined {
    this.taken = true;
    if (!this.present) return undefined;
    const result = schema.safeParse(this.value);
    return result.success
      ? result.data
      : this.invalid(result.error.issues[0]?.message.replace('Invalid input: ', '') ?? '');
  }

  string(): string | undefined {
    return this.read(text);
  }

  /** Any scalar, as text. Annotations are often written unquoted. */
  text(): string | undefined {
    return this.read(scalar)?.toString();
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
    return this.items().map((item) => item.string() ?? item.missing());
  }

  /** A map of text, such as labels. */
  stringMap(): Record<string, string> {
    return Object.fromEntries(this.members().map((member) => [member.key, member.text() ?? '']));
  }

  /** Takes the whole value unchecked, to travel as an extra. */
  raw(): Json | undefined {
    this.taken = true;
    return this.value ?? undefined;
  }

  /** Declares the value inert, or already named in a finding. */
  ignore(): void {
    this.taken = true;
  }

  get isTaken(): boolean {
    return this.taken;
  }

  /** For `field.string() ?? field.missing()`. */
  missing(): never {
    return this.invalid('a value is required');
  }

  invalid(problem: string): never {
    throw new InvalidField(this, problem);
  }

  /** The outermost values below this one that nobody took. */
  leftovers(found: Field[] = []): Field[] {
    const { value } = this;
    if (this.taken || !this.present) return found;
    if (!this.children || typeof value !== 'object') found.push(this);
    else for (const child of Array.isArray(value) ? this.items() : this.members()) child.leftovers(found);
    return found;
  }

  private child(key: Key, value: Json | undefined): Field {
    this.children ??= new Map();
    if (value === undefined) return new Field(this.manifest, value, this, key);
    let child = this.children.get(key);
    if (!child) {
      child = new Field(this.manifest, value, this, key);
      this.children.set(key, child);
    }
    return child;
  }
}

/** `spec.rules[0].host`, or `metadata.annotations["a.io/b"]`. */
export function fieldName(path: readonly Key[]): string {
  const step = (key: Key) => (typeof key === 'string' && /^[\w-]+$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`);
  return path.map(step).join('').replace(/^\./, '');
}

export function annotations(object: Field): Field {
  return object.at('metadata', 'annotations');
}

/** Reads an object that only gives context, such as a Service: if it is malformed, it tells nothing. */
export function peek<T>(manifest: Manifest, reader: (object: Field) => T): T | undefined {
  try {
    return reader(Field.root(manifest));
  } catch (error) {
    if (error instanceof InvalidField) return undefined;
    throw error;
  }
}
