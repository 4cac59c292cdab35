// Printed output, given back as input beside its source, is how a user without --out keeps hosts where they are.
import { expect, test } from 'vitest';
import { ingresses, routes } from '../../scripts/bench/estates.js';
import { convert } from '../../src/index.ts';
import { blockers, ofKind, service, stream } from '../support/manifests.ts';
import { nginxIngress } from '../support/nginx.ts';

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

const toAlb = (ruleQuota) => ({
  from: 'ingress-nginx',
  to: 'aws-alb',
  settings: { exposure: 'public', 'aws-alb': { ruleQuota } },
});
const paths = (count, stem) => Array.from({ length: count }, (_, index) => `/${stem}${index}`);

function app(name, options) {
  const ingress = nginxIngress(name, {}, options);
  for (const { http } of ingress.spec.rules) for (const { backend } of http.paths) backend.service.name = name;
  return stream(ingress, service(name));
}

test('an app of several routes counts once', () => {
  const input = app('web', { hosts: ['web.example.com'], paths: paths(18, 'p') });
  const { yaml, objects } = convert(input, toAlb(20));
  expect(ofKind(objects, 'HTTPRoute').length).toBeGreaterThan(1);
  expect(blockers(convert(input + yaml, toAlb(20)).report)).toEqual([]);
});

test("another app's route counts, though its name looks derived", () => {
  const [old, added] = ['web-redirect', 'web'].map((name) =>
    app(name, { hosts: ['web.example.com'], paths: paths(8, name) }),
  );
  const staying = convert(old, toAlb(10)).yaml + stream(service('web-redirect'));
  expect(blockers(convert(added + staying, toAlb(10)).report)).toEqual(['limit-exceeded']);
});

test('a new host does not join an ALB that has all the certificates that it takes', () => {
  const secure = (name) => {
    const ingress = nginxIngress(name, {}, { hosts: [`${name}.example.com`], tls: true });
    ingress.spec.tls[0].secretName = name;
    return stream(ingress);
  };
  const { yaml, objects } = convert(
    paths(26, '')
      .map((path) => secure(`app${path.slice(1)}`))
      .join(''),
    toAlb(1000),
  );
  expect(ofKind(objects, 'Gateway')).toHaveLength(1);
  const added = convert(secure('late') + yaml, toAlb(1000)).objects;
  expect(ofKind(added, 'Gateway').map(({ metadata }) => metadata.name)).toEqual(['shared-2']);
});

test('wildcard hosts stay on their Gateway', () => {
  const input = paths(600, '')
    .map((path, index) => app(`app${index}`, { hosts: [`*.t${path.slice(1)}.example.com`] }))
    .join('');
  const options = { from: 'ingress-nginx', to: 'gke', settings: { exposure: 'public' } };
  const first = convert(input, options);
  expect(ofKind(convert(input + first.yaml, options).objects, 'HTTPRoute')).toEqual(ofKind(first.objects, 'HTTPRoute'));
});
