// Converts each behaviour case to each target, and sends the case's requests through the output.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { trace } from '../../src/index.ts';
import { renderTable } from '../../src/render/matrix.ts';
import { root } from '../support/cli.ts';
import { behaviourCases } from '../support/corpus.ts';
import { codes } from '../support/manifests.ts';
import { essence, isServed, outcomesAfter, tryConvert } from '../support/outcomes.ts';
import { targets } from '../support/pairs.ts';

function replay({ input, requests, options }, to) {
  const conversion = tryConvert(input, { ...options, to });
  // The output's load balancers have other names.
  const sent = requests.map(({ request }) => request).filter(({ gateway }) => !gateway);
  const before = trace(input, sent, options);
  const after = outcomesAfter(input, conversion?.objects ?? [], sent, { ...options, to });
  const results = sent.map(({ url }, index) => ({
    url,
    before: before[index],
    after: after[index],
    isKept: essence(before[index]) === essence(after[index]),
  }));
  return { report: conversion?.report, results };
}

const replays = new Map(
  targets.map((to) => [to, behaviourCases.map((entry) => ({ name: entry.name, ...replay(entry, to) }))]),
);

const undocumented = ['ncp', 'gke', 'azure', 'gateway', 'ingress', 'aws-alb'];

describe.each(targets)('to %s', (to) => {
  test.each(replays.get(to))('$name', ({ name, report, results }) => {
    // Envoy tidies such a path. What these platforms do with it is not documented, and so is in no verdict.
    const isUnknown = (url) =>
      /^(envoy-gateway|istio|aws-alb)\//.test(name) &&
      [name.split('/')[0], to].some((side) => undocumented.includes(side)) &&
      /\w\/(\/|\.\.)|%[26]/.test(url);
    for (const { url } of results.filter(({ before, after }) => before.action === 'deny' && isServed(after)))
      expect(isUnknown(url) && codes(report).includes('path-bypass-unknown'), url).toBe(true);
    const changed = results.find(({ url, isKept }) => !isKept && !isUnknown(url));
    if (changed) expect(report.verification.verdict, changed.url).toBe('different');
    expect(report ? codes(report) : []).not.toContain('unexplained-difference');
  });
});

function figures(to) {
  // The other dialects' cases hold our own output, which would say nothing of what a conversion keeps.
  const guardFree = replays
    .get(to)
    .filter(
      ({ name, results }) =>
        /^(openshift|ncp|ingress-nginx)\//.test(name) && results.every(({ before }) => before.action !== 'deny'),
    );
  const answered = guardFree
    .flatMap(({ results }) => results)
    .filter(({ before }) => isServed(before) || before.action === 'redirect');
  const changed = answered.filter(({ isKept }) => !isKept);
  const failing = changed.filter(({ after }) => !isServed(after) && after.action !== 'redirect');
  const otherPath = changed.filter(({ before, after }) => isServed(after) && before.path !== after.path);
  return {
    total: answered.length,
    kept: answered.length - changed.length,
    failing: failing.length,
    otherPath: otherPath.length,
    other: changed.length - failing.length - otherPath.length,
  };
}

test('Gateway API keeps at least 90% of the answered requests exactly', () => {
  const { kept, total } = figures('gateway');
  expect(kept / total).toBeGreaterThanOrEqual(0.9);
});

test('the figures in the docs are current', async () => {
  const rows = targets.map((to) => {
    const { total, kept, failing, otherPath, other } = figures(to);
    return [
      `\`${to}\``,
      `${kept} of ${total} (${Math.floor((kept / total) * 100)}%)`,
      ...[failing, otherPath, other].map(String),
    ];
  });
  const table = renderTable([
    ['Target', 'Kept exactly', 'Closed or not routed', 'Another path', 'Another backend or status'],
    ...rows,
  ]);
  const page = join(root, 'docs/verification.md');
  await expect(readFileSync(page, 'utf8').replace(/^\| Target .*\n(?:\|.*\n)+/m, table)).toMatchFileSnapshot(page);
});
