import { expect, test } from 'vitest';
import { routeshift } from '../support/cli.ts';

test('explain lists every code, and says what a waiver of one does', () => {
  expect(routeshift(['explain']).stdout).toMatch(/^allow-list-closed +blocker +The target does not carry/m);
  expect(routeshift(['explain', 'allow-list-closed']).stdout).toContain('A waiver opens the rule');
  expect(routeshift(['explain', 'setting-lost']).stdout).toContain('A waiver accepts it');
  expect(routeshift(['explain', 'seting-lost'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean "setting-lost"?'),
  });
});

test('matrix follows the settings, and shows the variants of one target', () => {
  const regexRow = (...words) =>
    routeshift(['matrix', 'gateway', ...words])
      .stdout.match(/^\| Regex path.*/gm)
      .map((row) => row.replaceAll(' ', ''));
  expect(regexRow()).toEqual(['|Regexpath|yes|', '|Regexpath|yes|-|']);
  expect(regexRow('--set', 'gateway.regex=false')[0]).toBe('|Regexpath|-|');
  expect(routeshift(['matrix']).stdout).toMatch(/^\| Feature .*\| gateway/);
});
