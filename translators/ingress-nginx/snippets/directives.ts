// The directives that are understood, apart from `location`. Each reader says whether it understood this use.
import { everyAddress, type HeaderEdit, parseCidr } from '../../../src/kit/ir.ts';
import type { Field } from '../../../src/kit/manifests.ts';
import type { nginxFindings } from '../findings.ts';
import { setHeader } from '../headers.ts';
import { parseRedirect } from '../redirects.ts';
import type { Level, Scope } from './scope.ts';
import type { Directive } from './syntax.ts';

export interface Reading {
  readonly scope: Scope;
  readonly level: Level;
  readonly origin: Field;
  /** Names what a conversion cannot keep. */
  readonly report: (code: keyof typeof nginxFindings, detail: string) => void;
  /** The variables that are filled in, if not all. */
  readonly variables?: RegExp;
}

type Reader = (directive: Directive, reading: Reading) => boolean;

const isHeader = (name: string, value = '') => /^\w[-\w.]*$/.test(name) && !/[\r\n]/.test(value);
const removal = (name: string, origin: Field): HeaderEdit => setHeader(name, { value: '', origin });

/** https://nginx.org/en/docs/http/ngx_http_access_module.html */
const access: Reader = ({ name, args: [who = '', ...more] }, { scope, origin }) => {
  const range = parseCidr(who);
  if (more.length > 0 || (!range && who !== 'all')) return false;
  scope.access.push({ origin, admits: name === 'allow', clients: range ? [range] : everyAddress });
  return true;
};

/** `-s`, `-t` and `*` are not header names, so an edit that has them is not understood: https://github.com/openresty/headers-more-nginx-module */
const forceHeaders: Reader = ({ name: directive, args }, { scope, origin, variables }) => {
  const pairs = args.map((text) => {
    const colon = text.includes(':') ? text.indexOf(':') : text.length;
    return [text.slice(0, colon), directive === 'more_set_headers' ? text.slice(colon + 1).trim() : ''] as const;
  });
  if (pairs.length === 0 || !pairs.every(([name, value]) => isHeader(name, value))) return false;
  for (const [name, value] of pairs) scope.forced.push(setHeader(name, { value, origin }, true, variables));
  return true;
};

/** https://nginx.org/en/docs/http/ngx_http_headers_module.html#add_header */
const addHeader: Reader = ({ args: [name = '', value, ...flags] }, { scope, origin, report, variables }) => {
  const isAlways = flags.join() === 'always';
  if (value === undefined || !isHeader(name, value) || (flags.length > 0 && !isAlways)) return false;
  // Two cookies cannot be joined into one header.
  if (/^set-cookie$/i.test(name) && scope.added.some((edit) => /^set-cookie$/i.test(edit.name))) return false;
  // On errors too, it would let other origins read them.
  if (!isAlways && /^access-control-/i.test(name) && !isSuccess(scope)) return false;
  if (!isAlways && value && !scope.reply) report('nginx-header-on-errors', name);
  const applies = isAlways || !scope.reply || isSuccess(scope);
  scope.added.push({ ...setHeader(name, { value: applies ? value : '', origin }, true, variables), operation: 'add' });
  return true;
};

/** Whether the scope returns a status on which `add_header` works without `always`. */
function isSuccess({ reply }: Scope): boolean {
  return !!reply && (!('answer' in reply) || [200, 201, 204, 206].includes(reply.answer.answer?.status ?? 403));
}

const hideHeader: Reader = ({ args: [name = '', ...more] }, { scope, origin }) =>
  more.length === 0 && isHeader(name) && scope.hidden.push(removal(name, origin)) > 0;

/** What the controller's own `proxy_set_header` lines send, in the spellings that snippets repeat. */
const sentAnyway: ReadonlyMap<string, RegExp> = new Map([
  ['host', /^\$(?:(?:best_)?http_)?host$/],
  ['upgrade', /^(?:\$http_upgrade|websocket)$/i],
  ['connection', /^(?:\$(?:connection_upgrade|http_connection)|upgrade)$/i],
  ['x-request-id', /^\$req(?:uest)?_id$/],
  ['x-real-ip', /^\$remote_addr$/],
  ['x-forwarded-for', /^\$(?:remote_addr|proxy_add_x_forwarded_for)$/],
  ['x-forwarded-host', /^\$(?:(?:best_)?http_)?host$/],
  ['x-forwarded-port', /^\$(?:server|pass)_port$/],
  ['x-forwarded-proto', /^\$(?:pass_access_)?scheme$/],
  ['x-forwarded-scheme', /^\$(?:pass_access_)?scheme$/],
  ['x-scheme', /^\$(?:pass_access_)?scheme$/],
]);

/** A second line for a name sends a second header: https://nginx.org/en/docs/http/ngx_http_proxy_module.html#proxy_set_header */
const sendHeader: Reader = ({ args: [name = '', value, ...more] }, { scope, level, origin, report, variables }) => {
  if (value === undefined || more.length > 0 || !isHeader(name, value)) return false;
  const key = name.toLowerCase();
  const usual = level === 'location' ? sentAnyway.get(key) : undefined;
  if (usual && (!value || usual.test(value))) return true;
  const isFraming = /^(?:host|upgrade|connection|content-length|transfer-encoding)$/.test(key);
  if (isFraming && !sentAnyway.get(key)?.test(value)) return false;
  if (usual) report('nginx-header-twice', name);
  const edit = setHeader(name, { value, origin }, true, variables);
  const repeats = scope.sent.some((other) => other.name.toLowerCase() === key && other.operation !== 'remove');
  if (!repeats) scope.sent.push(edit);
  else if (value) scope.sent.push({ ...edit, operation: 'add' });
  return true;
};

/** https://nginx.org/en/docs/http/ngx_http_rewrite_module.html#return */
const reply: Reader = ({ args }, { scope, level, origin }) => {
  const isUrl = args.length === 1 && /^(?:https?:\/\/|\$scheme)/.test(args[0] ?? '');
  const [code = '', text = '', ...more] = isUrl ? ['302', ...args] : args;
  if (level === 'http' || more.length > 0 || !/^[2-5]\d\d$/.test(code)) return false;
  const status = Number(code);
  if (code.startsWith('3')) {
    const detour = text && parseRedirect({ value: text, origin }, status, false);
    if (typeof detour === 'string') return false;
    scope.reply ??= detour;
  } else {
    if (text.includes('$')) return false;
    // 444 closes the connection.
    const isPlain = status === 444 || (status === 403 && !text);
    scope.reply ??= {
      origin,
      answer: { kind: 'deny', hidesPath: status >= 400, ...(!isPlain && { answer: { status, body: text } }) },
    };
  }
  return true;
};

const internal: Reader = (_, { scope, level, origin }) => {
  scope.reply = { origin, answer: { kind: 'deny', hidesPath: true, answer: { status: 404, body: '' } } };
  return level === 'own-location';
};

const usualMethods = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'];

/**
 * The other methods skip the location's `set` lines, so in an Ingress's location the balancer finds no upstream and
 * answers 503 even to a client that the block allows: https://github.com/kubernetes/ingress-nginx/blob/controller-v1.15.1/rootfs/etc/nginx/lua/balancer.lua
 */
const limitMethods: Reader = ({ args, block = [] }, { scope, level, origin }) => {
  const methods = args.map((method) => method.toUpperCase());
  const lines = block.map(({ name, args: who }) => `${name} ${who.join(' ')}`);
  const refuses = level === 'location' ? lines.every((line) => /^(?:allow|deny) /.test(line)) : lines[0] === 'deny all';
  const isKnown = methods.length > 0 && methods.every((method) => usualMethods.includes(method));
  if (!level.endsWith('location') || scope.methods || !refuses || !isKnown) return false;
  if (methods.includes('GET')) methods.push('HEAD');
  scope.methods = { origin, names: usualMethods.filter((method) => methods.includes(method)) };
  return true;
};

/** Only to a Service by its full name, and with the path as it is. */
const proxyPass: Reader = ({ args }, { scope, level, report }) => {
  const [, host, name, namespace, port = '80'] =
    /^http:\/\/(([-a-z\d]+)\.([-a-z\d]+)\.svc(?:\.cluster\.local)?)(?::([1-9]\d{0,4}))?$/.exec(args.join(' ')) ?? [];
  if (level !== 'own-location' || scope.upstream || !host || !name || !namespace || Number(port) > 65_535) return false;
  if (port !== '80') report('nginx-host-without-port', host);
  scope.upstream = { host, name, namespace, port: Number(port) };
  return true;
};

/** The variables that NGINX lets one change, and those of the controller's template and Lua. */
const reservedVariable =
  /^\$(?:args|target|namespace|loggable|literal_dollar|req_id|(?:tmp_)?cache_key|auth_(?:cookie|path|keepalive_.*|response_headers)|authheader\d+|(?:arg|http|sent|cookie|upstream|proxy|grpc|limit|allowlist|deny|block|pass|best|balancer|service|ingress|location|force|ssl|preserve|use|connection|redirect|full|forwarded|escaped)_.*)$/i;
const isOwnVariable = (name = '') => /^\$\w+$/.test(name) && !reservedVariable.test(name);

const atHttp: Reader = (_, { level }) => level === 'http';
const harmless: Reader = () => true;

/** Directives with no block. */
export const statements: ReadonlyMap<string, Reader> = new Map<string, Reader>([
  ['allow', access],
  ['deny', access],
  ['more_set_headers', forceHeaders],
  ['more_clear_headers', forceHeaders],
  ['add_header', addHeader],
  ['proxy_hide_header', hideHeader],
  ['proxy_set_header', sendHeader],
  ['return', reply],
  ['internal', internal],
  ['proxy_pass', proxyPass],
  ['proxy_http_version', ({ args }, { level }) => level === 'own-location' && args.join() === '1.1'],
  [
    'default_type',
    ({ args: [value = ''] }, { scope, origin }) => {
      scope.contentType = setHeader('Content-Type', { value, origin }, false);
      return true;
    },
  ],
  // An empty variable of one's own is only declared.
  ['set', ({ args: [name, value] }) => isOwnVariable(name) && value === ''],
  ['server_tokens', harmless],
  ['access_log', harmless],
  ['log_not_found', harmless],
  // These do nothing until a directive that is not understood names them.
  ['log_format', atHttp],
  ['limit_req_zone', atHttp],
  ['limit_conn_zone', atHttp],
  ['proxy_cache_path', atHttp],
]);

export const blocks: ReadonlyMap<string, Reader> = new Map<string, Reader>([
  ['limit_except', limitMethods],
  ['map', ({ args }, { level }) => level === 'http' && isOwnVariable(args.at(-1))],
]);
