import type { Annotation, AnnotationReader } from '../../src/kit/annotations.ts';
import { inputFindings } from '../../src/kit/dialect.ts';
import {
  certificateVariables,
  clientAddress,
  clientPort,
  type HeaderEdit,
  type HeaderPart,
  requestHeader,
  requestVariables,
  type Scheme,
} from '../../src/kit/ir.ts';
import { type Field, parseObjectName, peek } from '../../src/kit/manifests.ts';
import { dialectName } from './annotations.ts';

/** https://nginx.org/en/docs/varindex.html, and those that the controller's nginx.tmpl sets. */
const variables = new Map<string, HeaderPart>([
  ['remote_addr', clientAddress],
  ['remote_port', clientPort],
  ['scheme', requestVariables.scheme],
  ['pass_access_scheme', requestVariables.scheme],
  ['host', requestVariables.host],
  ['best_http_host', requestVariables.host],
  ['request_uri', requestVariables.target],
  ['request_method', requestVariables.method],
  ['req_id', requestVariables.id],
  ['request_id', requestVariables.id],
]);

function readVariable(text: string): HeaderPart {
  const name = text.replace(/[${}]/g, '').toLowerCase();
  if (/^http_\w/.test(name)) return requestHeader(name.slice(5).replaceAll('_', '-'));
  return variables.get(name) ?? { vocabulary: dialectName, variable: text };
}

/** A variable that is not `known` stays as text. */
export function readVariables(value: string, known?: RegExp): HeaderPart[] {
  const pieces = value.split(/(\$\{\w+\}|\$\w+)/);
  return pieces
    .map((text, index) => (index % 2 === 1 && known?.test(text) !== false ? readVariable(text) : text))
    .filter(Boolean);
}

/** NGINX drops a header whose value is empty, and fills in `$variables` unless they are escaped. */
export function setHeader(name: string, { value, origin }: Annotation, expands = true, known?: RegExp): HeaderEdit {
  if (!value) return { origin, operation: 'remove', name, value: [] };
  return { origin, operation: 'set', name, value: expands ? readVariables(value, known) : [value] };
}

/** The headers in the ConfigMap that an option names. */
export function headersFrom(options: AnnotationReader, name: string, expands = true): HeaderEdit[] {
  const reference = options.text(name);
  if (!reference) return [];
  const { origin } = reference;
  const wanted = parseObjectName(reference.value, origin.manifest.namespace);
  const manifest = options.context.cluster.bundle.find('', 'ConfigMap', wanted.namespace, wanted.name);
  const headers = manifest && peek(manifest, (object: Field) => object.get('data').stringMap());
  if (!headers) {
    options.report(inputFindings['reference-dangling'], origin, {
      cause: 'The ConfigMap of headers is not in the input, so they are not carried over.',
      detail: reference.value,
    });
  }
  return Object.entries(headers ?? {}).map(([header, value]) => setHeader(header, { value, origin }, expands));
}

/** The controller always overwrites it, so applications trust it: `X-Real-IP` in its nginx.tmpl. */
export function realAddress(origin: Field): HeaderEdit {
  return { origin, operation: 'set', name: 'X-Real-IP', value: [clientAddress], isDefault: true };
}

/**
 * On a host with `auth-tls-secret` the controller overwrites these, so applications trust them: `ssl-client-verify` in
 * its nginx.tmpl. Where a client may have no certificate, the values stay NGINX's own, and a target removes the headers:
 * Envoy would leave the client's in place of a value that is empty.
 */
export function clientHeaders(
  options: AnnotationReader,
  origin: Field,
  isRequired: boolean,
): Record<Scheme, HeaderEdit[]> {
  const passed = options.enabled('auth-tls-pass-certificate-to-upstream');
  const edits = (hasCertificate: boolean) => {
    const edit = (name: string, variable: string, known?: HeaderPart): HeaderEdit => ({
      origin,
      operation: 'set',
      name: `ssl-client-${name}`,
      value: [(hasCertificate && known) || readVariable(variable)],
      isDefault: true,
    });
    const pem = edit('cert', '$ssl_client_escaped_cert', certificateVariables.pem);
    return [
      edit('verify', '$ssl_client_verify'),
      edit('subject-dn', '$ssl_client_s_dn', certificateVariables.subject),
      edit('issuer-dn', '$ssl_client_i_dn', certificateVariables.issuer),
      ...(passed ? [{ ...pem, origin: passed, isDefault: false }] : []),
    ];
  };
  const removed = edits(false).map(
    (edit): HeaderEdit => ({ ...edit, operation: 'remove', value: [], isDefault: true }),
  );
  return { http: removed, https: edits(isRequired) };
}
