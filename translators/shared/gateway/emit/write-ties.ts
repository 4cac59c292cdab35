// When two rules match equally well, Gateway API picks the older route, then the first by name, then a route's first rule.
// This orders rules and names routes so that the source's winner still wins.
// https://github.com/kubernetes-sigs/gateway-api/blob/main/apis/v1/httproute_types.go

import { append, type JsonObject, remember } from '../../../../src/kit/base.ts';
import { conversionFindings, type EmitContext } from '../../../../src/kit/dialect.ts';
import { isSafeLoss, type Origin, type Rule } from '../../../../src/kit/ir.ts';
import { anyHost, describeMatch, hostKey, matchKey } from '../../../../src/kit/matching.ts';
import { gatewayFindings } from '../findings.ts';
import type { ParentLink } from './attachments.ts';
import type { RouteGroup } from './route-groups.ts';

export interface PendingRule {
  readonly rule: Rule;
  readonly written: JsonObject;
  /** Further rules with its matches, which must come right after it. */
  readonly followers?: readonly JsonObject[];
}

/** One route object, before it is written. */
export interface PendingRoute {
  readonly group: RouteGroup;
  readonly name: string;
  readonly hosts: RouteGroup['hosts'];
  readonly parents: readonly ParentLink[];
  readonly rules: readonly PendingRule[];
}

/** One tied rule, whatever its host and listener. */
interface Contender {
  readonly beats: Set<Contender>;
  readonly losesTo: Set<Contender>;
  /** From 1, and higher than that of any rule that beats it. */
  rank: number;
}

const namespaceOf = ({ group }: PendingRoute) => group.app.namespace;

function shareRequests(a: PendingRoute, b: PendingRoute): boolean {
  return (
    a.hosts.some((host) => b.hosts.some((other) => hostKey(host) === hostKey(other))) &&
    a.parents.some(({ gateway, port }) => b.parents.some((other) => other.gateway === gateway && other.port === port))
  );
}

export class Ties {
  private readonly byOrigin = new Map<Origin, Map<string, Contender>>();

  constructor(rules: Iterable<Rule>) {
    const known = new Map<Rule, Contender>();
    const enter = (rule: Rule) => remember(known, rule, () => this.enter(rule));
    for (const rule of rules) {
      for (const low of rule.winsTies?.map(enter) ?? []) {
        enter(rule).beats.add(low);
        low.losesTo.add(enter(rule));
      }
    }
    this.assignRanks(new Set(known.values()));
  }

  /** 0 for a rule that is in no tie. */
  rankOf(rule: Rule): number {
    return this.find(rule)?.rank ?? 0;
  }

  /** The routes, with tied rules in routes whose names have the rules' order. That is also the order of the output. */
  arrange(pending: readonly PendingRoute[], context: EmitContext): readonly PendingRoute[] {
    if (this.byOrigin.size === 0) return pending;
    const misplaced = new Set<Contender>();
    for (const { contender, from, to } of this.acrossRoutes(pending))
      if (namespaceOf(from) === namespaceOf(to) && from.name > to.name) misplaced.add(contender);
    // A route that is renamed changes its rank against every rival.
    for (const { beats, losesTo } of misplaced) for (const rival of [...beats, ...losesTo]) misplaced.add(rival);
    const named = pending.flatMap((route) => this.numbered(route, misplaced, context));

    const closed = new Set<PendingRule>();
    const reported = new Set<PendingRule>();
    for (const { high, low } of this.acrossRoutes(named)) {
      if (!isSafeLoss(high.rule, low.rule)) {
        closed.add(low);
        context.report(conversionFindings['order-lost'], low.rule.handler.origin, {
          cause: 'It is closed, since as the older route it would take requests from a guarded rule.',
          detail: `${describeMatch(low.rule.match)} ties with ${describeMatch(high.rule.match)}`,
        });
      } else reported.add(high).add(low);
    }
    for (const { rule } of reported) context.report(gatewayFindings['routes-tie'], rule.handler.origin);
    const close = ({ rule, written: { name, matches } }: PendingRule) => ({ rule, written: { name, matches } });
    return named.map((route) => ({
      ...route,
      rules: route.rules.map((rule) => (closed.has(rule) ? close(rule) : rule)),
    }));
  }

  private static keyOf({ match }: Rule): string {
    return matchKey({ ...match, host: anyHost });
  }

  private find(rule: Rule): Contender | undefined {
    return this.byOrigin.get(rule.handler.origin)?.get(Ties.keyOf(rule));
  }

  private enter(rule: Rule): Contender {
    const ofOrigin = remember(this.byOrigin, rule.handler.origin, () => new Map<string, Contender>());
    return remember(ofOrigin, Ties.keyOf(rule), () => ({ beats: new Set(), losesTo: new Set(), rank: 1 }));
  }

  private assignRanks(all: ReadonlySet<Contender>): void {
    const waiting = new Map([...all].map((contender) => [contender, contender.losesTo.size]));
    const ranked = [...all].filter(({ losesTo }) => losesTo.size === 0);
    for (const { beats, rank } of ranked) {
      for (const low of beats) {
        low.rank = Math.max(low.rank, rank + 1);
        const left = (waiting.get(low) ?? 0) - 1;
        waiting.set(low, left);
        if (left === 0) ranked.push(low);
      }
    }
  }

  /** Each tie between rules of two routes. */
  private *acrossRoutes(pending: readonly PendingRoute[]) {
    const homes = new Map<Contender, [PendingRule, PendingRoute][]>();
    for (const route of pending) {
      for (const entry of route.rules) {
        const contender = this.find(entry.rule);
        if (contender) append(homes, contender, [entry, route]);
      }
    }
    for (const [contender, own] of homes) {
      for (const [low, to] of [...contender.beats].flatMap((rival) => homes.get(rival) ?? [])) {
        for (const [high, from] of own)
          if (from !== to && shareRequests(from, to)) yield { contender, high, low, from, to };
      }
    }
  }

  /** Takes the misplaced rules out of a route, each into one that is named for its rank. */
  private numbered(
    route: PendingRoute,
    misplaced: ReadonlySet<Contender | undefined>,
    context: EmitContext,
  ): PendingRoute[] {
    const { app, kind, links } = route.group;
    const moves = ({ rule }: PendingRule) => misplaced.has(this.find(rule));
    const own = route.rules.filter(moves).map((entry) => {
      const wanted = `order-${String(this.rankOf(entry.rule)).padStart(4, '0')}-${app.name}`;
      const name = context.names.derived(kind, app.namespace, wanted, links[0]?.gateway.profile.features.nameLength);
      return { ...route, name, rules: [entry] };
    });
    const rest = route.rules.filter((entry) => !moves(entry));
    return rest.length > 0 || own.length === 0 ? [{ ...route, rules: rest }, ...own] : own;
  }
}
