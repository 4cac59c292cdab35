// Which rules go in one route object: those of one app with the same hosts, listeners and policies.

import {
  canonicalJson,
  groupBy,
  type JsonObject,
  type NonEmpty,
  remember,
  sortedBy,
  uniqueBy,
} from '../../../../src/kit/base.ts';
import { type App, backendsOf, type Handler, objectKey, type Rule } from '../../../../src/kit/ir.ts';
import { qualifiedName } from '../../../../src/kit/manifests.ts';
import { type HostMatch, hostKey, matchKey } from '../../../../src/kit/matching.ts';
import type { WrittenRoute } from '../hooks.ts';
import type { Attachments, ParentLink } from './attachments.ts';
import { grpcMatch } from './write-rule.ts';

/** A rule once, with its links on every port. */
interface Entry {
  readonly rule: Rule;
  readonly links: ParentLink[];
  /** Equal for rules that differ in their host alone. */
  readonly shape: string;
}

export interface RouteGroup {
  readonly app: App;
  readonly kind: WrittenRoute['kind'];
  readonly hosts: readonly HostMatch[];
  readonly links: readonly ParentLink[];
  readonly policy: JsonObject | undefined;
  readonly rules: NonEmpty<Rule>;
}

const linkKey = ({ gateway, set, section = '' }: ParentLink) => `${qualifiedName(set ?? gateway)} ${section}`;

function entriesOf(attachments: Attachments): Entry[] {
  const handlerIds = new Map<Handler, number>();
  const entries = new Map<string, Entry>();
  for (const [rule, links] of attachments) {
    const id = remember(handlerIds, rule.handler, () => handlerIds.size);
    const host = hostKey(rule.match.host);
    const shape = `${matchKey(rule.match).slice(host.length)} ${rule.rewrite ? JSON.stringify(rule.rewrite) : ''} ${id}`;
    remember(entries, host + shape, () => ({ rule, links: [], shape })).links.push(...links);
  }
  return [...entries.values()];
}

/**
 * An implementation may refuse an HTTPRoute and a GRPCRoute on one host, so a host has gRPC routes only if all can be.
 * https://github.com/kubernetes-sigs/gateway-api/blob/main/apis/v1/grpcroute_types.go
 */
function grpcHosts(entries: readonly Entry[]): Set<string> {
  const isGrpc = ({ rule, links }: Entry) =>
    backendsOf(rule.handler.action)[0]?.protocol === 'grpc' &&
    !!links[0]?.gateway.profile.features.grpcRoute &&
    !rule.rewrite &&
    !!grpcMatch(rule.match);
  const hosts = new Set(entries.filter(isGrpc).map(({ rule }) => hostKey(rule.match.host)));
  const portsOf = ({ rule, links }: Entry) => links.map(({ port }) => `${hostKey(rule.match.host)} ${port}`);
  const grpcPorts = new Set(entries.filter(isGrpc).flatMap(portsOf));
  for (const entry of hosts.size > 0 ? entries : []) {
    if (!isGrpc(entry) && portsOf(entry).some((port) => grpcPorts.has(port)))
      hosts.delete(hostKey(entry.rule.match.host));
  }
  return hosts;
}

export function groupRoutes(
  attachments: Attachments,
  policyOf: (handler: Handler) => JsonObject | undefined,
): RouteGroup[] {
  const entries = entriesOf(attachments);
  const grpc = grpcHosts(entries);
  const kindOf = ({ match, handler: { action } }: Rule): WrittenRoute['kind'] =>
    action.kind === 'passthrough'
      ? 'TLSRoute'
      : backendsOf(action)[0]?.protocol === 'grpc' && grpc.has(hostKey(match.host))
        ? 'GRPCRoute'
        : 'HTTPRoute';
  const policyKey = ({ handler }: Rule) => (policyOf(handler) ? canonicalJson(policyOf(handler)) : '');
  const byApp = groupBy(entries, ({ rule }) => `${objectKey(rule.handler.app.origin)} ${rule.handler.app.namespace}`);
  return sortedBy(byApp, ([key]) => key).flatMap(([, ofApp]) => {
    const sorted = sortedBy(ofApp, ({ rule }) => rule.match.path.value);
    const byHost = groupBy(sorted, ({ rule, links }) =>
      [kindOf(rule), hostKey(rule.match.host), links.map(linkKey).sort(), policyKey(rule)].join('\n'),
    );
    // Exact hosts with the same rules on the same Gateways and ports share a route.
    const merged = groupBy(byHost.values(), (same) => {
      const [{ rule, links }] = same;
      const ports = new Set(
        links.map((link) => (link.isSole ? linkKey(link) : `${qualifiedName(link.gateway)} ${link.port}`)),
      );
      return rule.match.host.kind === 'exact' && byHost.size > 1
        ? [kindOf(rule), [...ports].sort(), same.map(({ shape }) => shape)].join('\n')
        : same;
    });
    return Array.from(merged.values(), (hosts): RouteGroup => {
      const [[{ rule }, ...others]] = hosts;
      const hostMatches = hosts.map(([entry]) => entry.rule.match.host);
      const links = hosts.flatMap(([entry]) => entry.links);
      return {
        app: rule.handler.app,
        kind: kindOf(rule),
        hosts: sortedBy(hostMatches, hostKey),
        links: sortedBy(uniqueBy(links, linkKey), linkKey),
        policy: policyOf(rule.handler),
        rules: [rule, ...others.map((entry) => entry.rule)],
      };
    });
  });
}
