import * as z from 'zod';
import { nameSetting } from '../../src/kit/dialect.ts';

const arn = z.string().regex(/^arn:[-\w]+:[^\s,]+$/, 'expected an ARN');

export const albSettings = z.strictObject({
  class: nameSetting
    .optional()
    .describe("The GatewayClass of public Gateways. By default the source's own, or aws-alb."),
  certificates: z
    .array(arn)
    .default([])
    .describe('The ARNs of the certificates of HTTPS listeners. By default the controller finds them in ACM by host.'),
  targetType: z
    .enum(['ip', 'instance'])
    .default('ip')
    .describe('How the load balancer reaches pods. ip needs pod addresses in the VPC, and instance needs node ports.'),
  webAcls: z
    .record(z.string(), arn)
    .default({})
    .describe("The ARNs of WAF web ACLs, by the name of the source's firewall policy."),
  trustStores: z
    .record(z.string(), z.string().min(1))
    .default({})
    .describe("The trust stores for client certificates, each a name or an ARN, by a routing object's NAMESPACE/NAME."),
  defaultScheme: z
    .enum(['internal', 'internet-facing'])
    .default('internal')
    .describe("The controller's --default-load-balancer-scheme, for input that names no scheme."),
  ruleQuota: z.int().min(1).default(100).describe("The account's quota of rules for one load balancer."),
  certificateQuota: z.int().min(1).default(25).describe('Its quota of certificates for one, besides the default.'),
});
