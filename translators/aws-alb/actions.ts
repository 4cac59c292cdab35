// The actions of a listener rule, in a ListenerRuleConfiguration's terms.
// https://docs.aws.amazon.com/elasticloadbalancing/latest/application/rule-action-types.html

import { asObject, type JsonObject, listAt } from '../../src/kit/base.ts';
import type { Note } from '../../src/kit/dialect.ts';
import {
  type Action,
  defaultPorts,
  type Extra,
  type Guard,
  type GuardOf,
  givesContent,
  type Listener,
  type Origin,
  type Rule,
  serves,
} from '../../src/kit/ir.ts';
import type { Field } from '../../src/kit/manifests.ts';
import { extras, vocabulary } from './vocabulary.ts';

export const loginDefaults = {
  onUnauthenticatedRequest: 'authenticate',
  scope: 'openid',
  sessionCookieName: 'AWSELBAuthSessionCookie',
  sessionTimeout: 604_800,
};

export const logins = {
  'authenticate-cognito': { key: 'authenticateCognitoConfig', name: 'Cognito login' },
  'authenticate-oidc': { key: 'authenticateOIDCConfig', name: 'OIDC login' },
} as const;

/** One that lets strangers in is a guard too: the application trusts the x-amzn-oidc headers that it sets. */
export function loginGuard(type: keyof typeof logins, written: JsonObject, origin: Field): Guard {
  const { key, name } = logins[type];
  const config = { ...written };
  for (const [field, value] of Object.entries(loginDefaults)) config[field] ??= value;
  const needsLogin = config.onUnauthenticatedRequest !== 'allow';
  return { kind: 'opaque', origin, vocabulary, name, value: { action: { type, [key]: config } }, needsLogin };
}

const jwtAction = (jwtValidationConfig: JsonObject) => ({ type: 'jwt-validation', jwtValidationConfig });

/** The IR holds an issuer, its keys and an audience. A check of any other claim is the vendor's own. */
export function tokenGuard(config: JsonObject, origin: Field): Guard {
  const [claim, ...others] = listAt(config.additionalClaims).map(asObject);
  const audiences = listAt(claim?.values).map(String);
  const isAudience = claim?.name === 'aud' && claim.format === 'single-string' && audiences.length === 1;
  if (others.length > 0 || (claim && !isAudience)) {
    const value = { action: jwtAction(config) };
    return { kind: 'opaque', origin, vocabulary, name: 'JWT check with claims', value, needsLogin: true };
  }
  const keys = { kind: 'remote', uri: String(config.jwksEndpoint) } as const;
  const provider = { issuer: String(config.issuer), audiences, keys, cookies: [], parameters: [] };
  return { kind: 'jwt', origin, providers: [provider] };
}

export function refusesToken({ providers: [provider, ...others] }: GuardOf<'jwt'>): Note | undefined {
  if (!provider || others.length > 0 || provider.audiences.length > 1)
    return { cause: 'An ALB checks a token against one issuer and one audience.' };
  const { issuer = '', keys, audiences, cookies } = provider;
  if (!issuer || keys.kind !== 'remote' || !keys.uri.startsWith('https://'))
    return { cause: "An ALB needs a token's issuer, and its keys at an HTTPS address." };
  if (cookies.length > 0) return { cause: 'An ALB takes a token from the Authorization header only.' };
  return [issuer, keys.uri, ...audiences].some((text) => text.length > 256)
    ? { cause: 'An issuer, an audience or the address of the keys is longer than 256 characters.' }
    : undefined;
}

/** The action that a login or a token check is written as; nothing for any other guard. */
export function loginAction(guard: Guard): JsonObject | undefined {
  if (guard.kind === 'opaque') {
    const { action } = asObject(guard.value);
    return guard.vocabulary === vocabulary && action ? asObject(action) : undefined;
  }
  if (guard.kind !== 'jwt') return undefined;
  const { issuer, keys, audiences = [] } = guard.providers[0] ?? {};
  const additionalClaims =
    audiences.length > 0 ? [{ format: 'single-string', name: 'aud', values: [...audiences] }] : undefined;
  return jwtAction({ issuer, jwksEndpoint: keys?.kind === 'remote' ? keys.uri : undefined, additionalClaims });
}

export const isLogin = (guard: Guard) => !!loginAction(guard);

export const isFixedStatus = (status: number) => /^[245]\d\d$/.test(String(status));

/** A bare 403 is how an ALB refuses. */
export function fixedResponse(
  status: number,
  body: string,
  contentType: string | undefined,
  origin: Origin,
): { action: Action; extras: Extra[] } {
  const answer = status === 403 && !body ? undefined : { status, body };
  const type = body && contentType !== 'text/plain' ? contentType : undefined;
  const hidesPath = status === 401 || status === 403 || status === 404;
  return { action: { kind: 'deny', answer, hidesPath }, extras: extras.contentType.of(type, origin) };
}

/** Whether a client that passes the guards gets anything but a refusal. */
export const answers = ({ handler: { action } }: Rule) =>
  action.kind === 'redirect' || serves(action) || givesContent(action);

/** AWS refuses such a redirect. A new prefix does not count, since the controller writes it as a separate transform. */
export function redirectLoops(
  { match, rewrite, handler: { action } }: Rule,
  listener: Pick<Listener, 'scheme' | 'port'>,
): boolean {
  if (action.kind !== 'redirect' || rewrite?.kind === 'full') return false;
  const { scheme = listener.scheme, host } = action;
  const port = action.port ?? (action.scheme ? defaultPorts[scheme] : listener.port);
  const keepsHost = !host || (match.host.kind === 'exact' && host === match.host.value);
  return keepsHost && scheme === listener.scheme && port === listener.port;
}
