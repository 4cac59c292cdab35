// One installation of the controller: what its flags and its ConfigMap change for every Ingress of its class.
// https://kubernetes.github.io/ingress-nginx/user-guide/nginx-configuration/configmap/

import { AnnotationReader, type AnnotationStyle, goBoolean } from '../../src/kit/annotations.ts';
import { commaList, memberOf } from '../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../src/kit/dialect.ts';
import type { Certificate, Front, Guard, HeaderEdit, Traits } from '../../src/kit/ir.ts';
import { type Field, fieldsAt, parseObjectName, peek, qualifiedName } from '../../src/kit/manifests.ts';
import type { ServiceFront } from '../shared/balancer-service.ts';
import type { IngressClass } from '../shared/ingress/class.ts';
import { label } from '../shared/ingress/controller.ts';
import { style, wholeNumber } from './annotations.ts';
import { nginxFindings } from './findings.ts';
import { ignoresAddressHeader, looksInstalled, readServices } from './front.ts';
import { type GlobalGuards, readGlobalGuards } from './guards.ts';
import { headersFrom, realAddress } from './headers.ts';
import { defaultClass, type Installation } from './installations.ts';
import { readUpgrade, type Upgrade } from './redirects.ts';
import { nginxSettings } from './settings.ts';
import { type GlobalSnippets, readGlobalSnippets } from './snippets/allowed.ts';
import { globalRows, readConfigTraits } from './table.ts';
import { reportUnreadConfig } from './unread.ts';

export interface Controller {
  readonly guards: GlobalGuards;
  readonly snippets: GlobalSnippets;
  readonly front: Front;
  readonly annotationStyle: AnnotationStyle;
  readonly traits: Traits;
  readonly upgrade: Upgrade;
  readonly redirectStatus: number;
  /** The value of Strict-Transport-Security. */
  readonly hsts: string | undefined;
  readonly requestHeaders: readonly HeaderEdit[];
  readonly responseHeaders: readonly HeaderEdit[];
  /** Unknown when the ConfigMap is not in the input. */
  readonly allowedResponseHeaders: readonly string[] | undefined;
  readonly allowsOtherNamespaces: boolean;
  /** Locations whose path starts with one of these are exempt. */
  readonly noUpgradePaths: readonly string[];
  readonly noLoginPaths: readonly string[];
  readonly defaultCertificate: Certificate | undefined;
}

const acmePath = '/.well-known/acme-challenge';

/** Flags that are read here, or that bear on no request. */
export const understoodFlags =
  /^(?:configmap|annotations-prefix|default-ssl-certificate|enable-ssl-passthrough|(?:ingress|controller)-class.*|watch-ingress-without-class|v|publish-.*|election-.*|update-status.*|validating-webhook.*|enable-(?:metrics|annotation-validation|topology-aware-routing)|metrics-.*|health.*|https?-port|profil.*|.*-grace-period|report-.*)$/;

interface Config {
  /** The members of the ConfigMap's `data`; nothing if the input lacks it. */
  readonly data?: readonly Field[];
  /** Why the ConfigMap that counts is not known. */
  readonly problem?: string;
}

export function findConfig(
  className: string,
  installations: readonly Installation[],
  instance: string | undefined,
  context: LiftContext,
): Config {
  const { bundle } = context.cluster;
  const { configMaps } = context.settings.of(nginxSettings);
  const chosen = memberOf(configMaps, className);
  const [installation, ...others] = installations;
  if (!chosen && others.length > 0)
    return { problem: installations.map(({ manifest }) => qualifiedName(manifest)).join(' or ') };
  // Reversed, since `AnnotationReader` lets the last of several with one key win.
  const values = chosen ? undefined : installation?.release?.values.toReversed();
  if (values) return { data: values.flatMap((file) => fieldsAt(file, 'controller.config.*')) };
  const flagged = installation?.flags.get('configmap')?.value.replace(/^\//, '');
  const { namespace, name } = parseObjectName(chosen ?? flagged ?? '');
  const found = name
    ? [bundle.find('', 'ConfigMap', namespace, name) ?? []].flat()
    : bundle.ofKind('', 'ConfigMap').filter((manifest) => looksInstalled(manifest, instance));
  const [first] = found;
  if (found.length > 1) return { problem: found.map(qualifiedName).join(' or ') };
  // Read on a copy first, so that a value which is not text fails here.
  if (first && peek(first, (copy) => copy.get('data').stringMap()))
    return { data: context.consult(first).get('data').members() };
  return { problem: (name || first) && `${name || first?.name} is not readable` };
}

export function readHsts(config: AnnotationReader): string | undefined {
  const parts = [
    `max-age=${config.read('hsts-max-age', wholeNumber)?.value ?? 31_536_000}`,
    config.read('hsts-include-subdomains', goBoolean)?.value !== false && 'includeSubDomains',
    config.enabled('hsts-preload') && 'preload',
  ];
  return config.read('hsts', goBoolean)?.value === false ? undefined : parts.filter(Boolean).join('; ');
}

export function configReader(data: readonly Field[] | undefined, context: LiftContext): AnnotationReader {
  const scalars = (data ?? []).filter(({ shown }) => typeof shown !== 'object');
  return new AnnotationReader(scalars, context, style);
}

export function readProxiesAndTraits(config: AnnotationReader, installation: Installation | undefined) {
  const ignoresHeader = ignoresAddressHeader(config, installation?.version);
  const proxies = globalRows.proxies.read(config).filter(({ header }) => !header || !ignoresHeader);
  const traits = readConfigTraits(config);
  return { proxies, traits: ignoresHeader ? { ...traits, addressHeader: undefined } : traits };
}

/** A ConfigMap that is not known may hold an allow list or a login for every host. */
function guardUnknownConfigUnlessWaived(detail: string, origin: Field, context: LiftContext): Guard[] {
  if (context.reportAndIsWaived(nginxFindings['nginx-config-unknown'], origin, { detail })) return [];
  const name = "the controller's ConfigMap";
  return [{ kind: 'opaque', origin, vocabulary: 'unread', name, value: null, unread: origin }];
}

const classNamed = (name: string, { cluster }: LiftContext) =>
  cluster.bundle.find('networking.k8s.io', 'IngressClass', '', name);

/** The Helm release that made a class. */
export const instanceOf = (className: string, context: LiftContext) =>
  label(classNamed(className, context), 'instance');

/** What the controller's Services say, and what the class and the settings say of its address. */
export function frontOfClass(ofClass: IngressClass, services: ServiceFront, at: Field, context: LiftContext): Front {
  const { internalClasses } = context.settings.of(nginxSettings);
  const className = ofClass.name ?? defaultClass;
  return {
    // The setting replaces the guess from the name.
    className: internalClasses ? undefined : className,
    classOrigin: ofClass.origin,
    exposure: internalClasses?.includes(className)
      ? { value: 'private', origin: ofClass.origin ?? at }
      : services.exposure,
    guards: services.guards,
  };
}

/** `at` is the first Ingress of the class, where findings about the whole controller go. */
export function readController(
  ofClass: IngressClass,
  installations: readonly Installation[],
  at: Field,
  context: LiftContext,
): Controller {
  const settings = context.settings.of(nginxSettings);
  const className = ofClass.name ?? defaultClass;
  const [defined, instance] = [classNamed(className, context), instanceOf(className, context)];
  const installation = installations.length === 1 ? installations[0] : undefined;
  for (const manifest of [defined, installation?.manifest]) if (manifest) context.consult(manifest);
  const flags = installation?.flags;
  const cause = 'It tunes the controller as a whole.';
  for (const { name, origin } of flags?.values() ?? [])
    if (!understoodFlags.test(name))
      context.report(inputFindings['field-not-carried'], origin, { cause, detail: `--${name}` });
  const { data, problem } = findConfig(className, installations, instance, context);
  const unknown = problem ? guardUnknownConfigUnlessWaived(problem, at, context) : [];
  const config = configReader(data, context);
  const paths = (key: string) => commaList(config.field(key)?.text() ?? acmePath);
  const certificate = settings.defaultCertificate ?? flags?.get('default-ssl-certificate')?.value.replace(/^\//, '');
  const services = readServices(installation, instance, context);
  const { proxies, traits } = readProxiesAndTraits(config, installation);
  const front: Front = {
    ...frontOfClass(ofClass, services, at, context),
    guards: [...services.guards, ...proxies, ...unknown],
    isUnseen: !data || !!installation?.release?.missing.length,
    unseenValues: installation?.release?.missing,
  };
  const prefix = flags?.get('annotations-prefix')?.value ?? 'nginx.ingress.kubernetes.io';
  const status = config.read('http-redirect-code', wholeNumber)?.value ?? 308;
  const snippets = readGlobalSnippets(config, installation, !front.isUnseen);
  const controller: Controller = {
    guards: readGlobalGuards(config, installation?.version, snippets.guards),
    snippets,
    front,
    annotationStyle: { ...style, prefix: `${prefix}/` },
    traits,
    upgrade: readUpgrade(config, { withCertificate: true, always: false, keepsSlash: false }),
    redirectStatus: [301, 302, 307].includes(status) ? status : 308,
    hsts: readHsts(config),
    requestHeaders: [realAddress(at), ...headersFrom(config, 'proxy-set-headers')],
    responseHeaders: headersFrom(config, 'add-headers'),
    allowedResponseHeaders: data && commaList(config.text('global-allowed-response-headers')?.value ?? ''),
    allowsOtherNamespaces: !!config.enabled('allow-cross-namespace-resources'),
    noUpgradePaths: paths('no-tls-redirect-locations'),
    noLoginPaths: paths('no-auth-locations'),
    defaultCertificate: certificate ? { kind: 'secret', ...parseObjectName(certificate) } : undefined,
  };
  reportUnreadConfig(config);
  return controller;
}
