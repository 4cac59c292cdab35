// The routers that Traefik makes of one rule of an HTTPRoute, a GRPCRoute or a TLSRoute.
// https://github.com/traefik/traefik/tree/v3.7.1/pkg/provider/kubernetes/gateway

import { asObject, memberOf } from '../../../src/kit/base.ts';
import { inputFindings } from '../../../src/kit/dialect.ts';
import { type Backend, backendsOf, encloses, type Guard, type HeaderEdit, type Redirect } from '../../../src/kit/ir.ts';
import type { Field } from '../../../src/kit/manifests.ts';
import {
  encodedPath,
  type HostMatch,
  hostText,
  intersectHosts,
  parseHost,
  patternProblem,
  type Rewrite,
} from '../../../src/kit/matching.ts';
import { currentAppProtocol } from '../../shared/gateway/emit/write-services.ts';
import type { InputListener } from '../../shared/gateway/hooks.ts';
import type { RuleMatch } from '../../shared/gateway/lift/read-matches.ts';
import { h2c, type Route, type RouteRule } from '../../shared/gateway/lift/read-routes.ts';
import { group, looksSecure } from '../api.ts';
import type { EntryPoint } from '../controller/installation.ts';
import { refused, type Step } from '../middlewares/step.ts';
import { hostLength, matchPriority } from '../priorities.ts';
import { hasDecodedEscape, patternAsSent, wholePattern } from '../rules/patterns.ts';
import { lengthOf } from '../rules/read.ts';
import { everything, pathsOf, type Term } from '../rules/terms.ts';
import { defaultTraits } from '../services.ts';
import { Backends, type Pool, weighted } from './backends.ts';
import type { Scope } from './objects.ts';
import { actionOf, type Router } from './router.ts';
import { readReach } from './transports.ts';

/** Traefik anchors no regex, and compares a literal path with the decoded request. */
function termsOfMatch({ path, conditions, field }: RuleMatch, hosts: readonly HostMatch[]): Term[] {
  const tests = conditions.map((test) => (test.regex ? { ...test, value: wholePattern(test.value) } : test));
  const pattern = field.manifest.kind === 'GRPCRoute' ? callPattern(field) : path.kind === 'regex' && path.value;
  const paths = pattern ? pathsOf(wholePattern(pattern)) : hasDecodedEscape(path.value) ? [] : [path];
  return hosts.flatMap((host) =>
    paths.map((one) => ({
      match: { host, path: one, conditions: tests },
      except: [],
      namesHost: host.kind === 'exact',
    })),
  );
}

/** A gRPC service and method are put into a regex as they are, whatever the type of the match. */
function callPattern(match: Field): string | false {
  const call = match.get('method');
  return call.present && `/${call.get('service').string() || '[^/]+'}/${call.get('method').string() || '[^/]+'}`;
}

function callPriority({ field, conditions }: RuleMatch): number {
  const pattern = callPattern(field);
  const headers = conditions.map(
    ({ name, value, regex }) => `Header${regex ? 'Regexp' : ''}(${JSON.stringify(name)},${JSON.stringify(value)})`,
  );
  return lengthOf([pattern ? `PathRegexp(${JSON.stringify(pattern)})` : 'PathPrefix("/")', ...headers].join(' && '));
}

function rewriteStep(rewrite: Rewrite | undefined, origin: Field, redirect?: Redirect): Step {
  // It takes the new path for decoded text, and joins a new prefix to the decoded rest.
  const own =
    rewrite?.kind === 'prefix'
      ? { ...rewrite, insert: encodedPath(rewrite.insert), decodesRest: true, encodesAnew: true }
      : rewrite?.kind === 'full'
        ? { ...rewrite, path: encodedPath(rewrite.path) }
        : rewrite;
  const otherwise: Guard = { kind: 'opaque', origin, vocabulary: 'unreadable', name: 'second rewrite', value: null };
  return {
    otherwise,
    route: (piece) =>
      piece.rewrite && own?.kind === 'prefix' ? undefined : [{ ...piece, rewrite: own ?? piece.rewrite, redirect }],
  };
}

/** The filters take effect in their order, and Traefik's own middlewares among them. */
function stepsOf({ field, filters, handler }: RouteRule, rewrite: Rewrite | undefined, scope: Scope): Step[] {
  const listed = field.get('filters').items();
  const typeOf = (filter: Field) => filter.get('type').string() ?? '';
  const urlStep = (origin: Field): Step => {
    const { redirect, host } = filters;
    if (redirect && redirect.status > 302) return refused(origin, 'Traefik redirects only with status 301 or 302.');
    return { ...rewriteStep(filters.path && rewrite, origin, redirect), host };
  };
  const changesUrl = (filter: Field) => /^(?:URLRewrite|RequestRedirect)$/.test(typeOf(filter));
  const steps = listed.flatMap((filter): Step | Step[] => {
    const named = filter.get('extensionRef');
    const within = (edits: readonly HeaderEdit[]) => edits.filter(({ origin }) => encloses(filter, origin));
    if (changesUrl(filter)) return urlStep(filter);
    if (!isMiddlewareFilter(filter))
      return { requestHeaders: within(handler.requestHeaders), responseHeaders: within(handler.responseHeaders) };
    const reference = { origin: filter, name: named.get('name').string() ?? '', namespace: field.manifest.namespace };
    return scope.middlewares.stepsOf([reference], scope);
  });
  // Those of a rule's only backend.
  return !listed.some(changesUrl) && (filters.redirect ?? filters.path ?? filters.host)
    ? [...steps, urlStep(field)]
    : steps;
}

export function isMiddlewareFilter(filter: Field): boolean {
  const { group: named, kind } = asObject(asObject(filter.shown).extensionRef);
  return named === group && kind === 'Middleware' && !filter.path.includes('backendRefs');
}

const appProtocols: Record<string, string> = {
  http: 'http',
  'kubernetes.io/ws': 'http',
  https: 'https',
  'kubernetes.io/wss': 'https',
  [h2c]: 'h2c',
};

/** The scheme that the Gateway provider takes from a Service port; nothing if it refuses the port. */
export function schemeOfPort(backend: Backend): string | undefined {
  const appProtocol = currentAppProtocol(backend)?.toLowerCase();
  return appProtocol ? memberOf(appProtocols, appProtocol) : looksSecure(backend) ? 'https' : 'http';
}

function poolOf(backend: Backend, reference: Field | undefined, scope: Scope): Pool {
  if (!reference) return { backends: [backend], steps: [] };
  if (reference.get('kind').string() === 'TraefikService' && !backend.broken)
    return new Backends(scope).ofTraefikService({
      origin: reference,
      name: backend.name,
      namespace: backend.namespace,
    });
  const { kind } = reference.manifest;
  if (kind === 'TLSRoute')
    return { backends: [{ ...backend, traits: { affinity: defaultTraits.affinity } }], steps: [] };
  const scheme = kind === 'GRPCRoute' && !currentAppProtocol(backend) ? 'h2c' : schemeOfPort(backend);
  const policy = kind === 'HTTPRoute' ? backend.tls : undefined;
  // It checks the policy's hostname, and ignores subjectAltNames.
  const named =
    policy?.verify && policy.serverName
      ? { ...policy, verify: { ...policy.verify, names: [policy.serverName] } }
      : policy;
  const usual = named ? undefined : readReach(backend, reference, scheme ?? 'http', undefined, scope);
  const [tls, extras] = [named ?? usual?.tls, [...backend.extras, ...(usual?.extras ?? [])]];
  const broken = backend.broken ?? (scheme || policy ? undefined : 'Traefik does not know its appProtocol');
  return { backends: [{ ...backend, tls, extras, broken, weight: 1, traits: defaultTraits }], steps: [] };
}

function destinationOf({ field, handler }: RouteRule, scope: Scope): Pool {
  const references = field.get('backendRefs').items();
  const shares = backendsOf(handler.action).map((backend) => {
    const reference = references.find((one) => one === backend.origin);
    const pool = poolOf({ ...backend, weight: 1 }, reference, scope);
    return [pool, backend.weight] as const;
  });
  return weighted(shares);
}

export function routersOf(
  rule: RouteRule,
  route: Route,
  listener: InputListener,
  entryPoint: EntryPoint,
  scope: Scope,
): Router[] {
  const { field: origin, handler } = rule;
  const { kind } = origin.manifest;
  const written = route.hosts.length > 0 ? route.hosts : [listener.host];
  const hosts = written.flatMap((host) => intersectHosts(host, listener.host) ?? []);
  const longest = Math.max(0, ...hosts.map(hostLength));
  const pool = destinationOf(rule, scope);
  const common = {
    ...{ ...handler, origin, scope, provider: 'gateway' as const, via: listener.name, entryPoints: [entryPoint] },
    tls: listener.scheme === 'https' ? { origin } : undefined,
    action: actionOf(pool, kind === 'TLSRoute' ? 'passthrough' : 'forward'),
  };
  if (kind === 'TLSRoute') {
    const terms = hosts.map(
      (host): Term => ({ match: { ...everything, host: parseHost(hostText(host), 'one-label') }, except: [] }),
    );
    const priority = Math.max(0, ...hosts.map((host) => hostLength(host) - Number(host.kind === 'many-labels')));
    return [
      { ...common, action: { kind: 'passthrough', backends: pool.backends }, terms, priority, steps: pool.steps },
    ];
  }
  const fromEnd = route.rules.length - Number(typeof origin.key === 'number' ? origin.key : 0);
  return rule.matches.map((match): Router => {
    const priority =
      longest + (kind === 'GRPCRoute' ? callPriority(match) : matchPriority(match, match.spelling) + fromEnd);
    // A filter that Traefik lacks replaces all the others with status 500.
    const steps = handler.action.kind === 'error' ? [] : [...stepsOf(rule, match.rewrite, scope), ...pool.steps];
    const patterns = [
      ...(match.path.kind === 'regex' ? [match.path] : []),
      ...match.conditions.filter(({ regex }) => regex),
    ];
    const detail = patterns
      .map(({ value }) => patternProblem(value) ?? patternProblem(patternAsSent(wholePattern(value))))
      .find(Boolean);
    if (!detail) return { ...common, priority, steps, terms: termsOfMatch(match, hosts) };
    scope.context.report(inputFindings['regex-unreadable'], match.field, { detail });
    const terms = hosts.map((host) => ({ match: { ...everything, host }, except: [] }));
    return { ...common, priority, steps, terms, isUnmodelled: true };
  });
}
