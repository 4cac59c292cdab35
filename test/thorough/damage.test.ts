// Whatever else the input holds, and however a document is damaged, no guarded request is served.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { trace } from '../../src/index.ts';
import { estateOf, estateSettings } from '../support/dialect-files.ts';
import { estate, manifestsOf, requests } from '../support/estates.ts';
import { object } from '../support/ingresses.ts';
import { codes, stream } from '../support/manifests.ts';
import { isServed, outcomesAfter, tryConvert } from '../support/outcomes.ts';
import { sources, targets } from '../support/pairs.ts';

const seed = Number(process.env.ROUTESHIFT_TEST_SEED ?? 1);
const numRuns = 60 * Number(process.env.ROUTESHIFT_TEST_RUNS ?? 1);

const word = fc.stringMatching(/^[a-z]{3,8}$/);
const withLine = (text, at, change) => {
  const lines = text.split('\n');
  const index = 1 + (at % (lines.length - 2));
  return lines.with(index, change(lines[index])).join('\n');
};

/** Each leaves a document that no cluster would take. A document that is still valid says what it says. */
const damages = {
  bracket: (text, at) => withLine(text, at, (line) => `${line}\n[`),
  tab: (text, at) => withLine(text, at, (line) => `\t${line}\n\t: {`),
  conflict: (text, at) => withLine(text, at, (line) => `<<<<<<< ours\n${line}\n=======\n${line}\n>>>>>>> theirs`),
  condition: (text) => `{{- if .Values.enabled }}\n${text}{{- end }}\n`,
  placeholder: (text) =>
    text.replace(/[\w*]+\.example\.com/g, '{{ .Values.host }}').replace(/^spec:/m, '{{ include "spec" . }}\nspec:'),
  noVersion: (text) => text.replace(/^apiVersion: .*\n/m, ''),
  wrongType: (text) =>
    text.replace(/^spec:\n/m, 'spec:\n- broken:\n').replace(/^ {2}(?=\S)(?![\s\S]*^spec:)/gm, '    '),
  wide: (text) => [...text].join('\0'),
};

const clutter = fc.record({
  damage: fc.constantFrom(...Object.keys(damages), undefined),
  victim: fc.nat(),
  at: fc.nat(),
  annotation: fc.option(
    fc.tuple(word, word).map(([domain, name]) => `${domain}.example.io/${name}`),
    { nil: undefined },
  ),
  kind: fc.option(
    word.map((name) => `X${name}`),
    { nil: undefined },
  ),
  file: fc.option(fc.string(), { nil: undefined }),
  to: fc.constantFrom(...targets),
});

describe.each(sources)('from %s', (from) => {
  test('no guarded request is served', () => {
    let guarded = 0;
    const holds = (apps, { damage, victim, at, annotation, kind, file, to }) => {
      const write = (chosen) => manifestsOf(from, chosen);
      const manifests = estateOf(from).withGuards?.(apps, write) ?? write(apps);
      const options = { from, to, settings: estateSettings };
      const before = trace(stream(manifests), requests, options);
      const routing = manifests.filter((one) => one.kind !== 'Service' || one.metadata.annotations);
      const chosen = routing[victim % routing.length];
      const files = manifests.map((one, index) => {
        const noted =
          annotation && index % 2 === 0
            ? {
                ...one,
                metadata: { ...one.metadata, annotations: { ...one.metadata.annotations, [annotation]: 'on' } },
              }
            : one;
        return {
          path: `${index}.yaml`,
          text: damage && one === chosen ? damages[damage](stream(noted), at) : stream(noted),
        };
      });
      if (kind)
        files.push({
          path: 'unknown.yaml',
          text: stream(object('example.io/v1', kind, 'one', { host: 'a.example.com' })),
        });
      if (file) files.push({ path: 'other.yaml', text: file });
      const converted = tryConvert(files, options);
      if (!converted) return;
      const after = outcomesAfter(files, converted.objects, requests, options);
      const isGuarded = (index) =>
        before[index].action === 'deny' || (isServed(before[index]) && !!before[index].guards);
      guarded += requests.filter((_, index) => isGuarded(index)).length;
      expect(
        requests.filter(
          (_, index) =>
            isGuarded(index) && isServed(after[index]) && (before[index].action === 'deny' || !after[index].guards),
        ),
      ).toEqual([]);
      // No target can close one host under a wildcard that is passed through, so there the whole wildcard is withheld.
      if (apps.every(({ tls }) => tls !== 'passthrough'))
        expect(codes(converted.report)).not.toContain('unexplained-difference');
      if (kind) expect(converted.report.verification.verdict).not.toBe('equivalent');
    };
    fc.assert(fc.property(estate, clutter, holds), { seed, numRuns });
    expect(guarded).toBeGreaterThan(0);
  });
});
