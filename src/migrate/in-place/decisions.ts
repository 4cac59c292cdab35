// Decides which source objects are replaced. The routes of one host stay or go together: if `/admin` stayed and `/`
// went, the run that later converts `/admin` could not see that the two overlap.

import { append, groupBy } from '../../base/collections.ts';
import { textsAt } from '../../source/declared-fields.ts';
import type { Kinds } from '../../source/kinds.ts';
import type { Location } from '../../source/location.ts';
import type { Manifest, Place } from '../../source/manifest.ts';
import { describeObject, type WriteCode } from '../findings.ts';
import type { Converted, SourceObject, SourceObjects } from './source-objects.ts';

const outcomes = [
  // The new objects take its place.
  'replaced',
  // It stays, and the new objects are drafts beside it.
  'kept',
  // Its file is not edited, and the drafts go in the shared folder.
  'left-alone',
  // Nothing is written for it.
  'untouched',
] as const;

export interface Decision {
  readonly outcome: (typeof outcomes)[number];
  readonly code?: WriteCode;
  readonly detail?: string;
}

export const kept = (detail: string): Decision => ({ outcome: 'kept', code: 'source-kept', detail });
export const leftAlone = (detail: string): Decision => ({ outcome: 'left-alone', code: 'source-left-alone', detail });
export const untouched = (code?: WriteCode, detail?: string): Decision => ({ outcome: 'untouched', code, detail });

const nameKey = ({ kind, name }: Pick<Location, 'kind' | 'name'>, file: string) => `${file} ${kind} ${name}`;

/** Each object starts as `replaced`, and only ever moves down the list of outcomes, so deciding comes to an end. */
export class Decisions {
  /** Grows with each change of a decision. */
  revision = 0;
  private readonly decisions = new Map<SourceObject, Decision>();
  /** For each object, the groups with which it stays or goes. */
  private readonly groups = new Map<SourceObject, SourceObject[][]>();
  /** The objects that stay and need a change, such as a Service, which the user must make by hand. */
  readonly uneditable = new Set<Place>();

  constructor(
    private readonly sources: SourceObjects,
    private readonly kinds: Kinds,
    keepsSource: (environment: string) => boolean,
    /** Those that one value switches off. */
    switched: readonly SourceObject[][],
  ) {
    for (const group of switched) for (const source of group) append(this.groups, source, group);
    for (const converted of sources.converted) this.findGroups(converted);
    for (const source of sources.all) {
      if (source.renderings.some(({ converted }) => keepsSource(converted.environment.name)))
        this.holdBack(source, { outcome: 'kept' });
      if (source.renderings.some(({ isReplaced }) => !isReplaced))
        this.holdBack(source, kept('one environment does not serve it'));
    }
    for (const converted of sources.converted) this.keepBlocked(converted);
  }

  of(source: SourceObject): Decision {
    return this.decisions.get(source) ?? { outcome: 'replaced' };
  }

  /** Whether something keeps it from moving. With `keepSource` alone it stays too, but serves on both platforms. */
  isHeldBack(source: SourceObject): boolean {
    const { outcome, code } = this.of(source);
    return !!code || outcome === 'untouched';
  }

  /** Moves an object, and all that is grouped with it, to an outcome that writes less. */
  holdBack(first: SourceObject, decision: Decision): void {
    const writesLess = (source: SourceObject, { outcome }: Decision) =>
      outcomes.indexOf(outcome) > outcomes.indexOf(this.of(source).outcome);
    if (!writesLess(first, decision)) return;
    this.revision++;
    this.decisions.set(first, decision);
    const reason = `it shares a host, a policy or a switch with ${first.written.kind} ${first.written.name}`;
    const forOthers =
      decision.outcome === 'untouched' ? untouched(decision.code, reason) : decision.code ? kept(reason) : decision;
    const groups = new Set(this.groups.get(first));
    for (const group of groups) {
      for (const source of group.filter((member) => writesLess(member, forOthers))) {
        this.decisions.set(source, forOthers);
        for (const next of this.groups.get(source) ?? []) groups.add(next);
      }
    }
  }

  markUneditable(place: Place): void {
    if (!this.uneditable.has(place)) this.revision++;
    this.uneditable.add(place);
  }

  /** Holds back the policies that a route which stays may need, and whatever would take the name of one that stays. */
  propagate(): void {
    for (let seen = -1; seen < this.revision; ) {
      seen = this.revision;
      this.propagateOnce();
    }
  }

  private propagateOnce(): void {
    const { sources } = this;
    const stays = (source: SourceObject | undefined) => !source || this.of(source).outcome !== 'replaced';
    const staying = sources.all.filter((source) => this.isRoute(source.written) && stays(source));
    const unfinished = new Set(staying.flatMap(({ renderings }) => renderings.map(({ converted }) => converted)));
    for (const source of sources.all) {
      for (const { converted, objects } of source.renderings) {
        if (!this.isRoute(source.written) && unfinished.has(converted))
          this.holdBack(source, kept('routes that stay may need it'));
        const namesakes = objects.flatMap(({ manifest }) => sources.namesakes(converted, manifest));
        const taken = namesakes.find((namesake) => stays(sources.of(namesake)));
        if (taken) this.holdBack(source, untouched('name-taken', describeObject(taken)));
      }
    }
  }

  private isRoute(manifest: Manifest): boolean {
    return this.kinds.find(manifest)?.role === 'route';
  }

  /** Routes that only share a wildcard certificate have no request in common. */
  private routedHosts(manifest: Manifest): string[] {
    const kind = this.kinds.find(manifest);
    if (kind?.role !== 'route') return [];
    const certified = textsAt(manifest, kind.certificateHosts).filter((host) => !host.startsWith('*'));
    const routed = kind.hosts?.filter((path) => !kind.certificateHosts?.includes(path));
    return [...textsAt(manifest, routed), ...certified];
  }

  /** Its own name and those that it refers to, each with its namespace. */
  private namesIn(manifest: Manifest): string[] {
    const names = [manifest.name, ...textsAt(manifest, this.kinds.find(manifest)?.references)];
    return names.map((name) => `${manifest.namespace} ${name}`);
  }

  private byHost(converted: Converted): Map<string, SourceObject[]> {
    const byHost = new Map<string, SourceObject[]>();
    for (const source of this.sources.among(converted.manifests)) {
      const own = source.renderings.filter((rendering) => rendering.converted === converted);
      const manifests = own.flatMap(({ manifest, objects }) => [manifest, ...objects.map((object) => object.manifest)]);
      for (const host of new Set(manifests.flatMap((manifest) => this.routedHosts(manifest))))
        append(byHost, host, source);
    }
    return byHost;
  }

  /** Objects are grouped if they share a host, went into one new object, or define the same object. */
  private findGroups(converted: Converted): void {
    const { sources } = this;
    const { objects = [], replaced = [] } = converted.conversion ?? {};
    const members = sources.among(converted.manifests);
    // A later run would make such a load balancer anew from the routes that are left, and lose the others' listeners.
    const hasOwnBalancer = members.some(
      ({ written, renderings }) => !this.isRoute(written) && renderings.some(({ objects }) => objects.length > 0),
    );
    const groups = [
      ...this.byHost(converted).values(),
      ...objects.map((object) => sources.among(object.sources)),
      ...replaced.map((manifest) => sources.among(sources.namesakes(converted, manifest))),
      hasOwnBalancer ? members : [],
    ];
    for (const group of groups.filter(({ length }) => length > 1))
      for (const source of group) append(this.groups, source, group);
  }

  /** Keeps each object that a blocker is about, or that names or is named by a blocked policy. */
  private keepBlocked(converted: Converted): void {
    const byHost = this.byHost(converted);
    const byName = groupBy(converted.manifests, (manifest) => nameKey(manifest, manifest.place.document.file));
    const byMention = new Map<string, SourceObject[]>();
    for (const manifest of converted.manifests) {
      const source = this.sources.of(manifest);
      if (!source) continue;
      for (const key of [manifest.place.document.file, ...this.namesIn(manifest)]) append(byMention, key, source);
    }
    const keep = (sources: readonly SourceObject[] | undefined, reason: string) => {
      for (const source of sources ?? []) this.holdBack(source, kept(reason));
    };
    for (const { code, severity, locations } of converted.conversion?.report.findings ?? []) {
      const isBlocker = severity === 'blocker';
      if (isBlocker && locations.length === 0) keep(this.sources.among(converted.manifests), code);
      for (const location of severity === 'info' ? [] : locations) {
        if (isBlocker && !location.kind) keep(byMention.get(location.file), code);
        for (const manifest of byName.get(nameKey(location, location.file)) ?? []) {
          const source = this.sources.of(manifest);
          if (source && isBlocker) keep([source], code);
          // A route that lost its host to another would be served once the other is gone.
          if (!source)
            for (const host of this.routedHosts(manifest))
              keep(byHost.get(host), `${manifest.kind} ${manifest.name} has the same host, and was not converted`);
          if (!isBlocker || this.isRoute(manifest)) continue;
          for (const name of this.namesIn(manifest)) keep(byMention.get(name), code);
        }
      }
    }
  }
}
