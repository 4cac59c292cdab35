// Runs a command over several environments, each of which is a cluster of its own.

import type { Request } from '../analysis/simulate/request.ts';
import type { Trace } from '../analysis/simulate/trace.ts';
import { groupBy, unique } from '../base/collections.ts';
import { UsageError } from '../base/errors.ts';
import { sameData } from '../base/json.ts';
import type { Dialect } from '../kit/contract.ts';
import { type Input, mergeInputs } from '../source/load/load.ts';
import { identity, type SourceDocument } from '../source/manifest.ts';
import { type Conversion, type ConvertRun, convertInput } from './convert.ts';
import { environmentRuns } from './environment-runs.ts';
import { checkInput, type Traced, traceInput, type VerifyRun, verifyInputs } from './inspect.ts';
import { lift, type Run } from './lift.ts';
import { NothingFound } from './nothing-found.ts';
import { mergeReports } from './report/merge.ts';
import { buildReport, type Report, type VerifiedReport } from './report/report.ts';
import { summarise } from './report/verification.ts';

export interface NamedInput {
  readonly name: string;
  readonly input: Input;
}

/** What there is to say of input that gave no routes, such as a file that could not be read. */
export function reportWithoutRoutes(input: Input, run: Run, target?: Dialect): VerifiedReport {
  const { findings } = lift(input, run, { target });
  const verification = summarise({ divergences: [], uncertainties: [], hosts: 0 }, [findings]);
  return buildReport({ from: [], findings, verification });
}

/**
 * The results of the environments that have routes, and reports on the others.
 * @throws NothingFound if none has any.
 */
export function overEnvironments<E extends NamedInput, R extends Run, T>(
  verb: string,
  environments: readonly E[],
  run: R,
  task: (environment: E, run: R) => T,
) {
  const runIn = environmentRuns(environments, run);
  const results: { environment: E; result: T }[] = [];
  const empty: E[] = [];
  for (const environment of environments) {
    try {
      results.push({ environment, result: task(environment, runIn(environment.name)) });
    } catch (error) {
      if (!(error instanceof NothingFound) || environments.length === 1) throw error;
      empty.push(environment);
    }
  }
  if (results.length === 0) throw new NothingFound(verb, ...empty.map(({ name, input }) => lift(input, runIn(name))));
  return { results, others: empty.map(({ name, input }) => reportWithoutRoutes(input, runIn(name))) };
}

export function checkEnvironments(environments: readonly NamedInput[], run: Run): Report {
  const { results, others } = overEnvironments('check', environments, run, ({ input }, own) => checkInput(input, own));
  return mergeReports([...results.map(({ result }) => result), ...others]);
}

/** Each request goes to the environment that has a rule for it. */
export function traceEnvironments(environments: readonly NamedInput[], requests: readonly Request[], run: Run): Traced {
  const { results, others } = overEnvironments('trace', environments, run, ({ input }, own) =>
    traceInput(input, requests, own),
  );
  const traces = requests.flatMap(({ url }, index): Trace[] => {
    const answers = results.flatMap(({ environment, result }) =>
      result.traces.slice(index, index + 1).map((trace) => ({ name: environment.name, trace })),
    );
    const serving = answers.filter(({ trace }) => trace.action !== 'no-route');
    if (serving.length > 1 && new Set(serving.map(({ trace }) => JSON.stringify(trace))).size > 1) {
      const names = serving.map(({ name }) => name).join(' and ');
      throw new UsageError(`${url} is served in ${names}. Choose with --environment.`);
    }
    return [...serving, ...answers].slice(0, 1).map(({ trace }) => trace);
  });
  const blockers = others.map((report) => ({
    ...report,
    findings: report.findings.filter(({ severity }) => severity === 'blocker'),
  }));
  return { traces, report: mergeReports([...results.map(({ result }) => result.report), ...blockers]) };
}

/** Environments are paired by name. A side that has only one is compared with the other's only one, whatever its name. */
export function verifyEnvironments(
  before: readonly NamedInput[],
  after: readonly NamedInput[],
  run: VerifyRun,
): VerifiedReport {
  const holdsOne = (side: readonly NamedInput[]) => side.filter(({ input }) => input.manifests.length > 0).length <= 1;
  const names =
    holdsOne(before) && holdsOne(after) ? [undefined] : unique([...before, ...after].map(({ name }) => name));
  const pairs = names.map((name) => {
    const inputOf = (side: readonly NamedInput[]) =>
      mergeInputs(side.filter((one) => name === undefined || one.name === name).map(({ input }) => input));
    const [old, now] = [inputOf(before), inputOf(after)];
    const only = [...before, ...after].find(
      (one) => run.settings.byEnvironment.has(one.name) && one.input.manifests[0],
    );
    return { name: name ?? only?.name ?? '', input: mergeInputs([old, now]), old, now };
  });
  const { results, others } = overEnvironments('verify', pairs, run, ({ old, now }, own) =>
    verifyInputs(old, now, own),
  );
  return mergeReports([...results.map(({ result }) => result), ...others]);
}

export interface Conversions {
  /** Of the environments that have routes. */
  readonly conversions: readonly { readonly environment: string; readonly conversion: Conversion }[];
  readonly report: VerifiedReport;
}

/** @throws UsageError if no environment has anything to convert. */
export function convertEnvironments(
  environments: readonly NamedInput[],
  run: ConvertRun,
  earlier?: (environment: string) => Pick<ConvertRun, 'previous' | 'standing'>,
): Conversions {
  const { results, others } = overEnvironments('convert', environments, run, ({ name, input }, own) =>
    convertInput(input, { ...own, ...earlier?.(name) }),
  );
  return {
    conversions: results.map(({ environment, result }) => ({ environment: environment.name, conversion: result })),
    report: mergeReports([...results.map(({ result }) => result.report), ...others]),
  };
}

/** @throws UsageError if applying one environment's objects would undo another's. */
export function inOneStream({ conversions }: Conversions): readonly SourceDocument[] {
  if (conversions.length === 1) return conversions.flatMap(({ conversion }) => conversion.documents);
  const objects = conversions.flatMap(({ conversion }) => conversion.objects);
  return Array.from(groupBy(objects, ({ manifest }) => identity(manifest)).values(), ([first, ...others]) => {
    if (others.every(({ object }) => sameData(object, first.object))) return first.manifest.place.document;
    const names = conversions.map(({ environment }) => environment).join(', ');
    throw new UsageError(
      `The input has several environments (${names}), each with its own ${first.manifest.kind} "${first.manifest.name}".\nPrint one with --environment NAME, or write all with --out DIR, --beside or --in-place.`,
    );
  });
}

/** For callers to whom input with no routes may be no fault: the error is returned in `nothing`. */
export function convertOrNothing(
  ...[environments, run, earlier]: Parameters<typeof convertEnvironments>
): Conversions & { readonly nothing?: NothingFound } {
  try {
    return convertEnvironments(environments, run, earlier);
  } catch (error) {
    if (!(error instanceof NothingFound)) throw error;
    const report = mergeReports(
      environments.map(({ name, input }) => reportWithoutRoutes(input, { ...run, settings: run.settings.in(name) })),
    );
    return { conversions: [], report: { ...report, to: run.to }, nothing: error };
  }
}
