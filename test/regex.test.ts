import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reducePattern } from '../src/analysis/reduce-pattern.ts';
import { RuleIndex } from '../src/analysis/rule-index.ts';
import { anyHost, pathMatches } from '../src/ir/match.ts';
import { outlineOf } from '../src/ir/regex/outline.ts';
import { matchesPattern, patternProblem } from '../src/ir/regex/pattern.ts';
import { pathAlphabet, witnesses } from '../src/ir/regex/witnesses.ts';
import { applyRewrite } from '../src/ir/rewrite.ts';

const exact = (value) => ({ path: { kind: 'exact', value } });

test.each([
  ['/.*', undefined, [{ path: { kind: 'prefix', value: '/' } }]],
  ['/(a|b)', undefined, [exact('/a'), exact('/b')]],
  [
    '/tea/(.*)',
    '/$1',
    [{ path: { kind: 'starts-with', value: '/tea/' }, rewrite: { kind: 'prefix', strip: '/tea/', insert: '/' } }],
  ],
  [
    '(?i)/App(/|$)(.*).*',
    '/$2',
    [
      {
        path: { kind: 'prefix', value: '/App', ignoreCase: true },
        rewrite: { kind: 'prefix', strip: '/App', insert: '' },
      },
    ],
  ],
  ['/v[0-9]+/.*', undefined, [{ path: { kind: 'regex', value: '/v[0-9]+/.*' } }]],
])('%s with %s', (pattern, template, rules) => {
  expect(reducePattern(pattern, template)).toEqual(rules);
});

const atoms = [
  'a',
  'b',
  'A',
  '/',
  '(/|$)',
  '(.*)',
  '.*',
  '(a|b)',
  '(ab|a)',
  '[ab]',
  '/?',
  'a+',
  '(/.*)?',
  '$',
  '(.+)',
  '(.*?)',
  '\\b',
];
const pattern = fc
  .tuple(fc.constantFrom('', '(?i)'), fc.array(fc.constantFrom(...atoms), { maxLength: 4 }))
  .map(([flags, parts]) => `${flags}/${parts.join('')}`);
const paths = ['/'];
for (const path of paths) if (path.length < 5) paths.push(...[...'abA/'].map((character) => path + character));

test('reduced rules match and rewrite as the regex does', () => {
  fc.assert(
    fc.property(pattern, fc.constantFrom(undefined, '/x', '/$1', '/x/$2', '/$2/$1', '$1'), (text, template) => {
      const rules = reducePattern(text, template);
      const original = template && { kind: 'regex', pattern: text, template };
      const wrong = paths.filter((path) => {
        const rule = rules.find((candidate) => pathMatches(candidate.path, path));
        return (
          !!rule !== matchesPattern(text, path) ||
          (rule && applyRewrite(rule.rewrite, path) !== applyRewrite(original, path))
        );
      });
      expect(wrong).toEqual([]);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('every combination that some path matches has a witness', () => {
  fc.assert(
    fc.property(fc.array(pattern, { minLength: 1, maxLength: 3 }), (patterns) => {
      const combination = (path) =>
        patterns.flatMap((text, index) => (matchesPattern(text, path) ? [index] : [])).join();
      const { found, complete } = witnesses(patterns, 'abA/', '/');
      expect(complete).toBe(true);
      expect(found.map(({ text }) => combination(text))).toEqual(found.map(({ matched }) => matched.join()));
      expect(found.map(({ matched }) => matched.join())).toEqual(
        expect.arrayContaining([...new Set(paths.map(combination))]),
      );
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a pattern whose automaton explodes is given up, not waited for', () => {
  expect(witnesses(['/.*a.{30}'], 'ab/', '/').complete).toBe(false);
});

test('patterns that RE2 lacks, or past a limit, are named', () => {
  expect(patternProblem('/(?!admin).*')).toMatch(/not valid RE2/);
  expect(patternProblem('a'.repeat(5000))).toMatch(/limit of 4096/);
});

test.each([
  ['/v[0-9]+/Items/[^/]+/x\\.json', { stem: '/vS/items/S/x.json', start: '/v', ending: '/x.json' }],
  ['(?i)/[a-z]+/cart(/|$)(.*)', { stem: '/S/cart', start: '/', ending: '' }],
  ['/.*\\.php$', { stem: '/', start: '/', ending: '.php' }],
])('the outline of %s', (text, outline) => {
  expect(outlineOf(text)).toEqual(outline);
});

test('the index finds every regex that matches a path, or shares one with another regex', () => {
  const segments = fc.array(fc.constantFrom(...atoms, '[^/]+/', 'a/', '[ab]*/'), { maxLength: 4 });
  const patterns = fc.array(
    segments.map((parts) => `/${parts.join('')}`),
    { maxLength: 8 },
  );
  const holds = (values) => {
    const rules = values.map((value) => ({ match: { host: anyHost, path: { kind: 'regex', value }, conditions: [] } }));
    const index = new RuleIndex(rules);
    for (const path of paths) {
      const matching = rules.filter(({ match }) => matchesPattern(match.path.value, path));
      expect(index.forHost('a.test').forPath(path), path).toEqual(matching);
      if (matching.length > 1)
        expect(index.overlapping(matching[0].match).map(({ rule }) => rule)).toEqual(expect.arrayContaining(matching));
    }
  };
  fc.assert(fc.property(patterns, holds), { seed: 1, numRuns: 60 });
});

test('300 regexes on one host are explored in full', () => {
  const patterns = Array.from({ length: 300 }, (_, n) => `(?i)/api/v[0-9]+/svc${n}/[^/]+/items.*`);
  const { found, complete } = witnesses(patterns, pathAlphabet, '/');
  expect([found.length, complete]).toEqual([301, true]);
});
