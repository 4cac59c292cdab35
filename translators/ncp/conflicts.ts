// The first Ingress to claim a rule or the default backend keeps it, and a later claimant is inactive as a whole.
import type { LiftContext } from '../../src/dialect/lift-context.ts';
import { ageIsKnown } from '../../src/manifests/bundle.ts';
import type { Field } from '../../src/manifests/field.ts';
import { type Manifest, qualifiedName } from '../../src/manifests/manifest.ts';
import { ncpFindings } from './findings.ts';
import type { NcpIngress } from './read.ts';

interface Claim {
  readonly key: string;
  readonly origin: Field;
  readonly isDefault?: boolean;
}

function claimsOf({ schemes, paths, defaultBackend, usesRegex }: NcpIngress): Claim[] {
  return schemes.flatMap((scheme) => [
    ...(defaultBackend ? [{ key: scheme, origin: defaultBackend.origin, isDefault: true }] : []),
    ...paths.map(({ origin, host = '', type, path }) => ({
      key: `${scheme} ${usesRegex} ${host} ${type} ${path}`,
      origin,
    })),
  ]);
}

/** Of one load balancer's Ingresses, oldest first. */
export function activeIngresses(ingresses: readonly NcpIngress[], context: LiftContext): NcpIngress[] {
  const holders = new Map<string, Manifest>();
  return ingresses.filter((ingress) => {
    const { manifest } = ingress.object;
    const claims = claimsOf(ingress);
    const lost = claims.find(({ key }) => holders.has(key));
    const holder = lost && holders.get(lost.key);
    if (!holder) {
      for (const { key } of claims) holders.set(key, manifest);
      return true;
    }
    const detail = `held by Ingress ${qualifiedName(holder)}`;
    if (lost.isDefault) context.report(ncpFindings['ncp-default-backend-in-use'], lost.origin, { detail });
    else
      context.report(ncpFindings['ncp-invalid-ingress'], lost.origin, {
        cause: 'It repeats a rule of an older Ingress.',
        detail,
      });
    if (!ageIsKnown(holder, manifest)) context.report(ncpFindings['ncp-age-unknown'], lost.origin, { detail });
    context.leave(ingress.object);
    return false;
  });
}
