// Where network policies admit only the old load balancer, writes one that admits the new to the same pods and ports.

import { addIfNew, groupBy, orNothing, remember, sortedBy, unique, uniqueBy } from '../../base/collections.ts';
import { canonicalJson, type JsonObject, sameData } from '../../base/json.ts';
import { servingFindings } from '../../ir/findings/serving.ts';
import { metadata } from '../../plan/emit-context.ts';
import { Names } from '../../plan/names.ts';
import type { Proxies } from '../../plan/platform.ts';
import type { Bundle } from '../../source/bundle.ts';
import { Field, fieldsAt, peek } from '../../source/field.ts';
import { identity, type Manifest, qualifiedName } from '../../source/manifest.ts';
import { readLabels } from '../../source/metadata.ts';
import {
  asExpression,
  holds,
  namespaceNameLabel,
  type Selector,
  selectorFor,
  writeSelector,
} from '../../source/selectors.ts';
import { Callers } from './callers.ts';
import { readCiliumPolicy } from './cilium-policies.ts';
import type { Connection } from './connections.ts';
import type { Move } from './move.ts';
import {
  type Policy,
  PolicyIndex,
  type PolicyRule,
  type PortRange,
  readNetworkPolicy,
  takesPort,
} from './network-policies.ts';
import { checkProxyPods, namespaceOf } from './proxy-pods.ts';

const group = 'networking.k8s.io';

export const policyObjectsIn = (input: Bundle): Manifest[] => [
  ...input.ofKind(group, 'NetworkPolicy'),
  ...input.ofKind('cilium.io', 'CiliumNetworkPolicy'),
  ...input.ofKind('cilium.io', 'CiliumClusterwideNetworkPolicy'),
];

/** A policy that the API server would refuse limits nobody. */
export function policiesIn(input: Bundle): Policy[] {
  return policyObjectsIn(input).flatMap(
    (manifest) => peek(manifest, manifest.group === group ? readNetworkPolicy : readCiliumPolicy) ?? [],
  );
}

/** Nothing where the input does not show who they are. */
function peersFor(proxies: Proxies): JsonObject[] | undefined {
  if (proxies.kind === 'ranges') return proxies.ranges?.map((cidr) => ({ ipBlock: { cidr } }));
  const namespace = namespaceOf(proxies);
  if (proxies.kind !== 'pods' || !namespace) return undefined;
  // kustomize adds its common labels to a peer's matchLabels, where they would select none of the proxies.
  const matchExpressions = orNothing(selectorFor(proxies.labels).map(asExpression));
  const matchLabels = proxies.namespaceLabels ?? { [namespaceNameLabel]: namespace };
  return [{ namespaceSelector: { matchLabels }, podSelector: matchExpressions && { matchExpressions } }];
}

/** Some pods, and who is to reach which of their ports. */
interface Opening {
  readonly connection: Connection;
  readonly pods: JsonObject;
  readonly from: JsonObject[];
  readonly ports: readonly PortRange[] | undefined;
}

/** A policy, and the rule of it that admits the old proxies. There is none where a waiver stands in for it. */
type Ground = readonly [Policy, PolicyRule | undefined];

class Admission {
  readonly openings: Opening[] = [];
  private readonly reported = new Set<unknown>();
  private readonly podsKeys = new Map<Policy, string>();
  private readonly checkers = new Map<Proxies, Proxies>();
  private readonly refusals = new Map<string, boolean>();

  constructor(
    private readonly index: PolicyIndex,
    private readonly callers: Callers,
    private readonly move: Move,
  ) {}

  admit(connection: Connection): void {
    const { namespace, selector, workload, port, healthPort, balancer } = connection;
    const labels = workload?.labels ?? selector ?? {};
    const possible = this.callers.selecting(this.index, namespace, labels, !workload);
    const untried = workload ? undefined : this.index.untried(namespace, labels);
    if (untried && addIfNew(this.reported, untried))
      this.move.findings.report(servingFindings['network-policy-unchecked'], untried.origin, {
        cause: 'Its namespace has many policies, and the input does not show all the labels of the pods.',
        remedy: "Add the apps' Services and workloads to the input.",
      });
    if (possible.length === 0) return;
    const isCertain = ({ pods }: Policy) =>
      !!workload || pods.every((one) => Object.hasOwn(labels, one.key) && holds(one, labels));
    const certain = possible.filter(isCertain);
    const proxies = this.callers.proxiesOf(balancer);
    const checkers = remember(this.checkers, proxies, () =>
      proxies.kind === 'ranges' && proxies.healthRanges ? { ...proxies, ranges: proxies.healthRanges } : proxies,
    );
    const needs = [
      { who: proxies, port },
      ...(checkers !== proxies || healthPort ? [{ who: checkers, port: healthPort ?? port }] : []),
    ];
    const lacking = (policies: readonly Policy[], alsoUnsure?: PolicyRule) =>
      needs.filter((need) => {
        const isFor = (rule: PolicyRule) =>
          takesPort(rule, need.port, connection) ?? (!!alsoUnsure && sameData(rule.ports, alsoUnsure.ports));
        return !this.callers.admit(policies.flatMap(({ rules }) => rules).filter(isFor), need.who, namespace);
      });
    if (lacking(certain).length === 0) {
      this.checkOldWasAdmitted(connection, possible, certain);
      return;
    }

    for (const [policy, rule] of this.groundsFor(connection, possible, certain)) {
      // A policy isolates the pods that it selects, so the new one selects none that the old one does not.
      const own = policy.pods.filter((one) => !selector || !Object.hasOwn(selector, one.key));
      const pods: Selector = [...selectorFor(selector ?? {}), ...own];
      const chosen = writeSelector(pods);
      // An earlier run's policy is for these very pods, whatever else they are labelled.
      const key = canonicalJson(chosen);
      const alike = possible.filter((other) => other === policy || this.podsKeyOf(other) === key);
      for (const need of lacking([...certain, ...alike], rule)) {
        const from = peersFor(need.who);
        const isSure = need.port !== port || !rule || takesPort(rule, port, connection);
        const ports = isSure && need.port !== undefined ? [{ port: need.port }] : rule?.ports;
        // kustomize would add its common labels to matchLabels, and a pod that is not the app's own lacks them.
        const written = connection.isForeign ? { matchExpressions: pods.map(asExpression) } : chosen;
        if (from) this.openings.push({ connection, pods: written, from, ports });
        if (from && !selector && addIfNew(this.reported, connection.app))
          this.move.findings.report(servingFindings['network-policy-broad'], Field.root(connection.app), {
            detail: `Service ${qualifiedName(connection)}`,
          });
        this.report(rule?.origin ?? policy.origin, need.who, !!from);
      }
    }
  }

  private podsKeyOf(policy: Policy): string {
    return remember(this.podsKeys, policy, () => canonicalJson(writeSelector(policy.pods)));
  }

  private rulesForOld(connection: Connection, possible: readonly Policy[]): (readonly [Policy, PolicyRule])[] {
    const { app, port, namespace } = connection;
    const home = this.move.homeOf(app);
    return possible.flatMap((policy) =>
      policy.rules
        .filter((rule) => takesPort(rule, port, connection) !== false)
        .filter((rule) => !!home && this.callers.admitsOld(rule, home, namespace))
        .map((rule) => [policy, rule] as const),
    );
  }

  /** A policy that admits the new proxies alone may be what kept the app unreachable. */
  private checkOldWasAdmitted(connection: Connection, possible: readonly Policy[], [policy]: readonly Policy[]): void {
    if (!policy || connection.isForeign || this.rulesForOld(connection, possible).length > 0) return;
    const [{ app }, detail] = [connection, `Service ${qualifiedName(connection)}`];
    if (addIfNew(this.reported, `${identity(app)} ${detail}`))
      this.move.name(servingFindings['network-policy-opens'], policy.origin, [app], { detail });
  }

  /** Only what the old proxies could reach is opened: a policy that refused them too may be meant to. */
  private groundsFor(connection: Connection, possible: readonly Policy[], certain: readonly Policy[]): Ground[] {
    const { app, port } = connection;
    const forOld = this.rulesForOld(connection, possible);
    const plain = forOld.filter(([, { hasConditions }]) => !hasConditions);
    const sure = plain.find(([policy, rule]) => certain.includes(policy) && takesPort(rule, port, connection));
    if (plain.length > 0) return sure ? [sure] : plain;
    const [policy = certain[0], rule] = forOld[0] ?? [];
    if (!policy) return [];
    const cause = rule
      ? 'Its rule for the old one also limits the requests, which a NetworkPolicy cannot.'
      : 'No rule in the input is seen to admit the old one either, so nothing is opened.';
    const detail = `Service ${qualifiedName(connection)}${port ? `, pod port ${port}` : ''}`;
    const isWaived = remember(this.refusals, `${identity(app)} ${detail}`, () =>
      this.move.name(servingFindings['network-policy-refuses'], rule?.origin ?? policy.origin, [app], {
        cause,
        detail,
      }),
    );
    return isWaived ? [[policy, undefined]] : [];
  }

  private report(origin: Field, who: Proxies, isWritten: boolean): void {
    const { findings } = this.move;
    if (isWritten && who.kind === 'pods' && !who.namespace)
      this.move.sayOnce(servingFindings['proxy-namespace-assumed'], { cause: `It is ${who.usualNamespace}.` });
    if (!addIfNew(this.reported, origin)) return;
    const remedy = who.kind === 'ranges' ? `Give ${who.description}: --set proxyRanges=CIDR.` : undefined;
    if (isWritten) findings.report(servingFindings['network-policy-written'], origin);
    else findings.report(servingFindings['proxy-source-needed'], origin, { remedy });
  }
}

function rulesFor(openings: readonly Opening[]): JsonObject[] {
  const byCaller = groupBy(openings, ({ from }) => canonicalJson(from));
  return sortedBy(byCaller, ([key]) => key).map(([, same]) => {
    const ports = same.flatMap((one) => one.ports ?? []).map((range) => ({ protocol: 'TCP', ...range }));
    const isAll = same.some((one) => !one.ports);
    return { from: same[0].from, ports: isAll ? undefined : sortedBy(uniqueBy(ports, canonicalJson), canonicalJson) };
  });
}

/** Cilium's denials on the apps' pods, and its egress rules on the new proxies', are not evaluated. */
function reportUncheckedRules(all: readonly Connection[], callers: Callers, { input, findings }: Move): void {
  const ofApps = new Set(all.map(({ namespace }) => namespace));
  const ofProxies = new Set(all.flatMap(({ balancer }) => namespaceOf(callers.proxiesOf(balancer)) ?? []));
  for (const policy of policyObjectsIn(input).filter((one) => one.group !== group)) {
    const isIn = (namespaces: Set<string>) =>
      policy.namespace ? namespaces.has(policy.namespace) : namespaces.size > 0;
    const keys = [...(isIn(ofApps) ? ['ingressDeny'] : []), ...(isIn(ofProxies) ? ['egress', 'egressDeny'] : [])];
    const [rule] = keys.flatMap((key) =>
      ['spec', 'specs.*'].flatMap((spec) => fieldsAt(Field.root(policy), `${spec}.${key}.*`)),
    );
    if (rule) findings.report(servingFindings['network-policy-unchecked'], rule);
  }
}

/** Each app gets policies of its own, so that it can be moved or removed alone. */
export function admitNewProxies(all: readonly Connection[], move: Move): void {
  if (policyObjectsIn(move.input).length === 0) return;
  const [index, callers] = [new PolicyIndex(policiesIn(move.input)), new Callers(move)];
  const admission = new Admission(index, callers, move);
  for (const connection of all) admission.admit(connection);
  checkProxyPods(all, index, callers, move);
  reportUncheckedRules(all, callers, move);
  const names = new Names((kind, namespace, name) => !!move.input.find(group, kind, namespace, name));
  // Without their Services, apps cannot be told apart by their pods.
  const sets = groupBy(
    sortedBy(admission.openings, ({ connection }) => identity(connection.app)),
    ({ connection: { app, selector, namespace }, pods }) =>
      `${selector && identity(app)} ${namespace} ${canonicalJson(pods)}`,
  );
  for (const [, same] of sortedBy(sets, ([key]) => key)) {
    const { app, namespace } = same[0].connection;
    const [service] = same.flatMap(({ connection }) => (connection.app === app ? connection.name : [])).sort();
    const parts = unique([namespace === app.namespace ? [] : app.namespace, app.name, service].flat());
    const name = names.derived(
      'NetworkPolicy',
      namespace,
      `${parts.filter(Boolean).join('-')}-from-load-balancer`,
      253,
    );
    const spec = { podSelector: same[0].pods, policyTypes: ['Ingress'], ingress: rulesFor(same) };
    const head = metadata({ namespace, name }, peek(app, readLabels));
    move.add(
      { apiVersion: `${group}/v1`, kind: 'NetworkPolicy', metadata: head, spec },
      same.map(({ connection }) => connection.app),
    );
  }
}
