import { asObject, canonicalJson, groupBy, isObject, type JsonObject, remember, unique } from '../../src/kit/base.ts';
import { conversionFindings, type EmitContext, type Plan } from '../../src/kit/dialect.ts';
import { type Backend, backendsOf, type Handler, type Origin } from '../../src/kit/ir.ts';
import type { Manifest } from '../../src/kit/manifests.ts';
import { renderedAt, toManifest } from '../../src/kit/manifests.ts';
import { canCarry, Writing } from '../../src/kit/tables.ts';
import { clientCheckPools } from '../shared/gateway/emit/client-checks.ts';
import { emitGatewayApi } from '../shared/gateway/emit/emit.ts';
import { GrantWriter } from '../shared/gateway/grants.ts';
import type { OutputGateway, ServiceNeeds, WrittenRoute, WrittenService } from '../shared/gateway/hooks.ts';
import { gatewaySettings } from '../shared/gateway/settings.ts';
import { binder } from './binding.ts';
import { ExistingPolicies } from './existing.ts';
import { azureFindings } from './findings.ts';
import { HostLoads, type PolicyHooks } from './host-loads.ts';
import type { ServicePolicyKind } from './lift-services.ts';
import { certificateLimit, reportLimits } from './limits.ts';
import type { AzureProfile } from './profile.ts';
import { Resources } from './resources.ts';
import { authPolicy, balancingPolicy, firewallPolicy, healthPolicy, routePolicy } from './table.ts';
import { azureExtras, classes, vocabulary } from './vocabulary.ts';
import { closeSharedWafUnlessWaived, firewallFields, reportWafRules, wafPolicyOf } from './waf.ts';
import { sharesWithGrpc } from './write-health.ts';
import { addPolicy, type Subject, targetRef } from './write-policy.ts';
import { backendTlsKey, type TlsScope, writeBackendTls, writeFrontendTls } from './write-tls.ts';

function className({ exposure, profile, sourceClass, app }: OutputGateway, context: EmitContext): string {
  // Without the internal class, each rule of a private Gateway is closed or waived.
  if (exposure !== 'private' || !(profile as AzureProfile).hasPreviews) return classes.external;
  if (sourceClass !== classes.internal) context.report(azureFindings['private-link-needed'], app?.origin);
  return classes.internal;
}

const unlessEmpty = (spec: JsonObject) => (Object.values(spec).some(Boolean) ? spec : undefined);

/** By kind, the specs of a route's policies, less their target. `onGateways` are the WAF policies that stay there. */
function routePolicies(writing: Writing, onGateways: ReadonlyMap<Origin, string>): JsonObject | undefined {
  const id = wafPolicyOf(writing.handler, writing.context);
  const isInherited = writing.handler.guards.some(({ origin }) => onGateways.get(origin) === id);
  return unlessEmpty({
    RoutePolicy: unlessEmpty(routePolicy.write(writing)),
    WebApplicationFirewallPolicy: id && !isInherited ? firewallFields.write({ id }) : undefined,
    AuthPolicy: unlessEmpty(authPolicy.write(writing)),
  });
}

function writeForRoute(route: WrittenRoute, context: EmitContext): void {
  const subject = { ...route, apps: [route.app] };
  for (const [kind, spec] of Object.entries(route.policy ?? {}))
    if (isObject(spec)) addPolicy(kind, subject, spec, context);
  for (const { action, origin } of route.kind === 'HTTPRoute' ? route.handlers : []) {
    if (backendsOf(action).some(({ protocol }) => protocol))
      context.report(conversionFindings['backend-unsupported'], origin, {
        cause: 'Azure speaks gRPC only for a GRPCRoute, which cannot hold this rule or share its host.',
      });
  }
}

function writeForService(service: WrittenService<JsonObject>, existing: ExistingPolicies, scope: TlsScope): void {
  const { context } = scope;
  const subject = { ...service, kind: 'Service' };
  if (existing.freePorts('HealthCheckPolicy', service, service.policy?.default).length > 0 && service.policy)
    addPolicy('HealthCheckPolicy', subject, service.policy, context);
  const ports = Array.from(service.ports, ([port, needs]) => ({ port, ...needs })).sort((a, b) => a.port - b.port);
  const alikeIn = (key: string, kind: ServicePolicyKind) => {
    const free = existing.freePorts(kind, service);
    const needing = ports.filter(({ port, policy }) => policy?.[key] && free.includes(port));
    return groupBy(needing, ({ policy }) => canonicalJson(policy?.[key])).values();
  };
  const numbers = (some: typeof ports) => some.map(({ port }) => ({ port }));
  for (const alike of alikeIn('tls', 'BackendTLSPolicy'))
    writeBackendTls(subject, alike[0].backend, numbers(alike), scope);
  for (const alike of alikeIn('balancing', 'BackendLoadBalancingPolicy')) {
    const only = alike.length < ports.length ? numbers(alike) : undefined;
    const targetRefs = [{ targetRef: targetRef(subject), ports: only }];
    addPolicy(balancingPolicy.kind, subject, { targetRefs, ...asObject(alike[0].policy?.balancing) }, context);
  }
}

function writeForGateway(gateway: OutputGateway, scope: TlsScope): void {
  const { context } = scope;
  const subject: Subject = { ...gateway, kind: 'Gateway', apps: gateway.app ? [gateway.app] : [] };
  writeFrontendTls(gateway, subject, scope);
  const id = canCarry(gateway.profile, 'firewall') && context.carryExtra(gateway.extras, azureExtras.gatewayFirewall);
  if (id) addPolicy(firewallPolicy.kind, subject, firewallFields.write({ id }), context);
  for (const { site } of gateway.listeners) {
    if (!site || site.certificates.length <= certificateLimit.most) continue;
    context.report(conversionFindings['limit-exceeded'], site.origin, {
      cause: certificateLimit.cause,
      remedy: 'Give each host a listener with its own certificate.',
    });
  }
}

/** Each answer is kept, since it is asked for both to place a host and to write it. */
function policyHooks(plan: Plan, context: EmitContext): PolicyHooks {
  const firewalls = context.settings.of(gatewaySettings).attachTo
    ? []
    : plan.balancers.flatMap(({ extras }) => azureExtras.gatewayFirewall.find(extras) ?? []);
  const onGateways = new Map(firewalls.map(({ origin, value }) => [origin, value]));
  const isBesideGrpc = sharesWithGrpc(plan);
  const ofRoutes = new Map<Handler, { policy: JsonObject | undefined }>();
  const ofServices = new Map<Handler, Map<Backend, ServiceNeeds<JsonObject>>>();
  const servicePolicies = (backend: Backend, writing: Writing) => {
    const [tls, balancing] = [backendTlsKey(backend, context), unlessEmpty(balancingPolicy.write(writing))];
    const isUnprobed = isBesideGrpc(backend);
    if (isUnprobed && backend.protocol !== 'grpc')
      context.report(azureFindings['health-check-unknown'], backend.origin);
    const policy = isUnprobed ? undefined : unlessEmpty(healthPolicy.write(writing));
    return { policy, portPolicy: unlessEmpty({ tls, balancing }) };
  };
  return {
    routePolicy: (handler, profile) =>
      remember(ofRoutes, handler, () => ({ policy: routePolicies(new Writing(handler, profile, context), onGateways) }))
        .policy,
    service(backend, handler, profile) {
      const known = remember(ofServices, handler, () => new Map());
      return remember(known, backend, () =>
        servicePolicies(backend, new Writing(handler, profile, context, [backend])),
      );
    },
  };
}

export function emit(wanted: Plan, context: EmitContext): void {
  const plan = closeSharedWafUnlessWaived(wanted, context);
  const policies = policyHooks(plan, context);
  const resources = new Resources(context, new HostLoads(plan.balancers, policies, context.cluster));
  const bind = binder(context, (gateway) => resources.place(gateway));
  const { gateways, writeApps } = emitGatewayApi<JsonObject>(plan, context, {
    vocabulary,
    chosenClass: undefined,
    isPrivateClass: (name) => name === classes.internal,
    ownsTimeout: () => true,
    gateway: (gateway) => ({ className: className(gateway, context), ...bind(gateway) }),
    pool: clientCheckPools(plan),
    appProtocol: (_, current) => current,
    limits: (gateway) => resources.limitsOf(gateway),
    ...policies,
  });
  const scope = { context, grants: new GrantWriter(context) };
  for (const gateway of gateways) if (!gateway.isForeign) writeForGateway(gateway, scope);
  const existing = new ExistingPolicies(context);
  const manifests: Manifest[] = [];
  let hasRoutes = false;
  writeApps(({ routes, services }) => {
    for (const route of routes) writeForRoute(route, context);
    for (const service of services) writeForService(service, existing, scope);
    reportWafRules(unique(routes.flatMap(({ handlers }) => handlers)), context);
    for (const { object } of context.emitted) manifests.push(toManifest(object, renderedAt('')));
    hasRoutes ||= routes.length > 0;
  });
  if (hasRoutes) reportLimits(manifests, context, () => undefined);
}
