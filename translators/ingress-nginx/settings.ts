import * as z from 'zod';
import { nameSetting, objectNameSetting } from '../../src/kit/dialect.ts';

/** https://doc.traefik.io/traefik/v3.7/reference/install-configuration/providers/kubernetes/kubernetes-ingress-nginx/ */
const providerOptions = z.strictObject({
  allowSnippetAnnotations: z.boolean().default(false),
  allowCrossNamespaceResources: z.boolean().default(false),
  strictValidatePathType: z.boolean().default(true),
  watchIngressWithoutClass: z.boolean().default(false),
  globalAuthURL: z.string().optional(),
  globalAllowedResponseHeaders: z.array(z.string()).default([]),
  proxyRequestBuffering: z.boolean().default(false),
  proxyBodySize: z
    .int()
    .min(0)
    .default(2 ** 20),
  proxyConnectTimeout: z.int().min(0).default(60),
  proxyReadTimeout: z.int().min(0).default(60),
  // The rest are not the provider's: they stand for Traefik's TLSStore, its entry points and its Service.
  defaultCertificate: objectNameSetting.optional(),
  redirectsToHttps: z.boolean().default(false),
  sameHsts: z.boolean().default(false),
  sameProxies: z.boolean().default(false),
  sameService: z.boolean().default(false),
});

export type ProviderOptions = z.infer<typeof providerOptions>;

export const nginxSettings = z.strictObject({
  configMaps: z
    .record(nameSetting, objectNameSetting)
    .default({})
    .describe("NAMESPACE/NAME of the controller's ConfigMap, by class. By default it is found by its labels or name."),
  defaultCertificate: objectNameSetting
    .optional()
    .describe("The controller's --default-ssl-certificate, if its Deployment is not in the input."),
  internalClasses: z
    .array(nameSetting)
    .optional()
    .describe('The classes that have no public address. By default those with "internal" or "private" in their name.'),
  traefik: providerOptions
    .prefault({})
    .describe('For traefik-nginx: how Traefik and its kubernetesIngressNGINX provider are set up.'),
});
