// GKE Gateway: Gateway API with Google's classes and policies.

import { isObject } from '../../src/kit/base.ts';
import type { Dialect, Target } from '../../src/kit/dialect.ts';
import { type Authority, singleAuthorities } from '../../src/kit/ir.ts';
import { type Bundle, type Field, peek } from '../../src/kit/manifests.ts';
import { refusedByStandard } from '../shared/gateway/emit/emit.ts';
import { gatewayFindings } from '../shared/gateway/findings.ts';
import { movesRoutes, namedClass, onNamedGateway } from '../shared/gateway/named-gateway.ts';
import { gatewayGroup } from '../shared/gateway/profile.ts';
import {
  declarePolicies,
  gatewayKinds,
  type Implementation,
  recogniseGatewayObject,
} from '../shared/gateway/recognise.ts';
import { google } from '../shared/google/extras.ts';
import { iapName } from '../shared/google/protection.ts';
import { googleProxies } from '../shared/google/proxies.ts';
import { isForArmor, refusedByArmor } from './armor.ts';
import { describeClass, isClassName } from './classes.ts';
import { emitGke, trustConfigOf } from './emit.ts';
import { appProtocolIsSet } from './extras.ts';
import { gkeFindings } from './findings.ts';
import { liftGke, ownNeighbours, policyKinds } from './lift.ts';
import { policyGroup } from './policies.ts';
import { prerequisites } from './prerequisites.ts';
import { asGke, chooseClass, gkeProfile } from './profile.ts';
import { gkeSettings } from './settings.ts';
import { table } from './table.ts';

const implementation: Implementation = {
  vocabulary: google,
  ownsClass: (name, controller) => name.startsWith('gke-l7-') || controller === 'networking.gke.io/gateway',
  policyKinds,
};

const foreignGateways = new WeakMap<Bundle, boolean>();

/** Beside another implementation's Gateway, a GKE policy says nothing about whose a route is. */
function hasForeignGateway(bundle: Bundle): boolean {
  const isForeign = (object: Field) => recogniseGatewayObject(object, bundle, implementation) !== 'certain';
  const found =
    foreignGateways.get(bundle) ?? bundle.ofKind(gatewayGroup, 'Gateway').some((gateway) => peek(gateway, isForeign));
  foreignGateways.set(bundle, found);
  return found;
}

/** Each certificate of a bundle needs a ConfigMap of its own. */
const countCas = (authorities: readonly Authority[]) => authorities.flatMap(singleAuthorities).length;

const refuses: Target['refuses'] = (guard, handler, profile, context) => {
  const { kind } = handler.action;
  const isProxy =
    guard.kind === 'opaque' && (guard.name === iapName || (isObject(guard.value) && 'onBackend' in guard.value));
  if (isForArmor(guard) || isProxy) {
    if (kind === 'redirect') return { cause: 'On GKE a guard belongs to a Service, and a redirect has none.' };
    if (kind === 'passthrough') return { cause: 'GKE has no Cloud Armor or IAP for TLS passthrough.' };
    return isProxy ? undefined : refusedByArmor(guard, handler, asGke(profile), context);
  }
  if (trustConfigOf(guard) && !profile.headers) return { cause: `${profile.title} cannot check client certificates.` };
  if (guard.kind === 'client-certificate' && countCas(guard.authorities) > 8)
    return { cause: 'GKE takes eight client CAs at most.' };
  return refusedByStandard(guard, context);
};

export const gke: Dialect = {
  name: 'gke',
  title: 'GKE Gateway',
  kinds: [
    ...gatewayKinds,
    ...declarePolicies(policyKinds, { Secret: ['spec.default.iap.oauth2ClientSecret.name'] }),
    ...ownNeighbours,
  ],
  annotations: /^networking\.gke\.io\//,
  settings: gkeSettings,
  table,
  platform: {
    proxies: ({ front: { className } = {} }) =>
      googleProxies(!isClassName(className) || describeClass(className).family.endsWith('regional')),
    headers: [],
    forwardsOwnAddress: true,
    needsOwnCluster: true,
  },
  findings: [...Object.values(gkeFindings), ...Object.values(gatewayFindings)],
  recognise(object, bundle) {
    if (object.manifest.group === policyGroup) return 'certain';
    const recognition = recogniseGatewayObject(object, bundle, implementation);
    return recognition === 'possible' && hasForeignGateway(bundle) ? undefined : recognition;
  },
  lift: liftGke,
  target: {
    hasFixedClasses: true,
    profile(settings, balancer, input) {
      const { class: chosen, version } = settings.of(gkeSettings);
      const named = namedClass(settings, input, implementation.ownsClass);
      const profile = gkeProfile(isClassName(named) ? named : chooseClass(chosen, balancer), version);
      return onNamedGateway(profile, settings, isClassName(named) && profile.gkeClass.internal);
    },
    changesBalancer: (settings, isNewClass) => movesRoutes(settings) || isNewClass(settings.of(gkeSettings).class),
    refuses,
    refusesTls(backend) {
      if (countCas(backend.tls?.verify?.authorities ?? []) > 8)
        return { cause: 'GKE takes eight CAs for a backend at most.' };
      if (backend.service?.object || appProtocolIsSet.find(backend.extras)) return undefined;
      return {
        cause: "GKE speaks TLS only if the Service's port says so, and the Service is not in the input.",
        remedy: 'Add the Service to the input.',
      };
    },
    emit: emitGke,
    prerequisites,
  },
};
