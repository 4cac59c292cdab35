// What only Traefik has, and gets back when it is the target.

import type { JsonObject } from '../../src/kit/base.ts';
import type { EmitContext } from '../../src/kit/dialect.ts';
import { type Extra, ExtraType } from '../../src/kit/ir.ts';
import type { Field } from '../../src/kit/manifests.ts';
import { vocabulary } from './api.ts';

/** A Middleware's spec that neither guards nor routes, such as `compress`. */
export const tuningMiddleware = new ExtraType<JsonObject>(vocabulary, 'middleware');
export const rateBurst = new ExtraType<number>(vocabulary, 'burst of a rate limit');
/** Fields of `basicAuth` and `forwardAuth` that admit nobody more. */
export const loginFields = new ExtraType<JsonObject>(vocabulary, 'login settings');
export const cookieFields = new ExtraType<JsonObject>(vocabulary, 'attributes of the sticky cookie');
export const serviceFields = new ExtraType<JsonObject>(vocabulary, 'service settings');
export const transportFields = new ExtraType<JsonObject>(vocabulary, 'ServersTransport settings');
export const tlsOptionFields = new ExtraType<JsonObject>(vocabulary, 'TLS options');
/** `certResolver` and `domains`: Traefik gets the certificate itself. */
export const resolvedCertificate = new ExtraType<JsonObject>(vocabulary, 'certificate resolver', {
  remedy:
    'Traefik gets this certificate itself, by ACME. Have cert-manager issue one, and name its Secret in the route.',
});
/** The backend is the name of a TraefikService, and no Service. */
export const ownService = new ExtraType<true>(vocabulary, 'TraefikService', { isBookkeeping: true });
/** The login was Traefik's in the source, so its server knows how it is asked. */
export const ownLogin = new ExtraType<true>(vocabulary, 'forwardAuth', { isBookkeeping: true });

/** The guard at its origin, and those after it, see the path as the backend gets it. */
export const earlyRewrite = new ExtraType<true>(vocabulary, 'rewrite before the login');
/** An `errors` Middleware that comes before the guard at its origin. */
export const earlyErrorPage = new ExtraType<JsonObject>(vocabulary, 'error page before a guard', {
  isBookkeeping: true,
  isCompared: true,
});
/** The guard at its origin is applied by an entry point with this list of middlewares. */
export const ofEntryPoint = new ExtraType<string>(vocabulary, 'middleware of an entry point', { isBookkeeping: true });
/** An entry point with this list of middlewares makes the rule's rewrite, or the first part of it. */
export const entryPointRewrite = new ExtraType<{ list: string; isWhole: boolean }>(
  vocabulary,
  'rewrite of an entry point',
  {
    isBookkeeping: true,
  },
);
/** The backend names no ServersTransport, so Traefik's own options say whether its certificate is checked. */
export const usualTransport = new ExtraType<true>(vocabulary, 'default ServersTransport', { isBookkeeping: true });
/** Hosts with no certificate in the input are served from Traefik's store. */
export const ownStore = new ExtraType<true>(vocabulary, 'certificate store', { isBookkeeping: true });
/** The class without which the CRD provider takes no route. */
export const watchedClass = new ExtraType<string>(vocabulary, 'class of IngressRoutes', { isBookkeeping: true });

/** Those of these members that are present, as one extra each. */
export function keptFields(type: ExtraType<JsonObject>, parent: Field, keys: readonly string[]): Extra[] {
  return keys.flatMap((key) => {
    const [origin, value] = [parent.get(key), parent.get(key).raw()];
    return value === undefined
      ? []
      : type.of({ [key]: value }, origin, {
          name: `${parent.key === 'spec' ? parent.manifest.kind : parent.key} ${key}`,
        });
  });
}

export function claimFields(type: ExtraType<JsonObject>, extras: readonly Extra[], context: EmitContext): JsonObject {
  return Object.assign({}, ...type.all(extras).map((extra) => context.claim(extra)));
}
