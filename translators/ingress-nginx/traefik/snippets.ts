// Traefik runs snippets in a middleware of its own, after a router has matched.
// https://github.com/traefik/traefik/tree/v3.7.1/pkg/middlewares/ingressnginx/snippet
import { remember } from '../../../src/kit/base.ts';
import type { Guard, HeaderEdit } from '../../../src/kit/ir.ts';
import type { Field } from '../../../src/kit/manifests.ts';
import { literalPath, type PathMatch, patternProblem, reducePattern } from '../../../src/kit/matching.ts';
import { statements } from '../snippets/directives.ts';
import { accessGuard, innermost, responseEdits } from '../snippets/inherit.ts';
import { ownPattern } from '../snippets/locations.ts';
import { readSnippet } from '../snippets/read.ts';
import { emptyScope, type Reply, type Scope } from '../snippets/scope.ts';
import { type Directive, parseConfig } from '../snippets/syntax.ts';
import type { ProviderAnnotations } from './annotations.ts';
import { swapFindings } from './findings.ts';
import { filledVariables, hasLostVariable, withoutHttpHost } from './variables.ts';

const runsDirective = 'It runs a directive of the snippet that routeshift does not read.';
const anywhere = /^(?:more_(?:set|clear)_(?:input_)?headers|set|return|rewrite|allow|deny)$/;
const outsideIf = /^(?:add_header|expires|if|proxy_(?:set_header|hide_header|method)|auth_request_set)$/;

/** The first directive that Traefik does not know, or not in that place. `within` are the blocks around, innermost first. */
function unsupported(directives: readonly Directive[], within: readonly string[]): string | undefined {
  const [parent, above] = within;
  for (const { name, block } of directives) {
    const isInLocationIf = above === 'location' && /^(?:add_header|expires)$/.test(name);
    const fits =
      name === 'location'
        ? parent === 'server'
        : anywhere.test(name) || (outsideIf.test(name) && (parent !== 'if' || isInLocationIf));
    const found = fits ? block && unsupported(block, [name, ...within]) : name;
    if (found) return found;
  }
  return undefined;
}

/** Go sends the request's own host, whatever a snippet sets the header to. */
function losesVariable({ name, args, block }: Directive): boolean {
  if (block) return block.some(losesVariable);
  return !(name === 'proxy_set_header' && args[0]?.toLowerCase() === 'host') && args.some(hasLostVariable);
}

/** `^~` and quotes stay part of the text, so such a location matches nothing. */
function locationPaths({ written }: Directive, origin: Field): PathMatch[] | undefined {
  const [, modifier = '', text = ''] = /^(~\*|~|=)?(.*)$/s.exec(written.join('')) ?? [];
  if (modifier !== '~' && modifier !== '~*')
    return text.startsWith('/') ? [literalPath(modifier ? 'exact' : 'starts-with', text)] : [];
  if (patternProblem(text)) return undefined;
  const pattern = ownPattern({ origin, modifier, text, scope: emptyScope() });
  if (patternProblem(pattern)) return undefined;
  return /^["']/.test(text) ? [] : reducePattern(pattern).map(({ path }) => path);
}

export interface SnippetLocation {
  readonly directive: Directive;
  readonly path: PathMatch;
}

export class ProviderSnippet {
  /** Traefik cannot build the middleware, and drops each router that has it. */
  readonly isBroken: boolean;
  readonly locations: SnippetLocation[] = [];
  /** Stands for what is not modelled, as it does under ingress-nginx. */
  readonly guard: Guard | undefined;
  private readonly directives: readonly Directive[];
  private readonly scopes = new Map<string, Scope>();

  constructor(
    readonly origin: Field,
    private readonly options: ProviderAnnotations,
    key: string,
  ) {
    const level = key === 'server-snippet' ? 'server' : 'location';
    const directives = parseConfig(origin.text() ?? '');
    let lacking = directives ? unsupported(directives, [level]) : 'a syntax error';
    for (const directive of directives?.filter(({ name }) => name === 'location') ?? []) {
      const paths = locationPaths(directive, origin);
      if (!paths) lacking ??= 'location';
      else if (paths.length > 0) this.locations.push(...paths.map((path) => ({ directive, path })));
      else if (!lacking) this.report('swap-guard-ignored', 'A location with ^~ or with quotes matches no request.');
    }
    this.directives = directives ?? [];
    this.isBroken = !!lacking;
    // A name only, since any other word of a snippet may be a credential.
    const detail = /^[a-z][a-z\d_ ]{0,40}$/.test(lacking ?? '') ? lacking : undefined;
    if (lacking) this.report('swap-not-served', 'It cannot run a directive of the snippet.', detail);
    // externalLogin has the guard for an auth-snippet.
    this.guard = lacking || key === 'auth-snippet' ? undefined : readSnippet(options, key, level, true)?.guard;
    if (this.guard) this.report('swap-not-modelled', runsDirective);
    else if (!lacking && this.directives.some(losesVariable))
      this.report('swap-not-modelled', 'It does not fill in every variable of the snippet: not $http_host or $req_id.');
  }

  report(code: keyof typeof swapFindings, cause: string, detail?: string): void {
    this.options.context.report(swapFindings[code], this.origin, { cause, detail });
  }

  /** Every location that matches runs, in the order of the text, as if its lines stood in its place. */
  scope(matched: readonly SnippetLocation[] = []): Scope {
    const blocks = new Set(matched.map(({ directive }) => directive));
    const key = matched.map((location) => this.locations.indexOf(location)).join();
    return remember(this.scopes, key, () => {
      const scope = emptyScope();
      const inner = [...blocks].flatMap(({ block = [] }) => block);
      const isHidden = (line: Directive) => line.name === 'add_header' && inner.some(({ name }) => name === line.name);
      const lines = this.directives.flatMap((line) =>
        line.name === 'location' ? (blocks.has(line) && line.block) || [] : isHidden(line) ? [] : line,
      );
      // A `return` does not stop the lines after it, so the last one answers.
      const last = lines.findLast(({ name }) => name === 'return');
      for (const line of [...(last ? [last] : []), ...lines.filter(({ name }) => name !== 'return')])
        this.run(line, scope);
      return scope;
    });
  }

  private run(line: Directive, scope: Scope): void {
    const { origin } = this;
    // Only double quotes are taken off, and never those of a header's name.
    const keepsQuotes = (index: number) => index === 0 && /^(?:add|proxy_set)_header$/.test(line.name);
    const args = line.written.map((text, index) =>
      withoutHttpHost(text.startsWith('"') && !keepsQuotes(index) ? text.slice(1, -1) : text),
    );
    const isRead = statements.get(line.name)?.(
      { ...line, args },
      { scope, level: 'location', origin, report() {}, variables: filledVariables },
    );
    if (!isRead && !this.guard) this.report('swap-not-modelled', runsDirective, line.name);
  }
}

export function readProviderSnippet(options: ProviderAnnotations, key: string): ProviderSnippet | undefined {
  const origin = options.text(key)?.origin;
  return origin && new ProviderSnippet(origin, options, key);
}

export interface SnippetEffect {
  readonly reply: Reply | undefined;
  readonly access: Guard | undefined;
  readonly requestHeaders: readonly HeaderEdit[];
  readonly responseHeaders: readonly HeaderEdit[];
}

/** For the server's scope and then the Ingress's. `proxy_hide_header` is accepted, and hides nothing. */
export function effectOf(scopes: readonly Scope[]): SnippetEffect {
  return {
    reply: scopes.find(({ reply }) => reply)?.reply,
    access: accessGuard(innermost(scopes, 'access')),
    requestHeaders: innermost(scopes, 'sent'),
    responseHeaders: responseEdits(scopes),
  };
}
