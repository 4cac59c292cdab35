// Istio's ingress: its own Gateways and VirtualServices are read, and Gateway API is read and written.

import type { Dialect } from '../../src/kit/dialect.ts';
import { movesRoutes } from '../shared/gateway/named-gateway.ts';
import { networking, vocabulary } from './api.ts';
import { liftClassic } from './classic/lift.ts';
import { DestinationRules } from './destination-rules.ts';
import { refusesTls } from './emit/destinations.ts';
import { emit, refuses } from './emit/emit.ts';
import { istioFindings } from './findings.ts';
import { liftGateways } from './gateway-api/lift.ts';
import { withHiddenAddress } from './gateway-api/pods.ts';
import { kinds, recognise } from './kinds.ts';
import { meshConfigIn } from './mesh-config.ts';
import { platform } from './platform.ts';
import { withBackendRefusals } from './policies/backend-policies.ts';
import { enforce } from './policies/enforce.ts';
import { GatewayPolicies } from './policies/gateway-policies.ts';
import { targetProfile } from './profile.ts';
import { istioSettings } from './settings.ts';
import { table } from './table.ts';

export const istio: Dialect = {
  name: vocabulary,
  title: 'Istio',
  kinds,
  settings: istioSettings,
  table,
  platform,
  findings: Object.values(istioFindings),
  recognise,

  lift(context) {
    const { bundle } = context.cluster;
    const rules = new DestinationRules(bundle.ofKind(networking, 'DestinationRule'));
    const policies = new GatewayPolicies(context);
    const lifted = [...liftGateways(context, rules), ...liftClassic(context, rules)];
    const balancers = lifted.map(([balancer, proxies]) => {
      const enforced = enforce(balancer, policies.on(proxies), proxies);
      const checked = proxies.gatewayName ? withHiddenAddress(enforced, proxies, bundle) : enforced;
      return withBackendRefusals(checked, proxies, bundle);
    });
    for (const { manifest } of meshConfigIn(bundle).sources) context.consult(manifest);
    policies.reportOthers();
    return { balancers };
  },

  target: {
    profile: targetProfile,
    changesBalancer: (settings, isNewClass) => movesRoutes(settings) || isNewClass(settings.of(istioSettings).class),
    writtenClasses: (settings) => [settings.of(istioSettings).class],
    refuses,
    refusesTls,
    bypassRemedy:
      "Set the mesh's pathNormalization to DECODE_AND_MERGE_SLASHES, and add the ConfigMap istio or the IstioOperator to the input. Or give both rules the guard. If the application takes no such spelling, a waiver in routeshift.yaml opens the rule.",
    leavesBalancerOf: ['VirtualService'],
    emit,
  },
};
