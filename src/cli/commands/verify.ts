import { writeFileSync } from 'node:fs';
import { verifyInputs } from '../../pipeline/inspect.ts';
import { SmokeTest } from '../../report/smoke-test.ts';
import { readInput } from '../../workspace/read.ts';
import type { VerifyArguments } from '../commands.ts';
import { deliver } from '../reporting.ts';
import { runOf } from '../run.ts';

export function run(options: VerifyArguments): number {
  const smokeTest = new SmokeTest();
  const visit = options.script ? smokeTest.visit : undefined;
  const report = verifyInputs(readInput(options.before), readInput(options.after), {
    ...runOf(options),
    to: options.to,
    visit,
  });
  if (options.script) writeFileSync(options.script, smokeTest.script(), { mode: 0o755 });
  deliver(report, process.stdout, options);
  return Number(report.verification.verdict !== 'equivalent');
}
