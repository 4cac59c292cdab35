import * as z from 'zod';
import { nameSetting } from '../../src/kit/dialect.ts';
import { privateAnnotations } from '../shared/gateway/private-service.ts';

export const envoySettings = z.strictObject({
  class: nameSetting
    .optional()
    .describe("The GatewayClass. By default the source's own, or the input's only class of this controller, or eg."),
  privateAnnotations,
  loginHosts: z
    .array(z.string().toLowerCase())
    .default([])
    .describe(
      "Authentication servers outside the cluster that answer alike for any Host header. Envoy sends them the app's.",
    ),
  keepPaths: z
    .boolean()
    .default(false)
    .describe(
      'Pass %2F and doubled slashes on as they are. A rule that such a spelling would reach past a guard is then closed.',
    ),
});
