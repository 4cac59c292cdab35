// A match in Traefik's words: as an HTTPRoute has it, and as the rule of a router.

import {
  type Condition,
  type HostMatch,
  isAnyPath,
  type Match,
  type PathMatch,
  pathPattern,
  quotePattern,
} from '../../../src/kit/matching.ts';
import { argument } from '../rules/parse.ts';
import { anchored, asMatched, dotMatchesAll } from '../rules/patterns.ts';

/** Traefik matches the decoded path, in which a dot would stop at the line feed that `%0A` stands for. */
function pathRegex(path: PathMatch): string {
  const pattern = anchored(asMatched(pathPattern(path), quotePattern)).replace(/(?<!\\)\.\*\$$/, '');
  return pattern.replace(/\\.|\[[^\]]*\]/g, '').includes('.') ? `${dotMatchesAll}${pattern}` : pattern;
}

/** Regexes are anchored, since Traefik finds them anywhere in a text. */
export function asStandard({ host, path, conditions }: Match): Match {
  const isLiteral = path.kind === 'exact' || path.kind === 'prefix';
  return {
    host,
    path: isLiteral ? path : { kind: 'regex', value: pathRegex(path) },
    conditions: conditions.map((test) => (test.regex ? { ...test, value: anchored(test.value) } : test)),
  };
}

const call = (name: string, ...values: string[]) => `${name}(${values.map(argument).join(', ')})`;

function hostMatcher({ kind, value }: HostMatch, name: 'Host' | 'HostSNI'): string {
  return kind === 'exact' ? call(name, value) : call(`${name}Regexp`, `^.+\\.${quotePattern(value)}$`);
}

function pathMatcher(path: PathMatch): string {
  const { kind, value } = path;
  if (kind === 'regex') return call('PathRegexp', pathRegex(path));
  if (kind === 'exact') return call('Path', value);
  if (kind === 'starts-with' || isAnyPath(path)) return call('PathPrefix', value);
  return `(${call('Path', value)} || ${call('PathPrefix', `${value}/`)})`;
}

function conditionMatcher({ on, name, value, regex }: Condition): string {
  if (on === 'method') return call('Method', value);
  const matcher = on === 'header' ? 'Header' : 'Query';
  return regex || !value ? call(`${matcher}Regexp`, name, anchored(value)) : call(matcher, name, value);
}

export function routerRule({ host, path, conditions }: Match): string {
  const hosts = host.kind === 'any' ? [] : [hostMatcher(host, 'Host')];
  const paths = isAnyPath(path) && hosts.length > 0 ? [] : [pathMatcher(path)];
  return [...hosts, ...paths, ...conditions.map(conditionMatcher)].join(' && ');
}

export const serverNameRule = (host: HostMatch) =>
  host.kind === 'any' ? call('HostSNI', '*') : hostMatcher(host, 'HostSNI');
