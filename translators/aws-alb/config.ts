// Annotations and the Gateway API's CRDs set the same things. Both are read into this form, under the CRDs' names.
import type { Json } from '../../src/kit/base.ts';
import type { Extra } from '../../src/kit/ir.ts';
import type { Field } from '../../src/kit/manifests.ts';
import { extras } from './vocabulary.ts';

export interface Setting<T = Json> {
  readonly value: T;
  readonly origin: Field;
}

export type Values = ReadonlyMap<string, Setting>;

/** Of a load balancer, a listener or a target group. */
export interface Config {
  readonly fields: Values;
  readonly attributes: Values;
}

export interface BalancerConfig extends Config {
  /** By `protocolPort`. */
  readonly listeners: ReadonlyMap<string, Config>;
}

export const noConfig: BalancerConfig = { fields: new Map(), attributes: new Map(), listeners: new Map() };

export const protocolPort = ({ scheme, port }: { readonly scheme: string; readonly port: number }) =>
  `${scheme.toUpperCase()}:${port}`;

/** A later layer wins, field by field and attribute by attribute. */
export function layered(layers: readonly Config[]): Config {
  return {
    fields: new Map(layers.flatMap(({ fields }) => [...fields])),
    attributes: new Map(layers.flatMap(({ attributes }) => [...attributes])),
  };
}

/** A list of keys and values, as the CRDs hold attributes. */
export function readAttributes(list: Field): Values {
  return new Map(
    list.list((origin) => [
      origin.get('key').string() ?? origin.get('key').missing(),
      { value: origin.get('value').text() ?? '', origin },
    ]),
  );
}

/** What the controller or AWS refuses. It stops the whole load balancer. */
export class Rejected extends Error {
  constructor(
    readonly field: Field,
    cause: string,
  ) {
    super(cause);
  }
}

export function reject(field: Field, cause: string): never {
  throw new Rejected(field, cause);
}

/** These only name, place or keep resources in AWS, so no other platform loses by lacking them. */
const placing =
  /^(?:loadBalancerName|targetGroupName|tags|loadBalancerSubnets(?:Selector)?|targetType|nodeSelector|manageBackendSecurityGroupRules|mutualAuthentication|deletion_protection\.enabled)$/;

/** All of a config but the keys that the IR holds, to be given back to an ALB. */
export function keptSettings(config: Config, modelled: readonly string[], listener?: string): Extra[] {
  const keep = (values: Values, isAttribute: boolean) =>
    [...values].flatMap(([key, { value, origin }]) => {
      if (modelled.includes(key)) return [];
      const isBookkeeping = placing.test(key) || value === 'ipv4';
      const options = { name: listener ? `${key} on ${listener}` : key, isBookkeeping, isCompared: true };
      return extras.setting.of({ key, value, isAttribute, listener }, origin, options);
    });
  return [...keep(config.fields, false), ...keep(config.attributes, true)];
}
