// What Traefik settles by the server name, before it reads a request: passthrough, the certificate, the client's own.
// https://github.com/traefik/traefik/blob/v3.7.1/pkg/server/router/tcp/manager.go
import { append, remember, unique } from '../../../src/kit/base.ts';
import type { LiftContext } from '../../../src/kit/dialect.ts';
import {
  type Certificate,
  type Handler,
  type Listener,
  plainHandler,
  type Rule,
  type Site,
  type Traits,
} from '../../../src/kit/ir.ts';
import type { Field } from '../../../src/kit/manifests.ts';
import { anyHost, anyPath, hostSpecificity, parseHost } from '../../../src/kit/matching.ts';
import { resolveBackend } from '../../shared/ingress/backends.ts';
import type { Ingress } from '../../shared/ingress/read.ts';
import { swapFindings } from './findings.ts';
import type { ClientCheck } from './guards.ts';
import { answer } from './middlewares.ts';
import { rulesOfRouter } from './order.ts';
import type { Router } from './routers.ts';

export interface Passthrough {
  readonly ingress: Ingress;
  readonly origin: Field;
  readonly traits: Traits;
}

const wildcardOver = (host: string) => host.replace(/^[^.]*/, '*');
/** The host, and the broader names that take its requests too. */
const namesOver = (host: string) => unique([host, ...(host ? [wildcardOver(host)] : []), '']);

/** Each Ingress has TLS options of its own, and a host whose routers differ in them gets the default ones. */
function clientCheckOf(host: string, routers: readonly Router[], context: LiftContext): ClientCheck | undefined {
  const checks = unique(routers.map(({ owner }) => owner.clientCheck));
  const report = (code: keyof typeof swapFindings, cause: string, remedy: string) => {
    for (const check of checks)
      if (check?.guards.length) context.report(swapFindings[code], check.origin, { cause, remedy });
  };
  if (!host) report('swap-guard-ignored', 'It asks for client certificates by host.', 'Give the rule a host.');
  else if (checks.length > 1)
    report(
      'swap-guard-ignored',
      'It asks for no client certificate on a host that two Ingresses share.',
      "Put all the host's paths into one Ingress.",
    );
  else if (host.startsWith('*'))
    report(
      'swap-not-modelled',
      'Under a wildcard, a client that gives another server name is asked for no certificate.',
      'Name each host.',
    );
  return host && checks.length === 1 ? checks[0] : undefined;
}

/** A host that any router has is not passed through. */
function passthroughRules(
  { ingress, origin: asking, traits }: Passthrough,
  isRouted: (host: string) => boolean,
  context: LiftContext,
): Rule[] {
  return ingress.rules.flatMap(({ origin, host, paths }) => {
    const backend = paths.length > 0 ? paths.find(({ path }) => path === '/')?.backend : ingress.defaultBackend;
    if (!host || backend?.kind !== 'service' || isRouted(host)) {
      const cause = 'Passthrough needs a host that no other Ingress covers, and the path /.';
      context.report(swapFindings['swap-not-served'], asking, { cause, detail: host });
      return [];
    }
    const handler = plainHandler(origin, ingress.app, {
      kind: 'passthrough',
      backends: [resolveBackend(backend, context.cluster, traits)],
    });
    return { match: { host: parseHost(host, 'one-label'), path: anyPath, conditions: [] }, handler };
  });
}

/** Traefik pools the certificates of all Ingresses, and picks by the names in them. This goes by `tls.hosts`. */
function sitesOf(ingresses: readonly Ingress[], routers: readonly Router[], fallback: Certificate): Site[] {
  const pool = new Map<string, Site>();
  const add = (name: string, site: Omit<Site, 'host'>) =>
    remember(pool, name, () => ({ ...site, host: parseHost(name, 'one-label') }));
  for (const { tls, app, rules } of ingresses) {
    for (const { origin, hosts, secretName: name } of tls) {
      const covered = hosts.length > 0 ? hosts : rules.flatMap(({ host }) => host ?? []);
      for (const host of covered)
        if (name)
          add(host, {
            certificates: [{ kind: 'secret', namespace: app.namespace, name }],
            origin,
            app,
            isFallback: true,
          });
    }
  }
  const pooled = (host = '') => pool.get(host) ?? pool.get(wildcardOver(host));
  const own = new Map<string, Site>();
  for (const { hosts, owner } of routers.filter(({ owner }) => owner.ingress.tls.length > 0)) {
    for (const host of hosts.filter(Boolean)) {
      // An alias and a twin are taken to be in the main host's certificate, as under ingress-nginx.
      const isExtra =
        owner.aliases.includes(host) ||
        (!!owner.wwwRedirect && !owner.ingress.rules.some((rule) => rule.host === host));
      const site = pooled(host) ?? (isExtra ? pooled(owner.ingress.rules[0]?.host) : undefined);
      own.set(host, { certificates: [fallback], ...site, host: parseHost(host, 'one-label'), isFallback: false });
    }
  }
  return [...own.values(), ...pool.values(), { host: anyHost, certificates: [fallback], isFallback: true }];
}

export interface Secured {
  /** In order. */
  readonly routers: readonly Router[];
  readonly passthroughs: readonly Passthrough[];
  readonly defaultCertificate: Certificate;
}

export function httpsListener({ routers, passthroughs, defaultCertificate }: Secured, context: LiftContext): Listener {
  const byHost = new Map<string, Router[]>();
  for (const router of routers) for (const host of router.hosts) append(byHost, host, router);
  const checks = new Map(Array.from(byHost, ([host, own]) => [host, clientCheckOf(host, own, context)]));
  const positions = new Map(routers.map((router, position) => [router, position]));
  const checked = new Map<ClientCheck, Map<Handler, Handler>>();
  const rulesAt = (host: string, router: Router): Rule[] => {
    const [check, rules] = [checks.get(host), rulesOfRouter({ ...router, hosts: [host] }, 'https')];
    if (!check) return rules;
    const handlers = remember(checked, check, () => new Map<Handler, Handler>());
    const guarded = (handler: Handler) =>
      remember(handlers, handler, () => ({
        ...handler,
        guards: [...check.guards, ...handler.guards],
        requestHeaders: handler.requestHeaders.map(
          (edit) =>
            (check.headers?.http.includes(edit) && check.headers.https.find(({ name }) => name === edit.name)) || edit,
        ),
      }));
    return rules.map((rule) => ({ ...rule, handler: guarded(rule.handler) }));
  };
  // A broader router that takes a request has the client check of the request's host, not its own.
  const apart = [...byHost.keys()]
    .filter(Boolean)
    .filter((host) => namesOver(host).some((name) => checks.get(name)))
    .sort((a, b) => hostSpecificity(parseHost(b, 'one-label')) - hostSpecificity(parseHost(a, 'one-label')));
  // The handshake fails before Traefik finds that no router matches.
  const unmatchedAt = (host: string) =>
    (byHost.get(host) ?? []).slice(0, 1).flatMap((router) => {
      const https = [{ path: anyPath, handler: answer(router, { kind: 'no-route' }) }];
      return rulesAt(host, { ...router, https });
    });
  const allAt = (host: string) =>
    namesOver(host)
      .flatMap((name) => byHost.get(name) ?? [])
      .sort((a, b) => (positions.get(a) ?? 0) - (positions.get(b) ?? 0))
      .flatMap((router) => rulesAt(host, router));
  const isRouted = (host: string) => byHost.has(host) || byHost.has(wildcardOver(host));
  const isApart = new Set(apart);
  const rules = [
    ...passthroughs.flatMap((passthrough) => passthroughRules(passthrough, isRouted, context)),
    ...apart.flatMap((host) => [...allAt(host), ...unmatchedAt(host)]),
    ...routers.flatMap((router) => router.hosts.flatMap((host) => (isApart.has(host) ? [] : rulesAt(host, router)))),
  ];
  const ingresses = unique([
    ...routers.map(({ owner }) => owner.ingress),
    ...passthroughs.map(({ ingress }) => ingress),
  ]);
  return {
    port: 443,
    scheme: 'https',
    rules,
    sites: sitesOf(ingresses, routers, defaultCertificate),
    hasPlaceholder: true,
  };
}
