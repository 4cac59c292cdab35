// The hooks by which an implementation of Gateway API extends the shared code. `liftGatewayApi` shows `Input*` objects
// to its `GatewayReader`; `emitGatewayApi` shows `Output*` objects to its `GatewayWriter`.

import type { Json, JsonObject } from '../../../src/kit/base.ts';
import type {
  Action,
  App,
  Backend,
  Certificate,
  Endpoint,
  Exposure,
  Extra,
  Front,
  Guard,
  Handler,
  HeaderPart,
  Rule,
  Scheme,
  Site,
} from '../../../src/kit/ir.ts';
import type { Field, KindName, Manifest, ObjectName } from '../../../src/kit/manifests.ts';
import type { Condition, HostMatch, Normalisation, Rewrite } from '../../../src/kit/matching.ts';
import type { GatewayExtras } from './extras.ts';
import type { Referent } from './grants.ts';
import type { Route, RouteRule } from './lift/read-routes.ts';
import type { GatewayProfile } from './profile.ts';
import type { Strictness } from './strictness.ts';

export interface GatewayDetails {
  /** What its class supports. A route that asks for more gets `feature-unavailable`. */
  readonly profile: GatewayProfile;
  /** Where the class decides it. The rules of a private one get a `private-network` guard. */
  readonly exposure?: Exposure;
  /** For proxies that run in the cluster. */
  readonly front?: Front;
  readonly normalisation?: Normalisation;
  readonly extras?: readonly Extra[];
  /** The model holds all that `spec.infrastructure` does, so another platform loses nothing by lacking it. */
  readonly hasPlainInfrastructure?: boolean;
}

export interface InputGateway extends ObjectName, GatewayDetails {
  /** Absent when only its routes are in the input. */
  readonly object: Field | undefined;
  readonly className: string | undefined;
}

export interface InputListener {
  readonly gateway: InputGateway;
  /** The entry of `spec.listeners`, in a Gateway or a ListenerSet; absent with the Gateway. */
  readonly field: Field | undefined;
  readonly name: string;
  readonly port: number;
  readonly scheme: Scheme;
  readonly passthrough: boolean;
  readonly host: HostMatch;
}

/** What an ExtensionRef filter does to its rule. */
export interface FilterEffect {
  readonly guards?: readonly Guard[];
  readonly extras?: readonly Extra[];
  readonly conditions?: readonly Condition[];
  readonly rewrite?: Rewrite;
  readonly action?: Action;
}

export interface Attachment {
  readonly listener: InputListener;
  /** The HTTPRoute, GRPCRoute or TLSRoute. */
  readonly route: Field;
  readonly ruleName: string | undefined;
}

/** What an implementation's own kind of backend stands for. */
export type VendorBackend = Endpoint & Pick<Backend, 'tls' | 'protocol' | 'isStandby' | 'extras'>;

export interface GatewayReader {
  /** The dialect's name: the vocabulary of the Gateway's class, addresses and TLS options, and of what is unknown. */
  readonly vocabulary: string;
  /** The policy kinds that it reads itself, or knows to be harmless. Any other that targets a route, its Gateway or its Service is a guard. */
  readonly policyKinds: readonly KindName[];
  /** Called before the Gateway's annotations and `spec.addresses` become metadata and an extra; `object` may be absent. */
  gateway(object: Field | undefined, className: string | undefined): GatewayDetails;
  /** For an HTTPS listener: certificates besides `certificateRefs`, and extras of its site. Take the `tls.options` that are read. */
  site?(listener: InputListener): {
    readonly certificates?: readonly Certificate[];
    /** The implementation never reads `certificateRefs`. */
    readonly ignoresSecrets?: boolean;
    readonly extras?: readonly Extra[];
  };
  readonly strictness?: Strictness;
  /** Whether a Gateway or a route is for traffic inside a mesh. It is not read, and the implementation must name it. */
  isOfMesh?(manifest: Manifest): boolean;
  headerValue?(text: string): HeaderPart[];
  /** For a backendRef that is no Service. */
  backend?(reference: Referent, port: number | undefined): VendorBackend | undefined;
  /** What ReplacePrefixMatch does, where that is not what the standard says. */
  prefixRewrite?(strip: string, replacement: string, isRedirect: boolean): Rewrite | undefined;
  /** Reads the object that an ExtensionRef filter names. If it returns nothing, the filter counts as an unknown guard. */
  extension?(
    reference: { readonly group: string; readonly kind: string } & ObjectName,
    origin: Field,
  ): FilterEffect | undefined;
  /** Listeners with an equal scope give a rule the same policies, and so share its handler. By default, all of a Gateway's. */
  scope?(listener: InputListener): unknown;
  /** Adds the implementation's policies to a rule, after the standard's fields and the profile's defaults. */
  finish?(handler: Handler, attachment: Attachment): Handler;
  /** For an implementation that ranks rules in its own way. It is handed each one, and the balancers come back with none. */
  collect?(rule: RouteRule, route: Route, listener: InputListener): void;
}

/** What the rules that use one Service must agree on; those that do not get a copy of it. */
export interface ServiceNeeds<Policy extends Json> {
  /** For the whole Service. */
  readonly policy?: Policy;
  /** For this backend's port alone. */
  readonly portPolicy?: JsonObject;
}

export interface GatewayHead {
  readonly className: string;
  readonly annotations?: Readonly<Record<string, string>>;
  /** In place of the source's own addresses, which only the first Gateway of a split keeps. */
  readonly addresses?: Json;
  /** In place of the source's own. */
  readonly infrastructure?: Json;
}

/** One thing that counts against a limit. */
export interface Charge {
  /** By default 1. */
  readonly amount?: number;
  /** Charges with one key count once on a Gateway, however many hosts make them: a Service, a certificate. */
  readonly key?: string;
}

/** What one host puts on a Gateway. The rules of a broader host follow it there, in a load of their own, once a Gateway. */
export interface HostLoad {
  readonly host: HostMatch;
  /** Those of every port: a rule that is served on 80 and 443 is here twice, with one handler. */
  readonly rules: readonly Rule[];
  /** The listeners that the Gateway does not have yet. */
  readonly listeners: readonly Omit<OutputListener, 'name' | 'rules'>[];
}

/** What earlier runs put on a Gateway, and this run leaves there. */
export interface HeldLoad {
  readonly listeners: readonly JsonObject[];
  /** Read them with `peek`. */
  readonly routes: readonly Manifest[];
}

/**
 * A limit of one Gateway, beyond `features.limits`. A host that would exceed it goes to the next Gateway; one that
 * exceeds it alone gets `limit-exceeded`. A host stays where an earlier run put it while it fits there.
 */
export interface GatewayLimit {
  /** What is counted, in the plural: `Services`. */
  readonly what: string;
  readonly most: number;
  /** May be called several times for a host, so it must not report or claim. */
  cost(load: HostLoad): readonly Charge[];
  /** With the same keys as `cost`. */
  held?(load: HeldLoad): readonly Charge[];
  /** Told what the Gateway takes on, for a limit that several Gateways share. `most` may then change. */
  paid?(charges: readonly Charge[]): void;
}

export interface GatewayWriter<Policy extends Json = Json> {
  /** The dialect's name, as in its reader. */
  readonly vocabulary: string;
  /** The class that the settings name, which says whether it is public. */
  readonly chosenClass: string | undefined;
  /** Whether a Gateway of this class has no public address. */
  isPrivateClass(name: string): boolean;
  /** For an implementation whose classes do not say it: whether a Gateway of an earlier run has no public address. */
  isPrivateGateway?(gateway: Manifest): boolean;
  /** Called once for each Gateway that is written. */
  gateway(gateway: OutputGateway): GatewayHead;
  /** Hosts with different keys never share a Gateway. The key, a DNS label, ends the Gateway's name. */
  pool?(rules: readonly Rule[], site: Site | undefined): string | undefined;
  /** Called once for each Gateway, before it has hosts or listeners. */
  limits?(gateway: OutputGateway): readonly GatewayLimit[];
  /** The `tls.options` for a site's managed certificates. `null` leaves the whole `tls` block out. */
  tlsOptions?(site: Site, gateway: OutputGateway): JsonObject | null | undefined;
  headerValue?(parts: readonly HeaderPart[]): string;
  /** Writes an object of its own for a backend that no Service can stand for. */
  backend?(backend: Backend, handler: Handler): Referent | undefined;
  /** The form in which a rule's rewrite must be written to do what the plan says. */
  rewrite?(rule: Rule): Rewrite | undefined;
  /** Called once for each backend of each handler. Claim here the traits that the policy carries. */
  service?(backend: Backend, handler: Handler, profile: GatewayProfile): ServiceNeeds<Policy>;
  /** The `appProtocol` that a backend's Service port must have. By default, h2c for HTTP/2 and nothing of the kind otherwise. */
  appProtocol?(backend: Backend, current: string | undefined): string | undefined;
  /** Called once for each handler. Rules whose policies differ go to different routes. */
  routePolicy?(handler: Handler, profile: GatewayProfile): JsonObject | undefined;
  /** Whether a backend's timeout is left to the implementation's own policy, though its rule could hold it. */
  ownsTimeout?(backend: Backend): boolean;
  /** Whether a rule's CORS filter has room for an origin. The implementation reports those that it leaves out. */
  keepsOrigin?(origin: string, handler: Handler): boolean;
  /** ExtensionRef filters for a rule: a `deny` action and a regex rewrite have no standard form. */
  filters?(rule: Rule): JsonObject[];
  /** Those that must come before the standard's, for an implementation that applies filters in their order. */
  firstFilters?(rule: Rule): JsonObject[];
  /** The implementation's own spelling of a written rule: one or more, at most 16, which stay together and in order. */
  respell?(written: JsonObject, rules: readonly Rule[]): JsonObject[];
}

export interface OutputListener {
  readonly name: string;
  readonly port: number;
  readonly protocol: 'HTTP' | 'HTTPS' | 'TLS';
  readonly host: HostMatch;
  readonly site: Site | undefined;
  /** The ListenerSet that has it, in the Gateway's namespace, if the Gateway does not. Its policies target that. */
  readonly set?: string;
  /** The rules attached to it. */
  readonly rules: Rule[];
}

/** One Gateway of the output. A balancer that is past a limit has several. */
export interface OutputGateway extends ObjectName {
  readonly profile: GatewayProfile;
  /** The source's Gateway, if it had one. */
  readonly app: App | undefined;
  readonly exposure: Exposure | undefined;
  readonly extras: readonly Extra[];
  /** The types by which to find the target's own extras among them. */
  readonly extraTypes: GatewayExtras;
  /** The source's class, if the source is this dialect. */
  readonly sourceClass: string | undefined;
  /** Of the Gateways that one balancer is split into, only the first keeps its name and addresses. */
  readonly isFirst: boolean;
  /** Someone else writes it; routes only attach. */
  readonly isForeign: boolean;
  /** With those of its ListenerSets. */
  readonly listeners: OutputListener[];
}

export interface WrittenRoute extends ObjectName {
  readonly kind: 'HTTPRoute' | 'GRPCRoute' | 'TLSRoute';
  readonly app: App;
  /** What `routePolicy` gave for each of its handlers. */
  readonly policy: JsonObject | undefined;
  readonly handlers: readonly Handler[];
}

/** A Service, or a copy of one, as the output's routes name it. */
export interface WrittenService<Policy extends Json> extends ObjectName {
  readonly multiCluster: boolean;
  readonly policy: Policy | undefined;
  /** By Service port. */
  readonly ports: ReadonlyMap<number, { readonly backend: Backend; readonly policy: JsonObject | undefined }>;
  /** The apps whose rules use it. */
  readonly apps: readonly App[];
}

export interface Placement<Policy extends Json> {
  readonly gateways: readonly OutputGateway[];
  /** Comes last. `finish` adds the implementation's policies to each batch of apps, before that is verified. */
  writeApps(finish?: (written: Written<Policy>) => void): void;
}

/** What the shared emitter wrote for a batch of apps. */
export interface Written<Policy extends Json> {
  readonly routes: readonly WrittenRoute[];
  readonly services: readonly WrittenService<Policy>[];
}
