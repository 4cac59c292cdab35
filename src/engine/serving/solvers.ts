// An HTTP-01 challenge arrives wherever DNS points, so a moved host's solver must answer on the new load balancer.
// https://cert-manager.io/docs/configuration/acme/http01/

import { append, groupBy, remember, sortedBy, unique } from '../../base/collections.ts';
import { asObject, canonicalJson, type JsonObject, listAt, valueAt } from '../../base/json.ts';
import { servingFindings } from '../../ir/findings/serving.ts';
import type { Balancer } from '../../ir/model.ts';
import { Field, fieldsAt } from '../../source/field.ts';
import { type Manifest, qualifiedName } from '../../source/manifest.ts';
import { withoutDebris } from '../../source/metadata.ts';
import type { Route } from './arrivals.ts';
import { certManager, findIssuer } from './certificate-annotations.ts';
import type { Issued } from './certificates.ts';
import type { Connection } from './connections.ts';
import { heldHosts } from './held-hosts.ts';
import type { Move } from './move.ts';

/** Where a host is now served. */
interface Door {
  readonly app: Manifest;
  readonly balancer: Balancer;
  readonly route: Route;
  /** Whether the namespace has a rule for the host on port 80, and so a listener that admits it. */
  isPlain: boolean;
}

/** By `NAMESPACE HOST`, and by the host alone. Two load balancers may serve one host, each for its own namespaces. */
function doorsOf(move: Move): Map<string, Door> {
  const doors = new Map<string, Door>();
  for (const [balancer, arrivals] of move.arrivals.byBalancer) {
    for (const { route, port, host } of arrivals) {
      if (!host) continue;
      const made = () => ({ app: route.app, balancer, route, isPlain: false });
      const door = remember(doors, `${route.namespace} ${host}`, made);
      door.isPlain ||= port === 80 && door.balancer === balancer;
      remember(doors, host, made);
    }
  }
  return doors;
}

/** An issuer's solvers, by the hosts that they name. */
class Solvers {
  private readonly byName = new Map<string, Field[]>();

  constructor(issuer: Manifest) {
    for (const solver of fieldsAt(Field.root(issuer), 'spec.acme.solvers.*')) {
      const names = listAt(valueAt(solver.shown, ['selector', 'dnsNames']));
      for (const name of names.length > 0 ? names : ['']) append(this.byName, String(name), solver);
    }
  }

  /** A name beats a zone, a longer zone a shorter one, and then more labels win. */
  chosenFor(host: string, { labels }: Issued): Field | undefined {
    const fitting = (this.byName.get(host) ?? []).concat(this.byName.get('') ?? []).flatMap((solver) => {
      const { dnsNames, dnsZones, matchLabels } = asObject(asObject(solver.shown).selector);
      const zones = listAt(dnsZones).map(String);
      const depths = zones.filter((zone) => `.${host}`.endsWith(`.${zone}`)).map((zone) => zone.split('.').length);
      const wanted = Object.entries(asObject(matchLabels));
      const fits = (zones.length === 0 || depths.length > 0) && wanted.every(([key, value]) => labels[key] === value);
      const rank = Math.sign(listAt(dnsNames).length) * 1e6 + Math.max(0, ...depths) * 1e3 + wanted.length;
      return fits ? { solver, rank } : [];
    });
    return fitting.sort((a, b) => b.rank - a.rank)[0]?.solver;
  }
}

/** The class by which an Ingress reaches the door; nothing if only a route of Gateway API does. */
function classOf({ route, balancer }: Door, move: Move): string | undefined {
  return route.className ?? move.after.to.platform.ingressClass?.(balancer);
}

function answersAt(http01: JsonObject, door: Door, namespace: string, move: Move): boolean {
  const className = classOf(door, move);
  if (className === undefined) {
    const { balancer } = door;
    return listAt(asObject(http01.gatewayHTTPRoute).parentRefs)
      .map(asObject)
      .some((parent) => parent.name === balancer.name && (parent.namespace ?? namespace) === balancer.namespace);
  }
  const { class: annotated, ingressClassName = annotated, name } = asObject(http01.ingress);
  // With no class, the cluster's default takes the solver's Ingress, and that may well be the new one.
  return (
    !!http01.ingress &&
    (name ? name === door.route.name : [undefined, className].includes(ingressClassName?.toString()))
  );
}

/** The same solver, on the door. */
function movedTo(http01: JsonObject, door: Door, move: Move): JsonObject {
  const { serviceType, podTemplate, labels } = asObject(http01.ingress ?? http01.gatewayHTTPRoute);
  const className = classOf(door, move);
  if (className !== undefined)
    return { ingress: { ingressClassName: className || undefined, serviceType, podTemplate } };
  const parent = { kind: 'Gateway', name: door.balancer.name, namespace: door.balancer.namespace || undefined };
  return { gatewayHTTPRoute: { parentRefs: [parent], labels, serviceType, podTemplate } };
}

interface Stranded {
  readonly solver: Field;
  readonly host: string;
  /** The Gateway or the class that it must name. */
  readonly on: string;
  /** The solver that would answer, less its hosts. */
  readonly instead: JsonObject;
}

/** The old solvers stay for the hosts that have not moved. The new ones name their hosts and come first, so they win. */
function editIssuer(issuer: Manifest, stranded: readonly Stranded[], move: Move): void {
  const added = sortedBy(
    groupBy(stranded, ({ instead }) => canonicalJson(instead)),
    ([key]) => key,
  ).map(([, same]) => {
    const { selector, http01 } = same[0].instead;
    return { selector: { ...asObject(selector), dnsNames: unique(same.map(({ host }) => host)).sort() }, http01 };
  });
  const object = withoutDebris(issuer);
  const spec = asObject(object.spec);
  const acme = asObject(spec.acme);
  move.add(
    { ...object, spec: { ...spec, acme: { ...acme, solvers: [...added, ...listAt(acme.solvers)] } } },
    [],
    issuer,
  );
}

function reportSolvers(code: keyof typeof servingFindings, all: readonly Stranded[], move: Move): void {
  for (const [solver, same] of groupBy(all, (one) => one.solver)) {
    const hosts = unique(same.map(({ host }) => host)).sort();
    const others = hosts.length > 3 ? ` and ${hosts.length - 3} more` : '';
    const detail = `for ${hosts.slice(0, 3).join(', ')}${others}, on ${unique(same.map(({ on }) => on))
      .sort()
      .join(' or ')}`;
    move.findings.report(servingFindings[code], solver, { detail });
  }
}

/** The challenges of a host that is held back go on arriving at the old load balancer, so its solver stays there. */
function moveWithApps(all: readonly Stranded[], move: Move): void {
  const held = heldHosts(move);
  const [moving, staying] = [all.filter(({ host }) => !held.has(host)), all.filter(({ host }) => held.has(host))];
  reportSolvers('solver-moved', moving, move);
  reportSolvers('solver-held-back', staying, move);
  for (const [issuer, same] of groupBy(moving, ({ solver }) => solver.manifest)) editIssuer(issuer, same, move);
}

/** cert-manager's label and port for the pods that answer challenges. */
const solverLabels = { [`acme.${certManager}/http01-solver`]: 'true' };
const solverPods = {
  name: 'acme-solver',
  selector: solverLabels,
  workload: { labels: solverLabels, containers: [] },
  port: 8089,
  isForeign: true,
};

/** @returns the connections to solver pods, which network policies must admit too. */
export function checkSolvers(certificates: ReadonlyMap<string, Issued>, move: Move): Connection[] {
  const doors = certificates.size > 0 ? doorsOf(move) : undefined;
  const [stranded, connections]: [Stranded[], Connection[]] = [[], []];
  const solvers = new Map<Manifest, Solvers>();
  const unseen = new Set<string>();
  const withPods = new Set<Manifest>();
  for (const issued of certificates.values()) {
    const { issuer: reference, namespace, override } = issued;
    // Only DNS-01 proves a wildcard.
    const hosts = issued.hosts.filter((host) => !host.startsWith('*') && doors?.has(host));
    if (reference?.group !== certManager || hosts.length === 0) continue;
    const issuer = findIssuer(move.input, reference, namespace);
    if (!issuer) {
      unseen.add(`${reference.kind} ${reference.name}`);
      continue;
    }
    const ofIssuer = solvers.get(issuer) ?? new Solvers(issuer);
    solvers.set(issuer, ofIssuer);
    for (const host of hosts) {
      const [solver, door] = [ofIssuer.chosenFor(host, issued), doors?.get(`${namespace} ${host}`) ?? doors?.get(host)];
      const { http01, selector } = asObject(solver?.shown);
      // A chart may take its solvers from values that are kept secret.
      const { acme } = asObject(issuer.body.spec);
      const hasSolvers = listAt(asObject(acme).solvers).length > 0;
      if (acme && !hasSolvers) unseen.add(`${reference.kind} ${reference.name}`);
      if (hasSolvers && !solver && door)
        move.name(servingFindings['no-solver-for-host'], Field.root(issuer), [door.app], { detail: host });
      if (!solver || !door || !http01) continue;
      const { app, balancer } = door;
      const className = classOf(door, move);
      if (className === undefined && !door.isPlain)
        move.findings.report(servingFindings['challenge-unreachable'], Field.root(app), {
          detail: `${host}, for Secret ${qualifiedName(issued)}`,
        });
      if (override?.present && className !== undefined) {
        const isStale = ![className, 'true', 'false', door.route.name].includes(`${override.shown}`);
        const remedy = 'Change this annotation to the new class, or remove it.';
        if (isStale) move.name(servingFindings['solver-on-old-balancer'], override, [app], { remedy });
      } else if (!answersAt(asObject(http01), door, namespace, move)) {
        const { dnsZones, matchLabels } = asObject(selector);
        const instead = { selector: { dnsZones, matchLabels }, http01: movedTo(asObject(http01), door, move) };
        const on = className === undefined ? `Gateway ${qualifiedName(balancer)}` : `class ${className || '(none)'}`;
        stranded.push({ solver, host, on, instead });
      }
      if (withPods.size < withPods.add(app).size) connections.push({ ...solverPods, namespace, app, balancer });
    }
  }
  if (move.settings.moveSolvers && stranded.length > 0) moveWithApps(stranded, move);
  else reportSolvers('solver-on-old-balancer', stranded, move);
  if (unseen.size > 0)
    move.sayOnce(servingFindings['issuer-unseen'], {
      cause: `It is that of ${[...unseen].sort().slice(0, 10).join(', ')}.`,
    });
  return connections;
}
