// Which controller an Ingress is for: https://kubernetes.io/docs/concepts/services-networking/ingress/#ingress-class
import { groupBy } from '../../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../../src/kit/dialect.ts';
import { annotations, type Bundle, type Field, peek } from '../../../src/kit/manifests.ts';

export const classAnnotation = 'kubernetes.io/ingress.class';

export interface IngressClass {
  /** Absent when the Ingress names none and the input has no default class. */
  readonly name?: string;
  /** `spec.controller` of the IngressClass of that name, if the input has it. */
  readonly controller?: string;
  /** What named it. The annotation beats the field. */
  readonly by?: 'annotation' | 'field' | 'default';
  /** The annotation or the field. */
  readonly origin?: Field;
}

function readClass(object: Field) {
  return {
    name: object.manifest.name,
    controller: object.at('spec', 'controller').string(),
    isDefault: annotations(object).get('ingressclass.kubernetes.io/is-default-class').text()?.toLowerCase() === 'true',
  };
}

function readClasses(bundle: Bundle) {
  const defined = bundle.ofKind('networking.k8s.io', 'IngressClass').flatMap((held) => peek(held, readClass) ?? []);
  return {
    byName: groupBy(defined, ({ name }) => name),
    // Of several defaults, the API server gives an Ingress the newest.
    fallback: defined.findLast(({ isDefault }) => isDefault),
  };
}

const classesByBundle = new WeakMap<Bundle, ReturnType<typeof readClasses>>();

/** Takes the class annotation and `ingressClassName`. For `recognise` as well as for lifters. */
export function classOf(object: Field, bundle: Bundle, first: 'annotation' | 'field' = 'annotation'): IngressClass {
  const classes = classesByBundle.get(bundle) ?? readClasses(bundle);
  classesByBundle.set(bundle, classes);
  const { byName, fallback } = classes;
  const [annotation, field] = [annotations(object).get(classAnnotation), object.at('spec', 'ingressClassName')];
  const [annotated, named] = [annotation.text(), field.text()];
  const name = first === 'field' ? named || annotated : annotated || named;
  if (!name) return fallback ? { name: fallback.name, controller: fallback.controller, by: 'default' } : {};
  const controller = byName.get(name)?.[0]?.controller;
  return annotated && !(named && first === 'field')
    ? { name, controller, by: 'annotation', origin: annotation }
    : { name, controller, by: 'field', origin: field };
}

/** Reports the one of `ingressClassName` and the class annotation that the other, `winner`, overrides. */
export function reportOverriddenClass(object: Field, winner: 'annotation' | 'field', context: LiftContext): void {
  const [annotation, field] = [annotations(object).get(classAnnotation), object.at('spec', 'ingressClassName')];
  const [annotated, named] = [annotation.text(), field.text()];
  if (!annotated || !named || annotated === named) return;
  const [loser, name] =
    winner === 'field' ? [annotation, 'ingressClassName'] : [field, `The ${classAnnotation} annotation`];
  const cause = `${name} wins, and an API server creates no Ingress in which the two differ.`;
  context.report(inputFindings['field-ignored'], loser, { cause, detail: loser.text() });
}

/** Whether any annotation's key fits. It takes none of them. */
export function hasAnnotation(object: Field, keys: RegExp): boolean {
  return Object.keys(annotations(object).shown ?? {}).some((key) => keys.test(key));
}
