// Whether an address or a name can be reached from the internet.

import ipaddr from 'ipaddr.js';
import { isObject } from '../base/json.ts';
import type { Manifest } from '../source/manifest.ts';

export type Exposure = 'public' | 'private';

const privateRanges = new Set(['private', 'loopback', 'linkLocal', 'uniqueLocal', 'carrierGradeNat']);

/**
 * Names that public DNS never resolves: RFC 6762 and its appendix G, RFC 6761, RFC 8375, and ICANN's `.internal`.
 * AWS starts the names of its internal load balancers with `internal-`.
 */
const privateName =
  /(?:^|\.)(?:local|localhost|localdomain|internal|intranet|private|corp|home|lan|home\.arpa)$|^internal-.*\.elb\.amazonaws\.com$/;

/** nip.io and sslip.io answer with the address that the name holds. */
export const addressInName = /(?:^|[.-])(\d{1,3}(?:[.-]\d{1,3}){3})\.(?:nip|sslip|xip)\.io$/;

/** What an IP address or a host name shows. A public name may well point to a private address, so it shows nothing. */
export function exposureOf(text: string): Exposure | undefined {
  // ipaddr throws and catches an error for each name, which is slow.
  if (/^[\d.]+$/.test(text) ? ipaddr.IPv4.isValidFourPartDecimal(text) : text.includes(':') && ipaddr.isValid(text))
    return privateRanges.has(ipaddr.process(text).range()) ? 'private' : 'public';
  const held = addressInName.exec(text)?.[1]?.replaceAll('-', '.');
  return privateName.test(text) || (held && exposureOf(held) === 'private') ? 'private' : undefined;
}

/** Whether the name of a class or a load balancer calls it private. */
export const soundsPrivate = (name = '') => /internal|private|intranet/.test(name);

/** A class that no cluster has, such as `choose-…`. Its Gateway gets no address until someone chooses a real one. */
export const isPlaceholder = (className: unknown) => typeof className === 'string' && className.startsWith('choose-');

export const isWaitingGateway = ({ body: { spec } }: Manifest) =>
  isObject(spec) && isPlaceholder(spec.gatewayClassName);

/** What a LoadBalancer Service of this cluster says to get a private address. */
export type PrivateService = {
  readonly annotations: Readonly<Record<string, string>>;
  readonly loadBalancerClass?: string;
};
