import { defaultsOf, rowsOf, Section } from '../../src/kit/tables.ts';
import { standardRows } from '../shared/gateway/table.ts';
import { reference } from './api.ts';
import { httpRoute } from './classic/route-settings.ts';
import { trafficPolicy } from './traffic-policy.ts';

const authorization = new Section('AuthorizationPolicy', `${reference}/security/authorization-policy/`, {
  'rules.from.source.ipBlocks': {
    carries: ['address'],
    limits: 'For a Gateway, by host and path. It has no regexes or query parameters.',
  },
  'rules.when': { carries: ['opaque'], limits: 'Claims and external authorizers are only given back to Istio.' },
});

const authentication = new Section('RequestAuthentication', `${reference}/security/request_authentication/`, {
  jwtRules: { carries: ['jwt'], limits: 'With an issuer and public keys. It checks the tokens of a whole Gateway.' },
});

const topology = new Section(
  'Gateway infrastructure',
  'https://istio.io/latest/docs/ops/configuration/traffic-management/network-topologies/',
  {
    'proxy.istio.io/config': {
      carries: ['trusted-proxy'],
      limits: 'By a number of hops or the PROXY protocol, from any address.',
    },
  },
);

const envoy = new Section('Proxy', `${reference}/istio.mesh.v1alpha1/`, {
  'request body': { defaults: { bodyLimitBytes: { value: 0 } } },
});

/** What only a class with Istio's own kinds has. */
export const policyRows = rowsOf(authorization, authentication, topology, trafficPolicy);

export const table = [...Object.values(standardRows), ...policyRows, ...rowsOf(httpRoute, envoy)];

export const defaults = { affinity: { value: { kind: 'none' } }, ...defaultsOf(table) } as const;
