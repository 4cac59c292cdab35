// What a load balancer puts before all its rules: its address, security group, web ACL and certificates.

import { asObject, type JsonObject, listAt, remember, uniqueBy } from '../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../src/kit/dialect.ts';
import {
  type AddressSet,
  addressSet,
  type Certificate,
  type Exposure,
  type Extra,
  everyAddress,
  everyIpv4,
  type Guard,
  type GuardOf,
  parseCidr,
  subtract,
  type Traits,
} from '../../src/kit/ir.ts';
import type { Field } from '../../src/kit/manifests.ts';
import { type BalancerConfig, keptSettings, noConfig, reject, type Setting } from './config.ts';
import { albSettings } from './settings.ts';
import { extras, foundByHost, vocabulary } from './vocabulary.ts';

export const idleAttribute = 'idle_timeout.timeout_seconds';
export const defaultIdleMs = 60_000;

const rangeKeys = ['sourceRanges', 'securityGroupPrefixes'];
const modelled = ['scheme', 'securityGroups', 'wafV2', 'wafClassic', idleAttribute, ...rangeKeys];

export function readRanges({ value, origin }: Setting): AddressSet {
  const parse = (text: string) => (text.includes('/') && parseCidr(text)) || reject(origin, 'A range is no CIDR.');
  return addressSet(listAt(value).map((text) => parse(String(text))));
}

/** `value` is part of a LoadBalancerConfiguration's spec. */
const networkGuard = (name: string, value: JsonObject, origin: Field): Guard => ({
  kind: 'opaque',
  origin,
  vocabulary,
  name,
  value: { balancer: value },
});

export const discoveredCertificate = (origin: Field, value = foundByHost): Certificate[] =>
  extras.certificate.of(value, origin).map((extra) => ({ kind: 'managed', extra }));

const inTrustStore = 'the CAs of trust store ';

/** The trust store of a check that an ALB makes already. */
export function trustStoreOf({ authorities: [authority] }: GuardOf<'client-certificate'>): string | undefined {
  const description = authority?.kind === 'platform' ? authority.description : '';
  return description.startsWith(inTrustStore) ? description.slice(inTrustStore.length) : undefined;
}

export class Frontend {
  readonly exposure: Exposure;
  readonly schemeOrigin: Field | undefined;
  /** What every backend behind it gets. */
  readonly traits: Traits;
  private readonly guardsByListener = new Map<string, Guard[]>();

  /** @throws Rejected, as `guards` does. */
  constructor(
    private readonly config: BalancerConfig,
    private readonly context: LiftContext,
  ) {
    const [scheme, idle] = [config.fields.get('scheme'), config.attributes.get(idleAttribute)];
    const wanted = scheme?.value ?? context.settings.of(albSettings).defaultScheme;
    if (scheme && wanted !== 'internal' && wanted !== 'internet-facing')
      reject(scheme.origin, 'A scheme is internal or internet-facing.');
    this.exposure = wanted === 'internal' ? 'private' : 'public';
    this.schemeOrigin = scheme?.origin;
    const ms = idle ? Number(idle.value) * 1000 : defaultIdleMs;
    if (idle && !(ms >= 1000 && ms <= 4_000_000)) reject(idle.origin, 'An idle timeout is 1 to 4000 seconds.');
    this.traits = { timeout: { value: { kind: 'idle', ms }, origin: idle?.origin } };
  }

  /** For a load balancer with these listeners. */
  extras(listeners: readonly string[]): Extra[] {
    const ofListener = (key: string) => keptSettings(this.config.listeners.get(key) ?? noConfig, modelled, key);
    const ranges = listeners.flatMap((key) => this.setting(key, 'sourceRanges') ?? []);
    return [
      ...keptSettings(this.config, modelled),
      ...listeners.flatMap(ofListener),
      ...ranges.flatMap(({ origin }) => extras.hasSourceRanges.of(true, origin)),
    ];
  }

  /** Those that are named. With none, the controller looks for them by host. */
  certificates(listener: string, user?: Field): Certificate[] {
    const named = listAt(this.setting(listener, 'certificates')?.value);
    const origin = user ?? this.setting(listener, 'certificates')?.origin;
    const held = origin ? uniqueBy(named, String).flatMap((arn) => extras.certificate.of(String(arn), origin)) : [];
    return held.map((extra) => ({ kind: 'managed', extra }));
  }

  /** All but the private address. */
  guards(listener: string): readonly Guard[] {
    return remember(this.guardsByListener, listener, () => [
      ...this.securityGroup(listener),
      ...this.clientCheck(listener),
      ...['wafV2', 'wafClassic'].flatMap((key): Guard | [] => {
        const acl = this.config.fields.get(key);
        const name = String(asObject(acl?.value).webACL ?? '');
        return acl && name ? { kind: 'firewall', origin: acl.origin, vocabulary, name } : [];
      }),
    ]);
  }

  /** An Ingress group has its ranges by port. */
  private setting(listener: string, key: string): Setting | undefined {
    return this.config.listeners.get(listener)?.fields.get(key) ?? this.config.fields.get(key);
  }

  private securityGroup(listener: string): Guard[] {
    const [ranges, prefixes] = rangeKeys.map((key) => this.setting(listener, key));
    const groups = this.config.fields.get('securityGroups');
    const ignored = (setting: Setting | undefined, cause: string) =>
      setting && this.context.report(inputFindings['field-ignored'], setting.origin, { cause });
    if (groups && listAt(groups.value).length > 0) {
      for (const other of [ranges, prefixes]) ignored(other, 'The security groups that are named decide alone.');
      return [networkGuard('security groups', { securityGroups: groups.value }, groups.origin)];
    }
    const allowed = ranges ? readRanges(ranges) : everyAddress;
    const isDualStack = String(this.config.fields.get('ipAddressType')?.value).startsWith('dualstack');
    if (!ranges || subtract(isDualStack ? everyAddress : [everyIpv4], allowed).length === 0) {
      ignored(prefixes, 'The source ranges let every client in, as they do by default.');
      return [];
    }
    if (!prefixes || listAt(prefixes.value).length === 0) return [{ kind: 'address', origin: ranges.origin, allowed }];
    const value = { sourceRanges: ranges.value, securityGroupPrefixes: prefixes.value };
    return [networkGuard('prefix lists', value, prefixes.origin)];
  }

  private clientCheck(listener: string): Guard[] {
    const check = listener.startsWith('HTTPS') ? this.setting(listener, 'mutualAuthentication') : undefined;
    const { mode, trustStore } = asObject(check?.value);
    if (!check || mode === 'off') return [];
    const { origin } = check;
    // The application checks the chain that the load balancer puts in a header, which a client could otherwise forge.
    if (mode !== 'verify')
      return [{ kind: 'opaque', origin, vocabulary, name: 'mutual TLS passthrough', value: { listener: true } }];
    const authorities = [{ kind: 'platform', description: inTrustStore + trustStore } as const];
    return [{ kind: 'client-certificate', origin, authorities, names: [] }];
  }
}
