// Seeded fuzzing of the parsers and of whole manifests: any input gives a result or a UsageError.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reducePattern } from '../../src/analysis/reduce-pattern.ts';
import { check, convert, UsageError } from '../../src/index.ts';
import { parseCidr, parseSpan, toCidrs } from '../../src/ir/addresses.ts';
import { formatDuration, parseDuration } from '../../src/ir/duration.ts';
import { patternProblem } from '../../src/ir/regex/pattern.ts';
import { examples, transcriptInputs } from '../support/corpus.ts';
import { loadFiles } from '../support/load.ts';
import { codes } from '../support/manifests.ts';
import { targets } from '../support/pairs.ts';

const seed = Number(process.env.ROUTESHIFT_TEST_SEED ?? 1);
const runs = (usual) => ({ seed, numRuns: usual * Number(process.env.ROUTESHIFT_TEST_RUNS ?? 1) });
const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(''));

const durations = textOf('0', '1', '30', '99999999999', '.', '5', 's', 'ms', 'm', 'h', 'd', 'us', '-', ' ');
const addresses = textOf(
  '192.0.2.1',
  '192.0.2.',
  '::',
  'ffff:',
  '2001:db8::',
  '0',
  '/',
  '24',
  '129',
  '-',
  ',',
  ' ',
  '\t',
  '\n',
  '%',
);
const patterns = textOf(
  '/',
  'a',
  '.*',
  '(',
  ')',
  '|',
  '$',
  '^',
  '?',
  '+',
  '[a-z]',
  '{2,}',
  '\\',
  '(?i)',
  '(?!',
  '$1',
  '$9',
  '%',
  '#',
  "'",
  '//',
  ' ',
  'é',
);
const headerFormats = textOf(
  '%',
  '[',
  ']',
  'req.hdr(',
  'Host',
  ')',
  ',lower',
  ',base64',
  '{+Q}',
  '{',
  '}',
  '$host',
  'max-age=',
  '1',
  ';',
  '"',
  '\n',
);
// biome-ignore lint/suspicious/noTemplateCurlyInString: these are a Template's placeholders.
const placeholders = textOf('$', '{', '}', '${A}', '${{A}}', '${{B}}', '${C}', 'A', '"', '[');

test('durations survive formatting, and anything else is no duration', () => {
  fc.assert(
    fc.property(
      fc.nat(),
      (ms) => parseDuration(formatDuration(ms)) === ms && /^(\d{1,5}(h|m|s|ms)){1,4}$/.test(formatDuration(ms)),
    ),
    runs(500),
  );
  fc.assert(
    fc.property(durations, (text) => (parseDuration(text) ?? 0) >= 0),
    runs(500),
  );
});

test('an address that parses is made of CIDRs that parse', () => {
  const holds = (text) =>
    [parseCidr(text), parseSpan(text)].every((range) => !range || toCidrs([range]).every(parseCidr));
  fc.assert(fc.property(addresses, holds), runs(1000));
});

test('every pattern is refused or reduced', () => {
  fc.assert(
    fc.property(
      patterns,
      patterns,
      (pattern, template) => !!patternProblem(pattern) || reducePattern(pattern, template).length > 0,
    ),
    runs(1000),
  );
});

test('every Template gives its object, or a problem', () => {
  const holds = (text, value) => {
    const objects = [
      { apiVersion: 'v1', kind: 'Service', metadata: { name: 'web', labels: { [text]: text } }, spec: text },
    ];
    const template = {
      apiVersion: 'template.openshift.io/v1',
      kind: 'Template',
      parameters: [
        { name: 'A', value },
        { name: 'B', required: true },
      ],
      objects,
    };
    const { manifests, problems } = loadFiles([{ path: 'template.json', text: JSON.stringify(template) }]);
    return manifests.length + problems.length === 1;
  };
  fc.assert(fc.property(placeholders, placeholders, holds), runs(500));
});

function* places(value, path = []) {
  if (path.length > 1) yield path;
  if (typeof value === 'object' && value)
    for (const key of Object.keys(value)) yield* places(value[key], [...path, key]);
}

const strange = fc.oneof(
  fc.constantFrom(
    null,
    undefined,
    true,
    0,
    -1,
    1.5,
    1e21,
    '',
    '*',
    'UPPER',
    [],
    {},
    [null],
    [[]],
    { name: 1 },
    'x'.repeat(300),
  ),
  durations,
  addresses,
  patterns,
  headerFormats,
);

/** Gives the report, if there was anything to report on. */
function survives(run) {
  try {
    return run();
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
  }
}

test.each([...examples, ...transcriptInputs])(
  'mutants of $name convert with every difference explained, or are refused',
  ({ input, options }) => {
    const objects = loadFiles(input).manifests.map(({ body }) => body);
    const edit = fc.tuple(fc.constantFrom(...places(objects)), strange);
    const holds = (edits, to) => {
      const mutant = structuredClone(objects);
      for (const [path, value] of edits) {
        const parent = path.slice(0, -1).reduce((held, key) => held?.[key], mutant);
        if (typeof parent === 'object' && parent) parent[path.at(-1)] = structuredClone(value);
      }
      const report = survives(() => convert(JSON.stringify(mutant), { ...options, to }).report);
      expect(report ? codes(JSON.parse(JSON.stringify(report))) : []).not.toContain('unexplained-difference');
    };
    fc.assert(
      fc.property(fc.array(edit, { minLength: 1, maxLength: 2 }), fc.constantFrom(...targets), holds),
      runs(25),
    );
  },
);

test('damaged text is read or refused', () => {
  const damage = fc.tuple(
    fc.constantFrom(...examples),
    fc.nat(),
    fc.nat(40),
    textOf('\n', '\t', ':', '- ', '&a ', '*a', '"', '{{', '---\n', '!!', '\0', '\ud800', '%'),
  );
  const holds = ([{ input }, at, length, inserted]) => {
    const { text } = input[0];
    const start = at % text.length;
    const report = survives(() => check(text.slice(0, start) + inserted + text.slice(start + length)));
    for (const { line } of report?.findings.flatMap(({ locations }) => locations) ?? [])
      expect(line).toBeGreaterThan(0);
  };
  fc.assert(fc.property(damage, holds), runs(300));
});
