import { groupBy, remember, unique } from '../../src/collections.ts';
import type { Plan } from '../../src/dialect/dialect.ts';
import { type EmitContext, metadata } from '../../src/dialect/emit-context.ts';
import { conversionFindings } from '../../src/findings/conversion.ts';
import { guardsOfKind } from '../../src/ir/guards.ts';
import { type App, type Handler, plainHandler, type Rule } from '../../src/ir/model.ts';
import { peek } from '../../src/manifests/field.ts';
import {
  canonicalJson,
  isObject,
  type JsonObject,
  type ObjectName,
  qualifiedName,
} from '../../src/manifests/manifest.ts';
import { emitGatewayApi } from '../shared/gateway/emit.ts';
import type { PlacedGateway, WrittenRoute } from '../shared/gateway/flavour.ts';
import { GrantWriter } from '../shared/gateway/grants.ts';
import { gatewayGroup } from '../shared/gateway/profile.ts';
import { envoyFindings } from './findings.ts';
import { inOrder, layoutOf, specFor } from './layout.ts';
import { controllerName, envoyGroup, policyKinds, vocabulary } from './profile.ts';
import { refusalStatus } from './read-filter.ts';
import { lenient } from './read-security.ts';
import { toReplacement } from './regex-rewrite.ts';
import { envoySettings } from './settings.ts';
import { referentsOf, securityBlocks } from './write-security.ts';
import { ownsTimeout, trafficBlocks } from './write-traffic.ts';

/** @returns the name that it got. */
function addObject(
  kind: string,
  wanted: ObjectName,
  app: App | undefined,
  spec: JsonObject,
  context: EmitContext,
): string {
  const { namespace } = wanted;
  const name = context.names.derived(kind, namespace, wanted.name, 253);
  const object = {
    apiVersion: `${envoyGroup}/v1alpha1`,
    kind,
    metadata: metadata({ namespace, name }, app?.labels),
    spec,
  };
  context.add(object, app ? [app.origin.manifest] : []);
  return name;
}

const target = (kind: string, name: string, sectionName?: string) => ({ group: gatewayGroup, kind, name, sectionName });

function className({ sourceClass }: PlacedGateway, context: EmitContext): string {
  const own = context.existing
    .ofKind(gatewayGroup, 'GatewayClass')
    .filter((held) => peek(held, (object) => object.at('spec', 'controllerName').text()) === controllerName);
  return (
    context.settings.of(envoySettings).class ?? sourceClass ?? (own.length === 1 ? own[0]?.name : undefined) ?? 'eg'
  );
}

/** Rules of one app that need the same filter share it. */
function filterWriter(context: EmitContext): (rule: Rule) => JsonObject[] {
  const names = new Map<string, string>();
  return ({ handler: { action, app, extras }, rewrite }) => {
    const spec =
      action.kind === 'deny'
        ? { directResponse: context.carryExtra(extras, vocabulary, 'direct response') ?? { statusCode: refusalStatus } }
        : rewrite?.kind === 'regex' && {
            urlRewrite: { path: { type: 'ReplaceRegexMatch', replaceRegexMatch: toReplacement(rewrite) } },
          };
    if (!spec) return [];
    const wanted = { namespace: app.namespace, name: `${app.name}-${action.kind === 'deny' ? 'response' : 'rewrite'}` };
    const name = remember(names, `${qualifiedName(app)} ${canonicalJson(spec)}`, () =>
      addObject('HTTPRouteFilter', wanted, app, spec, context),
    );
    return [{ type: 'ExtensionRef', extensionRef: { group: envoyGroup, kind: 'HTTPRouteFilter', name } }];
  };
}

/** By kind, the specs of a route's policies, less their target. */
function routePolicies(handler: Handler, context: EmitContext): JsonObject | undefined {
  const specs = {
    SecurityPolicy: specFor('SecurityPolicy', securityBlocks(handler), handler, context),
    BackendTrafficPolicy: specFor('BackendTrafficPolicy', trafficBlocks(handler, context), handler, context),
  };
  return (specs.SecurityPolicy ?? specs.BackendTrafficPolicy) && specs;
}

function writeForRoute(route: WrittenRoute, grants: GrantWriter, context: EmitContext): void {
  const { app, namespace, handlers, policy = {} } = route;
  for (const [kind, spec] of Object.entries(policy))
    if (isObject(spec)) addObject(kind, route, app, { targetRefs: [target(route.kind, route.name)], ...spec }, context);
  const security = isObject(policy.SecurityPolicy) ? policy.SecurityPolicy : {};
  for (const handler of handlers) {
    for (const referent of referentsOf(handler).filter(
      ({ kind }) => security[kind === 'Secret' ? 'basicAuth' : 'extAuth'],
    ))
      grants.require({ apiGroup: envoyGroup, kind: 'SecurityPolicy', namespace }, referent, app);
    for (const { origin } of layoutOf('SecurityPolicy', handler) ? [] : guardsOfKind(handler.guards, 'external-auth'))
      context.report(envoyFindings['external-auth-differs'], origin);
  }
}

/** Envoy refuses some requests that other platforms serve. A Gateway that is Envoy's already keeps its ways. */
function lenientClients(gateway: PlacedGateway, context: EmitContext): JsonObject | undefined {
  const path = context.settings.of(envoySettings).keepPaths ? lenient.path : undefined;
  if (gateway.sourceClass) return path && { path };
  const trustsHeaders = gateway.listeners.some(({ rules }) =>
    rules.some(({ handler }) =>
      guardsOfKind(handler.guards, 'external-auth').some(({ responseHeaders }) => responseHeaders.length > 0),
    ),
  );
  // Some backends read X_User as X-User, which would let a client speak for the authentication server.
  return { headers: trustsHeaders ? { withUnderscoresAction: 'DropHeader' } : lenient.headers, path };
}

function writeForGateway(gateway: PlacedGateway, context: EmitContext): void {
  const { app, name } = gateway;
  for (const kind of policyKinds) {
    const kept = context.carryExtra(gateway.extras, vocabulary, kind);
    const made = kind === 'ClientTrafficPolicy' ? lenientClients(gateway, context) : undefined;
    const blocks = isObject(kept) ? { ...made, ...kept } : made;
    if (blocks) addObject(kind, gateway, app, { targetRefs: [target('Gateway', name)], ...inOrder(blocks) }, context);
  }
  for (const { name: section, rules } of gateway.listeners) {
    const handlers = unique(rules.map(({ handler }) => handler)).filter(({ extras }) => extras.length > 0);
    const specOf = (handler: Handler) => specFor('ClientTrafficPolicy', {}, handler, context);
    const [[chosen] = [], ...others] = groupBy(handlers, (handler) => canonicalJson(specOf(handler))).values();
    const spec = chosen && specOf(chosen);
    if (spec)
      addObject(
        'ClientTrafficPolicy',
        { ...gateway, name: `${name}-${section}` },
        app,
        { targetRefs: [target('Gateway', name, section)], ...spec },
        context,
      );
    for (const { origin } of others.flat())
      context.report(conversionFindings['setting-lost'], origin, {
        cause: 'Listeners that become one keep the ClientTrafficPolicy of the first.',
      });
  }
}

/** A regex rewrite changes the path that a backend gets, and never a redirect's. */
function closeRegexRedirects({ balancers }: Plan, context: EmitContext): Plan {
  const fit = (rule: Rule): Rule => {
    const { origin, app, action } = rule.handler;
    if (action.kind !== 'redirect' || rule.rewrite?.kind !== 'regex') return rule;
    context.report(conversionFindings['redirect-unsupported'], origin, {
      cause: "Envoy Gateway cannot build a redirect's path from a regex.",
    });
    return { match: rule.match, handler: plainHandler(origin, app, { kind: 'error' }) };
  };
  return {
    balancers: balancers.map((balancer) => ({
      ...balancer,
      listeners: balancer.listeners.map((listener) => ({ ...listener, rules: listener.rules.map(fit) })),
    })),
  };
}

export function emit(plan: Plan, context: EmitContext): void {
  const { gateways, routes } = emitGatewayApi(closeRegexRedirects(plan, context), context, {
    vocabulary,
    ownsTimeout,
    gateway: (gateway) => ({ className: className(gateway, context) }),
    routePolicy: (handler) => routePolicies(handler, context),
    filters: filterWriter(context),
  });
  const grants = new GrantWriter(context);
  for (const gateway of gateways) if (!gateway.isForeign) writeForGateway(gateway, context);
  for (const route of routes) writeForRoute(route, grants, context);
}
