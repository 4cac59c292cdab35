// Printed output, given back as input beside its source, is how a user without --out keeps hosts where they are.
import { expect, test } from 'vitest';
import { ingresses, routes } from '../../scripts/bench/estates.js';
import { convert } from '../../src/index.ts';
import { blockers, ofKind } from '../support/manifests.ts';

test.each([
  ['openshift', 'gke', routes(900, 9)],
  ['ingress-nginx', 'gke', ingresses(200, 9)],
  ['ingress-nginx', 'aws-alb', ingresses(200, 9)],
  ['ingress-nginx', 'azure', ingresses(200, 9)],
])('from %s to %s, each host stays on its full Gateway and counts once', (from, to, estate) => {
  const options = { from, to, settings: { exposure: 'public' } };
  const first = convert(estate.join(''), options);
  const again = convert(estate.join('') + first.yaml, options);
  expect(ofKind(first.objects, 'Gateway').length).toBeGreaterThan(1);
  expect(ofKind(again.objects, 'HTTPRoute')).toEqual(ofKind(first.objects, 'HTTPRoute'));
  expect(blockers(first.report)).toEqual(expect.arrayContaining(blockers(again.report)));
});
