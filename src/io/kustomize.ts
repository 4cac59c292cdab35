// Builds overlays, and leads each rendered object back to the place where it is written.

import { mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join, parse, resolve } from 'node:path';
import { groupBy, remember } from '../base/collections.ts';
import { asObject, type JsonObject, listAt } from '../base/json.ts';
import type { Kinds } from '../source/kinds.ts';
import { type Input, loadFiles } from '../source/load/load.ts';
import { type Manifest, renderedAt } from '../source/manifest.ts';
import { valuesIn } from '../source/yaml.ts';
import { relativePath, Unreadable } from './files.ts';
import type { Kustomization } from './kustomization.ts';
import type { Command } from './programs.ts';
import { outputOf } from './programs.ts';
import type { Renders } from './render-cache.ts';

const originKey = 'config.kubernetes.io/origin';
const fewFiles = 50;

export interface Built {
  readonly manifest: Manifest;
  /** The absolute path of the local file that it came from. */
  readonly origin: string | undefined;
  /** A patch that sets all of an object's annotations takes kustomize's note of its origin with them. */
  readonly hasLostOrigin: boolean;
}

function withoutOrigin(body: JsonObject): { body: JsonObject; origin: JsonObject } {
  const { annotations, ...metadata } = asObject(body.metadata);
  const { [originKey]: note, ...others } = asObject(annotations);
  const [origin] = typeof note === 'string' ? valuesIn(originKey, note) : [];
  if (Object.keys(others).length > 0) metadata.annotations = others;
  return { body: { ...body, metadata }, origin: asObject(origin) };
}

export interface Build {
  /** A kustomization's folder, or one file. */
  readonly path: string;
  /** Fields for a kustomization around it. Its `components` are absolute. */
  readonly edits?: JsonObject;
  /** Lets a kustomization name files outside its folder, as Flux does. */
  readonly isUnrestricted?: boolean;
  /** All that it is made from. */
  readonly files: readonly string[];
  /** Files that kustomize is given in place of those on disk, or besides them. */
  readonly substitutes?: ReadonlyMap<string, string>;
}

export interface BuildOptions {
  readonly kinds: Kinds;
  readonly seconds: number;
  readonly renders: Renders;
  readonly scratch: () => string;
}

/** Where an absolute path is in a copy of the file system below `stage`. */
export const stagedAt = (stage: string, path: string) => join(stage, path.slice(parse(path).root.length));

async function runKustomize(build: Build, shownAs: string, { scratch, seconds }: BuildOptions) {
  const { path, edits = {}, files, substitutes, isUnrestricted } = build;
  const stage = substitutes?.size ? mkdtempSync(join(scratch(), 'stage-')) : undefined;
  const located = (own: string) => (stage ? stagedAt(stage, own) : realpathSync(own));
  for (const file of stage ? new Set([...files, ...(substitutes?.keys() ?? [])]) : []) {
    mkdirSync(dirname(located(file)), { recursive: true });
    writeFileSync(located(file), substitutes?.get(file) ?? readFileSync(file));
  }
  // Only a kustomization can ask for origins, so one is wrapped around the user's.
  const wrapper = mkdtempSync(join(scratch(), 'build-'));
  const real = located(path);
  const components = listAt(edits.components).map((folder) => relativePath(wrapper, located(String(folder))));
  const wrapping = {
    ...edits,
    resources: [relativePath(wrapper, real)],
    components,
    buildMetadata: ['originAnnotations'],
  };
  writeFileSync(join(wrapper, 'kustomization.yaml'), JSON.stringify(wrapping));
  const words = [wrapper, ...(isUnrestricted ? ['--load-restrictor=LoadRestrictionsNone'] : [])];
  const commands: Command[] = [
    ['kustomize', 'build', ...words],
    ['kubectl', 'kustomize', ...words],
    ['oc', 'kustomize', ...words],
  ];
  // A small build spends a tenth of its time collecting a heap of a few megabytes: https://go.dev/doc/gc-guide#GOGC
  const env = files.length < fewFiles ? { GOGC: process.env.GOGC ?? '400' } : {};
  const text = await outputOf(shownAs, commands, { env, seconds }).catch((error) => {
    if (!(error instanceof Unreadable)) throw error;
    // The folder may be a temporary copy of a git revision.
    const reason = error.reason.replaceAll(`${real}/`, '').replaceAll(real, '.').replaceAll(wrapper, '.');
    throw new Unreadable(shownAs, stage ? reason.replaceAll(stage, '') : reason);
  });
  return { text, wrapper, real };
}

/**
 * Each overlay gets a process of its own. One build of many is not the same: their name references and `vars` would mix.
 * Plugins are off, as they are by default.
 * @throws Unreadable for `shownAs`.
 */
export async function buildOverlay(
  build: Build,
  shownAs: string,
  options: BuildOptions,
): Promise<{ built: Built[]; problems: Input['problems']; text: string }> {
  const { path, edits, files, substitutes = [], isUnrestricted } = build;
  const components = listAt(edits?.components).map((folder) => relativePath(path, String(folder)));
  const details = [shownAs, { ...edits, components }, isUnrestricted, [...new Map(substitutes).values()]];
  const { text, wrapper, real } = await options.renders.of(files, details, () => runKustomize(build, shownAs, options));
  const { manifests, problems } = loadFiles([{ path: shownAs, text }], options);
  const built = manifests.map((manifest) => {
    const { body, origin } = withoutOrigin(manifest.body);
    const isLocal = typeof origin.path === 'string' && !origin.repo;
    return {
      manifest: { ...manifest, body, place: renderedAt(shownAs) },
      origin: isLocal ? resolve(path, relativePath(real, resolve(wrapper, String(origin.path)))) : undefined,
      hasLostOrigin: !origin.path && !origin.repo && !JSON.stringify(origin).includes('Generator"'),
    };
  });
  return { built, problems: problems.map((problem) => ({ ...problem, line: 1 })), text };
}

/** What kustomize prints when nobody asks for origins. */
export function withoutOrigins(text: string): string {
  return text.replace(/^ {2}annotations:\n((?: {4}.*\n|\n)+)/gm, (block, entries: string) => {
    const others = entries.replace(/^ {4}config\.kubernetes\.io\/origin: \|\n(?: {6}.*\n)+/m, '');
    return others && block.replace(entries, () => others);
  });
}

/** By kind, and by kind and name. */
type Index = ReadonlyMap<string, Manifest[]>;

export const indexByName = (manifests: readonly Manifest[]): Index =>
  new Map([
    ...groupBy(manifests, (written) => written.kind),
    ...groupBy(manifests, (written) => `${written.kind}/${written.name}`),
  ]);

export function closest({ kind, name, namespace }: Manifest, index: Index): Manifest | undefined {
  const ofKind = index.get(kind) ?? [];
  // An overlay may put text before and after a name.
  const named =
    index.get(`${kind}/${name}`) ??
    ofKind.filter((written) => name.includes(written.name)).sort((a, b) => b.name.length - a.name.length);
  return (
    named.find((written) => written.name === named[0]?.name && written.namespace === namespace) ??
    named[0] ??
    (ofKind.length === 1 ? ofKind[0] : undefined)
  );
}

function resourceFiles({ folder, body, files }: Kustomization): string[] {
  const listed = new Set(listAt(body.resources).map((entry) => resolve(folder, String(entry))));
  return files.filter((file) => listed.has(file));
}

/** Finds the written object that a rendered one was made from. */
export class WrittenObjects {
  private readonly indexes = new Map<unknown, Index>();

  constructor(private readonly load: (path: string) => Input) {}

  /** `layers` are those of the overlay that rendered it. */
  of({ manifest, origin, hasLostOrigin }: Built, layers: readonly Kustomization[]): Manifest | undefined {
    const index = hasLostOrigin
      ? this.indexOf(layers, () => layers.flatMap(resourceFiles))
      : origin && this.indexOf(origin, () => [origin]);
    return index ? closest(manifest, index) : undefined;
  }

  private indexOf(key: unknown, files: () => string[]): Index {
    return remember(this.indexes, key, () => indexByName(files().flatMap((file) => this.load(file).manifests)));
  }
}
