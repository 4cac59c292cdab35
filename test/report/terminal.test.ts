import { stripVTControlCharacters } from 'node:util';
import colours from 'picocolors';
import { describe, expect, test } from 'vitest';
import { inventoryOf } from '../../src/engine/inventory/inventory.ts';
import { renderTerminal } from '../../src/render/terminal/report.ts';
import { wrap } from '../../src/render/terminal/wrap.ts';
import { service, stream } from '../support/manifests.ts';
import { allowList, fleet, noCookie, route } from './fleet.ts';
import { converted } from './run.ts';
import { finding, location } from './samples.ts';

const linesOf = ({ report, inventory }, options) => renderTerminal(report, inventory, options).trimEnd().split('\n');
const withFindings = (findings) => {
  const report = { from: ['a'], findings, waived: [] };
  return { report, inventory: inventoryOf(report, []) };
};

describe('400 apps', () => {
  const run = converted(fleet(400));

  test.each([80, 120, 200, undefined])('fit a screen %s columns wide, and every code is named', (width) => {
    const lines = linesOf(run, { width });
    expect(lines.reduce((rows, line) => rows + (Math.ceil(line.length / (width ?? 120)) || 1), 0)).toBeLessThanOrEqual(
      40,
    );
    expect(lines[0]).toMatch(/^openshift -> gateway: 400 apps: \d+ clean, \d+ to review, \d+ blocked/);
    expect(lines.slice(0, 4).join('\n')).toMatch(/^Next: Make 1 decision and settle 4 blockers before applying/m);
    expect(lines.at(-1)).toMatch(/^Verdict: different/);
    for (const { code } of run.report.findings) expect(lines.join('\n')).toContain(code);
  });

  test('every decision has its remedy, however many there are', () => {
    const decisions = Array.from({ length: 12 }, (_, n) =>
      finding({ code: `decision-${n}`, severity: 'action', scope: 'estate', remedy: `Set key ${n}.` }),
    );
    const report = { ...run.report, findings: [...decisions, ...run.report.findings] };
    const text = renderTerminal(report, { ...run.inventory, ...inventoryOf(report, []), apps: run.inventory.apps });
    for (const { remedy } of decisions) expect(text).toContain(remedy);
  });

  test('are all listed with --verbose', () => {
    expect(linesOf(run, { verbose: true }).filter((line) => line.endsWith(': allow list 10.0.0.0/8'))).toHaveLength(31);
  });

  test('colour changes no word and no break', () => {
    const coloured = linesOf(run, { width: 80, palette: colours.createColors(true) });
    expect(coloured).not.toEqual(linesOf(run, { width: 80 }));
    expect(coloured.map(stripVTControlCharacters)).toEqual(linesOf(run, { width: 80 }));
  });
});

test('a small run shows each finding with its place, a request and the remedy', () => {
  const text = linesOf(converted(stream(route('web', allowList), service('web')))).join('\n');
  expect(text).toMatch(/^openshift -> gateway: 1 app: 1 blocked.*\nNext: Settle the blocker allow-list-closed/);
  expect(text).toMatch(/apps.yaml:8 Route shop\/web: allow list 10.0.0.0\/8\n +e\.g\. GET http.*\n +Choose a target/);
});

test('a clean run says to apply it', () => {
  const lines = linesOf(converted(stream(route('web', noCookie), service('web'))));
  expect(lines[1]).toBe('Next: Apply the output, then move DNS for 1 host.');
  expect(lines.length).toBeLessThan(12);
});

test('commands are printed whole, and never wrapped', () => {
  const command = `cloud policies create ${'--flag value '.repeat(12).trim()}`;
  const locations = Array(5).fill(location({ detail: `${command}\n${command}` }));
  expect(
    linesOf(withFindings([finding({ locations })]), { width: 60 }).filter((line) => line.trim() === command),
  ).toHaveLength(10);
});

test('a line is looked up only for a location that is shown', () => {
  let reads = 0;
  const lazy = () => Object.defineProperty(location(), 'line', { get: () => ++reads });
  linesOf(withFindings([finding({ locations: Array.from({ length: 500 }, lazy) })]));
  expect(reads).toBe(2);
});

test('manifest text cannot drive the terminal', () => {
  const text = '\x1b[2J\r\u202e';
  const lines = linesOf(
    withFindings([finding({ message: text, remedy: text, locations: [location({ name: text, detail: text })] })]),
  );
  expect(lines.join('')).not.toMatch(/[\p{Cc}\u202e]/u);
});

test('an option stays on one line with its value', () => {
  expect(wrap('Name it: --set a.b=VALUE.', 20, '  ')).toEqual(['  Name it:', '  --set a.b=VALUE.']);
});
