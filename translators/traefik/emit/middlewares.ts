// The Middlewares of a rule, in the order in which a request takes them.

import { asObject, type JsonObject, orNothing, sameData } from '../../../src/kit/base.ts';
import { conversionFindings } from '../../../src/kit/dialect.ts';
import {
  type App,
  type Extra,
  type Guard,
  type Handler,
  type HeaderEdit,
  netEdits,
  type Redirect,
  type Rule,
} from '../../../src/kit/ir.ts';
import { encodedPath, quotePattern, type Rewrite, toReplacement } from '../../../src/kit/matching.ts';
import { Writing } from '../../../src/kit/tables.ts';
import { earlyErrorPage, earlyRewrite, tuningMiddleware } from '../extras.ts';
import { reportOptionNeeded } from '../findings.ts';
import { ownFields } from '../middlewares/logins.ts';
import { checks, tuning } from '../middlewares/table.ts';
import type { Output } from './objects.ts';
import { crossesFrom, homeOf, isLeftToEntryPoint, nameFrom } from './whereabouts.ts';

type Specs = JsonObject[];

const suffixOf = (spec: JsonObject) => Object.keys(spec).join().replace(/[A-Z]/g, '-$&').replace(/^ip-/, '');

export function addMiddlewares(specs: Specs, app: App, { objects }: Output): string[] {
  return specs.map((spec) => objects.add('Middleware', app, suffixOf(spec), spec));
}

/** Traefik leaves out a router whose passwords or Middlewares it cannot load, and its requests would go to the next that matches. */
export const mayBeDropped = ({ guards, extras }: Handler) =>
  guards.some((guard) => homeOf(guard) !== undefined || (guard.kind === 'opaque' && asObject(guard.value).reference)) ||
  (guards.length > 0 && tuningMiddleware.all(extras).some(({ value }) => value.errors));

/** A chain that names a Middleware, which an ExtensionRef could do only within its own namespace. */
function chainTo(reference: JsonObject, { app, origin }: Handler, { context, installation }: Output): JsonObject {
  if (crossesFrom(app, reference) && !installation.crossesNamespaces)
    reportOptionNeeded('--providers.kubernetescrd.allowCrossNamespace', origin, context);
  return { chain: { middlewares: [nameFrom(app, reference)] } };
}

/** A Middleware must be beside the Secret or the Service that it names. */
function placed(spec: JsonObject, namespace: string | undefined, handler: Handler, output: Output): JsonObject {
  if (namespace === undefined || namespace === handler.app.namespace) return spec;
  const name = output.objects.add('Middleware', handler.app, suffixOf(spec), spec, namespace);
  return chainTo({ name, namespace }, handler, output);
}

function guardSpecs(guard: Guard, handler: Handler, output: Output): Specs {
  const { profile, context, installation } = output;
  if (isLeftToEntryPoint(guard, handler, installation)) {
    ownFields(guard, handler, context);
    return [];
  }
  if (guard.kind === 'opaque') {
    const { spec, reference } = asObject(guard.value);
    if (reference) return [chainTo(asObject(reference), handler, output)];
    return spec ? [placed(asObject(spec), homeOf(guard), handler, output)] : [];
  }
  // An allow list with an ipStrategy comes back whole, as an opaque guard.
  if (
    handler.guards.some((other) => other.kind === 'opaque' && other.origin === guard.origin && guard.kind === 'address')
  )
    return [];
  const specs = oneEach(checks.write(new Writing({ ...handler, guards: [guard] }, profile, context)));
  return specs.map((spec) => placed(spec, homeOf(guard), handler, output));
}

const oneEach = (types: JsonObject): Specs => Object.entries(types).map(([key, value]) => ({ [key]: value }));

/** The guard that must see the new path, if any. */
const rewriteAnchor = ({ guards, extras }: Handler) =>
  guards.find(({ origin }) => origin === earlyRewrite.find(extras)?.origin);

/** A browser's preflight has no credentials, so CORS comes after the allow lists and before the logins. */
export function policySpecs({ handler, rewrite }: Rule, output: Output): Specs {
  const { context, profile, installation } = output;
  const { guards, extras, app } = handler;
  const { headers, ...tuned } = tuning.write(new Writing(handler, profile, context));
  const kept = tuningMiddleware
    .all(extras)
    .filter(
      ({ value, namespace }) =>
        !value.errors || namespace === app.namespace || installation.crossesNamespaces !== false,
    );
  const anchorOf = ({ value }: Extra) => {
    const mark = earlyErrorPage.all(extras).find((page) => sameData(page.value, value));
    return guards.find(({ origin }) => origin === mark?.origin);
  };
  const keptBefore = (guard: Guard | undefined) =>
    kept
      .filter((extra) => anchorOf(extra) === guard)
      .map((extra) => placed(context.claim(extra), extra.value.errors ? extra.namespace : undefined, handler, output));
  const rewriteBefore = (guard: Guard) =>
    guard === rewriteAnchor(handler) && context.carryExtra(extras, earlyRewrite) ? rewriteSpecs(rewrite) : [];
  const specsOf = (guard: Guard) => [
    ...keptBefore(guard),
    ...rewriteBefore(guard),
    ...guardSpecs(guard, handler, output),
  ];
  // An allow list stays behind an error page that covers it.
  const anchors = kept.map(anchorOf);
  const covered = guards.findIndex((guard) => anchors.includes(guard));
  const first = guards.filter(({ kind }, index) => kind === 'address' && (covered < 0 || index <= covered));
  return [
    ...first.flatMap(specsOf),
    ...(headers ? [{ headers }] : []),
    ...guards.filter((guard) => !first.includes(guard)).flatMap(specsOf),
    ...oneEach(tuned),
    ...keptBefore(undefined),
  ];
}

/** Gateway API's own filter would decode `%2F` in the rest of a path, and encode an escape in a new one again. */
export const isStandardRewrite = ({ rewrite, handler }: Rule) =>
  rewrite?.kind === 'full' && encodedPath(rewrite.path) === rewrite.path && !rewriteAnchor(handler);

/** Nothing if the rewrite is among the guards. */
export const lateRewriteSpecs = ({ rewrite, handler }: Rule) => (rewriteAnchor(handler) ? [] : rewriteSpecs(rewrite));

/** In a Go replacement. */
export const literalText = (text: string) => text.replaceAll('$', '$$$$');
export const groupReference = (number: number | string) => `\${${number}}`;

function rewriteSpecs(rewrite: Rewrite | undefined): Specs {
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
