// How the guards of an Ingress and of the ConfigMap combine. NGINX checks them at different moments, so they are kept
// apart until a location's action is known: https://github.com/kubernetes/ingress-nginx/blob/controller-v1.15.1/rootfs/etc/nginx/template/nginx.tmpl
import { type AnnotationReader, goBoolean } from '../../src/kit/annotations.ts';
import { type Guard, guardKey, type HeaderEdit, type Origin, type Scheme, type Traits } from '../../src/kit/ir.ts';
import type { Field } from '../../src/kit/manifests.ts';
import type { IngressAnnotations } from './annotations.ts';
import { opaque, opaqueFlag, present, type WrittenGuard } from './guard-readers.ts';
import { clientHeaders } from './headers.ts';
import { globalRows, guardRows } from './table.ts';
import { isSince, type Version } from './version.ts';

export interface GlobalGuards {
  readonly allowList: Guard | undefined;
  readonly denyList: Guard | undefined;
  /** NGINX inherits these only into a location that has no list of its own. */
  readonly blockList: Guard | undefined;
  readonly login: readonly Guard[];
  readonly signInUrl: Traits['signInUrl'];
  readonly firewall: Guard | undefined;
  readonly early: readonly Guard[];
}

export interface Guards {
  /** Snippets and the firewall, which may refuse a request before a redirect is sent. */
  readonly early: readonly Guard[];
  /** Everything that a forwarded request must pass, `early` included. */
  readonly all: readonly Guard[];
  /** The same, for the locations that the controller exempts from authentication. */
  readonly withoutLogin: readonly Guard[];
  /** The last list that the controller writes into the location. */
  readonly ownList: 'allow' | 'deny' | undefined;
  /** For every path of the Ingress's hosts, whichever Ingress has the path. */
  readonly clientCertificate: readonly WrittenGuard[];
  /** What tells the backend of that certificate. */
  readonly clientHeaders: Record<Scheme, readonly HeaderEdit[]> | undefined;
  /** That of the login which applies. */
  readonly signInUrl: Traits['signInUrl'];
  /** Basic and digest credentials are not passed on. */
  readonly hidesAuthorization: Origin | undefined;
}

const rawConfig = ['block-user-agents', 'block-referers'];

/** 1.12 removed Lua plugins: https://github.com/kubernetes/ingress-nginx/blob/controller-v1.15.1/changelog/controller-1.12.0-beta.0.md */
function readPlugins(config: AnnotationReader, version: Version | undefined): Guard | undefined {
  const option = config.text('plugins');
  if (!option || !isSince(version, 1, 12)) return opaque(option);
  return config.ignored(option.origin, 'Since 1.12 the controller loads no plugins, so these guard nothing today.');
}

export function readGlobalGuards(
  config: AnnotationReader,
  version: Version | undefined,
  snippets: readonly Guard[],
): GlobalGuards {
  return {
    allowList: globalRows.allowList.read(config),
    denyList: globalRows.denyList.read(config),
    blockList: globalRows.blockList.read(config),
    login: globalRows.login.read(config),
    signInUrl: globalRows.signIn.read(config),
    firewall: opaqueFlag(config, 'enable-modsecurity'),
    early: present(...rawConfig.map((name) => opaque(config.text(name))), readPlugins(config, version), ...snippets),
  };
}

/** `satisfy: any` */
export const anyOfChecks = (origin: Field, checks: readonly Guard[]) =>
  opaque({ origin, value: checks.map(guardKey).join('\n') });

export function readGuards(options: IngressAnnotations, global: GlobalGuards, unknown: () => readonly Guard[]): Guards {
  const denyList = guardRows.denyList.read(options) ?? global.denyList;
  const allowList = guardRows.allowList.read(options) ?? global.allowList;
  const lists = present(denyList, allowList);
  const ownList = allowList ? 'allow' : denyList && 'deny';
  const address = lists.length > 0 ? lists : present(global.blockList);
  const password = guardRows.password.read(options);
  const own = guardRows.login.read(options);
  const inherits = options.read('enable-global-auth', goBoolean)?.value !== false;
  const external = own.length === 0 && inherits ? global.login : own;
  const signInUrl = external === own ? guardRows.signIn.read(options) : global.signInUrl;
  const rates = present(guardRows.perSecond.read(options), guardRows.perMinute.read(options));
  const clientCertificate = guardRows.clientCertificate.read(options);
  const [check] = clientCertificate;
  const headers = check && clientHeaders(options, check.origin, check.kind === 'client-certificate');
  const satisfy = options.text('satisfy');
  const isEither =
    satisfy?.value === 'any' && [address.length > 0, !!password, external.length > 0].filter(Boolean).length > 1;
  if (satisfy && satisfy.value !== 'all' && !isEither)
    options.ignored(satisfy.origin, 'It takes the word any, and two kinds of guard to choose between.');
  const checks = present(...address, password, ...external);
  const early = present(
    ...global.early,
    options.text('enable-modsecurity') ? opaqueFlag(options, 'enable-modsecurity') : global.firewall,
    opaqueFlag(options, 'enable-owasp-core-rules'),
    opaque(options.text('modsecurity-snippet')),
    ...unknown(),
  );
  const passed = isEither ? present(anyOfChecks(satisfy.origin, checks)) : checks;
  const all = [...early, ...rates, ...passed];
  const withoutLogin = [...early, ...rates, ...address];
  return {
    early,
    all,
    withoutLogin,
    ownList,
    clientCertificate,
    clientHeaders: headers,
    signInUrl,
    hidesAuthorization: password?.origin,
  };
}
