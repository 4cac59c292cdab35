// The policies that refuse requests: WAF, JWT and client certificates.

import { inputFindings, type LiftContext } from '../../src/kit/dialect.ts';
import { type Guard, guardKey } from '../../src/kit/ir.ts';
import { Field, peek } from '../../src/kit/manifests.ts';
import type { Meaning } from '../../src/kit/tables.ts';
import type { InputGateway } from '../shared/gateway/hooks.ts';
import { isUnseenListener, rivalGuards } from '../shared/gateway/lift/ambiguous-policies.ts';
import { Policies, type PolicyTarget, unreadGuard } from '../shared/gateway/policies.ts';
import { wafGuard } from '../shared/microsoft/resources.ts';
import { readClientCheck } from './auth.ts';
import { mostSpecific, readWholeTarget, specOf, targetsOf } from './fields.ts';
import type { AzureProfile } from './profile.ts';
import { authPolicy, firewallPolicy, frontendTlsPolicy } from './table.ts';
import { azureGroup } from './vocabulary.ts';
import { firewallFields } from './waf.ts';

type Protection = Required<Pick<Meaning, 'guards' | 'extras'>>;

/** The policies of one kind. Their methods take targets from the most specific to the least. */
class GuardPolicies extends Policies<Protection> {
  /** What the policy that holds asks for. One that cannot be read is an unknown guard. */
  protection(targets: readonly PolicyTarget[]): Protection {
    const policy = mostSpecific(this, targets);
    return policy?.value ?? { guards: policy ? [unreadGuard(policy.object)] : [], extras: [] };
  }

  /** Of two policies on one target, either may hold. Only for AuthPolicy is the older documented to win. */
  rivals(targets: readonly PolicyTarget[]): Guard[] {
    const held = targets.map((target) => this.all(target)).find(({ length }) => length > 0) ?? [];
    return rivalGuards(held, ({ guards }) => guards.map(guardKey), held[0]?.object.manifest.kind === 'AuthPolicy');
  }
}

export function readGuardPolicies(profile: AzureProfile, context: LiftContext) {
  const of = ({ kind }: { kind: string }, read: (object: Field) => Protection) =>
    new GuardPolicies(context, [azureGroup, kind], read, guardTargets);
  return {
    firewalls: of(firewallPolicy, readFirewall),
    auth: of(authPolicy, (object) => readAuth(object, profile, context)),
    frontendTls: of(frontendTlsPolicy, (object) => readFrontendTls(object, context)),
  };
}

/** For a Gateway that is not in the input, the policies that guard listeners which a route may be on. */
export function onUnseenListeners(gateway: InputGateway, context: LiftContext): Guard[] {
  const mayGuard = (object: Field) =>
    guardTargets(object).some((target) => isUnseenListener(target, gateway, context)) &&
    (object.manifest.kind !== 'FrontendTLSPolicy' ||
      ['default', 'override'].some((block) => object.at('spec', block, 'verify').present));
  return (gateway.object ? [] : [firewallPolicy, authPolicy, frontendTlsPolicy])
    .flatMap(({ kind }) => context.objects(azureGroup, kind))
    .filter((manifest) => peek(manifest, mayGuard))
    .map((manifest) => unreadGuard(Field.root(manifest)));
}

/** Whether sections narrow a policy on a route is not documented, so it guards every rule. */
function guardTargets(object: Field): PolicyTarget[] {
  // A reference that is malformed still says what was to be guarded.
  if (!peek(object.manifest, targetsOf)) return [readWholeTarget(object.at('spec', 'targetRef'))];
  return targetsOf(object).map((target) => (target.kind === 'Gateway' ? target : { ...target, section: undefined }));
}

function readFirewall(origin: Field): Protection {
  const { id } = firewallFields.read(origin.get('spec'));
  return { guards: [wafGuard(id, origin)], extras: [] };
}

function readAuth(object: Field, profile: AzureProfile, context: LiftContext): Protection {
  if (!profile.hasPreviews)
    context.report(inputFindings['feature-unavailable'], object, { cause: `${profile.title} has no AuthPolicy.` });
  const read = authPolicy.read(object.get('spec'), context);
  // Such a policy is refused, and its target then denies all. Above all, it opts no route out of a broader one.
  // https://learn.microsoft.com/en-us/azure/application-gateway/for-containers/jwt-validation
  const target = object.at('spec', 'targetRef');
  const { namespace } = object.manifest;
  const isForeign = !!namespace && readWholeTarget(target).namespace !== namespace;
  if (isForeign || target.get('sectionNames').items().length > 0) {
    const cause = 'An AuthPolicy covers the whole of an object in its own namespace.';
    context.report(inputFindings['feature-unavailable'], target, { cause });
    return { ...read, guards: [...read.guards, unreadGuard(object)] };
  }
  // The kind is a preview, so a field that is unknown here may be a further check.
  return object.get('spec').leftovers().length > 0 ? { ...read, guards: [...read.guards, unreadGuard(object)] } : read;
}

function readFrontendTls(object: Field, context: LiftContext): Protection {
  const spec = specOf(object, context);
  const read = frontendTlsPolicy.read(spec, context);
  // A check under `override` has no effect, but it was meant, so it is safer kept.
  return read.guards.length > 0 ? read : { ...read, ...readClientCheck(spec.at('override', 'verify'), context) };
}
