// NGINX's configuration syntax, as `ngx_conf_read_token` reads it. A guard depends on each quote and comment being read
// as NGINX does: https://github.com/nginx/nginx/blob/master/src/core/ngx_conf_file.c

export interface Directive {
  readonly name: string;
  readonly args: readonly string[];
  /** The arguments with their quotes and escapes. */
  readonly written: readonly string[];
  /** Present for `name args { … }`. */
  readonly block?: readonly Directive[];
}

type Token = { readonly word: string; readonly written: string } | ';' | '{' | '}' | 'error';

const isSpace = (character: string) => /^[ \t\r\n]$/.test(character);
const escapes: Readonly<Record<string, string>> = { t: '\t', r: '\r', n: '\n' };
const unescaped = (text: string) => text.replace(/\\(["'\\trn])/g, (_, letter: string) => escapes[letter] ?? letter);

/** Where the word that goes on from `start` ends. Inside a bare word `#`, `}` and quotes are plain, and so is `${`. */
function endOfWord(text: string, start: number, quote: string | undefined): number {
  let isVariable = false;
  for (let at = start; at < text.length; at++) {
    const character = text.charAt(at);
    if (character === '{' && isVariable) continue;
    isVariable = character === '$';
    if (character === '\\') at++;
    else if (quote ? character === quote : isSpace(character) || character === ';' || character === '{') return at;
  }
  return text.length;
}

function* tokensOf(text: string): Generator<Token> {
  let at = 0;
  while (at < text.length) {
    const character = text.charAt(at);
    if (isSpace(character)) at++;
    else if (character === '#') at = text.indexOf('\n', at) + 1 || text.length;
    else if (character === ';' || character === '{' || character === '}') {
      yield character;
      at++;
    } else {
      const quote = character === '"' || character === "'" ? character : undefined;
      const start = quote ? at + 1 : at;
      const end = endOfWord(text, start, quote);
      yield { word: unescaped(text.slice(start, end)), written: text.slice(at, quote ? end + 1 : end) };
      at = quote ? end + 1 : end;
      if (quote && !/^[ \t\r\n;{)]$/.test(text.charAt(at))) yield 'error';
    }
  }
}

/** Nothing if NGINX would not read the text on its own, as when it closes a block of the controller's. */
export function parseConfig(text: string): Directive[] | undefined {
  const top: Directive[] = [];
  const open = [top];
  let words: Exclude<Token, string>[] = [];
  for (const token of tokensOf(text)) {
    if (typeof token !== 'string') {
      words.push(token);
      continue;
    }
    const [name, ...args] = words.map(({ word }) => word);
    const written = words.slice(1).map((word) => word.written);
    words = [];
    if (token === '}' && name === undefined && open.length > 1) open.pop();
    else if (name === undefined || token === '}' || token === 'error') return undefined;
    else {
      const block = token === '{' ? [] : undefined;
      open.at(-1)?.push({ name, args, written, block });
      if (block) open.push(block);
    }
  }
  return words.length === 0 && open.length === 1 ? top : undefined;
}
