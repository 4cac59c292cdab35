// The input's network policies, as far as they limit who connects to a pod.
// https://kubernetes.io/docs/concepts/services-networking/network-policies/

import { append, groupBy, remember, unique } from '../../base/collections.ts';
import { type AddressSet, addressSet, parseCidr, subtract } from '../../ir/addresses.ts';
import { type Field, fieldsAt } from '../../source/field.ts';
import { holds, isPositive, type Labels, readRequirements, type Selector } from '../../source/selectors.ts';
import type { Connection } from './connections.ts';

export interface PodPeer {
  readonly pods: Selector;
  /** Absent: the policy's own. */
  readonly namespaces?: Selector;
}

export type Peer = PodPeer | { readonly addresses: AddressSet };

export interface PortRange {
  /** A number, or the name of a container's port. */
  readonly port: number | string;
  readonly endPort?: number;
}

export interface PolicyRule {
  readonly origin: Field;
  /** Absent: anyone. */
  readonly peers?: readonly Peer[];
  /** TCP only. Absent: all. */
  readonly ports?: readonly PortRange[];
  /** It also asks something of each request, which a plain policy beside it would switch off. */
  readonly hasConditions?: boolean;
}

export interface Policy {
  readonly origin: Field;
  readonly pods: Selector;
  /** For a policy of the whole cluster. */
  readonly namespaces?: Selector;
  readonly rules: readonly PolicyRule[];
}

const rangesOf = (cidrs: readonly string[]) =>
  addressSet(cidrs.map((cidr) => parseCidr(cidr)).filter((range) => range !== undefined));

export const addressesOf = (cidrs: readonly string[], except: readonly string[] = []) =>
  subtract(rangesOf(cidrs), rangesOf(except));

export const addressesIn = (rules: readonly PolicyRule[]) =>
  addressSet(rules.flatMap(({ peers = [] }) => peers.flatMap((peer) => ('addresses' in peer ? peer.addresses : []))));

/** An empty list of ports is every port, and so is an entry with none. */
export function readPorts(entries: readonly Field[]): PortRange[] | undefined {
  const tcp = entries.filter((entry) => ['TCP', 'ANY'].includes(entry.get('protocol').string() ?? 'TCP'));
  const ports = tcp.map((entry) => {
    const written = entry.get('port').nameOrNumber() ?? 0;
    return { port: /^\d+$/.test(`${written}`) ? Number(written) : written, endPort: entry.get('endPort').integer() };
  });
  return entries.length === 0 || ports.some(({ port }) => port === 0) ? undefined : ports;
}

function readPeer(peer: Field): Peer {
  const [block, namespaces] = [peer.get('ipBlock'), peer.get('namespaceSelector')];
  if (block.present)
    return { addresses: addressesOf([block.get('cidr').string() ?? ''], block.get('except').strings()) };
  const pods = readRequirements(peer.get('podSelector'));
  return { pods, namespaces: namespaces.present ? readRequirements(namespaces) : undefined };
}

function readRules(origin: Field, path: string, side: 'from' | 'to'): Policy[] {
  const spec = origin.get('spec');
  const rules = fieldsAt(spec, path).map((rule): PolicyRule => {
    const peers = rule.get(side).list(readPeer);
    return { origin: rule, peers: peers.length > 0 ? peers : undefined, ports: readPorts(rule.get('ports').items()) };
  });
  return [{ origin, pods: readRequirements(spec.get('podSelector')), rules }];
}

export function readNetworkPolicy(origin: Field): Policy[] {
  const types = origin.at('spec', 'policyTypes').strings();
  return types.length === 0 || types.includes('Ingress') ? readRules(origin, 'ingress.*', 'from') : [];
}

/** Its peers are whom the pods may connect to. */
export function readEgressPolicy(origin: Field): Policy[] {
  const types = origin.at('spec', 'policyTypes').strings();
  const limits = types.length > 0 ? types.includes('Egress') : fieldsAt(origin, 'spec.egress.*').length > 0;
  return limits ? readRules(origin, 'egress.*', 'to') : [];
}

/** Whether a rule is for a pod's port; nothing where a name stands between them that the input does not resolve. */
export function takesPort(
  { ports }: PolicyRule,
  port: Connection['port'],
  { workload }: Connection,
): boolean | undefined {
  if (!ports) return true;
  const numberOf = (one: number | string | undefined) =>
    typeof one === 'string'
      ? workload?.containers.flatMap((container) => container.ports).find(({ name }) => name === one)?.port
      : one;
  const answers = ports.map((range) => {
    const [first, wanted] = [numberOf(range.port), numberOf(port)];
    if (range.port === port) return true;
    if (first !== undefined && wanted !== undefined) return first <= wanted && wanted <= (range.endPort ?? first);
    return (workload && port !== undefined) || typeof port === typeof range.port ? false : undefined;
  });
  return answers.includes(true) || (answers.includes(undefined) ? undefined : false);
}

/** Up to this many in a namespace, each policy is tried on pods whose labels are known only in part. */
const fewPolicies = 64;

/** Finds the policies that select a pod, without trying all of a namespace's. */
export class PolicyIndex {
  private readonly byNamespace: ReadonlyMap<string, readonly Policy[]>;
  private readonly byLabel = new Map<string, Policy[]>();
  /** By namespace, and then by the key of the label under which it is filed: the first such policy. */
  private readonly byKey = new Map<string, Map<string, Policy>>();

  constructor(policies: readonly Policy[]) {
    const homeOf = ({ origin, namespaces }: Policy) => (namespaces ? '' : origin.manifest.namespace);
    this.byNamespace = groupBy(policies, homeOf);
    const choicesOf = (policy: Policy) =>
      policy.pods
        .filter(isPositive)
        .map(({ key, values, operator }) =>
          (operator === 'In' ? Array.from(values, (value) => `${key}=${value}`) : [key]).map(
            (label) => `${homeOf(policy)} ${label}`,
          ),
        );
    const uses = groupBy(policies.flatMap(choicesOf).flat(), (label) => label);
    const commonness = (labels: string[]) => labels.reduce((sum, label) => sum + (uses.get(label)?.length ?? 0), 0);
    for (const policy of policies) {
      const [rarest = [homeOf(policy)]] = choicesOf(policy).sort((a, b) => commonness(a) - commonness(b));
      for (const label of rarest) append(this.byLabel, label, policy);
      const [, key] = / ([^=]*)/.exec(rarest[0] ?? '') ?? [];
      if (key)
        remember(
          remember(this.byKey, homeOf(policy), () => new Map()),
          key,
          () => policy,
        );
    }
  }

  /** A policy that `selecting` does not try on these labels, though a further label could bring the pod under it. */
  untried(namespace: string, labels: Labels): Policy | undefined {
    for (const home of unique([namespace || 'default', ''])) {
      if ((this.byNamespace.get(home)?.length ?? 0) <= fewPolicies) continue;
      for (const [key, policy] of this.byKey.get(home) ?? []) if (!Object.hasOwn(labels, key)) return policy;
    }
    return undefined;
  }

  /** With `isPartial` the pod may have further labels, and a policy counts unless these rule it out. */
  selecting(namespace: string, labels: Labels, isPartial: boolean): Policy[] {
    const candidates = unique([namespace || 'default', '']).flatMap((home) => {
      const all = this.byNamespace.get(home) ?? [];
      if (all.length <= fewPolicies) return all;
      const keys = [
        home,
        ...Object.entries(labels).flatMap(([key, value]) => [`${home} ${key}`, `${home} ${key}=${value}`]),
      ];
      return unique(keys.flatMap((key) => this.byLabel.get(key) ?? []));
    });
    return candidates.filter(({ pods }) =>
      pods.every((one) => (isPartial && !Object.hasOwn(labels, one.key)) || holds(one, labels)),
    );
  }
}
