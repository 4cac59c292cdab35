// Reads a release, and finds the routes that other values or another cluster would give its chart.

import { existsSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { remember, unique } from '../../base/collections.ts';
import { unlessThrown } from '../../base/errors.ts';
import type { JsonObject } from '../../base/json.ts';
import { nested, sameData, valueAt } from '../../base/json.ts';
import { Field } from '../../source/field.ts';
import { type Input, mergeInputs, skippedFile, unreadableFile } from '../../source/load/load.ts';
import { toManifest } from '../../source/manifest.ts';
import { mayGuardController } from '../../source/unread/route-signs.ts';
import { hostsInValues, routesIn } from '../../source/unread/routes-in-values.ts';
import { ChartText, Sketch } from '../../source/unread/sketch.ts';
import { unknownValue } from '../../source/variables.ts';
import { printStream, printYaml } from '../../source/yaml.ts';
import { shownPath, Unreadable } from '../files.ts';
import type { BuildOptions } from '../kustomize.ts';
import { buildOverlay, closest, indexByName } from '../kustomize.ts';
import type { Release, Values } from '../parts.ts';
import { filesBelow } from '../render-cache.ts';
import { joinedText } from '../unread-files.ts';
import { Chart } from './chart.ts';
import type { Assembled } from './dependencies.ts';
import type { Helm } from './helm.ts';
import { RenderedObjects } from './rendered.ts';
import { requiredValue } from './required.ts';
import { allValues, isEnabled, standInsUsed, unrenderedRelease } from './unrendered.ts';
import { valuesOfFile } from './values.ts';

export interface ReadRelease {
  /** With stand-ins for the required values that cannot be seen, if it needed any. */
  readonly release?: Release;
  readonly input: Input;
  /** What Helm printed. */
  readonly text?: string;
  /** Why it printed nothing. */
  readonly failure?: string;
  readonly files: readonly string[];
}

export interface ReleaseOptions extends BuildOptions {
  readonly untrusted?: boolean;
  readonly apiVersions?: readonly string[];
}

/** Each stand-in for a required value takes another run of Helm. */
const maxLayers = 40;

/** Workloads and Secrets differ with nearly any values, and hold no route or guard. */
const routingData = ({ manifests }: Input) =>
  manifests.flatMap(({ kind, body }) =>
    kind === 'Secret' || JSON.stringify(body).includes('"containers":') ? [] : [body],
  );

const ifUnreadable = (error: unknown) => (error instanceof Unreadable ? undefined : Promise.reject(error));

export class Releases {
  private readonly charts = new Map<string, Chart>();
  private readonly texts = new Map<string, ChartText | undefined>();
  private readonly objects: RenderedObjects;

  constructor(
    readonly helm: Helm,
    private readonly root: string,
    private readonly options: ReleaseOptions,
  ) {
    this.objects = new RenderedObjects(root, options.kinds);
  }

  chartAt(folder: string): Chart {
    const { kinds, untrusted } = this.options;
    return remember(this.charts, folder, () => new Chart(folder, this.root, kinds, untrusted ? this.root : undefined));
  }

  /** With the chart's own values first, if it is in the repository. */
  layersOf({ chart, values }: Release): Values[] {
    const defaults = 'folder' in chart ? this.chartAt(chart.folder).defaults() : undefined;
    return defaults ? [defaults, ...values] : [...values];
  }

  /** The files and folders that it is made from, as far as they are known before it is rendered. */
  filesOf(release: Release): string[] {
    const { chart, place, values } = release;
    const files = [
      place.document.file,
      ...values.flatMap(({ file, sites }) => [
        ...(file ? [file] : []),
        ...sites.map((site) => site.place.document.file),
      ]),
    ];
    return unique([...files.map((file) => resolve(this.root, file)), ...('folder' in chart ? [chart.folder] : [])]);
  }

  /** What can be told of it without Helm, if all that it is made from can be seen. */
  async sketch(release: Release): Promise<{ sketch: Sketch; files: string[] } | undefined> {
    const { name, namespace, chart, refusal, unseen, afterwards } = release;
    const found = refusal ?? (await this.helm.chartOf(release).catch(ifUnreadable));
    if (typeof found !== 'object' || found.missing.length + unseen.length > 0) return undefined;
    const texts = found.sources.flatMap((path) => remember(this.texts, path, () => this.textOf(path)) ?? []);
    if (texts.length < found.sources.length) return undefined;
    const own = 'folder' in chart ? this.chartAt(chart.folder) : undefined;
    const charts = found.sources.map((path) => ({ name: basename(path) }));
    const values = allValues(this.layersOf(release));
    // A host elsewhere in the values may be a database's, and the route then has none or the chart's own.
    const sections = routesIn(Field.root(toManifest({ values }, release.place)), this.options.kinds, 'release');
    const showsHosts = sections.every(({ shown }) => hostsInValues(shown).length > 0);
    // Where the values have no section for a route, a dependency's templates must show it, as the chart's own do.
    const readsAll = sections.length === 0 && found.sources.every((path) => statSync(path).isDirectory());
    const searched = readsAll ? found.sources.map((path) => this.chartAt(path)) : own ? [own] : [];
    const templates = searched.flatMap((one) => one.routeTemplates().map(({ text }) => text));
    if (!showsHosts || sections.length + templates.length === 0) return undefined;
    const data = printYaml({ name, namespace, charts, afterwards, values });
    return { sketch: new Sketch(data, texts, templates), files: [...this.filesOf(release), ...found.sources] };
  }

  private textOf(chart: string): ChartText | undefined {
    const text = joinedText(statSync(chart).isFile() ? [chart] : filesBelow(chart));
    return text === undefined ? undefined : new ChartText(text, this.options.kinds);
  }

  /** `otherValues` are files beside the chart that may be deployed, and are not among the release's. */
  async read(release: Release, otherValues: readonly string[] = []): Promise<ReadRelease> {
    const own = 'folder' in release.chart ? this.chartAt(release.chart.folder) : undefined;
    const layers = this.layersOf(release);
    const files = this.filesOf(release);
    if (own?.isLibrary) return { input: mergeInputs([]), text: '', files };
    let chart: Assembled | string | undefined;
    try {
      chart = release.refusal ?? (await this.helm.chartOf(release));
      if (typeof chart === 'string') return { input: this.failed(release, chart, own), failure: chart, files };
      const { missing, sources } = chart;
      const standIns = standInsUsed(chart, allValues(layers));
      files.push(...sources);
      const text = await this.helm.template(release, chart);
      const input = await this.load(text, release);
      const lacking = missing
        .filter((one) => isEnabled(one, allValues(layers)))
        .map(({ dependency, keys, reason }) => unrenderedRelease(release, dependency, layers, reason, keys));
      const doubts = standIns.length + release.unseen.length > 0 ? { standIns, unseen: release.unseen } : undefined;
      const manifests = input.manifests.map((manifest) => (doubts ? { ...manifest, renderedWith: doubts } : manifest));
      const unused = own && [
        ...(await this.idleTemplates(release, own, input)),
        ...(await this.unusedValues(release, own, input, otherValues)),
      ];
      return {
        input: mergeInputs([{ ...input, manifests: [...manifests, ...lacking] }, ...(unused ?? [])]),
        text,
        files,
      };
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      const required =
        release.unseen.length > 0 && typeof chart === 'object' && requiredValue(error.reason, chart.path());
      if (required && !valueAt(allValues(layers), required) && release.values.length < maxLayers) {
        const completed = {
          ...release,
          values: [...release.values, { data: nested(required, unknownValue), sites: [] }],
        };
        return { release: completed, ...(await this.read(completed, otherValues)) };
      }
      // A wrapper's templates often call those of a dependency.
      const causes = typeof chart === 'object' && /no template "|not defined/.test(error.reason) ? chart.missing : [];
      const failure = causes[0]?.reason ?? error.reason;
      return { input: this.failed(release, failure, own), failure, files };
    }
  }

  /** The objects alone. Nothing, if Helm fails. */
  async attempt(release: Release, options?: Parameters<Helm['template']>[2]): Promise<Input | undefined> {
    try {
      const chart = await this.helm.chartOf(release);
      return typeof chart === 'string'
        ? undefined
        : await this.load(await this.helm.template(release, chart, options), release);
    } catch (error) {
      if (error instanceof Unreadable) return undefined;
      throw error;
    }
  }

  private async load(text: string, release: Release): Promise<Input> {
    const sites = this.layersOf(release).flatMap((layer) => layer.sites);
    let input = this.objects.of(text, release, 'folder' in release.chart ? release.chart.folder : undefined, sites);
    for (const edits of release.afterwards ?? []) input = await this.postRender(input, edits);
    return input;
  }

  /** @throws Unreadable */
  private async postRender({ manifests, problems }: Input, edits: JsonObject): Promise<Input> {
    if (manifests.length === 0) return { manifests, problems };
    const path = join(this.root, 'rendered.yaml');
    const substitutes = new Map([[path, printStream(manifests.map(({ body }) => body))]]);
    const { built } = await buildOverlay(
      { path, edits, files: [], substitutes, isUnrestricted: true },
      '',
      this.options,
    );
    const index = indexByName(manifests);
    const placed = built.map(({ manifest }) => ({
      ...manifest,
      place: closest(manifest, index)?.place ?? manifests[0]?.place ?? manifest.place,
    }));
    return { manifests: placed, problems };
  }

  /** A chart's own templates may hold a route whatever its values say. */
  failed(release: Release, reason: string, own?: Chart): Input {
    const layers = this.layersOf(release);
    const source = own?.sourceText();
    const hasRoutes =
      own &&
      (!source ||
        own.routeTemplates().length > 0 ||
        existsSync(join(own.folder, 'charts')) ||
        (release.isAssumed && hostsInValues(allValues(layers)).length > 0));
    if (!hasRoutes) {
      const chart = 'folder' in release.chart ? { name: own?.name ?? '' } : release.chart;
      return { manifests: [unrenderedRelease(release, chart, layers, reason)], problems: [] };
    }
    const values = printYaml(allValues(layers));
    const all = source && `${source}\n---\n${values}`;
    // Where the deployed values are known and name their hosts, a template's placeholder stands for no other.
    const isKnown =
      !release.isAssumed && hostsInValues(allValues(layers)).length > 0 && !mayGuardController(own.name, values);
    const hosts = () =>
      [values, ...own.routeTemplates().map(({ text }) => text)].join('\n').replace(/\bkind["']?:/g, '');
    return unreadableFile(shownPath(this.root, join(own.folder, 'Chart.yaml')), reason, all && isKnown ? hosts() : all);
  }

  /** An object of an unknown kind may be another vendor's route. */
  private routeCount({ manifests }: Input): number {
    const { kinds } = this.options;
    return kinds.routesAmong(manifests).length + manifests.filter((manifest) => kinds.isUnknown(manifest)).length;
  }

  /** A route's template that rendered nothing is turned off, or is waiting for an API that the real cluster has. */
  private async idleTemplates(release: Release, own: Chart, input: Input): Promise<Input[]> {
    const filesOf = (some?: Input) =>
      new Set(some?.manifests.map(({ place }) => place.template ?? place.document.file));
    const used = new Set([...filesOf(input), ...input.problems.map(({ file }) => file)]);
    const idle = own
      .routeTemplates()
      .filter(({ path }) => !basename(path).startsWith('_'))
      .map(({ path }) => shownPath(this.root, path))
      .filter((file) => !used.has(file));
    const apiVersions = own.literalsAfter(/\.APIVersions\.Has +"([^"]+)"/g);
    // `--from` gives the cluster's APIs. Without it, try those that the chart asks about, and see if it gains a route.
    const isOpen = idle.length > 0 && apiVersions.length > 0 && !this.options.apiVersions?.length;
    const withApis = isOpen ? await this.attempt(release, { apiVersions }) : undefined;
    const waiting = filesOf(withApis && this.routeCount(withApis) > this.routeCount(input) ? withApis : undefined);
    const reason = 'it renders a route only on a cluster that has its API';
    return idle.flatMap((file) => {
      if (waiting.has(file))
        return unreadableFile(file, reason, own.sourceText(), "Name the cluster's dialect with --from.");
      const advice = 'it renders no route with these values; give --values, or --from if it checks for an API';
      return release.isAssumed ? skippedFile(file, advice) : [];
    });
  }

  /** Until the user says which are deployed, a values file that would change the routing counts as unread input. */
  private async unusedValues(release: Release, own: Chart, input: Input, paths: readonly string[]): Promise<Input[]> {
    const mayRoute =
      this.routeCount(input) > 0 ||
      own.routeTemplates().length > 0 ||
      own.file().dependencies.length > 0 ||
      existsSync(join(own.folder, 'charts'));
    for (const path of mayRoute ? paths : []) {
      const layer = unlessThrown(Unreadable, () => valuesOfFile(path, this.root));
      const other = layer && (await this.attempt({ ...release, values: [...release.values, layer] }));
      const hasNoRoute = other && this.routeCount(input) + this.routeCount(other) === 0;
      if (hasNoRoute || (other && sameData(routingData(input), routingData(other)))) continue;
      const reason = 'the chart was not rendered with these values, which would change it';
      const remedy =
        "Name the values that are deployed with --values or the charts setting, even if they are the chart's own values.yaml.";
      const text = [own.sourceText(), joinedText([path])];
      return [
        unreadableFile(
          shownPath(this.root, path),
          reason,
          text.includes(undefined) ? undefined : text.join('\n---\n'),
          remedy,
        ),
      ];
    }
    return [];
  }
}
