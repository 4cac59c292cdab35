import { type Normalisation, normalise } from './normalisation.ts';
import { groupsOf, replaceMatches } from './regex/pattern.ts';

/** Changes a path, without its query. An empty result becomes `/`. */
export type Rewrite =
  | { readonly kind: 'full'; readonly path: string }
  /**
   * Puts `insert` in place of the leading text `strip`, which every matched path starts with.
   * `swallowsSlash` also drops one slash that follows `strip`. With `decodesRest`, `%2F` after it becomes a slash.
   */
  | {
      readonly kind: 'prefix';
      readonly strip: string;
      readonly insert: string;
      readonly swallowsSlash?: boolean;
      readonly decodesRest?: boolean;
      /** With `decodesRest`: every escape of the rest is decoded, and it is then encoded as by `encodedPath`. */
      readonly encodesAnew?: boolean;
    }
  /**
   * `pattern` matches the whole path, and `$1` to `$9` in `template` are its groups. Other paths stay as they are.
   * `everyMatch` replaces each match within the path instead. No target writes that, so only a variant may read it.
   */
  | { readonly kind: 'regex'; readonly pattern: string; readonly template: string; readonly everyMatch?: boolean };

const decoding: Normalisation = {
  mergesSlashes: true,
  resolvesDots: true,
  decodesUnreserved: true,
  escapedSlash: 'decoded',
  forwardsNormalForm: true,
};

/** Text as Go writes it in a path: https://pkg.go.dev/net/url#URL.EscapedPath */
export function encodedPath(text: string | Buffer): string {
  return Buffer.from(text)
    .toString('latin1')
    .replace(/[^-\w.~$&+,/:;=@]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);
}

function decodedBytes(path: string): Buffer {
  const bytes = Buffer.from(path).toString('latin1');
  return Buffer.from(
    bytes.replace(/%([0-9a-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))),
    'latin1',
  );
}

export function applyRewrite(rewrite: Rewrite | undefined, path: string): string {
  if (!rewrite) return path;
  if (rewrite.kind === 'full') return rewrite.path || '/';
  if (rewrite.kind === 'prefix') {
    const sent = path.slice(rewrite.strip.length);
    const rest = rewrite.encodesAnew ? encodedPath(decodedBytes(sent)) : sent;
    if (rewrite.decodesRest) return normalise(rewrite.insert + rest || '/', decoding);
    return rewrite.insert + (rewrite.swallowsSlash ? rest.replace(/^\//, '') : rest) || '/';
  }
  const filled = (groups: string[]) => rewrite.template.replace(/\$(\d)/g, (_, group) => groups[Number(group)] ?? '');
  if (rewrite.everyMatch) return replaceMatches(rewrite.pattern, path, filled) || '/';
  const groups = groupsOf(rewrite.pattern, path);
  return groups ? filled(groups) || '/' : path;
}
