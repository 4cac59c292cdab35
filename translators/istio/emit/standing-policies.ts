// What the policies that stay in the cluster do to a new Gateway.

import { type EmitContext, metadata } from '../../../src/kit/dialect.ts';
import { backendsOf, inSameObject, type Rule } from '../../../src/kit/ir.ts';
import { Field, type Manifest, peek, qualifiedName } from '../../../src/kit/manifests.ts';
import { appsOf } from '../../shared/gateway/apps.ts';
import type { OutputGateway } from '../../shared/gateway/hooks.ts';
import { gatewayGroup } from '../../shared/gateway/profile.ts';
import { security } from '../api.ts';
import type { IstioClass } from '../classes.ts';
import { istioFindings } from '../findings.ts';
import { podsOf } from '../gateway-api/pods.ts';
import { proxyPolicyKinds } from '../kinds.ts';
import { reaches } from '../policies/attachment.ts';
import { isOfIdentity, readAuthorization } from '../policies/authorization.ts';
import { identityOf, policiesRefusing, principalOf } from '../policies/backend-policies.ts';
import type { Proxies } from '../proxies.ts';
import { targetRefs } from './tokens.ts';

/** The clauses of an ALLOW policy. */
function allowed(manifest: Manifest) {
  const policy = manifest.kind === 'AuthorizationPolicy' ? peek(manifest, readAuthorization) : undefined;
  return policy?.action === 'ALLOW' ? policy.clauses : undefined;
}

/**
 * A mesh that denies by default admits no client from outside to a gateway with no ALLOW of its own.
 * https://istio.io/latest/docs/ops/best-practices/security/#use-default-deny-patterns
 */
function defaultDenials(standing: readonly Manifest[]): Manifest[] {
  const allowing = standing.filter(allowed);
  const clauses = allowing.flatMap((manifest) => allowed(manifest) ?? []);
  return clauses.every(({ client }) => client.some((test) => isOfIdentity(test) && !test.isNegated)) ? allowing : [];
}

/** The guards of its rules are all in DENY policies, which come first. */
function writeAllow(gateway: OutputGateway, context: EmitContext): void {
  const { namespace, app } = gateway;
  const name = context.names.derived('AuthorizationPolicy', namespace, `${gateway.name}-allow`, 253);
  const spec = { targetRefs: targetRefs(gateway), action: 'ALLOW', rules: [{}] };
  const object = {
    apiVersion: `${security}/v1`,
    kind: 'AuthorizationPolicy',
    metadata: metadata({ namespace, name }),
    spec,
  };
  context.add(object, app ? [app.origin] : []);
}

function reportBackends(proxies: Proxies, rules: readonly Rule[], context: EmitContext): void {
  const refusing = policiesRefusing(proxies, context.existing);
  const policies = new Set(rules.flatMap(({ handler }) => backendsOf(handler.action).flatMap(refusing)));
  for (const policy of policies)
    context.report(istioFindings['backend-refuses-gateway'], Field.root(policy), {
      detail: principalOf(identityOf(proxies)),
    });
}

export function fitStandingPolicies(
  gateway: OutputGateway,
  rules: readonly Rule[],
  ofClass: IstioClass,
  context: EmitContext,
): void {
  if (gateway.sourceClass) return;
  const { existing } = context;
  const held = existing.find(gatewayGroup, 'Gateway', gateway.namespace, gateway.name);
  const pods = podsOf(gateway, ofClass.name, held, existing);
  const isNew = !held && !gateway.isForeign;
  const proxies = { ...pods, showsLabels: pods.showsLabels || isNew };
  const reaching = proxyPolicyKinds
    .flatMap(([group, kind]) => existing.ofKind(group, kind))
    .filter((manifest) => reaches(manifest, proxies) !== 'no');
  const admitsAll = reaching.some(
    (manifest) =>
      reaches(manifest, proxies) === 'yes' &&
      allowed(manifest)?.some(({ request, client }) => request.length + client.length === 0),
  );
  const standing = admitsAll ? reaching.filter((manifest) => !allowed(manifest)) : reaching;
  // A Gateway that is there already may have other routes, which the default refuses today.
  const lifted = isNew && ofClass.hasPolicies ? defaultDenials(standing) : [];
  if (lifted.length > 0) writeAllow(gateway, context);
  for (const manifest of lifted) context.report(istioFindings['gateway-allowed'], Field.root(manifest));
  for (const policy of standing.flatMap((manifest) => (lifted.includes(manifest) ? [] : Field.root(manifest)))) {
    const wasFree = ({ handler }: Rule) => !handler.guards.some(({ origin }) => inSameObject(origin, policy));
    for (const { origin } of appsOf([{ rules: rules.filter(wasFree) }]))
      context.report(istioFindings['standing-policy-applies'], origin, {
        detail: `${policy.manifest.kind} ${qualifiedName(policy.manifest)}`,
        setBy: policy,
      });
  }
  if (ofClass.hasPolicies) reportBackends(proxies, rules, context);
}
