// The Service that a closed rule names, on a platform that is not known to refuse a rule with no backend.
// Core conformance asks that one which does not exist answers 500, and that the other rules of its route still serve.
// https://github.com/kubernetes-sigs/gateway-api/blob/main/conformance/tests/httproute-invalid-nonexistent-backendref.go
// https://github.com/kubernetes-sigs/gateway-api/blob/main/conformance/tests/httproute-partially-invalid-via-invalid-reference-grant.go

import { append, type JsonObject, unique } from '../../../src/kit/base.ts';
import type { EmitContext } from '../../../src/kit/dialect.ts';
import type { App, Backend, Cluster } from '../../../src/kit/ir.ts';
import type { ObjectName } from '../../../src/kit/manifests.ts';
import { addForApps } from './apps.ts';
import { serviceReference } from './emit/write-services.ts';
import type { GatewayProfile } from './profile.ts';

const [name, port] = ['routeshift-closed', 80];
const numbered = new RegExp(`^${name}(-\\d+)?$`);
export const isClosedName = (text: string) => numbered.test(text);
const label = 'routeshift/closed';

/** Whether the input has nothing of this name, or only the empty Service that an earlier run wrote. */
function leadsNowhere(wanted: ObjectName, cluster: Cluster): boolean {
  const { group, kind } = serviceReference({ name: wanted.name, multiCluster: true });
  if (cluster.bundle.find(group, kind, wanted.namespace, wanted.name)) return false;
  const service = cluster.service(wanted);
  return !service || Object.hasOwn(service.selector, label);
}

/** The first name that the user has not taken. `isOwn` tells a Service that a dialect writes in a form of its own. */
export function closedService(namespace: string, cluster: Cluster, isOwn?: (name: ObjectName) => boolean): ObjectName {
  let free = { namespace, name };
  for (let number = 2; !leadsNowhere(free, cluster) && !isOwn?.(free); number++)
    free = { namespace, name: `${name}-${number}` };
  return free;
}

/** If the user has a Service of that name, the rule leads there like any other. */
export function isClosed(backends: readonly Backend[], cluster: Cluster): boolean {
  return backends.length > 0 && backends.every((one) => isClosedName(one.name) && leadsNowhere(one, cluster));
}

export class ClosedServices {
  /** The apps that need a Service to exist. */
  private readonly appsByNamespace = new Map<string, App[]>();

  constructor(private readonly context: EmitContext) {}

  /** The `backendRefs` of a rule that serves nothing. */
  references(app: App, { features, backends }: GatewayProfile): JsonObject[] | undefined {
    if (features.closedRule === 'no-backend') return undefined;
    if (features.closedRule === 'empty-service') append(this.appsByNamespace, app.namespace, app);
    const service = closedService(app.namespace, this.context.cluster);
    return [{ ...serviceReference({ ...service, multiCluster: backends.multiCluster === 'only' }), port, weight: 1 }];
  }

  write(): void {
    const { context } = this;
    const spec = { selector: { [label]: 'no-pod-has-this-label' }, ports: [{ name: 'http', port }] };
    for (const [namespace, apps] of this.appsByNamespace) {
      const service = closedService(namespace, context.cluster);
      if (!context.existing.find('', 'Service', namespace, service.name))
        addForApps(['v1', 'Service'], service, unique(apps), { spec }, context);
    }
  }
}
