// The example of each difference, sent through both sides, has the outcomes that the report gives.
import { expect, test } from 'vitest';
import { convert, trace, verify } from '../../src/index.ts';
import { examples } from '../support/corpus.ts';
import { stream } from '../support/manifests.ts';
import { essence } from '../support/outcomes.ts';
import { applied, targets } from '../support/pairs.ts';

test.each(examples)('$name', ({ input, options }) => {
  const settings = { ...options.settings, hosts: {} };
  for (const to of targets.filter((name) => name !== options.from)) {
    const output = stream(applied(input, convert(input, { ...options, settings, to }).objects));
    if (!/^kind: (\w*Route|Ingress)$/m.test(output)) continue;
    const { differences } = verify(input, output, { ...options, settings, to }).verification;
    for (const { request, before, after } of differences.flatMap((one) => [one, ...one.more])) {
      expect(essence(trace(input, [request], { ...options, settings })[0]), request.url).toBe(essence(before));
      // The name of a load balancer is the earlier side's.
      if (!request.gateway)
        expect(essence(trace(output, [request], { from: to, settings })[0]), `${to} ${request.url}`).toBe(
          essence(after),
        );
    }
  }
});
