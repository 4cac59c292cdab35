// The community NGINX controller, kubernetes/ingress-nginx. It is retired, so it is read and never written.
import type { Claim, Dialect } from '../../src/dialect/dialect.ts';
import type { Bundle } from '../../src/manifests/bundle.ts';
import type { Field } from '../../src/manifests/field.ts';
import { classOf, hasAnnotation } from '../shared/ingress/class.ts';
import { ingressKinds } from '../shared/ingress/read.ts';
import { nginxFindings } from './findings.ts';
import { lift } from './lift.ts';
import { dialectName } from './options.ts';
import { nginxSettings } from './settings.ts';

const ownAnnotations = /^nginx\.ingress\.kubernetes\.io\//;
/** F5's controller is another product, whose class is also called nginx. */
const f5Annotations = /^nginx\.(?:org|com)\//;

function recognise(object: Field, bundle: Bundle): Claim | undefined {
  const { name, controller } = classOf(object, bundle);
  if (controller) return controller.includes('ingress-nginx') ? 'certain' : undefined;
  if (name && !name.includes('nginx')) return undefined;
  if (hasAnnotation(object, ownAnnotations)) return 'certain';
  if (hasAnnotation(object, f5Annotations)) return undefined;
  return name ? 'certain' : 'possible';
}

export const ingressNginx: Dialect = {
  name: dialectName,
  title: 'ingress-nginx',
  kinds: ingressKinds,
  annotations: ownAnnotations,
  settings: nginxSettings,
  findings: Object.values(nginxFindings),
  recognise,
  lift,
};
