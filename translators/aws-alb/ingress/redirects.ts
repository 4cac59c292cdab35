// A redirect keeps each part of the URL that it does not name, the port included.
// https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/v3.5.0/pkg/ingress/rule_optimizer.go

import { defaultPorts, type Redirect } from '../../../src/kit/ir.ts';
import { type HostMatch, isDnsName, type Rewrite } from '../../../src/kit/matching.ts';
import type { Conditions } from './conditions.ts';
import type { Port } from './group.ts';
import type { RedirectConfig } from './schemas.ts';

/** The controller leaves such a rule out, which is how `actions.ssl-redirect` stays off the HTTPS listener. */
export function loops(
  config: RedirectConfig,
  { hosts, paths, hasRegexPath }: Conditions,
  { scheme, port }: Port,
): boolean {
  const keeps = (value: string | undefined, same: string, ...others: readonly string[]) =>
    value === undefined || value === same || others.includes(value);
  return (
    !hasRegexPath &&
    keeps(config.host, '#{host}', ...hosts) &&
    keeps(config.path, '/#{path}', ...paths) &&
    keeps(config.port, '#{port}', String(port)) &&
    keeps(config.protocol, '#{protocol}', scheme.toUpperCase()) &&
    keeps(config.query, '#{query}')
  );
}

/** `#{path}` is the path without its first slash. `null`: the IR cannot say it. */
export function redirectPath({ path = '/#{path}' }: RedirectConfig): Rewrite | undefined | null {
  const [before = '', after, ...more] = path.split('#{path}');
  if (more.length > 0 || !before.startsWith('/') || /#\{|\$/.test(before + (after ?? ''))) return null;
  if (after === undefined) return { kind: 'full', path };
  if (after) return { kind: 'regex', pattern: '/(.*)', template: `${before}$1${after}` };
  return before === '/' ? undefined : { kind: 'prefix', strip: '/', insert: before };
}

/** Nothing if its host or its query depends on the request in a way that the IR cannot say. */
export function redirectFor(config: RedirectConfig, matched: HostMatch, listener: Port): Redirect | undefined {
  const { host: template = '#{host}', query = '#{query}', protocol } = config;
  const filled = matched.kind === 'exact' ? template.replaceAll('#{host}', matched.value) : template;
  const host = template === '#{host}' ? undefined : filled.toLowerCase();
  if ((host !== undefined && !isDnsName(host)) || (query !== '' && query !== '#{query}')) return undefined;
  const scheme = protocol === 'HTTP' ? 'http' : protocol === 'HTTPS' ? 'https' : undefined;
  const port = Number(config.port) || listener.port;
  const isImplied = port === (scheme ? defaultPorts[scheme] : listener.port);
  const status = config.statuscode === 'HTTP_301' ? 301 : 302;
  return {
    kind: 'redirect',
    status,
    scheme,
    host,
    port: isImplied ? undefined : port,
    dropsQuery: query === '' || undefined,
  };
}
