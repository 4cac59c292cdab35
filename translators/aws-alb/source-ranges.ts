// A source-ip condition picks a rule, and other clients go on to the next. The IR has addresses only as guards, so a rule
// that serves some clients gets an allow list, and one that refuses some gives the rules behind it the opposite list.

import { canonicalJson, remember, sameData } from '../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../src/kit/dialect.ts';
import {
  addressSet,
  allowedAddresses,
  backendsOf,
  complement,
  type Extra,
  type Guard,
  givesContent,
  guardKey,
  type Handler,
  type Origin,
  parseCidr,
  plainHandler,
  type Rule,
} from '../../src/kit/ir.ts';
import {
  intersectHosts,
  intersectMatches,
  type Match,
  matchContains,
  matchKey,
  RuleIndex,
} from '../../src/kit/matching.ts';
import { fixedResponse } from './actions.ts';
import { albFindings } from './findings.ts';
import { extras } from './vocabulary.ts';

interface Block {
  readonly match: Match;
  readonly values: readonly string[];
  readonly origin: Origin;
  readonly handler: Handler;
}

/** An allow list, and the rule that takes the other clients. */
interface List {
  readonly guard: Guard;
  readonly refuser: Handler | undefined;
}

function refusalOf({ action, extras: held }: Handler) {
  const answer = action.kind === 'deny' ? action.answer : undefined;
  return answer && { status: answer.status, body: answer.body, contentType: extras.contentType.find(held)?.value };
}

const conditionOf = ({ handler }: Rule) => extras.sourceIp.find(handler.extras);
const refuses = ({ handler: { action } }: Rule) => action.kind === 'deny' && !givesContent(action);
const rangesOf = (values: readonly string[]) =>
  addressSet(values.flatMap((text) => [parseCidr(text)].filter((range) => !!range)));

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
        blocks.add(
          { match: rule.match, values: condition.value.values, origin: condition.origin, handler: rule.handler },
          position,
        );
        return [];
      }
      if (refuses(rule)) return [rule];
      const later = condition ? index.overlapping(rule.match, (other) => other.position > position) : [];
      const inOrder = later.toSorted((a, b) => a.position - b.position).map((other) => other.rule);
      return this.behindBlocks(rule, this.allowList(rule, inOrder, absorbed), blocks);
    });
  }

  /** A condition takes three ranges, so a longer list is several rules that do the same. A refusal may end it. */
  private allowList(rule: Rule, later: readonly Rule[], absorbed: Set<Rule>): List[] {
    const condition = conditionOf(rule);
    if (!condition) return [];
    const values = [...condition.value.values];
    let isRun = true;
    let refuser: Handler | undefined;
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
      if (isTwin) refuser = next.handler;
      if (isTwin) absorbed.add(next);
      break;
    }
    return [{ guard: { kind: 'address', origin: condition.origin, allowed: rangesOf(values) }, refuser }];
  }

  private behindBlocks(rule: Rule, own: readonly List[], blocks: RuleIndex<Block>): Rule[] {
    const near = (match: Match) => blocks.overlapping(match).map((found) => found.rule);
    const behind = (match: Match, before: readonly Block[]): Rule => {
      const allowed = complement(rangesOf(before.flatMap(({ values }) => values)));
      const blocked = before.slice(0, 1).map(({ origin }): Guard => ({ kind: 'address', origin, allowed }));
      const guards = [...own.map(({ guard }) => guard), ...blocked];
      const refusers = [...own.flatMap(({ refuser }) => refuser ?? []), ...before.map(({ handler }) => handler)];
      return { ...rule, match, handler: this.withGuards(rule.handler, guards, this.answerOf(refusers)) };
    };
    const overlapping = near(rule.match).map((block) => ({ block, part: this.blockedPart(block, rule) }));
    const whole = overlapping.flatMap(({ block, part }) => (matchContains(part, rule.match) ? block : []));
    const parts = overlapping.map(({ part }) => part).filter((part) => !matchContains(part, rule.match));
    return [...parts.map((part) => behind(part, near(part))), behind(rule.match, whole)];
  }

  /** The requests of a rule that an earlier one refuses to some clients, or the nearest match around them. */
  private blockedPart({ match }: Block, rule: Rule): Match {
    const shared = matchContains(match, rule.match) ? rule.match : intersectMatches(match, rule.match);
    if (shared) return shared;
    const cause =
      'An earlier rule refuses some clients on part of it, and no one match says which. They are refused on all.';
    this.context.report(albFindings['listener-rule-unread'], rule.handler.origin, { cause });
    return { ...rule.match, host: intersectHosts(match.host, rule.match.host) ?? rule.match.host };
  }

  private withGuards(handler: Handler, added: readonly Guard[], answer: readonly Extra[]): Handler {
    if (added.length === 0) return handler;
    const admitsNobody = allowedAddresses(added).length === 0;
    const variants = remember(this.guarded, handler, () => new Map<string, Handler>());
    return remember(variants, canonicalJson([added.map(guardKey), answer[0]?.value]), () => {
      const refusal = extras.refusal.find(answer)?.value;
      if (admitsNobody) {
        const { status = 403, body = '', contentType } = refusal ?? {};
        const own = fixedResponse(status, body, contentType, handler.origin);
        return { ...plainHandler(handler.origin, handler.app, own.action), extras: own.extras };
      }
      return {
        ...handler,
        guards: [...handler.guards, ...added],
        extras: [...handler.extras.filter(({ type }) => type !== extras.sourceIp), ...answer],
      };
    });
  }

  /** A rule has one answer for all the clients that it refuses. */
  private answerOf(refusers: readonly Handler[]): Extra[] {
    const [first, ...others] = refusers;
    if (!first) return [];
    const cause = 'Another rule also refuses clients here, and all get its answer.';
    for (const other of others)
      if (!sameData(refusalOf(other), refusalOf(first)))
        this.context.report(inputFindings['field-not-carried'], other.origin, { cause });
    return extras.refusal.of(refusalOf(first), first.origin);
  }
}
