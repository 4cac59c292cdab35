// From paths to the objects of each environment.
import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { UsageError } from '../errors.ts';
import { type Input, loadFiles, problemWith } from '../manifests/load.ts';
import type { Manifest, Place } from '../manifests/manifest.ts';
import type { CommonSettings } from '../settings/common.ts';
import { type Environment, groupEnvironments, type Part, secretsBeside, sharedFolderIn } from './environments.ts';
import { isWithin, readText, relativePath, shownPath, Unreadable } from './files.ts';
import { readStamp } from './generated.ts';
import { type ChartOptions, renderChart } from './helm.ts';
import { type Kustomization, Kustomizations } from './kustomization.ts';
import { buildOverlay, WrittenObjects } from './kustomize.ts';
import { inParallel, withScratch } from './programs.ts';
import { HeapBudget } from './size.ts';
import { standardInput } from './standard-input.ts';
import { walk } from './walk.ts';

export interface ReadOptions extends Omit<ChartOptions, 'namespace' | 'releases'> {
  /** What paths, given and reported, are relative to. The current folder by default. */
  readonly root?: string;
  /** The files come from a stranger: nothing outside `root` is read, and nothing is fetched or run for them. */
  readonly untrusted?: boolean;
  /** Lets kustomize download remote bases, unless the input is untrusted. */
  readonly allowRemote?: boolean;
  readonly settings?: Partial<Pick<CommonSettings, 'parameters' | 'environments' | 'namespace' | 'releases'>>;
  /** Files and folders to leave out, such as the run's own output. */
  readonly exclude?: readonly string[];
  /** Also read what an in-place conversion of these paths has put beside them. */
  readonly withShared?: boolean;
  /** Parses plain files, for a caller that has seen some of them before. */
  readonly load?: typeof loadFiles;
  /** An overlay that the caller has had rendered before, from the same files. It is then not in `written`. */
  readonly rendered?: (path: string, layers: readonly Kustomization[]) => Input | undefined;
  readonly onProgress?: (stage: string, size?: number) => void;
}

export interface Workspace {
  /** By name; there is at least one. */
  readonly environments: readonly Environment[];
  /** Absolute, as are `paths` and `folder`. */
  readonly root: string;
  /** The given files and folders. */
  readonly paths: readonly string[];
  /** The innermost folder that holds all the given paths. */
  readonly folder: string;
  /** For the place of an object that kustomize rendered, the object as it is written there. */
  readonly written: ReadonlyMap<Place, Manifest>;
}

function commonFolder(paths: readonly string[], root: string): string {
  const folders = paths.map((path) => (statSync(path).isDirectory() ? path : dirname(path)));
  return folders.reduce((held, folder) => {
    let common = held;
    while (!isWithin(common, folder) && dirname(common) !== common) common = dirname(common);
    return common;
  }, folders[0] ?? root);
}

function asProblem(error: unknown): Input {
  if (!(error instanceof Unreadable)) throw error;
  return problemWith(error.file, error.reason);
}

class Reader {
  readonly written = new Map<Place, Manifest>();
  private readonly writtenObjects = new WrittenObjects((path) => this.file(path).input);
  private readonly budget = new HeapBudget();

  constructor(
    private readonly root: string,
    private readonly options: ReadOptions,
  ) {}

  shown(path: string): string {
    return path === standardInput ? path : shownPath(this.root, path);
  }

  file(file: string): Part {
    const path = this.shown(file);
    try {
      const read = readText(path, this.root);
      const refusal = this.budget.add(read);
      if (refusal) throw new UsageError(`${path}: with this file, the input is ${refusal}`);
      const input = (this.options.load ?? loadFiles)([read], this.options.settings?.parameters);
      return { form: 'file', path, environment: readStamp(read.text)?.environment, input };
    } catch (error) {
      return { form: 'file', path, input: asProblem(error) };
    }
  }

  async overlay(top: Kustomization, layers: readonly Kustomization[], scratch: string): Promise<Part> {
    const render = async (): Promise<Input> => {
      const { untrusted, allowRemote } = this.options;
      for (const { file, refusal, remote } of layers) {
        if (refusal) throw new Unreadable(this.shown(file), refusal);
        if (remote === undefined || (allowRemote && !untrusted)) continue;
        const remedy = untrusted ? 'which is not done for untrusted input' : 'which takes --allow-remote';
        // A URL may carry a token.
        throw new Unreadable(this.shown(file), `it would download ${remote.replace(/[^/]*@|\?.*/g, '')}, ${remedy}`);
      }
      this.options.onProgress?.(`Rendering ${this.shown(top.folder)}`);
      const { built, problems } = await buildOverlay(top.folder, this.shown(top.file), scratch);
      const manifests = built.map((item) => {
        const written = this.writtenObjects.of(item, layers);
        if (written) this.written.set(written.place, written);
        return written ? { ...item.manifest, place: written.place } : item.manifest;
      });
      return { manifests, problems };
    };
    const path = this.shown(top.folder);
    const input = this.options.rendered?.(path, layers) ?? (await render().catch(asProblem));
    return { form: 'overlay', path, layers, input };
  }

  async chart(folder: string, scratch: string): Promise<Part> {
    const options = { ...this.options, ...this.options.settings };
    return {
      form: 'chart',
      path: this.shown(folder),
      input: await renderChart(folder, this.root, scratch, options).catch(asProblem),
    };
  }
}

/**
 * Reads files, folders, overlays, charts and standard input. What cannot be read is a problem of its environment.
 * @throws UsageError if a path does not exist.
 */
export async function readWorkspace(paths: readonly string[], options: ReadOptions = {}): Promise<Workspace> {
  const root = resolve(options.root ?? '.');
  const onDisk = paths.filter((path) => path !== standardInput).map((path) => resolve(root, path));
  const reader = new Reader(root, options);
  const absent = onDisk.find((path) => !existsSync(path));
  if (absent !== undefined) throw new UsageError(`${reader.shown(absent)}: no such file or folder`);
  const confinedTo = options.untrusted ? root : undefined;
  const folder = commonFolder(onDisk, root);
  const beside = options.withShared
    ? [sharedFolderIn(folder), ...onDisk.map(secretsBeside)].filter((path) => existsSync(path))
    : [];
  const found = walk([...onDisk, ...beside], {
    confinedTo,
    exclude: options.exclude?.map((path) => resolve(root, path)),
  });

  const kustomizations = new Kustomizations(confinedTo);
  const closures = new Map(
    [...new Set(found.kustomizations)]
      .flatMap((folder) => kustomizations.at(folder) ?? [])
      .map((top) => [top, kustomizations.closure(top)]),
  );
  const included = new Set([...closures.values()].flatMap((layers) => layers.slice(1)));
  // Kustomizations that include each other would otherwise all vanish; kustomize names the cycle.
  const isInCycle = (top: Kustomization) => closures.get(top)?.some(({ bases }) => bases.includes(top.folder));
  const tops = [...closures].filter(([top]) => !included.has(top) || isInCycle(top));
  const layers = new Set([...closures.values()].flat());
  const used = new Set([...layers].flatMap(({ files }) => files));
  const layerFolders = new Set([...layers].map(({ folder }) => folder));
  const named = new Set(onDisk);

  const leftOut = (path: string, reason: string, kind?: 'skipped'): Part => ({
    form: 'file',
    path: reader.shown(path),
    input: problemWith(reader.shown(path), reason, kind),
  });
  const files = [
    ...found.files.filter((path) => !used.has(path)),
    ...(paths.includes(standardInput) ? [standardInput] : []),
  ];
  options.onProgress?.('Reading files', files.length);
  const plain = files.map((path) =>
    layerFolders.has(dirname(path)) && !named.has(path)
      ? leftOut(path, 'the kustomization beside it does not list it', 'skipped')
      : reader.file(path),
  );
  const components = tops.filter(([{ body }]) => body.kind === 'Component');
  const renders = [
    ...tops
      .filter(([{ body }]) => body.kind !== 'Component')
      .map(
        ([top, all]) =>
          (scratch: string) =>
            reader.overlay(top, all, scratch),
      ),
    ...found.charts.map((chart) => (scratch: string) => reader.chart(chart, scratch)),
  ];
  const parts = [
    ...plain,
    ...found.unreadable.map(({ path, reason }) => leftOut(path, reason)),
    ...components.map(([{ file }]) => leftOut(file, 'a component that no overlay includes', 'skipped')),
    ...(renders.length > 0 ? await withScratch((scratch) => inParallel(renders, (render) => render(scratch))) : []),
  ];

  const top = isWithin(root, folder) ? root : resolve(folder, '../..');
  const locate = ({ path }: Part) => ({
    below: relativePath(folder, resolve(root, path)),
    full: relativePath(top, resolve(root, path)),
  });
  const environments = groupEnvironments(parts, { chosen: options.settings?.environments ?? {}, locate });
  return { environments, root, paths: onDisk, folder, written: reader.written };
}
