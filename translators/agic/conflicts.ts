// Listeners that AGIC builds and the gateway refuses.
import { groupBy } from '../../src/kit/base.ts';
import type { LiftContext } from '../../src/kit/dialect.ts';
import { defaultPorts } from '../../src/kit/ir.ts';
import { agicFindings } from './findings.ts';
import type { GatewayListener } from './listeners.ts';

/** AGIC gives each of an Ingress's listeners its priority: https://github.com/Azure/application-gateway-kubernetes-ingress/issues/1515 */
function reportEqualPriorities(listeners: readonly GatewayListener[], context: LiftContext): void {
  const cause = 'Two of its rules have this priority. Each host, and the redirect to HTTPS, is a rule.';
  for (const alike of groupBy(listeners, ({ owner }) => owner.priority?.value).values())
    for (const { owner } of alike.length > 1 ? alike : [])
      if (owner.priority) context.report(agicFindings['agic-change-refused'], owner.priority.origin, { cause });
}

/** A port has one protocol: its usual one, or else that of its first listener. */
export function acceptedListeners(listeners: readonly GatewayListener[], context: LiftContext): GatewayListener[] {
  reportEqualPriorities(listeners, context);
  return [...groupBy(listeners, ({ port }) => port).values()].flatMap((onPort) => {
    const { scheme } = onPort.find((one) => defaultPorts[one.scheme] === one.port) ?? onPort[0];
    const cause = 'One port cannot have both HTTP and HTTPS, so this listener was left out.';
    for (const { owner } of onPort.filter((one) => one.scheme !== scheme))
      context.report(agicFindings['agic-change-refused'], owner.port?.origin ?? owner.object, { cause });
    return onPort.filter((one) => one.scheme === scheme);
  });
}
