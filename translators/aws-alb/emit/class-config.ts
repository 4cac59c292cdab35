// A GatewayClass may have a LoadBalancerConfiguration of its own. By default it wins over the Gateway's, guards included.
// https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/v3.5.0/pkg/gateway/lb_config_merger.go

import { asObject, type Json, type JsonObject, listAt, sameData, unique } from '../../../src/kit/base.ts';
import { conversionFindings, type EmitContext } from '../../../src/kit/dialect.ts';
import { type Handler, type Rule, rulesOf } from '../../../src/kit/ir.ts';
import { Field, fieldsAt } from '../../../src/kit/manifests.ts';
import type { OutputGateway } from '../../shared/gateway/hooks.ts';
import { findClass } from '../../shared/gateway/recognise.ts';
import { answers } from '../actions.ts';
import { specOf } from '../config.ts';
import { albFindings } from '../findings.ts';
import { findConfig } from '../gateway/balancer-config.ts';

/** Together they make the security group: named groups replace the ranges, and prefix lists add to them. */
const networkKeys = ['sourceRanges', 'securityGroupPrefixes', 'securityGroups'];
const behaviourKeys = [...networkKeys, 'wafV2', 'loadBalancerAttributes', 'listenerConfigurations'];

export class ClassConfig {
  private readonly spec: JsonObject;

  constructor(
    private readonly className: string,
    private readonly context: EmitContext,
  ) {
    const { bundle } = context.cluster;
    const ofClass = findClass(className, bundle);
    this.spec = specOf(findConfig(ofClass && fieldsAt(Field.root(ofClass), 'spec.parametersRef')[0], bundle));
  }

  get hasSecurityGroup(): boolean {
    return networkKeys.some((key) => this.spec[key] !== undefined);
  }

  /** Names what the class adds to `own`, the Gateway's spec. @returns the handlers that it would leave without a guard. */
  overrides(own: JsonObject, gateway: OutputGateway): Handler[] {
    const { context, spec } = this;
    const isChanged = (key: string) => !sameData(this.winner(spec[key], own[key]), own[key]);
    const handlersOf = (rules: readonly Rule[]) => unique(rules.filter(answers).map(({ handler }) => handler));
    const all = handlersOf(rulesOf(gateway));
    const changed = behaviourKeys.filter(isChanged);
    for (const { origin } of changed.length > 0 ? all : [])
      context.report(albFindings['class-settings-apply'], origin, { detail: changed.join(', ') });

    const hasGroup = networkKeys.some((key) => own[key]);
    const lost = [
      ...(own.scheme === 'internal' && isChanged('scheme') ? ['scheme'] : []),
      ...(own.wafV2 && isChanged('wafV2') ? ['wafV2'] : []),
      ...(hasGroup ? networkKeys.filter(isChanged) : []),
    ].map((key) => ({ key, handlers: all }));
    for (const entry of listAt(own.listenerConfigurations).map(asObject)) {
      const rival = listAt(spec.listenerConfigurations).find(
        (one) => asObject(one).protocolPort === entry.protocolPort,
      );
      const { mutualAuthentication: check } = entry;
      const isCheck = check && asObject(check).mode !== 'off';
      if (!isCheck || sameData(asObject(this.winner(rival, entry)).mutualAuthentication, check)) continue;
      const listeners = gateway.listeners.filter(({ protocol, port }) => `${protocol}:${port}` === entry.protocolPort);
      lost.push({ key: `listener ${entry.protocolPort}`, handlers: handlersOf(rulesOf({ listeners })) });
    }
    return lost.flatMap(({ key, handlers }) => {
      const note = {
        cause: "The LoadBalancerConfiguration of the GatewayClass would take the place of the Gateway's.",
        detail: `${key} of class ${this.className}`,
        remedy:
          'Take the field out of that configuration, or use another class. A waiver in routeshift.yaml leaves it to the class.',
      };
      return handlers.filter(
        ({ origin }) => !context.reportAndIsWaived(conversionFindings['guard-closed'], origin, note),
      );
    });
  }

  private winner(ofClass: Json | undefined, own: Json | undefined): Json | undefined {
    return this.spec.mergingMode === 'prefer-gateway' ? (own ?? ofClass) : (ofClass ?? own);
  }
}
