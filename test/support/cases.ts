import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';

/** The behaviour cases in a folder: each has `input.yaml` and `case.json`. */
export function casesIn(folder) {
  return readdirSync(folder)
    .sort()
    .map((name) => {
      const { dialect, settings, requests } = JSON.parse(readFileSync(join(folder, name, 'case.json'), 'utf8'));
      const input = [{ path: `${name}/input.yaml`, text: readFileSync(join(folder, name, 'input.yaml'), 'utf8') }];
      return {
        name,
        input,
        requests,
        options: { from: dialect, complete: true, settings: settings ? { [dialect]: settings } : {} },
      };
    });
}

const byName = (backends) =>
  backends?.toSorted((a, b) => `${a.service}:${a.port}`.localeCompare(`${b.service}:${b.port}`));

/** The parts of an outcome that `expected` speaks of, in its terms. */
function asExpected(outcome, expected) {
  const entries = Object.entries(expected).map(([key, wanted]) => {
    if (key.endsWith('Headers'))
      return [key, Object.fromEntries(Object.keys(wanted).map((name) => [name, outcome[key]?.[name] ?? null]))];
    return [key, outcome[key]];
  });
  return rounded(Object.fromEntries(entries));
}

export function rounded(outcome) {
  const backends = byName(outcome.backends)?.map((backend) => ({
    ...backend,
    share: Math.round(backend.share * 100) / 100,
  }));
  return backends ? { ...outcome, backends } : outcome;
}

export function expectOutcomes(outcomes, requests) {
  for (const [index, { request, expect: expected }] of requests.entries()) {
    expect(asExpected(outcomes[index], expected), JSON.stringify(request)).toEqual(rounded(expected));
  }
}
