// The same Ingresses under Traefik 3.7's kubernetesIngressNGINX provider, with one Traefik for each controller.
import { addIfNew } from '../../../src/kit/base.ts';
import type { LiftContext } from '../../../src/kit/dialect.ts';
import type { Balancer, Certificate } from '../../../src/kit/ir.ts';
import { type Field, parseObjectName } from '../../../src/kit/manifests.ts';
import type { Normalisation } from '../../../src/kit/matching.ts';
import type { IngressClass } from '../../shared/ingress/class.ts';
import type { Ingress } from '../../shared/ingress/read.ts';
import { liftByController, type Serving } from '../by-controller.ts';
import { type CanaryIngress, readCanary } from '../canary.ts';
import type { Installation } from '../installations.ts';
import { nginxSettings, type ProviderOptions } from '../settings.ts';
import { ProviderAnnotations } from './annotations.ts';
import { matchCanaries } from './canary.ts';
import { swapFindings } from './findings.ts';
import { type Entrance, readEntrance, reportClass } from './front.ts';
import { isAdmitted, type ProviderIngress, readProviderIngress } from './ingress.ts';
import { entryPointRedirect, inOrder, rulesOfRouter } from './order.ts';
import { Routers } from './routers.ts';
import { httpsListener, type Passthrough } from './tls.ts';
import { readProviderTraits } from './upstream.ts';

const normalisation: Normalisation = {
  mergesSlashes: true,
  resolvesDots: true,
  decodesUnreserved: true,
  escapedSlash: 'kept',
  forwardsNormalForm: true,
};

class Provider implements Serving {
  private readonly ingresses: ProviderIngress[] = [];
  private readonly canaries: CanaryIngress[] = [];
  private readonly passthroughs: Passthrough[] = [];
  private readonly hosts = new Set<string>();
  private readonly classes = new Set<string>();
  private readonly routerNames = new Set<string>();
  private readonly options: ProviderOptions;
  private readonly entrance: Entrance;

  constructor(
    ofClass: IngressClass,
    private readonly installations: readonly Installation[],
    at: Field,
    private readonly context: LiftContext,
  ) {
    this.options = context.settings.of(nginxSettings).traefik;
    this.entrance = readEntrance(ofClass, installations, at, context);
    context.report(swapFindings['swap-defaults-differ'], undefined);
  }

  add(ingress: Ingress, ofClass: IngressClass): void {
    if (addIfNew(this.classes, ofClass.name ?? '')) reportClass(ofClass, ingress.object, this.context);
    const options = new ProviderAnnotations(ingress.object, this.context, this.options);
    if (!this.watches(ofClass, options) || !isAdmitted(ingress, options)) return;
    if (options.enabled('canary')) this.canaries.push(readCanary(ingress, options));
    else {
      for (const { host = '' } of ingress.rules) this.hosts.add(host);
      const origin = options.enabled('ssl-passthrough');
      const read = origin ? undefined : readProviderIngress(ingress, options, this.entrance);
      if (origin)
        this.passthroughs.push({ ingress, origin, traits: readProviderTraits(options, this.entrance.traits) });
      if (read) this.ingresses.push(read);
      this.checkName(ingress);
    }
    options.takeRest();
  }

  /** `shop/a.b` and `shop-a/b` give their routers the same names, so that one replaces the other. */
  private checkName({ app, object }: Ingress): void {
    if (addIfNew(this.routerNames, `${app.namespace}-${app.name}`.replace(/[^a-z\d]+/g, '-'))) return;
    const cause = "Another Ingress's namespace and name differ only in their dots and dashes.";
    this.context.report(swapFindings['swap-unpredictable'], object, { cause, remedy: 'Rename one of them.' });
  }

  private watches({ name }: IngressClass, options: ProviderAnnotations): boolean {
    if (name || this.options.watchIngressWithoutClass) return true;
    const unknown = swapFindings['swap-class-unknown'];
    const hadFlag = this.installations.some(({ flags }) => flags.get('watch-ingress-without-class')?.value === 'true');
    if (hadFlag) options.skip(options.object, 'It skips an Ingress that has no class.', unknown.remedy);
    else this.context.report(unknown, options.object);
    return !hadFlag;
  }

  balancer(name: string): Balancer {
    const { ingresses, passthroughs, context } = this;
    const canaries = matchCanaries(
      this.canaries,
      ingresses.map(({ ingress }) => ingress),
    );
    const routers = inOrder(new Routers(ingresses, this.hosts, canaries, context).all, context);
    const named = this.options.defaultCertificate;
    const defaultCertificate: Certificate = named ? { kind: 'secret', ...parseObjectName(named) } : { kind: 'default' };
    const served = routers.flatMap((router) => rulesOfRouter(router, 'http'));
    const rules = this.options.redirectsToHttps ? entryPointRedirect(routers) : served;
    return {
      namespace: '',
      name,
      front: this.entrance.front,
      normalisation,
      listeners: [
        { port: 80, scheme: 'http', rules, sites: [] },
        httpsListener({ routers, passthroughs, defaultCertificate }, context),
      ],
      extras: [],
    };
  }
}

export const liftUnderTraefik = (context: LiftContext) => liftByController(context, (...args) => new Provider(...args));
