import { type Backend, overlaid } from '../../src/kit/ir.ts';
import { Field } from '../../src/kit/manifests.ts';
import { defaultsOf } from '../../src/kit/tables.ts';
import { type Config, keptSettings, lacksNodePorts, reject } from './config.ts';
import type { Frontend } from './frontend.ts';
import type { Api } from './health.ts';
import { table, targetAttributes, targetGroup } from './table.ts';
import { extras } from './vocabulary.ts';

const defaults = defaultsOf(table);
const versions = new Map<unknown, Backend['protocol']>([
  ['HTTP1', undefined],
  ['HTTP2', 'http2'],
  ['GRPC', 'grpc'],
]);

export interface TargetGroup {
  readonly config: Config;
  readonly api: Api;
  /** The routing object. */
  readonly object: Field;
  /** The controller speaks HTTP/1.1, whatever is written. */
  readonly isHttp1?: boolean;
}

/** A backend with what its target group and its load balancer say of it. An ALB checks no certificate of a target. */
export function asTargetGroup(
  plain: Backend,
  { config, api, object, isHttp1 }: TargetGroup,
  frontend: Frontend,
): Backend {
  const [scheme, version] = [config.fields.get('protocol'), config.fields.get('protocolVersion')];
  if (scheme && scheme.value !== 'HTTP' && scheme.value !== 'HTTPS')
    reject(scheme.origin, "A backend's protocol is HTTP or HTTPS.");
  if (version && !versions.has(version.value)) reject(version.origin, "A protocol's version is HTTP1, HTTP2 or GRPC.");
  const type = config.fields.get('targetType');
  if (type?.value === 'instance' && !plain.broken && lacksNodePorts(plain))
    reject(type.origin, 'Instance targets need a Service of type NodePort or LoadBalancer.');
  const protocol = version ? versions.get(version.value) : plain.protocol;
  const tls = scheme?.value === 'HTTPS' ? { origin: scheme.origin } : undefined;
  const backend = { ...plain, tls, protocol: isHttp1 ? undefined : protocol };
  const scope = { config, api, backend, modelled: ['protocol', 'protocolVersion', 'healthCheckConfig'] };
  const absent = Field.root(object.manifest).get('');
  const [health, attributes] = [targetGroup.read(absent, scope), targetAttributes.read(absent, scope)];
  return {
    ...backend,
    traits: overlaid(defaults, { ...frontend.traits, ...health.traits, ...attributes.traits }),
    extras: [
      ...plain.extras,
      ...extras.ownTargets.of(true, plain.origin),
      ...health.extras,
      ...keptSettings(config, scope.modelled),
    ],
  };
}
