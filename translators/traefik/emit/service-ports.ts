// Of the entries of TraefikServices and of splits, Traefik keeps one for each Service port: whichever it loads last.
// https://github.com/traefik/traefik/blob/v3.7.1/pkg/provider/kubernetes/crd/kubernetes_http.go, buildServicesLB

import { remember } from '../../../src/kit/base.ts';
import { conversionFindings, type EmitContext, slug } from '../../../src/kit/dialect.ts';
import type { Backend, Endpoint, Handler } from '../../../src/kit/ir.ts';
import { qualifiedName } from '../../../src/kit/manifests.ts';
import { addForApps } from '../../shared/gateway/apps.ts';
import { portKey } from '../services.ts';

export class ServicePorts {
  private readonly settings = new Map<string, string>();
  private readonly copies = new Map<string, string>();

  constructor(private readonly context: EmitContext) {}

  /** Whether the port has these settings now. The first to ask decides, also for another Service with the same key. */
  reserve(endpoint: Endpoint, settings: string): boolean {
    const wanted = `${qualifiedName(endpoint)} ${settings}`;
    return remember(this.settings, portKey(endpoint), () => wanted) === wanted;
  }

  canCopy({ service }: Endpoint): boolean {
    return !!service?.object && Object.keys(service.selector).length > 0;
  }

  /** The Service that may have these settings: the backend's own, or a copy. Nothing if neither can. */
  nameFor(backend: Backend, settings: string, { app, origin }: Handler): string | undefined {
    const { context } = this;
    const { namespace, name, service } = backend;
    if (this.reserve(backend, settings)) return name;
    if (!service || !this.canCopy(backend)) {
      context.report(conversionFindings['service-copy-impossible'], origin, { detail: `Service ${name}` });
      return undefined;
    }
    const copy = remember(this.copies, `${qualifiedName(app)} ${portKey(backend)} ${settings}`, () => {
      const wanted = slug(`${name}-${app.name === name ? 'copy' : app.name}`);
      const getsPort = (free: string) => this.reserve({ ...backend, name: free }, settings);
      const own = context.names.derived('Service', namespace, wanted, 63, getsPort);
      const ports = service.ports.map((port) => ({ name: port.name, port: port.port, targetPort: port.podPort }));
      addForApps(
        ['v1', 'Service'],
        { namespace, name: own },
        [app],
        { spec: { selector: service.selector, ports } },
        context,
      );
      return own;
    });
    context.report(conversionFindings['service-copied'], origin, { detail: `Service ${copy}, a copy of ${name}` });
    return copy;
  }
}
