import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../support/cli.ts';
import { pullRequest } from '../support/git.ts';

const read = (path) => readFileSync(join(root, path), 'utf8');

test("actionlint passes the example workflow, also against the action's own inputs", () => {
  const workflow = read('docs/examples/github-workflow.yml');
  const { folder } = pullRequest({
    'action.yml': read('action.yml'),
    '.github/workflows/example.yml': workflow,
    '.github/workflows/local.yml': workflow.replace('OWNER/routeshift@main', './'),
  });
  expect(spawnSync('actionlint', { cwd: folder, encoding: 'utf8' })).toMatchObject({ status: 0, stdout: '' });
});
