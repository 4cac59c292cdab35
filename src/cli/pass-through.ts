import { UsageError } from '../base/errors.ts';
import { isObject, type JsonObject } from '../base/json.ts';
import type { ConvertRun } from '../engine/convert.ts';
import { type Conversions, convertEnvironments, reportWithoutRoutes } from '../engine/environments.ts';
import { NothingFound } from '../engine/nothing-found.ts';
import { resourceListIn, resultsOf } from '../engine/pass-through.ts';
import { withFindings } from '../engine/report/merge.ts';
import type { Workspace } from '../io/workspace/read.ts';
import { Findings } from '../ir/findings/findings.ts';
import { workspaceFindings } from '../ir/findings/workspace.ts';
import { wholeStream } from '../migrate/stream/whole-stream.ts';
import type { ConvertArguments } from './commands.ts';
import { runOf } from './run.ts';

/** A function's ConfigMap holds settings, as for `--set`. */
function assignmentsIn({ functionConfig }: JsonObject): string[] {
  const data = isObject(functionConfig) && isObject(functionConfig.data) ? functionConfig.data : {};
  return Object.entries(data).map(([key, value]) => `${key}=${value}`);
}

/** The whole input, converted. A release with no routes passes as it is. */
export function passThrough(
  { environments, root, kinds }: Workspace,
  given: ConvertRun,
  options: ConvertArguments,
): Conversions & { readonly bytes: Buffer } {
  const [environment, ...others] = environments;
  if (!environment || others.length > 0)
    throw new UsageError(
      `--pass-through prints one environment. Choose with --environment: ${environments.map(({ name }) => name).join(', ')}.`,
    );
  const { input } = environment;
  // Whatever applies the output would delete the objects that are missing from it.
  const lost = input.problems.find(({ kind }) => kind === 'unreadable');
  if (lost)
    throw new UsageError(
      `${lost.file}:${lost.line}: ${lost.reason}. It cannot be passed through, so nothing was printed.`,
    );
  const list = resourceListIn(input);
  const run = list
    ? { ...given, ...runOf({ ...options, set: [...assignmentsIn(list), ...(options.set ?? [])] }) }
    : given;
  let converted: Conversions;
  try {
    converted = convertEnvironments([environment], { ...run, replacesSource: true });
  } catch (error) {
    if (!(error instanceof NothingFound)) throw error;
    converted = { conversions: [], report: reportWithoutRoutes(input, run) };
  }
  const conversion = converted.conversions[0]?.conversion;
  const findings = new Findings(run.settings.values.waivers);
  if (conversion?.objects.some(({ manifest, sources, edits }) => manifest.kind === 'Gateway' && !sources[0] && !edits))
    findings.report(workspaceFindings['shared-objects-in-stream'], undefined);
  const report = withFindings(converted.report, findings);
  const results = list && resultsOf(report);
  return {
    ...converted,
    report,
    bytes: wholeStream(environment.parts, conversion, {
      ...run.settings.in(environment.name).values,
      root,
      kinds,
      results,
    }),
  };
}
