// From rules on two listeners to Routes, each of which says what a host and path do on both schemes at once.
import { sortedBy } from '../../src/kit/base.ts';
import { conversionFindings, type EmitContext, type PlannedBalancer, type Profile } from '../../src/kit/dialect.ts';
import {
  backendsOf,
  compareHandlers,
  isUpgrade,
  plainHandler,
  type Rule,
  type Scheme,
  serves,
  traitNames,
} from '../../src/kit/ir.ts';
import {
  applyRewrite,
  describeMatch,
  fitRewrite,
  hostKey,
  intersectMatches,
  isAnyPath,
  type Match,
  matchKey,
  pairSchemes,
  RuleIndex,
  type SchemePair,
} from '../../src/kit/matching.ts';
import { openshiftFindings } from './findings.ts';
import { isHsts } from './header-actions.ts';
import { literalInRegex, stripsSlash } from './rewrite.ts';
import { type InsecurePolicy, servesHttp } from './route.ts';

/** A Route to be written. One whose handler serves nothing is closed. */
export interface PlannedRoute extends Rule {
  readonly tls?: { readonly insecure: InsecurePolicy };
  /** An absent path and `/` match alike and may both exist, which gives a host one Route for each scheme. */
  readonly spellsSlash?: boolean;
  /** The HTTP rule that this Route serves too, or whose redirect it makes. */
  readonly also?: Rule;
}

export function closed<T extends Rule>(rule: T): T {
  return {
    ...rule,
    rewrite: undefined,
    handler: plainHandler(rule.handler.origin, rule.handler.app, { kind: 'error' }),
  };
}

const isServing = (rule: Rule | undefined) => !!rule && serves(rule.handler.action);
const isSameHost = (a: Match, b: Match) => hostKey(a.host) === hostKey(b.host);
const reencrypts = ({ handler }: Rule) => backendsOf(handler.action).some(({ tls }) => tls);
const needsTls = (rule: Rule) => reencrypts(rule) || rule.handler.responseHeaders.some(isHsts);
const passesThrough = (rule: Rule | undefined) => rule?.handler.action.kind === 'passthrough';

/** A router checks client certificates over TLS only, so a Route need not tell the schemes apart for that. */
function withoutTlsGuards({ handler }: Rule): Rule['handler'] {
  return {
    ...handler,
    guards: handler.guards.filter(({ kind }) => kind !== 'client-certificate' && kind !== 'opaque'),
  };
}

class RoutePlanner {
  readonly routes: PlannedRoute[] = [];
  private readonly written = new RuleIndex<PlannedRoute>();

  /** `planned` holds the key of every match that has a rule of its own. */
  constructor(
    private readonly planned: ReadonlySet<string>,
    private readonly profile: Profile,
    private readonly context: EmitContext,
  ) {}

  /** Broader pairs must come first. */
  plan(pair: SchemePair): void {
    const { match, own, effective } = pair;
    const broader = this.written.containing(match).map(({ rule }) => rule);
    if (own.http && isUpgrade(own.http) && own.http.handler.guards.length > 0) {
      const cause = 'The router redirects to HTTPS before it checks a client, which is then refused there.';
      this.context.report(conversionFindings['refusal-changed'], own.http.handler.origin, { cause });
    }
    if (own.https) this.planSecure(own.https, pair, broader);
    else if (own.http && isUpgrade(own.http)) this.planRedirect(own.http, pair, broader);
    else if (own.http) {
      // A wildcard's passthrough takes every HTTPS request before any Route of the host does.
      const { https } = effective;
      const isMasked = https && passesThrough(https) && !isSameHost(https.match, match);
      if (isMasked && needsTls(own.http)) this.add({ ...own.http, tls: { insecure: 'Allow' } }, match);
      else if (https && this.isHidden(https, match, broader)) this.planSecure(https, pair, broader);
      else this.planPlain(own.http, match, !https);
    }
  }

  /** Whether a wildcard's HTTPS rule would lose this match to a broader Route of the host, which acts otherwise. */
  private isHidden(secure: Rule, match: Match, broader: readonly PlannedRoute[]): boolean {
    if (passesThrough(secure) || isSameHost(secure.match, match)) return false;
    const nearest = broader.find((route) => route.tls && isSameHost(route.match, match));
    return !!nearest && !this.actAlike(secure, nearest, match);
  }

  private planSecure(secure: Rule, { match, own, effective }: SchemePair, broader: readonly PlannedRoute[]): void {
    const plain = effective.http;
    const write = (insecure: InsecurePolicy) =>
      this.add({ ...secure, tls: { insecure }, also: insecure === 'None' ? undefined : plain }, match);
    // With `None`, HTTP requests go to the best broader Route that serves HTTP.
    const fallback = broader.find(servesHttp);
    const detail = describeMatch(match);
    const isUnmatched = !plain || plain.handler.action.kind === 'no-route';
    const fallsAlike =
      (plain && fallback ? this.actAlike(plain, fallback, match) : !isServing(plain) && !isServing(fallback)) &&
      !(own.http && this.leaksToWildcard(match));
    if (plain && isUpgrade(plain)) write('Redirect');
    else if (plain && this.actAlike(plain, secure, match) && !(isUnmatched && fallsAlike)) {
      write('Allow');
      if (isUnmatched) this.refusalChanges(plain);
      this.carryTraits(plain, secure);
    } else if (fallsAlike) {
      write('None');
      if (plain && isUnmatched === !!fallback) this.refusalChanges(plain);
      if (plain && fallback) this.carryTraits(plain, fallback);
    } else if (own.http && isAnyPath(match.path) && !(stripsSlash(own.http) && stripsSlash(secure))) {
      write('None');
      this.planPlain({ ...own.http, spellsSlash: !stripsSlash(secure) }, match, false);
    } else if (own.http && !isServing(secure) && !broader.some(({ tls }) => tls)) {
      this.planPlain(own.http, match, false);
      this.refusalChanges(secure);
    } else {
      write('Redirect');
      const [type, cause] = isServing(plain)
        ? [openshiftFindings['schemes-differ'], 'HTTP requests are redirected to HTTPS, and get its treatment.']
        : [
            conversionFindings['redirect-changed'],
            'HTTP requests that failed are redirected to HTTPS, to keep them from a broader Route.',
          ];
      this.context.report(type, (plain ?? secure).handler.origin, { cause, detail, explains: 'routing' });
    }
  }

  /** Only a Route with TLS can redirect. It takes the path's HTTPS requests too, so it repeats the rule that had them. */
  private planRedirect(redirect: Rule, { match, effective }: SchemePair, broader: readonly PlannedRoute[]): void {
    const [nearest] = broader.filter((route) => isSameHost(route.match, match));
    if (nearest?.tls?.insecure === 'Redirect') return;
    const secure = effective.https;
    if (secure && passesThrough(secure) && isSameHost(secure.match, match)) {
      const cause = 'Beside passthrough, a Route cannot redirect one path.';
      this.context.report(conversionFindings['redirect-unsupported'], redirect.handler.origin, { cause });
      this.add(closed(redirect), match);
      return;
    }
    const repeated = secure && !passesThrough(secure) ? secure : closed(redirect);
    this.add({ ...repeated, tls: { insecure: 'Redirect' }, also: redirect }, match);
    if (!secure) this.refusalChanges(redirect);
  }

  /** Only a Route with TLS can re-encrypt, and it then answers HTTPS too. */
  private planPlain(rule: PlannedRoute, match: Match, isHttpsFree: boolean): void {
    const { origin } = rule.handler;
    if (!reencrypts(rule)) this.add(rule, match);
    else if (isHttpsFree) {
      const cause = 'A Route that re-encrypts answers HTTPS too.';
      this.context.report(conversionFindings['match-widened'], origin, { cause });
      this.add({ ...rule, tls: { insecure: 'Allow' } }, match);
    } else {
      const cause = 'A Route that re-encrypts would take the HTTPS requests too, so the rule is closed.';
      this.context.report(openshiftFindings['schemes-differ'], origin, { cause });
      this.add(closed(rule), match);
    }
  }

  /** Whether a wildcard serves HTTP on part of this match, and no rule of the host takes that part first. */
  private leaksToWildcard(match: Match): boolean {
    return this.written.overlapping(match).some(({ rule }) => {
      const shared = servesHttp(rule) && isServing(rule) && intersectMatches(match, rule.match);
      return !!shared && !this.planned.has(matchKey(shared));
    });
  }

  /** The traits of a rule that is not written are carried, or reported, with those of the one that acts alike. */
  private carryTraits({ handler }: Rule, standIn: Rule): void {
    if (handler === standIn.handler) return;
    for (const backend of backendsOf(handler.action)) for (const name of traitNames) this.context.carry(backend, name);
  }

  private actAlike(a: Rule, b: Rule, { path }: Match): boolean {
    if (!isServing(a) || !isServing(b)) return !isServing(a) && !isServing(b);
    const samples = [path.value, `${path.value.replace(/\/$/, '')}/x`];
    if (samples.some((sample) => applyRewrite(a.rewrite, sample) !== applyRewrite(b.rewrite, sample))) return false;
    if (a.handler === b.handler) return true;
    const { mismatches, uncertainties } = compareHandlers(withoutTlsGuards(a), withoutTlsGuards(b), {
      cluster: this.context.cluster,
    });
    return mismatches.length + uncertainties.length === 0;
  }

  private refusalChanges({ handler }: Rule): void {
    this.context.report(conversionFindings['refusal-changed'], handler.origin, { explains: 'exposed' });
  }

  private closeUnlessRewriteWaived(route: PlannedRoute): PlannedRoute {
    const note = { cause: 'The router would read the path as a regex.' };
    const isWaived = this.context.reportAndIsWaived(
      conversionFindings['rewrite-unsupported'],
      route.handler.origin,
      note,
    );
    return isWaived ? { ...route, rewrite: undefined } : closed(route);
  }

  private add(wanted: PlannedRoute, match: Match): void {
    if (wanted.handler.action.kind === 'no-route') this.refusalChanges(wanted);
    const isOwn = matchKey(wanted.match) === matchKey(match);
    const fitted = isOwn ? wanted : fitRewrite(match.path, wanted.rewrite, this.profile.rewrites);
    let route: PlannedRoute = { ...wanted, match, rewrite: fitted?.rewrite };
    if (!fitted || (fitted.rewrite && !literalInRegex.test(match.path.value)))
      route = this.closeUnlessRewriteWaived(route);
    this.routes.push(route);
    // As the router ranks them: exact hosts first, then longer paths.
    this.written.add(route, -(match.host.kind === 'exact' ? 2 ** 20 : 0) - match.path.value.length);
  }
}

/**
 * A Route on an exact host hides a wildcard's longer paths on both schemes, even where only one has a rule there.
 * These are the matches that must then be repeated on the exact host.
 */
function hiddenMatches(
  { match, own }: SchemePair,
  route: PlannedRoute | undefined,
  wildcards: Record<Scheme, RuleIndex>,
): Match[] {
  if (!route?.tls || match.host.kind !== 'exact') return [];
  return (['http', 'https'] as const)
    .flatMap((scheme) =>
      own[scheme] ? [] : wildcards[scheme].overlapping(match).map(({ rule }) => ({ scheme, rule })),
    )
    .filter(({ scheme, rule }) =>
      scheme === 'https' ? !passesThrough(rule) : route.tls?.insecure !== 'None' || isUpgrade(rule),
    )
    .flatMap(({ rule }) => intersectMatches(match, rule.match) ?? []);
}

const breadth = ({ host, path }: Match) =>
  `${host.kind === 'exact' ? 1 : 0} ${host.value} ${path.value.length.toString().padStart(8)} ${path.value}`;

export function planRoutes(balancer: PlannedBalancer, context: EmitContext): PlannedRoute[] {
  const pairs = sortedBy(pairSchemes(balancer), ({ match }) => breadth(match));
  const planned = new Set(pairs.map(({ match }) => matchKey(match)));
  const planner = new RoutePlanner(planned, balancer.profile, context);
  const indexOf = (keep: (rule: Rule) => boolean) => {
    const on = (scheme: Scheme) => balancer.listeners.find((listener) => listener.scheme === scheme)?.rules ?? [];
    return { http: new RuleIndex(on('http').filter(keep)), https: new RuleIndex(on('https').filter(keep)) };
  };
  const wildcards = indexOf(({ match }) => match.host.kind !== 'exact');
  const hidden = pairs.flatMap((pair) => {
    const before = planner.routes.length;
    planner.plan(pair);
    return hiddenMatches(pair, planner.routes[before], wildcards);
  });
  if (hidden.length === 0) return planner.routes;
  const all = indexOf(() => true);
  for (const match of sortedBy(hidden, breadth)) {
    if (planned.has(matchKey(match))) continue;
    planned.add(matchKey(match));
    const effective = { http: all.http.containing(match)[0]?.rule, https: all.https.containing(match)[0]?.rule };
    planner.plan({ match, own: effective, effective });
  }
  return planner.routes;
}
