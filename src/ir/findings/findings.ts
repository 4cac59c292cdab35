import { append, concatenated, none } from '../../base/collections.ts';
import { matchesStars } from '../../base/text.ts';
import { Field, fieldName } from '../../source/field.ts';
import type { Where } from '../../source/location.ts';
import { type Manifest, qualifiedName } from '../../source/manifest.ts';
import { manifestOf, type Origin } from '../../source/origin.ts';
import type { Waiver } from '../../source/settings.ts';
import type { Aspect, FindingType, Note, Scope } from '../finding-types.ts';

/** One finding at one location. A report groups them by code and cause. */
export interface Occurrence {
  readonly type: FindingType;
  readonly where: Where;
  readonly note: Note;
  readonly waiver: Waiver | undefined;
  readonly scope: Scope | undefined;
}

/** How a waiver names where a finding is: `Route/shop/web`, or a file. */
function waiverName(where: Where): string {
  if (!where || 'file' in where) return where?.file ?? '';
  return `${manifestOf(where).kind}/${qualifiedName(manifestOf(where))}`;
}

/** Without `fields`, a waiver takes in every finding of its code at its objects. */
function waives({ objects, fields }: Waiver, where: Where, setBy: Where): boolean {
  const names = (at: Where) => objects.some((pattern) => matchesStars(pattern, waiverName(at)));
  if (!fields) return names(where);
  const subject = setBy ?? where;
  const spellings = subject instanceof Field ? [String(subject.key), fieldName(subject.path)] : [''];
  const isField = fields.some((pattern) => spellings.some((spelling) => matchesStars(pattern, spelling)));
  return isField && (names(where) || (!!setBy && names(setBy)));
}

const explains = ({ type, note }: Occurrence, aspect: Aspect) =>
  note.explains === aspect || !!type.explains?.includes(aspect);

const noNote: Note = {};

/** One field, or anywhere in an object. */
export type Subject = Origin | Manifest;

/** Collects the findings of one run. */
export class Findings {
  private readonly reported: Occurrence[] = [];
  private readonly withdrawn = new Map<Where, FindingType[]>();
  private readonly explaining = new Map<Subject, readonly Occurrence[]>();

  constructor(
    readonly waivers: readonly Waiver[],
    /** The objects that set up a controller. What is found in one holds for all its apps. */
    readonly controllers = new Set<Manifest>(),
  ) {}

  get occurrences(): readonly Occurrence[] {
    if (this.withdrawn.size === 0) return this.reported;
    return this.reported.filter(({ type, where }) => this.stands(type, where));
  }

  /** Whether nobody has withdrawn it. */
  stands(type: FindingType, where: Where): boolean {
    return !this.withdrawn.get(where)?.includes(type);
  }

  withdraw(type: FindingType, where: Where): void {
    append(this.withdrawn, where, type);
  }

  report(type: FindingType, where: Where, note = noNote): void {
    this.record(type, where, note);
  }

  /** For a finding whose waiver changes what is written. */
  reportAndIsWaived(type: FindingType, where: Where, note = noNote): boolean {
    return this.record(type, where, note).waiver !== undefined;
  }

  /** Reports a guard that the input only suggests. It holds, unless a waiver says that the input misleads. */
  reportAndMustGuard(type: FindingType, where: Where, note: Note): boolean {
    return !this.reportAndIsWaived(type, where, note);
  }

  record(type: FindingType, where: Where, given: Note): Occurrence {
    const isQuoted = !type.hasScript && given.detail?.includes('\n');
    const note = isQuoted ? { ...given, detail: given.detail?.replaceAll('\n', ' ') } : given;
    const hasCode = ({ code }: Waiver) => code === type.code || !!type.formerCodes?.includes(code);
    const waiver = this.waivers.find((waiver) => hasCode(waiver) && waives(waiver, where, note.setBy));
    const source = note.setBy ?? where;
    const isOfController = source instanceof Field && this.controllers.has(source.manifest);
    const scope = note.scope ?? type.scope ?? (isOfController ? 'estate' : undefined);
    const occurrence = { type, where, note, waiver, scope };
    this.add(occurrence);
    return occurrence;
  }

  add(occurrence: Occurrence): void {
    this.reported.push(occurrence);
    const { type, where, note, waiver } = occurrence;
    if (!(where instanceof Field) || !(type.explains || note.explains)) return;
    // One of each sort is enough to explain a difference, and keeps the lists short however large an object is.
    const isAlike = (other: Occurrence) =>
      other.type === type && other.note.explains === note.explains && other.waiver === waiver;
    const alone = [occurrence];
    for (const at of [where, where.manifest]) {
      const held = this.explaining.get(at) ?? none;
      if (!held.some(isAlike)) this.explaining.set(at, concatenated(held, alone));
    }
  }

  /** A copy that can be added to and thrown away. */
  fork(): Findings {
    const copy = new Findings(this.waivers, this.controllers);
    for (const occurrence of this.occurrences) copy.add(occurrence);
    return copy;
  }

  /** The finding at one of these subjects that accounts for a difference, the most specific first. */
  explanation(aspect: Aspect, subjects: readonly Subject[]): Occurrence | undefined {
    const explaining = (wanted: Aspect) => this.first(subjects, (found) => explains(found, wanted));
    return explaining(aspect) ?? explaining('routing');
  }

  /** The finding that says why a protected request now reaches another rule: a match changed. A closing explains none. */
  causeOfOpening(subjects: readonly Subject[]): Occurrence | undefined {
    return this.first(subjects, (found) => !found.type.waiverOpens && explains(found, 'routing'));
  }

  /** The waiver by which the user gave up a protection of one of these subjects. */
  permission(aspect: Aspect, subjects: readonly Subject[]): Occurrence | undefined {
    const permits = ({ type, waiver }: Occurrence) =>
      !!waiver && !!type.waiverOpens && !!type.explains?.includes(aspect);
    return this.first(subjects, permits);
  }

  private first(subjects: readonly Subject[], fits: (occurrence: Occurrence) => boolean): Occurrence | undefined {
    for (const at of subjects) {
      const found = this.explaining.get(at)?.find(fits);
      if (found) return found;
    }
    return undefined;
  }
}
