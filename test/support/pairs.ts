import { sortedBy } from '../../src/base/collections.ts';
import { isReplaced } from '../../src/source/kinds.ts';
import { identity, toManifest } from '../../src/source/manifest.ts';
import { dialects } from '../../translators/registry.ts';
import { loadFiles } from './load.ts';

export const sources = dialects.map(({ name }) => name);
export const targets = dialects.filter(({ target }) => target).map(({ name }) => name);

const routingKinds = new Set(
  dialects.flatMap(({ kinds }) => kinds.filter(isReplaced).map(({ group, kind }) => `${group}/${kind}`)),
);

/** The objects of a cluster that had `input`, once its routing objects are deleted and `objects` are applied. */
export function applied(input, objects) {
  const { manifests } = loadFiles(typeof input === 'string' ? [{ path: 'input', text: input }] : input);
  // A ServiceEntry is the mesh's too, and stays.
  const kept = manifests.filter(({ group, kind }) => kind === 'ServiceEntry' || !routingKinds.has(`${group}/${kind}`));
  const all = new Map(
    [...kept, ...objects.map((object) => toManifest(object))].map((manifest) => [identity(manifest), manifest.body]),
  );
  return sortedBy(all, ([key]) => key).map(([, body]) => body);
}
