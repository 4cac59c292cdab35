import type { Balancer } from '../ir/model.ts';
import type { Bundle } from '../source/bundle.ts';
import type { Labels } from '../source/selectors.ts';

/** What a platform is to the objects beside its routes. The checks of `engine/serving` know nothing else of it. */
export interface Platform {
  /** Who connects to the pods behind one of its load balancers. */
  proxies(balancer: Balancer, input: Bundle): Proxies;
  /** Found in a label by which a NetworkPolicy means its proxies, written as `KEY=VALUE`. */
  readonly proxyMarks?: RegExp;
  /** The headers that it sets on every request, besides X-Forwarded-For and X-Forwarded-Proto. */
  readonly headers: readonly string[];
  /** It adds its own address to X-Forwarded-For, after the client's. */
  readonly forwardsOwnAddress?: boolean;
  /** It exists only in its vendor's own clusters, so apps that move to it leave any other vendor's. */
  readonly needsOwnCluster?: boolean;
  /** The hosts that its vendor hands out, and whose DNS stays with the old load balancer. */
  readonly ownHosts?: RegExp;
  /** The class by which an Ingress reaches it, where its routes are of another kind. */
  readonly ingressClass?: (balancer: Balancer) => string;
  /** For its own kind of route: whether an add-on keeps the certificate issued. */
  readonly isIssued?: (annotations: Labels) => boolean;
  /** The annotations by which a Service gets a certificate from the cluster's CA. Each names the Secret. */
  readonly serviceCertificates?: readonly string[];
  readonly supplies?: readonly Supply[];
}

export type Proxies = ProxyPods | ProxyRanges | { readonly kind: 'unknown' };

export interface ProxyPods {
  readonly kind: 'pods';
  /** Absent where the input does not show it. */
  readonly namespace?: string;
  /** Where its installer puts it, unless told otherwise. */
  readonly usualNamespace?: string;
  /** The platform's own way to select the namespace, in place of its name. */
  readonly namespaceLabels?: Labels;
  readonly labels: Labels;
}

export interface ProxyRanges {
  readonly kind: 'ranges';
  /** CIDRs. Absent where the user's network decides. */
  readonly ranges?: readonly string[];
  /** What those ranges are, as in "the subnet of its proxies". */
  readonly description: string;
  /** Where health checks come from, if not from the proxies. */
  readonly healthRanges?: readonly string[];
}

/** Something that an app may get from the platform, and the signs that it does. */
export interface Supply {
  /** With `cluster`, it is there for as long as the apps stay in the cluster. Otherwise it goes with the old routes. */
  readonly goesWith: 'cluster' | 'routes' | 'proxies';
  /** A sentence. */
  readonly cause: string;
  readonly remedy: string;
  readonly kinds?: readonly string[];
  /** Found in the key of a map, such as an annotation's. */
  readonly keys?: RegExp;
  /** Found in any text. What it matches is shown, so it must not run on into a credential. */
  readonly text?: RegExp;
}
