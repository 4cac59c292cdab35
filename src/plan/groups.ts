// Parts an estate into groups that share no host, namespace or Service, so that they can be converted in turn.

import { groupBy, remember, sortedBy } from '../base/collections.ts';
import { backendsOf, type Model, type Rule, rulesOf } from '../ir/model.ts';
import type { ObjectName } from '../source/manifest.ts';

export interface Group {
  readonly hosts: string[];
  /** How many the plan has for it. */
  rules: number;
}

/** The groups that are converted together. */
export interface Batch {
  /** The items whose app is in the batch. Ask once for a list, and give every batch the same one: it is sorted only once. */
  of<T>(items: readonly T[], appOf: (item: T) => Pick<ObjectName, 'namespace'>): readonly T[];
}

export const wholeEstate: Batch = { of: (items) => items };

/** What bears on every group, such as the namespace of a load balancer. */
export interface Pinned {
  readonly namespaces: Iterable<string>;
  readonly hosts: Iterable<string>;
}

/** A namespace, which leads through `joined` to the one that stands for its group. */
interface Member {
  joined?: Member;
  rules: number;
}

function leaderOf(member: Member): Member {
  let leader = member;
  while (leader.joined) leader = leader.joined;
  for (let on = member; on.joined && on.joined !== leader; ) [on.joined, on] = [leader, on.joined];
  return leader;
}

function join(a: Member, b: Member): void {
  const [first, second] = [leaderOf(a), leaderOf(b)];
  if (first !== second) second.joined = first;
}

export class Groups {
  /** The group of wildcards and of what is pinned. Every other is verified beside it. */
  readonly common: Group = { hosts: [], rules: 0 };
  /** In the order of their first namespaces, which is also how hosts are placed. */
  readonly independent: readonly Group[];
  private readonly byNamespace = new Map<string, Group>();
  private readonly byHost = new Map<string, Group>();
  private readonly sorted = new Map<readonly unknown[], Map<Group, readonly unknown[]>>();

  constructor(source: Model, plan: Model, pinned: Pinned) {
    const common: Member = { rules: 0 };
    const [members, holders] = [new Map<string, Member>(), new Map<string, Member>()];
    const reaching = new Map<string, Member>();
    const memberOf = (namespace: string) => remember(members, namespace, (): Member => ({ rules: 0 }));
    const add = ({ match: { host }, handler, winsTies }: Rule) => {
      const own = memberOf(handler.app.namespace);
      join(host.kind === 'exact' ? remember(holders, host.value, () => own) : common, own);
      for (const rival of winsTies ?? []) join(own, memberOf(rival.handler.app.namespace));
      for (const backend of backendsOf(handler.action)) {
        join(own, memberOf(backend.namespace));
        join(own, memberOf(backend.service?.object?.manifest.namespace ?? backend.namespace));
        // Some platforms describe a host outside the cluster once, for all who reach it.
        const outside = backend.service?.externalName?.toLowerCase().replace(/\.$/, '');
        if (outside)
          join(
            remember(reaching, outside, () => own),
            own,
          );
        for (const { endpoint } of backend.traits.mirrors?.value ?? []) join(own, memberOf(endpoint.namespace));
      }
    };
    for (const namespace of pinned.namespaces) join(common, memberOf(namespace));
    for (const host of pinned.hosts) holders.set(host, common);
    for (const rule of source.balancers.flatMap(rulesOf)) add(rule);
    for (const rule of plan.balancers.flatMap(rulesOf)) {
      add(rule);
      memberOf(rule.handler.app.namespace).rules++;
    }
    // An object with no namespace may be applied to any.
    for (const member of members.has('') ? members.values() : []) join(common, member);

    const groups = new Map([[leaderOf(common), this.common]]);
    for (const [namespace, member] of sortedBy(members, ([name]) => name)) {
      const group = remember(groups, leaderOf(member), () => ({ hosts: [], rules: 0 }));
      group.rules += member.rules;
      this.byNamespace.set(namespace, group);
    }
    this.independent = [...groups.values()].slice(1);
    for (const [host, holder] of holders) {
      const group = groups.get(leaderOf(holder)) ?? this.common;
      group.hosts.push(host);
      this.byHost.set(host, group);
    }
  }

  ofNamespace(namespace: string): Group {
    return this.byNamespace.get(namespace) ?? this.common;
  }

  ofHost(host: string): Group {
    return this.byHost.get(host) ?? this.common;
  }

  /** The independent groups, in runs of at least so many rules. */
  inRunsOf(rules: number): Group[][] {
    const runs: Group[][] = [];
    let room = 0;
    for (const group of this.independent) {
      if (room <= 0) {
        runs.push([]);
        room = rules;
      }
      runs.at(-1)?.push(group);
      room -= group.rules;
    }
    return runs;
  }

  batch(groups: readonly Group[]): Batch {
    return {
      of: <T>(items: readonly T[], appOf: (item: T) => Pick<ObjectName, 'namespace'>) => {
        const groupOf = (item: T) => this.ofNamespace(appOf(item).namespace);
        const byGroup = remember(this.sorted, items, () => groupBy(items, groupOf));
        const own = groups.flatMap((group) => (byGroup.get(group) ?? []) as readonly T[]);
        for (const group of groups) byGroup.delete(group);
        return own;
      },
    };
  }
}
