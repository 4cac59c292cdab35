import { sortedBy } from '../base/collections.ts';
import { type JsonObject, valueAt } from '../base/json.ts';
import type { Cluster } from '../ir/cluster.ts';
import type { FindingType, Note } from '../ir/finding-types.ts';
import type { Findings } from '../ir/findings/findings.ts';
import { inputFindings } from '../ir/findings/input.ts';
import type { GuardOf } from '../ir/guards.ts';
import type { App, Endpoint } from '../ir/model.ts';
import { annotations, Field, fieldName, fieldsAt, InvalidField, peek } from '../source/field.ts';
import { guardsNothing, isServiceOwn } from '../source/harmless.ts';
import type { Kinds } from '../source/kinds.ts';
import type { Where } from '../source/location.ts';
import type { Manifest } from '../source/manifest.ts';
import { checkMetadata, isDebris, mapOf, readLabels, serverMetadata, staysBehind } from '../source/metadata.ts';
import type { Settings } from '../source/settings.ts';
import type { AnnotationRules, Certainty } from './annotation-rules.ts';
import type { Dialect } from './contract.ts';

export interface LiftScope {
  readonly cluster: Cluster;
  readonly settings: Settings;
  readonly findings: Findings;
  /** Whether an object may be this dialect's. */
  readonly admits: (manifest: Manifest) => boolean;
  /** Whether `reportLeftovers` will be asked. If not, what was read is forgotten at once. */
  readonly keepsAccounts: boolean;
  readonly annotations: AnnotationRules;
  readonly kinds: Kinds;
  readonly detection?: {
    readonly certainty: ReadonlyMap<Manifest, Certainty>;
    readonly assigned: ReadonlySet<Manifest>;
  };
}

/** Why an object that was read must stay in the cluster. */
export interface Sharing {
  readonly detail: string;
  /** The dialect's own output would do all that it does. */
  readonly isRewritable?: boolean;
  /** The object without the part that is converted. Where the source is removed, this takes its place. */
  readonly remainder?: JsonObject;
}

const wrongPlaces = [['annotations'], ['metadata', 'annotation'], ['spec', 'annotations']];

/** A lifter's view of the input. It keeps account of what the lifter opened. */
export class LiftContext {
  readonly cluster: Cluster;
  readonly settings: Settings;
  readonly kinds: Kinds;
  /** The objects that were read, and so are replaced by a conversion. */
  readonly opened = new Map<Manifest, Field>();
  /** Of those, the ones that something outside the input needs too. */
  readonly shared = new Map<Manifest, Sharing>();
  /** The objects of the controller that were read. They stay as they are. */
  readonly consulted = new Set<Manifest>();
  private readonly refused = new Set<Manifest>();

  constructor(
    private readonly dialect: Dialect,
    private readonly scope: LiftScope,
  ) {
    this.kinds = scope.kinds;
    this.cluster = scope.cluster;
    this.settings = scope.settings;
  }

  /** The objects of a kind that are not another dialect's, oldest first. */
  objects(group: string, kind: string): Manifest[] {
    return this.cluster.bundle.ofKind(group, kind).filter(this.scope.admits);
  }

  /** Whether an object of any kind may be this dialect's. */
  admits(manifest: Manifest): boolean {
    return this.scope.admits(manifest);
  }

  /** Whether the user gave this object's class to this dialect. */
  isAssigned(manifest: Manifest): boolean {
    return !!this.scope.detection?.assigned.has(manifest);
  }

  /**
   * Reads a routing object. If the reader finds it invalid, that is reported and nothing is returned, so a reader
   * should change no shared state until it has read all. What it leaves untaken is reported in the end.
   */
  read<T>(manifest: Manifest, reader: (object: Field) => T): T | undefined {
    if (this.refused.has(manifest)) return undefined;
    try {
      const object = this.opened.get(manifest) ?? this.open(manifest);
      const result = reader(object);
      if (!this.scope.keepsAccounts) object.release();
      return result;
    } catch (error) {
      if (!(error instanceof InvalidField)) throw error;
      this.opened.delete(manifest);
      this.refused.add(manifest);
      this.report(inputFindings['invalid-object'], error.field, { detail: error.message });
      return undefined;
    }
  }

  /** Gives an object up: it is not converted, and stays where it is. Report why, unless it is plainly not ours. */
  leave(object: Field): undefined {
    this.opened.delete(object.manifest);
  }

  /** Takes the labels, and the annotations that are no ingress controller's, to follow the object into the output. */
  app(object: Field, vocabulary?: string): App {
    const carried = annotations(object)
      .members()
      .filter((field) => !staysBehind(field) && !this.scope.annotations.isControllers(String(field.key)));
    return {
      origin: object,
      vocabulary,
      namespace: object.manifest.namespace,
      name: object.manifest.name,
      labels: readLabels(object),
      annotations: mapOf(carried.map((field) => [field.key, field.text() ?? ''])),
    };
  }

  /**
   * Takes the annotations that the lifter has not, and that its controller may act on, as opaque guards. Call it after
   * reading those that the dialect knows.
   */
  unknownGuards(object: Field, vocabulary: string, isInert?: (key: string) => boolean): GuardOf<'opaque'>[] {
    const { annotations: rules, detection } = this.scope;
    const certainty = detection?.certainty.get(object.manifest) ?? 'shown';
    const unknown = annotations(object)
      .members()
      .flatMap((origin): GuardOf<'opaque'> | [] => {
        const name = String(origin.key);
        // `app` takes the annotations of no known controller too, as metadata.
        const isUnread = (!origin.isTaken || !rules.isControllers(name)) && !staysBehind(origin) && !isInert?.(name);
        const mayGuard =
          isUnread && rules.mayRead(this.dialect, certainty, name) && !guardsNothing(name, String(origin.shown));
        return mayGuard ? { kind: 'opaque', origin, vocabulary, name, value: origin.text() ?? '' } : [];
      });
    // Annotations in the wrong place guard nothing, but an earlier form of the object may be the one in the cluster.
    const misplaced = wrongPlaces
      .filter((keys) => valueAt(object.manifest.body, keys))
      .flatMap((keys) => fieldsAt(Field.root(object.manifest), `${keys.join('.')}.*`))
      .filter(({ key, shown }) => rules.isControllers(String(key)) && !guardsNothing(String(key), String(shown)))
      .map(
        (origin): GuardOf<'opaque'> => ({
          kind: 'opaque',
          origin,
          vocabulary,
          name: `misplaced ${origin.key}`,
          value: origin.shown ?? null,
        }),
      );
    return [...unknown, ...misplaced];
  }

  /** The like, on a backend's Service. Many controllers read their settings there too. */
  unknownServiceGuards({ service }: Endpoint, vocabulary: string): GuardOf<'opaque'>[] {
    const manifest = this.dialect.isGeneric ? service?.object?.manifest : undefined;
    const guards = manifest && peek(manifest, (object) => this.unknownGuards(object, vocabulary, isServiceOwn));
    return guards ?? [];
  }

  /** Opens an object of the controller. Its lifter names the fields that it does not understand. */
  consult(manifest: Manifest): Field {
    this.consulted.add(manifest);
    this.scope.findings.controllers.add(manifest);
    return Field.root(manifest);
  }

  report(type: FindingType, where: Where, note?: Note): void {
    this.scope.findings.report(type, where, note);
  }

  reportAndIsWaived(type: FindingType, where: Where, note?: Note): boolean {
    return this.scope.findings.reportAndIsWaived(type, where, note);
  }

  private open(manifest: Manifest): Field {
    const object = Field.root(manifest);
    this.opened.set(manifest, object);
    checkMetadata(object);
    return object;
  }
}

/** Names every field of an opened object that no lifter took. */
export function reportLeftovers(object: Field, findings: Findings, dialect: Dialect, rules: AnnotationRules): void {
  for (const key of ['apiVersion', 'kind', 'status']) object.get(key).ignore();
  for (const field of object.get('metadata').members()) if (serverMetadata.has(String(field.key))) field.ignore();
  for (const field of annotations(object).members()) if (isDebris(String(field.key))) field.ignore();
  for (const field of sortedBy(object.leftovers(), ({ path }) => fieldName(path))) {
    const [section, part, key] = field.path.map(String);
    const isPlainAnnotation = part === 'annotations' && !rules.isControllers(key ?? '');
    const isMetadata =
      section === 'metadata' && (isPlainAnnotation || ['labels', 'ownerReferences', 'finalizers'].includes(part ?? ''));
    const isInert = section === 'metadata' && part === 'annotations' && !rules.mayRead(dialect, 'shown', key ?? '');
    findings.report(inputFindings[isMetadata ? 'metadata-not-carried' : 'field-unknown'], field, { isInert });
  }
  object.release();
}
