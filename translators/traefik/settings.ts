import * as z from 'zod';
import { nameSetting } from '../../src/kit/dialect.ts';

const port = z.int().min(1).max(65535);

export const traefikSettings = z.strictObject({
  class: nameSetting
    .optional()
    .describe(
      "The GatewayClass. By default the source's own, or the input's only class of this controller, or traefik.",
    ),
  httpPort: port
    .optional()
    .describe(
      "The port of the entry point that clients reach on 80. By default the controller's, or the chart's 8000.",
    ),
  httpsPort: port.optional().describe("Likewise for 443. By default the controller's, or the chart's 8443."),
  entryPoints: z
    .record(z.string(), z.int().min(0).max(65535))
    .default({})
    .describe('The port on which clients reach each entry point, as NAME: PORT. 0 is one that is not published.'),
  allowCrossNamespace: z
    .boolean()
    .optional()
    .describe("Whether the CRD provider has this option on. By default the controller's; output does not assume it."),
});
