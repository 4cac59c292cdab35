// The connections that the new load balancers make to pods: for requests, mirrors, logins and health checks.

import { unique } from '../../base/collections.ts';
import { asObject, listAt, valueAt } from '../../base/json.ts';
import type { Cluster } from '../../ir/cluster.ts';
import { parseServerUrl, serviceAt } from '../../ir/credentials.ts';
import { guardsOfKind } from '../../ir/guards.ts';
import { type Balancer, backendsOf, type Endpoint, type Handler, type Model, rulesOf } from '../../ir/model.ts';
import type { Workload } from '../../ir/workloads.ts';
import { type Manifest, type ObjectName, qualifiedName } from '../../source/manifest.ts';
import type { Labels } from '../../source/selectors.ts';
import type { Written } from './arrivals.ts';
import type { Move } from './move.ts';

/** Its name is that of the pods' Service. */
export interface Connection extends ObjectName {
  readonly app: Manifest;
  readonly balancer: Balancer;
  /** Absent when the Service is not in the input. */
  readonly selector?: Labels;
  /** Absent when the pods may have labels that the input does not show. */
  readonly workload?: Pick<Workload, 'labels' | 'containers'>;
  /** The pod's port, as far as it is known. */
  readonly port?: number | string;
  /** Another controller makes the pods, in the app's namespace. */
  readonly isForeign?: boolean;
  /** Where health checks go, if not to `port`. */
  readonly healthPort?: number;
}

/** A backend that is named by a Service's DNS name reaches that Service's pods. */
function throughDns(host: string, port: number | undefined, cluster: Cluster): Endpoint[] {
  const service = serviceAt(host);
  return service && port ? [cluster.endpoint(service, { port })] : [];
}

function endpointsOf({ action, guards }: Handler, cluster: Cluster): (Endpoint & { healthPort?: number })[] {
  const logins = guardsOfKind(guards, 'external-auth').flatMap(({ url }) => parseServerUrl(url) ?? []);
  const reached = backendsOf(action).flatMap((backend) => [
    { ...backend, healthPort: backend.traits.health?.value.port },
    ...(backend.traits.mirrors?.value.map(({ endpoint }) => endpoint) ?? []),
  ]);
  return [
    ...reached.flatMap((one) =>
      one.service?.externalName === undefined ? one : throughDns(one.service.externalName, one.port, cluster),
    ),
    ...logins.flatMap(({ host, port }) => throughDns(host, port, cluster)),
  ];
}

export class Connections {
  readonly all: Connection[] = [];
  private readonly cluster: Cluster;
  /** The Services that the source names. */
  private readonly named: ReadonlySet<string>;

  constructor({ before: { models, cluster } }: Move) {
    const handlers = unique(
      models.flatMap(([, { balancers }]) => balancers.flatMap(rulesOf).map((rule) => rule.handler)),
    );
    this.cluster = cluster;
    this.named = new Set(handlers.flatMap((handler) => endpointsOf(handler, cluster).map(qualifiedName)));
  }

  /** For a handler of the output. */
  add(handler: Handler, app: Manifest, balancer: Balancer): void {
    const { cluster } = this;
    for (const { namespace, name, service, port, podPort, healthPort, broken } of endpointsOf(handler, cluster)) {
      const selector = service?.object && service.selector;
      // A Service with no selector has no pods. The one that a closed rule names does not exist.
      const isPodless = selector
        ? Object.keys(selector).length === 0
        : !this.named.has(qualifiedName({ namespace, name }));
      if (broken || isPodless) continue;
      const all = selector ? cluster.workloads.allSelectedBy(namespace, selector) : [];
      const written = listAt(valueAt(service?.object?.manifest.body, ['spec', 'ports']))
        .map(asObject)
        .find((one) => one.port === port)?.targetPort;
      // A port's name may stand for another number in each workload.
      const target = all.length > 1 && typeof written === 'string' && !/^\d+$/.test(written) ? written : podPort;
      const elsewhere = healthPort === podPort ? undefined : healthPort;
      for (const workload of all.length > 1 ? all : [service?.workload])
        this.all.push({ namespace, name, app, balancer, selector, workload, port: target, healthPort: elsewhere });
    }
  }
}

/** Shows `move` a whole output. */
export function connectionsOf(move: Move, objects: readonly Written[], model: Model): Connection[] {
  const connections = new Connections(move);
  move.arrivals.add(objects, model, (handler, app, balancer) => connections.add(handler, app, balancer));
  return connections.all;
}
