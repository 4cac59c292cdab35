// The Service and the pods that Istio makes for a Gateway: their address, and how they learn the client's.
// https://istio.io/latest/docs/tasks/traffic-management/ingress/gateway-api/#automated-deployment

import { asObject, type JsonObject, textAt, valueAt } from '../../../src/kit/base.ts';
import { type EmitContext, metadata } from '../../../src/kit/dialect.ts';
import { type GuardOf, guardsOfKind, type PrivateService, type Rule, rulesOf } from '../../../src/kit/ir.ts';
import type { GatewayHead, OutputGateway } from '../../shared/gateway/hooks.ts';
import { sourceService } from '../../shared/gateway/private-service.ts';
import { gatewayGroup } from '../../shared/gateway/profile.ts';
import { proxyConfigAnnotation, serviceTypeAnnotation } from '../api.ts';
import type { IstioClass } from '../classes.ts';
import { istioFindings } from '../findings.ts';
import { isAddressKey } from '../policies/authorization.ts';
import { istioSettings } from '../settings.ts';
import { refusalsOf } from './regions.ts';

const testsAddresses = (rules: readonly Rule[]) =>
  rules.some(({ handler }) =>
    [...refusalsOf(handler).values()].some(({ tests = [] }) => tests.some(({ key }) => isAddressKey(key))),
  );

const topologyOf = ({ header, hops }: GuardOf<'trusted-proxy'>) =>
  header ? { numTrustedProxies: hops } : { proxyProtocol: {} };

export class Infrastructure {
  /** The patch for each Gateway's Service, by the name of its ConfigMap. */
  private readonly patches = new Map<OutputGateway, { readonly name: string; readonly spec: JsonObject }>();

  constructor(private readonly context: EmitContext) {}

  head(gateway: OutputGateway, ofClass: IstioClass): GatewayHead {
    const { context } = this;
    const rules = rulesOf(gateway);
    const own =
      gateway.sourceClass === ofClass.name
        ? asObject(context.carryExtra(gateway.extras, gateway.extraTypes.infrastructure))
        : {};
    // A Gateway that keeps its class keeps its own way to a private address too.
    const isPrivate = gateway.exposure === 'private' && !(gateway.sourceClass === ofClass.name && gateway.isFirst);
    const service = isPrivate ? this.privateService(gateway, ofClass) : undefined;
    const isInside = isPrivate && !service;
    if (isInside) context.report(istioFindings['internal-annotation-needed'], undefined);
    const [trust] = guardsOfKind(
      rules.flatMap(({ handler }) => handler.guards),
      'trusted-proxy',
    );
    const annotations = {
      ...(trust && { [proxyConfigAnnotation]: JSON.stringify({ gatewayTopology: topologyOf(trust) }) }),
      ...asObject(own.annotations),
      ...service?.annotations,
    };
    const keepsAddress = !isInside && ((testsAddresses(rules) && !trust) || this.keptAddress(gateway));
    const spec = {
      type: isInside ? 'ClusterIP' : isPrivate && !ofClass.privateAnnotations ? 'LoadBalancer' : undefined,
      loadBalancerClass: service?.loadBalancerClass,
      externalTrafficPolicy: keepsAddress ? 'Local' : undefined,
    };
    const name =
      !own.parametersRef && Object.values(spec).some(Boolean)
        ? context.names.derived('ConfigMap', gateway.namespace, this.patchName(gateway), 253)
        : undefined;
    if (name) this.patches.set(gateway, { name, spec });
    const infrastructure = {
      ...own,
      ...(Object.keys(annotations).length > 0 && { annotations }),
      ...(name && { parametersRef: { group: '', kind: 'ConfigMap', name } }),
    };
    return {
      className: ofClass.name,
      annotations: isInside ? { [serviceTypeAnnotation]: 'ClusterIP' } : undefined,
      infrastructure: Object.keys(infrastructure).length > 0 ? infrastructure : undefined,
    };
  }

  /** Call once the Gateways are written. One that was there already has not taken its patch. */
  write(gateway: OutputGateway, rules: readonly Rule[], written: JsonObject | undefined): void {
    const { context } = this;
    const { namespace, app } = gateway;
    const patch = this.patches.get(gateway);
    const named = textAt(valueAt(written, ['spec', 'infrastructure', 'parametersRef', 'name']));
    if (patch && patch.name === named) {
      const lines = Object.entries(patch.spec).flatMap(([key, value]) =>
        value ? `  ${key}: ${JSON.stringify(value)}\n` : [],
      );
      const object = {
        apiVersion: 'v1',
        kind: 'ConfigMap',
        metadata: metadata({ namespace, name: patch.name }),
        data: { service: `spec:\n${lines.join('')}` },
      };
      context.add(object, app ? [app.origin] : []);
    } else if (
      testsAddresses(rules) &&
      !gateway.sourceClass &&
      !rules.some(({ handler }) => guardsOfKind(handler.guards, 'trusted-proxy')[0])
    ) {
      const text = named && context.cluster.data('ConfigMap', { namespace, name: named }, 'service');
      if (!text || !/externalTrafficPolicy: "?Local/.test(text))
        context.report(istioFindings['client-address-hidden'], undefined);
    }
  }

  private patchName({ name, exposure }: OutputGateway): string {
    return `${name}-${exposure === 'private' ? 'private-' : ''}service`;
  }

  /** The routes of an earlier run may still be on it, with their allow lists. */
  private keptAddress(gateway: OutputGateway): boolean {
    const patch = this.context.previous.find('', 'ConfigMap', gateway.namespace, this.patchName(gateway));
    return /externalTrafficPolicy/.test(String(valueAt(patch?.body, ['data', 'service'])));
  }

  private privateService(gateway: OutputGateway, { privateAnnotations }: IstioClass): PrivateService | undefined {
    const { settings, previous } = this.context;
    const chosen = settings.of(istioSettings).privateAnnotations;
    if (Object.keys(chosen).length > 0) return { annotations: chosen };
    if (privateAnnotations) return { annotations: privateAnnotations };
    // Taking a load balancer away again would take its hosts down.
    const earlier = previous.find(gatewayGroup, 'Gateway', gateway.namespace, gateway.name);
    const kept = Object.entries(asObject(valueAt(earlier?.body, ['spec', 'infrastructure', 'annotations']))).filter(
      ([key]) => key !== proxyConfigAnnotation,
    );
    return (
      sourceService([gateway]) ??
      (kept.length > 0
        ? { annotations: Object.fromEntries(kept.map(([key, value]) => [key, String(value)])) }
        : undefined)
    );
  }
}
