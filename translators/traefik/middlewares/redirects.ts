// redirectScheme and redirectRegex. Each passes on a request whose URL it would not change.
// https://github.com/traefik/traefik/tree/v3.7.1/pkg/middlewares/redirect

import { unique } from '../../../src/kit/base.ts';
import { defaultPorts, type Redirect, type Scheme } from '../../../src/kit/ir.ts';
import type { Field } from '../../../src/kit/manifests.ts';
import {
  anyPath,
  applyRewrite,
  groupsOf,
  isDnsName,
  leadingText,
  type Match,
  matchesOverlap,
  type PathMatch,
  pathContains,
  pathMatches,
  pathPattern,
  patternProblem,
  quotePattern,
  type Rewrite,
  reducePattern,
} from '../../../src/kit/matching.ts';
import { traefikFindings } from '../findings.ts';
import type { Scope } from '../lift/objects.ts';
import { templateOf, wholePattern, withLiteralDots } from '../rules/patterns.ts';
import { everything } from '../rules/terms.ts';
import { onPath } from './paths.ts';
import { opaqueMiddleware, type Piece, type Place, refused, type Step } from './step.ts';

export function schemeRedirect(scheme: Scheme, port: number | undefined, isPermanent: boolean): Redirect {
  const status = isPermanent ? 301 : 302;
  return {
    kind: 'redirect',
    status,
    scheme,
    port: port === defaultPorts[scheme] ? undefined : port,
    keepsMethod: true,
  };
}

function redirectScheme(origin: Field): Step {
  const [scheme, port] = [origin.get('scheme').string(), Number(origin.get('port').text() || Number.NaN) || undefined];
  if (!scheme) return refused(origin, 'Its redirectScheme has no scheme.');
  if (scheme !== 'http' && scheme !== 'https') return { guards: [opaqueMiddleware(origin)] };
  const redirect = schemeRedirect(scheme, port, !!origin.get('permanent').boolean());
  const isThere = (place: Place) => place.scheme === scheme && place.port === (port ?? defaultPorts[scheme]);
  return { route: (piece, place) => [isThere(place) ? piece : { ...piece, redirect }] };
}

const siteOf = ({ scheme, port }: Place, host: string) =>
  `${scheme}://${host}${port === defaultPorts[scheme] ? '' : `:${port}`}`;

/** A regex on whole URLs. What it does to a set of requests is found on samples, and what it matches by automata. */
class UrlRegex {
  /** As a path, since only paths can be compared. */
  private readonly urls: PathMatch;

  constructor(
    private readonly pattern: string,
    private readonly template: string,
    private readonly status: number,
  ) {
    this.urls = { kind: 'regex', value: `/(?:${wholePattern(pattern)})` };
  }

  reach({ host, path }: Match, place: Place): 'all' | 'some' | 'none' {
    const labels = { exact: '', 'one-label': '[-a-z0-9]+\\.', 'many-labels': '[-a-z0-9.]+\\.', any: '[-a-z0-9.]+' };
    const site = quotePattern(siteOf(place, '\0')).replace('\0', () => labels[host.kind] + quotePattern(host.value));
    const own: PathMatch = { kind: 'regex', value: `/${site}(?:${pathPattern(path)})` };
    if (patternProblem(own.value)) return 'some';
    if (pathContains(this.urls, own)) return 'all';
    return matchesOverlap({ ...everything, path: own }, { ...everything, path: this.urls }) ? 'some' : 'none';
  }

  /** The paths that its end spells out, and whether what comes before could take in a path too. */
  paths(match: Match, place: Place): { paths: PathMatch[]; isLoose: boolean } | undefined {
    const pattern = withLiteralDots(this.pattern);
    const start = pattern.search(/(?<=:\\?\/\\?\/)/);
    for (const { index } of [...pattern.matchAll(/\\?\/|\(\\?\//g)]
      .filter((slash) => slash.index > start)
      .slice(0, 8)) {
      const tail = wholePattern(`^${pattern.slice(index)}`);
      const paths = patternProblem(tail) ? [] : reducePattern(tail).map(({ path }) => path);
      if (paths.length > 0 && paths.every((path) => this.reach({ ...match, path }, place) === 'all'))
        return { paths, isLoose: /(?<!\\)\.[*+]/.test(pattern.slice(0, index)) };
    }
    return undefined;
  }

  /** The one redirect that gives each sample its Location; the piece itself if no URL changes. */
  redirected(piece: Piece, place: Place): Piece | undefined {
    const { host, path } = piece.match;
    const hosts = host.kind === 'exact' ? [host.value] : ['q', 'r'].map((label) => `${label}.${host.value || 'test'}`);
    const base = path.kind === 'regex' ? leadingText(path.value) : path.value;
    const tails = ['', '~q', '/', '/~q/~r'].map((tail) => (base + tail).replace('//', '/'));
    const paths = unique(tails).filter((sample) => pathMatches(path, sample));
    const samples = hosts.flatMap((name) =>
      paths.map((sent) => ({ name, sent, to: this.location(siteOf(place, name) + sent) })),
    );
    const [first] = samples;
    if (!first) return undefined;
    if (samples.every(({ name, sent, to }) => to === siteOf(place, name) + sent)) return piece;
    const [, scheme, toHost = '', port, toPath = ''] =
      /^(?:(https?):\/\/([^/:?]+)(?::(\d+))?)?(\/[^?#]*)?$/.exec(first.to) ?? [];
    const target: Place = scheme
      ? { scheme: scheme as Scheme, port: Number(port ?? defaultPorts[scheme as Scheme]) }
      : place;
    const newHost = toHost && toHost !== first.name ? toHost : undefined;
    let kept = 0;
    while (kept < Math.min(toPath.length, first.sent.length) && toPath.at(-1 - kept) === first.sent.at(-1 - kept))
      kept++;
    const prefix = (length: number): Rewrite => ({
      kind: 'prefix',
      strip: first.sent.slice(0, first.sent.length - length),
      insert: toPath.slice(0, toPath.length - length),
    });
    const gives = (rewrite: Rewrite | undefined) =>
      samples.every(({ name, sent, to }) => {
        const wanted = (scheme ? siteOf(target, newHost ?? name) : '') + applyRewrite(rewrite, sent);
        return to === wanted || `${to}/` === wanted;
      });
    const fitting = [undefined, { kind: 'full', path: toPath || '/' } as const, prefix(kept), prefix(0)].filter(gives);
    if (fitting.length === 0 || (newHost && !isDnsName(newHost))) return undefined;
    const dropsQuery = !this.location(`${siteOf(place, first.name)}${first.sent}?~k`).endsWith('?~k') || undefined;
    const redirect = {
      ...schemeRedirect(target.scheme, target.port, false),
      status: this.status,
      host: newHost,
      dropsQuery,
    };
    return { ...piece, rewrite: fitting[0], redirect };
  }

  private location(url: string): string {
    const groups = groupsOf(`(.*?)(${this.pattern})(.*)`, url);
    if (!groups) return url;
    return groups[1] + this.template.replace(/\$(\d)/g, (_, number) => groups[Number(number)] ?? '') + groups.at(-1);
  }
}

function redirectRegex(origin: Field, { context }: Scope): Step {
  const pattern = origin.get('regex').string() ?? '';
  const template = templateOf(origin.get('replacement').string() ?? '', 2);
  const status = origin.get('permanent').boolean() ? 301 : 302;
  if (patternProblem(pattern)?.includes('not valid'))
    return refused(origin, 'The regex of its redirectRegex is not valid RE2.');
  const otherwise = opaqueMiddleware(origin);
  if (template === undefined || patternProblem(`/(.*?)(${pattern})(.*)`)) return { guards: [otherwise] };
  const regex = new UrlRegex(pattern, template, status);
  const route = (piece: Piece, place: Place): Piece[] | undefined => {
    const { match } = piece;
    const reach = regex.reach(piece.rewrite ? { ...match, path: anyPath } : match, place);
    if (reach === 'none') return [piece];
    if (piece.rewrite) return undefined;
    const found = reach === 'all' ? { paths: [match.path], isLoose: false } : regex.paths(match, place);
    const paths = found?.paths.filter((path) => matchesOverlap(match, { ...match, path }));
    const pieces = paths?.map((path) => pathContains(match.path, path) && regex.redirected(onPath(piece, path), place));
    if (!pieces?.every((one) => !!one)) return undefined;
    if (found?.isLoose) context.report(traefikFindings['redirect-read-narrowly'], origin);
    return reach === 'all' ? pieces : [...pieces, piece];
  };
  return { route, otherwise };
}

export const redirectSteps = { redirectScheme, redirectRegex };
