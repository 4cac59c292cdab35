// Gateway API as Traefik serves it. All its Gateways share the entry points, so no listener hides another's routes.

import { addIfNew, groupBy, lazy, unique } from '../../../src/kit/base.ts';
import { type FindingType, inputFindings, type LiftContext } from '../../../src/kit/dialect.ts';
import { type Backend, type Balancer, backendsOf, describeEndpoint, editKey, encloses } from '../../../src/kit/ir.ts';
import { Field, fieldsAt } from '../../../src/kit/manifests.ts';
import { gatewayFindings } from '../../shared/gateway/findings.ts';
import { liftFront } from '../../shared/gateway/front.ts';
import { liftGatewayApi } from '../../shared/gateway/lift/lift.ts';
import { type GatewayProfile, standardProfile } from '../../shared/gateway/profile.ts';
import { latestVersion } from '../../shared/gateway/settings.ts';
import type { Strictness } from '../../shared/gateway/strictness.ts';
import { group, inBothGroups, referredKinds, title, vocabulary } from '../api.ts';
import { traefikFindings } from '../findings.ts';
import { isMiddlewareFilter, routersOf } from './gateway-rules.ts';
import type { Scope } from './objects.ts';
import type { Router } from './router.ts';

const lacks = (type: Field) =>
  /^(?:CORS|RequestMirror)$/.test(type.string() ?? '') && `Traefik has no ${type.string()} filter.`;
const isForeign = (named: Field) =>
  (named.get('group').string() !== group || named.get('kind').string() !== 'Middleware') &&
  'Traefik takes only a Middleware as an ExtensionRef.';

const filterChecks: Strictness['rule'] = [
  ['filters.*.type', lacks],
  ['filters.*.extensionRef', isForeign],
];

const strictness: Strictness = {
  rule: filterChecks,
  backend: filterChecks,
  dropped: [],
  listener: [],
  policies: {},
  authority: () => undefined,
  redirect: (redirect) => redirect,
  keepsBarePrefix: () => false,
  ruleEditsLast: false,
  conditions: () => [],
  headerEdits: (edits) => [...edits],
};

/** What Traefik lacks is said here in its own words, so the shared code is told that it has it all. */
const readProfile = lazy((): GatewayProfile => {
  const whole = standardProfile(latestVersion);
  return { ...whole, title, backends: { ...whole.backends, externalNames: false } };
});

/** Traefik keeps one service for each Service port, with the filters of the last rule that it loads. */
function withSharedFilters(routers: readonly Router[], context: LiftContext): Router[] {
  const isOwn = ({ origin }: Backend, router: Router) =>
    encloses(router.origin, origin) && router.origin.manifest.kind === 'HTTPRoute';
  const uses = routers.flatMap((router) => backendsOf(router.action).filter((backend) => isOwn(backend, router)));
  const editsOf = ({ requestHeaders = [], responseHeaders = [] }: Backend) =>
    [requestHeaders.map(editKey), responseHeaders.map(editKey)].join('\n');
  const last = new Map<Backend, Backend>();
  for (const same of groupBy(uses, describeEndpoint).values()) {
    if (unique(same.map(editsOf)).length < 2) continue;
    for (const backend of same) last.set(backend, same.at(-1) ?? backend);
    for (const origin of unique(same.map((backend) => backend.origin)))
      context.report(traefikFindings['service-settings-shared'], origin, { detail: describeEndpoint(same[0]) });
  }
  const shared = (backend: Backend) => {
    const { requestHeaders, responseHeaders } = last.get(backend) ?? backend;
    return { ...backend, requestHeaders, responseHeaders };
  };
  return routers.map((router) =>
    last.size > 0 && router.action.kind === 'forward'
      ? { ...router, action: { ...router.action, backends: router.action.backends.map(shared) } }
      : router,
  );
}

export interface LiftedGateways {
  readonly routers: readonly Router[];
  /** Each Gateway with its certificates, and no rules. */
  readonly gateways: readonly { readonly balancer: Balancer; readonly scope: Scope }[];
}

export function liftGateways(context: LiftContext, scopeOf: (className: string | undefined) => Scope): LiftedGateways {
  const routers: Router[] = [];
  const reported = new Set<Field>();
  const reportOnce = (type: FindingType, where: Field | undefined, cause: string) => {
    if (where && addIfNew(reported, where)) context.report(type, where, { cause });
  };

  const { balancers } = liftGatewayApi(context, {
    vocabulary,
    policyKinds: inBothGroups(...referredKinds),
    strictness,
    gateway(object, className) {
      const frontend = object && fieldsAt(Field.root(object.manifest), 'spec.tls.frontend')[0];
      reportOnce(
        inputFindings['feature-unavailable'],
        frontend,
        `${title} ignores it, and asks no client for a certificate. It is read as meant.`,
      );

      return { profile: readProfile(), front: liftFront(className, object, context) };
    },
    extension: (_, filter) => (isMiddlewareFilter(filter) ? {} : undefined),
    backend: ({ group: named, kind, namespace, name }) =>
      named === group && kind === 'TraefikService' ? { namespace, name, extras: [] } : undefined,
    collect(rule, route, listener) {
      const scope = scopeOf(listener.gateway.className);
      const entryPoint = scope.installation.listeningOn(listener.port);
      const timeouts = rule.field.get('timeouts');
      if (timeouts.present) reportOnce(inputFindings['field-ignored'], timeouts, `${title} has no timeouts on a rule.`);
      if (listener.field?.manifest.kind === 'ListenerSet')
        reportOnce(inputFindings['feature-unavailable'], listener.field, `${title} has no ListenerSet.`);
      else if (!entryPoint || (entryPoint.hasTls && listener.scheme === 'http'))
        reportOnce(
          gatewayFindings['listener-invalid'],
          listener.field ?? route.object,
          'Traefik has no entry point for its port and protocol.',
        );
      else routers.push(...routersOf(rule, route, listener, entryPoint, scope));
    },
  });
  const gateways = balancers.map((balancer) => ({ balancer, scope: scopeOf(balancer.front?.className) }));
  return { routers: withSharedFilters(routers, context), gateways };
}
