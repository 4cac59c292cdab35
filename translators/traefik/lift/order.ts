// From the routers of one port to a list in which the first match wins.

import { sameData, uniqueBy } from '../../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../../src/kit/dialect.ts';
import { type Guard, plainHandler, type Rule, serves } from '../../../src/kit/ir.ts';
import {
  describeMatch,
  hostContains,
  hostKey,
  intersectMatches,
  type Match,
  matchContains,
  matchesOverlap,
  matchesPattern,
  RuleIndex,
} from '../../../src/kit/matching.ts';
import { hostSet } from '../../shared/ingress/sites.ts';
import { traefikFindings } from '../findings.ts';
import { everything } from '../rules/terms.ts';
import type { Entry } from './place.ts';
import { providers, type Router } from './router.ts';

const isPassthrough = ({ handler }: Rule) => handler.action.kind === 'passthrough';

const strictnessOf = ({ handler: { action, guards } }: Rule) =>
  action.kind === 'redirect' || serves(action) ? guards.length : 1000;

const rank = ({ router }: Entry) => providers.indexOf(router.provider);

/** The pieces of one router keep their order. Of tied routers the stricter comes first. */
function byPriority(entries: readonly Entry[]): Entry[] {
  const strictness = new Map<Router, number>();
  for (const entry of entries)
    strictness.set(entry.router, Math.max(strictness.get(entry.router) ?? 0, strictnessOf(entry)));
  const own = ({ router }: Entry) => strictness.get(router) ?? 0;
  return entries.toSorted((a, b) => Math.sign(b.priority - a.priority) || rank(a) - rank(b) || own(b) - own(a));
}

/** A HostRegexp that no match can say holds for the hosts that other routers name. Broader rules may not take the rest. */
function withNamedHosts(entries: readonly Entry[], context: LiftContext): Entry[] {
  if (!entries.some(({ hostPattern }) => hostPattern)) return [...entries];
  const named = uniqueBy(
    entries.flatMap(({ match }) => (match.host.kind === 'exact' ? match.host : [])),
    hostKey,
  );
  const protecting: { match: Match; guard: Guard }[] = [];
  return entries.flatMap((entry) => {
    const { hostPattern, match, handler, router } = entry;
    if (!hostPattern) {
      const guards =
        match.host.kind === 'exact'
          ? []
          : protecting.filter((one) => matchesOverlap(one.match, match)).map(({ guard }) => guard);
      return guards.length > 0 ? { ...entry, handler: { ...handler, guards: [...handler.guards, ...guards] } } : entry;
    }
    const cause =
      'Its HostRegexp is no list of hosts and no wildcard, so it is kept only for the hosts that other rules name.';
    if (match.host.kind !== 'exact')
      context.report(traefikFindings['rule-not-modelled'], router.origin, { cause, detail: hostPattern });
    const guard: Guard = {
      kind: 'opaque',
      origin: router.origin,
      vocabulary: 'unreadable',
      name: 'earlier HostRegexp',
      value: hostPattern,
    };
    if (strictnessOf(entry) > 0) protecting.push({ match, guard });
    const hosts = named.filter((host) => hostContains(match.host, host) && matchesPattern(hostPattern, host.value));
    return hosts.map((host) => ({ ...entry, match: { ...match, host } }));
  });
}

/**
 * TLS goes to the HTTPS routers if one names its host, then to a passthrough that names it, then to HTTPS routers with no
 * Host(), and last to HostSNI(`*`): https://github.com/traefik/traefik/blob/v3.7.1/pkg/server/router/tcp/router.go
 */
function withPassthroughFirst(entries: readonly Entry[]): Entry[] {
  const terminating = entries.filter((entry) => !isPassthrough(entry));
  const named = hostSet(terminating.flatMap(({ namesHost, match }) => (namesHost ? match.host : [])));
  const takesAny = terminating.some(({ namesHost }) => !namesHost);
  const loses = ({ match: { host } }: Entry) => named.covering(host).length > 0 || (host.kind === 'any' && takesAny);
  const passing = entries.filter(isPassthrough);
  const first = passing
    .filter((entry) => !loses(entry))
    .map((entry) => ({
      ...entry,
      except: [...entry.except, ...named.overlapping(entry.match.host).map((host) => ({ ...everything, host }))],
    }));
  return [...first, ...terminating];
}

function reportUncertain(entry: Entry, later: readonly Entry[], context: LiftContext): void {
  const { router, handler, priority } = entry;
  const others = later.filter((other) => other.router.origin !== router.origin);
  const actsAlike = (other: Entry) =>
    other.handler.action.kind === 'redirect' &&
    sameData(other.handler.action, handler.action) &&
    sameData(other.rewrite, entry.rewrite);
  const isApart = (other: Entry) =>
    [entry, other].some((one) =>
      one.except.some((part) => [entry, other].some(({ match }) => matchContains(part, match))),
    );
  const tied = others.find(
    (other) => other.priority === priority && rank(other) === rank(entry) && !actsAlike(other) && !isApart(other),
  );
  if (tied)
    context.report(traefikFindings['priority-tie'], router.origin, {
      detail: `${describeMatch(entry.match)} and ${describeMatch(tied.match)}`,
    });
  const cause = 'Clients that its ClientIP does not match go on to a later rule. They are read as refused.';
  if (entry.testsClient && others.length > 0)
    context.report(traefikFindings['rule-not-modelled'], router.origin, { cause });
}

/** What a rule excludes goes where it would without the rule, so the later rules are repeated for it. */
function excluded(entry: Entry, later: RuleIndex<Entry>, context: LiftContext): Entry[] {
  const { origin, app } = entry.handler;
  const ending = (match: Match, kind: 'no-route' | 'deny'): Entry => ({
    ...entry,
    match,
    except: [],
    rewrite: undefined,
    handler: plainHandler(origin, app, { kind }),
  });
  const unmodelled = (match: Match) => {
    const cause = 'No match can say where the requests that it excludes go, so they are read as refused.';
    context.report(traefikFindings['rule-not-modelled'], entry.router.origin, { cause });
    return ending(match, 'deny');
  };
  return entry.except.flatMap((outside) => {
    if (!matchesOverlap(entry.match, outside)) return [];
    const part = intersectMatches(entry.match, outside);
    if (!part) return unmodelled(entry.match);
    const rules: Entry[] = [];
    for (const { rule } of later.overlapping(part)) {
      const match = intersectMatches(part, rule.match);
      if (!match || rules.length >= mostRepeats) return [...rules, unmodelled(part)];
      rules.push({ ...rule, match });
      if (matchContains(rule.match, part)) return rules;
    }
    return [...rules, ending(part, 'no-route')];
  });
}

const mostRepeats = 200;

export function inOrder(entries: readonly Entry[], context: LiftContext): Entry[] {
  const sorted = withPassthroughFirst(withNamedHosts(byPriority(entries), context));
  const kept = new Set(sorted.map(({ router }) => router));
  for (const { router } of entries.filter((entry) => isPassthrough(entry) && !kept.has(entry.router)))
    context.report(inputFindings['rule-shadowed'], router.origin, { detail: 'an HTTPS router takes its host' });
  const later = new RuleIndex<Entry>();
  const list: Entry[] = [];
  for (const entry of sorted.toReversed()) {
    const isRival = ({ rule }: { rule: Entry }) => !!entry.testsClient || rule.priority === entry.priority;
    const rivals = later.overlapping(entry.match, isRival).map(({ rule }) => rule);
    reportUncertain(
      entry,
      rivals.filter((rival) => isPassthrough(rival) === isPassthrough(entry)),
      context,
    );
    for (const one of [...excluded(entry, later, context), entry].reverse()) {
      later.add(one, -list.length);
      list.push(one);
    }
  }
  return list.reverse();
}
