// Decides which sources are removed. A later run must still see together all that bears on one host.
import { append, groupBy, remember } from '../../collections.ts';
import type { FindingType } from '../../findings/types.ts';
import { workspaceFindings } from '../../findings/workspace.ts';
import type { Manifest } from '../../manifests/manifest.ts';
import { isRouteKind } from '../../manifests/unrendered.ts';
import type { Location } from '../../report/location.ts';
import { stringsUnder } from './json.ts';
import type { Converted, Source, Sources } from './sources.ts';

/**
 * `replaced`: the new objects take its place. `kept`: they are drafts beside it. `aside`: they are drafts in the shared
 * folder. `untouched`: nothing is written for it.
 */
const outcomes = ['replaced', 'kept', 'aside', 'untouched'] as const;

export interface Fate {
  readonly outcome: (typeof outcomes)[number];
  readonly finding?: FindingType;
  readonly detail?: string;
}

export const kept = (detail: string): Fate => ({ outcome: 'kept', finding: workspaceFindings['source-kept'], detail });
export const aside = (detail: string): Fate => ({
  outcome: 'aside',
  finding: workspaceFindings['source-left-alone'],
  detail,
});

const hostsOf = ({ kind, body }: Manifest) => (isRouteKind(kind) ? stringsUnder(body.spec, /^host(?:names)?$/) : []);
const namesIn = ({ name, body }: Manifest) => [name, ...stringsUnder(body.spec, /^(?:name|serviceName|secretName)$/)];
const nameKey = ({ kind, name }: Pick<Location, 'kind' | 'name'>, file: string) => `${file} ${kind} ${name}`;

export class Fates {
  private readonly fates = new Map<Source, Fate>();
  /** Sets of sources that stay or go together. */
  private readonly bonds = new Map<Source, Source[][]>();

  constructor(
    private readonly sources: Sources,
    keepSource: boolean,
  ) {
    for (const converted of sources.converted) this.bind(converted);
    for (const source of sources.all) {
      if (keepSource) this.raise(source, { outcome: 'kept' });
      if (source.renderings.some(({ isReplaced }) => !isReplaced))
        this.raise(source, kept('one environment does not serve it'));
    }
    for (const converted of sources.converted) this.keepBlocked(converted);
  }

  of(source: Source): Fate {
    return this.fates.get(source) ?? { outcome: 'replaced' };
  }

  /** @returns whether that changed anything. */
  raise(first: Source, fate: Fate): boolean {
    const isGraver = (source: Source, { outcome }: Fate) =>
      outcomes.indexOf(outcome) > outcomes.indexOf(this.of(source).outcome);
    if (!isGraver(first, fate)) return false;
    this.fates.set(first, fate);
    const reason = `it shares a host or a policy with ${first.written.kind} ${first.written.name}`;
    const followers: Fate =
      fate.outcome === 'untouched' ? { ...fate, detail: reason } : fate.finding ? kept(reason) : fate;
    const bonds = new Set(this.bonds.get(first));
    for (const bond of bonds) {
      for (const source of bond.filter((member) => isGraver(member, followers))) {
        this.fates.set(source, followers);
        for (const next of this.bonds.get(source) ?? []) bonds.add(next);
      }
    }
    return true;
  }

  /** Draws what follows from the fates so far. */
  settle(): void {
    const stays = (source: Source | undefined) => !source || this.of(source).outcome !== 'replaced';
    for (let isChanged = true; isChanged; ) {
      isChanged = false;
      const unfinished = new Set(
        this.sources.all
          .filter((source) => isRouteKind(source.written.kind) && stays(source))
          .flatMap(({ renderings }) => renderings.map(({ converted }) => converted)),
      );
      for (const source of this.sources.all) {
        for (const { converted, objects } of source.renderings) {
          if (!isRouteKind(source.written.kind) && unfinished.has(converted))
            isChanged = this.raise(source, kept('routes that stay may need it')) || isChanged;
          const taken = objects
            .flatMap(({ manifest }) => this.sources.namesakes(converted, manifest))
            .find((held) => stays(this.sources.of(held)));
          if (!taken) continue;
          const detail = `${taken.kind} ${taken.name} in ${taken.place.document.file}`;
          isChanged =
            this.raise(source, { outcome: 'untouched', finding: workspaceFindings['name-taken'], detail }) || isChanged;
        }
      }
    }
  }

  private within({ manifests }: Converted): { manifest: Manifest; source: Source }[] {
    return manifests.flatMap((manifest) => {
      const source = this.sources.of(manifest);
      return source ? [{ manifest, source }] : [];
    });
  }

  private byHost(converted: Converted): Map<string, Source[]> {
    const byHost = new Map<string, Source[]>();
    for (const { source } of this.within(converted)) {
      const own = source.renderings.filter((rendering) => rendering.converted === converted);
      const manifests = own.flatMap(({ manifest, objects }) => [manifest, ...objects.map((object) => object.manifest)]);
      for (const host of new Set(manifests.flatMap(hostsOf))) append(byHost, host, source);
    }
    return byHost;
  }

  private bind(converted: Converted): void {
    const members = this.within(converted);
    const sourcesOf = (manifests: readonly Manifest[]) =>
      manifests.flatMap((manifest) => this.sources.of(manifest) ?? []);
    // A load balancer that is made from a source of its own is made anew from the routes that are left.
    const hasOwnBalancer = members.some(
      ({ source }) => !isRouteKind(source.written.kind) && source.renderings.some(({ objects }) => objects.length > 0),
    );
    const bonds = [
      ...this.byHost(converted).values(),
      ...(converted.conversion?.objects ?? []).map(({ sources }) => sourcesOf(sources)),
      ...(converted.conversion?.replaced ?? []).map((manifest) =>
        sourcesOf(this.sources.namesakes(converted, manifest)),
      ),
      hasOwnBalancer ? members.map(({ source }) => source) : [],
    ];
    for (const bond of bonds.filter(({ length }) => length > 1))
      for (const source of bond) remember(this.bonds, source, () => []).push(bond);
  }

  private keepBlocked(converted: Converted): void {
    const members = this.within(converted);
    const byHost = this.byHost(converted);
    const byName = groupBy(converted.manifests, (manifest) => nameKey(manifest, manifest.place.document.file));
    const byMention = new Map<string, Source[]>();
    for (const { manifest, source } of members) {
      for (const key of [
        manifest.place.document.file,
        ...namesIn(manifest).map((name) => `${manifest.namespace} ${name}`),
      ])
        append(byMention, key, source);
    }
    const keep = (sources: readonly Source[] | undefined, reason: string) => {
      for (const source of sources ?? []) this.raise(source, kept(reason));
    };
    for (const { code, severity, locations } of converted.conversion?.report.findings ?? []) {
      const isBlocker = severity === 'blocker';
      if (isBlocker && locations.length === 0)
        keep(
          members.map(({ source }) => source),
          code,
        );
      for (const location of severity === 'info' ? [] : locations) {
        if (isBlocker && !location.kind) keep(byMention.get(location.file), code);
        for (const manifest of byName.get(nameKey(location, location.file)) ?? []) {
          const source = this.sources.of(manifest);
          if (source && isBlocker) keep([source], code);
          // A route that lost its host to another would be served once the other is gone.
          if (!source)
            for (const host of hostsOf(manifest))
              keep(byHost.get(host), `${manifest.kind} ${manifest.name} has the same host, and was not converted`);
          if (!isBlocker || isRouteKind(manifest.kind)) continue;
          for (const name of namesIn(manifest)) keep(byMention.get(`${manifest.namespace} ${name}`), code);
        }
      }
    }
  }
}
