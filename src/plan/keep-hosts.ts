// DNS sends a host to the load balancers that name it. If the plan leaves one of them no rule for that host, its clients
// go to another: one that names it too, or that has `*.example.com`.

import { withCopiesFor } from '../analysis/edit-rules.ts';
import { HostMap, hostSet } from '../analysis/host-map.ts';
import { listenerOn } from '../analysis/simulate/simulator.ts';
import { uniqueBy } from '../base/collections.ts';
import { anyHost, anyPath, type HostMatch, hostKey, type Match } from '../ir/match.ts';
import { type Listener, type Rule, rulesOf } from '../ir/model.ts';
import type { Fitting } from './fitting.ts';

const namesHost = ({ handler }: Rule) => handler.action.kind !== 'no-route';

/** A merged balancer has no other beside it. */
const hasOthers = ({ profile, source }: Fitting) => profile.balancers === 'many' && source.model.balancers.length > 1;

/** The live rules. Where only dead ones name a host, the broader rules are repeated for it. */
export function withHostsOfDead(live: readonly Rule[], { rules }: Listener, fitting: Fitting): readonly Rule[] {
  if (live.length === rules.length || !hasOthers(fitting)) return live;
  const named = new Set(live.filter(namesHost).map(({ match }) => hostKey(match.host)));
  const unnamed = new HostMap<Match>();
  for (const { match } of rules.filter(namesHost))
    if (!named.has(hostKey(match.host)) && fitting.source.isShared(match.host)) unnamed.at(match.host, () => match);
  return live.flatMap((rule) => withCopiesFor(unnamed.overlapping(rule.match.host), rule));
}

/** The fitted listeners, with a closed rule for each host that they have lost and another balancer would take. */
export function withLostHosts(listeners: readonly Listener[], fitting: Fitting): readonly Listener[] {
  const { balancer, source, profile } = fitting;
  if (!hasOthers(fitting) || !profile.actions.includes('error')) return listeners;
  const kept = hostSet(listeners.flatMap(({ rules }) => rules.filter(namesHost).map(({ match }) => match.host)));
  const { wildcard } = profile.hosts;
  const written = (host: HostMatch): HostMatch =>
    wildcard && host.kind !== 'exact' ? { kind: wildcard, value: host.value } : host;
  const lost = rulesOf(balancer).filter((rule) => {
    const { host } = rule.match;
    if (!namesHost(rule) || host.kind === 'any' || kept.covering(written(host)).length > 0) return false;
    return fitting.writableHost(written(host), anyHost) !== anyHost && source.isShared(host);
  });
  if (lost.length === 0) return listeners;
  const closed = uniqueBy(lost, ({ match }) => hostKey(written(match.host))).map(({ match: { host }, handler }) => ({
    match: { host: written(host), path: anyPath, conditions: [] },
    handler: fitting.closeAndReportRefusal(handler),
  }));
  const http = { scheme: 'http', port: 80 } as const;
  const plain = listenerOn({ ...balancer, listeners }, http) ?? { ...http, rules: [], sites: [] };
  return [{ ...plain, rules: [...plain.rules, ...closed] }, ...listeners.filter((listener) => listener !== plain)];
}
