import { guardsOfKind } from '../../src/kit/ir.ts';
import { fieldsAt } from '../../src/kit/manifests.ts';
import { allOf, controllerGuard, readServiceSettings } from '../shared/balancer-service.ts';
import { inClusterDialect } from '../shared/inherited-policies/dialect.ts';
import { api } from './api.ts';
import { backends } from './backend.ts';
import { clientTraffic, reportOwnersPolicy, writeClientPolicies } from './clients.ts';
import { readPrefixRewrite, routeFilter, writtenRewrite } from './filter.ts';
import { envoyFindings } from './findings.ts';
import { headerValues } from './header-values.ts';
import { reportLogin } from './login.ts';
import { writePasswords } from './passwords.ts';
import { normalisationOf, pathBlock } from './paths.ts';
import { platform } from './platform.ts';
import { privateClass } from './private-class.ts';
import { profile } from './profile.ts';
import { closeUnwritableRedirect, fitRedirectPort } from './redirects.ts';
import { policyStrictness } from './rejected-policies.ts';
import { routeStrictness } from './rejected-routes.ts';
import { security } from './security.ts';
import { envoySettings } from './settings.ts';
import { backendTraffic, ownsTimeout, withSecureCheck } from './traffic.ts';

const service = 'spec.provider.kubernetes.envoyService';
/** These can put any filter in a request's way, or any field in the Service. */
const mayGuard = ['spec.bootstrap', `${service}.patch`];
const harmless = ['provider', 'logging', 'telemetry', 'concurrency', 'shutdown', 'ipFamily', 'mergeGateways'];

const names = (paths: readonly string[]) => paths.map((path) => `spec.${path}.name`);
const servers = ['extAuth.http', 'extAuth.grpc', 'oidc.provider', 'jwt.providers.*.remoteJWKS'];

export const envoyGateway = inClusterDialect({
  title: 'Envoy Gateway',
  vocabulary: api.vocabulary,
  controllerName: `${api.group}/gatewayclass-controller`,
  usualClasses: ['eg', 'envoy-gateway'],
  privateClass,
  settings: envoySettings,
  chosenClass: (settings) => settings.of(envoySettings).class,
  findings: Object.values(envoyFindings),
  profile,
  platform,
  policies: [security, backendTraffic, clientTraffic],
  filter: routeFilter,
  references: {
    Service: names(servers.flatMap((server) => [`${server}.backendRef`, `${server}.backendRefs.*`])),
    Secret: names([
      ...['basicAuth.users', 'apiKeyAuth.credentialRefs.*', 'oidc.clientIDRef', 'oidc.clientSecret'],
      ...['tls.clientValidation.caCertificateRefs.*', 'tls.clientValidation.crl.refs.*'],
      ...['credentialInjection.credential.valueRef', 'extAuth.contextExtensions.*.valueRef'],
    ]),
    ConfigMap: names([
      'jwt.providers.*.localJWKS.valueRef',
      'directResponse.body.valueRef',
      'responseOverride.*.response.body.valueRef',
    ]),
  },
  parameters: {
    group: api.group,
    kind: 'EnvoyProxy',
    role: 'controller',
    understood: [...mayGuard, ...harmless.map((key) => `spec.${key}`)],
  },
  readParameters(object) {
    if (object.manifest.group !== api.group || object.manifest.kind !== 'EnvoyProxy') return undefined;
    const settings = (key: string) => fieldsAt(object, `${service}.${key}`);
    const guards = mayGuard.flatMap((path) => fieldsAt(object, path)).map((field) => controllerGuard(field));
    // https://gateway.envoyproxy.io/docs/tasks/operations/deployment-mode/
    const mergesGateways = fieldsAt(object, 'spec.mergeGateways')[0]?.shown === true;
    return { ...allOf([readServiceSettings(settings('annotations'), settings), { guards }]), mergesGateways };
  },
  strictness: { ...routeStrictness, policies: policyStrictness },
  headerValues,
  backends,
  prefixRewrite: readPrefixRewrite,
  rewrite: writtenRewrite,
  paths: { policy: clientTraffic, key: 'path', normalisation: normalisationOf, written: pathBlock },
  traits: withSecureCheck,
  ownsTimeout,
  fit: (rule, listener, context) => fitRedirectPort(closeUnwritableRedirect(rule, context), listener, context),
  finishGateway: writeClientPolicies,
  finishHandlers(handlers, isForeign, context) {
    if (isForeign) reportOwnersPolicy(handlers, context);
    writePasswords(handlers, context);
    for (const { guards, extras } of handlers)
      for (const login of security.layout.find(extras) ? [] : guardsOfKind(guards, 'external-auth'))
        reportLogin(login, context);
  },
});
