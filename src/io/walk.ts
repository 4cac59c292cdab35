// Finds the files, kustomizations and charts under the given paths. Paths here are absolute.

import { type Dirent, existsSync, readdirSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { compareText } from '../base/collections.ts';
import { unlessThrown } from '../base/errors.ts';
import { isManifestByName, isNoManifestByName } from '../source/unread/opaque.ts';
import { isWithin, readText, systemReason, Unreadable } from './files.ts';
import { readStamp } from './generated.ts';
import { IgnoreRules } from './gitignore.ts';

export const kustomizationNames = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];
/** What `--beside` adds is in this folder. It builds on the rest, so it is read only if it is named. */
export const besideFolder = 'routeshift-beside';
export const settingsFileName = 'routeshift.yaml';

export const manifestExtension = /\.(?:ya?ml|json|jsonl|ndjson)$/i;
export const isManifest = (path: string) => manifestExtension.test(path);

/** A file of that name with objects in it is a manifest like any other. */
function isSettings(path: string): boolean {
  try {
    return basename(path) === settingsFileName && !/^[ {-]{0,40}"?apiVersion"?:/m.test(readText(path).text);
  } catch {
    return false;
  }
}

/** The kustomization that `--out` writes only lists the files beside it, which say more than it would build to. */
function isIndexOfOutput(folder: string): boolean {
  const stamp = readStamp(unlessThrown(Unreadable, () => readText(join(folder, 'kustomization.yaml')).text) ?? '');
  return stamp?.details.isIndex === true && !stamp.isEdited;
}

/** What builds and package managers make, and a checkout therefore lacks. */
const madeLocally = /(?:^|[/\\])(?:s?bin|build|dist|target|node_modules|\.?venv|nix|bazel-[^/\\]*)(?:[/\\]|$)/;

/** Whether a link to nothing may stand for manifests that this checkout lacks. */
function mayLeadToManifests(link: string, paths: readonly string[], rules: IgnoreRules): boolean {
  if (isManifestByName(link)) return true;
  const written = readlinkSync(link);
  const target = resolve(dirname(link), written);
  // What was renamed or deleted within the paths hides nothing.
  const isWithinPaths = existsSync(dirname(target)) && paths.some((path) => isWithin(path, target));
  if (isWithinPaths && !rules.ignores(target, true)) return false;
  // A folder's name has no extension, nor a capital as `Makefile` has.
  const isFile = [link, target].some((path) => /^[.A-Z]|\.(?!d$|com$|io$|net$|org$)[a-z]\w*$/.test(basename(path)));
  return !isFile && !isNoManifestByName(link) && !madeLocally.test(`${basename(link)}/${written}`);
}

/** What Helm reads in a chart's folder: https://helm.sh/docs/topics/charts/#the-chart-file-structure */
const chartParts = /^(?:templates|charts|crds|(?:Chart|requirements)\.(?:yaml|lock)|values\.(?:yaml|schema\.json))$/;
/** Where package managers put what they download. */
const packageFolders = ['node_modules', 'site-packages', '.terraform', '.terragrunt-cache'];

export interface Found {
  /** The manifests. */
  readonly files: string[];
  /** The folders that hold one. */
  readonly kustomizations: string[];
  readonly charts: string[];
  /** Files of other types, and those that git ignores. */
  readonly others: { readonly path: string; readonly isIgnored: boolean }[];
  readonly skipped: { readonly path: string; readonly reason: string }[];
  readonly unreadable: { readonly path: string; readonly reason: string }[];
}

export interface WalkOptions {
  /** No symbolic link is followed out of this folder, and no .gitignore above it counts. */
  readonly confinedTo?: string;
  readonly exclude?: readonly string[];
}

export function leavesTree(path: string, tree: string | undefined): boolean {
  return tree !== undefined && !isWithin(realpathSync.native(tree), realpathSync.native(path));
}

export function walk(paths: readonly string[], { confinedTo, exclude = [] }: WalkOptions = {}): Found {
  const found: Found = { files: [], kustomizations: [], charts: [], others: [], skipped: [], unreadable: [] };
  const seen = new Set<string>();
  const isNew = (key: string) => seen.size < seen.add(key).size;
  const others = new Map<string, Found['others'][number]>();
  const links: [string, IgnoreRules][] = [];
  const attempt = (path: string, isIgnored: boolean, read: () => void) => {
    try {
      read();
    } catch (error) {
      // Such as the data of a local database, which belongs to another user.
      if (isIgnored) found.skipped.push({ path, reason: `git ignores it; ${systemReason(error)}` });
      else found.unreadable.push({ path, reason: systemReason(error) });
    }
  };

  const visitFile = (path: string, real: string, isIgnored: boolean): void => {
    if (isManifest(path) && !isIgnored) {
      if (isNew(real)) found.files.push(path);
    } else if (!others.has(real)) others.set(real, { path, isIgnored });
  };

  const visitFolder = (folder: string, real: string, above: IgnoreRules, isIgnored: boolean): void => {
    if (seen.has(real) || !isNew(isIgnored ? `ignored ${real}` : real)) return;
    const entries: Dirent[] = readdirSync(folder, { withFileTypes: true }).sort((a, b) => compareText(a.name, b.name));
    if (entries.length === 0 && above.isSubmodule(folder))
      found.unreadable.push({ path: folder, reason: 'an empty submodule; run git submodule update --init' });
    const holds = (names: readonly string[]) => !isIgnored && entries.some(({ name }) => names.includes(name));
    const isChart = holds(['Chart.yaml']);
    if (isChart) found.charts.push(folder);
    if (holds(kustomizationNames) && !isIndexOfOutput(folder)) found.kustomizations.push(folder);
    const rules = above.inside(folder);
    for (const entry of entries) {
      const { name } = entry;
      const path = join(folder, name);
      const isKnown =
        name === '.git' ||
        name === besideFolder ||
        (!isIgnored && kustomizationNames.includes(name)) ||
        isSettings(path);
      if (isKnown || exclude.includes(path) || (isChart && chartParts.test(name))) continue;
      // Users are told to keep these out of git, and one may hold a route with its key.
      const isKeyFile = !isIgnored && name.endsWith('.secret.yaml');
      const ignores = !isKeyFile && rules.ignores(path, entry.isDirectory());
      if (packageFolders.includes(name) && !rules.tracks(path))
        found.skipped.push({ path, reason: 'downloaded packages' });
      else if (entry.isSymbolicLink()) links.push([path, rules]);
      else if (entry.isDirectory()) attempt(path, ignores, () => visitFolder(path, join(real, name), rules, ignores));
      else if (entry.isFile()) visitFile(path, join(real, name), ignores);
    }
  };

  const refuseLink = (path: string) =>
    found.unreadable.push({ path, reason: 'a link that leads out of the repository' });

  const visitLink = (path: string, rules: IgnoreRules): void => {
    const isIgnored = rules.ignores(path, false);
    if (!existsSync(path) && !isManifest(path)) {
      const mayHide = !isIgnored && !rules.ignores(path, true) && mayLeadToManifests(path, paths, rules);
      return void (mayHide ? found.unreadable : found.skipped).push({ path, reason: 'a link to nothing' });
    }
    attempt(path, isIgnored, () => {
      const stats = statSync(path);
      if (leavesTree(path, confinedTo)) {
        if (stats.isDirectory() || isManifest(path)) refuseLink(path);
      } else if (stats.isFile()) visitFile(path, realpathSync(path), isIgnored);
      else if (!stats.isDirectory()) return;
      // Build tools such as Bazel and Nix leave these, and they lead to whole trees outside the repository.
      else if (isIgnored) found.skipped.push({ path, reason: 'a link to a folder, which git ignores' });
      else visitFolder(path, realpathSync(path), rules, false);
    });
  };

  for (const path of paths) {
    const stats = statSync(path);
    if (leavesTree(path, confinedTo)) refuseLink(path);
    else if (stats.isDirectory()) visitFolder(path, realpathSync(path), IgnoreRules.above(path, confinedTo), false);
    else if (kustomizationNames.includes(basename(path))) found.kustomizations.push(dirname(path));
    else if (basename(path) === 'Chart.yaml') found.charts.push(dirname(path));
    else if (!stats.isFile() || isNew(realpathSync(path))) found.files.push(path);
  }
  // Links come last, so that a file is known by its own name.
  for (const [path, rules] of links) visitLink(path, rules);
  for (const [real, other] of others) if (!seen.has(real)) found.others.push(other);
  return found;
}
