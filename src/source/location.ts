import { compareText } from '../base/collections.ts';
import { type Field, fieldName } from './field.ts';
import { fieldOf, manifestOf, type Origin } from './origin.ts';
import { mayHideKey } from './private-keys.ts';
import { lineOf } from './yaml.ts';

export interface Location {
  readonly file: string;
  readonly line: number;
  readonly kind?: string;
  readonly namespace?: string;
  readonly name?: string;
  readonly field?: string;
  /** What is particular to this place: a value, a Service, a command to run. */
  readonly detail?: string;
  /** The guard that a finding is about, where another object or file holds it. */
  readonly setBy?: Omit<Location, 'setBy'>;
}

class FieldLocation implements Location {
  /** One descriptor for all, so that they share a shape. As an own property, `line` survives JSON and spreading. */
  private static readonly lazyLine = {
    enumerable: true,
    get(this: FieldLocation): number {
      const { manifest, path } = this.#origin;
      const { place } = manifest;
      return place.lineOfField?.(path) ?? lineOf(place.document, [...place.path, ...path]);
    },
  };

  readonly #origin: Field;
  declare readonly file: string;
  declare readonly line: number;
  declare readonly kind: string;
  declare readonly namespace: string;
  declare readonly name: string;
  declare readonly field: string;
  declare readonly detail: string | undefined;

  constructor(origin: Field, detail: string | undefined) {
    const { place, kind, namespace, name } = origin.manifest;
    this.#origin = origin;
    this.file = place.document.file;
    Object.defineProperty(this, 'line', FieldLocation.lazyLine);
    this.kind = kind;
    this.namespace = namespace;
    this.name = name;
    this.field = fieldName(origin.path);
    this.detail = detail;
  }
}

/** The line is found when it is read: most of a large report's locations are only counted. */
export function locate(where: NonNullable<Where>, given?: string): Location {
  // A detail may quote a value that a key was pasted into.
  const detail = given && mayHideKey(given) ? 'not shown, since it may hold a key' : given;
  return 'file' in where ? { file: where.file, line: where.line, detail } : new FieldLocation(fieldOf(where), detail);
}

/** `routes.yaml:12 Route shop/web`. */
export function describeLocation({ file, line, kind, namespace, name }: Location): string {
  return kind ? `${file}:${line} ${kind} ${namespace ? `${namespace}/` : ''}${name}` : `${file}:${line}`;
}

/** A field, a line that gave no object, or the run as a whole. */
export type Where = Origin | { readonly file: string; readonly line: number } | undefined;

function subjectOf(where: Where): { readonly namespace: string; readonly name: string } {
  return where && !('file' in where) ? manifestOf(where) : { namespace: '', name: where?.file ?? '' };
}

/** The order of a report's locations: by namespace, and then by the name of the object or the file. */
export function compareSubjects(a: Where, b: Where): number {
  const [first, second] = [subjectOf(a), subjectOf(b)];
  return compareText(first.namespace, second.namespace) || compareText(first.name, second.name);
}
