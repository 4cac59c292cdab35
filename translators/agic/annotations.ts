// AGIC's names, and how it reads an annotation.
// https://github.com/Azure/application-gateway-kubernetes-ingress/blob/1.9.8/pkg/annotations/ingress_annotations.go
import { AnnotationReader, type Syntax } from '../../src/kit/annotations.ts';
import type { LiftContext } from '../../src/kit/dialect.ts';
import { annotations, type Field } from '../../src/kit/manifests.ts';

export const dialectName = 'agic';
/** Of what only an Application Gateway holds or computes. */
export const vocabulary = 'application-gateway';
export const ownAnnotation = /^appgw\.ingress\.kubernetes\.io\//;

export const rewriteKind = ['appgw.ingress.azure.io', 'AzureApplicationGatewayRewrite'] as const;
export const prohibitedKind = ['appgw.ingress.k8s.io', 'AzureIngressProhibitedTarget'] as const;

export function readerOf(object: Field, context: LiftContext): AnnotationReader {
  return new AnnotationReader(annotations(object).members(), context, {
    prefix: 'appgw.ingress.kubernetes.io/',
    invalid: (expected) => ({ cause: `The controller expects ${expected}.` }),
  });
}

export function wholeNumber(least: number, most: number): Syntax<number> {
  return {
    expected: `a whole number from ${least} to ${most}, with no unit`,
    parse: (text) =>
      /^\+?\d+$/.test(text) && Number(text) >= least && Number(text) <= most ? Number(text) : undefined,
  };
}

export const seconds = wholeNumber(1, 86_400);

/** An annotation that is not empty. */
export function nonEmpty(options: AnnotationReader, key: string) {
  const written = options.text(key);
  return written?.value ? written : undefined;
}

/** Names that people take from ingress-nginx, and a misprint of Microsoft's guide. */
const borrowed =
  /^(?:rewrite-target|use-regex|force-ssl-redirect|backend-port|enable-cors|cors-[a-z-]+|proxy-[a-z-]+-(?:timeout|size)|health-probe-status-code)$/;

/** All that AGIC reads, but for the frontend and the WAF policy. */
const ofRules =
  /^(?:backend-|health-probe-|cookie-based-|connection-draining|appgw-|rewrite-rule-set|(?:request-timeout|ssl-redirect|override-frontend-port|hostname-extension|rule-priority)$)/;

/** Names the annotations that are known to do nothing. */
export function reportInert(object: Field, options: AnnotationReader, hasRules: boolean): void {
  for (const field of annotations(object).members()) {
    const key = String(field.key).replace(ownAnnotation, '');
    if (options.field(key) !== field) continue;
    if (borrowed.test(key)) options.ignored(field, 'AGIC has no such annotation.');
    else if (!hasRules && ofRules.test(key)) options.ignored(field, 'AGIC applies it only to an Ingress with rules.');
  }
}
