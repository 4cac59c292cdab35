import { envoyHeaderValues } from '../shared/envoy-headers.ts';

export const vocabulary = 'istio';
/** Of what a Gateway keeps only while its policies are copied to it as they are written. */
export const policyVocabulary = 'istio-policy';
/** Of what only a class with DestinationRules can keep. */
export const destinationVocabulary = 'istio-destination';

export const networking = 'networking.istio.io';
export const security = 'security.istio.io';
export const extensions = 'extensions.istio.io';

export const reference = 'https://istio.io/latest/docs/reference/config';

export const serviceTypeAnnotation = `${networking}/service-type`;

export const headerValues = envoyHeaderValues(vocabulary);
