// Each row goes by its name in the Gateway API's CRDs. `ingress/annotations.ts` gives the annotations those names.

import type { JsonObject } from '../../src/kit/base.ts';
import type { Backend, TraitValues } from '../../src/kit/ir.ts';
import { type Meaning, rowsOf, Section, type TwoWay, type Writing } from '../../src/kit/tables.ts';
import { type Config, reject } from './config.ts';
import { defaultIdleMs, idleAttribute } from './frontend.ts';
import { type Api, readHealth, writeHealth } from './health.ts';
import { balancerKind, extras, ruleKind, targetGroupKind } from './vocabulary.ts';

const guide = 'https://kubernetes-sigs.github.io/aws-load-balancer-controller/latest/guide/gateway';

/** Several objects may make up one target group, so its rows read their merged values, and not a field. */
export interface TargetScope {
  readonly config: Config;
  readonly api: Api;
  readonly backend: Backend;
  /** The attributes that the rows hold in full. */
  readonly modelled: string[];
}

function take({ config, modelled }: TargetScope, key: string) {
  modelled.push(key);
  return config.attributes.get(key);
}

const oneDay = 86_400;
const oneWeek = 604_800;

function seconds(setting: ReturnType<typeof take>, least: number, most: number): number | undefined {
  const value = setting && Number(setting.value);
  if (!setting || (Number.isInteger(value) && Number(value) >= least && Number(value) <= most)) return value;
  return reject(setting.origin, `A target group attribute must be ${least} to ${most} seconds.`);
}

/** With app_cookie the application's own cookie starts a session, which the IR cannot say, so those attributes are kept. */
function readStickiness(_: unknown, scope: TargetScope): Meaning | undefined {
  const enabled = take(scope, 'stickiness.enabled');
  const { attributes } = scope.config;
  if (enabled?.value !== 'true') {
    scope.modelled.push(...[...attributes.keys()].filter((key) => key.startsWith('stickiness.')));
    return undefined;
  }
  const isOwn = attributes.get('stickiness.type')?.value !== 'app_cookie';
  if (isOwn) take(scope, 'stickiness.type');
  const duration = isOwn
    ? take(scope, 'stickiness.lb_cookie.duration_seconds')
    : attributes.get('stickiness.app_cookie.duration_seconds');
  const value = { kind: 'cookie', ttlSeconds: seconds(duration, 1, oneWeek) ?? oneDay } as const;
  return { traits: { affinity: { value, origin: enabled.origin } } };
}

function writeStickiness(writing: Writing): JsonObject | undefined {
  const wanted = writing.traits.affinity?.value;
  if (!wanted || wanted.kind === 'none') return undefined;
  writing.carry('affinity');
  const kept = extras.setting.all(writing.backend?.extras ?? []);
  if (kept.some(({ value }) => value.key === 'stickiness.type')) return { enabled: true };
  const duration = Math.min((wanted.kind === 'cookie' && wanted.ttlSeconds) || oneDay, oneWeek);
  if (wanted.kind !== 'cookie' || wanted.name || wanted.ttlSeconds !== duration || (wanted.path ?? '/') !== '/')
    writing.approximate('affinity', "An ALB's affinity is its own cookie, AWSALB, for a set time: by default a day.");
  return { enabled: true, type: 'lb_cookie', lb_cookie: { duration_seconds: duration } };
}

const algorithms = new Map<string, TraitValues['algorithm']>([
  ['round_robin', 'round-robin'],
  ['least_outstanding_requests', 'least-request'],
  ['weighted_random', 'random'],
]);

const algorithm: TwoWay<TargetScope> = {
  carries: ['algorithm'],
  defaults: { algorithm: { value: 'round-robin' } },
  limits: 'No hash, and no random choice beside affinity.',
  read(_, scope) {
    const written = take(scope, 'load_balancing.algorithm.type');
    if (!written) return undefined;
    const value = algorithms.get(String(written.value)) ?? reject(written.origin, 'AWS has no such algorithm.');
    return { traits: { algorithm: { value, origin: written.origin } } };
  },
  write(writing) {
    const { algorithm: wanted, affinity } = writing.traits;
    const [name] = [...algorithms].find(([, value]) => value === wanted?.value) ?? [];
    const clashes = wanted?.value === 'random' && (affinity?.value.kind ?? 'none') !== 'none';
    return name && !clashes && writing.carryWritten('algorithm') ? name : undefined;
  },
};

const draining: TwoWay<TargetScope> = {
  carries: ['drainSeconds'],
  defaults: { drainSeconds: { value: 300 } },
  limits: 'An hour at most.',
  read(_, scope) {
    const written = take(scope, 'deregistration_delay.timeout_seconds');
    const value = seconds(written, 0, 3600);
    return value === undefined ? undefined : { traits: { drainSeconds: { value, origin: written?.origin } } };
  },
  write(writing) {
    const wanted = writing.carryWritten('drainSeconds')?.value;
    const value = wanted && Math.min(Math.ceil(wanted), 3600);
    if (value !== wanted) writing.approximate('drainSeconds', 'Draining takes whole seconds, an hour at most.');
    return value;
  },
};

export const targetAttributes = new Section<TargetScope>('Target group attribute', `${guide}/targetgroupconfig/`, {
  stickiness: {
    carries: ['affinity'],
    defaults: { affinity: { value: { kind: 'none' } } },
    limits: "The load balancer's own cookie, for a week at most.",
    read: readStickiness,
    write: writeStickiness,
  },
  'load_balancing.algorithm.type': algorithm,
  'deregistration_delay.timeout_seconds': draining,
});

export const targetGroup = new Section<TargetScope>(targetGroupKind.kind, `${guide}/targetgroupconfig/`, {
  healthCheckConfig: {
    carries: ['health'],
    limits: 'Always a request, with no Host header of its own and no test of the body.',
    read: (_, { config, api, backend }) => readHealth(config, api, backend),
    write: writeHealth,
  },
});

const balancer = new Section(balancerKind.kind, `${guide}/loadbalancerconfig/`, {
  scheme: { carries: ['private-network'], limits: 'internal is the default.' },
  sourceRanges: { carries: ['address'], limits: 'Written where every rule of the load balancer has the list.' },
  securityGroups: { carries: ['opaque'], limits: 'With securityGroupPrefixes, only given back to an ALB.' },
  'wafV2.webACL': { carries: ['firewall'], limits: "Another platform's policy needs aws-alb.webAcls." },
  'listenerConfigurations.mutualAuthentication': {
    carries: ['client-certificate'],
    limits: "By port, with no check of names. Another platform's CAs need aws-alb.trustStores.",
  },
  [`loadBalancerAttributes.${idleAttribute}`]: {
    carries: ['timeout'],
    defaults: { timeout: { value: { kind: 'idle', ms: defaultIdleMs } } },
    limits: 'One for the load balancer, so the longest holds for all. 4000 seconds at most.',
  },
});

const rule = new Section(ruleKind.kind, `${guide}/listenerruleconfig/`, {
  'conditions.sourceIPConfig': { carries: ['address'], limits: 'A list takes a rule for every two or three ranges.' },
  'actions.jwtValidationConfig': {
    carries: ['jwt'],
    limits: 'HTTPS only. One issuer, remote keys, and one audience, which the token must hold as a string.',
  },
  'actions.authenticateOIDCConfig': { carries: ['opaque'], limits: 'HTTPS only. Only given back to an ALB.' },
  'actions.authenticateCognitoConfig': { carries: ['opaque'], limits: 'HTTPS only. Only given back to an ALB.' },
});

export const table = rowsOf(balancer, rule, targetGroup, targetAttributes);
