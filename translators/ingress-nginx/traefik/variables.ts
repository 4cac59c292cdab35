// The NGINX variables that Traefik fills in. Any other stays as text.
// https://github.com/traefik/traefik/blob/v3.7.1/pkg/middlewares/ingressnginx/interpolation.go
export const filledVariables =
  /^\$\{?(?:scheme|host(?:name)?|best_http_host|(?:(?:escaped_)?request_|document_)?uri|request_method|query_string|(?:is_)?args|remote_addr|server_(?:name|port)|content_(?:type|length)|proxy_add_x_forwarded_for|(?:arg|cookie|(?:upstream_)?http)_\w*|\d)\}?$/;

/** Go keeps Host apart from the other headers, so `$http_host` is empty. */
export const withoutHttpHost = (text: string) => text.replace(/\$http_host\b/g, '');

export const hasLostVariable = (text: string) =>
  (text.match(/\$\{?\w+/g) ?? []).some((name) => name === '$http_host' || !filledVariables.test(name));
