// One Ingress, with all that its annotations say.
import type { Annotation, AnnotationReader } from '../../src/kit/annotations.ts';
import { commaList } from '../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../src/kit/dialect.ts';
import type { Guard } from '../../src/kit/ir.ts';
import type { Field } from '../../src/kit/manifests.ts';
import { annotationVocabulary } from '../shared/ingress/annotations.ts';
import { type Ingress, type IngressRule, reportRulesWithoutPaths } from '../shared/ingress/read.ts';
import { nonEmpty, readerOf, reportInert, wholeNumber } from './annotations.ts';
import { BackendSettings } from './backends.ts';
import type { Controller } from './controller.ts';
import { isRefused } from './paths.ts';
import type { RewriteSet, RewriteSets } from './rewrites.ts';
import { readCertificates, type Served } from './tls.ts';

export interface AnnotatedIngress extends Ingress {
  readonly options: AnnotationReader;
  readonly privateBy: Field | undefined;
  readonly port: Annotation<number> | undefined;
  readonly furtherHosts: Annotation<string[]> | undefined;
  readonly priority: Annotation<number> | undefined;
  readonly certificates: ReadonlyMap<string | undefined, Served>;
  readonly redirect: Field | undefined;
  readonly sslProfile: Annotation | undefined;
  readonly wafPolicy: Annotation | undefined;
  readonly settings: BackendSettings;
  readonly rewrites: RewriteSet | undefined;
  readonly unknownGuards: readonly Guard[];
}

/** The rules that have paths, less the paths that are prohibited. */
function servedRules({ rules }: Ingress, { prohibited }: Controller, context: LiftContext): IngressRule[] {
  const cause = 'An AzureIngressProhibitedTarget keeps AGIC from this path.';
  return rules.flatMap((rule) => {
    const paths = rule.paths.filter((listed) => {
      const detail = prohibited.prohibiting(listed);
      if (detail) context.report(inputFindings['field-ignored'], listed.origin, { cause, detail });
      return !detail;
    });
    return paths.length > 0 ? { ...rule, paths } : [];
  });
}

/** AGIC looks these up on the gateway as they are written. */
const heldNames = ['appgw-ssl-certificate', 'appgw-ssl-profile', 'appgw-trusted-root-certificate'];
const hasNoName = /(?:^|,)(?:$|[\s,])/;

/** Why AGIC or the gateway drops the whole Ingress. */
function refusalOf(written: Ingress, served: Ingress, options: AnnotationReader): [Field, string] | undefined {
  const { object, tls, paths, defaultBackend } = served;
  if (written.rules.length > 0 && written.paths.length === 0) return [object, 'None of its rules has paths.'];
  if (paths.length === 0 && !defaultBackend) return [object, 'All its paths are prohibited targets.'];
  const redirect = options.enabled('ssl-redirect');
  if (redirect && tls.length === 0 && !nonEmpty(options, 'appgw-ssl-certificate'))
    return [redirect, 'AGIC drops an Ingress that has ssl-redirect and no certificate.'];
  const unnamed = heldNames.map((key) => options.text(key)).find((names) => names && hasNoName.test(names.value));
  if (unnamed)
    return [unnamed.origin, 'AGIC drops an Ingress that asks the gateway for an empty name, or one with a space.'];
  const refused = paths.find(isRefused);
  const cause =
    'Application Gateway takes no ? or # in a path, and a * only at its end. It refuses every change while this Ingress exists.';
  return refused && [refused.origin, cause];
}

export function readAnnotated(
  written: Ingress,
  controller: Controller,
  sets: RewriteSets,
  context: LiftContext,
): AnnotatedIngress | undefined {
  const { object } = written;
  const options = readerOf(object, context);
  const rules = servedRules(written, controller, context);
  const ingress = { ...written, rules, paths: rules.flatMap(({ paths }) => paths) };
  const [where, cause] = refusalOf(written, ingress, options) ?? [];
  if (where) {
    context.report(inputFindings['object-not-served'], where, { cause });
    return context.leave(object);
  }
  reportRulesWithoutPaths(written, context);
  const extension = options.text('hostname-extension');
  reportInert(object, options, rules.length > 0);
  const annotated = {
    ...ingress,
    options,
    privateBy: options.enabled('use-private-ip'),
    port: options.read('override-frontend-port', wholeNumber(1, 64_999)),
    furtherHosts: extension && { ...extension, value: commaList(extension.value) },
    priority: options.read('rule-priority', wholeNumber(1, 20_000)),
    certificates: readCertificates(ingress, options),
    redirect: options.enabled('ssl-redirect'),
    sslProfile: nonEmpty(options, 'appgw-ssl-profile'),
    wafPolicy: nonEmpty(options, 'waf-policy-for-path'),
    settings: new BackendSettings(options),
    rewrites: sets.namedBy(options),
  };
  return { ...annotated, unknownGuards: context.unknownGuards(object, annotationVocabulary) };
}
