import { setFlagsFromString } from 'node:v8';
import { chunks } from '../base/collections.ts';
import { UsageError } from '../base/errors.ts';
import { count, printable } from '../base/text.ts';
import type { ConvertRun } from '../engine/convert.ts';
import { type Conversions, convertEnvironments, inOneStream } from '../engine/environments.ts';
import { printDocuments } from '../engine/output.ts';
import { fails } from '../engine/report/report.ts';
import type { Workspace } from '../io/workspace/read.ts';
import type { Change, WritePlan } from '../migrate/changes.ts';
import type { ConvertArguments } from './commands.ts';
import { clearProgress, showProgress } from './progress.ts';
import { deliver } from './reporting.ts';
import { assignmentsOf, readsCluster, runOf, workspaceOf } from './run.ts';

/** In objects. */
const largeEstate = 100_000;

const writesFiles = ({ out, inPlace, beside }: ConvertArguments) => out !== undefined || inPlace || beside;

function checkOptions(options: ConvertArguments): void {
  if (options.check && !writesFiles(options)) throw new UsageError('--check needs --out, --in-place or --beside.');
  if (options.out === '') throw new UsageError('--out needs a folder.');
  if (options.beside && readsCluster(options))
    throw new UsageError('--beside builds on files. For a live cluster, use --out.');
  if (options.inPlace && readsCluster(options))
    throw new UsageError('--in-place edits files. For a live cluster, use --out.');
}

async function planFiles(workspace: Workspace, settings: ConvertRun, options: ConvertArguments): Promise<WritePlan> {
  const { out, environment, check } = options;
  if (options.beside) return (await import('../migrate/beside/plan.ts')).planBeside(workspace, settings);
  if (out === undefined) return (await import('../migrate/in-place/plan.ts')).planInPlace(workspace, settings);
  return (await import('../migrate/out/plan.ts')).planOutFolder(workspace, settings, {
    out,
    isPartial: environment !== undefined,
    isCheck: !!check,
    deployment: { ...options, assignments: assignmentsOf(options) },
  });
}

function describeChanges(changes: readonly Change[], { check, verbose }: ConvertArguments): string {
  if (changes.length === 0) return 'No file changed.\n';
  const verbOf = ({ before, after }: Change) =>
    before === undefined ? 'new' : after === undefined ? 'removed' : 'changed';
  const counts = ['changed', 'new', 'removed'].flatMap((verb) => {
    const { length } = changes.filter((change) => verbOf(change) === verb);
    return length > 0 ? [`${length} ${verb}`] : [];
  });
  const heading = check ? `Out of date: ${count(changes.length, 'file')}` : `Wrote ${count(changes.length, 'file')}`;
  const listed = verbose || changes.length <= (check ? 20 : 5) ? changes : [];
  return [`${heading} (${counts.join(', ')}).`, ...listed.map((change) => `    ${verbOf(change)} ${change.path}`)]
    .map((line) => `${printable(line)}\n`)
    .join('');
}

const writeOut = (piece: string | Buffer) => new Promise((written) => process.stdout.write(piece, written));

async function print(workspace: Workspace, settings: ConvertRun, options: ConvertArguments): Promise<Conversions> {
  if (options.passThrough) {
    const passed = (await import('./pass-through.ts')).passThrough(workspace, settings, options);
    clearProgress();
    await writeOut(passed.bytes);
    return passed;
  }
  const { environments } = workspace;
  const isBrief = environments.length === 1 && !options.report?.length && !options.script && !options.verbose;
  const converted = convertEnvironments(environments, { ...settings, isBrief });
  clearProgress();
  // In pieces, so that the text of a large output is never in memory all at once.
  for (const documents of chunks(inOneStream(converted), 200)) await writeOut(printDocuments(documents));
  return converted;
}

async function finish({ report, conversions }: Conversions, options: ConvertArguments): Promise<number> {
  await deliver(report, process.stderr, options, conversions);
  return Number(fails(report, options.failOn));
}

export async function run(options: ConvertArguments): Promise<number> {
  checkOptions(options);
  const settings = { ...runOf(options), to: options.to };
  const workspace = await workspaceOf(options, settings, options.out === undefined ? [] : [options.out]);
  const size = workspace.environments.reduce((sum, { input }) => sum + input.manifests.length, 0);
  // V8 lets garbage grow to several times what is live. In a large estate, that costs more than collecting it sooner.
  if (size > largeEstate) setFlagsFromString('--heap-growing-percent=30');
  showProgress('Converting', size);
  if (!writesFiles(options)) return finish(await print(workspace, settings, options), options);
  const plan = await planFiles(workspace, settings, options);
  if (!options.check)
    (await import('../migrate/changes.ts')).applyChanges(plan.changes, workspace.root, plan.destinations);
  const code = await finish(plan, options);
  process.stderr.write(describeChanges(plan.changes, options));
  return options.check && plan.changes.length > 0 ? 1 : code;
}
