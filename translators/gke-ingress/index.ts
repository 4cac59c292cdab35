// GKE Ingress, with BackendConfig, FrontendConfig and ManagedCertificate. It is only read.
import type { Dialect } from '../../src/dialect/dialect.ts';
import { classOf, hasAnnotation } from '../shared/ingress/class.ts';
import { ingressKinds } from '../shared/ingress/read.ts';
import { classes, configKinds, ownAnnotation } from './annotations.ts';
import { gkeIngressFindings } from './findings.ts';
import { liftGkeIngress } from './lift.ts';

export const gkeIngress: Dialect = {
  name: 'gke-ingress',
  title: 'GKE Ingress',
  kinds: [...ingressKinds, ...configKinds],
  annotations: ownAnnotation,
  findings: Object.values(gkeIngressFindings),
  recognise(object, bundle) {
    if (object.manifest.kind !== 'Ingress') return 'certain';
    const { name, by } = classOf(object, bundle);
    if (name !== undefined && by !== 'default') return classes.includes(name) ? 'certain' : undefined;
    if (hasAnnotation(object, ownAnnotation)) return 'certain';
    return name === undefined ? 'possible' : undefined;
  },
  lift: liftGkeIngress,
};
