// Renames hosts and, with `redirectOldHosts`, leaves a redirect at each old name. The redirects join the source's
// model, so they are planned, written and verified like any other rule.

import { withRules } from '../analysis/edit-rules.ts';
import { siteMap } from '../analysis/simulate/simulator.ts';
import { groupBy, type NonEmpty, remember, unique } from '../base/collections.ts';
import { conversionFindings } from '../ir/findings/conversion.ts';
import type { Findings } from '../ir/findings/findings.ts';
import { type Guard, guardsOfKind, lackingGuards } from '../ir/guards.ts';
import { anyPath, type HostMatch, hostKey, hostText, isAnyPath, isDnsName } from '../ir/match.ts';
import {
  type Balancer,
  type Handler,
  isUpgrade,
  type Listener,
  type Model,
  plainHandler,
  type Rule,
  rulesOf,
} from '../ir/model.ts';
import type { Bundle } from '../source/bundle.ts';
import type { Settings } from '../source/settings.ts';
import type { Profile } from './profile.ts';
import { hostRenamer, renameHosts } from './rename-hosts.ts';
import type { Target } from './target.ts';

/** Every target that redirects has it, and browsers do not remember it, so the move can be undone. */
const status = 302;

type Renamed = Rule & { readonly formerHost: HostMatch };

const answers = ({ handler }: Rule) => handler.action.kind !== 'no-route';
const isRenamed = (rule: Rule): rule is Renamed => !!rule.formerHost && rule.formerHost.kind !== 'any' && answers(rule);
const byFormerHost = (rules: readonly Rule[]) => groupBy(rules.filter(isRenamed), (rule) => hostKey(rule.formerHost));

interface Scope {
  readonly findings: Findings;
  /** The hosts that rules name once they are renamed. */
  readonly inUse: ReadonlySet<string>;
  /** Absent when nothing is written. */
  readonly profile: Profile | undefined;
}

function obstacleTo(rules: NonEmpty<Renamed>, { inUse, profile }: Scope): string | undefined {
  const [{ formerHost, match }] = rules;
  if (profile && profile.redirects.scope !== 'any') return `${profile.title} cannot redirect to another host.`;
  if (formerHost.kind !== 'exact' || !isDnsName(match.host.value)) return 'A redirect cannot name a wildcard.';
  if (inUse.has(hostKey(formerHost))) return 'Another host now has the old name.';
  const isPassedThrough = rules.some(({ handler }) => handler.action.kind === 'passthrough');
  return isPassedThrough ? 'Its TLS is passed through, so the load balancer has no certificate for it.' : undefined;
}

/**
 * It serves nothing, and the new name checks each guard. Only a private address is kept, since that decides which load
 * balancer gets the name.
 */
function redirectFor(ofHost: NonEmpty<Renamed>, upgrades: boolean): Handler {
  const { match, handler } = ofHost.find((rule) => !isUpgrade(rule)) ?? ofHost[0];
  const guards = ofHost.flatMap((rule) => guardsOfKind(rule.handler.guards, 'private-network')).slice(0, 1);
  const scheme = upgrades ? 'https' : undefined;
  const action = { kind: 'redirect', status, host: match.host.value, scheme } as const;
  return { ...plainHandler(handler.origin, handler.app, action), guards, leadsToNewName: true };
}

function sharedGuards([first, ...others]: NonEmpty<Renamed>): Guard[] {
  const isShared = (guard: Guard) => others.every(({ handler }) => lackingGuards([guard], handler.guards).length === 0);
  return first.handler.guards.filter(isShared);
}

/** The sites that served these hosts before they were renamed, and that the listener no longer has. */
function formerSites(hosts: readonly HostMatch[], former: Listener, listener: Listener) {
  const sites = siteMap(former);
  const held = new Set(listener.sites.map(({ host }) => hostKey(host)));
  return unique(hosts.flatMap((host) => sites.covering(host).slice(0, 1))).filter(
    ({ host }) => !held.has(hostKey(host)),
  );
}

function withRedirects(balancer: Balancer, former: Balancer, scope: Scope): Balancer {
  const onAllPorts = byFormerHost(rulesOf(balancer));
  const handlers = new Map<string, Handler>();
  const redirectsOn = ({ rules }: Listener) =>
    [...byFormerHost(rules)].flatMap(([key, own]): Rule[] => {
      const [{ formerHost: host, handler: first }] = own;
      const cause = obstacleTo(own, scope);
      if (cause) {
        const note = { cause, detail: hostText(host) };
        scope.findings.report(conversionFindings['old-host-not-redirected'], first.app.origin, note);
        return [];
      }
      // What was sent to HTTPS goes there at once, and not in the clear a second time.
      const upgrades = own.some(isUpgrade) && own.every((rule) => rule.handler.action.kind === 'redirect');
      const handler = remember(handlers, `${key} ${upgrades}`, () => redirectFor(onAllPorts.get(key) ?? own, upgrades));
      return [{ match: { host, path: anyPath, conditions: [] }, handler, guardsAtNewName: sharedGuards(own) }];
    });
  const listeners = balancer.listeners.map((listener, index) => {
    const added = redirectsOn(listener);
    const hosts = added.map(({ match }) => match.host);
    const sites = formerSites(hosts, former.listeners[index] ?? listener, listener);
    return { ...listener, rules: [...added, ...listener.rules], sites: [...listener.sites, ...sites] };
  });
  return { ...balancer, listeners };
}

/**
 * The input may hold an earlier run's redirects, which would lead to themselves if they were renamed. A host with
 * nothing else keeps its name. Where an app has since come under the old name, they are dropped and made anew.
 */
function renameOnce(model: Model, { hosts, redirectOldHosts }: Settings['values'], findings: Findings): Model {
  if (!redirectOldHosts) return renameHosts(model, hosts, findings);
  const rename = hostRenamer(hosts);
  const isEarlier = ({ match: { host, path, conditions }, rewrite, handler: { action } }: Rule) =>
    action.kind === 'redirect' &&
    action.host === rename(host).value &&
    rename(host) !== host &&
    isAnyPath(path) &&
    conditions.length === 0 &&
    !rewrite;
  const rules = model.balancers.flatMap(rulesOf).filter(answers);
  const serving = new Set(rules.filter((rule) => !isEarlier(rule)).map(({ match }) => hostKey(match.host)));
  const earlier = rules.filter(isEarlier);
  const stale = new Set(earlier.filter(({ match }) => serving.has(hostKey(match.host))));
  const kept = earlier.filter((rule) => !stale.has(rule)).map(({ match: { host } }) => [host.value, host.value]);
  const withoutStale = (balancer: Balancer) =>
    withRules(balancer, (listener) => listener.rules.filter((rule) => !stale.has(rule)));
  const current = stale.size > 0 ? { balancers: model.balancers.map(withoutStale) } : model;
  return renameHosts(current, { ...hosts, ...Object.fromEntries(kept) }, findings);
}

export function moveHosts(
  model: Model,
  settings: Settings,
  findings: Findings,
  target: Target | undefined,
  input: Bundle,
): Model {
  const renamed = renameOnce(model, settings.values, findings);
  if (renamed === model || !settings.values.redirectOldHosts) return renamed;
  const rules = renamed.balancers.flatMap(rulesOf).filter(answers);
  const inUse = new Set(rules.map(({ match }) => hostKey(match.host)));
  return {
    balancers: renamed.balancers.map((balancer, index) => {
      const scope = { findings, inUse, profile: target?.profile(settings, balancer, input) };
      return withRedirects(balancer, model.balancers[index] ?? balancer, scope);
    }),
  };
}
