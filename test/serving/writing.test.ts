import { describe, expect, test } from 'vitest';
import { namesIn, objectsIn, project } from '../support/folders.ts';
import { ingress, nginx } from '../support/ingresses.ts';
import { service, stream } from '../support/manifests.ts';
import { route } from '../support/routes.ts';
import {
  clusterIssuer,
  controller,
  deployment,
  fromAcme,
  onNginx,
  onRouter,
  policy,
  router,
  secured,
} from './support.ts';

const files = {
  'apps/web.yaml': stream(secured('web', fromAcme), service('web'), deployment('web')),
  'apps/policy.yaml': stream(policy('from-nginx', [{ from: [controller] }])),
  'apps/issuer.yaml': stream(clusterIssuer(onNginx)),
};
const line = 'convert apps --to envoy-gateway --set exposure=public --set moveSolvers=true';
const mends = ['Certificate/web-tls', 'NetworkPolicy/web-from-load-balancer'];

test.each([
  ['--out out', 'out/web.yaml', 'out/_shared.yaml'],
  ['--in-place', 'apps/web.yaml', 'apps/issuer.yaml'],
])("%s writes the mends to the app's file, and a second run changes nothing", (how, own, issuer) => {
  const { run, read, snapshot } = project(files);
  run(`${line} ${how}`);
  expect(namesIn(read(own))).toEqual(expect.arrayContaining(mends));
  expect(read(issuer)).toContain('gatewayHTTPRoute');
  const written = snapshot();
  run(`${line} ${how}`);
  expect(snapshot()).toEqual(written);
});

test("a neighbour's finding sets the status of its own app, and one for the estate sets none", () => {
  const signsIn = [
    route('wiki', { host: 'wiki.example.com' }),
    service('wiki'),
    deployment('wiki', { args: ['--provider=openshift'] }),
  ];
  const { run, read } = project({
    'in.yaml': stream(onRouter(), signsIn, policy('from-router', [{ from: [router] }])),
  });
  run('convert in.yaml --to gateway --set gateway.class=edge --set exposure=public --report report.json');
  const { inventory, findings } = JSON.parse(read('report.json'));
  expect(findings.map(({ code }) => code)).toContain('proxy-source-needed');
  const ofApp = (name) => JSON.stringify(inventory.apps.find((app) => app.name === name));
  expect(ofApp('wiki')).toContain('platform-dependence');
  expect(ofApp('web')).not.toMatch(/platform-dependence|proxy-source-needed/);
});

test('--beside adds the mends, and changes no file', () => {
  const { run, snapshot } = project(files);
  const before = snapshot();
  run('convert apps --to envoy-gateway --set exposure=public --beside');
  const after = snapshot();
  expect(after).toMatchObject(before);
  expect(
    Object.entries(after).flatMap(([path, text]) => (path.endsWith('kustomization.yaml') ? [] : namesIn(text))),
  ).toEqual(expect.arrayContaining(mends));
});

describe('a solver moves only with its app', () => {
  const snippet = nginx({ 'server-snippet': 'access_by_lua_block { check() }' });
  const wiki = (annotations, rest) => stream(secured('wiki', { ...fromAcme, ...annotations }, rest), service('wiki'));
  /** `--beside` holds the issuer's solvers in a patch. */
  const movedIn = ({ snapshot }) =>
    Object.values(snapshot())
      .flatMap((text) => [...text.matchAll(/selector:\s+dnsNames:((?:\s+- \S+)+)/g)])
      .flatMap(([, hosts]) => hosts.match(/\w\S+/g))
      .sort();

  test.each(['--out out', '--beside', '--in-place', '--in-place --set keepSource=true'])(
    'so not with a blocked one, under %s',
    (how) => {
      const folder = project({ ...files, 'apps/wiki.yaml': wiki(snippet) });
      const { at } = folder.report(`${line} ${how}`);
      expect(movedIn(folder)).toEqual(['web.example.com']);
      expect(at('solver-moved')).toMatchObject([{ detail: expect.stringMatching(/^for web\.example\.com, on/) }]);
      expect(at('solver-held-back')).toMatchObject([{ detail: expect.stringMatching(/^for wiki\.example\.com, on/) }]);
    },
  );

  test('nor for a host that it shares with a blocked one', () => {
    const admin = ingress('admin', {
      className: 'nginx',
      host: 'web.example.com',
      paths: ['/admin'],
      annotations: nginx({ 'auth-type': 'digest', 'auth-secret': 'users' }),
    });
    const folder = project({ ...files, 'apps/admin.yaml': stream(admin) });
    folder.run(`${line} --beside`);
    expect(folder.paths().some((path) => path.startsWith('routeshift-beside'))).toBe(true);
    expect(movedIn(folder)).toEqual([]);
  });

  test('nor with one that waits in pending.yaml', () => {
    const folder = project({
      ...files,
      'apps/wiki.yaml': wiki(),
      '.git/HEAD': '',
      'elsewhere/kustomization.yaml': 'resources: [../apps/wiki.yaml]\nnamePrefix: a-\n',
    });
    const { at } = folder.report(`${line} --in-place`);
    expect(at('source-left-alone')).toMatchObject([{ name: 'wiki' }]);
    expect(folder.read('apps/issuer.yaml')).toContain('web.example.com');
    expect(folder.read('apps/issuer.yaml')).not.toContain('wiki.example.com');
    expect(at('solver-held-back')).toHaveLength(1);
  });

  test('and follows in the run that frees it', () => {
    const folder = project({ ...files, 'apps/wiki.yaml': wiki(snippet) });
    folder.run(`${line} --in-place`);
    const drafts = objectsIn(folder.read('apps/wiki.yaml')).filter(({ kind }) => !/^(Ingress|Service)$/.test(kind));
    folder.write('apps/wiki.yaml', `${wiki()}\n---\n${stream(drafts)}`);
    expect(folder.report(`${line} --in-place`).at('solver-held-back')).toEqual([]);
    expect(movedIn(folder)).toEqual(['web.example.com', 'wiki.example.com']);
  });

  test('keepSource holds no app back', () => {
    const folder = project(files);
    folder.run(`${line} --in-place --set keepSource=true`);
    expect(movedIn(folder)).toEqual(['web.example.com']);
  });
});
