// A backend as an entry of `services`. An HTTPRoute that needs one names a TraefikService that holds it.

import { canonicalJson, type JsonObject, orNothing } from '../../../src/kit/base.ts';
import { conversionFindings, type EmitContext, type Note } from '../../../src/kit/dialect.ts';
import type { App, Backend, BackendTls, Handler } from '../../../src/kit/ir.ts';
import { backendsOf, traitDiffers } from '../../../src/kit/ir.ts';
import { isDnsName } from '../../../src/kit/matching.ts';
import { canCarry, Writing } from '../../../src/kit/tables.ts';
import { writeAuthorities } from '../../shared/gateway/authorities.ts';
import { currentAppProtocol } from '../../shared/gateway/emit/write-services.ts';
import type { Referent } from '../../shared/gateway/grants.ts';
import { h2c } from '../../shared/gateway/lift/read-routes.ts';
import { group, looksSecure, type ReferredKind } from '../api.ts';
import { claimFields, ownService, serviceFields, transportFields, usualTransport } from '../extras.ts';
import { reportOptionNeeded } from '../findings.ts';
import { schemeOfPort } from '../lift/gateway-rules.ts';
import { defaultTraits, serviceEntry, tlsKey, transport } from '../services.ts';
import type { Output } from './objects.ts';

/** Traefik checks the one name that it sends. */
function checkedName({ serverName, verify }: BackendTls): string | undefined {
  const names = verify?.names ?? [];
  return names.length === 0 || names.includes(serverName ?? '') ? serverName : names.find(isDnsName);
}

export function refusesTls({ tls }: Backend): Note | undefined {
  const isStranded = tls?.verify?.names.length && !checkedName(tls);
  return isStranded ? { cause: "Traefik checks a backend's certificate only for a host name." } : undefined;
}

const schemeOf = ({ tls, protocol }: Backend) => (tls ? 'https' : protocol ? 'h2c' : 'http');

/** What a Service port must say for the Gateway API provider to speak its protocol. A BackendTLSPolicy settles TLS. */
export function appProtocolFor(backend: Backend, current: string | undefined): string | undefined {
  if (backend.protocol) return h2c;
  if (backend.tls) return current === h2c ? undefined : current;
  return schemeOfPort(backend) === 'http' ? current : 'http';
}

function tlsFields(backend: Backend, app: App, context: EmitContext): JsonObject {
  const { tls, name, namespace, protocol } = backend;
  if (!tls) return {};
  const common = { serverName: checkedName(tls), disableHTTP2: protocol ? false : undefined };
  if (!tls.verify) return { ...common, insecureSkipVerify: true };
  // With no name, Traefik would look for the pod's address in the certificate.
  const serverName = common.serverName ?? backend.service?.externalName ?? `${name}.${namespace || 'default'}.svc`;
  const detail = `the certificate of Service ${name} must be for ${serverName}`;
  if (!common.serverName) context.report(conversionFindings['authority-needed'], tls.origin, { detail });
  const { authorities } = tls.verify;
  const trustsPublic = authorities.some(({ kind }) => kind === 'system');
  const home = { namespace, name, app, origin: tls.origin, secretCas: true };
  const held = trustsPublic ? [] : writeAuthorities(authorities, home, context);
  const rootCAs = held.map((one) => ({ [one.kind === 'Secret' ? 'secret' : 'configMap']: one.name }));
  return { ...common, serverName, rootCAs: orNothing(rootCAs) };
}

const hasUsualTransport = ({ tls, extras }: Backend) => !!tls && usualTransport.find(extras)?.origin === tls.origin;

/** Whether a backendRef to the Service itself reaches it as it must be reached. */
function suitsBackendRef(backend: Backend): boolean {
  const { tls, service } = backend;
  const current = currentAppProtocol(backend);
  if (service?.externalName !== undefined || !backend.port || hasUsualTransport(backend)) return false;
  // A Service that is not in the input can be neither edited nor copied.
  if (!service?.object && (tls || appProtocolFor(backend, current) !== current)) return false;
  // A BackendTLSPolicy always verifies, and Traefik ignores its subjectAltNames.
  return !tls || (!!tls.verify && (!tls.serverName || checkedName(tls) === tls.serverName));
}

const settingsKey = (tls?: BackendTls, protocol?: string, fields: JsonObject = {}) =>
  canonicalJson([tlsKey(tls), protocol ?? '', fields]);

/** How one rule reaches one Service. Making it claims the traits that it can write. */
class ServiceEntry {
  private readonly settings: JsonObject;
  private readonly transport: JsonObject;
  private readonly mirrors: JsonObject[];
  private tls: JsonObject | undefined;

  constructor(
    private readonly backend: Backend,
    private readonly handler: Handler,
    private readonly output: Output,
  ) {
    const { context, profile } = output;
    const writing = new Writing(handler, profile, context, [backend]);
    this.settings = { ...serviceEntry.write(writing), ...claimFields(serviceFields, backend.extras, context) };
    this.transport = { ...transport.write(writing), ...claimFields(transportFields, backend.extras, context) };
    if (
      backend.traits.forwardedHeaders?.value.policy === 'replace' &&
      !traitDiffers('forwardedHeaders', backend.traits, defaultTraits, { port: undefined, readiness: undefined })
    )
      writing.carry('forwardedHeaders');
    const canMirror =
      canCarry(profile, 'mirrors') &&
      backend.traits.mirrors?.value.every(
        ({ endpoint, percent }) =>
          endpoint.port &&
          endpoint.namespace === backend.namespace &&
          Number.isInteger(percent) &&
          !looksSecure(endpoint) &&
          output.ports.reserve(endpoint, settingsKey()),
      );
    const mirrors = (canMirror && writing.carry('mirrors')?.value) || [];
    this.mirrors = mirrors.map(({ endpoint: { name, port }, percent }) => ({ name, port, percent }));
  }

  /** Whether a backendRef can reach it: by the Service itself, or by a TraefikService whose settings no other replaces. */
  get suitsHttpRoute(): boolean {
    const { backend, output, handler } = this;
    if (!this.needsEntry || output.ports.reserve(backend, this.key)) return true;
    // The only service of an IngressRoute's rule has settings of its own, and needs no copy.
    return (this.mirrors.length > 0 || backendsOf(handler.action).length > 1) && output.ports.canCopy(backend);
  }

  /** The TraefikService that a backendRef names; nothing if it can name the Service. */
  forBackendRef(): Referent | undefined {
    const { namespace } = this.backend;
    const name = this.ownName ?? (this.needsEntry ? this.addTraefikService() : undefined);
    return name ? { group, kind: 'TraefikService', namespace, name } : undefined;
  }

  /** For a route in the namespace `home`. Nothing if the rule must be closed. */
  forIngressRoute(home: string): JsonObject | undefined {
    const { backend, handler } = this;
    const namespace = backend.namespace === home ? undefined : backend.namespace;
    if (this.ownName || this.mirrors.length > 0) {
      const name = this.ownName ?? this.addTraefikService();
      return name ? { kind: 'TraefikService', name, namespace } : undefined;
    }
    const entry = backendsOf(handler.action).length > 1 ? this.sharedEntry() : this.entry();
    return entry && { ...entry, namespace };
  }

  private get ownName(): string | undefined {
    return ownService.find(this.backend.extras) && this.backend.name;
  }

  private get needsEntry(): boolean {
    const isTuned = Object.keys({ ...this.settings, ...this.transport }).length + this.mirrors.length > 0;
    return !this.ownName && (isTuned || !suitsBackendRef(this.backend));
  }

  private get key(): string {
    const { tls, protocol } = this.backend;
    return settingsKey(tls, protocol, { ...this.settings, ...this.transport });
  }

  private addTraefikService(): string | undefined {
    const [entry, { mirrors }] = [this.sharedEntry(), this];
    if (!entry) return undefined;
    return this.add(
      'TraefikService',
      mirrors.length > 0 ? { mirroring: { ...entry, mirrors } } : { weighted: { services: [entry] } },
    );
  }

  private add(kind: ReferredKind, spec: JsonObject): string {
    const [{ app }, { name, namespace }] = [this.handler, this.backend];
    return this.output.objects.add(kind, app, name === app.name ? '' : name, spec, namespace);
  }

  private sharedEntry(): JsonObject | undefined {
    const name = this.output.ports.nameFor(this.backend, this.key, this.handler);
    return name ? { ...this.entry(), name } : undefined;
  }

  private entry(): JsonObject {
    const { backend, handler } = this;
    const { context, installation } = this.output;
    const { name, portName, port = portName, service } = backend;
    if (service?.externalName !== undefined && !installation.permits('kubernetescrd.allowexternalnameservices'))
      reportOptionNeeded('--providers.kubernetescrd.allowExternalNameServices', handler.origin, context);
    // A ServersTransport would turn off a --serversTransport.insecureSkipVerify that the input does not show.
    const isUsual =
      hasUsualTransport(backend) && !backend.tls?.verify === installation.isOn('serverstransport.insecureskipverify');
    this.tls ??= isUsual ? {} : tlsFields(backend, handler.app, context);
    const spec = { ...this.tls, ...this.transport };
    const serversTransport = Object.keys(spec).length > 0 ? this.add('ServersTransport', spec) : undefined;
    return { name, port, scheme: schemeOf(backend), serversTransport, ...this.settings };
  }
}

const entries = new WeakMap<Backend, ServiceEntry>();

/** A rule that is on two entry points has one entry, so that what it needs is written once. */
export function entryOf(backend: Backend, handler: Handler, output: Output): ServiceEntry {
  const entry = entries.get(backend) ?? new ServiceEntry(backend, handler, output);
  entries.set(backend, entry);
  return entry;
}
