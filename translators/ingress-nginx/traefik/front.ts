// Traefik has a Service and options of its own, so what ingress-nginx's installation gave every host is gone.
import type { LiftContext } from '../../../src/kit/dialect.ts';
import type { Front } from '../../../src/kit/ir.ts';
import { Field } from '../../../src/kit/manifests.ts';
import { anyOf, isPublished, readService } from '../../shared/balancer-service.ts';
import type { IngressClass } from '../../shared/ingress/class.ts';
import { label } from '../../shared/ingress/controller.ts';
import { findConfig, frontOfClass, instanceOf } from '../controller.ts';
import { readServices } from '../front.ts';
import { defaultClass, type Installation } from '../installations.ts';
import { nginxSettings } from '../settings.ts';
import { harmlessKeys } from '../unread.ts';
import { swapFindings } from './findings.ts';

export function readFront(
  ofClass: IngressClass,
  installations: readonly Installation[],
  at: Field,
  context: LiftContext,
): Front {
  const className = ofClass.name ?? defaultClass;
  const instance = instanceOf(className, context);
  const unread = swapFindings['swap-controller-unread'];
  for (const field of findConfig(className, installations, instance, context).data ?? [])
    if (!harmlessKeys.test(String(field.key))) context.report(unread, field);
  const { sameService, defaultCertificate } = context.settings.of(nginxSettings).traefik;
  const installation = installations.length === 1 ? installations[0] : undefined;
  const certificate = installation?.flags.get('default-ssl-certificate');
  if (certificate && !defaultCertificate) {
    const remedy =
      "Name it in Traefik's default TLSStore, and say so: --set ingress-nginx.traefik.defaultCertificate=NAMESPACE/NAME.";
    context.report(unread, certificate.origin, { cause: 'It names the default certificate.', remedy });
  }
  const old = readServices(installation, instance, context);
  if (sameService) return frontOfClass(ofClass, old, at, context);
  const own = context.cluster.bundle
    .ofKind('', 'Service')
    .filter((service) => /^traefik$/.test(label(service, 'name') ?? '') && isPublished(Field.root(service)));
  const limits = [...old.guards, ...(old.exposure?.value === 'private' ? [old.exposure] : [])];
  const remedy =
    "Give Traefik's Service the same. Add it to the input, or say so: --set ingress-nginx.traefik.sameService=true.";
  for (const { origin } of own.length === 0 ? limits : [])
    context.report(unread, origin, { cause: 'It limits who can connect.', remedy });
  // Nothing ties one of several Services to the class, so a client may come by any.
  return frontOfClass(ofClass, anyOf(own.map((service) => readService(context.consult(service)))), at, context);
}
