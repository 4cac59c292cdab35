// Templates with `parameters` and `objects`, expanded as `oc process` does.

import { asObject, isObject, type Json, type JsonObject, listAt } from '../base/json.ts';
import { limits } from '../base/limits.ts';
import { groupOf, type Kinds } from './kinds.ts';

export type Parameters = Readonly<Record<string, string>>;

export interface Expanded {
  readonly object: Json;
  /** The parameters with no value on which the object's routing depends. */
  readonly missing: readonly string[];
}

export function isTemplate(value: Json | undefined): value is JsonObject & { objects: Json[] } {
  return isObject(value) && value.kind === 'Template' && Array.isArray(value.objects);
}

/** Each declared parameter's value; `undefined` if it is required, or would be generated at random. */
function valuesOf({ parameters }: JsonObject, given: Parameters): Map<string, string | undefined> {
  const declared = listAt(parameters).filter(isObject);
  return new Map(
    declared.map(({ name, value, required, generate }) => {
      const text = Object.hasOwn(given, String(name)) ? given[String(name)] : String(value ?? '');
      return [String(name), text || (required || generate ? undefined : '')];
    }),
  );
}

function asJson(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export function parametersIn(value: Json | undefined): string[] {
  return Array.from(JSON.stringify(value ?? null).matchAll(/\$\{\{?(\w{1,200})\}/g), ([, name = '']) => name);
}

/** Why values are not filled in, if their uses would add too much text. */
export function substitutionRefusal(uses: readonly (string | undefined)[]): string | undefined {
  const { substitutedCharacters: limit } = limits;
  const added = uses.reduce((sum, value) => sum + (value?.length ?? 0), 0);
  return added > limit ? `its variables expand past the limit of ${limit / 2 ** 20} MiB` : undefined;
}

export function templateRefusal(template: JsonObject, given: Parameters): string | undefined {
  const values = valuesOf(template, given);
  return substitutionRefusal(parametersIn(template).map((name) => values.get(name)));
}

/** A function that fills a Template's parameters into any part of it. Names with no value stay as written. */
export function substitution(template: JsonObject, given: Parameters) {
  const values = valuesOf(template, given);
  const fill = (text: string) => text.replace(/\$\{(\w{1,200})\}/g, (written, name) => values.get(name) ?? written);
  const substitute = (value: Json | undefined): Json => {
    if (Array.isArray(value)) return value.map(substitute);
    if (isObject(value))
      return Object.fromEntries(Object.entries(value).map(([key, member]) => [fill(key), substitute(member)]));
    if (typeof value !== 'string') return value ?? null;
    const typed = values.get(/^\$\{\{(\w+)\}\}$/.exec(value)?.[1] ?? '');
    return typed === undefined ? fill(value) : asJson(typed);
  };
  return { substitute, lacks: (name: string) => values.has(name) && values.get(name) === undefined };
}

/** Outside a Template, `${NAME}` is left for a tool such as envsubst. The given parameters fill it all the same. */
export function looseTemplate(given: Parameters): JsonObject {
  return { parameters: Object.keys(given).map((name) => ({ name })) };
}

function probesIn(value: Json | undefined): Json[] {
  if (typeof value !== 'object' || !value) return [];
  return Object.entries(value).flatMap(([key, member]) =>
    key === 'readinessProbe' && isObject(member) ? [member.httpGet ?? null] : probesIn(member),
  );
}

/** The Template's objects, in their order. */
export function expandTemplate(
  template: JsonObject & { objects: Json[] },
  given: Parameters,
  kinds: Kinds,
): Expanded[] {
  const { substitute, lacks } = substitution(template, given);
  return template.objects.map((written) => {
    const missingIn = (part: Json | undefined) => [...new Set(parametersIn(part).filter(lacks))];
    // Such as a List.
    if (!isObject(written) || !isObject(written.metadata))
      return { object: substitute(written), missing: missingIn(written) };
    const { namespace, ...metadata } = written.metadata;
    if (parametersIn(namespace).length > 0) metadata.namespace = namespace;
    if (isObject(template.labels)) metadata.labels = { ...asObject(metadata.labels), ...template.labels };
    const object = { ...written, metadata };
    const type = { group: groupOf(String(substitute(written.apiVersion))), kind: String(substitute(written.kind)) };
    // A database password that nobody gave is no reason to refuse a route.
    const decisive =
      written.kind === 'Service'
        ? [metadata.name ?? null, metadata.namespace ?? null, written.spec ?? null]
        : kinds.bearsOnRequests(type)
          ? object
          : probesIn(written);
    return { object: substitute(object), missing: missingIn(decisive) };
  });
}
