// Istio leaves a scheme's default port out of a redirect, and Envoy then keeps the port of the request's own host.
// https://github.com/istio/istio/blob/master/pilot/pkg/networking/core/route/route.go, ApplyRedirect

import { defaultPorts, type Listener, type Redirect } from '../../src/kit/ir.ts';

export type Port = Pick<Listener, 'port' | 'scheme'>;

export const isUsualPort = ({ port, scheme }: Port) => port === defaultPorts[scheme];

/** The Host header of a client that asks for `host` on this port. */
export const hostHeader = (host: string, port: Port) => (isUsualPort(port) ? host : `${host}:${port.port}`);

export function servedRedirect(redirect: Redirect, listener: Port): Redirect {
  const { scheme, host, port } = redirect;
  const isLeftOut = (port ?? (scheme && defaultPorts[scheme])) === defaultPorts[scheme ?? listener.scheme];
  return isLeftOut && !host && !isUsualPort(listener) ? { ...redirect, port: listener.port } : redirect;
}
