// Where Istio reads Gateway API in its own way: https://github.com/istio/istio/blob/1.30.3/pilot/pkg/config/kube/gateway/conversion.go

import { listAt, uniqueBy } from '../../../src/kit/base.ts';
import type { HeaderEdit } from '../../../src/kit/ir.ts';
import type { Field } from '../../../src/kit/manifests.ts';
import type { Rewrite } from '../../../src/kit/matching.ts';
import type { Strictness } from '../../shared/gateway/strictness.ts';
import { servedRedirect } from '../redirects.ts';

const modifiers = ['RequestHeaderModifier', 'ResponseHeaderModifier'];
const filters = [...modifiers, 'RequestRedirect', 'RequestMirror', 'URLRewrite', 'CORS'];

const notAmong = (types: readonly string[]) => (type: Field) =>
  !types.includes(String(type.shown)) && 'Istio has no such filter in this place, and leaves the whole route out.';

/** Envoy removes, and then sets and adds. A name that comes twice in one list counts once. */
function headerEdits(written: readonly HeaderEdit[]): HeaderEdit[] {
  return ['remove', 'set', 'add'].flatMap((wanted) =>
    uniqueBy(
      written.filter(({ operation, name }) => operation === wanted && name.toLowerCase() !== 'host'),
      ({ name }) => name.toLowerCase(),
    ),
  );
}

export const strictness: Strictness = {
  rule: [],
  dropped: [
    ['filters.*.type', notAmong(filters)],
    ['backendRefs.*.filters.*.type', notAmong(modifiers)],
  ],
  backend: [],
  listener: [
    ['tls.certificateRefs', ({ shown }) => listAt(shown).length > 2 && 'Istio takes at most two certificates.'],
  ],
  policies: {},
  authority: () => undefined,
  redirect: servedRedirect,
  keepsBarePrefix: () => false,
  ruleEditsLast: true,
  conditions: () => [],
  headerEdits,
};

/** Envoy swaps text for text, so on the prefix `/`, `/app` makes `/appcart` of `/cart`. A rewrite loses one final slash. */
export function prefixRewrite(strip: string, replacement: string, isRedirect: boolean): Rewrite | undefined {
  const insert = isRedirect ? replacement : replacement.replace(/\/$/, '');
  return insert === '' || (insert === '/' && !isRedirect) ? undefined : { kind: 'prefix', strip: strip || '/', insert };
}
