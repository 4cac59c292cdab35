// For every pair of dialects, over generated estates. The simulator, asked request by request, is the judge.
import fc from 'fast-check';
import { describe, expect, inject, test } from 'vitest';
import { trace } from '../src/index.ts';
import { estateSettings } from './support/dialect-files.ts';
import { app, estate, manifestsOf, requests } from './support/estates.ts';
import { codes, stream } from './support/manifests.ts';
import { isServed, outcomesAfter, tryConvert } from './support/outcomes.ts';
import { sources, targets } from './support/pairs.ts';

const seed = Number(process.env.ROUTESHIFT_TEST_SEED ?? 1);
const numRuns = inject('runsForEachPair') * Number(process.env.ROUTESHIFT_TEST_RUNS ?? 1);

/** Some estates have no route that their platform serves. */
function orSkip(conversion) {
  fc.pre(conversion !== undefined);
  return conversion;
}

/** Each GKE Ingress is a load balancer, and two may share a host. */
function isSameAddress(a, b) {
  const [first, second] = [a, b].map(({ listener }) => / of shop\/(app\d)$/.exec(listener ?? '')?.[1]);
  return !first || !second || first === second;
}
const essence = ({ action, backends, path, status, location }) =>
  JSON.stringify([action, backends?.map(({ service }) => service), path, status, location]);

describe.each(sources.flatMap((from) => targets.map((to) => ({ from, to }))))('$from to $to', ({ from, to }) => {
  const options = { from, to, settings: estateSettings };
  const converted = (manifests) => orSkip(tryConvert(stream(manifests), options));

  test('no guard opens, and every difference has a finding', () => {
    const holds = (apps) => {
      const input = stream(manifestsOf(from, apps));
      const { objects, report } = orSkip(tryConvert(input, options));
      expect(
        report.findings
          .filter(({ code }) => code === 'unexplained-difference')
          .map(({ message, locations }) => [message, locations[0]?.detail]),
      ).toEqual([]);
      const before = trace(input, requests, options);
      const after = outcomesAfter(input, objects, requests, options);
      const half = requests.length / 2;
      const opened = requests.filter((_, index) => {
        const [was, is] = [before[index], after[index]];
        const wasHttpsOnly =
          index < half &&
          !isServed(was) &&
          was.action !== 'deny' &&
          isServed(before[index + half]) &&
          isSameAddress(is, before[index + half]);
        return (
          isServed(is) &&
          (was.action === 'deny' || wasHttpsOnly || (was.guards !== undefined && is.guards === undefined))
        );
      });
      expect(opened).toEqual([]);
      const changed = requests.filter((_, index) => essence(before[index]) !== essence(after[index]));
      if (changed.length > 0) expect(report.verification.verdict, changed[0].url).toBe('different');
    };
    fc.assert(fc.property(estate, holds), { seed, numRuns });
  });

  test('the order of the input changes nothing', () => {
    const holds = (apps) => {
      const manifests = manifestsOf(from, apps);
      const [first, second] = [converted(manifests), converted(manifests.toReversed())];
      expect(second.yaml).toBe(first.yaml);
      expect(codes(second.report)).toEqual(codes(first.report));
    };
    fc.assert(fc.property(estate, holds), { seed, numRuns });
  });

  test('adding an app renames nothing', () => {
    const holds = (apps, added) => {
      // A rule with no host or a wildcard reaches into the new app's host, and may rightly change with it.
      const named = apps.map((entry) => ({
        ...entry,
        host: entry.host?.startsWith('a.') ? entry.host : 'b.example.com',
      }));
      const names = (all) =>
        converted(manifestsOf(from, all)).objects.map(
          ({ kind, metadata }) => `${kind} ${metadata.namespace} ${metadata.name}`,
        );
      expect(names([...named, { ...added, name: 'app', namespace: 'news', host: 'news.example.org' }])).toEqual(
        expect.arrayContaining(names(named)),
      );
    };
    fc.assert(fc.property(estate, app, holds), { seed, numRuns });
  });
});
