import { type Positioned, RuleIndex } from '../analysis/rule-index.ts';
import { listenerOn } from '../analysis/simulate/simulator.ts';
import { reachesUnguarded } from '../analysis/verify/bypasses.ts';
import { uniqueBy } from '../base/collections.ts';
import type { Note } from '../ir/finding-types.ts';
import {
  describeMatch,
  type HostMatch,
  hostContains,
  hostKey,
  intersectMatches,
  type LiteralPath,
  literalPath,
  type Match,
  matchContains,
  type PathMatch,
  pathContains,
} from '../ir/match.ts';
import { type Rule, serves } from '../ir/model.ts';
import type { Code, Unmatched } from './fitting.ts';
import { enclosingPrefix, literalForm, type PathForm, regexConditions, regexForm, widenedForm } from './path-forms.ts';
import { type RuleList, weakens } from './rule-list.ts';
import { around, wentElsewhere } from './source-view.ts';

/** A way to write a rule's path, with what keeps the paths that it gains going where they went. */
interface Choice {
  readonly form: PathForm;
  /** Written before the form: where an exact `/api` becomes a prefix, the later rule that had `/api/v1`. */
  readonly restored: readonly Positioned[];
  /** Some of the gained paths matched nothing before. */
  readonly exposes: boolean;
}

type Widening = 'may-widen' | 'must-not-widen';

/** Writes each rule's path and rewrite in the form that loses least. */
export class PathFitter {
  private readonly regexesByHost = new Map<string, number>();
  /** The written rules that take more than their source did, each with what it gains. */
  private readonly widened = new Map<Rule, Match>();

  constructor(private readonly list: RuleList) {
    for (const { match } of list.rules)
      if (match.conditions.length > 0)
        this.regexesByHost.set(hostKey(match.host), this.regexesOn(match.host) + regexConditions(match));
  }

  fitAll(): Rule[] {
    const written = this.list.rules.flatMap((rule, position) => this.fit({ rule, position }, 'may-widen'));
    if (this.widened.size === 0) return written;
    const index = new RuleIndex(written);
    return written.flatMap((rule, position) => this.closedWhereItTakesProtected({ rule, position }, index));
  }

  /** An exact `/` that is written as a prefix also takes the `/adminx` that a guarded `/admin` can no longer match. */
  private closedWhereItTakesProtected({ rule, position }: Positioned, written: RuleIndex): Rule[] {
    const { fitting, listener } = this.list;
    const gained = this.widened.get(rule);
    if (!gained) return [rule];
    const hosts: HostMatch[] = [];
    for (const { rule: unmatched } of fitting.unmatchedOn(listener).overlapping(gained)) {
      const guarded = unmatched.rule;
      if (unmatched.isSpelling && !reachesUnguarded(guarded, rule)) continue;
      const parts = around(gained, unmatched.match);
      const isSafe = (part: Match) =>
        written.shadowing(part, position) || wentElsewhere(part, guarded, fitting.source.index(listener));
      if (!weakens(rule, guarded, unmatched.match, listener, fitting) || parts.some(isSafe)) continue;
      if (!this.reportAndMustClose(unmatched, rule)) continue;
      fitting.reportWithheld(rule, guarded);
      hosts.push(fitting.writableHost(parts[0].host, rule.match.host));
    }
    const closedOn = (host: HostMatch) => ({
      match: { ...rule.match, host },
      handler: fitting.closeUnwritable(rule.handler),
    });
    const isWhole = hosts.some((host) => hostContains(host, rule.match.host));
    return isWhole ? [closedOn(rule.match.host)] : [...uniqueBy(hosts, hostKey).map(closedOn), rule];
  }

  private reportAndMustClose({ match, rule, isSpelling }: Unmatched, taker: Rule): boolean {
    const { fitting } = this.list;
    const { origin } = rule.handler;
    if (!isSpelling)
      return fitting.reportAndMustClose('fall-through-closed', origin, { detail: describeMatch(rule.match) });
    const detail = `${match.path.value} would reach ${describeMatch(taker.match)}`;
    return fitting.reportAndMustClose('path-bypass-closed', origin, { detail, remedy: fitting.target.bypassRemedy });
  }

  private fit(current: Positioned, widening: Widening): Rule[] {
    const { rule, position } = current;
    const choice = this.choose(current, widening);
    if (choice) return this.write(current, choice);
    const { fitting } = this.list;
    const { handler, match } = rule;
    const detail = describeMatch(match);
    if (rule.rewrite && this.choose({ rule: { match, handler }, position }, widening)) {
      // Without its rewrite a rule could reach paths of the backend that were out of bounds.
      const mustClose = fitting.reportAndMustClose('rewrite-unsupported', handler.origin, { detail });
      const plain = { match, rewrite: undefined, handler: mustClose ? fitting.closeUnwritable(handler) : handler };
      return this.fit({ rule: plain, position }, widening);
    }
    fitting.report('match-unsupported', handler.origin, { cause: this.whyNot(match.path), detail });
    return this.closeMissed(current, match.path);
  }

  private regexesOn(host: HostMatch): number {
    return this.regexesByHost.get(hostKey(host)) ?? 0;
  }

  private whyNot(path: PathMatch): string {
    const { title, paths } = this.list.fitting.profile;
    if (path.kind !== 'regex')
      return `${title} ${paths.syntax.test(path.value) ? 'cannot tell this path from its neighbours' : 'does not accept this path'}.`;
    return `${title} ${paths.regex ? `takes ${paths.regex.perHost} regexes for a host, of ${paths.regex.length} characters` : 'has no regex match'}.`;
  }

  private choose(current: Positioned, widening: Widening): Choice | undefined {
    const { match, rewrite } = current.rule;
    const { path } = match;
    const { profile } = this.list.fitting;
    const { regex } = profile.paths;
    const isSpent = regex && regex.perHost !== Infinity && this.regexesOn(match.host) >= regex.perHost;
    const can = isSpent ? { ...profile, paths: { ...profile.paths, regex: false as const } } : profile;
    const asChoice = (form: PathForm | undefined) =>
      form && (widening === 'may-widen' || !form.gained) ? this.restoreGained(current, form) : undefined;
    if (path.kind === 'regex') return asChoice(regexForm(path, rewrite, can));
    const literal = asChoice(literalForm(path, rewrite, can));
    if (literal && this.isGoodEnough(literal.form, current)) return literal;
    return asChoice(regexForm(path, rewrite, can)) ?? literal ?? asChoice(widenedForm(path, rewrite, can));
  }

  /** Whether a literal form will do. It may miss `/API` for `/api`, which is rarely meant, unless regexes are free. */
  private isGoodEnough({ pieces, missed = [] }: PathForm, current: Positioned): boolean {
    const { rule, position } = current;
    const { match } = rule;
    const { ignoreCase } = match.path;
    if (pieces.some((piece) => piece.approximate) || missed.length > Number(!!ignoreCase)) return false;
    // It is worth one where `/API` would get around a guard.
    if (missed.some(({ path }) => this.list.fallsToLaxer(current, { ...match, path }))) return false;
    const { paths, rewrites } = this.list.fitting.profile;
    // They are neither counted, nor in the way of a rewrite.
    const freeRegexes = paths.regex && paths.regex.perHost === Infinity && rewrites.regex === 'any';
    if (!ignoreCase || (!freeRegexes && pieces.every(({ path }) => path.kind !== 'regex'))) return true;
    // One regex for all of it would lose nothing. But that would outrank an earlier prefix rewrite, which cannot be
    // written as a regex to win back.
    const isEarlierRewrite = (other: Positioned) => other.position < position && other.rule.rewrite?.kind === 'prefix';
    return this.list.index().overlapping(match, isEarlierRewrite).length > 0;
  }

  /** Gives the paths that a form gains back to the later rules that had them; nothing if the target has no match for that. */
  private restoreGained({ rule, position }: Positioned, form: PathForm): Choice | undefined {
    const { list } = this;
    const path = form.gained;
    const gained = path && { ...rule.match, path };
    if (!gained || list.index().shadowing(gained, position)) return { form, restored: [], exposes: false };
    const restored: Positioned[] = [];
    for (const later of list.below(gained, position)) {
      if (later.rule.handler.action.kind === 'no-route') break;
      // An exact `/a/` gains "`/a/` and below", but `/a/` itself stays this rule's.
      if (matchContains(rule.match, later.rule.match)) continue;
      const match = intersectMatches(gained, later.rule.match);
      if (!match || (pathContains(match.path, path) && !this.canMatchApart(path, rule.match.path))) return undefined;
      restored.push({ rule: { ...later.rule, match }, position: later.position });
    }
    const exposes = !restored.some((part) => matchContains(part.rule.match, gained));
    if (!exposes || !serves(rule.handler.action) || !this.mayBeProtected(gained, rule.match))
      return { form, restored, exposes };
    if (!this.canMatchApart(path, rule.match.path)) return undefined;
    const closed = { match: gained, handler: list.fitting.closeAndReportRefusal(rule.handler) };
    return { form, restored: [...restored, { rule: closed, position }], exposes: false };
  }

  /** Whether paths that match nothing here may belong to a rule that was not read, or to another on HTTPS only. */
  private mayBeProtected(gained: Match, own: Match): boolean {
    const { listener, fitting } = this.list;
    if (listener.lacksRules) return true;
    const secure = listener.scheme === 'http' && listenerOn(fitting.balancer, { scheme: 'https', port: 443 });
    const others = secure ? fitting.source.index(secure).overlapping(gained) : [];
    return others.some(({ rule }) => serves(rule.handler.action) && !matchContains(own, rule.match));
  }

  /** Whether the target can match the gained paths without the rule's own, or any others. */
  private canMatchApart(gained: LiteralPath, own: PathMatch): boolean {
    const written = own.kind === 'regex' ? own : literalPath(own.kind, own.value);
    const form = !pathContains(gained, written) && literalForm(gained, undefined, this.list.fitting.profile);
    return !!form && !form.gained;
  }

  private write(current: Positioned, { form, restored, exposes }: Choice): Rule[] {
    const { match, handler } = current.rule;
    const { gained } = form;
    const report = (code: Code, note?: Note) =>
      this.list.fitting.report(code, handler.origin, { detail: describeMatch(match), ...note });
    if (exposes) {
      const paths = gained?.kind === 'exact' ? 'the path without its final slash' : 'the paths below an exact one';
      report('match-widened', { cause: `It also takes ${paths}.` });
    }
    const pieces = form.pieces.map(({ path, rewrite, approximate }): Rule => {
      if (approximate) report('rewrite-approximated');
      if (path.kind === 'regex') this.regexesByHost.set(hostKey(match.host), this.regexesOn(match.host) + 1);
      return { match: { ...match, path }, rewrite, handler };
    });
    if (gained) for (const piece of pieces) this.widened.set(piece, { ...match, path: gained });
    const closed = (form.missed ?? []).flatMap(({ path, cause, remedy }) => {
      report('match-narrowed', { cause });
      return this.closeMissed(current, path, remedy);
    });
    // A part that has all the gained paths would, if widened in turn, take this rule's own.
    const before = restored.flatMap((part) =>
      this.fit(part, gained && !pathContains(part.rule.match.path, gained) ? 'may-widen' : 'must-not-widen'),
    );
    return [...before, ...pieces, ...closed];
  }

  private closeMissed(current: Positioned, path: PathMatch, remedy?: string): Rule[] {
    const { rule, position } = current;
    const match = { ...rule.match, path };
    const cover = (part: Match): Match => {
      // A part may have the host and conditions of another listener's rule, which are not fitted.
      const wanted = { ...match, host: this.list.fitting.writableHost(part.host, match.host), path: part.path };
      const isWritable = this.choose({ rule: { match: wanted, handler: rule.handler }, position }, 'must-not-widen');
      return isWritable ? wanted : { ...wanted, path: enclosingPrefix(part.path, this.list.fitting.profile) };
    };
    const closed = this.list.closeMissedUnlessWaived(current, match, cover, remedy);
    return closed.flatMap((one) => this.fit({ rule: one, position }, 'must-not-widen'));
  }
}
