// Authentication servers that give one decision under several paths, each made for another proxy.
// The IR names the decision by the path that NGINX asks.

/** https://github.com/oauth2-proxy/oauth2-proxy/blob/v7.15.1/oauthproxy.go */
export const oauth2Proxy = {
  /** Answers 202, with the user's headers. Its query may name the groups or emails that are allowed. */
  decision: '/auth',
  /** Answers 200, with no headers, and ignores the query. */
  session: '/userinfo',
  /** No endpoint: an admitted request goes to the upstream, which may be a fixed 200, and gets the user's headers. */
  upstream: '/auth/',
};

/** https://docs.goauthentik.io/add-secure-apps/providers/proxy/server_envoy */
export const authentik = {
  decision: '/outpost.goauthentik.io/auth/nginx',
  /** It is followed by the request's own path, and sends a refused browser to the sign-in itself. */
  byPath: '/outpost.goauthentik.io/auth/envoy',
  /** It reads the request from the X-Forwarded headers, and sends a refused browser to the sign-in itself. */
  byHeaders: '/outpost.goauthentik.io/auth/traefik',
};

type Address = { readonly host: string; readonly path: string };

/** What is before one of oauth2-proxy's paths: `/oauth2`, or any prefix where the host's name tells the server. */
export function oauth2Prefix({ host, path }: Address, ending: string): string | undefined {
  const prefix = path.endsWith(ending) ? path.slice(0, -ending.length) : undefined;
  return prefix !== undefined && (prefix.endsWith('/oauth2') || /oauth2-?proxy/.test(host)) ? prefix : undefined;
}

export function serverAt(address: Address): 'oauth2-proxy' | 'authentik' | undefined {
  if (address.path === authentik.decision) return 'authentik';
  return oauth2Prefix(address, oauth2Proxy.decision) === undefined ? undefined : 'oauth2-proxy';
}

/** The IR's path for what is asked at this one. */
export function decisionPath(
  address: Address & { readonly query: string },
  responseHeaders: readonly string[],
): string {
  const isBare = !address.query && responseHeaders.length === 0;
  const session = isBare ? oauth2Prefix(address, oauth2Proxy.session) : undefined;
  const prefix = session ?? oauth2Prefix(address, oauth2Proxy.upstream);
  return prefix === undefined ? address.path : prefix + oauth2Proxy.decision;
}
