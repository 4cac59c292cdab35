import type { Origin } from '../source/origin.ts';

export type HeaderPart =
  | string
  /** The last comma-separated element of another header of the same message, or nothing. */
  | { readonly header: string; readonly transforms: readonly ('lower' | 'base64')[] }
  /** A value that only the proxy knows, in the words of the vocabulary that wrote it. */
  | { readonly vocabulary: string; readonly variable: string };

/** The client's IP address, which every target that can compute it writes in its own words. */
export const clientAddress = { vocabulary: 'connection', variable: 'client address' } as const;
export const clientPort = { vocabulary: 'connection', variable: 'client port' } as const;

const ofCertificate = (variable: string) => ({ vocabulary: 'client certificate', variable });

/** Of the client's verified certificate. Names are written as in RFC 2253, and the PEM text is URL-encoded. */
export const certificateVariables = {
  subject: ofCertificate('client subject'),
  issuer: ofCertificate('client issuer'),
  pem: ofCertificate('client certificate'),
};

const ofRequest = (variable: string) => ({ vocabulary: 'request', variable });

/** What the client asked for, before any rewrite. `target` is the path with its query. */
export const requestVariables = {
  scheme: ofRequest('scheme'),
  host: ofRequest('host'),
  target: ofRequest('path and query'),
  method: ofRequest('method'),
  id: ofRequest('request ID'),
};

const heldByHeader = new Map([
  ['host', requestVariables.host],
  ['x-forwarded-proto', requestVariables.scheme],
  ['x-request-id', requestVariables.id],
]);

/** The whole value of one of the request's headers. */
export function requestHeader(name: string): HeaderPart {
  return heldByHeader.get(name.toLowerCase()) ?? ofRequest(`header ${name.toLowerCase()}`);
}

/** The header that `requestHeader` was given for this part. */
export function copiedHeader(part: HeaderPart): string | undefined {
  if (typeof part === 'string' || 'header' in part || part.vocabulary !== requestVariables.host.vocabulary)
    return undefined;
  return [...heldByHeader].find(([, held]) => held === part)?.[0] ?? /^header (.+)/.exec(part.variable)?.[1];
}

export interface HeaderEdit {
  readonly origin: Origin;
  readonly operation: 'set' | 'add' | 'remove';
  readonly name: string;
  /** Empty for `remove`. */
  readonly value: readonly HeaderPart[];
  /** The proxy makes this edit without being told. */
  readonly isDefault?: boolean;
  /** The controller makes it for all its apps, though it protects them and so is more than tuning. */
  readonly isOfController?: boolean;
}

/** The value of an edit that has only fixed text. */
export function literalValue({ value }: HeaderEdit): string | undefined {
  return value.every((part) => typeof part === 'string') ? value.join('') : undefined;
}

/** The same effect with one edit for each name. */
export function netEdits(edits: readonly HeaderEdit[]): HeaderEdit[] {
  const net = new Map<string, HeaderEdit>();
  for (const edit of edits) {
    const key = edit.name.toLowerCase();
    const earlier = edit.operation === 'add' ? net.get(key) : undefined;
    if (!earlier) net.set(key, edit);
    else if (earlier.operation === 'remove') net.set(key, { ...edit, operation: 'set' });
    else net.set(key, { ...earlier, value: [...earlier.value, ',', ...edit.value] });
  }
  return [...net.values()];
}

export function partText(part: HeaderPart): string {
  if (typeof part === 'string') return part;
  return 'header' in part ? `<${[part.header.toLowerCase(), ...part.transforms].join('|')}>` : `<${part.variable}>`;
}

/** Equal for edits with the same effect. */
export function editKey({ operation, name, value }: HeaderEdit): string {
  return `${operation} ${name.toLowerCase()} ${value.map(partText).join('')}`;
}

/** Applies edits to headers keyed by lower-case name. */
export function applyEdits(headers: Map<string, string>, edits: readonly HeaderEdit[], client?: string): void {
  const evaluate = (part: HeaderPart): string => {
    if (part === clientAddress && client) return client;
    if (typeof part === 'string' || !('header' in part)) return partText(part);
    const last = headers.get(part.header.toLowerCase())?.split(',').at(-1)?.trim() ?? '';
    return part.transforms.reduce(
      (text, transform) => (transform === 'lower' ? text.toLowerCase() : Buffer.from(text).toString('base64')),
      last,
    );
  };
  for (const { operation, name, value } of edits) {
    const key = name.toLowerCase();
    const earlier = operation === 'add' && headers.has(key) ? `${headers.get(key)},` : '';
    if (operation === 'remove') headers.delete(key);
    else headers.set(key, earlier + value.map(evaluate).join(''));
  }
}
