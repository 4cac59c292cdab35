import { compareText, none } from '../base/collections.ts';
import type { JsonObject } from '../base/json.ts';
import type { Emitted } from '../plan/emit-context.ts';
import type { Kinds } from '../source/kinds.ts';
import { type Manifest, type SourceDocument, toManifest } from '../source/manifest.ts';
import { withoutKeyCopies } from '../source/metadata.ts';
import { newlinesIn, printYaml } from '../source/yaml.ts';

export interface OutputObject extends Emitted {
  /** The object as if it had been read back from the printed output. */
  readonly manifest: Manifest;
}

/** What a report calls the printed output when it gives a line in it. */
export const outputFile = '(output)';

/** What others depend on comes first. */
const tiers = [
  ['Namespace', 'GatewayClass'],
  ['Gateway', 'ListenerSet', 'Secret', 'Role', 'RoleBinding'],
];

class PrintedDocument implements SourceDocument {
  /** The object, until `dropObject` leaves only its text. */
  private held: OutputObject | string;
  private readonly tier: number;
  private readonly namespace: string;
  private readonly name: string;
  private readonly kind: string;
  private readonly isRoute: boolean;
  /** Known once it has been printed. */
  private length: number | undefined;

  constructor(
    { object: made, sources, edits }: Emitted,
    readonly output: Output,
    kinds: Kinds,
  ) {
    const object: JsonObject = withoutKeyCopies(made);
    const manifest = toManifest(object, { document: this, path: none });
    const tier = tiers.findIndex((members) => members.includes(manifest.kind));
    this.held = { object, sources, edits, manifest };
    this.tier = tier < 0 ? tiers.length : tier;
    this.namespace = manifest.namespace;
    this.name = manifest.name;
    this.kind = manifest.kind;
    this.isRoute = kinds.isRoute(manifest.kind);
  }

  /** Within a tier, the order is by name, which keeps an app's objects together. */
  static compare(a: PrintedDocument, b: PrintedDocument): number {
    return (
      a.tier - b.tier ||
      compareText(a.namespace, b.namespace) ||
      compareText(a.name, b.name) ||
      Number(b.isRoute) - Number(a.isRoute) ||
      compareText(a.kind, b.kind)
    );
  }

  get file(): string {
    return outputFile;
  }

  get offset(): number {
    return 0;
  }

  get object(): OutputObject | undefined {
    return typeof this.held === 'string' ? undefined : this.held;
  }

  /** While there is an object, the text is not kept: a large output is printed piece by piece. */
  get text(): string {
    if (typeof this.held === 'string') return this.held;
    const text = `---\n${printYaml(this.held.object)}`;
    // Searching the text also joins its pieces, which would take several times the memory.
    this.length ??= newlinesIn(text);
    return text;
  }

  get lineCount(): number {
    return this.length ?? newlinesIn(this.text);
  }

  get line(): number {
    return this.output.lineOf(this);
  }

  dropObject(): void {
    this.held = this.text;
  }
}

const objectsOf = (documents: readonly PrintedDocument[]) => documents.flatMap(({ object }) => object ?? []);

/** The objects of one conversion, as they are written. Nothing is printed until its text or a line in it is asked for. */
export class Output {
  private readonly all: PrintedDocument[] = [];
  private isSorted = true;
  private lines: Map<SourceDocument, number> | undefined;

  constructor(private readonly kinds: Kinds) {}

  /** In the order in which they are printed. */
  get documents(): readonly PrintedDocument[] {
    if (!this.isSorted) this.all.sort(PrintedDocument.compare);
    this.isSorted = true;
    return this.all;
  }

  /** Those that `keepOnlyText` has not dropped. */
  get objects(): OutputObject[] {
    return objectsOf(this.documents);
  }

  add(emitted: readonly Emitted[]): OutputObject[] {
    const added = emitted.map((one) => new PrintedDocument(one, this, this.kinds)).sort(PrintedDocument.compare);
    this.isSorted &&= this.all.length === 0 || added.length === 0;
    this.lines = undefined;
    for (const document of added) this.all.push(document);
    return objectsOf(added);
  }

  keepOnlyText(objects: readonly OutputObject[]): void {
    for (const { manifest } of objects) this.documentOf(manifest)?.dropObject();
  }

  /** What an object of this output was made from. Nothing for any other object. */
  sourcesOf(manifest: Manifest): readonly Manifest[] | undefined {
    const object = this.documentOf(manifest)?.object;
    return object?.manifest === manifest ? object.sources : undefined;
  }

  lineOf(document: SourceDocument): number {
    if (!this.lines) {
      this.lines = new Map();
      let next = 1;
      for (const printed of this.documents) {
        this.lines.set(printed, next);
        next += printed.lineCount;
      }
    }
    return this.lines.get(document) ?? 1;
  }

  private documentOf({ place: { document } }: Manifest): PrintedDocument | undefined {
    return document instanceof PrintedDocument && document.output === this ? document : undefined;
  }
}

/** A YAML stream in which each document starts with `---`. */
export const printDocuments = (documents: readonly SourceDocument[]) => documents.map(({ text }) => text).join('');

export const printObjects = (objects: readonly OutputObject[]) =>
  printDocuments(objects.map(({ manifest }) => manifest.place.document));
