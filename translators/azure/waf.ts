// Azure filters by address and rate only in a WAF policy, whose rules are outside the cluster.
// https://learn.microsoft.com/en-us/azure/application-gateway/for-containers/web-application-firewall

import { groupBy, unique } from '../../src/kit/base.ts';
import type { EmitContext, Note, Plan } from '../../src/kit/dialect.ts';
import {
  complement,
  describeGuard,
  type Guard,
  type GuardOf,
  guardKey,
  type Handler,
  rulesOf,
  toCidrs,
} from '../../src/kit/ir.ts';
import { qualifiedName } from '../../src/kit/manifests.ts';
import { block, field, text } from '../../src/kit/tables.ts';
import { closeRules } from '../shared/gateway/close-rules.ts';
import { gatewayWafPolicy, microsoft } from '../shared/microsoft/resources.ts';
import { azureFindings } from './findings.ts';
import { azureSettings } from './settings.ts';

export const firewallPath = 'webApplicationFirewall.id';

export const firewallFields = block<{ id: string }>({
  id: field(firewallPath, { ...text, read: (id) => id.text() || id.missing() }),
});

type WafGuard = GuardOf<'address' | 'rate' | 'firewall'>;

export function needsWaf(guard: Guard): guard is WafGuard {
  return guard.kind === 'address' || guard.kind === 'rate' || guard.kind === 'firewall';
}

const isOwn = (guard: WafGuard): guard is GuardOf<'firewall'> =>
  guard.kind === 'firewall' && guard.vocabulary === microsoft;

/** In the terms of the WAF's custom rules. */
function ruleFor(guard: WafGuard): string {
  if (guard.kind === 'firewall') return `the rules of ${describeGuard(guard)}`;
  if (guard.kind === 'rate') {
    const [duration, ms] = guard.periodMs > 60_000 ? ['FiveMins', 300_000] : ['OneMin', 60_000];
    const threshold = Math.max(1, Math.floor((guard.requests * ms) / guard.periodMs));
    return `a RateLimitRule that blocks above ${threshold} requests in ${duration}, grouped by ClientAddr`;
  }
  const [allowed, refused] = [toCidrs(guard.allowed), toCidrs(complement(guard.allowed))];
  // An Allow rule would refuse nobody, and skip the managed rules.
  return allowed.length > 0 && (allowed.length <= refused.length || refused.length === 0)
    ? `a Block rule on RemoteAddr with a negated IPMatch of ${allowed.join(' ')}`
    : `a Block rule on RemoteAddr with an IPMatch of ${refused.join(' ')}`;
}

/** The ID of the WAF policy that stands for a rule's guards, if it has any and one is named. */
export function wafPolicyOf({ guards, app }: Handler, context: EmitContext): string | undefined {
  const needs = guards.filter(needsWaf);
  if (needs.length === 0) return undefined;
  const { wafPolicy, wafPolicies } = context.settings.of(azureSettings);
  const keys = [...needs.flatMap((guard) => (guard.kind === 'firewall' ? [guard.name] : [])), qualifiedName(app)];
  const key = keys.find((candidate) => Object.hasOwn(wafPolicies, candidate));
  return key === undefined ? (needs.find(isOwn)?.name ?? wafPolicy) : wafPolicies[key];
}

export function refusesWithoutWaf(guard: WafGuard, handler: Handler, context: EmitContext): Note | undefined {
  if (wafPolicyOf(handler, context)) return undefined;
  return {
    cause: 'Azure does this only in a WAF policy, and none is named.',
    detail: `needs ${ruleFor(guard)}`,
    remedy:
      'Create a WAF policy in Prevention mode with that rule, and name it: --set azure.wafPolicy=ID, or --set azure.wafPolicies.NAMESPACE/NAME=ID for one object.',
  };
}

const nameIn = (id: string) => id.slice(id.lastIndexOf('/') + 1);

/** The guards for which the user must add a rule to the WAF policy: all but one that is that policy already. */
function rulesNeeded({ guards }: Handler, id: string): WafGuard[] {
  return guards.filter(needsWaf).filter((guard) => !isOwn(guard) || guard.name !== id);
}

function describeNeeds(handler: Handler, id: string): string {
  return `${nameIn(id)} needs ${rulesNeeded(handler, id).map(ruleFor).join(', and ')}`;
}

/**
 * One WAF policy cannot hold two different allow lists, and one that merged them would admit too many clients. Where a
 * policy is named for guards that differ, this closes the rules that need something added to it.
 */
export function closeSharedWafUnlessWaived(plan: Plan, context: EmitContext): Plan {
  const handlers = unique(plan.balancers.flatMap(rulesOf).map(({ handler }) => handler));
  const needsKey = ({ guards }: Handler) => guards.filter(needsWaf).map(guardKey).sort().join();
  const closed: Handler[] = [];
  for (const [id, users] of groupBy(handlers, (handler) => wafPolicyOf(handler, context))) {
    if (!id || groupBy(users, needsKey).size === 1) continue;
    for (const handler of users.filter((user) => rulesNeeded(user, id).length > 0)) {
      const note = { detail: describeNeeds(handler, id) };
      if (!context.reportAndIsWaived(azureFindings['waf-policy-shared'], handler.origin, note)) closed.push(handler);
    }
  }
  return closeRules(plan, closed);
}

/** Reports the rules that each named policy must hold. */
export function reportWafRules(handlers: readonly Handler[], context: EmitContext): void {
  for (const handler of handlers) {
    const id = wafPolicyOf(handler, context);
    if (id && rulesNeeded(handler, id).length > 0)
      context.report(azureFindings['waf-rule-needed'], handler.origin, { detail: describeNeeds(handler, id) });
    const reused = gatewayWafPolicy.find(handler.extras);
    if (!id || reused?.value.id !== id) continue;
    const scope = reused.value.isOfGateway ? 'estate' : undefined;
    context.report(azureFindings['waf-policy-reused'], scope ? undefined : reused.origin, {
      detail: nameIn(id),
      scope,
    });
  }
}
