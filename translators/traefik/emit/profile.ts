import type { Settings } from '../../../src/kit/dialect.ts';
import type { Balancer } from '../../../src/kit/ir.ts';
import type { Bundle } from '../../../src/kit/manifests.ts';
import { rowsOf, rowsWhere } from '../../../src/kit/tables.ts';
import { isNamedPrivate, namedClass, onNamedGateway } from '../../shared/gateway/named-gateway.ts';
import { type GatewayProfile, pathSyntax, standardProfile } from '../../shared/gateway/profile.ts';
import { internalClassRemedy } from '../../shared/gateway/settings.ts';
import { standardRows } from '../../shared/gateway/table.ts';
import { gatewayController, title, vocabulary } from '../api.ts';
import { checks, tuning } from '../middlewares/table.ts';
import { keptEscapes } from '../rules/patterns.ts';
import { defaultTraits, mirroring, realAddress, serviceEntry, tlsOption, transport } from '../services.ts';
import { classesIn } from './classes.ts';

const base = standardProfile('1.5');

export const table = [
  ...rowsOf(checks, tuning, serviceEntry, transport, mirroring, tlsOption),
  standardRows.privateClass,
];

/** Traefik decodes other escapes in a request and not in a rule, so such a path is written as a regex. */
const literalSyntax = new RegExp(`(?!.*%(?!${keptEscapes}))${pathSyntax.source}`);

/** What its Gateway API provider lacks, an IngressRoute or a TraefikService has. */
const profile: GatewayProfile = {
  ...base,
  title,
  vocabularies: [...base.vocabularies, vocabulary],
  paths: { ...base.paths, directory: true, regex: { perHost: Infinity, length: 1000 }, syntax: literalSyntax },
  breaksTies: false,
  takesPriorities: true,
  rewrites: { ...base.rewrites, prefix: 'text', regex: 'any', syntax: /^(?:\/|\$\d)[^?#\s]{0,1022}$/ },
  redirects: { ...base.redirects, statuses: [301, 302], keepsMethod: true },
  // The filters of a backendRef get mixed up between the rules that share its Service.
  headers: base.headers && {
    ...base.headers,
    perBackend: false,
    builtIn: [realAddress],
    // Traefik adds the client's address after every edit.
    forbiddenNames: { requestHeaders: /^x-forwarded-for$/i },
  },
  actions: ['passthrough', 'error'],
  backends: { ...base.backends, ports: ['port', 'portName'], externalNames: true, protocols: ['http2'] },
  rows: rowsWhere(table, { 'private-network': false }),
  guardRemedies: internalClassRemedy,
  defaults: defaultTraits,
  // A GRPCRoute is ranked by the length of its rule, which puts it behind nearly every HTTPRoute.
  features: { ...base.features, grpcRoute: false, listenerSet: false, routesByServerName: false },
};

export function profileFor(settings: Settings, _?: Balancer, input?: Bundle): GatewayProfile {
  namedClass(settings, input, (_, controller = gatewayController) => controller === gatewayController);
  const classes = classesIn(settings, input);

  const own: GatewayProfile = {
    ...profile,

    paths: { ...profile.paths, normalisation: classes.installationOf(classes.forPublic).normalisation },
    rows: classes.forPrivate ? table : profile.rows,
  };
  return onNamedGateway(own, settings, isNamedPrivate(settings, input));
}
