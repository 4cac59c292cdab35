// One Ingress as Traefik reads it.
// https://github.com/traefik/traefik/blob/v3.7.1/pkg/provider/kubernetes/ingress-nginx/build.go
import { type Guard, type HeaderEdit, overlaid, type Traits } from '../../../src/kit/ir.ts';
import type { Field } from '../../../src/kit/manifests.ts';
import type { Ingress } from '../../shared/ingress/read.ts';
import { hstsHeader, readUpstreamHost } from '../annotated.ts';
import { dialectName } from '../annotations.ts';
import { present } from '../guard-readers.ts';
import { headersFrom } from '../headers.ts';
import { type Detour, readAppRoot, readUpgrade } from '../redirects.ts';
import { reportUnread } from '../unread.ts';
import type { ProviderAnnotations } from './annotations.ts';
import { readForwardedPrefix, readRedirect, readRewrite } from './detours.ts';
import { emptyNote, saySo, swapFindings } from './findings.ts';
import type { Entrance } from './front.ts';
import {
  type ClientCheck,
  type Login,
  readAllowList,
  readClientCheck,
  readLogin,
  readPassword,
  readRates,
  readSatisfy,
} from './guards.ts';
import { type ProviderSnippet, readProviderSnippet } from './snippets.ts';
import { readProviderTraits, readTransport, type Transport } from './upstream.ts';

export interface ProviderIngress {
  readonly ingress: Ingress;
  readonly options: ProviderAnnotations;
  readonly usesRegex: boolean;
  readonly upgrades: boolean;
  readonly appRoot: Detour | undefined;
  readonly redirect: Detour | undefined;
  readonly rewrite: ReturnType<typeof readRewrite>;
  readonly wwwRedirect: Field | undefined;
  readonly aliases: readonly string[];
  /** A middleware cannot be built, so only the redirect to HTTPS is left. */
  readonly isBroken: boolean;
  /** Its paths answer 503, and have no middleware. */
  readonly isUnavailable: boolean;
  readonly password: Guard | undefined;
  readonly allowList: Guard | undefined;
  readonly satisfy: Guard | undefined;
  readonly rates: readonly Guard[];
  readonly login: Login;
  readonly clientCheck: ClientCheck | undefined;
  /** Other controllers' annotations, as under ingress-nginx. */
  readonly unknown: readonly Guard[];
  readonly serverSnippet: ProviderSnippet | undefined;
  readonly snippet: ProviderSnippet | undefined;
  readonly traits: Traits;
  readonly transport: Transport;
  readonly upstreamHost: string | undefined;
  readonly forwardedPrefix: HeaderEdit | undefined;
  readonly responseHeaders: readonly HeaderEdit[];
  readonly hsts: HeaderEdit | undefined;
}

const turnOn = (option: string, value = true) => `Set ${option} to ${value} in Traefik, and ${saySo(option, value)}`;

/** `validateIngress` */
export function isAdmitted({ paths }: Ingress, options: ProviderAnnotations): boolean {
  const { allowSnippetAnnotations, strictValidatePathType } = options.provider;
  const [snippet] = ['server', 'configuration', 'auth'].flatMap((kind) => options.text(`${kind}-snippet`) ?? []);
  const odd = paths.find(({ type, path }) => type !== 'ImplementationSpecific' && /[^-\w./]/.test(path));
  if (snippet && !allowSnippetAnnotations)
    options.skip(snippet.origin, 'It skips an Ingress that has a snippet.', turnOn('allowSnippetAnnotations'));
  else if (odd && strictValidatePathType) {
    const cause = 'It skips an Ingress that has regex characters in an Exact or Prefix path.';
    options.skip(
      odd.origin,
      cause,
      `Make the path ImplementationSpecific. Or: ${turnOn('strictValidatePathType', false)}`,
    );
  } else return true;
  return false;
}

/** Nothing if the headers cannot be used. */
function readCustomHeaders(options: ProviderAnnotations): HeaderEdit[] | undefined {
  const [reference, blank] = [options.text('custom-headers'), options.empty('custom-headers')];
  if (blank) return options.report(swapFindings['swap-requests-fail'], blank, emptyNote);
  if (!reference) return [];
  const allowed = options.provider.globalAllowedResponseHeaders;
  const headers = headersFrom(options, 'custom-headers', false);
  const isReachable = reference.value.includes('/') && !!options.secret(reference);
  if (isReachable && allowed.length > 0 && headers.every(({ name }) => allowed.includes(name))) return headers;
  const cause =
    'It needs NAMESPACE/NAME of a ConfigMap that it may read, with every header in globalAllowedResponseHeaders.';
  options.context.report(swapFindings['swap-requests-fail'], reference.origin, { cause });
  return undefined;
}

/** Nothing if Traefik skips it. */
export function readProviderIngress(
  ingress: Ingress,
  options: ProviderAnnotations,
  entrance: Entrance,
): ProviderIngress | undefined {
  const transport = readTransport(options);
  const clientCheck = transport && readClientCheck(options);
  if (!transport || clientCheck === 'broken') return undefined;
  const { withCertificate, always } = readUpgrade(options, { withCertificate: true, always: false, keepsSlash: true });
  const vhost = options.text('upstream-vhost');
  if (vhost?.value.includes('$http_host'))
    options.report(swapFindings['swap-not-modelled'], vhost.origin, { cause: 'It leaves $http_host empty.' });
  const blankHost = options.empty('upstream-vhost');
  if (blankHost) options.report(swapFindings['swap-not-served'], blankHost, emptyNote);
  const upstreamHost = readUpstreamHost(options, ingress.app.namespace).host;
  const [allowList, login] = [readAllowList(options), readLogin(options, upstreamHost)];
  const snippet = readProviderSnippet(options, 'configuration-snippet');
  const authSnippet = login.guards.length > 0 ? readProviderSnippet(options, 'auth-snippet') : undefined;
  const [rewrite, headers] = [readRewrite(options), readCustomHeaders(options)];
  const password = readPassword(options);
  const [listGuard, passwordGuard] = [allowList, password].map((guard) => (guard === 'broken' ? undefined : guard));
  const aliases = options.field('server-alias');
  const read = {
    ingress,
    options,
    usesRegex: !!options.enabled('use-regex') || !!rewrite,
    upgrades: always || (withCertificate && ingress.tls.length > 0 && ingress.rules.length > 0),
    appRoot: readAppRoot(options),
    redirect: readRedirect(options),
    rewrite,
    wwwRedirect: options.enabled('from-to-www-redirect'),
    aliases: aliases ? (aliases.text() ?? '').split(',').map((alias) => alias.trim().toLowerCase()) : [],
    isBroken:
      allowList === 'broken' ||
      password === 'broken' ||
      !!blankHost ||
      present(snippet, authSnippet).some(({ isBroken }) => isBroken),
    isUnavailable: !headers,
    password: passwordGuard,
    allowList: listGuard,
    satisfy: readSatisfy(options, present(listGuard, passwordGuard, ...login.guards)),
    rates: readRates(options),
    login,
    clientCheck,
    serverSnippet: readProviderSnippet(options, 'server-snippet'),
    snippet,
    traits: overlaid(readProviderTraits(options, entrance.traits), { signInUrl: login.signInUrl }),
    transport,
    upstreamHost,
    forwardedPrefix: rewrite && readForwardedPrefix(ingress, options),
    responseHeaders: headers ?? [],
    hsts: entrance.hsts ? hstsHeader(ingress, entrance.hsts) : undefined,
  };
  reportUnread(options);
  options.takeRest();
  return { ...read, unknown: options.context.unknownGuards(ingress.object, dialectName) };
}
