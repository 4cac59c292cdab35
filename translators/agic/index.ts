// Azure's Application Gateway Ingress Controller. Microsoft has named its successor, so it is only read.

import type { Dialect, Recognition } from '../../src/kit/dialect.ts';
import { type Bundle, declare, type Field } from '../../src/kit/manifests.ts';
import { classOf, hasAnnotation } from '../shared/ingress/class.ts';
import { declareIngress } from '../shared/ingress/kinds.ts';
import { dialectName, ownAnnotation, prohibitedKind, rewriteKind } from './annotations.ts';
import { agicFindings } from './findings.ts';
import { installationsOf, takesClassless } from './installations.ts';
import { lift } from './lift.ts';
import { agicSettings } from './settings.ts';
import { table } from './table.ts';

function recognise(object: Field, bundle: Bundle): Recognition | undefined {
  if (object.manifest.kind !== 'Ingress') return 'certain';
  const ofClass = classOf(object, bundle);
  const { name, controller = name } = ofClass;
  const isTaken = installationsOf(ofClass, bundle).some((installation) => name || takesClassless(installation));
  if (controller?.includes('application-gateway') || isTaken) return 'certain';
  return hasAnnotation(object, ownAnnotation) ? 'marked' : undefined;
}

export const agic: Dialect = {
  name: dialectName,
  title: 'Azure Application Gateway Ingress Controller',
  kinds: [
    ...declareIngress(),
    ...declare([rewriteKind], { role: 'policy', needsOneOf: ['spec.rewriteRules'] }),
    // It must outlive the Ingresses: without it, AGIC deletes the gateway's other rules.
    ...declare([prohibitedKind], { role: 'controller', hosts: ['spec.hostname'], understood: ['spec'] }),
  ],
  controllerMarks: /ingress-azure|ingress-appgw/,
  annotations: ownAnnotation,
  settings: agicSettings,
  table,
  // https://learn.microsoft.com/azure/application-gateway/how-application-gateway-works#modifications-to-the-request
  platform: {
    proxies: () => ({ kind: 'ranges', description: "the range of the Application Gateway's subnet" }),
    headers: ['X-Forwarded-Port', 'X-Original-Host', 'X-Original-URL', 'X-AppGW-Trace-Id'],
    ownHosts: /\.cloudapp\.azure\.com$/,
  },
  findings: Object.values(agicFindings),
  recognise,
  lift,
};
