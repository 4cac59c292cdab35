// Nothing is dropped in silence: change any one field of a routing object, and the output or the report must change.
import { expect, test } from 'vitest';
import { lazy } from '../../src/base/collections.ts';
import { convert, UsageError } from '../../src/index.ts';
import { fieldName } from '../../src/source/field.ts';
import { isReplaced } from '../../src/source/kinds.ts';
import { dialects } from '../../translators/registry.ts';
import { mutatedInputs } from '../support/corpus.ts';
import { inertForOutput } from '../support/dialect-files.ts';
import { loadFiles } from '../support/load.ts';
import { alternatives, leaves, withValue } from '../support/mutations.ts';
import { tryConvert } from '../support/outcomes.ts';
import { targets } from '../support/pairs.ts';

/** Fields that change nothing for any request, each with the reason. */
const inert = [
  [/^apiVersion$|^kind$/, 'they choose the reader, and another value makes it another object'],
  [/^status\b|^metadata\.(uid|resourceVersion|generation|managedFields|selfLink)\b/, 'the server writes them'],
  [/^spec\.ingressClassName$/, 'it chooses the controller, which --from names too'],
  [/^metadata\.creationTimestamp$/, 'it only settles conflicts'],
  [/openshift\.io\/host\.generated/, 'the server writes it'],
  [/(targetRef|(targetRefs|caCertificateRefs|backendRefs)\[\d+\])\.group$/, 'the kind alone tells the object'],
  [/last-applied-configuration|tracking-id|meta\.helm\.sh/, 'they record how the old object was applied'],
];

const routingKinds = new Set(
  dialects.flatMap(({ kinds }) => kinds.filter(isReplaced).map(({ group, kind }) => `${group}/${kind}`)),
);

function resultOf(objects, options, to) {
  try {
    const { objects: output, report } = convert(JSON.stringify(objects), { ...options, to });
    return JSON.stringify([output, report]);
  } catch (error) {
    if (error instanceof UsageError) return error.message;
    throw error;
  }
}

test.each(mutatedInputs)('$name', ({ name: example, input, options }) => {
  const { manifests } = loadFiles(input);
  const objects = manifests.map(({ body }) => body);
  // Its own dialect keeps the most, so it is asked first.
  const order = [...new Set([options.from, ...targets])].filter((name) => targets.includes(name));
  const baselines = new Map(order.map((to) => [to, lazy(() => resultOf(objects, options, to))]));
  const report = tryConvert(input, { ...options, to: order[0] })?.report;
  const silent = [];
  for (const [index, { group, kind, name }] of manifests.entries()) {
    if (!routingKinds.has(`${group}/${kind}`) || !report) continue;
    const named = [...report.findings, ...report.waived].flatMap(({ code, locations }) =>
      locations.filter((at) => at.kind === kind && at.name === name).map(({ field }) => ({ code, field })),
    );
    for (const [path, value] of leaves(objects[index])) {
      const field = fieldName(path);
      if ([...inert, inertForOutput[`${example} ${kind} ${name}`]].some((entry) => entry?.[0].test(field))) continue;
      const shows = (other) =>
        order.some((to) => resultOf(withValue(objects, [index, ...path], other), options, to) !== baselines.get(to)());
      if (!alternatives(value).some(shows) && !named.some((at) => isNamedBy(at, field)))
        silent.push(`${kind} ${name}: ${field}`);
    }
  }
  expect(silent).toEqual([]);
});

/** A field that the report already names as lost, or that is in an object that it names as not served, need not show again. */
function isNamedBy({ code, field: named }, field) {
  const isWhole = /not-served|inactive|rejected|claimed|not-admitted|left-alone|unattached|shadowed|conflict/.test(
    code,
  );
  return isWhole || (named !== '' && field.startsWith(named) && /unknown|ignored|not-carried|lost|closed/.test(code));
}
