// Converts one environment, of which earlier runs may have converted some or all.

import { unlessThrown } from '../../base/errors.ts';
import { type Conversion, type ConvertRun, convertInput, findTarget } from '../../engine/convert.ts';
import { detect } from '../../engine/detect.ts';
import { reportWithoutRoutes } from '../../engine/environments.ts';
import { NothingFound } from '../../engine/nothing-found.ts';
import type { VerifiedReport } from '../../engine/report/report.ts';
import type { Environment } from '../../io/workspace/environments.ts';
import type { Workspace } from '../../io/workspace/read.ts';
import { isWaitingGateway } from '../../ir/exposure.ts';
import { type Dialect, findDialect } from '../../kit/contract.ts';
import { Bundle } from '../../source/bundle.ts';
import type { Input } from '../../source/load/load.ts';
import type { Manifest } from '../../source/manifest.ts';
import type { Originals } from '../text/editor.ts';
import { draftsIn } from './drafts.ts';
import type { Converted } from './source-objects.ts';

/**
 * An earlier run may have written a Gateway with a placeholder for its class, which the settings now give. Only such
 * Gateways are edited, and any class that they need is added. No route is rewritten, so none can be closed for a blocker: with one, nothing is edited.
 */
function fillPlaceholders(input: Input, run: ConvertRun): Conversion | undefined {
  const waiting = new Bundle(input.manifests.filter(isWaitingGateway));
  if (waiting.all.length === 0) return undefined;
  const conversion = unlessThrown(NothingFound, () => convertInput(input, { ...run, from: run.to }));
  if (!conversion) return undefined;
  const isBlocked = conversion.report.findings.some(({ severity }) => severity === 'blocker');
  const objects = (isBlocked ? [] : conversion.objects).flatMap((output) => {
    const edits = waiting.get(output.manifest);
    if (conversion.kinds.find(output.manifest)?.role === 'controller') return output;
    return edits && !isWaitingGateway(output.manifest) ? { ...output, sources: [], edits } : [];
  });
  return isBlocked || objects.length > 0 ? { ...conversion, objects, replaced: [] } : undefined;
}

/** Whether the objects are in the target's dialect already: all of them, or some. */
function progressOf(manifests: readonly Manifest[], to: Dialect, run: ConvertRun) {
  const { sources, assumed, owners } = detect(new Bundle(manifests), run.dialects, {
    classes: run.settings.values.classes,
  });
  // An Ingress with no class may be in either dialect, and then `--from` decides.
  const isOverruled = run.from !== undefined && run.from !== to.name && assumed.size > 0;
  const own = [...owners].flatMap(([manifest, owning]) => (owning.includes(to) ? [manifest] : []));
  const { leavesBalancerOf, rewritesForClass, changesBalancer } = findTarget(run.dialects, to.name);
  // Output may hold those kinds too, so an HTTPRoute is the sign of an earlier run.
  const rewrites =
    changesBalancer?.(run.settings, (chosen) => !!chosen) && !own.some(({ kind }) => kind === 'HTTPRoute');
  const moves = ({ kind }: Manifest) =>
    leavesBalancerOf?.includes(kind) || (rewrites && rewritesForClass?.includes(kind));
  const isBegun = sources.includes(to) && !own.some(moves);
  return { isBegun, isDone: isBegun && sources.length === 1 && !isOverruled };
}

/** The drafts of the last run are left out of the input, since they are about to be replaced. */
export function convertEnvironment(
  environment: Environment,
  workspace: Workspace,
  originals: Originals,
  run: ConvertRun,
): Converted & { report: VerifiedReport; isBegun: boolean } {
  const to = findDialect(run.dialects, run.to);
  const { problems } = environment.input;
  const drafts = draftsIn(environment.input.manifests, workspace, originals);
  const previous = new Set(drafts.map(({ manifest }) => manifest));
  const manifests = environment.input.manifests.filter((manifest) => !previous.has(manifest));
  const { isDone, isBegun } = progressOf(manifests, to, run);
  const conversion = isDone
    ? fillPlaceholders({ manifests, problems }, run)
    : unlessThrown(NothingFound, () =>
        convertInput(
          { manifests, problems },
          { ...run, replacesSource: true, previous: [...previous, ...(run.previous ?? [])] },
        ),
      );
  const report =
    conversion?.report ??
    (isDone
      ? reportWithoutRoutes({ manifests: [], problems }, run)
      : reportWithoutRoutes({ manifests, problems }, run, to));
  return { environment, manifests, drafts, isBegun, conversion, report };
}
