import { asObject, type Json, type JsonObject, unique } from '../../../../src/kit/base.ts';
import { type EmitContext, metadata } from '../../../../src/kit/dialect.ts';
import { singleAuthorities } from '../../../../src/kit/ir.ts';
import { annotationsOf, withoutDebris } from '../../../../src/kit/manifests.ts';
import { writtenParts } from '../admission.ts';
import { appsOf } from '../apps.ts';
import { writeAuthorities } from '../authorities.ts';
import { backendClientCertificate } from '../extras.ts';
import type { GrantWriter } from '../grants.ts';
import type { GatewayWriter, OutputGateway, OutputListener } from '../hooks.ts';
import { classFor, liveClass } from '../placeholder.ts';
import { gatewayGroup } from '../profile.ts';
import { offers } from '../table.ts';
import { firstClientCheck } from './client-checks.ts';
import { gatewayAnnotations, isForCertificates } from './gateway-annotations.ts';
import type { Shard } from './shard.ts';
import { writeListeners } from './write-listeners.ts';

export interface GatewayScope {
  readonly context: EmitContext;
  readonly writer: GatewayWriter;
  readonly grants: GrantWriter;
}

function gatewayTls(gateway: OutputGateway, { context }: GatewayScope): JsonObject | undefined {
  const backend = context.carryExtra(gateway.extras, backendClientCertificate);
  const [own] = writtenParts(gateway, 'frontend');
  const { singleCas } = gateway.profile.features;
  const hasBundle = ({ rules }: OutputListener) =>
    firstClientCheck(rules)?.authorities.some((authority) => singleAuthorities(authority).length > 1);
  if (own && !(singleCas && gateway.listeners.some(hasBundle))) return { backend, frontend: own };
  const { namespace, name, app } = gateway;
  const checks = new Map<number, JsonObject>();
  for (const { port, rules, protocol } of offers(gateway.profile, 'clientCertificate') ? gateway.listeners : []) {
    const check = protocol === 'HTTPS' ? firstClientCheck(rules) : undefined;
    if (!check || checks.has(port)) continue;
    const home = { namespace, name: `${name}-client`, app, origin: check.origin, singleCas };
    const caCertificateRefs = writeAuthorities(check.authorities, home, context);
    checks.set(port, { validation: { caCertificateRefs, mode: 'AllowValidOnly' } });
  }
  const frontend =
    checks.size > 0 ? { default: {}, perPort: Array.from(checks, ([port, tls]) => ({ port, tls })) } : undefined;
  return frontend || backend ? { backend, frontend } : undefined;
}

/** cert-manager issues for the listeners of the object that has its annotations, so a set repeats the Gateway's. */
function writeSet(
  name: string,
  listeners: JsonObject[],
  { gateway }: Shard,
  ofGateway: JsonObject,
  context: EmitContext,
): void {
  const { namespace, app } = gateway;
  const edits = context.existing.find(gatewayGroup, 'ListenerSet', namespace, name);
  if (edits) {
    const existing = withoutDebris(edits);
    context.add({ ...existing, spec: { ...asObject(existing.spec), listeners } }, [], edits);
    return;
  }
  const annotations = Object.fromEntries(
    Object.entries(ofGateway).flatMap(([key, value]) => (isForCertificates(key) ? [[key, String(value)]] : [])),
  );
  const object = {
    apiVersion: `${gatewayGroup}/v1`,
    kind: 'ListenerSet',
    metadata: metadata({ namespace, name }, app?.labels, annotations),
    spec: { parentRef: { group: gatewayGroup, kind: 'Gateway', name: gateway.name }, listeners },
  };
  context.add(object, app ? [app.origin] : []);
}

/** Only the Gateway's own namespace may add listeners, unless its owner has admitted others. */
function allowedListeners(earlier: Json | undefined, hasSets: boolean): Json | undefined {
  const { from = 'None' } = asObject(asObject(earlier).namespaces);
  return hasSets && from === 'None' ? { namespaces: { from: 'Same' } } : earlier;
}

/** @returns the class that it got. */
export function writeGateway(shard: Shard, scope: GatewayScope): string {
  const { context, writer } = scope;
  const { gateway, edits } = shard;
  const head = writer.gateway(gateway);
  const gatewayClassName = liveClass(edits) ?? classFor(gateway, head.className, writer, context);
  const apps = appsOf(gateway.listeners);
  const moved = gatewayAnnotations(apps, !!edits, context);
  const bySet = writeListeners(shard, scope);
  const listeners = bySet.get(undefined) ?? [];
  const annotations = { ...gateway.app?.annotations, ...moved, ...head.annotations };
  const sets = unique(gateway.listeners.flatMap(({ set }) => set ?? []));
  for (const set of sets)
    writeSet(set, bySet.get(set) ?? [], shard, edits ? annotationsOf(withoutDebris(edits)) : annotations, context);
  if (edits) {
    const existing = withoutDebris(edits);
    const earlier = asObject(existing.spec);
    const allowed = allowedListeners(earlier.allowedListeners, sets.length > 0);
    const spec = { ...earlier, gatewayClassName, ...(allowed ? { allowedListeners: allowed } : {}), listeners };
    context.add({ ...existing, spec }, [], edits);
    return gatewayClassName;
  }
  const spec = {
    gatewayClassName,
    addresses:
      head.addresses ??
      (gateway.isFirst ? context.carryExtra(gateway.extras, gateway.extraTypes.addresses) : undefined),
    infrastructure: head.infrastructure ?? context.carryExtra(gateway.extras, gateway.extraTypes.infrastructure),
    tls: gatewayTls(gateway, scope),
    allowedListeners: allowedListeners(undefined, sets.length > 0),
    listeners,
  };
  const object = {
    apiVersion: `${gatewayGroup}/v1`,
    kind: 'Gateway',
    metadata: metadata(gateway, gateway.app?.labels, annotations),
    spec,
  };
  context.add(object, gateway.app ? [gateway.app.origin] : []);
  return gatewayClassName;
}
