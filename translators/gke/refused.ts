// What Google Cloud would refuse, and no split avoids. It stops all of a Gateway from being programmed.

import { append, groupBy, remember } from '../../src/kit/base.ts';
import { conversionFindings, type EmitContext, type LiftContext, type PlannedBalancer } from '../../src/kit/dialect.ts';
import {
  type Authority,
  type Balancer,
  backendsOf,
  certificatesIn,
  guardsOfKind,
  type Handler,
  type Listener,
  type Origin,
  type Rule,
  rulesOf,
  type Site,
} from '../../src/kit/ir.ts';
import { qualifiedName } from '../../src/kit/manifests.ts';
import { hostKey, hostText } from '../../src/kit/matching.ts';
import { gatewayExtras } from '../shared/gateway/extras.ts';
import { armorPolicyName, google } from '../shared/google/extras.ts';
import { isClassName, scopeOf } from './classes.ts';
import { gkeFindings } from './findings.ts';
import { Keys } from './keys.ts';
import { asGke, type GkeProfile, gkeProfile } from './profile.ts';
import { entryOf, hostProblem, type Origins } from './url-map.ts';

function hostProblems({ rules }: Listener, profile: GkeProfile, origins: Origins) {
  return [...groupBy(rules, ({ match }) => hostKey(match.host)).values()].flatMap((onHost) => {
    const cause = hostProblem(
      onHost.map((rule) => entryOf(rule, origins)),
      profile,
    );
    return cause ? [{ rules: onHost, cause, detail: hostText(onHost[0].match.host) }] : [];
  });
}

function keyProblems({ sites }: Listener, profile: GkeProfile, keys: Keys) {
  return sites.flatMap((site) =>
    site.certificates.flatMap((held) => {
      const cause = held.kind === 'secret' && keys.problem(held, site.app, profile);
      return cause ? [{ site, cause, detail: `Secret ${qualifiedName(held)}` }] : [];
    }),
  );
}

/** Reports the output's. The returned function tells their hosts, which must not share a Gateway with the others. */
export function reportRefusedHosts(balancers: readonly PlannedBalancer[], origins: Origins, context: EmitContext) {
  const keys = new Keys(context.cluster, context.emitted);
  const refused = new Set<Rule | Site | undefined>();
  const remedy = 'Move some of its paths to another host.';
  for (const { listeners, profile } of balancers) {
    for (const listener of listeners) {
      for (const { rules, ...note } of hostProblems(listener, asGke(profile), origins)) {
        refused.add(rules[0]);
        for (const { handler } of rules)
          context.report(conversionFindings['limit-exceeded'], handler.app.origin, {
            ...note,
            remedy,
            explains: 'routing',
          });
      }
      for (const { site, ...note } of keyProblems(listener, asGke(profile), keys)) {
        refused.add(site);
        context.report(gkeFindings['certificate-key-refused'], site.origin, note);
      }
    }
  }
  return (rules: readonly Rule[], site: Site | undefined) =>
    refused.has(site) || rules.some((rule) => refused.has(rule));
}

const writtenOrigins: Origins = ({ action }) => backendsOf(action)[0]?.traits.cors?.value.origins ?? [];

function authoritiesOf({ guards, action }: Handler): { authorities: readonly Authority[]; origin: Origin }[] {
  const ofBackends = backendsOf(action).flatMap(({ tls }) =>
    tls?.verify ? [{ ...tls.verify, origin: tls.origin }] : [],
  );
  return [...guardsOfKind(guards, 'client-certificate'), ...ofBackends];
}

/** Reports the input's, for Gateways whose class it shows. */
export function reportRefusedInput(balancers: readonly Balancer[], context: LiftContext): void {
  const keys = new Keys(context.cluster);
  const report = (where: Origin | undefined, cause: string, detail?: string) =>
    context.report(gkeFindings['gateway-refused'], where, { cause, detail });
  const armored = new Map<string, Map<string, Origin[]>>();
  for (const balancer of balancers) {
    const className = gatewayExtras(google).className.find(balancer.extras)?.value;
    if (!isClassName(className)) continue;
    const profile = gkeProfile(className);
    for (const listener of balancer.listeners) {
      // A regex match on a class that has none is reported where it is written.
      for (const { rules, cause, detail } of hostProblems(listener, profile, writtenOrigins))
        if (profile.paths.regex || !rules.some((rule) => entryOf(rule, () => []).regexes > 0))
          report(rules[0].handler.origin, cause, detail);
      for (const { site, cause, detail } of keyProblems(listener, profile, keys)) report(site.origin, cause, detail);
    }
    for (const handler of new Set(rulesOf(balancer).map((rule) => rule.handler))) {
      for (const { authorities, origin } of authoritiesOf(handler))
        if (authorities.some(({ pem }) => certificatesIn(pem ?? '').length > 1))
          report(origin, 'A ConfigMap may hold only one CA certificate.');
      for (const backend of backendsOf(handler.action).filter(({ extras }) => armorPolicyName.find(extras))) {
        const scopes = remember(armored, qualifiedName(backend), () => new Map<string, Origin[]>());
        append(scopes, scopeOf(profile.gkeClass), backend.origin);
      }
    }
  }
  for (const [service, scopes] of armored)
    for (const origin of scopes.size > 1 ? (scopes.get('regional') ?? []) : [])
      report(origin, 'A Service with Cloud Armor cannot back both a global and a regional Gateway.', service);
}
