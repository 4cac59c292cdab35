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
