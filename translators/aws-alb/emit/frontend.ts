// The guards that hold for a whole load balancer, or a whole port: a web ACL, security groups and client certificates.

import { asObject, canonicalJson, type JsonObject, memberOf } from '../../../src/kit/base.ts';
import { type EmitContext, type Note, shortHash } from '../../../src/kit/dialect.ts';
import type { Guard, Handler, Rule } from '../../../src/kit/ir.ts';
import { qualifiedName } from '../../../src/kit/manifests.ts';
import { gatewaySettings } from '../../shared/gateway/settings.ts';
import { isLogin, refusesToken } from '../actions.ts';
import { trustStoreOf } from '../frontend.ts';
import { albSettings } from '../settings.ts';
import { vocabulary } from '../vocabulary.ts';

/** What a guard needs of a LoadBalancerConfiguration. Guards of one slot cannot differ on a load balancer. */
export interface Need {
  readonly slot: 'waf' | 'network' | 'mtls';
  /** Part of its spec, or for `mtls` the `mutualAuthentication` of a listener. */
  readonly value: JsonObject;
  /** A setting named the resource in place of the source's own. */
  readonly isStandIn?: boolean;
}

export function needOf(guard: Guard, { app }: Handler, context: EmitContext): Need | undefined {
  const { webAcls, trustStores } = context.settings.of(albSettings);
  if (guard.kind === 'firewall') {
    const named = memberOf(webAcls, guard.name);
    const webACL = named ?? (guard.vocabulary === vocabulary && /^arn:[^:]+:wafv2:/.test(guard.name) && guard.name);
    return webACL ? { slot: 'waf', value: { wafV2: { webACL } }, isStandIn: !!named } : undefined;
  }
  if (guard.kind === 'client-certificate') {
    const own = trustStoreOf(guard);
    const trustStore = own ?? memberOf(trustStores, qualifiedName(app));
    return trustStore ? { slot: 'mtls', value: { mode: 'verify', trustStore }, isStandIn: !own } : undefined;
  }
  const { balancer, listener } =
    guard.kind === 'opaque' && guard.vocabulary === vocabulary ? asObject(guard.value) : {};
  if (listener) return { slot: 'mtls', value: { mode: 'passthrough' } };
  return balancer ? { slot: 'network', value: asObject(balancer) } : undefined;
}

export const needsOf = (handler: Handler, context: EmitContext) =>
  handler.guards.flatMap((guard) => needOf(guard, handler, context) ?? []);

/** Hosts whose rules need different things of a load balancer get one each. */
export function poolOf(rules: readonly Rule[], context: EmitContext): string | undefined {
  const needs = rules.flatMap(({ handler }) => needsOf(handler, context)).filter(({ isStandIn }) => isStandIn);
  const parts = (['waf', 'mtls'] as const).flatMap((slot) => {
    const need = needs.find((one) => one.slot === slot);
    return need ? `${slot}-${shortHash(canonicalJson(need.value))}` : [];
  });
  return parts.join('-') || undefined;
}

const orWaive = 'A waiver in routeshift.yaml opens the rule without the guard.';

export function refuses(guard: Guard, handler: Handler, context: EmitContext): Note | undefined {
  if (guard.kind === 'address' || guard.kind === 'private-network') return undefined;
  if (isLogin(guard)) {
    if (handler.guards.filter(isLogin).length > 1) return { cause: 'A rule of an ALB has one login or token check.' };
    return guard.kind === 'jwt' ? refusesToken(guard) : undefined;
  }
  if (guard.kind === 'client-certificate' && guard.names.length > 0)
    return { cause: 'An ALB cannot check the name in a client certificate.' };
  const isAttached = !!context.settings.of(gatewaySettings).attachTo;
  if (needOf(guard, handler, context))
    return isAttached ? { cause: 'It belongs to the load balancer, and gateway.attachTo writes none.' } : undefined;
  if (guard.kind === 'firewall')
    return {
      cause: 'A Gateway names a WAFv2 web ACL by its ARN, and none is known for this policy.',
      remedy: `Name a web ACL with the same rules in routeshift.yaml, under aws-alb.webAcls and the policy's name. ${orWaive}`,
    };
  if (guard.kind === 'client-certificate')
    return {
      cause: 'An ALB takes the CAs of clients from a trust store, and none is named.',
      remedy: `Create one with these CAs, and name it: --set aws-alb.trustStores.${qualifiedName(handler.app)}=NAME. ${orWaive}`,
    };
  const isFilter = guard.kind === 'opaque' && guard.vocabulary === vocabulary && asObject(guard.value).filter;
  return isFilter && !isAttached ? undefined : { cause: 'It is a vendor-specific or unknown guard.' };
}
