// Divides the rules for one Traefik between Gateway API and its own routers. All its Gateways share its entry points.

import { asObject, groupBy, type NonEmpty, unique } from '../../../src/kit/base.ts';
import { conversionFindings, type EmitContext, type PlannedBalancer } from '../../../src/kit/dialect.ts';
import {
  type Backend,
  type Balancer,
  backendsOf,
  hasGuard,
  type Listener,
  type Rule,
  type Site,
} from '../../../src/kit/ir.ts';
import { mergeListeners, siteMap } from '../../../src/kit/matching.ts';
import { appsOf } from '../../shared/gateway/apps.ts';
import { sharedListener } from '../../shared/gateway/extras.ts';
import { movesRoutes } from '../../shared/gateway/named-gateway.ts';
import { ownStore } from '../extras.ts';
import {
  type Binding,
  bindingOf,
  reportEntryPointEffects,
  standingListeners,
  withoutItsRewrite,
} from './entry-points.ts';
import { hostTls, isResolved, withoutUnwritableChecks } from './host-tls.ts';
import type { OwnRouter } from './ingress-routes.ts';
import type { Output } from './objects.ts';
import { routerPriorities } from './order.ts';
import { entryOf } from './services.ts';

const causes = {
  rank: 'An HTTPRoute would lose to a rule that must come after it.',
  service: 'Another rule needs other settings for its Service, and TraefikServices would share them.',
  store:
    "Its certificate is in Traefik's store, and a Gateway needs a Secret: --set defaultCertificate=NAMESPACE/NAME.",
  tls: 'Its host needs TLS options or a certificate resolver.',
  passthrough: 'A TLSRoute takes no allow list, no wildcard of several labels, and no port by name.',
};

export interface Share {
  readonly balancer: PlannedBalancer;
  readonly output: Output;
}

export interface Part {
  /** What Gateway API carries of a load balancer, on Traefik's own ports. */
  readonly standard: PlannedBalancer;
  readonly routers: readonly OwnRouter[];
  readonly output: Output;
}

interface Bound extends Share, Binding {
  readonly listener: Listener;
}

function needsTcpRouter({ match, handler }: Rule): boolean {
  const { action, guards } = handler;
  return match.host.kind !== 'exact' || hasGuard(guards, 'address') || backendsOf(action).some(({ port }) => !port);
}

/** On a Gateway of our own, a broad rule has a copy for each listener that would narrow it, so none does. */
function longestHostname(balancer: Balancer, context: EmitContext): number {
  const listeners = movesRoutes(context.settings) ? standingListeners(balancer, context) : [];
  return Math.max(0, ...listeners.map(({ hostname = '' }) => String(hostname).length));
}

function divideEntryPoint([first, ...others]: NonEmpty<Bound>, context: EmitContext) {
  const merged =
    others.length > 0
      ? mergeListeners([first.listener, ...others.map(({ listener }) => listener)], context)
      : first.listener;
  const writable = withoutUnwritableChecks(merged, context);
  const rules = merged.rules.map(writable);
  const tlsOf = hostTls({ ...merged, rules }, first.output);
  const outputs = new Map(
    [first, ...others].flatMap(({ listener, output }) => listener.rules.map((rule) => [writable(rule), output])),
  );
  const sites = siteMap(merged);
  const hasStore = [first, ...others].every(({ balancer }) => ownStore.find(balancer.extras));
  const isStored = (site: Site | undefined) => hasStore && !!site?.certificates.every(({ kind }) => kind === 'default');
  const causeOf = (rule: Rule) => {
    const { handler } = rule;
    if (handler.action.kind === 'passthrough') return needsTcpRouter(rule) ? causes.passthrough : undefined;
    if (tlsOf(rule)) return causes.tls;
    if (isStored(sites.covering(rule.match.host)[0])) return causes.store;
    const suits = (backend: Backend) => entryOf(backend, handler, outputs.get(rule) ?? first.output).suitsHttpRoute;
    return backendsOf(handler.action).every(suits) ? undefined : causes.service;
  };
  const priorities = routerPriorities(rules, (rule) => !!causeOf(rule), longestHostname(first.balancer, context));
  return [first, ...others].map(({ balancer, listener, entryPoint, port }) => {
    reportEntryPointEffects(entryPoint, listener, context);
    const own = listener.rules.map(writable);
    const routers = own.flatMap((rule): OwnRouter | [] => {
      const priority = priorities.get(rule);
      if (!priority) return [];
      const tls = listener.scheme === 'https' ? (tlsOf(rule) ?? {}) : undefined;
      return { rule, priority, entryPoint: entryPoint.spelling, tls, cause: causeOf(rule) ?? causes.rank };
    });
    // The Gateway still loads every certificate: Traefik has one store for all its providers.
    const loaded = listener.sites.filter((site) => !isResolved(site) && !isStored(site));
    const standard = { ...listener, port, sites: loaded, rules: own.filter((rule) => !priorities.has(rule)) };
    return { balancer, published: listener.port, standard, routers };
  });
}

export function divide(shares: readonly Share[], context: EmitContext): Part[] {
  const bound = shares.flatMap((share) =>
    share.balancer.listeners.flatMap((listener): Bound | [] => {
      const binding = bindingOf(listener, share.balancer, share.output);
      return binding
        ? { ...share, ...binding, listener: withoutItsRewrite(listener, binding.entryPoint, context) }
        : [];
    }),
  );
  const isMerged = unique(bound.map(({ balancer }) => balancer)).length > 1;
  for (const { origin } of isMerged ? appsOf(bound.map(({ listener }) => listener)) : [])
    context.report(conversionFindings['balancers-merged'], origin);
  const byPort = groupBy(bound, ({ listener }) => `${listener.scheme} ${listener.port}`);
  const divided = groupBy(
    [...byPort.values()].flatMap((same) => divideEntryPoint(same, context)),
    ({ balancer }) => balancer,
  );
  return shares.map(({ balancer, output }) => {
    const own = divided.get(balancer) ?? [];
    const extras = balancer.extras.map((extra) => {
      const shared = extra.type === sharedListener ? asObject(extra.value) : undefined;
      const port = shared && own.find(({ published }) => published === shared.port)?.standard.port;
      return port ? { ...extra, value: { ...shared, port } } : extra;
    });
    const standard = { ...balancer, extras, listeners: own.map((one) => one.standard) };
    return { standard, routers: own.flatMap(({ routers }) => routers), output };
  });
}
