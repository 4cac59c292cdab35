import { convertInput } from '../../pipeline/convert.ts';
import { printObjects } from '../../pipeline/output.ts';
import { fails } from '../../report/report.ts';
import { readInput } from '../../workspace/read.ts';
import type { ConvertArguments } from '../commands.ts';
import { deliver } from '../reporting.ts';
import { runOf } from '../run.ts';

export function run(options: ConvertArguments): number {
  const { objects, report } = convertInput(readInput(options.paths ?? []), { ...runOf(options), to: options.to });
  process.stdout.write(printObjects(objects));
  deliver(report, process.stderr, options);
  return Number(fails(report, options.failOn));
}
