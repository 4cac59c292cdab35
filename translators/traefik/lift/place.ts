// Puts each router on the ports that clients reach it by, behind the middlewares of their entry points.

import { commaList, compareText, remember, uniqueBy } from '../../../src/kit/base.ts';
import { defaultPorts, type Guard, plainHandler, type Rule, type Scheme } from '../../../src/kit/ir.ts';
import { literalPath } from '../../../src/kit/matching.ts';
import type { EntryPoint } from '../controller/installation.ts';
import { portOfAddress } from '../controller/options.ts';
import { traefikFindings } from '../findings.ts';
import { Chain } from '../middlewares/chain.ts';
import { schemeRedirect } from '../middlewares/redirects.ts';
import type { Place, Step } from '../middlewares/step.ts';
import { everything, type Term } from '../rules/terms.ts';
import type { Scope } from './objects.ts';
import type { Router, RouterTls } from './router.ts';

/** One rule of a router on one port. */
export interface Entry extends Rule, Omit<Term, 'match' | 'clients'> {
  readonly priority: number;
  readonly router: Router;
  readonly tls?: RouterTls;
  /** Its ClientIP has become an allow list. */
  readonly testsClient?: boolean;
  readonly isOfEntryPoint?: boolean;
}

export interface Port extends Place {
  readonly entries: Entry[];
}

function entryPointTls({ hasTls, option }: EntryPoint, router: Router): RouterTls | undefined {
  const [options, resolver] = [option('http.tls.options'), option('http.tls.certresolver')];
  const origin = options?.origin ?? resolver?.origin ?? router.origin;
  return hasTls
    ? {
        origin,
        options: options && { origin, name: options.value, namespace: '' },
        resolver: resolver && { certResolver: resolver.value },
      }
    : undefined;
}

/** The ports of one Traefik. */
export class Ports {
  private readonly ports = new Map<string, Port>();
  private readonly leading = new Map<string, readonly Step[]>();

  constructor(private readonly scope: Scope) {}

  get all(): Port[] {
    return [...this.ports.values()].sort((a, b) => a.port - b.port || compareText(a.scheme, b.scheme));
  }

  /** @returns whether it serves anywhere. */
  add(written: Router): boolean {
    const router = this.built(written);
    if (!router) return false;
    const chains = new Map<readonly Step[], Chain>();
    const places = this.placesOf(router);
    for (const { entryPoint, tls, guards, ...place } of places) {
      const leading = router.action.kind === 'passthrough' || !entryPoint ? noSteps : this.stepsOf(entryPoint);
      const chain = remember(chains, leading, () => new Chain([...leading, ...router.steps], router));
      const { entries } = this.at(place);
      for (const { match, clients, ...term } of router.terms) {
        const list: Guard[] = clients ? [{ kind: 'address', origin: router.origin, allowed: clients }] : [];
        for (const rule of chain.rules(match, place, [...guards, ...list]))
          entries.push({
            ...term,
            ...rule,
            via: router.via ?? entryPoint?.name,
            priority: router.priority,
            router,
            tls,
            testsClient: !!clients,
          });
      }
    }
    return places.length > 0;
  }

  /** An entry point's redirect is a router of its own, for every host. It is given to the first app. */
  addRedirects(router: Router): void {
    const { installation } = this.scope;
    for (const { name, port, option } of installation.entryPoints.filter((one) => one.port && !one.hasTls)) {
      const own = (key: string) => option(`http.redirections.entrypoint.${key}`)?.value;
      const to = own('to');
      const found = to?.startsWith(':') ? undefined : installation.entryPoint(to ?? '');
      // Traefik sends clients to the entry point's own port. Its chart writes the published one in its place.
      const isOfChart =
        installation.configuration?.objects.length === 0 &&
        !String(option('http.redirections.entrypoint.to')?.origin?.shown).startsWith('--');
      const target = typeof found === 'object' ? (isOfChart ? found.port : found.address) : portOfAddress(to);
      if (!to || !target) continue;
      const redirect = {
        ...schemeRedirect(own('scheme') === 'http' ? 'http' : 'https', target, own('permanent') !== 'false'),
        isBuiltIn: true,
      };
      const handler = plainHandler(router.app.origin, router.app, redirect);
      const isBypassed = installation.isOn(`entrypoints.${name}.allowacmebypass`);
      const except = isBypassed
        ? [{ ...everything, path: literalPath('starts-with', '/.well-known/acme-challenge/') }]
        : [];
      const priority = Number(own('priority')) || Number.MAX_VALUE;
      this.at({ scheme: 'http', port }).entries.push({
        match: everything,
        except,
        handler,
        via: name,
        priority,
        router,
        isOfEntryPoint: true,
      });
    }
  }

  private at({ scheme, port }: Place): Port {
    return remember(this.ports, `${scheme} ${port}`, () => ({ scheme, port, entries: [] }));
  }

  /** Nothing if Traefik drops it. One that was meant to refuse stays, so that a conversion does not make its loss final. */
  private built(router: Router): Router | undefined {
    const { context } = this.scope;
    const rejection = router.problem
      ? { field: router.origin, cause: router.problem }
      : router.steps.find(({ problem }) => problem)?.problem;
    const isPassthrough = router.action.kind === 'passthrough';
    if (!rejection) return router.isUnmodelled ? { ...router, steps: [], action: { kind: 'deny' } } : router;
    const guards = [...router.guards, ...router.steps.flatMap((step) => step.guards ?? [])];
    const code = guards.length > 0 ? 'guarded-router-dropped' : 'router-dropped';
    const where = rejection.field.manifest === router.origin.manifest ? rejection.field : router.origin;
    context.report(traefikFindings[code], where, { cause: rejection.cause });
    if (guards.length === 0) return undefined;
    return {
      ...router,
      guards,
      steps: [],
      action: isPassthrough ? { kind: 'passthrough', backends: [] } : { kind: 'error' },
    };
  }

  private stepsOf({ name, option }: EntryPoint): readonly Step[] {
    const { context, middlewares } = this.scope;
    const { origin, value = '' } = option('http.middlewares') ?? {};
    if (!origin) return noSteps;
    return remember(this.leading, value, () => {
      const references = commaList(value).map((text) => ({ origin, name: text, namespace: '' }));
      const before = new Set(context.opened.keys());
      const steps = middlewares.stepsOf(references, this.scope);
      // Traefik drops every router of the entry point if one of these is deleted.
      const named = references.map((reference) =>
        this.scope.objects.find('Middleware', reference, this.scope.installation),
      );
      const own = [
        ...named.flatMap((found) => ('manifest' in found ? found.manifest : [])),
        ...[...context.opened.keys()].filter((one) => !before.has(one)),
      ];
      for (const manifest of own) context.shared.set(manifest, { detail: `the entry point ${name} names it` });
      return steps.map((step) => ({ ...step, entryPointList: { value, origin } }));
    });
  }

  private placesOf(router: Router) {
    const { context, installation } = this.scope;
    const named = router.entryPoints.length > 0 ? router.entryPoints : installation.defaults;
    const places = named.flatMap((one) => {
      const entryPoint = typeof one === 'string' ? installation.entryPoint(one) : one;
      if (!entryPoint || (entryPoint !== 'unknown' && entryPoint.port === 0)) return [];
      const known = entryPoint === 'unknown' ? undefined : entryPoint;
      const tls = router.tls ?? (known && entryPointTls(known, router));
      const scheme: Scheme = tls ? 'https' : 'http';
      return {
        entryPoint: known,
        tls,
        scheme,
        port: known?.port ?? defaultPorts[scheme],
        guards: known ? [] : [this.unknown(String(one), router)],
      };
    });
    // No client speaks TLS to port 80, or plain HTTP to 443.
    const reachable = places.filter(({ scheme, port }) => port !== defaultPorts[scheme === 'http' ? 'https' : 'http']);
    const cause =
      places.length > 0
        ? 'It is for TLS on port 80, or for plain HTTP on port 443.'
        : 'None of its entry points exists and is published.';
    const apart = named.find((one) => installation.isOnOtherService(typeof one === 'string' ? one : one.name));
    if (reachable.length === 0 && apart)
      context.report(traefikFindings['rule-not-modelled'], router.origin, {
        cause: 'Only an additional Service of the chart publishes its entry point, so it is left where it is.',
        remedy: 'Convert it apart, with its port and its exposure: --set traefik.entryPoints.NAME=443.',
      });
    else if (reachable.length === 0) context.report(traefikFindings['router-dropped'], router.origin, { cause });
    return uniqueBy(
      reachable.toSorted((a, b) => a.guards.length - b.guards.length),
      ({ scheme, port }) => `${scheme} ${port}`,
    );
  }

  /** It may be a port that only some clients can reach. */
  private unknown(name: string, { origin }: Router): Guard {
    const cause = 'The input does not show on which port, if any, clients reach an entry point.';
    const remedy = "Add Traefik's own manifests to the input, or give the port: --set traefik.entryPoints.NAME=443.";
    this.scope.context.report(traefikFindings['rule-not-modelled'], origin, {
      cause,
      remedy,
      detail: `entry point ${name}`,
    });
    return { kind: 'opaque', origin, vocabulary: 'unreadable', name: `entry point ${name}`, value: name };
  }
}

const noSteps: readonly Step[] = [];
