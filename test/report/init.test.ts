import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { editorSchema } from '../../src/render/settings/reference.ts';
import { dialects } from '../../translators/registry.ts';
import { folderWith, warmRouteshift as routeshift } from '../support/cli.ts';
import { service, stream } from '../support/manifests.ts';
import { targets } from '../support/pairs.ts';
import { allowList, route } from './fleet.ts';

const satisfiesSchema = new Ajv({ strict: false }).compile(editorSchema(dialects));

const apps = stream(
  [route('hostless', { host: undefined }), service('hostless')],
  [route('guarded', allowList), service('guarded')],
  [route('secure', { tls: { termination: 'edge' } }), service('secure')],
  route('orphan'),
);

function project(text = apps) {
  const cwd = folderWith({ 'apps.yaml': text });
  const path = join(cwd, 'routeshift.yaml');
  return {
    run: (command, ...more) => routeshift([command, 'apps.yaml', '--to', 'gateway', ...more], { cwd }),
    read: () => readFileSync(path, 'utf8'),
    write: (content) => writeFileSync(path, content),
  };
}

test('the file loads as it is, changes nothing, and settles every blocker once it is filled in', () => {
  const { run, read, write } = project();
  const before = run('convert');
  expect(run('init').stdout).toMatch(/^Wrote routeshift.yaml, with \d+ open decisions: .*openshift.domain/);
  expect(read()).toMatch(/^version: 1$/m);
  expect(read()).not.toContain('$schema');
  expect(satisfiesSchema(parse(read()))).toBe(true);
  expect(run('convert')).toEqual(before);

  const entries = /^( *)# (?=domain|defaultCertificate|class:|services|- code| )/gm;
  write(
    read()
      .replace(entries, '$1')
      .replace(': NAMESPACE/NAME\n', ': shop/wildcard\n')
      .replace('class: NAME', 'class: web')
      .replace('NUMBER', '80'),
  );
  expect(run('convert').stderr).toContain('a waiver needs a reason');
  write(read().replace('reason: ""', 'reason: The firewall has the list.'));
  expect(parse(read())).toMatchObject({
    services: { 'shop/orphan': { http: 80 } },
    waivers: [{ code: 'allow-list-closed', objects: ['Route/shop/guarded'] }],
  });
  expect(satisfiesSchema(parse(read()))).toBe(true);
  expect(run('convert', '--fail-on', 'action').status).toBe(0);

  const again = run('init', '--print').stdout;

  expect(again).not.toContain('OPEN (blocker');
  expect(parse(again)).toEqual(parse(read()));
});

test('a group of settings is written only as far as it departs from its defaults', () => {
  const written = (...more) => parse(project().run('init', '--print', ...more).stdout)['ingress-nginx'];
  expect(written()).toBeUndefined();
  expect(written('--set', 'ingress-nginx.traefik.sameHsts=true')).toEqual({ traefik: { sameHsts: true } });
});

test('a file that exists is never overwritten', () => {
  const { run, read, write } = project();
  write('version: 1 # mine\n');
  expect(run('init')).toMatchObject({ status: 2, stderr: expect.stringContaining('--print') });
  expect(read()).toBe('version: 1 # mine\n');
});

test('--set is written in, and --param is not', () => {
  const { stdout } = project().run(
    'init',
    '--print',
    '--set',
    'openshift.domain=apps.shop.test',
    '--param',
    'PASSWORD=hunter2',
  );
  expect(parse(stdout).openshift).toEqual({ domain: 'apps.shop.test' });
  expect(stdout).not.toContain('hunter2');
});

test('a Template that gives no route yet has its parameters listed', () => {
  const template = {
    apiVersion: 'template.openshift.io/v1',
    kind: 'Template',
    metadata: { name: 'web' },
    parameters: [{ name: 'HOST', required: true }],
    objects: [route('web', { host: `$\{HOST}` })],
  };
  expect(project(stream(template)).run('init', '--print').stdout).toContain('# parameters:\n#   HOST: VALUE\n');
  expect(project(stream(service('web'))).run('init')).toMatchObject({ status: 2, stdout: '' });
});

test.each([
  { version: 2 },
  { openshift: { domian: 'a.test' } },
  { waivers: [{ code: 'no-such-code', objects: ['*'], reason: 'x' }] },
  { waivers: [{ code: 'guard-closed', objects: ['*'] }] },
])('an editor would flag %j', (settings) => {
  expect(satisfiesSchema(settings)).toBe(false);
});

test("a target's own decisions come from its findings", () => {
  const cwd = folderWith({ 'apps.yaml': apps });
  const { stdout } = routeshift(['init', 'apps.yaml', '--to', 'gke', '--print'], { cwd });
  expect(stdout).toMatch(/^gke:\n {2}## OPEN \(blocker allow-list-closed\)(?:.*\n {2}##)*.*\n {2}# cloudArmor: /m);
});

const openCodes = (text) => Array.from(text.matchAll(/OPEN \(\w+ ([-\w]+)\)/g), ([, code]) => code);

test('a question that only one answer raises is asked at once, with its condition', () => {
  const cwd = folderWith({ 'apps.yaml': stream(route('web'), service('web')) });
  const init = (...more) =>
    routeshift(['init', 'apps.yaml', '--to', 'envoy-gateway', '--print', ...more], { cwd }).stdout;
  expect(init()).toContain('OPEN (action private-address-needed): Only with exposure=private: ');
  expect(openCodes(init('--set', 'exposure=public'))).toEqual([]);
});

test.each(targets.filter((to) => to !== 'openshift'))(
  "for %s, a Template's parameters hide no later question",
  (to) => {
    const template = {
      apiVersion: 'template.openshift.io/v1',
      kind: 'Template',
      metadata: { name: 'web' },
      parameters: [{ name: 'NAME', required: true }],
      objects: [route(`$\{NAME}`, { host: undefined, tls: { termination: 'edge' }, ...allowList })],
    };
    const cwd = folderWith({ 'apps.yaml': stream(template) });
    const asked = (...more) =>
      openCodes(routeshift(['init', 'apps.yaml', '--to', to, '--print', ...more], { cwd }).stdout);
    const exposure = asked().includes('exposure-needed') ? ['--set', 'exposure=private'] : [];
    const answers = ['--param', 'NAME=web', '--set', 'openshift.domain=apps.shop.test', ...exposure];
    const later = [...asked(...answers.slice(0, 2)), ...asked(...answers)];
    expect(later).not.toEqual([]);
    expect(asked()).toEqual(expect.arrayContaining(later));
  },
);
