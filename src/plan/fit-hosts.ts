// Fits all of a rule but its handler and its path.

import { onHost, withCopiesFor } from '../analysis/edit-rules.ts';
import { HostMap } from '../analysis/host-map.ts';
import { type Positioned, RuleIndex } from '../analysis/rule-index.ts';
import { append } from '../base/collections.ts';
import type { Note } from '../ir/finding-types.ts';
import {
  type Condition,
  describeMatch,
  type HostMatch,
  hostContains,
  hostKey,
  intersectMatches,
  isAnyPath,
} from '../ir/match.ts';
import { isUpgrade, type Rule, serves } from '../ir/model.ts';
import type { Code } from './fitting.ts';
import { regexConditions } from './path-forms.ts';
import type { RuleList } from './rule-list.ts';

/** `spent` counts the regex conditions of each host, which share a limit with its regex paths. */
function fitConditions(current: Positioned, list: RuleList, spent: Map<string, number>): Rule[] {
  const { match, handler } = current.rule;
  if (match.conditions.length === 0) return [current.rule];
  const { conditions: can, paths, title } = list.fitting.profile;
  const limit = paths.regex && paths.regex.perHost !== Infinity ? paths.regex : undefined;
  const needed = (spent.get(hostKey(match.host)) ?? 0) + regexConditions(match);
  const hasRoom = ({ value }: Condition) => !limit || (needed <= limit.perHost && value.length <= limit.length);
  const isWritable = (test: Condition) =>
    can[test.on] && (!test.regex || (can.regex && hasRoom(test))) && !can.problem?.(test, match);
  const lacking = match.conditions.find((condition) => !isWritable(condition));
  if (!lacking) {
    spent.set(hostKey(match.host), needed);
    return [current.rule];
  }
  const cause =
    can.problem?.(lacking, match) ??
    (limit && can[lacking.on] && can.regex
      ? `${title} takes ${limit.perHost} regexes for a host, of ${limit.length} characters.`
      : `${title} cannot match on a ${lacking.on}${can[lacking.on] ? ' by regex' : ''}.`);
  list.fitting.report('match-unsupported', handler.origin, { cause, detail: describeMatch(match) });
  return list.closeMissedUnlessWaived(current, match, (part) => ({
    ...part,
    conditions: part.conditions.filter(isWritable),
  }));
}

/** A redirect that the target lacks closes its rule. */
function fitRedirectScope(rule: Rule, { listener, fitting }: RuleList): Rule[] {
  const {
    redirects: { scope },
    httpsOnly,
    title,
  } = fitting.profile;
  const { match, handler } = rule;
  const upgrades = isUpgrade(rule) && listener.scheme === 'http';
  if (handler.action.kind !== 'redirect' || scope === 'any' || (scope === 'upgrade' && upgrades)) return [rule];
  if (upgrades && !httpsOnly) {
    const mustClose = fitting.reportAndMustClose('https-only-closed', handler.origin);
    return mustClose ? [{ match, handler: fitting.close(handler) }] : [];
  }
  const lack = scope === 'none' ? 'has no redirects' : 'only redirects HTTP to the same URL over HTTPS';
  fitting.report('redirect-unsupported', handler.origin, { cause: `${title} ${lack}.` });
  return [{ match, handler: upgrades ? fitting.close(handler) : fitting.closeUnwritable(handler) }];
}

/** A barrier only keeps requests from later rules, as a listener for `a.example.com` does from `*.example.com`. */
function fitBarrier({ rule, position }: Positioned, list: RuleList): Rule[] {
  const { fitting } = list;
  const { handler, match } = rule;
  const later = list.below(match, position).map((other) => other.rule);
  const staysAsItIs = ({ handler: { action }, match: { host, path, conditions } }: Rule) =>
    action.kind !== 'no-route' ||
    (isAnyPath(path) && conditions.length === 0 && host.kind !== 'any' && fitting.profile.actions.includes('no-route'));
  if (later.every((other) => other.handler.action.kind === 'no-route')) {
    // It is needless. Its requests meet nothing, or a broader barrier, which may have to become a closed rule.
    if (!later.every(staysAsItIs)) fitting.report('refusal-changed', handler.origin);
    return [];
  }
  // Where plain HTTP goes by virtual host, a listener with no route hides nothing.
  const isOwn = (other: Rule) =>
    hostKey(other.match.host) === hostKey(match.host) && other.handler.action.kind !== 'no-route';
  const hides =
    !fitting.profile.hostsIsolate ||
    list.listener.scheme !== 'http' ||
    list
      .index()
      .overlapping(match)
      .some((other) => isOwn(other.rule));
  if (staysAsItIs(rule) && hides) return [rule];
  // On a target where a namespace owns a host, the closed rule must sit beside the host's other rules.
  const near = list.index().overlapping(match);
  const app = (near.find((other) => isOwn(other.rule)) ?? near[0])?.rule.handler.app ?? handler.app;
  if (app !== handler.app) fitting.report('refusal-changed', app.origin);
  return [{ match, handler: fitting.closeAndReportRefusal({ ...handler, app }) }];
}

export class HostFitter {
  private readonly regexesByHost = new Map<string, number>();
  /** By the position of the rule that they go before. */
  private readonly closedBefore = new Map<number, Rule[]>();

  /** `unfitted` are the same rules, as they were before their handlers were fitted. */
  constructor(
    private readonly list: RuleList,
    private readonly unfitted: readonly Rule[],
  ) {}

  fitAll(): Rule[] {
    return this.list.rules.flatMap((rule, position) =>
      [...(this.closedBefore.get(position) ?? []), rule].flatMap((one) => this.fit({ rule: one, position })),
    );
  }

  private fit(current: Positioned): Rule[] {
    const { list } = this;
    const { position } = current;
    const before = this.unfitted[position]?.handler.action.kind;
    // Passthrough that was closed has no certificate to answer with, so it too can only stop a fall-through.
    const isBarrier =
      before === 'no-route' || (before === 'passthrough' && list.rules[position]?.handler.action.kind === 'error');
    return (isBarrier ? fitBarrier(current, list) : fitRedirectScope(current.rule, list))
      .flatMap((rule) => fitConditions({ rule, position }, list, this.regexesByHost))
      .flatMap((rule) => this.fitHost({ rule, position }));
  }

  private fitHost(current: Positioned): Rule[] {
    const { fitting } = this.list;
    const { rule } = current;
    const { host } = rule.match;
    const { hosts: can, title } = fitting.profile;
    const problem = can.problem?.(host);
    if (problem) return this.leaveOut(current, problem);
    const isWritable = ({ kind }: HostMatch) =>
      kind === 'exact' || kind === can.wildcard || (kind === 'any' && can.any);
    if (isWritable(host)) return [rule];
    const nearest = host.kind !== 'any' && can.wildcard ? { kind: can.wildcard, value: host.value } : undefined;
    if (nearest?.kind === 'many-labels') return this.widenWildcard(current, nearest);
    const report = (code: Code, note: Note) =>
      fitting.report(code, rule.handler.origin, { ...note, detail: describeMatch(rule.match) });
    const remedy = 'Name the host: --set "hosts.*=app.example.com".';
    if (nearest) report('match-narrowed', { cause: "The target's wildcard covers one label only." });
    else if (isUpgrade(rule))
      report('match-narrowed', { cause: 'Only the hosts that other rules name keep the redirect.' });
    else if (host.kind === 'any')
      report('match-unsupported', { cause: `${title} needs a host for every rule.`, remedy });
    else report('match-unsupported', { cause: `${title} takes no wildcard host, as it is set up.` });
    // The hosts that other rules name can still fall through to this one.
    const isLost = (other: HostMatch) => hostContains(host, other) && !(nearest && hostContains(nearest, other));
    const named = fitting.namedHosts().overlapping(host).filter(isWritable).filter(isLost);
    return [...named, ...(nearest ? [nearest] : [])].map((other) => onHost(rule, other));
  }

  /** The target cannot name the rule's host. What the rule protected is closed on the broader hosts that it would fall to. */
  private leaveOut(current: Positioned, cause: string): Rule[] {
    const { match, handler } = current.rule;
    const note = { cause, detail: describeMatch(match), remedy: 'Rename the host: --set hosts.OLD=NEW.' };
    const { fitting } = this.list;
    fitting.report('match-unsupported', handler.origin, note);
    if (!this.list.fallsToLaxer(current, match)) return [];
    if (!fitting.reportAndMustClose('fall-through-closed', handler.origin, { detail: note.detail })) return [];
    for (const { rule: later, position } of this.list.below(match, current.position)) {
      const { host } = later.match;
      if (fitting.profile.hosts.problem?.(host)) continue;
      fitting.reportWithheld(later, current.rule);
      const part = intersectMatches({ ...match, host }, later.match) ?? later.match;
      append(this.closedBefore, position, { match: part, handler: fitting.close(handler) });
    }
    return [];
  }

  /** On the target, `*.example.com` also takes `a.b.example.com`. */
  private widenWildcard(current: Positioned, wider: HostMatch): Rule[] {
    const { fitting, index } = this.list;
    const { match, handler } = current.rule;
    const widened = onHost(current.rule, wider);
    const isOutside = (host: HostMatch) => !hostContains(match.host, host);
    const takenOver = index().overlapping(widened.match, ({ rule }) => isOutside(rule.match.host));
    const cause = "The target's wildcard also covers hosts that are more than one label deep.";
    const note = { cause, detail: describeMatch(match) };
    fitting.report('match-widened', handler.origin, {
      ...note,
      explains: takenOver.length > 0 ? 'routing' : undefined,
    });
    // A barrier may be a closed rule by now.
    if (this.unfitted[current.position]?.handler.action.kind === 'no-route')
      for (const { rule } of takenOver) fitting.report('match-narrowed', rule.handler.origin, note);
    const named = fitting.namedHosts().overlapping(wider);
    const deeper = named.filter((host) => host.kind === 'exact' && isOutside(host));
    return [...deeper.flatMap((host) => this.keepApart(current, host)), widened];
  }

  /** Rules to put before a widened wildcard, so that the requests for a deeper `host` still go where they went. */
  private keepApart({ rule, position }: Positioned, host: HostMatch): Rule[] {
    const { list } = this;
    const part = { ...rule.match, host };
    if (list.index().shadowing(part, position)) return [];
    const restored = list.below(part, position).flatMap((later) => {
      const match = intersectMatches(part, later.rule.match);
      return match ? this.fit({ rule: { ...later.rule, match }, position: later.position }) : [];
    });
    if (list.index().containing(part).length > 0 || !serves(rule.handler.action)) return restored;
    return [...restored, { match: part, handler: list.fitting.closeAndReportRefusal(rule.handler) }];
  }
}

/** On a target with virtual hosts, `a.example.com` gets its own copy of each rule for `*.example.com` that it can fall to. */
export function repeatForHosts(rules: readonly Rule[]): readonly Rule[] {
  const isRouted = ({ handler }: Rule) => handler.action.kind !== 'passthrough' && handler.action.kind !== 'no-route';
  const isBroad = (rule: Rule) => rule.match.host.kind !== 'exact' && isRouted(rule);
  if (!rules.some(isBroad)) return rules;
  const [hosts, index] = [new HostMap<{ host: HostMatch }>(), new RuleIndex(rules)];
  for (const { match } of rules.filter(isRouted)) hosts.at(match.host, () => match);
  return rules.flatMap((rule, position) => {
    const canFall = ({ host }: { host: HostMatch }) => !index.shadowing({ ...rule.match, host }, position);
    return isBroad(rule) ? withCopiesFor(hosts.overlapping(rule.match.host).filter(canFall), rule) : rule;
  });
}
