// Traefik, through its CRD, Ingress and Gateway API providers.

import type { Dialect, Recognition } from '../../src/kit/dialect.ts';
import type { Bundle, Field } from '../../src/kit/manifests.ts';
import { Writing } from '../../src/kit/tables.ts';
import { movesRoutes } from '../shared/gateway/named-gateway.ts';
import { gatewayKinds, recogniseGatewayObject } from '../shared/gateway/recognise.ts';
import { gatewaySettings } from '../shared/gateway/settings.ts';
import { classOf, hasAnnotation } from '../shared/ingress/class.ts';
import { declareIngress } from '../shared/ingress/kinds.ts';
import { group, inBothGroups, ingressController, oldGroup, ownKinds, usualClass, vocabulary } from './api.ts';
import { configurationsIn } from './controller/options.ts';
import { ownsClass } from './emit/classes.ts';
import { emitTraefik } from './emit/emit.ts';
import { profileFor, table } from './emit/profile.ts';
import { refusalOf } from './emit/refusals.ts';
import { refusesTls } from './emit/services.ts';
import { traefikFindings } from './findings.ts';
import { liftTraefik } from './lift/lift.ts';
import { traefikSettings } from './settings.ts';

const ownAnnotations = /^traefik\.(?:ingress\.kubernetes\.io|io)\//;

function recognise(object: Field, bundle: Bundle): Recognition | undefined {
  const { manifest } = object;
  if (manifest.group === group || manifest.group === oldGroup) return 'certain';
  if (manifest.kind !== 'Ingress')
    return recogniseGatewayObject(object, bundle, { vocabulary, ownsClass, policyKinds: inBothGroups('Middleware') });
  const { name, controller } = classOf(object, bundle, 'field');
  if (controller ? controller === ingressController : name?.includes(usualClass)) return 'certain';
  return hasAnnotation(object, ownAnnotations) ? 'marked' : name ? undefined : 'possible';
}

export const traefik: Dialect = {
  name: vocabulary,
  title: 'Traefik',
  kinds: [...ownKinds, ...gatewayKinds, ...declareIngress({ isOnlyRead: true })],
  controllerMarks: /traefik/,
  annotations: ownAnnotations,
  settings: traefikSettings,
  table,
  platform: {
    proxies(_, input) {
      const [only, other] = configurationsIn(input);
      const namespace = (!other && only?.namespace) || undefined;
      return { kind: 'pods', namespace, usualNamespace: 'traefik', labels: { 'app.kubernetes.io/name': 'traefik' } };
    },
    proxyMarks: /traefik/,
    headers: ['X-Forwarded-Host', 'X-Forwarded-Port', 'X-Forwarded-Server', 'X-Real-IP'],
  },
  findings: Object.values(traefikFindings),
  recognise,
  lift: liftTraefik,
  target: {
    // Its Gateways share its entry points, and its objects' ids run a namespace and a name together.
    isJudgedWhole: true,
    profile: profileFor,
    rewritesForClass: ['IngressRoute', 'IngressRouteTCP', 'Ingress'],
    changesBalancer: (settings, isNewClass) => movesRoutes(settings) || isNewClass(settings.of(traefikSettings).class),
    writtenClasses: (settings) => [settings.of(traefikSettings).class, settings.of(gatewaySettings).internalClass],
    refuses: (guard, handler, placed, context) => refusalOf(guard, new Writing(handler, placed, context)),
    refusesTls,
    emit: emitTraefik,
  },
};
