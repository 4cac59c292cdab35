// The objects of Traefik's own kinds that routes name.

import { canonicalJson, type JsonObject, remember } from '../../../src/kit/base.ts';
import { type EmitContext, slug } from '../../../src/kit/dialect.ts';
import type { App } from '../../../src/kit/ir.ts';
import { type ObjectName, qualifiedName } from '../../../src/kit/manifests.ts';
import { addObject } from '../../shared/gateway/emit/vendor-objects.ts';
import type { GatewayProfile } from '../../shared/gateway/profile.ts';
import { idOf, inBothGroups, ownKind, type ReferredKind, referredKinds } from '../api.ts';
import type { Installation } from '../controller/installation.ts';
import type { ServicePorts } from './service-ports.ts';

export class OwnObjects {
  private readonly names = new Map<string, string>();

  /** By `idOf`, the object that has the id. */
  private readonly holders = new Map<string, string>();

  constructor(private readonly context: EmitContext) {
    for (const [group, kind] of inBothGroups(...referredKinds))
      for (const held of [context.previous, context.existing].flatMap((bundle) => bundle.ofKind(group, kind)))
        this.holders.set(idOf(kind, held), qualifiedName(held));
  }

  /** The rules of one app that need the same object share it. @returns its name. */
  add(kind: ReferredKind, app: App, suffix: string, spec: JsonObject, namespace = app.namespace): string {
    // An ExtensionRef finds no Middleware whose name has a dot or two dashes in a row.
    const owner = { namespace, name: slug(`${app.name}-${suffix}`), app };
    const key = `${kind} ${namespace} ${qualifiedName(app)} ${canonicalJson(spec)}`;
    const getsId = (name: string) => this.reserveId(kind, { namespace, name });
    return remember(this.names, key, () => addObject(ownKind(kind), owner, spec, this.context, getsId));
  }

  /** Whether the object has its id now. Traefik would take `shop/prod-web` and `shop-prod/web` for one. */
  private reserveId(kind: ReferredKind, object: ObjectName): boolean {
    const own = qualifiedName(object);
    return remember(this.holders, idOf(kind, object), () => own) === own;
  }
}

/** What the rules for one Traefik are written with. */
export interface Output {
  readonly context: EmitContext;
  readonly objects: OwnObjects;
  readonly ports: ServicePorts;
  readonly profile: GatewayProfile;
  readonly installation: Installation;
}
