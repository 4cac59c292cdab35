// The dialect of a Gateway API implementation that runs in the cluster, and whose policies are inherited.

import { type Json, remember } from '../../../src/kit/base.ts';
import type { Dialect, EmitContext, LiftContext, Note, Plan, Settings } from '../../../src/kit/dialect.ts';
import type {
  Backend,
  Balancer,
  Cluster,
  Guard,
  Handler,
  HeaderPart,
  Listener,
  Model,
  Rule,
  Traits,
} from '../../../src/kit/ir.ts';
import { type Kind, type KindName, type ObjectName, qualifiedName } from '../../../src/kit/manifests.ts';
import type { Normalisation } from '../../../src/kit/matching.ts';
import { canCarry, Writing } from '../../../src/kit/tables.ts';
import { mapRules } from '../gateway/close-rules.ts';
import { Controller, type ControllerFacts } from '../gateway/controller.ts';
import { clientCheckFindings, clientCheckPools } from '../gateway/emit/client-checks.ts';
import { emitGatewayApi, refusedByStandard } from '../gateway/emit/emit.ts';
import { type FilterKind, filterReader, filterWriter } from '../gateway/emit/vendor-objects.ts';
import { liftFront } from '../gateway/front.ts';
import { GrantWriter, type Referent } from '../gateway/grants.ts';
import type { GatewayReader, GatewayWriter, OutputGateway, VendorBackend } from '../gateway/hooks.ts';
import { liftGatewayApi } from '../gateway/lift/lift.ts';
import { movesRoutes } from '../gateway/named-gateway.ts';
import type { GatewayProfile } from '../gateway/profile.ts';
import { declarePolicies, gatewayKinds, recogniseGatewayObject } from '../gateway/recognise.ts';
import { withEditsOnBackends } from '../gateway/shared-edits.ts';
import type { PolicyKind } from './kind.ts';
import { InheritedPolicies } from './lift.ts';
import { mergedSpec, refusesMerge } from './named-gateway.ts';
import { addGatewayPolicy, blockOf, refusesMove, specFor, writePolicies } from './write.ts';
export interface InCluster
  extends Pick<Dialect, 'title' | 'settings' | 'findings' | 'platform'>,
    ControllerFacts,
    Pick<GatewayReader, 'strictness' | 'prefixRewrite'>,
    Pick<GatewayWriter, 'ownsTimeout' | 'rewrite'> {
  readonly profile: GatewayProfile;
  readonly policies: readonly PolicyKind[];
  readonly filter: FilterKind;
  readonly parameters: Kind;
  /** By kind, what its policies and filters name besides their targets. */
  readonly references: Parameters<typeof declarePolicies>[1];
  readonly headerValues: { read(text: string): HeaderPart[]; write(parts: readonly HeaderPart[]): string };
  /** Its own kind of backend. `write` gives nothing for a backend that is to stay a Service. */
  readonly backends: {
    readonly kind: Kind;
    read(reference: Referent, cluster: Cluster): VendorBackend | undefined;
    write(backend: Backend, handler: Handler, context: EmitContext): Referent | undefined;
  };
  /** The block of a listener's policy that says how paths are normalised, and what a new Gateway gets there. */
  readonly paths: {
    readonly policy: PolicyKind;
    readonly key: string;
    readonly normalisation: (block: Json | undefined) => Normalisation;
    readonly written: (settings: Settings, balancer: Balancer | undefined) => Json | undefined;
  };
  /** What its proxy makes of the traits that a backend has inherited. */
  traits(inherited: Traits, backend: Backend): Traits;
  /** Mends or closes a rule that its profile allows and it cannot write. */
  fit(rule: Rule, listener: Pick<Listener, 'port' | 'scheme'>, context: EmitContext): Rule;
  /** Writes the policies that are for listeners. */
  finishGateway(gateway: OutputGateway, grants: GrantWriter, context: EmitContext): void;
  /** Writes what the handlers of a batch need besides their policies. `isForeign`: someone else writes a Gateway. */
  finishHandlers(handlers: readonly Handler[], isForeign: boolean, context: EmitContext): void;
}

const kindsOf = ({ policies, filter }: InCluster) =>
  [...policies, filter].map(({ group, kind }): KindName => [group, kind]);

function lift(own: InCluster, context: LiftContext): Model {
  const { profile, paths, vocabulary } = own;
  const inherited = new InheritedPolicies(context, own.policies, own.traits, own.strictness);
  const filters = filterReader(own.filter, context);
  /** By Gateway. One listener's setting is taken for all. */
  const pathBlocks = new Map<string, Json>();
  const { balancers } = liftGatewayApi(context, {
    vocabulary,
    policyKinds: kindsOf(own),
    gateway(object, className) {
      const front = liftFront(className, object, context, own.readParameters);
      return { profile, front, extras: front.mergesGateways ? [] : inherited.ofGateway(object) };
    },
    headerValue: own.headerValues.read,
    backend: (reference) => own.backends.read(reference, context.cluster),
    prefixRewrite: own.prefixRewrite,
    strictness: own.strictness,
    extension: filters.extension,
    scope(listener) {
      const block = inherited.blockAt(listener, paths.policy, paths.key);
      if (block) pathBlocks.set(qualifiedName(listener.gateway), block);
      return inherited.scopeOf(listener);
    },
    finish: inherited.finish,
  });
  for (const objects of [inherited, filters]) objects.reportUnattached();
  const normalisationOf = (gateway: ObjectName) => paths.normalisation(pathBlocks.get(qualifiedName(gateway)));
  return { balancers: balancers.map((gateway) => ({ ...gateway, normalisation: normalisationOf(gateway) })) };
}

function refuses({ policies, title }: InCluster, guard: Guard, writing: Writing): Note | undefined {
  const isOfConnection = ['opaque', 'private-network', 'trusted-proxy'].includes(guard.kind);
  if (writing.isPassthrough && !isOfConnection) return { cause: `${title} guards no TLSRoute.` };
  const policy = policies.find((one) => canCarry(one.section, guard.kind) || blockOf(one, guard, writing));
  if (!policy) return refusedByStandard(guard, writing.context);
  const refusal =
    guard.kind === 'opaque' ? refusesMove(policy, guard, writing) : policy.section.refuses(guard, writing);
  return refusal ?? refusesMerge(policy, guard, writing);
}

function emit(own: InCluster, controller: Controller, plan: Plan, context: EmitContext): void {
  const forRoutes = own.policies.filter(({ isForListeners }) => !isForListeners);
  const specOf = movesRoutes(context.settings) ? mergedSpec : specFor;
  const handlers = new Map<Handler, Handler>();
  const inOrder = (handler: Handler) =>
    own.strictness?.ruleEditsLast ? remember(handlers, handler, () => withEditsOnBackends(handler, 'before')) : handler;
  const writable = mapRules(plan, (rule, listener) =>
    own.fit({ ...rule, handler: inOrder(rule.handler) }, listener, context),
  );
  const { gateways, writeApps } = emitGatewayApi(writable, context, {
    ...controller.writer(context),
    pool: clientCheckPools(plan),
    headerValue: own.headerValues.write,
    backend: (backend, handler) => own.backends.write(backend, handler, context),
    rewrite: own.rewrite,
    ownsTimeout: own.ownsTimeout,
    routePolicy(handler, profile) {
      const writing = new Writing(handler, profile, context);
      const specs = forRoutes.map((policy) => [policy.kind, specOf(policy, writing)]);
      return specs.some(([, spec]) => spec) ? Object.fromEntries(specs) : undefined;
    },
    filters: filterWriter(own.filter, context),
  });
  const grants = new GrantWriter(context);
  controller.writeClass(gateways, context);
  const written = gateways.filter(({ isForeign }) => !isForeign);
  for (const gateway of written) own.finishGateway(gateway, grants, context);
  for (const policy of forRoutes)
    for (const gateway of written)
      addGatewayPolicy(policy, gateway, context.carryExtra(gateway.extras, policy.ofGateway), context);
  writeApps(({ routes }) => {
    own.finishHandlers(
      routes.flatMap((route) => route.handlers),
      written.length < gateways.length,
      context,
    );
    for (const policy of forRoutes) writePolicies(policy, routes, grants, context);
  });
}

export function inClusterDialect(own: InCluster): Dialect {
  const { vocabulary, title, settings, profile, paths } = own;
  const [controller, policyKinds] = [new Controller(own), kindsOf(own)];
  return {
    name: vocabulary,
    title,
    settings,
    kinds: [...gatewayKinds, ...declarePolicies(policyKinds, own.references), own.parameters, own.backends.kind],
    table: profile.rows,
    platform: own.platform,
    findings: [...own.findings, ...Object.values(clientCheckFindings)],
    recognise: (object, bundle) =>
      object.manifest.group === own.filter.group
        ? 'certain'
        : recogniseGatewayObject(object, bundle, { vocabulary, ownsClass: controller.ownsClass, policyKinds }),
    lift: (context) => lift(own, context),
    target: {
      profile(chosen, balancer, input) {
        const normalisation = paths.normalisation(paths.written(chosen, balancer));
        return controller.profileFor(
          { ...profile, paths: { ...profile.paths, normalisation } },
          chosen,
          input,
          balancer,
        );
      },
      changesBalancer: controller.changesBalancer,
      writtenClasses: controller.writtenClasses,
      refuses: (guard, handler, placed, context) => refuses(own, guard, new Writing(handler, placed, context)),
      emit: (plan, context) => emit(own, controller, plan, context),
    },
  };
}
