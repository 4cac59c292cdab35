// What stands for a release that was not rendered, so that its values are still searched for routes and guards.

import { unique } from '../../base/collections.ts';
import type { Key } from '../../base/json.ts';
import { asObject, type JsonObject, listAt, merged, valueAt } from '../../base/json.ts';
import { commaList } from '../../base/text.ts';
import { type Manifest, type Place, renderedAt, toManifest } from '../../source/manifest.ts';
import { lineOf } from '../../source/yaml.ts';
import type { ChartName, Release, Values } from '../parts.ts';
import { routeSections } from './cite.ts';
import type { Assembled } from './dependencies.ts';

export const allValues = (layers: readonly Values[]): JsonObject => merged(...layers.map(({ data }) => data));

/** `keys` lead to the values of a dependency, where only that is missing. */
export function unrenderedRelease(
  release: Release,
  chart: ChartName,
  layers: readonly Values[],
  reason: string,
  keys: readonly string[] = [],
): Manifest {
  const all = allValues(layers);
  const own = asObject(valueAt(all, keys));
  const values = keys.length > 0 && all.global ? merged(own, { global: all.global }) : own;
  const sites = layers.flatMap((layer) => layer.sites).filter(({ data }) => valueAt(data, keys));
  const site =
    sites.findLast(({ data }) => routeSections(valueAt(data, keys)).length > 0) ??
    (keys.length > 0 ? sites.at(-1) : undefined);
  const { document, path } = site?.place ?? release.place;
  const within = (field: readonly Key[]) =>
    site?.form === 'map' ? [...keys, ...(field[1] === 'values' ? field.slice(2) : [])] : [];
  const lineOfField = (field: readonly Key[]) => lineOf(document, [...path, ...within(field)]);
  const place: Place = { ...renderedAt(document.file, lineOfField([])), lineOfField };
  const name = unique([release.name, ...keys]).join('-');
  const body = {
    apiVersion: 'helm.sh/v3',
    kind: 'Release',
    metadata: { name, namespace: release.namespace },
    spec: { chart: { spec: { chart: chart.name, version: chart.version } }, values, unseen: [...release.unseen] },
  };
  return { ...toManifest(body, place), unrendered: reason };
}

/** The first of its conditions that has a value decides: https://helm.sh/docs/topics/charts/#tags-and-condition-fields-in-dependencies */
export function isEnabled(
  { dependency: { entry }, keys }: Omit<Assembled['missing'][number], 'reason'>,
  values: JsonObject,
): boolean {
  const holder = valueAt(values, keys.slice(0, -1));
  const conditions = commaList(String(entry.condition ?? '')).map((path) => valueAt(holder, path.split('.')));
  const tags = listAt(entry.tags).map((tag) => valueAt(values, ['tags', String(tag)]));
  const decided = conditions.find((value) => typeof value === 'boolean');
  return decided ?? (tags.includes(true) || !tags.includes(false));
}

/** Helm renders nothing of a dependency that is switched off, so its version does not matter. */
export function standInsUsed({ standIns }: Assembled, values: JsonObject): string[] {
  const used = standIns.filter(({ as }) => {
    // A global value may be set by any chart above.
    if (!as || /\bglobal\./.test(String(as.dependency.entry.condition))) return true;
    return isEnabled(as, merged(as.defaults, values));
  });
  return used.map(({ detail }) => detail);
}
