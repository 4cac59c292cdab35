// Compares two models host by host, so that the cost grows with their size and not with its square.

import { addIfNew, lazy, remember, uniqueBy } from '../../base/collections.ts';
import { sameData } from '../../base/json.ts';
import { defaultClient, someAddress } from '../../ir/addresses.ts';
import type { Cluster } from '../../ir/cluster.ts';
import { conversionFindings } from '../../ir/findings/conversion.ts';
import { allowedAddresses, lackingGuards } from '../../ir/guards.ts';
import type { HostMatch } from '../../ir/match.ts';
import { type Balancer, type Handler, type Listener, type Rule, type Scheme, serves } from '../../ir/model.ts';
import { spellingsOf } from '../../ir/normalisation.ts';
import { qualifiedName } from '../../source/manifest.ts';
import type { Origin } from '../../source/origin.ts';
import type { HostRules } from '../rule-index.ts';
import { outcomeOf } from '../simulate/outcome.ts';
import { type Probe, plainProbe } from '../simulate/request.ts';
import { asForwarded, listenerOn, passesConditions, type Simulator } from '../simulate/simulator.ts';
import { redirectsToOwnHttps, securedBy } from '../strictness.ts';
import {
  finalPath,
  fullNormalisation,
  guardedSpellings,
  lacksGuardOf,
  reachesUnguarded,
  samplePath,
} from './bypasses.ts';
import { compareSites } from './certificates.ts';
import { compareHandlers, compareResults, rewritesAreComparable } from './compare-rules.ts';
import { type Mismatch, opens } from './mismatch.ts';
import { isRenamed, type Pairing, pairingsFor } from './pairing.ts';
import { inNormalForm, probeConditions, probeHosts, probePaths } from './probes.ts';
import { differingExtras, newDoubts, unmodelledReason } from './unmodelled.ts';

export interface Side {
  readonly simulator: Simulator;
  readonly cluster: Cluster;
  /** The names of its dialects. */
  readonly dialect: string;
}

/** A request, and the rule that takes it on each side. */
export interface Encounter {
  readonly probe: Probe;
  readonly before: Rule | undefined;
  readonly after: Rule | undefined;
}

/** Sees a request that is tried, with the later side's load balancer for it. */
export type Visit = (encounter: Encounter, balancer: Balancer | undefined) => void;

export interface Divergence extends Encounter {
  readonly mismatch: Mismatch;
  /** For an HTTP request, the rule that kept its URL to HTTPS. */
  readonly secured?: Rule;
  /** The request as each side's rule sees it, where a platform has normalised its path. */
  readonly normalised?: readonly [before: Probe, after: Probe];
  /** The balancer to ask, where several serve the host. */
  readonly balancer?: string;
}

export interface Uncertainty {
  readonly reason: string;
  readonly origin: Origin | undefined;
}

export interface Comparison {
  readonly divergences: Divergence[];
  readonly uncertainties: Uncertainty[];
  /** The hosts and wildcards that either side names. */
  readonly hosts: number;
}

const servedInClear: Mismatch = {
  risk: 'tls-weakened',
  aspect: 'tls',
  cause: 'What was served over HTTPS only is now served over plain HTTP.',
};
const otherNormalisation: Mismatch = {
  risk: 'tuning',
  aspect: 'normalisation',
  cause: 'Paths are normalised differently.',
};

const failsSooner: Pick<Mismatch, 'risk' | 'cause'> = {
  risk: 'tuning',
  cause: 'Requests that match nothing are no longer redirected to HTTPS first.',
};

/** Only such a redirect tells a request with a query from one without. */
const treatsQuery = ({ handler: { action } }: Rule) =>
  action.kind === 'redirect' && !!(action.dropsQuery || action.dropsTrailingSlash);

/** One host and port, with the rules that each side has there. */
interface Port {
  readonly host: string;
  readonly scheme: Scheme;
  readonly port: number;
  readonly oldListener: Listener | undefined;
  readonly newListener: Listener | undefined;
  readonly old: HostRules;
  readonly now: HostRules;
}

/** What differs between two handlers, and the causes that already have an example. */
interface Observed {
  readonly mismatches: readonly Mismatch[];
  readonly reported: string[];
}

/** Whether a client that gets its answer has seen the host's certificate. */
const endsTls = (rule: Rule | undefined) => ['forward', 'redirect'].includes(rule?.handler.action.kind ?? '');

/** A load balancer's own guards stand before a redirect too. Nobody loses by those that the new name has as well. */
function refusesOnlyEarlier({ before, after }: Encounter, mismatch: Mismatch): boolean {
  if (!before?.guardsAtNewName || !after || mismatch.aspect !== 'guard' || opens(mismatch)) return false;
  return lackingGuards(after.handler.guards, before.guardsAtNewName).length === 0;
}

class Comparer {
  readonly divergences: Divergence[] = [];
  readonly uncertainties: Uncertainty[] = [];
  /** For the host in hand. */
  private readonly observed = new Map<Handler | undefined, Map<Handler | undefined, Observed>>();
  private readonly earlierByName = lazy(
    () => new Map(this.before.simulator.model.balancers.map((held) => [qualifiedName(held), held])),
  );
  private readonly comparedBalancers = new Map<Balancer, Set<Balancer>>();
  private hasNormalisationExample = false;
  private readonly earlierForms = new Map<Balancer, Balancer | undefined>();

  constructor(
    private readonly before: Side,
    private readonly after: Side,
    private readonly visit: Visit | undefined,
  ) {}

  private get isOneDialect(): boolean {
    return this.before.dialect === this.after.dialect;
  }

  compareHost(host: string, pairing: Pairing): void {
    const listeners = [...(pairing.before?.listeners ?? []), ...(pairing.after?.listeners ?? [])];
    const ports = uniqueBy(listeners, ({ scheme, port }) => (scheme === 'http' ? port : -port)).map((at): Port => {
      const [oldListener, newListener] = [listenerOn(pairing.before, at), listenerOn(pairing.after, at)];
      const old = this.before.simulator.rulesFor(oldListener, host);
      const now = this.after.simulator.rulesFor(newListener, host);
      return { host, scheme: at.scheme, port: at.port, oldListener, newListener, old, now };
    });
    const rules = ([] as Rule[]).concat(...ports.map(({ old }) => old.all), ...ports.map(({ now }) => now.all));
    const paths = probePaths(rules);
    const uncertainty = (reason: string) => this.uncertain(reason, rules[0]?.handler.origin);
    if (!paths.complete) uncertainty("A host's regexes are too complex to explore in full.");
    if (pairing.before && pairing.after && !pairing.before.assumed !== !pairing.after.assumed) {
      uncertainty("One side's load balancer is not in the input, so its listeners are assumed.");
    }
    if (pairing.before && pairing.after) this.compareBalancers(pairing.before, pairing.after, !!pairing.isExtra);
    const members = inNormalForm(paths.members, [pairing.before?.normalisation, pairing.after?.normalisation]);
    this.observed.clear();
    const hasConditions = rules.some(({ match }) => match.conditions.length > 0);
    const secure = hasConditions && ports.find(({ scheme, port }) => scheme === 'https' && port === 443)?.old;
    for (const port of ports) {
      if (this.isPlaceholderOnBoth(port)) continue;
      if (!this.comparePort(port, members, port.scheme === 'http' && secure, pairing))
        uncertainty('A path has too many conditions on methods, headers and queries to try them all.');
      this.compareSpellings(port, pairing);
      this.compareNormalisation(port, pairing);
    }
  }

  /** HTTPS for a host with no certificate, which both sides answer and only the later side's lifter read. */
  private isPlaceholderOnBoth({ host, oldListener, newListener, old }: Port): boolean {
    if (this.isOneDialect || !oldListener?.hasPlaceholder || !newListener?.hasPlaceholder) return false;
    const site = this.after.simulator.site(newListener, host);
    return old.all.length === 0 && (!site || !!site.isFallback);
  }

  private uncertain(reason: string, origin: Origin | undefined): void {
    this.uncertainties.push({ reason, origin });
  }

  private unmodelled(origins: readonly Origin[]): void {
    for (const origin of origins) this.uncertain(unmodelledReason, origin);
  }

  private compareBalancers(before: Balancer, after: Balancer, isExtra: boolean): void {
    this.unmodelled(newDoubts(before.extras, after.extras));
    if (isExtra) return;
    const seen = remember(this.comparedBalancers, before, () => new Set<Balancer>());
    if (addIfNew(seen, after)) this.unmodelled(differingExtras(before.extras, after.extras, this.isOneDialect));
  }

  /** One request shows that two platforms normalise differently, since it holds for every host. */
  private compareNormalisation(port: Port, { before, after, name: balancer }: Pairing): void {
    const [was, is] = [before?.normalisation, after?.normalisation];
    if (this.hasNormalisationExample || !was || !is || sameData(was, is)) return;
    const rule = port.old.all.find(({ handler }) => handler.action.kind === 'forward' && serves(handler.action));
    const sample = rule && samplePath(rule.match.path);
    const client = someAddress(allowedAddresses(rule?.handler.guards ?? [])) ?? defaultClient;
    for (const path of sample ? spellingsOf(`${sample.replace(/\/$/, '')}/x`, undefined) : []) {
      const probe = { ...plainProbe(port, port.host, path), client };
      const [first, second] = [this.before.simulator.winner(before, probe), this.after.simulator.winner(after, probe)];
      const normalised = [asForwarded(probe, first, was), asForwarded(probe, second, is)] as const;
      if (!first === !second && normalised[0].path === normalised[1].path) continue;
      this.hasNormalisationExample = true;
      // Behind a login, both outcomes are only a refusal.
      const isHidden = first && second && outcomeOf(first, normalised[0]).action === 'deny';
      const change = { before: `forward as ${normalised[0].path}`, after: `forward as ${normalised[1].path}` };
      this.divergences.push({
        probe,
        before: first,
        after: second,
        mismatch: isHidden ? { ...otherNormalisation, change } : otherNormalisation,
        normalised,
        balancer,
      });
      return;
    }
  }

  /** Tries the other spellings of each guarded path, where an open rule leads to the same pods. */
  private compareSpellings(port: Port, pairing: Pairing): void {
    const [was, is] = [pairing.before?.normalisation, pairing.after?.normalisation];
    const widened = (rules: readonly Rule[]) => {
      const exact = new Set(rules.flatMap(({ match: { path } }) => (path.kind === 'exact' ? path.value : [])));
      return port.now.all.filter(({ match: { path } }) => path.kind !== 'exact' && exact.has(path.value));
    };
    for (const { guarded, path, conditions } of guardedSpellings(port.old, was, widened)) {
      const base = plainProbe(port, port.host, path);
      const probe = probeConditions(base, conditions, []).members.at(-1) ?? base;
      const winner = (at: string) => port.now.forPath(at).find((rule) => passesConditions(rule, probe));
      const [after, plain] = [winner(finalPath(path, is)), winner(finalPath(path, was ?? fullNormalisation))];
      if (!after || !reachesUnguarded(guarded, after)) continue;
      // If `/admin` itself has lost its guard, that is the difference to report, and not `//admin`.
      if (plain && reachesUnguarded(guarded, plain) && !lacksGuardOf(plain, after)) continue;
      if (was && is) this.compareRequest({ probe, before: guarded, after }, pairing, opens);
      else if (!this.isOneDialect) {
        this.visit?.({ probe, before: guarded, after }, pairing.after);
        this.uncertain(conversionFindings['path-bypass-unknown'].message, guarded.handler.origin);
      }
    }
  }

  /** `secure` holds the earlier HTTPS rules, whose conditions must be tried in the clear too. @returns whether all were tried. */
  private comparePort(port: Port, paths: readonly string[], secure: HostRules | false | undefined, pairing: Pairing) {
    let served: Encounter | undefined;
    let isComplete = true;
    for (const path of paths) {
      const oldRules = port.old.forPath(path);
      const newRules = port.now.forPath(path);
      if (oldRules.length + newRules.length === 0) continue;
      const base = plainProbe(port, port.host, path);
      for (const earlier of secure ? [oldRules, secure.forPath(path)] : [oldRules]) {
        const { members, complete } = probeConditions(base, earlier, newRules);
        isComplete &&= complete;
        for (const probe of members) {
          const passes = (rule: Rule) => passesConditions(rule, probe);
          const encounter = { probe, before: oldRules.find(passes), after: newRules.find(passes) };
          if (endsTls(encounter.before) && endsTls(encounter.after)) served ??= encounter;
          this.compareRequest(encounter, pairing);
        }
      }
    }
    if (served && port.scheme === 'https') this.compareCertificates(served, port, pairing);
    return isComplete;
  }

  private observe(before: Handler | undefined, after: Handler | undefined, pairing: Pairing): Observed {
    const withBefore = remember(this.observed, before, () => new Map<Handler | undefined, Observed>());
    return remember(withBefore, after, () => {
      const { mismatches, uncertainties, unmodelled } = compareHandlers(before, after, {
        cluster: this.before.cluster,
        exposure: pairing.after?.exposure,
        isOneDialect: this.isOneDialect,
      });
      this.unmodelled(unmodelled);
      for (const reason of uncertainties) this.uncertain(reason, before?.origin);
      return { mismatches, reported: [] };
    });
  }

  private compareRequest(encounter: Encounter, pairing: Pairing, counts?: (mismatch: Mismatch) => boolean): void {
    const { probe, before, after } = encounter;
    if (!pairing.isExtra) this.visit?.(encounter, pairing.after);
    if (!before && this.wasServedThere(probe, pairing)) return;
    const { mismatches, reported } = this.observe(before?.handler, after?.handler, pairing);
    const record = (mismatch: Mismatch, sent = probe, secured?: Rule) => {
      if (pairing.isExtra && !opens(mismatch) && mismatch.risk !== 'newly-exposed') return;
      if (refusesOnlyEarlier(encounter, mismatch)) return;
      if (counts?.(mismatch) === false || reported.includes(mismatch.cause)) return;
      reported.push(mismatch.cause);
      const client =
        mismatch.client ?? someAddress(allowedAddresses((before ?? after)?.handler.guards ?? [])) ?? sent.client;
      this.divergences.push({ probe: { ...sent, client }, before, after, mismatch, secured, balancer: pairing.name });
    };
    const overHttps = () => this.before.simulator.winner(pairing.before, { ...probe, scheme: 'https', port: 443 });
    const secured =
      after && probe.scheme === 'http' && mismatches.length > 0 ? securedBy(before, after, overHttps) : undefined;
    if (secured) record(servedInClear, probe, secured);
    const isDeadEnd = this.redirectedToNothing(encounter, pairing);
    for (const mismatch of mismatches)
      if (!secured || opens(mismatch)) record(isDeadEnd ? { ...mismatch, ...failsSooner } : mismatch);
    if (!before || !after) return;
    const withQuery = (treatsQuery(before) || treatsQuery(after)) && !probe.query ? [{ ...probe, query: '?q=1' }] : [];
    for (const sent of [probe, ...withQuery]) {
      const mismatch = compareResults(before, after, sent);
      if (mismatch) record(mismatch, sent);
    }
    if (!rewritesAreComparable(before, after) && before.handler.action.kind === after.handler.action.kind)
      this.uncertain('Two different regex rewrites can only be compared on samples.', before.handler.origin);
  }

  /** Whether a request that now matches nothing was only sent to HTTPS, where it matched nothing either. */
  private redirectedToNothing({ probe, before, after }: Encounter, pairing: Pairing): boolean {
    const action = before?.handler.action;
    if (after || action?.kind !== 'redirect' || !action.isBuiltIn || !redirectsToOwnHttps(action)) return false;
    const secure: Probe = { ...probe, scheme: 'https', port: 443 };
    const listener = listenerOn(pairing.before, secure);
    if (!listener || this.before.simulator.rulesFor(listener, probe.host).all.length === 0) return false;
    const taken = this.before.simulator.winner(pairing.before, secure);
    return !taken || taken.handler.action.kind === 'no-route';
  }

  /** A host whose balancer is gone is compared with another balancer. What that one served all along is nothing new. */
  private wasServedThere(probe: Probe, { before, after }: Pairing): boolean {
    if (!after) return false;
    const { simulator } = this.before;
    // It has the name of only one of the Gateways that it stands for.
    const merged = after.front?.mergesGateways ? simulator.serving(probe.host) : [];
    if (merged.some((old) => old !== before && simulator.winner(old, probe))) return true;
    const earlier = remember(this.earlierForms, after, () => {
      const namesake = after.name ? this.earlierByName().get(qualifiedName(after)) : undefined;
      return namesake ?? this.before.simulator.model.balancers.find((old) => isRenamed(old, after));
    });
    return !!earlier && earlier !== before && !!simulator.winner(earlier, probe);
  }

  private compareCertificates(encounter: Encounter, { oldListener, newListener }: Port, pairing: Pairing): void {
    if (!oldListener || !newListener) return;
    const old = this.before.simulator.site(oldListener, encounter.probe.host);
    const now = this.after.simulator.site(newListener, encounter.probe.host);
    const { mismatch, uncertainties } = compareSites(old, now, this.isOneDialect, !!pairing.after?.assumed);
    this.uncertainties.push(...uncertainties);
    if (mismatch) this.divergences.push({ ...encounter, mismatch });
  }
}

/** Tries the requests for these hosts alone. */
export function compareHosts(
  before: Side,
  after: Side,
  hosts: readonly string[],
  visit?: Visit,
): Omit<Comparison, 'hosts'> {
  const comparer = new Comparer(before, after, visit);
  for (const host of hosts)
    for (const pairing of pairingsFor(host, before.simulator, after.simulator)) comparer.compareHost(host, pairing);
  return { divergences: comparer.divergences, uncertainties: comparer.uncertainties };
}

export const countHosts = (hosts: readonly HostMatch[]) =>
  new Set(hosts.map(({ kind, value }) => (kind === 'exact' ? value : `*.${value}`))).size;

/** `visit` sees every request that is tried. With `only`, no other host is. */
export function compareModels(before: Side, after: Side, visit?: Visit, only?: readonly string[]): Comparison {
  const chosen = only?.map((value) => ({ kind: 'exact', value }) as const);
  const named = chosen ?? [...before.simulator.hosts, ...after.simulator.hosts];
  return { ...compareHosts(before, after, probeHosts(named), visit), hosts: countHosts(named) };
}
