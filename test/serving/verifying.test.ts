import { describe, expect, test } from 'vitest';
import { verify } from '../../src/index.ts';
import { project } from '../support/folders.ts';
import { pullRequest } from '../support/git.ts';
import { service, stream } from '../support/manifests.ts';
import {
  clusterIssuer,
  controller,
  deployment,
  fromAcme,
  move,
  namespaced,
  onNginx,
  onRouter,
  policy,
  router,
  secured,
} from './support.ts';

const fromRouter = policy('from-router', [{ from: [router] }]);
const [route, ...pods] = onRouter();
const before = [route, ...pods, fromRouter];
const isPolicy = ({ kind }) => kind === 'NetworkPolicy';

/** The policies at which the verdict is undecided. */
function undecided(earlier, later, to, settings = {}) {
  const { verification } = verify(stream(earlier), stream(later), { to, settings });
  const places = verification.undecided.flatMap(({ locations }) => locations);
  return [...new Set(places.filter(isPolicy).map(({ name }) => name))].sort();
}

describe('the policy that convert wrote leaves nothing undecided', () => {
  test.each([
    ['gke', {}],
    ['envoy-gateway', {}],
    ['istio', {}],
    ['traefik', {}],
    ['azure', { proxyRanges: ['10.9.0.0/24'] }],
    ['aws-alb', { proxyRanges: ['10.9.0.0/24'] }],
    ['ncp', { proxyRanges: ['100.64.0.0/16'] }],
    ['gateway', { proxyNamespace: 'edge', gateway: { class: 'edge' } }],
    ['ingress', { proxyNamespace: 'edge' }],
  ])('on %s, in the output alone or beside what stays', (to, settings) => {
    const { objects } = move(before, to, settings);
    expect(objects.filter(isPolicy)).toHaveLength(1);
    const staying = [...pods, fromRouter].filter(
      ({ kind }) => !objects.some((one) => kind === 'Service' && one.kind === kind),
    );
    expect(undecided(before, objects, to, settings)).toEqual([]);
    expect(undecided(before, [...objects, ...staying], to, settings)).toEqual([]);
  });

  test('with renamed hosts, and a policy for solver pods', () => {
    const input = [
      [secured('web', fromAcme), service('web'), deployment('web')],
      [clusterIssuer(onNginx), policy('from-nginx', [{ from: [controller] }])],
    ].flat();
    const settings = { hosts: { 'web.example.com': 'web.example.org' } };
    const { objects } = move(input, 'envoy-gateway', settings);
    expect(objects.filter(isPolicy)).toHaveLength(2);
    expect(undecided(input, objects, 'envoy-gateway', settings)).toEqual([]);
  });

  test.each([
    ['--beside', 'routeshift-beside'],
    ['--out out', 'out'],
    ['--in-place', 'apps'],
  ])('after %s', (how, after) => {
    const { run, report } = project({ 'apps/all.yaml': stream(before), 'old/all.yaml': stream(before) });
    run(`convert apps --to envoy-gateway --set exposure=public ${how}`);
    expect(report(`verify --before old --after ${after}`).verification.undecided).toEqual([]);
  });

  test('in a pull request, unless that deletes the old policy', () => {
    const [kept, { yaml }] = [{ 'pods.yaml': stream(pods), 'policy.yaml': stream(fromRouter) }, move(before, 'gke')];
    const reviewed = (change) =>
      pullRequest({ ...kept, 'a.yaml': stream(route) }, { 'a.yaml': yaml, ...change }).review().undecided;
    expect(reviewed({})).toEqual([]);
    expect(reviewed({ 'policy.yaml': null })).toMatchObject([{ locations: [{ name: 'from-router' }] }]);
  });
});

describe('the verdict stays undecided', () => {
  const { objects } = move(before, 'gke');
  const [mend, routes] = [objects.find(isPolicy), objects.filter((one) => !isPolicy(one))];
  const [rule] = mend.spec.ingress;
  const beside = (...others) => undecided(before, [...routes, ...pods, ...others], 'gke');

  test.each([
    ['isolates more pods', { podSelector: {} }],
    ['limits egress', { policyTypes: ['Ingress', 'Egress'] }],
    ['admits anyone', { ingress: [{ ports: rule.ports }] }],
    ['admits another caller too', { ingress: [{ ...rule, from: [...rule.from, namespaced({ team: 'a' })] }] }],
    ['opens every port', { ingress: [{ from: rule.from }] }],
    ['admits nobody', { ingress: [] }],
  ])('for a policy that %s', (_, spec) => {
    expect(beside(fromRouter, { ...mend, spec: { ...mend.spec, ...spec } })).toContain(mend.metadata.name);
  });

  test('where the new load balancer is admitted in part, or not at all', () => {
    const partial = { ...mend, spec: { ...mend.spec, ingress: [{ ...rule, from: rule.from.slice(1) }] } };
    expect(beside(fromRouter, partial)).toEqual(['from-router']);
    expect(beside(fromRouter)).toEqual(['from-router']);
  });

  test('where the old policy is deleted or changed', () => {
    expect(beside(mend)).toEqual(['from-router']);
    expect(beside(mend, policy('from-router', [{}]))).toEqual(['from-router']);
  });

  test('where no policy isolated the pods before', () => {
    expect(undecided([route, ...pods], objects, 'gke')).toEqual([mend.metadata.name]);
  });

  test('where a waiver opened pods that the old load balancer could not reach', () => {
    const input = [route, ...pods, policy('deny-all', [])];
    const settings = { waivers: [{ code: 'network-policy-refuses', objects: ['*'], reason: 'agreed' }] };
    const moved = move(input, 'gke', settings);
    expect(undecided(input, moved.objects, 'gke', settings)).toEqual(['deny-all', mend.metadata.name]);
  });
});
