// A router's rule is a Go expression: matchers with string arguments, joined by &&, || and !.
// https://github.com/traefik/traefik/blob/v3.7.1/pkg/rules/parser.go

export interface Matcher {
  /** In lower case. */
  readonly name: string;
  readonly values: readonly string[];
  readonly isNegated: boolean;
}

/** A request matches if it meets all the matchers of any one list. */
export type Alternatives = readonly (readonly Matcher[])[];

/** Traefik refuses the rule. */
export class InvalidRule extends Error {}

/** Traefik takes the rule, and the IR cannot hold it. */
export class UnmodelledRule extends Error {}

const most = { alternatives: 512, depth: 50, matchers: 2000 };

export function bothOf<T>(left: readonly (readonly T[])[], right: readonly (readonly T[])[]): T[][] {
  if (left.length * right.length > most.alternatives) throw new UnmodelledRule('It has too many alternatives.');
  return left.flatMap((first) => right.map((second) => [...first, ...second]));
}

function unquoted(token: string): string {
  if (token.startsWith('`')) return token.slice(1, -1);
  try {
    if (token.startsWith('"')) return JSON.parse(token);
  } catch {
    throw new InvalidRule('A string in the rule has an unknown escape.');
  }
  throw new InvalidRule('An argument in the rule is not in backticks or double quotes.');
}

class Parser {
  private at = 0;

  constructor(private readonly tokens: readonly string[]) {}

  whole(): Alternatives {
    const found = this.joined('||', false, 0);
    if (this.at < this.tokens.length) throw new InvalidRule('The rule cannot be parsed.');
    return found;
  }

  private takes(token: string): boolean {
    const isNext = this.tokens[this.at] === token;
    if (isNext) this.at++;
    return isNext;
  }

  private expect(token: string): void {
    if (!this.takes(token)) throw new InvalidRule('The rule cannot be parsed.');
  }

  /** A negation goes down to the matchers, and swaps the operators on its way. */
  private joined(operator: '||' | '&&', isNegated: boolean, depth: number): Alternatives {
    const operand = () => (operator === '||' ? this.joined('&&', isNegated, depth) : this.single(isNegated, depth));
    let found = operand();
    while (this.takes(operator))
      found = (operator === '&&') === isNegated ? [...found, ...operand()] : bothOf(found, operand());
    return found;
  }

  private single(isNegated: boolean, depth: number): Alternatives {
    if (depth > most.depth) throw new UnmodelledRule('It is nested too deeply.');
    if (this.takes('!')) return this.single(!isNegated, depth + 1);
    if (this.takes('(')) {
      const inner = this.joined('||', isNegated, depth + 1);
      this.expect(')');
      return inner;
    }
    const name = (this.tokens[this.at++] ?? '').toLowerCase();
    const values: string[] = [];
    this.expect('(');
    do values.push(unquoted(this.tokens[this.at++] ?? ''));
    while (this.takes(',') && this.tokens[this.at] !== ')');
    this.expect(')');
    if (values.includes('')) throw new InvalidRule('A matcher has an empty argument.');
    return [[{ name, values, isNegated }]];
  }
}

/** @throws InvalidRule, UnmodelledRule */
export function parseRule(rule: string): Alternatives {
  const tokens = rule.match(/`[^`]*`|"(?:\\.|[^"\\\n])*"|\w+|&&|\|\||\S/g) ?? [];
  if (tokens.length > most.matchers * 5) throw new UnmodelledRule('It is too long.');
  return new Parser(tokens).whole();
}

/** Text as an argument. A backtick cannot be escaped between backticks. */
export const argument = (text: string) => (/[`\p{Cc}]/u.test(text) ? JSON.stringify(text) : `\`${text}\``);
