// Turns any model into one that the target can write. The passes, in order:
//
//   merge, split-private  give the target as many load balancers as it can have, and needs (keep-apart)
//   shadowed              drops the rules that never win
//   close-bypasses        closes an open rule that `//admin` would reach in place of the guarded `/admin`
//   fit-handler           fits guards, redirects, backends (fit-backends, fit-reach) and header edits (fit-headers)
//   fit-hosts             fits hosts and conditions, and closes redirects that the target lacks
//   fit-paths             fits paths and rewrites, choosing among path-forms
//   withhold              for a target that cannot close a rule, leaves out all that its requests could reach
//   fit-order             adds rules until the target's own ranking gives the source's order, helped by ties
//   keep-hosts            keeps a host on its own load balancer, though none of its rules is left
//   fit-sites             fits certificates
//
// The engine runs move-hosts before these, and losses after the emitter.

import { listenerOn, type Simulator } from '../analysis/simulate/simulator.ts';
import { sameEndpoint } from '../ir/endpoints.ts';
import { hostText } from '../ir/match.ts';
import { type Balancer, backendsOf, defaultPorts, type Listener, type Rule, serves } from '../ir/model.ts';
import { bypassingRules } from './close-bypasses.ts';
import type { EmitContext } from './emit-context.ts';
import { fitHandler } from './fit-handler.ts';
import { HostFitter, repeatForHosts } from './fit-hosts.ts';
import { fitOrder } from './fit-order.ts';
import { PathFitter } from './fit-paths.ts';
import { repeatForSites, SiteFitter } from './fit-sites.ts';
import { Fitting } from './fitting.ts';
import { withHostsOfDead, withLostHosts } from './keep-hosts.ts';
import { mergeBalancers } from './merge.ts';
import { canCarry } from './rows.ts';
import { RuleList } from './rule-list.ts';
import { liveRules } from './shadowed.ts';
import { splitPrivateHosts } from './split-private.ts';
import type { Plan, PlannedBalancer, Target } from './target.ts';
import { withholdBehindClosed } from './withhold.ts';

/** Whether the source serves an HTTPS rule's backends over plain HTTP as well, and the output still will. */
function isServedOverHttp(rule: Rule, fitting: Fitting): boolean {
  const plain = listenerOn(fitting.balancer, { scheme: 'http', port: 80 });
  const twin = plain && fitting.source.index(plain).containing(rule.match)[0]?.rule.handler;
  const isKept = twin && (twin === rule.handler || serves(fitHandler(twin, fitting).action));
  const others = isKept ? backendsOf(twin.action) : [];
  return backendsOf(rule.handler.action).every((backend) => others.some((other) => sameEndpoint(backend, other)));
}

function fitHandlers(rules: readonly Rule[], listener: Listener, fitting: Fitting): Rule[] {
  const bypassing = bypassingRules(listener, fitting);
  const alsoServesHttp = !fitting.profile.httpsOnly && listener.scheme === 'https';
  return rules.map((rule): Rule => {
    let handler = bypassing.has(rule) ? fitting.close(rule.handler) : fitHandler(rule.handler, fitting);
    const wouldLeak = alsoServesHttp && serves(rule.handler.action) && !isServedOverHttp(rule, fitting);
    if (wouldLeak) handler = fitting.closeUnlessWaived(handler, 'https-only-closed');
    const keepsRewrite = handler.action.kind === 'forward' || handler.action.kind === 'redirect';
    return { match: rule.match, rewrite: keepsRewrite ? rule.rewrite : undefined, handler };
  });
}

function fitListener(listener: Listener, fitting: Fitting): Rule[] {
  const { profile } = fitting;
  const live = withHostsOfDead(liveRules(listener, fitting.source), listener, fitting);
  if (profile.ports === 'standard' && listener.port !== defaultPorts[listener.scheme]) {
    const detail = `${listener.scheme} on port ${listener.port}`;
    for (const { handler } of live) fitting.report('listener-unsupported', handler.origin, { detail });
    return [];
  }
  const fitted = fitHandlers(live, listener, fitting);
  const hosted = new HostFitter(new RuleList(fitted, listener, fitting), live).fitAll();
  const written = new PathFitter(new RuleList(hosted, listener, fitting)).fitAll();
  const safe = profile.actions.includes('error') ? written : withholdBehindClosed(written, fitting);
  const onSites = profile.sitesIsolate ? repeatForSites(safe, listener, profile) : safe;
  const onHosts = profile.hostsIsolate ? repeatForHosts(onSites) : onSites;
  return profile.takesPriorities ? [...onHosts] : fitOrder(onHosts, listener, fitting);
}

/** `isWithheld` tells the hosts for which nothing may be written, as manifests spell them; empty text is any host. */
export function planFor(
  source: Simulator,
  target: Target,
  context: EmitContext,
  isWithheld: (host: string) => boolean,
): Plan {
  const { balancers } = source.model;
  const sites = new SiteFitter(context);
  const profileOf = (balancer: Balancer) => target.profile(context.settings, balancer, context.existing);
  const planBalancer = (balancer: Balancer): PlannedBalancer => {
    const profile = profileOf(balancer);
    const fitting = new Fitting(balancer, source, profile, target, context);
    const fitted = balancer.listeners.map((listener) => ({ ...listener, rules: fitListener(listener, fitting) }));
    const listeners = withLostHosts(fitted, fitting).flatMap((listener) => {
      const rules = listener.rules.filter(({ match, handler }) => {
        const host = hostText(match.host) ?? '';
        if (isWithheld(host)) fitting.report('host-withheld', handler.origin, { detail: host || 'any host' });
        return !isWithheld(host);
      });
      return rules.length > 0
        ? [{ ...listener, rules, sites: sites.fit(listenerOn(balancer, listener) ?? listener, rules, profile) }]
        : [];
    });
    return { ...balancer, profile, listeners };
  };
  const mustMerge = (balancer: Balancer) => profileOf(balancer).balancers === 'one';
  const canBePrivate = (balancer: Balancer) => !balancer.assumed && canCarry(profileOf(balancer), 'private-network');
  const apart = balancers.flatMap((balancer) => (mustMerge(balancer) ? [] : splitPrivateHosts(balancer, canBePrivate)));
  return { balancers: [...mergeBalancers(balancers.filter(mustMerge), context), ...apart].map(planBalancer) };
}
