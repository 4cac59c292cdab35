// It needs the npm registry.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { app, shop } from '../review/samples.ts';
import { folderWith, root } from '../support/cli.ts';
import { pullRequest } from '../support/git.ts';
import { action, runAction, startGitHub } from '../support/github.ts';

test('the Action builds itself from its own folder, whatever the package files of the pull request say', async () => {
  const actionPath = folderWith();
  for (const path of ['package.json', 'package-lock.json', 'tsconfig.json', 'scripts', 'src', 'translators', 'action'])
    cpSync(join(root, path), join(actionPath, path), { recursive: true });
  const repository = pullRequest(shop, {
    'apps/admin.yaml': app('admin'),
    'package.json': JSON.stringify({ scripts: { preinstall: 'exit 9', prepare: 'exit 9' } }),
    '.npmrc': 'dry-run=true',
  });
  const { summary } = await runAction(repository, await startGitHub(), {}, { actionPath, steps: action.runs.steps });
  expect(summary).toContain('1 change, 1 opens access');
});
