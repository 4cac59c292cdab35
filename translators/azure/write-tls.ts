// TLS to backends and from clients. Azure takes one CA, from a Secret.
// https://learn.microsoft.com/en-us/azure/application-gateway/for-containers/how-to-backend-mtls-gateway-api

import { canonicalJson, groupBy, type JsonObject, orNothing } from '../../src/kit/base.ts';
import { conversionFindings, type EmitContext, type Note } from '../../src/kit/dialect.ts';
import {
  type Authority,
  authorityKey,
  type Backend,
  type GuardOf,
  guardKey,
  type Origin,
  type Site,
} from '../../src/kit/ir.ts';
import { qualifiedName } from '../../src/kit/manifests.ts';
import { isDnsName } from '../../src/kit/matching.ts';
import { addForApps } from '../shared/gateway/apps.ts';
import { listenerCheck } from '../shared/gateway/emit/client-checks.ts';
import type { GatewayScope } from '../shared/gateway/emit/write-gateway.ts';
import type { OutputGateway } from '../shared/gateway/hooks.ts';
import { gatewaySslPolicy } from '../shared/microsoft/resources.ts';
import { azureExtras, azureGroup, nameLength } from './vocabulary.ts';
import { addPolicy, type Subject, targetRef } from './write-policy.ts';

export type TlsScope = Pick<GatewayScope, 'context' | 'grants'>;

const trustsPublic = ({ tls }: Backend) => !!tls?.verify?.authorities.some(({ kind }) => kind === 'system');

export function refusesTls(backend: Backend): Note | undefined {
  return trustsPublic(backend) ? { cause: 'Azure is known to verify only against a CA that you give it.' } : undefined;
}

export function refusesClientCheck({ authorities }: GuardOf<'client-certificate'>): Note | undefined {
  const [first] = authorities;
  if (first && authorities.length === 1 && (first.pem !== undefined || 'name' in first)) return undefined;
  return { cause: 'Azure checks clients against one CA bundle, in a Secret.' };
}

/** Names a Secret with the CA: the source's own, a new one if the input shows the CA, or else one that the user must make. */
function caReference(
  authority: Authority | undefined,
  policyKind: string,
  subject: Subject,
  origin: Origin,
  { context, grants }: TlsScope,
): JsonObject {
  const isNamed = authority && 'name' in authority && isDnsName(authority.name);
  const isKept = isNamed && (authority.kind === 'Secret' || authority.pem === undefined);
  const namespace = isKept ? authority.namespace : subject.namespace;
  const name = isKept ? authority.name : context.names.derived('Secret', namespace, `${subject.name}-ca`, nameLength);
  if (!isKept && authority?.pem) {
    const data = { 'ca.crt': Buffer.from(authority.pem).toString('base64') };
    addForApps(['v1', 'Secret'], { namespace, name }, subject.apps, { type: 'Opaque', data }, context);
  } else if (!isKept || authority.kind !== 'Secret') {
    const known = isKept ? 'the CA of the ConfigMap of that name' : 'the CA';
    const contents = authority?.kind === 'platform' ? authority.description : known;
    const detail = `Secret ${qualifiedName({ namespace, name })}, with ${contents}`;
    context.report(conversionFindings['authority-needed'], origin, { detail });
  }
  const secret = { group: '', kind: 'Secret', name } as const;
  if (namespace === subject.namespace || !namespace || !subject.namespace) return secret;
  const from = { apiGroup: azureGroup, kind: policyKind, namespace: subject.namespace };
  grants.require(from, { ...secret, namespace }, subject.apps[0]);
  return { ...secret, namespace };
}

/** Equal for the ports that one BackendTLSPolicy can serve. */
export function backendTlsKey(backend: Backend, context: EmitContext): string | undefined {
  const { tls, extras } = backend;
  if (!tls) return undefined;
  const { authorities = [], names = [] } = tls.verify ?? {};
  if (names.length > 1 || (authorities.length > 1 && !trustsPublic(backend))) {
    const cause = "Azure checks a backend's certificate against one CA and one name: the first.";
    context.report(conversionFindings['setting-approximated'], tls.origin, { cause, explains: 'tls' });
  }
  const client = context.carryExtra(extras, azureExtras.clientCertificate);
  return canonicalJson([tls.serverName, authorities.map(authorityKey), names, client]);
}

export function writeBackendTls(subject: Subject, backend: Backend, ports: JsonObject[], scope: TlsScope): void {
  const { context } = scope;
  const { tls, extras } = backend;
  // Only a waiver lets a backend that trusts public CAs come this far.
  const verify = tls?.verify &&
    !trustsPublic(backend) && {
      caCertificateRef: caReference(tls.verify.authorities[0], 'BackendTLSPolicy', subject, tls.origin, scope),
      subjectAltName: tls.verify.names[0],
    };
  const clientCertificateRef = context.carryExtra(extras, azureExtras.clientCertificate);
  const body = { ports, sni: tls?.serverName, verify: verify || undefined, clientCertificateRef };
  addPolicy('BackendTLSPolicy', subject, { default: body }, context);
}

/** For an Application Gateway's SSL policy. The names of the strict ones end in S, in both products. */
function nearestPolicy(site: Site | undefined, context: EmitContext): JsonObject | undefined {
  const old = context.carryExtra(site?.extras, gatewaySslPolicy);
  if (!old) return undefined;
  const name = old.endsWith('S') ? '2023-06-S' : '2023-06';
  context.report(conversionFindings['setting-approximated'], gatewaySslPolicy.find(site?.extras)?.origin, {
    cause: 'The nearest TLS policy has other cipher suites, and nothing below TLS 1.2.',
    detail: `${old} is now ${name}`,
  });
  return { type: 'predefined', name };
}

export function writeFrontendTls(gateway: OutputGateway, subject: Subject, scope: TlsScope): void {
  const { context } = scope;
  const secure = gateway.listeners.filter(({ protocol }) => protocol === 'HTTPS');
  const needs = secure.flatMap((listener) => {
    const { name, site } = listener;
    const check = listenerCheck(listener, context);
    const policyType = context.carryExtra(site?.extras, azureExtras.tlsPolicy) ?? nearestPolicy(site, context);
    return (check ?? policyType) ? [{ name, check, policyType }] : [];
  });
  const alike = groupBy(needs, ({ check, policyType }) => canonicalJson([check && guardKey(check), policyType]));
  for (const listeners of alike.values()) {
    const [{ name, check, policyType }] = listeners;
    const verify = check && {
      caCertificateRef: caReference(check.authorities[0], 'FrontendTLSPolicy', subject, check.origin, scope),
      subjectAltNames: orNothing(check.names),
    };
    const sections = listeners.map((listener) => listener.name).sort();
    const spec = { targetRef: targetRef(subject, sections), default: { policyType, verify } };
    addPolicy('FrontendTLSPolicy', subject, spec, context, name);
  }
}
