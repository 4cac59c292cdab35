import * as z from 'zod';
import { objectNameSetting } from '../../src/kit/dialect.ts';
import { predefinedSslPolicies, resourceId } from '../shared/microsoft/resources.ts';

const sslProfile = z.strictObject({
  policy: z.enum(predefinedSslPolicies).optional().describe('Its predefined SSL policy.'),
  clientCa: z
    .union([z.literal('none'), objectNameSetting])
    .describe('A Secret with the CA that it checks clients against, under ca.crt, or "none".'),
});

/** What the Application Gateway holds, and no manifest shows. */
export const agicSettings = z.strictObject({
  certificates: z
    .record(z.string(), objectNameSetting)
    .default({})
    .describe('The TLS Secret that holds the same certificate, by the name in appgw-ssl-certificate.'),
  sslProfiles: z
    .record(z.string(), sslProfile)
    .default({})
    .describe('The `clientCa` and `policy` of each SSL profile, by the name in appgw-ssl-profile.'),
  wafPolicy: z
    .union([z.literal('none'), resourceId], 'expected an Azure resource ID, /subscriptions/..., or none')
    .optional()
    .describe('The ID of the WAF policy of the whole Application Gateway, or "none".'),
});
