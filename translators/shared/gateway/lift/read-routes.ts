// HTTPRoutes, GRPCRoutes and TLSRoutes, as the standard alone defines them.
// https://github.com/kubernetes-sigs/gateway-api/blob/main/apis/v1/httproute_types.go

import { inputFindings, type LiftContext } from '../../../../src/kit/dialect.ts';
import {
  type Action,
  type App,
  type Backend,
  type BackendTls,
  type Endpoint,
  type Extra,
  type Handler,
  overlaid,
  type Traits,
} from '../../../../src/kit/ir.ts';
import { type Field, fieldsAt, type Manifest, peek, readHostname } from '../../../../src/kit/manifests.ts';
import { type HostMatch, parseHost, type Rewrite } from '../../../../src/kit/matching.ts';
import { isClosed } from '../closed-service.ts';
import { ruleName, standard } from '../extras.ts';
import type { Grants } from '../grants.ts';
import type { GatewayReader, VendorBackend } from '../hooks.ts';
import { type Policies, unreadGuard } from '../policies.ts';
import { readReferenceName, uncheckedName } from '../references.ts';
import { withEditsOnBackends } from '../shared-edits.ts';
import { rejectionOf, rejects } from '../strictness.ts';
import { routeRule } from '../table.ts';
import { rivalGuards, tlsChecks } from './ambiguous-policies.ts';
import { tlsProblem } from './read-authorities.ts';
import { type Filters, readFilters } from './read-filters.ts';
import { type RuleMatch, readMatches } from './read-matches.ts';

export interface RouteRule {
  readonly field: Field;
  readonly name: string | undefined;
  readonly matches: readonly (RuleMatch & { readonly rewrite: Rewrite | undefined })[];
  readonly filters: Filters;
  /** The controller leaves it out. */
  readonly isDropped: boolean;
  /** Before the defaults and policies of any Gateway. */
  readonly handler: Handler;
}

export interface Route {
  readonly object: Field;
  readonly hosts: readonly HostMatch[];
  readonly rules: readonly RouteRule[];
}

export interface RouteScope {
  readonly context: LiftContext;
  readonly reader: GatewayReader;
  readonly grants: Grants;
  readonly backendTls: Policies<BackendTls>;
}

export const h2c = 'kubernetes.io/h2c';

function importedPortName(serviceImport: Manifest | undefined, port: number): string | undefined {
  const nameIn = (object: Field) =>
    fieldsAt(object, 'spec.ports.*')
      .find((entry) => entry.get('port').shown === port)
      ?.get('name')
      .text();
  return serviceImport && peek(serviceImport, nameIn);
}

function readEndpoint(
  reference: Field,
  { context, grants, reader }: RouteScope,
): Endpoint & { vendor?: VendorBackend; kind?: string } {
  const { manifest } = reference;
  const group = reference.get('group').string() ?? '';
  const kind = reference.get('kind').string() ?? 'Service';
  const port = reference.get('port').integer(1, 65535);
  // A vendor's own kind may have names that no object could.
  const written = uncheckedName(reference, manifest.namespace);
  const vendor = reader.backend?.({ ...written, group, kind }, port);
  const name = vendor ? written : readReferenceName(reference);
  if (vendor && !grants.permit(manifest, { ...name, group, kind }))
    return { ...name, broken: 'no ReferenceGrant permits it' };
  if (vendor) return { ...vendor, vendor, kind };
  if (kind !== 'ServiceImport' && (kind !== 'Service' || group !== ''))
    return { ...name, port, broken: `${kind} is no kind of backend that routeshift knows` };
  if (port === undefined) return reference.get('port').missing();
  if (!grants.permit(manifest, { ...name, group, kind }))
    return { ...name, port, broken: 'no ReferenceGrant permits it' };
  const endpoint = context.cluster.endpoint(name, { port });
  // The Service behind a ServiceImport may be in another cluster.
  if (kind === 'Service') return endpoint;
  const portName =
    endpoint.portName ?? importedPortName(context.cluster.bundle.find(group, kind, name.namespace, name.name), port);
  return { ...endpoint, portName, broken: undefined, multiCluster: true };
}

/** Moves the filters of a rule's only backend up to the rule, unless the rule has one of the same kind. */
function moveToRule(own: Filters, rule: Filters): void {
  const changesUrl = ({ redirect, path, host }: Filters) => redirect ?? path ?? host;
  const move = <Key extends 'redirect' | 'path' | 'host' | 'cors' | 'mirrors'>(key: Key) => {
    rule[key] = own[key];
    delete own[key];
  };
  if (!changesUrl(rule)) for (const key of ['redirect', 'path', 'host'] as const) move(key);
  for (const key of ['cors', 'mirrors'] as const) if (!rule[key]) move(key);
}

/** A policy for the port wins over one for the whole Service. One that is invalid, or may lose to a rival, guards the rule. */
function tlsPolicyOf(
  { multiCluster, namespace, name, portName }: Endpoint,
  kind: string | undefined,
  rule: Filters,
  { backendTls }: RouteScope,
) {
  const service = { kind: kind ?? (multiCluster ? 'ServiceImport' : 'Service'), namespace, name };
  const port = portName && { ...service, section: portName };
  const target = port && backendTls.all(port).length > 0 ? port : service;
  const policy = backendTls.winner(target);
  if (policy && !policy.value) rule.effects.push({ guards: [unreadGuard(policy.object)] });
  if (policy) rule.effects.push({ guards: rivalGuards(backendTls.all(target), tlsChecks) });
  return policy;
}

function readBackend(reference: Field, own: Filters, traits: Traits, ruleFilters: Filters, scope: RouteScope): Backend {
  const { vendor, kind, ...endpoint } = readEndpoint(reference, scope);
  const isRejected = rejects(reference, scope.reader.strictness?.backend, scope.context, scope.grants);
  // A guard on one backend is taken for the whole rule, which refuses no less.
  ruleFilters.effects.push(...own.effects);
  if (!isRejected && (own.redirect ?? own.path ?? own.host ?? own.cors ?? own.mirrors)) {
    const cause =
      'Of the filters on one of several backends, only header modifiers are modelled, so the rule is treated as guarded.';
    scope.context.report(inputFindings['field-not-carried'], reference.get('filters'), { cause });
    ruleFilters.effects.push({
      guards: [
        { kind: 'opaque', origin: reference, vocabulary: 'unreadable', name: 'filter on a backend', value: null },
      ],
    });
  }
  const isPassthrough = reference.manifest.kind === 'TLSRoute';
  const policy = isPassthrough ? undefined : tlsPolicyOf(endpoint, kind, ruleFilters, scope);
  const appProtocol = endpoint.service?.ports.find(({ port }) => port === endpoint.port)?.appProtocol;
  return {
    ...endpoint,
    broken:
      (isRejected ? 'the controller rejects its filters' : endpoint.broken) ??
      (policy && tlsProblem(policy.object, scope.context.cluster, scope.reader.strictness)),
    origin: reference,
    weight: reference.get('weight').integer(0, 1_000_000) ?? 1,
    // A backend's own word that nothing is checked wins over a policy.
    tls: vendor?.tls && !vendor.tls.verify ? vendor.tls : (policy?.value ?? vendor?.tls),
    protocol:
      reference.manifest.kind === 'GRPCRoute'
        ? 'grpc'
        : appProtocol === h2c && !isPassthrough
          ? 'http2'
          : vendor?.protocol,
    traits,
    isStandby: vendor?.isStandby,
    extras: vendor?.extras ?? [],
    requestHeaders: own.requestHeaders,
    responseHeaders: own.responseHeaders,
  };
}

function rewriteFor(
  { path }: RuleMatch,
  { path: change, effects, redirect }: Filters,
  reader: GatewayReader,
): Rewrite | undefined {
  if (!change) return effects.find((effect) => effect.rewrite)?.rewrite;
  if (change.kind === 'full') return { kind: 'full', path: change.value };
  if (path.kind !== 'prefix') return change.field.invalid('ReplacePrefixMatch needs a PathPrefix match');
  const strip = path.value.replace(/\/$/, '');
  return (
    reader.prefixRewrite?.(strip, change.value, !!redirect) ?? {
      kind: 'prefix',
      strip,
      insert: change.value.replace(/\/$/, ''),
    }
  );
}

function readRule(field: Field, app: App, extras: readonly Extra[], scope: RouteScope): RouteRule {
  const name = field.get('name').string();
  const filtersOf = (holder: Field) =>
    readFilters(holder.get('filters'), scope.reader, (mirror) => readEndpoint(mirror, scope));
  const filters = filtersOf(field);
  const references = field.get('backendRefs').list((reference) => ({ reference, own: filtersOf(reference) }));
  if (filters.redirect && references.length > 0)
    field.get('backendRefs').invalid('a rule that redirects takes no backendRefs');
  const [only] = references;
  const { context, grants, reader } = scope;
  const isAlone = only && references.length === 1 && only.reference.get('weight').integer(0, 1_000_000) !== 0;
  if (isAlone && !rejectionOf(only.reference, reader.strictness?.backend, { cluster: context.cluster, grants }))
    moveToRule(only.own, filters);
  const stated = routeRule.read(field, undefined);
  for (const experimental of [field.get('retry'), field.get('sessionPersistence')]) {
    if (experimental.raw() !== undefined)
      scope.context.report(inputFindings['field-not-carried'], experimental, {
        cause: 'It is in the experimental channel.',
      });
  }
  const traits = overlaid(stated.traits, { cors: filters.cors, mirrors: filters.mirrors });
  const named = references.map(({ reference, own }) => readBackend(reference, own, traits, filters, scope));
  const backends = isClosed(named, context.cluster) ? [] : named;
  const { effects } = filters;
  const forward: Action =
    field.manifest.kind === 'TLSRoute'
      ? { kind: 'passthrough', backends }
      : { kind: 'forward', backends, host: filters.host };
  const action = effects.find((effect) => effect.action)?.action ?? filters.redirect ?? forward;
  const handler: Handler = {
    origin: field,
    app,
    guards: effects.flatMap((effect) => effect.guards ?? []),
    action: rejects(field, reader.strictness?.rule, context, grants) ? { kind: 'error' } : action,
    requestHeaders: filters.requestHeaders,
    responseHeaders: filters.responseHeaders,
    extras: [
      ...extras,
      ...stated.extras,
      ...effects.flatMap((effect) => effect.extras ?? []),
      ...ruleName.of(name || undefined, field.get('name')),
    ],
  };
  const added = effects.flatMap((effect) => effect.conditions ?? []);
  const matches = readMatches(field).map((match) => ({
    ...match,
    conditions: [...match.conditions, ...added],
    rewrite: rewriteFor(match, filters, scope.reader),
  }));
  const isDropped = !!rejects(field, reader.strictness?.dropped, context, grants);
  return {
    field,
    name,
    matches,
    filters,
    isDropped,
    handler: reader.strictness?.ruleEditsLast ? withEditsOnBackends(handler, 'after') : handler,
  };
}

/** `extras` go on every handler of the route. */
export function readRoute(object: Field, extras: readonly Extra[], scope: RouteScope): Route {
  const app = scope.context.app(object, standard);
  const spec = object.get('spec');
  const hosts = spec.get('hostnames').list((host) => parseHost(readHostname(host) ?? host.missing(), 'many-labels'));
  // The API server fills in one rule that matches everything and has no backend.
  const rules = spec.get('rules').present ? spec.get('rules').items() : [spec.get('rules')];
  return { object, hosts, rules: rules.map((rule) => readRule(rule, app, extras, scope)) };
}
