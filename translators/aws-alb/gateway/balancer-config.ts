// A Gateway's LoadBalancerConfiguration, merged with its class's. By default the class's wins.
// https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/v3.5.0/pkg/gateway/lb_config_merger.go

import * as z from 'zod';
import { asObject, type JsonObject, listAt, remember } from '../../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../../src/kit/dialect.ts';
import type { Guard } from '../../../src/kit/ir.ts';
import { type Bundle, Field, fieldsAt, type Manifest, qualifiedName } from '../../../src/kit/manifests.ts';
import { controllerGuard } from '../../shared/balancer-service.ts';
import { gatewayFindings } from '../../shared/gateway/findings.ts';
import { gatewayGroup } from '../../shared/gateway/profile.ts';
import { findClass } from '../../shared/gateway/recognise.ts';
import {
  type BalancerConfig,
  type Config,
  layered,
  readAttributes,
  readFields,
  type Shapes,
  specOf,
} from '../config.ts';
import { balancerKind, configGroup } from '../vocabulary.ts';

const [text, texts, flag] = [z.string(), z.array(z.string()), z.boolean()];

const balancerShapes: Shapes = {
  loadBalancerName: text,
  scheme: z.enum(['internal', 'internet-facing']),
  ipAddressType: z.enum(['ipv4', 'dualstack', 'dualstack-without-public-ipv4']),
  customerOwnedIpv4Pool: text,
  ipv4IPAMPoolId: text,
  loadBalancerSubnets: z.array(z.record(text, text)),
  loadBalancerSubnetsSelector: z.record(text, texts),
  securityGroups: texts,
  securityGroupPrefixes: texts,
  sourceRanges: texts,
  tags: z.record(text, text),
  enableICMP: flag,
  manageBackendSecurityGroupRules: flag,
  minimumLoadBalancerCapacity: z.strictObject({ capacityUnits: z.int() }),
  wafV2: z.strictObject({ webACL: text }),
  shieldConfiguration: z.strictObject({ enabled: flag.optional() }),
};

const listenerShapes: Shapes = {
  sslPolicy: text,
  mutualAuthentication: z
    .strictObject({
      mode: z.enum(['off', 'passthrough', 'verify']),
      trustStore: text.optional(),
      ignoreClientCertificateExpiry: flag.optional(),
      advertiseTrustStoreCaNames: z.enum(['on', 'off']).optional(),
    })
    .refine(
      ({ mode, trustStore }) => (mode === 'verify') === !!trustStore,
      'only verify takes a trustStore, and needs one',
    ),
};

interface Written extends BalancerConfig {
  readonly prefersGateway: boolean;
  /** The name of a TargetGroupConfiguration in the same namespace. */
  readonly targetDefaults: Field;
}

function readListener(entry: Field): [string, Config] {
  const key = entry.get('protocolPort').string() ?? entry.get('protocolPort').missing();
  const [first, others] = [entry.get('defaultCertificate'), entry.get('certificates')];
  const value = [first.string() ?? [], others.strings()].flat();
  // The API server fills it in, and only an NLB reads it.
  entry.get('alpnPolicy').takeIf('None');
  const fields = new Map(readFields(entry, listenerShapes));
  if (value.length > 0) fields.set('certificates', { value, origin: first.present ? first : others });
  return [key, { fields, attributes: readAttributes(entry.get('listenerAttributes')) }];
}

function readWritten(object: Field): Written {
  const spec = object.get('spec');
  const targetDefaults = spec.at('defaultTargetGroupConfiguration', 'name');
  targetDefaults.string();
  return {
    fields: readFields(spec, balancerShapes),
    attributes: readAttributes(spec.get('loadBalancerAttributes')),
    listeners: new Map(spec.get('listenerConfigurations').list(readListener)),
    prefersGateway: spec.get('mergingMode').oneOf(['prefer-gateway', 'prefer-gateway-class']) === 'prefer-gateway',
    targetDefaults,
  };
}

/** A listener's entry is taken whole, and a merge loses the capacity. */
function merge(layers: readonly Written[]): BalancerConfig {
  const { fields: taken, attributes } = layered(layers);
  const fields = new Map(taken);
  if (layers.length > 1) fields.delete('minimumLoadBalancerCapacity');
  return { fields, attributes, listeners: new Map(layers.flatMap(({ listeners }) => [...listeners])) };
}

/** The `parametersRef` of a Gateway's class, and its own. */
export function parameterReferences(gateway: Manifest, bundle: Bundle): [Field | undefined, Field | undefined] {
  const ofClass = findClass(String(specOf(gateway).gatewayClassName), bundle);
  return [
    ofClass && fieldsAt(Field.root(ofClass), 'spec.parametersRef')[0],
    fieldsAt(Field.root(gateway), 'spec.infrastructure.parametersRef')[0],
  ];
}

/** The controller goes by the name alone, whatever kind is written. */
export function findConfig(reference: Field | undefined, bundle: Bundle): Manifest | undefined {
  if (!reference) return undefined;
  const { name, namespace } = asObject(reference.shown);
  const home = reference.manifest.kind === 'Gateway' ? reference.manifest.namespace : String(namespace);
  return bundle.find(configGroup, balancerKind.kind, home, String(name));
}

/** What a Gateway's manifests ask for, where all its parameters are in `bundle`. */
function writtenValue(gateway: Manifest, bundle: Bundle, valueIn: (spec: JsonObject) => unknown): unknown {
  const [ofClass = {}, own = {}] = parameterReferences(gateway, bundle).map((reference) =>
    specOf(findConfig(reference, bundle)),
  );
  const [first, second] = ofClass.mergingMode === 'prefer-gateway' ? [own, ofClass] : [ofClass, own];
  return valueIn(first) ?? valueIn(second);
}

export const writtenScheme = (gateway: Manifest, bundle: Bundle) =>
  writtenValue(gateway, bundle, ({ scheme }) => scheme);

export const writtenAttribute = (gateway: Manifest, bundle: Bundle, name: string) =>
  writtenValue(
    gateway,
    bundle,
    (spec) =>
      listAt(spec.loadBalancerAttributes)
        .map(asObject)
        .find(({ key }) => key === name)?.value,
  );

export interface Parameters {
  readonly config: BalancerConfig;
  /** Names of TargetGroupConfigurations. The later wins. */
  readonly targetDefaults: readonly Field[];
  /** For those that cannot be read. */
  readonly guards: readonly Guard[];
  /** The Gateway names parameters of its own, and they were read. */
  readonly hasOwn: boolean;
}

export class BalancerConfigs {
  private readonly read = new Map<Manifest, Written | undefined>();

  constructor(private readonly context: LiftContext) {}

  of(gateway: Manifest): Parameters {
    const { context } = this;
    const references = parameterReferences(gateway, context.cluster.bundle);
    const guards: Guard[] = [];
    const [ofClass, own] = references.map((reference) => {
      const manifest = findConfig(reference, context.cluster.bundle);
      const written = manifest && remember(this.read, manifest, () => context.read(manifest, readWritten));
      const { kind, name } = asObject(reference?.shown);
      if (reference && !written)
        guards.push(
          controllerGuard(reference, `${kind} ${name}, which is ${manifest ? 'invalid' : 'not in the input'}`),
        );
      return written;
    });
    const layers = (ofClass?.prefersGateway ? [ofClass, own] : [own, ofClass]).filter((layer) => !!layer);
    for (const [key, { origin }] of layers.length > 1 ? (layers[0]?.fields ?? []) : []) {
      const cause = 'The other LoadBalancerConfiguration of its Gateway wins.';
      if (layers[0] === own && key !== 'tags' && ofClass?.fields.has(key))
        context.report(inputFindings['field-ignored'], origin, { cause });
    }
    const targetDefaults = layers.map((layer) => layer.targetDefaults).filter(({ present }) => present);
    return { config: merge(layers), targetDefaults, guards, hasOwn: !!own };
  }

  /** Call after lifting. @returns the names of the target defaults that stay in use. */
  reportUnattached(): Field[] {
    const { context } = this;
    const { bundle } = context.cluster;
    const users = ['GatewayClass', 'Gateway'].flatMap((kind) => bundle.ofKind(gatewayGroup, kind));
    const staying = new Map<Manifest | undefined, Manifest>();
    for (const user of users.filter((manifest) => !context.opened.has(manifest)))
      for (const path of ['spec.parametersRef', 'spec.infrastructure.parametersRef'])
        staying.set(findConfig(fieldsAt(Field.root(user), path)[0], bundle), user);
    return context.objects(configGroup, balancerKind.kind).flatMap((manifest) => {
      const [user, written] = [staying.get(manifest), this.read.get(manifest)];
      if (!user && !this.read.has(manifest)) context.report(gatewayFindings['policy-unattached'], Field.root(manifest));
      if (!user) return [];
      context.shared.set(manifest, { detail: `${user.kind} ${qualifiedName(user)} names it` });
      return written?.targetDefaults ?? fieldsAt(Field.root(manifest), 'spec.defaultTargetGroupConfiguration.name');
    });
  }
}
