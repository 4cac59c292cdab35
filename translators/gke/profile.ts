// What each class can do: https://cloud.google.com/kubernetes-engine/docs/how-to/gatewayclass-capabilities

import { remember } from '../../src/kit/base.ts';
import { atLeast } from '../../src/kit/dialect.ts';
import { type Balancer, backendsOf, clientAddress } from '../../src/kit/ir.ts';
import { defaultsOf, rowsWhere } from '../../src/kit/tables.ts';
import { gatewayExtras } from '../shared/gateway/extras.ts';
import { type GatewayFeatures, type GatewayProfile, standardProfile } from '../shared/gateway/profile.ts';
import { offers } from '../shared/gateway/table.ts';
import { google, resourceScope } from '../shared/google/extras.ts';
import { type ClassName, describeClass, type GkeClass, isClassName } from './classes.ts';
import { table } from './table.ts';

export interface GkeProfile extends GatewayProfile {
  readonly gkeClass: GkeClass;
  /** Only if the user named it. Fields that the published CRDs lack are written only for a version that has them. */
  readonly version: string | undefined;
}

/** Every profile that reaches this dialect's reader or writer was made here. */
export const asGke = (profile: { readonly title: string }) => profile as GkeProfile;

/** The GKE version from which each version of the Gateway API CRDs is installed. */
const gatewayApiSince = [
  ['1.36.2', '1.6'],
  ['1.35.2', '1.5'],
  ['1.34.1', '1.4'],
  ['1.33.2', '1.3'],
  ['1.32.2', '1.2'],
  ['1.30.2', '1.1'],
] as const;

/** Headers that no rule may edit: https://cloud.google.com/load-balancing/docs/https/custom-headers */
const reserved =
  'x-user-ip$|x-google|x-goog-|x-gfe|x-amz-|(?:connection|keep-alive|te|trailers?|transfer-encoding|upgrade|proxy-authenticate|proxy-authorization)$';

/**
 * Only the regional external class has run the conformance test HTTPRouteNoBackendRefs. The global and both regional
 * classes pass HTTPRouteInvalidNonExistentBackendRef since 1.30.3. No report covers the classic class.
 * https://github.com/kubernetes-sigs/gateway-api/tree/main/conformance/reports
 */
function closedRuleOf({ name }: GkeClass, since: (version: string) => boolean): GatewayFeatures['closedRule'] {
  if (name === 'gke-l7-gxlb') return 'empty-service';
  return name === 'gke-l7-regional-external-managed' && since('1.36.2') ? 'no-backend' : 'missing-service';
}

const regexRemedy =
  'A regional class has regexes: --set gke.class=gke-l7-regional-external-managed --set gke.region=REGION.';

function buildProfile(gkeClass: GkeClass, version: string | undefined): GkeProfile {
  const since = (needed: string) => version === undefined || atLeast(version, needed);
  const base = standardProfile(gatewayApiSince.find(([needed]) => since(needed))?.[1] ?? '1.0');
  const { name, family, internal, multiCluster } = gkeClass;
  const hasFilters = family !== 'classic';
  const isEnvoy = family === 'regional' || family === 'cross-regional';
  const verifiesBackends = hasFilters && since(isEnvoy ? '1.35.2' : '1.34.1');
  const passesThrough = family === 'regional' && !multiCluster && since('1.35.2');
  const forbidden = (withHost: boolean) => new RegExp(`^(?:${reserved}${withHost ? '|host$' : ''})`, 'i');
  return {
    ...base,
    gkeClass,
    version,
    title: version ? `${name} on GKE ${version}` : name,
    vocabularies: [...base.vocabularies, google, clientAddress.vocabulary],
    paths: {
      ...base.paths,
      regex: isEnvoy && { perHost: 5, length: 250 },
      regexRemedy: isEnvoy ? undefined : regexRemedy,
    },
    conditions: { method: false, header: true, query: isEnvoy && since('1.35.2'), regex: isEnvoy },
    rewrites: { ...base.rewrites, prefix: hasFilters && 'segment', full: false, host: hasFilters },
    redirects: { scope: hasFilters ? 'any' : 'none', statuses: hasFilters ? [301, 302] : [], port: false },
    headers: hasFilters &&
      base.headers && {
        ...base.headers,
        perBackend: false,
        forbiddenNames: { requestHeaders: forbidden(isEnvoy), responseHeaders: forbidden(true) },
      },
    actions: passesThrough ? ['passthrough', 'error', 'no-route'] : ['error', 'no-route'],
    backends: {
      ...base.backends,
      // A network endpoint group holds only pods: https://github.com/kubernetes-sigs/gateway-api/issues/1222
      externalNames: false,
      withoutPods: false,
      most: hasFilters ? 10 : 1,
      multiCluster: multiCluster && 'only',
      tls: verifiesBackends ? 'verified' : 'unverified',
    },
    rows: rowsWhere(table, {
      mirrors: hasFilters,
      algorithm: hasFilters && !multiCluster,
      cors: hasFilters && !multiCluster && offers(base, 'cors'),
      'client-certificate': hasFilters && offers(base, 'clientCertificate'),
    }),
    defaults: defaultsOf(table),
    features: {
      ...base.features,
      closedRule: closedRuleOf(gkeClass, since),
      grpcRoute: false,
      listenerSet: false,
      parentPort: false,
      ruleNames: false,
      mirrors: 1,
      // https://github.com/kubernetes-sigs/gateway-api/tree/main/conformance/reports/v1.3.0/gke-gateway
      mirrorPercent: hasFilters && since('1.33.4'),
      backendTlsPolicy: verifiesBackends && 'verified',
      singleCas: true,
      passthroughSharesPort: false,
      // All routes of a Gateway are in one URL map.
      routesByServerName: false,
      // Users report `GWCER102: Secret not found`, with which no listener of the Gateway is translated.
      stallsWithoutSecret: true,
      limits: { listeners: 64, certificates: 15, hosts: internal ? 2000 : 1000 },
    },
  };
}

const profiles = new Map<string, GkeProfile>();

export function gkeProfile(name: ClassName, version?: string): GkeProfile {
  return remember(profiles, `${name} ${version}`, () => buildProfile(describeClass(name), version));
}

const reachesFleet = ({ listeners }: Balancer) =>
  listeners.some(({ rules }) => rules.some(({ handler }) => backendsOf(handler.action).some((to) => to.multiCluster)));

/** The setting, or else the source's own class. A private balancer never gets a public one. */
export function chooseClass(chosen: ClassName | undefined, balancer: Balancer | undefined): ClassName {
  if (!balancer) return chosen ?? 'gke-l7-global-external-managed';
  const own = gatewayExtras(google).className.find(balancer.extras)?.value;
  const candidates = [chosen, own].filter(isClassName);
  const fitting = candidates.find((name) => balancer.exposure !== 'private' || describeClass(name).internal);
  if (fitting) return fitting;
  const suffix = (chosen ? describeClass(chosen).multiCluster : reachesFleet(balancer)) ? '-mc' : '';
  if (balancer.exposure === 'private') return `gke-l7-rilb${suffix}`;
  const isRegional = resourceScope.find(balancer.extras)?.value === 'regional';
  return `gke-l7-${isRegional ? 'regional' : 'global'}-external-managed${suffix}`;
}
