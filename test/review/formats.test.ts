import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { keyPair } from '../report/key-pair.ts';
import { folderWith } from '../support/cli.ts';
import { pullRequest } from '../support/git.ts';
import { service, stream } from '../support/manifests.ts';
import { markdownToHtml, outsideCode, tagsIn } from '../support/markdown.ts';
import { validSarifRun } from '../support/sarif.ts';
import { allowList, app, office, route, shop, waiver } from './samples.ts';

const formats = ['text', 'markdown', 'json', 'sarif'];

test('the comment in the docs is what the tool writes', async () => {
  const tls = { termination: 'edge', insecureEdgeTerminationPolicy: 'Redirect' };
  const ports = [{ name: 'http', port: 80, targetPort: 9090 }];
  const { diff } = pullRequest(
    {
      'admin/route.yaml': app('admin', { tls, annotations: office }),
      'web/route.yaml': stream(route('web', { tls })),
      'web/service.yaml': stream(service('web')),
    },
    {
      'admin/route.yaml': app('admin', { tls, annotations: allowList('10.0.0.0/8,192.168.0.0/16') }),
      'web/service.yaml': stream(service('web', { ports })),
    },
  );
  await expect(diff('--format', 'markdown').stdout).toMatchFileSnapshot('../../docs/examples/comment.md');
});

test('5,000 changed routes fit one comment, with the opened guard first and the cut said', () => {
  const many = (to) =>
    stream(Array.from({ length: 5000 }, (_, n) => route(`app-${n}`, { to, annotations: allowList('a,b') })));
  const { diff } = pullRequest(
    { ...shop, 'many.yaml': many('web') },
    { 'many.yaml': many('other'), 'apps/admin.yaml': app('admin'), 'routeshift.yaml': waiver('field-unknown', '*') },
  );
  const { stdout } = diff('--format', 'markdown');
  expect(stdout.length).toBeLessThan(65_000);
  expect(stdout.length).toBeGreaterThan(60_000);
  expect(stdout).toMatch(/^### routeshift: 5001 changes, 1 opens access; 1 new waiver\n\n\*Cut to fit one comment/);
  expect(stdout.indexOf('admin.example.com')).toBeLessThan(stdout.indexOf('app-0.example.com'));
  expect(stdout).toContain('#### New waivers');
  expect(stdout).toMatch(/Unchanged findings \(1\).*and 499\d more.*<\/details>/s);
});

test('SARIF is valid, and holds only what the change brings', () => {
  const { diff } = pullRequest(
    { ...shop, 'old.yaml': app('old', { annotations: allowList('a,b') }) },
    { 'apps/admin.yaml': app('admin'), 'new.yaml': 'kind: [', 'routeshift.yaml': waiver('field-unknown', '*') },
  );
  const { results } = validSarifRun(diff('--format', 'sarif').stdout);
  expect(
    results.map(({ ruleId, level, locations }) => [ruleId, level, locations[0].physicalLocation.artifactLocation.uri]),
  ).toEqual([
    ['input-unreadable', 'error', 'new.yaml'],
    ['verification/guard-removed', 'error', 'apps/admin.yaml'],
    ['review/waiver-added', 'warning', 'routeshift.yaml'],
  ]);
});

test('--report writes the same as --format, and refuses what a change has no form for', () => {
  const { diff } = pullRequest(shop, { 'apps/admin.yaml': app('admin') });
  const file = join(folderWith(), 'review.md');
  expect(diff('--format', 'markdown', '--report', file).stdout).toBe(readFileSync(file, 'utf8'));
  expect(diff('--report', 'review.csv')).toMatchObject({ status: 2, stdout: '' });
});

test('text from manifests and file names stays text', () => {
  const nasty = '<img src=x> | @team [a](b) `c` \u001b[2J\u202e';
  const { diff } = pullRequest(shop, {
    'apps/@team <b>|`.yaml': app('blog', {
      path: '/a|<i>`',
      annotations: { [`haproxy.router.openshift.io/${nasty}`]: nasty },
    }),
    'routeshift.yaml': `waivers: [{code: rule-shadowed, objects: [${JSON.stringify(nasty)}], reason: ${JSON.stringify(nasty)}}]`,
  });
  const html = markdownToHtml(diff('--base', 'main', '--to', 'gateway', '--format', 'markdown').stdout);
  expect(html).toContain('&lt;img src=x&gt;');
  for (const tag of ['img', 'a', 'b', 'i']) expect(tagsIn(html)).not.toContain(tag);
  expect(outsideCode(html)).not.toContain('@team');
  const text = diff('--base', 'main', '--to', 'gateway', '--verbose').stdout;
  expect(text).toContain('\\u001b[2J\\u202e');
  for (const character of '\u001b\u202e') expect(text).not.toContain(character);
});

test('no key, Secret value or parameter of either side appears in any format', () => {
  const pairs = { old: keyPair(), new: keyPair() };
  const keyOf = (side) => pairs[side].key;
  const files = (side) => ({
    'web.yaml': app('web', { tls: { termination: 'edge', ...pairs[side] } }),
    'secret.yaml': `apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {password: ${side}-hunter2\n`,
    'routeshift.yaml': `parameters: {PASSWORD: ${side}-hunter2}`,
  });
  const { diff } = pullRequest(files('old'), files('new'));
  const secrets = ['old', 'new'].flatMap((side) => [keyOf(side).split('\n')[1], btoa(keyOf(side)).slice(80, 130)]);
  for (const format of formats) {
    const { stdout, stderr, status } = diff('--base', 'main', '--to', 'gateway', '--verbose', '--format', format);
    expect(status).toBe(1);
    for (const secret of [...secrets, 'hunter2']) expect(stdout + stderr).not.toContain(secret);
    if (format === 'markdown') expect(stdout).toMatch(/^\+.*REDACTED.*values are redacted/ms);
  }
});
