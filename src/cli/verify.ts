import { UsageError } from '../base/errors.ts';
import { suitesOfSides } from '../engine/cut-over/smoke-checks.ts';
import { verifyEnvironments } from '../engine/environments.ts';
import type { Workspace } from '../io/workspace/read.ts';
import { originalOf } from '../kit/contract.ts';
import type { VerifyArguments } from './commands.ts';
import { deliver } from './reporting.ts';
import { chooseEnvironment, readsCluster, runOf, workspaceOf } from './run.ts';

export async function run(options: VerifyArguments): Promise<number> {
  if (!options.before && !readsCluster(options))
    throw new UsageError('Name the earlier side with --before, or read it with --cluster.');
  const settings = runOf(options);
  const original = originalOf(settings.dialects, options.to);
  if (!options.after && !original) {
    const variants = settings.dialects.flatMap(({ variants = [] }) => variants.map(({ name }) => `--to ${name}`));
    throw new UsageError(`Name the later side with --after. To swap only the controller: ${variants.join(', ')}.`);
  }
  const { environment, values, charts, allowRemote, report: reports, script } = options;
  const earlier = await workspaceOf(
    { ...options, environment: undefined, paths: options.before },
    { ...settings, from: settings.from ?? original?.name },
  );
  const later = { values, charts, allowRemote, report: reports, script, paths: options.after };
  const sides = [earlier, options.after ? await workspaceOf(later, { ...settings, from: options.to }) : earlier];
  // A side with one environment, such as printed output, stands for the chosen one.
  const choose = (side: Workspace) =>
    (side.environments.length > 1 ? chooseEnvironment(side, environment) : side).environments;
  const [before = [], after = []] = sides.map(choose);
  const verifying = { ...settings, to: options.to };
  const report = verifyEnvironments(before, after, verifying);
  await deliver(report, process.stdout, options, [], () => suitesOfSides(before, after, verifying));
  return Number(report.verification.verdict !== 'equivalent');
}
