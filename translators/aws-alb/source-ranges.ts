// A source-ip condition picks a rule, and other clients go on to the next. The IR has addresses only as guards, so a rule
// that serves some clients gets an allow list, and one that refuses some gives the rules behind it the opposite list.

import { canonicalJson, remember } from '../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../src/kit/dialect.ts';
import {
  addressSet,
  backendsOf,
  complement,
  type Guard,
  givesContent,
  guardKey,
  type Handler,
  type Origin,
  parseCidr,
  type Rule,
} from '../../src/kit/ir.ts';
import { intersectMatches, type Match, matchContains, matchKey, RuleIndex } from '../../src/kit/matching.ts';
import { albFindings } from './findings.ts';
import { extras } from './vocabulary.ts';

interface Block {
  readonly match: Match;
  readonly values: readonly string[];
  readonly origin: Origin;
}

const conditionOf = ({ handler }: Rule) => extras.sourceIp.find(handler.extras);
const refuses = ({ handler: { action } }: Rule) => action.kind === 'deny' && !givesContent(action);
const rangesOf = (values: readonly string[]) => addressSet(values.flatMap((text) => [parseCidr(text)].filter((range) => !!range)));

function effectOf({ rewrite, handler: { app, action, guards } }: Rule): string {
  const backends = backendsOf(action).map(({ namespace, name, port, weight }) => [namespace, name, port, weight]);
  return canonicalJson([app.namespace, app.name, rewrite, { ...action, backends }, guards.map(guardKey)]);
}

/** One serves all the ports of a load balancer, so that rules which shared a handler still do. */
export class SourceRanges {
  private readonly guarded = new Map<Handler, Map<string, Handler>>();

  constructor(private readonly context: LiftContext) {}

  /** The rules of one port, with guards in place of their conditions. */
  resolve(rules: readonly Rule[]): readonly Rule[] {
    if (!rules.some(conditionOf)) return rules;
    const [index, blocks, absorbed] = [new RuleIndex(rules), new RuleIndex<Block>(), new Set<Rule>()];
    return rules.flatMap((rule, position) => {
      if (absorbed.has(rule)) return [];
      const condition = conditionOf(rule);
      if (condition && refuses(rule)) {
        blocks.add({ match: rule.match, values: condition.value.values, origin: condition.origin }, position);
        this.reportAnswer(rule);
        return [];
      }
      if (refuses(rule)) return [rule];
      const later = condition ? index.overlapping(rule.match, (other) => other.position > position) : [];
      const inOrder = later.toSorted((a, b) => a.position - b.position).map((other) => other.rule);
      const own = this.allowList(rule, inOrder, absorbed);
      return this.behindBlocks(rule, own, blocks);
    });
  }

  /** A condition takes three ranges, so a longer list is several rules that do the same. A refusal may end it. */
  private allowList(rule: Rule, later: readonly Rule[], absorbed: Set<Rule>): Guard[] {
    const condition = conditionOf(rule);
    if (!condition) return [];
    const values = [...condition.value.values];
    let isRun = true;
    for (const next of later) {
      const [isTwin, more] = [matchKey(next.match) === matchKey(rule.match), conditionOf(next)];
      const isAlike = !!more && effectOf(next) === effectOf(rule);
      if (isRun && isTwin && isAlike) {
        values.push(...more.value.values);
        absorbed.add(next);
        continue;
      }
      // The other matches of the same rule come between a rule and its twins.
      if (next.handler.origin === rule.handler.origin) continue;
      isRun = false;
      if (!refuses(next) && next.handler.action.kind !== 'error') {
        this.context.report(albFindings['source-ip-falls-through'], condition.origin);
        break;
      }
      if (more || !matchContains(next.match, rule.match)) continue;
      if (isTwin) this.reportAnswer(next);
      if (isTwin) absorbed.add(next);
      break;
    }
    return [{ kind: 'address', origin: condition.origin, allowed: rangesOf(values) }];
  }

  private behindBlocks(rule: Rule, own: readonly Guard[], blocks: RuleIndex<Block>): Rule[] {
    const near = (match: Match) => blocks.overlapping(match).map((found) => found.rule);
    const behind = (match: Match, before: readonly Block[]): Rule => {
      const allowed = complement(rangesOf(before.flatMap(({ values }) => values)));
      const blocked = before.slice(0, 1).map(({ origin }): Guard => ({ kind: 'address', origin, allowed }));
      return { ...rule, match, handler: this.withGuards(rule.handler, [...own, ...blocked]) };
    };
    const partOf = ({ match }: Block) => (matchContains(match, rule.match) ? undefined : intersectMatches(match, rule.match));
    const overlapping = near(rule.match);
    const parts = overlapping.flatMap((block) => partOf(block) ?? []);
    const whole = overlapping.filter((block) => !partOf(block));
    return [...parts.map((part) => behind(part, near(part))), behind(rule.match, whole)];
  }

  private withGuards(handler: Handler, added: readonly Guard[]): Handler {
    if (added.length === 0) return handler;
    const variants = remember(this.guarded, handler, () => new Map<string, Handler>());
    return remember(variants, added.map(guardKey).join(), () => ({
      ...handler,
      guards: [...handler.guards, ...added],
      extras: handler.extras.filter(({ type }) => type !== extras.sourceIp),
    }));
  }

  private reportAnswer({ handler: { action, origin } }: Rule): void {
    const cause = "The clients that an allow list refuses get the target's own answer, and not this one.";
    if (action.kind === 'deny' && action.answer) this.context.report(inputFindings['field-not-carried'], origin, { cause });
  }
}
