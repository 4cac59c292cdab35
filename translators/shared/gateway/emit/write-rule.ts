// The fields of one rule of an HTTPRoute, a GRPCRoute or a TLSRoute.
// https://github.com/kubernetes-sigs/gateway-api/blob/main/apis/v1/httproute_types.go

import { isObject, type JsonObject, orNothing } from '../../../../src/kit/base.ts';
import { conversionFindings } from '../../../../src/kit/dialect.ts';
import {
  type App,
  type Backend,
  backendsOf,
  type Endpoint,
  type HeaderEdit,
  netEdits,
  type Rule,
} from '../../../../src/kit/ir.ts';
import { type Condition, isAnyPath, type Match } from '../../../../src/kit/matching.ts';
import { Writing } from '../../../../src/kit/tables.ts';
import type { ClosedServices } from '../closed-service.ts';
import type { Referent } from '../grants.ts';
import type { WrittenRoute } from '../hooks.ts';
import type { GatewayProfile } from '../profile.ts';
import { offers, routeRule } from '../table.ts';
import { writeCors } from './write-cors.ts';
import type { GatewayScope } from './write-gateway.ts';
import { serviceReference } from './write-services.ts';

export interface RuleScope extends GatewayScope {
  /** The Service, or the copy of it, that each backend became. A rule with a backend that is not here is closed. */
  readonly serviceNames: ReadonlyMap<Backend, string>;
  /** For the others, the implementation's own object. */
  readonly vendorBackends: ReadonlyMap<Backend, Referent>;
  readonly closedServices: ClosedServices;
}

function conditionsOn(on: Condition['on'], { conditions }: Match): JsonObject[] | undefined {
  const tests = conditions.filter((condition) => condition.on === on);
  return orNothing(
    tests.map(({ name, value, regex }) => ({ type: regex ? 'RegularExpression' : 'Exact', name, value })),
  );
}

export function httpMatch(match: Match): JsonObject {
  const { kind, value } = match.path;
  return {
    path: { type: kind === 'exact' ? 'Exact' : kind === 'regex' ? 'RegularExpression' : 'PathPrefix', value },
    method: match.conditions.find(({ on }) => on === 'method')?.value,
    headers: conditionsOn('header', match),
    queryParams: conditionsOn('query', match),
  };
}

/** Nothing if the match is not one of a gRPC service or method. */
export function grpcMatch(match: Match): JsonObject | undefined {
  const { path, conditions } = match;
  const [, service, method] = /^\/([a-z_][\w.]*)(?:\/([a-z_]\w*))?$/i.exec(path.value) ?? [];
  const fits = isAnyPath(path) || (service && path.kind === (method ? 'exact' : 'prefix'));
  if (!fits || conditions.some(({ on }) => on !== 'header')) return undefined;
  return { method: service ? { type: 'Exact', service, method } : undefined, headers: conditionsOn('header', match) };
}

function headerFilters(
  edits: Pick<Backend, 'requestHeaders' | 'responseHeaders'>,
  { writer }: RuleScope,
): JsonObject[] {
  const modifier = (list: readonly HeaderEdit[]) => {
    const net = netEdits(list);
    const named = (operation: HeaderEdit['operation']) => net.filter((edit) => edit.operation === operation);
    const valued = ({ name, value }: HeaderEdit) => ({ name, value: writer.headerValue?.(value) ?? value.join('') });
    return {
      set: orNothing(named('set').map(valued)),
      add: orNothing(named('add').map(valued)),
      remove: orNothing(named('remove').map(({ name }) => name)),
    };
  };
  const { requestHeaders: request, responseHeaders: response } = edits;
  return [
    ...(request?.length ? [{ type: 'RequestHeaderModifier', requestHeaderModifier: modifier(request) }] : []),
    ...(response?.length ? [{ type: 'ResponseHeaderModifier', responseHeaderModifier: modifier(response) }] : []),
  ];
}

function pathFilters({ handler: { action }, rewrite }: Rule): JsonObject[] {
  const path =
    rewrite?.kind === 'full'
      ? { type: 'ReplaceFullPath', replaceFullPath: rewrite.path }
      : rewrite?.kind === 'prefix'
        ? { type: 'ReplacePrefixMatch', replacePrefixMatch: rewrite.insert || '/' }
        : undefined;
  if (action.kind === 'redirect') {
    const { scheme, host: hostname, port, status: statusCode } = action;
    return [{ type: 'RequestRedirect', requestRedirect: { scheme, hostname, port, path, statusCode } }];
  }
  return action.kind === 'forward' && (path ?? action.host)
    ? [{ type: 'URLRewrite', urlRewrite: { hostname: action.host, path } }]
    : [];
}

function reference(
  endpoint: Endpoint,
  name: string,
  kind: WrittenRoute['kind'],
  app: App,
  { grants }: RuleScope,
): JsonObject {
  const target = serviceReference({ name, multiCluster: endpoint.multiCluster });
  const isLocal = endpoint.namespace === app.namespace;
  if (!isLocal) grants.require({ kind, namespace: app.namespace }, { ...target, namespace: endpoint.namespace }, app);
  return { ...target, namespace: isLocal ? undefined : endpoint.namespace, port: endpoint.port };
}

function backendReference(backend: Backend, kind: WrittenRoute['kind'], app: App, scope: RuleScope): JsonObject {
  const object = scope.vendorBackends.get(backend);
  if (!object) return reference(backend, scope.serviceNames.get(backend) ?? backend.name, kind, app, scope);
  const { group, name, namespace } = object;
  if (namespace !== app.namespace) scope.grants.require({ kind, namespace: app.namespace }, object, app);
  return { group, kind: object.kind, name, namespace: namespace === app.namespace ? undefined : namespace };
}

function traitFilters(writing: Writing<GatewayProfile>, kind: WrittenRoute['kind'], scope: RuleScope): JsonObject[] {
  const { handler, profile, traits } = writing;
  const { features, backends: can } = profile;
  const hasCors = traits.cors && offers(profile, 'cors') && kind === 'HTTPRoute' && traits.cors.value.maxAgeSeconds > 0;
  const wanted = offers(profile, 'mirrors') ? traits.mirrors?.value : undefined;
  const canMirror =
    wanted &&
    wanted.length <= features.mirrors &&
    wanted.every(({ endpoint, percent }) => endpoint.port && (percent === 100 || features.mirrorPercent));
  const mirrors = (canMirror && writing.carry('mirrors')?.value) || [];
  const share = (percent: number) =>
    percent === 100
      ? {}
      : Number.isInteger(percent)
        ? { percent }
        : { fraction: { numerator: Math.round(percent * 10_000), denominator: 1_000_000 } };
  return [
    ...(hasCors ? writeCors(writing, scope.writer) : []),
    ...mirrors.map(({ endpoint, percent }) => {
      const target = can.multiCluster === 'only' ? { ...endpoint, multiCluster: true } : endpoint;
      const backendRef = reference(target, endpoint.name, kind, handler.app, scope);
      return { type: 'RequestMirror', requestMirror: { backendRef, ...share(percent) } };
    }),
  ];
}

/** All of a rule but its name and matches. */
export function ruleBody(
  rule: Rule,
  kind: WrittenRoute['kind'],
  profile: GatewayProfile,
  scope: RuleScope,
): JsonObject {
  const { handler } = rule;
  const backends = backendsOf(handler.action);
  const closed = () => scope.closedServices.references(handler.app, profile);
  if (
    handler.action.kind === 'error' ||
    backends.some((backend) => !scope.serviceNames.has(backend) && !scope.vendorBackends.has(backend))
  )
    return { backendRefs: closed() };
  const scale = Math.max(1, ...backends.map(({ weight }) => weight / 1_000_000));
  if (scale > 1)
    scope.context.report(conversionFindings['backend-unsupported'], handler.origin, {
      cause: 'Weights above a million are scaled down.',
    });
  const backendRefs = backends.map((backend) => ({
    ...backendReference(backend, kind, handler.app, scope),
    weight: backends.length === 1 ? 1 : Math.ceil(backend.weight / scale),
    filters: orNothing(headerFilters(backend, scope)),
  }));
  if (kind === 'TLSRoute') return { backendRefs: orNothing(backendRefs) ?? closed() };
  const writing = new Writing(handler, profile, scope.context);
  const spelt = scope.writer.rewrite ? { ...rule, rewrite: scope.writer.rewrite(rule) } : rule;
  const filters = [
    ...handler.guards.flatMap((guard) =>
      guard.kind === 'opaque' && isObject(guard.value) && guard.value.filter ? [guard.value.filter] : [],
    ),
    ...(scope.writer.firstFilters?.(rule) ?? []),
    ...headerFilters(handler, scope),
    ...pathFilters(spelt),
    ...traitFilters(writing, kind, scope),
    ...(scope.writer.filters?.(spelt) ?? []),
  ];
  const hasTimeouts = kind === 'HTTPRoute' && writing.backend && !scope.writer.ownsTimeout?.(writing.backend);
  return {
    filters: orNothing(filters),
    backendRefs: orNothing(backendRefs) ?? (handler.action.kind === 'redirect' ? undefined : closed()),
    timeouts: hasTimeouts ? routeRule.write(writing).timeouts : undefined,
  };
}
