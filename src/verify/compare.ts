// Compares two models host by host, so that the cost grows with their size and not with its square.
import { lazy, remember, uniqueBy } from '../collections.ts';
import { defaultClient, someAddress } from '../ir/addresses.ts';
import { sameEndpoint } from '../ir/endpoints.ts';
import { allowedAddresses } from '../ir/guards.ts';
import {
  type Balancer,
  backendsOf,
  type Certificate,
  type Handler,
  isUsable,
  type Listener,
  type Origin,
  type Rule,
  serves,
} from '../ir/model.ts';
import type { Cluster } from '../manifests/cluster.ts';
import { qualifiedName } from '../manifests/manifest.ts';
import type { Probe } from '../simulate/request.ts';
import { listenerOn, passesConditions, type Simulator } from '../simulate/simulator.ts';
import { compareHandlers, compareResults, rewritesAreComparable } from './compare-rules.ts';
import { type Mismatch, type Observations, opens } from './mismatch.ts';
import { probeConditions, probeHosts, probePaths } from './probes.ts';

export interface Side {
  readonly simulator: Simulator;
  readonly cluster: Cluster;
}

/** A request, and the rule that takes it on each side. */
export interface Encounter {
  readonly probe: Probe;
  readonly before: Rule | undefined;
  readonly after: Rule | undefined;
}

export interface Divergence extends Encounter {
  readonly mismatch: Mismatch;
  /** For an HTTP request, the rule that kept its URL to HTTPS. */
  readonly secured?: Rule;
  /** The balancer to ask, where several serve the host. */
  readonly balancer?: string;
}

export interface Doubt {
  readonly reason: string;
  readonly origin: Origin | undefined;
}

export interface Comparison {
  readonly divergences: Divergence[];
  readonly doubts: Doubt[];
  /** The hosts and wildcards that either side names. */
  readonly hosts: number;
}

interface Pairing {
  readonly before: Balancer | undefined;
  readonly after: Balancer | undefined;
  /** `after` is one more address for the host: what it fails to serve, another does. */
  readonly isExtra?: boolean;
  readonly name?: string;
}

function pairBalancers(before: readonly Balancer[], after: readonly Balancer[]): Pairing[] {
  if (before.length <= 1 && after.length <= 1) return [{ before: before[0], after: after[0] }];
  const names = new Set(before.map(qualifiedName));
  const namesakes = new Map(after.map((now) => [qualifiedName(now), now]));
  const unclaimed = after.filter((now) => !now.name || !names.has(qualifiedName(now)));
  const pairs: Pairing[] = before.map((old) => {
    const twin =
      namesakes.get(qualifiedName(old)) ??
      unclaimed.find((now) => !!old.name && now.name.endsWith(old.name)) ??
      unclaimed.find((now) => !now.internal === !old.internal) ??
      unclaimed[0];
    return { before: old, after: twin, name: before.length > 1 ? qualifiedName(old) : undefined };
  });
  const paired = new Set(pairs.map((pair) => pair.after));
  return [
    ...pairs,
    ...after.filter((now) => !paired.has(now)).map((now) => ({ before: before[0], after: now, isExtra: true })),
  ];
}

const servedInClear: Mismatch = {
  risk: 'tls-weakened',
  aspect: 'tls',
  cause: 'What was served over HTTPS only is now served over plain HTTP.',
};
const noHeaders = new Map<string, string>();

function shareBackend(a: Rule | undefined, b: Rule | undefined): boolean {
  const others = b ? backendsOf(b.handler.action).filter(isUsable) : [];
  return (
    !!a &&
    backendsOf(a.handler.action).some((backend) => others.some((other) => sameEndpoint(backend, other) !== false))
  );
}

function secretNames(certificates: readonly Certificate[] = []): string {
  return certificates.every(({ kind }) => kind === 'secret')
    ? certificates
        .map((held) => ('name' in held ? held.name : ''))
        .sort()
        .join(', ')
    : '';
}

class Comparer {
  readonly divergences: Divergence[] = [];
  readonly doubts: Doubt[] = [];
  private readonly observed = new Map<Handler | undefined, Map<Handler | undefined, Observations>>();
  private readonly earlierByName = lazy(
    () => new Map(this.before.simulator.model.balancers.map((held) => [qualifiedName(held), held])),
  );
  /** For the host in hand: the aspects already reported for each pair of handlers. */
  private reported = new Map<Observations, string[]>();

  constructor(
    private readonly before: Side,
    private readonly after: Side,
    private readonly visit: ((encounter: Encounter) => void) | undefined,
  ) {}

  compareHost(host: string, pairing: Pairing): void {
    const [old, now] = [this.before.simulator, this.after.simulator];
    const rulesOf = (simulator: Simulator, balancer: Balancer | undefined) =>
      (balancer?.listeners ?? []).flatMap((listener) =>
        simulator
          .index(listener)
          .forHost(host)
          .map(({ rule }) => rule),
      );
    const rules = [...rulesOf(old, pairing.before), ...rulesOf(now, pairing.after)];
    const paths = probePaths(rules);
    const doubt = (reason: string) => this.doubts.push({ reason, origin: rules[0]?.handler.origin });
    if (!paths.complete) doubt("A host's regexes are too complex to explore in full.");
    if (pairing.before && pairing.after && !pairing.before.assumed !== !pairing.after.assumed) {
      doubt("One side's load balancer is not in the input, so its listeners are assumed.");
    }
    this.reported = new Map();
    const oldSecure = listenerOn(pairing.before, { scheme: 'https', port: 443 });
    const listeners = [...(pairing.before?.listeners ?? []), ...(pairing.after?.listeners ?? [])];
    for (const { scheme, port } of uniqueBy(listeners, (listener) =>
      listener.scheme === 'http' ? listener.port : -listener.port,
    )) {
      const [oldListener, newListener] = [
        listenerOn(pairing.before, { scheme, port }),
        listenerOn(pairing.after, { scheme, port }),
      ];
      let served: Encounter | undefined;
      for (const path of paths.members) {
        const [oldRules, newRules] = [old.candidates(oldListener, host, path), now.candidates(newListener, host, path)];
        if (oldRules.length + newRules.length === 0) continue;
        const base = { scheme, port, host, path, query: '', method: 'GET', headers: noHeaders, client: defaultClient };
        const probes = probeConditions(base, oldRules, newRules);
        // What only an HTTPS rule's conditions describe must be tried in the clear too.
        const secure = old.candidates(scheme === 'http' ? oldSecure : undefined, host, path);
        const inClear = secure[0]?.match.conditions.length ? probeConditions(base, secure, newRules) : undefined;
        if (!probes.complete || inClear?.complete === false)
          doubt('A path has too many conditions on methods, headers and queries to try them all.');
        for (const probe of inClear ? [...probes.members, ...inClear.members] : probes.members) {
          const passes = (rule: Rule) => passesConditions(rule, probe);
          const encounter = { probe, before: oldRules.find(passes), after: newRules.find(passes) };
          if (encounter.before?.handler.action.kind === 'forward' && encounter.after?.handler.action.kind === 'forward')
            served ??= encounter;
          this.compareRequest(encounter, pairing);
        }
      }
      if (served && oldListener && newListener && scheme === 'https')
        this.compareCertificates(served, oldListener, newListener);
    }
  }

  private compareRequest(encounter: Encounter, pairing: Pairing): void {
    const { probe, before, after } = encounter;
    if (!pairing.isExtra) this.visit?.(encounter);
    if (!before && this.wasServedThere(probe, pairing)) return;
    const observations = remember(
      remember(this.observed, before?.handler, () => new Map()),
      after?.handler,
      () => {
        const seen = compareHandlers(before?.handler, after?.handler, this.before.cluster);
        for (const reason of seen.doubts) this.doubts.push({ reason, origin: before?.handler.origin });
        return seen;
      },
    );
    const record = (mismatch: Mismatch, sent = probe, secured?: Rule) => {
      if (pairing.isExtra && !opens(mismatch) && mismatch.risk !== 'newly-exposed') return;
      const reported = remember(this.reported, observations, () => []);
      if (reported.includes(mismatch.cause)) return;
      reported.push(mismatch.cause);
      const client =
        mismatch.client ?? someAddress(allowedAddresses((before ?? after)?.handler.guards ?? [])) ?? sent.client;
      this.divergences.push({ probe: { ...sent, client }, before, after, mismatch, secured, balancer: pairing.name });
    };
    const secured =
      probe.scheme === 'http' && observations.mismatches.length > 0 ? this.securedBy(encounter, pairing) : undefined;
    if (secured) record(servedInClear, probe, secured);
    for (const mismatch of observations.mismatches) if (!secured || opens(mismatch)) record(mismatch);
    if (!before || !after) return;
    // Only a redirect can tell a request with a query from one without.
    const withQuery = before.handler.action.kind === 'redirect' && !probe.query ? [{ ...probe, query: '?q=1' }] : [];
    for (const sent of [probe, ...withQuery]) {
      const mismatch = compareResults(before, after, sent);
      if (mismatch) record(mismatch, sent);
    }
    if (!rewritesAreComparable(before, after) && before.handler.action.kind === after.handler.action.kind) {
      this.doubts.push({
        reason: 'Two different regex rewrites can only be compared on samples.',
        origin: before.handler.origin,
      });
    }
  }

  /** When a host's balancer is gone, another stands in for it, and what that one served all along is nothing new. */
  private wasServedThere(probe: Probe, { before, after }: Pairing): boolean {
    const earlier = after?.name && this.earlierByName().get(qualifiedName(after));
    return !!earlier && earlier !== before && !!this.before.simulator.winner(earlier, probe);
  }

  /** For an HTTP request that is now served: the earlier rule, if it kept that URL or that backend to HTTPS. */
  private securedBy({ probe, before, after }: Encounter, pairing: Pairing): Rule | undefined {
    if (!after || !serves(after.handler.action) || shareBackend(before, after)) return undefined;
    const action = before?.handler.action;
    const secure = this.before.simulator.winner(pairing.before, { ...probe, scheme: 'https', port: 443 });
    if (action?.kind === 'redirect') return action.scheme === 'https' && !action.host ? (secure ?? before) : undefined;
    const wasHttpsOnly =
      secure && serves(secure.handler.action) && (!action || !serves(action) || shareBackend(secure, after));
    return wasHttpsOnly ? secure : undefined;
  }

  private compareCertificates(encounter: Encounter, oldListener: Listener, newListener: Listener): void {
    const old = this.before.simulator.site(oldListener, encounter.probe.host);
    const before = secretNames(old?.certificates);
    const after = before && secretNames(this.after.simulator.site(newListener, encounter.probe.host)?.certificates);
    if (!after || before === after) return;
    const mismatch: Mismatch = {
      risk: 'tuning',
      aspect: 'certificate',
      cause: 'The host is served with another Secret.',
      change: { before, after },
      origin: old?.origin,
    };
    this.divergences.push({ ...encounter, mismatch });
  }
}

/** `visit` sees every request that is tried. With `only`, no other host is. */
export function compareModels(
  before: Side,
  after: Side,
  visit?: (encounter: Encounter) => void,
  only?: readonly string[],
): Comparison {
  const comparer = new Comparer(before, after, visit);
  const named = only?.map((value) => ({ kind: 'exact', value }) as const) ?? [
    ...before.simulator.hosts,
    ...after.simulator.hosts,
  ];
  for (const host of probeHosts(named)) {
    for (const pairing of pairBalancers(before.simulator.serving(host), after.simulator.serving(host)))
      comparer.compareHost(host, pairing);
  }
  const hosts = new Set(named.map(({ kind, value }) => (kind === 'exact' ? value : `*.${value}`))).size;
  return { divergences: comparer.divergences, doubts: comparer.doubts, hosts };
}
