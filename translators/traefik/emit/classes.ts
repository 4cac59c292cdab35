// The GatewayClasses of the output, and the Traefik that serves each.

import type { Settings } from '../../../src/kit/dialect.ts';
import { type Balancer, isPlaceholder } from '../../../src/kit/ir.ts';
import { Bundle } from '../../../src/kit/manifests.ts';
import { gatewayExtras } from '../../shared/gateway/extras.ts';
import { isPrivate } from '../../shared/gateway/front.ts';
import { namedClass } from '../../shared/gateway/named-gateway.ts';
import { gatewayGroup } from '../../shared/gateway/profile.ts';
import { controllerOf } from '../../shared/gateway/recognise.ts';
import { gatewaySettings } from '../../shared/gateway/settings.ts';
import { gatewayController, usualClass, vocabulary } from '../api.ts';
import { type Installation, Installations } from '../controller/installation.ts';
import { traefikSettings } from '../settings.ts';

export const ownsClass = (name: string, controller: string | undefined) =>
  controller ? controller === gatewayController : name.includes(usualClass);

export class Classes {
  readonly forPublic: string;
  readonly forPrivate: string | undefined;
  private readonly installations: Installations;

  constructor(
    private readonly settings: Settings,
    private readonly input: Bundle,
  ) {
    this.installations = new Installations(input, settings);
    const names = input.ofKind(gatewayGroup, 'GatewayClass').map(({ name }) => name);
    const own = names.filter((name) => controllerOf(name, input) === gatewayController);
    const only = ([first, other]: readonly string[]) => (other ? undefined : first);
    this.forPublic = this.chosen ?? only(own.filter((name) => !this.isPrivate(name))) ?? only(own) ?? usualClass;
    const apart = this.isPrivate(this.forPublic) ? this.forPublic : only(own.filter((name) => this.isPrivate(name)));
    this.forPrivate = settings.of(gatewaySettings).internalClass ?? apart;
  }

  get chosen(): string | undefined {
    return this.settings.of(traefikSettings).class;
  }

  installationOf(className: string): Installation {
    return this.installations.ofGatewayClass(className);
  }

  isPrivate(className: string): boolean {
    const { exposure } = this.installationOf(className).configuration?.front ?? {};
    return (
      className === this.settings.of(gatewaySettings).internalClass || isPrivate({ className, exposure, guards: [] })
    );
  }

  of({ exposure, extras, assumed, front }: Pick<Balancer, 'exposure' | 'extras' | 'assumed' | 'front'>): string {
    const named = namedClass(this.settings, this.input, () => true);
    if (named && !isPlaceholder(named)) return named;
    const source = gatewayExtras(vocabulary).className.find(extras)?.value ?? (assumed ? front?.className : undefined);
    const kept = isPlaceholder(source) ? undefined : source;
    return (exposure === 'private' ? this.forPrivate : undefined) ?? this.chosen ?? kept ?? this.forPublic;
  }
}

const known = new WeakMap<Bundle, { settings: Settings; classes: Classes }>();

/** The plan asks for a profile once for each load balancer, and finding the controllers takes a walk over the input. */
export function classesIn(settings: Settings, input = new Bundle([])): Classes {
  const held = known.get(input);
  if (held?.settings === settings) return held.classes;
  const classes = new Classes(settings, input);
  known.set(input, { settings, classes });
  return classes;
}
