// How one object bears on another: they share a host, one names the other, or they select the same pods.

import { lazy, unique } from '../../base/collections.ts';
import { type Json, stringsUnder, valueAt } from '../../base/json.ts';
import { Field, fieldsAt } from '../field.ts';
import { isHarmlessAnnotation } from '../harmless.ts';
import type { Kinds } from '../kinds.ts';
import { annotationsOf, type Manifest } from '../manifest.ts';
import { workloadKinds } from '../neighbours.ts';
import type { Sketch, Words } from './sketch.ts';

const stringsIn = (value: Json | undefined) => stringsUnder({ value }, /(?:)/);
const dottedName = /(?<![-\w.@]|:\/\/)[-a-z0-9]+(?:\.[-a-z0-9]+)*\.[a-z][-a-z0-9]*(?![-\w.])/g;
/** The name in `namespace/name` or `http://name.namespace`, as a controller's settings have it. */
const qualifiedName = /(?<=[="][-\w]{1,63}\/|\/\/)[-\w]+/g;
const tokensOf = (text: string) => text.match(/[-\w]+/g) ?? [];
export const isWorkload = ({ kind }: Manifest) => workloadKinds.some(([, own]) => own === kind);
const isWithin = (part: readonly string[], whole: readonly string[]) =>
  part.length > 0 && part.every((item) => whole.includes(item));

export class Ties {
  readonly hosts: string[];
  /** What a Service selects, or the labels of a workload's pods. */
  private readonly selected: string[];
  /** Any word of an annotation may be a name. */
  private readonly referred: string[];
  private readonly words = lazy(() => new Set(tokensOf(JSON.stringify(this.object.body))));
  private readonly reliedOn = lazy(() =>
    unique([...this.referred, ...(JSON.stringify(this.object.body).match(qualifiedName) ?? [])]),
  );

  constructor(
    readonly object: Manifest,
    kinds: Kinds,
  ) {
    const { hosts = [], references = [] } = kinds.find(object) ?? {};
    const valuesAt = (paths: readonly string[]) =>
      paths.flatMap((path) => fieldsAt(Field.root(object), path)).flatMap(({ shown }) => stringsIn(shown));
    const { body, kind } = object;
    const annotations = Object.entries(kinds.isRoute(kind) ? annotationsOf(body) : {}).flatMap(([key, value]) =>
      isHarmlessAnnotation(key) ? [] : stringsIn(value),
    );
    // A host may stand in a rule's text, or in an annotation as an alias does.
    this.hosts = [
      ...valuesAt(hosts).flatMap((value) => value.toLowerCase().match(dottedName) ?? value),
      ...annotations.flatMap((value) => value.toLowerCase().match(dottedName) ?? []),
    ];
    // An annotation may redirect between a host and its twin with `www`.
    if (annotations.length > 0 && JSON.stringify(annotationsOf(body)).includes('www-'))
      this.hosts = this.hosts.flatMap((host) => [host, host.startsWith('www.') ? host.slice(4) : `www.${host}`]);
    const pod = kind === 'Pod' ? body : valueAt(body, ['spec', 'template']);
    this.selected = stringsIn(
      isWorkload(object) ? valueAt(pod, ['metadata', 'labels']) : valueAt(body, ['spec', 'selector']),
    );
    this.referred = [...valuesAt([...references, 'spec.externalName']), ...annotations].flatMap(tokensOf);
  }

  /** For an object that was rendered. */
  meet(other: Ties): boolean {
    const isBeside = this.isBeside(other.object);
    return (
      this.hosts.some((host) => other.hosts.includes(host)) ||
      this.names(other.object) ||
      other.names(this.object) ||
      (isBeside && (isWithin(this.selected, other.selected) || isWithin(other.selected, this.selected)))
    );
  }

  /** For a part that was not. `settings` may complete a host, as a cluster's domain does. */
  mayMeet(other: Sketch, settings: Words): boolean {
    const words = other.words();
    if (this.hosts.some((host) => words.with([settings]).spell(host))) return true;
    const { name, namespace } = this.object;
    const isSpelt = (own: string) => words.spell(own);
    // A Service may select by any one label, and pods have all that it selects by.
    const selects = isWorkload(this.object) ? this.selected.some(isSpelt) : isSpelt(this.selected.join(' '));
    return (this.isNear(other) && (selects || isSpelt(name))) || this.mayName(other, [namespace, ...this.referred]);
  }

  /** For a policy, a balancer or a controller: whether the part may hold what it refers to. */
  mayRelyOn(other: Sketch): boolean {
    return this.mayName(other, this.reliedOn());
  }

  /** By any of its fields, since a controller has no declared references. */
  mentions(other: Manifest): boolean {
    return this.reaches(other) && tokensOf(other.name).every((token) => this.words().has(token));
  }

  private mayName(other: Sketch, names: readonly string[]): boolean {
    return this.isNear(other) && names.some((name) => other.names().spell(name));
  }

  private isNear(other: Sketch): boolean {
    const { namespace } = this.object;
    return (
      !namespace ||
      other.namespaces().length === 0 ||
      other.words().spell(namespace) ||
      other.namespaces().some((theirs) => this.words().has(theirs))
    );
  }

  private isBeside({ namespace }: Manifest): boolean {
    return !namespace || !this.object.namespace || namespace === this.object.namespace;
  }

  private reaches(other: Manifest): boolean {
    return this.isBeside(other) || this.words().has(other.namespace);
  }

  private names(other: Manifest): boolean {
    if (other.kind === 'Namespace') return other.name === this.object.namespace;
    return isWithin(tokensOf(other.name), this.referred) && this.reaches(other);
  }
}
