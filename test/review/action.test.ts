import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { root } from '../support/cli.ts';
import { gitEnv, pullRequest } from '../support/git.ts';
import { action, bot, runAction, startGitHub } from '../support/github.ts';
import { stream } from '../support/manifests.ts';
import { validSarifRun } from '../support/sarif.ts';
import { app, route, shop } from './samples.ts';

const opened = { 'apps/admin.yaml': app('admin') };
const marker = '<!-- routeshift diff -->';
const commentBy = (login, body, id) => ({ id, user: { login }, body });

test('writes a comment, the summary, annotations and outputs, and then keeps that comment up to date', async () => {
  const [repository, github] = [pullRequest(shop, opened), await startGitHub()];
  const { status, commands, summary, output } = await runAction(repository, github);
  expect(status).toBe(1);
  expect(commands).toEqual([
    expect.stringMatching(/^::error title=verification\/guard-removed,file=apps\/admin.yaml,line=2::Clients.*%0AGET /),
  ]);
  expect(summary).toMatch(
    /^### routeshift: 1 change, 1 opens access\n.*github.example\/acme\/deploy\/actions\/runs\/9/s,
  );
  expect(github.comments).toMatchObject([{ body: `${marker}\n${summary}` }]);
  expect(validSarifRun(readFileSync(/^sarif=(.*)/m.exec(output)[1], 'utf8')).results).toHaveLength(1);

  await runAction(repository, github);
  repository.commit(shop);
  expect((await runAction(repository, github)).status).toBe(0);
  expect(github.comments).toMatchObject([{ body: expect.stringContaining('same behaviour on 2 hosts') }]);
  expect(github.writes).toEqual(['POST', 'PATCH']);
});

test.each([
  ['writer', bot],
  ['personal', 'maintainer'],
])("with a %s token, finds its comment on the third page and leaves others' alone", async (token, login) => {
  const others = () => [
    commentBy('stranger', `${marker}\nsame behaviour`, 1),
    commentBy(login, '<!-- routeshift other -->', 2),
    { id: 3, user: null, body: marker },
    ...Array.from({ length: 230 }, (_, n) => commentBy(login, `> ${marker}`, 10 + n)),
  ];
  const github = await startGitHub([...others(), commentBy(login, `${marker}\nold`, 500)]);
  await runAction(pullRequest(shop, opened), github, { token });
  expect(github.comments).toEqual([...others(), commentBy(login, expect.stringContaining('opens access'), 500)]);
});

test("a fork's read-only token costs only the comment", async () => {
  const github = await startGitHub();
  const { status, commands, summary } = await runAction(pullRequest(shop, { 'blog.yaml': app('blog') }), github, {
    token: 'reader',
  });
  expect([status, github.comments]).toEqual([0, []]);
  expect(summary).toContain('1 change');
  expect(commands.at(-1)).toMatch(/^::warning::No comment was written.*read-only/);
});

test.each([
  [403, { message: 'API rate limit exceeded' }, { 'x-ratelimit-remaining': '0' }],
  [502, undefined, {}],
])('an answer of %i is said, and leaves the verdict as it is', async (...answer) => {
  const github = await startGitHub([], ({ url }) => (url.includes('/comments') ? answer : undefined));
  const { status, commands } = await runAction(pullRequest(shop, opened), github);
  expect(status).toBe(1);
  expect(commands.at(-1)).toContain(`GitHub answered ${answer[0]}`);
});

test('a comment that is deleted during the run is written anew', async () => {
  const comments = [commentBy(bot, marker, 1)];
  const github = await startGitHub(comments, ({ method }) => void (method === 'PATCH' && comments.pop()));
  await runAction(pullRequest(shop, opened), github);
  expect(comments).toMatchObject([{ body: expect.stringContaining('opens access') }]);
});

test('a run that fails replaces the earlier verdict, and an input is never shell', async () => {
  const github = await startGitHub([commentBy(bot, `${marker}\nsame behaviour`, 1)]);
  const { status, commands } = await runAction(pullRequest(shop), github, { paths: 'apps\n$(echo apps)' });
  expect(status).toBe(2);
  expect(commands).toEqual(['::error::routeshift: $(echo apps): no such file or folder in either revision']);
  expect(github.comments).toMatchObject([{ body: expect.stringContaining('could not analyse') }]);
});

test('file names stay text in annotations, of which GitHub shows ten a level', async () => {
  const routes = stream(Array.from({ length: 12 }, (_, n) => route(`app-${n}`)));
  const github = await startGitHub();
  const { commands } = await runAction(pullRequest(shop, { 'a,b%0A\n::error::c.yaml': routes }), github, {
    comment: 'false',
  });
  expect(commands).toHaveLength(10);
  expect(commands[0]).toContain(',file=a%2Cb%250A%0A%3A%3Aerror%3A%3Ac.yaml,line=2::');
  expect(commands.at(-1)).toBe("::notice::3 more results are in this step's log.");
  expect(github.comments).toEqual([]);
});

test('no step puts an expression in its script', () => {
  for (const { run } of action.runs.steps) expect(run).not.toMatch(/\$\{\{/);
});

test("the pre-commit hook's command stops a commit that weakens a guard", () => {
  const [{ entry }] = parse(readFileSync(join(root, '.pre-commit-hooks.yaml'), 'utf8'));
  const { folder, write } = pullRequest(shop, { 'blog.yaml': app('blog') });
  write(opened);
  expect(spawnSync(join(root, entry), ['apps'], { cwd: folder, env: gitEnv, encoding: 'utf8' })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^1 change, 1 opens/),
  });
});
