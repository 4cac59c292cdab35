// IngressRoute and IngressRouteTCP: https://doc.traefik.io/traefik/reference/routing-configuration/kubernetes/crd/http/ingressroute/

import { inputFindings, type LiftContext } from '../../../src/kit/dialect.ts';
import type { Certificate, Guard } from '../../../src/kit/ir.ts';
import { type Field, readName } from '../../../src/kit/manifests.ts';
import { oldGroup, routeClass, vocabulary } from '../api.ts';
import { traefikFindings } from '../findings.ts';
import { lengthOf, readRule } from '../rules/read.ts';
import type { Syntax } from '../rules/terms.ts';
import { Backends } from './backends.ts';
import { readOwnReference, type Scope } from './objects.ts';
import { actionOf, hostsOfTerms, type Router, type RouterTls } from './router.ts';

function readTls(origin: Field): RouterTls | undefined {
  if (!origin.present) return undefined;
  const options = origin.get('options');
  const certResolver = origin.get('certResolver').string();
  const domains = origin.get('domains').raw();
  // Only the default store is ever used.
  origin.get('store').ignore();
  const isNamed = !!options.get('name').text();
  return {
    origin,
    options: isNamed ? readOwnReference(options) : undefined,
    resolver: certResolver ? { certResolver, domains } : undefined,
  };
}

function syntaxOf(route: Field, { installation }: Scope): Syntax | undefined {
  const own = route.get('syntax').string();
  if (own === 'v2' || own === 'v3') return own;
  return route.manifest.group === oldGroup ? 'v2' : installation.syntax;
}

/** Traefik names a router after its object and its rule, so of two routes with one rule only the last is kept. */
function lastOfEachRule(routes: readonly Field[], context: LiftContext): Field[] {
  const last = new Map(routes.map((route) => [route.get('match').string(), route]));
  return routes.filter((route) => {
    if (last.get(route.get('match').string()) === route) return true;
    route.ignore();
    context.report(inputFindings['field-ignored'], route, {
      cause: 'A later route of the object has the same rule, and replaces it.',
    });
    return false;
  });
}

/** A child's requests have passed its parent's rule and middlewares, which are not modelled. */
function parentGuards(parents: Field, context: LiftContext): Guard[] {
  if (parents.items().length === 0) return [];
  const cause = 'Its router is the child of another, which passes it some of its own requests.';
  context.report(traefikFindings['rule-not-modelled'], parents, { cause });
  return [
    { kind: 'opaque', origin: parents, vocabulary: 'unreadable', name: 'parent router', value: parents.raw() ?? null },
  ];
}

export function readIngressRoute(object: Field, scopeOf: (className: string | undefined) => Scope): Router[] {
  const className = routeClass(object);
  const scope = scopeOf(className.name);
  const { context, middlewares } = scope;
  const spec = object.get('spec');
  const isTcp = object.manifest.kind === 'IngressRouteTCP';
  if (isTcp && !spec.at('tls', 'passthrough').boolean()) {
    context.report(inputFindings['layer-four-skipped'], object);
    return context.leave(object) ?? [];
  }
  if (spec.get('routes').items().length === 0) spec.get('routes').missing();
  const app = context.app(object, vocabulary);
  const guards = [...context.unknownGuards(object, vocabulary), ...parentGuards(spec.get('parentRefs'), context)];
  const entryPoints = spec.get('entryPoints').strings();
  const tls = readTls(spec.get('tls'));
  const secret = spec.at('tls', 'secretName');
  const certificates: Certificate[] =
    secret.text() && !isTcp ? [{ kind: 'secret', namespace: app.namespace, name: readName(secret) }] : [];
  return lastOfEachRule(spec.get('routes').items(), context).map((origin): Router => {
    origin.get('kind').oneOf(['Rule']);
    origin.get('observability').ignore();
    const text = origin.get('match').string() ?? origin.get('match').missing();
    const rule = readRule(text, origin.get('match'), syntaxOf(origin, scope), context);
    const pool = new Backends(scope).ofList(origin.get('services'));
    const named = origin.get('middlewares').list(readOwnReference);
    const steps = [...middlewares.stepsOf(named, scope, isTcp ? 'MiddlewareTCP' : 'Middleware'), ...pool.steps];
    const isEmpty = origin.get('services').items().length === 0;
    return {
      ...rule,
      problem: rule.problem ?? (isEmpty ? 'It names no service.' : undefined),
      provider: 'crd',
      priority: origin.get('priority').integer(Number.MIN_SAFE_INTEGER) || lengthOf(text),
      action: isTcp ? { kind: 'passthrough', backends: pool.backends } : actionOf(pool),
      sites:
        certificates.length > 0
          ? hostsOfTerms(rule.terms).map((host) => ({ host, certificates, origin: secret, app }))
          : [],
      ...{ origin, app, scope, guards, steps, entryPoints, tls, className, extras: [] },
    };
  });
}
