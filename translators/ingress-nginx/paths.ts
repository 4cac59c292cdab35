// Which paths each location of a server takes, in the order in which NGINX decides.
// https://kubernetes.github.io/ingress-nginx/user-guide/ingress-path-matching/
import { remember } from '../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../src/kit/dialect.ts';
import { anyPath, literalPath, type PathRule, patternProblem, reducePattern } from '../../src/kit/matching.ts';
import { nginxFindings } from './findings.ts';
import type { Detour } from './redirects.ts';
import { type Location, orderedLocations, type Server } from './servers.ts';
import type { OwnLocation } from './snippets/scope.ts';

export interface Block extends PathRule {
  readonly location: Location;
  /** The redirect or rewrite that applies. `rewrite` is its new path. */
  readonly detour?: Detour;
  /** `add-slash` is NGINX's own 301 from `/a` to a location `/a/`. */
  readonly special?: 'add-slash' | 'unreadable';
  /** The controller wrote the location as a regex. */
  readonly isRegex?: boolean;
  /** A snippet opened it. `location` is then the one that it is nested in, or only lends its app. */
  readonly own?: OwnLocation;
  readonly isNested?: boolean;
}

export const regexCharacter = /[\\.+*?()|[\]{}^$]/;

/** Stands for a path's fixed start in `reduceAfterStem`. No rewrite target holds it, as the controller allows no @. */
const standIn = '/stem@';

function rewrites({ owner }: Location, text: string): boolean {
  return owner.rewrite !== undefined && owner.rewrite.target !== text;
}

const asksForRegex = (location: Location) => location.owner.usesRegex || rewrites(location, location.path);

/**
 * The controller writes a plain Prefix `/a` as the two locations `/a/` and `/a`, and only then compares each with the
 * rewrite target.
 */
function isSplit(location: Location): boolean {
  return !location.isExact && !location.path.endsWith('/') && !asksForRegex(location);
}

export function hasTopLevelAlternation(text: string): boolean {
  let depth = 0;
  for (const character of text.replace(/\\./g, '').replace(/\[[^\]]{0,200}\]/g, '')) {
    if (character === '|' && depth === 0) return true;
    depth += Number(character === '(') - Number(character === ')');
  }
  return false;
}

/** NGINX searches for `^` and the text, in any case. The `^` binds to the first alternative only. */
function wholePattern(text: string): string {
  if (hasTopLevelAlternation(text)) return `(?i).*?(?:^${text}).*`;
  return /(?:[^\\]\.[*+]|[^\\]\(\.[*+]\)|[^\\]\$)$/.test(text) ? `(?i)${text}` : `(?i)${text}.*`;
}

/** Text with which every path that the regex matches must start. */
export function stemOf(text: string): string {
  const end = text.search(regexCharacter);
  if (hasTopLevelAlternation(text)) return '/';
  return end < 0 ? text : text.slice(0, /[*?{]/.test(text.charAt(end)) ? end - 1 : end);
}

export function fixedRewrite(detour: Detour | undefined): PathRule['rewrite'] {
  if (detour?.prefix) return { kind: 'prefix', strip: '', insert: detour.prefix };
  // With no regex, every group is empty.
  return detour?.template === undefined ? undefined : { kind: 'full', path: detour.template.replace(/\$\d/g, '') };
}

function plainBlocks(locations: readonly Location[], server: Server): Block[] {
  const exact: Block[] = [];
  const prefixes: Block[] = [];
  for (const location of locations) {
    const { path, isExact, owner } = location;
    const detour = owner.fixedRedirect;
    const kind = isExact ? 'exact' : path.endsWith('/') ? 'starts-with' : 'prefix';
    const block = { location, detour, path: literalPath(kind, path), rewrite: fixedRewrite(detour) };
    (isExact ? exact : prefixes).push(block);
    const bare = path.slice(0, -1);
    if (!bare || !path.endsWith('/') || owner.isDenied) continue;
    const isTaken = [bare, `=${bare}`, isExact ? path : ''].some((key) => server.locations.has(key));
    if (!isTaken)
      exact.push({ location, path: literalPath('exact', bare), rewrite: { kind: 'full', path }, special: 'add-slash' });
  }
  return [...exact, ...prefixes];
}

export class PathReader {
  private readonly reduced = new Map<string, PathRule[] | string>();

  constructor(private readonly context: LiftContext) {}

  blocks(server: Server): Block[] {
    const locations = orderedLocations(server);
    const wantsRegex = (location: Location) =>
      asksForRegex(location) || (isSplit(location) && !!location.owner.rewrite);
    if (!locations.some(wantsRegex)) return plainBlocks(locations, server);
    const blocks = locations.flatMap((location) => {
      const { path, owner, origin } = location;
      if (path === '/' && location.isExact) {
        const detail = "in regex mode the host's own prefix / comes first";
        this.context.report(inputFindings['rule-shadowed'], origin, { detail });
        return [];
      }
      if (!owner.usesRegex && !owner.rewrite && path !== '/')
        this.context.report(nginxFindings['nginx-regex-host'], origin);
      if (!isSplit(location)) return this.regexBlocks(location, path);
      if (server.locations.has(`=${path}`)) return this.regexBlocks(location, `${path}/`);
      return [...(owner.rewrite ? this.regexBlocks(location, `${path}/`) : []), ...this.regexBlocks(location, path)];
    });
    return blocks.map((block) => ({ ...block, isRegex: true }));
  }

  /** The rules for a path that is a regex, or why it cannot be read. */
  regexRules(text: string, template: string | undefined): PathRule[] | string {
    return this.reduceAfterStem(text, template) ?? this.reduce(text, template);
  }

  private reduce(text: string, template: string | undefined): PathRule[] | string {
    return remember(this.reduced, `${template}\n${text}`, () => {
      const pattern = wholePattern(text);
      return patternProblem(pattern) ?? reducePattern(pattern, template);
    });
  }

  /** Thousands of paths differ only in the text before `(/|$)(.*)`, so such a tail is analysed once, behind a stand-in. */
  private reduceAfterStem(text: string, template: string | undefined): PathRule[] | undefined {
    const [, stem = '', tail] = /^([-\w/]{1,200}[-\w])(\/?\(.*)$/.exec(text) ?? [];
    const rules = tail && !template?.includes('$0') && this.reduce(standIn + tail, template);
    if (!Array.isArray(rules)) return undefined;
    const restored = (value: string) => stem + value.slice(standIn.length);
    const literal = rules.flatMap(({ path, rewrite }): PathRule[] => {
      if (path.kind === 'regex' || (rewrite?.kind === 'prefix' && !rewrite.strip.startsWith(standIn))) return [];
      const moved = rewrite?.kind === 'prefix' ? { ...rewrite, strip: restored(rewrite.strip) } : rewrite;
      return [{ path: literalPath(path.kind, restored(path.value), true), rewrite: moved }];
    });
    return literal.length === rules.length ? literal : undefined;
  }

  private regexBlocks(location: Location, text: string): Block[] {
    const { owner, origin } = location;
    const detour = owner.fixedRedirect ?? (rewrites(location, text) ? owner.rewrite : undefined);
    const template = detour?.template;
    if (detour && !detour.redirect && !template?.includes('$') && !text.endsWith('$') && !location.isExact)
      owner.options.report(nginxFindings['nginx-whole-path-rewrite'], detour.origin);
    if (!regexCharacter.test(text))
      return [{ location, detour, path: literalPath('starts-with', text, true), rewrite: fixedRewrite(detour) }];
    const rules = this.regexRules(text, template);
    const prefixed = detour?.prefix ? fixedRewrite(detour) : undefined;
    if (typeof rules !== 'string')
      return rules.map(({ path, rewrite }) => ({ location, detour, path, rewrite: prefixed ?? rewrite }));
    this.context.report(inputFindings['regex-unreadable'], origin, { detail: rules });
    const stem = stemOf(text);
    return [{ location, path: stem ? literalPath('starts-with', stem, true) : anyPath, special: 'unreadable' }];
  }
}
