// Input that was not read may hold a guard for a host that was. Without it, those requests would reach a broader rule.

import { guardHosts, type HostGuards, onHost, withGuards } from '../../analysis/edit-rules.ts';
import { HostMap } from '../../analysis/host-map.ts';
import { addIfNew, lazy } from '../../base/collections.ts';
import type { FindingType } from '../../ir/finding-types.ts';
import type { Findings } from '../../ir/findings/findings.ts';
import { inputFindings } from '../../ir/findings/input.ts';
import type { Guard } from '../../ir/guards.ts';
import { anyHost, type HostMatch, hostKey } from '../../ir/match.ts';
import { type Balancer, type Model, type Rule, rulesOf } from '../../ir/model.ts';
import type { Dialect } from '../../kit/contract.ts';
import type { Bundle } from '../../source/bundle.ts';
import { Field, fieldsAt } from '../../source/field.ts';
import type { Kinds } from '../../source/kinds.ts';
import type { InputProblem } from '../../source/load/load.ts';
import { locate, type Where } from '../../source/location.ts';
import type { Manifest } from '../../source/manifest.ts';
import { maySelect, targetOf } from '../../source/unread/deploy-patches.ts';
import { embeddedText } from '../../source/unread/embedded.ts';
import { releasesIn } from '../../source/unread/releases.ts';
import { hostsInValues } from '../../source/unread/routes-in-values.ts';
import { printYaml } from '../../source/yaml.ts';
import { everyHost, HostFinder } from './host-finder.ts';

export interface UnreadScope {
  readonly problems: readonly InputProblem[];
  readonly findings: Findings;
  readonly bundle: Bundle;
  readonly kinds: Kinds;
  readonly sources: readonly Dialect[];
  readonly opened: ReadonlyMap<Manifest, Field>;
  /** The objects that are not converted go on working, since the load balancer stays. */
  readonly keepsBalancer: boolean;
}

const textOf = ({ body }: Manifest) => printYaml(body);

const isRefused = (type: FindingType) =>
  type === inputFindings['invalid-object'] || type === inputFindings['api-version-too-old'];

const isOfValues = (type: FindingType) =>
  type === inputFindings['release-unread'] || type === inputFindings['kind-unread'];

const hasPolicies = ({ sources, bundle }: UnreadScope) =>
  sources.some(({ kinds }) =>
    kinds.some(({ role, group, kind }) => role === 'policy' && bundle.ofKind(group, kind).length > 0),
  );

/** The hosts of each object that a patch of Flux or Argo CD may reach. Nothing shows which folder holds what it deploys. */
function* patchedHosts(patch: Field, finder: HostFinder, { bundle, kinds, sources }: UnreadScope) {
  const { manifest } = patch;
  const text = printYaml(patch.shown);
  const target = targetOf(patch, kinds);
  const isChart = manifest.kind === 'HelmRelease';
  const chart = isChart ? releasesIn(bundle).find((release) => release.manifest === manifest)?.chart : undefined;
  if (chart && sources.some(({ controllerMarks }) => controllerMarks?.test(chart))) yield everyHost;
  yield !target || target.name ? finder.ofText(text) : finder.mentioned(text);
  if (!target) return;
  // A chart's objects are in its release's namespace.
  const namespace = fieldsAt(Field.root(manifest), 'spec.targetNamespace')[0]?.shown ?? manifest.namespace;
  const selector = isChart ? { namespace, ...target } : target;
  for (const held of bundle.ofKinds((typed) => !!kinds.find(typed) && kinds.bearsOnRequests(typed))) {
    if (!maySelect(selector, held)) continue;
    const isInner = held.kind === 'Service' && !/LoadBalancer|NodePort/.test(JSON.stringify(held.body.spec));
    yield finder.named(held.name, held.namespace ? [held.namespace] : [], held.kind);
    if (!isInner && !kinds.isRoute(held.kind)) yield finder.ofText(textOf(held));
  }
}

/** A closed rule prints its host. So of the hosts in a Secret, only those that a route shows too are used. */
function printable(hosts: HostMatch[], { manifest }: Field, finder: HostFinder): HostMatch[] {
  if (manifest.kind !== 'Secret' || hosts === everyHost) return hosts;
  return hosts.flatMap((host) => (host.kind === 'any' ? host : (finder.served.covering(host)[0] ?? [])));
}

/** The hosts in a release's section for a route or, if it has none, elsewhere in the same values. */
function releasedHosts(section: Field, { name }: Manifest, finder: HostFinder): HostMatch[] {
  const outermost = (field: Field): Field => (field.parent ? outermost(field.parent) : field);
  const elsewhere = hostsInValues(section.shown).length > 0 ? [] : hostsInValues(outermost(section).shown);
  const text = printYaml([section.shown, elsewhere]).replace(/\{\{-? *\.Release\.Name *-?\}\}/g, () => name);
  return printable(finder.mentioned(text), section, finder);
}

/** Each piece of unread input, with the hosts that it may guard. */
function* suspects(finder: () => HostFinder, scope: UnreadScope): Generator<[Where, readonly HostMatch[]]> {
  // A waiver says that the input in question is not deployed, or guards nothing.
  const occurrences = scope.findings.occurrences.filter(({ waiver }) => !waiver);
  const waived = new Set(
    scope.findings.occurrences.flatMap(({ type, waiver, where }) =>
      waiver && type.undecides && where instanceof Field ? where.manifest : [],
    ),
  );
  const files = new Set(
    occurrences.flatMap(({ type, where }) =>
      type === inputFindings['input-unreadable'] && where && 'file' in where ? where.file : [],
    ),
  );
  for (const { kind, file, line, text } of scope.problems)
    if (kind === 'unreadable' && files.has(file))
      yield [{ file, line }, text === undefined ? everyHost : finder().ofText(text)];
  for (const { type, where, note } of occurrences) {
    if (!(where instanceof Field)) continue;
    const { manifest } = where;
    const role = scope.kinds.find(manifest)?.role;
    if (type === inputFindings['values-unread'])
      yield [where, scope.opened.has(manifest) ? finder().ofText(textOf(manifest)) : everyHost];
    else if (type === inputFindings['duplicate-object']) {
      const texts = [manifest, scope.bundle.get(manifest) ?? manifest].map(textOf);
      const isOfController = role === 'neighbour' && manifest.kind !== 'Service';
      if (isOfController) yield [where, everyHost];
      else for (const text of texts) yield [where, finder().ofText(text)];
    } else if (type.undecides && role === 'route') {
      if (scope.opened.has(manifest) || waived.has(manifest) || type === inputFindings['layer-four-skipped']) continue;
      const text = textOf(manifest);
      if (hasPolicies(scope) || /annotations|filters|tls/.test(text))
        yield [Field.root(manifest), finder().ofText(text)];
    } else if (isRefused(type) && role && role !== 'neighbour') {
      // An earlier form of it may still be in the cluster.
      yield [Field.root(manifest), finder().ofText(textOf(manifest))];
    } else if (scope.keepsBalancer) continue;
    else if (isOfValues(type) && note.setBy instanceof Field)
      yield [Field.root(manifest), releasedHosts(note.setBy, manifest, finder())];
    else if (type === inputFindings['kind-unread']) yield [where, finder().ofUnknown(where)];
    else if (type === inputFindings['object-left-alone'] && scope.kinds.find(manifest)?.actsOnPods)
      yield [where, finder().ofUnknown(where)];
    else if (type === inputFindings['patch-unread'])
      for (const hosts of patchedHosts(where, finder(), scope)) yield [where, hosts];
    else if (type === inputFindings['input-unreadable'] && role === 'release') yield [where, everyHost];
    else if (type === inputFindings['input-unreadable'])
      yield [where, printable(finder().ofText(embeddedText(where) ?? ''), where, finder())];
  }
}

/**
 * An unread rule for any host had `a.b.example.com`, which a target's `*.example.com` may take in. So each such
 * wildcard gets a copy for any host behind it, which the guard then closes.
 */
function withDeeperNames(balancer: Balancer): Balancer {
  const behind = (rule: Rule) => (rule.match.host.kind === 'one-label' ? onHost(rule, anyHost) : []);
  const listeners = balancer.listeners.map((listener) => ({
    ...listener,
    rules: [...listener.rules, ...listener.rules.flatMap(behind)],
    lacksRules: true,
  }));
  return { ...balancer, listeners };
}

/** The model with a guard, which no target can carry, on each host that unread input may guard. */
export function guardUnreadHosts(model: Model, scope: UnreadScope): Model {
  const finder = lazy(() => new HostFinder(model, scope.kinds, scope.sources, hasPolicies(scope)));
  const origin = model.balancers.flatMap(rulesOf)[0]?.handler.origin;
  if (!origin) return model;
  const hosts = new HostMap<HostGuards>();
  const hostless: Guard[] = [];
  const seen = new Set<string>();
  for (const [unread, guarded] of suspects(finder, scope)) {
    if (!unread) continue;
    const { kind, name: object, file } = locate(unread);
    const name = kind ? `${kind} ${object} in ${file}` : file;
    const guard: Guard = { kind: 'opaque', origin, vocabulary: 'unread', name, value: null, unread };
    const isEvery = guarded === everyHost;
    for (const host of guarded) {
      if (!addIfNew(seen, `${name} ${isEvery} ${hostKey(host)}`)) continue;
      if (host.kind === 'any' && !isEvery) hostless.push(guard);
      else hosts.at(host, () => ({ host, guards: [] })).guards.push(guard);
    }
  }
  if (seen.size === 0) return model;
  const onHostless = ({ match }: Rule) => (match.host.kind === 'any' ? hostless : []);
  const balancers = hostless.length > 0 ? model.balancers.map(withDeeperNames) : model.balancers;
  return { balancers: balancers.map((balancer) => withGuards(guardHosts(balancer, hosts, true), onHostless)) };
}
