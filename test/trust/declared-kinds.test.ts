// The loader and the workspace know a kind by its declaration, never by its suffix or its keys' names.
import { describe, expect, test } from 'vitest';
import { stringsUnder } from '../../src/base/json.ts';
import { check, convert } from '../../src/index.ts';
import { textsAt } from '../../src/source/declared-fields.ts';
import { Field, fieldName } from '../../src/source/field.ts';
import { toManifest } from '../../src/source/manifest.ts';
import { routesIn } from '../../src/source/unread/routes-in-values.ts';
import { parseDocument } from '../../src/source/yaml.ts';
import { folderWith } from '../support/cli.ts';
import { examples } from '../support/corpus.ts';
import { namesIn, objectsIn, project } from '../support/folders.ts';
import { kinds, loadFiles, readWorkspace } from '../support/load.ts';
import { codes, service, stream } from '../support/manifests.ts';
import { targets } from '../support/pairs.ts';
import { parameter, route } from '../support/repository.ts';

const object = (apiVersion, kind, spec = {}, metadata = {}) => ({
  apiVersion,
  kind,
  metadata: { name: 'a', namespace: 'shop', ...metadata },
  spec,
});
const middleware = object('example.io/v1alpha1', 'Middleware');
const binding = {
  ...object('rbac.authorization.k8s.io/v1', 'RoleBinding'),
  subjects: [{ kind: 'Group', name: 'a' }],
};
const fates = (path, text) => loadFiles([{ path, text }]).problems.map(({ kind }) => kind);

describe('a template', () => {
  const computed = (kind) => `apiVersion: {{ include "version" . }}\nkind: ${kind}\nmetadata: {}`;
  const autoscaler = object('autoscaling/v2', 'HorizontalPodAutoscaler', {
    scaleTargetRef: { apiVersion: 'example.com/v1', kind: 'Database', name: 'a' },
  });
  const secret = object('external-secrets.io/v1', 'ExternalSecret', { secretStoreRef: { kind: '{{ store }}' } });

  test.each([
    ['an unknown kind', [middleware], true],
    ['an unknown kind beside a harmless group', [binding, middleware], true],
    ['the same in one List', [{ apiVersion: 'v1', kind: 'List', items: [binding, middleware] }], true],
    ["a known kind's namesake", [object('serving.knative.dev/v1', 'Deployment')], true],
    ['a controller', [object('gateway.envoyproxy.io/v1alpha1', 'EnvoyProxy')], true],
    ['a route whose group is computed', [computed('Ingress')], true],
    ['a computed kind', [computed('{{ kind }}')], true],
    ['a harmless kind whose group is computed', [computed('PodDisruptionBudget')], false],
    [
      'a harmless kind whose group is chosen',
      ['apiVersion: cert-manager.io/v1\na: b\nkind: Issuer\nmetadata: {}'],
      false,
    ],
    ['a harmless kind that ends in Config', [object('build.openshift.io/v1', 'BuildConfig')], false],
    ['references to unknown kinds', [binding, autoscaler, secret], false],
  ])('with %s', async (_, objects, isBlocker) => {
    const text = `{{ if on }}\n${stream(objects)}{{ end }}\n`;
    const [{ input }] = (await readWorkspace(['.'], { root: folderWith({ 'a.j2': text }) })).environments;
    expect(fates('a.yaml', text)).toEqual([isBlocker ? 'unreadable' : 'skipped']);
    expect(input.problems.map(({ kind }) => kind)).toEqual(isBlocker ? ['unreadable'] : []);
  });

  test('of a kind that the settings call harmless is no blocker', () => {
    const own = project({ 'web.yaml': stream(service('web'), route('web')), 'a.j2': stream(middleware) });
    const unread = (flags) => own.report(`check .${flags}`).at('input-unreadable');
    expect(unread('')).toMatchObject([{ file: 'a.j2' }]);
    expect(unread(' --set harmlessKinds=*.example.io')).toEqual([]);
  });

  test("in an unknown kind's spec is that tool's own", () => {
    const own = { ...middleware, spec: { body: '{{ .Values.a }}' } };
    expect(fates('a.yaml', stream(own))).toEqual([]);
    expect(fates('a.yaml', stream({ ...own, metadata: { name: '{{ name }}' } }))).toEqual(['unreadable']);
  });
});

test('a Template needs the parameters of an unknown kind, and not those of a harmless one', () => {
  const holding = (held) => ({
    ...object('v1', 'Template'),
    parameters: [{ name: 'A', required: true }],
    objects: [{ ...held, spec: { a: parameter('A') } }],
  });
  expect(fates('a.yaml', stream(holding(middleware)))).toEqual(['unreadable']);
  expect(fates('a.yaml', stream(holding(object('v1', 'BuildConfig'))))).toEqual([]);
});

test.each([
  [object('gateway.networking.k8s.io/v1', 'Listenerset'), ['unreadable']],
  [object('cloud.google.com/v1', 'backendconfig'), ['unreadable']],
  [object('example.com/v1', 'HttpRoute'), []],
])('a kind is misspelt only in its own group (%#)', (held, expected) => {
  expect(fates('a.yaml', stream(held))).toEqual(expected);
});

test.each([
  [object('networking.k8s.io/v1', 'Ingress', { tls: [{ secretName: 'a' }] }), ['unreadable']],
  [object('gateway.networking.k8s.io/v1', 'HTTPRoute', { parentRefs: [{ name: 'a' }] }), ['unreadable']],
  [object('gateway.envoyproxy.io/v1alpha1', 'EnvoyProxy', { logging: {} }), ['unreadable']],
  [object('gateway.envoyproxy.io/v1alpha1', 'SecurityPolicy', { targetSelectors: [{}] }), []],
  [service('a'), []],
  [middleware, []],
])('a file that is called a patch is one, unless its object is whole (%#)', (held, expected) => {
  expect(fates('patch-a.yaml', stream(held))).toEqual(expected);
});

describe('values that give a route', () => {
  const found = (text, source) => {
    const [values] = parseDocument({ text, line: 1 });
    return routesIn(Field.root(toManifest(values)), kinds, source).map(({ path }) => fieldName(path));
  };

  test.each([
    ['a: {ingress: {main: {enabled: true}}}', ['a.ingress'], ['a.ingress']],
    ['apiIngress: {create: true}', ['apiIngress'], ['apiIngress']],
    ['virtualService: {hosts: [a.example.com]}', ['virtualService'], ['virtualService']],
    ['ingress: {enabled: false, hosts: [a.example.com]}', [], []],
    ['networkPolicy: {ingress: {enabled: true}}', [], []],
    [`extra: [${JSON.stringify(middleware)}]`, ['extra[0]'], ['extra[0]']],
    [`extra: [${JSON.stringify(stream(middleware))}]`, ['extra[0]'], ['extra[0]']],
    [
      `extra: {apiVersion: v1, kind: List, items: [${JSON.stringify(route('a'))}]}`,
      ['extra.items[0]'],
      ['extra.items[0]'],
    ],
    ['target: {apiVersion: example.com/v1, kind: Database, name: a}', [], []],
    ['routes: [{host: a.example.com}]', ['routes'], []],
    ['a: {enabled: false, ingress: {enabled: true}}', [], ['a.ingress']],
  ])('%s', (text, inRelease, inFile) => {
    expect([found(text, 'release'), found(text, 'file')]).toEqual([inRelease, inFile]);
  });

  test('are named in a file and in a release alike', () => {
    const values = { api: { ingress: { s3: { web: { enabled: true } } } } };
    const web = stream(service('web'), route('web'));
    const release = object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', { values });
    expect(codes(check(web + stream(release)))).toContain('release-unread');
    expect(codes(check(web + stream(values)))).toContain('input-unreadable');
  });
});

test('every reference that an emitter writes to another of its objects is declared', () => {
  const undeclared = new Set();
  let count = 0;
  for (const { input, options } of examples) {
    for (const to of targets) {
      const { objects } = convert(input, { ...options, to, settings: { exposure: 'public', ...options.settings } });
      const names = new Set(objects.map(({ metadata }) => metadata.name));
      // A Certificate has the name of its Secret, which is not in the output.
      for (const manifest of objects.filter(({ kind }) => kind !== 'Certificate').map((made) => toManifest(made))) {
        const declared = textsAt(manifest, kinds.find(manifest)?.references);
        // A listener's name is its own, and so is that of the cookie in a traffic policy.
        const listeners = manifest.body.spec?.listeners?.map(({ name, ...listener }) => listener);
        const written = stringsUnder(
          { ...manifest.body.spec, trafficPolicy: undefined, listeners },
          /^(?:name|secretName)$/,
        ).filter((name) => names.has(name));
        count += written.length;
        for (const name of written) if (!declared.includes(name)) undeclared.add(`${manifest.kind} ${name}`);
      }
    }
  }
  expect([...undeclared]).toEqual([]);
  expect(count).toBeGreaterThan(100);
});

describe('in place', () => {
  const ingress = (name, { host = `${name}.example.com`, tls, annotations } = {}) => {
    const backend = { service: { name: 'web', port: { number: 80 } } };
    const rules = [{ host, http: { paths: [{ path: `/${name}`, pathType: 'Prefix', backend }] } }];
    return object('networking.k8s.io/v1', 'Ingress', { ingressClassName: 'nginx', tls, rules }, { name, annotations });
  };
  const blocked = { 'nginx.ingress.kubernetes.io/configuration-snippet': 'auth_jwt on;' };
  const line = 'convert . --to envoy-gateway --in-place --set exposure=public';

  test.each([
    ['a.example.com', true],
    ['*.example.com', false],
  ])('a route with the certificate for %s stays with a blocked one: %s', (certified, stays) => {
    const tls = [{ hosts: [certified], secretName: 'tls' }];
    const own = project({
      'a.yaml': stream(service('web'), ingress('a', { tls, annotations: blocked })),
      'b.yaml': stream(ingress('b', { tls })),
    });
    own.run(line);
    expect(namesIn(own.read('a.yaml'))).toContain('Ingress/a');
    expect(namesIn(own.read('b.yaml')).includes('Ingress/b')).toBe(stays);
  });

  test("a Template's parameter for a TLS Secret is kept", () => {
    const tls = [{ hosts: [parameter('HOST')], secretName: parameter('SECRET') }];
    const held = [service('web'), ingress('a', { host: parameter('HOST'), tls })];
    const parameters = [
      { name: 'HOST', value: 'a.example.com' },
      { name: 'SECRET', value: 'certificate' },
    ];
    const own = project({ 'a.yaml': stream({ ...object('v1', 'Template'), parameters, objects: held }) });
    own.run('convert . --to ncp --in-place --set exposure=public');
    const [, made] = parseDocument({ text: own.read('a.yaml'), line: 1 })[0].objects;
    expect(made.spec.tls).toEqual(tls);
    expect(objectsIn(own.read('a.yaml'))[1].spec.ingressClassName).not.toBe('nginx');
  });
});
