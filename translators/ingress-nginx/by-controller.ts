// Gives each Ingress to the controller of its class. Each controller is one load balancer.
import { remember } from '../../src/kit/base.ts';
import type { LiftContext } from '../../src/kit/dialect.ts';
import type { Balancer, Model } from '../../src/kit/ir.ts';
import type { Field } from '../../src/kit/manifests.ts';
import type { IngressClass } from '../shared/ingress/class.ts';
import { type Ingress, ingressManifests, readIngress } from '../shared/ingress/read.ts';
import { defaultClass, type Installation, likelyInstallations, nginxClassOf } from './installations.ts';
import { withLoginServices } from './login-routes.ts';

/** One controller. It is given its Ingresses oldest first. */
export interface Serving {
  add(ingress: Ingress, ofClass: IngressClass): void;
  balancer(name: string): Balancer;
}

/** `at` is the first Ingress of the class. */
type Open = (ofClass: IngressClass, installations: readonly Installation[], at: Field, context: LiftContext) => Serving;

export function liftByController(context: LiftContext, open: Open): Model {
  const { bundle } = context.cluster;
  const byController = new Map<Installation | string, { serving: Serving; classNames: string[] }>();
  const byClass = new Map<string, Serving>();
  const servingOf = (ofClass: IngressClass, object: Field) => {
    const name = ofClass.name ?? defaultClass;
    return remember(byClass, `${ofClass.by} ${name}`, () => {
      const installations = likelyInstallations(ofClass, bundle);
      const only = installations.length === 1 ? installations[0] : undefined;
      const { serving, classNames } = remember(byController, only ?? name, () => ({
        serving: open(ofClass, installations, object, context),
        classNames: [],
      }));
      classNames.push(name);
      return serving;
    });
  };
  for (const manifest of ingressManifests(context)) {
    context.read(manifest, (object) => {
      const ingress = readIngress(object, context, 'field');
      const ofClass = nginxClassOf(object, bundle);
      servingOf(ofClass, object).add(ingress, ofClass);
    });
  }
  const taken = new Set<string>();
  const balancers = Array.from(byController.values(), ({ serving, classNames }) => {
    const wanted = classNames.includes(defaultClass) ? '' : (classNames.toSorted()[0] ?? '');
    const name = taken.has(wanted) ? `${wanted || defaultClass}-${taken.size + 1}` : wanted;
    taken.add(name);
    return serving.balancer(name);
  });
  return { balancers: withLoginServices(balancers, context.cluster) };
}
