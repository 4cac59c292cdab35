// Load balancers that come to share an address: the rules of one must not serve what another protected.

import { withCopiesFor, withRules } from '../analysis/edit-rules.ts';
import { HostMap, hostSet } from '../analysis/host-map.ts';
import { RuleIndex } from '../analysis/rule-index.ts';
import { listenerOn } from '../analysis/simulate/simulator.ts';
import { groupBy, uniqueBy } from '../base/collections.ts';
import { hasGuard } from '../ir/guards.ts';
import { anyPath, type HostMatch, hostContains, hostKey } from '../ir/match.ts';
import { type Balancer, isUpgrade, type Listener, plainHandler, type Rule, rulesOf, serves } from '../ir/model.ts';

const http = { scheme: 'http', port: 80 } as const;

const isPrivate = (balancer: Balancer) =>
  rulesOf(balancer).some(({ handler }) => hasGuard(handler.guards, 'private-network'));

const namedHosts = (balancer: Balancer) =>
  uniqueBy(
    rulesOf(balancer).flatMap(({ match: { host } }) => (host.kind === 'exact' ? host : [])),
    hostKey,
  );

/** Another balancer's rule for a narrower host would sort before a protected rule, on a host that this one names. */
function repeatedOn(naming: HostMap<Set<Balancer>>, source: Balancer, balancer: Balancer): Balancer {
  const isContested = (host: HostMatch) => naming.covering(host).some((all) => all.size > Number(all.has(source)));
  const own = namedHosts(balancer).filter(isContested);
  if (own.length === 0) return balancer;
  const hosts = hostSet(own);
  const copies = (rule: Rule) =>
    withCopiesFor(
      hosts.overlapping(rule.match.host).map((host) => ({ host })),
      rule,
    );
  return withRules(balancer, ({ rules }) =>
    rules.flatMap((rule) => (rule.handler.guards.length > 0 || isUpgrade(rule) ? copies(rule) : rule)),
  );
}

/** DNS kept plain HTTP for a host that is served over HTTPS from another balancer's `*.example.com`. A barrier now does. */
function withBarriers(shared: ReadonlySet<string>, broad: RuleIndex, balancer: Balancer): Balancer {
  const plain: Listener = listenerOn(balancer, http) ?? { ...http, rules: [], sites: [] };
  const own = new RuleIndex(plain.rules);
  const ownRules = new Set(plain.rules);
  const secure = listenerOn(balancer, { scheme: 'https', port: 443 })?.rules ?? [];
  const exposed = secure.filter(({ match, handler }) => {
    if (match.host.kind !== 'exact' || shared.has(hostKey(match.host)) || !serves(handler.action)) return false;
    return own.containing(match).length === 0 && broad.overlapping(match).some(({ rule }) => !ownRules.has(rule));
  });
  if (exposed.length === 0) return balancer;
  const barriers = uniqueBy(exposed, ({ match }) => hostKey(match.host)).map(({ match: { host }, handler }) => ({
    match: { host, path: anyPath, conditions: [] },
    handler: plainHandler(handler.origin, handler.app, { kind: 'no-route' }),
  }));
  // Its own broader rules still hold on those hosts, ahead of the barrier.
  const hosts = barriers.map(({ match }) => match);
  const copied = plain.rules.flatMap((rule) =>
    withCopiesFor(
      hosts.filter(({ host }) => hostContains(rule.match.host, host)),
      rule,
    ),
  );
  const others = balancer.listeners.filter((listener) => listener !== plain);
  return { ...balancer, listeners: [{ ...plain, rules: [...copied, ...barriers] }, ...others] };
}

/** The same balancers, ready to be merged. The private ones come first, since the first keeps a match that two serve. */
export function keptApart(balancers: readonly Balancer[]): Balancer[] {
  const byHost = groupBy(balancers.flatMap(namedHosts), hostKey);
  const shared = new Set([...byHost].flatMap(([key, naming]) => (naming.length > 1 ? key : [])));
  const naming = new HostMap<Set<Balancer>>();
  for (const balancer of balancers)
    for (const { match } of rulesOf(balancer))
      if (match.host.kind !== 'any') naming.at(match.host, () => new Set()).add(balancer);
  const plain = balancers.flatMap((balancer) => listenerOn(balancer, http)?.rules ?? []);
  const broad = new RuleIndex(
    plain.filter(({ match, handler }) => match.host.kind !== 'exact' && serves(handler.action)),
  );
  const inOrder = [...balancers.filter(isPrivate), ...balancers.filter((balancer) => !isPrivate(balancer))];
  return inOrder.map((balancer) => repeatedOn(naming, balancer, withBarriers(shared, broad, balancer)));
}
