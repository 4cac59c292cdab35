// https://github.com/kubernetes-sigs/gateway-api/blob/main/apis/v1/referencegrant_types.go

import { remember } from '../../../src/kit/base.ts';
import type { EmitContext } from '../../../src/kit/dialect.ts';
import type { App } from '../../../src/kit/ir.ts';
import { type Bundle, type Field, type ObjectName, peek } from '../../../src/kit/manifests.ts';
import { addForApps } from './apps.ts';
import { gatewayGroup } from './profile.ts';

/** The kind and namespace of a Gateway API object that refers to another. */
export interface Referrer {
  /** For a policy. By default, Gateway API's own. */
  readonly apiGroup?: string;
  readonly kind: string;
  readonly namespace: string;
}

export interface Referent extends ObjectName {
  readonly group: string;
  readonly kind: string;
}

const keyOf = (from: Referrer, { namespace, group, kind, name }: Referent) =>
  `${from.apiGroup ?? gatewayGroup} ${from.kind} ${from.namespace} ${namespace} ${group} ${kind} ${name}`;

function readGrant(object: Field): string[] {
  const text = (entry: Field, key: string) => entry.get(key).text() ?? '';
  const { namespace } = object.manifest;
  const referrers = object.at('spec', 'from').items();
  return referrers.flatMap((from) =>
    object.at('spec', 'to').list((to) => {
      const referent = { namespace, group: text(to, 'group'), kind: text(to, 'kind'), name: text(to, 'name') };
      const referrer = { apiGroup: text(from, 'group'), kind: text(from, 'kind'), namespace: text(from, 'namespace') };
      return keyOf(referrer, referent);
    }),
  );
}

/** The references across namespaces that a bundle's ReferenceGrants permit. */
export class Grants {
  private readonly byNamespace = new Map<string, ReadonlySet<string>>();

  constructor(private readonly bundle: Bundle) {}

  permit(from: Referrer, to: Referent): boolean {
    // An object with no namespace may well be applied to the one that it names.
    if (from.namespace === to.namespace || !from.namespace) return true;
    // A grant with no name covers every object of its kind.
    return [to.namespace, ''].some((namespace) =>
      [to.name, ''].some((name) => this.grantedIn(namespace).has(keyOf(from, { ...to, namespace, name }))),
    );
  }

  private grantedIn(namespace: string): ReadonlySet<string> {
    return remember(this.byNamespace, namespace, () => {
      const grants = this.bundle.inNamespace(gatewayGroup, 'ReferenceGrant', namespace);
      return new Set(grants.flatMap((grant) => peek(grant, readGrant) ?? []));
    });
  }
}

/** Clusters before v1.5 serve only this version, and later ones still do. */
const grantType = [`${gatewayGroup}/v1beta1`, 'ReferenceGrant'] as const;

/** Writes one grant for each referenced object, so that it goes with its app and permits no more. */
export class GrantWriter {
  private readonly existing: Grants;
  private readonly written = new Set<string>();

  constructor(private readonly context: EmitContext) {
    this.existing = new Grants(context.existing);
  }

  require(from: Referrer, to: Referent, app: App | undefined): void {
    const key = keyOf(from, to);
    if (this.written.has(key) || this.existing.permit(from, to)) return;
    this.written.add(key);
    const { group, kind, namespace } = to;
    const name = this.context.names.derived('ReferenceGrant', namespace, `${to.name}-from-${from.namespace}`, 128);
    const spec = {
      from: [{ group: from.apiGroup ?? gatewayGroup, kind: from.kind, namespace: from.namespace }],
      to: [{ group, kind, name: to.name }],
    };
    addForApps(grantType, { namespace, name }, app ? [app] : [], { spec }, this.context);
  }
}
