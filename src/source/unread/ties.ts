// How one object bears on another: they share a host, one names the other, or they select the same pods.

import { lazy } from '../../base/collections.ts';
import { type Json, stringsUnder, valueAt } from '../../base/json.ts';
import { Field, fieldsAt } from '../field.ts';
import type { Kinds } from '../kinds.ts';
import { annotationsOf, type Manifest } from '../manifest.ts';
import type { Sketch, Words } from './sketch.ts';

const stringsIn = (value: Json | undefined) => stringsUnder({ value }, /(?:)/);
const dottedName = /(?<![-\w.@]|:\/\/)[-a-z0-9]+(?:\.[-a-z0-9]+)*\.[a-z][-a-z0-9]*(?![-\w.])/g;
const isWithin = (part: readonly string[], whole: readonly string[]) =>
  part.length > 0 && part.every((item) => whole.includes(item));

export class Ties {
  readonly hosts: string[];
  private readonly selected: string[];
  /** Any word of an annotation may be a name. */
  private readonly referred: string[];
  private readonly words = lazy(() => new Set(JSON.stringify(this.object.body).match(/[-\w]+/g)));

  constructor(
    readonly object: Manifest,
    kinds: Kinds,
  ) {
    const { hosts = [], references = [] } = kinds.find(object) ?? {};
    const valuesAt = (paths: readonly string[]) =>
      paths.flatMap((path) => fieldsAt(Field.root(object), path)).flatMap(({ shown }) => stringsIn(shown));
    const annotations = kinds.isRoute(object.kind) ? stringsIn(annotationsOf(object.body)) : [];
    // A host may stand in a rule's text, or in an annotation as an alias does.
    this.hosts = [
      ...valuesAt(hosts).flatMap((value) => value.toLowerCase().match(dottedName) ?? value),
      ...annotations.flatMap((value) => value.toLowerCase().match(dottedName) ?? []),
    ];
    this.selected = stringsIn(valueAt(object.body, ['spec', 'selector']));
    this.referred = [...valuesAt(references), ...annotations].flatMap((value) => value.match(/[-\w]+/g) ?? []);
  }

  /** For an object that was rendered. */
  meet(other: Ties): boolean {
    const [own, theirs] = [this.object.namespace, other.object.namespace];
    const isBeside = !own || !theirs || own === theirs;
    return (
      this.hosts.some((host) => other.hosts.includes(host)) ||
      this.names(other.object, isBeside) ||
      other.names(this.object, isBeside) ||
      (isBeside && (isWithin(this.selected, other.selected) || isWithin(other.selected, this.selected)))
    );
  }

  /** For a part that was not. `settings` may complete a host, as a cluster's domain does. */
  mayMeet(other: Sketch, settings: Words): boolean {
    const words = other.words();
    if (this.hosts.some((host) => words.with([settings]).spell(host))) return true;
    const { name, namespace } = this.object;
    const isNear =
      !namespace ||
      other.namespaces().length === 0 ||
      words.spell(namespace) ||
      other.namespaces().some((theirs) => this.words().has(theirs));
    return (
      isNear &&
      ([name, ...this.selected].some((own) => words.spell(own)) ||
        [namespace, ...this.referred].some((referred) => other.names().spell(referred)))
    );
  }

  private names({ kind, name, namespace }: Manifest, isBeside: boolean): boolean {
    if (kind === 'Namespace') return name === this.object.namespace;
    return this.referred.includes(name) && (isBeside || this.words().has(namespace));
  }
}
