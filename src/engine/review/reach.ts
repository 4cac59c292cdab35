// Which of the overlays and releases that were left unrendered a change may bear on.

import { groupBy, lazy } from '../../base/collections.ts';
import { canonicalJson, sameData } from '../../base/json.ts';
import { Bundle } from '../../source/bundle.ts';
import type { Kinds } from '../../source/kinds.ts';
import type { Manifest } from '../../source/manifest.ts';
import { Sketch, Words } from '../../source/unread/sketch.ts';
import { Ties } from '../../source/unread/ties.ts';
import { printStream } from '../../source/yaml.ts';
import { detect } from '../detect.ts';
import { kindsOf, type Run } from '../lift.ts';
import type { Revision } from './review.ts';

/** Past so many objects, following a change costs more than it spares. */
const mostFollowed = 200;

/** It bears on no request but those for the hosts that it names, and those that lead to its objects by name. */
export function isSelfContained(sketch: Sketch, kinds: Kinds, { dialects }: Run): boolean {
  const marks = dialects.flatMap(({ controllerMarks }) => controllerMarks ?? []);
  return sketch.isInert(kinds) || sketch.isApp(kinds, marks);
}

const sketchOf = (manifests: readonly Manifest[]) => new Sketch(printStream(manifests.map(({ body }) => body)));

const partsOf = ({ environments }: Revision) =>
  environments.flatMap(({ name, parts }) => parts.map((part) => ({ ...part, environment: name })));

/** The objects that one side has and the other lacks in that form, by the parts that give them. */
function changedObjects(side: Revision, other: Revision): { changed: Manifest[]; whole: readonly Manifest[] }[] {
  const keyOf = ({ environment, path }: { environment: string; path: string }) => `${environment} ${path}`;
  const counterparts = groupBy(partsOf(other), keyOf);
  return partsOf(side).flatMap((part) => {
    const { manifests } = part.input;
    const others = counterparts.get(keyOf(part))?.flatMap(({ input }) => input.manifests) ?? [];
    const known = lazy(() => new Set(others.map(({ body }) => canonicalJson(body))));
    const changed = manifests.filter(
      ({ body }, index) => !sameData(body, others[index]?.body) && !known().has(canonicalJson(body)),
    );
    return changed.length > 0 ? [{ changed, whole: manifests }] : [];
  });
}

/** An object with no class or annotation of its own is given to the dialect that the rest of the input shows. */
function hasAssumedDialect(revision: Revision, near: ReadonlySet<Manifest>): boolean {
  const { dialects, settings, from } = revision.run;
  return (
    !from &&
    revision.environments.some(({ parts }) => {
      const bundle = new Bundle(parts.flatMap(({ input }) => input.manifests));
      const { assumed } = detect(bundle, dialects, { classes: settings.values.classes });
      return [...assumed.keys()].some((manifest) => near.has(manifest));
    })
  );
}

/** @returns a test for an unrendered part, or nothing if the change may bear on any. */
export function reachOf(base: Revision, head: Revision): ((sketch: Sketch) => boolean) | undefined {
  const sides = [base, head];
  const { run } = head;
  const kinds = kindsOf(run);
  const changes = [...changedObjects(base, head), ...changedObjects(head, base)];
  const isBroken = ({ isTouched, input }: ReturnType<typeof partsOf>[number]) =>
    isTouched && input.problems.some(({ kind }) => kind === 'unreadable');
  if (!sameData(base.run.settings.values, run.settings.values) || sides.flatMap(partsOf).some(isBroken))
    return undefined;
  if (!changes.every(({ whole }) => isSelfContained(sketchOf(whole), kinds, run))) return undefined;

  const changed = new Set(changes.flatMap((change) => change.changed).filter((object) => !kinds.isHarmless(object)));
  const near = new Set(Array.from(changed, (object) => new Ties(object, kinds)));
  const others = sides
    .flatMap(partsOf)
    .flatMap(({ input }) => input.manifests)
    .filter((object) => !changed.has(object) && (object.kind === 'Service' || kinds.isRoute(object.kind)))
    .map((object) => new Ties(object, kinds));
  // The loop sees those that it adds: the routes to a changed Service, then their hosts' other routes and Services.
  for (const own of near) {
    if (near.size > mostFollowed) return undefined;
    for (const other of others) if (own.meet(other)) near.add(other);
  }
  const objects = new Set(Array.from(near, ({ object }) => object));
  if (sides.some((side) => hasAssumedDialect(side, objects))) return undefined;
  const settings = Words.of(JSON.stringify(run.settings.values));
  return (sketch) => [...near].some((own) => own.mayMeet(sketch, settings));
}
