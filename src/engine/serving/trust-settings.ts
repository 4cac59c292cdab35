// The settings by which applications say whose X-Forwarded-For they believe, in the ways that frameworks spell them.

import { isObject, type Json, type Key } from '../../base/json.ts';
import type { Manifest } from '../../source/manifest.ts';

export interface TrustSetting {
  /** It counts the proxies in front, and does not list them. */
  readonly isCount: boolean;
  readonly words: readonly string[];
}

const spelt = (...names: string[]) => names.map((name) => name.replaceAll(' ', '[-_.]{0,2}')).join('|');
const lists = spelt(
  '(?<!un)trust(?:ed)? (?:reverse |downstream )?prox(?:y|ies)',
  'prox(?:y|ies) trusted',
  'known (?:proxies|networks)',
  'internal prox(?:y|ies)',
  'forwarded allow ips',
  'real ip from',
);
const counts = spelt('num (?:trusted )?(?:proxies|hops)', 'prox(?:y|ies) (?:count|hops)');
const [sign, counting] = [new RegExp(`${lists}|${counts}`, 'i'), new RegExp(counts, 'i')];
/** Such a setting names a header or switches something, and lists nobody. */
const isOther = /header|enable|protocol|strict|secret/i;

const wordsOf = (text: string) => text.split(/[\s,;"'[\]]+/).filter((word) => word !== '' && word !== '-');

function setting(name: string, value: Json | undefined): TrustSetting[] {
  const found = sign.exec(name);
  const items = [value ?? []].flat();
  if (!found || isOther.test(name.slice(found.index)) || items.some((item) => typeof item === 'object')) return [];
  return [{ isCount: counting.test(name), words: wordsOf(items.join(' ')) }];
}

/** Lines of a configuration file, or a command's flags. A list may go on below its name, one item to a line. */
function inText(text: string): TrustSetting[] {
  const lines = text.split(/\n|;|\s(?=--)/).map((line) => line.replace(/(?:^|\s)(?:#|\/\/).*/, '').trim());
  return lines.flatMap((line, index) => {
    const [, name = '', rest = ''] = /^(?:export )?["']?([-\w.]{1,100})["']?(?:[\s:=>]+|$)(.*)/.exec(line) ?? [];
    if (!sign.test(name)) return [];
    const items: string[] = [];
    const isOpen = rest === '' || (rest.startsWith('[') && !rest.includes(']'));
    const item = rest === '' ? /^-\s|^$/ : /^["']?[\da-f.:/]+["']?[,\]]*$/i;
    for (let next = index + 1; isOpen && next < lines.length && item.test(lines[next] ?? ''); next++)
      items.push(lines[next] ?? '');
    return setting(name, [rest, ...items]);
  });
}

/** Few objects have one, and a search of their text is quicker than a walk. A Secret's is encoded. */
export const mayHaveTrustSetting = ({ kind, body }: Manifest) => kind === 'Secret' || sign.test(JSON.stringify(body));

/** What one value of an object says: as a variable of a container, by its key, or in its text. */
export function trustSettingsIn(value: Json, path: readonly Key[]): TrustSetting[] {
  const key = path.at(-1);
  // A value that is kept elsewhere is a variable, and may stand for any address.
  if (isObject(value))
    return path.at(-2) === 'env' ? setting(String(value.name), value.valueFrom ? '$' : value.value) : [];
  const byKey = typeof key === 'string' && !/\.(?:conf|ini|json|toml|ya?ml)$/.test(key) ? setting(key, value) : [];
  if (byKey.length > 0) return byKey;
  if (Array.isArray(value)) return key === 'args' || key === 'command' ? inText(value.join(' ')) : [];
  const isArgument = path.at(-2) === 'args' || path.at(-2) === 'command';
  return typeof value === 'string' && !isArgument && sign.test(value) ? inText(value) : [];
}
