// The guards that Traefik builds. Where ingress-nginx refuses everyone over a bad value, Traefik may let everyone in.
// https://github.com/traefik/traefik/blob/v3.7.1/pkg/provider/kubernetes/ingress-nginx/build.go

import { goBoolean } from '../../../src/kit/annotations.ts';
import { type Guard, parseServerUrl, type Traits } from '../../../src/kit/ir.ts';
import { type Field, parseObjectName } from '../../../src/kit/manifests.ts';
import { serverAt } from '../../shared/login-servers.ts';
import { present } from '../guard-readers.ts';
import { anyOfChecks } from '../guards.ts';
import { clientHeaders, readVariables } from '../headers.ts';
import { loginAt } from '../login.ts';
import { guardRows } from '../table.ts';
import type { ProviderAnnotations } from './annotations.ts';
import { swapFindings } from './findings.ts';
import { filledVariables, withoutHttpHost } from './variables.ts';

/** https://github.com/traefik/traefik/blob/v3.7.1/pkg/middlewares/auth/basic_auth.go */
function isReadable(file: string, at: Field, options: ProviderAnnotations): boolean {
  // An encrypted Secret, or one with placeholders, does not show the file.
  if (!/^[-\w.@+]+:[!-~]{8}/m.test(file) || /\$\{|\{\{/.test(file)) return true;
  const lines = file.split('\n').map((line) => line.trim());
  const users = lines.filter((line) => line && !line.startsWith('#')).map((line) => line.split(':'));
  if (users.some((parts) => parts.length !== 2)) {
    const cause = 'Each line of the password file must be NAME:HASH, with no third field.';
    options.report(swapFindings['swap-not-served'], at, { cause });
    return false;
  }
  if (users.some(([, hash = '']) => !/^(?:\{SHA\}|\$(?:apr1|1|2[abxy])\$)/.test(hash))) {
    const cause = 'It checks only MD5, SHA-1 and bcrypt hashes, and the password file has another.';
    options.report(swapFindings['swap-requests-fail'], at, { cause });
  }
  return true;
}

/** `broken`: the middleware cannot be built, so Traefik drops each router that has it. */
export function readPassword(options: ProviderAnnotations): Guard | 'broken' | undefined {
  const type = options.text('auth-type')?.origin;
  if (!type) return undefined;
  const opened = (cause: string) =>
    options.report(swapFindings['swap-guard-ignored'], type, { cause, remedy: 'Correct it before the swap.' });
  const guard = guardRows.password.read(options);
  const [reference, format = 'auth-file'] = [options.text('auth-secret'), options.field('auth-secret-type')?.text()];
  if (!guard || !reference) return opened(options.problem);
  if (!/^auth-(?:file|map)$/.test(format)) return opened('auth-secret-type is auth-file or auth-map.');
  const { cluster } = options.context;
  const secret = parseObjectName(reference.value, type.manifest.namespace);
  if (!cluster.bundle.find('', 'Secret', secret.namespace, secret.name))
    options.report(swapFindings['swap-password-secret'], reference.origin);
  else if (format === 'auth-file') {
    const file = cluster.data('Secret', secret, 'auth');
    if (file === undefined) return opened('The Secret has no key auth.');
    if (guard.kind === 'basic-auth' && !isReadable(file, reference.origin, options)) return 'broken';
  }
  const cors = options.enabled('enable-cors');
  if (cors) {
    const cause = "It asks for the password before it answers a browser's preflight, which never has one.";
    options.report(swapFindings['swap-not-modelled'], cors, { cause });
  }
  return guard;
}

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

/** Traefik asks for all of the checks. A request that passes them has passed one, so that guard holds too. */
export function readSatisfy(options: ProviderAnnotations, checks: readonly Guard[]): Guard | undefined {
  const field = options.field('satisfy');
  if (field?.text()?.trim() !== 'any' || checks.length < 2) return undefined;
  options.report(swapFindings['swap-annotation-ignored'], field, { cause: 'A request must pass every guard.' });
  return anyOfChecks(field, checks);
}

export interface Login {
  readonly guards: readonly Guard[];
  readonly signInUrl?: Traits['signInUrl'];
  /** The server cannot be reached. */
  readonly fails?: boolean;
}

function readSignIn(options: ProviderAnnotations, upstreamHost: string | undefined): Traits['signInUrl'] {
  const page = options.text('auth-signin');
  if (!page) return undefined;
  const back = page.value.includes('rd=')
    ? ''
    : `${page.value.includes('?') ? '&' : '?'}rd=$scheme://$host$request_uri`;
  const url = withoutHttpHost(page.value).replaceAll('$escaped_request_uri', '$request_uri') + back;
  if ((options.text('rewrite-target') && url.includes('$request_uri')) || (upstreamHost && /\$\w*host\b/.test(url))) {
    const cause = "After the sign-in it sends the browser to the backend's path and host, not to the ones asked for.";
    options.report(swapFindings['swap-not-modelled'], page.origin, { cause });
  }
  return { origin: page.origin, value: readVariables(url, filledVariables) };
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
  const signInUrl = readSignIn(options, upstreamHost);
  if (/^\s|^\$pass_access_scheme|^[^/]+\/\/\$http_host\b/.test(value)) {
    const cause = 'It fills in $scheme and $host, not $pass_access_scheme or $http_host, and trims no space.';
    options.report(swapFindings['swap-requests-fail'], origin, { cause });
    return { guards, fails: true };
  }
  if (value !== hosted) {
    const cause = 'With no path in the URL it asks for /, where ingress-nginx asks for a path under /_external-auth.';
    options.report(swapFindings['swap-not-modelled'], origin, { cause, remedy: 'Write the path out.' });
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
  /** Traefik sets them only where it passes the certificate on. */
  readonly headers: ReturnType<typeof clientHeaders> | undefined;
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
  } else if (mode?.value !== 'off' && !options.enabled('auth-tls-pass-certificate-to-upstream'))
    options.report(swapFindings['swap-client-headers'], origin);
  const guards = guardRows.clientCertificate.read(options);
  const isPassed = guards.length > 0 && options.enabled('auth-tls-pass-certificate-to-upstream');
  const isRequired = guards[0]?.kind === 'client-certificate';
  return { origin, guards, headers: isPassed ? clientHeaders(options, origin, isRequired) : undefined };
}
