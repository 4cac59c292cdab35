// Whether a rule of a network policy admits the old load balancer, or the new one.

import { remember } from '../../base/collections.ts';
import { type AddressSet, addressSet, everyIpv4, intersect, subtract } from '../../ir/addresses.ts';
import type { Balancer } from '../../ir/model.ts';
import type { Proxies, ProxyPods } from '../../plan/platform.ts';
import { peek } from '../../source/field.ts';
import { holds, isPositive, type Labels, namespaceNameLabel, type Selector, selects } from '../../source/selectors.ts';
import type { Home, Move } from './move.ts';
import {
  addressesIn,
  addressesOf,
  type Peer,
  type PodPeer,
  type Policy,
  type PolicyIndex,
  type PolicyRule,
} from './network-policies.ts';

/** As in `role: ingress` or `example.com/ingress: "true"`. */
const meansProxy = /(?:^|[/=])(?:allow-)?ingress(?:-controllers?|-system)?(?:=|$)/;

/** RFC 6598. In a cluster it is for links between routers, so a rule for it is for a load balancer and no client. */
const sharedAddressSpace = '100.64.0.0/10';
/** An estate with two controllers names the second so. */
const meansPrivate = /internal|private|intranet/;

/** Whether what is known of the proxies shows that a peer means others, such as a second controller's. */
function rulesOut({ pods, namespaces = [] }: PodPeer, { labels, namespace, namespaceLabels }: ProxyPods): boolean {
  const denies = (selector: Selector, known: Labels) =>
    selector.some((one) => Object.hasOwn(known, one.key) && !holds(one, known));
  return (
    denies(pods, labels) || (!!namespace && !namespaceLabels && denies(namespaces, { [namespaceNameLabel]: namespace }))
  );
}

/** A rule may list thousands of peers, and is asked the same for every app that it covers. */
class ByRule<T> {
  private readonly known = new WeakMap<object, Map<string, Map<PolicyRule, T>>>();

  of(caller: object, rule: PolicyRule, namespace: string, find: () => T): T {
    const ofCaller = this.known.get(caller) ?? new Map<string, Map<PolicyRule, T>>();
    this.known.set(caller, ofCaller);
    return remember(
      remember(ofCaller, namespace, () => new Map<PolicyRule, T>()),
      rule,
      find,
    );
  }
}

export class Callers {
  private readonly picked = new ByRule<boolean>();
  private readonly admitted = new ByRule<AddressSet>();
  private readonly forOld = new ByRule<boolean>();
  private readonly newProxies = new Map<Balancer, Proxies>();
  private readonly oldProxies = new Map<Home, Proxies>();
  private readonly namespaces = new Map<string, Labels>();

  constructor(private readonly move: Move) {}

  /** What the target declares, with what the settings add. */
  proxiesOf(balancer: Balancer): Proxies {
    return remember(this.newProxies, balancer, (): Proxies => {
      const { proxyRanges, proxyNamespace: namespace, proxyLabels } = this.move.settings;
      const declared = this.move.after.to.platform.proxies(balancer, this.move.input);
      const ranges = proxyRanges.length > 0 ? proxyRanges : undefined;
      if (declared.kind === 'ranges') return { ...declared, ranges: declared.ranges ?? ranges };
      if (declared.kind === 'unknown' && !namespace)
        return ranges ? { kind: 'ranges', ranges, description: 'its addresses' } : declared;
      const pods: ProxyPods = declared.kind === 'pods' ? declared : { kind: 'pods', labels: {} };
      const labels = Object.keys(proxyLabels).length > 0 ? proxyLabels : pods.labels;
      return { ...pods, namespace: namespace ?? pods.namespace, labels };
    });
  }

  oldProxiesOf(home: Home): Proxies {
    return remember(this.oldProxies, home, () => home.dialect.platform.proxies(home.balancer, this.move.input));
  }

  labelsOf(namespace: string): Labels {
    return remember(this.namespaces, namespace, () => {
      const manifest = this.move.input.find('', 'Namespace', '', namespace);
      const labels = manifest && peek(manifest, (object) => object.at('metadata', 'labels').stringMap());
      return { ...labels, [namespaceNameLabel]: namespace };
    });
  }

  /** The policies on pods of `namespace`, with those of the whole cluster that select it. */
  selecting(index: PolicyIndex, namespace: string, labels: Labels, isPartial: boolean): Policy[] {
    return index
      .selecting(namespace, labels, isPartial)
      .filter(({ namespaces = [] }) => selects(namespaces, this.labelsOf(namespace)));
  }

  /** Whether the rules, taken together, surely admit every connection of the proxies to pods in `namespace`. */
  admit(rules: readonly PolicyRule[], proxies: Proxies, namespace: string): boolean {
    if (rules.some(({ peers }) => !peers)) return true;
    const isAmongPods = () =>
      rules.some((rule) =>
        this.picked.of(
          proxies,
          rule,
          namespace,
          () => !!rule.peers?.some((peer) => this.picks(peer, proxies, namespace)),
        ),
      );
    const covers = (cidrs: readonly string[] | undefined) => {
      const wanted = cidrs ? addressesOf(cidrs) : [everyIpv4];
      const within = (rule: PolicyRule) =>
        this.admitted.of(proxies, rule, '', () => intersect(wanted, addressesIn([rule])));
      return subtract(wanted, addressSet(rules.flatMap(within))).length === 0;
    };
    // Network plugins differ on whether a range admits pods, so only a selector counts for those.
    if (proxies.kind === 'pods') return isAmongPods();
    return proxies.kind === 'ranges' ? covers(proxies.ranges) : isAmongPods() && covers(undefined);
  }

  admitsOld(rule: PolicyRule, home: Home, namespace: string): boolean {
    return this.forOld.of(home, rule, namespace, () => this.isForOld(rule, home, namespace));
  }

  /** Whether a rule is there for the old proxies. Their labels are seldom in the input, so names count too. */
  private isForOld(rule: PolicyRule, home: Home, namespace: string): boolean {
    const { dialect, balancer } = home;
    const proxies = this.oldProxiesOf(home);
    const marks = dialect.platform.proxyMarks ?? dialect.controllerMarks;
    const className = balancer.front?.className;
    const isMarked = (selector: Selector) =>
      selector
        .filter(isPositive)
        .flatMap(({ key, values }) => (values.size > 0 ? [...values] : ['']).map((value) => `${key}=${value}`))
        .filter((label) => !meansPrivate.test(label.replace(/^[^=]*=/, '')) || meansPrivate.test(className ?? ''))
        .some(
          (label) => marks?.test(label) || meansProxy.test(label) || (!!className && label.endsWith(`=${className}`)),
        );
    const isOld = (peer: Peer) => {
      if ('addresses' in peer) {
        if (proxies.kind !== 'ranges') return subtract([everyIpv4], peer.addresses).length === 0;
        const known = addressesOf(proxies.ranges ?? [sharedAddressSpace]);
        return intersect(known, peer.addresses).length > 0;
      }
      if (proxies.kind === 'ranges') return false;
      if (this.picks(peer, proxies, namespace)) return true;
      if (proxies.kind === 'pods' && rulesOut(peer, proxies)) return false;
      return !!peer.namespaces && (isMarked(peer.namespaces) || isMarked(peer.pods));
    };
    return !rule.peers || rule.peers.some(isOld);
  }

  private picks(peer: Peer, proxies: Proxies, own: string): boolean {
    if ('addresses' in peer) return false;
    const pods: Partial<ProxyPods> = proxies.kind === 'pods' ? proxies : {};
    const namespace = pods.namespace ?? pods.usualNamespace;
    if (!namespace) return peer.namespaces?.length === 0 && peer.pods.length === 0;
    const isThere = peer.namespaces
      ? selects(peer.namespaces, { ...this.labelsOf(namespace), ...pods.namespaceLabels })
      : namespace === own;
    return isThere && selects(peer.pods, pods.labels ?? {});
  }
}
