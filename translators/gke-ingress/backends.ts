// A Service port, with what its annotations, its BackendConfig and its readiness probe say.

import * as z from 'zod';
import type { Annotation } from '../../src/kit/annotations.ts';
import { memberOf } from '../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../src/kit/dialect.ts';
import { type Backend, describeEndpoint, type Guard } from '../../src/kit/ir.ts';
import { annotations, type Field, peek } from '../../src/kit/manifests.ts';
import { portProtocol } from '../shared/google/backend-service.ts';
import { SecurityPolicies } from '../shared/google/protection.ts';
import { type BackendReference, resolveBackend } from '../shared/ingress/backends.ts';
import { Configs, unseenGuard } from '../shared/ingress/configs.ts';
import { backendConfigKind, serviceKeys } from './annotations.ts';
import { gkeIngressFindings } from './findings.ts';
import { healthOf, isNodePort, type Members } from './health.ts';
import { type BackendConfig, backendDefaults, readBackendConfig } from './table.ts';

const byPort = z.record(z.string(), z.string());
const configNames = z
  .object({ default: z.string().optional(), ports: byPort.optional() })
  .refine((names) => names.default ?? names.ports);

/** A malformed one has no value. */
type JsonAnnotation<T> = Annotation<T | undefined> | undefined;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function readJson<T>({ service }: Backend, keys: readonly string[], schema: z.ZodType<T>): JsonAnnotation<T> {
  const read = (object: Field) => {
    const origin = keys.map((key) => annotations(object).get(key)).find(({ present }) => present);
    return origin && { origin, value: schema.safeParse(parseJson(String(origin.raw()))).data };
  };
  return service?.object && peek(service.object.manifest, read);
}

const entry = (map: Record<string, string> | undefined, key: string | number) => map && memberOf(map, key);

/** GKE annotates most Services for NEGs by itself, so one with no annotation is taken to have them. */
function membersOf(backend: Backend, config: BackendConfig | undefined): Members {
  const neg = readJson(backend, serviceKeys.neg, z.object({ ingress: z.boolean().optional() }));
  const hasNeg = neg ? neg.value?.ingress : !isNodePort(config?.health?.value.port, backend);
  return hasNeg ? 'pods' : 'nodes';
}

export class Backends {
  private readonly configs: Configs<BackendConfig>;

  constructor(private readonly context: LiftContext) {
    const armor = new SecurityPolicies(context.cluster.bundle);
    this.configs = new Configs(context, backendConfigKind, (object) => readBackendConfig({ object, armor, context }));
  }

  resolve(reference: BackendReference, isRegional: boolean): { backend: Backend; guards: readonly Guard[] } {
    const plain = resolveBackend(reference, this.context.cluster, backendDefaults);
    if (plain.broken) return { backend: plain, guards: [] };
    const protocols = readJson(plain, serviceKeys.appProtocols, byPort);
    const spoken = {
      ...plain,
      ...(protocols && portProtocol(entry(protocols.value, plain.portName ?? ''), plain.origin)),
    };
    const { config, unseen } = this.configOf(plain);
    const { requestHeaders, responseHeaders, extras = [] } = config ?? {};
    const health = healthOf(spoken, config?.health, isRegional ? 'pods' : membersOf(plain, config), this.context);
    const traits = { ...backendDefaults, ...config?.traits, ...(health && { health }) };
    const guards = [...(config?.guards ?? []), ...(unseen ? [unseen] : []), ...this.malformed(protocols)];
    return { backend: { ...spoken, traits, extras, requestHeaders, responseHeaders }, guards };
  }

  reportUnused(): void {
    this.configs.reportUnused();
  }

  private malformed(annotation: JsonAnnotation<unknown>): Guard[] {
    if (!annotation || annotation.value) return [];
    const { origin } = annotation;
    const cause = 'It is not the JSON that the controller expects.';
    this.context.report(inputFindings['field-ignored'], origin, { cause });
    return [unseenGuard(`malformed annotation ${origin.key}`, origin)];
  }

  /** Only a Service shows whether it has a BackendConfig, so one that is not in the input may be guarded. */
  private guardUnlessWaived(backend: Backend): Guard | undefined {
    const detail = describeEndpoint(backend);
    if (this.context.reportAndIsWaived(gkeIngressFindings['backend-config-unknown'], backend.origin, { detail }))
      return undefined;
    return unseenGuard(`BackendConfig of ${detail}, which is not in the input`, backend.origin);
  }

  private configOf(backend: Backend): { config?: BackendConfig; unseen?: Guard } {
    const { service, portName = '', port = '' } = backend;
    if (!service?.object) return { unseen: this.guardUnlessWaived(backend) };
    const names = readJson(backend, serviceKeys.backendConfig, configNames);
    if (!names?.value) return { unseen: this.malformed(names)[0] };
    const name = entry(names.value.ports, portName) ?? entry(names.value.ports, port) ?? names.value.default;
    if (!name) return {};
    const config = this.configs.named(name, names.origin);
    return config ? { config } : { unseen: unseenGuard(`BackendConfig ${name}`, names.origin) };
  }
}
