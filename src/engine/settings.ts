import * as z from 'zod';
import { unique, uniqueBy } from '../base/collections.ts';
import { UsageError } from '../base/errors.ts';
import {
  asObject,
  canonicalJson,
  isObject,
  type Json,
  type JsonObject,
  type Key,
  memberOf,
  merged,
} from '../base/json.ts';
import { commaList, suggestion } from '../base/text.ts';
import type { Dialect } from '../kit/contract.ts';
import { fieldName } from '../source/field.ts';
import type { InputFile } from '../source/load/load.ts';
import type { SourceDocument } from '../source/manifest.ts';
import { commonSettings, Settings } from '../source/settings.ts';
import { damageIn } from '../source/unread/unrendered.ts';
import { lineOf, parseDocument, YamlError } from '../source/yaml.ts';
import { catalogue } from './catalogue.ts';

/** One schema for `routeshift.yaml` and `--set`, with a section for each dialect. */
export function settingsSchema(dialects: readonly Dialect[]): z.ZodObject {
  const sections = dialects.flatMap(({ name, settings }) => (settings ? [[name, settings.prefault({})]] : []));
  return commonSettings.extend(Object.fromEntries(sections));
}

function unwrapped(schema: z.core.$ZodType): z.core.$ZodType {
  const wraps = schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault;
  return wraps ? unwrapped(schema.unwrap()) : schema;
}

/** Every dotted key below a schema. */
function keysOf(schema: z.core.$ZodType, prefix = ''): string[] {
  const inner = unwrapped(schema);
  if (inner instanceof z.ZodArray) return keysOf(inner.element, prefix);
  if (!(inner instanceof z.ZodObject)) return [];
  return Object.entries(inner.shape).flatMap(([key, child]) => [prefix + key, ...keysOf(child, `${prefix}${key}.`)]);
}

function unknownSetting(key: string, schema: z.ZodObject): string {
  return `unknown setting "${key}".${suggestion(key, keysOf(schema))}`;
}

function parseValue(document: SourceDocument): Json {
  try {
    return parseDocument(document)[0] ?? null;
  } catch (error) {
    throw error instanceof YamlError
      ? new UsageError(`${document.file}:${error.line}: ${damageIn(document.text) ?? error.message}`)
      : error;
  }
}

/** A map's key may hold dots. It ends at the first field of the map's values, if they have fields. */
function splitEntry(key: string, values: z.core.$ZodType): string[] {
  const parts = key.split('.');
  if (values instanceof z.ZodRecord) return parts;
  const fields = values instanceof z.ZodObject ? values.shape : {};
  const at = parts.findIndex((part, index) => index > 0 && Object.hasOwn(fields, part));
  return at < 0 ? [key] : [parts.slice(0, at).join('.'), ...parts.slice(at)];
}

/** `held` with the value at a dotted key replaced. A map's key may itself hold dots, as a host does. */
function assign(schema: z.core.$ZodType, held: Json | undefined, key: string, text: string): Json | undefined {
  const inner = unwrapped(schema);
  if (!key && z.safeParse(inner, text).success) return text;
  if (!key && !text.startsWith('[') && z.safeParse(inner, commaList(text)).success) return commaList(text);
  if (!key) return parseValue({ file: '--set', text, line: 1, offset: 0 });
  const isMap = inner instanceof z.ZodRecord;
  const [first = '', ...rest] = isMap ? splitEntry(key, inner.valueType) : key.split('.');
  const known = inner instanceof z.ZodObject && Object.hasOwn(inner.shape, first) ? inner.shape[first] : undefined;
  const child = isMap ? inner.valueType : known;
  const siblings = isObject(held) ? held : {};
  const value = child && assign(child, siblings[first], rest.join('.'), text);
  return value === undefined ? undefined : { ...siblings, [first]: value };
}

export interface GivenSettings {
  /** The text of `routeshift.yaml`, or the same as data. */
  readonly file?: InputFile;
  readonly values?: JsonObject;
  /** `KEY=VALUE`, as for `--set`. These win. */
  readonly assignments?: readonly string[];
}

// A section whose keys are all commented out reads as null.
const withoutEmpty = (data: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(data).filter(([, value]) => value !== null && value !== undefined));

const sectionOf = (entry: Json | undefined): JsonObject =>
  Array.isArray(entry) ? { paths: entry } : withoutEmpty(asObject(entry));

/** The environment, if any, and the setting that a key of `--set` names. An environment's name may hold dots. */
function splitKey(key: string, schema: z.ZodObject): { environment?: string; setting: string } {
  const [first, ...rest] = key.split('.');
  const at = rest.findIndex((name, index) => index > 0 && Object.hasOwn(schema.shape, name));
  return first === 'environments' && at > 0
    ? { environment: rest.slice(0, at).join('.'), setting: rest.slice(at).join('.') }
    : { setting: key };
}

type Fail = (path: readonly Key[], problem: string) => never;

function validate(data: Json, schema: z.ZodObject, dialects: readonly Dialect[], fail: Fail) {
  const result = schema.safeParse(data);
  for (const issue of result.error?.issues.toSorted((a, b) => Number('keys' in b) - Number('keys' in a)) ?? []) {
    const path = issue.path as Key[];
    if (issue.code === 'unrecognized_keys') {
      const full = [...path, issue.keys[0] ?? ''];
      fail(full, unknownSetting(full.filter((key) => typeof key === 'string').join('.'), schema));
    }
    const typed = path.reduce<unknown>((value, key) => (value as Record<Key, unknown> | undefined)?.[key], data);
    const nearest = issue.code === 'invalid_value' ? suggestion(String(typed), issue.values.map(String)) : '';
    fail(path, `${fieldName(path) || 'the file'}: ${issue.message.replace(/^Invalid \w+: /, '')}.${nearest}`);
  }
  const parsed = result.data as Settings['values'];
  const codes = catalogue(dialects).map((type) => type.code);
  for (const [index, { code }] of parsed.waivers.entries()) {
    if (!codes.includes(code))
      fail(['waivers', index, 'code'], `unknown finding code "${code}".${suggestion(code, codes)}`);
  }
  const names = dialects.map(({ name }) => name);
  for (const [className, name] of Object.entries(parsed.classes)) {
    if (!names.includes(name)) fail(['classes', className], `unknown dialect "${name}".${suggestion(name, names)}`);
  }
  for (const [from, to] of Object.entries(parsed.hosts)) {
    if (from.startsWith('*.') !== to.startsWith('*.'))
      fail(['hosts', from], `hosts: "${from}" and "${to}" must both be wildcards, or neither.`);
  }
  const sections = dialects.flatMap(({ name, settings }) => (settings ? [[settings, parsed[name]] as const] : []));
  return [parsed, new Map(sections)] as const;
}

/**
 * An environment has the common settings, then its own, then those of `--set`. Its waivers add to the common ones.
 * @throws UsageError that names the line or the option.
 */
export function readSettings({ file, values, assignments = [] }: GivenSettings, dialects: readonly Dialect[]) {
  const schema = settingsSchema(dialects);
  const document = file && { file: file.path, text: file.text, line: 1, offset: 0 };
  const given = assignments.map((assignment) => {
    const [, key, text = ''] = /^([^=]+)=(.*)$/s.exec(assignment) ?? [];
    if (!key) throw new UsageError(`--set ${assignment}: expected KEY=VALUE`);
    return { ...splitKey(key, schema), text };
  });
  const withAssignments = (data: Json, environment?: string) =>
    given.reduce((held: Json, { setting, text, ...scope }) => {
      const changed = scope.environment === environment ? assign(schema, held, setting, text) : held;
      if (changed === undefined) throw new UsageError(`--set: ${unknownSetting(setting, schema)}`);
      return changed;
    }, data);
  const failBelow =
    (...above: Key[]): Fail =>
    (path, problem) => {
      const wasSet = given.some(({ setting }) => `${setting}=`.startsWith(path.slice(0, 2).join('.')));
      const where = wasSet
        ? '--set'
        : document
          ? `${document.file}:${lineOf(document, [...above, ...path])}`
          : 'settings';
      throw new UsageError(`${where}: ${above.length > 0 ? `in ${above.join('.')}: ` : ''}${problem}`);
    };
  const written = (document && parseValue(document)) ?? values ?? {};
  const data = withAssignments(isObject(written) ? withoutEmpty(written) : written);
  if (!isObject(data)) return new Settings(...validate(data, schema, dialects, failBelow()));
  if (isObject(data.environments)) data.environments = withoutEmpty(data.environments);
  for (const environment of unique(given.flatMap((one) => one.environment ?? []))) {
    const held = asObject(data.environments);
    data.environments = {
      ...held,
      [environment]: withAssignments(sectionOf(memberOf(held, environment)), environment),
    };
  }
  const common = validate(data, schema, dialects, failBelow());
  const own = Object.entries(asObject(data.environments)).flatMap(([name, entry]) => {
    const section: JsonObject = { ...sectionOf(entry), paths: undefined };
    if (Object.keys(withoutEmpty(section)).length === 0) return [];
    const fail = failBelow('environments', name);
    if (section.environments) fail(['environments'], 'environments cannot be nested.');
    const [values, sections] = validate(
      withAssignments(withAssignments(merged(data, withoutEmpty(section))), name),
      schema,
      dialects,
      fail,
    );
    const waivers = uniqueBy([...common[0].waivers, ...values.waivers], canonicalJson);
    return [[name, new Settings({ ...values, waivers }, sections)] as const];
  });
  return new Settings(...common, new Map(own));
}
