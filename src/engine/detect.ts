// Which dialect each routing object belongs to.

import { append, lazy, remember, unique } from '../base/collections.ts';
import { UsageError } from '../base/errors.ts';
import type { Certainty } from '../kit/annotation-rules.ts';
import { type Dialect, findDialect, originalOf, type Recognition } from '../kit/contract.ts';
import type { Bundle } from '../source/bundle.ts';
import { peek } from '../source/field.ts';
import { isReplaced } from '../source/kinds.ts';
import type { Manifest } from '../source/manifest.ts';
import type { Settings } from '../source/settings.ts';

type Recognitions = Map<Manifest, { dialect: Dialect; recognition: Recognition }[]>;

export interface Detection {
  /** The dialects to read, in the registry's order. */
  readonly sources: readonly Dialect[];
  /** An object that is not here is no dialect's in particular. */
  readonly owners: ReadonlyMap<Manifest, readonly Dialect[]>;
  /** How well the owner is known. An object that is not here is `shown`. */
  readonly certainty: ReadonlyMap<Manifest, Certainty>;
  /** Objects that more than one dialect could have served, with those dialects. */
  readonly assumed: ReadonlyMap<Manifest, readonly Dialect[]>;
  /** The objects of a class that the user gave to a dialect, by `classes` or `--from`. */
  readonly assigned: ReadonlySet<Manifest>;
}

const routingObjects = ({ kinds }: Dialect, bundle: Bundle) =>
  kinds.filter(isReplaced).flatMap(({ group, kind }) => bundle.ofKind(group, kind));

/** How a dialect declares an object's kind, if it reads that kind. */
export const kindIn = ({ kinds }: Dialect, manifest: Manifest) =>
  kinds.find(({ group, kind }) => kind === manifest.kind && group === manifest.group);

function recognitionsOf(bundle: Bundle, dialects: readonly Dialect[]): Recognitions {
  const recognitions: Recognitions = new Map();
  for (const dialect of dialects) {
    for (const manifest of routingObjects(dialect, bundle)) {
      // A malformed object must still reach a lifter, which says what is wrong with it.
      const read = peek(manifest, (object) => ({ recognition: dialect.recognise(object, bundle) }));
      const recognition = read ? read.recognition : 'fallback';
      if (recognition) append(recognitions, manifest, { dialect, recognition });
    }
  }
  return recognitions;
}

export interface DetectOptions {
  /** What the user named. */
  readonly from?: Dialect;
  /** Objects already in this dialect are left alone, if there are any others. */
  readonly target?: Dialect;
  /** The user's own word on whose each class is. */
  readonly classes: Readonly<Record<string, string>>;
  /** The objects may be output. A class that these settings give a target is then that target's. */
  readonly writtenWith?: Settings;
}

export function detect(bundle: Bundle, known: readonly Dialect[], options: DetectOptions): Detection {
  const { from, target, writtenWith } = options;
  const original = target && originalOf(known, from?.name);
  if (original)
    throw new UsageError(`"${from?.name}" is only for verify, trace and check. Convert with --from ${original.name}.`);
  // A variant that the user names takes the objects of its dialect.
  const asNamed = (dialect: Dialect) => (from && dialect.variants?.includes(from) ? from : dialect);
  const dialects = known.map(asNamed);
  const classes = new Map(
    Object.entries(options.classes).map(([name, own]) => [name, asNamed(findDialect(known, own))]),
  );
  const recognitions = recognitionsOf(bundle, dialects);
  const contenders = (manifest: Manifest, wanted?: Recognition) =>
    (recognitions.get(manifest) ?? [])
      .filter(({ recognition }) => !wanted || recognition === wanted)
      .map(({ dialect }) => dialect);
  const classOf = (manifest: Manifest) => {
    const kind = contenders(manifest).map((dialect) => kindIn(dialect, manifest))[0];
    return peek(manifest, (object) => kind?.classOf?.(object, bundle));
  };
  // One controller serves a class, so the annotations of some of its objects speak for the others.
  const marksByClass = lazy(() => {
    const marks = new Map<string | undefined, Dialect[]>();
    for (const manifest of recognitions.keys())
      for (const dialect of contenders(manifest, 'marked')) append(marks, classOf(manifest), dialect);
    marks.delete(undefined);
    return new Map(Array.from(marks, ([name, marked]) => [name, unique(marked)]));
  });
  const evident = (manifest: Manifest) => [...contenders(manifest, 'certain'), ...contenders(manifest, 'marked')];
  const present = lazy(() => new Set([...recognitions.keys()].flatMap(evident)));
  const writerOf = (manifest: Manifest) => {
    const name = writtenWith && !from ? classOf(manifest) : undefined;
    if (!writtenWith || !name) return undefined;
    const writers = dialects.filter((dialect) => {
      const kind = kindIn(dialect, manifest);
      return kind && !kind.isOnlyRead && dialect.target?.writtenClasses?.(writtenWith).includes(name);
    });
    // Several targets share the setting for a private class.
    const [only, other] = writers.length > 1 ? writers.filter((dialect) => present().has(dialect)) : writers;
    return other ? undefined : only;
  };
  const owners = new Map<Manifest, readonly Dialect[]>();
  const alone = new Map<Dialect | undefined, readonly Dialect[]>();
  const certainty = new Map<Manifest, Certainty>();
  const assumed = new Map<Manifest, Dialect[]>();
  const assigned = new Set<Manifest>();
  const give = (manifest: Manifest, owning: Dialect[], how: Certainty) => {
    owners.set(manifest, owning.length > 1 ? owning : remember(alone, owning[0], () => owning));
    if (how !== 'shown') certainty.set(manifest, how);
  };
  for (const manifest of recognitions.keys()) {
    const mapped = classes.size > 0 ? classes.get(classOf(manifest) ?? '') : undefined;
    const certain = contenders(manifest, 'certain');
    const vendors = certain.filter(({ isGeneric }) => !isGeneric);
    const writer = vendors.length === 0 ? writerOf(manifest) : undefined;
    if (mapped && kindIn(mapped, manifest)) {
      give(manifest, [mapped], 'shown');
      assigned.add(manifest);
    } else if (writer) give(manifest, [writer], 'likely');
    else if (certain.length > 0) give(manifest, vendors.length > 0 ? vendors : certain, 'shown');
    else {
      const own = contenders(manifest, 'marked');
      const marked = own.length > 0 ? own : (marksByClass().get(classOf(manifest)) ?? []);
      if (from && kindIn(from, manifest) && (from.isGeneric || marked.length === 0 || marked.includes(from))) {
        give(manifest, [from], 'likely');
        assigned.add(manifest);
      } else if (marked.length > 0) give(manifest, marked, 'likely');
      else {
        const likely = contenders(manifest, 'possible').filter((dialect) => present().has(dialect));
        give(manifest, likely.length === 1 ? likely : contenders(manifest, 'fallback').slice(0, 1), 'assumed');
        if (!from && contenders(manifest).length > 1) assumed.set(manifest, contenders(manifest));
      }
    }
  }
  const owning = new Set([...owners.values()].flat());
  if (from) {
    // The user's word beats the markers, when it would otherwise select nothing.
    if (!owning.has(from)) for (const manifest of routingObjects(from, bundle)) give(manifest, [from], 'assumed');
    return { sources: [from], owners, certainty, assumed, assigned };
  }
  const found = dialects.filter((dialect) => owning.has(dialect));
  const others = found.filter((dialect) => dialect !== target);
  return { sources: others.length > 0 ? others : found, owners, certainty, assumed, assigned };
}
