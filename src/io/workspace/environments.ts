// Which files, overlays and charts are deployed together.

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { append, groupBy, remember, sortedBy, unique, uniqueBy } from '../../base/collections.ts';
import type { JsonObject } from '../../base/json.ts';
import type { Kinds } from '../../source/kinds.ts';
import { type Input, mergeInputs } from '../../source/load/load.ts';
import { identity } from '../../source/manifest.ts';
import { usualEnvironment } from '../deploy/loose-charts.ts';
import type { Part } from '../parts.ts';
import { rootOf } from '../parts.ts';
import { manifestExtension } from '../walk.ts';
import { commonParts, isFront } from './common-parts.ts';
import type { Guess } from './naming.ts';
import { defaultEnvironment, type Naming, sharedFolder } from './naming.ts';

/** For a chart it is beside the chart's folder: inside, it would never be read back. */
export const sharedFolderIn = (folder: string) =>
  join(existsSync(join(folder, 'Chart.yaml')) ? dirname(folder) : folder, sharedFolder);

/** Where an in-place conversion puts the Secrets that it makes from a plain file. */
export const secretsBeside = (file: string) => `${file.replace(manifestExtension, '')}.secret.yaml`;

/** A file that is not read, but may be deployed with some of the other parts. */
export interface UnreadPart {
  readonly part: Part;
  readonly owners: readonly Part[];
}

export interface Environment {
  readonly name: string;
  readonly input: Input;
  readonly parts: readonly Part[];
}

/** The part that gave each object. Bodies are the keys, since a conversion copies manifests but never their bodies. */
export function partsByBody(environments: readonly Environment[]): Map<JsonObject, Part> {
  const byBody = new Map<JsonObject, Part>();
  for (const part of environments.flatMap(({ parts }) => parts))
    for (const { body } of part.input.manifests) byBody.set(body, part);
  return byBody;
}

interface Assignment extends Guess {
  readonly part: Part;
  /** Parts of one unit are deployed together, and so are never rivals. */
  readonly unit: unknown;
}

const unitOf = (part: Part) => (part.release && !part.deployment ? part.release.place.document.file : rootOf(part));

/**
 * All that one root deploys is in one cluster, and so is all that the files of one folder deploy, unless they are rivals.
 * If their path names no cluster, the paths of what they deploy may.
 */
function assign(parts: readonly Part[], naming: Naming): Assignment[] {
  const homeOf = (root: Part) => (root.form === 'file' && root.deployers?.length ? dirname(root.path) : root);
  const unnamed = parts.filter((part) => part.deployment && !naming.clusterOf(part));
  const [byRoot, byHome] = [groupBy(unnamed, rootOf), groupBy(unnamed, (part) => homeOf(rootOf(part)))];
  const names = new Map<unknown, string | undefined>();
  const onlyName = (below: readonly Part[] = []) =>
    remember(names, below, () => {
      const all = unique(below.map((part) => naming.guess(part).name)).filter((name) => name !== defaultEnvironment);
      return all.length === 1 ? all[0] : undefined;
    });
  const guesses = new Map<Part, Guess>();
  const guessOf = (root: Part) =>
    remember(guesses, root, () => {
      const own = naming.guess(root);
      if (own.name !== defaultEnvironment || !root.deployers?.length) return own;
      return {
        ...own,
        name: onlyName(byHome.get(homeOf(root))) ?? own.name,
        apart: onlyName(byRoot.get(root)) ?? own.apart,
      };
    });
  const all = parts.map((part): Assignment => {
    const name = naming.clusterOf(part);
    return { part, unit: unitOf(part), ...(name === undefined ? guessOf(rootOf(part)) : { name }) };
  });
  // An overlay that nothing deploys is for the cluster that deploys the other overlays of its name.
  const keyOf = ({ name, steps = [] }: Guess) => [name, ...steps].join('/');
  const known = all.filter(({ part }) => part.deployment && part.form === 'overlay');
  const clusters = groupBy(known, ({ part }) => keyOf(naming.guess(part)));
  // `overlays/team/cluster-1` is for the cluster that has that name elsewhere.
  const whole = all.flatMap(({ name, steps }) => (steps?.length || usualEnvironment.test(name) ? [] : name));
  const declared = new Set(
    [...naming.chosen.map(([name]) => name), ...whole].filter((name) => name !== defaultEnvironment),
  );
  // An in-place conversion has put a Gateway in a folder of that name.
  const begun = new Set(all.flatMap(({ part, name }) => (part.path.includes(`${sharedFolder}/`) ? name : [])));
  return all.map((one) => {
    const names = unique(clusters.get(keyOf(one))?.map(({ name }) => name) ?? []);
    const alias = one.name !== defaultEnvironment && names.length === 1 && !one.part.deployment ? names[0] : undefined;
    const name =
      one.apart &&
      (begun.has(one.apart) && !one.part.deployment && !one.part.deployers?.length
        ? one.apart
        : (alias ?? one.steps?.find((step) => declared.has(step))));
    return name ? { ...one, name, steps: undefined } : one;
  });
}

/** Parts that render the same route cannot be in one cluster, as with `overlays/prod/eu` and `overlays/prod/us`. */
function rivalsAmong(members: readonly Assignment[], kinds: Kinds): Assignment[][] {
  const uses = (members.some(({ apart }) => apart) ? members : []).flatMap((member) => {
    const { part, app } = member;
    // Each cluster that Flux is bootstrapped on has a Kustomization of the same name.
    const deployers = (part.deployers ?? [])
      .filter(({ group }) => group.startsWith('kustomize.'))
      .map((one) => ({ member, key: identity(one) }));
    const routes = kinds.routesAmong(part.input.manifests).flatMap((route) => {
      const { file, offset, line } = route.place.document;
      const written = `${app} ${file} ${offset} ${line} ${route.place.path}`;
      return [{ member, key: identity(route) }, ...(part.layers && !part.deployment ? [{ member, key: written }] : [])];
    });
    return [...routes, ...deployers];
  });
  const groups = Array.from(groupBy(uses, ({ key }) => key).values(), (same) =>
    uniqueBy(
      same.map(({ member }) => member),
      ({ unit }) => unit,
    ),
  );
  return groups.filter(({ length }) => length > 1);
}

/** The folder in which rivals differ names the cluster, for their neighbours too: `prod/eu` of each app is `prod-eu`. */
function nestedApart(members: readonly Assignment[], kinds: Kinds): Assignment[] {
  const [first, ...others] =
    rivalsAmong(members, kinds).find((rivals) => rivals.every(({ steps }) => steps?.length)) ?? [];
  const at = first?.steps?.findIndex((step, index) => others.some(({ steps }) => steps?.[index] !== step)) ?? -1;
  if (at < 0) {
    const rivals = new Set(rivalsAmong(members, kinds).flatMap((same) => same.map(({ unit }) => unit)));
    return members.map((one) => (rivals.has(one.unit) && one.apart ? { ...one, name: one.apart } : one));
  }
  const deeper = members.map(({ name, steps = [], ...rest }) =>
    steps[at] ? { ...rest, name: `${name}-${steps[at]}`, steps: steps.slice(at + 1) } : { ...rest, name, steps: [] },
  );
  return [...groupBy(deeper, ({ name }) => name).values()].flatMap((same) => nestedApart(same, kinds));
}

/** An unread part is in the environment of each of its owners. */
export function groupEnvironments(
  parts: readonly Part[],
  naming: Naming,
  kinds: Kinds,
  unreadParts: readonly UnreadPart[] = [],
): Environment[] {
  const ownerless = unreadParts.flatMap(({ part, owners }) => (owners.length > 0 ? [] : [part]));
  const assigned = assign([...parts, ...ownerless], naming);
  const unreadOf = new Map<Part, Part[]>();
  for (const { part, owners } of unreadParts) for (const owner of owners) append(unreadOf, owner, part);
  const apart = [...groupBy(assigned, ({ name }) => name).values()].flatMap((members) => nestedApart(members, kinds));
  const named = groupBy(apart, ({ name }) => name);
  const partsOf = (members: readonly Assignment[] = []) => members.map(({ part }) => part);
  const commonTo = commonParts(named.size > 1 ? partsOf(named.get(defaultEnvironment)) : [], kinds);
  const lent = new Map(Array.from(named, ([name, members]) => [name, commonTo(partsOf(members))]));
  const lentFronts = new Set([...lent.values()].flat().filter((part) => isFront(part, kinds)));
  const environments = [...named].flatMap(([name, members]) => {
    const common = lent.get(name) ?? [];
    // A Gateway's redirects would make a cluster of `default`, which has no routes.
    const placed = partsOf(members).filter(
      (part) =>
        !lentFronts.has(part) || kinds.routesAmong(members.flatMap((one) => one.part.input.manifests)).length > 0,
    );
    const own = unique([...placed, ...common].flatMap((part) => [part, ...(unreadOf.get(part) ?? [])]));
    return own.length > 0 ? { name, parts: own, input: mergeInputs(own.map(({ input }) => input)) } : [];
  });
  if (environments.length === 0) return [{ name: defaultEnvironment, parts: [], input: mergeInputs([]) }];
  return sortedBy(environments, ({ name }) => name);
}
