import type { Settings } from '../../src/kit/dialect.ts';
import { type Balancer, clientAddress, requestVariables } from '../../src/kit/ir.ts';
import type { Bundle } from '../../src/kit/manifests.ts';
import { byConditionsOn, byHost, byPathKind, byPathLength } from '../../src/kit/matching.ts';
import { gatewayExtras } from '../shared/gateway/extras.ts';
import { isNamedPrivate, onNamedGateway } from '../shared/gateway/named-gateway.ts';
import { type GatewayProfile, standardProfile } from '../shared/gateway/profile.ts';
import { latestVersion } from '../shared/gateway/settings.ts';
import { standardRows } from '../shared/gateway/table.ts';
import { destinationVocabulary, headerVocabulary, policyVocabulary, vocabulary } from './api.ts';
import { type IstioClass, targetClass } from './classes.ts';
import { readParameters } from './gateway-api/pods.ts';
import { meshConfigIn } from './mesh-config.ts';
import { istioSettings } from './settings.ts';
import { defaults, policyRows } from './table.ts';

/** A regex comes after every prefix, even `/`: https://github.com/istio/istio/blob/1.30.3/pilot/pkg/config/kube/gateway/conversion.go */
const ranking = [
  byHost,
  byPathKind(['exact'], ['prefix', 'starts-with'], ['regex']),
  byPathLength,
  byConditionsOn('method'),
  byConditionsOn('header'),
  byConditionsOn('query'),
];

function classProfile({ title, hasPolicies }: IstioClass, version: string): GatewayProfile {
  const base = standardProfile(version);
  const variables = [headerVocabulary, clientAddress.vocabulary, requestVariables.host.vocabulary];
  return {
    ...base,
    title,
    vocabularies: [
      ...base.vocabularies,
      ...variables,
      ...(hasPolicies ? [policyVocabulary, destinationVocabulary] : []),
    ],
    ranking,
    hostsIsolate: true,
    // An ExternalName Service needs a ServiceEntry for its host, and TLS that is not verified a DestinationRule.
    backends: { ...base.backends, externalNames: hasPolicies, tls: hasPolicies ? 'verified' : base.backends.tls },
    rows: [...base.rows, standardRows.privateClass, ...(hasPolicies ? policyRows : [])],
    defaults,
    features: {
      ...base.features,
      backendTlsPolicy: base.features.backendTlsPolicy && (hasPolicies ? 'verified' : 'always'),
    },
  };
}

/** The version setting describes the target. A source may use all that the standard has. */
export function sourceProfile(ofClass: IstioClass): GatewayProfile {
  const profile = classProfile(ofClass, latestVersion);
  return { ...profile, backends: { ...profile.backends, externalNames: true, multiCluster: true } };
}

export function targetProfile(settings: Settings, balancer?: Balancer, input?: Bundle): GatewayProfile {
  const chosen = targetClass(settings, balancer, input);
  const base = classProfile(chosen, settings.of(istioSettings).gatewayApi ?? chosen.gatewayApi);
  // A Gateway that stays keeps its filters, its options and what else targets it.
  const stays = balancer?.assumed || gatewayExtras(vocabulary).className.find(balancer?.extras)?.value === chosen.name;
  const profile = {
    ...base,
    vocabularies: stays ? [...base.vocabularies, vocabulary] : base.vocabularies,
    paths: { ...base.paths, normalisation: meshConfigIn(input).normalisation },
  };
  return onNamedGateway(profile, settings, isNamedPrivate(settings, input, readParameters));
}
