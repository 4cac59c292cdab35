// A RequestAuthentication checks the tokens of a whole Gateway, so hosts with different issuers get different Gateways.

import { canonicalJson, groupBy, type JsonObject, sortedBy, uniqueBy } from '../../../src/kit/base.ts';
import { type EmitContext, type Plan, shortHash } from '../../../src/kit/dialect.ts';
import { backendsOf, type Handler, hasGuard, type Rule, rulesOf } from '../../../src/kit/ir.ts';
import { hostKey } from '../../../src/kit/matching.ts';
import { addForApps, appsOf } from '../../shared/gateway/apps.ts';
import type { GatewayWriter, OutputGateway } from '../../shared/gateway/hooks.ts';
import { gatewayGroup } from '../../shared/gateway/profile.ts';
import { security } from '../api.ts';
import { istioFindings } from '../findings.ts';
import { answers, refusalsOf } from './regions.ts';

const ofHandler = (handler: Handler) => [...refusalsOf(handler).values()].flatMap(({ jwtRules = [] }) => jwtRules);

function tokenRulesOf(rules: readonly Rule[]): JsonObject[] {
  return sortedBy(
    uniqueBy(
      rules.flatMap(({ handler }) => ofHandler(handler)),
      canonicalJson,
    ),
    canonicalJson,
  );
}

export const targetRefs = ({ name }: OutputGateway) => [{ group: gatewayGroup, kind: 'Gateway', name }];

/** `staying` has the handlers of Gateways that are Istio's already. */
export function tokenPools(staying: ReadonlySet<Handler>): GatewayWriter['pool'] {
  return (rules) => {
    const own = tokenRulesOf(rules.filter(({ handler }) => !staying.has(handler)));
    return own.length > 0 ? `jwt-${shortHash(canonicalJson(own))}` : undefined;
  };
}

/** A policy tells tokens apart by issuer. With other keys or audiences for one issuer, each rule would admit the other's. */
export function clashingHandlers({ balancers }: Plan): Handler[] {
  const hosts = balancers.flatMap((balancer) => [
    ...groupBy(rulesOf(balancer), ({ match }) => hostKey(match.host)).values(),
  ]);
  return hosts.flatMap((rules) => {
    const byIssuer = new Map<unknown, string>();
    return rules.flatMap(({ handler }) => {
      const own = Array.from(
        groupBy(ofHandler(handler), ({ issuer }) => issuer),
        ([issuer, alike]) => [issuer, canonicalJson(uniqueBy(alike, canonicalJson))] as const,
      );
      if (own.some(([issuer, text]) => (byIssuer.get(issuer) ?? text) !== text)) return handler;
      for (const [issuer, text] of own) byIssuer.set(issuer, text);
      return [];
    });
  });
}

export function writeAuthentication(gateway: OutputGateway, rules: readonly Rule[], context: EmitContext): void {
  const jwtRules = tokenRulesOf(rules);
  if (jwtRules.length === 0) return;
  const { namespace } = gateway;
  const name = context.names.derived('RequestAuthentication', namespace, gateway.name, 253);
  const apps = appsOf([{ rules: rules.filter(({ handler }) => ofHandler(handler).length > 0) }]);
  addForApps(
    [`${security}/v1`, 'RequestAuthentication'],
    { namespace, name },
    apps,
    { spec: { targetRefs: targetRefs(gateway), jwtRules } },
    context,
  );
  for (const { handler } of rules.filter(answers)) {
    const { origin, action, guards } = handler;
    if (ofHandler(handler).length === 0 && action.kind !== 'passthrough')
      context.report(istioFindings['tokens-checked-for-host'], origin);
    if (hasGuard(guards, 'jwt') && backendsOf(action).some(({ traits }) => traits.cors))
      context.report(istioFindings['preflight-refused'], origin);
  }
}
