// The Ingresses of one group share a load balancer, and must agree on what they say of it.
// https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/v3.5.0/pkg/ingress/model_builder.go

import { goBoolean } from '../../../src/kit/annotations.ts';
import {
  asObject,
  canonicalJson,
  groupBy,
  type Json,
  listAt,
  type NonEmpty,
  sortedBy,
  unique,
} from '../../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../../src/kit/dialect.ts';
import type { Guard, Scheme } from '../../../src/kit/ir.ts';
import { type Field, fieldsAt } from '../../../src/kit/manifests.ts';
import type { Ingress } from '../../shared/ingress/read.ts';
import { type BalancerConfig, type Config, protocolPort, reject, type Setting, type Values } from '../config.ts';
import { albFindings } from '../findings.ts';
import type { Annotations } from './annotations.ts';
import type { IngressClass } from './class.ts';
import * as schemas from './schemas.ts';

export interface Member {
  readonly ingress: Ingress;
  readonly annotations: Annotations;
  readonly ofClass: IngressClass;
  /** Its class's, and its unknown annotations. */
  readonly guards: readonly Guard[];
}

export interface Port {
  readonly scheme: Scheme;
  readonly port: number;
  readonly members: readonly Member[];
}

type Entry = readonly [key: string, setting: Setting | undefined];
export const valuesOf = (entries: readonly Entry[]): Values =>
  new Map(entries.flatMap(([key, setting]) => (setting ? [[key, setting]] : [])));

export const changed = <T, U>(setting: Setting<T> | undefined, change: (value: T) => U): Setting<U> | undefined =>
  setting && { value: change(setting.value), origin: setting.origin };

/** A field of the member's IngressClassParams, unless it is empty. */
export function param({ ofClass: { params } }: Member, path: string): Setting | undefined {
  const [origin] = params ? fieldsAt(params, path) : [];
  const value = origin?.shown;
  return origin && value && (!Array.isArray(value) || value.length > 0) ? { value, origin } : undefined;
}

/** The controller's feature gate for this is taken to be on. A value that it cannot parse is false. */
export const asksForCertificate = ({ annotations }: Member) =>
  !!goBoolean.parse(annotations.text('create-acm-cert')?.value ?? '');

export const entriesOf = (map: Setting<Record<string, string>> | undefined): Entry[] =>
  Object.keys(map?.value ?? {}).map((key) => [key, changed(map, (all) => all[key] ?? '')]);

const paramEntries = (list: Field | undefined): Entry[] =>
  (list ? fieldsAt(list, '*') : []).map((origin) => {
    const { key, value } = asObject(origin.shown);
    return [String(key), { value: String(value), origin }];
  });

/** The one value that they give. */
function agreed<T extends Json>(settings: readonly (Setting<T> | undefined)[]): Setting<T> | undefined {
  const keyOf = ({ value }: Setting<T>) => canonicalJson(Array.isArray(value) ? sortedBy(value, canonicalJson) : value);
  const [first, ...others] = settings.filter((setting) => !!setting);
  const rival = first && others.find((other) => keyOf(other) !== keyOf(first));
  return rival ? reject(rival.origin, 'Another Ingress of its group gives this another value.') : first;
}

/** The class's keys win, and settle what the annotations disagree on. */
function mergedMaps(ofClass: readonly Entry[], written: readonly Entry[]): Values {
  const settled = valuesOf(ofClass);
  const byKey = groupBy(written, ([key]) => key);
  const own = Array.from(byKey, ([key, same]): Entry => [key, settled.get(key) ?? agreed(same.map(([, one]) => one))]);
  return valuesOf([...own, ...settled]);
}

export class Group {
  /** In the order in which their rules are tried. */
  readonly members: readonly Member[];
  readonly ports: readonly Port[];

  /** @throws Rejected, as its methods do. */
  constructor(
    members: NonEmpty<Member>,
    private readonly context: LiftContext,
  ) {
    const orderOf = ({ annotations }: Member) => {
      const order = annotations.integer('group.order');
      return order && Math.abs(order.value) > 1000
        ? reject(order.origin, 'An order is -1000 to 1000.')
        : (order?.value ?? 0);
    };
    const byName = sortedBy(members, ({ ingress: { app } }) => `${app.namespace || 'default'}/${app.name}`);
    this.members = byName
      .map((member) => [orderOf(member), member] as const)
      .sort(([a], [b]) => a - b)
      .map(([, member]) => member);
    const uses = this.members.flatMap((member) =>
      this.portsOf(member).map(([port, scheme]) => ({ port, scheme, member })),
    );
    this.ports = Array.from(
      groupBy(uses, ({ port }) => port),
      ([port, same]) => {
        const { scheme } = same[0];
        const rival = same.find((use) => use.scheme !== scheme);
        if (rival)
          reject(rival.member.ingress.object, 'Another Ingress of its group has another protocol on its port.');
        return { port, scheme, members: same.map(({ member }) => member) };
      },
    ).sort((a, b) => a.port - b.port);
  }

  /** One member's is enough to redirect all plain HTTP of the group. */
  sslRedirect(): (Setting<number> & { readonly member: Member }) | undefined {
    const each = this.members.map((member) =>
      changed(this.either(member, 'sslRedirectPort', member.annotations.integer('ssl-redirect')), Number),
    );
    const [found, member] = [agreed(each), this.members[each.findIndex(Boolean)]];
    if (found && !this.ports.some(({ port, scheme }) => port === found.value && scheme === 'https'))
      reject(found.origin, 'The group has no HTTPS listener on the port of ssl-redirect.');
    return found && member && { ...found, member };
  }

  certificatesOf(member: Member): Setting | undefined {
    const named = this.either(member, 'certificateArn', member.annotations.list('certificate-arn'));
    return listAt(named?.value).length > 0 ? named : undefined;
  }

  config(): BalancerConfig {
    const { members } = this;
    const one = (read: (annotations: Annotations) => Setting | undefined, path?: string) =>
      agreed(
        members.map((member) =>
          path ? this.either(member, path, read(member.annotations)) : read(member.annotations),
        ),
      );
    const text = (key: string, path?: string) => one((annotations) => annotations.text(key), path);
    const acl = (name: Setting | undefined) =>
      name?.value && name.value !== 'none' ? changed(name, (webACL) => ({ webACL })) : undefined;
    const maps = (key: string, path: string) =>
      mergedMaps(
        members.flatMap((member) => paramEntries(param(member, path)?.origin)),
        members.flatMap(({ annotations }) => entriesOf(annotations.map(key))),
      );
    const tags = [...maps('tags', 'tags')];
    const units = (map: Record<string, string>) => ({ capacityUnits: Number(map.CapacityUnits) || 0 });
    const aclName = one(
      (all) => (all.text('wafv2-acl-name')?.value ? all.text('wafv2-acl-name') : undefined),
      'wafv2AclName',
    );
    const name = text('load-balancer-name', 'loadBalancerName');
    if (name) this.context.report(albFindings['load-balancer-name-left'], name.origin);
    const fields = valuesOf([
      ['scheme', text('scheme', 'scheme')],
      ['ipAddressType', text('ip-address-type', 'ipAddressType')],
      ['customerOwnedIpv4Pool', text('customer-owned-ipv4-pool')],
      ['ipv4IPAMPoolId', text('ipam-ipv4-pool-id', 'ipamConfiguration.ipv4IPAMPoolId')],
      [
        'loadBalancerSubnets',
        changed(
          one((all) => all.list('subnets'), 'subnets.ids'),
          (ids) => listAt(ids).map((identifier) => ({ identifier })),
        ),
      ],
      ['loadBalancerSubnetsSelector', one(() => undefined, 'subnets.tags')],
      ['securityGroups', one((all) => all.list('security-groups'))],
      ['manageBackendSecurityGroupRules', one((all) => all.flag('manage-backend-security-group-rules'))],
      ['wafV2', acl(aclName ?? text('wafv2-acl-arn', 'wafv2AclArn'))],
      ['wafClassic', acl(text('waf-acl-id') ?? text('web-acl-id'))],
      [
        'shieldConfiguration',
        changed(
          one((all) => all.flag('shield-advanced-protection')),
          (enabled) => ({ enabled }),
        ),
      ],
      [
        'minimumLoadBalancerCapacity',
        one((all) => changed(all.map('minimum-load-balancer-capacity'), units), 'minimumLoadBalancerCapacity'),
      ],
      ['tags', changed(tags[0]?.[1], () => Object.fromEntries(tags.map(([key, { value }]) => [key, value])))],
    ]);
    const listeners = new Map(this.ports.map((port) => [protocolPort(port), this.listenerConfig(port)]));
    return { fields, attributes: maps('load-balancer-attributes', 'loadBalancerAttributes'), listeners };
  }

  /** The class's field, or else the annotation. */
  either(member: Member, path: string, written: Setting | undefined): Setting | undefined {
    const own = param(member, path);
    if (own && written && canonicalJson(own.value) !== canonicalJson(written.value))
      this.context.report(inputFindings['field-ignored'], written.origin, { cause: 'The IngressClassParams win.' });
    return own ?? written;
  }

  private portsOf(member: Member): [number, Scheme][] {
    const written = member.annotations.json('listen-ports', schemas.listenPorts, true)?.value;
    const entries = written ?? [
      this.certificatesOf(member) || asksForCertificate(member) ? { HTTPS: 443 } : { HTTP: 80 },
    ];
    const pairs = entries.flatMap(({ HTTP, HTTPS }) => [[HTTP, 'http'] as const, [HTTPS, 'https'] as const]);
    return [...new Map(pairs.flatMap(([port, scheme]) => (port ? [[port, scheme]] : [])))];
  }

  /** One member's ranges or client check hold for every rule on its ports. */
  private listenerConfig({ scheme, port, members }: Port): Config {
    const filled = (list: Setting | undefined) => (listAt(list?.value).length > 0 ? list : undefined);
    const list = (key: string, pathOf: (member: Member) => string) =>
      agreed(members.map((member) => filled(this.either(member, pathOf(member), member.annotations.list(key)))));
    const prefixes = list('security-group-prefix-lists', (member) =>
      param(member, 'PrefixListsIDs') ? 'PrefixListsIDs' : 'prefixListsIDs',
    );
    const secure = scheme === 'https' ? members : [];
    const certificates = secure.flatMap((member) => this.certificatesOf(member) ?? []);
    const clientCheck = ({ annotations }: Member) => {
      const written = annotations.json('mutual-authentication', schemas.mutualAuthentication);
      const entry = written?.value.findLast((one) => one.port === port);
      return (
        entry &&
        changed(written, () => ({
          mode: entry.mode,
          trustStore: entry.truststore || undefined,
          ignoreClientCertificateExpiry: entry.ignoreclientcertificateexpiry || undefined,
          advertiseTrustStoreCaNames: entry.advertisetruststorecanames,
        }))
      );
    };
    const fields = valuesOf([
      ['sourceRanges', list('inbound-cidrs', () => 'inboundCIDRs') ?? changed(prefixes, () => [])],
      ['securityGroupPrefixes', prefixes],
      ['certificates', changed(certificates[0], () => unique(certificates.flatMap(({ value }) => listAt(value))))],
      [
        'sslPolicy',
        agreed(secure.map((member) => this.either(member, 'sslPolicy', member.annotations.text('ssl-policy')))),
      ],
      ['mutualAuthentication', agreed(secure.map(clientCheck))],
    ]);
    const protocol = scheme.toUpperCase();
    const isThis = ({ shown }: Field) => asObject(shown).port === port && asObject(shown).protocol === protocol;
    const ofClass = members.flatMap(({ ofClass: { params } }) => (params ? fieldsAt(params, 'listeners.*') : []));
    const attributes = mergedMaps(
      ofClass.filter(isThis).flatMap((listener) => paramEntries(listener.get('listenerAttributes'))),
      members.flatMap(({ annotations }) => entriesOf(annotations.map(`listener-attributes.${protocol}-${port}`))),
    );
    return { fields, attributes };
  }
}
