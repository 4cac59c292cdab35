import { chunks, groupBy, type JsonObject, orNothing, sortedBy, unique } from '../../../../src/kit/base.ts';
import { metadata } from '../../../../src/kit/dialect.ts';
import type { Rule } from '../../../../src/kit/ir.ts';
import { hostText, intersectHosts } from '../../../../src/kit/matching.ts';
import { ruleName } from '../extras.ts';
import type { WrittenRoute } from '../hooks.ts';
import { type GatewayProfile, gatewayGroup } from '../profile.ts';
import type { ParentLink } from './attachments.ts';
import { routeAnnotations } from './gateway-annotations.ts';
import type { RouteGroup } from './route-groups.ts';
import { grpcMatch, httpMatch, type RuleScope, ruleBody } from './write-rule.ts';
import type { PendingRoute, PendingRule, Ties } from './write-ties.ts';

/** The CRDs' limits. Eight matches to a rule suit every version, and sixteen such rules are within the 128 of a route. */
export const most = { hosts: 16, parents: 32, rules: 16, matches: 8 };

/** Each list becomes one rule, with a match for each of its entries. */
export function rulesWrittenAsOne(rules: readonly Rule[], ties: Ties): Rule[][] {
  // A prefix rewrite needs a rule with one match, and so does a rule whose order decides a tie.
  const standsAlone = (rule: Rule) => rule.rewrite?.kind === 'prefix' || ties.rankOf(rule) > 0;
  return [...groupBy(rules, ({ handler }) => handler).values()]
    .flatMap((ofHandler) => [
      ...groupBy(ofHandler, (rule) => (standsAlone(rule) ? rule : JSON.stringify(rule.rewrite))).values(),
    ])
    .sort(([a], [b]) => ties.rankOf(a) - ties.rankOf(b))
    .flatMap((same) => chunks(same, most.matches));
}

function writeRules({ rules, kind }: RouteGroup, profile: GatewayProfile, ties: Ties, scope: RuleScope): PendingRule[] {
  const names = new Set<unknown>();
  return rulesWrittenAsOne(rules, ties).flatMap(([rule, ...others]) => {
    if (!rule) return [];
    const wanted = profile.features.ruleNames ? scope.context.carryExtra(rule.handler.extras, ruleName) : undefined;
    const name = names.has(wanted) ? undefined : wanted;
    names.add(wanted);
    const matches =
      kind === 'TLSRoute'
        ? undefined
        : [rule, ...others].map(({ match }) => (kind === 'GRPCRoute' && grpcMatch(match)) || httpMatch(match));
    const standard = { name, matches, ...ruleBody(rule, kind, profile, scope) };
    const [written = standard, ...followers] = scope.writer.respell?.(standard, [rule, ...others]) ?? [];
    return [{ rule, written, followers }];
  });
}

/** As many rules to a route as it takes. A rule is never parted from its followers. */
function fillRoutes(rules: readonly PendingRule[]): PendingRule[][] {
  const lists: PendingRule[][] = [];
  let room = 0;
  for (const rule of rules) {
    const size = 1 + (rule.followers?.length ?? 0);
    if (size > room) {
      lists.push([]);
      room = most.rules;
    }
    lists.at(-1)?.push(rule);
    room -= size;
  }
  return lists;
}

function parentReference({ gateway, section, set }: ParentLink, namespace: string): JsonObject {
  const parent = set ?? gateway;
  const isLocal = parent.namespace === namespace || !parent.namespace;
  return {
    group: gatewayGroup,
    kind: set ? 'ListenerSet' : 'Gateway',
    name: parent.name,
    namespace: isLocal ? undefined : parent.namespace,
    sectionName: section,
  };
}

/** For a route that has only some of its group's hosts: the links to listeners that serve one of them. */
function linksFor(links: readonly ParentLink[], hosts: RouteGroup['hosts']): ParentLink[] {
  return links.filter(({ gateway, section }) => {
    const listener = gateway.listeners.find(({ name }) => name === section);
    return !listener || hosts.some((host) => intersectHosts(host, listener.host));
  });
}

const onlyRedirects = ({ rules }: RouteGroup) => rules.every(({ handler }) => handler.action.kind === 'redirect');
const portsOf = ({ links }: RouteGroup) => unique(links.map(({ port }) => port)).sort((a, b) => b - a);

/** What sets a later route of an app apart from its first. */
function suffixOf(group: RouteGroup, first: RouteGroup): string {
  const hosts = (of: RouteGroup) => of.hosts.map((host) => hostText(host) ?? 'any-host');
  const [port] = portsOf(group);
  const parts = [
    hosts(group)[0] !== hosts(first)[0] && hosts(group)[0],
    onlyRedirects(group)
      ? 'redirect'
      : port !== portsOf(first)[0] && (port === 80 ? 'http' : port === 443 ? 'https' : port),
  ];
  return parts.filter(Boolean).join('-') || group.rules[0].match.path.value;
}

function splitGroup(group: RouteGroup, suffix: string, ties: Ties, scope: RuleScope): PendingRoute[] {
  const { app, kind, links } = group;
  const profile = links[0]?.gateway.profile;
  if (!profile) return [];
  const { context } = scope;
  const ruleLists = fillRoutes(writeRules(group, profile, ties, scope));
  const routes: PendingRoute[] = [];
  for (const hosts of chunks(group.hosts, most.hosts)) {
    for (const parents of chunks(hosts.length < group.hosts.length ? linksFor(links, hosts) : links, most.parents)) {
      for (const rules of ruleLists) {
        const numbered = [suffix, routes.length > 0 && routes.length + 1].filter(Boolean).join('-');
        const name = context.names.forApp(kind, app, numbered, profile.features.nameLength);
        routes.push({ group, name, hosts, parents, rules });
      }
    }
  }
  return routes;
}

function writeRoute({ group, name, hosts, parents, rules }: PendingRoute, scope: RuleScope): WrittenRoute {
  const { context } = scope;
  const { app, kind, policy } = group;
  const hostnames = hosts.flatMap((host) => hostText(host) ?? []);
  const spec = {
    parentRefs: parents.map((link) => parentReference(link, app.namespace)),
    hostnames: orNothing(hostnames),
    rules: rules.flatMap(({ written, followers = [] }) => [written, ...followers]),
  };
  const objectName = { namespace: app.namespace, name };
  context.add(
    { apiVersion: `${gatewayGroup}/v1`, kind, metadata: metadata(objectName, app.labels, routeAnnotations(app)), spec },
    [app.origin],
  );
  return { ...objectName, kind, app, policy, handlers: unique(rules.map(({ rule }) => rule.handler)) };
}

export function writeRoutes(groups: readonly RouteGroup[], ties: Ties, scope: RuleScope): WrittenRoute[] {
  const pending = [...groupBy(groups, ({ app }) => app.origin).values()].flatMap((ofApp) => {
    // The route that serves takes the app's own name.
    const rank = (group: RouteGroup) =>
      `${Number(onlyRedirects(group))}${group.hosts.map(hostText)} ${99_999 - (portsOf(group)[0] ?? 0)}`;
    const sorted = sortedBy(ofApp, rank);
    return sorted.flatMap((group, index) =>
      splitGroup(group, index === 0 ? '' : suffixOf(group, sorted[0] ?? group), ties, scope),
    );
  });
  return ties.arrange(pending, scope.context).map((route) => writeRoute(route, scope));
}
