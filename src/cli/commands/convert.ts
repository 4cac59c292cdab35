import { convertEnvironments, inOneStream } from '../../pipeline/convert-environments.ts';
import { printObjects } from '../../pipeline/output.ts';
import { fails } from '../../report/report.ts';
import type { ConvertArguments } from '../commands.ts';
import { clearProgress, showProgress } from '../progress.ts';
import { deliver } from '../reporting.ts';
import { runOf, workspaceOf } from '../run.ts';

export async function run(options: ConvertArguments): Promise<number> {
  const settings = { ...runOf(options), to: options.to };
  const { environments } = await workspaceOf(options, settings);
  showProgress(
    'Converting',
    environments.reduce((sum, { input }) => sum + input.manifests.length, 0),
  );
  const converted = convertEnvironments(environments, settings);
  const text = printObjects(inOneStream(converted));
  clearProgress();
  process.stdout.write(text);
  const { report, conversions } = converted;
  await deliver(
    report,
    process.stderr,
    options,
    conversions.length === 1 ? conversions.map((one) => ({ ...one, environment: '' })) : conversions,
  );
  return Number(fails(report, options.failOn));
}
