// Which annotations Traefik reads, and how.
// https://github.com/traefik/traefik/blob/v3.7.1/pkg/provider/kubernetes/ingress-nginx/annotations.go
import { type Annotation, goBoolean, type Syntax } from '../../../src/kit/annotations.ts';
import { lazy } from '../../../src/kit/base.ts';
import { type FindingType, inputFindings, type LiftContext, type Note } from '../../../src/kit/dialect.ts';
import { annotations, type Field } from '../../../src/kit/manifests.ts';
import { dialectName, IngressAnnotations } from '../annotations.ts';
import type { ProviderOptions } from '../settings.ts';
import { isTuning, removed } from '../unread.ts';
import { swapFindings } from './findings.ts';

/** ModSecurity's are parsed too, but only Traefik Hub acts on them. */
const supported = new Set(
  `auth-type auth-secret auth-realm auth-secret-type auth-url auth-signin auth-response-headers auth-snippet auth-method
  enable-global-auth auth-tls-secret auth-tls-verify-client auth-tls-pass-certificate-to-upstream force-ssl-redirect
  ssl-redirect ssl-passthrough use-regex rewrite-target app-root permanent-redirect permanent-redirect-code
  temporal-redirect temporal-redirect-code from-to-www-redirect server-alias affinity session-cookie-name
  session-cookie-secure session-cookie-path session-cookie-domain session-cookie-samesite session-cookie-max-age
  session-cookie-expires service-upstream upstream-hash-by backend-protocol proxy-ssl-secret proxy-ssl-verify
  proxy-ssl-name proxy-ssl-server-name proxy-connect-timeout proxy-read-timeout proxy-send-timeout proxy-next-upstream
  proxy-next-upstream-tries proxy-next-upstream-timeout proxy-http-version enable-cors cors-allow-credentials
  cors-expose-headers cors-allow-headers cors-allow-methods cors-allow-origin cors-max-age enable-access-log
  whitelist-source-range allowlist-source-range limit-rpm limit-rps limit-burst-multiplier limit-connections
  custom-headers upstream-vhost x-forwarded-prefix custom-http-errors default-backend proxy-request-buffering
  client-body-buffer-size proxy-body-size proxy-buffering proxy-buffer-size proxy-buffers-number
  proxy-max-temp-file-size configuration-snippet server-snippet canary canary-by-cookie canary-by-header
  canary-by-header-value canary-by-header-pattern canary-weight canary-weight-total`.split(/\s+/),
);

/** ingress-nginx reads these, and refuses no request by them. */
const guardNothing = /^(?:preserve-trailing-slash|load-balance|connection-proxy-header|auth-signin-redirect-param)$/;
/** Values that turn a feature off, or name what Traefik does anyway. */
const asksNothing = /^(?:|false|round_robin)$/;

const annotationStyle = {
  prefix: 'nginx.ingress.kubernetes.io/',
  invalid: (expected: string) => ({ cause: `Traefik expects ${expected}.` }),
};

/** Values are not trimmed, and any flag that is not `true` is false. */
export class ProviderAnnotations extends IngressAnnotations {
  /** Why the last value that a reader refused cannot be used. What follows from that differs by annotation. */
  problem = '';

  constructor(
    readonly object: Field,
    context: LiftContext,
    readonly provider: ProviderOptions,
  ) {
    super(object, context, { annotationStyle, allowsOtherNamespaces: provider.allowCrossNamespaceResources });
    const mayGuard = lazy(() => new Set(context.unknownGuards(object, dialectName).map(({ name }) => name)));
    const unsupported = this.unread().filter(([name]) => !supported.has(name) && name !== 'satisfy');
    for (const [name, field] of unsupported) {
      const isGuard = !isTuning(name) && !guardNothing.test(name) && mayGuard().has(String(field.key));
      if (removed.test(name) || asksNothing.test(String(field.shown ?? ''))) field.ignore();
      else this.report(swapFindings[isGuard ? 'swap-guard-ignored' : 'swap-annotation-ignored'], field);
    }
    const cause = "Only Traefik's own Ingress provider reads it.";
    for (const field of annotations(object).members())
      if (String(field.key).startsWith('traefik.ingress.kubernetes.io/'))
        this.report(swapFindings['swap-annotation-ignored'], field, { cause });
  }

  /** The field of an annotation that is there with no value. ingress-nginx skips it, and Traefik does not. */
  empty(key: string): Field | undefined {
    const field = this.field(key);
    return field && !field.text() ? field : undefined;
  }

  override text(key: string): Annotation | undefined {
    const written = supported.has(key) ? super.text(key) : undefined;
    return written?.value ? written : undefined;
  }

  override read<T>(key: string, syntax: Syntax<T>): Annotation<T> | undefined {
    if ((syntax as Syntax<unknown>) !== goBoolean) return super.read(key, syntax);
    const written = supported.has(key) ? super.text(key) : undefined;
    return written && { origin: written.origin, value: (written.value.toLowerCase() === 'true') as T };
  }

  /** The shared readers word this finding for a conversion. */
  override report(type: FindingType, field: Field, note?: Note): undefined {
    if (type !== inputFindings['field-not-carried']) return super.report(type, field, note);
    return super.report(swapFindings['swap-tuning-assumed'], field);
  }

  override deny(_: Field, cause: string): undefined {
    this.problem = cause.replace("the ConfigMap's allow-cross-namespace-resources", 'allowCrossNamespaceResources');
  }

  /** Takes all that is left, for an Ingress whose annotations come to nothing. */
  takeRest(): undefined {
    for (const [, field] of this.unread()) field.ignore();
  }

  /** Traefik skips the whole Ingress. */
  skip(at: Field, cause: string, remedy?: string): undefined {
    this.context.report(swapFindings['swap-not-served'], at, { cause, remedy });
    return this.takeRest();
  }
}
