// The annotations that do nothing on a route. external-dns reads its target on the Gateway.
// https://github.com/kubernetes-sigs/external-dns/blob/master/docs/sources/gateway.md

import { groupBy, unique } from '../../../../src/kit/base.ts';
import { conversionFindings, type EmitContext } from '../../../../src/kit/dialect.ts';
import { type App, metadataOrigin, type Rule } from '../../../../src/kit/ir.ts';
import { hostText } from '../../../../src/kit/matching.ts';
import { standard } from '../extras.ts';
import { gatewayFindings } from '../findings.ts';

export const isForCertificates = (key: string) =>
  /^(?:(?:acme\.)?cert-manager\.io\/|kubernetes\.io\/tls-acme$)/.test(key);
/** external-dns reads one of these, by its version. */
const dnsTargets = ['external-dns.alpha.kubernetes.io/target', 'external-dns.kubernetes.io/target'];

/** A Certificate, or a listener's Secret, takes the place of those that are about certificates. */
const leavesRoute = (key: string) =>
  dnsTargets.includes(key) || isForCertificates(key) || key.startsWith('cert-utils-operator.redhat-cop.io/');

/** An app's annotations that work on a route. Those of a Gateway API route were not moved, and stay. */
export function routeAnnotations({ annotations, vocabulary }: App): App['annotations'] {
  if (vocabulary === standard) return annotations;
  return Object.fromEntries(Object.entries(annotations).filter(([key]) => !leavesRoute(key)));
}

/** The DNS target moves to the Gateway if all its apps agree on it, and is reported otherwise. */
function agreedTarget(
  dnsTarget: string,
  all: readonly App[],
  isShared: boolean,
  context: EmitContext,
): App['annotations'] {
  const asking = all.filter(({ vocabulary, annotations }) => vocabulary !== standard && dnsTarget in annotations);
  const [value, ...others] = unique(all.map(({ annotations }) => annotations[dnsTarget]));
  if (asking.length > 0 && value !== undefined && others.length === 0 && !isShared) return { [dnsTarget]: value };
  for (const { origin, annotations } of asking) {
    context.report(conversionFindings['annotation-not-moved'], metadataOrigin(origin, dnsTarget), {
      cause: 'The Gateway is shared with apps that do not have it.',
      detail: `${dnsTarget}: ${annotations[dnsTarget]}`,
      // Where records point is said once for a Gateway, so it is a decision for all its apps.
      scope: 'estate',
    });
  }
  return {};
}

export function gatewayAnnotations(all: readonly App[], isShared: boolean, context: EmitContext): App['annotations'] {
  return Object.assign({}, ...dnsTargets.map((key) => agreedTarget(key, all, isShared, context)));
}

/**
 * What shapes a record. The others choose the names or the routes that get one, and must not be copied between routes.
 * https://github.com/kubernetes-sigs/external-dns/blob/master/source/annotations/provider_specific.go
 */
const recordKey =
  /^external-dns\.[^/]+\/(?:ttl|alias|record-type|set-identifier|(?:aws|azure|cloudflare|coredns|scw|webhook)-.+)$/;

const recordSettings = ({ annotations }: App) => Object.entries(annotations).filter(([key]) => recordKey.test(key));

/**
 * external-dns lets one route own a host's record, and picks anew when that route is replaced. So the finding is for the
 * routes that lack or contradict what another states: those are the ones to edit.
 * https://github.com/kubernetes-sigs/external-dns/blob/master/plan/conflict.go
 */
export function reportDnsDisagreements(rules: Iterable<Rule>, context: EmitContext): void {
  for (const [host, ofHost] of groupBy(rules, ({ match }) => hostText(match.host))) {
    const apps = unique(ofHost.map(({ handler }) => handler.app));
    if (!host || apps.length === 1) continue;
    const stated = Array.from(
      groupBy(apps.flatMap(recordSettings), ([key]) => key),
      ([key, same]) => ({
        key,
        agreed: same.every(([, value]) => value === same[0][1]) ? same[0][1] : undefined,
      }),
    );
    for (const { origin, annotations } of apps) {
      const keys = stated.filter(({ key, agreed }) => agreed === undefined || annotations[key] !== agreed);
      if (keys.length === 0) continue;
      const detail = `${host}: ${keys
        .map(({ key }) => key.slice(key.indexOf('/') + 1))
        .sort()
        .join(', ')}`;
      context.report(gatewayFindings['dns-annotations-disagree'], origin, { detail });
    }
  }
}
