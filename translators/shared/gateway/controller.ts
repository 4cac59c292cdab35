// An implementation whose proxies run in the cluster. Its classes have any name, and their parameters say which are private.

import { asObject } from '../../../src/kit/base.ts';
import type { EmitContext, Settings, Target } from '../../../src/kit/dialect.ts';
import { type Balancer, hasGuard, isPlaceholder, rulesOf, soundsPrivate } from '../../../src/kit/ir.ts';
import type { Bundle } from '../../../src/kit/manifests.ts';
import { isPrivate, type ParametersReader, readFront } from './front.ts';
import type { GatewayWriter, OutputGateway } from './hooks.ts';
import { isNamedPrivate, movesRoutes, namedClass, onNamedGateway } from './named-gateway.ts';
import { type GatewayProfile, gatewayGroup } from './profile.ts';
import { controllerOf } from './recognise.ts';
import { gatewaySettings } from './settings.ts';
export interface ControllerFacts {
  readonly vocabulary: string;
  /** In a GatewayClass. */
  readonly controllerName: string;
  /** What its classes are called where no GatewayClass is in the input. New Gateways get the first. */
  readonly usualClasses: readonly [string, ...string[]];
  readonly chosenClass: (settings: Settings) => string | undefined;
  readonly readParameters: ParametersReader;
  /** The class that is written for private routes where neither the settings nor the input have one. */
  readonly privateClass: {
    readonly name: string;
    write(controllerName: string, gateways: readonly OutputGateway[], context: EmitContext): void;
  };
}

export class Controller {
  constructor(readonly facts: ControllerFacts) {}

  readonly ownsClass = (name: string, controller: string | undefined) =>
    controller ? controller === this.facts.controllerName : this.facts.usualClasses.includes(name);

  readonly changesBalancer: Target['changesBalancer'] = (settings, isNewClass) =>
    movesRoutes(settings) || isNewClass(this.facts.chosenClass(settings));

  readonly writtenClasses: Target['writtenClasses'] = (settings) => [
    this.facts.chosenClass(settings),
    settings.of(gatewaySettings).internalClass,
  ];

  /** The profile on the class or the Gateway that the settings and the input give. */
  profileFor(
    profile: GatewayProfile,
    settings: Settings,
    input: Bundle | undefined,
    balancer: Balancer | undefined,
  ): GatewayProfile {
    const { controllerName, readParameters } = this.facts;
    // Only a GatewayClass can show that a named Gateway is not its own.
    namedClass(settings, input, (_, controller = controllerName) => controller === controllerName);
    // Gateways that share their proxies cannot each listen for any host on port 80, so they are written as one.
    const isPublic =
      !!balancer && !rulesOf(balancer).some(({ handler }) => hasGuard(handler.guards, 'private-network'));
    const isMerged =
      input &&
      isPublic &&
      readFront(this.publicClass(settings, input), undefined, input, readParameters).mergesGateways;
    return onNamedGateway(
      isMerged ? { ...profile, balancers: 'one' } : profile,
      settings,
      isNamedPrivate(settings, input, readParameters),
    );
  }

  writer({ settings, existing }: EmitContext): GatewayWriter {
    const { vocabulary } = this.facts;
    const chosenClass = this.facts.chosenClass(settings);
    const forPrivate = this.privateClass(settings, existing) ?? this.facts.privateClass.name;
    const forPublic = this.publicClass(settings, existing);
    const isOurs = (name: string) => name === this.facts.privateClass.name;
    const classOf = ({ sourceClass, exposure }: OutputGateway) => {
      const kept = isPlaceholder(sourceClass) ? undefined : sourceClass;
      // A Gateway that keeps its class keeps its own way to a private address too.
      const keepsClass = kept && kept === (chosenClass ?? kept) && isOurs(forPrivate);
      if (exposure === 'private' && !keepsClass) return forPrivate;
      return chosenClass ?? kept ?? forPublic;
    };
    return {
      vocabulary,
      chosenClass,
      isPrivateClass: (name) => name === forPrivate || soundsPrivate(name),
      gateway: (gateway) => ({ className: classOf(gateway) }),
    };
  }

  /** Writes the class for private routes, if a Gateway has come to name it. */
  writeClass(gateways: readonly OutputGateway[], context: EmitContext): void {
    const { privateClass, controllerName } = this.facts;
    const { name } = privateClass;
    // It may have the class from an earlier run, whatever this one would choose.
    const isNamed = context.emitted.some(({ object }) => asObject(object.spec).gatewayClassName === name);
    if (isNamed && !this.classesIn(context.existing).includes(name))
      privateClass.write(controllerName, gateways, context);
  }

  private classesIn(bundle: Bundle): string[] {
    const names = bundle.ofKind(gatewayGroup, 'GatewayClass').map(({ name }) => name);
    return names.filter((name) => controllerOf(name, bundle) === this.facts.controllerName);
  }

  /** The class that the settings name, or else the input's only one that is not for private routes. */
  private publicClass(settings: Settings, bundle: Bundle): string {
    const own = this.classesIn(bundle).filter((name) => name !== this.facts.privateClass.name);
    const forPrivate = own.length > 1 ? this.privateClass(settings, bundle) : undefined;
    const [only, other] = own.filter((name) => name !== forPrivate);
    return this.facts.chosenClass(settings) ?? (other ? undefined : only) ?? this.facts.usualClasses[0];
  }

  /** The class for private routes: the one that the settings name, or else the input's only one with no public address. */
  private privateClass(settings: Settings, bundle: Bundle | undefined): string | undefined {
    const { internalClass } = settings.of(gatewaySettings);
    if (internalClass || !bundle) return internalClass;
    const hasNoPublicAddress = (name: string) =>
      isPrivate(readFront(name, undefined, bundle, this.facts.readParameters));
    const chosen = this.facts.chosenClass(settings);
    if (chosen && hasNoPublicAddress(chosen)) return chosen;
    const [only, other] = this.classesIn(bundle).filter(hasNoPublicAddress);
    return other ? undefined : only;
  }
}
