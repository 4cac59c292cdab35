// Finds the parts of Helm values, or of another tool's data, that give a cluster a route or a guard.

import { isObject, type Json, type JsonObject } from '../../base/json.ts';
import { type Field, fieldsAt } from '../field.ts';
import { groupOf, type Kinds, type Typed } from '../kinds.ts';
import { namesRouteOrGuard } from './kinds-in-text.ts';
import { mayHoldRoute } from './route-signs.ts';
import { commonKey, foreignKey, hostKey, routeKey, showsRoute, tunnelService } from './values-in-text.ts';

/** A `release` shows the values that are deployed. A `file` may be one of several layers, or no chart's values at all. */
export type ValuesHolder = 'release' | 'file';

/** cloudflared's list of rules. */
export const isTunnel = (value: Json | undefined) =>
  Array.isArray(value) && value.some((rule) => isObject(rule) && tunnelService.test(String(rule.service)));

const isSet = (value: Json | undefined) => !!value && (!isObject(value) || Object.keys(value).length > 0);

function turnsOn(value: Json | undefined, key: string, holder: ValuesHolder, hostsCount = true): boolean {
  const byHost = hostsCount && (holder === 'release' || !commonKey.test(key));
  if (Array.isArray(value)) return !isTunnel(value) && value.some((item) => turnsOn(item, key, holder, byHost));
  if (!isObject(value)) return false;
  if (value.enabled !== undefined || value.create !== undefined)
    return ![false, 'false'].includes((value.enabled ?? value.create) as string);
  return Object.entries(value).some(([name, member]) =>
    showsRoute(key, name) ? byHost && isSet(member) : turnsOn(member, name, holder, byHost),
  );
}

/** A section in the form that `helm create` has made usual, `ingress: {enabled: true}`, or in one like it. */
export function isRouteSection({ key, shown }: Field, holder: ValuesHolder): boolean {
  return routeKey.test(String(key)) && (shown === true || turnsOn(shown, String(key), holder));
}

/** The values of the keys that charts have for hosts, wherever they are. */
export function hostsInValues(value: Json | undefined): Json[] {
  if (typeof value !== 'object' || !value) return [];
  return Object.entries(value).flatMap(([key, member]) =>
    hostKey.test(key) && member ? [member] : hostsInValues(member),
  );
}

/** A reference to an object has its kind too, but neither `metadata` nor `spec`. */
function isRoutingObject(map: JsonObject, kinds: Kinds): boolean {
  const { apiVersion, kind, metadata, spec } = map;
  if (typeof kind !== 'string' || !(isObject(metadata) || isObject(spec))) return false;
  if (kind === 'Service' && apiVersion === 'v1') return JSON.stringify(map).includes('LoadBalancer');
  return typeof apiVersion === 'string'
    ? kinds.bearsOnRequests({ group: groupOf(apiVersion), kind })
    : kinds.named(kind).length > 0 && namesRouteOrGuard(JSON.stringify(map), kinds);
}

/** The kind of a whole object among values, if no dialect reads it and it holds no object that one does. */
export function unknownKindOf({ shown, manifest }: Field, kinds: Kinds): Typed | undefined {
  if (!isObject(shown) || manifest.kind === 'Secret') return undefined;
  const { apiVersion, kind, ...rest } = shown;
  if (!/^[-\w.]+\/\w+ \w+$/.test(`${apiVersion} ${kind}`)) return undefined;
  const typed = { group: groupOf(String(apiVersion)), kind: String(kind) };
  return kinds.isUnknown(typed) && !namesRouteOrGuard(JSON.stringify(rest), kinds) ? typed : undefined;
}

/** Each section that turns a route on, and each whole routing object, as data or as text. */
export function routesIn(field: Field, kinds: Kinds, holder: ValuesHolder): Field[] {
  const { shown, key } = field;
  if (typeof shown === 'string') {
    // Elsewhere, text may be prose or a program that only speaks of a kind.
    const holdsRoute =
      holder === 'release'
        ? namesRouteOrGuard(shown, kinds)
        : /^ *kind: /m.test(shown) && mayHoldRoute('', shown, kinds);
    return holdsRoute ? [field] : [];
  }
  if (isRouteSection(field, holder) || (isObject(shown) && isRoutingObject(shown, kinds))) return [field];
  if (foreignKey.test(String(key))) return [];
  if (holder === 'release' && isObject(shown) && shown.enabled === false) return [];
  const found = fieldsAt(field, '*').flatMap((member) => routesIn(member, kinds, holder));
  // A large file of data has millions of fields.
  field.release();
  return found;
}
