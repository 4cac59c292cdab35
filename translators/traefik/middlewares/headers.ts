// The headers middleware: https://github.com/traefik/traefik/tree/v3.7.1/pkg/middlewares/headers

import { orNothing } from '../../../src/kit/base.ts';
import { inputFindings } from '../../../src/kit/dialect.ts';
import { type Cors, type HeaderEdit, literalValue } from '../../../src/kit/ir.ts';
import type { Field } from '../../../src/kit/manifests.ts';
import { quotePattern } from '../../../src/kit/matching.ts';
import type { TwoWay } from '../../../src/kit/tables.ts';
import { docs } from '../api.ts';
import type { Scope } from '../lift/objects.ts';
import { textsOf, withLiteralDots } from '../rules/patterns.ts';
import { opaqueMiddleware, type Step } from './step.ts';

const edit = (origin: Field, name: string, value: string | undefined): HeaderEdit[] =>
  value === undefined ? [] : [{ origin, name, operation: value ? 'set' : 'remove', value: value ? [value] : [] }];

const custom = (map: Field) => map.members().flatMap((origin) => edit(origin, String(origin.key), origin.text() ?? ''));

/** Each header, with the field that spells it out and the flag that gives its usual value. */
const securityHeaders: readonly (readonly [name: string, text?: string, flag?: string, usual?: string])[] = [
  ['X-Frame-Options', 'customFrameOptionsValue', 'frameDeny', 'DENY'],
  ['X-Content-Type-Options', undefined, 'contentTypeNosniff', 'nosniff'],
  ['X-XSS-Protection', 'customBrowserXSSValue', 'browserXssFilter', '1; mode=block'],
  ['Content-Security-Policy', 'contentSecurityPolicy'],
  ['Content-Security-Policy-Report-Only', 'contentSecurityPolicyReportOnly'],
  ['Referrer-Policy', 'referrerPolicy'],
  ['Permissions-Policy', 'permissionsPolicy'],
  ['Feature-Policy', 'featurePolicy'],
];

function securityEdits(headers: Field): HeaderEdit[] {
  return securityHeaders.flatMap(([name, text, flag, usual]) => {
    const [spelt, flagged] = [text, flag].map((key) => (key ? headers.get(key) : undefined));
    const isOn = flagged?.boolean();
    if (spelt?.string()) return edit(spelt, name, spelt.string());
    return flagged && isOn ? edit(flagged, name, usual) : [];
  });
}

function transportSecurity(headers: Field): HeaderEdit[] {
  const seconds = headers.get('stsSeconds').integer();
  const parts = [
    `max-age=${seconds}`,
    headers.get('stsIncludeSubdomains').boolean() && 'includeSubDomains',
    headers.get('stsPreload').boolean() && 'preload',
  ];
  return seconds ? edit(headers.get('stsSeconds'), 'Strict-Transport-Security', parts.filter(Boolean).join('; ')) : [];
}

/** These refuse or redirect requests, or turn the rest off. */
const mayGuard = ['allowedHosts', 'sslForceHost', 'isDevelopment', 'publicKey'];
/** Traefik 2 redirects plain HTTP for these, and Traefik 3 ignores them. */
const forPlainHttp = ['sslRedirect', 'sslTemporaryRedirect', 'sslHost'];

const overTlsOnly = (origin: Field): Step => ({
  route: (piece, { scheme }) => (scheme === 'https' ? [piece] : undefined),
  otherwise: opaqueMiddleware(origin),
});

export function headersStep(origin: Field): Step {
  const isSet = (key: string) => `${origin.get(key).raw() || ''}` !== '';
  if (mayGuard.filter(isSet).length > 0) return { guards: [opaqueMiddleware(origin)] };
  // They matter only beside one of those. Vary is part of CORS on other platforms.
  for (const key of ['hostsProxyHeaders', 'sslProxyHeaders', 'addVaryHeader']) origin.get(key).ignore();
  const request = custom(origin.get('customRequestHeaders'));
  const host = request.find(({ name, operation }) => name.toLowerCase() === 'host' && operation === 'set');
  const [strict, isForced] = [transportSecurity(origin), origin.get('forceSTSHeader').boolean()];
  return {
    ...(forPlainHttp.filter(isSet).length > 0 && overTlsOnly(origin)),
    host: host && literalValue(host),
    requestHeaders: request.filter((one) => one !== host),
    // A custom header is set last, and so replaces or removes a security header.
    responseHeaders: [
      ...securityEdits(origin),
      ...(isForced ? strict : []),
      ...custom(origin.get('customResponseHeaders')),
    ],
    secureHeaders: isForced ? [] : strict,
  };
}

const [anyOrigin, labels, oneLabel] = ['^.+$', '[-a-z0-9.]+', '[-a-z0-9]+'];

function originPattern(origin: string, { wildcard }: Cors): string {
  if (origin === '*') return anyOrigin;
  return `^${origin
    .split('*')
    .map(quotePattern)
    .join(wildcard ? oneLabel : labels)}$`;
}

/** The origins of a regex, where it is a few of them or a wildcard. */
function originsOfPattern(pattern: string): string[] | undefined {
  if (/^\^?\(?\.[*+]\)?\$?$/.test(pattern)) return ['*'];
  const body = withLiteralDots(pattern.replace(/^\^|\$$/g, ''));
  return textsOf(body.replace(/(?<=:\\?\/\\?\/)\(?(?:\.[*+]|\[-a-z0-9\.?\]\+)\)?(?=\\\.)/, '\\*'));
}

export const cors: TwoWay<Scope> = {
  carries: ['cors'],
  link: docs('http/middlewares/headers'),
  limits: 'An origin regex is read if it is a list or a wildcard.',
  read(origin, { context }) {
    const listed = origin.get('accessControlAllowOriginList').strings();
    const matched = origin.get('accessControlAllowOriginListRegex').list((field) => {
      const origins = originsOfPattern(field.string() ?? '');
      const cause = 'The origins of this regex are left out, so their pages can read no response.';
      if (!origins) context.report(inputFindings['field-not-carried'], field, { cause });
      return origins ?? [];
    });
    const isShallow = origin
      .get('accessControlAllowOriginListRegex')
      .strings()
      .some((pattern) => pattern.includes(oneLabel));
    const value: Cors = {
      ...(isShallow && { wildcard: 'one-label' }),
      origins: [...listed, ...matched.flat()],
      methods: origin.get('accessControlAllowMethods').strings(),
      headers: origin.get('accessControlAllowHeaders').strings(),
      exposedHeaders: origin.get('accessControlExposeHeaders').strings(),
      // Traefik answers with the star itself, which browsers do not take with credentials.
      credentials: !!origin.get('accessControlAllowCredentials').boolean() && !listed.includes('*'),
      maxAgeSeconds: origin.get('accessControlMaxAge').integer() ?? 0,
    };
    return value.origins.length > 0 ? { traits: { cors: { value, origin } } } : undefined;
  },
  write(writing) {
    const value = writing.carry('cors')?.value;
    if (!value) return undefined;
    const isPattern = (origin: string) => (origin === '*' ? value.credentials : origin.includes('*'));
    const patterns = value.origins.filter(isPattern).map((origin) => originPattern(origin, value));
    return {
      accessControlAllowOriginList: orNothing(value.origins.filter((origin) => !isPattern(origin))),
      accessControlAllowOriginListRegex: orNothing(patterns),
      accessControlAllowMethods: orNothing(value.methods),
      accessControlAllowHeaders: orNothing(value.headers),
      accessControlExposeHeaders: orNothing(value.exposedHeaders),
      accessControlAllowCredentials: value.credentials || undefined,
      accessControlMaxAge: value.maxAgeSeconds,
      addVaryHeader: true,
    };
  },
};
