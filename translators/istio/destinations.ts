// From a destination to a backend: its Service or its subset's pods, with what a DestinationRule says of them.

import { asObject, listAt, remember } from '../../src/kit/base.ts';
import { type LiftContext, shortened } from '../../src/kit/dialect.ts';
import { type Backend, type Endpoint, type Guard, overlaid, type ServicePort } from '../../src/kit/ir.ts';
import { Field, fieldsAt, type Manifest, qualifiedName } from '../../src/kit/manifests.ts';
import { unreadGuard } from '../shared/gateway/policies.ts';
import { type DestinationRules, isExported, reachedHost, serviceEntryFor, serviceNamed } from './destination-rules.ts';
import { istioFindings } from './findings.ts';
import type { Proxies } from './proxies.ts';
import { effectiveMembers, readTrafficPolicy } from './traffic-policy.ts';

/** Istio goes by a port's `appProtocol`, or else the start of its name: https://istio.io/latest/docs/ops/configuration/traffic-management/protocol-selection/ */
export function protocolOf(port: Pick<ServicePort, 'name' | 'appProtocol'> | undefined): Backend['protocol'] {
  const name = (port?.appProtocol ?? port?.name ?? '').toLowerCase();
  if (/^(?:grpc-web|http2(?:-|$)|kubernetes\.io\/h2c$)/.test(name)) return 'http2';
  return /^grpc(?:-|$)/.test(name) ? 'grpc' : undefined;
}

export const servicePortOf = ({ service, port }: Endpoint) => service?.ports.find((one) => one.port === port);

type Policy = ReturnType<typeof readTrafficPolicy>;
type Tuned = Pick<Backend, 'traits' | 'extras' | 'tls' | 'protocol'> & { readonly guards: readonly Guard[] };

const unknownBackend = (origin: Field, name: string, remedy: string): Guard => ({
  kind: 'opaque',
  origin,
  vocabulary: 'istio-route',
  name,
  value: origin.shown ?? null,
  remedy,
});

export class Destinations {
  private readonly policies = new Map<string, Policy | Guard>();

  constructor(
    private readonly context: LiftContext,
    private readonly rules: DestinationRules,
    private readonly proxies: Proxies,
  ) {}

  /** Whether one of a route's destinations names no port of a Service that has several, and so takes the listener's. */
  needsListener(route: Field): boolean {
    return listAt(asObject(route.shown).route).some((entry) => {
      const { host, port } = asObject(asObject(entry).destination);
      const name = serviceNamed(String(host), route.manifest.namespace);
      return !port && (!name || (this.context.cluster.service(name)?.ports.length ?? 0) > 1);
    });
  }

  /** For a mirror, which guards nothing. */
  endpoint(destination: Field, listenerPort: number): Endpoint {
    const { endpoint, guards } = this.resolve(destination, listenerPort);
    return guards.length > 0 ? { ...endpoint, port: undefined } : endpoint;
  }

  backend(destination: Field, listenerPort: number, isPassthrough: boolean): Endpoint & Tuned {
    const { endpoint, rules, subset, guards } = this.resolve(destination, listenerPort);
    const tuned = this.tune({ ...endpoint, traits: {}, extras: [] }, rules, subset, isPassthrough);
    return { ...endpoint, ...tuned, guards: [...guards, ...tuned.guards] };
  }

  /** For a backendRef of Gateway API. */
  tuned(backend: Backend, isPassthrough: boolean): Tuned {
    const rules = this.rules.for(reachedHost(backend), backend.namespace, this.proxies);
    // Istio makes a DestinationRule of a BackendTLSPolicy. That is the oldest, so only one nearer the gateway wins over it.
    const isNearer = ({ namespace }: Manifest) =>
      namespace === this.proxies.namespace && namespace !== backend.namespace;
    const inForce = backend.tls && !backend.service?.externalName ? rules.filter(isNearer) : rules;
    const [rival] = backend.tls ? inForce : [];
    if (rival && !backend.service?.externalName)
      this.context.report(istioFindings['tls-policy-rivalled'], backend.tls?.origin, {
        detail: `DestinationRule ${qualifiedName(rival)}`,
      });
    const tuned = this.tune(backend, inForce, undefined, isPassthrough);
    return { ...tuned, tls: backend.tls ?? tuned.tls };
  }

  /** For a backendRef of the kind Hostname. */
  named(host: string, home: string, port: number | undefined): Endpoint {
    const name = serviceNamed(host, home);
    if (name && host.includes('.')) return port ? this.context.cluster.endpoint(name, { port }) : name;
    const { isPlain, endpoint } = this.external(host, home, port, 0);
    return isPlain ? endpoint : { ...endpoint, broken: 'no ServiceEntry in the input resolves this host by DNS' };
  }

  private resolve(destination: Field, listenerPort: number) {
    const { cluster } = this.context;
    const home = destination.manifest.namespace;
    const host = (destination.get('host').text() ?? destination.get('host').missing()).toLowerCase();
    const [named, subset] = [destination.at('port', 'number').integer(1, 65535), destination.get('subset').text()];
    const name = serviceNamed(host, home);
    const rules = this.rules.for(
      name ? reachedHost({ ...name, service: cluster.service(name) }) : host,
      name?.namespace ?? home,
      this.proxies,
    );
    if (!name) return { ...this.outside(destination, host, named, listenerPort), rules, subset };
    const ports = cluster.service(name)?.ports ?? [];
    const port =
      named ?? (ports.length === 1 ? ports[0]?.port : ports.length > 1 || cluster.complete ? listenerPort : undefined);
    const whole: Endpoint = port ? cluster.endpoint(name, { port }) : name;
    if (!subset || whole.broken) return { endpoint: whole, rules, subset, guards: [] };
    const entry = subsetIn(rules, subset);
    const labels = entry && this.context.read(entry.manifest, () => entry.get('labels').stringMap());
    const endpoint = labels && cluster.narrowed(whole, labels, shortened(`${name.name}-${subset}`, 58));
    if (endpoint) return { endpoint, rules, subset, guards: [] };
    if (!entry && cluster.complete)
      return {
        endpoint: { ...whole, broken: `no DestinationRule has the subset ${subset}` },
        rules,
        subset,
        guards: [],
      };
    const remedy =
      "Add the Service and its DestinationRule to the input, so that a Service can be written for the subset's pods.";
    return {
      endpoint: whole,
      rules,
      subset,
      guards: [unknownBackend(destination, `subset ${subset} of Service ${name.name}`, remedy)],
    };
  }

  /** A host that is no Service is reached only through a ServiceEntry, and by its own name only if that resolves it. */
  private external(host: string, namespace: string, named: number | undefined, listenerPort: number) {
    const entry = serviceEntryFor(host, this.context.cluster.bundle);
    const service = { object: undefined, ports: [], selector: {}, externalName: host, workload: undefined };
    const [only, other] = listAt(entry?.ports).map((one) => Number(asObject(one).number));
    const port = named ?? (other ? undefined : only) ?? listenerPort;
    const isPlain =
      /^DNS/.test(String(entry?.resolution)) &&
      !/"(?:endpoints|workloadSelector|targetPort)"/.test(JSON.stringify(entry));
    return { entry, isPlain, endpoint: { namespace, name: host.replaceAll('.', '-'), port, service } };
  }

  private outside(
    destination: Field,
    host: string,
    named: number | undefined,
    listenerPort: number,
  ): { endpoint: Endpoint; guards: Guard[] } {
    const { complete } = this.context.cluster;
    const { entry, isPlain, endpoint } = this.external(host, destination.manifest.namespace, named, listenerPort);
    if (isPlain) return { endpoint, guards: [] };
    if (!entry && complete)
      return { endpoint: { ...endpoint, broken: 'no Service or ServiceEntry has this host' }, guards: [] };
    const remedy =
      'Name a Service, as NAME or NAME.NAMESPACE.svc.cluster.local, or add the ServiceEntry that resolves the host by DNS.';
    return { endpoint, guards: [unknownBackend(destination, `destination ${host}`, remedy)] };
  }

  private tune(
    backend: Endpoint & Pick<Backend, 'traits' | 'extras' | 'tls' | 'protocol'>,
    rules: readonly Manifest[],
    subset: string | undefined,
    isPassthrough: boolean,
  ): Tuned {
    const { traits, extras, tls } = backend;
    const protocol = isPassthrough ? undefined : (backend.protocol ?? protocolOf(servicePortOf(backend)));
    const key = `${rules.map(qualifiedName)} ${subset} ${backend.port}`;
    const policy =
      rules.length > 0 ? remember(this.policies, key, () => this.read(rules, subset, backend.port)) : undefined;
    if (!policy || 'kind' in policy) return { traits, extras, tls, protocol, guards: policy ? [policy] : [] };
    return {
      traits: overlaid(traits, policy.traits),
      extras: [...extras, ...policy.extras],
      tls: policy.setsTls && !isPassthrough ? policy.tls : tls,
      protocol,
      guards: policy.guards,
    };
  }

  /** Of several rules for a host, the oldest with a policy gives it. One that cannot be read may ask for TLS. */
  private read(rules: readonly Manifest[], subset: string | undefined, port: number | undefined): Policy | Guard {
    const { context, proxies } = this;
    const policyOf = (holder: Field | undefined) => (holder ? fieldsAt(holder, 'trafficPolicy') : []);
    const [base] = rules.flatMap((manifest) => fieldsAt(Field.root(manifest), 'spec.trafficPolicy'));
    const levels = [...(base ? [base] : []), ...policyOf(subset ? subsetIn(rules, subset) : undefined)];
    let policy: Policy | Guard | undefined;
    for (const manifest of rules) {
      const read = context.read(manifest, (object) => {
        for (const key of ['host', 'exportTo', 'workloadSelector', 'subsets', 'trafficPolicy'])
          object.at('spec', key).ignore();
        return readTrafficPolicy(effectiveMembers(levels, port), proxies.namespace, context.cluster);
      });
      if (!read) return unreadGuard(Field.root(manifest));
      policy ??= read;
      // Sidecars use it too, unless it is hidden from those of its own namespace.
      if (isExported(manifest, manifest.namespace)) context.shared.set(manifest, { detail: 'sidecars use it too' });
    }
    return policy ?? readTrafficPolicy([], proxies.namespace, context.cluster);
  }
}

function subsetIn(rules: readonly Manifest[], name: string): Field | undefined {
  const subsets = rules.flatMap((manifest) => fieldsAt(Field.root(manifest), 'spec.subsets.*'));
  return subsets.find(({ shown }) => String(asObject(shown).name) === name);
}
