// Finds and reads the policies of each gateway, and names those that are the mesh's.

import { groupBy, remember, unique } from '../../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../../src/kit/dialect.ts';
import type { Guard } from '../../../src/kit/ir.ts';
import { Field, type Manifest, peek, qualifiedName } from '../../../src/kit/manifests.ts';
import { gatewayFindings } from '../../shared/gateway/findings.ts';
import { readTargets, unreadGuard } from '../../shared/gateway/policies.ts';
import { security, vocabulary } from '../api.ts';
import { istioFindings } from '../findings.ts';
import { isOfMesh, kinds, proxyPolicyKinds } from '../kinds.ts';
import type { Proxies } from '../proxies.ts';
import { reaches, selectorOf, targetsOf } from './attachment.ts';
import { type Authorization, type Clause, keys, readAuthorization, type Test } from './authorization.ts';
import { onlyCompresses } from './harmless-filters.ts';
import { readTokenRules, type TokenRule } from './tokens.ts';

export interface InForce {
  /** DENY and CUSTOM. */
  readonly refusing: readonly Authorization[];
  /** A request must match some policy of each list. There are several only where it is unknown which apply. */
  readonly allowing: readonly (readonly Authorization[])[];
  readonly tokens: readonly TokenRule[];
  /** For filters, and for policies that could not be read. */
  readonly guards: readonly Guard[];
}

const showPods = "Add the Gateway, and its pods' Deployment and Service, to the input.";

type Read = { readonly authorization?: Authorization; readonly tokens?: readonly TokenRule[] };

export class GatewayPolicies {
  private readonly manifests: readonly Manifest[];
  private readonly read = new Map<Manifest, Read | undefined>();
  private readonly reached = new Set<Manifest>();
  /** The pods that Istio's own Gateways select outlast them, and may serve others. */
  private readonly onLastingPods = new Set<Manifest>();
  private readonly gatewayNames = new Set<string | undefined>();

  constructor(private readonly context: LiftContext) {
    // Whichever dialect has the routes, these are Istio's alone.
    this.manifests = proxyPolicyKinds.flatMap(([group, kind]) => context.cluster.bundle.ofKind(group, kind));
  }

  on(proxies: Proxies): InForce {
    const { context } = this;
    this.gatewayNames.add(proxies.gatewayName);
    const reaching = this.manifests
      .map((manifest) => ({ manifest, reach: reaches(manifest, proxies) }))
      .filter(({ reach }) => reach !== 'no');
    const found = reaching.map(({ manifest, reach }) => {
      this.reached.add(manifest);
      if (!proxies.gatewayName) this.onLastingPods.add(manifest);
      const cause =
        "The input does not show that it reaches the gateway's pods. It is taken to, wherever that refuses more.";
      const remedy = targetsOf(manifest).length === 0 ? showPods : undefined;
      if (reach === 'maybe')
        context.report(gatewayFindings['policy-may-not-apply'], Field.root(manifest), { cause, remedy });
      return {
        manifest,
        reach,
        read: manifest.group === security ? remember(this.read, manifest, () => this.open(manifest)) : undefined,
      };
    });
    const allows = found.flatMap(({ manifest, reach, read }) =>
      read?.authorization?.action === 'ALLOW'
        ? {
            policy: read.authorization,
            doubt: reach === 'yes' ? '' : JSON.stringify([manifest.namespace, selectorOf(manifest)]),
          }
        : [],
    );
    const byDoubt = groupBy(allows, ({ doubt }) => doubt);
    const sure = byDoubt.get('');
    return {
      refusing: found.flatMap(({ read }) =>
        read?.authorization && read.authorization.action !== 'ALLOW'
          ? this.onEitherPort(read.authorization, proxies)
          : [],
      ),
      allowing: (sure ? [sure] : [...byDoubt.values()]).map((alike) => alike.map(({ policy }) => policy)),
      tokens: found.flatMap(({ read }) => read?.tokens ?? []),
      guards: found.flatMap(({ manifest, read }) => (read ? [] : this.unread(manifest))),
    };
  }

  /** Call after lifting. */
  reportOthers(): void {
    const { context } = this;
    for (const [manifest, read] of this.read) {
      const other = targetsOf(manifest).find(({ name }) => !this.gatewayNames.has(String(name)));
      const isForAll = targetsOf(manifest).length === 0 && Object.keys(selectorOf(manifest)).length === 0;
      if (read && this.onLastingPods.has(manifest))
        context.shared.set(manifest, { detail: "it guards the old gateway's pods, until those are removed" });
      if (read && (other || isForAll))
        context.shared.set(manifest, {
          detail: other ? `it covers ${other.kind} ${other.name}` : 'it covers other pods too',
        });
    }
    const own = kinds.filter(({ role }) => role !== 'controller');
    for (const manifest of own.flatMap(({ group, kind }) => context.objects(group, kind))) {
      if (context.opened.has(manifest) || !isOfMesh(manifest)) continue;
      context.shared.set(manifest, { detail: 'it is not converted' });
      if (this.reached.has(manifest)) continue;
      const guardsPods = manifest.group === security;
      context.report(istioFindings[guardsPods ? 'mesh-guards-pods' : 'mesh-left-alone'], Field.root(manifest));
    }
  }

  /** Where the pods may listen on 443 or on 8443, a check of clients on either is taken to be for both. */
  private onEitherPort(policy: Authorization, proxies: Proxies): Authorization {
    const alike = [80, 443].map((port) => proxies.podPorts(port).map(String));
    const widened = (test: Test, { field, client }: Clause): Test => {
      if (test.key !== keys.port || test.isNegated || client.length === 0) return test;
      const named = alike.filter((ports) => ports.some((port) => test.values.includes(port)));
      const values = unique([...test.values, ...named.flat()]);
      const cause = "The input does not show which ports the gateway's pods listen on. They are taken to be these.";
      if (values.length > test.values.length)
        this.context.report(gatewayFindings['policy-may-not-apply'], field, { cause, remedy: showPods });
      return { ...test, values };
    };
    const clauses = policy.clauses.map((clause) => ({
      ...clause,
      request: clause.request.map((test) => widened(test, clause)),
    }));
    return { ...policy, clauses };
  }

  private unread(manifest: Manifest): Guard | [] {
    const object = Field.root(manifest);
    if (manifest.group === security) return unreadGuard(object);
    if (onlyCompresses(manifest)) {
      this.context.report(inputFindings['field-not-carried'], object, { cause: 'It compresses responses.' });
      return [];
    }
    this.context.report(istioFindings['filter-unread'], object);
    return {
      kind: 'opaque',
      origin: object,
      vocabulary,
      name: `${manifest.kind} ${qualifiedName(manifest)}`,
      value: null,
    };
  }

  private open(manifest: Manifest): Read | undefined {
    const { context } = this;
    if (manifest.kind === 'AuthorizationPolicy' && peek(manifest, (object) => !readAuthorization(object))) {
      context.report(inputFindings['object-not-served'], Field.root(manifest), {
        cause: 'It only logs, and refuses nothing.',
      });
      return {};
    }
    return context.read(manifest, (object) => {
      readTargets(object);
      object.at('spec', 'selector', 'matchLabels').stringMap();
      const read =
        manifest.kind === 'AuthorizationPolicy'
          ? { authorization: readAuthorization(object) }
          : { tokens: readTokenRules(object) };
      // Without it, the policy may reach other pods or do the opposite.
      object.get('spec').leftovers()[0]?.invalid('Istio has no such field');
      if (read.authorization) this.reportPorts(read.authorization);
      const cause = 'Without forwardOriginalToken, Istio keeps the token from the backend, which now gets it.';
      for (const { field } of read.tokens?.filter(({ removesToken }) => removesToken) ?? [])
        context.report(inputFindings['field-not-carried'], field, { cause });
      return read;
    });
  }

  private reportPorts({ action, clauses }: Authorization): void {
    const lacksPort = (values: readonly string[]) =>
      values.some((host) =>
        /:\d+$/.test(host)
          ? !values.includes(host.replace(/:\d+$/, ''))
          : !/[:*]$/.test(host) && !values.includes(`${host}:*`),
      );
    const open = clauses.filter(({ request }) =>
      request.some(
        ({ key, values, isNegated }) => key === keys.host && isNegated === (action === 'ALLOW') && lacksPort(values),
      ),
    );
    for (const field of unique(open.map((clause) => clause.field)))
      this.context.report(istioFindings['host-port-unguarded'], field);
  }
}
