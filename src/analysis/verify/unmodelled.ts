// `equivalent` needs all that is not in the model to be the same on both sides. This compares it, as text.

import { append, unique, uniqueBy } from '../../base/collections.ts';
import { canonicalJson, isObject, sameData } from '../../base/json.ts';
import type { Extra } from '../../ir/extras.ts';
import type { Findings } from '../../ir/findings/findings.ts';
import { matchKey } from '../../ir/match.ts';
import { backendsOf, type Model, rulesOf } from '../../ir/model.ts';
import type { Bundle } from '../../source/bundle.ts';
import { Field, fieldName, fieldsAt, peek } from '../../source/field.ts';
import { isHarmlessAnnotation } from '../../source/harmless.ts';
import { type Kinds, routingIn, unexplainedFields } from '../../source/kinds.ts';
import { identity, type Manifest, qualifiedName } from '../../source/manifest.ts';
import { isDebris } from '../../source/metadata.ts';
import { manifestOf, type Origin } from '../../source/origin.ts';
import type { Uncertainty } from './compare.ts';

export const unmodelledReason = 'Something that routeshift does not model is not the same on both sides.';

export interface Surroundings {
  readonly model: Model;
  readonly bundle: Bundle;
  readonly kinds: Kinds;
  readonly findings: Findings;
  /** The objects that guards refer to. */
  readonly referents: ReadonlySet<Manifest>;
  /** The names of its dialects. */
  readonly dialect: string;
  /** Its controller is not known. */
  readonly isGeneric: boolean;
}

type Reading = Pick<Surroundings, 'model' | 'findings'>;

/** The vendor-only settings that one side has and the other lacks. */
export function differingExtras(
  before: readonly Extra[] = [],
  after: readonly Extra[] = [],
  isOneDialect = false,
): Origin[] {
  if (before.length + after.length === 0) return [];
  const lacking = (extras: readonly Extra[], others: readonly Extra[]) =>
    extras.filter(
      ({ isBookkeeping, isCompared, vocabulary, name, value }) =>
        (!isBookkeeping || (isCompared && isOneDialect)) &&
        !others.some((other) => other.vocabulary === vocabulary && other.name === name && sameData(other.value, value)),
    );
  return [...lacking(before, after), ...lacking(after, before)].map(({ origin }) => origin);
}

/** What may defeat a guard on the later side, and was not so on the earlier. */
export function newDoubts(before: readonly Extra[], after: readonly Extra[]): Origin[] {
  const isNew = ({ mayDefeatGuard, type }: Extra) => mayDefeatGuard && !type.find(before);
  return after.filter(isNew).map(({ origin }) => origin);
}

/** The innermost field that holds the whole difference. */
function narrowed(field: Field, other: Field | undefined): Field {
  if (!other || !isObject(field.shown) || !isObject(other.shown)) return field;
  const changed = field.members().filter(({ key, shown }) => !sameData(shown, other.get(String(key)).shown));
  const [only] = changed;
  return only && changed.length === 1 ? narrowed(only, other.get(String(only.key))) : field;
}

export function unmodelledFields({ occurrences }: Findings): Field[] {
  return unique(
    occurrences.flatMap(({ type, where, note }) =>
      type.isUnmodelled && !note.isInert && where instanceof Field ? where : [],
    ),
  );
}

/** A field is found again by its object's name or, if a route was renamed, by the requests that the route takes. */
function keysOf({ model }: Reading): (field: Field) => string[] {
  const matches = new Map<Manifest, string[]>();
  for (const { match, handler } of model.balancers.flatMap(rulesOf))
    append(matches, manifestOf(handler.app.origin), matchKey(match));
  return ({ manifest, path, shown }) => {
    const content = `${fieldName(path)} ${canonicalJson(path.length > 0 ? shown : { ...manifest.body, status: undefined })}`;
    const taken = matches.get(manifest);
    const objects = [identity(manifest), ...(taken ? [`${manifest.kind} ${unique(taken).sort()}`] : [])];
    return objects.map((object) => `${object} ${content}`);
  };
}

/** The fields of `side` that `other` does not have alike. */
export function lackingFields(side: Reading, other: Reading): Field[] {
  const [fields, others] = [unmodelledFields(side.findings), unmodelledFields(other.findings)];
  if (fields.length === 0 || others.length === 0) return fields;
  const [keys, held] = [keysOf(side), new Set(others.flatMap(keysOf(other)))];
  return fields.filter((field) => !keys(field).some((key) => held.has(key)));
}

function contentOf(manifest: Manifest, understood: readonly string[] | undefined): Map<string, Field> {
  const notes = fieldsAt(Field.root(manifest), 'metadata.annotations.*').filter(
    ({ key }) => !isHarmlessAnnotation(String(key)) && !isDebris(String(key)),
  );
  return new Map(
    [...unexplainedFields(manifest, { understood }), ...notes].map((field) => [fieldName(field.path), field]),
  );
}

const assignedAddresses = ['spec.clusterIP', 'spec.clusterIPs', 'spec.ports.*.nodePort'];

const twinOf = ({ group, kind, namespace, name }: Manifest, { bundle }: Surroundings) =>
  bundle.find(group, kind, namespace, name);

/** A policy that one controller applies on only one side, such as the old gateway's. What it did there is in the model. */
const isLeftAsItWas = ({ manifest, path }: Field, side: Surroundings, other: Surroundings) =>
  side.dialect === other.dialect &&
  path.length === 0 &&
  other.kinds.find(manifest)?.role === 'policy' &&
  sameData(manifest.body, twinOf(manifest, other)?.body);

function changedFields(manifest: Manifest, twin: Manifest, understood: readonly string[] | undefined): Field[] {
  const held = contentOf(twin, understood);
  return Array.from(contentOf(manifest, understood)).flatMap(([name, field]) =>
    sameData(field.shown, held.get(name)?.shown) ? [] : narrowed(field, held.get(name)),
  );
}

/** Whether an object's absence counts. An input with no Service at all says nothing of them; one with others lacks it. */
const isMissed = ({ group, kind }: Manifest, { bundle }: Surroundings, isRevision: boolean) =>
  isRevision || bundle.ofKind(group, kind).length > 0;

/** Another dialect reads other fields of a Service, and the model holds those, so this is for one dialect. */
function changedServices(side: Surroundings, other: Surroundings, isRevision: boolean): Field[] {
  if (side.dialect !== other.dialect) return [];
  const servicesOf = ({ model }: Surroundings) =>
    model.balancers.flatMap(rulesOf).flatMap(({ handler }) => backendsOf(handler.action));
  const others = new Map(servicesOf(other).map((backend) => [qualifiedName(backend), backend.service]));
  return uniqueBy(servicesOf(side), qualifiedName).flatMap((backend) => {
    const { object, workload } = backend.service ?? {};
    if (!object || !others.has(qualifiedName(backend))) return [];
    const twin = others.get(qualifiedName(backend));
    if (!twin?.object) return isMissed(object.manifest, other, isRevision) ? object : [];
    if (workload && !twin.workload && isMissed(workload.manifest, other, isRevision))
      return Field.root(workload.manifest);
    // Some controllers take a port's name for its protocol.
    const understood = side.kinds
      .find(object.manifest)
      ?.understood?.filter((path) => !side.isGeneric || !path.endsWith('.name'));
    return changedFields(object.manifest, twin.object.manifest, understood);
  });
}

/** What differs in the other objects that stay beside the routes. */
function changedNeighbours(side: Surroundings, other: Surroundings, isRevision: boolean): Field[] {
  const { bundle, kinds, referents } = side;
  const isSameDialect = side.dialect === other.dialect;
  const whole = bundle.ofKinds((typed) => {
    const { role, understood } = kinds.find(typed) ?? {};
    if (role === 'neighbour') return understood?.length === 0;
    return role === 'release' || (role === 'controller' && isSameDialect);
  });
  return unique([...whole, ...referents]).flatMap((manifest) => {
    const kind = kinds.find(manifest);
    const twin = twinOf(manifest, other);
    if (twin) return changedFields(manifest, twin, manifest.kind === 'Service' ? assignedAddresses : []);
    // A Secret, a Service or a class is often kept elsewhere.
    const mayBeElsewhere = kind?.role === 'controller' || !!kind?.understood?.length;
    return !mayBeElsewhere || (isSameDialect && isMissed(manifest, other, isRevision)) ? Field.root(manifest) : [];
  });
}

/** Another class may be another controller, with other defaults. */
function changedClasses(side: Surroundings, other: Surroundings): Field[] {
  const classOf = (manifest: Manifest, { kinds, bundle }: Surroundings) =>
    peek(manifest, (object) => kinds.find(manifest)?.classOf?.(object, bundle));
  const named = side.dialect === other.dialect ? side.bundle.ofKinds((typed) => !!side.kinds.find(typed)?.classOf) : [];
  return named.flatMap((manifest) => {
    const twin = other.bundle.get(manifest);
    const [own, held] = [classOf(manifest, side), twin && classOf(twin, other)];
    return own && held && own !== held ? Field.root(manifest) : [];
  });
}

/** An unknown controller may act on any annotation, though it is carried as metadata. */
function changedAnnotations(side: Surroundings, other: Surroundings): Field[] {
  if (!side.isGeneric || side.dialect !== other.dialect) return [];
  return routingIn(side.bundle, side.kinds).flatMap((manifest) => {
    const twin = other.bundle.get(manifest);
    return twin ? changedFields(manifest, twin, ['*']) : [];
  });
}

/** `isRevision`: both sides are one repository, so what one of them lacks was added or deleted. */
export function compareUnmodelled(before: Surroundings, after: Surroundings, isRevision = false): Uncertainty[] {
  const changes = (side: Surroundings, other: Surroundings) => [
    ...lackingFields(side, other).filter((field) => !isLeftAsItWas(field, side, other)),
    ...changedClasses(side, other),
    ...changedAnnotations(side, other),
    ...changedServices(side, other, isRevision),
    ...changedNeighbours(side, other, isRevision),
  ];
  const later = changes(after, before);
  const fieldKey = ({ manifest, path }: Field) => `${identity(manifest)} ${fieldName(path)}`;
  const named = new Set(later.map(fieldKey));
  const earlier = changes(before, after).filter((field) => !named.has(fieldKey(field)));
  return [...later, ...earlier].map((origin) => ({ reason: unmodelledReason, origin }));
}
