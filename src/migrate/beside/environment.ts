// All the files that `--beside` adds for one environment. Paths here are absolute.

import { join } from 'node:path';
import { addIfNew, append, groupBy, lazy, orNothing, remember } from '../../base/collections.ts';
import type { Json, JsonObject, Key } from '../../base/json.ts';
import { asObject, listAt, merged, sameData, valueAt } from '../../base/json.ts';
import type { Conversion } from '../../engine/convert.ts';
import type { OutputObject } from '../../engine/output.ts';
import { relativePath, shownPath } from '../../io/files.ts';
import { holdsKey } from '../../io/generated.ts';
import type { Deployment, Part } from '../../io/parts.ts';
import { inParallel } from '../../io/programs.ts';
import type { Environment } from '../../io/workspace/environments.ts';
import { partsByBody } from '../../io/workspace/environments.ts';
import type { Workspace } from '../../io/workspace/read.ts';
import { writtenForm } from '../../io/workspace/read.ts';
import { slug } from '../../plan/names.ts';
import type { Manifest } from '../../source/manifest.ts';
import { identity, identityIn } from '../../source/manifest.ts';
import { withoutDebris } from '../../source/metadata.ts';
import { printStream, printYaml } from '../../source/yaml.ts';
import type { WriteFindings } from '../findings.ts';
import { describeEdit } from '../json.ts';
import { kustomizationText, objectsFile } from '../kustomization-text.ts';
import type { Switch } from '../releases/switches.ts';
import { type Switches, switchValues } from '../releases/switches.ts';
import type { Originals } from '../text/editor.ts';
import { asBeforeDeployment } from '../text/flux-variables.ts';
import type { BesideFolder } from './folder.ts';
import type { NewFile } from './kustomizations.ts';
import { UnitWriter } from './kustomizations.ts';
import type { Unit } from './units.ts';
import { isChanged, Units } from './units.ts';

export interface BesideScope {
  readonly workspace: Workspace;
  readonly folder: BesideFolder;
  readonly originals: Originals;
  readonly switches: Switches;
  readonly findings: WriteFindings;
}

const sharedFile = 'shared.yaml';
const secretsFile = 'shared.secret.yaml';
export const deployersFile = 'deployers.yaml';

export class BesideEnvironment {
  readonly path: string;
  /** The sources that only a changed command line or helmfile takes away, and those that stay. */
  readonly notRemoved = new Set<Manifest>();
  /** Changes to objects of a chart, which must be made by hand. */
  readonly notWritten = new Set<OutputObject>();
  /** What someone must do for each release that nothing in the repository can be patched for. */
  readonly steps: { readonly subject: Manifest; readonly detail: string }[] = [];
  private readonly files = new Map<string, NewFile>();
  private readonly units: Units;
  private readonly shared: OutputObject[] = [];
  /** The objects of each release that has no kustomization for them. */
  private readonly ofReleases = new Map<Part, JsonObject[]>();
  /** New forms of the deployers that cannot be patched. */
  private readonly deployers = new Map<Manifest, JsonObject>();
  private readonly folders = new Map<unknown, string>();
  /** The source objects that a patch turns into the new object of their name. */
  private readonly patched = new Set<Manifest>();
  private readonly taken = new Set<string>();

  constructor(
    readonly environment: Environment,
    readonly conversion: Conversion,
    private readonly scope: BesideScope,
  ) {
    this.path = scope.folder.of(environment.name);
    this.units = new Units(environment, scope.workspace.root);
  }

  async plan(namespace: string | undefined): Promise<void> {
    const { environment, conversion, units } = this;
    const parts = partsByBody([environment]);
    const identityOf = identityIn(namespace);
    const replaced = new Set(conversion.replaced.map(identityOf));
    const sources = environment.input.manifests.filter((manifest) => replaced.has(identityOf(manifest)));
    const staying = new Set(conversion.staying.map(identityOf));
    for (const manifest of sources) if (staying.has(identityOf(manifest))) this.notRemoved.add(manifest);
    // kustomize refuses a second object of one name before any patch could delete the first.
    const written = new Set(conversion.objects.map(({ manifest }) => identity(manifest)));
    for (const manifest of sources)
      if (written.has(identity(manifest)) && parts.get(manifest.body)?.form === 'overlay') this.patched.add(manifest);
    const removed = sources.filter((manifest) => !this.notRemoved.has(manifest) && !this.patched.has(manifest));
    const byPart = groupBy(removed, ({ body }) => parts.get(body));
    const found = await inParallel(
      [...byPart],
      async ([part, own]) => part?.release && this.scope.switches.find(part.release, own),
    );
    for (const [index, [part, own]] of [...byPart].entries()) {
      const switches = found[index];
      if (part && switches) this.switchOff(part, own, switches);
      else if (part) units.of(part)?.removed.push(...own.map((manifest) => ({ manifest, part })));
    }
    for (const output of conversion.objects) this.place(output, parts);
    this.repoint();
  }

  /** With `isJoined`, the environment's kustomization lists every folder that nothing deploys. */
  write(isJoined: boolean): Map<string, NewFile> {
    const { units, path } = this;
    const files = new Map(this.files);
    const writer = new UnitWriter(files, this.scope.workspace, this.scope.originals);
    const changed = units.all.filter(isChanged);
    const listed: string[] = [];
    const add = (name: string, objects: readonly JsonObject[], isPrivate = false) => {
      if (objects.length === 0) return;
      files.set(join(path, name), { text: printStream(objects), isNew: name !== deployersFile, isPrivate });
      if (name !== deployersFile) listed.push(name);
    };
    add(
      sharedFile,
      this.shared.filter((output) => !holdsKey(output)).map(({ object }) => object),
    );
    add(
      secretsFile,
      this.shared.filter(holdsKey).map(({ object }) => object),
      true,
    );
    add(deployersFile, [...this.deployers.values()]);
    for (const [part, objects] of this.ofReleases)
      add(relativePath(path, join(this.folderOf(part), objectsFile)), objects);
    const own = changed.find((unit) => this.folderOf(unit) === path);
    for (const unit of changed.filter((one) => one !== own)) writer.write(unit, this.folderOf(unit));
    if (isJoined) listed.push(...this.entries().map((folder) => relativePath(path, folder)));
    if (own) writer.write(own, path, listed);
    else files.set(join(path, 'kustomization.yaml'), { text: kustomizationText(listed) });
    return files;
  }

  /** The new folders that stand for those that nothing in the repository deploys. */
  entries(): string[] {
    return this.units.all.filter((unit) => !unit.deployment && isChanged(unit)).map((unit) => this.folderOf(unit));
  }

  /** Laid out like the source. A folder that is deployed twice gets the name of its deployer too. */
  private folderOf(subject: Unit | Part): string {
    const { top } = this.scope.folder;
    return remember(this.folders, subject, () => {
      if ('parts' in subject && this.units.deploysItself(subject) && addIfNew(this.taken, this.path)) return this.path;
      const mirror =
        'parts' in subject
          ? relativePath(top, subject.folder).replace(/^(?:\.\.\/?)+/, '') || 'top'
          : `releases/${slug(subject.release?.name ?? '')}`;
      const plain = join(this.path, mirror);
      let folder = this.taken.has(plain) ? `${plain}-${slug(subject.deployment?.by.name ?? 'files')}` : plain;
      for (let number = 2; !addIfNew(this.taken, folder); number++) folder = `${plain}-${number}`;
      return folder;
    });
  }

  private switchOff(part: Part, sources: readonly Manifest[], switches: Switch[] | string): void {
    const { deployment, release } = part;
    const { findings, workspace, folder } = this.scope;
    const [subject] = sources;
    if (typeof switches === 'string' || !deployment) for (const source of sources) this.notRemoved.add(source);
    if (!subject || !release) return;
    if (typeof switches === 'string') return void findings.report('source-stays', subject, switches);
    const values = switchValues(switches);
    const holders = deployment ? this.units.holding(deployment) : [];
    if (deployment?.isFlux) {
      for (const { unit, ...holder } of holders) unit.values.push({ ...holder, values });
      if (holders.length === 0) this.edit(deployment, (body) => merged(body, { spec: { values } }));
      return;
    }
    const file = join(this.folderOf(part), 'values.yaml');
    // Argo CD reads values files only from the chart's own repository, and its inline values win over them.
    const isOverridden = release.values.some(
      ({ file: own, data }) => !own && switches.some(({ path }) => valueAt(data, path) !== undefined),
    );
    const takesFile = !deployment || ('folder' in release.chart && !isOverridden);
    if (takesFile) this.files.set(file, { text: printYaml(values) });
    if (!deployment)
      return void this.steps.push({
        subject,
        detail: `install ${release.name} with ${shownPath(workspace.root, file)} as its last values file`,
      });
    const entry = `/${relativePath(deployment.top ?? folder.top, file)}`;
    this.editSource(deployment, (source) => {
      const { valueFiles, parameters } = asObject(source.helm);
      if (takesFile) return merged(source, { helm: { valueFiles: [...listAt(valueFiles), entry] } });
      const off = switches.map(({ path, value }) => ({
        name: path.map((key) => key.replaceAll('.', '\\.')).join('.'),
        value: value === false ? 'false' : 'null',
      }));
      const others = listAt(parameters).filter((one) => !off.some(({ name }) => name === asObject(one).name));
      return merged(source, { helm: { parameters: [...others, ...off] } });
    });
  }

  private place(output: OutputObject, parts: ReadonlyMap<JsonObject, Part>): void {
    const { workspace, findings } = this.scope;
    const { object, manifest, edits } = output;
    const existing = edits ?? this.standing(manifest);
    const source = existing ?? output.sources[0];
    const part = source && parts.get(source.body);
    const unit = part && this.units.of(part);
    if (existing && part && unit) return void unit.amended.push({ manifest: existing, part, object });
    if (existing) this.notWritten.add(output);
    if (existing && !sameData(withoutDebris(existing), withoutDebris(manifest)))
      return void findings.report('edit-needed', existing, describeEdit(existing, object));
    if (existing) return;
    if (!source || !part || holdsKey(output)) return void this.shared.push(output);
    const [holder] = part.release && part.deployment?.isFlux ? this.units.holding(part.deployment) : [];
    const home = unit ? { unit, part, manifest: source } : holder;
    const { namespace: forced, namePrefix, nameSuffix } = home?.unit.deployment?.edits ?? {};
    if (!home) append(this.ofReleases, part, object);
    else if ((forced ?? manifest.namespace) !== manifest.namespace || namePrefix || nameSuffix)
      this.shared.push(output);
    else {
      const written = [
        writtenForm(home.manifest, workspace).body,
        ...(part.release?.values.flatMap(({ sites }) => sites.map(({ data }) => data)) ?? []),
      ];
      const [restored = object] = asBeforeDeployment([object], written, home.part, workspace);
      home.unit.added.push(
        merged(restored, {
          metadata: {
            namespace: valueAt(restored, ['metadata', 'namespace']) ?? valueAt(object, ['metadata', 'namespace']),
          },
        }),
      );
    }
  }

  private readonly byIdentity = lazy(() => {
    const replaced = new Set(this.conversion.replaced.map(({ body }) => body));
    const stays = (manifest: Manifest) =>
      !replaced.has(manifest.body) || this.notRemoved.has(manifest) || this.patched.has(manifest);
    return new Map(this.environment.input.manifests.filter(stays).map((manifest) => [identity(manifest), manifest]));
  });

  /** An object of the input that stays, and has the name of a new one. */
  private standing(manifest: Manifest): Manifest | undefined {
    return this.byIdentity().get(identity(manifest));
  }

  /** Each deployer of a changed folder gets its new path, which changes the folder that holds the deployer. */
  private repoint(): void {
    const queue = new Set(this.units.all.filter(isChanged));
    for (const unit of queue) {
      const { deployment } = unit;
      if (!deployment) continue;
      const folder = this.folderOf(unit);
      const path = relativePath(deployment.top ?? this.scope.folder.top, folder);
      const components = orNothing(
        listAt(deployment.edits.components).map((component) => relativePath(folder, String(component))),
      );
      const change = deployment.isFlux
        ? { path: `./${path}`, components }
        : { path, directory: undefined, ...(components && { kustomize: { components } }) };
      this.editSource(deployment, (source) => merged(source, change));
      for (const holder of this.units.holding(deployment)) queue.add(holder.unit);
    }
  }

  private editSource(deployment: Deployment, change: (source: JsonObject) => JsonObject): void {
    const at = (held: Json | undefined, [key, ...rest]: readonly Key[]): Json => {
      if (key === undefined) return change(asObject(held));
      return Array.isArray(held)
        ? held.map((item, index) => (index === key ? at(item, rest) : item))
        : { ...asObject(held), [key]: at(asObject(held)[key], rest) };
    };
    this.edit(deployment, (body) => asObject(at(body, deployment.source)));
  }

  private edit(deployment: Deployment, change: (body: JsonObject) => JsonObject): void {
    const holders = this.units.holding(deployment);
    for (const { unit, manifest, part } of holders)
      unit.amended.push({ manifest, part, object: change(manifest.body) });
    if (holders.length === 0)
      this.deployers.set(deployment.by, change(this.deployers.get(deployment.by) ?? deployment.by.body));
  }
}
