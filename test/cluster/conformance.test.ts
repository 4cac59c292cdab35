import { describe, expect, test } from 'vitest';
import { convert, trace } from '../../src/index.ts';
import { casesIn, expectOutcomes } from '../support/cases.ts';
import { stream } from '../support/manifests.ts';
import { outsideData } from '../support/outside-data.ts';
import { applied } from '../support/pairs.ts';

describe.each(casesIn(outsideData('cases/gateway')))('$name', ({ input, requests, options }) => {
  const sent = requests.map(({ request }) => request);

  test('trace agrees with the conformance suite', () => {
    expectOutcomes(trace(input, sent, options), requests);
  });

  test.skipIf(requests.every(({ expect }) => expect.action === 'no-route'))(
    'so does its conversion to itself, which is stable',
    () => {
      const first = convert(input, { ...options, to: 'gateway' });
      expect(first.report.verification.differences).toEqual([]);
      const output = applied(input, first.objects);
      expectOutcomes(trace(stream(output), sent, options), requests);
      const second = convert(stream(output), { ...options, to: 'gateway' });
      expect(stream(applied(stream(output), second.objects))).toBe(stream(output));
    },
  );
});
