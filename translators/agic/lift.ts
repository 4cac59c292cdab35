import { groupBy, remember, sortedBy } from '../../src/kit/base.ts';
import { inputFindings, type LiftContext, slug } from '../../src/kit/dialect.ts';
import type { Balancer, Listener, Model } from '../../src/kit/ir.ts';
import type { Field } from '../../src/kit/manifests.ts';
import { classOf } from '../shared/ingress/class.ts';
import { ingressManifests, readIngress } from '../shared/ingress/read.ts';
import { firstSites } from '../shared/ingress/sites.ts';
import { type AnnotatedIngress, readAnnotated } from './annotated.ts';
import { type Controller, readController } from './controller.ts';
import { agicFindings } from './findings.ts';
import { classProblem, type Installation, installationsOf, isDefaultClass, watches } from './installations.ts';
import { buildListeners } from './listeners.ts';
import { orderHosts } from './order.ts';
import { RewriteSets } from './rewrites.ts';
import { ListenerRules } from './rules.ts';

/** One Application Gateway. */
interface Served {
  /** Empty for the default class. */
  readonly name: string;
  readonly controller: Controller;
  readonly ingresses: AnnotatedIngress[];
}

function portsOf(
  ingresses: readonly AnnotatedIngress[],
  served: Served,
  isPrivate: boolean,
  context: LiftContext,
): Listener[] {
  const isAlone = served.ingresses.every(({ rules }) => rules.length === 0);
  const rules = new ListenerRules(served.controller, context);
  const byPort = groupBy(buildListeners(ingresses, isAlone, context), ({ scheme, port }) => `${scheme} ${port}`);
  const ports = Array.from(byPort.values(), (listeners): Listener => {
    const [{ scheme, port }] = listeners;
    const hosts = orderHosts(listeners, isPrivate || !!served.controller.privateBy, context);
    const sites = firstSites(hosts.flatMap((placed) => rules.sitesOf(placed)));
    return { scheme, port, sites, rules: hosts.flatMap((placed) => rules.rulesOf(placed)) };
  });
  return ports.sort((a, b) => a.port - b.port);
}

/** A gateway has a public address and a private one, with listeners of their own. */
function frontendsOf(served: Served, context: LiftContext): Balancer[] {
  const { front, privateBy } = served.controller;
  const byFrontend = groupBy(served.ingresses, (ingress) => !privateBy && !!ingress.privateBy);
  return [false, true].flatMap((isPrivate) => {
    const ingresses = byFrontend.get(isPrivate);
    if (!ingresses) return [];
    const name = [served.name, isPrivate && 'internal'].filter(Boolean).join('-');
    const listeners = portsOf(ingresses, served, isPrivate, context);
    return { namespace: '', name, front, exposure: isPrivate ? 'private' : undefined, listeners, extras: [] };
  });
}

function reportDoubtfulClass(object: Field, context: LiftContext): void {
  const { bundle } = context.cluster;
  const ofClass = classOf(object, bundle);
  const cause = classProblem(ofClass, bundle);
  if (cause) context.report(agicFindings['agic-class-doubtful'], ofClass.origin ?? object, { cause });
}

export function lift(context: LiftContext): Model {
  const { bundle } = context.cluster;
  const gateways = new Map<Installation | string, Served>();
  const taken = new Set<string>();
  const servedBy = (object: Field): Served | undefined => {
    const ofClass = classOf(object, bundle);
    const installed = installationsOf(ofClass, bundle);
    const watching = installed.filter((installation) => watches(installation, object.manifest.namespace));
    if (installed.length > 0 && watching.length === 0) return undefined;
    const wanted = isDefaultClass(ofClass) ? '' : slug(ofClass.name ?? '');
    return remember(gateways, watching[0] ?? wanted, () => {
      const name = taken.has(wanted) ? `${wanted || 'gateway'}-${taken.size + 1}` : wanted;
      taken.add(name);
      return { name, controller: readController(ofClass, watching, context), ingresses: [] };
    });
  };
  const sets = new RewriteSets(context);
  const manifests = sortedBy(ingressManifests(context), ({ namespace, name }) => `${namespace || 'default'}/${name}`);
  for (const manifest of manifests) {
    context.read(manifest, (object) => {
      const written = readIngress(object, context);
      const served = servedBy(object);
      const ingress = served && readAnnotated(written, served.controller, sets, context);
      if (ingress) served.ingresses.push(ingress);
      if (ingress) reportDoubtfulClass(object, context);
      if (served) return;
      context.report(inputFindings['object-not-served'], object, { cause: 'AGIC does not watch its namespace.' });
      context.leave(object);
    });
  }
  sets.reportUnused();
  return { balancers: [...gateways.values()].flatMap((served) => frontendsOf(served, context)) };
}
