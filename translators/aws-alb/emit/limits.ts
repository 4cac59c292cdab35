// The quotas of one load balancer. A host that would exceed one goes to the next Gateway.
// https://docs.aws.amazon.com/elasticloadbalancing/latest/application/load-balancer-limits.html

import { asObject, listAt } from '../../../src/kit/base.ts';
import type { EmitContext } from '../../../src/kit/dialect.ts';
import { backendsOf, describeEndpoint } from '../../../src/kit/ir.ts';
import { type Manifest, qualifiedName } from '../../../src/kit/manifests.ts';
import { hostKey } from '../../../src/kit/matching.ts';
import type { GatewayLimit } from '../../shared/gateway/hooks.ts';
import { specOf } from '../config.ts';
import { albSettings } from '../settings.ts';
import { stepsOf } from './allow-lists.ts';

const writtenRules = (route: Manifest) => listAt(specOf(route).rules).map(asObject);

/** The controller makes a rule for each match, host and port. A parent is taken for a port. */
function rulesIn(route: Manifest): number {
  const [hosts = 1, ports = 1] = ['hostnames', 'parentRefs'].map((key) => listAt(specOf(route)[key]).length || 1);
  const matches = writtenRules(route).reduce((sum, rule) => sum + (listAt(rule.matches).length || 1), 0);
  return matches * hosts * Math.min(ports, 2);
}

export function limitsOf(context: EmitContext): GatewayLimit[] {
  return [
    {
      what: 'rules',
      most: context.settings.of(albSettings).ruleQuota,
      cost: ({ rules }) => rules.map((rule) => ({ amount: stepsOf([rule])?.length })),
      held: ({ routes }) => routes.map((route) => ({ amount: rulesIn(route) })),
    },
    {
      what: 'target groups',
      most: 100,
      // Each route has its own, and at worst each host of an app has its own route.
      cost: ({ host, rules }) =>
        rules.flatMap(({ handler: { app, action } }) =>
          backendsOf(action).map((backend) => ({
            key: `${hostKey(host)} ${qualifiedName(app)} ${describeEndpoint(backend)}`,
          })),
        ),
      held: ({ routes }) =>
        routes.flatMap((route) =>
          writtenRules(route)
            .flatMap((rule) => listAt(rule.backendRefs).map(asObject))
            .map(({ name, port }) => ({ key: `${qualifiedName(route)} ${name}:${port}` })),
        ),
    },
  ];
}
