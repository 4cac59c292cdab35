import { isObject, type Json, type JsonObject } from '../../src/kit/base.ts';
import {
  conversionFindings,
  type EmitContext,
  type Plan,
  type PlannedBalancer,
  type Profile,
} from '../../src/kit/dialect.ts';
import { type Extra, type Guard, type Handler, rulesOf } from '../../src/kit/ir.ts';
import { anyHost } from '../../src/kit/matching.ts';
import { appsOf } from '../shared/gateway/apps.ts';
import { emitGatewayApi } from '../shared/gateway/emit/emit.ts';
import { Usage } from '../shared/gateway/emit/usage.ts';
import type { GatewayHead, OutputGateway } from '../shared/gateway/hooks.ts';
import { gatewayGroup } from '../shared/gateway/profile.ts';
import { gatewaySettings } from '../shared/gateway/settings.ts';
import { google, handoverStep, heldAddress, resourceScope, sslPolicyName } from '../shared/google/extras.ts';
import { writeHeaderValue } from '../shared/google/header-values.ts';
import { CloudArmor, closeSharersUnlessWaived } from './armor.ts';
import {
  certificateMapAnnotation,
  checkCertificateSettings,
  cloudNames,
  tlsOptions,
  withCloudCertificates,
} from './certificates.ts';
import { renameForClass, reportEarlierClass } from './class-change.ts';
import { describeClass, isClassName, scopeOf } from './classes.ts';
import { fitWildcardOrigins } from './cors.ts';
import { existingPolicy } from './existing.ts';
import { gatewayRegion, globalAccess, harmlessFilter } from './extras.ts';
import { gkeFindings } from './findings.ts';
import { reportHeaders } from './headers.ts';
import { compact, identities, kinds } from './policies.ts';
import { asGke } from './profile.ts';
import { reportRefusedHosts } from './refused.ts';
import { gkeSettings } from './settings.ts';
import { trustConfigAnnotation } from './table.ts';
import { gatewayLimits, isPattern, type Origins } from './url-map.ts';
import { appProtocolFor, type ServicePolicies, ServiceWriting, servicePolicies } from './write-backend.ts';
import { writePolicy, writeServicePolicies } from './write-policies.ts';

/** Ends the name of the Gateway for hosts that Google Cloud would refuse. */
const refusedPool = 'blocked';

export function trustConfigOf(guard: Guard): string | undefined {
  return guard.kind === 'opaque' && isObject(guard.value) ? guard.value.trustConfig?.toString() : undefined;
}

function gatewayHead(gateway: OutputGateway, address: Json | undefined): GatewayHead {
  const [map] = gateway.listeners.flatMap(({ site }) => cloudNames(site, 'map'));
  const [trustConfig] = rulesOf(gateway).flatMap(({ handler }) =>
    handler.guards.flatMap((guard) => trustConfigOf(guard) ?? []),
  );
  return {
    className: asGke(gateway.profile).gkeClass.name,
    annotations: {
      ...(map && { [certificateMapAnnotation]: map }),
      ...(trustConfig && { [trustConfigAnnotation]: trustConfig }),
    },
    addresses: address && [{ type: 'NamedAddress', value: address }],
  };
}

function writeGatewayPolicy(gateway: OutputGateway, context: EmitContext): void {
  const { extras, name, app } = gateway;
  const { sslPolicy, region } = context.settings.of(gkeSettings);
  const { family, internal, multiCluster } = asGke(gateway.profile).gkeClass;
  const ownPolicy = context.carryExtra(extras, sslPolicyName);
  // A field that the class does not take stays unclaimed, and is reported as lost.
  const allowGlobalAccess = family === 'regional' && internal ? context.carryExtra(extras, globalAccess) : undefined;
  const takesRegion = family === 'regional' && multiCluster;
  const ownRegion = takesRegion ? context.carryExtra(extras, gatewayRegion) : undefined;
  const settings = compact({
    sslPolicy: sslPolicy ?? ownPolicy,
    allowGlobalAccess,
    region: takesRegion ? (region ?? ownRegion) : undefined,
  });
  if (!settings) return;
  const held = existingPolicy(kinds.gateway, gateway, context);
  const spec = {
    targetRef: { group: gatewayGroup, kind: 'Gateway', name },
    default: { ...held?.settings, ...settings },
  };
  const identity = gateway.isFirst ? context.carryExtra(extras, identities.gateway) : undefined;
  writePolicy({ kind: kinds.gateway, target: gateway, apps: app ? [app] : [], spec, identity, held }, context);
}

/** What the change of load balancer means outside the manifests. */
function reportMove(balancer: PlannedBalancer, context: EmitContext): void {
  const { gkeClass } = asGke(balancer.profile);
  const needs = ({ origin }: Extra, cause: string) =>
    context.report(gkeFindings['cloud-resources-needed'], origin, { cause, scope: 'estate' });
  const [oldScope, scope] = [resourceScope.find(balancer.extras), scopeOf(gkeClass)];
  if (oldScope && oldScope.value !== scope)
    needs(oldScope, `Any address, certificate, SSL policy or Cloud Armor policy that it names must now be ${scope}.`);
  const [address, step] = [heldAddress.find(balancer.extras), handoverStep.find(balancer.extras)];
  if (address) needs(address, 'Its static address is free only once the old load balancer is deleted.');
  if (step) needs(step, step.value);
  const isNowInternal = gkeClass.internal && balancer.exposure !== 'private' && !balancer.assumed;
  if (!isNowInternal || context.settings.of(gatewaySettings).attachTo) return;
  for (const app of appsOf(balancer.listeners)) context.report(conversionFindings['gateway-now-internal'], app.origin);
}

/** A Gateway that someone else writes cannot be split. */
function reportForeignLimits(balancer: PlannedBalancer, origins: Origins, context: EmitContext): void {
  if (!balancer.assumed && !context.settings.of(gatewaySettings).attachTo) return;
  const rules = rulesOf(balancer);
  const usage = new Usage(gatewayLimits(asGke(balancer.profile), origins), { listeners: [], routes: [] });
  const limit = usage.exceededBy([{ host: anyHost, rules, listeners: [] }]);
  if (!limit) return;
  const cause = `A Gateway takes ${limit.most.toLocaleString('en')} ${limit.what}.`;
  context.report(conversionFindings['limit-exceeded'], rules[0]?.handler.origin, { cause });
}

function extensionFilters({ extras }: Handler, context: EmitContext): JsonObject[] {
  return harmlessFilter.all(extras).map((filter) => ({ type: 'ExtensionRef', extensionRef: context.claim(filter) }));
}

export function emitGke(wanted: Plan, context: EmitContext): void {
  const plan = closeSharersUnlessWaived(wanted, context);
  checkCertificateSettings(plan, context);
  const armor = new CloudArmor(context);
  const profiles = new Map<Handler, Profile>();
  for (const balancer of plan.balancers)
    for (const { handler } of rulesOf(balancer))
      if (harmlessFilter.find(handler.extras)) profiles.set(handler, balancer.profile);
  const settings = context.settings.of(gkeSettings);
  let freeAddress = settings.address;
  const addressOf = ({ extras, isFirst, profile, name: gatewayName }: OutputGateway) => {
    const own = isFirst ? context.carryExtra(extras, heldAddress) : undefined;
    // The Gateway that is added for private routes is not the one that the settings describe.
    const { name, internal } = asGke(profile).gkeClass;
    const isAdded = name !== settings.class && internal && plan.balancers.length > 1;
    const chosen = isAdded || (!isFirst && gatewayName.includes(`-${refusedPool}`)) ? undefined : freeAddress;
    if (chosen) freeAddress = undefined;
    return chosen ?? own;
  };
  const balancers = plan.balancers.map((balancer) => withCloudCertificates(renameForClass(balancer, context), context));
  const origins = fitWildcardOrigins(plan, context);
  const isRefused = reportRefusedHosts(balancers, origins, context);
  const { gateways, writeApps } = emitGatewayApi<ServicePolicies>({ balancers }, context, {
    vocabulary: google,
    chosenClass: settings.class,
    isPrivateClass: (name) => isClassName(name) && describeClass(name).internal,
    gateway: (gateway) => gatewayHead(gateway, addressOf(gateway)),
    pool: (rules, site) => (isRefused(rules, site) ? refusedPool : undefined),
    limits: ({ profile }) => gatewayLimits(asGke(profile), origins),
    keepsOrigin: (origin, handler) => !isPattern(origin) || origins(handler).includes(origin),
    tlsOptions,
    headerValue: writeHeaderValue,
    service: (backend, handler, profile) => ({
      policy: servicePolicies(new ServiceWriting(backend, handler, asGke(profile), armor, context)),
    }),
    appProtocol: appProtocolFor,
    // Only the classic class cannot edit headers, and it has no filters at all.
    filters: ({ handler }) => (profiles.get(handler)?.headers ? extensionFilters(handler, context) : []),
  });
  for (const balancer of plan.balancers) {
    reportMove(balancer, context);
    reportForeignLimits(balancer, origins, context);
    for (const handler of new Set(rulesOf(balancer).map((rule) => rule.handler)))
      reportHeaders(handler, asGke(balancer.profile), context);
  }
  for (const gateway of gateways.filter(({ isForeign }) => !isForeign)) {
    reportEarlierClass(gateway, context);
    writeGatewayPolicy(gateway, context);
  }
  writeApps(({ services }) => {
    writeServicePolicies(services, context);
    armor.write();
  });
}
