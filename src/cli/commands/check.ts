import { checkInput } from '../../pipeline/inspect.ts';
import { fails } from '../../report/report.ts';
import { readInput } from '../../workspace/read.ts';
import type { CheckArguments } from '../commands.ts';
import { deliver } from '../reporting.ts';
import { runOf } from '../run.ts';

export function run(options: CheckArguments): number {
  const report = checkInput(readInput(options.paths ?? []), runOf(options));
  deliver(report, process.stdout, options);
  return Number(fails(report, options.failOn));
}
