// The certificates that the old cluster's CA issued to Services, and the CA that takes its place.

import { lazy, unique } from '../../base/collections.ts';
import { asObject, sameData, valueAt } from '../../base/json.ts';
import { conversionFindings } from '../../ir/findings/conversion.ts';
import { servingFindings } from '../../ir/findings/serving.ts';
import { certificatesIn as pemsIn } from '../../ir/guards.ts';
import { type Authority, type Backend, backendsOf, rulesOf } from '../../ir/model.ts';
import type { Dialect } from '../../kit/contract.ts';
import type { Bundle } from '../../source/bundle.ts';
import { Field, peek } from '../../source/field.ts';
import { annotationsOf, type Manifest, type ObjectName, qualifiedName } from '../../source/manifest.ts';
import { readLabels, subdomain } from '../../source/metadata.ts';
import type { CommonSettings } from '../../source/settings.ts';
import { certManager, findIssuer, type IssuerRef, parseIssuer } from './certificate-annotations.ts';
import { certificateFor, certificatesIn, type Issued, issuedBy } from './certificates.ts';
import { orSameCluster } from './dependence.ts';
import { type Before, leavesCluster, type Move } from './move.ts';
import { type Neighbourhood, usedBy } from './neighbourhood.ts';

/** Each pod of a headless Service has a name of its own, below the Service's. */
function namesOf({ name, namespace, body }: Manifest): string[] {
  const names = ['svc', 'svc.cluster.local'].map((suffix) => `${name}.${namespace || 'default'}.${suffix}`);
  return asObject(body.spec).clusterIP === 'None' ? [...names, ...names.map((own) => `*.${own}`)] : names;
}

/** The Secret that a Service asks the cluster's CA for, and the annotation that does. */
function requestOf(service: Manifest, { platform }: Dialect): { secret: ObjectName; origin: Field } | undefined {
  const key = platform.serviceCertificates?.find((one) => annotationsOf(service.body)[one]);
  if (!key) return undefined;
  const origin = Field.root(service).at('metadata', 'annotations', key);
  const secret = { namespace: service.namespace, name: String(origin.shown) };
  return subdomain.test(secret.name) ? { secret, origin } : undefined;
}

/** An ACME server issues only names that it can reach from outside, and does not give its CA. */
const isAcme = (input: Bundle, issuer: IssuerRef, namespace: string) =>
  !!valueAt(findIssuer(input, issuer, namespace)?.body, ['spec', 'acme']);

/** The certificate of a CA issuer, if the input has its Secret. That of a ClusterIssuer is in cert-manager's own namespace. */
function pemOf({ cluster }: Before, reference: IssuerRef, own: string): string | undefined {
  const name = valueAt(findIssuer(cluster.bundle, reference, own)?.body, ['spec', 'ca', 'secretName']);
  if (typeof name !== 'string' || reference.group !== certManager) return undefined;
  const secret = { namespace: reference.kind === 'ClusterIssuer' ? 'cert-manager' : own, name };
  const text = cluster.data('Secret', secret, 'ca.crt') || cluster.data('Secret', secret, 'tls.crt');
  return pemsIn(text ?? '').join('') || undefined;
}

const isOfCluster = (authority: Authority) => authority.kind === 'platform' && !!authority.issuesToServices;

const issuesFor = ({ issuer, hosts }: Issued, wanted: IssuerRef, names: readonly string[]) =>
  sameData(issuer, wanted) &&
  names.every((name) => hosts.includes(name) || hosts.includes(name.replace(/^[^.]*/, '*')));

/** For a backend that was checked against the old cluster's CA: the Secret in which `serviceIssuer` puts its own, under `ca.crt`. */
export function serviceAuthorities(before: Before, to: Dialect, settings: CommonSettings) {
  const { bundle } = before.cluster;
  const issuer = parseIssuer(settings.serviceIssuer);
  const left = before.models.flatMap(([from]) => (leavesCluster(from, to, settings) === false ? [] : from));
  const held = lazy(() => certificatesIn(bundle));
  return ({ tls, service }: Backend): Authority | undefined => {
    const manifest = service?.object?.manifest;
    if (!issuer || !manifest || !tls?.verify?.authorities.some(isOfCluster)) return undefined;
    const [secret] = left.flatMap((from) => requestOf(manifest, from)?.secret ?? []);
    if (!secret || isAcme(bundle, issuer, secret.namespace)) return undefined;
    const [own] = held().get(qualifiedName(secret)) ?? [];
    if (own && !issuesFor(issuedBy(own), issuer, tls.verify.names)) return undefined;
    return { kind: 'Secret', ...secret, pem: pemOf(before, issuer, secret.namespace), isRenewed: true };
  };
}

/** A route that holds a copy of the old CA refuses the certificate that its pods now get. */
function reportPinned(reissued: ReadonlyMap<Manifest, ObjectName>, { before, findings }: Move): void {
  const handlers = unique(
    before.models.flatMap(([, { balancers }]) => balancers.flatMap(rulesOf).map((rule) => rule.handler)),
  );
  for (const { tls, service } of handlers.flatMap(({ action }) => backendsOf(action))) {
    const secret = service?.object && reissued.get(service.object.manifest);
    if (!secret || !tls?.verify || tls.verify.authorities.some(isOfCluster)) continue;
    const used = service.workload && usedBy(service.workload.manifest);
    if (used && !used.some(([kind, name]) => kind === 'Secret' && name === secret.name)) continue;
    findings.report(conversionFindings['authority-needed'], tls.origin, {
      cause: "The backend's certificate now comes from serviceIssuer, and the route still names the CA that it had.",
      remedy: "Give the route that issuer's CA, which cert-manager puts in the Secret under ca.crt.",
      detail: `Secret ${qualifiedName(secret)}`,
    });
  }
}

export function writeServiceCertificates(neighbourhood: Neighbourhood, move: Move): void {
  const issuerRef = parseIssuer(move.settings.serviceIssuer);
  const taken = lazy(() => new Set(certificatesIn(move.input).keys()));
  const type = servingFindings['service-certificate-needed'];
  const reissued = new Map<Manifest, ObjectName>();
  for (const dialect of move.sources) {
    const leaves = move.leavesClusterOf(dialect);
    for (const service of dialect.platform.serviceCertificates && leaves !== false
      ? move.input.ofKind('', 'Service')
      : []) {
      const request = requestOf(service, dialect);
      if (!request || !neighbourhood.isNearApp(service) || taken().has(qualifiedName(request.secret))) continue;
      const { secret, origin } = request;
      const detail = `Secret ${qualifiedName(secret)}`;
      if (!issuerRef)
        move.findings.report(type, origin, { detail, remedy: leaves ? undefined : `${type.remedy} ${orSameCluster}` });
      else if (isAcme(move.input, issuerRef, secret.namespace))
        move.findings.report(type, origin, {
          detail,
          cause: "serviceIssuer uses ACME, which cannot issue a Service's name.",
        });
      else {
        taken().add(qualifiedName(secret));
        reissued.set(service, secret);
        const object = certificateFor(secret, { issuerRef, dnsNames: namesOf(service) }, peek(service, readLabels));
        move.add(object, [...neighbourhood.appsOf(service)]);
        move.findings.report(servingFindings['certificate-written'], origin, { detail });
      }
    }
  }
  if (reissued.size > 0) reportPinned(reissued, move);
}
