// The EnvoyFilters that refuse no request and change no route.

import { asObject, listAt } from '../../../src/kit/base.ts';
import type { Manifest } from '../../../src/kit/manifests.ts';

function onlyAdds({ kind, body }: Manifest, filters: RegExp): boolean {
  const patches = listAt(asObject(body.spec).configPatches).map((entry) => asObject(asObject(entry).patch));
  return (
    kind === 'EnvoyFilter' &&
    patches.every(
      ({ operation, value }) => /^INSERT_/.test(String(operation)) && filters.test(String(asObject(value).name)),
    )
  );
}

/** Older releases of Istio install these themselves. */
export const isTelemetry = (manifest: Manifest) => onlyAdds(manifest, /^istio\.(?:stats|metadata_exchange)$/);

export const onlyCompresses = (manifest: Manifest) =>
  onlyAdds(manifest, /^envoy\.filters\.http\.compressor(?:\.\w+)?$/);
