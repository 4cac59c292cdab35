import * as z from 'zod';
import { labelSetting, nameSetting, versionSetting } from '../../src/kit/dialect.ts';
import { resourceId } from '../shared/microsoft/resources.ts';

/** What the AKS add-on pins on most clusters. */
export const baselineVersion = '1.10';
export const latestVersion = '1.13';

export const azureSettings = z
  .strictObject({
    version: versionSetting
      .optional()
      .describe(
        `The ALB Controller's version. By default input may use any feature, and output needs "${baselineVersion}".`,
      ),
    albName: nameSetting.optional().describe('The ApplicationLoadBalancer that the controller manages.'),
    albNamespace: labelSetting.optional().describe("Its namespace. By default the Gateway's own."),
    subnetId: resourceId
      .optional()
      .describe('The ID of a delegated subnet. With it, the ApplicationLoadBalancer is written too.'),
    albId: resourceId.optional().describe('The ID of an Application Gateway for Containers that you manage.'),
    frontend: z.string().min(1).optional().describe('With albId, the name of the frontend for the Gateway.'),
    wafPolicy: resourceId
      .optional()
      .describe(
        "The ID of the WAF policy that stands for the source's allow lists, rate limits and firewall policies.",
      ),
    wafPolicies: z
      .record(z.string(), resourceId)
      .default({})
      .describe("WAF policy IDs by a routing object's NAMESPACE/NAME, or by the name of the source's firewall policy."),
  })
  .refine(({ albId, albName, albNamespace }) => !albId || !(albName ?? albNamespace), {
    path: ['albId'],
    error: 'give albId or albName, not both',
  })
  .refine(({ albId, subnetId }) => !albId || !subnetId, {
    path: ['subnetId'],
    error: 'give albId or subnetId, not both',
  })
  .refine(({ albId, frontend }) => albId || !frontend, { path: ['frontend'], error: 'a frontend needs albId' });
