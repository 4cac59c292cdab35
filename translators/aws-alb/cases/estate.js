// One generated app in this dialect, for the property tests. Every Ingress is in one group, and so on one load balancer.
import { allowed, ingress } from '../../../test/support/estate-parts.ts';

const prefix = 'alb.ingress.kubernetes.io/';
const ports = { none: [{ HTTP: 80 }], both: [{ HTTP: 80 }, { HTTPS: 443 }] };

export function write(entry) {
  const { backend, path, match, tls, guarded, rewrite, header } = entry;
  const conditions = [
    ...(header ? [{ field: 'http-header', httpHeaderConfig: { httpHeaderName: header, values: ['1'] } }] : []),
    ...(guarded ? [{ field: 'source-ip', sourceIpConfig: { values: [allowed] } }] : []),
  ];
  const rewrites = [{ regex: `^${path.replace(/\/$/, '')}(/.*)?$`, replace: `${rewrite?.replace(/\/$/, '')}$1` }];
  const own = {
    'group.name': 'edge',
    scheme: 'internet-facing',
    'listen-ports': JSON.stringify(ports[tls] ?? [{ HTTPS: 443 }]),
    'certificate-arn': tls !== 'none' && 'arn:aws:acm:eu-west-1:111122223333:certificate/site',
    [`conditions.${backend}`]: conditions.length > 0 && JSON.stringify(conditions),
    [`transforms.${backend}`]:
      rewrite && match === 'prefix' && JSON.stringify([{ type: 'url-rewrite', urlRewriteConfig: { rewrites } }]),
  };
  const annotations = Object.entries(own).flatMap(([key, value]) => (value ? [[prefix + key, value]] : []));
  return ingress(
    { ...entry, tls: 'none' },
    Object.fromEntries(annotations),
    (text) => `${text.replace(/\/$/, '')}/?/*`,
  );
}
