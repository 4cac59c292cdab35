import { asObject, remember, sameData, unique } from '../../../src/kit/base.ts';
import { conversionFindings, type EmitContext, type Note, type Plan, type Profile } from '../../../src/kit/dialect.ts';
import { everyAddress, type Guard, type Handler, type Rule, rulesOf } from '../../../src/kit/ir.ts';
import { Field } from '../../../src/kit/manifests.ts';
import type { Rewrite } from '../../../src/kit/matching.ts';
import { closeRules, mapRules } from '../../shared/gateway/close-rules.ts';
import { emitGatewayApi, refusedByStandard } from '../../shared/gateway/emit/emit.ts';
import { gatewayExtras } from '../../shared/gateway/extras.ts';
import { isPrivate, readFront } from '../../shared/gateway/front.ts';
import type { OutputGateway } from '../../shared/gateway/hooks.ts';
import { movesRoutes } from '../../shared/gateway/named-gateway.ts';
import { findClass } from '../../shared/gateway/recognise.ts';
import { withEditsOnBackends } from '../../shared/gateway/shared-edits.ts';
import { destinationVocabulary, headerValues, policyVocabulary, vocabulary } from '../api.ts';
import { targetClass } from '../classes.ts';
import { istioFindings } from '../findings.ts';
import { readParameters } from '../gateway-api/pods.ts';
import { isHttpOnly } from '../policies/authorization.ts';
import { refusalOf } from '../policies/refusals.ts';
import { type Port, servedRedirect } from '../redirects.ts';
import { istioSettings } from '../settings.ts';
import { unguardableHandlers, writeAuthorization } from './authorization.ts';
import { appProtocol, serviceNeeds, writeDestinations } from './destinations.ts';
import { Infrastructure } from './infrastructure.ts';
import { fitStandingPolicies } from './standing-policies.ts';
import { clashingHandlers, tokenPools, writeAuthentication } from './tokens.ts';

function causeOfRefusal(guard: Guard, { guards, action }: Handler, context: EmitContext): string | false {
  const refusal = refusalOf(guard, guards);
  if (action.kind === 'passthrough' && (refusal?.jwtRules || refusal?.tests?.some(({ key }) => isHttpOnly(key))))
    return 'Istio cannot read a request that it passes through.';
  if (refusal?.jwtRules && movesRoutes(context.settings))
    return "Istio would check the tokens of all the named Gateway's apps.";
  if (guard.kind === 'jwt') {
    const hasKeys = guard.providers.every(
      ({ issuer, keys }) => issuer && (keys.kind === 'remote' || (keys.kind === 'public' && keys.jwks)),
    );
    return !hasKeys && "Istio needs a token's issuer, and its public keys or their address.";
  }
  if (guard.kind === 'client-certificate')
    return guard.authorities.length > 1 && 'Istio takes one CA reference for clients.';
  if (guard.kind !== 'trusted-proxy') return false;
  const countsHops = !guard.header || (guard.header.toLowerCase() === 'x-forwarded-for' && !!guard.hops);
  return (
    !(countsHops && sameData(guard.proxies, everyAddress)) &&
    'Istio trusts a number of hops in X-Forwarded-For, or the PROXY protocol, from any address.'
  );
}

export function refuses(guard: Guard, handler: Handler, _: Profile, context: EmitContext): Note | undefined {
  const cause = causeOfRefusal(guard, handler, context);
  if (cause) return { cause };
  const isOwn = guard.kind === 'opaque' && [policyVocabulary, destinationVocabulary].includes(guard.vocabulary);
  return isOwn ? undefined : refusedByStandard(guard, context);
}

/** On the prefix `/`, Envoy needs a replacement that ends in a slash, and Istio takes one off a rewrite's. */
function writtenRewrite({ rewrite, handler }: Rule): Rewrite | undefined {
  if (rewrite?.kind !== 'prefix' || rewrite.strip || !rewrite.insert) return rewrite;
  return { ...rewrite, insert: `${rewrite.insert}${handler.action.kind === 'redirect' ? '/' : '//'}` };
}

function fitRedirect(rule: Rule, listener: Port, context: EmitContext): Rule {
  const { handler, match, rewrite } = rule;
  const { action } = handler;
  if (action.kind !== 'redirect') return rule;
  const changed = (cause: string) => context.report(conversionFindings['redirect-changed'], handler.origin, { cause });
  if (rewrite?.kind === 'prefix' && rewrite.strip && !rewrite.insert)
    changed('Istio leaves two slashes where a redirect strips a prefix.');
  if (servedRedirect(action, listener) === action) return rule;
  // Naming the host drops the request's port.
  if (match.host.kind === 'exact')
    return { ...rule, handler: { ...handler, action: { ...action, host: match.host.value } } };
  changed(`Istio sends the client to port ${listener.port}.`);
  return rule;
}

/** Closes the rules that no policy can guard apart from the others. With a waiver they go without those guards. */
function withoutUnguardable(plan: Plan, context: EmitContext): Plan {
  const handlers = unique([...unguardableHandlers(plan, movesRoutes(context.settings)), ...clashingHandlers(plan)]);
  if (handlers.length === 0) return plan;
  const waived = handlers.filter(({ origin }) =>
    context.reportAndIsWaived(istioFindings['gateway-policy-closed'], origin),
  );
  const opened = new Map(
    waived.map((handler) => [handler, { ...handler, guards: handler.guards.filter((guard) => !refusalOf(guard, [])) }]),
  );
  const closed = closeRules(
    plan,
    handlers.filter((handler) => !opened.has(handler)),
  );
  // A rule that is now open may stand in the way of another's policy.
  return withoutUnguardable(
    mapRules(closed, (rule) => ({ ...rule, handler: opened.get(rule.handler) ?? rule.handler })),
    context,
  );
}

export function emit(fitted: Plan, context: EmitContext): void {
  const { settings, existing } = context;
  const ordered = new Map<Handler, Handler>();
  const plan = mapRules(withoutUnguardable(fitted, context), (rule, listener) =>
    fitRedirect(
      { ...rule, handler: remember(ordered, rule.handler, () => withEditsOnBackends(rule.handler, 'before')) },
      listener,
      context,
    ),
  );
  const staying = plan.balancers.filter(({ extras }) => gatewayExtras(vocabulary).className.find(extras));
  const classOf = (gateway: OutputGateway) => targetClass(settings, gateway, context.cluster.bundle);
  const infrastructure = new Infrastructure(context);
  const { gateways, writeApps } = emitGatewayApi(plan, context, {
    vocabulary,
    chosenClass: settings.of(istioSettings).class,
    isPrivateClass: () => false,
    isPrivateGateway: (gateway) =>
      [existing, context.previous].some((bundle) =>
        isPrivate(readFront(undefined, Field.root(gateway), bundle, readParameters)),
      ),
    gateway: (gateway) => infrastructure.head(gateway, classOf(gateway)),
    pool: tokenPools(new Set(staying.flatMap(rulesOf).map(({ handler }) => handler))),
    headerValue: headerValues.write,
    rewrite: writtenRewrite,
    service: (backend, handler, profile) => serviceNeeds(backend, handler, profile, context),
    appProtocol,
  });
  const written = new Map(
    context.emitted.flatMap(({ object }) =>
      object.kind === 'Gateway'
        ? [[`${asObject(object.metadata).namespace ?? ''}/${asObject(object.metadata).name}`, object]]
        : [],
    ),
  );
  for (const gateway of gateways) {
    const { name, controller } = classOf(gateway);
    const rules = writeAuthorization(gateway, plan, context);
    writeAuthentication(gateway, rules, context);
    infrastructure.write(gateway, rules, written.get(`${gateway.namespace}/${gateway.name}`));
    fitStandingPolicies(gateway, rules, classOf(gateway), context);
    const needsClass = controller.startsWith('openshift.io/') && !gateway.isForeign && gateway.sourceClass !== name;
    if (needsClass && !findClass(name, existing)) context.report(istioFindings['openshift-class-needed'], undefined);
  }
  writeApps(({ services }) => writeDestinations(services, context));
}
