// Traefik has a Service and options of its own, so what ingress-nginx's installation gave every host is gone.
import type { LiftContext } from '../../../src/kit/dialect.ts';
import type { Front, Traits } from '../../../src/kit/ir.ts';
import { Field } from '../../../src/kit/manifests.ts';
import { anyOf, isPublished, readService, type ServiceFront } from '../../shared/balancer-service.ts';
import type { IngressClass } from '../../shared/ingress/class.ts';
import { label } from '../../shared/ingress/controller.ts';
import {
  configReader,
  findConfig,
  frontOfClass,
  instanceOf,
  readHsts,
  readProxiesAndTraits,
  understoodFlags,
} from '../controller.ts';
import { readServices } from '../front.ts';
import { defaultClass, defaultController, type Installation } from '../installations.ts';
import { nginxSettings, type ProviderOptions } from '../settings.ts';
import { harmlessKeys } from '../unread.ts';
import { saySo, swapFindings } from './findings.ts';

const unread = swapFindings['swap-controller-unread'];

/** The keys of the ConfigMap that a setting stands for. Once it is given, the comparison shows what still differs. */
const counterparts: readonly (readonly [keys: RegExp, setting: keyof ProviderOptions])[] = [
  [/^global-auth-url$/, 'globalAuthURL'],
  [/^global-allowed-response-headers$/, 'globalAllowedResponseHeaders'],
  [/^allow-cross-namespace-resources$/, 'allowCrossNamespaceResources'],
  [/^proxy-body-size$/, 'proxyBodySize'],
  [/^proxy-connect-timeout$/, 'proxyConnectTimeout'],
  [/^proxy-read-timeout$/, 'proxyReadTimeout'],
  [/^force-ssl-redirect$/, 'redirectsToHttps'],
  [/^hsts(?:$|-)/, 'sameHsts'],
  [
    /^(?:use-(?:forwarded-headers|proxy-protocol)|enable-real-ip|proxy-real-ip-cidr|forwarded-for-header)$/,
    'sameProxies',
  ],
];
const defaults = nginxSettings.parse({}).traefik;

function reportConfig(data: readonly Field[], options: ProviderOptions, context: LiftContext): void {
  for (const field of data) {
    const key = String(field.key);
    const setting = counterparts.find(([keys]) => keys.test(key))?.[1];
    const isOff = /^(?:enable|use|force|allow)-|^hsts$/.test(key) && String(field.shown) === 'false';
    if (isOff || harmlessKeys.test(key) || (setting && `${options[setting]}` !== `${defaults[setting]}`)) continue;
    context.report(unread, field, { detail: setting });
  }
}

function reportFlags({ flags, release }: Installation, options: ProviderOptions, context: LiftContext): void {
  for (const { name, value, origin } of flags.values()) {
    if (name === 'annotations-prefix' && value !== 'nginx.ingress.kubernetes.io') {
      const cause = 'It reads annotations only under nginx.ingress.kubernetes.io.';
      context.report(swapFindings['swap-guard-ignored'], origin, { cause, remedy: 'Copy each one to that prefix.' });
    } else if (name === 'default-ssl-certificate' && !options.defaultCertificate)
      context.report(unread, origin, { detail: 'defaultCertificate' });
    else if (!understoodFlags.test(name)) context.report(unread, origin, { detail: `--${name}` });
  }
  if (release) context.report(swapFindings['swap-class-removed'], Field.root(release.manifest));
}

/** `shouldProcess` in https://github.com/traefik/traefik/blob/v3.7.1/pkg/provider/kubernetes/ingress-nginx/build.go */
export function reportClass({ name, by, controller, origin }: IngressClass, at: Field, context: LiftContext): void {
  const isUsual = by === 'annotation' || !controller ? name === defaultClass : controller === defaultController;
  if (name && !isUsual) context.report(swapFindings['swap-other-class'], origin ?? at, { detail: name });
}

function readOwnServices(old: ServiceFront, context: LiftContext): ServiceFront {
  const own = context.cluster.bundle
    .ofKind('', 'Service')
    .filter((service) => label(service, 'name') === 'traefik' && isPublished(Field.root(service)));
  const limits = [...old.guards, ...(old.exposure?.value === 'private' ? [old.exposure] : [])];
  const remedy = `Give Traefik's Service the same. Add it to the input, or ${saySo('sameService')}`;
  for (const { origin } of own.length === 0 ? limits : [])
    context.report(unread, origin, { cause: 'It limits who can connect.', remedy });
  // Nothing ties one of several Services to the class, so a client may come by any.
  return anyOf(own.map((service) => readService(context.consult(service))));
}

/** What Traefik's Service and entry points do for every router. */
export interface Entrance {
  readonly front: Front;
  readonly traits: Traits;
  /** The value of Strict-Transport-Security. */
  readonly hsts: string | undefined;
}

export function readEntrance(
  ofClass: IngressClass,
  installations: readonly Installation[],
  at: Field,
  context: LiftContext,
): Entrance {
  const options = context.settings.of(nginxSettings).traefik;
  const className = ofClass.name ?? defaultClass;
  const instance = instanceOf(className, context);
  const installation = installations.length === 1 ? installations[0] : undefined;
  const { data = [] } = findConfig(className, installations, instance, context);
  reportConfig(data, options, context);
  if (installation) reportFlags(installation, options, context);
  const config = configReader(
    data.filter(({ key }) => counterparts.some(([keys, name]) => name.startsWith('same') && keys.test(String(key)))),
    context,
  );
  const trusted = options.sameProxies ? readProxiesAndTraits(config, installation) : undefined;
  const old = readServices(installation, instance, context);
  const { exposure, guards } = options.sameService ? old : readOwnServices(old, context);
  return {
    front: frontOfClass(ofClass, { exposure, guards: [...guards, ...(trusted?.proxies ?? [])] }, at, context),
    traits: { addressHeader: trusted?.traits.addressHeader, proxyProtocol: trusted?.traits.proxyProtocol },
    hsts: options.sameHsts ? readHsts(config) : undefined,
  };
}
