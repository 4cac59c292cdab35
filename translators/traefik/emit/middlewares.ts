// The Middlewares of a rule, in the order in which a request takes them.

import { asObject, type JsonObject, orNothing } from '../../../src/kit/base.ts';
import { conversionFindings } from '../../../src/kit/dialect.ts';
import {
  type App,
  type Guard,
  type Handler,
  type HeaderEdit,
  hasGuard,
  netEdits,
  type Redirect,
} from '../../../src/kit/ir.ts';
import { encodedPath, quotePattern, type Rewrite, toReplacement } from '../../../src/kit/matching.ts';
import { Writing } from '../../../src/kit/tables.ts';
import { tuningMiddleware } from '../extras.ts';
import { checks, tuning } from '../middlewares/table.ts';
import type { Output } from './objects.ts';

type Specs = JsonObject[];

const suffixOf = (spec: JsonObject) => Object.keys(spec).join().replace(/[A-Z]/g, '-$&').replace(/^ip-/, '');

export function addMiddlewares(specs: Specs, app: App, { objects }: Output): string[] {
  return specs.map((spec) => objects.add('Middleware', app, suffixOf(spec), spec));
}

/** Traefik leaves out a router whose passwords it cannot load, and its requests would go to the next that matches. */
export const mayBeDropped = ({ guards }: Handler) => hasGuard(guards, 'basic-auth');

function guardSpecs(guard: Guard, handler: Handler, { profile, context }: Output): Specs {
  if (guard.kind === 'opaque') {
    const { spec, reference, service } = asObject(guard.value);
    if (service) return [];
    return [reference ? { chain: { middlewares: [reference] } } : asObject(spec)];
  }
  // An allow list with an ipStrategy comes back whole, as an opaque guard.
  if (
    handler.guards.some((other) => other.kind === 'opaque' && other.origin === guard.origin && guard.kind === 'address')
  )
    return [];
  return oneEach(checks.write(new Writing({ ...handler, guards: [guard] }, profile, context)));
}

const oneEach = (types: JsonObject): Specs => Object.entries(types).map(([key, value]) => ({ [key]: value }));

/** A browser's preflight has no credentials, so CORS comes after the allow lists and before the logins. */
export function policySpecs(handler: Handler, output: Output): Specs {
  const { context, profile } = output;
  const { headers, ...tuned } = tuning.write(new Writing(handler, profile, context));
  const specsOf = (isList: boolean) =>
    handler.guards
      .filter(({ kind }) => (kind === 'address') === isList)
      .flatMap((guard) => guardSpecs(guard, handler, output));
  // The Service of an error page is looked for beside the Middleware.
  const kept = tuningMiddleware
    .all(handler.extras)
    .filter(({ value, namespace }) => !value.errors || namespace === handler.app.namespace);
  return [
    ...specsOf(true),
    ...(headers ? [{ headers }] : []),
    ...specsOf(false),
    ...oneEach(tuned),
    ...kept.map((extra) => context.claim(extra)),
  ];
}

/** Gateway API's own filter would decode `%2F` in the rest of a path, and encode an escape in a new one again. */
export const isStandardRewrite = (rewrite: Rewrite | undefined) =>
  rewrite?.kind === 'full' && encodedPath(rewrite.path) === rewrite.path;

/** In a Go replacement. */
export const literalText = (text: string) => text.replaceAll('$', '$$$$');
export const groupReference = (number: number | string) => `\${${number}}`;

export function rewriteSpecs(rewrite: Rewrite | undefined): Specs {
  if (!rewrite) return [];
  if (rewrite.kind === 'full') return [{ replacePath: { path: rewrite.path } }];
  if (rewrite.kind === 'prefix') {
    const replacement = literalText(rewrite.insert) + groupReference(1);
    return [{ replacePathRegex: { regex: `^${quotePattern(rewrite.strip)}(.*)$`, replacement } }];
  }
  const replacement = rewrite.template.replace(/\$(\d)?/g, (_, number) => (number ? groupReference(number) : '$$'));
  return [{ replacePathRegex: { regex: toReplacement(rewrite).pattern, replacement } }];
}

/** For an IngressRoute, which has no filters. */
export function headerSpecs({ requestHeaders, responseHeaders, action }: Handler, { context }: Output): Specs {
  const entries = (edits: readonly HeaderEdit[]) =>
    netEdits(edits).map((edit) => {
      const cause = 'In an IngressRoute Traefik can only set a header, so the value replaces any other.';
      if (edit.operation === 'add')
        context.report(conversionFindings['header-edit-lost'], edit.origin, { cause, detail: edit.name });
      return [edit.name, edit.value.join('')];
    });
  const host = action.kind === 'forward' && action.host ? [['Host', action.host]] : [];
  const [request, response] = [[...entries(requestHeaders), ...host], entries(responseHeaders)].map(
    (list) => orNothing(list) && Object.fromEntries(list),
  );
  return (request ?? response) ? [{ headers: { customRequestHeaders: request, customResponseHeaders: response } }] : [];
}

/** A Middleware that redirects, and so keeps the method. Nothing where only Gateway API's filter can say it. */
export function redirectSpec(
  { scheme, host, port, status }: Redirect,
  rewrite: Rewrite | undefined,
): JsonObject | undefined {
  const permanent = status === 301;
  if (scheme && !host && !rewrite) return { redirectScheme: { scheme, port: port?.toString(), permanent } };
  // A Middleware passes on a request whose URL it would not change.
  if (rewrite?.kind === 'regex' || !(host ?? port ?? rewrite)) return undefined;
  const [from, to] =
    rewrite?.kind === 'full' ? ['/[^?]*', rewrite.path] : [quotePattern(rewrite?.strip ?? ''), rewrite?.insert ?? ''];
  const newPort = port ? `:${port}` : scheme ? '' : groupReference(3);
  const site = `${scheme ?? groupReference(1)}://${host ?? groupReference(2)}${newPort}`;
  const regex = `^(https?)://([^/:]+)(:[0-9]+)?${from}(.*)$`;
  return { redirectRegex: { regex, replacement: site + literalText(to) + groupReference(4), permanent } };
}
