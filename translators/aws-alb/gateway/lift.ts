// Gateway API. The shared lifter attaches the routes, and the controller's own rules are made from them here.

import { append, groupBy, type JsonObject, remember, unique } from '../../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../../src/kit/dialect.ts';
import { type Balancer, type Extra, isPlaceholder, type Listener, plainHandler } from '../../../src/kit/ir.ts';
import { Field, fieldsAt, type Manifest, qualifiedName } from '../../../src/kit/manifests.ts';
import { gatewayExtras } from '../../shared/gateway/extras.ts';
import { gatewayFindings } from '../../shared/gateway/findings.ts';
import type { FilterEffect, GatewayDetails, GatewayReader, InputListener } from '../../shared/gateway/hooks.ts';
import { liftGatewayApi } from '../../shared/gateway/lift/lift.ts';
import type { Route, RouteRule } from '../../shared/gateway/lift/read-routes.ts';
import { findClass } from '../../shared/gateway/recognise.ts';
import { type Config, noConfig, protocolPort, Rejected } from '../config.ts';
import { albFindings } from '../findings.ts';
import { discoveredCertificate, Frontend } from '../frontend.ts';
import { closedRules } from '../handlers.ts';
import { readProfile } from '../profile.ts';
import { configGroup, extras, policyKinds, ruleKind, vocabulary } from '../vocabulary.ts';
import { BalancerConfigs, type Parameters } from './balancer-config.ts';
import { readRuleConfig } from './rule-config.ts';
import { GatewayRules, hostsOf, type Placed } from './rules.ts';
import { TargetConfigs } from './target-configs.ts';

interface ReadGateway extends Pick<Parameters, 'targetDefaults'> {
  readonly frontend: Frontend;
  readonly rejection?: Rejected;
}

/** All of `spec.infrastructure` but the parameters. */
function takeInfrastructure(object: Field): Extra[] {
  const infrastructure = object.at('spec', 'infrastructure');
  const others = infrastructure.members().filter(({ key }) => key !== 'parametersRef');
  const value: JsonObject = Object.fromEntries(others.map(({ key, shown }) => [key, shown]));
  infrastructure.ignore();
  return gatewayExtras(vocabulary).infrastructure.of(others.length > 0 ? value : undefined, infrastructure);
}

const guardsIn = ({ fields }: Config): JsonObject =>
  Object.fromEntries(
    ['sourceRanges', 'securityGroupPrefixes', 'securityGroups', 'wafV2'].map((key) => [key, fields.get(key)?.value]),
  );

/** Unless it names kinds, a plain listener takes only HTTPRoutes. */
const skipsGrpc = ({ route, listener: { scheme, field } }: Placed) =>
  route.object.manifest.kind === 'GRPCRoute' &&
  scheme === 'http' &&
  !(field && fieldsAt(field, 'allowedRoutes.kinds.*')[0]);

function closedListener(listener: Listener, placed: readonly Placed[]): Listener {
  const byRoute = groupBy(
    placed.filter((one) => one.listener.port === listener.port),
    ({ route }) => route,
  );
  const rules = Array.from(byRoute, ([route, same]) => {
    const handler = plainHandler(route.object, same[0].rule.handler.app, { kind: 'error' });
    const hosts = hostsOf(route, unique(same.map((one) => one.listener)));
    return hosts.map((host) => ({ host, handler }));
  });
  return { ...listener, rules: closedRules(rules.flat()) };
}

class AlbReader implements GatewayReader {
  readonly vocabulary = vocabulary;
  readonly policyKinds = policyKinds;
  private readonly balancerConfigs;
  private readonly targets;
  private readonly ruleConfigs = new Map<Manifest, FilterEffect | undefined>();
  /** Both by the Gateway's qualified name. */
  private readonly gateways = new Map<string, ReadGateway>();
  private readonly placed = new Map<string, Placed[]>();

  constructor(private readonly context: LiftContext) {
    this.balancerConfigs = new BalancerConfigs(context);
    this.targets = new TargetConfigs(context);
  }

  gateway(object: Field | undefined, className: string | undefined): GatewayDetails {
    const { context } = this;
    if (!object) return { profile: readProfile };
    const { config, targetDefaults, guards, hasOwn } = this.balancerConfigs.of(object.manifest);
    const read = { targetDefaults, ...this.frontendOf(() => new Frontend(config, context)) };
    this.gateways.set(qualifiedName(object.manifest), read);
    const ofClass = findClass(className, context.cluster.bundle);
    if (ofClass) context.consult(ofClass);
    for (const check of fieldsAt(object, 'spec.tls.frontend'))
      context.report(inputFindings['feature-unavailable'], check, {
        cause: 'The controller asks for client certificates only by a LoadBalancerConfiguration.',
      });
    const isWaiting = isPlaceholder(className) && !read.frontend.schemeOrigin;
    const ports = fieldsAt(object, 'spec.listeners.*').map((listener) =>
      ['protocol', 'port'].map((key) => listener.get(key).shown).join(':'),
    );
    return {
      profile: readProfile,
      exposure: isWaiting ? undefined : read.frontend.exposure,
      front: { guards, className, isUnseen: !ofClass && !isPlaceholder(className) },
      extras: [
        ...extras.ownBalancer.of('Gateway', object),
        ...extras.gatewayGuards.of(guardsIn(config), object),
        ...(hasOwn ? takeInfrastructure(object) : []),
        ...read.frontend.extras(unique([...ports, ...config.listeners.keys()])),
      ],
    };
  }

  site(listener: InputListener): ReturnType<NonNullable<GatewayReader['site']>> {
    const { field, gateway } = listener;
    const cause = 'An ALB takes its certificates from ACM, never from a Secret.';
    for (const secrets of field ? fieldsAt(field, 'tls.certificateRefs') : [])
      this.context.report(inputFindings['field-ignored'], secrets, { cause });
    const named = this.gateways.get(qualifiedName(gateway))?.frontend.certificates(protocolPort(listener), field) ?? [];
    return { certificates: named.length > 0 || !field ? named : discoveredCertificate(field), ignoresSecrets: true };
  }

  extension: GatewayReader['extension'] = ({ group, kind, namespace, name }, origin) => {
    const { context } = this;
    if (group !== configGroup || kind !== ruleKind.kind) return undefined;
    const manifest = context.cluster.bundle.find(group, kind, namespace, name);
    if (!manifest) context.report(inputFindings['reference-dangling'], origin, { detail: `${kind} ${name}` });
    const read = (held: Manifest) => context.read(held, (object) => readRuleConfig(object.get('spec')));
    return manifest && remember(this.ruleConfigs, manifest, () => read(manifest));
  };

  collect(rule: RouteRule, route: Route, listener: InputListener): void {
    if (!listener.passthrough) append(this.placed, qualifiedName(listener.gateway), { rule, route, listener });
  }

  withRules(balancer: Balancer): Balancer {
    const { context, targets } = this;
    const name = qualifiedName(balancer);
    const read = this.gateways.get(name) ?? { frontend: new Frontend(noConfig, context), targetDefaults: [] };
    const all = this.placed.get(name) ?? [];
    const placed = all.filter((one) => !skipsGrpc(one));
    const served = new Set(placed.map(({ route }) => route));
    for (const { object } of unique(all.map(({ route }) => route)).filter((route) => !served.has(route)))
      context.report(gatewayFindings['route-not-attached'], object, { cause: 'An ALB speaks gRPC over HTTPS only.' });
    try {
      if (read.rejection) throw read.rejection;
      const rules = new GatewayRules(placed, { ...read, targets, context });
      return { ...balancer, listeners: balancer.listeners.map((port) => ({ ...port, rules: rules.on(port) })) };
    } catch (error) {
      if (!(error instanceof Rejected)) throw error;
      const others = [...served]
        .map(({ object }) => object)
        .filter(({ manifest }) => manifest !== error.field.manifest);
      for (const where of [error.field, ...others])
        context.report(albFindings['load-balancer-rejected'], where, { cause: error.message });
      return { ...balancer, listeners: balancer.listeners.map((port) => closedListener(port, placed)) };
    }
  }

  reportUnattached(): void {
    this.targets.reportUnattached(this.balancerConfigs.reportUnattached());
    for (const manifest of this.context.objects(configGroup, ruleKind.kind))
      if (!this.ruleConfigs.has(manifest))
        this.context.report(gatewayFindings['policy-unattached'], Field.root(manifest));
  }

  private frontendOf(make: () => Frontend): Pick<ReadGateway, 'frontend' | 'rejection'> {
    try {
      return { frontend: make() };
    } catch (rejection) {
      if (!(rejection instanceof Rejected)) throw rejection;
      return { frontend: new Frontend(noConfig, this.context), rejection };
    }
  }
}

export function liftGateways(context: LiftContext): Balancer[] {
  const reader = new AlbReader(context);
  const balancers = liftGatewayApi(context, reader).balancers.map((balancer) => reader.withRules(balancer));
  reader.reportUnattached();
  return balancers;
}
