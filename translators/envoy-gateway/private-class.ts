// A class for private routes, where the input has none. An EnvoyProxy on the Gateway itself would do less: under
// `mergeGateways` it is not applied. https://gateway.envoyproxy.io/docs/tasks/operations/customize-envoyproxy/

import { isObject, type JsonObject } from '../../src/kit/base.ts';
import type { EmitContext } from '../../src/kit/dialect.ts';
import { Field, fieldsAt } from '../../src/kit/manifests.ts';
import type { OutputGateway } from '../shared/gateway/hooks.ts';
import { sourceService } from '../shared/gateway/private-service.ts';
import { gatewayGroup } from '../shared/gateway/profile.ts';
import { api } from './api.ts';
import { envoyFindings } from './findings.ts';
import { envoySettings } from './settings.ts';

const name = 'envoy-private';
/** Where Envoy Gateway's chart is installed by its own guide. */
const namespace = 'envoy-gateway-system';

/** Taking a load balancer away again would take its hosts down. */
function earlierService({ previous }: EmitContext): JsonObject | undefined {
  const proxy = previous.find(api.group, 'EnvoyProxy', namespace, name);
  const [service] = proxy ? fieldsAt(Field.root(proxy), 'spec.provider.kubernetes.envoyService') : [];
  return isObject(service?.shown) && service.shown.type === 'LoadBalancer' ? service.shown : undefined;
}

function write(controllerName: string, gateways: readonly OutputGateway[], context: EmitContext): void {
  const { privateAnnotations: annotations } = context.settings.of(envoySettings);
  const service =
    Object.keys(annotations).length > 0 ? { annotations } : (sourceService(gateways) ?? earlierService(context));
  // Each load balancer has its own word for "internal", and ignores the others'. Only ClusterIP is private everywhere.
  if (!service) context.report(envoyFindings['private-address-needed'], undefined);
  const envoyService = service ? { type: 'LoadBalancer', ...service } : { type: 'ClusterIP' };
  const proxy = { group: api.group, kind: 'EnvoyProxy', name, namespace };
  const spec = { provider: { type: 'Kubernetes', kubernetes: { envoyService } } };
  context.add({ apiVersion: `${api.group}/${api.version}`, kind: proxy.kind, metadata: { name, namespace }, spec }, []);
  const head = { apiVersion: `${gatewayGroup}/v1`, kind: 'GatewayClass', metadata: { name } };
  context.add({ ...head, spec: { controllerName, parametersRef: proxy } }, []);
}

export const privateClass = { name, write };
