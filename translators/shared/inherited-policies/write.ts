// Writes a rule's policy. One that came from the target gets its wording back, and a Gateway's stays on the Gateway.

import { canonicalJson, isObject, type JsonObject, sameData, unique } from '../../../src/kit/base.ts';
import { conversionFindings, type EmitContext, type Note } from '../../../src/kit/dialect.ts';
import {
  type Extra,
  encloses,
  type Guard,
  inSameObject,
  type Origin,
  parseServerUrl,
  serviceAt,
} from '../../../src/kit/ir.ts';
import { Writing } from '../../../src/kit/tables.ts';
import type { Owner } from '../gateway/apps.ts';
import { addObject } from '../gateway/emit/vendor-objects.ts';
import type { GrantWriter, Referent } from '../gateway/grants.ts';
import type { OutputGateway, OutputListener, WrittenRoute } from '../gateway/hooks.ts';
import { movesRoutes } from '../gateway/named-gateway.ts';
import { gatewayGroup } from '../gateway/profile.ts';
import type { PolicyKind } from './kind.ts';
import { merged } from './merging.ts';

/** With sorted keys, so that a block reads the same whether it was made or kept. */
const inOrder = (blocks: JsonObject): JsonObject => JSON.parse(canonicalJson(blocks));

function addPolicy(policy: PolicyKind, owner: Owner, target: JsonObject, spec: JsonObject, context: EmitContext): void {
  addObject(policy, owner, { targetRefs: [{ group: gatewayGroup, ...target }], ...spec }, context);
}

/** For a Gateway, or for one listener, which may be in a ListenerSet. */
export function addGatewayPolicy(
  policy: PolicyKind,
  gateway: OutputGateway,
  blocks: JsonObject | undefined,
  context: EmitContext,
  listener?: OutputListener,
): void {
  const { name } = gateway;
  const sectionName = listener?.name;
  const holder = listener?.set ? { kind: 'ListenerSet', name: listener.set } : { kind: 'Gateway', name };
  const owner = { ...gateway, name: sectionName ? `${name}-${sectionName}` : name };
  if (blocks) addPolicy(policy, owner, { ...holder, sectionName }, inOrder(blocks), context);
}

function referentOf(guard: Guard): Referent | undefined {
  if (guard.kind === 'basic-auth') return { group: '', kind: 'Secret', ...guard.secret };
  const url = guard.kind === 'external-auth' ? parseServerUrl(guard.url) : undefined;
  const server = url?.scheme === 'http' ? serviceAt(url.host) : undefined;
  return server && { group: '', kind: 'Service', ...server };
}

/** Writes those that `routePolicy` gave under the kind's name, with their grants. */
export function writePolicies(
  policy: PolicyKind,
  routes: readonly WrittenRoute[],
  grants: GrantWriter,
  context: EmitContext,
): void {
  for (const route of routes) {
    const { kind, namespace, name, app, handlers } = route;
    const spec = route.policy?.[policy.kind];
    if (!isObject(spec)) continue;
    addPolicy(policy, route, { kind, name }, spec, context);
    for (const guard of handlers.flatMap(({ guards }) => guards)) {
      const isWritten = policy.section.rows.some(({ at, carries }) => spec[at] && carries.includes(guard.kind));
      const referent = isWritten && referentOf(guard);
      if (referent) grants.require({ apiGroup: policy.group, kind: policy.kind, namespace }, referent, app);
    }
  }
}

/** Whether what a policy said at `origin` stays on the Gateway, and so is not written for the rule. */
function staysOnGateway(policy: PolicyKind, origin: Origin, { handler, context }: Writing): boolean {
  const layout = policy.layout.find(handler.extras);
  if (!layout?.value.inherits || movesRoutes(context.settings)) return false;
  return !layout.value.own || !inSameObject(layout.origin, origin);
}

/** The block, as it was written, that a guard which the IR cannot hold stands for. */
export function blockOf(policy: PolicyKind, guard: Guard, { handler }: Writing) {
  const blocks = guard.kind === 'opaque' ? policy.wording.all(handler.extras) : [];
  return blocks.find(({ origin }) => encloses(origin, guard.origin));
}

function wouldDangle({ access }: PolicyKind, block: Extra<{ key: string }>, { handler }: Writing): boolean {
  return !!access && block.namespace !== handler.app.namespace && !access.portable.includes(block.value.key);
}

/** Why a block that is a guard cannot be given back on the rule's own route. */
export function refusesMove(policy: PolicyKind, guard: Guard, writing: Writing): Note | undefined {
  if (policy.isForListeners && movesRoutes(writing.context.settings))
    return { cause: 'It belongs on a Gateway that routeshift does not write.' };
  const block = blockOf(policy, guard, writing);
  return block && wouldDangle(policy, block, writing) && !staysOnGateway(policy, guard.origin, writing)
    ? { cause: "Its policy would move to the route's namespace, away from the objects that it names." }
    : undefined;
}

/** What the rows write for a rule, with the blocks that were kept as written laid over it. */
export function blocksFor(policy: PolicyKind, writing: Writing): JsonObject {
  const { handler, context, backends } = writing;
  let wording: JsonObject = {};
  for (const extra of policy.wording.all(handler.extras)) {
    const block = context.claim(extra);
    if (!wouldDangle(policy, extra, writing) && !staysOnGateway(policy, extra.origin, writing))
      wording = merged(wording, { [block.key]: block.value });
  }
  // Traits that the rows leave alone come back with the wording, or with the Gateway's policy.
  for (const name of policy.layout.find(handler.extras)?.value.traits ?? [])
    for (const backend of backends) context.carry(backend, name);
  return inOrder({ ...policy.section.write(writing), ...wording });
}

/** A rule's own policy, less its target; nothing if it needs none. */
export function specFor(policy: PolicyKind, writing: Writing): JsonObject | undefined {
  const blocks = blocksFor(policy, writing);
  const isEmpty = Object.keys(blocks).length === 0;
  const layout = policy.layout.find(writing.handler.extras)?.value;
  if (!layout) return isEmpty ? undefined : blocks;
  const { own, mergeType } = layout;
  // Even an empty policy replaces the Gateway's.
  return own && { mergeType, ...Object.fromEntries(Object.entries(blocks).filter(([key]) => own.includes(key))) };
}

/** The policy that a listener had of its own in the source, which its rules remember. */
export function listenerSpec(
  policy: PolicyKind,
  { rules }: OutputListener,
  { profile }: OutputGateway,
  context: EmitContext,
) {
  const handlers = unique(rules.map(({ handler }) => handler)).filter(({ extras }) => extras.length > 0);
  const specs = handlers.map((handler) => specFor(policy, new Writing(handler, profile, context)));
  const cause = `Listeners that become one keep the ${policy.kind} of the first.`;
  for (const [index, { origin }] of handlers.entries())
    if (!sameData(specs[index], specs[0])) context.report(conversionFindings['setting-lost'], origin, { cause });
  return specs[0];
}
