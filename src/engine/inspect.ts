// The commands that write no manifests: check, trace and verify.

import type { Request } from '../analysis/simulate/request.ts';
import { Simulator } from '../analysis/simulate/simulator.ts';
import { type Trace, traceRequest } from '../analysis/simulate/trace.ts';
import { compareModels } from '../analysis/verify/compare.ts';
import { compareUnmodelled } from '../analysis/verify/unmodelled.ts';
import type { Extra } from '../ir/extras.ts';
import { reaches } from '../ir/finding-types.ts';
import { originalOf } from '../kit/contract.ts';
import type { Input } from '../source/load/load.ts';
import { manifestOf } from '../source/origin.ts';
import { compareAdmission } from './compare-admission.ts';
import { type Lifted, lift, type Run } from './lift.ts';
import { NothingFound } from './nothing-found.ts';
import { buildReport, type Report, type VerifiedReport } from './report/report.ts';
import { summarise } from './report/verification.ts';

const hasRoutingObjects = ({ detection, opened }: Lifted) =>
  opened.size > 0 || [...detection.owners.values()].some((owners) => owners.length > 0);

function liftSome(verb: string, input: Input, run: Run): Lifted {
  const lifted = lift(input, run);
  if (!hasRoutingObjects(lifted)) throw new NothingFound(verb, lifted);
  return lifted;
}

/** What the platform would reject or ignore in the input as it stands. */
export function checkInput(input: Input, run: Run): Report {
  const { detection, findings } = liftSome('check', input, run);
  return buildReport({ from: detection.sources, findings });
}

export interface Traced {
  readonly traces: Trace[];
  /** What may make the answers wrong, such as a file that could not be read. */
  readonly report: Report;
}

export function traceInput(input: Input, requests: readonly Request[], run: Run): Traced {
  const { simulator, detection, findings } = liftSome('trace', input, run);
  const traces = requests.map((request) => traceRequest(simulator, request));
  const report = buildReport({ from: detection.sources, findings });
  const matters = ({ severity, code }: Report['findings'][number]) =>
    reaches(severity, 'blocker') || code === 'dialect-assumed';
  return { traces, report: { ...report, findings: report.findings.filter(matters) } };
}

export interface VerifyRun extends Run {
  /** The dialect of the later side; detected if absent. */
  readonly to?: string;
}

/** A variant is compared with its own dialect, unless the user names another. */
export function liftSides(before: Input, after: Input, run: VerifyRun): { before: Lifted; after: Lifted } {
  const from = run.from ?? originalOf(run.dialects, run.to)?.name;
  return {
    before: lift(before, { ...run, from }, { renamesHosts: true }),
    after: lift(after, { ...run, from: run.to }, { mayBeOutput: true }),
  };
}

const hasOlderBalancer = ({ opened, detection }: Lifted) => {
  const older = detection.sources.flatMap(({ target }) => target?.leavesBalancerOf ?? []);
  return [...opened.keys()].some(({ kind }) => older.includes(kind));
};

/** An older API has no counterpart for how a Gateway is written, so that is not compared with it. It has for a policy. */
function comparable(side: Lifted, other: Lifted): Lifted {
  if (hasOlderBalancer(side) || !hasOlderBalancer(other)) return side;
  const plain = <T extends { readonly extras?: readonly Extra[] }>(holder: T): T => ({
    ...holder,
    extras: holder.extras?.filter(
      ({ isBookkeeping, mayDefeatGuard, origin }) =>
        !isBookkeeping || mayDefeatGuard || side.kinds.find(manifestOf(origin))?.role === 'policy',
    ),
  });
  const balancers = side.model.balancers.map((balancer) => ({
    ...plain(balancer),
    listeners: balancer.listeners.map((listener) => ({ ...listener, sites: listener.sites.map(plain) })),
  }));
  return { ...side, simulator: new Simulator({ balancers }) };
}

/** Whether two inputs, in any dialects, behave alike. The findings are those of both sides that bear on the verdict. */
export function verifyInputs(before: Input, after: Input, run: VerifyRun): VerifiedReport {
  const { before: old, after: now } = liftSides(before, after, run);
  if (!hasRoutingObjects(old) && !hasRoutingObjects(now)) throw new NothingFound('verify', old, now);
  const comparison = compareModels(comparable(old, now), comparable(now, old));
  const relift = (input: Input) => lift(input, { ...run, from: run.to }, { mayBeOutput: true });
  const unmodelled = compareAdmission(compareUnmodelled(old, now), [old, now], run.settings.values, relift);
  const uncertainties = [...comparison.uncertainties, ...unmodelled];
  const verification = summarise({ ...comparison, uncertainties }, [old.findings, now.findings]);
  const findings = now.findings.fork();
  for (const occurrence of old.findings.occurrences) {
    if (occurrence.type.undecides || occurrence.type.code === 'dialect-assumed') findings.add(occurrence);
  }
  return buildReport({ from: old.detection.sources, to: now.detection.sources[0], findings, verification });
}
