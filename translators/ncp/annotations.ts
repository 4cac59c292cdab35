export const vocabulary = 'ncp';

export const keys = {
  allowHttp: 'kubernetes.io/ingress.allow-http',
  redirect: 'ncp/http-redirect',
  useRegex: 'ncp/use-regex',
  rewrite: 'ingress.kubernetes.io/rewrite-target',
  sourceRange: 'ncp/allowed-source-range',
  oldSourceRange: 'ncp/whitelist-source-range',
  sslMode: 'ncp/ssl-mode',
  loadBalancer: 'nsx/loadbalancer',
  jwtAlgorithm: 'ncp/jwt-alg',
  jwtSecret: 'ncp/jwt-secret',
  jwtToken: 'ncp/jwt-token',
} as const;

/** These travel as extras, under their own keys. */
export const jwtOptionKeys = ['ncp/jwt-realm', 'ncp/jwt-preserve'];
export const multiplexingKeys = ['ncp/connection_multiplexing_enabled', 'ncp/connection_multiplexing_number'];

/** What NCP itself writes on an Ingress. */
export const statusKeys = /^ncp\/(?:internal_ip_for_policy$|error\.|warning\.)/;

/** No client has the broadcast address, so a rule that admits only this one keeps its place and refuses all. */
export const nobody = '255.255.255.255/32';
