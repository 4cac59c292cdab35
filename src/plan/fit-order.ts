// A target ranks rules by its own criteria, and cannot be told an order. Say the source tries `/` with a header `a`
// before `/api`, and the target prefers the longer path: this pass adds `/api` with that header, for the first rule's
// backend. Throughout, `high` is the rule that must win and `low` one that must lose to it.

import { onHost } from '../analysis/edit-rules.ts';
import { type Positioned, RuleIndex } from '../analysis/rule-index.ts';
import { isSafeLoss } from '../analysis/strictness.ts';
import { addIfNew, append, uniqueBy } from '../base/collections.ts';
import { sameData } from '../base/json.ts';
import {
  describeMatch,
  hostContains,
  intersectHosts,
  intersectMatches,
  type Match,
  matchContains,
  matchKey,
  type PathMatch,
} from '../ir/match.ts';
import type { Listener, Rule } from '../ir/model.ts';
import { compareRank } from '../ir/ranking.ts';
import { padding } from '../ir/regex/pattern.ts';
import type { Origin } from '../source/origin.ts';
import { fitRewrite } from './fit-rewrite.ts';
import type { Fitting } from './fitting.ts';
import { regexForm } from './path-forms.ts';
import { dropsBackendTls } from './rule-list.ts';
import { servedInClear, unfittedForm } from './source-view.ts';
import { canPrecede, crowdedRules, movedBefore } from './ties.ts';

const onPath = (rule: Rule, path: PathMatch): Rule => ({ ...rule, match: { ...rule.match, path } });

function asRegexRules(rule: Rule, { profile }: Fitting): Rule[] | undefined {
  const form = regexForm(rule.match.path, rule.rewrite, profile);
  return form?.pieces.map(({ path, rewrite }) => ({ ...onPath(rule, path), rewrite }));
}

/** For a target that prefers the longer regex: the same regex, made longer than the rival's path. */
function paddedPast(rule: Rule, rival: Rule): Rule {
  const { kind, value } = rule.match.path;
  const missing = rival.match.path.value.length + 1 - value.length;
  if (kind !== 'regex' || missing <= 0) return rule;
  return onPath(rule, { kind, value: value + padding.repeat(Math.ceil(missing / padding.length)) });
}

/** A target may count the length of a regex in its own spelling, which is longer by at most so many paddings. */
const sparePaddings = 8;

function paddedUntil(wins: (rule: Rule) => boolean, rule: Rule, rival: Rule): Rule {
  let padded = paddedPast(rule, rival);
  for (let spent = 0; spent < sparePaddings && !wins(padded) && padded.match.path.kind === 'regex'; spent++)
    padded = onPath(padded, { kind: 'regex', value: padded.match.path.value + padding });
  return padded;
}

/** Rules that give `high` its share of the overlap with `low`, and that the target ranks above `low`. */
function overrides(high: Rule, low: Rule, fitting: Fitting): Rule[] | undefined {
  const { ranking, rewrites, paths } = fitting.profile;
  const wins = (rule: Rule) => compareRank(ranking, rule, low) < 0;
  // Two regexes have no intersection that RE2 can write, so `high` keeps its own path.
  const match: Match | undefined =
    intersectMatches(high.match, low.match) ?? intersectMatches(high.match, { ...low.match, path: high.match.path });
  if (!match) return undefined;
  const fitted = fitRewrite(match.path, high.rewrite, rewrites);
  const plain = fitted && { ...high, match, rewrite: fitted.rewrite };
  if (plain && wins(plain)) return [plain];
  const longer = asRegexRules({ ...high, match }, fitting)?.map((rule) =>
    wins(rule) ? rule : paddedUntil(wins, rule, low),
  );
  return longer?.every((rule) => wins(rule) && paths.regex && rule.match.path.value.length <= paths.regex.length)
    ? longer
    : undefined;
}

/** Where a prefix outranks any regex, a prefix that must lose to one is written as a regex too. */
function demotePrefixes(rules: readonly Rule[], fitting: Fitting): Rule[] {
  const regexes = new RuleIndex();
  const beatsAnyRegex = (low: Rule, high: Rule) => {
    const host = intersectHosts(high.match.host, low.match.host) ?? high.match.host;
    const conditions = [...high.match.conditions, ...low.match.conditions];
    const best = paddedPast({ ...high, match: { ...high.match, host, conditions } }, low);
    return compareRank(fitting.profile.ranking, low, best) <= 0 && !matchContains(high.match, low.match);
  };
  return rules.flatMap((rule, position) => {
    const mustYield =
      rule.match.path.kind !== 'regex' &&
      regexes.overlapping(rule.match).some((high) => beatsAnyRegex(rule, high.rule));
    const written = (mustYield && asRegexRules(rule, fitting)) || [rule];
    for (const piece of written) if (piece.match.path.kind === 'regex') regexes.add(piece, position);
    return written;
  });
}

/** What it takes for a rule to beat its rivals: the later rules that the target would not rank below it. */
interface Promotion {
  /** Rules for its overlaps with them. */
  readonly added: Rule[];
  /** For the rule itself, or an added one: the rivals that it is to beat by the target's tie-break. */
  readonly ties: Map<Rule, Rule[]>;
  readonly unbeaten: Rule[];
}

/** So many rules may always be added for one, however few its rivals. */
const fewRules = 8;

class Order {
  private readonly index = new RuleIndex();
  private readonly kept = new Set<Rule>();
  /** The rules that stand for an overlap, and have more conditions than the rule that they came from. */
  private readonly combined = new Set<Rule>();
  /** Where giving up on some combinations has been reported. */
  private readonly cutShort = new Set<Origin>();
  private count = 0;

  constructor(
    private readonly crowded: Set<Rule>,
    private readonly listener: Listener,
    private readonly fitting: Fitting,
  ) {}

  get rules(): Rule[] {
    return [...this.kept].reverse();
  }

  putFirst(high: Rule): void {
    const rivals: Rule[] = [];
    for (const { rule: low } of this.index.overlapping(high.match, ({ rule }) => this.kept.has(rule))) {
      if (matchContains(high.match, low.match)) this.kept.delete(low);
      else if ((this.compare(high, low) >= 0 || this.isInDoubt(high, low)) && !actsAlike(high, low)) rivals.push(low);
    }
    if (rivals.length === 0) this.keep(high);
    else this.promote(high, this.fullPromotion(high, rivals) ?? this.partialPromotion(high, rivals));
  }

  private compare(a: Rule, b: Rule): number {
    return compareRank(this.fitting.profile.ranking, a, b);
  }

  /** Whether `low` protects a host within `high`'s, on a target that may rank it first for that. */
  private isInDoubt(high: Rule, low: Rule): boolean {
    const { host } = high.match;
    const isWithin = () => host.kind !== 'any' && !hostContains(low.match.host, host);
    return !!this.fitting.profile.mayRankHostsFirst && isWithin() && !isSafeLoss(low, high);
  }

  /** Whether `low` would serve requests of `high` with less protection, or without their HTTPS. */
  private isOpenedBy(high: Rule, low: Rule): boolean {
    const { fitting, listener } = this;
    if ((fitting.protects(high) && !isSafeLoss(high, low)) || dropsBackendTls(low, high, fitting)) return true;
    return (
      servedInClear(unfittedForm(high, high.match, listener, fitting), high.match, low, listener, fitting).length > 0
    );
  }

  /** Closes `low`, and only on `high`'s host if the target ranks that first. */
  private closeAgainst(high: Rule, low: Rule): void {
    const part = onHost(low, intersectHosts(high.match.host, low.match.host) ?? low.match.host);
    if (this.compare(part, low) >= 0) return void this.close(low);
    const isTaken = ({ rule }: Positioned) => this.kept.has(rule) && this.compare(rule, low) < 0;
    if (!this.index.containing(part.match).some(isTaken)) this.close(part);
  }

  private keep(rule: Rule): void {
    this.index.add(rule, -this.count++);
    this.kept.add(rule);
  }

  private close(rule: Rule): Rule {
    const closed = { match: rule.match, handler: this.fitting.close(rule.handler) };
    this.kept.delete(rule);
    this.keep(closed);
    return closed;
  }

  private isTie(high: Rule, low: Rule): boolean {
    const { breaksTies } = this.fitting.profile;
    return !!breaksTies && this.compare(high, low) === 0 && high.match.path.value === low.match.path.value;
  }

  /** Whether the tie-break may decide. It goes by age, which depends on how the output is applied, so no guard may rely on it. */
  private canLeaveToTieBreak(high: Rule, low: Rule, passed: ReadonlySet<string>): boolean {
    return this.isTie(high, low) && isSafeLoss(high, low) && canPrecede(high, low, passed);
  }

  /** It stops short once it has added more than `most` rules. */
  private promotion(high: Rule, rivals: readonly Rule[], most: number): Promotion {
    const promotion: Promotion = { added: [], ties: new Map(), unbeaten: [] };
    const passed = new Set<string>();
    const isCrowded = this.crowded.has(high) || rivals.some((low) => this.crowded.has(low));
    // The weakest first, so that a rule which is added against one can stand against the stronger too.
    for (const low of isCrowded ? rivals.toSorted((a, b) => this.compare(b, a)) : rivals) {
      const shared = isCrowded ? intersectMatches(high.match, low.match) : undefined;
      const takers = shared ? [high, ...promotion.added.filter(({ match }) => matchContains(match, shared))] : [];
      if (takers.some((rule) => this.compare(rule, low) < 0)) continue;
      const equal = takers.find((rule) => this.canLeaveToTieBreak(rule, low, passed));
      const needed = equal ? undefined : overrides(high, low, this.fitting);
      // Where no match can say the overlap, a tie within one app is as good: the first rule of an object wins.
      const isOwnTie = this.isTie(high, low) && high.handler.app === low.handler.app;
      if (needed) promotion.added.push(...needed);
      else if (equal || isOwnTie || this.canLeaveToTieBreak(high, low, passed)) {
        append(promotion.ties, equal ?? high, low);
        passed.add(low.handler.app.namespace);
      } else promotion.unbeaten.push(low);
      if (promotion.added.length > most) break;
    }
    return promotion;
  }

  /** Rules on N different headers have 2^N overlaps, so this gives nothing if more than a few for each rival are needed. */
  private fullPromotion(high: Rule, rivals: readonly Rule[]): Promotion | undefined {
    if (!rivals.some((low) => this.combined.has(low))) return this.promotion(high, rivals, Infinity);
    const origins = new Set(rivals.map(({ handler }) => handler.origin)).size;
    const plain = rivals.filter((low) => !this.combined.has(low)).length;
    const most = Math.max(fewRules, plain + 2 * origins);
    const promotion = this.promotion(high, rivals, most);
    return promotion.added.length > most ? undefined : promotion;
  }

  /** Adds no rule for requests that meet three rules or more. Where that would open a guard, they are refused. */
  private partialPromotion(high: Rule, rivals: readonly Rule[]): Promotion {
    this.reportCombinations(high);
    for (const low of rivals.filter((rule) => this.combined.has(rule) && !isSafeLoss(high, rule))) {
      this.combined.add(this.close(low));
      this.reportCombinations(low);
    }
    const plain = rivals.filter((low) => !this.combined.has(low));
    return this.promotion(high, plain, Infinity);
  }

  private reportCombinations({ handler: { origin } }: Rule): void {
    const cause =
      'Too many rules test different headers or parameters to write every combination. A request that meets several is refused, or goes to a later rule that has the same guards.';
    if (addIfNew(this.cutShort, origin)) this.fitting.report('order-lost', origin, { cause });
  }

  private promote(high: Rule, { added, ties, unbeaten }: Promotion): void {
    const { fitting } = this;
    const { origin } = high.handler;
    for (const low of unbeaten) {
      fitting.report('order-lost', origin, {
        detail: `${describeMatch(high.match)} loses to ${describeMatch(low.match)}`,
      });
      if (!this.isOpenedBy(high, low) || !fitting.profile.actions.includes('error')) continue;
      fitting.reportWithheld(low, high);
      this.closeAgainst(high, low);
    }
    const handler = movedBefore(high.handler, [...ties.values()].flat());
    if (handler !== high.handler)
      fitting.report('rule-moved', origin, {
        cause: 'It wins a tie only from a namespace that sorts no later than that of its rival.',
        detail: `to namespace ${handler.app.namespace}`,
      });
    for (const rule of [high, ...uniqueBy(added, ({ match }) => matchKey(match))]) {
      const winsTies = ties.get(rule);
      const written = winsTies || handler !== rule.handler ? { ...rule, handler, winsTies } : rule;
      if (this.crowded.has(high)) this.crowded.add(written);
      if (rule.match.conditions.length > high.match.conditions.length) this.combined.add(written);
      this.keep(written);
    }
  }
}

export function fitOrder(rules: readonly Rule[], listener: Listener, fitting: Fitting): Rule[] {
  const written = rules.some(({ match }) => match.path.kind === 'regex') ? demotePrefixes(rules, fitting) : rules;
  const order = new Order(crowdedRules(written, fitting.profile.ranking), listener, fitting);
  // From the last rule up: each one then has only to beat what is already kept.
  for (const rule of written.toReversed()) order.putFirst(rule);
  return order.rules;
}

/** Whether it does not matter which wins. A `no-route` rule becomes a listener, which hides others whatever their rank. */
function actsAlike(high: Rule, low: Rule): boolean {
  const areClosed = high.handler.action.kind === 'error' && low.handler.action.kind === 'error';
  if (areClosed && low.match.conditions.length > 0) return true;
  return (
    high.handler.action.kind === 'no-route' || (high.handler === low.handler && sameData(high.rewrite, low.rewrite))
  );
}
