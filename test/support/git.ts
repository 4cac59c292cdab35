import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';
import { folderWith, warmRouteshift } from './cli.ts';

/** No settings of the machine, and fixed names and dates, so that a commit always has the same id. */
export const gitEnv = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT'))),
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: '1',
  ...Object.fromEntries(
    ['AUTHOR', 'COMMITTER'].flatMap((role) => [
      [`GIT_${role}_NAME`, 'test'],
      [`GIT_${role}_EMAIL`, 'test@example.com'],
      [`GIT_${role}_DATE`, '2026-01-01T00:00:00Z'],
    ]),
  ),
};

export function repositoryAt(folder) {
  const git = (...words) =>
    execFileSync('git', words, { cwd: folder, env: gitEnv, encoding: 'utf8', stdio: 'pipe' }).trim();
  /** `null` deletes a file. */
  const write = (files) => {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      if (content === null) rmSync(join(folder, path), { recursive: true });
      else writeFileSync(join(folder, path), content);
    }
  };
  const commit = (files = {}) => {
    write(files);
    git('add', '--all');
    git('commit', '--quiet', '--allow-empty', '--message=change');
  };
  const diff = (...args) => warmRouteshift(['diff', ...args], { cwd: folder, env: gitEnv });
  const review = (...args) => {
    const { status, stdout, stderr } = diff(
      ...(args.includes('--base') ? [] : ['--base', 'main']),
      '--format',
      'json',
      ...args,
    );
    if (stderr) throw new Error(stderr);
    return { status, ...JSON.parse(stdout) };
  };
  return { folder, git, write, commit, diff, review };
}

/** `base` is on main. `change` is committed on the branch `topic`, which is checked out. */
export function pullRequest(base, change = {}) {
  const repository = repositoryAt(folderWith());
  repository.git('init', '--quiet', '--initial-branch=main');
  repository.commit(base);
  repository.git('checkout', '--quiet', '-b', 'topic');
  repository.commit(change);
  return repository;
}
