// Converts an estate whole, and again one group at a time.
import { convertInput } from '../../src/engine/convert.ts';
import { NothingFound } from '../../src/engine/nothing-found.ts';
import { printDocuments } from '../../src/engine/output.ts';
import { readSettings } from '../../src/engine/settings.ts';
import { dialects } from '../../translators/registry.ts';
import { loadFiles } from './load.ts';

const asSet = (items) => items.map((item) => JSON.stringify(item)).sort();

/** Which of a difference's examples comes first depends on the order of the batches. */
function essenceOf({ findings, waived, verification: { differences, undecided, ...verdict } }) {
  const list = (some) => asSet(some.map(({ example, locations, ...rest }) => [rest, !!example, asSet(locations)]));
  const examples = ({ risk, cause, finding, count, more, ...first }) =>
    finding === 'normalisation-differs' ? [cause, count] : [risk, cause, finding, count, asSet([first, ...more])];
  return {
    ...verdict,
    findings: list(findings),
    waived: list(waived),
    differences: asSet(differences.map(examples)),
    undecided: asSet(undecided.map(({ reason, locations }) => [reason, asSet(locations)])),
  };
}

/** `damage` may change the objects of each batch, or add some at the end. `readings` counts the routes of each reading back. */
export function convertInBatchesOf(batchSize, files, { to, from, settings, damage = {}, ...options }) {
  const readings = [];
  const watched = (dialect) => ({
    ...dialect,
    lift(context) {
      const model = dialect.lift(context);
      readings.push(context.kinds.routesAmong([...context.opened.keys()]).length);
      return model;
    },
    target: {
      ...dialect.target,
      emit(plan, context) {
        const { eachBatch } = context;
        context.eachBatch = (write) =>
          eachBatch((batch) => {
            write(batch);
            damage.written?.(context.emitted);
          });
        dialect.target.emit(plan, context);
        damage.afterwards?.(context.emitted);
      },
    },
  });
  const registry = dialects.map((dialect) => (dialect.name === to ? watched(dialect) : dialect));
  const run = { ...options, dialects: registry, settings: readSettings({ values: settings }, registry), from, to };
  try {
    const { documents, objects, report } = convertInput(loadFiles(files), { ...run, batchSize });
    return { result: { yaml: printDocuments(documents), report: essenceOf(report) }, objects, report, readings };
  } catch (error) {
    if (error instanceof NothingFound) return { readings };
    throw error;
  }
}

export const bothWays = (files, options) => ({
  whole: convertInBatchesOf(Number.POSITIVE_INFINITY, files, options),
  batched: convertInBatchesOf(1, files, options),
});

/** The same manifests for three teams, each with namespaces and hosts of its own. */
export function forThreeTeams(files) {
  const text = files.map((file) => file.text).join('\n---\n');
  const namespaces = new Set(loadFiles(files).manifests.flatMap(({ namespace }) => namespace || []));
  const mention = new RegExp(`(?<=namespace"?: "?)(?:${[...namespaces].join('|')})(?![\\w-])`, 'g');
  return ['', 'b', 'c'].map((team) => ({
    path: `team${team}.yaml`,
    text: team
      ? text.replace(mention, (name) => `${name}-${team}`).replace(/(?<=\.example)(?=\.[a-z])/g, `-${team}`)
      : text,
  }));
}
