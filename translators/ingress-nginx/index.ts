// The community NGINX controller, kubernetes/ingress-nginx. It is retired, so it is read and never written.

import type { Dialect, Recognition } from '../../src/kit/dialect.ts';
import type { Bundle, Field } from '../../src/kit/manifests.ts';
import { hasAnnotation } from '../shared/ingress/class.ts';
import { label } from '../shared/ingress/controller.ts';
import { declareIngress } from '../shared/ingress/kinds.ts';
import { dialectName } from './annotations.ts';
import { nginxFindings } from './findings.ts';
import { installationsOf, nginxClassOf } from './installations.ts';
import { lift } from './lift.ts';
import { platform } from './platform.ts';
import { nginxSettings } from './settings.ts';
import { table } from './table.ts';
import { swapFindings } from './traefik/findings.ts';
import { liftUnderTraefik } from './traefik/lift.ts';

const ownAnnotations = /^nginx\.ingress\.kubernetes\.io\//;
/** F5's controller is another product, whose class is also called nginx. */
const f5Annotations = /^nginx\.(?:org|com)\//;

/** AKS's application routing add-on is this controller under Microsoft's names: https://learn.microsoft.com/azure/aks/app-routing */
const ownNames = /ingress-nginx|approuting\.kubernetes\.azure\.com/;

function recognise(object: Field, bundle: Bundle): Recognition | undefined {
  const ofClass = nginxClassOf(object, bundle);
  const { name, controller } = ofClass;
  const defined = controller ? bundle.find('networking.k8s.io', 'IngressClass', '', name ?? '') : undefined;
  if (installationsOf(ofClass, bundle).length > 0 || ownNames.test(`${controller ?? name} ${label(defined, 'name')}`))
    return 'certain';
  const isMarked = hasAnnotation(object, ownAnnotations);
  if (hasAnnotation(object, f5Annotations)) return isMarked ? 'marked' : undefined;
  if (!controller && name?.includes('nginx')) return 'certain';
  return isMarked ? 'marked' : name ? 'conceivable' : 'possible';
}

const original: Dialect = {
  name: dialectName,
  title: 'ingress-nginx',
  kinds: declareIngress(),
  controllerMarks: /ingress-nginx|nginx-ingress|nginx-configuration/,
  annotations: ownAnnotations,
  settings: nginxSettings,
  table,
  platform,
  findings: [...Object.values(nginxFindings), ...Object.values(swapFindings)],
  recognise,
  lift,
};

export const ingressNginx: Dialect = {
  ...original,
  variants: [{ ...original, name: 'traefik-nginx', title: "Traefik's ingress-nginx provider", lift: liftUnderTraefik }],
};
