// The router's matching, as first-match rules.
// https://github.com/openshift/router/blob/master/pkg/router/template/util/util.go
import { compareText, none, sortedBy } from '../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../src/kit/dialect.ts';
import { type Certificate, type Handler, type Listener, plainHandler, type Rule, type Site } from '../../src/kit/ir.ts';
import {
  anyPath,
  HostMap,
  intersectMatches,
  literalPath,
  type Match,
  matchContains,
  RuleIndex,
} from '../../src/kit/matching.ts';
import { isIssued } from './add-ons.ts';
import { parentDomain } from './admission.ts';
import { isPassthrough, type Route, servesHttp } from './route.ts';
import type { Router } from './routers.ts';

/** An admitted Route, with its rule on plain HTTP and its handler over TLS. */
export interface Served extends Rule {
  readonly route: Route;
  readonly secured: Handler;
  /** The router is taken to refuse the Route, and this only keeps its requests from other Routes. */
  readonly isRefused?: boolean;
}

export function matchOf({ path, isWildcard }: Route, host: string): Match {
  return {
    host: isWildcard ? { kind: 'one-label', value: parentDomain(host) } : { kind: 'exact', value: host },
    path: /^\/*$/.test(path) ? anyPath : literalPath(path.endsWith('/') ? 'starts-with' : 'prefix', path),
    conditions: none,
  };
}

/** The router sorts the text of its regexes, so the greater of these wins. That nearly always is the longer path. */
function pathRank({ path }: Match): string {
  const quoted = path.value === '/' ? '' : path.value.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&');
  return quoted + (path.kind === 'starts-with' ? '(.*)?$' : '(/.*)?$');
}

const backendPrefixes = { edge: 'be_edge_http', reencrypt: 'be_secure', passthrough: 'be_tcp' };

/** Exact hosts before wildcards. An absent path and `/` tie, and then the name of the HAProxy backend decides. */
function inRouterOrder(served: readonly Served[]): Served[] {
  const keyed = served.map((entry) => {
    const { tls, app } = entry.route;
    const backend = `${tls ? backendPrefixes[tls.termination] : 'be_http'}:${app.namespace}:${app.name}`;
    return { entry, rank: `${pathRank(entry.match)} ${entry.isRefused ? '~' : backend}` };
  });
  const byHost = ({ host: a }: Match, { host: b }: Match) =>
    compareText(a.kind, b.kind) || compareText(a.value, b.value);
  keyed.sort((a, b) => byHost(a.entry.match, b.entry.match) || compareText(b.rank, a.rank));
  return keyed.map(({ entry }) => entry);
}

const redirects = ({ route }: Served) => route.tls?.insecure === 'Redirect';
const ruleOf = ({ match, rewrite, handler }: Rule): Rule => ({ match, rewrite, handler });

/**
 * A Route that neither serves nor redirects HTTP still cancels the redirect of a broader one. With `Redirect` on `/` and
 * `None` on `/api`, `http://HOST/api` is not redirected: it goes to the best Route that serves HTTP, or to none.
 */
function rulesBehind({ match, handler }: Served, later: RuleIndex<Served>): Rule[] {
  const rules: Rule[] = [];
  let cancelsRedirect = false;
  for (const { rule: other } of later.overlapping(match)) {
    cancelsRedirect ||= redirects(other);
    const shared = servesHttp(other.route) && intersectMatches(match, other.match);
    if (!shared) continue;
    rules.push({ ...ruleOf(other), match: shared });
    if (matchContains(other.match, match)) return cancelsRedirect ? rules : [];
  }
  const ending = { match, handler: plainHandler(handler.origin, handler.app, { kind: 'no-route' }) };
  return cancelsRedirect ? [...rules, ending] : [];
}

/** HTTP takes two steps: the best of all Routes decides on a redirect, and then the best that serves HTTP answers. */
function httpRules(ordered: readonly Served[]): Rule[] {
  const isSilent = ({ route }: Served) => route.tls?.insecure === 'None';
  const mayCancel = ordered.some(isSilent) && ordered.some(redirects);
  const later = new RuleIndex<Served>();
  const groups: Rule[][] = [];
  // Of an absent path and `/`, the one that redirects wins the first step.
  const isSame = (a: Served, b: Served | undefined) =>
    !!b && matchContains(a.match, b.match) && matchContains(b.match, a.match);
  const steps = [...ordered];
  for (const [at, entry] of ordered.entries()) {
    const earlier = steps[at - 1];
    if (earlier && redirects(entry) && !redirects(earlier) && isSame(entry, earlier))
      [steps[at - 1], steps[at]] = [entry, earlier];
  }
  for (const [position, entry] of [...steps.entries()].reverse()) {
    const { match, handler } = entry;
    if (redirects(entry)) {
      const redirect = plainHandler(handler.origin, handler.app, {
        kind: 'redirect',
        status: 302,
        scheme: 'https',
        isBuiltIn: true,
      });
      groups.push([{ match, handler: redirect }]);
    } else if (!isSilent(entry)) groups.push([ruleOf(entry)]);
    else if (mayCancel) groups.push(rulesBehind(entry, later));
    if (mayCancel) later.add(entry, position);
  }
  return groups.reverse().flat();
}

const certificateKey = (held: Certificate) => (held.kind === 'inline' ? held.chain : 'name' in held && held.name);

/** One Route's certificate is served for its whole host, and a wildcard's for the hosts that have none. */
function sitesOf(terminating: readonly Served[], router: Router, context: LiftContext): Site[] {
  const held = new HostMap<Site>();
  const sites: Site[] = [];
  const rank = ({ route, match }: Served) => (route.tls?.certificate ? '0' : match.host.kind === 'exact' ? '2' : '1');
  for (const { route, match } of sortedBy(terminating, rank)) {
    const own = route.tls?.certificate;
    if (!own && held.covering(match.host).length > 0) continue;
    const certificate = own ?? router.certificate ?? { kind: 'default' };
    const wanted: Site = {
      host: match.host,
      certificates: [certificate],
      isFallback: !own,
      origin: route.tls?.origin,
      app: route.app,
    };
    const site = held.at(match.host, () => wanted);
    if (site === wanted) sites.push(site);
    // Where both ask an issuer, the one certificate that is kept does for the host.
    else if ([site.app, route.app].every((app) => app && isIssued(app.annotations))) continue;
    else if (!site.certificates.some((other) => certificateKey(other) === certificateKey(certificate))) {
      const cause = "A host is served with one certificate, and the oldest Route's is kept.";
      context.report(inputFindings['field-not-carried'], wanted.origin, { cause });
    }
  }
  return sites;
}

/** `served` is oldest first. */
export function listenersOf(served: readonly Served[], router: Router, context: LiftContext): Listener[] {
  const ordered = inRouterOrder(served);
  const passesThrough = ({ route }: Served) => isPassthrough(route);
  const terminates = (entry: Served) => !!entry.route.tls && !passesThrough(entry);
  // The server name is looked up among passthrough Routes before TLS is terminated.
  const secure = [...ordered.filter(passesThrough), ...ordered.filter(terminates)];
  const rules = secure.map(({ match, rewrite, secured }) => ({ match, rewrite, handler: secured }));
  return [
    { port: 80, scheme: 'http', rules: httpRules(ordered), sites: [] },
    { port: 443, scheme: 'https', rules, sites: sitesOf(served.filter(terminates), router, context) },
  ];
}
