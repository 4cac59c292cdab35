import { lstatSync } from 'node:fs';
import { isAbsolute, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { remember, unique } from '../base/collections.ts';
import { UsageError } from '../base/errors.ts';
import { count, printable } from '../base/text.ts';
import { convertOrNothing, reportWithoutRoutes } from '../engine/environments.ts';
import { needsNamespace } from '../io/helm/rendered.ts';
import { rootOf } from '../io/parts.ts';
import { settingsFileName } from '../io/walk.ts';
import { applyChanges } from '../migrate/changes.ts';
import { openDecisions } from '../render/settings/decisions.ts';
import { laterDecisions } from '../render/settings/later-decisions.ts';
import { listSettings } from '../render/settings/reference.ts';
import { starterFile } from '../render/settings/starter.ts';
import { wrap } from '../render/terminal/wrap.ts';
import type { InitArguments } from './commands.ts';
import { clearProgress } from './progress.ts';
import { widthOf } from './reporting.ts';
import { runOf, workspaceOf } from './run.ts';

/** The schema that ships with this installation, if that is inside the project: the file is checked in, so the path must hold for everyone. */
function schemaReference(): string | undefined {
  const path = relative('.', fileURLToPath(new URL('../routeshift.schema.json', import.meta.url)));
  return path.startsWith('..') || isAbsolute(path) ? undefined : `./${path.replaceAll('\\', '/')}`;
}

export async function run(options: InitArguments): Promise<number> {
  if (!options.print && lstatSync(settingsFileName, { throwIfNoEntry: false }))
    throw new UsageError(
      `${settingsFileName} exists, and is left as it is. --print shows the decisions that are still open.`,
    );
  const run = runOf(options);
  const { environments, kinds } = await workspaceOf(options, run);
  const { report, conversions, nothing } = convertOrNothing(environments, { ...run, to: options.to });
  // An input may give no route until a decision is made, as a Template does that lacks a parameter.
  if (nothing && openDecisions(report.findings, listSettings(run.dialects)).size === 0) throw nothing;
  // Templates are filled in as they are read, and so is a chart whose route depends on its namespace.
  const lacksNamespace = environments.some(({ input }) =>
    input.problems.some(({ reason }) => reason === needsNamespace),
  );
  const changesInput = (assignment: string) =>
    assignment.startsWith('parameters.') || (lacksNamespace && assignment.startsWith('namespace='));
  const readAgain = new Map<string, ReturnType<typeof workspaceOf>>();
  const later = await laterDecisions(report, run, async (assignments) => {
    const trial = runOf({ ...options, set: [...(options.set ?? []), ...assignments] });
    const key = assignments.filter(changesInput).join('\n');
    const inputs = key
      ? (await remember(readAgain, key, () => workspaceOf(options, trial))).environments
      : environments;
    return convertOrNothing(inputs, { ...trial, to: options.to }).report;
  });
  clearProgress();
  const found = environments.flatMap(({ name, parts, input }) => {
    const converted = conversions.find(({ environment }) => environment === name)?.conversion.report;
    // One with no route yet may wait for a decision too.
    const isWaiting =
      !converted && input.problems.some(({ kind, remedy }) => kind === 'unreadable' && remedy?.includes('--'));
    const { findings } = converted ?? (isWaiting ? reportWithoutRoutes(input, run) : {});
    const own = parts.filter((part) => kinds.routesAmong(part.input.manifests).length > 0).map(rootOf);
    const roots = unique(own.map(({ path }) => path)).sort();
    return findings ? [{ name, roots, findings }] : [];
  });
  const asking = { ...report, findings: [...report.findings, ...later] };
  const { text, open } = starterFile(asking, run.dialects, run.settings, schemaReference(), found);
  if (options.print) {
    process.stdout.write(text);
    return 0;
  }
  applyChanges([{ path: settingsFileName, before: undefined, after: text }], '.', ['.']);
  const decisions = open.length > 0 ? `${count(open.length, 'open decision')}: ${open.join(', ')}` : 'no open decision';
  const named =
    found.length > 1
      ? ` Found ${count(found.length, 'environment')}: ${found.map(({ name }) => name).join(', ')}.`
      : '';
  const lines = wrap(printable(`Wrote ${settingsFileName}, with ${decisions}.${named}`), widthOf(process.stdout));
  process.stdout.write(`${lines.join('\n')}\n`);
  return 0;
}
