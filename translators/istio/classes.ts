// Istio's own GatewayClass, and those of the platforms that run it only to serve Gateway API.

import type { Settings } from '../../src/kit/dialect.ts';
import { type Balancer, isPlaceholder } from '../../src/kit/ir.ts';
import type { Bundle } from '../../src/kit/manifests.ts';
import { gatewayExtras } from '../shared/gateway/extras.ts';
import { namedClass } from '../shared/gateway/named-gateway.ts';
import { gatewayGroup } from '../shared/gateway/profile.ts';
import { controllerOf } from '../shared/gateway/recognise.ts';
import { vocabulary } from './api.ts';
import { istioSettings } from './settings.ts';

export interface IstioClass {
  readonly name: string;
  readonly title: string;
  readonly controller: string;
  readonly gatewayApi: string;
  /** Whether its vendor supports Istio's own kinds beside Gateway API. */
  readonly hasPolicies: boolean;
  /** Where a policy is for every proxy. */
  readonly rootNamespace: string;
  readonly privateAnnotations?: Readonly<Record<string, string>>;
}

export const ownClass: IstioClass = {
  name: 'istio',
  title: 'Istio',
  controller: 'istio.io/gateway-controller',
  gatewayApi: '1.5',
  hasPolicies: true,
  rootNamespace: 'istio-system',
};

export const classes: readonly IstioClass[] = [
  ownClass,
  {
    name: 'openshift-default',
    title: "OpenShift's Gateway API",
    controller: 'openshift.io/gateway-controller/v1',
    gatewayApi: '1.3',
    hasPolicies: false,
    rootNamespace: 'openshift-ingress',
  },
  // https://learn.microsoft.com/azure/aks/app-routing-gateway-api
  {
    name: 'approuting-istio',
    title: 'AKS application routing',
    controller: 'istio.aks.azure.com/gateway-controller',
    gatewayApi: '1.3',
    hasPolicies: false,
    rootNamespace: 'aks-istio-system',
    privateAnnotations: { 'service.beta.kubernetes.io/azure-load-balancer-internal': 'true' },
  },
];

const known = (name: string | undefined, controller: string | undefined) =>
  classes.find((one) => (controller ? one.controller === controller : one.name === name));

export const ownsClass = (name: string, controller: string | undefined) => !!known(name, controller);

/** A class that nothing shows to be a platform's is taken for Istio's own. */
export function classNamed(name: string, input: Bundle | undefined): IstioClass {
  return { ...(known(name, input && controllerOf(name, input)) ?? known(name, undefined) ?? ownClass), name };
}

export function targetClass(settings: Settings, balancer?: Pick<Balancer, 'extras'>, input?: Bundle): IstioClass {
  const ofNamed = namedClass(settings, input, (name, controller) => !controller || ownsClass(name, controller));
  const ofSource = gatewayExtras(vocabulary).className.find(balancer?.extras)?.value;
  const [only, other] = (input?.ofKind(gatewayGroup, 'GatewayClass') ?? []).filter(
    ({ name }) => input && ownsClass(name, controllerOf(name, input)),
  );
  const names = [ofNamed, settings.of(istioSettings).class, ofSource, other ? undefined : only?.name];
  return classNamed(names.find((name) => name && !isPlaceholder(name)) ?? ownClass.name, input);
}
