// Makes a part of one file, overlay or release. Paths here are absolute.

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { orNothing, remember, unique } from '../../base/collections.ts';
import { UsageError } from '../../base/errors.ts';
import type { JsonObject } from '../../base/json.ts';
import { asObject, keysOf, listAt, sameData, textAt } from '../../base/json.ts';
import type { Kinds } from '../../source/kinds.ts';
import { loadFiles, mergeInputs } from '../../source/load/load.ts';
import type { Manifest, Place } from '../../source/manifest.ts';
import type { Settings } from '../../source/settings.ts';
import { maySelect } from '../../source/unread/deploy-patches.ts';
import { Sketch } from '../../source/unread/sketch.ts';
import { parsed, printYaml } from '../../source/yaml.ts';
import { inNamespace, withoutHelmLabels, withoutUnknowns } from '../deploy/as-deployed.ts';
import { inflate } from '../deploy/inflation.ts';
import type { Surroundings } from '../deploy/sources.ts';
import { decode, inputOfFailure, isPipe, readBytes, shownPath, standardInput, Unreadable } from '../files.ts';
import { readStamp } from '../generated.ts';
import { Helm } from '../helm/helm.ts';
import { Releases } from '../helm/releases.ts';
import type { Kustomization } from '../kustomization.ts';
import { Kustomizations, sourceFiles } from '../kustomization.ts';
import type { BuildOptions } from '../kustomize.ts';
import { buildOverlay, closest, indexByName, WrittenObjects, withoutOrigins } from '../kustomize.ts';
import type { Deployment, Part, Release, ReleaseTarget, Sketched } from '../parts.ts';
import { type RenderCache, Renders } from '../render-cache.ts';
import { HeapBudget } from '../size.ts';
import { joinedText } from '../unread-files.ts';

export interface ReadOptions {
  readonly kinds: Kinds;
  /** What paths, given and reported, are relative to. The current folder by default. */
  readonly root?: string;
  readonly settings?: Settings;
  /** The only environment that will be used. The others' releases need not be rendered. */
  readonly only?: string;
  /** Values files, for every chart that nothing deploys. */
  readonly values?: readonly string[];
  /** The folders of `--charts`, absolute. */
  readonly charts?: readonly string[];
  /** Charts often write a platform's objects only if `.Capabilities` has them. */
  readonly apiVersions?: readonly string[];
  /** The files come from a stranger: nothing outside `root` is read, and nothing is fetched or run for them. */
  readonly untrusted?: boolean;
  /** Lets kustomize download remote bases and Helm pull charts, unless the input is untrusted. */
  readonly allowRemote?: boolean;
  /** Files and folders to leave out, such as the run's own output. */
  readonly exclude?: readonly string[];
  /** Also read what an in-place conversion of these paths has put beside them. */
  readonly withShared?: boolean;
  /** Parses plain files, for a caller that has seen some of them before. */
  readonly load?: typeof loadFiles;
  readonly cache?: RenderCache;
  /** Says whether to leave a part unrendered. It is given the part as it would then be. */
  readonly defers?: (part: Sketched) => boolean;
  /** Says whether a change under review edits a part, which is then built even if it is idle. */
  readonly isTouched?: (part: Part) => boolean;
  /** Is told the name of each ConfigMap and Secret that a deployer takes values from. */
  readonly onLookup?: (name: string) => void;
  /** Keeps the `bytes` of each part. */
  readonly keepsBytes?: boolean;
  readonly onProgress?: (stage: string, size?: number) => void;
}

/** Of a folder's patches, each is for whichever of its parts holds the object. */
function forOnePart(edits: JsonObject): JsonObject {
  const aimed = (entry: JsonObject) => {
    const { kind, metadata } = asObject(parsed(String(entry.patch)));
    return entry.target || !kind ? entry : { ...entry, target: { kind, name: asObject(metadata).name } };
  };
  return { ...edits, patches: orNothing(listAt(edits.patches).map(asObject).map(aimed)) };
}

export class Reader {
  /** For the place of an object that was changed on its way to the cluster, the object as it is written there. */
  readonly written = new Map<Place, Manifest>();
  /** For the place of an object that a kustomization's `helmCharts` gave, its release. */
  readonly inflated = new Map<Place, Release>();
  readonly kustomizations: Kustomizations;
  readonly releases: Releases;
  readonly surroundings: Surroundings;
  private readonly building: BuildOptions;
  private readonly files = new Map<string, Part>();
  private readonly texts = new Map<string, string | undefined>();
  private readonly writtenObjects = new WrittenObjects((path) => this.file(path).input);
  private readonly budget = new HeapBudget();

  /** `charts` are those in the repository. */
  constructor(
    readonly root: string,
    readonly options: ReadOptions,
    charts: readonly string[],
    scratch: () => string,
  ) {
    const { kinds, settings, cache, untrusted } = options;
    this.surroundings = { root, confinedTo: untrusted ? root : undefined };
    this.kustomizations = new Kustomizations(this.surroundings.confinedTo);
    this.building = {
      kinds,
      scratch,
      seconds: settings?.values.renderSeconds ?? 60,
      renders: new Renders(root, cache),
    };
    const all = { ...options, ...this.building, root };
    this.releases = new Releases(new Helm(charts, all), root, all);
  }

  shown(path: string): string {
    return path === standardInput ? path : shownPath(this.root, path);
  }

  file(file: string, isNamed = false): Part {
    return remember(this.files, file, () => this.load(file, isNamed, this.options.settings));
  }

  /** A plain file as one of the environments that deploy it has it, with that one's parameters. */
  fileIn(part: Part, environment: string): Part {
    const { settings } = this.options;
    const own = settings?.in(environment);
    const [file] = part.files;
    const isSame =
      !file || file === standardInput || isPipe(file) || sameData(own?.values.parameters, settings?.values.parameters);
    const { manifests, problems } = isSame ? part.input : this.load(file, false, own).input;
    // An object has one place, however often it is read.
    const placeOf = (place: Place) =>
      remember(this.places, JSON.stringify([file, place.document.offset, place.path]), () => place);
    return {
      ...part,
      environment,
      input: {
        manifests: manifests.map((one) => ({ ...one, body: { ...one.body }, place: placeOf(one.place) })),
        problems,
      },
    };
  }

  /** One file of a folder that has no kustomization. kustomize is run only if a patch or the like may reach it. */
  async deployedFile(file: string, deployment: Deployment): Promise<Part> {
    const part = { ...this.file(file), deployment };
    const { manifests, problems } = part.input;
    const { namespace, patches, ...others } = forOnePart(deployment.edits);
    const isPatched = listAt(patches).some((patch) =>
      manifests.some((manifest) => maySelect(asObject(asObject(patch).target), manifest)),
    );
    for (const manifest of manifests) this.written.set(manifest.place, manifest);
    if (manifests.length === 0 || !(isPatched || keysOf(others).length > 0)) {
      const own = manifests.map((manifest) =>
        inNamespace({ ...manifest, body: { ...manifest.body } }, textAt(namespace), true),
      );
      return { ...part, input: { manifests: own, problems } };
    }
    const { input, files } = await this.build(file, part.path, [], deployment, true);
    return { ...part, files, input: { ...input, problems: [...problems, ...input.problems] } };
  }

  /** `isOneOfSeveral` says that the deployment's folder holds other parts too. */
  async overlay(top: Kustomization, deployment?: Deployment, isOneOfSeveral = false): Promise<Part> {
    const deferred = this.options.defers && this.sketched(top, deployment);
    if (deferred && this.options.defers?.(deferred)) return deferred;
    const built = await this.build(top.folder, this.shown(top.file), [top], deployment, isOneOfSeveral);
    return { form: 'overlay', path: this.shown(top.folder), deployment, ...built };
  }

  /** An overlay as it is before kustomize runs, if all that it is made from can be seen. */
  sketched(top: Kustomization, deployment?: Deployment): Sketched | undefined {
    const layers = this.kustomizations.closure(top);
    const textOf = (file: string) => remember(this.texts, file, () => joinedText([file]));
    // What is absent, empty or a pointer to Git LFS may stand for anything.
    const showsAll = ({ folder, body, bases, files, refusal, remote }: Kustomization) =>
      !(refusal ?? remote) &&
      [body.resources, body.bases, body.components]
        .flatMap(listAt)
        .map((entry) => resolve(folder, String(entry)))
        .every((path) =>
          files.includes(path) ? textOf(path)?.includes('kind') : bases.includes(path) && this.kustomizations.at(path),
        );
    if (!layers.every(showsAll) || listAt(deployment?.edits.components).length > 0) return undefined;
    const files = unique(layers.flatMap(sourceFiles));
    const texts = files.map(textOf);
    const data = [...texts, printYaml({ namespace: deployment?.namespace, edits: deployment?.edits })].join('\n---\n');
    // Flux fills its variables in afterwards.
    if (texts.includes(undefined) || (deployment?.isFlux && data.includes('${'))) return undefined;
    const part = { form: 'overlay', path: this.shown(top.folder), deployment, layers, files } as const;
    return { ...part, input: mergeInputs([]), sketch: new Sketch(data) };
  }

  /** What a part would be, with nothing in it yet. */
  unread({ release, deployment, environment }: ReleaseTarget): Part {
    const path = 'folder' in release.chart ? this.shown(release.chart.folder) : release.place.document.file;
    return {
      form: 'chart',
      path,
      release,
      deployment,
      environment,
      input: mergeInputs([]),
      files: this.releases.filesOf(release),
    };
  }

  async release(target: ReleaseTarget, otherValues?: readonly string[]): Promise<Part> {
    const sketched = this.options.defers && (await this.releases.sketch(target.release));
    const deferred = sketched && { ...this.unread(target), ...sketched };
    if (deferred && this.options.defers?.(deferred)) return deferred;
    this.options.onProgress?.(`Rendering ${target.release.name}`);
    const {
      input,
      text,
      files,
      failure,
      release = target.release,
    } = await this.releases.read(target.release, otherValues);
    const bytes = this.options.keepsBytes && text !== undefined ? Buffer.from(text) : undefined;
    const manifests = input.manifests.map((manifest) => {
      if (manifest.place.document.text) this.written.set(manifest.place, manifest);
      return release.isAssumed
        ? manifest
        : withoutHelmLabels(inNamespace(manifest, release.namespace), this.options.kinds);
    });
    return { ...this.unread({ ...target, release }), input: { ...input, manifests }, files, bytes, failure };
  }

  private readonly places = new Map<string, Place>();

  private load(file: string, isNamed: boolean, settings: Settings | undefined): Part {
    const part = { form: 'file', path: this.shown(file), files: [file] } as const;
    try {
      const bytes = readBytes(part.path, this.root);
      const read = { path: part.path, text: decode(bytes) };
      const refuse = (refusal: string | undefined) => {
        if (refusal) throw new UsageError(`${part.path}: with this file, the input is ${refusal}`);
      };
      refuse(this.budget.add(read));
      const { load = loadFiles, kinds, keepsBytes } = this.options;
      const input = load([read], { kinds, parameters: settings?.values.parameters });
      refuse(this.budget.addExpansion(read, input.manifests));
      // A folder also holds other tools' files, which kubectl would refuse.
      const isKept = keepsBytes && (isNamed || input.manifests.length > 0 || read.text.includes('apiVersion'));
      return { ...part, environment: readStamp(read.text)?.environment, input, bytes: isKept ? bytes : undefined };
    } catch (error) {
      return { ...part, input: inputOfFailure(error) };
    }
  }

  /** @throws Unreadable */
  private check(layers: readonly Kustomization[]): void {
    const { untrusted, allowRemote } = this.options;
    for (const { file, refusal, remote } of layers) {
      if (refusal) throw new Unreadable(this.shown(file), refusal);
      if (remote === undefined || (allowRemote && !untrusted)) continue;
      const remedy = untrusted ? 'which is not done for untrusted input' : 'which takes --allow-remote';
      // A URL may carry a token.
      throw new Unreadable(this.shown(file), `it would download ${remote.replace(/[^/]*@|\?.*/g, '')}, ${remedy}`);
    }
  }

  private async build(
    path: string,
    shownAs: string,
    tops: readonly Kustomization[],
    deployment: Deployment | undefined,
    isOneOfSeveral: boolean,
  ) {
    const given = isOneOfSeveral ? forOnePart(deployment?.edits ?? {}) : (deployment?.edits ?? {});
    const added = listAt(given.components).map(String);
    const components = added.flatMap((folder) => (existsSync(folder) && this.kustomizations.at(folder)) || []);
    const layers = unique([...tops, ...components].flatMap((top) => this.kustomizations.closure(top)));
    const files = unique([...(tops[0] ? [] : [path]), ...layers.flatMap(sourceFiles)]);
    // A deployer adds its components to the kustomization itself, so they get its namespace.
    const edits = components[0] ? { ...given, namespace: given.namespace ?? tops[0]?.body.namespace } : given;
    try {
      if (components.length < added.length)
        throw new Unreadable(shownAs, `a component that ${deployment?.by.name} adds is not in the repository`);
      this.check(layers);
      this.options.onProgress?.(`Rendering ${this.shown(path)}`);
      const { substitutes, charts, rest, files: more } = await inflate(layers, this.releases, this.surroundings);
      const isUnrestricted = deployment?.isFlux || !tops[0];
      const { built, problems, text } = await buildOverlay(
        { path, edits, files, substitutes, isUnrestricted },
        shownAs,
        this.building,
      );
      const indexes = new Map(
        [...charts].map(([file, { release, input }]) => [file, { release, index: indexByName(input.manifests) }]),
      );
      const manifests = built.map((item) => {
        const chart = indexes.get(item.origin ?? '');
        const written = chart ? closest(item.manifest, chart.index) : this.writtenObjects.of(item, layers);
        if (!written) return item.manifest;
        this.written.set(written.place, written);
        if (chart) this.inflated.set(written.place, chart.release);
        return { ...item.manifest, place: written.place, renderedWith: written.renderedWith };
      });
      const bytes = this.options.keepsBytes ? Buffer.from(withoutOrigins(text)) : undefined;
      const input = mergeInputs([{ manifests, problems }, ...rest]);
      return {
        layers,
        files: [...files, ...more],
        bytes,
        input: substitutes.size > 0 && !deployment ? withoutUnknowns(input, undefined, this.options.kinds) : input,
      };
    } catch (error) {
      // Where the build fails, as for a remote base, only the local text tells which hosts the overlay bears on.
      const patches = listAt(edits.patches).map((patch) => asObject(patch).patch);
      const localText = () => {
        const text = layers.some(({ isUnseen }) => isUnseen) ? undefined : joinedText(files);
        return text && [text, ...patches].join('\n---\n');
      };
      return { layers, files, input: inputOfFailure(error, localText) };
    }
  }
}
