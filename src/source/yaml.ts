// The only module that knows js-yaml.

import {
  binaryTag,
  boolYaml11Tag,
  COLLECTION_STYLE,
  CORE_SCHEMA,
  constructFromEvents,
  DEFAULT_SCALAR_STYLE_RULES,
  DUMP_SCHEMA,
  defineScalarTag,
  EVENT_ID,
  type Event,
  getScalarValue,
  intYaml11Tag,
  jsToAst,
  type MappingNode,
  mapTag,
  mergeTag,
  NOT_RESOLVED,
  type Node,
  parseEvents,
  present,
  SCALAR_STYLE,
  type Schema,
  seqTag,
  strTag,
  YAMLException,
} from 'js-yaml';
import { remember } from '../base/collections.ts';
import { unlessThrown } from '../base/errors.ts';
import { isObject, type Json, type Key } from '../base/json.ts';
import { limits } from '../base/limits.ts';
import { jsonBoundaries } from './json-stream.ts';
import type { SourceDocument } from './manifest.ts';

/** Go's syntax, with `_` anywhere and no base 60: https://github.com/go-yaml/yaml/blob/v2/resolve.go */
function goNumber(source: string): number | typeof NOT_RESOLVED {
  const [, sign, digits = ''] = /^([-+]?)([\d.].*)$/.exec(source.replaceAll('_', '')) ?? [];
  const value = /^0[0-7]+$/.test(digits) ? Number.parseInt(digits, 8) : Number(digits || Number.NaN);
  if (!Number.isFinite(value) || (value >= 2 ** 64 && /^0[xob]/i.test(digits))) return NOT_RESOLVED;
  return sign === '-' && value !== 0 ? -value : value;
}

const kubernetesNumber = defineScalarTag(intYaml11Tag.tagName, {
  ...intYaml11Tag,
  resolve: goNumber,
  checkPattern: undefined,
});

/** Kubernetes reads YAML 1.1 (`on` is true, `0123` is octal), but keeps timestamps as text. */
const scalarSchema = CORE_SCHEMA.withTags(boolYaml11Tag, kubernetesNumber);
const strictSchema = scalarSchema.withTags(mergeTag);

/** A list that was pushed to has room for 17 items, and most have one. */
const tightSeqTag = { ...seqTag, finalize: (items: unknown[]) => items.slice(), carrierIsResult: false };

/** kubectl makes text of `!!binary`, and reads a value as if any other tag were not there. */
const kubectlSchema = scalarSchema.withTags(
  defineScalarTag(binaryTag.tagName, {
    resolve: (...parts) => {
      const bytes = binaryTag.resolve(...parts);
      return bytes === NOT_RESOLVED ? bytes : new TextDecoder().decode(bytes);
    },
    identify: () => false,
  }),
  tightSeqTag,
  [strTag, tightSeqTag, mapTag].map((tag) => ({ ...tag, tagName: '', matchByTagPrefix: true })),
);

/**
 * For kubectl the last value of a key wins, even if `<<` brings it: https://github.com/go-yaml/yaml/blob/v2/decode.go
 * `repeated` gathers the written keys that lose their value in this way.
 */
function lastKeyWins(repeated: Map<object, Set<string>>): Schema {
  const merged = new Map<object, Set<string>>();
  let left: number = limits.aliasExpansion;
  const set: typeof mapTag.addPair = (map, key, value) => {
    const name = typeof key === 'object' && key ? undefined : String(key);
    if (name !== undefined && Object.hasOwn(map, name) && !merged.get(map)?.delete(name) && map[name] !== value)
      remember(repeated, map, () => new Set()).add(name);
    return mapTag.addPair(map, key, value);
  };
  const addPair: typeof mapTag.addPair = (map, key, value) => {
    const bases = key === '<<' ? [value].flat() : [];
    if (bases.length === 0 || !bases.every(isObject)) return set(map, key, value);
    for (const base of bases.toReversed()) {
      const entries = Object.entries(base);
      left -= entries.length + 1;
      if (left < 0) return 'merge keys exceeded';
      for (const [name, member] of entries) {
        set(map, name, member);
        remember(merged, map, () => new Set()).add(name);
      }
    }
    return '';
  };
  const tag = { ...mapTag, has: () => false, addPair };
  return kubectlSchema.withTags(tag, { ...tag, tagName: '', matchByTagPrefix: true });
}

export class YamlError extends Error {
  constructor(
    message: string,
    readonly line: number,
  ) {
    super(message);
  }
}

export function newlinesIn(text: string, from = 0, to = text.length): number {
  let lines = 0;
  for (let at = text.indexOf('\n', from); at >= 0 && at < to; at = text.indexOf('\n', at + 1)) lines++;
  return lines;
}

/** Cuts a file at its `---` lines and between JSON objects, as kubectl does, so that one bad document spoils no other. */
export function splitDocuments(file: string, text: string): SourceDocument[] {
  const documents: SourceDocument[] = [];
  let offset = 0;
  let line = 1;
  const cutAt = (end: number) => {
    if (end > offset) documents.push({ file, text: text.slice(offset, end), line, offset });
    line += newlinesIn(text, offset, end);
    offset = end;
  };
  const markers = Array.from(text.matchAll(/\n(?=---(?:[\s#]|$))/g), ({ index }) => index + 1);
  for (const end of [...jsonBoundaries(text.slice(0, markers[0])), ...markers, text.length]) cutAt(end);
  return documents;
}

/** How often, and for how much text in all, one document is parsed again. */
const maxRetries = 100;
const maxRetriedText = 2 ** 24;

/** A document with the forms of its first line that only kubectl takes put right. Offsets and lines stay as they are. */
export function withStandardStart(text: string): string {
  return text.replace(/^---(?=#|\u00a0[^\S\n]*(?:[#\n]|$))/, '#--').replace(/^((?:---|#--).*)(\r?\n)\ufeff/, '$1 $2');
}

/** The text with one slip mended that kubectl's reader allows and js-yaml does not. Lines stay as they are. */
function mended(source: string, { reason, mark }: YAMLException): string | undefined {
  const at = mark?.position ?? 0;
  const splice = (start: number, length: number, text: string) =>
    source.slice(0, start) + text + source.slice(start + length);
  // A line inside quotes or brackets may start at any column.
  if (reason === 'deficient indentation') return splice(source.lastIndexOf('\n', at - 1) + 1, 0, ' '.repeat(40));
  if (reason === 'unknown escape sequence' && source.startsWith("\\'", at - 1)) return splice(at - 1, 1, '');
  if (/^["'[\]{},|>+-]#/.test(source.slice(at - 1, at + 1))) return splice(at, 0, ' ');
  return /^-[,\]]/.test(source.slice(at, at + 2)) ? splice(at, 1, '"-"') : undefined;
}

/** The events' offsets are in `source`, which has the same lines as `text`. */
function eventsOf(text: string): { events: Event[]; source: string } {
  // A directive belongs to the next document, which the split has cut off.
  let source = withStandardStart(text).replace(/^%(?=YAML |TAG )/gm, '#');
  let first: YAMLException | undefined;
  for (let left = Math.min(maxRetries, maxRetriedText / text.length); ; left--) {
    try {
      return { events: parseEvents(source, { maxDepth: limits.nesting }), source };
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      // If the quote or the bracket is never closed, the first line that went wrong is nearer to it.
      if (error.reason.startsWith('unexpected end') || left < 1) throw first ?? error;
      const next = mended(source, error);
      if (next === undefined) throw error;
      first ??= error;
      source = next;
    }
  }
}

/** Aliases share memory, but every later pass walks the expanded tree. */
function checkExpansion(root: unknown, writtenValues: number, writtenLength: number): void {
  let values = writtenValues + limits.aliasExpansion;
  let characters = Math.min(writtenLength * limits.aliasFactor, writtenLength + limits.aliasCharacters);
  const walk = (value: unknown, depth: number): void => {
    characters -= typeof value === 'string' ? value.length : 1;
    if (--values < 0) throw new YAMLException(`aliases expand past the limit of ${limits.aliasExpansion} values`);
    if (depth > limits.nesting) throw new YAMLException(`aliases nest past the limit of ${limits.nesting} levels`);
    if (characters < 0) {
      const limit = `${limits.aliasFactor} times the document, or ${limits.aliasCharacters / 2 ** 20} MiB`;
      throw new YAMLException(`aliases expand past the limit of ${limit}`);
    }
    if (typeof value !== 'object' || !value) return;
    if (!Array.isArray(value)) for (const key of Object.keys(value)) characters -= key.length;
    for (const member of Object.values(value)) walk(member, depth + 1);
  };
  walk(root, 0);
}

function construct({ text, line }: SourceDocument, schema: Schema): Json[] {
  if (text.length > limits.documentBytes) {
    throw new YamlError(`one document is larger than the limit of ${limits.documentBytes / 2 ** 20} MiB`, line);
  }
  try {
    const { events, source } = eventsOf(text);
    const options = { source, schema, maxTotalMergeKeys: limits.aliasExpansion };
    const values = constructFromEvents(events, options);
    if (events.some((event) => event.type === EVENT_ID.ALIAS)) checkExpansion(values, events.length, text.length);
    return values as Json[];
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    // Only the reason: the exception's message quotes the source, which may hold a key.
    const reason = error.reason
      .replace(/^recursive alias.*/s, `aliases nest past the limit of ${limits.nesting} levels`)
      // An unquoted password that starts with * or ! reads as the name of an alias or a tag.
      .replace(/(?: "| !<|(?<=characters): ).*/s, '; quote a value that starts with * or !')
      .replace(/nesting exceeded maxDepth.*/, `nesting is past the limit of ${limits.nesting} levels`)
      .replace(/merge keys exceeded.*/, `merge keys expand past the limit of ${limits.aliasExpansion} values`);
    throw new YamlError(reason, line + (error.mark?.line ?? 0));
  }
}

/**
 * For routeshift's own settings: a repeated key or an unknown tag is refused.
 * @throws YamlError with the line in the file.
 */
export function parseDocument(document: SourceDocument): Json[] {
  return construct(document, strictSchema);
}

export interface Reading {
  readonly values: Json[];
  /** The path of each key that is given more than one value. */
  readonly repeatedKeys: readonly Key[][];
}

/**
 * A document as kubectl reads it.
 * @throws YamlError with the line in the file.
 */
export function readDocument(document: SourceDocument): Reading {
  try {
    if (!document.text.includes('<<')) return { values: construct(document, kubectlSchema), repeatedKeys: [] };
  } catch (error) {
    if (!(error instanceof YamlError && error.message === 'duplicated mapping key')) throw error;
  }
  const repeated = new Map<object, Set<string>>();
  const values = construct(document, lastKeyWins(repeated));
  const repeatedKeys: Key[][] = [];
  const search = (value: Json | undefined, path: Key[]): void => {
    if (typeof value !== 'object' || !value || repeated.size === 0) return;
    for (const key of repeated.get(value) ?? []) repeatedKeys.push([...path, key]);
    repeated.delete(value);
    for (const [key, member] of Array.isArray(value) ? value.entries() : Object.entries(value))
      search(member, [...path, key]);
  };
  for (const value of values) search(value, []);
  return { values, repeatedKeys };
}

export const valuesOf = (document: SourceDocument): Json[] => readDocument(document).values;

export const valuesIn = (file: string, text: string): Json[] => splitDocuments(file, text).flatMap(valuesOf);

const scalarNode = (tag: string, value: string): Node => ({
  kind: 'scalar',
  tag,
  tagged: false,
  style: SCALAR_STYLE.PLAIN,
  value,
});

/** js-yaml's own conversion tries a dozen types on each value, where JSON has six. */
function toNode(value: unknown): Node {
  const style = COLLECTION_STYLE.BLOCK;
  if (typeof value === 'string') return scalarNode(strTag.tagName, value);
  if (Number.isSafeInteger(value)) return scalarNode(intYaml11Tag.tagName, String(value));
  if (Array.isArray(value))
    return { kind: 'sequence', tag: 'tag:yaml.org,2002:seq', tagged: false, style, items: value.map(toNode) };
  if (!isObject(value))
    return jsToAst(value ?? null, DUMP_SCHEMA)[0]?.contents ?? scalarNode('tag:yaml.org,2002:null', 'null');
  const items: MappingNode['items'] = [];
  for (const key in value) {
    const member = value[key];
    if (member !== undefined) items.push({ key: scalarNode(strTag.tagName, key), value: toNode(member) });
  }
  return { kind: 'mapping', tag: 'tag:yaml.org,2002:map', tagged: false, style, items };
}

/** js-yaml runs every rule on every scalar. Those for options that are off are left out, and a word needs only one. */
const { applyQuoteFlowKeysOption, applyForceQuotesOption, ...neededRules } = DEFAULT_SCALAR_STYLE_RULES;
const [rulesForWord, rulesForText] = [[neededRules.quoteInvalidPlain], Object.values(neededRules)];
const word = /^[!-~]+$/;
const scalarStyleRules: typeof rulesForText = [
  (layout) => {
    for (const rule of word.test(layout.node.value) ? rulesForWord : rulesForText) rule(layout);
  },
];

/** Such as `0X1F` and `0_8`, which are numbers to Go alone. */
const printSchema = DUMP_SCHEMA.withTags({ ...kubernetesNumber, tagName: '!go-number', identify: () => false });

/** Block style with no anchors, and quotes around all that kubectl, YAML 1.1 or 1.2 would read as something else. */
export function printYaml(value: unknown): string {
  return present([{ contents: toNode(value), directives: [] }], {
    schema: printSchema,
    lineWidth: -1,
    quoteStyle: 'double',
    scalarStyleRules,
  });
}

interface Position {
  line: number;
  children?: Map<Key, Position>;
}

function positionsOf(document: SourceDocument): Position {
  const { events, source: text } = eventsOf(document.text);
  let next = 1;
  let { line } = document;
  let counted = 0;
  const read = (): Position => {
    const event = events[next++];
    if (!event || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) return { line };
    const start =
      event.type === EVENT_ID.SCALAR ? event.valueStart : 'start' in event ? event.start : event.anchorStart;
    // An empty value has no offset, and stays on its key's line.
    for (; counted < start; counted++) if (text.charCodeAt(counted) === 10) line++;
    if (event.type === EVENT_ID.SCALAR || event.type === EVENT_ID.ALIAS) return { line };
    const position = { line, children: new Map<Key, Position>() };
    for (let child = events[next]; child && child.type !== EVENT_ID.POP; child = events[next]) {
      const first = read();
      if (event.type === EVENT_ID.SEQUENCE) position.children.set(position.children.size, first);
      else {
        const key = child.type === EVENT_ID.SCALAR ? getScalarValue(text, child) : '';
        position.children.set(key, { line: first.line, children: read().children });
      }
    }
    next++;
    return position;
  };
  return read();
}

const positions = new WeakMap<SourceDocument, Position>();

/** The line of the value at `path`, or of its nearest written parent. Worked out only when a report asks. */
export function lineOf(document: SourceDocument, path: readonly Key[]): number {
  let position = positions.get(document) ?? positionsOf(document);
  positions.set(document, position);
  for (const key of path) {
    const child: Position | undefined = position.children?.get(key);
    if (!child) break;
    position = child;
  }
  return position.line;
}

/** A YAML stream in which each document starts with `---`. */
export const printStream = (values: readonly unknown[]) => values.map((value) => `---\n${printYaml(value)}`).join('');

/** The first value of a text, or nothing if it is not YAML. */
export const parsed = (text: string): Json | undefined =>
  unlessThrown(YamlError, () => valuesOf({ file: '', text, line: 1, offset: 0 })[0]);
