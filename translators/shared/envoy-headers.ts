// To Envoy a header's value is a format string: `%NAME%` is a command operator, and `%%` is one percent sign.
// https://www.envoyproxy.io/docs/envoy/latest/configuration/http/http_conn_man/headers#custom-request-response-headers
import {
  clientAddress,
  clientPort,
  copiedHeader,
  type HeaderPart,
  requestHeader,
  requestVariables,
} from '../../src/kit/ir.ts';

type Operators = ReadonlyMap<string, HeaderPart>;

const common: Operators = new Map<string, HeaderPart>([
  ['DOWNSTREAM_REMOTE_ADDRESS_WITHOUT_PORT', clientAddress],
  ['DOWNSTREAM_REMOTE_PORT', clientPort],
  ['REQ(:AUTHORITY)', requestVariables.host],
  ['REQ(:PATH)', requestVariables.target],
  ['REQ(:METHOD)', requestVariables.method],
]);

function readOperator(operator: string, operators: Operators): HeaderPart | undefined {
  const [, header] = /^REQ\(([-\w]+)\)$/.exec(operator) ?? [];
  return header ? requestHeader(header) : operators.get(operator.toUpperCase());
}

/** A lone `%` is kept as an operator with no name. Envoy refuses it, and no other target may take it for text. */
const tokens = /%%|%([A-Z][A-Z\d_]*(?:\([^)]*\))?(?::\d+)?)%|%|[^%]+/g;

function readValue(value: string, vocabulary: string, operators: Operators): HeaderPart[] {
  const parts: HeaderPart[] = [];
  for (const [token, operator] of value.matchAll(tokens)) {
    const last = parts.at(-1);
    const text = token === '%%' ? '%' : token;
    const known = operator && readOperator(operator, operators);
    if (known) parts.push(known);
    else if (operator || token === '%') parts.push({ vocabulary, variable: token });
    else if (typeof last === 'string') parts[parts.length - 1] = last + text;
    else parts.push(text);
  }
  return parts.length > 0 ? parts : [''];
}

function writePart(part: HeaderPart, operators: Operators): string {
  if (typeof part === 'string') return part.replaceAll('%', '%%');
  const header = copiedHeader(part);
  const operator = [...operators].find(([, held]) => held === part)?.[0] ?? (header && `REQ(${header.toUpperCase()})`);
  return operator ? `%${operator}%` : 'variable' in part ? part.variable : '';
}

/** `vocabulary` is that of the operators that only Envoy knows. `more` are further ones that the IR has a name for. */
export function envoyHeaderValues(vocabulary: string, more: Record<string, HeaderPart> = {}) {
  const operators = new Map([...common, ...Object.entries(more)]);
  return {
    read: (value: string) => readValue(value, vocabulary, operators),
    write: (parts: readonly HeaderPart[]) => parts.map((part) => writePart(part, operators)).join(''),
  };
}
