// Which apps each object of the input bears on, as far as the model shows it.

import { remember } from '../base/collections.ts';
import { hostText } from '../ir/match.ts';
import { backendsOf, type Handler, type Model, type Site } from '../ir/model.ts';
import type { Manifest } from '../source/manifest.ts';
import { manifestOf, type Origin } from '../source/origin.ts';
import { HostMap } from './host-map.ts';

export interface Reach {
  /** The hosts and wildcards that the app's rules name. */
  readonly hosts: Set<string>;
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
        const reach = remember(apps, app, (): Reach => ({ hosts: new Set(), objects: new Set(), sites: new Set() }));
        const host = hostText(match.host);
        if (host) reach.hosts.add(host);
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
