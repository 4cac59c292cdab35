// VirtualServices that are bound to a gateway, with their delegates' routes in place.
// https://istio.io/latest/docs/reference/config/networking/virtual-service/

import { orNothing, remember } from '../../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../../src/kit/dialect.ts';
import type { App } from '../../../src/kit/ir.ts';
import type { Field, Manifest } from '../../../src/kit/manifests.ts';
import type { HostMatch } from '../../../src/kit/matching.ts';
import { networking } from '../api.ts';
import { isExported } from '../destination-rules.ts';
import { istioFindings } from '../findings.ts';
import { gatewaysOf, namesIngress } from '../kinds.ts';
import type { HttpRoute } from './handlers.ts';
import { delegatedMatch, type HttpMatch, readMatch } from './matches.ts';
import { readHost } from './servers.ts';

export interface TlsRoute {
  readonly field: Field;
  readonly matches: readonly (HttpMatch & { readonly hosts: readonly HostMatch[] })[];
}

export interface VirtualService {
  readonly object: Field;
  readonly app: App;
  readonly hosts: readonly HostMatch[];
  readonly http: readonly HttpRoute[];
  readonly tls: readonly TlsRoute[];
}

/** Whether it routes for sidecars, or for a gateway that leads out of the mesh, as well. */
export const servesMesh = (manifest: Manifest) => !gatewaysOf(manifest).every(namesIngress);

const matchesOf = (route: Field) => route.get('match').list(readMatch);
/** What a route without a match takes. */
const everything = (route: Field) => [{ ...readMatch(route.get('no match')), field: route }];

function readTlsRoute(field: Field): TlsRoute {
  const matches = field.get('match').list((match) => ({
    ...readMatch(match),
    hosts: match.get('sniHosts').list((host) => readHost(host, host.text() ?? '')),
  }));
  return { field, matches };
}

export class VirtualServices {
  private readonly delegates = new Map<Manifest, readonly HttpRoute[] | undefined>();

  constructor(private readonly context: LiftContext) {}

  read(manifest: Manifest): VirtualService | undefined {
    const { context } = this;
    return context.read(manifest, (object) => {
      const spec = object.get('spec');
      const app = context.app(object);
      spec.get('exportTo').strings();
      for (const gateway of spec.get('gateways').items())
        if (!/^(?:(?:\.|[-a-z0-9]+)\/)?[-a-z0-9][-.a-z0-9]*$/.test(gateway.string() ?? ''))
          gateway.invalid('expected the name of a Gateway');
      const hosts = spec.get('hosts').list((field) => {
        const text = field.text() ?? field.missing();
        return readHost(field, /[.*]/.test(text) ? text : `${text}.${app.namespace || 'default'}.svc.cluster.local`);
      });
      if (hosts.length === 0) spec.get('hosts').missing();
      const http = this.routesOf(object, app).flatMap((route) => this.expanded(route));
      const tls = spec.get('tls').list(readTlsRoute);
      if (spec.get('tcp').raw() !== undefined) context.report(inputFindings['layer-four-skipped'], spec.get('tcp'));
      // The names of Services are there for the sidecars.
      const outer = hosts.filter(({ value }) => !servesMesh(manifest) || !value.endsWith('.svc.cluster.local'));
      return { object, app, hosts: orNothing(outer) ?? hosts, http, tls };
    });
  }

  /** The delegates that a VirtualService names, and that the input has. */
  delegatesOf({ http, object }: VirtualService): Manifest[] {
    return http.map(({ field }) => field.manifest).filter((manifest) => manifest !== object.manifest);
  }

  private routesOf(object: Field, app: App): HttpRoute[] {
    return object.at('spec', 'http').list((field) => {
      field.get('name').text();
      if (!['route', 'redirect', 'directResponse', 'delegate'].some((key) => field.get(key).present))
        field.get('route').missing();
      return { field, app, matches: matchesOf(field) };
    });
  }

  private expanded(route: HttpRoute): HttpRoute[] {
    const { field: root, matches } = route;
    const whole = (one: HttpRoute) => ({ ...one, matches: orNothing(one.matches) ?? everything(one.field) });
    const reference = root.get('delegate');
    if (!reference.present) return [whole(route)];
    const { context } = this;
    const name = reference.get('name').text() ?? reference.get('name').missing();
    const namespace = reference.get('namespace').text() || root.manifest.namespace;
    const manifest = context.cluster.bundle.find(networking, 'VirtualService', namespace, name);
    const routes = manifest && remember(this.delegates, manifest, () => this.readDelegate(manifest));
    if (!routes && (manifest || !context.cluster.complete)) {
      if (!manifest) context.report(istioFindings['delegate-missing'], reference, { detail: name });
      return [{ ...whole(route), isUnknown: true }];
    }
    if (!manifest || !routes || !isExported(manifest, root.manifest.namespace)) {
      context.report(inputFindings['reference-dangling'], reference, { detail: `VirtualService ${name}` });
      root.ignore();
      return [];
    }
    return routes.flatMap((own) => {
      if (matches.length === 0 || own.matches.length === 0)
        return whole({ ...own, root, matches: [...matches, ...own.matches] });
      const merged = own.matches.map((match) => matches.flatMap((outer) => delegatedMatch(outer, match) ?? []));
      if (merged.every((found) => found.length > 0)) return { ...own, root, matches: merged.flat() };
      const cause = "Istio drops a delegate's route if one of its matches is not within the root's.";
      context.report(inputFindings['field-ignored'], own.field, { cause });
      own.field.ignore();
      return [];
    });
  }

  private readDelegate(manifest: Manifest): HttpRoute[] | undefined {
    return this.context.read(manifest, (object) => {
      const spec = object.get('spec');
      if (spec.get('hosts').strings().length > 0) spec.get('hosts').invalid('a delegate has no hosts');
      spec.get('exportTo').strings();
      return this.routesOf(object, this.context.app(object));
    });
  }
}
