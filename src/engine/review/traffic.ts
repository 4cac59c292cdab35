// Compares the behaviour of two revisions.

import { compareModels, type Uncertainty } from '../../analysis/verify/compare.ts';
import { compareUnmodelled } from '../../analysis/verify/unmodelled.ts';
import { groupBy, remember, unique, uniqueBy } from '../../base/collections.ts';
import { hostText } from '../../ir/match.ts';
import { fieldOf, manifestOf } from '../../source/origin.ts';
import type { Settings } from '../../source/settings.ts';
import { compareAdmission } from '../compare-admission.ts';
import { byRisk, exampleOf, listUndecided } from '../report/verification.ts';
import { type Assessed, assessAccess } from './access.ts';
import { followRenames, pairRouters, type Router, RouterIndex, routersOf } from './pairing.ts';
import type { Change, ChangeExample, Review } from './review.ts';
import type { Deployment } from './sides.ts';

const accessOrder = ['opens', 'may-open', undefined];
const gravestFirst = (a: Change, b: Change) =>
  accessOrder.indexOf(a.access) - accessOrder.indexOf(b.access) || byRisk(a, b);

/** During a migration two dialects may serve one host. If a change edits only one of them, this finds the other. */
function staleTwinFinder(found: readonly Assessed[], after: RouterIndex): (change: Assessed) => Router | undefined {
  const keyAt = ({ dialect, deployment }: Router, host: string) => `${dialect} ${host} ${deployment.name}`;
  const changed = new Set(found.map(({ pair, divergence }) => keyAt(pair.after, divergence.probe.host)));
  const differences = new Map<string, ReadonlySet<string>>();
  return ({ pair, divergence: { probe, mismatch } }) =>
    after.naming(probe.host).find((twin) => {
      const isTwin = twin.deployment === pair.after.deployment && pair.before.dialect === pair.after.dialect;
      if (!isTwin || changed.has(keyAt(twin, probe.host))) return false;
      const aspects = remember(differences, `${twin.dialect} ${keyAt(pair.after, probe.host)}`, () => {
        const { divergences } = compareModels(twin, pair.after, undefined, [probe.host]);
        return new Set(divergences.map((divergence) => divergence.mismatch.aspect));
      });
      return aspects.has(mismatch.aspect);
    });
}

/** Changes to what the model does not describe. A new or deleted environment is left out: its routes show as changes. */
function unmodelledChanges(
  before: readonly Deployment[],
  after: readonly Deployment[],
  settings: Settings,
): Uncertainty[] {
  return after.flatMap((now) => {
    const old =
      before.find(({ name }) => name === now.name) ?? (before.length + after.length === 2 ? before[0] : undefined);
    if (!old || old === now) return [];
    // What `--from` left alone is read on its own.
    const readApart = new Set(
      [old, now].flatMap(({ lifted }) => [...(lifted[1]?.opened.keys() ?? [])].map(({ place }) => place)),
    );
    const isReadApart = ({ origin }: Uncertainty) =>
      !!origin && !fieldOf(origin).parent && readApart.has(manifestOf(origin).place);
    return now.lifted.flatMap((lifted, index) => {
      const earlier = old.lifted[index] ?? old.lifted[0] ?? lifted;
      const changes = compareUnmodelled(earlier, lifted, true);
      return compareAdmission(changes, [earlier, lifted], settings.in(now.name).values).filter(
        (uncertainty) => index > 0 || !isReadApart(uncertainty),
      );
    });
  });
}

/** Leaves out the request, since a wildcard rule is tried with several hosts and should be listed once. */
function exampleKey({ environment, dialects, host, path, before, after }: ChangeExample): string {
  const rules = [before, after].map(({ rule }) => [rule?.name, rule?.match]);
  return JSON.stringify([environment, dialects, host, path, rules]);
}

export function compareTraffic(
  before: readonly Deployment[],
  after: readonly Deployment[],
  settings: Settings,
): Pick<Review, 'hosts' | 'changes' | 'undecided' | 'renamed'> {
  const later = new RouterIndex(after.flatMap(routersOf));
  const { routers, renamed } = followRenames(before.flatMap(routersOf), later.routers, settings.values.hosts);
  const compared = pairRouters(new RouterIndex(routers), later).map((pair) => ({
    pair,
    ...compareModels(pair.before, pair.after, undefined, pair.hosts),
  }));
  const found = compared.flatMap(({ pair, divergences }) => divergences.map((divergence) => ({ pair, divergence })));

  const all = [...routers, ...later.routers];
  const isSeveral = (names: readonly string[]) => unique(names).length > 1;
  const showsEnvironment = isSeveral(all.map(({ deployment }) => deployment.name));
  const showsDialects = [routers, later.routers].some((side) => isSeveral(side.map(({ dialect }) => dialect)));
  const staleTwinOf = staleTwinFinder(found, later);
  const listed = assessAccess(found, routers).map((assessed) => {
    const { pair, divergence, access } = assessed;
    const { risk, cause } = divergence.mismatch;
    const twin = staleTwinOf(assessed);
    // The rule that now decides is the narrower one when it was added above another.
    const example = exampleOf(divergence);
    const paths = [example.path, divergence.after?.match.path.value ?? ''];
    const shown: ChangeExample = {
      ...example,
      path: paths.reduce((a, b) => (b.length > a.length ? b : a)),
      environment: showsEnvironment ? pair.after.deployment.name : undefined,
      dialects: showsDialects ? unique([pair.before.dialect, pair.after.dialect]).join(' -> ') : undefined,
    };
    const drift = twin ? ` The host's twin in ${twin.dialect} lacks this change.` : '';
    return { risk, access, cause: cause + drift, shown };
  });
  const changes = Array.from(groupBy(listed, ({ access, cause }) => `${access} ${cause}`).values(), (same): Change => {
    const [{ risk, cause, access, shown }] = same;
    const [, ...more] = uniqueBy(same, (one) => exampleKey(one.shown)).map((one) => one.shown);
    return { risk, cause, access, ...shown, more };
  });
  const uncertainties = [
    ...compared.flatMap((one) => one.uncertainties),
    ...unmodelledChanges(before, after, settings),
  ];
  return {
    hosts: unique(all.flatMap(({ simulator }) => simulator.hosts.map(hostText))).length,
    changes: changes.sort(gravestFirst),
    undecided: listUndecided(uncertainties),
    renamed: Array.from(renamed, ([old, now]) => ({ before: old, after: now })),
  };
}
