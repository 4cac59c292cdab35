// The hosts of Routes that name none.
import type { LiftContext } from '../../src/dialect/lift-context.ts';
import type { Extra } from '../../src/ir/model.ts';
import type { ObjectName } from '../../src/manifests/manifest.ts';
import { vocabulary } from './annotations.ts';
import { openshiftFindings } from './findings.ts';
import type { Route } from './route.ts';

/** Reserved, so that it can never be anyone's. */
const placeholderDomain = 'apps.invalid';

/** The extras that let such a Route be written without a host again. Each holds the host that it stands for. */
export const generatedHost = 'generated host';
export const subdomainHost = 'subdomain';

export function generatedLabel({ namespace, name }: ObjectName): string {
  return `${name.replaceAll('.', '-')}-${namespace || 'default'}`;
}

/** A subdomain goes under the domain of the router that serves it, and a generated name under the cluster's. */
export function resolveHost(
  route: Route,
  domains: { readonly router: string | undefined; readonly cluster: string | undefined },
  context: LiftContext,
): { host: string; extras: Extra[] } {
  const { origin, app, subdomain, admittedAs } = route;
  if (route.host) return { host: route.host, extras: [] };
  const domain = subdomain ? domains.router : domains.cluster;
  const host = (!domain && admittedAs) || `${subdomain ?? generatedLabel(app)}.${domain ?? placeholderDomain}`;
  const unknown = openshiftFindings['route-host-unknown'];
  if (!domain && !admittedAs) context.report(unknown, origin, { cause: 'The apps domain is unknown.', detail: host });
  if (!subdomain && !app.namespace && host !== admittedAs) {
    const remedy = 'Give the namespace (--set namespace=NAME), or write spec.host.';
    context.report(unknown, origin, { cause: 'The host holds the namespace, which is unknown.', detail: host, remedy });
  }
  const value = subdomain ? [host, subdomain] : [host];
  return {
    host,
    extras: [
      { vocabulary, name: subdomain ? subdomainHost : generatedHost, value, origin, isHint: true, settles: unknown },
    ],
  };
}
