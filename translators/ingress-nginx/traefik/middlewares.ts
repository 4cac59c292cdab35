// What one router does with a request, in the order of its middlewares: app-root, redirect, password, allow list,
// rewrite, rate limits, snippets, and the external login last.
// https://github.com/traefik/traefik/blob/v3.7.1/pkg/provider/kubernetes/ingress-nginx/translator.go
import { type Action, type Guard, type Handler, plainHandler, type Redirect, type Rule } from '../../../src/kit/ir.ts';
import type { Field } from '../../../src/kit/manifests.ts';
import {
  anyHost,
  type Condition,
  literalPath,
  matchesOverlap,
  type PathMatch,
  type PathRule,
  pathContains,
  pathMatches,
} from '../../../src/kit/matching.ts';
import { type BackendReference, resolveBackend } from '../../shared/ingress/backends.ts';
import { present } from '../guard-readers.ts';
import { realAddress } from '../headers.ts';
import { fixedRewrite } from '../paths.ts';
import type { Detour } from '../redirects.ts';
import { refusal, refusesAll } from '../snippets/host.ts';
import type { ProviderIngress } from './ingress.ts';
import { effectOf, type ProviderSnippet, type SnippetLocation } from './snippets.ts';

/** A rule without its host. */
export interface Step extends Pick<Rule, 'rewrite' | 'handler'> {
  readonly path: PathMatch;
  readonly conditions?: readonly Condition[];
}

export interface Chain {
  readonly owner: ProviderIngress;
  readonly origin: Field;
  /** The rewrite, unless its target is the path itself. */
  readonly detour: Detour | undefined;
  readonly serverSnippet: ProviderSnippet | undefined;
  readonly shares: readonly (readonly [BackendReference, number])[];
}

export function answer(
  { owner, origin }: Pick<Chain, 'owner' | 'origin'>,
  action: Action,
  guards: readonly Guard[] = [],
): Handler {
  return { ...plainHandler(origin, owner.ingress.app, action), guards };
}

function outcome(chain: Chain, { path, rewrite }: PathRule, matched: readonly SnippetLocation[]): Step {
  const { owner, origin, detour, serverSnippet, shares } = chain;
  const { snippet, login, options } = owner;
  const first = present(...owner.unknown, owner.password, owner.allowList);
  if (detour?.redirect) return { path, rewrite, handler: answer(chain, detour.redirect, first) };
  const effect = effectOf(present(serverSnippet?.scope(matched), snippet?.scope()));
  const { reply } = effect;
  const early = present(...first, ...owner.rates, serverSnippet?.guard, snippet?.guard);
  const responseHeaders = [...effect.responseHeaders, ...owner.responseHeaders];
  if (reply && 'answer' in reply) return { path, handler: { ...answer(chain, reply.answer, early), responseHeaders } };
  if (reply?.redirect) return { path, rewrite: fixedRewrite(reply), handler: answer(chain, reply.redirect, early) };
  const guards = present(...early, effect.access, ...login.guards, owner.satisfy);
  if (refusesAll(guards)) return { path, handler: answer(chain, refusal) };
  if (login.fails)
    return {
      path,
      handler: answer(
        chain,
        { kind: 'error' },
        guards.filter((guard) => !login.guards.includes(guard)),
      ),
    };
  const backends = shares.map(([reference, weight]) => ({
    ...resolveBackend(reference, options.context.cluster, owner.traits),
    ...owner.transport,
    weight,
  }));
  const host = owner.upstreamHost?.replaceAll('$service_name', shares[0]?.[0].name ?? '');
  const requestHeaders = present(
    realAddress(origin),
    ...(owner.clientCheck?.headers?.http ?? []),
    detour && owner.forwardedPrefix,
    ...effect.requestHeaders,
  );
  const handler = { ...answer(chain, { kind: 'forward', backends, host }, guards), requestHeaders, responseHeaders };
  return { path, rewrite, handler };
}

const overlap = (a: PathMatch, b: PathMatch) =>
  matchesOverlap({ host: anyHost, path: a, conditions: [] }, { host: anyHost, path: b, conditions: [] });

/** The router's path, and before it each part that a location of the server's snippet sets apart. */
function byLocation(chain: Chain, rule: PathRule): Step[] {
  const { serverSnippet: snippet } = chain;
  if (!snippet?.locations.length) return [outcome(chain, rule, [])];
  if (rule.rewrite) {
    snippet.report('swap-not-modelled', 'It tests each location against the path after the rewrite.');
    return [outcome(chain, rule, [])];
  }
  const around = (path: PathMatch) => snippet.locations.filter((location) => pathContains(location.path, path));
  const partial = snippet.locations.filter(({ path }) => !pathContains(path, rule.path) && overlap(path, rule.path));
  const inside = partial
    .filter(({ path }) => pathContains(rule.path, path))
    .map(({ path }) => ({ path, matched: around(path) }));
  const steps = inside
    .sort((a, b) => b.matched.length - a.matched.length)
    .map(({ path, matched }) => outcome(chain, { path }, matched));
  const refuses = ({ handler: { action } }: Step) => action.kind === 'deny' && action.hidesPath;
  const cross = (a: Step, b: Step) =>
    !(refuses(a) && refuses(b)) &&
    !pathContains(a.path, b.path) &&
    !pathContains(b.path, a.path) &&
    overlap(a.path, b.path);
  if (inside.length < partial.length || steps.some((a) => steps.some((b) => cross(a, b))))
    snippet.report('swap-not-modelled', 'A location takes only a part of another location or path.');
  return [...steps, outcome(chain, rule, around(rule.path))];
}

/** Unless it is given a status, a redirect has `otherStatus` for any method but GET. */
export function byMethod(from: Pick<Chain, 'owner' | 'origin'>, redirect: Redirect, otherStatus: number) {
  const isGet: Condition = { on: 'method', name: '', value: 'GET' };
  return [
    { conditions: [isGet], handler: answer(from, redirect) },
    { conditions: [], handler: answer(from, { ...redirect, status: otherStatus }) },
  ];
}

function appRootSteps({ owner }: Chain, { path: taken }: PathRule): Step[] {
  const { origin, redirect } = owner.appRoot ?? {};
  if (!origin || redirect?.kind !== 'redirect' || !pathMatches(taken, '/')) return [];
  const root = { path: literalPath('exact', '/'), rewrite: fixedRewrite(owner.appRoot) };
  return byMethod({ owner, origin }, redirect, 307).map((step) => ({ ...root, ...step }));
}

export function stepsOf(chain: Chain, rule: PathRule): Step[] {
  const fixed = chain.owner.redirect;
  const steps = fixed?.redirect
    ? [{ path: rule.path, rewrite: fixedRewrite(fixed), handler: answer(chain, fixed.redirect) }]
    : byLocation(chain, rule);
  return [...appRootSteps(chain, rule), ...steps];
}
