// Gateway API with Middlewares, and Traefik's own routes for the rules that it cannot carry.

import { asObject, type Json } from '../../../src/kit/base.ts';
import type { EmitContext, Plan, PlannedBalancer } from '../../../src/kit/dialect.ts';
import {
  type App,
  type Handler,
  hasGuard,
  isPlaceholder,
  type Listener,
  type Rule,
  rulesOf,
} from '../../../src/kit/ir.ts';
import { appsOf } from '../../shared/gateway/apps.ts';
import { describeGateway } from '../../shared/gateway/emit/assign-hosts.ts';
import { emitGatewayApi } from '../../shared/gateway/emit/emit.ts';
import { sharedListener } from '../../shared/gateway/extras.ts';
import type { GatewayWriter, OutputGateway } from '../../shared/gateway/hooks.ts';
import { movesRoutes } from '../../shared/gateway/named-gateway.ts';
import { classFor, placeholderClass } from '../../shared/gateway/placeholder.ts';
import type { GatewayProfile } from '../../shared/gateway/profile.ts';
import { usualClass, vocabulary } from '../api.ts';
import { classesWatchedBy } from '../controller/installation.ts';
import { reportOptionNeeded } from '../findings.ts';
import { type Classes, classesIn } from './classes.ts';
import { bindingOf, reportEntryPointEffects, standingListeners } from './entry-points.ts';
import { respell } from './gateway-rules.ts';
import { hostTls, isResolved, withWritableChecks } from './host-tls.ts';
import { type OwnRouter, writeIngressRoutes } from './ingress-routes.ts';
import { isStandardRewrite } from './middlewares.ts';
import { type Output, OwnObjects } from './objects.ts';
import { routerPriorities } from './order.ts';
import { appProtocolFor, ServiceEntry } from './services.ts';

const causes = {
  rank: 'An HTTPRoute would lose to a rule that must come after it.',
  tls: 'Its host needs TLS options or a certificate resolver.',
  passthrough: 'A TLSRoute takes no allow list, and no wildcard of several labels.',
};

function needsTcpRouter({ match, handler }: Rule): boolean {
  return handler.action.kind === 'passthrough' && (match.host.kind !== 'exact' || hasGuard(handler.guards, 'address'));
}

/** One load balancer's part for Gateway API, on Traefik's own ports, and the routers for the rest. */
function divide(balancer: PlannedBalancer, output: Output): { standard: PlannedBalancer; routers: OwnRouter[] } {
  const { context } = output;
  const routers: OwnRouter[] = [];
  const ports = new Map<Json | undefined, number>();
  // On a Gateway of our own, a broad rule has a copy for each listener that it would be narrowed to.
  const hostnames = movesRoutes(context.settings)
    ? standingListeners(balancer, context).map(({ hostname = '' }) => `${hostname}`)
    : [];
  const longestListener = Math.max(0, ...hostnames.map(({ length }) => length));
  const listeners = balancer.listeners.flatMap((planned): Listener[] => {
    const binding = bindingOf(planned, balancer, output);
    if (!binding) return [];
    reportEntryPointEffects(binding.entryPoint, planned, context);
    ports.set(planned.port, binding.port);
    const listener = { ...planned, rules: withWritableChecks(planned, context) };
    const tlsOf = hostTls(listener, output);
    const causeOf = (rule: Rule) => (needsTcpRouter(rule) ? causes.passthrough : tlsOf(rule) && causes.tls);
    const priorities = routerPriorities(listener.rules, (rule) => !!causeOf(rule), longestListener);
    for (const [rule, priority] of [...priorities].reverse()) {
      const tls = listener.scheme === 'https' ? (tlsOf(rule) ?? {}) : undefined;
      routers.push({ rule, priority, entryPoint: binding.entryPoint.name, tls, cause: causeOf(rule) ?? causes.rank });
    }
    // The Gateway still loads every certificate: Traefik has one store for all its providers.
    const [rules, sites] = [
      listener.rules.filter((rule) => !priorities.has(rule)),
      listener.sites.filter((site) => !isResolved(site)),
    ];
    return [{ ...listener, port: binding.port, rules, sites }];
  });
  const extras = balancer.extras.map((extra) => {
    const listener = extra.type === sharedListener ? asObject(extra.value) : undefined;
    return listener ? { ...extra, value: { ...listener, port: ports.get(listener.port) ?? listener.port } } : extra;
  });
  return { standard: { ...balancer, listeners, extras }, routers };
}

function reportOptions(
  className: string,
  classes: Classes,
  hasRouters: boolean,
  { installation, context }: Output,
): void {
  for (const provider of installation.isSeen ? ['kubernetesgateway', 'kubernetescrd'] : [])
    if (!installation.hasProvider(provider)) reportOptionNeeded(`--providers.${provider}`, undefined, context);
  if (!classes.isPrivate(className) || className === classes.forPublic) return;
  if (!classes.installationOf(classes.forPublic).isSeen)
    reportOptionNeeded(
      `--providers.kubernetesgateway.labelselector on the public Traefik, or it serves class ${className} too`,
      undefined,
      context,
    );
  if (hasRouters && classesWatchedBy(installation).length === 0)
    reportOptionNeeded(
      `--providers.kubernetescrd.ingressclass=${className} on the private Traefik`,
      undefined,
      context,
    );
}

/** An IngressRoute is served as soon as it is applied, so it waits for a decision on exposure as a Gateway does. */
function routerClasses(
  balancer: PlannedBalancer,
  gateways: readonly OutputGateway[],
  writer: GatewayWriter,
  output: Output,
) {
  const { context, installation } = output;
  const classes = classesIn(context.settings, context.existing);
  const wanted = classes.of(balancer);
  const written = gateways.filter(({ profile }) => profile === balancer.profile);
  const isForeign = balancer.assumed || movesRoutes(context.settings);
  const candidates = written.length > 0 ? written : [describeGateway(balancer, balancer, writer)];
  const waiting = isForeign
    ? []
    : candidates.filter((gateway) => isPlaceholder(classFor(gateway, wanted, writer, context)));
  const serving = new Set(
    appsOf(candidates.filter((gateway) => !waiting.includes(gateway)).flatMap(({ listeners }) => listeners)),
  );
  const isApart =
    classes.isPrivate(wanted) && wanted !== usualClass && (wanted !== classes.forPublic || !installation.configuration);
  const live = installation.option('providers.kubernetescrd.ingressclass')?.value ?? (isApart ? wanted : undefined);
  return (app: App) => (waiting.length > 0 && !serving.has(app) ? placeholderClass(vocabulary) : live);
}

export function emitTraefik(plan: Plan, context: EmitContext): void {
  const classes = classesIn(context.settings, context.existing);
  const objects = new OwnObjects(context);
  const outputs = new Map<Handler, Output>();
  const parts = plan.balancers.map((planned) => {
    // Load balancers that were merged have lost what the setting said of each.
    const isPublic = context.settings.values.exposure === 'public';
    const balancer = { ...planned, exposure: planned.exposure ?? (isPublic ? ('public' as const) : undefined) };
    const className = classes.of(balancer);
    // Only `profileFor` makes the profiles of this target's plans.
    const output = {
      context,
      objects,
      profile: balancer.profile as GatewayProfile,
      installation: classes.installationOf(className),
    };
    const { standard, routers } = divide(balancer, output);
    for (const { handler } of rulesOf(standard)) outputs.set(handler, output);
    reportOptions(className, classes, routers.length > 0, output);
    return { standard, routers, output };
  });
  const writer: GatewayWriter = {
    vocabulary,
    chosenClass: classes.chosen,
    isPrivateClass: (name) => classes.isPrivate(name),
    gateway: (gateway) => ({ className: classes.of(gateway) }),
    appProtocol: appProtocolFor,
    ownsTimeout: () => true,
    rewrite: ({ rewrite }) => (isStandardRewrite(rewrite) ? rewrite : undefined),
    backend(backend, handler) {
      const output = handler.action.kind === 'forward' ? outputs.get(handler) : undefined;
      return output && new ServiceEntry(backend, handler, output).forBackendRef();
    },
    respell(written, rules) {
      const output = rules[0] && outputs.get(rules[0].handler);
      return output ? respell(written, rules, output) : [written];
    },
  };
  const { gateways } = emitGatewayApi({ balancers: parts.map(({ standard }) => standard) }, context, writer);
  for (const { standard, routers, output } of parts)
    if (routers.length > 0) writeIngressRoutes(routers, routerClasses(standard, gateways, writer, output), output);
}
