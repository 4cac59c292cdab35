// Load balancers that come to share an address: the rules of one must not serve what another protected. DNS gave each
// host to the balancers that name it most closely. Those have a claim on its requests, and any rule may be a taker.

import { onHost } from '../analysis/edit-rules.ts';
import { HostMap } from '../analysis/host-map.ts';
import { type Positioned, RuleIndex } from '../analysis/rule-index.ts';
import { listenerOn, Simulator } from '../analysis/simulate/simulator.ts';
import { securedBy } from '../analysis/strictness.ts';
import { compareHandlers } from '../analysis/verify/compare-rules.ts';
import { opens } from '../analysis/verify/mismatch.ts';
import { append, remember } from '../base/collections.ts';
import { conversionFindings } from '../ir/findings/conversion.ts';
import { anyPath, describeMatch, type HostMatch, hostContains, intersectMatches, type Match } from '../ir/match.ts';
import { type Balancer, type Handler, type Listener, plainHandler, type Rule, rulesOf, serves } from '../ir/model.ts';
import { hostSpecificity } from '../ir/ranking.ts';
import type { EmitContext } from './emit-context.ts';
import { around, wentElsewhere } from './source-view.ts';

const https = { scheme: 'https', port: 443 } as const;

/** A rule on one host, with the balancer that it came from. */
interface Owned extends Rule {
  readonly owner: Balancer;
  /** It is a rule for HTTPS, and stands for the same requests in clear, which its balancer did not answer. */
  readonly isHttpsOnly?: boolean;
}

/** A host or wildcard that rules name, without the narrower ones that others name. */
interface Named {
  readonly host: HostMatch;
  readonly owners: Set<Balancer>;
}

const bare = ({ match, rewrite, handler }: Rule): Rule => ({ match, rewrite, handler });
const answers = ({ handler: { action } }: Rule) => serves(action) || action.kind === 'redirect';

/** The rules of an index that hold for all of a host, in order. */
const rulesOn = <T extends Rule>(index: RuleIndex<T>, host: HostMatch) =>
  index.overlapping({ host, path: anyPath, conditions: [] }, ({ rule }) => hostContains(rule.match.host, host));

export class Separator {
  private readonly source: Simulator;
  private readonly named = new HostMap<Named>();
  private readonly owners = new Map<Rule, Balancer>();
  private readonly refusals = new Map<Handler, Handler>();

  /** No two of the balancers may hold the very same rule. */
  constructor(
    balancers: readonly Balancer[],
    private readonly context: EmitContext,
  ) {
    this.source = new Simulator({ balancers });
    for (const balancer of balancers)
      for (const rule of rulesOf(balancer)) {
        const { host } = rule.match;
        this.owners.set(rule, balancer);
        if (rule.handler.action.kind !== 'no-route')
          this.named.at(host, () => ({ host, owners: new Set() })).owners.add(balancer);
      }
  }

  /** A merged listener, with the rules that must go before each taker. */
  separate(merged: Listener): Listener {
    const positions = new Map(merged.rules.map((rule, position) => [rule, position]));
    const live = new RuleIndex<Owned>();
    for (const [position, rule] of merged.rules.entries()) {
      const owner = this.owners.get(rule);
      if (owner && live.containing(rule.match).length === 0) live.add({ ...rule, owner }, position);
    }
    const before = new Map<number, Rule[]>();
    const hosts = this.named.hosts.toSorted((a, b) => hostSpecificity(b) - hostSpecificity(a));
    for (const host of hosts) {
      const [named, ...broader] = this.named.covering(host);
      const isOwn = ({ owners }: Named) => owners.size === 1 && [...owners].every((one) => named?.owners.has(one));
      if (!named || [named, ...broader].every(isOwn)) continue;
      const claims = this.claimsOn(named, merged, positions);
      for (const { rule, position } of rulesOn(live, host)) {
        const taker = { ...rule, match: { ...rule.match, host } };
        if (!answers(taker) || live.shadowing(taker.match, position)) continue;
        const isOpen = (match: Match) => !live.shadowing(match, position);
        const added = this.settle({ rule: taker, position }, claims, named, merged, isOpen);
        if (added.length === 0) continue;
        for (const one of [...this.keptOnNarrower(taker), ...added]) append(before, position, one);
      }
    }
    return { ...merged, rules: merged.rules.flatMap((rule, position) => [...(before.get(position) ?? []), rule]) };
  }

  /** What each of a host's balancers does with its requests on one port, by the position in the merged listener. */
  private claimsOn({ host, owners }: Named, merged: Listener, positions: Map<Rule, number>): RuleIndex<Owned> {
    const claims = new RuleIndex<Owned>();
    for (const owner of owners) {
      const own = new RuleIndex();
      const claim = (listener: Listener | undefined, isHttpsOnly: boolean) => {
        for (const { rule } of listener ? rulesOn(this.source.index(listener), host) : []) {
          const narrowed = onHost(rule, host);
          if (own.containing(narrowed.match).length > 0) continue;
          own.add(narrowed, 0);
          if (isHttpsOnly && !serves(rule.handler.action)) continue;
          claims.add({ ...narrowed, owner, isHttpsOnly }, positions.get(rule) ?? merged.rules.length);
        }
      };
      claim(listenerOn(owner, merged), false);
      if (merged.scheme === 'http') claim(listenerOn(owner, https), true);
    }
    return claims;
  }

  /** Whether `taker` would answer some of `match` with less protection than the claim's balancer did. */
  private weakens(taker: Rule, claim: Owned, match: Match, merged: Listener): boolean {
    if (claim.isHttpsOnly) return serves(taker.handler.action);
    const { cluster } = this.context;
    if (compareHandlers(claim.handler, taker.handler, { cluster }).mismatches.some(opens)) return true;
    if (merged.scheme !== 'http') return false;
    if (securedBy(claim, taker, () => undefined)) return true;
    const [plain, secure] = [listenerOn(claim.owner, merged), listenerOn(claim.owner, https)];
    if (!plain || !secure) return false;
    const [inClear, overHttps] = [this.source.index(plain), this.source.index(secure)];
    return overHttps.reachable(match).some((twin) => {
      const isTaken = (part: Match) => overHttps.shadowing(part, twin.position) || wentElsewhere(part, claim, inClear);
      return securedBy(claim, taker, () => twin.rule) && !around(match, twin.rule.match).some(isTaken);
    });
  }

  /** The rules to put before a taker on one host. `isOpen` tells whether any request of a match gets as far as it. */
  private settle(
    { rule: taker, position }: Positioned<Owned>,
    claims: RuleIndex<Owned>,
    { owners }: Named,
    merged: Listener,
    isOpen: (match: Match) => boolean,
  ): Rule[] {
    const isLater = (claim: Positioned<Owned>) => claim.position >= position;
    const isRival = owners.has(taker.owner);
    const contests = claims
      .overlapping(taker.match, (claim) => isLater(claim) && claim.rule.owner !== taker.owner)
      .flatMap((claim) => {
        // Passthrough cannot be had for a part of a host.
        const isWhole = claim.rule.handler.action.kind === 'passthrough';
        const shared = isWhole ? undefined : intersectMatches(claim.rule.match, taker.match);
        const match = shared ?? claim.rule.match;
        if (!isOpen(match)) return [];
        const prevails = isRival
          ? this.weakens(taker, claim.rule, match, merged) && this.reportAndMustClose(claim.rule, match)
          : !claim.rule.isHttpsOnly || serves(taker.handler.action);
        return { claim, match, prevails, isExact: !!shared };
      });
    const prevailing = new RuleIndex<{ match: Match }>();
    for (const [at, contest] of contests.entries()) if (contest.prevails) prevailing.add(contest, at);
    return contests.flatMap(({ claim, match, prevails, isExact }, at): Rule[] => {
      // An open `/admin/help` before a guarded `/admin` stays the taker's.
      const isException =
        !prevails && isExact && prevailing.overlapping(match, (next) => next.position > at).length > 0;
      if (!prevails && !isException) return [];
      const winner = prevails ? claim.rule : taker;
      const isSettled = (other: Positioned<Owned>) =>
        other.rule.owner === claim.rule.owner
          ? other.position >= claim.position || isExact
          : other.rule.owner === taker.owner && (!prevails || isExact) && other.position > position;
      const others = claims.overlapping(match, (other) => isLater(other) && !isSettled(other));
      const isUnsafe = winner.isHttpsOnly || others.some(({ rule }) => this.weakens(winner, rule, match, merged));
      return [isUnsafe ? { match, handler: this.refusal(claim.rule.handler) } : { ...bare(winner), match }];
    });
  }

  /** What is settled for `*.example.com` does not hold for an `a.example.com` that is named too. */
  private keptOnNarrower(taker: Rule): Rule[] {
    const { match } = taker;
    return this.named
      .overlapping(match.host)
      .filter(({ host }) => !hostContains(host, match.host))
      .toSorted((a, b) => hostSpecificity(b.host) - hostSpecificity(a.host))
      .map(({ host }) => onHost(bare(taker), host));
  }

  private reportAndMustClose({ handler }: Rule, match: Match): boolean {
    const note = { detail: describeMatch(match) };
    return !this.context.reportAndIsWaived(conversionFindings['shared-host-closed'], handler.origin, note);
  }

  private refusal(handler: Handler): Handler {
    return remember(this.refusals, handler, () => plainHandler(handler.origin, handler.app, { kind: 'deny' }));
  }
}
