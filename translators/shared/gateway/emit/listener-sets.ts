// A Gateway holds 64 listeners. Further ones go to ListenerSets beside it, which keeps them on its address.
// https://github.com/kubernetes-sigs/gateway-api/blob/main/apis/v1/listenerset_types.go

import { asObject, isObject, type JsonObject, listAt } from '../../../../src/kit/base.ts';
import { type Bundle, type Field, type Manifest, type ObjectName, peek } from '../../../../src/kit/manifests.ts';
import { type HostMatch, parseHost } from '../../../../src/kit/matching.ts';
import { gatewayGroup } from '../profile.ts';
import { endpointOf } from './host-needs.ts';

/** A listener that the Gateway had before this run. */
export interface KeptListener {
  readonly name: string;
  readonly port: number;
  readonly host: HostMatch;
  readonly written: JsonObject;
  /** The ListenerSet that has it, if the Gateway does not. */
  readonly set?: string;
  /** It is the source's own, and stays as it is. */
  readonly isOwn?: boolean;
}

const setName = (gateway: ObjectName, number: number) => `${gateway.name}-listeners-${number}`;

/** The ListenerSets that an earlier run wrote for a Gateway. */
export function setsOf(gateway: ObjectName, bundle: Bundle): Manifest[] {
  return bundle
    .ofKind(gatewayGroup, 'ListenerSet')
    .filter(
      ({ namespace, name }) =>
        namespace === gateway.namespace && /^(.*)-listeners-\d+$/.exec(name)?.[1] === gateway.name,
    );
}

/** The listeners of a Gateway and of its sets, as a bundle has them. */
export function listenersIn(bundle: Bundle, gateway: ObjectName): KeptListener[] {
  const read = (listener: Field): KeptListener[] => {
    const [written, holder] = [listener.raw(), listener.manifest];
    const name = listener.get('name').text() ?? '';
    const port = listener.get('port').integer() ?? 0;
    const host = parseHost(listener.get('hostname').text(), 'many-labels');
    return isObject(written)
      ? [{ name, port, host, written, set: holder.kind === 'Gateway' ? undefined : holder.name }]
      : [];
  };
  const own = bundle.find(gatewayGroup, 'Gateway', gateway.namespace, gateway.name);
  return (own ? [own, ...setsOf(gateway, bundle)] : []).flatMap(
    (holder) => peek(holder, (object) => object.at('spec', 'listeners').items().flatMap(read)) ?? [],
  );
}

/** The Secrets that a listener of the Gateway, or of a set beside it, names. */
export function secretsIn({ tls }: JsonObject, gateway: ObjectName): ObjectName[] {
  return listAt(asObject(tls).certificateRefs)
    .map(asObject)
    .map(({ namespace = gateway.namespace, name }) => ({ namespace: String(namespace), name: String(name) }));
}

interface Placing {
  readonly gateway: ObjectName;
  /** For the Gateway, and for each set. */
  readonly most: number;
  /** By `endpointOf`. Routes outside this run name them where they are. */
  readonly kept: ReadonlyMap<string, KeptListener>;
  /** Those of the last run's output. */
  readonly previous: readonly KeptListener[];
  /** By `endpointOf`, the listeners that no set can hold. */
  readonly onGateway: ReadonlySet<string>;
}

/** By `endpointOf`, the set of each listener that goes to one. Each stays where it was, since its routes name that. */
export function placeListeners(endpoints: ReadonlySet<string>, placing: Placing): Map<string, string | undefined> {
  const { gateway, most, kept, previous, onGateway } = placing;
  const sizes = new Map<string | undefined, number>();
  const places = new Map<string, string | undefined>();
  const sizeOf = (set: string | undefined) => sizes.get(set) ?? 0;
  const place = (endpoint: string, set: string | undefined) => {
    if (places.has(endpoint)) return;
    places.set(endpoint, set);
    sizes.set(set, sizeOf(set) + 1);
  };
  for (const [endpoint, { set }] of kept) place(endpoint, set);
  for (const endpoint of onGateway) place(endpoint, undefined);
  const earlier = previous.filter((listener) => endpoints.has(endpointOf(listener)));
  for (const listener of earlier) {
    // A Gateway must have a listener of its own.
    const set = sizeOf(undefined) > 0 ? listener.set : undefined;
    if (sizeOf(set) < most) place(endpointOf(listener), set);
  }
  let number = 0;
  const open = () => (number === 0 ? undefined : setName(gateway, number));
  for (const endpoint of endpoints) {
    while (sizeOf(open()) >= most) number++;
    place(endpoint, open());
  }
  return places;
}
