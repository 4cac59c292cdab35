import { join } from 'node:path';
import { describe, test } from 'vitest';
import { trace } from '../../src/index.ts';
import { casesIn, expectOutcomes } from '../support/cases.ts';
import { root } from '../support/cli.ts';

describe.each(casesIn(join(root, 'corpus/cases/openshift')))('$name', ({ input, requests, options }) => {
  const sent = requests.map(({ request }) => request);

  test('trace agrees with the real router', () => {
    expectOutcomes(trace(input, sent, options), requests);
  });
});
