// The gateway's listeners, each with its path map, as AGIC merges them from Ingresses in the order of their names.
// https://github.com/Azure/application-gateway-kubernetes-ingress/blob/1.9.8/pkg/appgw/requestroutingrules.go
import { remember, unique } from '../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../src/kit/dialect.ts';
import { defaultPorts, type Scheme } from '../../src/kit/ir.ts';
import { type Field, qualifiedName } from '../../src/kit/manifests.ts';
import type { BackendReference } from '../shared/ingress/backends.ts';
import type { IngressPath, IngressRule } from '../shared/ingress/read.ts';
import type { AnnotatedIngress } from './annotated.ts';
import { acceptedListeners } from './conflicts.ts';
import { isCatchAll, patternOf } from './paths.ts';
import type { RewriteSet } from './rewrites.ts';
import type { Served } from './tls.ts';

/** A path of an Ingress, or its default backend. */
export interface Entry {
  readonly ingress: AnnotatedIngress;
  readonly origin: Field;
  readonly backend: BackendReference;
  readonly listed?: IngressPath;
}

/** One rule of an Ingress, on one listener. */
interface Request {
  readonly ingress: AnnotatedIngress;
  readonly rule: IngressRule;
  readonly names: readonly string[];
  readonly port: number;
  readonly site: Served | undefined;
}

export interface GatewayListener {
  /** None for a basic listener, which takes any host. */
  readonly names: readonly string[];
  readonly port: number;
  scheme: Scheme;
  site?: Served;
  /** The last Ingress that asks for it, which decides its certificate, SSL profile, WAF policy and priority. */
  owner: AnnotatedIngress;
  hasOwnersWaf: boolean;
  readonly ingresses: Set<AnnotatedIngress>;
  /** By pattern, in order. */
  readonly paths: Map<string, Entry>;
  fallback?: Entry;
  fallbackRewrites?: RewriteSet;
  /** The Ingresses whose paths lead to HTTPS. The first one's redirect is also the default. */
  readonly redirecting: Set<AnnotatedIngress>;
}

export const mostNames = 5;

const keyOf = (port: number, names: readonly string[]) => [port, ...names].join(' ');

function namesOf({ host }: IngressRule, { furtherHosts, options }: AnnotatedIngress): string[] {
  const names = unique([...(host ? [host] : []), ...(furtherHosts?.value ?? [])]);
  if (furtherHosts && names.length > mostNames)
    options.ignored(furtherHosts.origin, 'A listener takes five host names.', names.slice(mostNames).join(', '));
  return names.slice(0, mostNames);
}

/** A host with a certificate gets plain HTTP only to be redirected. A listener is known by its port, not its protocol. */
function requestsOf(ingress: AnnotatedIngress): Request[] {
  const { port, redirect, certificates, options } = ingress;
  return ingress.rules.flatMap((rule) => {
    const [names, site] = [namesOf(rule, ingress), certificates.get(rule.host)];
    const on = (served?: Served) => {
      return { ingress, rule, names, site: served, port: port?.value ?? defaultPorts[served ? 'https' : 'http'] };
    };
    if (!site || !redirect) return on(site);
    if (!port) return [on(site), on()];
    options.ignored(redirect, 'With override-frontend-port, the HTTP listener replaces the HTTPS one on that port.');
    return on();
  });
}

function addPaths({ ingress, rule }: Request, listener: GatewayListener): void {
  const entryOf = (listed: IngressPath) => ({ ingress, listed, origin: listed.origin, backend: listed.backend });
  for (const listed of rule.paths.filter((one) => !isCatchAll(one)))
    remember(listener.paths, patternOf(listed), () => entryOf(listed));
  const [catchAll, backend] = [rule.paths.findLast(isCatchAll), ingress.defaultBackend];
  const fallback = catchAll ? entryOf(catchAll) : backend && { ingress, origin: backend.origin, backend };
  if (!fallback) return;
  listener.fallback = fallback;
  listener.fallbackRewrites = ingress.rewrites ?? listener.fallbackRewrites;
}

function emptyListener(owner: AnnotatedIngress, port: number, names: readonly string[]): GatewayListener {
  const held = { ingresses: new Set([owner]), paths: new Map(), redirecting: new Set<AnnotatedIngress>() };
  return { names, port, scheme: 'http', owner, hasOwnersWaf: true, ...held };
}

function configure({ ingress, rule, site }: Request, listener: GatewayListener): void {
  listener.scheme = site ? 'https' : 'http';
  listener.site = site;
  listener.owner = ingress;
  listener.hasOwnersWaf = rule.paths.some(isCatchAll);
  listener.ingresses.add(ingress);
}

function nameOf(site: Served | undefined) {
  const held = site?.certificates[0];
  return held?.kind === 'secret' ? qualifiedName(held) : held?.kind === 'managed' && held.extra.value;
}

/** What an Ingress asks of a listener, and does not get. */
function reportOverridden({ ingress, rule, site }: Request, listener: GatewayListener): void {
  const { options, sslProfile, wafPolicy, priority } = ingress;
  const { owner } = listener;
  const lose = (origin: Field) =>
    options.ignored(
      origin,
      'The last rule for a host, by the names of their Ingresses, sets up its listener.',
      `Ingress ${owner.app.name} wins`,
    );
  if (site && sslProfile && sslProfile.value !== owner.sslProfile?.value) lose(sslProfile.origin);
  if (sslProfile && ingress.certificates.size === 0) options.ignored(sslProfile.origin, 'The Ingress has no HTTPS.');
  if (priority && priority.value !== owner.priority?.value) lose(priority.origin);
  const isProtected = listener.hasOwnersWaf && wafPolicy?.value === owner.wafPolicy?.value;
  if (wafPolicy && rule.paths.some(isCatchAll) && !isProtected) lose(wafPolicy.origin);
  if (site && nameOf(site) !== nameOf(listener.site)) lose(site.origin);
}

function reportUnserved(
  ingresses: readonly AnnotatedIngress[],
  listeners: readonly GatewayListener[],
  context: LiftContext,
) {
  const entries = listeners.flatMap(({ paths, fallback, redirecting }) => {
    const isRedirected = fallback && redirecting.size > 0 && !redirecting.has(fallback.ingress);
    return [...paths.values(), ...(fallback && !isRedirected ? [fallback] : [])];
  });
  const served = new Set(entries.map(({ origin }) => origin));
  for (const { paths, defaultBackend } of ingresses)
    for (const { origin } of [...paths, ...(defaultBackend ? [defaultBackend] : [])])
      if (!served.has(origin))
        context.report(inputFindings['rule-shadowed'], origin, {
          detail: 'of equal paths the first wins, and of defaults the last, by the names of their Ingresses',
        });
}

/** `ingresses` are those of one frontend, sorted. `isAlone`: the gateway has no rules on another. */
export function buildListeners(
  ingresses: readonly AnnotatedIngress[],
  isAlone: boolean,
  context: LiftContext,
): GatewayListener[] {
  const byKey = new Map<string, GatewayListener>();
  const requests = new Map(
    ingresses.map((ingress) => {
      const own = requestsOf(ingress).map((request) => {
        const { port, names } = request;
        const listener = remember(byKey, keyOf(port, names), () => emptyListener(ingress, port, names));
        configure(request, listener);
        return { request, listener };
      });
      return [ingress, own] as const;
    }),
  );
  const first = ingresses.find(({ wafPolicy }) => wafPolicy) ?? ingresses[0];
  if (first && isAlone && byKey.size === 0) byKey.set(keyOf(80, []), emptyListener(first, 80, []));
  for (const [ingress, own] of requests) {
    const { redirect, defaultBackend: backend, wafPolicy, options } = ingress;
    const basic = byKey.get(keyOf(80, []));
    // An Ingress with no rules makes no listener. It replaces all that the basic one on port 80 has so far.
    if (own.length === 0 && backend && basic) {
      basic.paths.clear();
      basic.redirecting.clear();
      Object.assign(basic, { fallback: { ingress, origin: backend.origin, backend }, fallbackRewrites: undefined });
    }
    if (own.length === 0 && wafPolicy && wafPolicy.value !== (basic?.hasOwnersWaf && basic.owner.wafPolicy?.value))
      options.ignored(wafPolicy.origin, 'An Ingress with no rules guards a listener only if none has rules.');
    for (const { request, listener } of own) {
      addPaths(request, listener);
      reportOverridden(request, listener);
      if (!redirect || listener.scheme !== 'http') continue;
      const secure = byKey.get(keyOf(443, request.names));
      if (secure?.site && secure.owner.redirect) listener.redirecting.add(ingress);
      else if (secure?.site)
        options.ignored(redirect, 'The last Ingress for the host, by name, lacks it, so plain HTTP is served.');
      else
        options.ignored(
          redirect,
          'A host has no HTTPS listener on port 443, so plain HTTP is served.',
          request.names[0],
        );
    }
  }
  const listeners = [...byKey.values()];
  reportUnserved(ingresses, listeners, context);
  return acceptedListeners(listeners, context);
}
