// Reads a snippet. What is understood is kept even beside a directive that is not, so a waiver opens only that one.
import type { AnnotationReader } from '../../../src/kit/annotations.ts';
import type { Guard } from '../../../src/kit/ir.ts';
import type { Field } from '../../../src/kit/manifests.ts';
import { patternProblem } from '../../../src/kit/matching.ts';
import { dialectName } from '../annotations.ts';
import { nginxFindings } from '../findings.ts';
import { blocks, type Reading, statements } from './directives.ts';
import { isRegex, ownPattern } from './locations.ts';
import { emptyScope, type Level, type OwnLocation, restricts, type Scope } from './scope.ts';
import { type Directive, parseConfig } from './syntax.ts';

export interface Snippet {
  readonly origin: Field;
  readonly scope: Scope;
  /** Stands for all that was not understood. */
  readonly guard: Guard | undefined;
}

/** `what` is a directive's name, and never its arguments, which may hold a credential. */
export function snippetGuard(origin: Field, what: string): Guard {
  const name = `${what} in ${origin.key}`;
  return { kind: 'opaque', origin, vocabulary: dialectName, name, value: origin.text()?.trim() ?? '' };
}

/** For a scope that may or may not apply, so that what it refuses cannot be written as rules. */
export function restrictionGuards({ access, locations, reply, methods }: Scope): Guard[] {
  const origins = new Set([...access, ...locations, reply, methods].flatMap((part) => part?.origin ?? []));
  return Array.from(origins, (origin) => snippetGuard(origin, 'a refusal'));
}

const usesGroup = ({ reply }: Scope) => !!reply && 'template' in reply && !!reply.template?.includes('$');

/** https://nginx.org/en/docs/http/ngx_http_core_module.html#location */
function readLocation({ args, block = [] }: Directive, reading: Reading): string | undefined {
  const { level, origin } = reading;
  const [first = '', second] = args;
  const modifier = (['=', '^~', '~*', '~'] as const).find((sign) => first.startsWith(sign)) ?? '';
  const text = second ?? first.slice(modifier.length);
  if (args.length > 2 || (second !== undefined && first !== modifier)) return 'location';
  // Only `error_page` or `try_files` leads to a named one.
  if (level === 'server' && !modifier && text.startsWith('@')) return undefined;
  const location: OwnLocation = { origin, modifier, text, scope: emptyScope() };
  const isReadable = isRegex(location) ? !patternProblem(ownPattern(location)) : /^\/[-\w.~/@:+,=]*$/.test(text);
  if (!isReadable || (level !== 'server' && level !== 'location')) return 'location';
  const { scope } = location;
  let unknown = readBlock(block, { ...reading, scope, level: 'own-location' });
  if (usesGroup(scope) && !isRegex(location)) return 'return';
  // One inside an Ingress's location would also run the controller's Lua.
  if (scope.upstream && level === 'location') unknown ??= 'proxy_pass';
  if (unknown) scope.upstream = undefined;
  if (!unknown || restricts(scope)) reading.scope.locations.push(location);
  return unknown;
}

/** The name of the first directive that is not understood. */
function readBlock(directives: readonly Directive[], reading: Reading): string | undefined {
  let unknown: string | undefined;
  // The status that a block returns decides which of its headers are sent.
  const ordered = directives.toSorted((a, b) => Number(b.name === 'return') - Number(a.name === 'return'));
  for (const directive of ordered) {
    const { name, block } = directive;
    const isRead = () => (block ? blocks : statements).get(name)?.(directive, reading);
    const own = name === 'location' && block ? readLocation(directive, reading) : isRead() ? undefined : name;
    unknown ??= own;
  }
  return unknown;
}

export function readSnippet(
  options: AnnotationReader,
  key: string,
  level: Level,
  isQuiet = false,
): Snippet | undefined {
  const option = options.text(key);
  if (!option) return undefined;
  const { origin } = option;
  const scope = emptyScope();
  const directives = parseConfig(option.value);
  if (!directives) return { origin, scope, guard: snippetGuard(origin, 'a syntax error') };
  const report: Reading['report'] = (code, detail) => {
    if (!isQuiet) options.context.report(nginxFindings[code], origin, { detail });
  };
  let unknown = readBlock(directives, { scope, level, origin, report });
  if (level === 'server' && usesGroup(scope)) [unknown, scope.reply] = ['return', undefined];
  const what = unknown !== undefined && (/^[a-z][a-z\d_]{0,40}$/.test(unknown) ? unknown : 'a directive');
  return { origin, scope, guard: what ? snippetGuard(origin, what) : undefined };
}
