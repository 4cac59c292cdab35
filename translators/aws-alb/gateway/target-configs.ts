// A backend's TargetGroupConfiguration: the route's entry, then the Service's defaults, then the Gateway's.
// https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/v3.5.0/pkg/gateway/tg_config_constructor.go

import * as z from 'zod';
import { asObject, groupBy, remember, sortedBy } from '../../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../../src/kit/dialect.ts';
import { Field, type Manifest, type ObjectName, qualifiedName } from '../../../src/kit/manifests.ts';
import { gatewayFindings } from '../../shared/gateway/findings.ts';
import { type Config, layered, readAttributes, readFields, type Shapes, specOf } from '../config.ts';
import { configGroup, targetGroupKind } from '../vocabulary.ts';

const [text, count] = [z.string(), z.int()];

const shapes: Shapes = {
  targetGroupName: text,
  ipAddressType: z.enum(['ipv4', 'ipv6']),
  healthCheckConfig: z
    .strictObject({
      healthyThresholdCount: count,
      unhealthyThresholdCount: count,
      healthCheckInterval: count,
      healthCheckTimeout: count,
      healthCheckPath: text,
      healthCheckPort: text,
      healthCheckProtocol: z.enum(['HTTP', 'HTTPS', 'TCP']),
      matcher: z.strictObject({ httpCode: text, grpcCode: text }).partial(),
    })
    .partial(),
  nodeSelector: z.record(text, z.unknown()),
  targetType: z.enum(['instance', 'ip']),
  protocol: text,
  protocolVersion: z.enum(['HTTP1', 'HTTP2', 'GRPC']),
  targetControlPort: count,
  enableMultiCluster: z.boolean(),
  tags: z.record(text, text),
};

const readProps = (props: Field): Config => ({
  fields: readFields(props, shapes),
  attributes: readAttributes(props.get('targetGroupAttributes')),
});

interface Written {
  readonly defaults: Config;
  /** By `routeKey`. */
  readonly routes: ReadonlyMap<string, { readonly origin: Field; readonly props: Config }>;
}

const routeKey = (kind = '', namespace = '', name = '') => `${kind} ${namespace} ${name}`;

function readWritten(object: Field): Written {
  const spec = object.get('spec');
  for (const key of ['group', 'kind', 'name']) spec.at('targetReference', key).string();
  const routes = spec.get('routeConfigurations').list((origin) => {
    const [kind, namespace, name] = ['kind', 'namespace', 'name'].map((key) =>
      origin.at('routeIdentifier', key).string(),
    );
    // Objects with no namespace are all applied to one.
    const key = routeKey(kind, object.manifest.namespace || !name ? namespace : '', name);
    return [key, { origin, props: readProps(origin.get('targetGroupProps')) }] as const;
  });
  return { defaults: readProps(spec.get('defaultConfiguration')), routes: new Map(routes.toReversed()) };
}

/** By the qualified name of their Service. Of several, the controller takes the first that it lists. */
export function configsByService(manifests: readonly Manifest[]): Map<string | undefined, Manifest[]> {
  return groupBy(sortedBy(manifests, qualifiedName), (manifest) => {
    const { kind = 'Service', name } = asObject(specOf(manifest).targetReference);
    return kind === 'Service' && name
      ? qualifiedName({ namespace: manifest.namespace, name: String(name) })
      : undefined;
  });
}

export class TargetConfigs {
  private readonly byService;
  private readonly read = new Map<Manifest, Written | undefined>();
  private readonly usedEntries = new Set<Field>();

  constructor(private readonly context: LiftContext) {
    this.byService = configsByService(context.objects(configGroup, targetGroupKind.kind));
  }

  /** `unread` has what may ask for TLS to the backend, and cannot be read. */
  of(service: ObjectName, route: Manifest, defaults: readonly Field[]): { config: Config; unread: Field[] } {
    const [own, ...rivals] = this.byService.get(qualifiedName(service)) ?? [];
    for (const rival of rivals) {
      const cause = 'Its Service has another, and the controller takes whichever it finds first.';
      this.context.report(gatewayFindings['policy-may-not-apply'], Field.root(rival), { cause });
    }
    const unread: Field[] = [];
    const open = (manifest: Manifest | undefined, origin: Field) => {
      const written = manifest && remember(this.read, manifest, () => this.context.read(manifest, readWritten));
      if (!written) unread.push(origin);
      return written ?? [];
    };
    const inherited = defaults.flatMap((name) => open(this.named(name), name));
    const ofService = own ? [open(own, Field.root(own))].flat() : [];
    // Of the class's and the Gateway's, only the winner's entries for routes count.
    const layers = [
      ...inherited.map((written) => written.defaults),
      ...this.entryFor(route, inherited.at(-1)),
      ...ofService.flatMap((written) => [written.defaults, ...this.entryFor(route, written)]),
    ];
    return { config: layered(layers), unread };
  }

  /** `staying` names those that a LoadBalancerConfiguration goes on using. */
  reportUnattached(staying: readonly Field[]): void {
    const { context } = this;
    for (const manifest of context.objects(configGroup, targetGroupKind.kind)) {
      if (!this.read.has(manifest)) context.report(gatewayFindings['policy-unattached'], Field.root(manifest));
      for (const { origin } of this.read.get(manifest)?.routes.values() ?? []) {
        const cause = 'It is for no route in the input.';
        if (!this.usedEntries.has(origin)) context.report(inputFindings['field-not-carried'], origin, { cause });
      }
    }
    for (const name of staying) {
      const manifest = this.named(name);
      if (manifest) context.shared.set(manifest, { detail: `${name.manifest.kind} ${name.manifest.name} names it` });
    }
  }

  private named({ manifest, shown }: Field): Manifest | undefined {
    return this.context.cluster.bundle.find(configGroup, targetGroupKind.kind, manifest.namespace, String(shown));
  }

  private entryFor({ kind, namespace, name }: Manifest, written: Written | undefined): Config[] {
    const keys = [routeKey(kind, namespace, name), routeKey(kind, namespace), routeKey(kind)];
    const entry = keys.map((key) => written?.routes.get(key)).find(Boolean);
    if (entry) this.usedEntries.add(entry.origin);
    return entry ? [entry.props] : [];
  }
}
