import { chunks, compareText, none, remember } from '../base/collections.ts';
import { PackedText } from '../base/packed-text.ts';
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

/** What the documents of one kind have in common. */
interface Sort {
  readonly output: Output;
  readonly kind: string;
  readonly tier: number;
  readonly isRoute: boolean;
}

class PrintedDocument implements SourceDocument {
  /** The object, until `dropObject` leaves only its text. */
  private held: OutputObject | PackedText;
  private start = 0;
  private end = 0;
  private readonly namespace: string;
  private readonly name: string;
  /** Known once it has been printed. */
  private length: number | undefined;

  constructor(
    { object: made, sources, edits }: Emitted,
    readonly sort: Sort,
  ) {
    const object = withoutKeyCopies(made);
    const manifest = toManifest(object, { document: this, path: none });
    this.held = { object, sources, edits, manifest };
    this.namespace = manifest.namespace;
    this.name = manifest.name;
  }

  /** Within a tier, the order is by name, which keeps an app's objects together. */
  static compare(a: PrintedDocument, b: PrintedDocument): number {
    return (
      a.sort.tier - b.sort.tier ||
      compareText(a.namespace, b.namespace) ||
      compareText(a.name, b.name) ||
      Number(b.sort.isRoute) - Number(a.sort.isRoute) ||
      compareText(a.sort.kind, b.sort.kind)
    );
  }

  get file(): string {
    return outputFile;
  }

  get offset(): number {
    return 0;
  }

  get object(): OutputObject | undefined {
    return this.held instanceof PackedText ? undefined : this.held;
  }

  /** While there is an object, the text is not kept: a large output is printed piece by piece. */
  get text(): string {
    if (this.held instanceof PackedText) return this.held.slice(this.start, this.end);
    const text = `---\n${printYaml(this.held.object)}`;
    this.length ??= newlinesIn(text);
    return text;
  }

  get lineCount(): number {
    return this.length ?? newlinesIn(this.text);
  }

  get line(): number {
    return this.sort.output.lineOf(this);
  }

  dropObject(text: PackedText, start: number, end: number): void {
    [this.held, this.start, this.end] = [text, start, end];
  }
}

const objectsOf = (documents: readonly PrintedDocument[]) => documents.flatMap(({ object }) => object ?? []);

/** The objects of one conversion, as they are written. Nothing is printed until its text or a line in it is asked for. */
export class Output {
  private readonly all: PrintedDocument[] = [];
  private readonly unpacked = { text: '' };
  private readonly sorts = new Map<string, Sort>();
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
    const added = emitted
      .map((one) => new PrintedDocument(one, this.sortOf(String(one.object.kind))))
      .sort(PrintedDocument.compare);
    this.isSorted &&= this.all.length === 0 || added.length === 0;
    this.lines = undefined;
    for (const document of added) this.all.push(document);
    return objectsOf(added);
  }

  keepOnlyText(objects: readonly OutputObject[]): void {
    // In small packs, since the output's order may go to and fro between them.
    for (const documents of chunks(
      objects.flatMap(({ manifest }) => this.documentOf(manifest) ?? []),
      128,
    )) {
      const texts = documents.map(({ text }) => text);
      const packed = new PackedText(texts.join(''), this.unpacked);
      let end = 0;
      for (const [index, document] of documents.entries()) {
        const start = end;
        end += texts[index]?.length ?? 0;
        document.dropObject(packed, start, end);
      }
    }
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

  private sortOf(kind: string): Sort {
    return remember(this.sorts, kind, () => {
      const tier = tiers.findIndex((members) => members.includes(kind));
      return { output: this, kind, tier: tier < 0 ? tiers.length : tier, isRoute: this.kinds.isRoute(kind) };
    });
  }

  private documentOf({ place: { document } }: Manifest): PrintedDocument | undefined {
    return document instanceof PrintedDocument && document.sort.output === this ? document : undefined;
  }
}

/** A YAML stream in which each document starts with `---`. */
export const printDocuments = (documents: readonly SourceDocument[]) => documents.map(({ text }) => text).join('');

export const printObjects = (objects: readonly OutputObject[]) =>
  printDocuments(objects.map(({ manifest }) => manifest.place.document));
