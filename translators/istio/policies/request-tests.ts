// A policy's tests of the request, as parts of a match.
// https://github.com/istio/istio/blob/1.30.3/pilot/pkg/security/authz/model/generator.go

import { unique } from '../../../src/kit/base.ts';
import {
  anyHost,
  anyPath,
  type Condition,
  type HostMatch,
  isDnsName,
  literalPath,
  type Match,
  type PathMatch,
  parseHost,
  quotePattern,
} from '../../../src/kit/matching.ts';
import { either, type Proxies, type Truth, truth } from '../proxies.ts';
import { hostHeader, isUsualPort, type Port } from '../redirects.ts';
import { headerIn, keys, type Test } from './authorization.ts';

/** One value of a test: the requests that it takes, or else what can be told of those for a host. */
export type Atom = Match | ((host: HostMatch) => Truth);

export const everyRequest: Match = { host: anyHost, path: anyPath, conditions: [] };

/** A star counts only at one end. */
export function matchesValue(value: string, text: string): boolean {
  if (value.startsWith('*')) return text !== '' && text.endsWith(value.slice(1));
  return value.endsWith('*') ? text.startsWith(value.slice(0, -1)) : text === value;
}

function patternOf(value: string): string | undefined {
  if (value.startsWith('*')) return `.*${quotePattern(value.slice(1))}`;
  return value.endsWith('*') ? `${quotePattern(value.slice(0, -1))}.*` : undefined;
}

function pathsOf(values: readonly string[]): PathMatch[] {
  const listed = new Set(values);
  return values.flatMap((value): PathMatch | [] => {
    if (/\{\*\*?\}/.test(value)) {
      const [, directory] = /^([^{]*)\{\*\*\}$/.exec(value) ?? [];
      const parts = value
        .split(/(\{\*\*?\})/)
        .map((part) => (part === '{*}' ? '[^/]+' : part === '{**}' ? '.*' : quotePattern(part)));
      return directory ? literalPath('starts-with', directory) : { kind: 'regex', value: parts.join('') };
    }
    if (value === '*') return anyPath;
    if (value.startsWith('*')) return { kind: 'regex', value: patternOf(value) ?? '' };
    if (!value.startsWith('/')) return [];
    const isBare = (path: string) => /[^/*]$/.test(path) && listed.has(path) && listed.has(`${path}/*`);
    if (!value.endsWith('*')) return literalPath(isBare(value) ? 'prefix' : 'exact', value);
    return value.endsWith('/*') && isBare(value.slice(0, -2)) ? [] : literalPath('starts-with', value.slice(0, -1));
  });
}

function hostAtom(value: string, headerOf: (name: string) => string): Atom | [] {
  if (value === '*') return everyRequest;
  const [, name = '', port = ''] = /^(.*?)(:\d*\*?)?$/s.exec(value) ?? [];
  if (isDnsName(name.replace(/^\*\./, '')) && !(name.startsWith('*') && port.endsWith('*')))
    return matchesValue(value, headerOf(name.replace('*', 'a')))
      ? { ...everyRequest, host: parseHost(name, 'many-labels') }
      : [];
  return (host) => {
    if (host.kind === 'exact') return truth(matchesValue(value, headerOf(host.value)));
    if (!value.startsWith('*')) return value.endsWith('*') ? 'maybe' : 'no';
    const ending = headerOf(host.kind === 'any' ? '' : `.${host.value}`);
    return ending.endsWith(value.slice(1)) ? 'yes' : value.endsWith(ending) ? 'maybe' : 'no';
  };
}

const methods = ['GET', 'HEAD', 'POST', 'PUT', 'DELETE', 'CONNECT', 'OPTIONS', 'TRACE', 'PATCH'];
const having = (condition: Condition): Match => ({ ...everyRequest, conditions: [condition] });

/**
 * For a client that names the host as a browser does. If a match `refuses`, a host with no port or with the
 * listener's stands for every port, which is what its author meant.
 */
export function atomsOf({ key, values }: Test, listener: Port, proxies: Proxies, refuses: boolean): Atom[] {
  if (key === keys.path) return pathsOf(values).map((path) => ({ ...everyRequest, path }));
  if (key === keys.port) {
    const holds = either(proxies.podPorts(listener.port).map((port) => truth(values.map(Number).includes(port))));
    return [() => holds];
  }
  if (key === keys.serverName)
    return listener.scheme === 'http' ? [] : values.flatMap((value) => hostAtom(value, (name) => name));
  if (key === keys.host) {
    const isBare = (value: string) => isUsualPort(listener) || (refuses && !value.includes(':'));
    const meant = refuses ? unique(values.map((value) => value.replace(new RegExp(`:${listener.port}$`), ''))) : values;
    return meant.flatMap((value) =>
      hostAtom(value.toLowerCase(), (name) => (isBare(value) ? name : hostHeader(name, listener))),
    );
  }
  if (key === keys.method)
    return values.flatMap((value): Atom[] => {
      if (value === '*') return [everyRequest];
      const named = value.includes('*') ? methods.filter((method) => matchesValue(value, method)) : [value];
      // No target can match another method.
      return named.map((method) =>
        methods.includes(method)
          ? having({ on: 'method', name: '', value: method })
          : () => (refuses && /^[A-Z]+$/.test(method) ? 'maybe' : 'no'),
      );
    });
  return values.map((value) => {
    const pattern = patternOf(value);
    return having({
      on: 'header',
      name: headerIn(key) ?? '',
      value: pattern ?? value,
      ...(pattern && { regex: true }),
    });
  });
}
