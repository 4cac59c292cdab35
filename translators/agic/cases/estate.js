// One generated app in this dialect, for the property tests.
import { flag, ingress } from '../../../test/support/estate-parts.ts';

const policy = '/subscriptions/0/resourceGroups/edge/providers/Microsoft.Network/policies/office';

export function write(entry) {
  const { tls, guarded, rewrite, timeout } = entry;
  const own = {
    'ssl-redirect': flag(tls === 'redirect'),
    'waf-policy-for-path': flag(guarded, policy),
    'backend-path-prefix': rewrite,
    'request-timeout': timeout?.toString(),
  };
  const annotations = Object.entries(own).map(([key, value]) => [`appgw.ingress.kubernetes.io/${key}`, value]);
  return ingress(
    entry,
    { 'kubernetes.io/ingress.class': 'azure/application-gateway', ...Object.fromEntries(annotations) },
    (path) => `${path.replace(/\/$/, '')}/*`,
  );
}
