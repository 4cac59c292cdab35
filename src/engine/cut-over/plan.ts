// The cut-over of one environment, as data for every format and for the smoke test.

import { groupBy, sortedBy, unique } from '../../base/collections.ts';
import { type Dialect, findDialect } from '../../kit/contract.ts';
import type { Prerequisite } from '../../plan/target.ts';
import { identity, type Manifest, qualifiedName } from '../../source/manifest.ts';
import { type App, type EnvironmentConversion, type Inventory, type Status, statuses } from '../inventory/inventory.ts';
import type { Sides } from '../read-back.ts';
import type { Finding } from '../report/report.ts';
import { type Destination, destinationOf } from './destinations.ts';
import { hostsOf, type SourceHost } from './hosts.ts';
import { prerequisitesOf } from './prerequisites.ts';
import { inWaves, type Movable } from './waves.ts';

export interface Move extends SourceHost, Pick<Movable, 'status' | 'namespace'> {
  /** The codes of its apps' blockers. */
  readonly blockers: readonly string[];
  /** Empty if the output has no rule for it. */
  readonly destinations: readonly Destination[];
}

export interface Wave {
  /** From 1. */
  readonly number: number;
  /** Its hosts wait for a blocker. */
  readonly isHeld: boolean;
  readonly moves: readonly Move[];
}

export interface CutOver {
  readonly environment: string;
  /** The blockers that bear on no single app, and so on every host. */
  readonly blockers: readonly Finding[];
  readonly actions: readonly Finding[];
  readonly prerequisites: readonly Prerequisite[];
  /** The source's objects that applying the output to their own cluster would replace. */
  readonly overwritten: readonly Manifest[];
  /** The run takes the old objects out of what the user deploys. */
  readonly removesSource: boolean;
  readonly destinations: readonly Destination[];
  /** None if no record changes. */
  readonly waves: readonly Wave[];
  readonly sides: Sides;
}

function statusOf(apps: readonly App[]): Status {
  return statuses.find((status) => apps.some((app) => app.status === status)) ?? 'clean';
}

function planOne(
  { environment, conversion }: EnvironmentConversion,
  inventory: Inventory,
  dialects: readonly Dialect[],
  replacesSource: boolean,
): CutOver {
  const { model, kinds, report, objects, replaced, keepsBalancer } = conversion;
  const sides = conversion.sides();
  const { simulator } = sides.after;
  const target = findDialect(dialects, sides.after.dialect);
  const appsByRoute = groupBy(
    inventory.apps.filter((app) => app.environment === environment),
    ({ manifest }) => manifest,
  );
  const hosts = hostsOf(model, kinds).filter(({ isNew }) => isNew || !keepsBalancer);
  // As a name, `*.example.com` is served by the wildcard's rules alone.
  const serving = new Map(hosts.map((one) => [one, simulator.serving(one.host)]));
  const balancers = sortedBy(unique([...serving.values()].flat()), qualifiedName);
  const destinations = new Map(
    balancers.map((balancer, index) => {
      const variable = balancers.length > 1 ? `ADDRESS_${index + 1}` : 'ADDRESS';
      return [balancer, destinationOf(balancer, variable, target, kinds)];
    }),
  );
  const moves = Array.from(serving, ([host, own]): Move => {
    const apps = host.routes.flatMap((route) => appsByRoute.get(route) ?? []);
    const blockers = apps.flatMap(({ findings }) => findings.filter(({ severity }) => severity === 'blocker'));
    return {
      ...host,
      status: own.length > 0 ? statusOf(apps) : 'blocked',
      namespace: host.routes[0]?.namespace ?? '',
      blockers: unique(blockers.map(({ code }) => code)),
      destinations: own.flatMap((balancer) => destinations.get(balancer) ?? []),
    };
  });
  const { waves, held } = inWaves(moves);
  const old = new Set(replaced.map(identity));
  return {
    environment,
    blockers: inventory.causes.flatMap(({ finding, apps }) =>
      finding.severity === 'blocker' && apps === 0 ? finding : [],
    ),
    actions: report.findings.filter(({ severity }) => severity === 'action'),
    prerequisites: prerequisitesOf(conversion, target),
    overwritten: objects.flatMap(({ manifest }) => (old.has(identity(manifest)) ? manifest : [])),
    removesSource: replacesSource && conversion.staying.length === 0,
    destinations: [...destinations.values()],
    waves: [...waves, ...(held.length > 0 ? [held] : [])].map((own, index) => ({
      number: index + 1,
      isHeld: own === held,
      moves: own,
    })),
    sides,
  };
}

export function planCutOvers(
  conversions: readonly EnvironmentConversion[],
  inventory: Inventory,
  dialects: readonly Dialect[],
  replacesSource = false,
): CutOver[] {
  return conversions.map((one) => planOne(one, inventory, dialects, replacesSource));
}
