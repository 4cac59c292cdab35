// Each host of the source, with what the input shows of its DNS record and of the hosts that it relies on.

import { HostMap } from '../../analysis/host-map.ts';
import { remember, sortedBy, unique, uniqueBy } from '../../base/collections.ts';
import { parseAddress } from '../../ir/addresses.ts';
import { parseDuration } from '../../ir/duration.ts';
import { guardsOfKind } from '../../ir/guards.ts';
import { type HostMatch, hostText, isDnsName } from '../../ir/match.ts';
import {
  type App,
  type Balancer,
  backendsOf,
  isUpgrade,
  type Model,
  type Rule,
  rulesOf,
  serves,
} from '../../ir/model.ts';
import { Field, fieldsAt } from '../../source/field.ts';
import type { Kinds } from '../../source/kinds.ts';
import { annotationsOf, type Manifest } from '../../source/manifest.ts';
import { fieldOf, manifestOf } from '../../source/origin.ts';

export interface Need {
  readonly host: string;
  /** `wildcard`: the wildcard's record would take that host along, if it has none of its own. */
  readonly reason: 'redirect' | 'login' | 'wildcard';
}

export interface SourceHost {
  /** As a manifest writes it; `*` stands for the rules with no host. */
  readonly host: string;
  readonly match: HostMatch;
  /** The routing objects that have a rule for it. */
  readonly routes: readonly Manifest[];
  /** The names that the `hosts` setting turned into this one. */
  readonly formerNames: readonly string[];
  /** The source has no such name, so it has no record yet. */
  readonly isNew: boolean;
  /** It is a former name, which now only redirects to this host. */
  readonly leadsTo?: string;
  /** Where its record, or that of its former name, points today. Empty if the input does not show it. */
  readonly oldAddresses: readonly string[];
  /** In seconds. */
  readonly ttl?: number;
  /** How external-dns keeps its record, if an annotation shows that it does. `pinned`: to a target that is written out. */
  readonly managed?: 'pinned' | 'following';
  readonly needs: readonly Need[];
}

export const hostLabel = (host: HostMatch) => hostText(host) ?? '*';

const dnsAnnotation = /^external-dns\.(?:alpha\.)?kubernetes\.io\/(.+)$/;

/** A status also holds the names of routers and of reserved addresses, which have no dot. */
const isAddress = (text: string) =>
  parseAddress(text) !== undefined || (text.includes('.') && isDnsName(text.replace(/\.$/, '').toLowerCase()));

function recordOf(objects: readonly Manifest[], balancers: readonly Balancer[], kinds: Kinds) {
  const annotated = objects.flatMap(({ body }) =>
    Object.entries(annotationsOf(body)).flatMap(([key, value]) => {
      const name = dnsAnnotation.exec(key)?.[1];
      return name ? [{ name, value: String(value).trim() }] : [];
    }),
  );
  const valuesOf = (wanted: string) => annotated.flatMap(({ name, value }) => (name === wanted ? value : []));
  const targets = valuesOf('target').flatMap((list) => list.split(/\s*,\s*/));
  const reported = objects.flatMap((object) =>
    (kinds.find(object)?.addresses ?? []).flatMap((path) => fieldsAt(Field.root(object), path)),
  );
  const ofControllers = balancers.flatMap(({ front }) => (front?.exposure ? fieldOf(front.exposure.origin) : []));
  const sources = [
    targets.filter(isAddress),
    reported.map(({ shown }) => String(shown)).filter(isAddress),
    ofControllers.flatMap(({ shown }) => (typeof shown === 'string' && parseAddress(shown) !== undefined ? shown : [])),
  ];
  const ttls = valuesOf('ttl').map((text) => (parseDuration(/^\d+$/.test(text) ? `${text}s` : text) ?? 0) / 1000);
  return {
    oldAddresses: unique(sources.find((addresses) => addresses.length > 0) ?? []).sort(),
    ttl: Math.floor(Math.max(0, ...ttls)) || undefined,
    managed: targets.length > 0 ? 'pinned' : annotated.length > 0 ? 'following' : undefined,
  } as const;
}

const hostIn = (url: unknown) =>
  typeof url === 'string' ? /^https?:\/\/([-.\w]+)(?:[:/?]|$)/i.exec(url)?.[1]?.toLowerCase() : undefined;

/** The hosts that a rule sends a client to, or asks about one. */
function namedBy({ handler: { action, guards } }: Rule): Need[] {
  const logins = [
    ...guardsOfKind(guards, 'external-auth').map(({ url }) => url),
    ...guardsOfKind(guards, 'jwt').flatMap(({ providers }) => providers.map(({ keys }) => 'uri' in keys && keys.uri)),
    ...backendsOf(action).map(({ traits }) => traits.signInUrl?.value[0]),
  ];
  return [
    ...(action.kind === 'redirect' && action.host ? [{ host: action.host, reason: 'redirect' } as const] : []),
    ...logins.flatMap((url) => hostIn(url) ?? []).map((host) => ({ host, reason: 'login' }) as const),
  ];
}

/** A platform may add rules for every host that only refuse or upgrade. No name depends on those. */
function isMoved(rule: Rule): boolean {
  const { action } = rule.handler;
  if (rule.match.host.kind !== 'any') return action.kind !== 'no-route';
  return serves(action) || (action.kind === 'redirect' && !isUpgrade(rule));
}

export function hostsOf({ balancers }: Model, kinds: Kinds): SourceHost[] {
  const groups = new Map<string, { match: HostMatch; rules: Rule[]; balancers: Set<Balancer> }>();
  const labels = new HostMap<string>();
  for (const balancer of balancers) {
    for (const rule of rulesOf(balancer).filter(isMoved)) {
      const { host: match } = rule.match;
      const group = remember(groups, hostLabel(match), () => ({
        match,
        rules: [] as Rule[],
        balancers: new Set<Balancer>(),
      }));
      group.rules.push(rule);
      group.balancers.add(balancer);
      if (match.kind !== 'any') labels.at(match, () => hostLabel(match));
    }
  }
  const manifestsOf = (apps: readonly (App | undefined)[]) =>
    unique(apps.flatMap((app) => (app ? manifestOf(app.origin) : [])));
  return sortedBy(groups, ([host]) => host).map(([host, { match, rules, balancers: held }]): SourceHost => {
    const routes = manifestsOf(rules.map(({ handler }) => handler.app));
    const named = rules.flatMap(namedBy).flatMap(({ host: value, reason }) => {
      const [served] = labels.covering({ kind: 'exact', value });
      return served ? [{ host: served, reason }] : [];
    });
    const broader = match.kind === 'exact' || match.kind === 'any' ? undefined : labels.covering(match);
    const covered = broader ? labels.overlapping(match).filter((other) => !broader.includes(other)) : [];
    const needs = [...named, ...covered.map((other) => ({ host: other, reason: 'wildcard' }) as const)];
    const leading = rules.find(({ handler }) => handler.leadsToNewName)?.handler.action;
    return {
      host,
      match,
      routes,
      formerNames: unique(rules.flatMap(({ formerHost }) => (formerHost ? hostLabel(formerHost) : []))).sort(),
      isNew: rules.every(({ formerHost }) => formerHost && formerHost.kind !== 'any'),
      leadsTo: leading?.kind === 'redirect' ? leading.host : undefined,
      ...recordOf([...routes, ...manifestsOf([...held].map(({ app }) => app))], [...held], kinds),
      needs: uniqueBy(needs, (need) => need.host).filter((need) => need.host !== host),
    };
  });
}
