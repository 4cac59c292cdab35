import type { Where } from '../findings/findings.ts';
import { Field, fieldName } from '../manifests/field.ts';
import { lineOf } from '../manifests/yaml.ts';

export interface Location {
  readonly file: string;
  readonly line: number;
  readonly kind?: string;
  readonly namespace?: string;
  readonly name?: string;
  readonly field?: string;
  /** What is particular to this place: a value, a Service, a command to run. */
  readonly detail?: string;
}

/** The line is found when it is read: most of a large report's locations are only counted. */
export function locate(where: NonNullable<Where>, detail?: string): Location {
  if (!(where instanceof Field)) return { file: where.file, line: where.line, detail };
  const { place, kind, namespace, name } = where.manifest;
  const { path } = where;
  return {
    file: place.document.file,
    get line() {
      return lineOf(place.document, [...place.path, ...path]);
    },
    kind,
    namespace,
    name,
    field: fieldName(path),
    detail,
  };
}

/** `routes.yaml:12 Route shop/web`. */
export function describeLocation({ file, line, kind, namespace, name }: Location): string {
  return kind ? `${file}:${line} ${kind} ${namespace ? `${namespace}/` : ''}${name}` : `${file}:${line}`;
}
