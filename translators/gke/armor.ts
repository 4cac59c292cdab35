// Allow lists and rate limits, which on GKE only a Cloud Armor policy can carry.

import { append, groupBy, sortedBy, unique } from '../../src/kit/base.ts';
import { type EmitContext, metadata, type Note, type Plan, shortHash } from '../../src/kit/dialect.ts';
import {
  allowedAddresses,
  type Backend,
  backendsOf,
  complement,
  describeGuard,
  type Guard,
  guardKey,
  guardsOfKind,
  type Handler,
  rulesOf,
} from '../../src/kit/ir.ts';
import { qualifiedName } from '../../src/kit/manifests.ts';
import { originsOf } from '../shared/gateway/apps.ts';
import { closeRules } from '../shared/gateway/close-rules.ts';
import { armorPolicyName, google } from '../shared/google/extras.ts';
import { securityPolicyKind } from '../shared/google/protection.ts';
import { type ArmorRule, armorRules, gcloudCommands, securityPolicySpec, thresholdFor } from './armor-rules.ts';
import { existingPolicy } from './existing.ts';
import { gkeFindings } from './findings.ts';
import { kinds } from './policies.ts';
import { asGke, type GkeProfile } from './profile.ts';
import { gkeSettings } from './settings.ts';

interface ArmorPolicy {
  readonly name: string;
  readonly guards: readonly Guard[];
  /** Absent when the policy exists already. */
  readonly rules?: readonly ArmorRule[];
  readonly region?: string;
  /** For an existing one: the name must be that of a regional policy. */
  readonly isRegional?: boolean;
}

/** A guard that a Cloud Armor policy enforces today keeps that policy. */
const isFromArmor = (guard: Guard) => 'vocabulary' in guard && guard.vocabulary === google;

export const isForArmor = ({ kind }: Guard) => kind === 'address' || kind === 'rate' || kind === 'firewall';

function mappedPolicy({ app }: Handler, context: EmitContext): string | undefined {
  const { cloudArmorPolicies } = context.settings.of(gkeSettings);
  const key = [qualifiedName(app), app.name].find((candidate) => Object.hasOwn(cloudArmorPolicies, candidate));
  return key && cloudArmorPolicies[key];
}

/** The first throttle rule that matches decides, so of several limits only the strictest can hold. */
function strictestRate(guards: readonly Guard[]) {
  return guardsOfKind(guards, 'rate').sort((a, b) => a.requests * b.periodMs - b.requests * a.periodMs)[0];
}

function policyFor(handler: Handler, profile: GkeProfile, context: EmitContext): ArmorPolicy | undefined {
  const guards = handler.guards.filter((guard) => isForArmor(guard) && !isFromArmor(guard));
  if (guards.length === 0) return undefined;
  const { cloudArmor, region: chosen } = context.settings.of(gkeSettings);
  const existing = mappedPolicy(handler, context) ?? cloudArmor?.split(':')[1];
  if (existing) return { name: existing, guards, isRegional: profile.gkeClass.family === 'regional' };
  const [allowed, rate] = [allowedAddresses(guards), strictestRate(guards)];
  const isListed = complement(allowed).length > 0;
  if (!isListed && !rate) return undefined;
  const rules = armorRules(allowed, rate && thresholdFor(rate));
  const region = profile.gkeClass.family === 'regional' ? chosen : undefined;
  // Names are shared by a whole project. With a hash of the rules in it, a name never overwrites another app's list.
  const { namespace } = handler.app;
  const words = [/^[a-z]/.test(namespace) && namespace.slice(0, 40), isListed ? 'allow' : 'limit'];
  const name = [...words.filter(Boolean), shortHash(JSON.stringify([namespace, region, rules]))].join('-');
  return { name, guards, rules, region };
}

const describeUse = ({ name, guards, isRegional }: ArmorPolicy) =>
  `${name}${isRegional ? ' (regional)' : ''}: ${guards.map(describeGuard).join(', ')}`;

const orWaive = 'A waiver in routeshift.yaml opens the rule without it.';

const taken: Note = {
  cause: 'The Service already has another Cloud Armor policy, and can have only one.',
  remedy: 'Add the guard to that policy and name it in gke.cloudArmorPolicies, or remove its GCPBackendPolicy.',
};

/** The policy that a backend has in the source, and the one that a GCPBackendPolicy which stays gives its Service. */
function policiesOn(backend: Backend, context: EmitContext) {
  const staying = existingPolicy(kinds.backend, backend, context)?.settings.securityPolicy;
  return { own: armorPolicyName.find(backend.extras)?.value, staying };
}

/** Why Cloud Armor cannot carry a guard for which `isForArmor` holds, on a rule that forwards. */
export function refusedByArmor(
  guard: Guard,
  handler: Handler,
  profile: GkeProfile,
  context: EmitContext,
): Note | undefined {
  const { cloudArmor, region } = context.settings.of(gkeSettings);
  const { family } = profile.gkeClass;
  const isMapped = mappedPolicy(handler, context) !== undefined;
  if (family === 'cross-regional') return { cause: `${profile.title} has no Cloud Armor.` };
  const held = () => backendsOf(handler.action).map((backend) => policiesOn(backend, context));
  if (isFromArmor(guard)) {
    // Writing the backend's own policy would take the other away from the Service's other users.
    const displaces = held().some(({ own, staying }) => own && staying && own !== staying);
    return displaces
      ? { ...taken, remedy: 'Name one policy in both places, or remove its GCPBackendPolicy.' }
      : undefined;
  }
  if (guard.kind === 'firewall' && !isMapped) {
    return {
      cause: "It is another cloud's firewall policy.",
      remedy: `Rebuild it in Cloud Armor, and name that: --set gke.cloudArmorPolicies.NAMESPACE/NAME=POLICY. ${orWaive}`,
    };
  }
  if (!isMapped && !cloudArmor) {
    return {
      cause: 'On GKE it takes a Cloud Armor policy.',
      remedy:
        'Choose how to get one: --set gke.cloudArmor=config-connector writes a ComputeSecurityPolicy, gke.cloudArmor=gcloud prints the commands, and gke.cloudArmor=existing:NAME names a policy of yours.',
    };
  }
  const policy = policyFor(handler, profile, context);
  if (policy?.rules && family === 'regional' && !region)
    return {
      cause: 'A regional class needs a Cloud Armor policy in its own region.',
      remedy: 'Name it: --set gke.region=REGION.',
    };
  if (policy?.rules && guard.kind === 'rate' && thresholdFor(guard).count === 0)
    return { cause: 'Cloud Armor cannot admit less than one request an hour.' };
  const names = held().map(({ own, staying }) => own ?? staying);
  return !policy || names.every((name) => !name || name === policy.name) ? undefined : taken;
}

/** One existing policy cannot stand for guards that differ, such as two allow lists, so the rules that share it are closed. */
export function closeSharersUnlessWaived(plan: Plan, context: EmitContext): Plan {
  const uses = plan.balancers.flatMap((balancer) =>
    unique(rulesOf(balancer).map(({ handler }) => handler)).flatMap((handler) => {
      const policy = policyFor(handler, asGke(balancer.profile), context);
      return policy && !policy.rules ? [{ ...policy, handler }] : [];
    }),
  );
  const sharers = [...groupBy(uses, ({ name }) => name).values()]
    .filter((same) => groupBy(same, ({ guards }) => guards.map(guardKey).sort().join()).size > 1)
    .flat();
  const unwaived = sharers.flatMap(({ handler, ...policy }) =>
    context.reportAndIsWaived(gkeFindings['cloud-armor-shared'], handler.origin, { detail: describeUse(policy) })
      ? []
      : handler,
  );
  return closeRules(plan, unwaived);
}

/** The Cloud Armor policies of one conversion. */
export class CloudArmor {
  private readonly uses = new Map<string, { readonly policy: ArmorPolicy; readonly handler: Handler }[]>();

  constructor(private readonly context: EmitContext) {}

  /** The name of the policy that a handler's Services must have. */
  nameFor(handler: Handler, profile: GkeProfile): string | undefined {
    const policy = policyFor(handler, profile, this.context);
    if (policy) append(this.uses, policy.name, { policy, handler });
    return policy?.name;
  }

  /** Those that were named since the last call. A policy that is written serves one namespace. */
  write(): void {
    for (const uses of this.uses.values()) {
      const [first] = uses;
      const handlers = uses.map(({ handler }) => handler);
      if (first?.policy.rules) this.create(first.policy, first.policy.rules, handlers);
      else
        for (const { policy, handler } of uses)
          this.context.report(gkeFindings['cloud-armor-existing'], handler.origin, { detail: describeUse(policy) });
    }
    this.uses.clear();
  }

  private create({ name, region }: ArmorPolicy, rules: readonly ArmorRule[], handlers: readonly Handler[]): void {
    const { context } = this;
    const apps = sortedBy(unique(handlers.map(({ app }) => app)), qualifiedName);
    for (const handler of handlers) this.reportRates(handler);
    if (context.settings.of(gkeSettings).cloudArmor === 'gcloud') {
      for (const [index, { origin }] of apps.entries()) {
        const detail = `policy ${name}${index === 0 ? `\n${gcloudCommands(name, rules, region)}` : ''}`;
        context.report(gkeFindings['cloud-armor-commands'], origin, { detail });
      }
      return;
    }
    const [group, kind] = securityPolicyKind;
    const head = metadata({ namespace: apps[0]?.namespace ?? '', name });
    const spec = securityPolicySpec(rules, region);
    context.add({ apiVersion: `${group}/v1beta1`, kind, metadata: head, spec }, originsOf(apps));
  }

  private reportRates({ guards, origin }: Handler): void {
    const strictest = strictestRate(guards);
    if (!strictest) return;
    const { count, intervalSec } = thresholdFor(strictest);
    for (const rate of guardsOfKind(guards, 'rate')) {
      if (rate.requests === count && rate.periodMs === intervalSec * 1000) continue;
      const detail = `the ${describeGuard(rate)} becomes ${count} in ${intervalSec}s`;
      this.context.report(gkeFindings['cloud-armor-rate-changed'], origin, { detail });
    }
  }
}
