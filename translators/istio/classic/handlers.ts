// What one route of a VirtualService does with the requests that it matches.

import { inputFindings, type LiftContext } from '../../../src/kit/dialect.ts';
import {
  type Action,
  type App,
  type Backend,
  defaultPorts,
  type Guard,
  type Handler,
  type HeaderEdit,
  overlaid,
  plainHandler,
  type Redirect,
  type Traits,
} from '../../../src/kit/ir.ts';
import type { Field } from '../../../src/kit/manifests.ts';
import { fromReplacement, type Rewrite } from '../../../src/kit/matching.ts';
import { withEditsOnBackends } from '../../shared/gateway/shared-edits.ts';
import { headerValues } from '../api.ts';
import type { Destinations } from '../destinations.ts';
import { isUsualPort, type Port, servedRedirect } from '../redirects.ts';
import { defaults } from '../table.ts';
import type { HttpMatch } from './matches.ts';
import { httpRoute, percentAt, reportUnmodelled } from './route-settings.ts';

export interface HttpRoute {
  readonly field: Field;
  readonly app: App;
  /** The route that delegates to it. */
  readonly root?: Field;
  /** Its delegate is not in the input. */
  readonly isUnknown?: boolean;
  readonly matches: readonly HttpMatch[];
}

export interface Serving {
  readonly context: LiftContext;
  readonly destinations: Destinations;
  readonly listener: Port;
}

export interface Effect {
  readonly handler: Handler;
  rewrite(match: HttpMatch): Rewrite | undefined;
}

/** Stands for what narrows or changes a route in a way that the IR cannot hold. */
export function unmodelledRouting(origin: Field, name: string): Guard {
  const remedy = 'Write this route by hand, or say it in the source with plain matches and rewrites.';
  return { kind: 'opaque', origin, vocabulary: 'istio-route', name, value: origin.raw() ?? null, remedy };
}

const isHost = (name: string) => ['host', ':authority'].includes(name.toLowerCase());

function readHeaders(headers: Field) {
  let host: string | undefined;
  const edits = (operations: Field): HeaderEdit[] => {
    const removed = operations
      .get('remove')
      .list((origin): HeaderEdit => ({ origin, operation: 'remove', name: origin.text() ?? '', value: [] }));
    const valued = (['set', 'add'] as const).flatMap((operation) =>
      operations
        .get(operation)
        .members()
        .map((origin): HeaderEdit => {
          const [name, text] = [String(origin.key), origin.text() ?? ''];
          if (operations.key === 'request' && isHost(name)) host ??= text;
          return { origin, operation, name, value: headerValues.read(text) };
        }),
    );
    return [...removed, ...valued].filter(({ name }) => !isHost(name) && !name.startsWith(':'));
  };
  return { requestHeaders: edits(headers.get('request')), responseHeaders: edits(headers.get('response')), host };
}

/** Envoy puts the text in place of whatever the match took: its prefix, or else the whole path. */
function replacing(text: string, { parts: { uri } }: HttpMatch): Rewrite {
  return uri && uri.kind !== 'prefix'
    ? { kind: 'full', path: text }
    : { kind: 'prefix', strip: uri?.value ?? '/', insert: text };
}

function readRedirect(field: Field, listener: Port): Redirect {
  const scheme = field.get('scheme').oneOf(['http', 'https']);
  const [, host, ownPort] = /^(.+?)(?::(\d{1,5}))?$/.exec(field.get('authority').text() ?? '') ?? [];
  const derived = field.get('derivePort').oneOf(['FROM_PROTOCOL_DEFAULT', 'FROM_REQUEST_PORT']) === 'FROM_REQUEST_PORT';
  const named = field.get('port').integer(1, 65535) ?? (derived ? listener.port : Number(ownPort) || undefined);
  const port = named ?? (host && !isUsualPort(listener) ? defaultPorts[scheme ?? listener.scheme] : undefined);
  const status = field.get('redirectCode').integer(0, 399) || 301;
  return servedRedirect({ kind: 'redirect', status, scheme, host, port }, listener);
}

function readAnswer(field: Field): Action {
  const status = field.get('status').integer(200, 599) ?? field.get('status').missing();
  const bytes = field.at('body', 'bytes').string() ?? '';
  const body = field.at('body', 'string').text() ?? Buffer.from(bytes, 'base64').toString();
  // A bare 403 is how every target refuses.
  return { kind: 'deny', answer: status === 403 && !body ? undefined : { status, body }, hidesPath: status >= 400 };
}

/** Aborting every request is how a route refuses, where `directResponse` is too new. */
function readFault(fault: Field, context: LiftContext): Action | undefined {
  const abortsAll = percentAt(fault.at('abort', 'percentage')) === 100;
  const status = fault.at('abort', 'httpStatus').integer(200, 599);
  if (abortsAll) fault.ignore();
  else reportUnmodelled(fault, 'It delays or fails some requests on purpose.', context);
  if (!abortsAll) return undefined;
  return { kind: 'deny', answer: status ? { status, body: 'fault filter abort' } : undefined, hidesPath: true };
}

/** For `http` and `tls` routes alike. A lone destination gets every request, whatever its weight. */
export function readBackends(list: Field, traits: Traits, { destinations, listener }: Serving) {
  const entries = list.items();
  const read = entries.map((origin) => {
    const { guards, ...backend } = destinations.backend(
      origin.get('destination'),
      listener.port,
      list.parent?.parent?.key === 'tls',
    );
    const { host, ...edits } = readHeaders(origin.get('headers'));
    const weight = origin.get('weight').integer() ?? 0;
    const all = overlaid(overlaid(defaults, backend.traits), traits);
    const own: Backend = { ...backend, ...edits, origin, traits: all, weight: entries.length === 1 ? 1 : weight };
    return { backend: own, host, guards };
  });
  const used = read.filter(({ backend }) => backend.weight > 0);
  const host = used[0]?.host;
  const guards = used.flatMap((one) => one.guards);
  if (used.some((one) => one.host !== host)) guards.push(unmodelledRouting(list, 'a Host header for each destination'));
  return {
    backends: read.filter((one) => one.backend.weight > 0 || one.guards.length === 0).map(({ backend }) => backend),
    host,
    guards,
  };
}

export function readEffect({ field, app, root, isUnknown }: HttpRoute, serving: Serving): Effect {
  if (isUnknown) return { handler: plainHandler(field, app, { kind: 'error' }), rewrite: () => undefined };
  const { context, destinations, listener } = serving;
  const member = (key: string) => (root && !field.get(key).present ? root : field).get(key);
  const scope = { context, member, endpoint: (to: Field) => destinations.endpoint(to, listener.port) };
  const traits = httpRoute.rows.reduce<Traits>(
    (held, { at, read }) => overlaid(held, read?.(member(at), scope)?.traits ?? {}),
    {},
  );
  const [redirect, answer, change] = [field.get('redirect'), member('directResponse'), member('rewrite')];
  const { host: edited, ...edits } = readHeaders(member('headers'));
  const { backends, host: own, guards } = readBackends(field.get('route'), traits, serving);
  if (!redirect.present && !answer.present && backends.length === 0 && guards.length === 0)
    field.get('route').missing();
  const [uri, authority, byRegex] = [
    change.get('uri').text(),
    change.get('authority').text(),
    change.get('uriRegexRewrite'),
  ];
  const regex = byRegex.present
    ? fromReplacement({ pattern: byRegex.get('match').text() ?? '', substitution: byRegex.get('rewrite').text() ?? '' })
    : undefined;
  if (byRegex.present && !regex) guards.push(unmodelledRouting(byRegex, 'a regex that rewrites part of a path'));
  const location = redirect.get('uri').text();
  const action: Action =
    readFault(member('fault'), context) ??
    (redirect.present
      ? readRedirect(redirect, listener)
      : answer.present
        ? readAnswer(answer)
        : { kind: 'forward', backends, host: authority || edited || own });
  if (action.kind !== 'forward' && traits.cors)
    context.report(inputFindings['field-not-carried'], traits.cors.origin, {
      cause: 'It is CORS on a route with no backend.',
    });
  const handler: Handler = { origin: field, app, guards, action, ...edits, extras: [] };
  return {
    // Envoy makes the edits of one of several destinations before the route's own.
    handler: backends.length > 1 ? withEditsOnBackends(handler, 'after') : handler,
    rewrite(match) {
      if (action.kind === 'forward') return regex ?? (uri ? replacing(uri, match) : undefined);
      if (action.kind !== 'redirect') return undefined;
      return location ? { kind: 'full', path: location } : undefined;
    },
  };
}
