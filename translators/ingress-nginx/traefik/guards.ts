// The guards that Traefik builds. Where ingress-nginx refuses everyone over a bad value, Traefik may let everyone in.
// https://github.com/traefik/traefik/blob/v3.7.1/pkg/provider/kubernetes/ingress-nginx/build.go
import { type AnnotationReader, goBoolean } from '../../../src/kit/annotations.ts';
import { type Guard, parseServerUrl, type Traits } from '../../../src/kit/ir.ts';
import { type Field, parseObjectName } from '../../../src/kit/manifests.ts';
import { serverAt } from '../../shared/login-servers.ts';
import { present } from '../guard-readers.ts';
import { readVariables } from '../headers.ts';
import { loginAt } from '../login.ts';
import { guardRows } from '../table.ts';
import type { ProviderAnnotations } from './annotations.ts';
import { swapFindings } from './findings.ts';

export function readPassword(options: ProviderAnnotations): Guard | undefined {
  const type = options.field('auth-type');
  if (!type) return undefined;
  const opened = (cause: string) =>
    options.report(swapFindings['swap-guard-ignored'], type, { cause, remedy: 'Correct it before the swap.' });
  const guard = guardRows.password.read(options);
  const [reference, format = 'auth-file'] = [options.text('auth-secret'), options.field('auth-secret-type')?.text()];
  if (!guard || !reference) return opened(options.problem || 'The type is empty.');
  if (!/^auth-(?:file|map)$/.test(format)) return opened('auth-secret-type is auth-file or auth-map.');
  const { cluster } = options.context;
  const secret = parseObjectName(reference.value, type.manifest.namespace);
  if (!cluster.bundle.find('', 'Secret', secret.namespace, secret.name))
    options.report(swapFindings['swap-password-secret'], reference.origin);
  else if (format === 'auth-file' && cluster.data('Secret', secret, 'auth') === undefined)
    return opened('The Secret has no key auth.');
  return guard;
}

/** `broken`: the middleware cannot be built, so Traefik drops each router that has it. */
export function readAllowList(options: ProviderAnnotations): Guard | 'broken' | undefined {
  const [main, alias] = [options.field('allowlist-source-range'), options.field('whitelist-source-range')];
  if (main && !main.text() && alias?.text())
    return options.report(swapFindings['swap-guard-ignored'], alias, {
      cause: 'An empty allowlist-source-range wins.',
    });
  const written = main ?? alias;
  if (!written?.text()) return undefined;
  const guard = guardRows.allowList.read(options);
  if (!guard) options.report(swapFindings['swap-not-served'], written, { cause: options.problem });
  return guard ?? 'broken';
}

export const readRates = (options: ProviderAnnotations) =>
  present(guardRows.perSecond.read(options), guardRows.perMinute.read(options)).filter(({ kind }) => kind === 'rate');

/** Go keeps Host apart from the other headers, so `$http_host` is empty. */
export const withoutHttpHost = (text: string) => text.replace(/\$http_host\b/g, '');

export interface Login {
  readonly guards: readonly Guard[];
  readonly signInUrl?: Traits['signInUrl'];
  /** The server cannot be reached. */
  readonly fails?: boolean;
}

function readSignIn(options: AnnotationReader): Traits['signInUrl'] {
  const page = options.text('auth-signin');
  if (!page) return undefined;
  const back = page.value.includes('rd=')
    ? ''
    : `${page.value.includes('?') ? '&' : '?'}rd=$scheme://$host$request_uri`;
  const url = withoutHttpHost(page.value).replaceAll('$escaped_request_uri', '$request_uri') + back;
  return { origin: page.origin, value: readVariables(url) };
}

/** `upstreamHost` has replaced the request's own host by then. */
export function readLogin(options: ProviderAnnotations, upstreamHost: string | undefined): Login {
  const { globalAuthURL } = options.provider;
  const inherits = options.read('enable-global-auth', goBoolean)?.value !== false;
  const inherited = inherits && globalAuthURL ? { value: globalAuthURL, origin: options.object } : undefined;
  const written = options.text('auth-url') ?? inherited;
  if (!written) return { guards: [] };
  const { origin } = written;
  const hosted = upstreamHost ? written.value.replace(/\$(?:best_http_)?host\b/g, () => upstreamHost) : written.value;
  const value = hosted.replace(/^[^/]+\/\/[^/?]+(?=\?|$)/, '$&/');
  const guards = loginAt({ value, origin }, options, '');
  const signInUrl = readSignIn(options);
  if (/^\s|^\$pass_access_scheme|^[^/]+\/\/\$http_host\b/.test(value)) {
    const cause = 'It fills in $scheme and $host, not $pass_access_scheme or $http_host, and trims no space.';
    options.report(swapFindings['swap-requests-fail'], origin, { cause });
    return { guards, fails: true };
  }
  // oauth2-proxy decides by the session alone.
  const url = guards.flatMap((guard) => (guard.kind === 'external-auth' && parseServerUrl(guard.url)) || [])[0];
  if (!url || guards.length > 1 || serverAt(url) !== 'oauth2-proxy')
    options.context.report(swapFindings['swap-login-request'], origin);
  return { guards, signInUrl };
}

export interface ClientCheck {
  readonly origin: Field;
  readonly guards: readonly Guard[];
}

/** `broken`: Traefik skips the Ingress. */
export function readClientCheck(options: ProviderAnnotations): ClientCheck | 'broken' | undefined {
  const origin = options.field('auth-tls-secret');
  if (!origin) return undefined;
  if (!options.authority({ value: origin.text() ?? '', origin }))
    return options.skip(origin, options.problem) ?? 'broken';
  const mode = options.text('auth-tls-verify-client');
  if (mode?.value.startsWith('optional')) {
    const cause = 'The backend decides by ssl-client-* headers, which Traefik may leave as the client sent them.';
    options.report(swapFindings['swap-not-modelled'], mode.origin, { cause });
  }
  return { origin, guards: guardRows.clientCertificate.read(options) };
}
