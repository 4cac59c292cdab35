// `transforms.NAME` replaces what a regex finds in the path or the Host header. Without a match, nothing changes.
// https://docs.aws.amazon.com/elasticloadbalancing/latest/application/rule-transforms.html

import {
  applyRewrite,
  fromReplacement,
  type HostMatch,
  intersectMatches,
  literalPath,
  type Match,
  matchContains,
  matchesOverlap,
  patternProblem,
  type Rewrite,
  reducePattern,
} from '../../../src/kit/matching.ts';

export interface Transform {
  readonly regex: string;
  readonly replace: string;
}

type RegexRewrite = Extract<Rewrite, { kind: 'regex' }>;

/** Nothing if no one rewrite of the whole text does the same. */
export function wholeRewrite({ regex, replace }: Transform): RegexRewrite | undefined {
  // A path has no `?`, so this is all of it.
  const pattern = regex.replaceAll('[^?]', '.').replaceAll('\\/', '/');
  const substitution = replace.replaceAll('\\', '\\\\').replace(/\$(?:(\d)|\{(\d)\})/g, '\\$1$2');
  const whole = /^\.[*+]$/.test(pattern) ? `^${pattern}` : pattern;
  const rewrite = /[?$]/.test(substitution) ? undefined : fromReplacement({ pattern: whole, substitution });
  return rewrite && !patternProblem(rewrite.pattern) ? rewrite : undefined;
}

/** The Host header that the backend gets. `null`: it depends on the request. */
export function rewrittenHost(rewrite: RegexRewrite, { kind, value }: HostMatch): string | undefined | null {
  if (kind !== 'exact')
    return /^\^?\(?\.[*+]\)?\$?$/.test(rewrite.pattern) && !rewrite.template.includes('$') ? rewrite.template : null;
  const host = applyRewrite(rewrite, value);
  return host === value ? undefined : host;
}

/**
 * `/a/?(.*)` and `/a(.*)` also take `/ab`. For a rule that never gets that path, they are these patterns of whole segments.
 */
function bySegments({ pattern, template }: RegexRewrite, match: Match): string {
  const [, stem, slash] = /^\^?((?:\/(?:[-\w]|\\\.)+)+)(\/\?)?\(\.\*\)\$?$/.exec(pattern) ?? [];
  if (!stem || !matchContains({ ...match, path: literalPath('prefix', stem.replaceAll('\\', '')) }, match))
    return pattern;
  if (slash) return `${stem}(?:/|$)(.*)`;
  return template === '$1' ? `${stem}(/.*)?` : pattern;
}

/** The match in parts with plain rewrites, where the regex only replaces a prefix. Few targets have any other kind. */
export function withPlainRewrites(match: Match, rewrite: RegexRewrite): { match: Match; rewrite?: Rewrite }[] {
  const [pattern, { template }] = [bySegments(rewrite, match), rewrite];
  // `/a/(.+)` is `/a/(.*)`, but for `/a/` itself.
  const stem = /^(.*)\(\.\+\)\$?$/s.exec(pattern)?.[1];
  const pieces =
    stem === undefined || patternProblem(stem)
      ? reducePattern(pattern, template)
      : [...reducePattern(stem), ...reducePattern(`${stem}(.*)`, template)];
  const parts: { match: Match; rewrite?: Rewrite }[] = [];
  for (const { path, rewrite: plain } of pieces) {
    if (path.kind === 'regex' || plain?.kind === 'regex' || (!plain && path.kind !== 'exact'))
      return [{ match, rewrite }];
    const piece = { ...match, path };
    if (matchContains(piece, match)) return [...parts, { match, rewrite: plain }];
    const shared = intersectMatches(piece, match);
    if (shared) parts.push({ match: shared, rewrite: plain });
    else if (matchesOverlap(piece, match)) return [{ match, rewrite }];
  }
  return [...parts, { match }];
}
