// From a snapshot to its environments, and to which of their parts a change reaches.

import { lstatSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { remember } from '../../base/collections.ts';
import type { RevisionEnvironment } from '../../engine/review/review.ts';
import { type Input, type InputFile, type LoadOptions, loadFiles, mergeInputs } from '../../source/load/load.ts';
import { lineage, relativePath } from '../files.ts';
import type { Part } from '../parts.ts';
import { RenderCache } from '../render-cache.ts';
import { readWorkspace } from '../workspace/read.ts';
import type { ReadOptions } from '../workspace/reader.ts';
import { ScratchTree } from './scratch-tree.ts';
import type { Snapshot } from './snapshot.ts';

export class RevisionReader {
  private readonly tree: ScratchTree;
  private readonly changedFolders: ReadonlySet<string>;
  private readonly loaded = new Map<string, Map<string, Input>>();
  private readonly cache = new RenderCache();

  constructor(
    scratch: string,
    private readonly paths: readonly string[],
    changed: ReadonlySet<string>,
  ) {
    this.tree = new ScratchTree(scratch);
    this.changedFolders = new Set([...changed].flatMap(lineage));
  }

  /** A path or a values file that the revision lacks is left out. */
  async read(snapshot: Snapshot, options: ReadOptions): Promise<RevisionEnvironment[]> {
    const { root } = this.tree;
    this.tree.layOut(snapshot);
    const exists = (path: string) => !!lstatSync(join(root, path), { throwIfNoEntry: false });
    const { environments } = await readWorkspace(this.paths.filter(exists), {
      ...options,
      root,
      untrusted: true,
      values: options.values?.filter((path) => isAbsolute(path) || snapshot.get(path)?.type === 'file'),
      load: (files, given) => this.load(files, given, options.settings?.values.harmlessKinds),
      cache: this.cache,
      isTouched: (part) => this.isTouched(part),
    });
    return environments.map(({ name, parts }) => ({
      name,
      parts: parts.map((part) => ({
        path: part.path,
        input: this.withoutScratchPaths(part.input),
        isTouched: this.isTouched(part),
        files: this.filesOf(part),
      })),
    }));
  }

  /** A file that both revisions hold is parsed once, unless their settings for it differ. */
  private load(files: Iterable<InputFile>, options: LoadOptions, harmless: readonly string[] | undefined): Input {
    const inputs = Array.from(files, (file) => {
      const key = JSON.stringify([file.path, options.parameters, harmless]);
      const versions = remember(this.loaded, key, () => new Map<string, Input>());
      return remember(versions, file.text, () => loadFiles([file], options));
    });
    return mergeInputs(inputs);
  }

  private reaches(path: string): boolean {
    return this.changedFolders.has(relativePath(this.tree.root, path) || '.');
  }

  private filesOf({ form, input, files, deployers = [] }: Part): string[] {
    const gives =
      input.manifests.length + deployers.length > 0 || input.problems.some(({ kind }) => kind === 'unreadable');
    return form !== 'file' || gives ? files.map((file) => relativePath(this.tree.root, file)) : [];
  }

  /** A kustomization that was refused does not show which files it names. */
  isTouched({ files, layers = [], deployment }: Part): boolean {
    const refused = layers.flatMap(({ folder, refusal }) => (refusal ? folder : []));
    const deployer = deployment ? [resolve(this.tree.root, deployment.holder.place.document.file)] : [];
    return [...files, ...refused, ...deployer].some((path) => this.reaches(path));
  }

  /** kustomize and Helm name files by paths that lead through the scratch folder. */
  private withoutScratchPaths({ manifests, problems }: Input): Input {
    const tail = `${relativePath(join(this.tree.root, '../..'), this.tree.root)}/`;
    const clean = (reason: string) => reason.replace(/[^\s'"]+/g, (word) => word.split(tail).at(-1) ?? word);
    return { manifests, problems: problems.map((problem) => ({ ...problem, reason: clean(problem.reason) })) };
  }
}
