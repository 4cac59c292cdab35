// The plan spells each virtual server's paths on its own, so `/a/` may be a Prefix on HTTP and `/a/(.*)` on HTTPS.
// One Ingress can stand for both only if they are spelled alike.
import { hostKey, type Match, matchKey } from '../../src/ir/match.ts';
import { isUpgrade, type Rule, serves } from '../../src/ir/model.ts';
import { type Criterion, compareRank } from '../../src/ir/ranking.ts';
import { reducePattern } from '../../src/ir/regex/reduce.ts';
import type { RuleIndex } from '../../src/ir/rule-index.ts';
import type { SchemePair } from '../../src/plan/scheme-pairs.ts';

/** The HTTP rules that rank after one and share requests with it. */
function rulesBehind(rule: Rule, http: RuleIndex): Rule[] {
  const near = http.overlapping(rule.match).map((placed) => placed.rule);
  return near.slice(near.indexOf(rule) + 1);
}

/** Whether a later HTTP rule would serve some of a redirect's requests. */
export function shields(redirect: Rule, http: RuleIndex): boolean {
  return rulesBehind(redirect, http).some(({ handler }) => serves(handler.action));
}

export class Spellings {
  /** By the key of a literal match on HTTP: the regex that takes the same requests on HTTPS. */
  private readonly regexes = new Map<string, Match>();

  constructor(
    private readonly pairs: readonly SchemePair[],
    private readonly http: RuleIndex,
    private readonly ranking: readonly Criterion[],
  ) {
    const lone = new Set(pairs.flatMap(({ match, own }) => (own.https ? [] : matchKey(match))));
    for (const { match, own } of pairs) {
      if (own.http || match.path.kind !== 'regex') continue;
      const [only, ...others] = reducePattern(match.path.value);
      const key = only && others.length === 0 && matchKey({ ...match, path: only.path });
      if (key && lone.delete(key)) this.regexes.set(key, match);
    }
    while (this.regexes.size > 0 && this.dropMisranked());
  }

  /** An HTTP rule as it will be written. */
  of(rule: Rule): Rule {
    const match = this.regexes.get(matchKey(rule.match));
    return match ? { ...rule, match } : rule;
  }

  /** The pairs, with the two spellings of one match joined. */
  joined(): SchemePair[] {
    const plain = new Map<Match | undefined, Rule | undefined>(
      this.pairs.map(({ match, own }) => [this.regexes.get(matchKey(match)), own.http]),
    );
    return this.pairs.flatMap((pair) => {
      if (this.regexes.has(matchKey(pair.match))) return [];
      const own = { ...pair.own, http: plain.get(pair.match) };
      return own.http ? { match: pair.match, own, effective: own } : pair;
    });
  }

  /** Gives the literals back to each host on which a regex would change the winner. */
  private dropMisranked(): boolean {
    const misranked = new Set<string>();
    for (const high of this.pairs.flatMap(({ own }) => own.http ?? [])) {
      for (const low of rulesBehind(high, this.http)) {
        const respelled = [high, low].filter(({ match }) => this.regexes.has(matchKey(match)));
        if (respelled.length === 0 || compareRank(this.ranking, this.of(high), this.of(low)) < 0) continue;
        if (isUpgrade(high) && isUpgrade(low) && !shields(low, this.http)) continue;
        for (const { match } of respelled) misranked.add(hostKey(match.host));
      }
    }
    for (const [key, { host }] of this.regexes) if (misranked.has(hostKey(host))) this.regexes.delete(key);
    return misranked.size > 0;
  }
}
