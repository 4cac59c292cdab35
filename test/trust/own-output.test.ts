// `verify`, given what `convert` wrote, comes to the same verdict.
import { describe, expect, test } from 'vitest';
import { convert, verify } from '../../src/index.ts';
import { examples } from '../support/corpus.ts';
import { edge, httpRoute, ingress, nginx, object } from '../support/ingresses.ts';
import { ofKind, service, stream } from '../support/manifests.ts';

const summary = ({ verification }) => ({
  verdict: verification.verdict,
  causes: verification.differences.map(({ cause }) => cause),
  undecided: verification.undecided.map(({ reason }) => reason),
});

/** `staying` is applied beside the output. */
function bothVerdicts(routing, staying, to, own = {}) {
  const [input, settings] = [stream(routing, staying), { exposure: 'public', ...own }];
  const { objects, report } = convert(input, { to, settings });
  const verified = (change = (all) => all) => verify(input, stream(change(objects), staying), { settings });
  expect(summary(verified())).toEqual(summary(report));
  return { objects, verdict: report.verification.verdict, verified };
}

describe('a class that only the settings give to a target', () => {
  const annotations = { 'example.com/owner': 'shop' };

  test.each(['traefik', 'istio', 'envoy-gateway'])('is read as %s, so a copied annotation is no guard', (to) => {
    const source = ingress('web', { className: 'nginx', annotations });
    const { verified } = bothVerdicts([source], [service('web')], to, { [to]: { class: 'edge' } });
    expect(verified().to).toBe(to);
  });

  test('may be the private one', () => {
    const guarded = { ...annotations, ...nginx({ 'whitelist-source-range': '10.0.0.0/8' }) };
    const source = ingress('web', { className: 'nginx-internal', annotations: guarded });
    const settings = { exposure: undefined, gateway: { internalClass: 'second' } };
    const { objects } = bothVerdicts([source], [service('web')], 'traefik', settings);
    expect(ofKind(objects, 'Gateway').map(({ spec }) => spec.gatewayClassName)).toEqual(['second']);
  });

  test('says nothing of the earlier side', () => {
    const input = stream(edge('edge'), httpRoute('web'), service('web'));
    expect(verify(input, input, { settings: { traefik: { class: 'edge' } } }).from).toEqual(['gateway']);
  });
});

describe("from Istio's own Gateway", () => {
  const own = (kind, spec, namespace = 'shop') => object('networking.istio.io/v1', kind, 'edge', spec, { namespace });
  const selector = { istio: 'ingressgateway' };
  const servers = [{ port: { number: 80, name: 'http', protocol: 'HTTP' }, hosts: ['*'] }];
  const http = [{ route: [{ destination: { host: 'web', port: { number: 80 } } }] }];
  const routing = [
    own('Gateway', { selector, servers }, 'istio-system'),
    own('VirtualService', { hosts: ['web.example.com'], gateways: ['istio-system/edge'], http }),
  ];
  const policy = object(
    'security.istio.io/v1',
    'AuthorizationPolicy',
    'office',
    { selector: { matchLabels: selector }, rules: [{ from: [{ source: { ipBlocks: ['198.51.100.0/24'] } }] }] },
    { namespace: 'istio-system' },
  );
  const converted = () => bothVerdicts(routing, [policy, service('web')], 'istio');

  test("neither the patch for an allow list nor the old pods' policy leaves a doubt", () => {
    const { objects, verdict } = converted();
    expect(ofKind(objects, 'Gateway')[0].spec.infrastructure.parametersRef.kind).toBe('ConfigMap');
    expect(verdict).toBe('equivalent');
  });

  test('a patch that does more does', () => {
    const patched = (one) =>
      one.kind === 'ConfigMap' ? { ...one, data: { ...one.data, deployment: 'spec: {}' } } : one;
    expect(converted().verified((all) => all.map(patched)).verification.verdict).toBe('undecided');
  });

  test.each([
    ['alone', []],
    ['beside the old', routing],
  ])("a new Gateway, %s, whose Service hides the client's address from the allow list does", (_, kept) => {
    const { verified } = converted();
    const verdictWith = (change) => verified((all) => [...JSON.parse(change(all)), ...kept]).verification.verdict;
    const changes = [
      (all) => JSON.stringify(all),
      (all) => JSON.stringify(all).replace('Local', 'Cluster'),
      (all) => JSON.stringify(all, (key, value) => (key === 'infrastructure' ? undefined : value)),
    ];
    expect(changes.map(verdictWith)).toEqual(['equivalent', 'undecided', 'undecided']);
  });

  test('the old policy does not stand in for the new', () => {
    const report = converted().verified((all) => all.filter(({ kind }) => kind !== 'AuthorizationPolicy'));
    expect(report.verification.differences.map(({ risk }) => risk)).toContain('guard-removed');
  });
});

describe("from an ALB's Ingresses", () => {
  const { input, options } = examples.find(({ name }) => name === 'aws-alb/storefront');
  const { objects, report } = convert(input, { ...options, to: 'aws-alb' });
  const verdictWith = (change) => verify(input, stream(objects.map(change)), options).verification.verdict;

  test('shared listeners and the default health check, spelt out, leave no doubt', () => {
    expect([report.verification.verdict, verdictWith((one) => one)]).toEqual(['equivalent', 'equivalent']);
  });

  test("a Gateway's default health check is not an Ingress's", () => {
    const annotations = { 'alb.ingress.kubernetes.io/scheme': 'internet-facing' };
    const source = [ingress('web', { className: 'alb', annotations })];
    const { verified } = bothVerdicts(source, [service('web')], 'aws-alb');
    const unchecked = (all) =>
      JSON.parse(JSON.stringify(all, (key, value) => (key === 'healthCheckConfig' ? undefined : value)));
    expect(verified(unchecked).verification.verdict).toBe('undecided');
  });
});
