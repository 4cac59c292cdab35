// Finds a chart by its name and version: in the repository, then in `--charts`, then where it is published.

import { existsSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import SemVer from 'semver/classes/semver.js';
import coerce from 'semver/functions/coerce.js';
import satisfies from 'semver/functions/satisfies.js';
import { groupBy, lazy, remember } from '../../base/collections.ts';
import { UsageError, unlessThrown } from '../../base/errors.ts';
import { asObject, type JsonObject, listAt, textAt } from '../../base/json.ts';
import { shellWord } from '../../base/text.ts';
import { parsed } from '../../source/yaml.ts';
import { readText, Unreadable } from '../files.ts';
import type { ChartName } from '../parts.ts';
import type { RenderCache } from '../render-cache.ts';

export interface StoredChart {
  /** A folder, or a `.tgz` file. */
  readonly path: string;
  readonly name: string;
  readonly version: string;
}

export interface Dependency extends ChartName {
  /** The key of its values. */
  readonly key: string;
  readonly entry: JsonObject;
}

function dataIn(path: string): JsonObject {
  const text = existsSync(path) ? (unlessThrown(Unreadable, () => readText(path).text) ?? '') : '';
  // YAML would read the version 1.10 as 1.1.
  return asObject(parsed(text.replace(/^( *(?:- +)?version: +)(\d+\.\d+)(?=\s|$)/gm, '$1"$2"')));
}

export const defaultValues = (folder: string) => dataIn(join(folder, 'values.yaml'));

/** Before Helm 3, dependencies had a file of their own. */
export function chartFile(folder: string): { metadata: JsonObject; dependencies: Dependency[] } {
  const metadata = dataIn(join(folder, 'Chart.yaml'));
  const entries = listAt(metadata.dependencies ?? dataIn(join(folder, 'requirements.yaml')).dependencies).map(asObject);
  const locked = listAt(dataIn(join(folder, 'Chart.lock')).dependencies).map(asObject);
  const dependencies = entries.map((entry) => {
    const [name, range] = [textAt(entry.name) ?? '', textAt(entry.version)];
    const pinned = textAt(locked.find((one) => one.name === name && fits(String(one.version), range))?.version);
    return {
      name,
      version: pinned ?? range,
      repository: textAt(entry.repository),
      key: textAt(entry.alias) ?? name,
      entry,
    };
  });
  return { metadata, dependencies };
}

/** Helm's ranges may have commas: https://github.com/Masterminds/semver#checking-version-constraints */
const fits = (version: string, range = '*') =>
  version === range || satisfies(version, range.replaceAll(',', ' '), { loose: true });

/** The chart at a path, if there is one. `helm package` names an archive after its chart and version. */
export function storedAt(path: string): StoredChart | undefined {
  const [, name, version] = /^(.+?)-(v?\d+\.\d+\.\d+.*)\.tgz$/.exec(basename(path)) ?? [];
  if (name && version) return { path, name, version };
  if (path.endsWith('.tgz')) return { path, name: basename(path, '.tgz'), version: '' };
  if (!existsSync(join(path, 'Chart.yaml'))) return undefined;
  const { metadata } = chartFile(path);
  return { path, name: textAt(metadata.name) ?? basename(path), version: textAt(metadata.version) ?? '' };
}

export function chartsBelow(path: string, depth = 6): StoredChart[] {
  const own = storedAt(path);
  if (own || depth === 0 || !statSync(path, { throwIfNoEntry: false })?.isDirectory()) return own ? [own] : [];
  const names = readdirSync(path).filter((name) => !name.startsWith('.'));
  return names.sort().flatMap((name) => chartsBelow(join(path, name), depth - 1));
}

/** An address may carry a token. */
const withoutToken = (address: string) => address.replace(/\/\/[^/]*@/, '//').replace(/\?.*/, '');

function pullWords({ name, version, repository = '' }: ChartName): string[] {
  const where = repository.startsWith('oci://')
    ? [`${repository.replace(/\/$/, '')}/${name}`]
    : [name, ...(repository ? [`--repo=${repository}`] : [])];
  return ['pull', ...where, ...(version ? [`--version=${version}`] : [])];
}

const zero = new SemVer('0.0.0');

export interface StoreOptions {
  /** The folders of `--charts`, absolute. */
  readonly charts?: readonly string[];
  readonly allowRemote?: boolean;
  readonly untrusted?: boolean;
  readonly cache?: RenderCache;
}

export class ChartStore {
  private readonly pulled = new Map<string, Promise<Buffer>>();
  private readonly tiers = lazy(() => {
    // A wrapper often has the name of the chart that it wraps.
    const isWrapper = ({ path, name }: StoredChart) => chartFile(path).dependencies.some((one) => one.name === name);
    const own = this.inRepository.flatMap((path) => storedAt(path) ?? []).filter((chart) => !isWrapper(chart));
    const given = (this.options.charts ?? []).flatMap((folder) => chartsBelow(folder));
    return [own, given].map((charts) => {
      const newestFirst = charts.toSorted((a, b) => (coerce(b.version) ?? zero).compare(coerce(a.version) ?? zero));
      return groupBy(newestFirst, ({ name }) => name);
    });
  });

  /** @throws UsageError if a folder of `--charts` does not exist. */
  constructor(
    private readonly inRepository: readonly string[],
    private readonly options: StoreOptions,
    private readonly helm: (words: readonly string[]) => Promise<string>,
    private readonly scratch: () => string,
  ) {
    const absent = options.charts?.find((folder) => !existsSync(folder));
    if (absent) throw new UsageError(`--charts ${absent}: no such folder`);
  }

  /**
   * Where the version asked for cannot be had, another with the same major number is given, as `isOther`.
   * @returns the reason, with the command that would settle it, if there is none.
   */
  async find(wanted: ChartName): Promise<(StoredChart & { readonly isOther?: boolean }) | string> {
    const { name, version, repository = '' } = wanted;
    const [own = [], given = []] = this.tiers().map((tier) => tier.get(name) ?? []);
    const exact = [...own, ...given].find((chart) => fits(chart.version, version));
    if (exact) return exact;
    const { allowRemote, untrusted } = this.options;
    const canPull = /^(?:https?|oci):\/\//.test(repository) && /^\w[\w./-]*$/.test(name);
    const title = [name, version].filter(Boolean).join(' ');
    if (canPull && allowRemote && !untrusted) {
      try {
        return await this.pull(wanted);
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
        return `the chart ${title} could not be pulled: ${error.reason.replace(/\w+:\/\/[^\s"]+/g, withoutToken)}`;
      }
    }
    const asked = coerce(version);
    // Before 1.0, each minor version may break the last.
    const isKin = ({ version: held }: StoredChart) =>
      coerce(held)?.major === asked?.major && (asked?.major !== 0 || coerce(held)?.minor === asked.minor);
    const other = asked && given.find(isKin);
    if (other) return { ...other, isOther: true };
    const words = pullWords({ ...wanted, repository: canPull ? withoutToken(repository) : undefined });
    return `the chart ${title} is missing; run helm ${words.map(shellWord).join(' ')} --destination=DIR, and give --charts DIR`;
  }

  private async pull(wanted: ChartName): Promise<StoredChart> {
    const words = pullWords(wanted);
    const bytes = await remember(this.options.cache?.archives ?? this.pulled, words.join(' '), async () => {
      const folder = mkdtempSync(join(this.scratch(), 'pull-'));
      await this.helm([...words, `--destination=${folder}`]);
      return readFileSync(join(folder, readdirSync(folder)[0] ?? ''));
    });
    const name = basename(wanted.name);
    const path = join(mkdtempSync(join(this.scratch(), 'pulled-')), `${name}.tgz`);
    writeFileSync(path, bytes);
    return { path, name, version: wanted.version ?? '' };
  }
}
