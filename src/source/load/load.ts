// From text to manifests. Whatever gives none is a problem, which says whether it may hide a route or a guard.
import { none } from '../../base/collections.ts';
import { isObject, type Json, type JsonObject } from '../../base/json.ts';
import { Field, fieldName } from '../field.ts';
import type { Kinds } from '../kinds.ts';
import { type Manifest, type Place, type SourceDocument, toManifest } from '../manifest.ts';
import {
  expandTemplate,
  isTemplate,
  looseTemplate,
  type Parameters,
  substitution,
  templateRefusal,
} from '../template.ts';
import { isKustomization, unbuiltReach } from '../unread/deploy-patches.ts';
import { namesRouteOrGuard, routingKindsIn } from '../unread/kinds-in-text.ts';
import { isNoManifestByName, isOpaque, opaqueReason, opaqueRemedy } from '../unread/opaque.ts';
import { makesRoute, mayGuardController, mayHoldRoute } from '../unread/route-signs.ts';
import { isRouteSection, isTunnel, routesIn } from '../unread/routes-in-values.ts';
import { damageIn, hasPlaceholders, hasTemplateSyntax, hasYttSyntax, isPatch } from '../unread/unrendered.ts';
import { lineOf, printYaml, readDocument, splitDocuments, YamlError } from '../yaml.ts';

export interface InputFile {
  readonly path: string;
  readonly text: string;
}

/**
 * A file or document that gave no object: `unreadable` ones may hide routes, and `skipped` ones do not. One with a
 * `repeated-key` did give its objects.
 */
export interface InputProblem {
  readonly kind: 'unreadable' | 'skipped' | 'repeated-key';
  readonly file: string;
  readonly line: number;
  readonly reason: string;
  /** Where fixing the file is not the answer. */
  readonly remedy?: string;
  /** What could be seen of an `unreadable` one, to tell which hosts it may guard. Absent: it may guard any. */
  readonly text?: string;
}

export interface Input {
  readonly manifests: Manifest[];
  readonly problems: InputProblem[];
}

export interface LoadOptions {
  readonly kinds: Kinds;
  /** For Templates. */
  readonly parameters?: Parameters;
}

export const parameterRemedy =
  'Give each value with --param or --param-file, or under `parameters` in routeshift.yaml.';
const controllerRemedy =
  "Give the controller's chart among the paths and these with --values, or give what they render to in their place.";
export const unusedValues =
  'Helm values that turn on a route; give them with --values, and their chart among the paths';
export const controllerValues = 'Helm values of an ingress controller, with a setting that may guard every host';
export const unbuilt = 'a kustomization that is not built, and may change a route or its guards';
const unbuiltRemedy = 'Give what it builds to in its place. If it is not deployed, waive this in routeshift.yaml.';
const unrendered = 'an unrendered template; give its chart, or what it renders to';

function isTyped(value: Json): boolean {
  return isObject(value) && typeof value.kind === 'string' && typeof value.apiVersion === 'string';
}

/** kubectl takes any object with `items` for a list. Go writes those of an empty one as `null`. */
function isList(value: Json): value is JsonObject & { items: Json[] | null } {
  if (!isObject(value)) return false;
  const { kind, items } = value;
  if (String(kind).endsWith('List')) return Array.isArray(items) || items === null;
  return typeof kind === 'string' && Array.isArray(items) && items.some(isTyped);
}

/** Finds the objects in one document. */
class Collector {
  private readonly kinds: Kinds;
  private readonly parameters: Parameters;
  private readonly mayHavePlaceholders: boolean;
  private readonly mayHaveParameters: boolean;
  private readonly mayBePatch: boolean;

  constructor(
    private readonly document: SourceDocument,
    private readonly input: Input,
    { kinds, parameters = {} }: LoadOptions,
  ) {
    this.kinds = kinds;
    this.parameters = parameters;
    this.mayHavePlaceholders = document.text.includes('{{');
    this.mayHaveParameters = Object.keys(parameters).length > 0 && document.text.includes('${');
    this.mayBePatch = /patch/i.test(document.file) || document.text.includes('$patch');
  }

  collect(value: Json, path: Place['path']): void {
    if (value === null) return;
    if (isObject(value) && /List$|^Template$/.test(String(value.kind))) this.reportMisplaced(value, path);
    const reach = isKustomization(value) && unbuiltReach(value, { document: this.document, path }, this.kinds);
    const refusal = isTemplate(value) && templateRefusal(value, this.parameters);
    if (refusal) this.unreadable(path, refusal, this.textOf(value, path));
    else if (reach)
      this.unreadable(path, unbuilt, reach === 'any' ? undefined : this.textOf(value, path), unbuiltRemedy);
    else if (Array.isArray(value) && value.some(isTyped)) {
      for (const [index, item] of value.entries()) this.collect(item, [...path, index]);
    } else if (isList(value)) {
      // The API server leaves the kind out of the items of a typed list, such as a RouteList.
      const type = /^(?:Resource)?List$/.test(String(value.kind))
        ? {}
        : { apiVersion: value.apiVersion, kind: String(value.kind).slice(0, -4) };
      for (const [index, item] of (value.items ?? []).entries()) {
        this.collect(isObject(item) ? { ...type, ...item } : item, [...path, 'items', index]);
      }
    } else if (isTemplate(value)) {
      for (const [index, { object, missing }] of expandTemplate(value, this.parameters, this.kinds).entries()) {
        const within = [...path, 'objects', index];
        const options = missing.map((name) => `--param ${name}=VALUE`).join(' ');
        if (missing.length === 0) this.collect(object, within);
        else {
          const reason = `the Template has no value for ${missing.join(', ')}; give ${options}`;
          this.unreadable(within, reason, printYaml(object), parameterRemedy);
        }
      }
    } else if (isObject(value) && isTyped(value)) {
      const manifest = toManifest(value, { document: this.document, path });
      const isLoose = this.mayHaveParameters && path.at(-2) !== 'objects' && this.kinds.bearsOnRequests(manifest);
      const filled = isLoose && substitution(looseTemplate(this.parameters), this.parameters).substitute(value);
      this.add(isObject(filled) ? toManifest(filled, manifest.place) : manifest);
    } else this.addOther(value, path);
  }

  /** Reports routes under a key that kubectl and oc do not read, such as `objects` in a List. */
  private reportMisplaced(holder: JsonObject, path: Place['path']): void {
    const own = isTemplate(holder) && !isList(holder) ? 'objects' : 'items';
    for (const [key, member = null] of Object.entries(holder)) {
      if ((key === own && Array.isArray(member)) || key === 'functionConfig') continue;
      const reason = `a ${holder.kind} gives no objects from ${key}; list them under ${holder.kind === 'Template' ? 'objects' : 'items'}`;
      for (const text of [member].flat().filter(isTyped).map(printYaml))
        if (namesRouteOrGuard(text, this.kinds)) this.unreadable([...path, key], reason, text);
    }
  }

  private add(manifest: Manifest): void {
    const { kind, body, place } = manifest;
    const { path } = place;
    const meant = this.kinds.meantBy(manifest);
    if (meant) {
      const reason = `no cluster has the kind ${JSON.stringify(kind)}; write ${meant}`;
      this.unreadable([...path, 'kind'], reason, this.textOf(body, path));
    } else if (kind.startsWith('ENC[') && 'spec' in body)
      this.unreadable(path, 'SOPS has encrypted it, with its kind; give it decrypted', undefined);
    else if (this.mayHavePlaceholders && hasPlaceholders(manifest, this.kinds))
      this.unreadable(path, unrendered, this.textOf(body, path));
    else if (this.mayBePatch && isPatch(manifest, this.kinds))
      this.unreadable(path, 'a kustomize patch; give the folder of its kustomization', this.textOf(body, path));
    else this.input.manifests.push(manifest);
  }

  private addOther(value: Json, path: Place['path']): void {
    const name = (reason: string) => this.unreadable(path, reason, this.textOf(value, path));
    const data = toManifest({ data: value }, { document: this.document, path });
    const routes = routesIn(Field.root(data), this.kinds, 'file');
    if (isObject(value) && 'metadata' in value && ('kind' in value || 'apiVersion' in value))
      name('an object needs both apiVersion and kind');
    else if (typeof value === 'string' && value.startsWith('version https://git-lfs.'))
      this.unreadable(path, 'a Git LFS pointer; run git lfs pull', undefined);
    else if (path.length === 0 && mayGuardController(this.document.file, this.document.text))
      this.unreadable(path, controllerValues, undefined, controllerRemedy);
    else if (routes.some((field) => isRouteSection(field, 'file'))) name(unusedValues);
    else if (routes.length > 0 || (path.length === 0 && makesRoute(this.document.text)))
      name('another tool makes a routing object from it; give the object as that tool renders it');
    else {
      const isOperations = Array.isArray(value) && value.some((item) => isObject(item) && 'op' in item);
      const tunnel = isObject(value) && isTunnel(value.ingress) && "cloudflared's rules, which stay as they are";
      const reason = isOperations ? 'a JSON patch' : tunnel || 'not a Kubernetes object';
      this.input.problems.push({ kind: 'skipped', ...this.locate(path), reason });
    }
  }

  /** For an item of a List or a Template, only its own text: the other items' hosts must not be closed for it. */
  private textOf(value: Json, path: Place['path']): string {
    return path.length === 0 ? this.document.text : printYaml(value);
  }

  private locate(path: Place['path']) {
    return { file: this.document.file, line: lineOf(this.document, path) };
  }

  private unreadable(path: Place['path'], reason: string, text: string | undefined, remedy?: string): void {
    this.input.problems.push({ kind: 'unreadable', ...this.locate(path), reason, remedy, text });
  }
}

/** Other tools' files, such as JSON with comments, are not broken manifests. */
function isForeign({ file, text }: SourceDocument): boolean {
  return file.endsWith('.json') && !/apiVersion|\bkind\b|\0/.test(text);
}

/** UTF-16 that was read as UTF-8 has a NUL beside each letter. */
export const visibleText = (text: string) => text.replaceAll('\0', '');

function loadDocument(document: SourceDocument, input: Input, options: LoadOptions): void {
  const { values, repeatedKeys } = readDocument(document);
  const { length } = input.manifests;
  for (const value of values) new Collector(document, input, options).collect(value, none);
  for (const path of input.manifests.length > length ? repeatedKeys : []) {
    const reason = fieldName(path).slice(-200);
    input.problems.push({ kind: 'repeated-key', file: document.file, line: lineOf(document, path), reason });
  }
}

/** A condition in one document of a template may govern the others, so none is read. */
function unrenderedFile({ path, text }: InputFile, line: number, kinds: Kinds): Input {
  const { length } = splitDocuments(path, text);
  const reason =
    length > 1 ? unrendered.replace(';', `, so none of the file's ${length} documents is read;`) : unrendered;
  const problem = { file: path, line, reason };
  if (mayGuardController(path, text)) return controllerValuesFile(path);
  const mayRoute =
    routingKindsIn(text, kinds).length > 0 || namesRouteOrGuard(text, kinds) || mayHoldRoute(path, text, kinds);
  return {
    manifests: [],
    problems: [mayRoute ? { kind: 'unreadable', ...problem, text } : { kind: 'skipped', ...problem }],
  };
}

/** Nothing can be seen of it, so it may guard any host. */
function opaqueFile(file: string): Input {
  return isNoManifestByName(file)
    ? skippedFile(file, `${opaqueReason}, and by its name no manifest`)
    : unreadableFile(file, opaqueReason, undefined, opaqueRemedy);
}

function loadFile(file: InputFile, options: LoadOptions): Input {
  if (isOpaque(file.text)) return opaqueFile(file.path);
  if (hasYttSyntax(file.text)) return unrenderedFile(file, 1, options.kinds);
  const input: Input = { manifests: [], problems: [] };
  for (const document of splitDocuments(file.path, file.text.replace(/^\ufeff/, ''))) {
    try {
      loadDocument(document, input, options);
    } catch (error) {
      if (!(error instanceof YamlError)) throw error;
      if (hasTemplateSyntax(document.text)) return unrenderedFile(file, error.line, options.kinds);
      const problem = { file: file.path, line: error.line, reason: damageIn(document.text) ?? error.message };
      // A crash leaves zeros where whole documents may have been.
      const text = /\0{16}/.test(document.text) ? undefined : visibleText(document.text);
      input.problems.push(
        isForeign(document) ? { kind: 'skipped', ...problem } : { kind: 'unreadable', ...problem, text },
      );
    }
  }
  return input;
}

/** Reads YAML or JSON text: several documents, JSON streams, Lists, top-level arrays and Templates. */
export function loadFiles(files: Iterable<InputFile>, options: LoadOptions): Input {
  return mergeInputs(Array.from(files, (file) => loadFile(file, options)));
}

export function mergeInputs(inputs: readonly Input[]): Input {
  return {
    manifests: inputs.flatMap(({ manifests }) => manifests),
    problems: inputs.flatMap(({ problems }) => problems),
  };
}

/** `text` is what could be seen of the file, if anything could. */
export function unreadableFile(file: string, reason: string, text: string | undefined, remedy?: string): Input {
  return { manifests: [], problems: [{ kind: 'unreadable', file, line: 1, reason, remedy, text }] };
}

/** No text is given with it, since it may guard any host. */
export const controllerValuesFile = (file: string) =>
  unreadableFile(file, controllerValues, undefined, controllerRemedy);

export function skippedFile(file: string, reason: string): Input {
  return { manifests: [], problems: [{ kind: 'skipped', file, line: 1, reason }] };
}

export const unreadableFiles = ({ problems }: Input) =>
  problems.filter(({ kind }) => kind === 'unreadable').map(({ file }) => file);
