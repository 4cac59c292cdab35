// The certificate and the SSL profile that an Ingress asks a listener to have.
// https://github.com/Azure/application-gateway-kubernetes-ingress/blob/1.9.8/pkg/appgw/certificates.go
import type { Annotation, AnnotationReader } from '../../src/kit/annotations.ts';
import { inputFindings, type LiftContext } from '../../src/kit/dialect.ts';
import { type Certificate, type Extra, ExtraType, type Guard, type Site } from '../../src/kit/ir.ts';
import { type Field, parseObjectName } from '../../src/kit/manifests.ts';
import type { Ingress } from '../shared/ingress/read.ts';
import { gatewaySslPolicy, predefinedSslPolicies } from '../shared/microsoft/resources.ts';
import { nonEmpty, vocabulary } from './annotations.ts';
import { agicSettings } from './settings.ts';

const heldCertificate = new ExtraType<string>(vocabulary, 'certificate', {
  remedy:
    'Put each in a TLS Secret, and name that: --set agic.certificates.NAME=NAMESPACE/SECRET, with the NAME that the annotation has.',
});

export type Served = Pick<Site, 'certificates' | 'app'> & { readonly origin: Field };

const entryOf = <T>(map: Record<string, T>, key: string) => (Object.hasOwn(map, key) ? map[key] : undefined);

function heldByGateway({ value, origin }: Annotation, context: LiftContext): Certificate[] {
  const secret = entryOf(context.settings.of(agicSettings).certificates, value);
  if (secret) return [{ kind: 'secret', ...parseObjectName(secret, origin.manifest.namespace) }];
  return heldCertificate.of(value, origin).map((extra) => ({ kind: 'managed', extra }));
}

/** By a rule's host. Names are compared as text, so `*.a.test` under `tls` does not cover `b.a.test`. */
export function readCertificates(ingress: Ingress, options: AnnotationReader): Map<string | undefined, Served> {
  const { app, tls, paths } = ingress;
  const { context } = options;
  const ignored = (origin: Field, cause: string, detail?: string) =>
    context.report(inputFindings['field-ignored'], origin, { cause, detail });
  if (paths.length === 0) {
    for (const { origin } of tls) ignored(origin, 'AGIC serves an Ingress with no rules over plain HTTP.');
    return new Map();
  }
  const hosts = new Set(paths.map(({ host }) => host));
  const secrets = new Map<string | undefined, Served>();
  for (const { origin, hosts: named, secretName: name } of tls) {
    if (!name) continue;
    const certificates = [{ kind: 'secret', namespace: app.namespace, name } as const];
    for (const host of named.length > 0 ? named : [undefined]) secrets.set(host, { certificates, origin, app });
    for (const host of named.filter((one) => !hosts.has(one)))
      ignored(origin, 'AGIC uses a TLS host only for a rule whose host is written the same.', host);
  }
  const held = nonEmpty(options, 'appgw-ssl-certificate');
  const fallback = held && { certificates: heldByGateway(held, context), origin: held.origin, app };
  for (const { origin } of tls.filter(({ secretName }) => !secretName && !held))
    ignored(origin, 'AGIC has no default certificate, so an entry needs a Secret.');
  const served = new Map<string | undefined, Served>();
  for (const host of hosts) {
    const site = secrets.get(host) ?? secrets.get(undefined) ?? fallback;
    if (site) served.set(host, site);
  }
  if (held && fallback && ![...served.values()].includes(fallback))
    ignored(held.origin, 'A Secret under tls wins for every host.');
  return served;
}

export interface SslProfile {
  readonly guards: readonly Guard[];
  readonly extras: readonly Extra[];
}

const unknownProfile = (name: string) => ({
  cause: 'The Application Gateway holds this SSL profile, which may ask clients for a certificate.',
  remedy: `Say what it holds: --set agic.sslProfiles.${name}.clientCa=NAMESPACE/SECRET, or =none, and --set agic.sslProfiles.${name}.policy=POLICY.`,
});

/** https://learn.microsoft.com/azure/application-gateway/mutual-authentication-overview */
export function readSslProfile({ value: name, origin }: Annotation, context: LiftContext): SslProfile {
  const stated = entryOf(context.settings.of(agicSettings).sslProfiles, name);
  // A profile is often named after its policy.
  const extras = gatewaySslPolicy.of(stated?.policy ?? predefinedSslPolicies.find((one) => one === name), origin);
  if (!stated) {
    const guard = { kind: 'opaque', origin, vocabulary, name: `SSL profile ${name}`, value: null } as const;
    return { guards: [{ ...guard, note: unknownProfile(/^[\w.-]+$/.test(name) ? name : 'NAME') }], extras };
  }
  if (stated.clientCa === 'none') return { guards: [], extras };
  const secret = parseObjectName(stated.clientCa, origin.manifest.namespace);
  const authority = { kind: 'Secret', ...secret, pem: context.cluster.data('Secret', secret, 'ca.crt') } as const;
  return { guards: [{ kind: 'client-certificate', origin, authorities: [authority], names: [] }], extras };
}
