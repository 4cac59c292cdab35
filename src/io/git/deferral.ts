// Renders only the overlays and releases that a change may bear on.

import { posix } from 'node:path';
import { addIfNew, groupBy } from '../../base/collections.ts';
import { kindsOf } from '../../engine/lift.ts';
import { environmentsInDoubt, isSelfContained, reachOf } from '../../engine/review/reach.ts';
import type { Revision } from '../../engine/review/review.ts';
import { isComponent } from '../kustomization.ts';
import { type Part, partKey, type Sketched } from '../parts.ts';
import type { ReadOptions } from '../workspace/reader.ts';
import type { RevisionReader } from './read-revision.ts';
import type { Snapshot } from './snapshot.ts';

/** So few are rendered anyway, since that takes no longer than choosing among them. */
const fewParts = 10;
/** What one round renders may lead to more. After so many, all is rendered. */
const mostRounds = 5;

export interface RevisionSource {
  readonly snapshot: Snapshot;
  readonly run: Revision['run'];
  readonly options: ReadOptions;
}

async function readSide(reader: RevisionReader, source: RevisionSource, wanted: ReadonlySet<string> | undefined) {
  const { snapshot, run, options } = source;
  const kinds = kindsOf(run);
  const deferred = new Map<string, Sketched>();
  const touched: Part[] = [];
  const sought = new Set<string>();
  const defers = (part: Sketched) => {
    const key = partKey(part) + part.sketch.data;
    if (reader.isTouched(part)) touched.push(part);
    else if (!wanted?.has(key) && isSelfContained(part.sketch, kinds, run)) deferred.set(key, part);
    return deferred.has(key);
  };
  const choices = wanted && { defers, onLookup: (name: string) => sought.add(name) };
  const revision = { run, environments: await reader.read(snapshot, { ...options, ...choices }) };
  return { revision, deferred, touched, sought };
}

/** Two overlays of one base in one folder may be for two clusters, which shows only when both are rendered. */
function mayBeRivals(a: Part, b: Part): boolean {
  const isBeside = !a.deployment && !b.deployment && posix.dirname(a.path) === posix.dirname(b.path);
  return isBeside && !!a.layers?.some((layer) => !isComponent(layer) && b.files.includes(layer.file));
}

type Entry = [key: string, part: Sketched];

/** The first that may be rivals of each other. Once they are rendered, their environment is split for all its parts. */
function firstRivals(entries: readonly Entry[]): Entry[] {
  const uses = entries.flatMap((entry) => {
    const [, { deployment, layers = [], path }] = entry;
    const bases = deployment ? [] : layers.filter((layer) => !isComponent(layer));
    return bases.map(({ file }) => ({ entry, key: `${posix.dirname(path)} ${file}` }));
  });
  const rivals = [...groupBy(uses, ({ key }) => key).values()].find(({ length }) => length > 1);
  return rivals?.map(({ entry }) => entry) ?? [];
}

/** Both revisions, and how many of their parts were left unrendered. With `isWhole`, none is. */
export async function readRevisions(
  reader: RevisionReader,
  sources: readonly [base: RevisionSource, head: RevisionSource],
  isWhole: boolean,
): Promise<{ base: Revision; head: Revision; unrendered: number }> {
  let wanted = isWhole ? undefined : new Set<string>();
  const sampled = new Set<string>();
  for (let round = 1; ; round++) {
    const sides = [await readSide(reader, sources[0], wanted), await readSide(reader, sources[1], wanted)] as const;
    const [{ revision: base }, { revision: head, deferred }] = sides;
    const all = sides.flatMap((side) => [...side.deferred]);
    const reaches = deferred.size > fewParts ? reachOf(base, head) : undefined;
    const environmentOf = new Map(
      [base, head].flatMap(({ environments }) =>
        environments.flatMap(({ name, parts }) => parts.map(({ path }) => [path, name] as const)),
      ),
    );
    const isRival = (part: Part) => (other: Part) =>
      environmentOf.get(part.path) === environmentOf.get(other.path) && mayBeRivals(part, other);
    const isNeeded = ([key, part]: Entry) =>
      // Its values come from something that changed.
      sides.some((side) => !side.deferred.has(key)) ||
      sides.some(({ touched }) => touched.some(isRival(part))) ||
      sides.some(({ sought }) => [...sought].some((name) => part.sketch.names().spell(name))) ||
      reaches?.(part.sketch);
    const needed = reaches ? all.filter(isNeeded) : all;
    if (needed.length === 0 && reaches) {
      const kinds = kindsOf(head.run);
      const apps = [...deferred].filter(([, { sketch }]) => !sketch.isInert(kinds));
      const appsIn = groupBy(apps, ([, { path }]) => environmentOf.get(path));
      const touchedIn = new Set(sides.flatMap(({ touched }) => touched.map(({ path }) => environmentOf.get(path))));
      for (const name of touchedIn) needed.push(...firstRivals(appsIn.get(name) ?? []));
      // One more app most often shows the same dialect on both sides.
      for (const name of environmentsInDoubt(base, head))
        for (const entry of appsIn.get(name)?.slice(0, addIfNew(sampled, name) ? 1 : undefined) ?? [])
          needed.push(entry);
    }
    if (needed.length === 0) return { base, head, unrendered: deferred.size };
    wanted = reaches && round < mostRounds ? new Set([...(wanted ?? []), ...needed.map(([key]) => key)]) : undefined;
  }
}
