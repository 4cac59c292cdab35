// One Ingress with its annotations read. The controller applies them to each location that the Ingress wins.
// https://kubernetes.github.io/ingress-nginx/user-guide/nginx-configuration/annotations/

import { type Annotation, type AnnotationReader, matching } from '../../src/kit/annotations.ts';
import { commaList } from '../../src/kit/base.ts';
import {
  type Authority,
  type Backend,
  type BackendTls,
  type HeaderEdit,
  overlaid,
  type Scheme,
  type Traits,
} from '../../src/kit/ir.ts';
import type { Field } from '../../src/kit/manifests.ts';
import type { Ingress } from '../shared/ingress/read.ts';
import { dialectName, type IngressAnnotations } from './annotations.ts';
import type { Controller } from './controller.ts';
import { type Guards, readGuards } from './guards.ts';
import { headersFrom, setHeader } from './headers.ts';
import {
  type Detour,
  notModelled,
  readAppRoot,
  readFixedRedirect,
  readRewrite,
  readUpgrade,
  type Upgrade,
} from './redirects.ts';
import { type IngressSnippets, readIngressSnippets } from './snippets/allowed.ts';
import { readTraits } from './table.ts';
import { reportUnread } from './unread.ts';

export interface AnnotatedIngress {
  readonly ingress: Ingress;
  readonly options: AnnotationReader;
  readonly usesRegex: boolean;
  readonly rewrite: (Detour & { readonly target: string }) | undefined;
  readonly fixedRedirect: Detour | undefined;
  readonly appRoot: Detour | undefined;
  readonly upgrade: Upgrade;
  readonly wwwRedirect: Field | undefined;
  readonly aliases: Annotation<readonly string[]> | undefined;
  readonly passthrough: Field | undefined;
  readonly isDenied: boolean;
  /** Forwarding needs something that the IR cannot say. */
  readonly isUnmodelled: boolean;
  readonly guards: Guards;
  readonly snippets: IngressSnippets;
  readonly traits: Traits;
  readonly protocol: Backend['protocol'];
  /** By the scheme of the request. */
  readonly backendTls: Partial<Record<Scheme, BackendTls>>;
  readonly backendAuthority: Authority | undefined;
  readonly verifiesBackend: boolean;
  readonly backendName: string | undefined;
  readonly upstreamHost: string | undefined;
  readonly requestHeaders: readonly HeaderEdit[];
  /** Set only together with a rewrite. */
  readonly forwardedPrefix: HeaderEdit | undefined;
  readonly responseHeaders: Record<Scheme, readonly HeaderEdit[]>;
}

const protocols = matching(/^(?:auto_http|https?|grpcs?|fcgi)$/i, 'HTTP, HTTPS, AUTO_HTTP, GRPC, GRPCS or FCGI');
const onOrOff = matching(/^(?:on|off)$/, 'on or off');

function readTransport(options: IngressAnnotations) {
  const written = options.read('backend-protocol', protocols);
  const protocol = written?.value.toUpperCase() ?? 'HTTP';
  if (written && protocol === 'FCGI') notModelled(options, written.origin, 'No target speaks FastCGI.');
  const isEncrypted = /S$|^AUTO/.test(protocol);
  const secret = options.text('proxy-ssl-secret');
  const backendAuthority = secret && options.authority(secret);
  // Without the Secret the controller reads none of the others.
  const isOn = (name: string) => !!secret && options.read(name, onOrOff)?.value === 'on';
  const backendName = secret && options.text('proxy-ssl-name')?.value;
  const [verifiesBackend, sendsName] = [isOn('proxy-ssl-verify'), isOn('proxy-ssl-server-name')];
  if (secret && !isEncrypted) options.ignored(secret.origin, 'The backend-protocol is not encrypted.');
  else if (secret) options.notCarried(secret.origin, 'If the Secret holds a client certificate, it is not presented.');
  const tls =
    written && isEncrypted ? { origin: written.origin, serverName: sendsName ? backendName : undefined } : undefined;
  return {
    isFastCgi: protocol === 'FCGI',
    protocol: protocol.startsWith('GRPC') ? ('grpc' as const) : undefined,
    backendTls: { http: protocol === 'AUTO_HTTP' ? undefined : tls, https: tls },
    backendAuthority,
    verifiesBackend,
    backendName,
  };
}

export function readUpstreamHost(
  options: AnnotationReader,
  namespace: string,
): { host?: string; isUnmodelled?: boolean } {
  const option = options.text('upstream-vhost');
  if (!option || /^\$(?:http_|best_http_)?host$/.test(option.value)) return {};
  const host = namespace ? option.value.replaceAll('$namespace', namespace) : option.value;
  if (!host.replaceAll('$service_name', '').includes('$')) return { host };
  return { isUnmodelled: !!notModelled(options, option.origin, 'It uses an NGINX variable.') };
}

export function hstsHeader({ tls, object }: Ingress, value: string): HeaderEdit {
  const origin = tls[0]?.origin ?? object;
  return { origin, operation: 'set', name: 'Strict-Transport-Security', value: [value], isOfController: true };
}

function readResponseHeaders(ingress: Ingress, options: IngressAnnotations, controller: Controller) {
  const [own, field] = [headersFrom(options, 'custom-headers', false), options.field('custom-headers')];
  if (field && own.some(({ name }) => controller.allowedResponseHeaders?.includes(name) === false))
    options.deny(field, "A header is not in the ConfigMap's global-allowed-response-headers.");
  const http = [...controller.responseHeaders, ...own];
  return { http, https: controller.hsts ? [...http, hstsHeader(ingress, controller.hsts)] : http };
}

export function readAnnotations(
  ingress: Ingress,
  options: IngressAnnotations,
  controller: Controller,
): AnnotatedIngress {
  const { isFastCgi, ...transport } = readTransport(options);
  const upstream = readUpstreamHost(options, ingress.app.namespace);
  const rewrite = readRewrite(options);
  const header = (name: string, annotation: string) => {
    const option = options.text(annotation);
    return option && setHeader(name, option);
  };
  const connection = header('Connection', 'connection-proxy-header');
  const aliases = options.text('server-alias');
  const snippets = readIngressSnippets(options, controller.snippets);
  const { reply } = snippets.location;
  const redirect = readFixedRedirect(options);
  const read = {
    ingress,
    options,
    ...transport,
    usesRegex: !!options.enabled('use-regex'),
    rewrite,
    snippets,
    // The snippet's `return` is written first.
    fixedRedirect: reply && 'answer' in reply ? undefined : (reply ?? redirect),
    appRoot: readAppRoot(options),
    upgrade: readUpgrade(options, controller.upgrade),
    wwwRedirect: options.enabled('from-to-www-redirect'),
    aliases: aliases && { value: commaList(aliases.value.toLowerCase()), origin: aliases.origin },
    passthrough: options.enabled('ssl-passthrough'),
    isUnmodelled: isFastCgi || !!upstream.isUnmodelled,
    traits: readTraits(options, controller.traits),
    upstreamHost: upstream.host,
    forwardedPrefix: rewrite && header('X-Forwarded-Prefix', 'x-forwarded-prefix'),
    responseHeaders: readResponseHeaders(ingress, options, controller),
    requestHeaders: connection ? [connection, ...controller.requestHeaders] : controller.requestHeaders,
    // Last, since what is still unread by then may be a guard.
    guards: readGuards(options, controller.guards, () => {
      reportUnread(options);
      return [...snippets.guards, ...options.context.unknownGuards(ingress.object, dialectName)];
    }),
  };
  const traits = overlaid(read.traits, { signInUrl: read.guards.signInUrl });
  return { ...read, traits, isDenied: !!options.deniedBy };
}
