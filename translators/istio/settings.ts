import * as z from 'zod';
import { nameSetting, versionSetting } from '../../src/kit/dialect.ts';
import { privateAnnotations } from '../shared/gateway/private-service.ts';

export const istioSettings = z.strictObject({
  class: nameSetting
    .optional()
    .describe(
      "The GatewayClass: istio, openshift-default, approuting-istio, or one in the input. By default the source's own, or istio.",
    ),
  gatewayApi: versionSetting
    .optional()
    .describe(
      'The Gateway API version of the target cluster. By default "1.3" on OpenShift and AKS, and "1.5" elsewhere.',
    ),
  privateAnnotations,
});
