// Which resource each Gateway is bound to: the chosen one, then `NAME-2` and so on as each fills up.
// A Gateway stays where an earlier run put it, since its address is its resource's.
import { append, asObject, listAt, remember, sortedBy, uniqueBy } from '../../src/kit/base.ts';
import type { EmitContext } from '../../src/kit/dialect.ts';
import { peek, qualifiedName } from '../../src/kit/manifests.ts';
import type { Charge, GatewayLimit, HeldLoad, OutputGateway } from '../shared/gateway/hooks.ts';
import { chosenBinding, numbered, numberIn, resourceOf } from './binding.ts';
import type { HostLoads } from './host-loads.ts';
import {
  countGateways,
  exceeded,
  joined,
  type Limit,
  type Load,
  limitNames,
  limits,
  listenerLoad,
  routeLoad,
  total,
} from './limits.ts';
import type { Binding } from './vocabulary.ts';

/** A Gateway, and what it takes of its resource. */
class Tenant {
  /** What this run puts on it. */
  readonly now: Partial<Record<Limit, Charge[]>> = { frontends: [{}] };
  binding: Binding | undefined;

  /** `staysBound`: it is in the input, and keeps its annotations whatever the settings say. */
  constructor(
    private readonly earlier: Load = {},
    readonly staysBound = false,
  ) {}

  /** Room is kept for its earlier hosts, which may not have been placed yet. */
  charges(limit: Limit): readonly Charge[] {
    const [earlier, now] = [this.earlier[limit] ?? [], this.now[limit] ?? []];
    return total(earlier) > total(now) ? earlier : now;
  }

  get load(): Load {
    return Object.fromEntries(limitNames.map((limit) => [limit, this.charges(limit)]));
  }
}

/** Only so many earlier resources are searched for room, which keeps the time linear. It is more than a cluster takes. */
const mostTried = 10;

export class Resources {
  private readonly byName = new Map<string, Tenant>();
  private readonly byResource = new Map<string, Tenant[]>();
  /** The highest number that was given after each chosen resource. */
  private readonly highest = new Map<string, number>();

  constructor(
    private readonly context: EmitContext,
    private readonly hosts: HostLoads,
  ) {
    const { existing, previous, cluster } = context;
    const known = uniqueBy([...existing.all, ...previous.all], (one) => `${one.kind} ${qualifiedName(one)}`);
    const gateways = sortedBy(countGateways(known, cluster), ({ manifest }) => qualifiedName(manifest));
    for (const { manifest, binding, load } of gateways) {
      const tenant = new Tenant(load, !!existing.get(manifest));
      // One that its resource had no room for was never served there.
      if (!tenant.staysBound && !this.hasRoom(binding, tenant)) continue;
      this.byName.set(qualifiedName(manifest), tenant);
      if (binding.albId ?? binding.albName) this.settle(tenant, binding);
    }
  }

  /** A new Gateway may fill a resource. One that is bound already has what the others leave of its own. */
  limitsOf(gateway: OutputGateway): GatewayLimit[] {
    const tenant = this.tenantFor(gateway);
    const others = () => this.tenantsOf(tenant.binding).filter((other) => other !== tenant);
    return limitNames.flatMap((what): GatewayLimit | [] => {
      if (what === 'frontends') return [];
      const own = tenant.now[what] ?? [];
      tenant.now[what] = own;
      return {
        what,
        get most() {
          const theirs = others().flatMap((other) => other.charges(what));
          return theirs.length === 0 ? limits[what] : limits[what] - total([...theirs, ...own]) + total(own);
        },
        cost: (load) => this.hosts.of(load, gateway)[what] ?? [],
        held: (load) => this.heldLoad(load)[what] ?? [],
        paid: (charges) => own.push(...charges),
      };
    });
  }

  /** For a Gateway that has its hosts. `isFurther`: the resource is not the chosen one, and was not bound before. */
  place(gateway: OutputGateway): { binding: Binding; isFurther: boolean } {
    const [tenant, chosen] = [this.tenantFor(gateway), chosenBinding(gateway, this.context)];
    let number = tenant.binding && numberIn(chosen, tenant.binding);
    if (!tenant.binding) {
      const highest = this.highest.get(resourceOf(chosen)) ?? 1;
      number = Math.max(1, highest - mostTried);
      while (!this.hasRoom(numbered(chosen, number), tenant)) number++;
      this.highest.set(resourceOf(chosen), Math.max(highest, number));
      this.settle(tenant, numbered(chosen, number));
    }
    return { binding: numbered(chosen, number ?? 1), isFurther: (number ?? 1) > 1 && !tenant.staysBound };
  }

  private tenantFor(gateway: OutputGateway): Tenant {
    const name = qualifiedName(gateway);
    const { binding, staysBound } = this.byName.get(name) ?? {};
    // The settings name another resource now.
    if (binding && !staysBound && !numberIn(chosenBinding(gateway, this.context), binding)) this.byName.delete(name);
    return remember(this.byName, name, () => new Tenant());
  }

  private tenantsOf(binding: Binding | undefined): readonly Tenant[] {
    return (binding && this.byResource.get(resourceOf(binding))) ?? [];
  }

  private hasRoom(binding: Binding, tenant: Tenant): boolean {
    const others = this.tenantsOf(binding);
    return others.length === 0 || exceeded([...others, tenant].map(({ load }) => load)).length === 0;
  }

  private settle(tenant: Tenant, binding: Binding): void {
    tenant.binding = binding;
    append(this.byResource, resourceOf(binding), tenant);
  }

  private heldLoad({ listeners, routes }: HeldLoad): Load {
    return joined([
      listenerLoad(listeners.map(({ tls }) => listAt(asObject(tls).certificateRefs).length)),
      ...routes.flatMap((route) => peek(route, (object) => routeLoad(object, this.context.cluster)) ?? []),
    ]);
  }
}
