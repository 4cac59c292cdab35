// What the controller makes of a route's filters and backends.
// https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/v3.5.0/pkg/gateway/routeutils/route_rule_action.go

import { asObject, uniqueBy } from '../../../src/kit/base.ts';
import type { LiftContext } from '../../../src/kit/dialect.ts';
import { type Action, type Backend, type Guard, guardKey, type Handler, isUsable } from '../../../src/kit/ir.ts';
import { type Field, fieldsAt } from '../../../src/kit/manifests.ts';
import type { RouteRule } from '../../shared/gateway/lift/read-routes.ts';
import { reject } from '../config.ts';
import { albFindings } from '../findings.ts';
import type { Frontend } from '../frontend.ts';
import { hasWildcard, most } from '../patterns.ts';
import { asTargetGroup } from '../target-group.ts';
import { configGroup, extras, ruleKind, targetGroupKind } from '../vocabulary.ts';
import type { TargetConfigs } from './target-configs.ts';

export interface GatewayScope {
  readonly frontend: Frontend;
  readonly targets: TargetConfigs;
  readonly targetDefaults: readonly Field[];
  readonly context: LiftContext;
}

const closed: Action = { kind: 'error' };

const typeOf = ({ shown }: Field) => String(asObject(shown).type);

function isRuleConfig({ shown }: Field): boolean {
  const { group, kind } = asObject(asObject(shown).extensionRef);
  return group === configGroup && kind === ruleKind.kind;
}

/** The controller looks no further than a redirect, and at no filter beside a fixed response. */
function checkFilters(filters: readonly Field[], { handler: { action }, filters: { path } }: RouteRule): void {
  if (action.kind === 'deny') return;
  const other = filters.find((filter) => !/^(?:ExtensionRef|URLRewrite)$/.test(typeOf(filter)));
  if (other && typeOf(other) !== 'RequestRedirect') reject(other, `The controller has no ${typeOf(other)} filter.`);
  if (action.kind !== 'redirect') return;
  if (path && hasWildcard(path.value)) reject(path.field, "A redirect's path takes no * or ?.");
  if (other && action.status !== 301 && action.status !== 302) reject(other, 'A redirect has status 301 or 302.');
}

function unreadCause(rule: RouteRule): string | undefined {
  const query = extras.redirectQuery.find(rule.handler.extras)?.value;
  if (query && query !== '#{query}') return 'A redirect sets a query.';
  if (fieldsAt(rule.field, 'backendRefs.*.filters.*').some((filter) => !typeOf(filter).endsWith('HeaderModifier')))
    return 'The controller skips the filters of a backend.';
  if (
    fieldsAt(rule.field, 'backendRefs.*.kind').some(({ shown }) => shown === 'TargetGroupName' || shown === 'Gateway')
  )
    return 'It forwards to a target group that is no Service.';
  const { path } = rule.filters;
  const isPattern = path?.kind === 'prefix' && rule.matches.some((match) => /[$+()]/.test(match.path.value));
  return isPattern || path?.value.includes('$')
    ? 'The controller puts the paths of a rewrite into a regex as they are.'
    : undefined;
}

function targetGroups(object: Field, backends: readonly Backend[], isHttp1: boolean, scope: GatewayScope) {
  const guards: Guard[] = [];
  const named = backends.map((backend) =>
    backend.multiCluster ? { ...backend, broken: 'an ALB has no ServiceImport backends' } : backend,
  );
  if (named.filter(({ broken }) => !broken).length > most.backends)
    reject(object, 'A rule forwards to five target groups at most.');
  const hasUsable = named.some(isUsable);
  const groups = named.map(({ requestHeaders: _request, responseHeaders: _response, ...backend }) => {
    // The others take the share of a backend that cannot be resolved.
    if (backend.broken) return { ...backend, weight: hasUsable ? 0 : backend.weight };
    if (backend.weight > most.weight) reject(object, 'A weight is 999 at most.');
    const { config, unread } = scope.targets.of(backend, object.manifest, scope.targetDefaults);
    for (const origin of unread) {
      const name = `${targetGroupKind.kind} ${origin.parent ? origin.shown : origin.manifest.name}`;
      guards.push({ kind: 'opaque', origin, vocabulary: 'unreadable', name, value: null });
    }
    return asTargetGroup(backend, { config, api: 'Gateway', object, isHttp1 }, scope.frontend);
  });
  return { backends: groups, guards: uniqueBy(guards, guardKey) };
}

/**
 * `isHttp1`: the route's lowest port is plain HTTP. Its target groups are built for that port, and then reused.
 * @throws Rejected
 */
export function albHandler(rule: RouteRule, isHttp1: boolean, scope: GatewayScope): Handler {
  const { context } = scope;
  const filters = fieldsAt(rule.field, 'filters.*');
  checkFilters(filters, rule);
  const { action, guards, origin } = rule.handler;
  const query = extras.redirectQuery.find(rule.handler.extras);
  if (query && filters.length === 1) reject(rule.field, 'A redirect action needs a RequestRedirect filter.');
  const handler: Handler = {
    ...rule.handler,
    // The controller does not read `spec.tls.frontend`.
    guards: guards.filter(({ kind }) => kind !== 'client-certificate'),
    requestHeaders: [],
    responseHeaders: [],
    extras: rule.handler.extras.filter((extra) => extra !== query),
  };
  const cause = unreadCause(rule);
  if (cause) context.report(albFindings['listener-rule-unread'], origin, { cause });
  if (cause) return { ...handler, action: closed };
  if (action.kind === 'redirect')
    return { ...handler, action: { ...action, dropsQuery: query?.value === '' || undefined } };
  const configs = filters.filter(isRuleConfig);
  const isMissing = ({ shown }: Field) => {
    const name = String(asObject(asObject(shown).extensionRef).name);
    return !context.cluster.bundle.find(configGroup, ruleKind.kind, rule.field.manifest.namespace, name);
  };
  if (configs[1])
    context.report(albFindings['listener-rule-unread'], configs[1], {
      cause: 'With a second ListenerRuleConfiguration, a rule answers 500.',
    });
  if (configs[1] || (context.cluster.complete && configs.some(isMissing)))
    return {
      ...handler,
      guards: handler.guards.filter(({ kind }) => kind === 'private-network'),
      action: closed,
      extras: [],
    };
  if (action.kind !== 'forward') return handler;
  const groups = targetGroups(rule.field, action.backends, isHttp1, scope);
  return {
    ...handler,
    guards: [...handler.guards, ...groups.guards],
    action: { ...action, backends: groups.backends },
  };
}
