import type { Field } from '../../src/manifests/field.ts';

type Labels = Readonly<Record<string, string>>;

/** A label selector as a test; nothing if it is absent or selects everything. */
export function readSelector(selector: Field): ((labels: Labels) => boolean) | undefined {
  const equalities = Object.entries(selector.get('matchLabels').stringMap());
  const tests = equalities.map(
    ([key, value]) =>
      (labels: Labels) =>
        labels[key] === value,
  );
  for (const item of selector.get('matchExpressions').items()) {
    const key = item.get('key').string() ?? item.missing();
    const operator = item.get('operator').oneOf(['In', 'NotIn', 'Exists', 'DoesNotExist']) ?? item.missing();
    const values = item.get('values').strings();
    const holds = (labels: Labels) =>
      Object.hasOwn(labels, key) && (!operator.endsWith('In') || values.some((value) => value === labels[key]));
    tests.push((labels) => holds(labels) !== operator.includes('Not'));
  }
  return tests.length > 0 ? (labels) => tests.every((test) => test(labels)) : undefined;
}
