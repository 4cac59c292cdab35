// A stand-in for GitHub on loopback: the issue comments API as its documentation gives it, and a composite action's runner.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { folderWith, root } from './cli.ts';
import { gitEnv } from './git.ts';

export const bot = 'github-actions[bot]';
const notAccessible = [403, { message: 'Resource not accessible by integration' }];
/** Tokens by the login that they write as. Only a person's may ask for /user. */
const logins = { writer: bot, reader: bot, personal: 'maintainer' };

function listPage(comments, url) {
  const size = Math.min(Number(url.searchParams.get('per_page') ?? 30), 100);
  const page = Number(url.searchParams.get('page') ?? 1);
  const last = Math.ceil(comments.length / size);
  // As on GitHub, the links name the repository by its id.
  const link = (to, rel) =>
    `<${url.origin}/repositories/42/issues/7/comments?per_page=${size}&page=${to}>; rel="${rel}"`;
  const links = [
    page > 1 && link(page - 1, 'prev'),
    page < last && link(page + 1, 'next'),
    page < last && link(last, 'last'),
  ];
  return [200, comments.slice((page - 1) * size, page * size), last > 1 && { link: links.filter(Boolean).join(', ') }];
}

/** Serves pull request 7 of acme/deploy. `intercept` may answer a request in the API's place. */
export async function startGitHub(comments = [], intercept = () => undefined) {
  const writes = [];
  const answer = async (request) => {
    const { method, headers } = request;
    const url = new URL(request.url, api);
    const token = headers.authorization?.replace('Bearer ', '');
    if (!headers['user-agent']) return [403, { message: 'Request forbidden by administrative rules.' }];
    if (!logins[token]) return [401, { message: 'Bad credentials' }];
    if (url.pathname === '/user') return token === 'personal' ? [200, { login: logins[token] }] : notAccessible;
    const path = url.pathname.replace(/^\/(?:repos\/acme\/deploy|repositories\/42)\/issues/, '');
    if (method === 'GET' && path === '/7/comments') return listPage(comments, url);
    if (token === 'reader') return notAccessible;
    const { body } = await json(request);
    if (!body || body.length > 65_536) return [422, { message: 'Validation Failed' }];
    writes.push(method);
    const held = method === 'PATCH' && comments.find(({ id }) => path === `/comments/${id}`);
    if (held) return [200, Object.assign(held, { body })];
    if (method !== 'POST' || path !== '/7/comments') return [404, { message: 'Not Found' }];
    comments.push({ id: 1000 + comments.length, user: { login: logins[token] }, body });
    return [201, comments.at(-1)];
  };
  const server = createServer(async (request, response) => {
    const [status, body, headers] = intercept(request) ?? (await answer(request));
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  onTestFinished(() => void server.close());
  const api = `http://127.0.0.1:${server.address().port}`;
  return { api, comments, writes };
}

export const action = parse(readFileSync(join(root, 'action.yml'), 'utf8'));

/** Runs steps of action.yml for the branch that `repository` has checked out. The build step needs a registry. */
export async function runAction(
  repository,
  { api },
  inputs = {},
  { actionPath = root, steps = action.runs.steps.slice(1) } = {},
) {
  repository.git('update-ref', 'refs/remotes/origin/main', 'main');
  const event = {
    pull_request: { number: 7, base: { ref: 'main' }, head: { sha: repository.git('rev-parse', 'HEAD') } },
  };
  const temp = folderWith({ 'event.json': JSON.stringify(event), summary: '', output: '' });
  const context = { 'github.token': 'writer', 'github.action_path': actionPath };
  const expand = (text) => text.replace(/\$\{\{ (\S+) \}\}/g, (_, name) => context[name]);
  for (const [name, input] of Object.entries(action.inputs))
    context[`inputs.${name}`] = inputs[name] ?? expand(input.default);
  const runner = {
    ...gitEnv,
    GITHUB_ACTION_PATH: actionPath,
    GITHUB_API_URL: api,
    GITHUB_SERVER_URL: 'https://github.example',
    GITHUB_REPOSITORY: 'acme/deploy',
    GITHUB_RUN_ID: '9',
    GITHUB_EVENT_PATH: join(temp, 'event.json'),
    GITHUB_STEP_SUMMARY: join(temp, 'summary'),
    GITHUB_OUTPUT: join(temp, 'output'),
    RUNNER_TEMP: temp,
  };
  let result = { status: 0, log: '' };
  for (const step of steps) {
    const env = Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, expand(value)]));
    const options = { cwd: expand(step['working-directory'] ?? repository.folder), env: { ...runner, ...env } };
    result = await new Promise((done) =>
      execFile(
        'bash',
        ['--noprofile', '--norc', '-eo', 'pipefail', '-c', expand(step.run)],
        options,
        (error, stdout, stderr) => done({ status: error?.code ?? 0, log: stdout + stderr }),
      ),
    );
    if (result.status !== 0) break;
  }
  const read = (name) => readFileSync(join(temp, name), 'utf8');
  const commands = result.log
    .replace(/^::stop-commands::(\S+)\n.*?^::\1::\n/ms, '')
    .split('\n')
    .filter(Boolean);
  return { ...result, commands, summary: read('summary'), output: read('output') };
}
