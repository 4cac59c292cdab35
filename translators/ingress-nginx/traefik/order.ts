// The order in which Traefik tries routers: by the length of their rules alone.
// https://github.com/traefik/traefik/blob/v3.7.1/pkg/muxer/http/mux.go
import { groupBy } from '../../../src/kit/base.ts';
import type { LiftContext } from '../../../src/kit/dialect.ts';
import type { Rule, Scheme } from '../../../src/kit/ir.ts';
import { anyPath, hostSpecificity, type Match, parseHost, RuleIndex } from '../../../src/kit/matching.ts';
import { swapFindings } from './findings.ts';
import { byMethod } from './middlewares.ts';
import type { Router } from './routers.ts';

export function rulesOfRouter(router: Router, scheme: Scheme): Rule[] {
  return router.hosts.flatMap((name) => {
    const host = parseHost(name, 'one-label');
    return router[scheme].map(({ path, conditions = [], ...rest }) => ({ match: { host, path, conditions }, ...rest }));
  });
}

/** An entry point's redirect comes before every router, so each app only lends it a name. */
export function entryPointRedirect(routers: readonly Router[]): Rule[] {
  const owners = new Map(routers.flatMap((router) => router.hosts.map((host) => [host, router] as const)));
  if (routers[0]) owners.set('', owners.get('') ?? routers[0]);
  const rules = [...owners].flatMap(([name, router]) =>
    byMethod(router, { kind: 'redirect', status: 301, scheme: 'https', isBuiltIn: true }, 308).map(
      ({ conditions, handler }) => ({
        match: { host: parseHost(name, 'one-label'), path: anyPath, conditions },
        handler,
      }),
    ),
  );
  return rules.sort((a, b) => hostSpecificity(b.match.host) - hostSpecificity(a.match.host));
}

/** Routers of one Ingress that lead to one backend in one way, so that either may win. */
function actAlike(a: Router, b: Router): boolean {
  const backendOf = ({ origin }: Router) => JSON.stringify(origin.get('backend').shown);
  return (
    a.origin === b.origin || (a.owner.ingress === b.owner.ingress && !a.owner.rewrite && backendOf(a) === backendOf(b))
  );
}

function reportTies(tied: readonly Router[], context: LiftContext): void {
  const index = new RuleIndex<{ match: Match; router: Router }>();
  let position = 0;
  for (const router of tied) {
    const matches = rulesOfRouter(router, 'https').map(({ match }) => match);
    const [rival] = matches.flatMap((match) => index.overlapping(match, ({ rule }) => !actAlike(rule.router, router)));
    if (rival) {
      const detail = `Ingress ${rival.rule.router.owner.ingress.app.name} has a rule of the same length`;
      context.report(swapFindings['swap-unpredictable'], router.origin, { detail });
    } else for (const match of matches) index.add({ match, router }, position++);
  }
}

const guardCount = ({ https }: Router) => https.at(-1)?.handler.guards.length ?? 0;

/** Of routers that tie, the least guarded comes first, since it may be the one that serves. */
export function inOrder(routers: readonly Router[], context: LiftContext): Router[] {
  for (const tied of groupBy(routers, ({ priority }) => priority).values()) reportTies(tied, context);
  return routers.toSorted((a, b) => b.priority - a.priority || guardCount(a) - guardCount(b));
}
