// The only module that knows js-yaml.
import {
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
  mergeTag,
  NOT_RESOLVED,
  type Node,
  parseEvents,
  present,
  SCALAR_STYLE,
  YAMLException,
} from 'js-yaml';
import { limits } from '../limits.ts';
import { isObject, type Json, type Key, type SourceDocument } from './manifest.ts';

/** Kubernetes' reader has no base-60 numbers: `1:30` stays text. */
const kubernetesInt = defineScalarTag(intYaml11Tag.tagName, {
  ...intYaml11Tag,
  resolve: (source, explicit, tag) =>
    source.includes(':') ? NOT_RESOLVED : intYaml11Tag.resolve(source, explicit, tag),
});

/** Kubernetes reads YAML 1.1 (`on` is true, `0123` is octal, `<<` merges), but keeps timestamps as text. */
const kubernetesSchema = CORE_SCHEMA.withTags(boolYaml11Tag, kubernetesInt, mergeTag);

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

/** Cuts a file at its `---` lines, as kubectl does, so that one bad document spoils no other. */
export function splitDocuments(file: string, text: string): SourceDocument[] {
  const documents: SourceDocument[] = [];
  let offset = 0;
  let line = 1;
  const cutAt = (end: number) => {
    if (end > offset) documents.push({ file, text: text.slice(offset, end), line, offset });
    line += newlinesIn(text, offset, end);
    offset = end;
  };
  for (const marker of text.matchAll(/\n(?=---(?:[ \t\r\n]|$))/g)) cutAt(marker.index + 1);
  cutAt(text.length);
  return documents;
}

/** How often, and for how much text in all, one document is parsed again. */
const maxRetries = 100;
const maxRetriedText = 2 ** 24;

/**
 * Kubernetes' reader lets a line inside quotes or brackets start at any column, and js-yaml does not. Leading space
 * means nothing there, so such a line is indented. The events' offsets are in `source`, which has the same lines.
 */
function eventsOf(text: string): { events: Event[]; source: string } {
  // A directive belongs to the next document, which the split has cut off.
  let source = text.replace(/^%(?=YAML |TAG )/gm, '#');
  let first: YAMLException | undefined;
  for (let left = Math.min(maxRetries, maxRetriedText / text.length); ; left--) {
    try {
      return { events: parseEvents(source, { maxDepth: limits.nesting }), source };
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      // If the quote or the bracket is never closed, the first line that went wrong is nearer to it.
      if (error.reason.startsWith('unexpected end') || left < 1) throw first ?? error;
      if (error.reason !== 'deficient indentation' || !error.mark) throw error;
      first ??= error;
      const start = source.lastIndexOf('\n', error.mark.position - 1) + 1;
      source = source.slice(0, start) + ' '.repeat(40) + source.slice(start);
    }
  }
}

/** Aliases share memory, but every later pass walks the expanded tree. */
function checkExpansion(root: unknown, written: number): void {
  let left = written + limits.aliasExpansion;
  const walk = (value: unknown, depth: number): void => {
    if (--left < 0) throw new YAMLException(`aliases expand past the limit of ${limits.aliasExpansion} values`);
    if (depth > limits.nesting) throw new YAMLException(`aliases nest past the limit of ${limits.nesting} levels`);
    if (typeof value === 'object' && value) for (const member of Object.values(value)) walk(member, depth + 1);
  };
  walk(root, 0);
}

/** @throws YamlError with the line in the file. */
export function parseDocument({ text, line }: SourceDocument): Json[] {
  if (text.length > limits.documentBytes) {
    throw new YamlError(`one document is larger than the limit of ${limits.documentBytes / 2 ** 20} MiB`, line);
  }
  try {
    const { events, source } = eventsOf(text);
    const options = { source, schema: kubernetesSchema, maxTotalMergeKeys: limits.aliasExpansion };
    const values = constructFromEvents(events, options);
    if (events.some((event) => event.type === EVENT_ID.ALIAS)) checkExpansion(values, events.length);
    return values as Json[];
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    // Only the reason: the exception's message quotes the source, which may hold a key.
    const reason = error.reason
      // An unquoted password that starts with * or ! reads as the name of an alias or a tag.
      .replace(/(?: "| !<|(?<=characters): ).*/s, '; quote a value that starts with * or !')
      .replace(/nesting exceeded maxDepth.*/, `nesting is past the limit of ${limits.nesting} levels`)
      .replace(/merge keys exceeded.*/, `merge keys expand past the limit of ${limits.aliasExpansion} values`);
    throw new YamlError(reason, line + (error.mark?.line ?? 0));
  }
}

const scalarNode = (type: string, value: string): Node => ({
  kind: 'scalar',
  tag: `tag:yaml.org,2002:${type}`,
  tagged: false,
  style: SCALAR_STYLE.PLAIN,
  value,
});

/** js-yaml's own conversion tries a dozen types on each value, where JSON has six. */
function toNode(value: unknown): Node {
  const style = COLLECTION_STYLE.BLOCK;
  if (typeof value === 'string') return scalarNode('str', value);
  if (Number.isSafeInteger(value)) return scalarNode('int', String(value));
  if (Array.isArray(value))
    return { kind: 'sequence', tag: 'tag:yaml.org,2002:seq', tagged: false, style, items: value.map(toNode) };
  if (!isObject(value)) return jsToAst(value ?? null, DUMP_SCHEMA)[0]?.contents ?? scalarNode('null', 'null');
  const items: MappingNode['items'] = [];
  for (const key of Object.keys(value))
    if (value[key] !== undefined) items.push({ key: toNode(key), value: toNode(value[key]) });
  return { kind: 'mapping', tag: 'tag:yaml.org,2002:map', tagged: false, style, items };
}

/** js-yaml runs every rule on every scalar, so those for options that are off are left out. */
const { applyQuoteFlowKeysOption, applyForceQuotesOption, ...neededRules } = DEFAULT_SCALAR_STYLE_RULES;
const scalarStyleRules = Object.values(neededRules);

/** Block style with no anchors, and quotes around all that YAML 1.1 or 1.2 would read as something else. */
export function printYaml(value: unknown): string {
  return present([{ contents: toNode(value), directives: [] }], {
    schema: DUMP_SCHEMA,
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
