// Which of the objects that a conversion replaces stay deployed beside its output.

import type { Dialect } from '../kit/contract.ts';
import type { Manifest } from '../source/manifest.ts';
import { kindIn } from './detect.ts';
import type { Lifted } from './lift.ts';

export type Staying = (manifest: Manifest) => boolean;

export function stayingOf(
  { detection, opened }: Lifted,
  to: Dialect,
  keepSource: boolean | undefined,
  keepsOldBalancer = false,
): Staying {
  if (keepSource !== undefined || !keepsOldBalancer) return () => !!keepSource;
  const isOwn = (manifest: Manifest) => !!detection.owners.get(manifest)?.includes(to);
  const hasOldBalancer = [...opened.keys()].some(
    (manifest) => isOwn(manifest) && to.target?.leavesBalancerOf?.includes(manifest.kind),
  );
  // A kind that is never written belongs to the old load balancer. Any other would compete with the output.
  return (manifest) => hasOldBalancer && !!kindIn(to, manifest)?.isOnlyRead;
}
