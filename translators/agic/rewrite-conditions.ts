// The conditions of a rewrite rule, and which of them a listener or a path already settles.
// https://learn.microsoft.com/azure/application-gateway/rewrite-http-headers-url#rewrite-conditions
import { uniqueBy } from '../../src/kit/base.ts';
import { defaultPorts, type Scheme } from '../../src/kit/ir.ts';
import type { Field } from '../../src/kit/manifests.ts';
import {
  anyHost,
  type HostMatch,
  type LiteralPath,
  literalPath,
  matchesOverlap,
  matchesPattern,
  type PathMatch,
  pathContains,
  pathKey,
  patternProblem,
  reducePattern,
} from '../../src/kit/matching.ts';

export interface RewriteCondition {
  /** In lower case. */
  readonly variable: string;
  /** For the whole value, since the gateway looks for the written one anywhere. Absent if it is not RE2. */
  readonly pattern: string | undefined;
  readonly negate: boolean;
  /** Of a condition on the path: plain paths that the pattern matches from their start. */
  readonly regions: readonly LiteralPath[];
  /** It matches no other path. */
  readonly isComplete: boolean;
}

export interface Address {
  readonly scheme: Scheme;
  readonly host: HostMatch;
  readonly port: number;
}

/** The requests of a path, less those of the paths that are tried `earlier`. */
export interface Piece {
  readonly path: LiteralPath;
  readonly earlier: readonly LiteralPath[];
}

export const isOnPath = ({ variable }: RewriteCondition) => variable === 'var_uri_path';

export const fromStart = (pattern: string) => pattern.replace(/^(\(\?i\))?\.\*\?/, '$1');

export function readCondition(condition: Field): RewriteCondition {
  const variable = (condition.get('variable').string() ?? '').toLowerCase();
  const written = condition.get('pattern').string() ?? '';
  const [ignoreCase, negate = false] = [condition.get('ignoreCase').boolean(), condition.get('negate').boolean()];
  const isAnchored = written.startsWith('^') && !written.replace(/\([^()]*\)/g, '').includes('|');
  const whole = `${ignoreCase ? '(?i)' : ''}${isAnchored ? '' : '.*?'}(?:${written}).*`;
  const pattern = patternProblem(written) || patternProblem(whole) ? undefined : whole;
  const read = { variable, pattern, negate, regions: [], isComplete: false };
  if (!pattern || !isOnPath(read)) return read;
  const regions = reducePattern(fromStart(pattern)).flatMap(({ path }) => (path.kind === 'regex' ? [] : path));
  return { ...read, regions, isComplete: isAnchored && regions.length > 0 };
}

function valueAt({ scheme, host, port }: Address, variable: string): string | undefined {
  if (variable === 'var_request_scheme') return scheme;
  if (host.kind !== 'exact') return undefined;
  if (variable === 'var_host') return host.value;
  if (variable === 'http_req_host') return port === defaultPorts[scheme] ? host.value : `${host.value}:${port}`;
  return undefined;
}

/** Whether it holds for all the requests to an address, or for none. */
export function holdsAt(address: Address, { variable, pattern, negate }: RewriteCondition): boolean | undefined {
  const value = valueAt(address, variable);
  return value === undefined || !pattern ? undefined : matchesPattern(pattern, value) !== negate;
}

const overlap = (a: PathMatch, b: PathMatch) =>
  matchesOverlap({ host: anyHost, path: a, conditions: [] }, { host: anyHost, path: b, conditions: [] });

/** The like, for a piece of a path. */
export function holdsOn({ path, earlier }: Piece, condition: RewriteCondition): boolean | undefined {
  const { pattern, negate, regions, isComplete } = condition;
  if (!pattern || !isOnPath(condition)) return undefined;
  if (regions.some((region) => pathContains(region, path))) return !negate;
  const isGone = (region: LiteralPath) =>
    !overlap(region, path) || earlier.some((taken) => pathContains(taken, region));
  if (isComplete) return regions.every(isGone) ? negate : undefined;
  const matched: PathMatch = { kind: 'regex', value: pattern };
  // Comparing a regex with a path is slow, so the plain cases go first.
  if (matchesPattern(pattern, path.value)) return pathContains(matched, path) ? !negate : undefined;
  const mayFollow = path.kind !== 'exact' && fromStart(pattern) !== pattern;
  return mayFollow || overlap(matched, path) ? undefined : negate;
}

/** Cuts from a path the parts on which conditions surely hold, so that plain rewrites can serve those. */
export function piecesOf(path: LiteralPath, conditions: readonly RewriteCondition[]): Piece[] {
  const asWritten = literalPath(path.kind, path.value);
  const parts = conditions
    .filter((condition) => holdsOn({ path, earlier: [] }, condition) === undefined)
    .flatMap(({ regions }) => regions)
    .flatMap((region) => (pathContains(path, region) ? region : pathContains(region, asWritten) ? asWritten : []));
  const paths = uniqueBy([...parts.sort((a, b) => b.value.length - a.value.length), path], pathKey);
  return paths.map((one, index) => ({ path: one, earlier: paths.slice(0, index) }));
}
