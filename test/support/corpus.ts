import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseDocument } from '../../src/source/yaml.ts';
import { casesIn } from './cases.ts';
import { root } from './cli.ts';
import { sources } from './pairs.ts';
import { transcripts } from './transcripts.ts';

const foldersIn = (path) => (existsSync(join(root, path)) ? readdirSync(join(root, path)).sort() : []);

/** The realistic manifests in corpus/DIALECT/NAME/, with the settings beside them. */
export const examples = sources.flatMap((from) =>
  foldersIn(`corpus/${from}`).map((name) => {
    const read = (file) => readFileSync(join(root, 'corpus', from, name, file), 'utf8');
    const hasSettings = existsSync(join(root, 'corpus', from, name, 'routeshift.yaml'));
    const settings = hasSettings ? parseDocument({ text: read('routeshift.yaml'), line: 1 })[0] : {};
    return {
      name: `${from}/${name}`,
      input: [{ path: 'input.yaml', text: read('input.yaml') }],
      options: { from, settings },
    };
  }),
);

/** Manifests with the outcomes that the platform gives their requests. */
export const behaviourCases = foldersIn('corpus/cases').flatMap((dialect) =>
  casesIn(join(root, 'corpus/cases', dialect)).map((entry) => ({ ...entry, name: `${dialect}/${entry.name}` })),
);

/** The `input.yaml` of each transcript that has one. It is written in the dialect of its folder. */
export const transcriptInputs = transcripts
  .filter(({ files }) => files['input.yaml'])
  .map(({ name, dialect, files }) => ({
    name,
    input: [{ path: 'input.yaml', text: files['input.yaml'] }],
    options: { from: dialect },
  }));

export const allInputs = [...examples, ...transcriptInputs, ...behaviourCases];

/** Those in which every field should matter. These cases are our own output, or have parts that are dead on purpose. */
export const mutatedInputs = [
  ...examples,
  ...transcriptInputs,
  ...behaviourCases.filter(({ options }) => !['envoy-gateway', 'istio', 'aws-alb'].includes(options.from)),
];
