// Annotations that a lifter does not model, of its own controller or of any other.
import type { GuardOf } from '../../../src/ir/guards.ts';
import { annotations, peek } from '../../../src/manifests/field.ts';
import type { Ingress } from './read.ts';

/** The vocabulary of annotations that travel as they are written: the name is the key, and the value its text. */
export const annotationVocabulary = 'ingress';

const guardWords = new RegExp(
  [
    'auth(?!ors?(?:$|[^a-z]))|oidc|jwt|saml|api-?key|satisfy',
    '(?:allow|white|deny|black|block)[-_.]?list|source-?range|cidrs|security-?groups?|access-?control|(?:^|[-_.])acls?(?:$|[-_.])',
    'middleware|snippet|plugins?$|policies$|(?:^|[-_./])(?:actions|conditions)\\.|(?:backend|frontend)-config$',
    'waf|modsec|owasp|firewall|app-?protect|shield|rate-?limit|limit-(?:rps|rpm|conn)',
    'client-?(?:cert|ca)|mtls|tls\\.options|ssl-profile|private-ip|entry-?points$|listen-ports$|/protocols$|/scheme$',
    '(?:ssl|tls|https?)-?redirect|redirect-to-https|redirect-entry-?point|force-(?:ssl|https)|allow-http$|https-only|router\\.tls$',
    'passthrough|secure-(?:backends|verify)|server-(?:ssl|ca)$|ssl-services|proxy-ssl|upstream-protocol\\.tls|[-/]protocol$',
  ].join('|'),
  'i',
);

/** Tools that watch Ingresses, and stand in no request's way. */
const bystanders =
  /(?:^|\.)(?:cert-manager\.io|certmanager\.k8s\.io|argoproj\.io|fluxcd\.io|helm\.sh|prometheus\.io|kyverno\.io)\/|^external-dns\./;

/** Values with which an annotation asks for no protection. */
function isOff(key: string, value: string): boolean {
  if (key.endsWith('allow-http')) return value === 'true';
  // These only protect by leaving the usual plain-HTTP listener out.
  if (/entry-?points$/.test(key)) return /(?:^|,) ?(?:web|http) ?(?:,|$)/.test(value);
  if (key.endsWith('listen-ports')) return value.includes('"http"');
  if (key.endsWith('/scheme')) return value === 'internet-facing';
  if (/[-/]protocol$/.test(key)) return !/^(?:https|grpcs|h[12]-ssl)$/.test(value);
  // An empty list may admit nobody.
  return /^(?:false|off|none)$/.test(value);
}

/**
 * Takes the annotations that might be guards, and that the lifter has not taken, as opaque guards. Call it after reading
 * those that the dialect knows. Annotations of no known controller count too, although they also travel as metadata.
 */
export function takeUnknownGuards({ object, app }: Ingress, vocabulary = annotationVocabulary): GuardOf<'opaque'>[] {
  return annotations(object)
    .members()
    .flatMap((origin): GuardOf<'opaque'>[] => {
      const name = String(origin.key);
      const isUnread = !origin.isTaken || Object.hasOwn(app.annotations, name);
      if (!isUnread || !guardWords.test(name) || bystanders.test(name)) return [];
      // One that is switched off stays untaken, for the report to name.
      const value = peek(object.manifest, (copy) => annotations(copy).get(name).text()) ?? '';
      if (isOff(name, value.trim().toLowerCase())) return [];
      return [{ kind: 'opaque', origin, vocabulary, name, value: origin.text() ?? '' }];
    });
}
