// The middlewares that change a path: https://github.com/traefik/traefik/tree/v3.7.1/pkg/middlewares

import type { HeaderEdit } from '../../../src/kit/ir.ts';
import type { Field } from '../../../src/kit/manifests.ts';
import {
  fromReplacement,
  literalPath,
  matchesOverlap,
  type PathMatch,
  pathContains,
  pathMatches,
  patternProblem,
  type Rewrite,
  reducePattern,
} from '../../../src/kit/matching.ts';
import { asSent, templateOf, textsOf } from '../rules/patterns.ts';
import { opaqueMiddleware, type Piece, refused, type Step } from './step.ts';

type Change = Pick<Piece, 'rewrite' | 'stripped'> & { readonly path: PathMatch };

export const onPath = (piece: Piece, path: PathMatch): Piece => ({ ...piece, match: { ...piece.match, path } });

/** Gives each change its share of a piece. Nothing if one takes a share that no match can say. */
function divided(piece: Piece, changesOf: (path: PathMatch) => readonly Change[]): Piece[] | undefined {
  const pieces: Piece[] = [];
  const { match } = piece;
  for (const { path, ...change } of changesOf(match.path)) {
    if (pathContains(path, match.path)) return [...pieces, { ...piece, ...change }];
    if (pathContains(match.path, path)) pieces.push({ ...onPath(piece, path), ...change });
    else if (matchesOverlap(match, { ...match, path })) return undefined;
  }
  return [...pieces, piece];
}

/** Traefik puts a slash before what is left, if that has none. */
function stripping(prefix: string, path: PathMatch): Rewrite {
  if (prefix.endsWith('/')) return { kind: 'prefix', strip: prefix, insert: '/' };
  const endsSegment = pathContains(literalPath('prefix', prefix), path);
  return { kind: 'prefix', strip: prefix, ...(endsSegment ? { insert: '' } : { insert: '/', swallowsSlash: true }) };
}

function stripStep(prefixes: readonly string[], origin: Field): Step {
  const stripped = (prefix: string): HeaderEdit => ({
    origin,
    operation: 'set',
    name: 'X-Forwarded-Prefix',
    value: [prefix],
    isDefault: true,
  });
  const changes = prefixes
    .map((prefix) => asSent(prefix.trim()))
    .filter((prefix) => prefix.startsWith('/'))
    .map((prefix) => ({ prefix, path: literalPath('starts-with', prefix), stripped: stripped(prefix) }));
  const changesOf = (within: PathMatch) =>
    changes.map(({ prefix, ...change }) => ({
      ...change,
      rewrite: prefix === '/' ? undefined : stripping(prefix, within),
    }));
  return {
    otherwise: opaqueMiddleware(origin),
    route: (piece) => (piece.rewrite ? undefined : divided(piece, changesOf)),
  };
}

function stripPrefix(origin: Field): Step {
  return stripStep(origin.get('prefixes').strings(), origin);
}

function stripPrefixRegex(origin: Field): Step {
  const lists = origin
    .get('regex')
    .strings()
    .map((pattern) => textsOf(pattern.replace(/^\^/, '')));
  const isLiteral = lists.every((list) => list?.length === 1);
  return isLiteral
    ? stripStep(
        lists.flatMap((list) => list ?? []),
        origin,
      )
    : { guards: [opaqueMiddleware(origin)] };
}

function addPrefix(origin: Field): Step {
  const written = origin.get('prefix').string();
  if (!written) return refused(origin, 'Its addPrefix has no prefix.');
  const prefix = asSent(written).replace(/^\/?/, '/');
  const route = (piece: Piece): Piece[] | undefined => {
    const { rewrite = { kind: 'prefix', strip: '', insert: '' }, match } = piece;
    if (rewrite.kind === 'full') return [{ ...piece, rewrite: { kind: 'full', path: prefix + rewrite.path } }];
    if (rewrite.kind === 'regex') return undefined;
    const longer = { ...piece, rewrite: { ...rewrite, insert: prefix + rewrite.insert } };
    // What is left of the bare prefix is empty, and gets no slash.
    const isBare = piece.stripped && rewrite.insert === '/' && pathMatches(match.path, rewrite.strip);
    const bare: Piece = {
      ...onPath(piece, literalPath('exact', rewrite.strip)),
      rewrite: { kind: 'full', path: prefix },
    };
    return isBare ? [bare, longer] : [longer];
  };
  return { route, otherwise: opaqueMiddleware(origin) };
}

function replacePath(origin: Field): Step {
  const rewrite: Rewrite = { kind: 'full', path: origin.get('path').string() || '/' };
  origin.ignore();
  return { route: (piece) => [{ ...piece, rewrite }] };
}

/** `^/a(.*)$` to `/b$1`, which is how routeshift writes a new prefix. */
function prefixChange(pattern: string, replacement: string): Change[] | undefined {
  const [, start, slash] = /^\^((?:\\\W|[^\\.+*?()|[\]{}^$])*?)(\/\?)?\(\.\*\)\$?$/.exec(pattern) ?? [];
  const insert = /^((?:[^$]|\$\$)*)\$(?:1|\{1\})$/.exec(replacement)?.[1]?.replaceAll('$$', '$');
  const strip = start?.replace(/\\(.)/g, '$1');
  if (strip === undefined || insert === undefined) return undefined;
  return [
    {
      path: literalPath('starts-with', strip),
      rewrite: { kind: 'prefix', strip, insert, swallowsSlash: slash ? true : undefined },
    },
  ];
}

function replacePathRegex(origin: Field): Step {
  const [pattern = '', replacement = ''] = ['regex', 'replacement'].map((key) => origin.get(key).string()?.trim());
  if (patternProblem(pattern)?.includes('not valid'))
    return refused(origin, 'The regex of its replacePathRegex is not valid RE2.');
  const substitution = templateOf(replacement)
    ?.replaceAll('\\', '\\\\')
    .replace(/\$(\d)/g, '\\$1');
  const rewrite = substitution === undefined ? undefined : fromReplacement({ pattern, substitution });
  const [otherwise, prefix] = [opaqueMiddleware(origin), prefixChange(pattern, replacement)];
  const changes = prefix ?? (rewrite && reducePattern(rewrite.pattern, rewrite.template));
  if (!changes) return { guards: [otherwise] };
  const isPlain = changes.every(({ path }) => path.kind !== 'regex');
  const route = (piece: Piece) => {
    if (piece.rewrite) return undefined;
    const { path } = piece.match;
    const whole = prefix?.find((change) => pathContains(change.path, path))?.rewrite ?? rewrite;
    return (
      (isPlain && path.kind !== 'regex' && divided(piece, () => changes)) || (whole && [{ ...piece, rewrite: whole }])
    );
  };
  return { route, otherwise };
}

export const pathSteps = { stripPrefix, stripPrefixRegex, addPrefix, replacePath, replacePathRegex };
