import { expect, test } from 'vitest';
import { folderWith, routeshift } from '../support/cli.ts';
import { fleet } from './fleet.ts';

const asTerminal = `import tty from 'node:tty';
Object.assign(process.stderr, { isTTY: true, columns: 80, hasColors: tty.WriteStream.prototype.hasColors });`;
const terminal = {
  TERM: 'xterm-256color',
  NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(asTerminal)}`,
};
const clear = '\r\x1b[K';

const stderrOf = (env) =>
  routeshift(['convert', 'apps.yaml', '--to', 'gateway'], { cwd: folderWith({ 'apps.yaml': fleet(160) }), env }).stderr;

test('a terminal sees the stage of a long run, which is cleared before the report', () => {
  const stderr = stderrOf(terminal);
  expect(stderr).toContain(`${clear}Converting...${clear}openshift -> gateway`);
  expect(stderr).toContain('\x1b[31mblocker');
});

test('NO_COLOR leaves the progress line, and no colour', () => {
  expect(stderrOf({ ...terminal, NO_COLOR: '1' }).replaceAll(clear, '')).not.toContain('\x1b');
});

test('a pipe gets neither', () => {
  expect(stderrOf({ TERM: 'xterm-256color' })).toMatch(/^openshift -> gateway(?:\n|\P{Cc})*$/u);
});
