// CA references, for TLS to backends and from clients.

import type { JsonObject } from '../../../src/kit/base.ts';
import { conversionFindings, type EmitContext } from '../../../src/kit/dialect.ts';
import { type Authority, type BackendTls, type Cluster, type Origin, singleAuthorities } from '../../../src/kit/ir.ts';
import { type Field, qualifiedName } from '../../../src/kit/manifests.ts';
import { isDnsName } from '../../../src/kit/matching.ts';
import { addForApps, type Owner } from './apps.ts';
import { standard } from './extras.ts';
import { readReferenceName } from './references.ts';
import type { Strictness } from './strictness.ts';

const copyFromIssuer =
  'Add the CA issuer and its Secret to the input, and the ConfigMap is written. Or create it, with the CA under ca.crt.';

export function readAuthority(
  reference: Field,
  cluster: Cluster,
  fallback: 'ConfigMap' | 'Secret' = 'ConfigMap',
): Authority {
  reference.get('group').string();
  const kind = reference.get('kind').oneOf(['ConfigMap', 'Secret']) ?? fallback;
  const name = readReferenceName(reference);
  return { kind, ...name, pem: cluster.data(kind, name, 'ca.crt') };
}

/** The standard BackendTLSPolicy. */
export function readBackendTls(object: Field, cluster: Cluster, strictness?: Strictness): BackendTls {
  const validation = object.at('spec', 'validation');
  const serverName = validation.get('hostname').string() ?? validation.get('hostname').missing();
  const authorities = validation
    .get('caCertificateRefs')
    .list((reference) => strictness?.authority(reference, cluster) ?? readAuthority(reference, cluster));
  // Any value but System names a set of CAs that the implementation has.
  const description = validation.get('wellKnownCACertificates').string();
  if (description) authorities.push(description === 'System' ? { kind: 'system' } : { kind: 'platform', description });
  const names = validation.get('subjectAltNames').list((name) => {
    const key = name.get('type').oneOf(['Hostname', 'URI']) === 'URI' ? 'uri' : 'hostname';
    return name.get(key).string() ?? name.missing();
  });
  return {
    origin: object,
    vocabulary: standard,
    serverName,
    verify: { authorities, names: names.length > 0 ? names : [serverName] },
  };
}

/**
 * References to ConfigMaps in `home`'s namespace that hold these authorities. Where the input shows a CA, its ConfigMap
 * is written, named after `home`; where it does not, the report asks for it. With `secretCas`, a Secret that is renewed is named itself.
 */
export function writeAuthorities(
  authorities: readonly (Authority | undefined)[],
  home: Owner & { readonly origin: Origin; readonly singleCas?: boolean; readonly secretCas?: boolean },
  context: EmitContext,
): JsonObject[] {
  const { namespace, app } = home;
  const apps = app ? [app] : [];
  const split =
    home.singleCas && authorities.flatMap((authority) => (authority ? singleAuthorities(authority) : [authority]));
  // The CRDs take eight. More arrive only with a waiver.
  return (split ? split.slice(0, 8) : authorities).map((authority) => {
    if (authority?.kind === 'ConfigMap' && authority.namespace === namespace && isDnsName(authority.name))
      return { group: '', kind: 'ConfigMap', name: authority.name };
    if (authority?.kind === 'Secret' && authority.isRenewed && home.secretCas && authority.namespace === namespace)
      return { group: '', kind: 'Secret', name: authority.name };
    // A CA whose contents the input lacks keeps its name, so that the user can tell which one to supply.
    const unseen =
      authority && 'name' in authority && !authority.pem && isDnsName(authority.name) ? authority.name : undefined;
    const name = unseen ?? context.names.derived('ConfigMap', namespace, `${home.name}-ca`, 253);
    if (authority?.pem)
      addForApps(['v1', 'ConfigMap'], { namespace, name }, apps, { data: { 'ca.crt': authority.pem } }, context);
    else {
      const source =
        authority?.kind === 'platform'
          ? authority.description
          : authority && 'name' in authority
            ? `the CA of ${authority.kind} ${qualifiedName(authority)}`
            : "the CA of the peer's certificate";
      const isOfIssuer = authority?.kind === 'Secret' && authority.isRenewed;
      context.report(conversionFindings['authority-needed'], home.origin, {
        remedy: isOfIssuer ? copyFromIssuer : undefined,
        detail: `ConfigMap ${qualifiedName({ namespace, name })}, with ${source}${split ? ' (one certificate only)' : ''}`,
      });
    }
    return { group: '', kind: 'ConfigMap', name };
  });
}
