import { certificateVariables } from '../../src/kit/ir.ts';
import { envoyHeaderValues } from '../shared/envoy-headers.ts';
import { api } from './api.ts';

export const headerValues = envoyHeaderValues(api.vocabulary, {
  DOWNSTREAM_PEER_SUBJECT: certificateVariables.subject,
  DOWNSTREAM_PEER_ISSUER: certificateVariables.issuer,
  DOWNSTREAM_PEER_CERT: certificateVariables.pem,
});

/** Any other value fails its route: https://github.com/envoyproxy/gateway/blob/v1.9.0/internal/gatewayapi/filters.go */
export const headerValueSyntax = /^[!-~]+(?:[\t ][!-~]+)*$/;
