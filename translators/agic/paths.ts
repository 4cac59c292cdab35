// An Ingress's path as Application Gateway's pattern: literal text in any case, perhaps with a final `*`.
// https://learn.microsoft.com/azure/application-gateway/url-route-overview#pathpattern
import { type LiteralPath, literalPath, type Rewrite } from '../../src/kit/matching.ts';
import type { IngressPath } from '../shared/ingress/read.ts';

/** Such a path is its listener's default, even if it is Exact. */
export const isCatchAll = ({ path }: IngressPath) => path === '' || path === '/' || path === '/*';

/** A Prefix only gains a `*`, so `/a` takes `/ab` too, although AGIC's guide says that it does not. */
export function patternOf({ path, type }: IngressPath): string {
  if (type === 'Exact') return path.replace(/\*$/, '');
  return type === 'Prefix' && !path.endsWith('*') ? `${path}*` : path;
}

export const isRefused = (listed: IngressPath) => /[?#]|\*./s.test(patternOf(listed));

export function matchOf(pattern: string): LiteralPath {
  return pattern.endsWith('*')
    ? literalPath('starts-with', pattern.slice(0, -1), true)
    : literalPath('exact', pattern, true);
}

/** https://learn.microsoft.com/azure/application-gateway/configuration-http-settings#override-backend-path */
export function overridePath({ kind, value: strip }: LiteralPath, written: string): Rewrite | undefined {
  const insert = written.replace(/^\/?/, '/');
  if (kind === 'exact') return { kind: 'full', path: insert };
  if (strip === insert) return undefined;
  return { kind: 'prefix', strip, insert, swallowsSlash: insert.endsWith('/') && !strip.endsWith('/') };
}
