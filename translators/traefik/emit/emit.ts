// Gateway API with Middlewares, and Traefik's own routes for the rules that it cannot carry.

import { groupBy } from '../../../src/kit/base.ts';
import type { EmitContext, Plan, PlannedBalancer } from '../../../src/kit/dialect.ts';
import { type App, type Handler, isPlaceholder, rulesOf } from '../../../src/kit/ir.ts';
import { appsOf } from '../../shared/gateway/apps.ts';
import { describeGateway } from '../../shared/gateway/emit/assign-hosts.ts';
import { emitGatewayApi } from '../../shared/gateway/emit/emit.ts';
import type { GatewayWriter, OutputGateway } from '../../shared/gateway/hooks.ts';
import { movesRoutes } from '../../shared/gateway/named-gateway.ts';
import { classFor, placeholderClass } from '../../shared/gateway/placeholder.ts';
import type { GatewayProfile } from '../../shared/gateway/profile.ts';
import { usualClass, vocabulary } from '../api.ts';
import { classesWatchedBy } from '../controller/installation.ts';
import { watchedClass } from '../extras.ts';
import { reportOptionNeeded, traefikFindings } from '../findings.ts';
import { type Classes, classesIn } from './classes.ts';
import { divide } from './divide.ts';
import { respell } from './gateway-rules.ts';
import { writeIngressRoutes } from './ingress-routes.ts';
import { isStandardRewrite } from './middlewares.ts';
import { type Output, OwnObjects } from './objects.ts';
import { ServicePorts } from './service-ports.ts';
import { appProtocolFor, entryOf } from './services.ts';

function reportOptions(
  className: string,
  classes: Classes,
  hasRouters: boolean,
  { installation, context }: Output,
): void {
  if (installation.major === '2') context.report(traefikFindings['traefik-too-old'], undefined);
  for (const provider of installation.isSeen ? ['kubernetesgateway', 'kubernetescrd'] : [])
    if (!installation.hasProvider(provider)) reportOptionNeeded(`--providers.${provider}`, undefined, context);
  if (!classes.isPrivate(className) || className === classes.forPublic) return;
  if (!classes.installationOf(classes.forPublic).isSeen)
    reportOptionNeeded(
      `--providers.kubernetesgateway.labelselector on the public Traefik, or it serves class ${className} too`,
      undefined,
      context,
    );
  if (hasRouters && classesWatchedBy(installation).length === 0)
    reportOptionNeeded(
      `--providers.kubernetescrd.ingressclass=${className} on the private Traefik`,
      undefined,
      context,
    );
}

/** An IngressRoute is served as soon as it is applied, so it waits for a decision on exposure as a Gateway does. */
function routerClasses(
  balancer: PlannedBalancer,
  gateways: readonly OutputGateway[],
  writer: GatewayWriter,
  output: Output,
) {
  const { context, installation } = output;
  const classes = classesIn(context.settings, context.existing);
  const wanted = classes.of(balancer);
  const written = gateways.filter(({ profile }) => profile === balancer.profile);
  const isForeign = balancer.assumed || movesRoutes(context.settings);
  const candidates = written.length > 0 ? written : [describeGateway(balancer, balancer, writer)];
  const waiting = isForeign
    ? []
    : candidates.filter((gateway) => isPlaceholder(classFor(gateway, wanted, writer, context)));
  const serving = new Set(
    appsOf(candidates.filter((gateway) => !waiting.includes(gateway)).flatMap(({ listeners }) => listeners)),
  );
  const isApart =
    classes.isPrivate(wanted) && wanted !== usualClass && (wanted !== classes.forPublic || !installation.configuration);
  const kept = installation.isSeen ? undefined : watchedClass.find(balancer.extras)?.value;
  const live = installation.option('providers.kubernetescrd.ingressclass')?.value ?? (isApart ? wanted : kept);
  return (app: App) => (waiting.length > 0 && !serving.has(app) ? placeholderClass(vocabulary) : live);
}

export function emitTraefik(plan: Plan, context: EmitContext): void {
  const classes = classesIn(context.settings, context.existing);
  const [objects, ports] = [new OwnObjects(context), new ServicePorts(context)];
  const outputs = new Map<Handler, Output>();
  const shares = plan.balancers.map((balancer) => {
    // Only `profileFor` makes the profiles of this target's plans.
    const profile = balancer.profile as GatewayProfile;
    return {
      balancer,
      output: { context, objects, ports, profile, installation: classes.installationOf(classes.of(balancer)) },
    };
  });
  const parts = [...groupBy(shares, ({ output }) => output.installation).values()].flatMap((same) =>
    divide(same, context),
  );
  for (const { standard, routers, output } of parts) {
    for (const { handler } of rulesOf(standard)) outputs.set(handler, output);
    reportOptions(classes.of(standard), classes, routers.length > 0, output);
  }
  const writer: GatewayWriter = {
    vocabulary,
    chosenClass: classes.chosen,
    isPrivateClass: (name) => classes.isPrivate(name),
    gateway: (gateway) => ({ className: classes.of(gateway) }),
    appProtocol: appProtocolFor,
    ownsTimeout: () => true,
    rewrite: (rule) => (isStandardRewrite(rule) ? rule.rewrite : undefined),
    backend(backend, handler) {
      const output = handler.action.kind === 'forward' ? outputs.get(handler) : undefined;
      return output && entryOf(backend, handler, output).forBackendRef();
    },
    respell(written, rules) {
      const output = rules[0] && outputs.get(rules[0].handler);
      return output ? respell(written, rules, output) : [written];
    },
  };
  const { gateways, writeApps } = emitGatewayApi({ balancers: parts.map(({ standard }) => standard) }, context, writer);
  writeApps();
  for (const { standard, routers, output } of parts)
    if (routers.length > 0) writeIngressRoutes(routers, routerClasses(standard, gateways, writer, output), output);
}
