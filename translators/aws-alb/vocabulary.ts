// The controller's names, and the settings that only it has.
import type { Json, JsonObject } from '../../src/kit/base.ts';
import { ExtraType } from '../../src/kit/ir.ts';

export const vocabulary = 'aws-alb';
export const title = 'An Application Load Balancer';

export const gatewayController = 'gateway.k8s.aws/alb';
export const ingressController = 'ingress.k8s.aws/alb';

/** The controller installs no GatewayClass, so these are written with the output. */
export const classes = { public: 'aws-alb', private: 'aws-alb-internal' } as const;

export const configGroup = 'gateway.k8s.aws';
const configKind = (kind: string) => ({ group: configGroup, version: 'v1', kind });
export const balancerKind = configKind('LoadBalancerConfiguration');
export const targetGroupKind = configKind('TargetGroupConfiguration');
export const ruleKind = configKind('ListenerRuleConfiguration');
export const policyKinds = [balancerKind, targetGroupKind, ruleKind].map(({ group, kind }) => [group, kind] as const);
export const classParamsKind = ['elbv2.k8s.aws', 'IngressClassParams'] as const;

/** A field or an attribute, by its name in the Gateway API's CRDs. `listener` is a protocol and port, as `HTTPS:443`. */
export type Kept = { key: string; value: Json; isAttribute: boolean; listener?: string };

const bookkeeping = { isBookkeeping: true };

export const extras = {
  setting: new ExtraType<Kept>(vocabulary, 'setting'),
  certificate: new ExtraType<string>(vocabulary, 'ACM certificate'),
  /** The load balancer is an ALB already, of this API. */
  ownBalancer: new ExtraType<'Ingress' | 'Gateway'>(vocabulary, 'load balancer', bookkeeping),
  /** The backend is a target group already. */
  ownTargets: new ExtraType<true>(vocabulary, 'target group', bookkeeping),
  /** With the defaults filled in. It says more than the IR does of gRPC and of node ports. */
  healthCheck: new ExtraType<JsonObject>(vocabulary, 'health check', { ...bookkeeping, isCompared: true }),
  contentType: new ExtraType<string>(vocabulary, 'content type of a fixed response'),
  groupStickiness: new ExtraType<number>(vocabulary, 'stickiness between target groups'),
  /** The query of a redirect, until the lifter has put it there. */
  redirectQuery: new ExtraType<string>(vocabulary, 'query of a redirect', bookkeeping),
  /** Its origin is that of an allow list which the security group holds already. */
  hasSourceRanges: new ExtraType<true>(vocabulary, 'security group', bookkeeping),
  /** The guards in a Gateway's LoadBalancerConfiguration, as written. Routes outside the input rely on them too. */
  gatewayGuards: new ExtraType<JsonObject>(vocabulary, 'guards of a Gateway', bookkeeping),
  /** In a plan: the allow list that the security group holds, in place of each rule. */
  sourceRanges: new ExtraType<string[]>(vocabulary, 'source ranges', bookkeeping),
  /** What the clients get that a rule's source-ip conditions refuse, if not a bare 403. */
  refusal: new ExtraType<{ status: number; body: string; contentType?: string }>(
    vocabulary,
    'answer to refused clients',
  ),
  ruleTags: new ExtraType(vocabulary, 'tags of a rule', bookkeeping),
  /** A source-ip condition, until `SourceRanges` makes a guard of it. With `matchIndexes`, it holds for those matches. */
  sourceIp: new ExtraType<{ values: string[]; matchIndexes?: number[] }>(vocabulary, 'source-ip', bookkeeping),
};

/** The value of a certificate that the controller looks up in ACM. */
export const foundByHost = 'found by host name';
/** That of one which it requests for an Ingress, and deletes with it. */
export const madeForIngress = 'made for an Ingress';
