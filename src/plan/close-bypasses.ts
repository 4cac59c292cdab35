// A target that matches a path as it is sent gives `//admin` to the rule for `/`, where the source gave it to `/admin`.

import { finalPath, guardedSpellings, isGuarded, reachesUnguarded } from '../analysis/verify/bypasses.ts';
import { probeHosts } from '../analysis/verify/probes.ts';
import { uniqueBy } from '../base/collections.ts';
import { describeMatch, hostKey, literalPath } from '../ir/match.ts';
import { type Listener, type Rule, serves } from '../ir/model.ts';
import { fitHandler } from './fit-handler.ts';
import type { Fitting } from './fitting.ts';

/** False once the user has waived the guards that `open` lacks: there is then nothing to get around. */
function stillGuards(guarded: Rule, open: Rule, fitting: Fitting): boolean {
  const fitted = (rule: Rule) => ({ ...rule, handler: fitHandler(rule.handler, fitting) });
  return !serves(fitted(guarded).handler.action) || reachesUnguarded(fitted(guarded), fitted(open));
}

/** The open rules to close, because such a spelling would reach a guarded rule's pods through them. */
export function bypassingRules(listener: Listener, fitting: Fitting): Set<Rule> {
  const [before, after] = [fitting.balancer.normalisation, fitting.profile.paths.normalisation];
  const found = new Set<Rule>();
  if (!before || !after) return found;
  const remedy = fitting.target.bypassRemedy;
  const widened = (rules: readonly Rule[]) =>
    rules.filter(({ match, rewrite }) => match.path.kind === 'exact' && (!fitting.profile.paths.exact || rewrite));
  const hosts = listener.rules.flatMap((rule) => (isGuarded(rule) ? rule.match.host : []));
  // A guarded rule for `*.example.com` shares `a.example.com` with that host's own rules.
  const named = uniqueBy(hosts, hostKey).flatMap((host) =>
    host.kind === 'exact' ? [] : fitting.namedHosts().overlapping(host),
  );
  for (const host of probeHosts([...hosts, ...named])) {
    const rules = fitting.source.rulesFor(listener, host);
    for (const { guarded, path } of guardedSpellings(rules, before, widened)) {
      const taking = rules.forPath(finalPath(path, after));
      // The source too gave the request to a rule ahead of the guarded one, if it met that rule's conditions.
      const taken = rules.forPath(finalPath(path, before));
      const ahead = taken.slice(0, taken.indexOf(guarded));
      const last = taking.findIndex((rule) => rule === guarded || rule.match.conditions.length === 0);
      if (last < 0 || taking[last]?.handler.action.kind === 'no-route') {
        const match = { host: guarded.match.host, path: literalPath('exact', finalPath(path, after)), conditions: [] };
        // Its guards may have been waived.
        const handler = fitHandler(guarded.handler, fitting);
        const rule = serves(handler.action) ? { ...guarded, handler } : guarded;
        fitting.unmatchedOn(listener).add({ match, rule, isSpelling: true }, 0);
      }
      for (const open of last < 0 ? taking : taking.slice(0, last + 1)) {
        if (ahead.includes(open)) continue;
        if (found.has(open) || !reachesUnguarded(guarded, open) || !stillGuards(guarded, open, fitting)) continue;
        const detail = `${path} would reach ${describeMatch(open.match)}`;
        if (!fitting.reportAndMustClose('path-bypass-closed', guarded.handler.origin, { detail, remedy })) continue;
        fitting.reportWithheld(open, guarded);
        found.add(open);
      }
    }
  }
  return found;
}
