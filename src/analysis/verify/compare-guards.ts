import { canonicalJson } from '../../base/json.ts';
import { type AddressSet, someAddress, subtract } from '../../ir/addresses.ts';
import type { Exposure } from '../../ir/exposure.ts';
import type { GuardKind } from '../../ir/guards.ts';
import {
  allowedAddresses,
  describeGuard,
  type Guard,
  type GuardOf,
  guardNouns,
  guardsOfKind,
  hasGuard,
  lackingGuards,
} from '../../ir/guards.ts';
import { manifestOf } from '../../source/origin.ts';
import type { Observations, Risk } from './mismatch.ts';

const describe = (guards: readonly Guard[]) => guards.map(describeGuard).join(', ') || 'no guard';

function mayBeSameCheck(old: GuardOf<'client-certificate'>, now: Guard): boolean {
  if (now.kind !== 'client-certificate' || `${old.names}` !== `${now.names}`) return false;
  return [...old.authorities, ...now.authorities].some(({ pem }) => pem === undefined);
}

const aGuard = (kind: GuardKind) => `${/^[aeiou]/.test(guardNouns[kind]) ? 'An' : 'A'} ${guardNouns[kind]}`;

export const newlyPrivate = `${aGuard('private-network')} is new.`;

/** A status or a name only suggests a private address, so a side without it may be private too, unless it is `public`. */
function isExposureUncertain(before: readonly Guard[], after: readonly Guard[], exposure?: Exposure): boolean {
  const [[old], [now]] = [guardsOfKind(before, 'private-network'), guardsOfKind(after, 'private-network')];
  if (!now) return !!old?.isInferred && exposure !== 'public';
  return !!now.isInferred && (!old?.isInferred || manifestOf(old.origin).kind !== manifestOf(now.origin).kind);
}

function tokenLocations(guards: readonly Guard[]): string {
  const providers = guardsOfKind(guards, 'jwt').flatMap((guard) => guard.providers);
  const lists = providers.flatMap(({ cookies, parameters }) => [cookies, parameters]);
  return canonicalJson(lists.filter((names) => names.length > 0));
}

/** Addresses are compared as sets, so every boundary is covered without a probe for each. */
export function compareGuards(
  before: readonly Guard[],
  after: readonly Guard[],
  seen: Observations,
  exposure?: Exposure,
): void {
  if (before.length === 0 && after.length === 0) return;
  if (hasGuard(before, 'jwt') && hasGuard(after, 'jwt') && tokenLocations(before) !== tokenLocations(after))
    seen.uncertainties.push('A token is looked for in other cookies or parameters.');
  const isUncertain = isExposureUncertain(before, after, exposure);
  if (isUncertain) seen.uncertainties.push('The input does not show whether both addresses are private.');
  const counts = ({ kind }: Guard) => !isUncertain || kind !== 'private-network';
  const removed = lackingGuards(before, after).filter(counts);
  const added = lackingGuards(after, before).filter(counts);
  const differ = (risk: Risk, cause: string, clients: AddressSet = allowedAddresses(before)) =>
    seen.mismatches.push({
      risk,
      aspect: 'guard',
      cause,
      client: someAddress(clients),
      change: { before: describe(before), after: describe(after) },
    });
  // A cloud policy may hold any allow list or rate limit, and the input does not show which.
  const [oldFirewall, newFirewall] = [guardsOfKind(removed, 'firewall')[0], guardsOfKind(added, 'firewall')[0]];
  if (newFirewall) seen.uncertainties.push('The rules of a cloud firewall policy are not in the manifests.');

  const [wasAllowed, isAllowed] = [allowedAddresses(before), allowedAddresses(after)];
  const [letIn, shutOut] = [subtract(isAllowed, wasAllowed), subtract(wasAllowed, isAllowed)];
  if (letIn.length > 0 && !newFirewall)
    differ('guard-removed', 'Clients that an allow list refused are let in.', letIn);
  if (shutOut.length > 0 && !oldFirewall)
    differ('traffic-dropped', 'An allow list refuses clients that were let in.', shutOut);

  for (const guard of removed) {
    if (guard.kind === 'address' || (newFirewall && (guard.kind === 'rate' || guard.kind === 'firewall'))) continue;
    const isNoLooser =
      guard.kind === 'rate' &&
      guardsOfKind(after, 'rate').some((rate) => rate.requests * guard.periodMs <= guard.requests * rate.periodMs);
    if (guard.kind === 'client-certificate' && added.some((other) => mayBeSameCheck(guard, other)))
      seen.uncertainties.push('The input does not show whether two CAs for client certificates are one.');
    else if (isNoLooser) differ('tuning', 'A rate limit is counted differently, and is no looser.');
    else differ('guard-removed', `${aGuard(guard.kind)} is ${hasGuard(added, guard.kind) ? 'changed' : 'gone'}.`);
  }
  for (const { kind } of added) {
    const isNew = kind !== 'address' && kind !== 'firewall' && !hasGuard(removed, kind);
    if (isNew && kind === 'trusted-proxy' && hasGuard(before, 'address'))
      differ('guard-removed', 'An allow list now believes what a proxy says of the client.');
    else if (isNew) differ(kind === 'rate' ? 'tuning' : 'traffic-dropped', `${aGuard(kind)} is new.`);
  }
}
