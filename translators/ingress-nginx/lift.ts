import { remember } from '../../src/collections.ts';
import type { LiftContext } from '../../src/dialect/lift-context.ts';
import { anyHost } from '../../src/ir/match.ts';
import type { Balancer, Model, Rule, Site } from '../../src/ir/model.ts';
import { hostSpecificity } from '../../src/ir/ranking.ts';
import { classOf } from '../shared/ingress/class.ts';
import { ingressManifests, readIngress } from '../shared/ingress/read.ts';
import { attachCanaries, type CanaryIngress, readCanary } from './canary.ts';
import { type Controller, readController } from './controller.ts';
import { nginxFindings } from './findings.ts';
import { namesOf } from './hosts.ts';
import { Options } from './options.ts';
import { PathReader } from './paths.ts';
import { ServerRules } from './rules.ts';
import { buildServers, type Server } from './servers.ts';
import { readSource, type Source } from './source.ts';

const defaultClass = 'nginx';

/** The Ingresses of one class, which one controller serves. */
interface Installation {
  readonly controller: Controller;
  readonly sources: Source[];
  readonly canaries: CanaryIngress[];
}

function balancerOf(name: string, { controller, sources, canaries }: Installation, context: LiftContext): Balancer {
  const servers = buildServers(sources, context);
  const around = { controller, context, canaries: attachCanaries(canaries, servers, context) };
  const names = namesOf(servers, sources, controller, context);
  names.sort((a, b) => hostSpecificity(b.host) - hostSpecificity(a.host));
  const paths = new PathReader(context);
  const byServer = new Map<Server, ServerRules>();
  const [http, https]: [Rule[], Rule[]] = [[], []];
  for (const held of names) {
    const { server } = held;
    const rules = remember(byServer, server, () => new ServerRules(server, paths.blocks(server), around));
    for (const rule of rules.rules(held, 'http')) http.push(rule);
    if (held.isSecure) for (const rule of rules.rules(held, 'https')) https.push(rule);
    else if (held.host.value === server.host.replace('*.', '')) {
      const [first] = server.sources;
      context.report(nginxFindings['nginx-placeholder-certificate'], first?.ingress.object, { detail: server.host });
    }
  }
  const sites: Site[] = names.flatMap(({ site, host }) => (site ? { ...site, host } : []));
  const { defaultCertificate } = controller;
  if (defaultCertificate) sites.push({ host: anyHost, certificates: [defaultCertificate] });
  return {
    namespace: '',
    name,
    internal: !!controller.privateNetwork,
    listeners: [
      { port: 80, scheme: 'http', rules: http, sites: [] },
      { port: 443, scheme: 'https', rules: https, sites },
    ],
    extras: [],
  };
}

export function lift(context: LiftContext): Model {
  const installations = new Map<string, Installation>();
  for (const manifest of ingressManifests(context)) {
    context.read(manifest, (object) => {
      const ingress = readIngress(object, context);
      const className = classOf(object, context.cluster.bundle).name ?? defaultClass;
      const options = Options.of(object, context);
      const { controller, sources, canaries } = remember(installations, className, () => ({
        controller: readController(className, object, context),
        sources: [],
        canaries: [],
      }));
      if (options.enabled('canary')) canaries.push(readCanary(ingress, options));
      else sources.push(readSource(ingress, options, controller, context));
    });
  }
  const balancers = Array.from(installations, ([className, installation]) =>
    balancerOf(className === defaultClass ? '' : className, installation, context),
  );
  return { balancers };
}
