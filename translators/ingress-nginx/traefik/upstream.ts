// How Traefik reaches an Ingress's backends, where that is not as ingress-nginx does.
// https://github.com/traefik/traefik/blob/v3.7.1/pkg/provider/kubernetes/ingress-nginx/middleware.go
import { commaList } from '../../../src/kit/base.ts';
import { type Backend, type Cors, hasWildcardHost, overlaid, type Traits } from '../../../src/kit/ir.ts';
import { defaultTraits, readTraits } from '../table.ts';
import type { ProviderAnnotations } from './annotations.ts';
import { swapFindings } from './findings.ts';

/** Origins are compared as text, and the lists are sent as they are written. */
function corsAsWritten({ wildcard: _, ...cors }: Cors, options: ProviderAnnotations): Cors {
  const list = (key: string, usual: readonly string[]) => {
    const text = options.field(key)?.text();
    return text === undefined ? usual : commaList(text);
  };
  const written = options.field('cors-allow-origin');
  const origins = cors.origins.filter(
    (origin) => written?.text() !== '' && (origin === '*' || !hasWildcardHost(origin)),
  );
  if (written && origins.length < cors.origins.length) {
    const cause = 'An origin with a * in it, or an empty one, matches no page.';
    options.report(swapFindings['swap-annotation-ignored'], written, { cause, remedy: 'List each origin.' });
  }
  return {
    ...cors,
    origins,
    methods: list('cors-allow-methods', cors.methods).map((method) => method.toUpperCase()),
    headers: list('cors-allow-headers', cors.headers),
  };
}

export function readProviderTraits(options: ProviderAnnotations, shared: Traits): Traits {
  const { proxyBodySize, proxyConnectTimeout, proxyReadTimeout, proxyRequestBuffering } = options.provider;
  const ms = proxyReadTimeout * 1000;
  const traits = readTraits(options, {
    ...overlaid(defaultTraits, shared),
    timeout: { value: { kind: 'idle', ms } },
    tunnelTimeoutMs: { value: ms },
    connectTimeoutMs: { value: proxyConnectTimeout * 1000 },
    bodyLimitBytes: { value: proxyBodySize },
  });
  // The size is checked only while the body is buffered.
  const buffering = options.field('proxy-request-buffering');
  const isBuffered = buffering ? buffering.shown === 'on' : proxyRequestBuffering;
  const { cors } = traits;
  return overlaid(traits, {
    bodyLimitBytes: isBuffered ? undefined : { value: 0 },
    cors: cors && { ...cors, value: corsAsWritten(cors.value, options) },
  });
}

export type Transport = Pick<Backend, 'tls' | 'protocol'>;

/** Nothing if Traefik skips the Ingress. AUTO_HTTP and FCGI are plain HTTP. */
export function readTransport(options: ProviderAnnotations): Transport | undefined {
  const written = options.text('backend-protocol');
  const name = written?.value.toUpperCase() ?? '';
  const protocol = /^GRPCS?$/.test(name) ? 'grpc' : undefined;
  const secret = options.text('proxy-ssl-secret');
  if (!written || !/^(?:HTTPS|GRPCS)$/.test(name)) return { protocol };
  const authority = secret && options.authority(secret);
  if (secret && !authority) return options.skip(secret.origin, options.problem);
  if (secret) options.report(swapFindings['swap-tuning-assumed'], secret.origin);
  // The value of proxy-ssl-server-name, on or off, is taken for the name itself.
  const [own, flag] = [options.text('proxy-ssl-name'), options.text('proxy-ssl-server-name')];
  const serverName = (own ?? flag)?.value;
  const verify =
    options.text('proxy-ssl-verify')?.value.toLowerCase() === 'on'
      ? { authorities: [authority ?? ({ kind: 'system' } as const)], names: serverName ? [serverName] : [] }
      : undefined;
  return { protocol, tls: { origin: written.origin, serverName, verify } };
}
