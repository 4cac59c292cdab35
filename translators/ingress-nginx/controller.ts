// One installation of the controller: what its flags and its ConfigMap change for every Ingress of its class.

import type { LiftContext } from '../../src/dialect/lift-context.ts';
import type { Guard } from '../../src/ir/guards.ts';
import type { HeaderEdit } from '../../src/ir/headers.ts';
import type { Certificate } from '../../src/ir/model.ts';
import type { Traits } from '../../src/ir/traits.ts';
import type { Bundle } from '../../src/manifests/bundle.ts';
import { type Field, peek } from '../../src/manifests/field.ts';
import { type Manifest, parseObjectName, qualifiedName } from '../../src/manifests/manifest.ts';
import { commaList } from '../../src/text.ts';
import { nginxFindings } from './findings.ts';
import { type GlobalGuards, readGlobalGuards } from './guards.ts';
import { headersFrom } from './headers.ts';
import { Options, wholeNumber } from './options.ts';
import { readUpgrade, type Upgrade } from './redirects.ts';
import { nginxSettings } from './settings.ts';
import { defaultTraits, readProxyTraits } from './traits.ts';
import { reportUnreadConfig } from './unread.ts';

export interface Controller {
  readonly guards: GlobalGuards;
  /** On every rule, when the class has no public address. */
  readonly privateNetwork: Guard | undefined;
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

/** The command-line flags of each controller in the input. */
function controllerFlags(bundle: Bundle): Map<string, string>[] {
  const flagsOf = (object: Field) =>
    object
      .at('spec', 'template', 'spec', 'containers')
      .items()
      .map((container) => [...container.get('command').strings(), ...container.get('args').strings()])
      .filter((words) => words.includes('/nginx-ingress-controller'))
      .map((words) => {
        const flags = words.map((word) => word.replace('$(POD_NAMESPACE)', object.manifest.namespace).split('='));
        return new Map(flags.map(([name = '', value = '']) => [name, value.replace(/^\//, '')]));
      });
  return ['Deployment', 'DaemonSet']
    .flatMap((kind) => bundle.ofKind('apps', kind))
    .flatMap((workload) => peek(workload, flagsOf) ?? []);
}

function label(manifest: Manifest | undefined, name: string): string | undefined {
  return manifest && peek(manifest, (object) => object.at('metadata', 'labels', `app.kubernetes.io/${name}`).text());
}

/** The ConfigMaps that look like the one which the project's manifests or chart install for this class. */
function likelyConfigMaps(className: string, bundle: Bundle): Manifest[] {
  const release = label(bundle.find('networking.k8s.io', 'IngressClass', '', className), 'instance');
  return bundle.ofKind('', 'ConfigMap').filter((manifest) => {
    const isNamed =
      /(?:ingress-nginx|nginx-ingress)(?:.*-)?controller$|^nginx-configuration$/.test(manifest.name) ||
      (manifest.name.endsWith('-controller') && label(manifest, 'name') === 'ingress-nginx');
    return isNamed && (!release || (label(manifest, 'instance') ?? release) === release);
  });
}

/** The members of the ConfigMap's `data`; nothing if the input lacks it. */
function findConfig(className: string, flagged: string | undefined, at: Field, context: LiftContext) {
  const { bundle } = context.cluster;
  const { configMaps } = context.settings.of(nginxSettings);
  const chosen = Object.hasOwn(configMaps, className) ? configMaps[className] : undefined;
  const { namespace, name } = parseObjectName(chosen ?? flagged ?? '');
  const found = name
    ? [bundle.find('', 'ConfigMap', namespace, name) ?? []].flat()
    : likelyConfigMaps(className, bundle);
  const readData = (object: Field) => {
    // Read on a copy first, so that a value which is not text fails here.
    const isText = peek(object.manifest, (copy) => copy.get('data').stringMap());
    return isText && object.get('data').members();
  };
  const data = found[0] && peek(found[0], readData);
  if (found.length > 1 || (!data && (name || found[0]))) {
    const detail =
      found.length > 1 ? found.map(qualifiedName).join(' or ') : `${name || found[0]?.name} is not readable`;
    context.report(nginxFindings['nginx-config-unknown'], at, { detail });
  }
  return data;
}

function readHsts(config: Options): string | undefined {
  const parts = [
    `max-age=${config.read('hsts-max-age', wholeNumber)?.value ?? 31_536_000}`,
    config.flag('hsts-include-subdomains')?.value !== false && 'includeSubDomains',
    config.enabled('hsts-preload') && 'preload',
  ];
  return config.flag('hsts')?.value === false ? undefined : parts.filter(Boolean).join('; ');
}

/** `at` is the first Ingress of the class, where findings about the whole controller go. */
export function readController(className: string, at: Field, context: LiftContext): Controller {
  const settings = context.settings.of(nginxSettings);
  const flags = controllerFlags(context.cluster.bundle).find(
    (held) => (held.get('--ingress-class') ?? 'nginx') === className,
  );
  const data = findConfig(className, flags?.get('--configmap'), at, context);
  const config = new Options(data ?? [], '', context);
  const paths = (key: string) => commaList(config.field(key)?.text() ?? acmePath);
  const certificate = settings.defaultCertificate ?? flags?.get('--default-ssl-certificate');
  const isInternal = settings.internalClasses?.includes(className) ?? /internal|private/.test(className);
  const status = config.read('http-redirect-code', wholeNumber)?.value ?? 308;
  const controller: Controller = {
    guards: readGlobalGuards(config),
    privateNetwork: isInternal ? { kind: 'private-network', origin: at } : undefined,
    traits: readProxyTraits(config, defaultTraits),
    upgrade: readUpgrade(config, { withCertificate: true, always: false, keepsSlash: false }),
    redirectStatus: [301, 302, 307].includes(status) ? status : 308,
    hsts: readHsts(config),
    requestHeaders: headersFrom(config, 'proxy-set-headers', context.cluster),
    responseHeaders: headersFrom(config, 'add-headers', context.cluster),
    allowedResponseHeaders: data && commaList(config.text('global-allowed-response-headers')?.value ?? ''),
    allowsOtherNamespaces: !!config.enabled('allow-cross-namespace-resources'),
    noUpgradePaths: paths('no-tls-redirect-locations'),
    noLoginPaths: paths('no-auth-locations'),
    defaultCertificate: certificate ? { kind: 'secret', ...parseObjectName(certificate) } : undefined,
  };
  reportUnreadConfig(config);
  return controller;
}
