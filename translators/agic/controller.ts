// What a controller's variables, and the user's settings, say of its whole Application Gateway.
import { goBoolean } from '../../src/kit/annotations.ts';
import { inputFindings, type LiftContext } from '../../src/kit/dialect.ts';
import type { Front, GuardOf } from '../../src/kit/ir.ts';
import type { Field } from '../../src/kit/manifests.ts';
import type { IngressClass } from '../shared/ingress/class.ts';
import { wafGuard } from '../shared/microsoft/resources.ts';
import { vocabulary } from './annotations.ts';
import { agicFindings } from './findings.ts';
import { allInstallations, type Installation, isDefaultClass, textOf, type Variable } from './installations.ts';
import { ProhibitedTargets } from './prohibited.ts';
import { agicSettings } from './settings.ts';

export interface Controller {
  readonly front: Front;
  /** What puts every Ingress on the private frontend. */
  readonly privateBy: Field | undefined;
  /** The gateway's own WAF policy, for the rules that have no other. */
  firewall(where: Field): GuardOf<'firewall'> | undefined;
  readonly prohibited: ProhibitedTargets;
}

const unreadModes = {
  APPGW_ENABLE_ISTIO_INTEGRATION: "AGIC also serves Istio's Gateways, which are not read as its own.",
  MULTI_CLUSTER_MODE: 'AGIC serves MultiClusterIngresses in place of Ingresses, and those are not read.',
} as const;

/** What any of the installations guards is guarded. A custom class that none of them names may be any one's. */
export function readController(
  ofClass: IngressClass,
  installations: readonly Installation[],
  context: LiftContext,
): Controller {
  const defined = context.cluster.bundle.find('networking.k8s.io', 'IngressClass', '', ofClass.name ?? '');
  for (const manifest of [...(defined ? [defined] : []), ...installations.flatMap(({ manifests }) => manifests)])
    context.consult(manifest);
  const isKnown = installations.length > 0 || isDefaultClass(ofClass);
  const candidates = isKnown ? installations : allInstallations(context.cluster.bundle);
  const where = (name: Variable, holds: (text: string) => unknown) =>
    candidates.find((installation) => holds(textOf(installation, name)))?.variable(name);
  for (const [name, cause] of Object.entries(unreadModes)) {
    const origin = where(name as Variable, goBoolean.parse);
    if (origin) context.report(inputFindings['field-not-carried'], origin, { cause });
  }
  const privateBy = where('USE_PRIVATE_IP', goBoolean.parse);
  const wafTier = where('APPGW_SKU_NAME', (text) => text.startsWith('WAF'));
  const { wafPolicy } = context.settings.of(agicSettings);
  if (!wafPolicy && !wafTier) context.report(agicFindings['agic-firewall-unknown'], undefined);
  const unseenValues = installations.flatMap(({ missing }) => missing);
  const isUnseen = installations.length === 0 || unseenValues.length > 0;
  const mayBeShared = isUnseen || !!where('APPGW_ENABLE_SHARED_APPGW', goBoolean.parse);
  return {
    front: {
      className: ofClass.name,
      classOrigin: ofClass.origin,
      exposure: privateBy && { value: 'private', origin: privateBy },
      guards: [],
      isUnseen,
      unseenValues,
    },
    privateBy,
    firewall(origin) {
      if (wafPolicy) return wafPolicy === 'none' ? undefined : wafGuard(wafPolicy, origin);
      return wafTier && { kind: 'firewall', origin: wafTier, vocabulary, name: String(wafTier.shown) };
    },
    prohibited: new ProhibitedTargets(context, mayBeShared),
  };
}
