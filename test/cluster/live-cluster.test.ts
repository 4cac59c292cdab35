import { afterAll, beforeAll, expect, test } from 'vitest';
import { folderWith } from '../support/cli.ts';
import { namesIn, project } from '../support/folders.ts';
import { service, stream } from '../support/manifests.ts';
import { outsideData } from '../support/outside-data.ts';
import { route } from '../support/repository.ts';
import { startApiServer } from './rig/api-server.ts';

const shop = [service('web'), route('web')];
let server;

beforeAll(async () => {
  server = startApiServer([outsideData('crds', 'openshift')]);
  await server.create([...shop, service('api', { namespace: 'bank' }), route('api', { namespace: 'bank' })]);
});
afterAll(() => server?.stop());

function connected() {
  const { run, paths } = project({ 'shop.yaml': stream(shop) });
  const env = { PATH: process.env.PATH, HOME: folderWith(), KUBECONFIG: server.kubeconfig };
  return { paths, run: (line) => run(line, { env }) };
}

test('a namespace of a live cluster converts as its files do', () => {
  const { run } = connected();
  const live = run('convert --cluster -n shop --to gke');
  expect(namesIn(live.stdout)).toContain('HTTPRoute/web');
  expect(live.stdout).toBe(run('convert shop.yaml --to gke').stdout);
  expect(run('verify --cluster -n shop --after shop.yaml').status).toBe(0);
});

test('all namespaces are written one folder each', () => {
  const { run, paths } = connected();
  expect(run('convert -A --to gke --out out').status).toBe(0);
  expect(paths()).toEqual(['out/_shared.yaml', 'out/bank/api.yaml', 'out/shop/web.yaml', 'shop.yaml']);
});

test("kubectl's complaint is passed on", () => {
  expect(connected().run('check --context absent')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/kubectl failed.*absent/),
  });
});
