// https://docs.aws.amazon.com/elasticloadbalancing/latest/application/load-balancer-limits.html

import type { Settings } from '../../src/kit/dialect.ts';
import {
  byConditionsOn,
  byHost,
  byPathKind,
  type Condition,
  type Criterion,
  type Match,
} from '../../src/kit/matching.ts';
import { defaultsOf } from '../../src/kit/tables.ts';
import { type GatewayProfile, pathSyntax, standardProfile } from '../shared/gateway/profile.ts';
import { latestVersion } from '../shared/gateway/settings.ts';
import { anchored, hasWildcard, hostProblem, most, valuesOf } from './patterns.ts';
import { albSettings } from './settings.ts';
import { table } from './table.ts';
import { title, vocabulary } from './vocabulary.ts';

const standard = standardProfile(latestVersion);

/** Room for the anchors. */
const regexLength = most.valueLength - '^(?:)$'.length;

function conditionProblem(condition: Condition, match: Match): string | undefined {
  const { on, name, value, regex } = condition;
  if (valuesOf(match) - match.conditions.length + match.conditions.indexOf(condition) >= most.values)
    return 'A rule of an ALB holds five values, of which a host takes one and a prefix two.';
  if (on === 'query' && regex) return `${title} cannot match on a query by regex.`;
  if (on === 'query' && (hasWildcard(name) || value.includes('\\')))
    return `${title} reads * and ? in the name of a parameter as wildcards, and a backslash as an escape.`;
  if (on === 'header' && (name.length > most.headerName || /^host$|\*/i.test(name)))
    return `${title} cannot match on this header.`;
  // Escapes may double a value's length.
  const length = regex || !/[*?]/.test(value) ? value.length : value.length * 2;
  return length > regexLength || name.length > most.valueLength
    ? `${title} takes values of 128 characters.`
    : undefined;
}

const byWrittenLength: Criterion = ({ match: { path } }) =>
  (path.kind === 'regex' ? anchored(path.value) : path.value).length;

export const readProfile: GatewayProfile = {
  ...standard,
  title,
  vocabularies: [...standard.vocabularies, vocabulary],
  hosts: { ...standard.hosts, problem: hostProblem },
  sitesIsolate: false,
  paths: {
    ...standard.paths,
    regex: { perHost: Infinity, length: regexLength },
    syntax: new RegExp(`(?=^[-\\w.$/~'@:+&]{1,126}$)${pathSyntax.source}`),
  },
  conditions: { ...standard.conditions, problem: conditionProblem },
  // Any prefix, even `/`, outranks a regex.
  ranking: [
    byHost,
    byPathKind(['exact'], ['prefix', 'starts-with'], ['regex']),
    byWrittenLength,
    byConditionsOn('method'),
    byConditionsOn('header'),
    byConditionsOn('query'),
  ],
  // The controller puts the prefix into a regex, and the new path into its replacement, as they are.
  rewrites: { ...standard.rewrites, syntax: /^\/[^?#$*\\\s]{0,127}$/, stripSyntax: /^[^$+]*$/ },
  redirects: { scope: 'any', statuses: [301, 302], port: true },
  headers: false,
  actions: ['deny', 'error'],
  backends: { ...standard.backends, most: most.backends, externalNames: false, withoutPods: false, tls: 'unverified' },
  rows: table,
  defaults: defaultsOf(table),
  features: {
    ...standard.features,
    mirrors: 0,
    backendTlsPolicy: false,
    routesByServerName: false,
    joinsListeners: true,
  },
};

/** gRPC is written as an HTTPRoute to a gRPC target group. A GRPCRoute would rank otherwise, and take regexes for wildcards. */
export function writeProfile(settings: Settings): GatewayProfile {
  const { certificates, certificateQuota } = settings.of(albSettings);
  const { features } = readProfile;
  const limits = { ...features.limits, certificates: certificates.length > 0 ? Infinity : certificateQuota + 1 };
  return { ...readProfile, features: { ...features, grpcRoute: false, limits } };
}
