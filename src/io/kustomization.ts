// What each kustomization names, found without running anything. Paths here are absolute.

import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { remember, unique } from '../base/collections.ts';
import { asObject, isObject, type Json, type JsonObject } from '../base/json.ts';
import { valuesIn, YamlError } from '../source/yaml.ts';
import { readText, Unreadable } from './files.ts';
import { isManifest, kustomizationNames, leavesTree } from './walk.ts';

export interface Kustomization {
  readonly folder: string;
  readonly file: string;
  readonly body: JsonObject;
  /** The folders of the kustomizations that it includes. */
  readonly bases: readonly string[];
  /** Every other file that it names: resources, patches, generator inputs. */
  readonly files: readonly string[];
  /** The first thing that it would download. */
  readonly remote?: string;
  /** Why it is not built at all. */
  readonly refusal?: string;
  /** It, or something that it names, could not or may not be opened. */
  readonly isUnseen?: boolean;
}

export const isComponent = ({ body }: Kustomization) => body.kind === 'Component';

/** KSOPS, a generator that decrypts its `files`: https://github.com/viaduct-ai/kustomize-sops */
export const isDecrypter = (plugin: Json | undefined) => isObject(plugin) && plugin.kind === 'ksops';

/** A kustomization that cannot be parsed does not show which files it names, so all beside it count. */
export function sourceFiles({ folder, file, files, refusal }: Kustomization): string[] {
  const entries = refusal ? readdirSync(folder, { withFileTypes: true }) : [];
  const beside = entries.filter((entry) => entry.isFile() && isManifest(entry.name));
  return [file, ...files, ...beside.map(({ name }) => join(folder, name))];
}

function stringsIn(value: Json | undefined): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value ? Object.values(value).flatMap(stringsIn) : [];
}

/** Fields that hold users' own text, where a URL is only a value. */
const dataKeys =
  /^(?:commonAnnotations|commonLabels|labels|annotations|literals|metadata|images|patch|options|generatorOptions)$/;
/** kustomize reads its keys without regard to case, in Unicode's sense. */
const folded = (key: string) => key.toUpperCase().toLowerCase();
const includeKeys = ['resources', 'bases', 'components'];
const pluginKeys = ['generators', 'transformers', 'validators'];
const isRemote = (entry: string) =>
  /^(?:[a-z][a-z0-9+]{1,9}:\/\/|git::|[\w.-]{1,60}@[\w.-]{1,200}[:/]|github\.com[:/])/i.test(entry);

/** The strings that may be paths. A generator's are written `KEY=PATH`. */
function entriesIn(value: Json | undefined, key = ''): string[] {
  if (typeof value === 'string')
    return value.includes('\n') ? [] : [key === 'files' ? value.replace(/^[^=]*=/, '') : value];
  if (Array.isArray(value)) return value.flatMap((item) => entriesIn(item, key));
  return Object.entries(asObject(value)).flatMap(([name, member]) =>
    dataKeys.test(name) ? [] : entriesIn(member, folded(name)),
  );
}

function kindOf(path: string): 'file' | 'folder' | undefined {
  if (!existsSync(path)) return undefined;
  return statSync(path).isDirectory() ? 'folder' : 'file';
}

/** A linked base finds its own bases from where it really is. */
function foldersAmong(paths: readonly string[], from: string): string[] {
  const folders = paths.filter((path) => kindOf(path) === 'folder');
  return unique(folders.map((path) => resolve(from, relative(realpathSync.native(from), realpathSync.native(path)))));
}

export class Kustomizations {
  private readonly byFolder = new Map<string, Kustomization | undefined>();

  /** With `confinedTo`, the files come from a stranger: nothing outside that folder is read, and no plugin is named. */
  constructor(private readonly confinedTo?: string) {}

  at(folder: string): Kustomization | undefined {
    return remember(this.byFolder, folder, () => {
      const file = kustomizationNames.map((name) => join(folder, name)).find((path) => existsSync(path));
      if (file === undefined) return undefined;
      try {
        return this.read(file);
      } catch (error) {
        if (!(error instanceof YamlError || error instanceof Unreadable)) throw error;
        if (error instanceof Unreadable)
          return { folder, file, body: {}, bases: [], files: [], refusal: error.reason, isUnseen: true };
        // It cannot be parsed, so its bases are found in its text. They must not pass for overlays, or be edited.
        const named = Array.from(readText(file).text.matchAll(/\.\.\/[\w./-]+/g), ([path]) => resolve(folder, path));
        const bases = foldersAmong(named, folder).filter((base) => !leavesTree(base, this.confinedTo));
        return { folder, file, body: {}, bases, files: [], refusal: error.message };
      }
    });
  }

  /** A kustomization and all that it includes, the outermost first. */
  closure(top: Kustomization): Kustomization[] {
    const reached = new Set([top]);
    for (const { bases } of reached)
      for (const base of bases.flatMap((folder) => this.at(folder) ?? [])) reached.add(base);
    return [...reached];
  }

  private read(file: string): Kustomization {
    const folder = dirname(file);
    this.confine(file);
    const [value] = valuesIn(file, readText(file).text).filter((document) => document !== null);
    const body = asObject(value);
    const under = (keys: readonly string[]) =>
      Object.entries(body).flatMap(([key, member]) => (keys.includes(folded(key)) ? stringsIn(member) : []));
    const plugins = under(pluginKeys).flatMap((entry): Json[] => {
      const path = resolve(folder, entry);
      if (entry.includes('\n') || entry.startsWith('{')) return valuesIn(file, entry);
      // What a folder of plugin settings builds to cannot be seen from here.
      if (kindOf(path) !== 'file') return [{}];
      this.confine(path);
      return valuesIn(path, readText(path).text);
    });
    const entries = unique(entriesIn([body, plugins])).filter(Boolean);
    const isBuiltIn = (plugin: Json) =>
      plugin === null ||
      (isObject(plugin) && plugin.apiVersion === 'builtin' && !String(plugin.kind).startsWith('Helm'));
    const runsCode =
      under(['helmchartinflationgenerator']).length > 0 ||
      !plugins.every((plugin) => isBuiltIn(plugin) || isDecrypter(plugin));
    if (this.confinedTo && runsCode)
      throw new Unreadable(file, 'it uses a plugin, which is not run on untrusted input');
    const included = under([...includeKeys, ...pluginKeys]).map((entry) => resolve(folder, entry));
    const bases = foldersAmong(included, folder);
    const files = entries.map((entry) => resolve(folder, entry)).filter((path) => kindOf(path) === 'file');
    for (const path of [...bases, ...files]) this.confine(path);
    const withoutHelm = Object.fromEntries(Object.entries(body).filter(([key]) => !folded(key).startsWith('helm')));
    const remote = entriesIn([withoutHelm, plugins]).find(isRemote);
    // kustomize tries to download what it does not find.
    const absent = this.confinedTo && !remote && under(includeKeys).find((entry) => !kindOf(resolve(folder, entry)));
    const refusal = absent ? `${absent} is not in the repository` : undefined;
    return { folder, file, body, bases, files, remote, refusal };
  }

  private confine(path: string): void {
    if (leavesTree(path, this.confinedTo)) throw new Unreadable(path, 'it names a file outside the repository');
  }
}
