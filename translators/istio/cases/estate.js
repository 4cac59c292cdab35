// One generated app in this dialect, for the property tests.
import { allowed, metadata } from '../../../test/support/estate-parts.ts';

const apiVersion = 'networking.istio.io/v1';
const server = (number, protocol, tls) => ({
  port: { number, name: protocol.toLowerCase(), protocol },
  hosts: ['*'],
  tls,
});

export const shared = {
  apiVersion,
  kind: 'Gateway',
  metadata: metadata({ name: 'edge' }),
  spec: {
    selector: { istio: 'ingressgateway' },
    servers: [server(80, 'HTTP'), server(443, 'HTTPS', { mode: 'SIMPLE', credentialName: 'site' })],
  },
};

function authorization({ name, namespace = 'shop', host, path, match }) {
  const operation = { hosts: host && [host, `${host}:*`], paths: [match === 'exact' ? path : `${path}*`] };
  return {
    apiVersion: 'security.istio.io/v1',
    kind: 'AuthorizationPolicy',
    metadata: { name: `${namespace}-${name}`, namespace: 'istio-system' },
    spec: {
      selector: { matchLabels: shared.spec.selector },
      action: 'DENY',
      rules: [{ from: [{ source: { notIpBlocks: [allowed] } }], to: [{ operation }] }],
    },
  };
}

export function write(entry) {
  const { host, path, match, tls, guarded, rewrite, backend, header } = entry;
  const uri =
    match === 'regex'
      ? { regex: `${path.replace(/\/$/, '')}/[a-c]+(/.*)?` }
      : { [match === 'exact' ? 'exact' : 'prefix']: path };
  const on = (port) => [{ uri, port, headers: header && { [header]: { exact: '1' } } }];
  const http = [
    {
      match: on(tls === 'both' ? undefined : tls === 'none' ? 80 : 443),
      rewrite: rewrite && { uri: rewrite },
      route: [{ destination: { host: backend, port: { number: 80 } } }],
    },
    ...(tls === 'redirect' ? [{ match: on(80), redirect: { scheme: 'https' } }] : []),
  ];
  const spec = { hosts: [host ?? '*'], gateways: ['shop/edge'], http };
  return [
    { apiVersion, kind: 'VirtualService', metadata: metadata(entry), spec },
    ...(guarded ? [authorization(entry)] : []),
  ];
}
