// One attempt at a conversion's output, which is verified as it is written.

import { countHosts } from '../analysis/verify/compare.ts';
import { probeHosts } from '../analysis/verify/probes.ts';
import { sameData } from '../base/json.ts';
import { conversionFindings } from '../ir/findings/conversion.ts';
import type { Findings } from '../ir/findings/findings.ts';
import type { HostMatch } from '../ir/match.ts';
import type { Emitted } from '../plan/emit-context.ts';
import type { Bundle } from '../source/bundle.ts';
import { Field } from '../source/field.ts';
import type { Manifest, Place } from '../source/manifest.ts';
import type { Lifted } from './lift.ts';
import { Output, type OutputObject } from './output.ts';
import { type ReadBack, type Reader, readBack } from './read-back.ts';
import type { Summary } from './report/verification.ts';
import { SelfCheck } from './self-check.ts';
import { Serving } from './serving/serving.ts';

export interface RoundScope extends Reader {
  readonly source: Lifted;
  /** What will be in the cluster beside the output. */
  readonly existing: Bundle;
  readonly replaced: readonly Manifest[];
  readonly heldBack: ReadonlySet<Place> | undefined;
  readonly isBrief: boolean;
}

export class Round {
  readonly output: Output;
  readonly check: SelfCheck;
  readonly serving: Serving;
  private readonly hosts: HostMatch[];

  constructor(
    readonly scope: RoundScope,
    readonly findings: Findings,
  ) {
    const { source, to, replaced, heldBack, run, isBrief } = scope;
    this.output = new Output(source.kinds);
    this.check = new SelfCheck(source, this.output, findings, !isBrief);
    this.serving = new Serving(source, { to, replaced, heldBack }, run.settings, findings);
    this.hosts = source.simulator.hosts;
  }

  /** Verifies the whole output, or what its batches share. `isLeft` tells the hosts that a batch will have. */
  addShared(emitted: readonly Emitted[], isLeft?: (host: string) => boolean) {
    const objects = this.output.add(emitted);
    const read = readBack(objects, this.scope.existing, this.scope);
    const hosts = probeHosts([...this.hosts, ...read.simulator.hosts]);
    this.verify(objects, read, isLeft ? hosts.filter((host) => !isLeft(host)) : hosts);
    return { objects, read };
  }

  verify(objects: readonly OutputObject[], read: ReadBack, hosts: readonly string[]): void {
    this.check.check(read, hosts);
    this.serving.add(objects, read.model);
    this.reportReplaced(objects);
    const { simulator } = this.scope.source;
    for (const host of read.simulator.hosts) if (!simulator.names(host)) this.hosts.push(host);
  }

  /** `added` are the objects that route nothing, such as mends. */
  finish(added: readonly Emitted[]): Summary {
    this.reportReplaced(this.output.add(added));
    return this.check.summarise(countHosts(this.hosts));
  }

  private reportReplaced(objects: readonly OutputObject[]): void {
    for (const { manifest, edits } of objects) {
      const held = edits ? undefined : this.scope.existing.get(manifest);
      const isChanged = held && !sameData(held.body, manifest.body);
      if (isChanged) this.findings.report(conversionFindings['object-replaced'], Field.root(held));
    }
  }
}
