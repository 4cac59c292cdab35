// Which apps each object beside the routes works for: a Service, its workloads, and what the pods run as or read.

import { lazy, remember } from '../../base/collections.ts';
import { asObject, isObject, type Json } from '../../base/json.ts';
import { backendsOf, rulesOf } from '../../ir/model.ts';
import type { Manifest } from '../../source/manifest.ts';
import { manifestOf } from '../../source/origin.ts';
import type { Move } from './move.ts';

/** The fields of a pod that name another object, each with that object's kind. */
const podReferences = new Map([
  ['serviceAccountName', 'ServiceAccount'],
  ['serviceAccount', 'ServiceAccount'],
  ...['configMap', 'configMapRef', 'configMapKeyRef'].map((key) => [key, 'ConfigMap'] as const),
  ...['secret', 'secretRef', 'secretKeyRef'].map((key) => [key, 'Secret'] as const),
]);

/** The kind and name of each object that a workload's pods use. */
export function usedBy({ body }: Manifest): (readonly [kind: string, name: string])[] {
  const found: [string, string][] = [];
  const visit = (value: Json | undefined): void => {
    if (Array.isArray(value)) for (const item of value) visit(item);
    for (const [key, member] of isObject(value) ? Object.entries(value) : []) {
      const kind = podReferences.get(key);
      const name = typeof member === 'string' ? member : (asObject(member).name ?? asObject(member).secretName);
      if (kind && typeof name === 'string') found.push([kind, name]);
      else visit(member);
    }
  };
  visit(body.spec);
  return found;
}

const none: ReadonlySet<Manifest> = new Set();

export class Neighbourhood {
  private readonly apps = lazy(() => {
    const { before, input } = this.move;
    const apps = new Map<Manifest, Set<Manifest>>();
    const uses = new Map<Manifest, Manifest[]>();
    const usesOf = (workload: Manifest) =>
      usedBy(workload).flatMap(([kind, name]) => input.find('', kind, workload.namespace, name) ?? []);
    const rules = before.models.flatMap(([, { balancers }]) => balancers.flatMap(rulesOf));
    for (const handler of new Set(rules.map((rule) => rule.handler))) {
      const app = manifestOf(handler.app.origin);
      for (const { namespace, service } of backendsOf(handler.action)) {
        const selector = service?.workload && service.selector;
        // What a controller made only repeats its owner.
        const others = (selector ? before.cluster.workloads.allSelectedBy(namespace, selector) : []).filter(
          ({ manifest }) => !asObject(manifest.body.metadata).ownerReferences,
        );
        const workloads = [service?.workload ?? [], others].flat().map(({ manifest }) => manifest);
        const used = workloads.flatMap((workload) => remember(uses, workload, () => usesOf(workload)));
        for (const object of [service?.object?.manifest, ...workloads, ...used])
          if (object) remember(apps, object, () => new Set<Manifest>()).add(app);
      }
    }
    return apps;
  });
  private readonly namespaces = lazy(() => new Set(this.move.after.replaced.map(({ namespace }) => namespace)));

  constructor(private readonly move: Move) {}

  /** Each object that works for an app, with those apps. */
  all(): ReadonlyMap<Manifest, ReadonlySet<Manifest>> {
    return this.apps();
  }

  appsOf(object: Manifest): ReadonlySet<Manifest> {
    return this.apps().get(object) ?? none;
  }

  /** An app's database is as likely to move as its pods are, and the rest of the cluster is not. */
  isNearApp(object: Manifest): boolean {
    return this.namespaces().has(object.namespace) || this.apps().has(object);
  }
}
