// A load balancer that runs as pods is itself subject to network policies: on who reaches it, and on whom it reaches.

import { addIfNew, groupBy, remember, unique } from '../../base/collections.ts';
import { type AddressSet, everyIpv4, subtract } from '../../ir/addresses.ts';
import type { Note } from '../../ir/finding-types.ts';
import { servingFindings } from '../../ir/findings/serving.ts';
import type { Proxies } from '../../plan/platform.ts';
import { peek } from '../../source/field.ts';
import { qualifiedName } from '../../source/manifest.ts';
import { isPositive } from '../../source/selectors.ts';
import type { Callers } from './callers.ts';
import type { Connection } from './connections.ts';
import type { Move } from './move.ts';
import {
  addressesIn,
  type Policy,
  PolicyIndex,
  type PolicyRule,
  readEgressPolicy,
  takesPort,
} from './network-policies.ts';

export const namespaceOf = (proxies: Proxies) =>
  proxies.kind === 'pods' ? (proxies.namespace ?? proxies.usualNamespace) : undefined;

/** A proxy that is not root listens on another port than its Service's, such as 8443 or 10443 for 443. */
const podPortsFor = (port: number) => [port, port + 8000, port + 10000, ...(port === 80 ? [8000] : [])];

const isForListener = ({ ports }: PolicyRule, listener: number) =>
  !ports ||
  ports.some(({ port, endPort }) =>
    typeof port === 'string'
      ? !/metric|health|admin|status|prom|webhook/.test(port)
      : podPortsFor(listener).some((one) => port <= one && one <= (endPort ?? port)),
  );

const hasAddresses = ({ rules }: Policy) => rules.some(({ peers }) => peers?.some((peer) => 'addresses' in peer));

/** One with no namespace is deployed with its app, so it is the proxies' only if it picks them by their labels. */
const isPlaced = ({ origin, namespaces }: Policy) => !!(origin.manifest.namespace || namespaces);

/** The policies on a load balancer's pods. */
interface Isolation {
  readonly policy: Policy;
  readonly rules: readonly PolicyRule[];
}

/** The IPv4 clients that cannot connect to a listener. */
function refusedBy(isolation: Isolation | undefined, port: number): AddressSet {
  const rules = isolation?.rules.filter((rule) => isForListener(rule, port));
  if (!rules || rules.some(({ peers }) => !peers)) return [];
  return subtract([everyIpv4], addressesIn(rules));
}

export function checkProxyPods(all: readonly Connection[], ingress: PolicyIndex, callers: Callers, move: Move): void {
  const egress = new PolicyIndex(
    move.input.ofKind('networking.k8s.io', 'NetworkPolicy').flatMap((one) => peek(one, readEgressPolicy) ?? []),
  );
  const isolationOf = (proxies: Proxies, index: PolicyIndex): Isolation | undefined => {
    const namespace = namespaceOf(proxies);
    if (proxies.kind !== 'pods' || !namespace) return undefined;
    const selecting = (isPartial: boolean) => callers.selecting(index, namespace, proxies.labels, isPartial);
    const possible = selecting(true);
    // Where their labels are unknown, a list of addresses in their namespace is taken to be theirs.
    const policy =
      selecting(false).find((one) => one.pods.every(isPositive) && (isPlaced(one) || one.pods.length > 0)) ??
      (Object.keys(proxies.labels).length === 0 ? possible.filter(isPlaced).find(hasAddresses) : undefined);
    return policy && { policy, rules: possible.flatMap(({ rules }) => rules) };
  };
  const [isolations, reported] = [new Map<Proxies, Isolation | undefined>(), new Set<string>()];
  const entranceOf = (proxies: Proxies) => remember(isolations, proxies, () => isolationOf(proxies, ingress));

  const connectionsFrom = groupBy(all, (one) => one.balancer);
  for (const balancer of move.arrivals.byBalancer.keys()) {
    // An app with no pods, such as one for a host outside the cluster, has clients all the same.
    const apps = move.arrivals.appsOn(balancer);
    const detail = `the pods of ${qualifiedName(balancer)}`;
    const report = (code: keyof typeof servingFindings, { policy: { origin } }: Isolation, note?: Note) => {
      if (addIfNew(reported, `${code} ${qualifiedName(origin.manifest)} ${detail} ${note?.cause}`))
        move.findings.report(servingFindings[code], origin, { detail, ...note });
    };
    const proxies = callers.proxiesOf(balancer);
    const now = entranceOf(proxies);
    for (const home of unique(apps.flatMap((app) => move.homeOf(app) ?? []))) {
      const old = entranceOf(callers.oldProxiesOf(home));
      let losesLimit = false;
      for (const { port } of old || now ? balancer.listeners : []) {
        const [before, after] = [refusedBy(old, port), refusedBy(now, port)];
        if (now && subtract(after, before).length > 0) report('proxy-isolated', now);
        // With no rule for the port the old one would serve nobody, so the input lacks a policy.
        losesLimit ||= !!old?.rules.some((rule) => isForListener(rule, port)) && subtract(before, after).length > 0;
      }
      if (old && losesLimit)
        move.withholdUnlessWaived(servingFindings['proxy-limit-lost'], old.policy.origin, { detail }, home, balancer);
    }

    const exit = isolationOf(proxies, egress);
    const isCutOff = (connection: Connection) => {
      const { namespace, workload, selector, port } = connection;
      const rules = exit?.rules.filter((rule) => takesPort(rule, port, connection)) ?? [];
      const pods = { kind: 'pods', namespace, labels: workload?.labels ?? selector ?? {} } as const;
      return !callers.admit(rules, pods, namespaceOf(proxies) ?? '');
    };
    if (exit && connectionsFrom.get(balancer)?.some(isCutOff))
      report('proxy-isolated', exit, {
        cause: 'Its egress rules are not seen to let them reach every app.',
        remedy: "Add a NetworkPolicy that lets those pods connect to the apps' pods.",
      });
  }
}
