import { corsWidens } from '../../ir/cors.ts';
import { endpointKey, sameEndpoint } from '../../ir/endpoints.ts';
import { trustKeys } from '../../ir/guards.ts';
import { editKey, type HeaderEdit, netEdits } from '../../ir/headers.ts';
import { type Backend, backendsOf, type Handler, isUsable } from '../../ir/model.ts';
import { qualifiedName } from '../../source/manifest.ts';
import { errorShare, sharesOf } from '../simulate/outcome.ts';
import { describeTrait, traitDiffers, traitNames, traitNoun } from '../trait-comparison.ts';
import { type Circumstances, type Observations, targetChanged } from './mismatch.ts';
import { differingExtras } from './unmodelled.ts';

function compareTls({ tls: before }: Backend, { tls: after }: Backend, seen: Observations): void {
  const { mismatches, uncertainties } = seen;
  const weakened = (cause: string) =>
    mismatches.push({ risk: 'tls-weakened', aspect: 'tls', cause, origin: before?.origin });
  if (!before || !after) {
    if (before) weakened('The connection to the backend is no longer encrypted.');
    if (after) mismatches.push(targetChanged('tls', 'The backend is now spoken to over TLS.'));
    return;
  }
  const [old, now] = [before.verify, after.verify];
  if (!now) {
    if (old) weakened("The backend's certificate is no longer checked.");
    return;
  }
  const trusts = (verify: typeof now) => trustKeys(verify.authorities).join();
  const trustsPublic = (verify: typeof now) => verify.authorities.some(({ kind }) => kind === 'system');
  const isShown = (verify: typeof now) => verify.authorities.every(({ pem }) => pem !== undefined);
  const [isOtherName, isOtherCa] = [`${old?.names}` !== `${now.names}`, !old || trusts(old) !== trusts(now)];
  if (old && trustsPublic(now) && !trustsPublic(old)) weakened('Any public CA may now vouch for the backend.');
  else if (old?.names.length && now.names.length === 0)
    weakened("The name in the backend's certificate is no longer checked.");
  else if (old && ((old.names.length > 0 && isOtherName) || (isShown(old) && isShown(now) && isOtherCa))) {
    const cause = "The backend's certificate is checked against another CA or name.";
    mismatches.push({ risk: 'tuning', aspect: 'tls', cause, origin: before.origin });
  } else if (isOtherCa || isOtherName) {
    uncertainties.push("The input does not show whether a backend's certificate passes the new check.");
  }
}

export function editKeys(own: readonly HeaderEdit[], backend: readonly HeaderEdit[] = []): string[] {
  if (own.length + backend.length === 0) return [];
  const net = netEdits([...own, ...backend]);
  return net.map(editKey).sort();
}

/** Compares how two handlers reach the same pods. */
function compareEdge(
  before: Handler,
  after: Handler,
  old: Backend,
  now: Backend,
  { cluster, isOneDialect }: Circumstances,
  seen: Observations,
): void {
  compareTls(old, now, seen);
  const [oldName, newName] = [old.tls?.serverName, now.tls?.serverName];
  if (old.tls && now.tls && oldName !== newName && (isOneDialect || (oldName && newName)))
    seen.uncertainties.push(
      'The backend is asked for another server name, and the input does not show that it answers alike.',
    );
  seen.unmodelled.push(...differingExtras(old.extras, now.extras, isOneDialect));
  if (!old.protocol !== !now.protocol)
    seen.mismatches.push(targetChanged('routing', 'The backend is spoken to in another version of HTTP.'));
  for (const direction of ['requestHeaders', 'responseHeaders'] as const) {
    // Another platform's proxy sets headers of its own, which matter only where the source edited them.
    const edited = new Set(before[direction].map(({ name }) => name.toLowerCase()));
    const edits = after[direction].filter(
      ({ isDefault, name }) => isOneDialect || !isDefault || edited.has(name.toLowerCase()),
    );
    const [was, is] = [editKeys(before[direction], old[direction]), editKeys(edits, now[direction])];
    if (was.join('\n') === is.join('\n')) continue;
    // Names only: a header's value may be a credential.
    const only = (keys: string[], others: string[]) =>
      keys
        .filter((key) => !others.includes(key))
        .map((key) => key.split(' ', 2).join(' '))
        .join(', ') || 'no edit';
    const cause = `${direction === 'requestHeaders' ? 'Request' : 'Response'} headers are edited differently.`;
    const defaults = before[direction].filter(({ isDefault }) => isDefault).map(({ name }) => name.toLowerCase());
    const isWritten = (key: string) => !defaults.includes(key.split(' ')[1] ?? '');
    const isTuning = was.filter(isWritten).join('\n') === is.filter(isWritten).join('\n');
    seen.mismatches.push({
      risk: isTuning ? 'tuning' : 'target-changed',
      aspect: 'headers',
      cause: isTuning ? 'A header that the proxy sets by itself differs.' : cause,
      change: { before: only(was, is), after: only(is, was) },
    });
  }
  const pods = { port: old.podPort, readiness: cluster.readiness(old)?.check };
  for (const name of traitNames) {
    if (!traitDiffers(name, old.traits, now.traits, pods)) continue;
    const change = { before: describeTrait(name, old.traits), after: describeTrait(name, now.traits) };
    const widens = name === 'cors' && corsWidens(old.traits.cors?.value, now.traits.cors?.value);
    seen.mismatches.push({
      risk: widens ? 'guard-removed' : 'tuning',
      aspect: name === 'timeout' && old.traits.timeout?.value.ms === now.traits.timeout?.value.ms ? 'deadline' : name,
      cause: widens ? 'Pages of other origins may read more than they could.' : `The ${traitNoun(name)} differs.`,
      change,
      origin: old.traits[name]?.origin ?? old.origin,
    });
  }
}

function sameShares(before: readonly Backend[], after: readonly Backend[]): boolean {
  const isNear = (a: number, b: number) => Math.abs(a - b) < 1e-9;
  const [first, second] = [before[0], after[0]];
  if (first && second && before.length + after.length === 2) return sameEndpoint(first, second) !== false;
  const [old, now] = [sharesOf(before, endpointKey), sharesOf(after, endpointKey)];
  return (
    old.length === now.length &&
    isNear(errorShare(before), errorShare(after)) &&
    old.every(({ backend, share }) =>
      now.some((other) => sameEndpoint(backend, other.backend) !== false && isNear(share, other.share)),
    )
  );
}

/** For two handlers that both serve. */
export function compareBackends(before: Handler, after: Handler, around: Circumstances, seen: Observations): void {
  const [old, now] = [backendsOf(before.action), backendsOf(after.action)];
  if (!sameShares(old, now))
    seen.mismatches.push(
      targetChanged('routing', 'Requests go to other backends, or in other shares.', podChange(old, now)),
    );
  const usable = now.filter(isUsable);
  for (const backend of old.filter(isUsable)) {
    const twins = usable.filter((other) => sameEndpoint(backend, other) !== false);
    const twin = twins.find(({ name }) => name === backend.name) ?? twins[0];
    if (twin && sameEndpoint(backend, twin) === undefined)
      seen.uncertainties.push("The input does not show whether two ways of naming a Service's port agree.");
    if (twin) compareEdge(before, after, backend, twin, around, seen);
    else {
      // Moving to the same Service's plain port is how TLS to a backend usually gets lost.
      const sameService = usable.find((other) => qualifiedName(other) === qualifiedName(backend));
      if (sameService && backend.tls) compareTls(backend, sameService, seen);
    }
  }
}

/** An edit to a Service leaves its name and port alike in both outcomes, so the pods are spelled out. */
function podChange(before: readonly Backend[], after: readonly Backend[]) {
  const pods = ({ service, podPort }: Backend) =>
    `pods ${Object.entries(service?.selector ?? {}).map((pair) => pair.join('='))} on port ${podPort ?? '?'}`;
  const names = (backends: readonly Backend[]) => backends.map(({ name, port }) => `${name}:${port}`).join();
  const change = { before: before.map(pods).join('; '), after: after.map(pods).join('; ') };
  return names(before) === names(after) && change.before !== change.after ? change : undefined;
}
