import type { LiftContext } from '../../src/dialect/lift-context.ts';
import { anyPath, literalPath } from '../../src/ir/match.ts';
import { type PathRule, reducePattern } from '../../src/ir/regex/reduce.ts';
import { looksLikePattern, starsAsRegex, unreadableCover } from '../shared/ingress/patterns.ts';
import type { IngressPath } from '../shared/ingress/read.ts';
import { ncpFindings } from './findings.ts';
import { readPattern } from './patterns.ts';
import { rewriteUnderPrefix, typeRanks } from './profile.ts';
import type { NcpIngress } from './read.ts';
import { ncpSettings } from './settings.ts';

/** What one entry of `paths` matches. It ranks by how it was written, whatever a regex reduces to. */
export interface PathReading {
  readonly rules: readonly PathRule[];
  readonly typeRank: number;
  /** 0 for an entry with no path. */
  readonly length: number;
  /** `rules` are all that the pattern might match. */
  readonly isUnreadable?: boolean;
}

function regexOf(entry: IngressPath, { usesRegex }: NcpIngress, context: LiftContext): string | undefined {
  const { type, path, origin } = entry;
  const isRegex = usesRegex && type === 'ImplementationSpecific';
  const isMisread = isRegex ? path.endsWith('/*') : type !== 'Exact' && looksLikePattern(path);
  if (isMisread && context.settings.of(ncpSettings).legacyPaths) return starsAsRegex(path);
  if (isMisread) {
    const cause = path.endsWith('/*')
      ? 'A final /* has not been a wildcard since NCP 2.5.1.'
      : type === 'Prefix'
        ? 'A Prefix path is literal, even with ncp/use-regex.'
        : 'It is compared as it is written; ncp/use-regex is probably missing.';
    context.report(ncpFindings['ncp-pattern-is-literal'], origin.get('path'), { cause, detail: path });
  }
  return isRegex ? path : undefined;
}

export function readPath(entry: IngressPath, ingress: NcpIngress, context: LiftContext): PathReading {
  const { type, path, origin } = entry;
  const assume = (cause: string) =>
    context.report(ncpFindings['ncp-behaviour-assumed'], origin, { cause, detail: path });
  if (ingress.sslMode === 'passthrough') {
    if (path) assume('Passthrough forbids a path. The rule was read as taking its whole host.');
    return { rules: [{ path: anyPath }], typeRank: typeRanks.regex, length: 0 };
  }
  const target = ingress.rewriteTarget;
  const regex = path ? regexOf(entry, ingress, context) : undefined;
  if (regex !== undefined) {
    const pattern = readPattern(regex);
    const cover = unreadableCover(pattern, entry, context);
    const rules = cover ? [{ path: cover }] : reducePattern(pattern, target);
    return { rules, typeRank: typeRanks.regex, length: regex.length, isUnreadable: !!cover };
  }
  const fixed = target?.replace(/\$\d/g, '');
  if (fixed !== target)
    assume('The rewrite target names a group, and this path is no regex. The group was read as empty.');
  else if (target && type === 'Prefix') assume(rewriteUnderPrefix);
  const rewrite = fixed === undefined ? undefined : { kind: 'full' as const, path: fixed };
  if (!path) return { rules: [{ path: anyPath, rewrite }], typeRank: typeRanks.regex, length: 0 };
  const literal =
    type === 'Prefix' ? literalPath('starts-with', path.replace(/\/?$/, '/')) : literalPath('exact', path);
  return { rules: [{ path: literal, rewrite }], typeRank: typeRanks[literal.kind], length: literal.value.length };
}
