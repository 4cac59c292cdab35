// An implementation's own objects, among them the filters that a rule names in an ExtensionRef.

import { canonicalJson, type JsonObject, remember } from '../../../../src/kit/base.ts';
import { type EmitContext, inputFindings, type LiftContext } from '../../../../src/kit/dialect.ts';
import type { Rule } from '../../../../src/kit/ir.ts';
import { Field, type Manifest, peek, qualifiedName } from '../../../../src/kit/manifests.ts';
import { addForApps, type Owner } from '../apps.ts';
import { gatewayFindings } from '../findings.ts';
import type { FilterEffect, GatewayReader, GatewayWriter } from '../hooks.ts';
export interface VendorKind {
  readonly group: string;
  readonly version: string;
  readonly kind: string;
}

/** It is named after its owner. @returns the name that it got. */
export function addObject(
  { group, version, kind }: VendorKind,
  owner: Owner,
  spec: JsonObject,
  context: EmitContext,
  suits?: (name: string) => boolean,
): string {
  const { namespace, app } = owner;
  const name = context.names.derived(kind, namespace, owner.name, 253, suits);
  addForApps([`${group}/${version}`, kind], { namespace, name }, app ? [app] : [], { spec }, context);
  return name;
}

export interface FilterKind extends VendorKind {
  read(spec: Field): FilterEffect | undefined;
  /** The spec of the filter that a rule needs, and what its name ends in. */
  write(rule: Rule, context: EmitContext): { readonly suffix: string; readonly spec: JsonObject } | undefined;
}

/** A filter with a field that the IR cannot hold is not read at all: it stays in the cluster, and counts as a guard. */
export function filterReader(filter: FilterKind, context: LiftContext) {
  const effects = new Map<Manifest, FilterEffect | undefined>();
  const isModelled = (object: Field) => filter.read(object.get('spec')) && object.get('spec').leftovers().length === 0;
  const lift = (manifest: Manifest) => {
    const effect = peek(manifest, isModelled)
      ? context.read(manifest, (object) => filter.read(object.get('spec')))
      : undefined;
    for (const { withdraws, origin } of effect?.extras ?? []) if (withdraws) context.report(withdraws, origin);
    return effect;
  };
  const extension: GatewayReader['extension'] = ({ group, kind, namespace, name }, origin) => {
    if (group !== filter.group || kind !== filter.kind) return undefined;
    const manifest = context.cluster.bundle.find(group, kind, namespace, name);
    if (!manifest) context.report(inputFindings['reference-dangling'], origin, { detail: `${kind} ${name}` });
    return manifest && remember(effects, manifest, () => lift(manifest));
  };
  const reportUnattached = () => {
    for (const manifest of context.objects(filter.group, filter.kind))
      if (!effects.has(manifest)) context.report(gatewayFindings['policy-unattached'], Field.root(manifest));
  };
  return { extension, reportUnattached };
}

/** Rules of one app that need the same filter share it. */
export function filterWriter(filter: FilterKind, context: EmitContext): GatewayWriter['filters'] {
  const names = new Map<string, string>();
  return (rule) => {
    const [{ app }, needed] = [rule.handler, filter.write(rule, context)];
    if (!needed) return [];
    const owner = { namespace: app.namespace, name: `${app.name}-${needed.suffix}`, app };
    const key = `${qualifiedName(app)} ${canonicalJson(needed.spec)}`;
    const name = remember(names, key, () => addObject(filter, owner, needed.spec, context));
    return [{ type: 'ExtensionRef', extensionRef: { group: filter.group, kind: filter.kind, name } }];
  };
}
