// The AWS Load Balancer Controller's Application Load Balancers. Its Ingresses are only read.

import type { Dialect, Recognition, Target } from '../../src/kit/dialect.ts';
import { type Bundle, declare, type Field, refersTo } from '../../src/kit/manifests.ts';
import { movesRoutes, namedClass, namedGateway, onNamedGateway } from '../shared/gateway/named-gateway.ts';
import { controllerOf, gatewayKinds, recogniseGatewayObject } from '../shared/gateway/recognise.ts';
import { classOf, hasAnnotation } from '../shared/ingress/class.ts';
import { declareIngress } from '../shared/ingress/kinds.ts';
import { emit } from './emit/emit.ts';
import { refuses } from './emit/frontend.ts';
import { albFindings } from './findings.ts';
import { writtenScheme } from './gateway/balancer-config.ts';
import { liftGateways } from './gateway/lift.ts';
import { ownAnnotation } from './ingress/annotations.ts';
import { classFields, usualClass } from './ingress/class.ts';
import { liftIngresses } from './ingress/lift.ts';
import { writeProfile } from './profile.ts';
import { albSettings } from './settings.ts';
import { table } from './table.ts';
import {
  balancerKind,
  classParamsKind,
  configGroup,
  gatewayController,
  ingressController,
  policyKinds,
  ruleKind,
  targetGroupKind,
  vocabulary,
} from './vocabulary.ts';

const ownsClass = (name: string, controller: string | undefined) =>
  controller ? controller === gatewayController : /^(?:alb$|(?:aws|amazon)-alb\b)/.test(name);

/** The controller's NLB Gateways have the same kinds of configuration, so those say nothing of another controller's class. */
function recogniseGateway(object: Field, bundle: Bundle): Recognition | undefined {
  const recognition = recogniseGatewayObject(object, bundle, { vocabulary, ownsClass, policyKinds });
  const name = gatewayKinds.find(({ kind }) => kind === object.manifest.kind)?.classOf?.(object, bundle);
  return recognition === 'possible' && name && controllerOf(name, bundle) ? undefined : recognition;
}

function recognise(object: Field, bundle: Bundle): Recognition | undefined {
  const { group, kind } = object.manifest;
  if (group === configGroup) return 'certain';
  if (kind !== 'Ingress') return recogniseGateway(object, bundle);
  const { name, controller } = classOf(object, bundle);
  if (controller ? controller === ingressController : name === usualClass) return 'certain';
  // An Ingress of another class keeps these annotations to no effect.
  return !controller && hasAnnotation(object, ownAnnotation) ? 'marked' : undefined;
}

const target: Target = {
  profile(settings, _, input) {
    namedClass(settings, input, (name, controller) => !controller || ownsClass(name, controller));
    const named = input && namedGateway(settings, input);
    return onNamedGateway(writeProfile(settings), settings, !!named && writtenScheme(named, input) === 'internal');
  },
  refuses: (guard, handler, _, context) => refuses(guard, handler, context),
  leavesBalancerOf: ['Ingress'],
  changesBalancer: (settings, isNewClass) => movesRoutes(settings) || isNewClass(settings.of(albSettings).class),
  emit,
};

export const awsAlb: Dialect = {
  name: vocabulary,
  title: 'AWS Load Balancer Controller',
  kinds: [
    ...gatewayKinds,
    ...declareIngress({ isOnlyRead: true }),
    {
      group: configGroup,
      kind: balancerKind.kind,
      role: 'policy',
      ...refersTo({ [targetGroupKind.kind]: ['spec.defaultTargetGroupConfiguration.name'] }),
    },
    {
      group: configGroup,
      kind: targetGroupKind.kind,
      role: 'policy',
      ...refersTo({ Service: ['spec.targetReference.name'] }),
    },
    {
      group: configGroup,
      kind: ruleKind.kind,
      role: 'policy',
      ...refersTo({ Secret: ['spec.actions.*.authenticateOIDCConfig.secret.name'] }),
    },
    ...declare([classParamsKind], { role: 'controller', understood: classFields.map((field) => `spec.${field}`) }),
  ],
  annotations: ownAnnotation,
  settings: albSettings,
  table,
  // https://docs.aws.amazon.com/elasticloadbalancing/latest/application/x-forwarded-headers.html
  platform: {
    proxies: () => ({ kind: 'ranges', description: "the ranges of the load balancer's subnets" }),
    headers: ['X-Forwarded-Port', 'X-Amzn-Trace-Id'],
    ownHosts: /\.elb\.amazonaws\.com$/,
  },
  findings: Object.values(albFindings),
  recognise,
  lift: (context) => ({ balancers: [...liftGateways(context), ...liftIngresses(context)] }),
  target,
};
