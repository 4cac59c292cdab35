import { isObject, type Json, type Manifest, type Place, toManifest } from './manifest.ts';
import { lineOf, parseDocument, splitDocuments, YamlError } from './yaml.ts';

export interface InputFile {
  readonly path: string;
  readonly text: string;
}

/** A file or document that gave no object. `unreadable` ones may hide routes; `skipped` ones do not. */
export interface InputProblem {
  readonly kind: 'unreadable' | 'skipped';
  readonly file: string;
  readonly line: number;
  readonly reason: string;
}

export interface Input {
  readonly manifests: Manifest[];
  readonly problems: InputProblem[];
}

function collect(value: Json, place: Place, input: Input): void {
  const within = (...keys: (string | number)[]) => ({ document: place.document, path: [...place.path, ...keys] });
  if (value === null) return;
  if (Array.isArray(value) && value.some(isTyped)) {
    for (const [index, item] of value.entries()) collect(item, within(index), input);
  } else if (isObject(value) && String(value.kind).endsWith('List') && Array.isArray(value.items)) {
    // The API server leaves the kind out of the items of a typed list, such as a RouteList.
    const type = value.kind === 'List' ? {} : { apiVersion: value.apiVersion, kind: String(value.kind).slice(0, -4) };
    for (const [index, item] of value.items.entries()) {
      collect(isObject(item) ? { ...type, ...item } : item, within('items', index), input);
    }
  } else if (isObject(value) && isTyped(value)) {
    input.manifests.push(toManifest(value, place));
  } else {
    const halfTyped = isObject(value) && 'metadata' in value && ('kind' in value || 'apiVersion' in value);
    input.problems.push({
      kind: halfTyped ? 'unreadable' : 'skipped',
      file: place.document.file,
      line: lineOf(place.document, place.path),
      reason: halfTyped ? 'an object needs both apiVersion and kind' : 'not a Kubernetes object',
    });
  }
}

function isTyped(value: Json): boolean {
  return isObject(value) && typeof value.kind === 'string' && typeof value.apiVersion === 'string';
}

/** Reads YAML or JSON text: several documents, Lists and top-level arrays. */
export function loadFiles(files: Iterable<InputFile>): Input {
  const input: Input = { manifests: [], problems: [] };
  for (const { path, text } of files) {
    for (const document of splitDocuments(path, text)) {
      try {
        for (const value of parseDocument(document)) collect(value, { document, path: [] }, input);
      } catch (error) {
        if (!(error instanceof YamlError)) throw error;
        input.problems.push({ kind: 'unreadable', file: path, line: error.line, reason: error.message });
      }
    }
  }
  return input;
}
