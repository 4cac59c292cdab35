import type { Dialect } from '../../src/dialect/dialect.ts';
import { ingressKinds } from '../shared/ingress/read.ts';
import { routerAnnotations } from './annotations.ts';
import { openshiftFindings } from './findings.ts';
import { lift } from './lift.ts';
import { claimIngress } from './read-ingress.ts';
import { routeKinds } from './read-route.ts';
import { openshiftSettings } from './settings.ts';

export const openshift: Dialect = {
  name: 'openshift',
  title: 'OpenShift Routes',
  kinds: [...routeKinds, ...ingressKinds],
  annotations: routerAnnotations,
  settings: openshiftSettings,
  findings: Object.values(openshiftFindings),
  recognise: (object, bundle) => (object.manifest.kind === 'Route' ? 'certain' : claimIngress(object, bundle)),
  lift,
};
