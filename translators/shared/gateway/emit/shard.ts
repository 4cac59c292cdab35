import { addIfNew, groupBy, type JsonObject, remember, sortedBy, unique, uniqueBy } from '../../../../src/kit/base.ts';
import { type EmitContext, shortened, shortHash, slug } from '../../../../src/kit/dialect.ts';
import { defaultPorts } from '../../../../src/kit/ir.ts';
import { type Manifest, qualifiedName } from '../../../../src/kit/manifests.ts';
import { HostMap, type HostMatch, hostContains, hostText, parseHost } from '../../../../src/kit/matching.ts';
import { admittedBy, sharedListenerAt, writtenParts } from '../admission.ts';
import type { GatewayLimit, HostLoad, OutputGateway } from '../hooks.ts';
import { gatewayGroup } from '../profile.ts';
import { firstClientCheck } from './client-checks.ts';
import type { Pin } from './history.ts';
import { endpointOf, type HostNeeds, hostOrder, namespacesOf, type RequiredListener } from './host-needs.ts';
import { type KeptListener, listenersIn, placeListeners, secretsIn } from './listener-sets.ts';
import { hasSecretsOf, isForOneCertificate, needsOwnListener, sharedName } from './one-certificate.ts';
import { Usage } from './usage.ts';
import { defaultSecretName } from './write-listeners.ts';

function certificatesOf({ site }: RequiredListener, { namespace }: OutputGateway): string[] {
  return (site?.certificates ?? []).map((entry) =>
    entry.kind === 'managed'
      ? JSON.stringify(entry.extra.value)
      : qualifiedName(entry.kind === 'default' ? { namespace, name: defaultSecretName } : entry),
  );
}

/** The listener that a host gets on one Gateway. */
interface Choice {
  readonly endpoint: string;
  readonly listener: RequiredListener;
  /** The names that it takes for this host. A listener for the hosts of a certificate has a wider hostname. */
  readonly serves: HostMatch;
  /** It is new, and for the hosts of a certificate. */
  readonly isShared?: boolean;
  /** An earlier run gave the listener to another certificate or namespace. */
  readonly isTaken?: boolean;
}

export interface ShardScope {
  readonly context: EmitContext;
  /** The hosts of the routes that stay on the Gateway. */
  readonly staying: readonly Pin[];
  /** Whether this run writes that route again, so that its load must not count twice. */
  readonly isRewritten: (pin: Pin) => boolean;
  readonly limits: readonly GatewayLimit[];
  /** From `sharedListeners`. */
  readonly shared: ReadonlyMap<string, RequiredListener>;
}

/** One Gateway of the output, as it fills up. */
export class Shard {
  hosts: HostNeeds[] = [];
  /** This Gateway as the input has it, if an earlier run wrote it. */
  readonly edits: Manifest | undefined;
  /** By `endpointOf`. */
  readonly kept = new Map<string, KeptListener>();
  /** Known once it is finished. */
  choices: readonly Choice[] = [];
  /** By protocol and port. */
  private readonly keptByHost = new Map<string, HostMap<KeptListener>>();
  private readonly staying: ReadonlyMap<string, readonly Pin[]>;
  private readonly stayingHosts = new HostMap<HostMatch>();
  private readonly freeHostnames = new Map<string, boolean>();
  private readonly chosen = new Map<HostNeeds, Choice[]>();
  /** How many of `hosts` have no route that stays. */
  private newHosts = 0;
  private readonly taken = new Set<HostNeeds>();
  private readonly endpoints = new Set<string>();
  /** The listeners that are not in a ListenerSet, or cannot go to one. */
  private readonly onGateway = new Set<string>();
  private readonly names = new Set<string>();
  private readonly certificates = new Set<string>();
  private readonly usage: Usage;
  /** The hosts whose rules are counted in `usage`. */
  private readonly counted = new Set<HostNeeds>();

  constructor(
    readonly gateway: OutputGateway,
    private readonly scope: ShardScope,
  ) {
    const { context, staying, limits } = scope;
    this.edits = context.existing.find(gatewayGroup, 'Gateway', gateway.namespace, gateway.name);
    const earlier = this.edits
      ? listenersIn(context.existing, gateway)
      : writtenParts(gateway, 'listener').map(ownListener);
    for (const listener of earlier) this.keep(listener);
    this.staying = groupBy(staying, ({ host }) => host);
    for (const text of this.staying.keys()) {
      const host = parseHost(text || undefined, 'many-labels');
      this.stayingHosts.at(host, () => host);
    }
    const listeners = Array.from(this.kept.values(), ({ written }) => written);
    const routes = unique(staying.flatMap((pin) => (scope.isRewritten(pin) ? [] : pin.manifest)));
    this.usage = new Usage(limits, { listeners, routes });
  }

  private keep(listener: KeptListener): void {
    const { name, port, host, written, set, isOwn } = listener;
    // UDP shares its port numbers with the others. Two hosts may have been renamed to one.
    const endpoint = endpointOf(listener) + (written.protocol === 'UDP' ? 'UDP' : '');
    remember(this.kept, endpoint, () => listener);
    if (!set) this.onGateway.add(endpoint);
    this.names.add(name);
    remember(this.keptByHost, `${written.protocol} ${port}`, () => new HostMap<KeptListener>()).at(
      host,
      () => listener,
    );
    if (isOwn || written.protocol !== 'HTTPS') return;
    // A listener that names no Secret has a certificate from its cloud.
    const secrets = secretsIn(written, this.gateway).map(qualifiedName);
    for (const key of secrets.length > 0 ? secrets : [endpoint]) this.certificates.add(key);
  }

  private keptFor({ protocol, port }: RequiredListener, host: HostMatch): KeptListener | undefined {
    return this.keptByHost.get(`${protocol} ${port}`)?.covering(host)[0];
  }

  /** Whether each host that stays under a new listener's hostname has a closer listener. */
  private isFree(wide: RequiredListener): boolean {
    const isApart = (host: HostMatch) => !hostContains(this.keptFor(wide, host)?.host ?? wide.host, wide.host);
    return remember(this.freeHostnames, endpointOf(wide), () =>
      this.stayingHosts.overlapping(wide.host).every(isApart),
    );
  }

  /** Whether this run adds a listener for a wildcard that would take a host's requests before `shared` does. */
  private comesBetween({ broader }: HostNeeds, shared: KeptListener): boolean {
    return broader
      .flatMap((other) => this.choicesFor(other))
      .some(
        ({ listener, isTaken }) =>
          !isTaken && listener.port === shared.port && !hostContains(listener.host, shared.host),
      );
  }

  private choose(needs: HostNeeds, required: RequiredListener): Choice {
    const at = (host: HostMatch, serves = host) => {
      const listener = host === required.host ? required : { ...required, host };
      return { endpoint: endpointOf(listener), listener, serves };
    };
    const closest = this.keptFor(required, needs.host);
    // The source's listener for this host replaces the catch-all, which it would hide.
    if (closest?.isOwn) return at(required.host.kind === 'any' ? closest.host : required.host);
    // Passthrough goes by the same server names.
    const secure = required.protocol === 'TLS' && !closest ? { ...required, protocol: 'HTTPS' as const } : required;
    const shared = this.keptFor(secure, needs.host);
    if (shared && isForOneCertificate(shared)) {
      const serves = hostContains(required.host, shared.host) ? needs.host : required.host;
      const fits =
        hasSecretsOf(shared, required, this.gateway) &&
        !needsOwnListener(needs) &&
        admittedBy(shared.written, this.gateway)?.join() === namespacesOf([needs]).join() &&
        !this.comesBetween(needs, shared);
      if (fits) return at(shared.host, serves);
      // A listener of its own must be narrower than that one, and hide none of its routes altogether.
      const hides = this.stayingHosts
        .overlapping(serves)
        .some((host) => hostContains(serves, host) && this.keptFor(secure, host) === shared);
      return { ...at(serves), isTaken: hides || hostContains(serves, shared.host) };
    }
    const wide = closest ? undefined : this.scope.shared.get(endpointOf(required));
    return wide && this.isFree(wide)
      ? { ...at(wide.host, required.host), listener: wide, isShared: true }
      : at(required.host);
  }

  private choicesFor(needs: HostNeeds): Choice[] {
    return remember(this.chosen, needs, () => {
      const inherited = needs.inherited.filter(({ from }) => !this.taken.has(from));
      const own = needs.listeners.map((required) => this.choose(needs, required));
      return own.concat(inherited.map(({ from, listener }) => this.choose(from, listener)));
    });
  }

  private missing(choices: readonly Choice[]): RequiredListener[] {
    return choices.flatMap(({ endpoint, listener }) =>
      this.endpoints.has(endpoint) || this.kept.has(endpoint) ? [] : [listener],
    );
  }

  /** The listeners that no ListenerSet can hold: all where there are none, or those whose policy could not reach one. */
  private boundToGateway({ rules }: HostNeeds, choices: readonly Choice[]): string[] {
    const { listenerSet, listenerSetPolicies } = this.gateway.profile.features;
    const needsPolicy = ({ site }: RequiredListener) => !!site && (!!site.extras?.length || !!firstClientCheck(rules));
    return choices
      .filter(({ listener }) => !listenerSet || (!listenerSetPolicies && needsPolicy(listener)))
      .flatMap(({ endpoint }) => (this.onGateway.has(endpoint) ? [] : endpoint));
  }

  private loadsOf(needs: HostNeeds, listeners: readonly RequiredListener[]): HostLoad[] {
    const broader = needs.broader.filter((other) => !this.counted.has(other));
    return [
      { host: needs.host, rules: this.counted.has(needs) ? [] : needs.rules, listeners },
      ...broader.map(({ host, rules }) => ({ host, rules, listeners: [] })),
    ];
  }

  /** Whether routes outside this run serve the host here. It must then stay, since a host has one address. */
  holds({ host }: HostNeeds): boolean {
    return host.kind === 'exact' && this.staying.has(host.value);
  }

  /** Whether the listener that a host needs belongs to another certificate or namespace. */
  isTakenFor(needs: HostNeeds): boolean {
    return needs.rules.length > 0 && this.choicesFor(needs).some(({ isTaken }) => isTaken);
  }

  /** The first limit that a host would exceed here. */
  exceededBy(needs: HostNeeds): Pick<GatewayLimit, 'what' | 'most'> | undefined {
    const { limits } = this.gateway.profile.features;
    const choices = this.choicesFor(needs);
    const added = this.missing(choices);
    const certificates = new Set(
      added.flatMap((listener) => certificatesOf(listener, this.gateway)).filter((key) => !this.certificates.has(key)),
    );
    const [held, more] = [
      {
        listeners: this.onGateway.size,
        certificates: this.certificates.size,
        hosts: this.staying.size + this.newHosts,
      },
      {
        listeners: this.boundToGateway(needs, choices).length,
        certificates: certificates.size,
        hosts: Number(this.isNew(needs)),
      },
    ];
    // What adds nothing fits even past the limit.
    const what = (['listeners', 'certificates', 'hosts'] as const).find(
      (key) => more[key] > 0 && held[key] + more[key] > limits[key],
    );
    return what ? { what, most: limits[what] } : this.usage.exceededBy(this.loadsOf(needs, added));
  }

  private isNew({ host }: HostNeeds): boolean {
    return !this.staying.has(hostText(host) ?? '');
  }

  hasRoomFor(needs: HostNeeds): boolean {
    const hasRoom = !this.exceededBy(needs) && !this.isTakenFor(needs);
    // The first Gateway is asked for every host. No other host's choice depends on an exact one's.
    if (!hasRoom && needs.host.kind === 'exact') this.chosen.delete(needs);
    return hasRoom;
  }

  take(needs: HostNeeds): void {
    const choices = this.choicesFor(needs).filter(({ isTaken }) => !isTaken);
    this.usage.add(this.loadsOf(needs, this.missing(choices)));
    for (const counted of [needs, ...needs.broader]) this.counted.add(counted);
    for (const endpoint of this.boundToGateway(needs, choices)) this.onGateway.add(endpoint);
    this.hosts.push(needs);
    if (this.isNew(needs)) this.newHosts++;
    this.taken.add(needs);
    for (const { endpoint, listener } of choices) {
      const isCounted =
        !addIfNew(this.endpoints, endpoint) || (this.kept.has(endpoint) && !this.kept.get(endpoint)?.isOwn);
      for (const key of isCounted ? [] : certificatesOf(listener, this.gateway)) this.certificates.add(key);
    }
  }

  /** Once all hosts are taken, names their listeners, and moves those that the Gateway cannot hold to ListenerSets. */
  finish(): void {
    const { gateway, kept, onGateway, endpoints } = this;
    const { listenerSet, limits } = gateway.profile.features;
    const previous = listenerSet ? listenersIn(this.scope.context.previous, gateway) : [];
    const sets =
      listenerSet && placeListeners(endpoints, { gateway, most: limits.listeners, kept, previous, onGateway });
    this.hosts = sortedBy(this.hosts, hostOrder);
    this.choices = this.hosts.flatMap((needs) => this.choicesFor(needs).filter(({ isTaken }) => !isTaken));
    for (const { endpoint, listener, isShared = false } of uniqueBy(this.choices, (choice) => choice.endpoint)) {
      const name = kept.get(endpoint)?.name ?? this.nameFor(listener, isShared);
      gateway.listeners.push({ ...listener, name, rules: [], set: sets ? sets.get(endpoint) : undefined });
    }
  }

  /** `http`, `https-shop-example-com`, `https-8443`. */
  private nameFor(required: RequiredListener, isShared: boolean): string {
    const { protocol, port, host } = required;
    const isDefault = port === defaultPorts[protocol === 'HTTP' ? 'http' : 'https'];
    const parts = [protocol.toLowerCase(), !isDefault && port, slug(hostText(host) ?? '')];
    const plain = isShared ? sharedName(required) : shortened(parts.filter(Boolean).join('-'), 63);
    const wanted = sharedListenerAt(this.gateway, required)?.name?.toString() ?? plain;
    const name = this.names.has(wanted) ? `${plain.slice(0, 54)}-${shortHash(endpointOf(required))}` : wanted;
    this.names.add(name);
    return name;
  }
}

function ownListener(written: JsonObject): KeptListener {
  const host = parseHost(written.hostname?.toString(), 'many-labels');
  return { name: String(written.name), port: Number(written.port), host, written, isOwn: true };
}
