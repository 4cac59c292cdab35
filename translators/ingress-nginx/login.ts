// auth-url and its companions: https://kubernetes.github.io/ingress-nginx/user-guide/nginx-configuration/annotations/#external-authentication
import type { Annotation, AnnotationReader } from '../../src/kit/annotations.ts';
import { commaList } from '../../src/kit/base.ts';
import { formatServerUrl, type Guard, parseServerUrl, requestHost, type Traits } from '../../src/kit/ir.ts';
import { decisionPath, serverAt } from '../shared/login-servers.ts';
import { opaque, present } from './guard-readers.ts';
import { readVariables } from './headers.ts';
import { type Directive, parseConfig } from './snippets/syntax.ts';

const prefixOf = (key: string) => (key.startsWith('global-') ? 'global-' : '');

/** A URL with no path gets that of the controller's own location, which starts like this. */
const ownLocation = '/_external-auth';

function readUrl(text: string) {
  const url = text
    .replace(/^\$(?:pass_access_)?scheme:/, 'https:')
    .replace(/(?<=^\w+:\/\/)\$(?:(?:best_)?http_)?host\b/, requestHost)
    .replace(/^\w+:\/\/[^/?]+(?=\?|$)/, `$&${ownLocation}`);
  return url.includes('$') ? undefined : parseServerUrl(url);
}

const hostVariable = '\\$(?:(?:best_)?http_)?host';
const ofRequest = new Map([
  ['x-forwarded-host', new RegExp(`^${hostVariable}$`)],
  ['x-forwarded-proto', /^\$scheme$/],
  ['x-original-url', new RegExp(`^\\$scheme://${hostVariable}\\$request_uri$`)],
]);

/** Whether each directive only tells the server which URL the client asked for. */
function onlyNamesRequest(snippet: string): boolean {
  const namesRequest = ({ name, args: [header = '', value = ''] }: Directive) =>
    name === 'proxy_set_header' && ofRequest.get(header.toLowerCase())?.test(value);
  return !!parseConfig(snippet)?.every(namesRequest);
}

export function externalLogin(options: AnnotationReader, key: string): Guard[] {
  const written = options.text(key);
  return written ? loginAt(written, options, prefixOf(key)) : [];
}

/** `prefix` starts the keys of the companions. */
export function loginAt(written: Annotation, options: AnnotationReader, prefix: string): Guard[] {
  const detail = (name: string) => options.text(`${prefix}auth-${name}`);
  const responseHeaders = commaList(detail('response-headers')?.value);
  const [url, method, snippet] = [readUrl(written.value), detail('method'), detail('snippet')];
  const [redirect, headers] = [detail('request-redirect'), opaque(detail('proxy-set-headers'))];
  if (!url) {
    const whole = opaque({ ...written, value: [written.value, ...responseHeaders].join(' ') }, true);
    return present(whole, opaque(method), headers, opaque(redirect), opaque(snippet));
  }
  const asked = { ...url, path: decisionPath(url, responseHeaders) };
  // The known servers decide alike for any method, and wherever they are told to send the browser afterwards.
  const isKnown = !!serverAt(asked);
  const login: Guard = {
    kind: 'external-auth',
    origin: written.origin,
    url: formatServerUrl(asked),
    method: isKnown || method?.value === 'GET' ? undefined : method?.value,
    responseHeaders,
  };
  const isPlain = isKnown && onlyNamesRequest(snippet?.value ?? '');
  return present<Guard>(login, headers, isKnown ? undefined : opaque(redirect), isPlain ? undefined : opaque(snippet));
}

/** `buildAuthSignURL` in https://github.com/kubernetes/ingress-nginx/blob/controller-v1.15.1/internal/ingress/controller/template/template.go */
export function readSignIn(options: AnnotationReader, key: string): Traits['signInUrl'] {
  const page = options.field(`${prefixOf(key)}auth-url`) && options.text(key);
  if (!page) return undefined;
  const parameter = options.text(`${key}-redirect-param`)?.value ?? 'rd';
  const query = page.value.split('?').slice(1).join('?');
  const back = `${query ? '&' : '?'}${parameter}=$pass_access_scheme://$http_host$request_uri`;
  const url = new URLSearchParams(query).get(parameter) ? page.value : page.value + back;
  return { origin: page.origin, value: readVariables(url.replaceAll('$escaped_request_uri', '$request_uri')) };
}
