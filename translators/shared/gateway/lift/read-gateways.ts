// Gateways and ListenerSets: the listeners that routes can attach to.
// https://github.com/kubernetes-sigs/gateway-api/blob/main/apis/v1/gateway_types.go

import { remember } from '../../../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../../../src/kit/dialect.ts';
import type { App, Certificate, ExtraType, Guard, Site } from '../../../../src/kit/ir.ts';
import { Field, type Manifest, type ObjectName, qualifiedName, readName } from '../../../../src/kit/manifests.ts';
import { readSharedListeners, readWrittenParts } from '../admission.ts';
import { backendClientCertificate, gatewayExtras, standard } from '../extras.ts';
import { gatewayFindings } from '../findings.ts';
import type { Grants } from '../grants.ts';
import type { GatewayReader, InputGateway, InputListener } from '../hooks.ts';
import { namedGateway } from '../named-gateway.ts';
import { gatewayGroup } from '../profile.ts';
import { findParent } from '../recognise.ts';
import { readReferenceName } from '../references.ts';
import { type NamespaceTest, readNamespaceTest } from '../selectors.ts';
import { rejects } from '../strictness.ts';
import { Endpoints } from './conflicts.ts';
import { type ClientCheck, readClientCheck } from './read-authorities.ts';
import { assumedListeners, type ListenerSpec, readListeners } from './read-listeners.ts';
import { reportLack } from './unavailable.ts';

export interface LiftedListener extends InputListener, ListenerSpec {
  readonly gateway: LiftedGateway;
  readonly site: Site | undefined;
  readonly guards: readonly Guard[];
}

export interface LiftedGateway extends InputGateway {
  readonly app: App | undefined;
  readonly listeners: LiftedListener[];
  readonly admitsSets: NamespaceTest;
  readonly clientCheck: (port: number) => ClientCheck;
}

/** What a route's parentRef can name: the listeners of one Gateway or ListenerSet. */
export interface Parent {
  readonly gateway: LiftedGateway;
  readonly listeners: readonly LiftedListener[];
}

export class Gateways {
  readonly all: LiftedGateway[] = [];
  private readonly parents = new Map<Manifest, Parent>();
  private readonly endpoints = new Map<LiftedGateway, Endpoints>();
  private readonly assumed = new Map<string, Parent>();

  constructor(
    private readonly context: LiftContext,
    private readonly reader: GatewayReader,
    private readonly grants: Grants,
  ) {
    for (const manifest of context.objects(gatewayGroup, 'Gateway')) {
      if (reader.isOfMesh?.(manifest)) continue;
      const parent = context.read(manifest, (object) => this.readGateway(object));
      if (parent) this.all.push(this.keep(manifest, parent));
    }
    const named = namedGateway(context.settings, context.cluster.bundle);
    if (named) context.shared.set(named, { detail: 'gateway.attachTo names it' });
    for (const manifest of context.objects(gatewayGroup, 'ListenerSet')) {
      const parent = context.read(manifest, (object) => this.readSet(object));
      if (parent) this.keep(manifest, parent);
    }
  }

  /** `foreign` is a parent that is in the input but is invalid or another dialect's. */
  find(kind: string, name: ObjectName): Parent | 'foreign' | undefined {
    const manifest = findParent(this.context.cluster.bundle, kind, name);
    if (manifest) return this.parents.get(manifest) ?? 'foreign';
    return kind === 'Gateway' && !this.context.cluster.complete
      ? remember(this.assumed, qualifiedName(name), () => this.assume(name))
      : undefined;
  }

  /** Adds a parent's listeners to its Gateway, but for those that conflict. */
  private keep(manifest: Manifest, { gateway, listeners }: Parent): LiftedGateway {
    const admitted = remember(this.endpoints, gateway, () => new Endpoints()).admit(listeners);
    for (const { field } of listeners.filter((listener) => !admitted.has(listener)))
      this.reportInvalid(field, 'Another listener has its port, with the same host or another protocol.');
    const accepted = listeners.filter((listener) => admitted.has(listener));
    gateway.listeners.push(...accepted);
    this.parents.set(manifest, { gateway, listeners: accepted });
    return gateway;
  }

  private readGateway(object: Field): Parent {
    const { context, reader } = this;
    const spec = object.get('spec');
    const className = readName(spec.get('gatewayClassName'));
    const details = reader.gateway(object, className);
    const own = gatewayExtras(reader.vocabulary);
    const untaken = (type: ExtraType, origin: Field, isBookkeeping?: boolean) =>
      type.of(origin.isTaken ? undefined : origin.raw(), origin, { isBookkeeping, isCompared: true });
    const frontend = spec.at('tls', 'frontend');
    const checks = new Map(
      frontend
        .get('perPort')
        .list((entry) => [
          entry.get('port').integer(1, 65535),
          readClientCheck(entry.at('tls', 'validation'), context, this.grants, reader.strictness),
        ]),
    );
    const defaultCheck = readClientCheck(frontend.at('default', 'validation'), context, this.grants, reader.strictness);
    const gateway: LiftedGateway = {
      ...details,
      namespace: object.manifest.namespace,
      name: object.manifest.name,
      object,
      className,
      app: context.app(object, standard),
      listeners: [],
      extras: [
        ...own.className.of(className, spec.get('gatewayClassName')),
        ...untaken(own.addresses, spec.get('addresses')),
        ...untaken(own.infrastructure, spec.get('infrastructure'), details.hasPlainInfrastructure),
        ...untaken(backendClientCertificate, spec.at('tls', 'backend')),
        ...readSharedListeners(Field.root(object.manifest)),
        ...readWrittenParts(Field.root(object.manifest), own),
        ...(details.extras ?? []),
      ],
      admitsSets: readNamespaceTest(spec.at('allowedListeners', 'namespaces'), 'None', context.cluster.bundle),
      clientCheck: (port) => (checks.has(port) ? checks.get(port) : defaultCheck),
    };
    return { gateway, listeners: this.liftListeners(object, gateway) };
  }

  private readSet(object: Field): Parent | undefined {
    const reference = object.at('spec', 'parentRef');
    for (const key of ['group', 'kind']) reference.get(key).string();
    const name = readReferenceName(reference);
    const parent = this.find('Gateway', name);
    if (typeof parent !== 'object' || parent.gateway.admitsSets(object.manifest.namespace) === false) {
      this.context.report(inputFindings['object-not-served'], reference, {
        cause: 'No Gateway admits this ListenerSet.',
      });
      return this.context.leave(object);
    }
    const { gateway } = parent;
    if (!gateway.object)
      this.context.shared.set(object.manifest, {
        detail: `Gateway ${qualifiedName(gateway)} is not in the input`,
        isRewritable: false,
      });
    if (!gateway.profile.features.listenerSet) reportLack(gateway.profile, 'ListenerSet', object, this.context);
    return { gateway, listeners: this.liftListeners(object, gateway) };
  }

  private liftListeners(object: Field, gateway: LiftedGateway): LiftedListener[] {
    const { context } = this;
    const app = object === gateway.object ? gateway.app : context.app(object, standard);
    return readListeners(object, context.cluster.bundle).flatMap((spec) => {
      const listener = { ...spec, gateway };
      const { field } = spec;
      if (!field) return [];
      if (!spec.isModelled) {
        field.ignore();
        context.report(inputFindings['layer-four-skipped'], field);
        return [];
      }
      if (rejects(field, this.reader.strictness?.listener, context, this.grants)) {
        field.ignore();
        return [];
      }
      if (gateway.profile.ports === 'standard' && spec.port !== (spec.scheme === 'http' ? 80 : 443)) {
        context.report(inputFindings['feature-unavailable'], field.get('port'), {
          cause: `${gateway.profile.title} listens on ports 80 and 443 only.`,
        });
      }
      const terminates = spec.scheme === 'https' && !spec.passthrough;
      const site = terminates ? this.readSite(field, listener, app) : undefined;
      const check = terminates ? gateway.clientCheck(spec.port) : undefined;
      if (check === 'invalid') {
        this.reportInvalid(field, 'It names no CA for clients that can be used.');
        return [];
      }
      return terminates && !site ? [] : [{ ...listener, site, guards: check ? [check] : [] }];
    });
  }

  private readSite(field: Field, listener: InputListener, app: App | undefined): Site | undefined {
    const { kind, namespace } = field.manifest;
    const named = field.at('tls', 'certificateRefs').list((reference) => ({
      group: reference.get('group').string() ?? '',
      kind: reference.get('kind').string() ?? 'Secret',
      ...readReferenceName(reference),
    }));
    const vendor = this.reader.site?.(listener);
    const secrets = vendor?.ignoresSecrets ? [] : named;
    const options = field
      .at('tls', 'options')
      .members()
      .filter((option) => !option.isTaken);
    const value = Object.fromEntries(options.map((option) => [option.key, option.text()]));
    const { tlsOptions } = gatewayExtras(this.reader.vocabulary);
    const extras = options.length > 0 ? tlsOptions.of(value, field.at('tls', 'options')) : [];
    const certificates: Certificate[] = [
      ...secrets.map((secret) => ({ kind: 'secret' as const, namespace: secret.namespace, name: secret.name })),
      ...(vendor?.certificates ?? []),
    ];
    // Options alone name a certificate in some implementation's own way.
    if (certificates.length === 0) certificates.push(...extras.map((extra) => ({ kind: 'managed' as const, extra })));
    const refused = secrets.find(
      (secret) =>
        secret.kind !== 'Secret' ||
        !['', 'core'].includes(secret.group) ||
        !this.grants.permit({ kind, namespace }, secret),
    );
    if (refused) return this.reportInvalid(field, 'Its certificate is no Secret, or no ReferenceGrant permits it.');
    if (certificates.length === 0) return this.reportInvalid(field, 'It is HTTPS and has no certificate.');
    return {
      host: listener.host,
      certificates,
      origin: field,
      app,
      isOfBalancer: true,
      extras: [...extras, ...(vendor?.extras ?? [])],
    };
  }

  private reportInvalid(listener: Field | undefined, cause: string): undefined {
    this.context.report(gatewayFindings['listener-invalid'], listener, { cause });
  }

  /** Stands in for a Gateway that a route names and the input lacks. */
  private assume(name: ObjectName): Parent {
    const gateway: LiftedGateway = {
      ...this.reader.gateway(undefined, undefined),
      ...name,
      object: undefined,
      className: undefined,
      app: undefined,
      listeners: [],
      admitsSets: () => true,
      clientCheck: () => undefined,
    };
    for (const spec of assumedListeners(this.context.settings))
      gateway.listeners.push({ ...spec, gateway, site: undefined, guards: [] });
    this.all.push(gateway);
    return { gateway, listeners: [...gateway.listeners] };
  }
}
