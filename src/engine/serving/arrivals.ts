// What the checks of this folder need of the output. It is gathered batch by batch, and holds on to no batch's objects.

import { siteMap } from '../../analysis/simulate/simulator.ts';
import { addIfNew, append, remember, unique } from '../../base/collections.ts';
import { asObject, type Json, valueAt } from '../../base/json.ts';
import { type HostMatch, hostText } from '../../ir/match.ts';
import type { Balancer, Handler, Listener, Model, Site } from '../../ir/model.ts';
import type { Dialect } from '../../kit/contract.ts';
import type { Emitted } from '../../plan/emit-context.ts';
import type { Bundle } from '../../source/bundle.ts';
import { type Manifest, type ObjectName, qualifiedName } from '../../source/manifest.ts';
import { manifestOf } from '../../source/origin.ts';
import { type Request, requestsOf } from './certificate-requests.ts';

export type Written = Emitted & { readonly manifest: Manifest };

/** A route of the output. */
export interface Route extends ObjectName {
  /** The object of the input that it was made from. */
  readonly app: Manifest;
  /** For an Ingress. It is empty if that names none. */
  readonly className: string | undefined;
}

/** A rule of the output, as the target reads it. */
export interface Arrival {
  readonly route: Route;
  readonly port: number;
  readonly host: string | undefined;
  /** Where it ends TLS: those of its certificate. */
  readonly secrets: readonly ObjectName[] | undefined;
}

export const secretsOf = (site: Site | undefined) =>
  site?.certificates.flatMap((held) => ('name' in held ? held : [])) ?? [];

function routeOf({ kind, namespace, name, body: { spec, metadata } }: Manifest, app: Manifest): Route {
  const annotated = valueAt(metadata, ['annotations', 'kubernetes.io/ingress.class']);
  const className = kind === 'Ingress' ? String(asObject(spec).ingressClassName ?? annotated ?? '') : undefined;
  return { namespace, name, app, className };
}

/** Is shown each handler of the output that was made from an app, once for each of its load balancers. */
export type Visit = (handler: Handler, app: Manifest, balancer: Balancer) => void;

export class Arrivals {
  /** The load balancers have their ports, but no rules or sites. */
  readonly byBalancer = new Map<Balancer, Arrival[]>();
  /** The certificates that the output's annotations ask for. */
  readonly requests: Request[] = [];
  /** By name, the chain of each Secret that it has. */
  readonly chains = new Map<string, Json | undefined>();
  /** The objects of the input that it has in a new form. */
  readonly rewritten = new Set<Manifest>();
  readonly kinds = new Map<string, Pick<Manifest, 'group' | 'kind'>>();
  /** `SECRET HOST`, for each host that is served with a Secret. Only where hosts are renamed. */
  readonly served = new Set<string>();
  private readonly balancers = new Map<string, Balancer & { listeners: Listener[] }>();

  constructor(
    private readonly to: Dialect,
    private readonly input: Bundle,
    private readonly renamesHosts: boolean,
  ) {}

  /** `model` may have the rules of other objects too, such as those that the target had already. */
  add(objects: readonly Written[], model: Model, visit: Visit): void {
    const routes = new Map<Manifest, Route>();
    for (const {
      manifest,
      sources: [app],
    } of objects) {
      const [{ group, kind }, held] = [manifest, this.input.get(manifest)];
      if (held) this.rewritten.add(held);
      if (kind === 'Secret') this.chains.set(qualifiedName(manifest), asObject(manifest.body.data)['tls.crt']);
      if (this.kinds.get(kind)?.group !== group) this.kinds.set(kind, { group, kind });
      if (app) routes.set(manifest, routeOf(manifest, app));
    }
    for (const request of requestsOf(
      objects.map(({ manifest }) => manifest),
      [[this.to, model]],
    ).requests)
      this.requests.push(request);
    const keys = new Map<string, Balancer[]>();
    for (const whole of model.balancers) {
      const key = `${qualifiedName(whole)} ${whole.front?.className}`;
      append(keys, key, whole);
      const balancer = this.emptied(whole, `${key} ${keys.get(key)?.length}`);
      const [arrivals, seen] = [remember(this.byBalancer, balancer, () => []), new Set<Handler>()];
      for (const listener of whole.listeners) {
        const sites = listener.scheme === 'https' ? siteMap(listener) : undefined;
        const secrets = new Map<Site | undefined, ObjectName[]>();
        for (const { match, handler } of listener.rules) {
          const route = routes.get(manifestOf(handler.app.origin));
          if (!route) continue;
          const [site] = sites?.covering(match.host) ?? [];
          const endsTls = sites && handler.action.kind !== 'passthrough';
          arrivals.push({
            route,
            port: listener.port,
            host: hostText(match.host),
            secrets: endsTls ? remember(secrets, site, () => secretsOf(site)) : undefined,
          });
          if (addIfNew(seen, handler)) visit(handler, route.app, balancer);
        }
        if (this.renamesHosts) this.addServed(listener);
      }
    }
  }

  appsOn(balancer: Balancer): Manifest[] {
    return unique((this.byBalancer.get(balancer) ?? []).map(({ route }) => route.app));
  }

  /** One object for a load balancer, whichever batches have it. */
  private emptied(whole: Balancer, key: string): Balancer {
    const balancer = remember(this.balancers, key, () => ({ ...whole, listeners: [] }));
    for (const { port, scheme } of whole.listeners)
      if (!balancer.listeners.some((held) => held.port === port))
        balancer.listeners.push({ port, scheme, rules: [], sites: [] });
    return balancer;
  }

  private addServed({ sites, rules }: Listener): void {
    // A listener with no name of its own serves its certificate for the host of each rule.
    const hostsOf = (site: HostMatch) =>
      unique((site.kind === 'exact' ? [site] : [site, ...rules.map(({ match }) => match.host)]).map(hostText));
    for (const { host, certificates } of sites)
      for (const secret of certificates.filter((held) => held.kind === 'secret'))
        for (const name of hostsOf(host)) this.served.add(`${qualifiedName(secret)} ${name}`);
  }
}
