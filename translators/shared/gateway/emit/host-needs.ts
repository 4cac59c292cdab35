// The listeners that each host needs on the Gateway that serves it.
import { groupBy, none, remember, sortedBy, unique } from '../../../../src/kit/base.ts';
import type { Balancer, Listener, Rule, Site } from '../../../../src/kit/ir.ts';
import { anyHost, HostMap, type HostMatch, hostKey, hostText, siteMap } from '../../../../src/kit/matching.ts';
import type { OutputListener } from '../hooks.ts';

export type RequiredListener = Omit<OutputListener, 'name' | 'rules'>;

export interface HostNeeds {
  readonly host: HostMatch;
  rules: readonly Rule[];
  /** One for each `endpointOf`. */
  listeners: readonly RequiredListener[];
  site?: Site;
  /** The hosts above it, whose rules go to its Gateway too. */
  broader: readonly HostNeeds[];
  /** Where it has no listener and falls to a broader host's rules: the listener that it needs on a Gateway without that host. */
  inherited: readonly { readonly from: HostNeeds; readonly listener: RequiredListener }[];
}

/** One Gateway cannot have two listeners with the same port and hostname. */
export function endpointOf({ port, host }: Pick<RequiredListener, 'port' | 'host'>): string {
  return `${port} ${hostText(host) ?? ''}`;
}

export const namespacesOf = (hosts: readonly HostNeeds[]) =>
  unique(hosts.flatMap(({ rules }) => rules.map(({ handler }) => handler.app.namespace))).sort();

export function protocolOf({ handler }: Rule, { scheme }: Listener): RequiredListener['protocol'] {
  return handler.action.kind === 'passthrough' ? 'TLS' : scheme === 'http' ? 'HTTP' : 'HTTPS';
}

function addNeeds(listener: Listener, hosts: Map<string, HostNeeds>): void {
  const { port } = listener;
  const sites = siteMap(listener);
  const entryFor = (host: HostMatch) =>
    remember(
      hosts,
      hostKey(host),
      (): HostNeeds => ({ host, rules: none, listeners: none, site: undefined, broader: none, inherited: none }),
    );
  const addListener = (needs: HostNeeds, required: RequiredListener) => {
    const isAlike = (held: RequiredListener) => held.port === port && hostText(held.host) === hostText(required.host);
    if (!needs.listeners.some(isAlike)) needs.listeners = needs.listeners.concat(required);
  };
  const plain: RequiredListener = { port, protocol: 'HTTP', host: anyHost, site: undefined };
  for (const rules of groupBy(listener.rules, ({ match }) => hostKey(match.host)).values()) {
    const needs = entryFor(rules[0].match.host);
    needs.rules = needs.rules.concat(rules);
    for (const rule of rules) {
      const { host } = rule.match;
      const protocol = protocolOf(rule, listener);
      const site = protocol === 'HTTPS' ? sites.covering(host)[0] : undefined;
      needs.site ??= site;
      // A `no-route` rule keeps broader routes off its host, which takes a listener for that host alone.
      // Otherwise all HTTP hosts share one listener, and HTTPS hosts one for each certificate.
      if (protocol === 'TLS' || (rule.handler.action.kind === 'no-route' && (site || protocol === 'HTTP')))
        addListener(needs, { port, protocol, host, site });
      else if (protocol === 'HTTP') addListener(needs, plain);
      else if (site) addListener(needs, { port, protocol, host: site.host, site });
    }
  }
  // A broad rule also serves hosts that have only a certificate of their own.
  for (const site of listener.sites)
    addListener(entryFor(site.host), { port, protocol: 'HTTPS', host: site.host, site });
}

function inherit(needs: HostNeeds): void {
  const ports = new Set(needs.listeners.map(({ port }) => port));
  // The closest host comes first.
  for (const from of needs.broader) {
    for (const listener of from.listeners) {
      if (ports.has(listener.port)) continue;
      ports.add(listener.port);
      needs.inherited = [...needs.inherited, { from, listener }];
    }
  }
}

const tiers = { any: 0, 'many-labels': 1, 'one-label': 1, exact: 2 };

/** The order in which hosts are written. */
export const hostOrder = ({ host }: HostNeeds) => `${tiers[host.kind]}${host.value}`;

/** The broadest hosts first, so that they land on the first Gateway. The others by namespace, which keeps a team's together. */
export function fillingOrder(needs: HostNeeds): string {
  const { host, rules } = needs;
  return host.kind === 'exact'
    ? `${tiers.exact}${rules[0]?.handler.app.namespace ?? ''} ${host.value}`
    : hostOrder(needs);
}

/** In `hostOrder`. */
export function needsByHost({ listeners }: Balancer): HostNeeds[] {
  const hosts = new Map<string, HostNeeds>();
  for (const listener of listeners) addNeeds(listener, hosts);
  const byHost = new HostMap<HostNeeds>();
  for (const needs of hosts.values()) byHost.at(needs.host, () => needs);
  for (const needs of hosts.values()) {
    const covering = byHost.covering(needs.host);
    if (covering.length === 1) continue;
    needs.broader = covering.filter((other) => other !== needs);
    inherit(needs);
  }
  return sortedBy(hosts.values(), hostOrder);
}
