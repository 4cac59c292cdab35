// Follows Flux and Argo CD objects to what they deploy, round by round. Paths here are absolute.

import { dirname, resolve } from 'node:path';
import { addIfNew, append } from '../../base/collections.ts';
import { UsageError } from '../../base/errors.ts';
import { canonicalJson, textAt } from '../../base/json.ts';
import { limits } from '../../base/limits.ts';
import type { Manifest } from '../../source/manifest.ts';
import { applicationsOf, isApplicationSet } from '../deploy/application-set.ts';
import { applicationsChart, applicationsIn, applicationTargets, isApplication, sourcesOf } from '../deploy/argo.ts';
import { atRevision, inNamespace, withoutUnknowns, withVariables } from '../deploy/as-deployed.ts';
import type { DeployContext, Deployed } from '../deploy/context.ts';
import { notRendered } from '../deploy/context.ts';
import { fluxSource, fluxTargets, isFluxKustomization, variablesOf } from '../deploy/flux.ts';
import { helmRelease, isHelmRelease, valueHolders } from '../deploy/helm-release.ts';
import { Sources } from '../deploy/sources.ts';
import { lineage, relativePath, Unreadable } from '../files.ts';
import type { Chart } from '../helm/chart.ts';
import type { Helm } from '../helm/helm.ts';
import type { Kustomization } from '../kustomization.ts';
import type { FolderTarget, Part, ReleaseTarget, Target } from '../parts.ts';
import { partKey, rootOf } from '../parts.ts';
import { inParallel } from '../programs.ts';
import { joinedText } from '../unread-files.ts';
import { isManifest, walk } from '../walk.ts';
import { Claims } from './claims.ts';
import type { Naming } from './naming.ts';
import type { Reader } from './reader.ts';
import { ReferredObjects } from './referred.ts';

export const isDeployer = (manifest: Manifest) =>
  !manifest.unrendered && (isFluxKustomization(manifest) || isApplication(manifest) || isApplicationSet(manifest));

const deployerText = /kustomize\.toolkit\.fluxcd\.io\/v|^kind: ["']?Application(?:Set)?["']?\s*$/m;

/** From its text, before it is rendered. */
export const mayDeploy = (files: readonly string[]) =>
  files.some((file) => isManifest(file) && deployerText.test(joinedText([file]) ?? ''));

export const chartMayDeploy = (chart: Chart) =>
  chart.templates().some(({ text }) => deployerText.test(text)) ||
  chart.file().dependencies.some(({ name }) => name === applicationsChart);

export class Deployments implements DeployContext {
  /** Those that something deploys. */
  readonly parts: Part[] = [];
  readonly claims: Claims;
  readonly referred: ReferredObjects;
  readonly sources: Sources;
  readonly helm: Helm;
  readonly root: string;
  readonly confinedTo?: string;
  private readonly deployed = new Map<Manifest, Deployed>();
  private readonly followed = new Set<string>();

  constructor(
    private readonly reader: Reader,
    private readonly naming: Naming,
  ) {
    ({ root: this.root, confinedTo: this.confinedTo } = reader.surroundings);
    this.claims = new Claims(this.root);
    this.referred = new ReferredObjects(naming, this.claims);
    this.sources = new Sources(reader.surroundings);
    this.helm = reader.releases.helm;
  }

  find(kind: string, namespace: string, name: string, part: Part): Manifest | undefined {
    if (kind === 'ConfigMap' || kind === 'Secret') this.reader.options.onLookup?.(name);
    return this.referred.find(kind, namespace, name, part);
  }

  clusterAt(server: string): string | undefined {
    return this.referred.clusterAt(server);
  }

  writtenForm(manifest: Manifest): Manifest {
    return this.reader.written.get(manifest.place) ?? manifest;
  }

  /**
   * `candidates` are the parts that hold a deployer when they are read by themselves. Those that no other deploys come
   * first. A cluster's first object often deploys its own folder.
   */
  async follow(candidates: readonly Part[]): Promise<void> {
    await this.expand(candidates);
    const reach = new Map<string, Part[]>();
    for (const part of candidates)
      for (const { targets } of part.input.manifests.flatMap((manifest) => this.deployed.get(manifest) ?? []))
        for (const path of targets.flatMap((target) => this.reachOf(target))) append(reach, path, part);
    const isReached = (part: Part) =>
      reach.get(resolve(this.root, part.path))?.some((other) => other.path !== part.path);
    await this.rounds(candidates.filter((part) => !isReached(part)));
    for (const part of candidates.filter(isReached)) if (this.claims.isFree(part)) await this.rounds([part]);
  }

  /** Renders the HelmReleases of these parts and of all that were deployed. Their charts may hold deployers too. */
  async renderReleases(undeployed: readonly Part[]): Promise<void> {
    const [used, needed] = [new Set<Manifest>(), new Set<Manifest>()];
    for (
      let [parts, done] = [[...undeployed, ...this.parts], this.parts.length];
      parts.length > 0;
      done = this.parts.length
    ) {
      const all = parts.flatMap((parent) => parent.input.manifests.filter(isHelmRelease).map((by) => ({ by, parent })));
      const fresh = all.filter(({ by, parent }) => !by.unrendered && this.isFirst(by, parent, true));
      const rendered = await inParallel(fresh, ({ by, parent }) => this.release(helmRelease(by, parent, this)));
      const added: Part[] = [];
      for (const [index, part] of rendered.entries()) {
        const { by, parent } = fresh[index] ?? {};
        if (!by || !parent) continue;
        // The object itself says more than what would stand for it.
        const stays = part.failure && part.input.problems.length === 0;
        this.settle(parent, by, stays ? [{ ...by, unrendered: part.failure }] : []);
        for (const { held } of valueHolders(by, parent, this)) if (held) (stays ? needed : used).add(held);
        if (!stays) added.push(part);
      }
      this.add(added);
      await this.rounds(added);
      parts = this.parts.slice(done);
    }
    // The routes in these values have been read.
    for (const { input } of used.size > 0 ? [...undeployed, ...this.parts] : []) {
      const left = input.manifests.filter((manifest) => !used.has(manifest) || needed.has(manifest));
      input.manifests.splice(0, Infinity, ...left);
    }
  }

  /** A release of another environment than the one that was asked for is not rendered, unless it deploys others. */
  async release(target: ReleaseTarget, otherValues?: readonly string[]): Promise<Part> {
    const { only, kinds } = this.reader.options;
    const { chart } = target.release;
    const unread = this.reader.unread(target);
    const isOther = only !== undefined && (this.naming.clusterOf(unread) ?? only) !== only;
    if (isOther && !('folder' in chart && chartMayDeploy(this.reader.releases.chartAt(chart.folder))))
      return { ...unread, deployers: [] };
    const part = await this.reader.release(target, otherValues);
    const variables = target.deployment?.parent.deployment?.variables;
    const manifests = part.input.manifests
      .flatMap(applicationsIn)
      .map((manifest) => atRevision(manifest, target.deployment));
    return { ...part, deployers: [], input: withoutUnknowns({ ...part.input, manifests }, variables, kinds) };
  }

  /** One object may be reached twice, as when it deploys its own folder. */
  private isFirst(manifest: Manifest, part: Part, isPerFile = false): boolean {
    const cluster = this.naming.clusterOf(part) ?? [rootOf(part).path, rootOf(part).environment];
    const { kind, namespace, name, body } = manifest;
    // Flux finds a Kustomization's variables and its source in the namespace that the object is in.
    const deploys = isPerFile ? [namespace, partKey(part)] : [isFluxKustomization(manifest) && namespace, body.spec];
    return addIfNew(this.followed, canonicalJson([cluster, kind, name, deploys]));
  }

  private add(parts: readonly Part[]): void {
    for (const part of parts) this.parts.push(part);
    this.claims.add(parts);
    this.referred.learn(parts);
  }

  /** Takes a deployer out of its part, and puts in what stands for whatever of it was not rendered. */
  private settle({ input, deployers }: Part, manifest: Manifest, unrendered: readonly Manifest[]): void {
    input.manifests.splice(input.manifests.indexOf(manifest), 1, ...unrendered);
    deployers?.push(manifest);
  }

  /** Works out what the deployers of these parts deploy, and reads none of it. */
  private async expand(parts: readonly Part[]): Promise<void> {
    const all = parts.flatMap((parent) =>
      parent.input.manifests
        .filter((one) => isDeployer(one) && !this.deployed.has(one))
        .map((holder) => ({ holder, parent })),
    );
    const generated = await inParallel(all, async ({ holder }) => {
      if (!isApplicationSet(holder)) return [holder];
      return applicationsOf(holder, this).catch((error) =>
        error instanceof Unreadable ? error.reason : Promise.reject(error),
      );
    });
    for (const [index, { holder, parent }] of all.entries()) {
      const own = generated[index] ?? [];
      if (isFluxKustomization(holder)) this.sources.notice(...fluxSource(holder, parent, this), holder);
      else if (typeof own !== 'string')
        for (const { source } of own.flatMap(sourcesOf))
          this.sources.notice(String(source.repoURL), textAt(source.path) ?? '.', holder);
    }
    for (const [index, { holder, parent }] of all.entries()) {
      const own = generated[index] ?? [];
      const each =
        typeof own === 'string'
          ? [notRendered(holder, own)]
          : own.map((by) =>
              isFluxKustomization(by)
                ? fluxTargets(by, parent, this)
                : applicationTargets({ by, holder, parent }, this),
            );
      this.deployed.set(holder, {
        targets: each.flatMap(({ targets }) => targets),
        unrendered: each.flatMap(({ unrendered }) => unrendered),
      });
    }
  }

  /** @throws UsageError past the limits. */
  private async rounds(roots: readonly Part[]): Promise<void> {
    for (let [parts, depth] = [roots, 0]; parts.length > 0; depth++) {
      await this.expand(parts);
      const targets = parts.flatMap((part) =>
        part.input.manifests.filter(isDeployer).flatMap((holder) => {
          const { targets: own = [], unrendered = [] } = this.deployed.get(holder) ?? {};
          this.settle(part, holder, unrendered);
          return this.isFirst(holder, part) ? own : [];
        }),
      );
      if (depth > limits.deploymentDepth || this.parts.length + targets.length > limits.deployments)
        throw new UsageError(
          `${parts[0]?.path}: it deploys past the limit of ${limits.deployments} parts, or of ${limits.deploymentDepth} levels.`,
        );
      const tasks = targets.flatMap((target) =>
        'release' in target ? [() => this.release(target)] : this.tasksOf(target),
      );
      const built = await inParallel(tasks, (task) => task());
      // A folder's variables may be in a ConfigMap of the same round.
      this.referred.learn(built);
      parts = built.map((part) => this.asDeployed(part));
      this.add(parts);
    }
  }

  /** What a folder holds, as a deployer finds it: its own kustomization, or else its files and the kustomizations below. */
  private contentsOf({ deployment: { folder, isFlux }, applies }: FolderTarget): (Kustomization | string)[] {
    const { kustomizations } = this.reader;
    const own = kustomizations.at(folder);
    if (own) return [own];
    const found = walk([folder], {
      confinedTo: this.confinedTo,
      exclude: this.reader.options.exclude?.map((path) => resolve(this.root, path)),
    });
    const folders = new Set(isFlux ? [...found.kustomizations, ...found.charts] : []);
    const isCovered = (path: string) => lineage(dirname(path)).some((above) => folders.has(above));
    const below = isFlux ? found.kustomizations.filter((path) => !isCovered(path)) : [];
    return [
      ...found.files.filter((path) => !isCovered(path) && applies(relativePath(folder, path))),
      ...below.flatMap((path) => kustomizations.at(path) ?? []),
    ];
  }

  private reachOf(target: Target): string[] {
    if ('release' in target) return 'folder' in target.release.chart ? [target.release.chart.folder] : [];
    const layersOf = (top: Kustomization) =>
      this.reader.kustomizations.closure(top).flatMap(({ folder, files }) => [folder, ...files]);
    return this.contentsOf(target).flatMap((one) => (typeof one === 'string' ? one : layersOf(one)));
  }

  private tasksOf(target: FolderTarget): (() => Promise<Part>)[] {
    const deployment = { ...target.deployment };
    return this.contentsOf(target).map(
      (one) => () =>
        typeof one === 'string'
          ? this.reader.deployedFile(one, deployment)
          : this.reader.overlay(one, deployment, one.folder !== deployment.folder),
    );
  }

  private asDeployed(part: Part): Part {
    const { deployment, input, release } = part;
    if (!deployment || release) return part;
    const { kinds, settings } = this.reader.options;
    const parameters = settings?.in(this.naming.likelyNameOf(part)).values.parameters ?? {};
    if (deployment.isFlux) deployment.variables ??= variablesOf(deployment, parameters, this);
    const { variables, namespace } = deployment;
    const manifests = input.manifests.map((manifest) =>
      atRevision(inNamespace(withVariables(manifest, variables), namespace), deployment),
    );
    return { ...part, deployers: [], input: withoutUnknowns({ ...input, manifests }, variables, kinds) };
  }
}
