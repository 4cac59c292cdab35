// Each group of Ingresses is one load balancer, and an Ingress with no group has its own.

import { groupBy, type NonEmpty, remember, unique, uniqueBy } from '../../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../../src/kit/dialect.ts';
import {
  type Balancer,
  type Exposure,
  type Guard,
  type Listener,
  plainHandler,
  type Rule,
  type Site,
} from '../../../src/kit/ir.ts';
import type { Field } from '../../../src/kit/manifests.ts';
import { anyHost, hostKey, parseHost } from '../../../src/kit/matching.ts';
import { annotationVocabulary } from '../../shared/ingress/annotations.ts';
import type { BackendReference } from '../../shared/ingress/backends.ts';
import { type IngressPath, ingressManifests, readIngress, reportRulesWithoutPaths } from '../../shared/ingress/read.ts';
import { protocolPort, Rejected, reject } from '../config.ts';
import { albFindings } from '../findings.ts';
import { discoveredCertificate, Frontend } from '../frontend.ts';
import { closedRules, ListenerGuards } from '../handlers.ts';
import { SourceRanges } from '../source-ranges.ts';
import { extras, foundByHost, madeForIngress } from '../vocabulary.ts';
import { Annotations } from './annotations.ts';
import { Classes } from './class.ts';
import { inOrder } from './conditions.ts';
import { asksForCertificate, Group, type Member, type Port, param } from './group.ts';
import { everyRequest, type GroupScope, PathRules, usesAction } from './rules.ts';

const groupOf = (member: Member) => param(member, 'group.name') ?? member.annotations.text('group.name');

/** What the controller never looks at. */
function reportUnused({ ingress, annotations }: Member, context: LiftContext): void {
  const ignored = (where: Field | undefined, cause: string) =>
    context.report(inputFindings['field-ignored'], where, { cause });
  const backends = ingress.paths.map(({ backend }) => backend);
  const actions = [...backends, ingress.defaultBackend ?? []].flat().filter(usesAction);
  const used = new Set([
    ...backends.flatMap(({ name }) => [`conditions.${name}`, `transforms.${name}`]),
    ...actions.map(({ name }) => `actions.${name}`),
  ]);
  for (const key of annotations.keys()) {
    if (!/^(?:actions|conditions|transforms)\./.test(key) || used.has(key)) continue;
    const port = key.startsWith('actions') ? ', with the port use-annotation' : '';
    ignored(annotations.text(key)?.origin, `No path has a backend of this name${port}.`);
  }
  const forced = annotations.text('force-ssl-redirect');
  if (forced) ignored(forced.origin, "It is ingress-nginx's. This controller redirects to HTTPS by ssl-redirect.");
  for (const { origin, secretName } of ingress.tls)
    if (secretName) ignored(origin.get('secretName'), 'An ALB takes its certificates from ACM, never from a Secret.');
  reportRulesWithoutPaths(ingress, context);
}

function readMember(object: Field, classes: Classes, context: LiftContext): Member | undefined {
  const ofClass = classes.of(object);
  if (!ofClass) return context.leave(object);
  const [ingress, annotations] = [readIngress(object, context), Annotations.of(object)];
  const guards = [...ofClass.guards, ...context.unknownGuards(object, annotationVocabulary)];
  const member = { ingress, annotations, ofClass, guards };
  const group = groupOf(member);
  if (group && !/^(?=.{1,63}$)(?:[a-z0-9][-a-z0-9.]*)?[a-z0-9]$/.test(String(group.value))) {
    const cause = "A group's name has at most 63 lower-case letters, digits, dashes and dots.";
    context.report(inputFindings['object-not-served'], group.origin, { cause });
    return context.leave(object);
  }
  reportUnused(member, context);
  return member;
}

/** A named certificate serves any host that it covers. The others are found for the hosts of their Ingress. */
function sitesOf(listener: Port, { group, frontend }: GroupScope): Site[] {
  if (listener.scheme === 'http') return [];
  const certificates = frontend.certificates(protocolPort(listener));
  const found = listener.members.flatMap((member) => {
    const { rules, tls, app, object } = member.ingress;
    const hosts = unique([...rules.flatMap(({ host }) => host ?? []), ...tls.flatMap((entry) => entry.hosts)]);
    const siteOn = (host: string): Site => ({
      host: parseHost(host, 'many-labels'),
      certificates: discoveredCertificate(object, asksForCertificate(member) ? madeForIngress : foundByHost),
      origin: object,
      app,
    });
    return group.certificatesOf(member) ? [] : hosts.map(siteOn);
  });
  const [first] = certificates;
  const named = first?.kind === 'managed' ? [{ host: anyHost, certificates, origin: first.extra.origin }] : [];
  // A client that names any other host gets the first certificate.
  const fallback = named.length > 0 ? named : found.slice(0, 1).map((site) => ({ ...site, host: anyHost }));
  return [...uniqueBy(found, ({ host }) => hostKey(host)), ...fallback];
}

function listenersOf(scope: GroupScope): Listener[] {
  const { group, frontend, network, context } = scope;
  const [guards, ranges] = [new ListenerGuards(frontend, context), new SourceRanges(context)];
  const read = new Map<BackendReference, PathRules>();
  const rulesOf = (member: Member, backend: BackendReference, path?: IngressPath) =>
    remember(read, backend, () => new PathRules(member, backend, path, scope));
  const upgrade = group.sslRedirect();
  const rulesOn = (listener: Port): Rule[] => {
    if (upgrade && listener.scheme === 'http') {
      const { value, origin, member } = upgrade;
      const { app, object } = member.ingress;
      const port = value === 443 ? undefined : value;
      const redirect = { kind: 'redirect', status: 301, scheme: 'https', port, isBuiltIn: true } as const;
      const handler = plainHandler(origin.manifest === object.manifest ? origin : object, app, redirect);
      return [{ match: everyRequest, handler: { ...handler, guards: network } }];
    }
    const paths = listener.members.flatMap((member) =>
      member.ingress.rules.flatMap((rule) => inOrder(rule.paths).map((path) => rulesOf(member, path.backend, path))),
    );
    const [last, ...rivals] = listener.members.flatMap((member) => {
      const backend = member.ingress.defaultBackend;
      return backend ? { member, backend } : [];
    });
    if (rivals[0]) reject(rivals[0].backend.origin, 'Another Ingress of its group has a default backend on its port.');
    return [...paths, ...(last ? [rulesOf(last.member, last.backend)] : [])].flatMap((path) => path.on(listener));
  };
  return group.ports.map((listener) => {
    const rules = rulesOn(listener).map((rule) => ({ ...rule, handler: guards.on(listener, rule.handler) }));
    guards.reportSkipped(rules);
    return {
      port: listener.port,
      scheme: listener.scheme,
      rules: ranges.resolve(rules),
      sites: sitesOf(listener, scope),
    };
  });
}

/** Where not even a group's ports are known. */
const usualPorts = [
  { port: 80, scheme: 'http' },
  { port: 443, scheme: 'https' },
] as const;

/** A closed rule for each host. */
function closedListeners(
  members: readonly Member[],
  ports: readonly Omit<Port, 'members'>[],
  guards: readonly Guard[],
): Listener[] {
  const rules = members.flatMap(({ ingress: { object, app, paths, defaultBackend } }) => {
    const handler = { ...plainHandler(object, app, { kind: 'error' }), guards };
    const hosts = unique([...paths.map(({ host }) => host), ...(defaultBackend ? [undefined] : [])]);
    return hosts.map((host) => ({ host: parseHost(host, 'many-labels'), handler }));
  });
  const distinct = closedRules(rules);
  return ports.map(({ port, scheme }) => ({ port, scheme, rules: distinct, sites: [] }));
}

function balancerOf(members: NonEmpty<Member>, context: LiftContext): Balancer {
  const [first] = members;
  const { app, object } = first.ingress;
  const named = groupOf(first);
  const head = named ? { namespace: '', name: String(named.value) } : { namespace: app.namespace, name: app.name, app };
  let ports: readonly Omit<Port, 'members'>[] = usualPorts;
  let exposure: Exposure | undefined;
  let network: Guard[] = [];
  try {
    const group = new Group(members, context);
    ports = group.ports;
    const frontend = new Frontend(group.config(), context);
    exposure = frontend.exposure;
    network = exposure === 'private' ? [{ kind: 'private-network', origin: frontend.schemeOrigin ?? object }] : [];
    return {
      ...head,
      exposure,
      ignoresAge: true,
      front: { guards: [], className: first.ofClass.name, isUnseen: members.some(({ ofClass }) => ofClass.isUnseen) },
      listeners: listenersOf({ group, frontend, network, context }),
      extras: [...extras.ownBalancer.of('Ingress', object), ...frontend.extras(group.ports.map(protocolPort))],
    };
  } catch (error) {
    if (!(error instanceof Rejected)) throw error;
    context.report(albFindings['load-balancer-rejected'], error.field, { cause: error.message });
    for (const { ingress } of members.filter((member) => member.ingress.object.manifest !== error.field.manifest))
      context.report(albFindings['load-balancer-rejected'], ingress.object, { cause: error.message });
    return { ...head, exposure, listeners: closedListeners(members, ports, network), extras: [] };
  }
}

export function liftIngresses(context: LiftContext): Balancer[] {
  const classes = new Classes(context);
  const members = ingressManifests(context).flatMap(
    (manifest) => context.read(manifest, (object) => readMember(object, classes, context)) ?? [],
  );
  return Array.from(groupBy(members, (member) => groupOf(member)?.value ?? member).values(), (same) =>
    balancerOf(same, context),
  );
}
