// While an earlier route stays in the folder, `_shared.yaml` must keep its Gateway, its listener and their policies.

import { groupBy, sortedBy, unique } from '../../base/collections.ts';
import { asObject, isObject, type Json, type JsonObject, listAt, sameData, valueAt } from '../../base/json.ts';
import { Output, type OutputObject } from '../../engine/output.ts';
import { isPlaceholder } from '../../ir/exposure.ts';
import { besideReferences } from '../../source/declared-fields.ts';
import type { Kinds } from '../../source/kinds.ts';
import { annotationsOf, identity, type Manifest } from '../../source/manifest.ts';

export const hasListeners = ({ kind }: { readonly kind?: Json }) => kind === 'Gateway' || kind === 'ListenerSet';

const nameOf = (item: Json) => (isObject(item) ? (item.name ?? item.key) : undefined);

/** `now`, with the listeners, namespaces and other named entries that only `earlier` lists. */
function joined(earlier: Json | undefined, now: Json): Json {
  if (isObject(earlier) && isObject(now)) return joinedObject(earlier, now);
  if (!Array.isArray(earlier) || !Array.isArray(now)) return now;
  if (now.every((item) => typeof item === 'string')) return unique([...earlier, ...now]).sort();
  if (![...earlier, ...now].every(nameOf)) return now;
  const byName = new Map(earlier.map((item) => [nameOf(item), item]));
  for (const item of now) byName.set(nameOf(item), joined(byName.get(nameOf(item)), item));
  // In the emitter's order, so that it does not matter which run came first.
  return sortedBy(byName.values(), (item) => String(nameOf(item)));
}

function joinedObject(earlier: JsonObject, now: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(now).map(([key, value]) => [
      key,
      value === undefined || sameData(earlier[key], value) ? value : joined(earlier[key], value),
    ]),
  );
}

/** The shared objects of this run, with nothing taken away from those of the last. */
export function withEarlier(
  objects: readonly OutputObject[],
  earlier: readonly Manifest[],
  kinds: Kinds,
): OutputObject[] {
  const all = new Map(earlier.map((manifest) => [identity(manifest), manifest.body]));
  for (const { manifest, object } of objects) {
    const before = hasListeners(manifest) ? all.get(identity(manifest)) : undefined;
    all.set(identity(manifest), before ? joinedObject(before, object) : object);
  }
  return new Output(kinds).add(Array.from(all.values(), (object) => ({ object, sources: [] })));
}

/** One `parentRefs` entry of a route. */
interface Attachment {
  readonly gateway: string;
  readonly listener: Json | undefined;
  readonly namespace: string;
  readonly hostnames: readonly Json[];
}

function attachmentsByGateway(objects: readonly Manifest[]): Map<string, Attachment[]> {
  const all = objects.flatMap(({ body, namespace }) =>
    listAt(valueAt(body, ['spec', 'parentRefs']))
      .map(asObject)
      .map((parent) => ({
        gateway: `${parent.namespace ?? namespace}/${parent.name}`,
        listener: parent.sectionName,
        namespace,
        hostnames: listAt(valueAt(body, ['spec', 'hostnames'])),
      })),
  );
  return groupBy(all, ({ gateway }) => gateway);
}

/** The namespaces of the routes that may use a listener. */
function usersOf({ name, hostname }: JsonObject, attachments: readonly Attachment[] = []): Set<Json> {
  const mayMatch = (hostnames: readonly Json[]) =>
    hostname === undefined ||
    hostnames.length === 0 ||
    hostnames.some((host) => host === hostname || `${host}${hostname}`.includes('*'));
  const uses = ({ listener, hostnames }: Attachment) =>
    listener === undefined ? mayMatch(hostnames) : listener === name;
  return new Set(attachments.filter(uses).map(({ namespace }) => namespace));
}

function withoutNamespaces(value: Json, drops: (namespace: Json) => boolean): Json {
  if (Array.isArray(value)) return value.map((item) => withoutNamespaces(item, drops));
  if (!isObject(value)) return value;
  if (value.operator === 'In') return { ...value, values: listAt(value.values).filter((name) => !drops(name)) };
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key, withoutNamespaces(member ?? null, drops)]),
  );
}

const listenersOf = ({ body }: Manifest) => listAt(valueAt(body, ['spec', 'listeners'])).map(asObject);

/** The earlier shared objects, less what only the `leaving` objects needed. */
export function neededBy(
  shared: readonly Manifest[],
  staying: readonly Manifest[],
  leaving: readonly Manifest[],
  kinds: Kinds,
): Manifest[] {
  const [stay, leave] = [attachmentsByGateway(staying), attachmentsByGateway(leaving)];
  const used = shared.filter(
    (manifest) => hasListeners(manifest) && stay.has(`${manifest.namespace}/${manifest.name}`),
  );
  const parents = new Set(
    used.map(({ namespace, body }) => `${namespace}/${valueAt(body, ['spec', 'parentRef', 'name'])}`),
  );
  const isParent = ({ kind, namespace, name }: Manifest) => kind === 'Gateway' && parents.has(`${namespace}/${name}`);
  const gateways = unique([...used, ...shared.filter(isParent)]).map((gateway): Manifest => {
    const key = `${gateway.namespace}/${gateway.name}`;
    const needed = listenersOf(gateway).flatMap((listener) => {
      const [users, former] = [usersOf(listener, stay.get(key)), usersOf(listener, leave.get(key))];
      if (users.size === 0) return former.size === 0 ? [listener] : [];
      return [withoutNamespaces(listener, (namespace) => former.has(namespace) && !users.has(namespace))];
    });
    // A Gateway that only its ListenerSets use must still have a listener.
    const listeners = needed.length > 0 ? needed : listenersOf(gateway).slice(0, 1);
    return { ...gateway, body: { ...gateway.body, spec: { ...asObject(gateway.body.spec), listeners } } };
  });
  const sections = new Set(
    [...gateways, ...staying]
      .filter(hasListeners)
      .flatMap((gateway) =>
        ['', ...listenersOf(gateway).map(({ name }) => name)].map((name) => `${gateway.name} ${name}`),
      ),
  );
  const namespaces = new Set([
    '',
    ...[...gateways, ...staying].flatMap((manifest) => [
      manifest.namespace,
      ...besideReferences(manifest, kinds, 'namespace'),
      // A Gateway may name the namespace of its load balancer in an annotation.
      ...Object.values(annotationsOf(manifest.body)),
    ]),
  ]);
  // A class that we wrote shares its name with its parameters.
  const classes = new Set(gateways.map(({ body }) => asObject(body.spec).gatewayClassName));
  const isNeeded = (manifest: Manifest) => {
    const { kind, name, namespace, body } = manifest;
    if (kinds.find(manifest)?.role === 'controller') return classes.has(name);
    const { targetRef, targetRefs } = asObject(body.spec);
    const targets = [targetRef ?? [], listAt(targetRefs)].flat().map(asObject);
    const isGone = (target: JsonObject) =>
      hasListeners(target) && !sections.has(`${target.name} ${target.sectionName ?? ''}`);
    return namespaces.has(kind === 'Namespace' ? name : namespace) && !(targets.length > 0 && targets.every(isGone));
  };
  return [...gateways, ...shared.filter((manifest) => !hasListeners(manifest) && isNeeded(manifest))];
}

/**
 * An earlier Gateway with the class and the other settings that this run would give it by itself. Annotations that
 * come from `apps` are theirs alone, and are not put on a Gateway that others use.
 */
export function withSettingsOf(gateway: Manifest, own: JsonObject | undefined, apps: readonly Manifest[]): Manifest {
  if (!own) return gateway;
  const fromApps = new Set(apps.flatMap(({ body }) => Object.keys(annotationsOf(body))));
  const added = Object.entries(annotationsOf(own)).filter(([key]) => !fromApps.has(key));
  const annotations = { ...annotationsOf(gateway.body), ...Object.fromEntries(added) };
  const { listeners, ...settings } = asObject(own.spec);
  const set = Object.entries(settings).filter(([, value]) => value !== undefined && !isPlaceholder(value));
  const metadata = {
    ...asObject(gateway.body.metadata),
    annotations: Object.keys(annotations).length > 0 ? annotations : undefined,
  };
  const spec = { ...asObject(gateway.body.spec), ...Object.fromEntries(set) };
  return { ...gateway, body: { ...gateway.body, metadata, spec } };
}
