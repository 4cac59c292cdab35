// Azure filters by address and rate only in a WAF policy, whose rules are outside the cluster.
import { groupBy, unique } from '../../src/collections.ts';
import type { EmitContext } from '../../src/dialect/emit-context.ts';
import type { Note } from '../../src/findings/types.ts';
import { complement, toCidrs } from '../../src/ir/addresses.ts';
import { describeGuard, type Guard, type GuardOf, guardKey } from '../../src/ir/guards.ts';
import type { Handler } from '../../src/ir/model.ts';
import { qualifiedName } from '../../src/manifests/manifest.ts';
import { azureFindings } from './findings.ts';
import { vocabulary } from './profile.ts';
import { azureSettings } from './settings.ts';

export type WafGuard = GuardOf<'address' | 'rate' | 'firewall'>;

export function needsWaf(guard: Guard): guard is WafGuard {
  return guard.kind === 'address' || guard.kind === 'rate' || guard.kind === 'firewall';
}

const isOwn = (guard: WafGuard): guard is GuardOf<'firewall'> =>
  guard.kind === 'firewall' && guard.vocabulary === vocabulary;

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

/** Gives the rules that each named policy must hold. */
export function reportWafRules(handlers: readonly Handler[], context: EmitContext): void {
  const guarded = handlers.filter(({ guards }) => guards.some(needsWaf));
  for (const [id = '', users] of groupBy(guarded, (handler) => wafPolicyOf(handler, context))) {
    const needsOf = ({ guards }: Handler) => guards.filter(needsWaf);
    const differ = unique(users.map((handler) => needsOf(handler).map(guardKey).sort().join())).length > 1;
    const name = id.slice(id.lastIndexOf('/') + 1);
    for (const handler of users) {
      const rules = needsOf(handler).filter((guard) => !isOwn(guard) || guard.name !== id);
      if (rules.length === 0) continue;
      context.report(azureFindings['waf-rule-needed'], handler.origin, {
        detail: `${name} needs ${rules.map(ruleFor).join(', and ')}`,
      });
      if (differ) context.report(azureFindings['waf-policy-shared'], handler.origin, { detail: name });
    }
  }
}
