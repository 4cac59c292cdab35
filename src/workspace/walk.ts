// Finds the files, kustomizations and charts under the given paths. Paths here are absolute.
import { type Dirent, existsSync, lstatSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { compareText } from '../collections.ts';
import { isWithin, readText, relativePath, systemReason } from './files.ts';

export const kustomizationNames = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];
export const settingsFileName = 'routeshift.yaml';

export const isManifest = (path: string) => /\.(?:ya?ml|json)$/i.test(path) && basename(path) !== settingsFileName;

export interface Found {
  readonly files: string[];
  /** The folders that hold one. */
  readonly kustomizations: string[];
  readonly charts: string[];
  readonly unreadable: { readonly path: string; readonly reason: string }[];
}

export interface WalkOptions {
  /** No symbolic link is followed out of this folder, and no .gitignore above it counts. */
  readonly confinedTo?: string;
  readonly exclude?: readonly string[];
}

type Rules = readonly { readonly folder: string; readonly patterns: Ignore }[];

function withRulesOf(folder: string, rules: Rules): Rules {
  const file = join(folder, '.gitignore');
  // Like git, follow no link to one.
  if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) return rules;
  return [
    { folder, patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(readText(file).text) },
    ...rules,
  ];
}

function isIgnored(path: string, isFolder: boolean, rules: Rules): boolean {
  for (const { folder, patterns } of rules) {
    const { ignored, unignored } = patterns.test(relativePath(folder, path) + (isFolder ? '/' : ''));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The rules of the folders between the top of the repository and this one. */
function inheritedRules(folder: string, top: string | undefined): Rules {
  const above: string[] = [];
  for (let at = folder; at !== top && !existsSync(join(at, '.git')); at = dirname(at)) {
    if (dirname(at) === at) return [];
    above.unshift(dirname(at));
  }
  const rules = above.reduce<Rules>((held, parent) => withRulesOf(parent, held), []);
  // A folder that was asked for by name is read, ignored or not.
  return isIgnored(folder, true, rules) ? [] : rules;
}

export function leavesTree(path: string, tree: string | undefined): boolean {
  return tree !== undefined && !isWithin(realpathSync(tree), realpathSync(path));
}

export function walk(paths: readonly string[], { confinedTo, exclude = [] }: WalkOptions = {}): Found {
  const found: Found = { files: [], kustomizations: [], charts: [], unreadable: [] };
  const seen = new Set<string>();
  const isNew = (real: string) => seen.size < seen.add(real).size;
  const links: [string, Rules][] = [];
  const attempt = (path: string, read: () => void) => {
    try {
      read();
    } catch (error) {
      found.unreadable.push({ path, reason: systemReason(error) });
    }
  };

  const visitFolder = (folder: string, real: string, above: Rules): void => {
    if (!isNew(real)) return;
    const entries: Dirent[] = readdirSync(folder, { withFileTypes: true }).sort((a, b) => compareText(a.name, b.name));
    if (entries.some(({ name }) => name === 'Chart.yaml')) return void found.charts.push(folder);
    if (entries.some(({ name }) => kustomizationNames.includes(name))) found.kustomizations.push(folder);
    const rules = withRulesOf(folder, above);
    for (const entry of entries) {
      const path = join(folder, entry.name);
      const isLeftOut = ['.git', 'node_modules', ...kustomizationNames].includes(entry.name) || exclude.includes(path);
      if (isLeftOut || isIgnored(path, entry.isDirectory(), rules)) continue;
      if (entry.isSymbolicLink()) links.push([path, rules]);
      else if (entry.isDirectory()) attempt(path, () => visitFolder(path, join(real, entry.name), rules));
      else if (entry.isFile() && isManifest(path) && isNew(join(real, entry.name))) found.files.push(path);
    }
  };

  const visitNamed = (path: string, rules?: Rules): void => {
    const stats = statSync(path);
    if (rules && !stats.isDirectory() && !(stats.isFile() && isManifest(path))) return;
    if (leavesTree(path, confinedTo))
      found.unreadable.push({ path, reason: 'a link that leads out of the repository' });
    else if (stats.isDirectory()) visitFolder(path, realpathSync(path), rules ?? inheritedRules(path, confinedTo));
    else if (kustomizationNames.includes(basename(path))) found.kustomizations.push(dirname(path));
    else if (basename(path) === 'Chart.yaml') found.charts.push(dirname(path));
    else if (!stats.isFile() || isNew(realpathSync(path))) found.files.push(path);
  };

  for (const path of paths) visitNamed(path);
  // Links come last, so that a file is known by its own name.
  for (const [path, rules] of links)
    if (isManifest(path) || existsSync(path)) attempt(path, () => visitNamed(path, rules));
  return found;
}
