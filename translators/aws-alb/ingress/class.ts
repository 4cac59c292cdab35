// An IngressClass's IngressClassParams, whose fields win over annotations. A class annotation bypasses them.
// https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/v3.5.0/pkg/ingress/class_loader.go

import { asObject, remember } from '../../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../../src/kit/dialect.ts';
import type { Guard } from '../../../src/kit/ir.ts';
import { Field, fieldsAt, namespaceNameLabel, peek, readSelector } from '../../../src/kit/manifests.ts';
import { controllerGuard } from '../../shared/balancer-service.ts';
import { classOf } from '../../shared/ingress/class.ts';
import { classParamsKind, ingressController } from '../vocabulary.ts';

export const usualClass = 'alb';

/** The fields of IngressClassParams that are read. */
export const classFields = `
  loadBalancerName certificateArn namespaceSelector group scheme inboundCIDRs sslPolicy sslRedirectPort subnets
  ipAddressType tags targetType loadBalancerAttributes listeners minimumLoadBalancerCapacity ipamConfiguration
  PrefixListsIDs prefixListsIDs wafv2AclArn wafv2AclName`
  .trim()
  .split(/\s+/);

export interface IngressClass {
  readonly name: string | undefined;
  /** The spec of its IngressClassParams. */
  readonly params?: Field;
  /** For parameters that the input lacks. */
  readonly guards: readonly Guard[];
  readonly isUnseen: boolean;
}

export class Classes {
  private readonly byName = new Map<string, IngressClass>();

  constructor(private readonly context: LiftContext) {}

  /** Nothing, with a finding, if the controller does not take the Ingress. */
  of(object: Field): IngressClass | undefined {
    const { context } = this;
    const { name, by, controller, origin } = classOf(object, context.cluster.bundle);
    const notServed = (cause: string) => {
      context.report(inputFindings['object-not-served'], origin ?? object, { cause });
      return undefined;
    };
    if (!name || by === 'annotation') return { name, guards: [], isUnseen: false };
    if (controller && controller !== ingressController && !context.isAssigned(object.manifest))
      return notServed("Its IngressClass is another controller's.");
    const found = remember(this.byName, name, () => this.read(name));
    return this.admits(found.params, object.manifest.namespace)
      ? found
      : notServed('The namespaceSelector of its IngressClassParams leaves its namespace out.');
  }

  private read(name: string): IngressClass {
    const { context } = this;
    const { bundle } = context.cluster;
    const manifest = bundle.ofKind('networking.k8s.io', 'IngressClass').find((held) => held.name === name);
    const [reference] = manifest ? fieldsAt(context.consult(manifest), 'spec.parameters') : [];
    if (!reference) return { name, guards: [], isUnseen: !manifest };
    const { apiGroup, kind, name: wanted } = asObject(reference.shown);
    const isOurs = apiGroup === classParamsKind[0] && kind === classParamsKind[1];
    const params = isOurs ? bundle.ofKind(...classParamsKind).find((held) => held.name === wanted) : undefined;
    if (params) return { name, params: context.consult(params).get('spec'), guards: [], isUnseen: false };
    const guard = controllerGuard(reference, `${kind} ${wanted}, which is not in the input`);
    return { name, guards: [guard], isUnseen: false };
  }

  /** A Namespace that the input lacks is taken to be admitted. */
  private admits(params: Field | undefined, namespace: string): boolean {
    const manifest = this.context.cluster.bundle.find('', 'Namespace', '', namespace);
    if (!params || !manifest || !asObject(params.shown).namespaceSelector) return true;
    const labels = peek(manifest, (object) => object.at('metadata', 'labels').stringMap());
    const selects = readSelector(Field.root(params.manifest).at('spec', 'namespaceSelector'));
    return selects({ ...labels, [namespaceNameLabel]: namespace });
  }
}
