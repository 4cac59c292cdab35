// The rules that Gateway API cannot carry, as IngressRoutes and IngressRouteTCPs.

import {
  canonicalJson,
  groupBy,
  type JsonObject,
  orNothing,
  sortedBy,
  unique,
  uniqueBy,
} from '../../../src/kit/base.ts';
import { conversionFindings, metadata } from '../../../src/kit/dialect.ts';
import {
  type App,
  allowedAddresses,
  type Backend,
  backendsOf,
  hasGuard,
  objectKey,
  plainHandler,
  type Rule,
} from '../../../src/kit/ir.ts';
import { matchKey } from '../../../src/kit/matching.ts';
import { routeAnnotations } from '../../shared/gateway/emit/gateway-annotations.ts';
import { classAnnotation } from '../../shared/ingress/class.ts';
import { group, noService } from '../api.ts';
import { traefikFindings } from '../findings.ts';
import { sourceRange } from '../middlewares/table.ts';
import { routerRule, serverNameRule } from './matches.ts';
import {
  addMiddlewares,
  headerSpecs,
  lateRewriteSpecs,
  mayBeDropped,
  policySpecs,
  redirectSpec,
} from './middlewares.ts';
import type { Output } from './objects.ts';
import { entryOf } from './services.ts';

export interface OwnRouter {
  readonly rule: Rule;
  readonly priority: number;
  readonly entryPoint: string;
  /** Absent for plain HTTP. */
  readonly tls: JsonObject | undefined;
  /** Why it is no Gateway API route. */
  readonly cause: string;
}

const refusing = [{ kind: 'TraefikService', name: noService }];

/** The rule, in the namespace of its Services if Traefik would not let it name them from its own; or closed. */
function besideServices(rule: Rule, { tls }: OwnRouter, { context, installation }: Output): Rule {
  const { handler, match } = rule;
  const { app, origin, guards } = handler;
  const [namespace = app.namespace, other] = unique(backendsOf(handler.action).map((backend) => backend.namespace));
  if ((namespace === app.namespace && !other) || installation.crossesNamespaces) return rule;
  const cause = 'Without allowCrossNamespace, an IngressRoute names only the Services of its own namespace.';
  if (other || tls?.options || guards.some(({ kind }) => kind === 'basic-auth' || kind === 'opaque')) {
    const remedy = 'Turn that option of the CRD provider on, and say so: --set traefik.allowCrossNamespace=true.';
    context.report(conversionFindings['backend-unsupported'], origin, { cause, remedy });
    const isPassthrough = handler.action.kind === 'passthrough';
    return {
      match,
      handler: plainHandler(origin, app, isPassthrough ? { kind: 'passthrough', backends: [] } : { kind: 'error' }),
    };
  }
  context.report(conversionFindings['rule-moved'], origin, { cause, detail: `to namespace ${namespace}` });
  return { ...rule, handler: { ...handler, app: { ...app, namespace, name: `${app.namespace}-${app.name}` } } };
}

/** Nothing if the rule must be closed. */
function ending(rule: Rule, { context }: Output): JsonObject[] | undefined {
  const [{ action, origin }, { rewrite }] = [rule.handler, rule];
  if (action.kind !== 'redirect') return lateRewriteSpecs(rule);
  const spec = redirectSpec(action, rewrite);
  const cause = 'In an IngressRoute, any method but GET gets status 308 for 301, and 307 for 302.';
  if (!spec)
    context.report(conversionFindings['redirect-unsupported'], origin, {
      cause: 'An IngressRoute cannot redirect by a regex on the path, or to the same URL.',
    });
  else if (!action.keepsMethod)
    context.report(conversionFindings['default-differs'], origin, { cause, explains: 'redirect' });
  return spec && [spec];
}

const syntaxFor = ({ installation }: Output) => (installation.syntax === 'v2' ? 'v3' : undefined);

const weightOf = (backend: Backend, all: readonly Backend[]) => (all.length > 1 ? backend.weight : undefined);

function httpRoute({ rule, priority }: OwnRouter, output: Output): JsonObject {
  const { handler } = rule;
  const entries = backendsOf(handler.action).map((backend, _, all) => {
    const entry = entryOf(backend, handler, output).forIngressRoute(handler.app.namespace);
    return entry && { ...entry, weight: weightOf(backend, all) };
  });
  const services = entries.every((entry) => entry !== undefined) ? entries : undefined;
  const last = services && ending(rule, output);
  const specs = last ? [...policySpecs(rule, output), ...headerSpecs(handler, output), ...last] : [];

  return {
    kind: 'Rule',
    match: routerRule(rule.match),
    syntax: syntaxFor(output),
    priority,
    middlewares: orNothing(addMiddlewares(specs, handler.app, output).map((name) => ({ name }))),
    services: services?.length ? services : refusing,
  };
}

function tcpRoute({ rule: { match, handler }, priority }: OwnRouter, output: Output): JsonObject {
  const { app, guards, action } = handler;
  const list = hasGuard(guards, 'address') && { ipAllowList: { sourceRange: sourceRange(allowedAddresses(guards)) } };
  const services = backendsOf(action).map((backend, _, all) => {
    const { name, namespace, portName, port = portName } = backend;
    return {
      name,
      namespace: namespace === app.namespace ? undefined : namespace,
      port,
      weight: weightOf(backend, all),
    };
  });
  const middlewares = list ? [{ name: output.objects.add('MiddlewareTCP', app, 'allow-list', list) }] : undefined;
  return { match: serverNameRule(match.host), syntax: syntaxFor(output), priority, middlewares, services };
}

const kindOf = ({ rule }: OwnRouter) =>
  rule.handler.action.kind === 'passthrough' ? 'IngressRouteTCP' : 'IngressRoute';

/** `classOf` gives the class that keeps an app's routers from every other Traefik, if they need one. */
export function writeIngressRoutes(
  wanted: readonly OwnRouter[],
  classOf: (app: App) => string | undefined,
  output: Output,
): void {
  const { context } = output;
  const routers = wanted.map((router) => {
    const { origin, app } = router.rule.handler;
    context.report(traefikFindings['written-as-ingress-route'], origin, { cause: router.cause });
    return { ...router, rule: besideServices(router.rule, router, output), className: classOf(app) };
  });
  const keyOf = (router: OwnRouter) => {
    const { app } = router.rule.handler;
    return [
      objectKey(app.origin),
      app.namespace,
      kindOf(router),
      Number(!router.tls),
      router.entryPoint,
      canonicalJson(router.tls),
    ].join('\n');
  };
  for (const [, all] of sortedBy(groupBy(routers, keyOf), ([key]) => key)) {
    const [[first], same] = [all, uniqueBy(all, ({ rule }) => matchKey(rule.match))];
    const [{ entryPoint, className }, { app }, kind] = [first, first.rule.handler, kindOf(first)];
    const add = (suffix: string, routes: JsonObject[]) => {
      const name = { namespace: app.namespace, name: context.names.forApp(kind, app, suffix) };
      // The field for a class is new in v3.7, and an older CRD would drop it.
      const own = metadata(name, app.labels, {
        ...routeAnnotations(app),
        ...(className && { [classAnnotation]: className }),
      });
      const spec = {
        entryPoints: [entryPoint],
        routes,
        tls: kind === 'IngressRoute' ? first.tls : { passthrough: true },
      };
      context.add({ apiVersion: `${group}/v1alpha1`, kind, metadata: own, spec }, [app.origin]);
    };
    add(
      entryPoint,
      same.map((router) => (kind === 'IngressRoute' ? httpRoute : tcpRoute)(router, output)),
    );
    // Of two routes with one rule, an object keeps only the last.
    const fallbacks = same
      .filter(({ rule }) => mayBeDropped(rule.handler))
      .map(({ rule, priority }) => ({
        kind: 'Rule',
        match: routerRule(rule.match),
        syntax: syntaxFor(output),
        priority: priority - 1,
        services: refusing,
      }));
    if (fallbacks.length > 0) add(`${entryPoint}-closed`, fallbacks);
  }
}
