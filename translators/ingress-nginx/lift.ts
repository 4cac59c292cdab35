import { remember } from '../../src/kit/base.ts';
import type { LiftContext } from '../../src/kit/dialect.ts';
import type { Balancer, Rule, Site } from '../../src/kit/ir.ts';
import type { Field } from '../../src/kit/manifests.ts';
import { anyHost, hostSpecificity, type Normalisation } from '../../src/kit/matching.ts';
import type { IngressClass } from '../shared/ingress/class.ts';
import { type AnnotatedIngress, readAnnotations } from './annotated.ts';
import { IngressAnnotations } from './annotations.ts';
import { liftByController, type Serving } from './by-controller.ts';
import { attachCanaries, type CanaryIngress, readCanary } from './canary.ts';
import { type Controller, readController } from './controller.ts';
import { nginxFindings } from './findings.ts';
import { namesOf } from './hosts.ts';
import type { Installation } from './installations.ts';
import { PathReader } from './paths.ts';
import { ServerRules } from './rules.ts';
import { buildServers, type Server } from './servers.ts';

/** The Ingresses that one controller serves. */
interface Served {
  readonly controller: Controller;
  readonly ingresses: AnnotatedIngress[];
  readonly canaries: CanaryIngress[];
}

/** NGINX matches the decoded and cleaned path: https://nginx.org/en/docs/http/ngx_http_core_module.html#location */
const normalisation: Normalisation = {
  mergesSlashes: true,
  resolvesDots: true,
  decodesUnreserved: true,
  escapedSlash: 'decoded',
  forwardsNormalForm: false,
};

function balancerOf(name: string, { controller, ingresses, canaries }: Served, context: LiftContext): Balancer {
  const servers = buildServers(ingresses, context);
  const around = { controller, context, canaries: attachCanaries(canaries, servers, context) };
  const names = namesOf(servers, ingresses, controller, context);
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
      const [first] = server.ingresses;
      context.report(nginxFindings['nginx-placeholder-certificate'], first?.ingress.object, { detail: server.host });
    }
  }
  const sites: Site[] = names.flatMap(({ site, host }) => (site ? { ...site, host } : []));
  const { defaultCertificate } = controller;
  if (defaultCertificate) sites.push({ host: anyHost, certificates: [defaultCertificate] });
  return {
    namespace: '',
    name,
    front: controller.front,
    normalisation,
    listeners: [
      { port: 80, scheme: 'http', rules: http, sites: [] },
      { port: 443, scheme: 'https', rules: https, sites, hasPlaceholder: true },
    ],
    extras: [],
  };
}

function open(ofClass: IngressClass, installations: readonly Installation[], at: Field, context: LiftContext): Serving {
  const controller = readController(ofClass, installations, at, context);
  const served: Served = { controller, ingresses: [], canaries: [] };
  return {
    add(ingress) {
      const options = new IngressAnnotations(ingress.object, context, controller);
      if (options.enabled('canary')) served.canaries.push(readCanary(ingress, options));
      else served.ingresses.push(readAnnotations(ingress, options, controller));
    },
    balancer: (name) => balancerOf(name, served, context),
  };
}

export const lift = (context: LiftContext) => liftByController(context, open);
