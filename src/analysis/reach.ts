// Which apps each object of the input bears on, as far as the model shows it.

import { groupBy, remember, unique } from '../base/collections.ts';
import { hostText } from '../ir/match.ts';
import { backendsOf, type Handler, type Model, rulesOf, type Site } from '../ir/model.ts';
import type { Manifest } from '../source/manifest.ts';
import { manifestOf, type Origin } from '../source/origin.ts';
import { HostMap } from './host-map.ts';

export interface Reach {
  /** The other objects that shape its requests: policies, Services, load balancers. */
  readonly objects: Set<Manifest>;
  /** Where those objects give it a certificate. */
  readonly sites: Set<Origin>;
}

function originsOf({ origin, guards, extras, action }: Handler): (Origin | undefined)[] {
  const ofBackends = backendsOf(action).flatMap((backend) => [
    backend.service?.object,
    backend.tls?.origin,
    ...[...Object.values(backend.traits), ...backend.extras].map((setting) => setting?.origin),
  ]);
  return [origin, ...[...guards, ...extras].map((part) => part.origin), ...ofBackends];
}

/** By each routing object that has a rule, the hosts and wildcards that it names. */
export function hostsOf({ balancers }: Model): Map<Manifest, string[]> {
  const rules = balancers.flatMap(rulesOf).filter(({ handler }) => handler.action.kind !== 'no-route');
  return new Map(
    Array.from(
      groupBy(rules, ({ handler }) => manifestOf(handler.app.origin)),
      ([app, own]) => [app, unique(own.flatMap(({ match }) => hostText(match.host) ?? [])).sort()],
    ),
  );
}

/** For each routing object that has a rule. */
export function reachOf({ balancers }: Model): Map<Manifest, Reach> {
  const apps = new Map<Manifest, Reach>();
  for (const balancer of balancers) {
    const seen = new Set<Handler>();
    const shared = [balancer.app?.origin, ...balancer.extras.map(({ origin }) => origin)];
    for (const { rules, sites } of balancer.listeners) {
      const sitesByHost = new HostMap<Site>();
      for (const site of sites) sitesByHost.at(site.host, () => site);
      for (const { match, handler } of rules) {
        const app = manifestOf(handler.app.origin);
        // A `no-route` rule belongs to no app: it only keeps requests from the rules below it.
        if (handler.action.kind === 'no-route') continue;
        const reach = remember(apps, app, (): Reach => ({ objects: new Set(), sites: new Set() }));
        const [site] = sitesByHost.covering(match.host);
        const origins = seen.has(handler) ? [site?.origin] : [site?.origin, ...shared, ...originsOf(handler)];
        seen.add(handler);
        if (site?.origin && manifestOf(site.origin) !== app) reach.sites.add(site.origin);
        for (const origin of origins) if (origin && manifestOf(origin) !== app) reach.objects.add(manifestOf(origin));
      }
    }
  }
  return apps;
}
