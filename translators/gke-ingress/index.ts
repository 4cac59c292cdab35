// GKE Ingress, with BackendConfig, FrontendConfig and ManagedCertificate. It is only read.

import type { Dialect } from '../../src/kit/dialect.ts';
import { declare, refersTo } from '../../src/kit/manifests.ts';
import { securityPolicyKind } from '../shared/google/protection.ts';
import { googleProxies } from '../shared/google/proxies.ts';
import { classOf, hasAnnotation } from '../shared/ingress/class.ts';
import { declareIngress } from '../shared/ingress/kinds.ts';
import {
  backendConfigKind,
  classes,
  frontendConfigKind,
  managedCertificateKind,
  ownAnnotation,
} from './annotations.ts';
import { gkeIngressFindings } from './findings.ts';
import { liftGkeIngress } from './lift.ts';
import { table } from './table.ts';

export const gkeIngress: Dialect = {
  name: 'gke-ingress',
  title: 'GKE Ingress',
  kinds: [
    ...declareIngress(),
    ...declare([backendConfigKind], {
      role: 'policy',
      ...refersTo({ Secret: ['spec.iap.oauthclientCredentials.secretName', 'spec.cdn.signedUrlKeys.*.secretName'] }),
    }),
    ...declare([frontendConfigKind], { role: 'policy' }),
    ...declare([managedCertificateKind], {
      role: 'policy',
      hosts: ['spec.domains.*'],
      certificateHosts: ['spec.domains.*'],
      needsOneOf: ['spec.domains'],
    }),
    ...declare([securityPolicyKind], { role: 'neighbour', understood: [] }),
  ],
  annotations: ownAnnotation,
  table,
  platform: { proxies: ({ exposure }) => googleProxies(exposure === 'private'), headers: [], forwardsOwnAddress: true },
  findings: Object.values(gkeIngressFindings),
  recognise(object, bundle) {
    if (object.manifest.kind !== 'Ingress') return 'certain';
    const { name, by } = classOf(object, bundle);
    if (name !== undefined && by !== 'default') return classes.includes(name) ? 'certain' : undefined;
    if (hasAnnotation(object, ownAnnotation)) return 'marked';
    return name === undefined ? 'possible' : undefined;
  },
  lift: liftGkeIngress,
};
