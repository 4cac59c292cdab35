// The values of a rewrite rule set, with their `{variables}`.
// https://learn.microsoft.com/azure/application-gateway/rewrite-http-headers-url#server-variables
import { clientAddress, clientPort, type HeaderPart, requestHeader, requestVariables } from '../../src/kit/ir.ts';
import { vocabulary } from './annotations.ts';

const serverVariables = new Map<string, HeaderPart>([
  ['var_client_ip', clientAddress],
  ['var_client_port', clientPort],
  ['var_host', requestVariables.host],
  ['var_http_method', requestVariables.method],
  ['var_request_scheme', requestVariables.scheme],
  ['var_request_uri', requestVariables.target],
]);

const variable = /\{((?:var|http_req|http_resp|capt)_[\w-]+)\}/;

export const hasVariable = (text: string) => variable.test(text);

export function readHeaderValue(text: string): HeaderPart[] {
  return text.split(variable).flatMap((piece, index) => {
    if (index % 2 === 0) return piece || [];
    const header = /^http_req_([a-z\d-]+)$/i.exec(piece)?.[1];
    return header ? requestHeader(header) : (serverVariables.get(piece) ?? { vocabulary, variable: piece });
  });
}
