// What one Route does with a request that it takes.
import { concatenated, none } from '../../src/kit/base.ts';
import type { LiftContext } from '../../src/kit/dialect.ts';
import {
  type Action,
  applyEdits,
  type Guard,
  type Handler,
  type HeaderEdit,
  literalValue,
  overlaid,
} from '../../src/kit/ir.ts';
import { annotations, type Field, guardsNothing } from '../../src/kit/manifests.ts';
import type { Rewrite } from '../../src/kit/matching.ts';
import type { Meaning } from '../../src/kit/tables.ts';
import { annotationVocabulary } from '../shared/ingress/annotations.ts';
import { hsts, keys, RouterAnnotations, routerAnnotations } from './annotations.ts';
import { routeBackends } from './backends.ts';
import { blocksEveryone } from './limits.ts';
import { readRewrite, writtenRewrite } from './rewrite.ts';
import { isPassthrough, type Route } from './route.ts';
import type { Router } from './routers.ts';
import { inheritedTraits } from './stickiness.ts';
import { routeAnnotations } from './table.ts';

/** F5, Citrix and Avi serve Routes too, in place of the router. Nothing but their annotations shows that. */
const otherRouters = /^(?:[^/]*\.f5\.com|ingress\.citrix\.com|ako\.vmware\.com)\//;

function otherRoutersGuards(object: Field): Guard[] {
  return annotations(object)
    .members()
    .filter(({ key, shown }) => otherRouters.test(String(key)) && !guardsNothing(String(key), String(shown)))
    .map((origin) => ({
      kind: 'opaque',
      origin,
      vocabulary: annotationVocabulary,
      name: String(origin.key),
      value: origin.text() ?? '',
    }));
}

/** What a Route's annotations add to its spec. */
interface Options extends Required<Meaning> {
  readonly rewrite?: Rewrite | 'invalid';
  readonly hsts: readonly HeaderEdit[];
}

export interface AnnotatedRoute extends Route {
  /** The Route, or the whole Ingress. */
  readonly object: Field;
  readonly options: Options;
}

const nothing: Required<Meaning> = { traits: {}, guards: [], extras: [] };

export function annotated(route: Route, object: Field, context: LiftContext): AnnotatedRoute {
  const { tls } = route;
  const reader = new RouterAnnotations(object, context, tls);
  // It records who chose the host, which is in the spec by now.
  reader.field(keys.hostGenerated)?.ignore();
  // The Routes that the cluster makes from an Ingress get a copy of the annotations that shaped them.
  if (route.origin === object)
    for (const key of [keys.termination, keys.destinationCa, keys.reconcileLabels])
      reader.unused(key, 'Only an Ingress uses it.');
  const sendsNoHsts = (!tls || isPassthrough(route)) && 'Only edge and reencrypt Routes send it.';
  const header = reader.readUnless(keys.hsts, hsts, sendsNoHsts);
  const all = annotations(object);
  const { traits, guards, extras } = all.present ? routeAnnotations.read(all, reader) : nothing;
  const target = reader.text(keys.rewrite);
  const options: Options = {
    traits,
    // The router reads no annotations but those that are known, so only another controller's count.
    guards: [
      ...guards,
      ...context.unknownGuards(object, annotationVocabulary, (key) => routerAnnotations.test(key)),
      ...otherRoutersGuards(object),
    ],
    extras: target ? [...extras, ...writtenRewrite.of(target.value, target.origin)] : extras,
    rewrite: readRewrite(route.path, reader),
    hsts: header
      ? [{ origin: header.origin, operation: 'set', name: 'Strict-Transport-Security', value: [header.value] }]
      : [],
  };
  return { ...route, object, options };
}

/** Takes a fixed Host out of the edits. Those that copied it afterwards get its value. */
function splitHost(edits: readonly HeaderEdit[]): { host?: string; edits: readonly HeaderEdit[] } {
  const at = edits.findIndex(({ name, operation }) => operation === 'set' && name.toLowerCase() === 'host');
  const host = edits[at] && literalValue(edits[at]);
  if (!host) return { edits };
  const later = edits.slice(at + 1).map((edit) => {
    const value = edit.value.map((part) => {
      if (typeof part === 'string' || !('header' in part) || part.header.toLowerCase() !== 'host') return part;
      const headers = new Map([['host', host]]);
      applyEdits(headers, [{ ...edit, name: 'host', value: [part] }]);
      return headers.get('host') ?? '';
    });
    return { ...edit, value };
  });
  return { host, edits: [...edits.slice(0, at), ...later] };
}

/** Without the router's guards, which depend on the scheme. */
export function handlerOf(route: AnnotatedRoute, router: Router, context: LiftContext): Handler {
  const { origin, app, targets, headers, options } = route;
  const isTcp = isPassthrough(route);
  const traits = overlaid(inheritedTraits(router.traits, isTcp, targets), options.traits);
  const backends = routeBackends(route, traits, context);
  const { host, edits } = splitHost(headers.request);
  let action: Action = isTcp ? { kind: 'passthrough', backends } : { kind: 'forward', backends, host };
  if (options.rewrite === 'invalid') action = { kind: 'error' };
  if (blocksEveryone(options)) action = { kind: 'deny' };
  return {
    origin,
    app,
    action,
    guards: options.guards,
    // The last edit wins: the Route's on the way in, and the router's on the way out.
    requestHeaders: isTcp ? none : concatenated(router.headers.request, edits),
    responseHeaders: isTcp ? none : concatenated(options.hsts, headers.response, router.headers.response),
    extras: options.extras,
  };
}
