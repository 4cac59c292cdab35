// An allow list is the source ranges of the load balancer where all its rules have it. Otherwise it is several rules.

import { chunks, groupBy } from '../../../src/kit/base.ts';
import type { EmitContext, PlannedBalancer } from '../../../src/kit/dialect.ts';
import {
  allowedAddresses,
  complement,
  everyIpv4,
  type Guard,
  guardKey,
  guardsOfKind,
  inSameObject,
  type Rule,
  rulesOf,
  subtract,
  toCidrs,
} from '../../../src/kit/ir.ts';
import { gatewaySettings } from '../../shared/gateway/settings.ts';
import { answers } from '../actions.ts';
import { most, valuesOf } from '../patterns.ts';
import { albSettings } from '../settings.ts';
import { classes, extras } from '../vocabulary.ts';
import { ClassConfig } from './class-config.ts';
import { needsOf } from './frontend.ts';

/** A security group's default quota of inbound rules. Each range takes one on each port. */
const securityGroupRules = 60;

/** The allow list that the security group can hold: one that the source also has before all its rules. */
export function commonList(balancer: PlannedBalancer, context: EmitContext): Guard | undefined {
  if (balancer.assumed || context.settings.of(gatewaySettings).attachTo) return undefined;
  const handlers = rulesOf(balancer)
    .filter(answers)
    .map(({ handler }) => handler);
  const source = extras.ownBalancer.find(balancer.extras);
  const chosen = context.settings.of(albSettings).class;
  const className = balancer.exposure === 'private' ? classes.private : (chosen ?? classes.public);
  if (source?.value !== 'Gateway' && new ClassConfig(className, context).hasSecurityGroup) return undefined;
  const held = new Set(extras.hasSourceRanges.all(balancer.extras).map(({ origin }) => origin));
  const hasGroups = handlers.some((handler) => needsOf(handler, context).some(({ slot }) => slot === 'network'));
  const uses = handlers.flatMap((handler) =>
    guardsOfKind(handler.guards, 'address')
      .filter(({ origin }) => (source ? held.has(origin) : !inSameObject(origin, handler.origin)))
      .map((guard) => ({ guard, handler })),
  );
  const lists = groupBy(uses, ({ guard }) => guardKey(guard)).values();
  const { guard } =
    [...lists].find((same) => new Set(same.map(({ handler }) => handler)).size === new Set(handlers).size)?.[0] ?? {};
  if (!guard || hasGroups) return undefined;
  const fits = source || toCidrs(guard.allowed).length * balancer.listeners.length <= securityGroupRules;
  return fits && subtract([everyIpv4], guard.allowed).length > 0 ? guard : undefined;
}

/** One rule of a run. The first that a client meets decides. */
export interface Step {
  readonly ranges?: string[];
  readonly admits: boolean;
}

/** A route holds 16 rules, and a run must stay in one. */
const longestRun = 16;

/** The run that stands for rules with one handler, by the clients that it admits or those that it refuses. Nothing if none fits. */
export function stepsOf(rules: readonly Rule[]): Step[] | undefined {
  const allowed = allowedAddresses(rules[0]?.handler.guards ?? []);
  const [admitted, refused] = [toCidrs(allowed), toCidrs(complement(allowed))];
  if (refused.length === 0) return [{ admits: true }];
  const room = Math.min(most.valuesOfCondition, ...rules.map(({ match }) => most.values - valuesOf(match)));
  const admits = admitted.length <= refused.length;
  const listed = admits ? admitted : refused;
  if (listed.length > Math.max(room, 0) * (longestRun - 1)) return undefined;
  return [...chunks(listed, Math.max(room, 1)).map((ranges) => ({ ranges, admits })), { admits: !admits }];
}
