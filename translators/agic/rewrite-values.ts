// The values of a rewrite rule set, with their `{variables}`.
// https://learn.microsoft.com/azure/application-gateway/rewrite-http-headers-url#server-variables
import { clientAddress, clientPort, type HeaderPart, requestHeader, requestVariables } from '../../src/kit/ir.ts';
import { type PathMatch, pathContains, patternProblem, type Rewrite, reducePattern } from '../../src/kit/matching.ts';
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

export interface PathCondition {
  readonly pattern: string;
  readonly ignoreCase: boolean;
}

/** A condition looks for its pattern anywhere in the path. Nothing if the new path takes more than the pattern's groups. */
export function conditionalRewrite({ pattern, ignoreCase }: PathCondition, path: string): Rewrite | undefined {
  const template = path.replace(/\{var_uri_path_([1-9])\}/g, '$$$1');
  if (path.includes('$') || hasVariable(template) || patternProblem(pattern)) return undefined;
  const isAnchored = pattern.startsWith('^') && !pattern.includes('|');
  const whole = `${ignoreCase ? '(?i)' : ''}${isAnchored ? '' : '.*?'}(?:${pattern}).*`;
  return patternProblem(whole) ? undefined : { kind: 'regex', pattern: whole, template };
}

/** As a prefix rewrite, which more targets have, if the pattern matches each of these paths from its start. */
export function simplest(rewrite: Rewrite, path: PathMatch): Rewrite {
  if (rewrite.kind !== 'regex') return rewrite;
  const fromStart = rewrite.pattern.replace(/^(\(\?i\))?\.\*\?/, '$1');
  const [only, other] = reducePattern(fromStart, rewrite.template);
  const isLiteral = only?.rewrite && only.path.kind !== 'regex' && !other && pathContains(only.path, path);
  return (isLiteral && only.rewrite) || rewrite;
}
