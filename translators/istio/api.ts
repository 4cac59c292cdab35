import { envoyHeaderValues } from '../shared/envoy-headers.ts';

export const vocabulary = 'istio';
/** Of the checks that only an AuthorizationPolicy or a RequestAuthentication can make. */
export const policyVocabulary = 'istio-policy';
/** Of what only a class with DestinationRules can keep. */
export const destinationVocabulary = 'istio-destination';

export const networking = 'networking.istio.io';
export const security = 'security.istio.io';
export const extensions = 'extensions.istio.io';

export const reference = 'https://istio.io/latest/docs/reference/config';

export const serviceTypeAnnotation = `${networking}/service-type`;

export const proxyConfigAnnotation = 'proxy.istio.io/config';

/** Of the variables in header values that only Envoy has. */
export const headerVocabulary = 'istio-header';
export const headerValues = envoyHeaderValues(headerVocabulary);
