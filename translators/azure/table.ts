// What each field of Azure's policies means. Paths start below `spec`. The lifter reads through these rows and the
// emitter writes through them; the profile, the matrix and the README's "What is carried" are made from them.
import type { LiftContext } from '../../src/kit/dialect.ts';
import type { ExtraType } from '../../src/kit/ir.ts';
import { rowsOf, Section, type TwoWay, trait } from '../../src/kit/tables.ts';
import { standardRows } from '../shared/gateway/table.ts';
import { readClientCheck, readJwt, readTlsPolicyType, writeJwt } from './auth.ts';
import * as tuning from './tuning.ts';
import { azureExtras, azureGroup, docs } from './vocabulary.ts';
import { firewallPath } from './waf.ts';
import { writeHealth } from './write-health.ts';

const api = `${docs}/api-specification-kubernetes`;
const components = `${docs}/application-gateway-for-containers-components`;

/** The row of a block that only Azure has. It comes back as it was written, and other targets report it as lost. */
const azureOnly = (type: ExtraType, holder: 'backend' | 'handler'): TwoWay => ({
  read: (field) => ({ extras: type.of(field.raw(), field) }),
  write: (writing) => writing.context.carryExtra(writing[holder]?.extras, type) || undefined,
});

export const routePolicy = new Section<LiftContext>('RoutePolicy', api, {
  'default.timeouts.routeTimeout': {
    ...trait('timeout', tuning.deadline, { default: tuning.defaultDeadline }),
    write: tuning.writeTimeout,
    limits: 'It cuts a response even while it streams. The default travels to other targets.',
  },
  'default.sessionAffinity': {
    ...trait('affinity', tuning.cookie, { default: { kind: 'none' } }),
    write: tuning.writeAffinity,
    limits: 'By a cookie that has a lifetime and no path. A session cookie becomes one that lasts a day.',
    link: `${docs}/session-affinity`,
  },
});

export const balancingPolicy = new Section('BackendLoadBalancingPolicy', `${docs}/load-balancing-strategies`, {
  'loadBalancing.strategy': {
    carries: ['algorithm'],
    defaults: { algorithm: { value: 'round-robin' } },
    read: tuning.readStrategy,
    write: tuning.writeStrategy,
    limits: 'Round robin or least request, unless there is affinity. The rest of the policy comes back only to Azure.',
  },
  'loadBalancing.slowStart': azureOnly(azureExtras.slowStart, 'backend'),
  'loadBalancing.loadAware': azureOnly(azureExtras.loadAware, 'backend'),
  circuitBreaker: azureOnly(azureExtras.circuitBreaker, 'backend'),
});

export const healthPolicy = new Section('HealthCheckPolicy', `${docs}/custom-health-probe`, {
  // No `read`: what a policy means depends on each backend that it applies to, so the lifter calls `probeOf`.
  default: {
    carries: ['health'],
    write: writeHealth,
    limits: 'HTTP/1.1 or gRPC. A TCP check, or none, becomes the readiness probe.',
  },
});

export const authPolicy = new Section('AuthPolicy', `${docs}/jwt-validation`, {
  jwt: {
    carries: ['jwt'],
    read: readJwt,
    write: writeJwt,
    limits: 'One provider, with an issuer, a JWKS at an HTTPS address, and the token in the Authorization header.',
  },
  oauth: azureOnly(azureExtras.oauthMetadata, 'handler'),
});

// No `write` in these two: they are set for a Service port or a listener and not for a rule, so write-tls.ts writes them.
export const backendTlsPolicy = new Section('BackendTLSPolicy', `${docs}/how-to-backend-mtls-gateway-api`, {
  'default.clientCertificateRef': { read: azureOnly(azureExtras.clientCertificate, 'backend').read },
});

export const frontendTlsPolicy = new Section<LiftContext>('FrontendTLSPolicy', api, {
  'default.verify': {
    carries: ['client-certificate'],
    read: readClientCheck,
    limits: 'For a whole listener, against one CA bundle in a Secret.',
    link: `${docs}/how-to-frontend-mtls-gateway-api`,
  },
  'default.policyType': { read: readTlsPolicyType, link: `${docs}/tls-policy` },
});

// Neither `read` nor `write`: the rules are outside the cluster. The row tells the plan that these guards can be kept.
export const firewallPolicy = new Section('WebApplicationFirewallPolicy', `${docs}/web-application-firewall`, {
  [firewallPath]: {
    carries: ['address', 'rate', 'firewall'],
    limits:
      'It names a WAF policy, whose rules are unknown. It is written on the route, or on the Gateway that had it.',
  },
});

// What every backend gets, and no field changes.
const fixed = new Section('No field', components, {
  connect: { defaults: { connectTimeoutMs: { value: 5000 } } },
  idle: { defaults: { tunnelTimeoutMs: { value: tuning.idleMs } } },
});

/** An entry of `backendSettings`. Ingress mode is never written. */
export const backendSettings = new Section<LiftContext>('IngressExtension backendSettings', api, {
  'timeouts.requestTimeout': trait('timeout', tuning.deadline, { limits: 'Only read.' }),
  sessionAffinity: trait('affinity', tuning.cookie, { limits: 'Only read.' }),
});

const tlsPolicies = [backendTlsPolicy, frontendTlsPolicy];
const policies = [healthPolicy, routePolicy, ...tlsPolicies, balancingPolicy, firewallPolicy, authPolicy];

export const policyKinds = policies.map(({ kind }) => [azureGroup, kind] as const);

const { cors, mirrors, privateClass, timeouts } = standardRows;

/** The rows that the emitter writes. A rule's own `timeouts` are only read: they are written as a RoutePolicy. */
export const writtenRows = [...rowsOf(...policies, fixed), cors, mirrors, privateClass];

export const table = [...writtenRows, timeouts, ...backendSettings.rows];
