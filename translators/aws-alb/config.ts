// Annotations and the Gateway API's CRDs set the same things. Both are read into this form, under the CRDs' names.
import type * as z from 'zod';
import { asObject, type Json, type JsonObject, orNothing, sortedBy } from '../../src/kit/base.ts';
import type { EmitContext } from '../../src/kit/dialect.ts';
import type { Backend, Extra } from '../../src/kit/ir.ts';
import { Field, type Manifest } from '../../src/kit/manifests.ts';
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

/** To look something up in an object, which takes none of it. */
export const specOf = (manifest: Manifest | undefined) => asObject(manifest && Field.root(manifest).get('spec').shown);

/** Instance targets are a Service's node ports. One that the input lacks is taken to have them. */
export function lacksNodePorts({ service }: Backend): boolean {
  const manifest = service?.object?.manifest;
  return !!manifest && !/^(?:NodePort|LoadBalancer)$/.test(String(specOf(manifest).type));
}

/** A later layer wins, field by field, tag by tag and attribute by attribute. */
export function layered(layers: readonly Config[]): Config {
  const fields = new Map(layers.flatMap((layer) => [...layer.fields]));
  const tags = layers.flatMap((layer) => layer.fields.get('tags') ?? []);
  if (tags[1])
    fields.set('tags', { ...tags[1], value: Object.assign({}, ...tags.map(({ value }) => asObject(value))) });
  return { fields, attributes: new Map(layers.flatMap(({ attributes }) => [...attributes])) };
}

/** The fields of a CRD that are read, with what the API server takes for each. */
export type Shapes = Readonly<Record<string, z.ZodType>>;

export function readFields(parent: Field, shapes: Shapes): Values {
  return new Map(
    Object.entries(shapes).flatMap(([key, shape]) => {
      const origin = parent.get(key);
      return origin.read(shape) === undefined ? [] : [[key, { value: origin.shown ?? null, origin }]];
    }),
  );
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
  /^(?:loadBalancerName|targetGroupName|tags|loadBalancerSubnets(?:Selector)?|targetType|nodeSelector|manageBackendSecurityGroupRules|certificates|mutualAuthentication|deletion_protection\.enabled)$/;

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

/** Claims what `keptSettings` kept. */
export function takeSettings(held: readonly Extra[], context: EmitContext, listener?: string) {
  const kept = extras.setting.all(held).filter(({ value }) => value.listener === listener);
  const taken = sortedBy(
    kept.map((extra) => context.claim(extra)),
    ({ key }) => key,
  );
  const objectOf = (wanted: boolean): JsonObject =>
    Object.fromEntries(taken.flatMap(({ key, value, isAttribute }) => (isAttribute === wanted ? [[key, value]] : [])));
  return { fields: objectOf(false), attributes: objectOf(true) };
}

/** As the CRDs hold attributes. */
export function attributeList(attributes: JsonObject): JsonObject[] | undefined {
  const present = Object.entries(attributes).filter(([, value]) => value !== undefined);
  return orNothing(sortedBy(present, ([key]) => key).map(([key, value]) => ({ key, value: String(value) })));
}
