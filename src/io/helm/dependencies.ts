// Gives Helm a chart with its dependencies in place, as `helm dependency build` would, without touching the repository.

import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { lazy, remember, unique, uniqueBy } from '../../base/collections.ts';
import { type JsonObject, merged, textAt } from '../../base/json.ts';
import { limits } from '../../base/limits.ts';
import { isWithin, shownPath, Unreadable } from '../files.ts';
import { leavesTree } from '../walk.ts';
import {
  type ChartStore,
  chartFile,
  chartsBelow,
  type Dependency,
  defaultValues,
  type StoredChart,
  storedAt,
} from './store.ts';

export interface Assembled {
  /** What Helm is given. A copy is made only when Helm has to run. */
  readonly path: () => string;
  /** It has all its dependencies, and needs no copy. */
  readonly isWhole: boolean;
  /** The charts that it was put together from, itself first. */
  readonly sources: readonly string[];
  /** The dependencies that were left out. `keys` lead to their values. */
  readonly missing: readonly { readonly dependency: Dependency; readonly keys: string[]; readonly reason: string }[];
  readonly standIns: readonly StandIn[];
}

export interface StandIn {
  /** Such as `web 1.2.0 in place of 1.3.0`. */
  readonly detail: string;
  /** For a dependency: `keys` lead to its values, and `defaults` are those of the charts above it. */
  readonly as?: { readonly dependency: Dependency; readonly keys: string[]; readonly defaults: JsonObject };
}

interface Resolved {
  readonly dependency: Dependency;
  /** The chart, or why there is none. */
  readonly found: Awaited<ReturnType<ChartStore['find']>>;
  readonly inner: Assembled | undefined;
  /** Its copy in `charts/`, and whether that can stay as it is. */
  readonly held: StoredChart | undefined;
  readonly isInPlace: boolean;
}

export const standIn = (found: StoredChart, wanted: string | undefined) =>
  `${found.name} ${found.version} in place of ${wanted}`;

export class Assembler {
  private readonly assembled = new Map<string, Promise<Assembled>>();

  /** With `confinedTo`, no link in a chart is followed out of that folder. */
  constructor(
    private readonly store: ChartStore,
    private readonly scratch: () => string,
    private readonly confinedTo?: string,
  ) {}

  /** @throws Unreadable */
  of(path: string): Promise<Assembled> {
    return remember(this.assembled, path, () => this.assemble(path, []));
  }

  private async assemble(path: string, above: readonly string[]): Promise<Assembled> {
    const whole = { path: () => path, isWhole: true, sources: [path], missing: [], standIns: [] };
    if (!statSync(path).isDirectory()) return whole;
    if (above.includes(path) || above.length > limits.deploymentDepth)
      throw new Unreadable(path, `the chart ${basename(path)} depends on itself`);
    if (this.confinedTo) this.checkLinks(path, this.confinedTo);
    const { metadata, dependencies } = chartFile(path);
    const vendored = existsSync(join(path, 'charts')) ? chartsBelow(join(path, 'charts'), 1) : [];
    const all = await Promise.all(
      dependencies.map(async (dependency): Promise<Resolved> => {
        const held = vendored.find(({ name }) => name === dependency.name);
        const found = held ?? (await this.find(dependency, path));
        const inner = typeof found === 'string' ? undefined : await this.assemble(found.path, [...above, path]);
        return { dependency, found, inner, isInPlace: !!held && !!inner?.isWhole, held };
      }),
    );
    if (all.every(({ isInPlace }) => isInPlace)) return whole;

    const defaults = lazy(() => defaultValues(path));
    return {
      path: lazy(() => this.copyWith(path, metadata, all)),
      isWhole: false,
      sources: unique([path, ...all.flatMap(({ inner }) => inner?.sources ?? [])]),
      missing: all.flatMap(({ dependency, found, inner }) =>
        typeof found === 'string'
          ? [{ dependency, keys: [dependency.key], reason: found }]
          : (inner?.missing ?? []).map((one) => ({ ...one, keys: [dependency.key, ...one.keys] })),
      ),
      standIns: all.flatMap(({ dependency, found, inner }): StandIn[] => {
        const { key } = dependency;
        const isOther = typeof found !== 'string' && 'isOther' in found;
        const own = isOther
          ? [{ detail: standIn(found, dependency.version), as: { dependency, keys: [key], defaults: defaults() } }]
          : [];
        const below = (inner?.standIns ?? []).map(({ detail, as }) => ({
          detail,
          as: as && { ...as, keys: [key, ...as.keys], defaults: merged({ [key]: as.defaults }, defaults()) },
        }));
        return [...own, ...below];
      }),
    };
  }

  private copyWith(path: string, metadata: JsonObject, all: readonly Resolved[]): string {
    const copy = join(mkdtempSync(join(this.scratch(), 'chart-')), basename(path));
    const replaced = new Set(all.flatMap(({ held, isInPlace }) => (held && !isInPlace ? held.path : [])));
    const filter = (from: string) => basename(from) !== '.git' && !replaced.has(from) && existsSync(from);
    cpSync(path, copy, { recursive: true, dereference: true, filter });
    mkdirSync(join(copy, 'charts'), { recursive: true });
    const added = all.flatMap(({ found, inner, isInPlace }) =>
      inner && !isInPlace && typeof found !== 'string'
        ? [{ from: inner.path(), key: `${found.name} ${found.version}` }]
        : [],
    );
    for (const [index, { from }] of uniqueBy(added, ({ key }) => key).entries())
      cpSync(from, join(copy, 'charts', `${index}-${basename(from)}`), {
        recursive: true,
        dereference: true,
        filter: existsSync,
      });
    const entries = all.flatMap(({ dependency: { entry }, found }) =>
      typeof found === 'string' ? [] : [{ ...entry, version: 'isOther' in found ? found.version : entry.version }],
    );
    for (const name of ['Chart.yaml', 'Chart.lock', 'requirements.yaml', 'requirements.lock'])
      rmSync(join(copy, name), { force: true });
    const asText = { version: textAt(metadata.version), appVersion: textAt(metadata.appVersion) };
    writeFileSync(
      join(copy, 'Chart.yaml'),
      JSON.stringify({ ...metadata, ...asText, apiVersion: 'v2', dependencies: entries }),
    );
    return copy;
  }

  private async find(dependency: Dependency, from: string): ReturnType<ChartStore['find']> {
    const [, local] = /^file:\/\/(.*)/.exec(dependency.repository ?? '') ?? [];
    const chart = local === undefined ? undefined : storedAt(resolve(from, local));
    const isAllowed =
      chart && existsSync(chart.path) && !(this.isConfined(from) && leavesTree(chart.path, this.confinedTo));
    return isAllowed ? chart : this.store.find(dependency);
  }

  private isConfined(path: string): boolean {
    return this.confinedTo !== undefined && isWithin(this.confinedTo, path);
  }

  private checkLinks(chart: string, tree: string, folder = chart): void {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      // A linked folder could hold further links.
      const isRefused = () =>
        !existsSync(path) || leavesTree(path, this.isConfined(chart) ? tree : chart) || !statSync(path).isFile();
      if (entry.isSymbolicLink() && isRefused())
        throw new Unreadable(path, `${shownPath(tree, path)} is a link that is not followed in untrusted input`);
      if (entry.isDirectory()) this.checkLinks(chart, tree, path);
    }
  }
}
