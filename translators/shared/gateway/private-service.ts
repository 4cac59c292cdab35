// What gives the Service of a Gateway's in-cluster proxies a private address.

import * as z from 'zod';
import { canonicalJson, uniqueBy } from '../../../src/kit/base.ts';
import { guardsOfKind, type PrivateService, rulesOf } from '../../../src/kit/ir.ts';
import type { OutputGateway } from './hooks.ts';

export const privateAnnotations = z
  .record(z.string(), z.union([z.string(), z.boolean()], 'expected text').pipe(z.coerce.string()))
  .default({})
  .describe(
    "The annotations that give a LoadBalancer Service a private address, as KEY: VALUE. By default the source controller's.",
  );

/** What made the source's own Service private, if all its private routes agree on that. */
export function sourceService(gateways: readonly OutputGateway[]): PrivateService | undefined {
  const guards = guardsOfKind(
    gateways.flatMap(rulesOf).flatMap(({ handler }) => handler.guards),
    'private-network',
  );
  const [only, other] = uniqueBy(
    guards.flatMap(({ service }) => service ?? []),
    canonicalJson,
  );
  return other ? undefined : only;
}
