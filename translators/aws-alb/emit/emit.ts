import { asObject } from '../../../src/kit/base.ts';
import type { EmitContext, Plan } from '../../../src/kit/dialect.ts';
import { type Exposure, type Handler, isPlaceholder } from '../../../src/kit/ir.ts';
import { emitGatewayApi } from '../../shared/gateway/emit/emit.ts';
import type { GatewayHead, GatewayWriter, OutputGateway } from '../../shared/gateway/hooks.ts';
import { earlierClass, earlierGateway, wantedExposure } from '../../shared/gateway/placeholder.ts';
import { gatewayGroup } from '../../shared/gateway/profile.ts';
import { findClass } from '../../shared/gateway/recognise.ts';
import { albFindings } from '../findings.ts';
import { writtenScheme } from '../gateway/balancer-config.ts';
import { albSettings } from '../settings.ts';
import { balancerKind, classes, extras, gatewayController, vocabulary } from '../vocabulary.ts';
import { BalancerWriter, carryStayingTimeout } from './balancer.ts';
import { Fitter } from './fit.ts';
import { poolOf } from './frontend.ts';
import { limitsOf } from './limits.ts';
import { RuleWriter, spellRewrite } from './rules.ts';
import { TargetGroups } from './target-groups.ts';

/** The controller installs no class. One that a setting or the source names is the user's own. */
function writeClasses(context: EmitContext): void {
  const gateways = context.emitted.filter(({ object }) => object.kind === 'Gateway');
  const used = new Set(gateways.map(({ object }) => asObject(object.spec).gatewayClassName));
  for (const name of Object.values(classes).filter((one) => used.has(one) && !findClass(one, context.existing))) {
    const spec = { controllerName: gatewayController };
    context.add({ apiVersion: `${gatewayGroup}/v1`, kind: 'GatewayClass', metadata: { name }, spec }, []);
  }
}

function headOf(
  gateway: OutputGateway,
  writer: GatewayWriter,
  closed: Set<Handler>,
  context: EmitContext,
): GatewayHead {
  const { sourceClass, namespace, name } = gateway;
  const earlier = earlierClass(gateway, context) && earlierGateway(gateway, context);
  const held: Exposure | undefined = earlier ? (writer.isPrivateGateway?.(earlier) ? 'private' : 'public') : undefined;
  const exposure = wantedExposure(gateway, writer) ?? held;
  const own = isPlaceholder(sourceClass) ? undefined : sourceClass;
  const className = exposure === 'private' ? (own ?? classes.private) : (writer.chosenClass ?? own ?? classes.public);
  const infrastructure = asObject(context.carryExtra(gateway.extras, gateway.extraTypes.infrastructure));
  const staying = context.existing.find(gatewayGroup, 'Gateway', namespace, name);
  if (staying) carryStayingTimeout(gateway, staying, context);
  // Parameters that the input lacks, or that stay with their Gateway, are left as they are.
  if (infrastructure.parametersRef || staying) return { className };
  const { group, kind } = balancerKind;
  const parametersRef = { group, kind, name: new BalancerWriter(gateway, closed, context).write(exposure, className) };
  return { className, infrastructure: { ...infrastructure, parametersRef } };
}

export function emit(plan: Plan, context: EmitContext): void {
  const closed = new Set<Handler>();
  const [fitter, rules, targets] = [
    new Fitter(context),
    new RuleWriter(closed, context),
    new TargetGroups(closed, context),
  ];
  const writer: GatewayWriter = {
    vocabulary,
    chosenClass: context.settings.of(albSettings).class,
    isPrivateClass: (name) => name === classes.private,
    isPrivateGateway: (gateway) =>
      ![context.existing, context.previous].some((bundle) => writtenScheme(gateway, bundle) === 'internet-facing'),
    gateway: (gateway) => headOf(gateway, writer, closed, context),
    pool: (ofHost) => poolOf(ofHost, context),
    limits: () => limitsOf(context),
    tlsOptions: () => null,
    appProtocol: (_, current) => current,
    rewrite: (rule) => spellRewrite(rule, context),
    routePolicy(handler, profile) {
      const apart = targets.apart(handler, profile);
      return fitter.downgraded.has(handler) ? { ...apart, isHttp1: true } : apart;
    },
    respell: (written, same) => rules.respell(written, same),
  };
  const { writeApps } = emitGatewayApi(fitter.fit(plan), context, writer);
  writeClasses(context);
  for (const { value, origin } of plan.balancers.flatMap((balancer) => extras.ownBalancer.all(balancer.extras)))
    if (value === 'Ingress') context.report(albFindings['load-balancer-replaced'], origin);
  writeApps(({ routes }) => targets.write(routes));
}
