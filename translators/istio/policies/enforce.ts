// Puts a gateway's policies on its rules: https://github.com/istio/istio/blob/1.30.3/pilot/pkg/security/authz/builder/builder.go

import { remember, unique } from '../../../src/kit/base.ts';
import {
  type Balancer,
  type Guard,
  guardKey,
  type Handler,
  hasGuard,
  type Listener,
  plainHandler,
  type Rule,
} from '../../../src/kit/ir.ts';
import type { Field } from '../../../src/kit/manifests.ts';
import { anyHost, anyPath, type Match, RuleIndex, withRules } from '../../../src/kit/matching.ts';
import type { Proxies } from '../proxies.ts';
import { type Authorization, type Clause, isHttpOnly, isOfIdentity, keys, type Test } from './authorization.ts';
import type { InForce } from './gateway-policies.ts';
import { guardsOf, refusalsOfAllow, type Sourced } from './refusals.ts';
import { atomsOf } from './request-tests.ts';
import { type Conjunction, split } from './split.ts';

interface Placed extends Conjunction {
  readonly id: number;
  readonly policy: Authorization;
  readonly clause: Clause;
  /** The hosts that it lists as not its own. Beside passthrough, those may be hundreds for each clause. */
  readonly excluded: ReadonlySet<string>;
}

/** No `guards`: every client is refused. */
interface Verdict {
  readonly guards?: readonly Guard[];
}

const denied: Verdict = {};

function undecidedGuard(origin: Field): Guard {
  const remedy =
    "routeshift cannot tell which of this rule's requests the policy means. If it names ports, add the gateway's Service to the input. Otherwise give its hosts and paths routes of their own.";
  return {
    kind: 'opaque',
    origin,
    vocabulary: 'istio-route',
    name: 'check that may cover it',
    value: origin.shown ?? null,
    remedy,
  };
}

/** Where TLS is passed through, a test of HTTP drops its ALLOW rule, and is left out of any other. */
function onConnection({ action }: Authorization, clause: Clause): Clause[] {
  const [request, client] = [clause.request, clause.client].map((tests) => tests.filter(({ key }) => !isHttpOnly(key)));
  const isWhole = request?.length === clause.request.length && client?.length === clause.client.length;
  return isWhole || action !== 'ALLOW' ? [{ ...clause, request: request ?? [], client: client ?? [] }] : [];
}

/** A client with no certificate has no identity in the mesh. Nothing if the clause then cannot hold. */
function withoutIdentity({ client }: Clause): Test[] | undefined {
  return client.some((test) => isOfIdentity(test) && !test.isNegated)
    ? undefined
    : client.filter((test) => !isOfIdentity(test));
}

class Enforcer {
  private readonly verdicts = new Map<string, Verdict>();
  private readonly handlers = new Map<Handler, Map<Verdict, Handler>>();

  constructor(
    private readonly inForce: InForce,
    private readonly proxies: Proxies,
  ) {}

  rulesOf(listener: Listener, covers: (rule: Rule) => boolean): Rule[] {
    const earlier = new RuleIndex();
    const indexes = new Map<boolean, RuleIndex<{ match: Match; placed: Placed }>>();
    const isTaken = (match: Match) => earlier.containing(match).length > 0;
    return listener.rules.flatMap((rule, position) => {
      const { match, handler } = rule;
      const isPassthrough = handler.action.kind === 'passthrough';
      const near = remember(indexes, isPassthrough, () => this.index(listener, isPassthrough)).overlapping(match);
      const isExcluded = ({ excluded }: Placed) => match.host.kind === 'exact' && excluded.has(match.host.value);
      const clauses = unique(near.flatMap(({ rule: { placed } }) => (isExcluded(placed) ? [] : placed)));
      const pieces =
        handler.action.kind === 'no-route' || !covers(rule)
          ? []
          : split(match, clauses, {
              verdictOn: (holding) => this.verdictOn(holding, handler),
              undecided: ({ clause }) => this.alike([...this.inForce.guards, undecidedGuard(clause.field)]),
              isTaken,
            });
      earlier.add(rule, position);
      if (pieces.length === 0) return rule;
      return pieces.map(({ match: own, verdict }) => ({
        ...rule,
        match: own,
        rewrite: verdict.guards && rule.rewrite,
        handler: this.handlerFor(handler, verdict),
      }));
    });
  }

  /** Each clause, under the hosts or else the paths that it is limited to. */
  private index(listener: Listener, isPassthrough: boolean) {
    const { refusing, allowing } = this.inForce;
    const clauses = [...refusing, ...allowing.flat()].flatMap((policy) =>
      policy.clauses
        .flatMap((clause) => (isPassthrough ? onConnection(policy, clause) : [clause]))
        .map((clause) => ({ policy, clause })),
    );
    const entries = clauses.flatMap(({ policy, clause }, id) => {
      const tests = clause.request.map((test) => ({
        ...test,
        atoms: atomsOf(test, listener, this.proxies, test.isNegated === (policy.action === 'ALLOW')),
      }));
      const limits = (...wanted: string[]) => {
        const atoms = tests.find(({ key, isNegated }) => !isNegated && wanted.includes(key))?.atoms;
        return atoms?.every((atom) => typeof atom !== 'function') ? atoms : undefined;
      };
      const hosts = limits(keys.host, keys.serverName)?.map(({ host }) => host) ?? [anyHost];
      const paths = (hosts.length < 3 && limits(keys.path)?.map(({ path }) => path)) || [anyPath];
      const negated = tests.flatMap(({ key, isNegated, atoms }) => (isNegated && key === keys.serverName ? atoms : []));
      const excluded = new Set(
        negated.flatMap((atom) => (typeof atom !== 'function' && atom.host.kind === 'exact' ? atom.host.value : [])),
      );
      const placed = { id, policy, clause, tests, excluded };
      return hosts.flatMap((host) => paths.map((path) => ({ match: { host, path, conditions: [] }, placed })));
    });
    return new RuleIndex(entries);
  }

  private verdictOn(holding: readonly Placed[], { guards: own, action }: Handler): Verdict {
    const { allowing, tokens, guards } = this.inForce;
    const isPassthrough = action.kind === 'passthrough';
    const hasIdentity =
      hasGuard(own, 'client-certificate') ||
      own.some((guard) => guard.kind === 'opaque' && guard.vocabulary === 'istio-gateway');
    return remember(this.verdicts, `${hasIdentity} ${isPassthrough} ${holding.map(({ id }) => id)}`, () => {
      const held = holding.flatMap(({ policy, clause }) => {
        const client = hasIdentity ? [...clause.client] : withoutIdentity(clause);
        return client ? { policy, field: clause.field, client } : [];
      });
      const refusals: Sourced[] = held.flatMap(({ policy, field, client }) =>
        policy.action === 'ALLOW' ? [] : { origin: field, tests: client, provider: policy.provider },
      );
      const unknown: Guard[] = [];
      for (const policies of allowing) {
        const clauses = held.filter(({ policy }) => policies.includes(policy));
        const [first] = clauses;
        if (!first) return denied;
        const ways = refusalsOfAllow(clauses, first.field);
        if (ways) refusals.push(...ways);
        else unknown.push(undecidedGuard(first.field));
      }
      if (refusals.some(({ tests, provider }) => tests.length === 0 && !provider)) return denied;
      return this.alike([
        ...guards,
        ...unknown,
        ...guardsOf(refusals, { tokens: isPassthrough ? [] : tokens, trustedProxy: this.trustFor(isPassthrough) }),
      ]);
    });
  }

  /** No header can be read in a connection that is passed through. */
  private trustFor(isPassthrough: boolean): Guard | undefined {
    const trust = this.proxies.trustedProxy;
    return isPassthrough && trust?.kind === 'trusted-proxy' && trust.header ? undefined : trust;
  }

  private alike(guards: readonly Guard[]): Verdict {
    return remember(this.verdicts, `guards ${guards.map(guardKey).sort()}`, () => ({ guards }));
  }

  private handlerFor(handler: Handler, verdict: Verdict): Handler {
    const { guards } = verdict;
    if (guards?.length === 0) return handler;
    const forms = remember(this.handlers, handler, () => new Map<Verdict, Handler>());
    const refusal = () => plainHandler(handler.origin, handler.app, { kind: 'deny', hidesPath: true });
    return remember(forms, verdict, () =>
      guards ? { ...handler, guards: [...handler.guards, ...guards] } : refusal(),
    );
  }
}

export function enforce(
  balancer: Balancer,
  inForce: InForce,
  proxies: Proxies,
  covers: (rule: Rule) => boolean = () => true,
): Balancer {
  if (Object.values(inForce).every((list) => list.length === 0)) return balancer;
  const enforcer = new Enforcer(inForce, proxies);
  return withRules(balancer, (listener) => enforcer.rulesOf(listener, covers));
}
