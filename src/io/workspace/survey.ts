// Gives each file that was found its fate: part of something that is deployed, a part by itself, or unread.
// Paths here are absolute.

import { basename, dirname, resolve } from 'node:path';
import { append, lazy, orNothing, unique } from '../../base/collections.ts';
import type { Input } from '../../source/load/load.ts';
import { mergeInputs, skippedFile, unreadableFile } from '../../source/load/load.ts';
import { isHelmRelease } from '../deploy/helm-release.ts';
import { helmfileReleases, holdsHelmfiles, isHelmfile } from '../deploy/helmfile.ts';
import { LooseCharts } from '../deploy/loose-charts.ts';
import { isPipe, lineage, standardInput, Unreadable } from '../files.ts';
import type { Chart } from '../helm/chart.ts';
import { ValuesFiles } from '../helm/values-files.ts';
import type { Kustomization } from '../kustomization.ts';
import { isComponent, sourceFiles } from '../kustomization.ts';
import type { Part, ReleaseTarget } from '../parts.ts';
import { inParallel } from '../programs.ts';
import { componentUsers, joinedText, searchOther, searchUnlisted, unusedComponent } from '../unread-files.ts';
import type { Found } from '../walk.ts';
import { chartMayDeploy, Deployments, isDeployer, mayDeploy } from './deployments.ts';
import type { UnreadPart } from './environments.ts';
import { idleAmong, mayBeIdle } from './idle.ts';
import type { Naming } from './naming.ts';
import type { Reader } from './reader.ts';

/** The nearest folder above a path that is a key of `byFolder` gives the value. */
function nearest<T>(byFolder: ReadonlyMap<string, T>, path: string): T | undefined {
  const folder = dirname(path);
  return byFolder.size === 0 || folder === path ? undefined : (byFolder.get(folder) ?? nearest(byFolder, folder));
}

export class Survey {
  /** The kustomizations that no other includes. */
  private readonly tops: Kustomization[];
  private readonly layerAt: ReadonlyMap<string, Kustomization>;
  private readonly listed: ReadonlySet<string>;
  private readonly chartAt: ReadonlyMap<string, Chart>;
  private readonly values: ValuesFiles;
  private readonly failures: Part[] = [];
  private readonly helmfileSources: string[] = [];

  /** `named` are the paths that were given. */
  constructor(
    private readonly found: Found,
    private readonly named: ReadonlySet<string>,
    private readonly reader: Reader,
  ) {
    const { kustomizations, releases, root, options } = reader;
    const own = unique(found.kustomizations).flatMap((folder) => kustomizations.at(folder) ?? []);
    const closures = new Map(own.map((top) => [top, kustomizations.closure(top)]));
    const included = new Set([...closures.values()].flatMap((layers) => layers.slice(1)));
    // Kustomizations that include each other would otherwise all vanish; kustomize names the cycle.
    const isInCycle = (top: Kustomization) => closures.get(top)?.some(({ bases }) => bases.includes(top.folder));
    this.tops = own.filter((top) => !included.has(top) || isInCycle(top));
    const layers = unique([...closures.values()].flat());
    this.listed = new Set(layers.flatMap(({ files }) => files));
    this.layerAt = new Map(layers.map((layer) => [layer.folder, layer]));
    this.chartAt = new Map(found.charts.map((path) => [path, releases.chartAt(path)]));
    this.values = new ValuesFiles(options.values?.map((path) => resolve(root, path)) ?? []);
  }

  /** The kustomizations, charts and helmfiles that were found, whether or not they gave a part. */
  files(): string[] {
    return [...[...this.layerAt.values()].flatMap(sourceFiles), ...this.chartAt.keys(), ...this.helmfileSources];
  }

  async read(naming: Naming): Promise<{ parts: Part[]; unreadParts: UnreadPart[] }> {
    const { reader, found } = this;
    const { root, options } = reader;
    const deployments = new Deployments(reader, naming);
    const values = options.values?.map((path) => resolve(root, path)) ?? [];
    const loose = new LooseCharts([...this.chartAt.values()], found.files, {
      ...reader.surroundings,
      settings: options.settings,
      values,
    });
    options.onProgress?.('Reading files', found.files.length);
    const plain = found.files
      .filter((path) => !this.isRendered(path) && !this.unlistedBy(path))
      .map((path) => reader.file(path, this.named.has(path)));
    const inEnvironments = (part: Part) =>
      orNothing(naming.chosenFor(part))?.map((name) => reader.fileIn(part, name)) ?? [part];
    const overlaysOf = async (top: Kustomization) => {
      const part = await reader.overlay(top);
      const names = naming.chosenFor(part);
      return names.length > 1
        ? Promise.all(names.map(async (environment) => ({ ...(await reader.overlay(top)), environment })))
        : [part];
    };
    const changeable = (part: Part): Part =>
      part.input.manifests.some((one) => isDeployer(one) || isHelmRelease(one) || one.kind === 'ConfigMap')
        ? { ...part, deployers: [], input: mergeInputs([part.input]) }
        : part;

    // A stream is printed as it is, so what its objects deploy is no part of it.
    const follows = !options.keepsBytes;
    const overlays = this.tops.filter((top) => !isComponent(top));
    const early = new Set(
      overlays.filter((top) => follows && mayDeploy(reader.kustomizations.closure(top).flatMap(({ files }) => files))),
    );
    const earlyCharts = new Set([...this.chartAt.values()].filter((chart) => follows && chartMayDeploy(chart)));
    const files = plain.flatMap(inEnvironments).map(changeable);
    const first = [
      ...(await inParallel([...early], overlaysOf)).flat(),
      ...(await inParallel(
        [...earlyCharts].flatMap((chart) => loose.targetsOf(chart, true)),
        (target) => deployments.release(target),
      )),
    ].map(changeable);
    if (follows) {
      deployments.referred.learn([...files, ...first]);
      await deployments.follow([...files, ...first].filter(({ input }) => input.manifests.some(isDeployer)));
    }
    const isFree = (part: Part) => deployments.claims.isFree(part);
    const unclaimed = overlays.filter((top) => !early.has(top) && !deployments.claims.has(top.folder));
    const waiting = new Map(
      unclaimed.flatMap((top) => {
        const part = follows ? reader.sketched(top) : undefined;
        return part && naming.chosenFor(part).length < 2 && mayBeIdle(part, reader) ? [[top, part] as const] : [];
      }),
    );
    const build = async (tops: readonly Kustomization[]) => (await inParallel(tops, overlaysOf)).flat().map(changeable);
    const later = await build(unclaimed.filter((top) => !waiting.has(top)));
    deployments.referred.learn(later);
    if (follows) await deployments.renderReleases([...files, ...first, ...later].filter(isFree));
    const declared = follows ? await this.helmfiles(plain, deployments) : [];
    const roots = first.filter(isFree);
    deployments.claims.add([...later, ...waiting.values(), ...roots, ...declared]);

    const { targets, unread, others } = this.looseCharts(loose, earlyCharts, deployments, plain);
    const charts = await inParallel(targets, ({ target, otherValues }) => deployments.release(target, otherValues));
    const rendered = [...roots, ...later, ...declared, ...charts, ...deployments.parts];
    const isIdle = idleAmong([...files, ...rendered], options.kinds, options.settings);
    const idle = new Map([...waiting].filter(([, { sketch }]) => isIdle(sketch)));
    rendered.push(...idle.values(), ...(await build([...waiting.keys()].filter((top) => !idle.has(top)))));
    deployments.claims.add(charts);
    const parts = [...files.filter((part) => isFree(part) && !others.has(part.path)), ...rendered, ...this.failures];
    return { parts, unreadParts: this.unreadParts(unread, parts, rendered, deployments) };
  }

  private isRendered(path: string): boolean {
    return (
      this.listed.has(path) ||
      this.values.isGiven(path) ||
      (!this.named.has(path) && !!nearest(this.chartAt, path)?.includes(path))
    );
  }

  private unlistedBy(path: string): Kustomization | undefined {
    return this.named.has(path) ? undefined : this.layerAt.get(dirname(path));
  }

  /** Those that include others come first. One that cannot be read is a blocker, since its values are not known. */
  private async helmfiles(plain: readonly Part[], deployments: Deployments): Promise<Part[]> {
    const candidates = [
      ...plain.flatMap(({ input, files }) => (input.manifests.length === 0 ? files : [])),
      ...this.found.others.flatMap(({ path, isIgnored }) => (!isIgnored && path.endsWith('.gotmpl') ? path : [])),
    ].flatMap((path) => {
      const text = path === standardInput || isPipe(path) ? '' : (joinedText([path]) ?? '');
      return isHelmfile(path, text) ? [{ path, text }] : [];
    });
    const rank = ({ path, text }: { path: string; text: string }) =>
      holdsHelmfiles(text) ? lineage(path).length : Infinity;
    const targets: ReleaseTarget[] = [];
    for (const { path, text } of candidates.toSorted((a, b) => rank(a) - rank(b) || 0)) {
      if (deployments.claims.has(path)) continue;
      const read = await helmfileReleases(path, deployments).catch((error) =>
        error instanceof Unreadable ? error : Promise.reject(error),
      );
      const files = read instanceof Unreadable ? [path] : read.files;
      this.helmfileSources.push(...files);
      deployments.claims.lend(files);
      if (!(read instanceof Unreadable)) targets.push(...read.targets);
      else {
        const [file, remedy] = [
          this.reader.shown(path),
          'Give what helmfile template prints in its place. If it deploys no route, waive this in routeshift.yaml.',
        ];
        this.failures.push({
          form: 'file',
          path: file,
          files,
          input: unreadableFile(file, `a helmfile that cannot be read: ${read.reason}`, text, remedy),
        });
      }
    }
    return inParallel(targets, (target) => deployments.release(target));
  }

  /** The releases of the charts that nothing deploys, and the values files that no release has. */
  private looseCharts(loose: LooseCharts, done: ReadonlySet<Chart>, deployments: Deployments, plain: readonly Part[]) {
    const { values, reader } = this;
    const charts = [...this.chartAt.values()];
    const dependencies = new Set(
      charts.flatMap((chart) =>
        chart
          .file()
          .dependencies.flatMap(({ repository = '' }) =>
            repository.startsWith('file://') ? resolve(chart.folder, repository.slice(7)) : [],
          ),
      ),
    );
    const wanted = charts
      .filter((chart) => !done.has(chart) && !deployments.claims.has(chart.folder))
      .flatMap((chart) => loose.targetsOf(chart).map((target) => ({ chart, target })))
      .filter(
        ({ chart, target }) =>
          !(target.release.isAssumed && dependencies.has(chart.folder) && !this.named.has(chart.folder)),
      );
    const used = new Set(wanted.flatMap(({ target }) => reader.releases.filesOf(target.release)));
    const otherValues = new Map<Chart, string[]>();
    const unread: [path: string, input: Input | undefined][] = [];
    const others = new Set<string>();
    for (const part of plain) {
      const [path = ''] = part.files;
      const chart = this.named.has(path) ? undefined : nearest(this.chartAt, path);
      const isValues = values.isValues(path, part.input, chart?.folder) && (chart || values.isAlternative(path));
      if (!isValues || used.has(path) || deployments.claims.has(path)) continue;
      if (chart && values.mayBeDeployed(path, chart.folder)) append(otherValues, chart, path);
      others.add(part.path);
      unread.push([
        path,
        skippedFile(part.path, 'Helm values that no release has, and that were not given with --values'),
      ]);
    }
    const targets = wanted.map(({ chart, target }) => ({
      target,
      otherValues: target.release.isAssumed || target.environment ? otherValues.get(chart) : undefined,
    }));
    return { targets, unread, others };
  }

  private unreadParts(
    unread: [path: string, input: Input | undefined][],
    parts: readonly Part[],
    rendered: readonly Part[],
    deployments: Deployments,
  ): UnreadPart[] {
    const { found, reader } = this;
    const {
      root,
      options: { kinds },
    } = reader;
    const isLeft = (path: string) => !this.isRendered(path) && !deployments.claims.has(path);
    for (const path of found.files.filter(isLeft)) {
      const layer = this.unlistedBy(path);
      // A kustomization that was refused stands for the files beside it.
      if (layer && !layer.refusal) unread.push([path, searchUnlisted(path, layer, root, kinds)]);
    }
    for (const { path, isIgnored } of found.others)
      if (isLeft(path)) unread.push([path, searchOther(path, isIgnored, root, kinds)]);
    for (const { path, reason } of found.skipped) unread.push([path, skippedFile(reader.shown(path), reason)]);
    for (const { path, reason } of found.unreadable)
      unread.push([path, unreadableFile(reader.shown(path), reason, undefined)]);

    const users = new Map<string, Part[]>();
    for (const part of rendered)
      for (const own of part.layers?.map((layer) => layer.folder) ?? [resolve(root, part.path)])
        append(users, own, part);
    const partAt = (path: string, input: Input, owners = nearest(users, path) ?? []): UnreadPart => ({
      part: { form: 'file', path: reader.shown(path), input, files: [path] },
      owners,
    });
    const includers = lazy(() => componentUsers(parts));
    const components = this.tops
      .filter((top) => isComponent(top) && !deployments.claims.has(top.folder))
      .map((top) => {
        const owners = includers().get(basename(top.folder)) ?? [];
        const files = reader.kustomizations.closure(top).flatMap(sourceFiles);
        return partAt(top.file, unusedComponent(top.file, files, owners.length > 0, root, kinds), owners);
      });
    return [...unread.flatMap(([path, input]) => (input ? [partAt(path, input)] : [])), ...components];
  }
}
