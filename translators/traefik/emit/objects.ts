// The objects of Traefik's own kinds that routes name.

import { canonicalJson, type JsonObject, remember } from '../../../src/kit/base.ts';
import { type EmitContext, slug } from '../../../src/kit/dialect.ts';
import type { App } from '../../../src/kit/ir.ts';
import { qualifiedName } from '../../../src/kit/manifests.ts';
import { addObject } from '../../shared/gateway/emit/vendor-objects.ts';
import type { GatewayProfile } from '../../shared/gateway/profile.ts';
import { ownKind, type ReferredKind } from '../api.ts';
import type { Installation } from '../controller/installation.ts';
import type { ServicePorts } from './service-ports.ts';

export class OwnObjects {
  private readonly names = new Map<string, string>();

  constructor(private readonly context: EmitContext) {}

  /** The rules of one app that need the same object share it. @returns its name. */
  add(kind: ReferredKind, app: App, suffix: string, spec: JsonObject, namespace = app.namespace): string {
    // An ExtensionRef finds no Middleware whose name has a dot or two dashes in a row.
    const owner = { namespace, name: slug(`${app.name}-${suffix}`), app };
    const key = `${kind} ${namespace} ${qualifiedName(app)} ${canonicalJson(spec)}`;
    return remember(this.names, key, () => addObject(ownKind(kind), owner, spec, this.context));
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
