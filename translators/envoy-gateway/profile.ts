import { certificateVariables, clientAddress, requestVariables } from '../../src/kit/ir.ts';
import { byConditionsOn, byExactConditionsOn, byHost, byPathKind, byPathLength } from '../../src/kit/matching.ts';
import { defaultsOf, rowsOf, rowsWhere } from '../../src/kit/tables.ts';
import { type GatewayProfile, standardProfile } from '../shared/gateway/profile.ts';
import { standardRows } from '../shared/gateway/table.ts';
import { api } from './api.ts';
import { backendHostSyntax } from './backend.ts';
import { clientTraffic } from './clients.ts';
import { headerValueSyntax } from './header-values.ts';
import { hostSyntax } from './redirects.ts';
import { security } from './security.ts';
import { backendTraffic } from './traffic.ts';

const base = standardProfile('1.6');

const table = [
  // A ClientTrafficPolicy asks by listener, so a host that needs certificates keeps its Gateway.
  ...rowsWhere(base.rows, { 'client-certificate': false }),
  ...rowsOf(security.section, backendTraffic.section, clientTraffic.section),
  standardRows.privateClass,
];

export const profile: GatewayProfile = {
  ...base,
  title: 'Envoy Gateway 1.9',
  vocabularies: [
    ...base.vocabularies,
    api.vocabulary,
    clientAddress.vocabulary,
    requestVariables.host.vocabulary,
    certificateVariables.pem.vocabulary,
  ],
  // Unlike Gateway API, it counts a method as one more header, and puts exact conditions before regexes.
  // https://github.com/envoyproxy/gateway/blob/v1.9.0/internal/gatewayapi/sort.go
  ranking: [
    byHost,
    byPathKind(['exact'], ['regex'], ['prefix', 'starts-with']),
    byPathLength,
    byConditionsOn('method', 'header'),
    byExactConditionsOn('method', 'header'),
    byConditionsOn('query'),
    byExactConditionsOn('query'),
  ],
  // A regex rewrite may start with one of its groups.
  rewrites: { ...base.rewrites, regex: 'any', hostSyntax, syntax: /^(?:\/|\$\d)[^?#\s]{0,1022}$/ },
  // Envoy picks one virtual host, and never looks in a second.
  // https://www.envoyproxy.io/docs/envoy/latest/configuration/http/http_conn_man/route_matching
  hostsIsolate: true,
  headers: base.headers && { ...base.headers, valueSyntax: headerValueSyntax },
  backends: { ...base.backends, externalNames: 'own-object', hostSyntax: backendHostSyntax },
  features: { ...base.features, dropsHttp2OnOverlap: true, secretCas: true },
  actions: [...base.actions, 'deny'],
  rows: table,
  defaults: { ...base.defaults, ...defaultsOf(table) },
};
