// What Application Gateway and Application Gateway for Containers both take from Azure, outside the cluster.
import * as z from 'zod';
import { ExtraType, type GuardOf, type Origin } from '../../../src/kit/ir.ts';

export const microsoft = 'microsoft-azure';

export const resourceId = z
  .string()
  .regex(/^\/subscriptions\/\S+$/i, 'expected an Azure resource ID, /subscriptions/...');

/** Both products attach the same kind of WAF policy, by its resource ID. */
export function wafGuard(id: string, origin: Origin): GuardOf<'firewall'> {
  return { kind: 'firewall', origin, vocabulary: microsoft, name: id };
}

/** A rule's WAF policy that was made for an Application Gateway, which takes more rule sets than its successor. */
export const gatewayWafPolicy = new ExtraType<{ id: string; isOfGateway: boolean }>(microsoft, 'WAF policy', {
  isBookkeeping: true,
});

/** https://learn.microsoft.com/azure/application-gateway/application-gateway-ssl-policy-overview */
export const predefinedSslPolicies = [
  'AppGwSslPolicy20150501',
  'AppGwSslPolicy20170401',
  'AppGwSslPolicy20170401S',
  'AppGwSslPolicy20220101',
  'AppGwSslPolicy20220101S',
] as const;

export const gatewaySslPolicy = new ExtraType<(typeof predefinedSslPolicies)[number]>(microsoft, 'SSL policy');
