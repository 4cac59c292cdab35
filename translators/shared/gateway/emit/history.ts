// Where earlier runs put each host, and what that means for this one.

import { groupBy, lazy, sameData, uniqueBy } from '../../../../src/kit/base.ts';
import { conversionFindings, type EmitContext } from '../../../../src/kit/dialect.ts';
import { type Backend, backendsOf, type Rule } from '../../../../src/kit/ir.ts';
import {
  type Bundle,
  type Field,
  fieldsAt,
  type Manifest,
  type ObjectName,
  parseObjectName,
  peek,
  qualifiedName,
} from '../../../../src/kit/manifests.ts';
import { hostText } from '../../../../src/kit/matching.ts';
import { isClosedName } from '../closed-service.ts';
import type { GatewayWriter, OutputGateway } from '../hooks.ts';
import { earlierClass, earlierGateway, wantedExposure } from '../placeholder.ts';
import { gatewayGroup } from '../profile.ts';
import { findParent, routeKinds } from '../recognise.ts';
import { uncheckedName } from '../references.ts';
import type { HostNeeds } from './host-needs.ts';

/** A host that a route of an earlier run puts on a Gateway. Empty text is any host. */
export interface Pin {
  readonly host: string;
  readonly gateway: string;
  readonly route: string;
  readonly manifest: Manifest;
}

/** The Gateway that a route's first parent is, or adds listeners to. */
function gatewayOf(route: Field, bundle: Bundle): ObjectName {
  const [parent] = route.at('spec', 'parentRefs').items();
  const named = uncheckedName(parent, route.manifest.namespace);
  const set = parent?.get('kind').text() === 'ListenerSet' && findParent(bundle, 'ListenerSet', named);
  return (set && peek(set, (object) => uncheckedName(object.at('spec', 'parentRef'), set.namespace))) || named;
}

function pinsOf(route: Field, bundle: Bundle): Pin[] {
  const { manifest } = route;
  const gateway = qualifiedName(gatewayOf(route, bundle));
  const hosts = route.at('spec', 'hostnames').strings();
  return (hosts.length > 0 ? hosts : ['']).map((host) => ({ host, gateway, route: qualifiedName(manifest), manifest }));
}

function pinsIn(bundle: Bundle): Pin[] {
  const routes = routeKinds.flatMap((kind) => bundle.ofKind(gatewayGroup, kind));
  return routes.flatMap((route) => peek(route, (object) => pinsOf(object, bundle)) ?? []);
}

const onePerHost = (pins: readonly Pin[]) => uniqueBy(pins, ({ host, gateway }) => `${host} ${gateway}`);

export function readHistory({ existing, previous }: EmitContext) {
  const staying = pinsIn(existing);
  const pins = [...onePerHost(pinsIn(previous)), ...onePerHost(staying)];
  return {
    /** Those of the last run's output and of the input. */
    byHost: groupBy(pins, ({ host }) => host),
    byRoute: groupBy(pins, ({ route }) => route),
    /** Only those of routes that stay as they are. */
    stayingByGateway: groupBy(staying, ({ gateway }) => gateway),
  };
}

export type History = ReturnType<typeof readHistory>;

/** The names that one may have been derived from: `a`, `a-b` and `a-b-c` for the last. */
const stemsOf = (name: string) => name.split('-').map((_, index, parts) => parts.slice(0, index + 1).join('-'));

/** Tells the routes that an earlier run made from an app of this one: by their host, their name and their backends. */
export function rewrittenTest(hosts: readonly HostNeeds[], { cluster }: EmitContext): (pin: Pin) => boolean {
  const byHost = lazy(
    () =>
      new Map(
        hosts.map(({ host, rules }) => [
          hostText(host) ?? '',
          groupBy(rules, ({ handler }) => qualifiedName(handler.app)),
        ]),
      ),
  );
  const backendsIn = (route: Field) =>
    fieldsAt(route, 'spec.rules.*.backendRefs.*.name').map(({ shown }) => String(shown));
  return ({ host, route, manifest }) => {
    const rules = stemsOf(route).flatMap((app) => byHost().get(host)?.get(app) ?? []);
    const own = rules.flatMap(({ handler }) => backendsOf(handler.action));
    // A Service's copy has its pods.
    const isOwn = (name: string) => {
      const pods = cluster.service({ namespace: manifest.namespace, name })?.selector;
      const isAlike = ({ service }: Backend) =>
        !!pods && Object.keys(pods).length > 0 && sameData(pods, service?.selector);
      return isClosedName(name) || own.some((backend) => backend.name === name || isAlike(backend));
    };
    return rules.length > 0 && !!peek(manifest, backendsIn)?.every(isOwn);
  };
}

/**
 * An earlier run's Gateway is up already. It must not publish a private host, or a new app before someone has decided,
 * and its class cannot change under its other hosts. The returned function gives such a host the suffix of another
 * Gateway: `private`, `public` or `undecided`.
 */
export function exposurePools(
  gateway: OutputGateway,
  writer: GatewayWriter,
  context: EmitContext,
  { byHost, byRoute }: History,
) {
  const base = qualifiedName(gateway);
  const classOf = (name: string) => earlierClass(parseObjectName(name), context);
  const [earlier, wanted] = [classOf(base), wantedExposure(gateway, writer)];
  const held = earlierGateway(gateway, context);
  const wasPrivate = !!earlier && (writer.isPrivateClass(earlier) || (!!held && !!writer.isPrivateGateway?.(held)));
  const isClash = !!earlier && !!wanted && wasPrivate !== (wanted === 'private');
  return ({ host, rules }: HostNeeds): string | undefined => {
    const live = (byHost.get(hostText(host) ?? '') ?? []).map((pin) => pin.gateway).filter(classOf);
    const apart = /^-(private|public)\b/.exec(
      live.find((name) => name.startsWith(base))?.slice(base.length) ?? '',
    )?.[1];
    if (apart && apart === (wanted ?? apart)) return apart;
    if (isClash) {
      const [rule] = live.length > 0 && wanted === 'private' ? rules : [];
      if (rule) context.report(conversionFindings['gateway-now-internal'], rule.handler.app.origin);
      return wanted;
    }
    const wasThere = ({ handler }: Rule) =>
      byRoute.get(qualifiedName(handler.app))?.some((pin) => pin.gateway === base);
    return earlier && !wanted && live.length === 0 && !rules.every(wasThere) ? 'undecided' : undefined;
  };
}
