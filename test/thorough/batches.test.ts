// Converting in batches changes nothing: on the corpus and on generated estates.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bothWays, forThreeTeams } from '../support/batches.ts';
import { allInputs } from '../support/corpus.ts';
import { estateSettings } from '../support/dialect-files.ts';
import { estate, manifestsOf } from '../support/estates.ts';
import { stream } from '../support/manifests.ts';
import { targets as allTargets, sources } from '../support/pairs.ts';

const targets = allTargets.filter((to) => to !== 'traefik');
const seed = Number(process.env.ROUTESHIFT_TEST_SEED ?? 1);
const numRuns = 3 * Number(process.env.ROUTESHIFT_TEST_RUNS ?? 1);

test.each(targets)('the corpus to %s', (to) => {
  let parted = 0;
  // Each input goes to a third of the targets. The seed picks which.
  const inputs = allInputs.filter((_, index) => (index + targets.indexOf(to) + seed) % 3 === 0);
  for (const { name, input, options } of inputs.filter(({ options }) => options.from !== to)) {
    const { whole, batched } = bothWays(forThreeTeams(input), { ...options, to });
    expect.soft(batched.result, name).toEqual(whole.result);
    if (batched.readings.at(-1) < whole.readings.at(-1)) parted++;
  }
  expect(parted).toBeGreaterThan(15);
});

/** Most apps get a host of their own namespace. The others tie two namespaces together, or to a wildcard. */
const teams = fc.array(fc.tuple(estate, fc.nat(7)), { minLength: 2, maxLength: 4 }).map((all) =>
  all.flatMap(([apps, luck], team) =>
    apps.map((app, index) => ({
      ...app,
      name: `app${team}${index}`,
      namespace: `team-${team}`,
      host: luck === 0 ? app.host : `${app.host?.[0] === 'b' ? 'b' : 'a'}${team}.example.com`,
    })),
  ),
);

test.each(sources.flatMap((from) => targets.flatMap((to) => (from === to ? [] : { from, to }))))(
  'generated estates, $from to $to',
  ({ from, to }) => {
    const holds = (apps) => {
      const files = [{ path: 'input.yaml', text: stream(manifestsOf(from, apps)) }];
      const { whole, batched } = bothWays(files, { from, to, settings: estateSettings });
      expect(batched.result).toEqual(whole.result);
    };
    fc.assert(fc.property(teams, holds), { seed, numRuns });
  },
);
