import type { Json } from '../../../../src/kit/base.ts';
import type { EmitContext, Note, Plan, PlannedBalancer } from '../../../../src/kit/dialect.ts';
import type { Guard } from '../../../../src/kit/ir.ts';
import { parseObjectName } from '../../../../src/kit/manifests.ts';
import { reportNarrowedAdmission } from '../admission.ts';
import { appsOf } from '../apps.ts';
import { GrantWriter } from '../grants.ts';
import type { GatewayWriter, OutputGateway, Placement } from '../hooks.ts';
import { gatewaySettings } from '../settings.ts';
import { assignHosts, describeGateway, sharedNamespace } from './assign-hosts.ts';
import { type Attachments, attachToForeign, attachToShards, reportOwnerWork } from './attachments.ts';
import { gatewayAnnotations, reportDnsDisagreements } from './gateway-annotations.ts';
import { type History, readHistory } from './history.ts';
import { reportSplitCertificates } from './one-certificate.ts';
import { reportStallingSecrets } from './secret-checks.ts';
import type { Shard } from './shard.ts';
import { writeApps } from './write-apps.ts';
import { type GatewayScope, writeGateway } from './write-gateway.ts';

function gatewaysFor(
  balancer: PlannedBalancer,
  scope: GatewayScope,
  history: History,
  attachments: Attachments,
  classes: Map<Shard, string>,
): OutputGateway[] {
  const { context, writer } = scope;
  const { attachTo } = context.settings.of(gatewaySettings);
  if (!attachTo && !balancer.assumed) {
    const shards = assignHosts(balancer, writer, context, history);
    attachToShards(balancer, shards, attachments);
    for (const shard of shards) {
      classes.set(shard, writeGateway(shard, scope));
      reportSplitCertificates(shard.gateway, shard.kept, context);
    }
    const gateways = shards.map(({ gateway }) => gateway);
    reportNarrowedAdmission(gateways, context);
    return gateways;
  }
  const name = attachTo ? parseObjectName(attachTo) : { namespace: balancer.namespace, name: balancer.name };
  const gateway = { ...describeGateway(balancer, name, writer), isForeign: true };
  attachToForeign(balancer, gateway, context, attachments);
  if (!balancer.assumed) reportOwnerWork(balancer, gateway, context);
  gatewayAnnotations(appsOf(balancer.listeners), true, context);
  return [gateway];
}

/** A function of its own, so that the shards are garbage before the apps are written. */
function placeHosts(plan: Plan, scope: GatewayScope) {
  const history = readHistory(scope.context);
  const attachments: Attachments = new Map();
  const classes = new Map<Shard, string>();
  const gateways = plan.balancers.flatMap((balancer) => gatewaysFor(balancer, scope, history, attachments, classes));
  reportStallingSecrets(classes, scope.context);
  return { gateways, attachments };
}

/** Places the hosts, and writes their Gateways. The caller adds its policies for those, and then calls `writeApps`. */
export function emitGatewayApi<Policy extends Json>(
  plan: Plan,
  context: EmitContext,
  writer: GatewayWriter<Policy>,
): Placement<Policy> {
  const grants = new GrantWriter(context);
  const { gateways, attachments } = placeHosts(plan, { context, writer, grants });
  const isOurs = ({ app, isForeign, namespace }: OutputGateway) =>
    !app?.namespace && !isForeign && namespace === sharedNamespace;
  if (gateways.some(isOurs) && !context.existing.find('', 'Namespace', '', sharedNamespace)) {
    context.add({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: sharedNamespace } }, []);
  }

  const rules = [...attachments.keys()];
  reportDnsDisagreements(rules, context);
  return {
    gateways,
    writeApps: (finish) =>
      context.eachBatch((batch) => {
        const own = batch.of(rules, ({ handler }) => handler.app);
        const attached = own === rules ? attachments : new Map(own.map((rule) => [rule, attachments.get(rule) ?? []]));
        if (own !== rules) for (const rule of own) attachments.delete(rule);
        const written = writeApps(attached, writer, grants, context);
        finish?.(written);
      }),
  };
}

/**
 * For `Target.refuses`: what the standard cannot say. An unknown filter or policy is given back when the profile lists
 * the dialect's own vocabulary, which it should only while the GatewayClass stays the same.
 */
export function refusedByStandard(guard: Guard, context: EmitContext): Note | undefined {
  if (guard.kind === 'client-certificate' && guard.names.length > 0)
    return { cause: 'Gateway API cannot check the name in a client certificate.' };
  if (guard.kind !== 'opaque' || !context.settings.of(gatewaySettings).attachTo) return undefined;
  return { cause: 'It is a filter or policy that only the old Gateway is known to apply.' };
}
