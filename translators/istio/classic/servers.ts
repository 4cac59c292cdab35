// The servers of an Istio Gateway: https://istio.io/latest/docs/reference/config/networking/gateway/

import { orNothing } from '../../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../../src/kit/dialect.ts';
import type { App, Certificate, Guard } from '../../../src/kit/ir.ts';
import { type Field, type ObjectName, qualifiedName } from '../../../src/kit/manifests.ts';
import { anyHost, type HostMatch, isDnsName, parseHost } from '../../../src/kit/matching.ts';
import { istioFindings } from '../findings.ts';
import type { TableServer } from '../virtual-hosts.ts';
import type { GatewayPods } from './gateway-pods.ts';

export interface Server extends TableServer {
  readonly gateway: ObjectName;
  readonly certificates: readonly Certificate[];
}

/** `text` is the field's value, or the host in it. */
export function readHost(field: Field, text: string): HostMatch {
  const host = text === '*' ? anyHost : parseHost(text.replace(/\.$/, ''), 'many-labels');
  return text === '*' || isDnsName(host.value) ? host : field.invalid('expected a host name, or * and a domain');
}

function readServerHost(field: Field): Server['hosts'][number] {
  const [first = '', second] = (field.text() ?? field.missing()).split('/');
  const namespace =
    second === undefined || first === '*' ? undefined : first === '.' ? field.manifest.namespace : first;
  return { host: readHost(field, second ?? first), namespace };
}

/** A Secret is beside the gateway's pods, wherever the Gateway is. */
function secretNamed(field: Field, pods: GatewayPods, context: LiftContext): ObjectName {
  const name = field.text() ?? field.missing();
  const { bundle } = context.cluster;
  const secret = { namespace: pods.namespace, name };
  if (pods.showsNamespace || bundle.find('', 'Secret', secret.namespace, name)) return secret;
  context.report(istioFindings['gateway-namespace-assumed'], field, { detail: `Secret ${qualifiedName(secret)}` });
  return secret;
}

/** The CA is in the certificate's own Secret, or else in one named after it. */
export function clientAuthority(secret: ObjectName, { cluster }: LiftContext) {
  const holders = [secret, { ...secret, name: `${secret.name}-cacert` }];
  const found = holders.map((holder) => ({
    kind: 'Secret' as const,
    ...holder,
    pem: cluster.data('Secret', holder, 'cacert') ?? cluster.data('Secret', holder, 'ca.crt'),
  }));
  return found.find(({ pem }) => pem) ?? { kind: 'Secret' as const, ...secret };
}

const unmodelledGuard = (origin: Field, name: string): Guard => ({
  kind: 'opaque',
  origin,
  vocabulary: 'istio-gateway',
  name,
  value: origin.raw() ?? null,
});

const pins = ['verifyCertificateSpki', 'verifyCertificateHash', 'caCrl', 'caCertCredentialName', 'tlsCertificates'];

function readTls(
  tls: Field,
  mode: string,
  pods: GatewayPods,
  context: LiftContext,
): Pick<Server, 'certificates' | 'guards'> {
  const names =
    orNothing(tls.get('credentialNames').items()) ?? [tls.get('credentialName')].filter(({ shown }) => shown);
  const secrets = names.map((name) => secretNamed(name, pods, context));
  const notCarried = (field: Field, cause: string) => {
    if (field.raw() !== undefined) context.report(inputFindings['field-not-carried'], field, { cause });
  };
  for (const key of ['minProtocolVersion', 'maxProtocolVersion', 'cipherSuites'])
    notCarried(tls.get(key), 'It limits the versions or ciphers of TLS.');
  // Files in the gateway's pods, which no manifest shows. The report asks for a certificate in their place.
  for (const key of ['serverCertificate', 'privateKey', 'caCertificates']) tls.get(key).string();
  if (mode === 'OPTIONAL_MUTUAL')
    notCarried(tls.get('mode'), 'It asks clients for a certificate, but admits those with none.');
  const guards: Guard[] =
    mode === 'ISTIO_MUTUAL' ? [unmodelledGuard(tls.get('mode'), "a certificate of the mesh's")] : [];
  if (mode === 'MUTUAL') {
    const file = { kind: 'platform', description: `the CA in ${tls.get('caCertificates').shown}` } as const;
    const authorities = [secrets[0] ? clientAuthority(secrets[0], context) : file];
    guards.push({ kind: 'client-certificate', origin: tls, authorities, names: tls.get('subjectAltNames').strings() });
    for (const key of pins) if (tls.get(key).present) guards.push(unmodelledGuard(tls.get(key), key));
  }
  const certificates = secrets.map((secret): Certificate => ({ kind: 'secret', ...secret }));
  return { certificates: orNothing(certificates) ?? [{ kind: 'default' }], guards };
}

const modes = ['PASSTHROUGH', 'SIMPLE', 'MUTUAL', 'AUTO_PASSTHROUGH', 'ISTIO_MUTUAL', 'OPTIONAL_MUTUAL'] as const;
const plainProtocols = ['HTTP', 'HTTP2', 'GRPC', 'GRPC-WEB', 'HTTP_PROXY'];

function readServer(field: Field, app: App, pods: GatewayPods, context: LiftContext): Server | undefined {
  const [port, tls] = [field.get('port'), field.get('tls')];
  const number = port.get('number').integer(1, 65535) ?? port.get('number').missing();
  const protocol = (port.get('protocol').string() ?? port.get('protocol').missing()).toUpperCase();
  const name = [field.get('name').text(), port.get('name').text()].find(Boolean) ?? String(number);
  port.get('targetPort').integer();
  const hosts = orNothing(field.get('hosts').list(readServerHost)) ?? field.get('hosts').missing();
  const [mode, redirects] = [tls.get('mode').oneOf(modes) ?? 'PASSTHROUGH', !!tls.get('httpsRedirect').boolean()];
  const guards = field.get('bind').shown
    ? [unmodelledGuard(field.get('bind'), 'the one address that it listens on')]
    : [];
  const server = { field, app, gateway: app, name, port: number, hosts, guards, certificates: [] };
  if (plainProtocols.includes(protocol)) return { ...server, scheme: 'http', isPassthrough: false, redirects };
  const secure = { ...server, scheme: 'https', redirects: false } as const;
  if (['HTTPS', 'TLS'].includes(protocol) && !tls.present) tls.missing();
  if (['HTTPS', 'TLS'].includes(protocol) && mode === 'PASSTHROUGH') return { ...secure, isPassthrough: true };
  if (protocol === 'HTTPS' && mode !== 'AUTO_PASSTHROUGH') {
    const own = readTls(tls, mode, pods, context);
    return { ...secure, ...own, guards: [...guards, ...own.guards], isPassthrough: false };
  }
  field.ignore();
  context.report(inputFindings['layer-four-skipped'], field);
  context.shared.set(field.manifest, { detail: 'it serves TCP too' });
  return undefined;
}

export function readServers(object: Field, pods: GatewayPods, context: LiftContext): Server[] {
  const app = context.app(object);
  return object
    .at('spec', 'servers')
    .items()
    .flatMap((field) => readServer(field, app, pods, context) ?? []);
}

/** For a Gateway that `field` names and the input lacks. Of all the usual ones, this serves least over plain HTTP. */
export function assumedServers(gateway: ObjectName, field: Field): Server[] {
  const server = { field, app: undefined, gateway, hosts: [{ host: anyHost }], isPassthrough: false, guards: [] };
  const secure = { ...server, port: 443, scheme: 'https', redirects: false } as const;
  return [
    { ...server, name: 'http', port: 80, scheme: 'http', redirects: true, certificates: [] },
    { ...secure, name: 'https', certificates: [{ kind: 'default' }] },
    { ...secure, name: 'tls', isPassthrough: true, certificates: [] },
  ];
}
