import { lazy, sortedBy } from '../collections.ts';
import type { Emitted } from '../dialect/emit-context.ts';
import { type Manifest, type SourceDocument, toManifest } from '../manifests/manifest.ts';
import { printYaml } from '../manifests/yaml.ts';

export interface OutputObject extends Emitted {
  /** The object as if it had been read back from the printed output. */
  readonly manifest: Manifest;
}

/** What a report calls the printed output when it gives a line in it. */
export const outputFile = '(output)';

class PrintedDocument implements SourceDocument {
  readonly file = outputFile;
  readonly offset = 0;
  private printed: string | undefined;

  constructor(
    private readonly emitted: Emitted,
    private readonly lines: () => ReadonlyMap<SourceDocument, number>,
  ) {}

  get text(): string {
    this.printed ??= `---\n${printYaml(this.emitted.object)}`;
    return this.printed;
  }

  get line(): number {
    return this.lines().get(this) ?? 1;
  }
}

/** What others depend on comes first. The rest is by name, which keeps an app's objects together. */
function sortKey({ manifest: { kind, namespace, name } }: OutputObject): string {
  const tier = kind === 'Namespace' ? 0 : ['Gateway', 'Secret', 'Role', 'RoleBinding'].includes(kind) ? 1 : 2;
  return `${tier}${namespace} ${name} ${kind.endsWith('Route') || kind === 'Ingress' ? 0 : 1}${kind}`;
}

/** Puts the output in its order. Nothing is printed until its text or a line in it is asked for. */
export function arrange(emitted: readonly Emitted[]): OutputObject[] {
  const lines = lazy(() => {
    let next = 1;
    const starts = new Map<SourceDocument, number>();
    for (const { manifest } of objects) {
      starts.set(manifest.place.document, next);
      next += manifest.place.document.text.split('\n').length - 1;
    }
    return starts;
  });
  const placed = emitted.map((item) => ({
    ...item,
    manifest: toManifest(item.object, { document: new PrintedDocument(item, lines), path: [] }),
  }));
  const objects: OutputObject[] = sortedBy(placed, sortKey);
  return objects;
}

/** A YAML stream in which each document starts with `---`. */
export function printObjects(objects: readonly OutputObject[]): string {
  return objects.map(({ manifest }) => manifest.place.document.text).join('');
}
