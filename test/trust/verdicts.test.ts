// What a verdict may claim, and what a conversion within one dialect keeps.
import { describe, expect, test } from 'vitest';
import { convert, trace, verify } from '../../src/index.ts';
import { describeVerdict } from '../../src/render/wording/report.ts';
import { examples } from '../support/corpus.ts';
import { project } from '../support/folders.ts';
import { pullRequest } from '../support/git.ts';
import { edge, httpRoute, ingress, nginx, object } from '../support/ingresses.ts';
import { loadFiles } from '../support/load.ts';
import { allCodes, blockers, ofKind, service, stream } from '../support/manifests.ts';
import { targets } from '../support/pairs.ts';
import { haproxy, route } from '../support/routes.ts';
import { conversion, office, trustInput } from '../support/trust.ts';

const verdictOf = (before, after) => verify(before, after).verification;

describe('equivalent needs evidence', () => {
  test.each(['gateway', 'ingress'])('the Middleware of an %s counts by its content', (file) => {
    const [{ text: known }] = trustInput('diff-misses-middleware', file);
    expect(verdictOf(known, known.replace('10.0.0.0/8', '0.0.0.0/0')).verdict).toBe('different');
    // The same, for a controller that has no dialect.
    const text = known
      .replace('Name: traefik', 'Name: kong')
      .replace(/traefik\.io|traefik\.ingress\.kubernetes\.io/g, 'konghq.com');
    const widened = text.replace('10.0.0.0/8', '0.0.0.0/0');
    expect(verdictOf(text, text).verdict).toBe('equivalent');
    expect(verdictOf(text, widened)).toMatchObject({
      verdict: 'undecided',
      undecided: [{ locations: [{ kind: 'Middleware', field: 'spec.ipAllowList.sourceRange' }] }],
    });
    expect(pullRequest({ 'a.yaml': text }, { 'a.yaml': widened }).review().verdict).toBe('undecided');
  });

  const web = (annotations, name = 'web') =>
    ingress(name, { className: 'nginx', host: 'web.example.com', to: 'web', annotations: nginx(annotations) });
  const users = (auth) => ({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'users', namespace: 'shop' },
    stringData: { auth },
  });
  const login = web({ 'auth-type': 'basic', 'auth-secret': 'users' });
  const policy = (from) => object('networking.k8s.io/v1', 'NetworkPolicy', 'web', { ingress: [{ from }] });

  test.each([
    ["a login's Secret", [login, users('ann:open-sesame')], [login, users('bob:open-sesame')], 'undecided'],
    ['a NetworkPolicy', [web({}), policy([])], [web({}), policy([{ podSelector: {} }])], 'undecided'],
    ['a class', [edge('one'), httpRoute('web')], [edge('two'), httpRoute('web')], 'undecided'],
    [
      'the name of a route with an unmodelled field',
      [web({ 'proxy-buffering': 'on' })],
      [web({ 'proxy-buffering': 'on' }, 'site')],
      'equivalent',
    ],
  ])('a change to %s', (_, before, after, verdict) => {
    const report = verify(stream(before), stream(after));
    expect(report.verification.verdict).toBe(verdict);
    expect(JSON.stringify(report)).not.toContain('open-sesame');
  });

  test('a Service that a change deletes', () => {
    expect(
      pullRequest({ 'a.yaml': stream(web({})), 'b.yaml': stream(service('web')) }, { 'b.yaml': null }).review().verdict,
    ).toBe('undecided');
  });

  test.each(examples)('$name: no target is equivalent beside a warning of a loss', ({ input, options }) => {
    for (const to of targets) {
      const { report } = convert(input, { ...options, to });
      const losses = allCodes(report).filter(
        (code) => /lost|approximated|not-carried$|deadline/.test(code) && !code.startsWith('metadata'),
      );
      if (losses.length > 0) expect(report.verification.verdict, `${to}: ${losses}`).not.toBe('equivalent');
    }
  });

  test("the verdict's line tells routing and guards from tuning", () => {
    const { input } = examples.find(({ name }) => name === 'openshift/storefront');
    expect(describeVerdict(convert(input, { to: 'gke' }).report.verification)).toBe(
      'different: same routing and guards on 1 host; 1 setting differs',
    );
  });
});

describe('other spellings of a guarded path', () => {
  const app = (name, path, annotations, to = 'web') =>
    ingress(name, { className: 'nginx', host: 'shop.example.com', paths: [path], to, annotations: nginx(annotations) });
  const list = { 'whitelist-source-range': '10.0.0.0/8' };
  const shop = [app('web', '/', {}), app('admin', '/admin', list), service('web')];
  const spellings = ['//admin', '/%61dmin', '/./admin', '/x/../admin'].map((path) => `http://shop.example.com${path}`);

  test('NGINX refuses them', () => {
    expect(
      trace(
        stream(shop),
        spellings.map((url) => ({ url })),
      ).map(({ action }) => action),
    ).toEqual(spellings.map(() => 'deny'));
  });

  test('OpenShift would not, so the open rule is closed', () => {
    const { serves, report } = conversion(shop, { to: 'openshift' });
    expect(spellings.filter((url) => serves(url))).toEqual([]);
    expect([blockers(report).sort(), serves('http://shop.example.com/admin', office)]).toEqual([
      ['path-bypass-closed', 'rule-withheld'],
      true,
    ]);
  });

  test('the same holds for climbing out of an open path', () => {
    const { serves } = conversion([app('web', '/', list), app('public', '/public', {}), service('web')], {
      to: 'openshift',
    });
    expect(serves('http://shop.example.com/public/../secret')).toBe(false);
  });

  test('a waiver, other pods, or a target that normalises leave it open', () => {
    const waivers = [
      { code: 'path-bypass-closed', objects: ['Ingress/shop/admin'], reason: 'The application takes none.' },
    ];
    const apart = [app('web', '/', {}), app('admin', '/admin', list, 'admin'), service('web'), service('admin')];
    for (const [input, options] of [
      [shop, { to: 'openshift', settings: { waivers } }],
      [apart, { to: 'openshift' }],
      [shop, { to: 'envoy-gateway' }],
    ]) {
      const { serves, report } = conversion(input, options);
      expect([serves('http://shop.example.com/'), blockers(report)]).toEqual([true, []]);
    }
  });

  test('verify calls a migration by hand an opened guard', () => {
    const on = { host: 'shop.example.com', to: { name: 'web' } };
    const byHand = [
      route('web', on),
      route('admin', { ...on, path: '/admin' }, { annotations: { [haproxy('ip_allowlist')]: '10.0.0.0/8' } }),
      service('web'),
    ];
    expect(verdictOf(stream(shop), stream(byHand)).differences[0]).toMatchObject({
      risk: 'guard-removed',
      request: { url: spellings[0] },
      before: { action: 'deny' },
      after: { action: 'forward' },
    });
  });

  test('where the target does not say, the report does, and the smoke test tries them', () => {
    const settings = { gke: { cloudArmor: 'config-connector' } };
    const { yaml, report } = conversion(shop, { to: 'gke', settings });
    expect(allCodes(report)).toContain('path-bypass-unknown');
    const own = project({ 'old.yaml': stream(shop), 'new.yaml': yaml + stream(service('web')) });
    own.run('verify --before old.yaml --after new.yaml --script smoke.sh');
    for (const url of spellings.slice(0, 3))
      expect(own.read('smoke.sh')).toMatch(new RegExp(`refused\\S* \\S+ ${url} `));
  });
});

describe('a dialect to itself', () => {
  test.each(examples.filter(({ options }) => targets.includes(options.from)))(
    '$name keeps fields that nobody knows',
    ({ input, options }) => {
      const bodies = loadFiles(input).manifests.map(({ body }) => body);
      const marked = bodies.map((body) =>
        /Route$/.test(body.kind) ? { ...body, spec: { ...body.spec, unheardOf: body.metadata.name } } : body,
      );
      const { yaml, objects, report } = convert(stream(marked), { ...options, to: options.from });
      // A route that becomes one of another kind has nowhere to keep the field.
      const routes = marked.filter(({ spec }) => spec?.unheardOf);
      const kept = routes.filter(({ kind }) => objects.some((object) => object.kind === kind));
      for (const { spec } of kept) expect(yaml).toContain(`unheardOf: ${spec.unheardOf}\n`);
      expect(allCodes(report).includes('field-unknown')).toBe(kept.length < routes.length);
    },
  );

  test('also in a run that changes something', () => {
    const plugins = { 'konghq.com/plugins': 'login' };
    const input = [
      edge('kong'),
      httpRoute('web', { retry: { attempts: 2 } }, { annotations: plugins }),
      service('web'),
    ];
    const { objects, report } = convert(stream(input), {
      to: 'gateway',
      settings: { hosts: { 'web.example.com': 'web.example.org' } },
    });
    expect(ofKind(objects, 'HTTPRoute')).toMatchObject([
      {
        metadata: { annotations: plugins },
        spec: { hostnames: ['web.example.org'], rules: [{ retry: { attempts: 2 } }] },
      },
    ]);
    expect(report.verification.verdict).toBe('equivalent');
  });
});
