// One TargetGroupConfiguration a Service. A target group is a route's own, so routes that differ get an entry each.

import {
  asObject,
  canonicalJson,
  groupBy,
  isObject,
  type Json,
  type JsonObject,
  listAt,
  orNothing,
  remember,
  sortedBy,
  unique,
  uniqueBy,
} from '../../../src/kit/base.ts';
import { conversionFindings, type EmitContext, type Profile } from '../../../src/kit/dialect.ts';
import { type App, type Backend, backendsOf, describeEndpoint, type Handler } from '../../../src/kit/ir.ts';
import { type ObjectName, qualifiedName, withoutDebris } from '../../../src/kit/manifests.ts';
import { Writing } from '../../../src/kit/tables.ts';
import { addForApps, originsOf } from '../../shared/gateway/apps.ts';
import { currentAppProtocol } from '../../shared/gateway/emit/write-services.ts';
import type { WrittenRoute } from '../../shared/gateway/hooks.ts';
import { h2c } from '../../shared/gateway/lift/read-routes.ts';
import { attributeList, lacksNodePorts, takeSettings } from '../config.ts';
import { albFindings } from '../findings.ts';
import { configsByService } from '../gateway/target-configs.ts';
import { albSettings } from '../settings.ts';
import { targetAttributes, targetGroup } from '../table.ts';
import { configGroup, extras, targetGroupKind } from '../vocabulary.ts';

/** `{a: {b: 1}}` is the attribute `a.b`. */
const flattened = (value: Json | undefined, key = ''): [string, Json][] =>
  isObject(value)
    ? Object.entries(value).flatMap(([name, held]) => flattened(held, key ? `${key}.${name}` : name))
    : value === undefined
      ? []
      : [[key, value]];

/** One target group with no node port would stop the whole load balancer. */
function targetTypeOf(backend: Backend, context: EmitContext): string {
  const { targetType } = context.settings.of(albSettings);
  if (targetType === 'ip' || !lacksNodePorts(backend)) return targetType;
  context.report(albFindings['node-port-needed'], backend.origin, { detail: describeEndpoint(backend) });
  return 'ip';
}

function propsOf(writing: Writing, backend: Backend): JsonObject {
  const { context } = writing;
  const { fields, attributes } = takeSettings(
    writing.backends.flatMap((one) => one.extras),
    context,
  );
  const isOwn = !!extras.ownTargets.find(backend.extras);
  const version = { grpc: 'GRPC', http2: 'HTTP2', http1: currentAppProtocol(backend) === h2c ? 'HTTP1' : undefined };
  return {
    // An ALB's own backends keep the controller's default, whatever that is.
    targetType: isOwn ? undefined : targetTypeOf(backend, context),
    protocol: backend.tls && 'HTTPS',
    protocolVersion: version[backend.protocol ?? 'http1'],
    ...fields,
    ...targetGroup.write(writing),
    targetGroupAttributes: attributeList({
      ...Object.fromEntries(flattened(targetAttributes.write(writing))),
      ...attributes,
    }),
  };
}

interface Use {
  readonly service: ObjectName;
  readonly props: JsonObject;
  readonly key: string;
}

export class TargetGroups {
  private readonly uses = new Map<Handler, Use[]>();
  /** By app and Service, the different settings that its rules need. */
  private readonly variants = new Map<App, Map<string, Map<string, number>>>();

  constructor(
    private readonly closed: Set<Handler>,
    private readonly context: EmitContext,
  ) {}

  /** What keeps a rule out of the route in which its app first uses the same Services. */
  apart(handler: Handler, profile: Profile): JsonObject | undefined {
    const byService = groupBy(backendsOf(handler.action), qualifiedName);
    const uses = Array.from(byService.values(), (same): Use => {
      const [first] = same;
      if (same.some(({ tls, protocol }) => !tls !== !first.tls || protocol !== first.protocol)) {
        const cause = 'The rule is closed, since one route cannot speak two protocols to a Service.';
        this.context.report(conversionFindings['backend-unsupported'], handler.origin, {
          cause,
          detail: describeEndpoint(first),
        });
        this.closed.add(handler);
      }
      const props = propsOf(new Writing(handler, profile, this.context, same), first);
      return { service: first, props, key: canonicalJson(props) };
    });
    this.uses.set(handler, uses);
    const ofApp = remember(this.variants, handler.app, () => new Map<string, Map<string, number>>());
    const numbers = uses.map(({ service, key }) => {
      const known = remember(ofApp, qualifiedName(service), () => new Map<string, number>());
      return [qualifiedName(service), remember(known, key, () => known.size)] as const;
    });
    const later = numbers.filter(([, number]) => number > 0);
    return later.length > 0 ? Object.fromEntries(later) : undefined;
  }

  write(routes: readonly WrittenRoute[]): void {
    const { context } = this;
    const existing = configsByService(context.existing.ofKind(configGroup, targetGroupKind.kind));
    const all = routes.flatMap((route) => {
      const uses = route.handlers.flatMap((handler) =>
        this.closed.has(handler) ? [] : (this.uses.get(handler) ?? []),
      );
      return uniqueBy(uses, ({ service }) => qualifiedName(service)).map((use) => ({ ...use, route }));
    });
    for (const [name, uses] of groupBy(all, ({ service }) => qualifiedName(service))) {
      const [{ service, props, key }] = uses;
      const apps = sortedBy(unique(uses.map(({ route }) => route.app)), qualifiedName);
      const entries = (defaults: JsonObject) =>
        sortedBy(uses, ({ route }) => qualifiedName(route)).map(({ route, props: own }) => ({
          routeIdentifier: { kind: route.kind, namespace: route.namespace || 'default', name: route.name },
          targetGroupProps: {
            ...own,
            ...Object.fromEntries(Object.entries(defaults).filter(([field]) => !own[field])),
          },
        }));
      const [staying] = existing.get(name) ?? [];
      if (staying) {
        // The controller reads one for a Service, so that one gets the entries.
        const object = withoutDebris(staying);
        const added = entries({ protocol: 'HTTP', protocolVersion: 'HTTP1' });
        const taken = new Set(added.map(({ routeIdentifier }) => canonicalJson(routeIdentifier)));
        const kept = listAt(asObject(object.spec).routeConfigurations).filter(
          (entry) => !taken.has(canonicalJson(asObject(entry).routeIdentifier)),
        );
        context.add(
          { ...object, spec: { ...asObject(object.spec), routeConfigurations: [...kept, ...added] } },
          originsOf(apps),
          staying,
        );
        continue;
      }
      const agree = uses.every((use) => use.key === key);
      if (agree && key === '{}') continue;
      const spec = {
        targetReference: { name: service.name },
        defaultConfiguration: agree ? props : undefined,
        routeConfigurations: agree ? undefined : orNothing(entries({})),
      };
      const own = {
        namespace: service.namespace,
        name: context.names.derived(targetGroupKind.kind, service.namespace, service.name, 253),
      };
      addForApps([`${configGroup}/${targetGroupKind.version}`, targetGroupKind.kind], own, apps, { spec }, context);
      if (agree || uses.every(({ route }) => route.namespace)) continue;
      const cause =
        'A TargetGroupConfiguration must name the namespace of a route that has none, so "default" is written.';
      context.report(conversionFindings['backend-unsupported'], apps[0]?.origin, {
        cause,
        remedy: 'Name the namespace: --set namespace=NAME.',
      });
    }
  }
}
