// A browser sends the requests for all hosts of one certificate over one HTTP/2 connection. That belongs to the listener
// of the first host, where the others have no route. So such hosts share a listener, whose routes keep their hostnames.
// https://github.com/kubernetes-sigs/gateway-api/blob/main/geps/gep-3567/index.md

import { canonicalJson, groupBy, remember, sortedBy, unique } from '../../../../src/kit/base.ts';
import { type EmitContext, shortened, slug } from '../../../../src/kit/dialect.ts';
import { backendsOf, type Site } from '../../../../src/kit/ir.ts';
import { annotationsOf, qualifiedName, withoutDebris } from '../../../../src/kit/manifests.ts';
import {
  anyHost,
  HostMap,
  type HostMatch,
  hostContains,
  hostKey,
  hostText,
  parseHost,
} from '../../../../src/kit/matching.ts';
import { sharedListenerAt, writtenParts } from '../admission.ts';
import { gatewayFindings } from '../findings.ts';
import type { OutputGateway } from '../hooks.ts';
import { gatewayGroup } from '../profile.ts';
import { firstClientCheck } from './client-checks.ts';
import { isForCertificates } from './gateway-annotations.ts';
import { endpointOf, type HostNeeds, namespacesOf, type RequiredListener } from './host-needs.ts';
import { type KeptListener, listenersIn, secretsIn } from './listener-sets.ts';

/** Nothing, unless all of a site's certificates are Secrets. */
function secretsOf(site: Site | undefined) {
  const secrets = site?.certificates.flatMap((held) => (held.kind === 'secret' ? held : [])) ?? [];
  return secrets.length === site?.certificates.length ? secrets : [];
}

/** `https-for-shop-tls`. By this form a later run knows that the listener is not for all that its hostname covers. */
export function sharedName({ port, site }: RequiredListener): string {
  return shortened(`https-${port === 443 ? '' : `${port}-`}for-${slug(secretsOf(site)[0]?.name ?? '')}`, 63);
}

export function isForOneCertificate({ name, host, isOwn }: KeptListener): boolean {
  return !isOwn && host.kind !== 'exact' && /^https-(?:\d+-)?for-/.test(name);
}

export function hasSecretsOf({ written }: KeptListener, { site }: RequiredListener, gateway: OutputGateway): boolean {
  return secretsIn(written, gateway).map(qualifiedName).join() === secretsOf(site).map(qualifiedName).join();
}

/** A client check, or the hiding of broader routes, holds for a whole listener. */
export const needsOwnListener = ({ rules }: HostNeeds) =>
  !!firstClientCheck(rules) || rules.some(({ handler }) => handler.action.kind === 'no-route');

/** The narrowest first, and short of a whole top-level domain. */
function wildcardsAbove(host: HostMatch): HostMatch[] {
  const labels = (hostText(host) ?? '').split('.');
  return labels.slice(1, -1).map((_, index) => parseHost(`*.${labels.slice(index + 1).join('.')}`, 'many-labels'));
}

/** The narrowest hostname that covers the hosts. */
function hostAbove(hosts: readonly HostMatch[]): HostMatch {
  const coversAll = (wildcard: HostMatch) => hosts.every((host) => hostContains(wildcard, host));
  return wildcardsAbove(hosts[0] ?? anyHost).find(coversAll) ?? anyHost;
}

/** cert-manager asks for the hostnames of the listeners: https://cert-manager.io/docs/usage/gateway/ */
function issuesByListener(gateway: OutputGateway, { existing }: EmitContext): (site: Site | undefined) => boolean {
  const earlier = existing.find(gatewayGroup, 'Gateway', gateway.namespace, gateway.name);
  const ofGateway = Object.keys({ ...gateway.app?.annotations, ...(earlier && annotationsOf(withoutDebris(earlier))) });
  return (site) =>
    secretsOf(site).some(({ namespace }) => namespace === gateway.namespace) &&
    [...ofGateway, ...Object.keys(site?.isOfBalancer ? (site.app?.annotations ?? {}) : {})].some(isForCertificates);
}

/** One listener as it would be without sharing, and the hosts that it serves. */
interface Use {
  readonly required: RequiredListener;
  readonly users: HostNeeds[];
}

/** The hosts and listeners of one port. */
class Port {
  private readonly listeners = new HostMap<Use>();
  private readonly closest = new Map<HostNeeds, Use>();
  private readonly exposed = new Map<string, HostNeeds[]>();
  private readonly taken = new Set<string>();
  /** The wildcards between a host and the listener that it shares. A listener for one would take its requests. */
  private readonly passed = new Set<string>();

  constructor(
    uses: readonly Use[],
    private readonly hosts: HostMap<HostNeeds>,
  ) {
    for (const use of uses) {
      this.listeners.at(use.required.host, () => use);
      for (const needs of use.users) this.closest.set(needs, use);
    }
  }

  /** Gives a group the hostname, unless its listener would take or could claim the requests of another host. */
  claim(host: HostMatch, group: readonly Use[], namespaces: readonly string[]): boolean {
    const members = new Set(group);
    const isWithin = (use: Use | undefined) => !!use && !hostContains(use.required.host, host);
    const exposed = remember(this.exposed, hostKey(host), () =>
      this.hosts.overlapping(host).filter((needs) => !isWithin(this.closest.get(needs))),
    );
    const isUnharmed = (needs: HostNeeds) => {
      const use = this.closest.get(needs);
      if (use) return members.has(use);
      // A host with no listener here: a broad one, whose rules each site repeats, or one for plain HTTP.
      return hostContains(needs.host, host) || namespacesOf([needs]).join() === namespaces.join();
    };
    const isReached = ({ required }: Use) =>
      this.listeners.covering(required.host).every((use) => members.has(use) || !hostContains(host, use.required.host));
    const between = group
      .flatMap(({ required }) => wildcardsAbove(required.host))
      .flatMap((wildcard) => (hostContains(wildcard, host) ? [] : hostKey(wildcard)));
    const isFree = !this.passed.has(hostKey(host)) && ![hostKey(host), ...between].some((key) => this.taken.has(key));
    if (!isFree || !exposed.every(isUnharmed) || !group.every(isReached)) return false;
    this.taken.add(hostKey(host));
    for (const key of between) this.passed.add(key);
    return true;
  }
}

/** By `endpointOf` a listener, the wider one that can stand for it and for the others of its certificate. */
export function sharedListeners(
  all: readonly HostNeeds[],
  gateway: OutputGateway,
  context: EmitContext,
): Map<string, RequiredListener> {
  const shared = new Map<string, RequiredListener>();
  if (!gateway.profile.features.routesByServerName || writtenParts(gateway, 'listener').length > 0) return shared;
  const uses = new Map<string, Use>();
  const hosts = new HostMap<HostNeeds>();
  for (const needs of all) {
    hosts.at(needs.host, () => needs);
    for (const required of needs.listeners)
      if (required.protocol !== 'HTTP')
        remember(uses, endpointOf(required), (): Use => ({ required, users: [] })).users.push(needs);
  }
  const isIssued = issuesByListener(gateway, context);
  const canShare = ({ required, users }: Use) =>
    secretsOf(required.site).length > 0 &&
    !users.some(needsOwnListener) &&
    !isIssued(required.site) &&
    !sharedListenerAt(gateway, required);
  const likeness = ({ required: { site }, users }: Use) =>
    canonicalJson([
      secretsOf(site).map(qualifiedName),
      namespacesOf(users),
      site?.extras?.map(({ value }) => value) ?? [],
    ]);
  const earlierNames = new Set(listenersIn(context.previous, gateway).map(({ name }) => name));
  for (const onPort of groupBy(uses.values(), ({ required }) => required.port).values()) {
    const groups = [...groupBy(onPort.filter(canShare), likeness).values()].filter(({ length }) => length > 1);
    if (groups.length === 0) continue;
    const port = new Port(onPort, hosts);
    // Where two certificates want one hostname, the one that had it keeps it.
    for (const group of sortedBy(groups, ([{ required }]) => (earlierNames.has(sharedName(required)) ? '0' : '1'))) {
      const host = hostAbove(group.map(({ required }) => required.host));
      if (!port.claim(host, group, namespacesOf(group[0].users))) continue;
      for (const { required } of group) shared.set(endpointOf(required), { ...group[0].required, host });
    }
  }
  return shared;
}

/** Warns of each certificate that is still on several listeners of a port. */
export function reportSplitCertificates(
  gateway: OutputGateway,
  kept: ReadonlyMap<string, KeptListener>,
  context: EmitContext,
): void {
  if (!gateway.profile.features.routesByServerName) return;
  const earlier = [...kept.values()].flatMap(({ port, host, written }) =>
    secretsIn(written, gateway).map((secret) => ({ listener: { port, host, site: undefined, rules: [] }, secret })),
  );
  const added = gateway.listeners.flatMap((listener) =>
    kept.has(endpointOf(listener)) || listener.rules.length === 0
      ? []
      : secretsOf(listener.site).map((secret) => ({ listener, secret })),
  );
  // Copies of one certificate count as one, where the input shows them.
  const alike = groupBy(
    [...earlier, ...added],
    ({ listener, secret }) =>
      `${listener.port} ${context.cluster.data('Secret', secret, 'tls.crt') || qualifiedName(secret)}`,
  );
  for (const same of alike.values()) {
    if (unique(same.map(({ listener }) => endpointOf(listener))).length < 2) continue;
    for (const { listener, secret } of same) {
      const detail = `Secret ${qualifiedName(secret)}, for ${hostText(listener.host) ?? 'any host'}`;
      // Only gRPC cannot do without HTTP/2.
      const needsHttp2 = listener.rules.some(({ handler }) =>
        backendsOf(handler.action).some(({ protocol }) => protocol),
      );
      const scope = gateway.profile.features.dropsHttp2OnOverlap && !needsHttp2 ? 'platform' : undefined;
      if (listener.site)
        context.report(gatewayFindings['certificate-on-several-listeners'], listener.site.origin, { detail, scope });
    }
  }
}
