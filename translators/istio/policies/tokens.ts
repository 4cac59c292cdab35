// RequestAuthentication: https://istio.io/latest/docs/reference/config/security/request_authentication/

import { asObject, type JsonObject, orNothing } from '../../../src/kit/base.ts';
import { type JwtProvider, publicKeySet } from '../../../src/kit/ir.ts';
import type { Field } from '../../../src/kit/manifests.ts';

export interface TokenRule {
  readonly field: Field;
  /** Absent if the IR cannot hold all that the rule does, such as passing claims on in headers. */
  readonly provider: JwtProvider | undefined;
  /** Every target passes a `provider`'s token on. */
  readonly removesToken: boolean;
  readonly written: JsonObject;
}

/** Naming any other place turns Istio's own off, so the usual header is then named too. */
export function writeTokenRule({ issuer, audiences, keys, cookies, parameters }: JwtProvider): JsonObject {
  return {
    issuer,
    audiences: orNothing(audiences),
    jwksUri: keys.kind === 'remote' ? keys.uri : undefined,
    jwks: keys.kind === 'public' ? keys.jwks : undefined,
    fromHeaders: cookies.length + parameters.length > 0 ? [{ name: 'Authorization', prefix: 'Bearer ' }] : undefined,
    fromCookies: orNothing(cookies),
    fromParams: orNothing(parameters),
    forwardOriginalToken: true,
  };
}

function readTokenRule(field: Field): TokenRule {
  const [issuer, audiences] = [field.get('issuer').string(), field.get('audiences').strings()];
  const [uri, jwks] = [field.get('jwksUri').string(), publicKeySet(field.get('jwks').string())];
  if (uri && !/^https?:\/\//.test(uri)) field.get('jwksUri').invalid('expected an http or https URL');
  const [cookies, parameters] = [field.get('fromCookies').strings(), field.get('fromParams').strings()];
  const headers = field
    .get('fromHeaders')
    .list((entry) => `${entry.get('name').string()?.toLowerCase()} ${entry.get('prefix').string()}`);
  const readsBearer =
    headers.length > 0 ? headers.join() === 'authorization Bearer ' : cookies.length + parameters.length === 0;
  const forwards = !!field.get('forwardOriginalToken').boolean();
  // How long Istio waits for the keys.
  field.get('timeout').string();
  const keys = jwks ? ({ kind: 'public', jwks } as const) : uri ? ({ kind: 'remote', uri } as const) : undefined;
  const provider =
    keys && issuer && readsBearer && field.leftovers().length === 0
      ? { issuer, audiences, keys, cookies, parameters }
      : undefined;
  const raw = asObject(field.raw());
  return { field, provider, removesToken: !!provider && !forwards, written: provider ? writeTokenRule(provider) : raw };
}

export const readTokenRules = (object: Field) => object.at('spec', 'jwtRules').list(readTokenRule);
