// The pods of one gateway. Istio's policies pick them by namespace and label, which the input may show only in part.

import { memberOf } from '../../src/kit/base.ts';
import type { Guard } from '../../src/kit/ir.ts';
import type { Labels } from '../../src/kit/manifests.ts';

export interface Proxies {
  /** One entry for each workload. An empty namespace is any. */
  readonly pods: readonly { readonly namespace: string; readonly labels: Labels }[];
  /** The service accounts that the input shows them to have. */
  readonly accounts?: readonly string[];
  readonly showsNamespace: boolean;
  readonly showsLabels: boolean;
  /** Where the pods are, or are taken to be. */
  readonly namespace: string;
  readonly rootNamespaces: readonly string[];
  /** The Gateway of Gateway API that they were made for. */
  readonly gatewayName?: string;
  readonly className?: string;
  readonly trustedProxy: Guard | undefined;
  /** The pods' ports that a port of the Service may lead to. */
  podPorts(port: number): readonly number[];
}

/** What the input may not decide. `all`, `some` and `not` are Kleene's logic over it. */
export type Truth = 'yes' | 'maybe' | 'no';

export const truth = (holds: boolean): Truth => (holds ? 'yes' : 'no');
export const not = (value: Truth): Truth => (value === 'maybe' ? value : truth(value === 'no'));
export const all = (values: readonly Truth[]): Truth =>
  values.includes('no') ? 'no' : values.includes('maybe') ? 'maybe' : 'yes';
export const some = (values: readonly Truth[]): Truth => not(all(values.map(not)));
/** For alternatives of which any may be the real one. */
export const either = (values: readonly Truth[]): Truth =>
  values.every((value) => value === values[0]) ? (values[0] ?? 'no') : 'maybe';

export const soundsLikeGateway = (text: string) => /ingress|gateway|^istio/.test(text);

export const hasLabels = (labels: Labels, wanted: Labels) =>
  Object.entries(wanted).every(([key, value]) => memberOf(labels, key) === value);

export function selectsLabels({ pods, showsLabels }: Proxies, wanted: Labels): Truth {
  const entries = Object.entries(wanted);
  return either(
    pods.map(({ labels }) => {
      if (hasLabels(labels, wanted)) return 'yes';
      const differs = entries.some(([key, value]) => (memberOf(labels, key) ?? value) !== value);
      const mayFit = entries.some(([key, value]) => key === 'istio' || soundsLikeGateway(value));
      return showsLabels || differs || !mayFit ? 'no' : 'maybe';
    }),
  );
}

/** Whether a policy with this selector, or with none, reaches the pods. */
export function selects(proxies: Proxies, namespace: string, wanted: Labels): Truth {
  const byLabels = selectsLabels(proxies, wanted);
  const hasSelector = Object.keys(wanted).length > 0;
  if (proxies.rootNamespaces.includes(namespace)) return byLabels;
  if (proxies.showsNamespace) {
    const isBeside = proxies.pods.map((pod) => truth(!pod.namespace || !namespace || pod.namespace === namespace));
    return all([byLabels, either(isBeside)]);
  }
  if (hasSelector) return all([byLabels, namespace === proxies.namespace ? 'yes' : 'maybe']);
  return soundsLikeGateway(namespace) ? 'maybe' : 'no';
}
