// One Traefik: its entry points, and the options that decide what its providers accept.

import { commaList, remember, unique, uniqueBy } from '../../../src/kit/base.ts';
import { inputFindings, type LiftContext, type Settings } from '../../../src/kit/dialect.ts';
import {
  addressSet,
  everyAddress,
  type Front,
  guardKey,
  isPlaceholder,
  parseCidr,
  soundsPrivate,
} from '../../../src/kit/ir.ts';
import { type Bundle, peek } from '../../../src/kit/manifests.ts';
import type { Normalisation } from '../../../src/kit/matching.ts';
import { controllerGuard } from '../../shared/balancer-service.ts';
import { gatewaySettings } from '../../shared/gateway/settings.ts';
import { classOf } from '../../shared/ingress/class.ts';
import { inBothGroups, routeClass, usualClass } from '../api.ts';
import type { Syntax } from '../rules/terms.ts';
import { traefikSettings } from '../settings.ts';
import {
  type Configuration,
  chartOptions,
  configurationsIn,
  type Option,
  type Options,
  portOfAddress,
} from './options.ts';

export interface EntryPoint {
  /** In lower case, as options are. */
  readonly name: string;
  /** As a router must name it. */
  readonly spelling: string;
  /** The port that Traefik itself listens on, which a Gateway's listener must name. */
  readonly address: number | undefined;
  /** The port that clients use. 0 is not published. */
  readonly port: number;
  /** Every router on it is for TLS. */
  readonly hasTls: boolean;
  option(key: string): Option | undefined;
}

/** Options that are read, or that say how Traefik is observed, where it finds objects and how it gets certificates. */
const harmlessOptions = [
  /^(?:log|accesslog|metrics|tracing|ping|api|global|ocsp|pilot|certificatesresolvers|experimental)\b/,
  /^core\.defaultrulesyntax$|^serverstransport\.(?:insecureskipverify|maxidleconnsperhost)$/,
  /^providers\.(?:providersthrottleduration$|(?:file|docker|kubernetesingressnginx)\b)/,
  /^providers\.kubernetes(?:crd|ingress|gateway)(?:$|\.(?!crossprovidernamespaces))/,
  /^entrypoints\.[^.]+(?:$|\.(?:address|asdefault|allowacmebypass|reuseport|http[23]|transport|observability|udp|forwardedheaders|proxyprotocol)\b)/,
  /^entrypoints\.[^.]+\.(?:expose|exposedport|hostport|hostip|nodeport|targetport|containerport|protocol|appprotocol)\b/,
  /^entrypoints\.[^.]+\.http\.(?:tls|middlewares|redirections|sanitizepath|maxheaderbytes)\b/,
];

/** These change what an app gets, and admit nobody. */
const tuningOptions =
  /^entrypoints\.[^.]+\.(?:transport\.respondingtimeouts|forwardedheaders|http3|http\.maxheaderbytes)\b/;

/** Where only its name tells what an entry point is for. */
function portByName(name: string): number | undefined {
  if (/^(?:traefik|metrics)$/.test(name)) return 0;
  return /^(?:https|web-?secured?|secure)$/.test(name) ? 443 : /^(?:http|web)$/.test(name) ? 80 : undefined;
}

export class Installation {
  readonly entryPoints: readonly EntryPoint[];
  private readonly options: Options;

  /** With no `configuration`, the input does not show it, and it is taken to be as its chart installs it. */
  constructor(
    readonly name: string,
    readonly configuration: Configuration | undefined,
    private readonly settings: Settings,
  ) {
    const shown = configuration?.options ?? chartOptions();
    const hasEntryPoints = [...shown.keys()].some((key) => key.endsWith('.address'));
    this.options = hasEntryPoints ? shown : new Map([...chartOptions(), ...shown]);
    const named = [...this.options.keys()].flatMap((key) => /^entrypoints\.([^.]+)\.address$/.exec(key)?.[1] ?? []);
    const told = Object.keys(settings.of(traefikSettings).entryPoints).map((key) => key.toLowerCase());
    this.entryPoints = unique([...named, ...told]).flatMap((one) => this.describe(one) ?? []);
  }

  get isSeen(): boolean {
    return !!this.configuration?.isWhole;
  }

  /** Nothing where the input does not show it. */
  get syntax(): Syntax | undefined {
    const chosen = this.options.get('core.defaultrulesyntax')?.value;
    if (chosen === 'v2' || this.major === '2') return 'v2';
    return this.major && this.isSeen ? 'v3' : undefined;
  }

  /** Of its version, if its image shows that. */
  get major(): string | undefined {
    return /:v?([23])\b/.exec(this.configuration?.image ?? '')?.[1];
  }

  option(key: string): Option | undefined {
    return this.options.get(key);
  }

  isOn(key: string): boolean {
    return /^(?:true|t|1)$/i.test(this.options.get(key)?.value ?? '');
  }

  hasProvider(name: string): boolean {
    const key = `providers.${name}`;
    return this.options.has(key) ? this.isOn(key) : [...this.options.keys()].some((one) => one.startsWith(`${key}.`));
  }

  /** For an option that is off by default. Nothing where the input does not show it. */
  permits(key: string): boolean | undefined {
    return this.isOn(`providers.${key}`) || (this.isSeen ? false : undefined);
  }

  get crossesNamespaces(): boolean | undefined {
    return this.settings.of(traefikSettings).allowCrossNamespace ?? this.permits('kubernetescrd.allowcrossnamespace');
  }

  /** `unknown`: it may exist, on a port that the input does not show. */
  entryPoint(written: string): EntryPoint | 'unknown' | undefined {
    const name = written.toLowerCase();
    const known = this.entryPoints.find((one) => one.name === name);
    if (this.isSeen && name !== 'traefik') return known?.spelling === written ? known : undefined;
    if (known) return known;
    return this.describe(name) ?? 'unknown';
  }

  /** By the chart's `service.additionalServices`, whose exposure is not read. */
  isOnOtherService(entryPoint: string): boolean {
    const prefix = `entrypoints.${entryPoint.toLowerCase()}.expose.`;
    return [...this.options.keys()].some(
      (key) => key.startsWith(prefix) && key !== `${prefix}default` && this.isOn(key),
    );
  }

  /** Those of a router that names none. */
  get defaults(): EntryPoint[] {
    const marked = this.entryPoints.filter(({ name }) => this.isOn(`entrypoints.${name}.asdefault`));
    return marked.length > 0 ? marked : this.entryPoints.filter(({ name }) => name !== 'traefik');
  }

  /** The entry point of a Gateway's listener. */
  listeningOn(address: number): EntryPoint | undefined {
    const found = this.entryPoints.find((one) => one.address === address);
    if (found || this.isSeen) return found;
    const usual = this.entryPoints.find(({ port }) => port === address);
    return (
      usual ?? {
        name: `port-${address}`,
        spelling: `port-${address}`,
        address,
        port: address,
        hasTls: false,
        option: () => undefined,
      }
    );
  }

  get normalisation(): Normalisation {
    const cleans = !this.entryPoints.some(({ option }) => option('http.sanitizepath')?.value === 'false');
    return {
      mergesSlashes: cleans,
      resolvesDots: cleans,
      decodesUnreserved: true,
      escapedSlash: 'kept',
      forwardsNormalForm: true,
    };
  }

  /** What stands before every router. An option that is not known may be a guard. */
  liftFront(context: LiftContext): Front {
    const guards = [...(this.configuration?.front.guards ?? [])];
    for (const manifest of this.configuration?.objects ?? []) context.consult(manifest);
    for (const [key, { value, origin }] of this.options) {
      if (!origin) continue;
      const isProxied = /^entrypoints\.[^.]+\.proxyprotocol\.(?:trustedips|insecure)$/.test(key) && value !== 'false';
      const ranges = commaList(value).flatMap((text) => [parseCidr(text)].filter((range) => range !== undefined));
      if (isProxied)
        guards.push({ kind: 'trusted-proxy', origin, proxies: value === 'true' ? everyAddress : addressSet(ranges) });
      else if (!harmlessOptions.some((pattern) => pattern.test(key))) guards.push(controllerGuard(origin, key));
      else if (tuningOptions.test(key) && value !== 'false')
        context.report(inputFindings['field-not-carried'], origin, {
          cause: 'It tunes the controller as a whole.',
          scope: 'estate',
        });
    }
    return {
      exposure: this.configuration?.front.exposure,
      guards: uniqueBy(guards, guardKey),
      isUnseen: !this.configuration || (!this.isSeen && !this.configuration.image),
    };
  }

  private describe(name: string): EntryPoint | undefined {
    const option = (key: string) => this.options.get(`entrypoints.${name}.${key}`);
    const { entryPoints, httpPort, httpsPort } = this.settings.of(traefikSettings);
    const address = portOfAddress(option('address')?.value);
    const told = Object.entries(entryPoints).find(([key]) => key.toLowerCase() === name)?.[1];
    const port = told ?? this.configuration?.published.get(name) ?? portByName(name) ?? address;
    if (port === undefined) return undefined;
    const tls = option('http.tls')?.value;
    const hasTls = tls ? tls !== 'false' : !!(option('http.tls.options') ?? option('http.tls.certresolver'));
    const chosen = port === 80 ? httpPort : port === 443 ? httpsPort : undefined;
    const origin = option('address')?.origin;
    const words = [...Object.keys(entryPoints), ...(origin?.path ?? []), ...String(origin?.shown).split('.')].map(
      String,
    );
    const spelling = words.find((word) => word.toLowerCase() === name) ?? name;
    return {
      name,
      spelling,
      address: chosen ?? address ?? told,
      port,
      hasTls: hasTls || (port === 443 && !address),
      option,
    };
  }
}

/** The Traefiks of an input, by the classes that they serve. */
export class Installations {
  private readonly shown: Installation[];
  private readonly assumed = new Map<string, Installation>();
  /** The class of all public routes, if they have the same. Their Traefik is then the one that serves Gateways too. */
  readonly onlyClass: string | undefined;

  constructor(
    bundle: Bundle,
    private readonly settings: Settings,
  ) {
    this.shown = configurationsIn(bundle).map((one) => new Installation(one.classes.at(-1) ?? '', one, settings));
    const named = [
      ...inBothGroups('IngressRoute', 'IngressRouteTCP')
        .flatMap(([group, kind]) => bundle.ofKind(group, kind))
        .map((route) => peek(route, routeClass)?.name),
      ...bundle
        .ofKind('networking.k8s.io', 'Ingress')
        .map((route) => peek(route, (object) => classOf(object, bundle, 'field'))?.name),
    ];
    const classes = unique(named.filter((name) => !this.isApart(name) && !isPlaceholder(name)));
    this.onlyClass = classes.length === 1 && this.shown.length === 0 ? classes[0] : undefined;
  }

  /** Every Traefik takes every GatewayClass of its controller, so only a private one is taken to be another's. */
  ofGatewayClass(name: string | undefined): Installation {
    return (name && this.named(name)) || this.of(this.isApart(name) ? name : undefined);
  }

  of(className: string | undefined): Installation {
    const isUsual = !className || className === usualClass || className === this.onlyClass || isPlaceholder(className);
    const takesAny = (one: Installation) => classesWatchedBy(one).length === 0;
    const found = isUsual
      ? (this.named(usualClass) ?? this.shown.find(takesAny))
      : (this.named(className) ?? (this.isApart(className) ? undefined : this.shown.find(takesAny)));
    const name = isUsual ? '' : className;
    return found ?? remember(this.assumed, name, () => new Installation(name, undefined, this.settings));
  }

  private isApart(name: string | undefined): boolean {
    return !!name && (soundsPrivate(name) || name === this.settings.of(gatewaySettings).internalClass);
  }

  private named(name: string): Installation | undefined {
    return (
      this.shown.find((one) => classesWatchedBy(one).includes(name)) ??
      this.shown.find(({ configuration }) => configuration?.classes.includes(name))
    );
  }
}

export const classesWatchedBy = (installation: Installation) =>
  ['crd', 'ingress'].flatMap((kind) => installation.option(`providers.kubernetes${kind}.ingressclass`)?.value ?? []);
