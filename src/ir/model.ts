// The IR: what happens to requests, in no platform's terms. Lifters resolve admission and precedence.

import { none } from '../base/collections.ts';
import type { ObjectName } from '../source/manifest.ts';
import type { Origin } from '../source/origin.ts';
import type { Service } from './cluster.ts';
import type { Exposure, PrivateService } from './exposure.ts';
import type { Extra } from './extras.ts';
import type { Guard } from './guards.ts';
import type { HeaderEdit } from './headers.ts';
import type { HostMatch, Match } from './match.ts';
import type { Normalisation } from './normalisation.ts';
import type { Rewrite } from './rewrite.ts';
import type { Traits } from './traits.ts';

export interface Model {
  readonly balancers: readonly Balancer[];
}

/** One address that clients connect to. */
export interface Balancer extends ObjectName {
  /** The object that stands for it. A cluster's own router has none, and an empty or merely descriptive name. */
  readonly app?: App;
  /** Its owner defines it outside the input, so its listeners are assumed. */
  readonly assumed?: boolean;
  /** The manifests alone give the order of its rules, whichever object is older. */
  readonly ignoresAge?: boolean;
  /** Absent when the input does not show it. The rules of a private one also carry a `private-network` guard. */
  readonly exposure?: Exposure;
  /** What its controller puts before every rule. The core moves this onto the rules. */
  readonly front?: Front;
  /** Absent where the platform does not say. */
  readonly normalisation?: Normalisation;
  readonly listeners: readonly Listener[];
  readonly extras: readonly Extra[];
}

/** What a load balancer's class, its controller and the controller's Service say of every request. */
export interface Front {
  readonly className?: string;
  /** Where the class is named. */
  readonly classOrigin?: Origin;
  readonly exposure?: {
    readonly value: Exposure;
    readonly origin: Origin;
    readonly isInferred?: boolean;
    readonly service?: PrivateService;
  };
  readonly guards: readonly Guard[];
  /** All Gateways of its class share one set of proxies, and one address. */
  readonly mergesGateways?: boolean;
  /** The controller runs in the cluster, and the input does not show how it is set up. */
  readonly isUnseen?: boolean;
  /** Where its release takes values from that were not read. */
  readonly unseenValues?: readonly string[];
}

export type Scheme = 'http' | 'https';

/** One port. The first rule that matches decides. */
export interface Listener {
  /** A rule that was not read may take what these do not, so no match may be widened into that. */
  readonly lacksRules?: boolean;
  /** It answers for a host with no certificate too, with a self-signed one. Its lifter may leave those rules out. */
  readonly hasPlaceholder?: boolean;
  readonly port: number;
  readonly scheme: Scheme;
  readonly rules: readonly Rule[];
  /** The certificates, by server name. The most specific site that covers a host serves it. */
  readonly sites: readonly Site[];
}

export interface Site {
  readonly host: HostMatch;
  readonly certificates: readonly Certificate[];
  /** The host has no certificate of its own, and gets the balancer's. A `default` one is always that. */
  readonly isFallback?: boolean;
  readonly origin?: Origin;
  /** The object that asked for the certificate, whose cert-manager annotations keep it issued. */
  readonly app?: App;
  /** `app` is part of a load balancer, as a Gateway is, and no route. */
  readonly isOfBalancer?: boolean;
  readonly extras?: readonly Extra[];
}

export type Certificate =
  | ({ readonly kind: 'secret' } & ObjectName)
  /** Written in the routing object. The plan moves it to a Secret of this name, so emitters never see one. */
  | ({ readonly kind: 'inline'; readonly chain: string; readonly key: string } & ObjectName)
  /** The platform's own fallback certificate. In a plan, it may stand in for one that only the source holds. */
  | { readonly kind: 'default'; readonly insteadOf?: Extra }
  /** Held by a cloud, outside the cluster. */
  | { readonly kind: 'managed'; readonly extra: Extra };

/** In a plan: the source's certificates for which a site has the default one. */
export const replacedCertificates = (site: Site | undefined): Extra[] =>
  site?.certificates.flatMap((held) => (held.kind === 'default' && held.insteadOf) || []) ?? [];

export interface Rule {
  readonly match: Match;
  /** The path that the backend receives, or that a redirect points to. */
  readonly rewrite?: Rewrite;
  /** Rules that came from one piece of source share one handler, whatever their listener, host or path. */
  readonly handler: Handler;
  /** The source's name for the listener that took the rule, for `trace`. */
  readonly via?: string;
  /** The host that it had before the `hosts` setting renamed it. */
  readonly formerHost?: HostMatch;
  /** Where its handler leads to a new name: the guards that every rule has there. */
  readonly guardsAtNewName?: readonly Guard[];
  /** In a plan: the later rules that the target ranks as equal to this one, and that the emitter must put behind it. */
  readonly winsTies?: readonly Rule[];
}

export interface Handler {
  readonly origin: Origin;
  readonly app: App;
  /** All must admit the request before the action happens. */
  readonly guards: readonly Guard[];
  readonly action: Action;
  /** In order. */
  readonly requestHeaders: readonly HeaderEdit[];
  readonly responseHeaders: readonly HeaderEdit[];
  readonly extras: readonly Extra[];
  /** The source has no such handler: it sends a renamed host's clients to the new name. */
  readonly leadsToNewName?: true;
}

/** A routing object's name and the metadata that follows it into the output. */
export interface App extends ObjectName {
  readonly origin: Origin;
  /** The API that it is written in, if that API's emitter keeps its name or annotations where it would move another's. */
  readonly vocabulary?: string;
  readonly labels: Readonly<Record<string, string>>;
  readonly annotations: Readonly<Record<string, string>>;
}

export type Action =
  | Forward
  /** TLS is not terminated. The rule matches on the host alone. */
  | { readonly kind: 'passthrough'; readonly backends: readonly Backend[] }
  | Redirect
  /**
   * Lets nobody through, on purpose. With no `answer`, the platform refuses in its usual way.
   * `hidesPath`: it is there to keep its paths from the backends of broader rules, as a guard would.
   */
  | { readonly kind: 'deny'; readonly answer?: Answer; readonly hidesPath?: boolean }
  /** Matches, but has no usable backend. In a plan, this is a closed rule. */
  | { readonly kind: 'error' }
  /** Ends the search, as a listener does that hides the routes of a broader one. */
  | { readonly kind: 'no-route' };

/** A fixed response from the proxy itself. */
export interface Answer {
  readonly status: number;
  readonly body: string;
}

export interface Forward {
  readonly kind: 'forward';
  readonly backends: readonly Backend[];
  /** Replaces the Host header. */
  readonly host?: string;
}

/** What is left out comes from the request; with a `scheme` and no `port`, the port is that scheme's default. */
export interface Redirect {
  readonly kind: 'redirect';
  readonly status: number;
  readonly scheme?: Scheme;
  readonly host?: string;
  readonly port?: number;
  readonly dropsQuery?: boolean;
  readonly dropsTrailingSlash?: boolean;
  /** Any method but GET gets 308 for 301, and 307 for 302, so that the client repeats it. */
  readonly keepsMethod?: boolean;
  /** An app can only turn it on: the platform picks its status and form. */
  readonly isBuiltIn?: boolean;
}

/** A Service port, known as far as the input shows it. `Cluster.endpoint` makes one. */
export interface Endpoint extends ObjectName {
  readonly service?: Service;
  readonly port?: number;
  readonly portName?: string;
  readonly podPort?: number | string;
  /** Why it can serve nothing. Its share of the requests fails. */
  readonly broken?: string;
  /** The Service of this name in every cluster of a fleet. */
  readonly multiCluster?: boolean;
}

/** The edge from a rule to a Service. Settings sit here, wherever the platform attaches them. */
export interface Backend extends Endpoint {
  readonly origin: Origin;
  readonly weight: number;
  /** In a plan: the source reached one cluster's Service, and the target reaches only those of a fleet. */
  readonly joinsFleet?: boolean;
  /** It gets requests only while the others are unhealthy. */
  readonly isStandby?: boolean;
  readonly tls?: BackendTls;
  /** HTTP/2 to the pod, for `grpc` too. Otherwise HTTP/1.1. */
  readonly protocol?: 'http2' | 'grpc';
  readonly traits: Traits;
  readonly extras: readonly Extra[];
  /** Applied after the handler's own. */
  readonly requestHeaders?: readonly HeaderEdit[];
  readonly responseHeaders?: readonly HeaderEdit[];
}

export interface BackendTls {
  readonly origin: Origin;
  /** The API of the policy that asks for it, if every target of that API obeys the policy. */
  readonly vocabulary?: string;
  readonly serverName?: string;
  /** Absent: any certificate is accepted. With no `names`, only the chain is checked. */
  readonly verify?: { readonly authorities: readonly Authority[]; readonly names: readonly string[] };
}

/** Whom a TLS peer's certificate must chain to. `pem` is there whenever the input shows it. */
export type Authority =
  | { readonly kind: 'inline'; readonly pem: string }
  /** `isRenewed`: an issuer keeps it filled, so a reference to it outlasts a copy. */
  | ({ readonly kind: 'ConfigMap' | 'Secret'; readonly pem?: string; readonly isRenewed?: boolean } & ObjectName)
  | { readonly kind: 'system'; readonly pem?: undefined }
  /** A CA that the platform runs. `issuesToServices`: the one behind `Platform.serviceCertificates`. */
  | {
      readonly kind: 'platform';
      readonly description: string;
      readonly issuesToServices?: boolean;
      readonly pem?: undefined;
    };

export const defaultPorts = { http: 80, https: 443 } as const;

export function rulesOf({ listeners }: { readonly listeners: readonly Pick<Listener, 'rules'>[] }): Rule[] {
  return listeners.flatMap(({ rules }) => rules);
}

export function backendsOf(action: Action): readonly Backend[] {
  return 'backends' in action ? action.backends : none;
}

export function isUsable(backend: Backend): boolean {
  return backend.weight > 0 && !backend.broken;
}

/** Whether a request that passes the guards reaches a backend. */
export function serves(action: Action): boolean {
  return backendsOf(action).some(isUsable);
}

/** Whether the proxy itself gives a response that is no refusal, as for `/robots.txt`. Guards hold for it. */
export function givesContent(action: Action): boolean {
  return action.kind === 'deny' && !!action.answer && action.answer.status < 400;
}

/** A redirect to the same URL over HTTPS. */
export function isUpgrade({ handler: { action }, rewrite }: Rule): boolean {
  return (
    action.kind === 'redirect' && action.scheme === 'https' && !action.host && (action.port ?? 443) === 443 && !rewrite
  );
}

/** A handler with nothing but an action. */
export function plainHandler(origin: Origin, app: App, action: Action): Handler {
  return { origin, app, guards: none, action, requestHeaders: none, responseHeaders: none, extras: none };
}
