import { remember } from '../../base/collections.ts';
import { type Condition, conditionHolds, type HostMatch, hostKey } from '../../ir/match.ts';
import type { Balancer, Listener, Model, Rule, Site } from '../../ir/model.ts';
import { type Normalisation, normalise } from '../../ir/normalisation.ts';
import { HostMap } from '../host-map.ts';
import { HostRules, RuleIndex } from '../rule-index.ts';
import type { Probe } from './request.ts';

/** What a request has for the subject of a condition. Of a repeated query parameter, the first counts. */
export function subjectValue({ on, name }: Condition, probe: Probe): string | undefined {
  if (on === 'method') return probe.method;
  return on === 'header'
    ? probe.headers.get(name.toLowerCase())
    : (new URLSearchParams(probe.query).get(name) ?? undefined);
}

export function passesConditions({ match }: Rule, probe: Probe): boolean {
  return match.conditions.every((condition) => conditionHolds(condition, subjectValue(condition, probe)));
}

export function listenerOn(balancer: Balancer | undefined, { scheme, port }: Pick<Probe, 'scheme' | 'port'>) {
  return balancer?.listeners.find((listener) => listener.port === port && listener.scheme === scheme);
}

/** Finds the rule that takes a request. It knows no dialect: the first match wins. */
export class Simulator {
  private readonly balancersByHost = new HostMap<{ host: HostMatch; balancers: Balancer[] }>();
  private readonly indexes = new Map<Listener, RuleIndex>();
  private readonly sites = new Map<Listener, HostMap<Site>>();

  constructor(readonly model: Model) {
    for (const balancer of model.balancers) {
      for (const { rules } of balancer.listeners) {
        for (const { match, handler } of rules) {
          if (handler.action.kind === 'no-route') continue;
          const { host } = match;
          const { balancers } = this.balancersByHost.at(host, () => ({ host, balancers: [balancer] }));
          if (balancers.at(-1) !== balancer) balancers.push(balancer);
        }
      }
    }
  }

  get hosts(): HostMatch[] {
    return this.balancersByHost.hosts;
  }

  /** Whether it is one of `hosts`. */
  names(host: HostMatch): boolean {
    return this.balancersByHost.has(host);
  }

  /** The balancers that name a host most closely: where its DNS record would point. */
  serving(host: string): Balancer[] {
    return [...(this.balancersByHost.covering({ kind: 'exact', value: host })[0]?.balancers ?? [])];
  }

  /** Whether more than one balancer has a rule for a host, or for a wildcard that covers it. */
  isShared(host: HostMatch): boolean {
    const covering = this.balancersByHost.covering(host);
    const [first] = covering[0]?.balancers ?? [];
    return !!first && covering.some(({ balancers }) => balancers.length > 1 || balancers[0] !== first);
  }

  /** The host match by which `serving` knows a host. */
  closestMatch(host: string): HostMatch | undefined {
    return this.balancersByHost.covering({ kind: 'exact', value: host })[0]?.host;
  }

  /** The balancers that serve `a.example.com` by a broad `match`, such as `*.example.com`, though others name it. */
  servingBy(match: HostMatch, host: string): Balancer[] {
    const covering = this.balancersByHost.covering({ kind: 'exact', value: host });
    const at = covering.findIndex((entry) => hostKey(entry.host) === hostKey(match));
    if (at <= 0) return [];
    const closer = new Set(covering.slice(0, at).flatMap(({ balancers }) => balancers));
    return covering[at]?.balancers.filter((balancer) => !closer.has(balancer)) ?? [];
  }

  index(listener: Listener): RuleIndex {
    return remember(this.indexes, listener, () => new RuleIndex(listener.rules));
  }

  rulesFor(listener: Listener | undefined, host: string): HostRules {
    return listener ? this.index(listener).forHost(host) : new HostRules();
  }

  winner(balancer: Balancer | undefined, probe: Probe): Rule | undefined {
    const forHost = (host: string) =>
      this.rulesFor(listenerOn(balancer, probe), host)
        .forPath(normalise(probe.path, balancer?.normalisation))
        .filter((rule) => passesConditions(rule, probe));
    if (!probe.serverName) return forHost(probe.host)[0];
    // Passthrough never sees the Host header.
    const passesThrough = ({ handler }: Rule) => handler.action.kind === 'passthrough';
    const [byName] = forHost(probe.serverName);
    return byName && passesThrough(byName) ? byName : forHost(probe.host).find((rule) => !passesThrough(rule));
  }

  site(listener: Listener, host: string): Site | undefined {
    const sites = remember(this.sites, listener, () => siteMap(listener));
    return sites.covering({ kind: 'exact', value: host })[0];
  }
}

export function siteMap({ sites }: Pick<Listener, 'sites'>): HostMap<Site> {
  const map = new HostMap<Site>();
  for (const site of sites) map.at(site.host, () => site);
  return map;
}

/** The request as a rule's action sees it. */
export function asForwarded(probe: Probe, rule: Rule | undefined, normalisation: Normalisation | undefined): Probe {
  return rule?.rewrite || normalisation?.forwardsNormalForm
    ? { ...probe, path: normalise(probe.path, normalisation) }
    : probe;
}
