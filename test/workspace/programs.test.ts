import { expect, test } from 'vitest';
import { outputOf } from '../../src/io/programs.ts';

test.each([
  ['Error: no such base'],
  [
    'W0102 10:00:00.000000 7 main.go:1] deprecated\\nE0102 10:00:00.000000 7 run.go:72] "command failed" err="no such base"',
  ],
])('a program that fails is quoted for its cause: %s', async (said) => {
  const failing = ['sh', '-c', 'printf "%b\\n" "$0" >&2; exit 1', said];
  await expect(outputOf('overlay', [failing])).rejects.toThrow('sh failed: no such base');
});

test('Helm is quoted up to the cause of a call that failed', async () => {
  const said =
    'Error: web/templates/a.yaml:1:4\\n    error calling include:\\ntemplate: no template "x"\\n\\nUse --debug';
  const failing = ['sh', '-c', 'printf "%b\\n" "$0" >&2; exit 1', said];
  await expect(outputOf('chart', [failing])).rejects.toThrow(/error calling include: template: no template "x"$/);
});
