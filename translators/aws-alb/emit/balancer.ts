// The LoadBalancerConfiguration of each Gateway.

import { asObject, canonicalJson, groupBy, type JsonObject, listAt, orNothing, unique } from '../../../src/kit/base.ts';
import { conversionFindings, type EmitContext } from '../../../src/kit/dialect.ts';
import type { Backend } from '../../../src/kit/ir.ts';
import {
  backendsOf,
  describeGuard,
  type Exposure,
  type Handler,
  type Rule,
  replacedCertificates,
  rulesOf,
} from '../../../src/kit/ir.ts';
import type { Manifest } from '../../../src/kit/manifests.ts';
import { hostText } from '../../../src/kit/matching.ts';
import { canCarry } from '../../../src/kit/tables.ts';
import { writtenParts } from '../../shared/gateway/admission.ts';
import { addObject } from '../../shared/gateway/emit/vendor-objects.ts';
import type { OutputGateway, OutputListener } from '../../shared/gateway/hooks.ts';
import { answers } from '../actions.ts';
import { attributeList, takeSettings } from '../config.ts';
import { albFindings } from '../findings.ts';
import { defaultIdleMs, idleAttribute } from '../frontend.ts';
import { writtenAttribute } from '../gateway/balancer-config.ts';
import { albSettings } from '../settings.ts';
import { balancerKind, extras, foundByHost, madeForIngress } from '../vocabulary.ts';
import { ClassConfig } from './class-config.ts';
import { type Need, needOf } from './frontend.ts';

const longestIdleMs = 4_000_000;

function carryTimeouts(backends: readonly Backend[], seconds: number, cause: string, context: EmitContext): void {
  for (const backend of backends) {
    const timeout = context.carry(backend, 'timeout');
    if (timeout && timeout.value.ms !== seconds * 1000)
      context.approximated(backend, 'timeout', cause, `now ${seconds}s`);
  }
}

/** The rules that join a load balancer which stays get its idle timeout. */
export function carryStayingTimeout(gateway: OutputGateway, staying: Manifest, context: EmitContext): void {
  const seconds = Number(writtenAttribute(staying, context.existing, idleAttribute));
  const backends = unique(rulesOf(gateway).flatMap(({ handler }) => backendsOf(handler.action)));
  const cause = 'An ALB has one idle timeout for all its rules, and that of the one which they join is left as it is.';
  if (seconds) carryTimeouts(backends, seconds, cause, context);
}

export class BalancerWriter {
  private readonly isOwn: boolean;

  /** `closed` gets the handlers whose guard the load balancer cannot hold beside another's. */
  constructor(
    private readonly gateway: OutputGateway,
    private readonly closed: Set<Handler>,
    private readonly context: EmitContext,
  ) {
    this.isOwn = !!extras.ownBalancer.find(gateway.extras);
  }

  /** @returns its name. */
  write(exposure: Exposure | undefined, className: string): string {
    const { gateway, context } = this;
    const rules = rulesOf(gateway);
    const { fields, attributes } = takeSettings(gateway.extras, context);
    const byPort = groupBy(gateway.listeners, ({ protocol, port }) => `${protocol}:${port}`);
    const kept = writtenParts(gateway, 'listener').map(({ protocol, port }) => `${protocol}:${port}`);
    const listeners = unique([...byPort.keys(), ...kept])
      .sort()
      .map((protocolPort) => ({
        protocolPort,
        ...this.listener(protocolPort, byPort.get(protocolPort) ?? []),
      }));
    const sourceRanges = context.carryExtra(gateway.extras, extras.sourceRanges);
    const own = context.carryExtra(gateway.extras, extras.gatewayGuards);
    const guards = {
      ...own,
      sourceRanges: own?.sourceRanges ?? sourceRanges,
      ...this.agreed('network', rules),
      ...this.agreed('waf', rules),
    };
    const isGuarded = Object.values(guards).some(Boolean);
    for (const { handler } of isGuarded && !this.isOwn
      ? rules.filter(({ handler: { action } }) => action.kind === 'error')
      : [])
      context.report(conversionFindings['refusal-changed'], handler.origin);
    const spec = {
      scheme: exposure && (exposure === 'private' ? 'internal' : 'internet-facing'),
      ...fields,
      loadBalancerName: gateway.isFirst ? fields.loadBalancerName : undefined,
      ...guards,
      loadBalancerAttributes: attributeList({ ...attributes, [idleAttribute]: this.idleSeconds(rules) }),
      listenerConfigurations: orNothing(
        listeners.filter((listener) => Object.values(listener).filter(Boolean).length > 1),
      ),
    };
    // A Gateway that stays in its class was read with that class's configuration.
    const isMerged = extras.ownBalancer.find(gateway.extras)?.value === 'Gateway' && gateway.sourceClass === className;
    for (const handler of isMerged ? [] : new ClassConfig(className, context).overrides(spec, gateway))
      this.closed.add(handler);
    return addObject(balancerKind, gateway, spec, context);
  }

  private listener(key: string, listeners: readonly OutputListener[]): JsonObject {
    const { fields, attributes } = takeSettings(this.gateway.extras, this.context, key);
    const isSecure = key.startsWith('HTTPS');
    const [defaultCertificate, ...others] =
      isSecure && listeners.length > 0 ? this.certificates(listeners) : listAt(fields.certificates);
    const check = isSecure ? this.agreed('mtls', rulesOf({ listeners })) : undefined;
    return {
      defaultCertificate,
      ...fields,
      certificates: orNothing(others),
      mutualAuthentication: check
        ? { ...asObject(fields.mutualAuthentication), ...check }
        : fields.mutualAuthentication,
      listenerAttributes: attributeList(attributes),
    };
  }

  /** With none, the controller looks in ACM for one for each host of the port. */
  private certificates(listeners: readonly OutputListener[]): string[] {
    const { context } = this;
    const settings = context.settings.of(albSettings);
    const heldBy = ({ site }: OutputListener) =>
      extras.certificate
        .all((site?.certificates ?? []).flatMap((held) => (held.kind === 'managed' ? held.extra : [])))
        .filter(({ value }) => value !== madeForIngress);
    const own = listeners
      .flatMap(heldBy)
      .map(({ value }) => value)
      .filter((value) => value !== foundByHost);
    const named = unique([...own, ...settings.certificates]);
    const hostsOf = ({ host, rules }: OutputListener) =>
      unique([host, ...rules.map(({ match }) => match.host)].flatMap((one) => hostText(one) ?? []));
    const originOf = ({ site, rules }: OutputListener) => site?.origin ?? rules[0]?.handler.origin;
    const [first] = listeners;
    // An ALB has no default certificate, so the findings below ask for these.
    for (const held of listeners.flatMap(({ site }) => replacedCertificates(site))) context.claim(held);
    if (named.length > settings.certificateQuota + 1) {
      const cause = `A load balancer holds ${settings.certificateQuota} certificates besides its default.`;
      context.report(conversionFindings['limit-exceeded'], first && originOf(first), { cause });
    }
    if (first && named.length === 0 && listeners.flatMap(hostsOf).length === 0)
      context.report(albFindings['acm-certificate-unknown'], originOf(first));
    for (const listener of settings.certificates.length > 0 ? [] : listeners) {
      const held = heldBy(listener);
      const isServed = own.length > 0 ? held.some(({ value }) => value !== foundByHost) : held.length > 0;
      const cause = own.length > 0 ? 'Its port names certificates, so the controller looks for no others.' : undefined;
      for (const detail of isServed ? [] : hostsOf(listener))
        context.report(albFindings['acm-certificate-needed'], originOf(listener), { cause, detail });
    }
    return named;
  }

  /** What the first rule to ask needs of a slot. It then holds for all the rules. */
  private agreed(slot: Need['slot'], rules: readonly Rule[]): JsonObject | undefined {
    const { context } = this;
    const handlers = unique(rules.filter(answers).map(({ handler }) => handler));
    const asked = handlers.flatMap((handler) =>
      handler.guards.flatMap((guard) => {
        const need = needOf(guard, handler, context);
        return need?.slot === slot ? { handler, guard, need } : [];
      }),
    );
    const [first] = asked;
    if (!first) return undefined;
    for (const { handler, guard, need } of asked) {
      const detail = describeGuard(guard);
      if (canonicalJson(need.value) !== canonicalJson(first.need.value)) {
        const cause = 'It belongs to the load balancer, and another rule there needs another.';
        if (!context.reportAndIsWaived(conversionFindings['guard-closed'], handler.origin, { cause, detail }))
          this.closed.add(handler);
      } else if (need.isStandIn) context.report(albFindings['aws-resource-needed'], handler.origin, { detail });
    }
    // Verification says whether a guard before the redirect from an old name costs anything.
    const asking = new Set(asked.map(({ handler }) => handler));
    for (const { origin } of handlers.filter((handler) => !asking.has(handler) && !handler.leadsToNewName))
      context.report(albFindings['balancer-guard-widened'], origin, { detail: describeGuard(first.guard) });
    return first.need.value;
  }

  /** The longest that any backend needs. A deadline is no reason to cut silences sooner. */
  private idleSeconds(rules: readonly Rule[]): number | undefined {
    const { context } = this;
    if (!canCarry(this.gateway.profile, 'timeout')) return undefined;
    const backends = unique(rules.flatMap(({ handler }) => backendsOf(handler.action)));
    const wanted = backends.map(({ traits: { timeout } }) => {
      const ms = timeout ? timeout.value.ms || longestIdleMs : defaultIdleMs;
      return timeout?.value.kind === 'idle' ? ms : Math.max(ms, defaultIdleMs);
    });
    const longest = wanted.reduce((a, b) => Math.max(a, b), 0) || defaultIdleMs;
    const seconds = Math.ceil(Math.min(longest, longestIdleMs) / 1000);
    const cause = 'An ALB has one idle timeout for all its rules, of 4000 seconds at most, so the longest holds.';
    carryTimeouts(backends, seconds, cause, context);
    const isWritten = this.isOwn && backends.some(({ traits }) => traits.timeout?.origin);
    return isWritten || seconds * 1000 !== defaultIdleMs ? seconds : undefined;
  }
}
