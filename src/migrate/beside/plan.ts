// `--beside`: works out the files that deploy each environment to the target, and changes no file that was there.

import { join } from 'node:path';
import { lazy, sortedBy } from '../../base/collections.ts';
import { UsageError } from '../../base/errors.ts';
import type { ConvertRun } from '../../engine/convert.ts';
import { convertEnvironments } from '../../engine/environments.ts';
import { withFindings } from '../../engine/report/merge.ts';
import { shownPath } from '../../io/files.ts';
import { withScratch } from '../../io/programs.ts';
import type { Workspace } from '../../io/workspace/read.ts';
import { allWaivers } from '../../source/settings.ts';
import type { Change, WritePlan } from '../changes.ts';
import { WriteFindings } from '../findings.ts';
import { reportHiddenValues } from '../hidden-values.ts';
import { releasesOf, Switches } from '../releases/switches.ts';
import { Stage } from '../stage.ts';
import { Originals } from '../text/editor.ts';
import { besideChanges } from './changes.ts';
import { faultIn, hiddenRoute, refuseGenerators, refuseWholeTree } from './checks.ts';
import { BesideEnvironment, deployersFile } from './environment.ts';
import { BesideFolder } from './folder.ts';

/** @throws UsageError if there is nothing to convert. */
export async function planBeside(workspace: Workspace, run: ConvertRun): Promise<WritePlan> {
  if (workspace.streams.length > 0)
    throw new UsageError('--beside builds on files. For standard input or a pipe, use --out.');
  const { root, environments, kinds } = workspace;
  const folder = new BesideFolder(workspace);
  refuseWholeTree(workspace, folder);
  const converted = convertEnvironments(
    environments,
    { ...run, replacesSource: true, keepsOldBalancer: true },
    (name) => ({
      previous: folder.previous(name),
    }),
  );
  const findings = new WriteFindings(allWaivers(run.settings));
  const changes = await withScratch(async (scratch) => {
    const switches = new Switches(releasesOf(workspace, scratch), kinds);
    const scope = { workspace, folder, originals: new Originals(root), switches, findings };
    const stage = lazy(() => new Stage(workspace, scratch()));
    const all: Change[] = [];
    for (const environment of environments) {
      const conversion = converted.conversions.find((one) => one.environment === environment.name)?.conversion;
      const hidden = hiddenRoute(folder.previous(environment.name), environment, conversion, kinds);
      if (hidden) findings.report('stale-file-kept', hidden.place.document.file);
      if (!conversion || hidden) continue;
      const { namespace } = run.settings.in(environment.name).values;
      const beside = new BesideEnvironment(environment, conversion, scope);
      await beside.plan(namespace);
      const attempt = async (isJoined: boolean) => {
        const files = beside.write(isJoined);
        const entries = [beside.path, ...(isJoined ? [] : beside.entries())];
        const paths = [...entries.map((entry) => join(entry, 'kustomization.yaml')), join(beside.path, deployersFile)];
        const proposed = [...files].map(([path, { text }]) => ({ path, before: undefined, after: text }));
        return { files, entries, fault: faultIn(beside, await stage().read(proposed, paths), namespace) };
      };
      // Folders that are deployed one by one may each define the same object, such as their Namespace.
      const joined = await attempt(true);
      const { files, entries, fault } = joined.fault && beside.entries().length > 1 ? await attempt(false) : joined;
      const shown = (path: string) => shownPath(root, path);
      if (fault) {
        findings.report('beside-failed', shown(beside.path), fault);
        continue;
      }
      all.push(...besideChanges(folder, environment.name, findings, files, run.to));
      for (const entry of entries) findings.report('beside-written', shown(join(entry, 'kustomization.yaml')));
      if (files.has(join(beside.path, deployersFile)))
        findings.report(
          'deployer-change-needed',
          shown(join(beside.path, deployersFile)),
          'let these take the place of the objects of the same names',
        );
      for (const { subject, detail } of beside.steps) findings.report('deployer-change-needed', subject, detail);
      for (const path of files.keys()) if (path.endsWith('.secret.yaml')) findings.report('key-file', shown(path));
    }
    return all;
  });
  refuseGenerators(workspace, folder, changes);
  reportHiddenValues(workspace, changes, findings);
  return {
    conversions: converted.conversions,
    report: withFindings(converted.report, findings.all),
    changes: findings.isStopped ? [] : sortedBy(changes, ({ path }) => path),
    destinations: [folder.path],
  };
}
