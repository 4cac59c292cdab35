// The hosts whose DNS stays with the old load balancer for now, because one of their apps cannot move yet.

import { reachOf } from '../../analysis/reach.ts';
import { hostText } from '../../ir/match.ts';
import { rulesOf } from '../../ir/model.ts';
import { Field } from '../../source/field.ts';
import { manifestOf } from '../../source/origin.ts';
import type { Move } from './move.ts';

/** Under their old names and their new ones. */
export function heldHosts({ before, after, findings, rename }: Move): Set<string> {
  const blockers = findings.occurrences.filter(({ type, waiver }) => type.severity === 'blocker' && !waiver);
  const blocksAll = blockers.some(({ where }) => !where);
  const blocked = new Set(blockers.flatMap(({ where }) => (where instanceof Field ? where.manifest : [])));
  const hosts = before.models.flatMap(([, model]) => {
    const reaches = reachOf(model);
    return model.balancers.flatMap(rulesOf).flatMap(({ match, handler }) => {
      const app = manifestOf(handler.app.origin);
      const related = [...(reaches.get(app)?.objects ?? [])].filter(({ kind }) => !before.kinds.isRoute(kind));
      const isHeld = blocksAll || after.heldBack?.has(app.place) || [app, ...related].some((one) => blocked.has(one));
      return isHeld ? [match.host, rename(match.host)] : [];
    });
  });
  return new Set(hosts.flatMap((host) => hostText(host) ?? []));
}
