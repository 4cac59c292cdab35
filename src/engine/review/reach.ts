// Which of the overlays and releases that were left unrendered a change may bear on.

import { groupBy, lazy } from '../../base/collections.ts';
import { canonicalJson, sameData, valueAt } from '../../base/json.ts';
import { findDialect } from '../../kit/contract.ts';
import { Bundle } from '../../source/bundle.ts';
import { peek } from '../../source/field.ts';
import type { Kinds } from '../../source/kinds.ts';
import type { Manifest } from '../../source/manifest.ts';
import { Sketch, Words } from '../../source/unread/sketch.ts';
import { isWorkload, Ties } from '../../source/unread/ties.ts';
import { printStream } from '../../source/yaml.ts';
import { detect, kindIn } from '../detect.ts';
import { kindsOf, type Run } from '../lift.ts';
import type { Revision } from './review.ts';

/** Past so many objects, following a change costs more than it spares. */
const mostFollowed = 200;

const marksOf = ({ dialects }: Run) => dialects.flatMap(({ controllerMarks }) => controllerMarks ?? []);

/** It bears on no request but those for the hosts that it names, and those that lead to its objects by name. */
export function isSelfContained(sketch: Sketch, kinds: Kinds, run: Run): boolean {
  return sketch.isInert(kinds) || sketch.isApp(kinds, marksOf(run));
}

const sketchOf = (manifests: readonly Manifest[]) => new Sketch(printStream(manifests.map(({ body }) => body)));

const partsOf = ({ environments }: Revision) =>
  environments.flatMap(({ name, parts }) => parts.map((part) => ({ ...part, environment: name })));

/** Only a controller's version bears on a request. */
const withoutImages = (object: Manifest) =>
  isWorkload(object) ? canonicalJson(object.body).replace(/"image":"[^"]*"/g, '') : canonicalJson(object.body);

interface ChangedPart {
  readonly changed: readonly Manifest[];
  readonly whole: readonly Manifest[];
}

/** The objects that one side has and the other lacks in that form, by the parts that give them. */
function changedParts(side: Revision, other: Revision): ChangedPart[] {
  const keyOf = ({ environment, path }: { environment: string; path: string }) => `${environment} ${path}`;
  const counterparts = groupBy(partsOf(other), keyOf);
  return partsOf(side).flatMap((part) => {
    const { manifests } = part.input;
    const others = counterparts.get(keyOf(part))?.flatMap(({ input }) => input.manifests) ?? [];
    const known = lazy(() => new Set(others.map(withoutImages)));
    const differing = manifests.filter(({ body }, index) => !sameData(body, others[index]?.body));
    const changed = differing.filter((object) => !known().has(withoutImages(object)));
    return differing.length > 0 ? [{ changed, whole: manifests }] : [];
  });
}

function detectionsOf({ environments, run: { dialects, settings, from } }: Revision) {
  return environments.map(({ name, parts }) => {
    const bundle = new Bundle(parts.flatMap(({ input }) => input.manifests));
    return {
      name,
      bundle,
      ...detect(bundle, dialects, {
        from: from ? findDialect(dialects, from) : undefined,
        classes: settings.values.classes,
      }),
    };
  });
}

/** An object with no class or annotation of its own is given to the dialect that the rest of the input shows. */
function hasAssumedDialect(revision: Revision, near: ReadonlySet<Manifest>): boolean {
  return detectionsOf(revision).some(({ assumed, certainty }) =>
    [...near].some((object) => (revision.run.from ? certainty.get(object) === 'assumed' : assumed.has(object))),
  );
}

/** The environments in which only one side shows a dialect, or whose a class is. Their other objects may go by that. */
export function environmentsInDoubt(base: Revision, head: Revision): Set<string> {
  const signsOf = (side: Revision) =>
    new Map(
      detectionsOf(side).flatMap(({ name, bundle, owners, certainty }) =>
        [...owners].flatMap(([object, dialects]) =>
          (certainty.get(object) === 'assumed' ? [] : dialects).map((dialect) => {
            const classOf = certainty.has(object) ? kindIn(dialect, object)?.classOf : undefined;
            return [`${name} ${dialect.name} ${peek(object, (field) => classOf?.(field, bundle))}`, name] as const;
          }),
        ),
      ),
    );
  const [before, after] = [signsOf(base), signsOf(head)];
  return new Set([...before, ...after].flatMap(([sign, name]) => (before.has(sign) && after.has(sign) ? [] : name)));
}

/** @returns a test for an unrendered part, or nothing if the change may bear on any. */
export function reachOf(base: Revision, head: Revision): ((sketch: Sketch) => boolean) | undefined {
  const sides = [base, head];
  const { run } = head;
  const [kinds, marks] = [kindsOf(run), marksOf(run)];
  const parts = sides.flatMap(partsOf);
  const isBroken = ({ isTouched, input }: (typeof parts)[number]) =>
    isTouched && input.problems.some(({ kind }) => kind === 'unreadable');
  if (!sameData(base.run.settings.values, run.settings.values) || parts.some(isBroken)) return undefined;

  const roleOf = (object: Manifest) => kinds.find(object)?.role;
  const isRoute = (object: Manifest) => roleOf(object) === 'route';
  const isConfined = ({ changed, whole }: ChangedPart) =>
    !sketchOf(whole).mayControl(marks) &&
    whole.every((object) => roleOf(object) !== 'controller') &&
    changed.every(
      (object) =>
        kinds.isHarmless(object) ||
        object.kind === 'Namespace' ||
        isRoute(object) ||
        // A policy for pods may select those of any app.
        (roleOf(object) === 'neighbour' && !object.kind.includes('Policy') && whole.some(isRoute)),
    );
  const changes = [...changedParts(base, head), ...changedParts(head, base)];
  if (!changes.every(isConfined)) return undefined;

  const tiesOf = (objects: Iterable<Manifest>) => Array.from(objects, (object) => new Ties(object, kinds));
  const changed = new Set(changes.flatMap((change) => change.changed).filter((object) => !kinds.isHarmless(object)));
  const unchanged = parts.flatMap(({ input }) => input.manifests).filter((object) => !changed.has(object));
  const near = new Set(tiesOf(changed));
  const others = tiesOf(unchanged.filter((object) => object.kind === 'Service' || isRoute(object)));
  // The loop sees those that it adds: the routes to a changed Service, then their hosts' other routes and Services.
  for (const own of near) {
    if (near.size > mostFollowed) return undefined;
    for (const other of others) if (own.meet(other)) near.add(other);
  }
  const objects = new Set(Array.from(near, ({ object }) => object));
  const isLoose = (object: Manifest) => isRoute(object) && !sketchOf([object]).isApp(kinds, marks);
  if ([...objects].some(isLoose) || sides.some((side) => hasAssumedDialect(side, objects))) return undefined;

  // These act on routes that need not name them, by way of Secrets and Services that they name.
  const isActor = (object: Manifest) =>
    /^(?:policy|balancer|controller)$/.test(roleOf(object) ?? '') ||
    ((isWorkload(object) || object.kind === 'ConfigMap') &&
      marks.some((mark) => mark.test(JSON.stringify(object.body))));
  const actors = tiesOf(unchanged.filter(isActor));
  const named = [...changed].filter((object) => !isRoute(object) && !isWorkload(object));
  if (actors.some((actor) => named.some((object) => actor.mentions(object)))) return undefined;
  // A controller's own objects may hold the domain of generated hosts, or put the routes of a class in one group.
  const controllers = unchanged.filter((object) => roleOf(object) === 'controller').map(({ body }) => body);
  if (near.size > 0 && controllers.some((body) => valueAt(body, ['spec', 'group']))) return undefined;
  const settings = Words.of(JSON.stringify([run.settings.values, controllers]));
  return (sketch) =>
    [...near].some((own) => own.mayMeet(sketch, settings)) ||
    (near.size > 0 && actors.some((actor) => actor.mayRelyOn(sketch)));
}
