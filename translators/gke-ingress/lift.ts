import { goBoolean } from '../../src/kit/annotations.ts';
import { inputFindings, type LiftContext } from '../../src/kit/dialect.ts';
import {
  type Balancer,
  type Extra,
  type Guard,
  type Handler,
  type Listener,
  type Model,
  plainHandler,
  type Rule,
} from '../../src/kit/ir.ts';
import { annotations, type Field } from '../../src/kit/manifests.ts';
import { anyHost } from '../../src/kit/matching.ts';
import { handoverStep, heldAddress, resourceScope } from '../shared/google/extras.ts';
import { annotationVocabulary } from '../shared/ingress/annotations.ts';
import type { BackendReference } from '../shared/ingress/backends.ts';
import { classOf } from '../shared/ingress/class.ts';
import { unseenGuard } from '../shared/ingress/configs.ts';
import { type Ingress, type IngressPath, ingressManifests, readIngress } from '../shared/ingress/read.ts';
import { classes, keys, statusAnnotation } from './annotations.ts';
import { Backends } from './backends.ts';
import { Frontends } from './frontend.ts';
import { everyPath, isUnservable, urlMap } from './url-map.ts';

const releaseServices =
  'A Service cannot serve a GKE Ingress and a Gateway at once: delete the Ingress, or copy the Services.';

function balancerExtras(object: Field, isRegional: boolean, context: LiftContext): Extra[] {
  const global = annotations(object).get(keys.globalAddress);
  const regional = annotations(object).get(keys.regionalAddress);
  const [used, other] = isRegional ? [regional, global] : [global, regional];
  if (other.text())
    context.report(inputFindings['field-ignored'], other, { cause: 'The class takes an address of the other scope.' });
  return [
    ...heldAddress.of(used.text() || undefined, used),
    ...resourceScope.of(isRegional ? 'regional' : 'global', object),
    ...handoverStep.of(releaseServices, object),
  ];
}

class Lifter {
  private readonly backends: Backends;
  private readonly frontends: Frontends;

  constructor(private readonly context: LiftContext) {
    this.backends = new Backends(context);
    this.frontends = new Frontends(context);
  }

  /** Each Ingress is a load balancer of its own. */
  balancer(object: Field): Balancer | undefined {
    const { context } = this;
    const notServed = (where: Field, cause: string) => {
      context.report(inputFindings['object-not-served'], where, { cause });
      return context.leave(object);
    };
    const ofClass = classOf(object, context.cluster.bundle);
    if (ofClass.by === 'field' || (ofClass.by === 'annotation' && !classes.includes(ofClass.name ?? '')))
      return notServed(
        ofClass.origin ?? object,
        `GKE reads only the annotation kubernetes.io/ingress.class: ${classes.join(', ')}.`,
      );
    const ingress = readIngress(object, context);
    const unservable = ingress.paths.find(isUnservable);
    if (unservable)
      return notServed(
        unservable.origin,
        'A URL map takes no ? or #, and a * only at the end of an ImplementationSpecific path, after a slash.',
      );
    for (const field of annotations(object).members()) if (statusAnnotation.test(String(field.key))) field.ignore();
    const className = ofClass.by === 'annotation' ? ofClass.name : 'gce';
    const internal = className === 'gce-internal';
    const own = balancerExtras(object, className !== 'gce', context);
    const network: Guard[] = internal ? [{ kind: 'private-network', origin: ofClass.origin ?? object }] : [];
    const { listeners, extras } = this.listeners(ingress, network, className !== 'gce');
    if (listeners.length === 0) return notServed(object, 'It allows no HTTP, and has no certificate.');
    const { namespace, name } = object.manifest;
    const exposure = internal ? 'private' : 'public';
    return { namespace, name, app: ingress.app, exposure, listeners, extras: [...own, ...extras] };
  }

  reportUnused(): void {
    this.backends.reportUnused();
    this.frontends.reportUnused();
  }

  private listeners(
    ingress: Ingress,
    network: readonly Guard[],
    isRegional: boolean,
  ): { listeners: Listener[]; extras: readonly Extra[] } {
    const { object, app } = ingress;
    const sites = this.frontends.sites(ingress);
    // A value that the controller cannot read leaves HTTP on.
    const allowsHttp = goBoolean.parse(annotations(object).get(keys.allowHttp).text() ?? '') !== false;
    const reference = annotations(object).get(keys.frontendConfig);
    const configName = reference.text();
    const config = configName ? this.frontends.configs.named(configName, reference) : undefined;
    const shared = [...network, ...this.context.unknownGuards(ingress.object, annotationVocabulary)];
    // A FrontendConfig that the input does not show may redirect HTTP, or name an SSL policy.
    if (configName && !config) shared.push(unseenGuard(`FrontendConfig ${configName}`, reference));
    const handlerOf = (target: BackendReference, path?: IngressPath): Handler => {
      const { backend, guards } = this.backends.resolve(target, isRegional);
      const handler = plainHandler(path?.origin ?? target.origin, app, { kind: 'forward', backends: [backend] });
      return { ...handler, guards: [...shared, ...guards] };
    };
    const rules = urlMap(ingress, handlerOf, this.context);
    const plainRules = (): Rule[] => {
      if (!config?.redirect) return rules;
      const { status, origin } = config.redirect;
      if (sites.length === 0) {
        this.context.report(inputFindings['field-ignored'], origin, { cause: 'The Ingress has no certificate.' });
        return rules;
      }
      const handler = plainHandler(reference, app, { kind: 'redirect', status, scheme: 'https' });
      return [everyPath(anyHost, { ...handler, guards: network })];
    };
    const listeners: Listener[] = [
      ...(allowsHttp ? [{ port: 80, scheme: 'http', rules: plainRules(), sites: [] } as const] : []),
      ...(sites.length > 0 ? [{ port: 443, scheme: 'https', rules, sites } as const] : []),
    ];
    return { listeners, extras: config?.extras ?? [] };
  }
}

export function liftGkeIngress(context: LiftContext): Model {
  const lifter = new Lifter(context);
  const balancers = ingressManifests(context).flatMap(
    (manifest) => context.read(manifest, (object) => lifter.balancer(object)) ?? [],
  );
  lifter.reportUnused();
  return { balancers };
}
