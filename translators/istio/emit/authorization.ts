// Guards become DENY policies. An ALLOW would refuse every request that it does not list, for all the Gateway's apps.

import { asObject, canonicalJson, chunks, groupBy, remember, unique } from '../../../src/kit/base.ts';
import type { EmitContext, Plan } from '../../../src/kit/dialect.ts';
import type { App, Handler, Rule } from '../../../src/kit/ir.ts';
import { Field, fieldsAt, qualifiedName } from '../../../src/kit/manifests.ts';
import { type HostMatch, hostContains, hostText, intersectHosts } from '../../../src/kit/matching.ts';
import { addForApps } from '../../shared/gateway/apps.ts';
import type { OutputGateway, OutputListener } from '../../shared/gateway/hooks.ts';
import { gatewayGroup } from '../../shared/gateway/profile.ts';
import { security } from '../api.ts';
import { istioFindings } from '../findings.ts';
import { keys, type Test, writeRule } from '../policies/authorization.ts';
import { answers, RouteTable, refusalsOf } from './regions.ts';
import { targetRefs } from './tokens.ts';

const isPassthrough = ({ handler }: Rule) => handler.action.kind === 'passthrough';
const testsOf = (rule: Rule) => [...refusalsOf(rule.handler)].filter(([, { tests }]) => tests && answers(rule));

/** The handlers whose guards would refuse the clients of other rules too. On another's Gateway, not all hosts are known. */
export function unguardableHandlers({ balancers }: Plan, isForeign: boolean): Handler[] {
  return balancers.flatMap(({ listeners, assumed }) =>
    listeners.flatMap(({ rules, port }) => {
      const guarded = rules.filter((rule) => !isPassthrough(rule) && testsOf(rule).length > 0);
      const table = new RouteTable(guarded.length > 0 ? rules : [], port);
      const fits = (rule: Rule) =>
        (rule.match.host.kind === 'exact' || !(isForeign || assumed)) &&
        testsOf(rule).every(([key]) => table.select(rule, key).isExact);
      return guarded.filter((rule) => !fits(rule)).map(({ handler }) => handler);
    }),
  );
}

function serverNameTests(host: HostMatch, others: readonly HostMatch[]): Test[] {
  const narrower = others.filter((other) => hostContains(host, other) && !hostContains(other, host));
  return [[host], narrower].flatMap((hosts, index) => {
    const values = unique(hosts.flatMap((one) => hostText(one) ?? []));
    return values.length > 0 ? { key: keys.serverName, values, isNegated: index === 1 } : [];
  });
}

/** The rules that one kind of connection reaches. */
interface Reach {
  readonly port: number;
  readonly rules: readonly Rule[];
  /** What tells such a connection from the others, where a rule's host does not. */
  connectionTests(rule: Rule): Test[];
}

const within = ({ host, rules }: OutputListener) =>
  rules.map((rule) => ({ ...rule, match: { ...rule.match, host: intersectHosts(rule.match.host, host) ?? host } }));

/**
 * The server name picks a listener, and the Host header may then name another's host. So a broad rule is known by its
 * listener. So is every rule beside passthrough, where Istio drops the tests of HTTP from a DENY and refuses all else.
 */
function reachesOf({ listeners }: OutputGateway): Reach[] {
  return [...groupBy(listeners, ({ port }) => port)].flatMap(([port, onPort]): Reach[] => {
    if (onPort[0].protocol === 'HTTP') return [{ port, rules: onPort.flatMap(within), connectionTests: () => [] }];
    const passed = onPort
      .filter(({ protocol }) => protocol === 'TLS')
      .flatMap(within)
      .map(({ match }) => match.host);
    const names = [...onPort.map(({ host }) => host), ...passed];
    return onPort.map((listener) => ({
      port,
      rules: within(listener),
      connectionTests(rule) {
        if (isPassthrough(rule)) return serverNameTests(rule.match.host, names);
        return passed.length > 0 || rule.match.host.kind !== 'exact' ? serverNameTests(listener.host, names) : [];
      },
    }));
  });
}

/** Another's Gateway has only the listeners that its manifest shows, if the input has that. */
function foreignReaches(gateway: OutputGateway, { balancers }: Plan, { existing }: EmitContext): Reach[] {
  const manifest = existing.find(gatewayGroup, 'Gateway', gateway.namespace, gateway.name);
  const passed = (manifest ? fieldsAt(Field.root(manifest), 'spec.listeners.*') : [])
    .map(({ shown }) => asObject(shown))
    .flatMap(({ protocol, hostname }) => (protocol === 'TLS' && hostname ? String(hostname) : []));
  const others = passed.length > 0 ? [{ key: keys.serverName, values: passed, isNegated: true }] : [];
  const own = balancers.filter(
    (balancer) =>
      balancer.profile === gateway.profile && (!balancer.assumed || qualifiedName(balancer) === qualifiedName(gateway)),
  );
  return own.flatMap(({ listeners }) =>
    listeners.map(({ port, rules }) => ({
      port,
      rules,
      connectionTests: (rule: Rule) =>
        isPassthrough(rule)
          ? serverNameTests(
              rule.match.host,
              rules.map(({ match }) => match.host),
            )
          : others,
    })),
  );
}

interface Entry {
  readonly app: App;
  readonly provider: string | undefined;
  readonly tests: readonly Test[];
  readonly ports: Set<number>;
}

function entriesOf(all: readonly Reach[]): Entry[] {
  const entries = new Map<string, Entry>();
  for (const { port, rules, connectionTests } of all) {
    const guarded = rules.filter((rule) => testsOf(rule).length > 0);
    const table = new RouteTable(guarded.length > 0 ? rules : [], port);
    for (const rule of guarded) {
      const { app } = rule.handler;
      for (const [key, { tests: client = [], provider }] of testsOf(rule)) {
        for (const way of isPassthrough(rule) ? [[]] : table.select(rule, key).ways) {
          const tests = [...way, ...connectionTests(rule), ...client];
          remember(entries, canonicalJson([qualifiedName(app), provider, tests]), () => ({
            app,
            provider,
            tests,
            ports: new Set<number>(),
          })).ports.add(port);
        }
      }
    }
  }
  return [...entries.values()];
}

/** The most that the CRD takes in one policy. */
const mostRules = 512;

/** @returns the Gateway's rules. */
export function writeAuthorization(gateway: OutputGateway, plan: Plan, context: EmitContext): Rule[] {
  const all = gateway.isForeign ? foreignReaches(gateway, plan, context) : reachesOf(gateway);
  for (const rule of all.flatMap(({ rules }) => rules))
    if (rule.match.host.kind === 'many-labels' && !isPassthrough(rule) && testsOf(rule).length > 0)
      context.report(istioFindings['policy-covers-other-hosts'], rule.handler.origin);
  const known = unique(all.map(({ port }) => port));
  const portTests = (ports: ReadonlySet<number>): Test[] => {
    // Another's Gateway may serve the route on ports that are not known.
    const listed = known.filter((port) => ports.has(port) !== gateway.isForeign).sort((a, b) => a - b);
    return listed.length > 0 ? [{ key: keys.port, values: listed.map(String), isNegated: gateway.isForeign }] : [];
  };
  const { namespace } = gateway;
  for (const entries of groupBy(entriesOf(all), ({ app, provider }) => `${qualifiedName(app)} ${provider}`).values()) {
    const [{ app, provider }] = entries;
    const wanted = [gateway.name, app.namespace !== namespace && app.namespace, app.name, provider && 'custom']
      .filter(Boolean)
      .join('-');
    for (const some of chunks(entries, mostRules)) {
      const rules = some.map(({ tests, ports }) => writeRule([...tests, ...portTests(ports)]));
      const spec = {
        targetRefs: targetRefs(gateway),
        action: provider ? 'CUSTOM' : 'DENY',
        provider: provider ? { name: provider } : undefined,
        rules,
      };
      const name = context.names.derived('AuthorizationPolicy', namespace, wanted, 253);
      addForApps(
        [`${security}/v1`, 'AuthorizationPolicy'],
        { namespace, name },
        unique(some.map((entry) => entry.app)),
        { spec },
        context,
      );
    }
  }
  return all.flatMap(({ rules }) => rules);
}
