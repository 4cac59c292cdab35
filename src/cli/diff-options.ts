import type { Argv } from 'yargs';
import { failOnOption, inputOptions, pathsArgument, reportOptions } from './options.ts';

export const diff = (command: Argv) =>
  command
    .positional('paths', { ...pathsArgument, describe: 'Files and folders', defaultDescription: '.' })
    .options({
      base: {
        type: 'string',
        requiresArg: true,
        describe: 'Compare with the merge base of this ref',
        defaultDescription: 'the main branch',
      },
      head: { type: 'string', requiresArg: true, describe: 'The later ref', defaultDescription: 'the work tree' },
      to: { type: 'string', describe: 'Preview converting to this dialect; with --base, how its output changes' },
      format: { choices: ['text', 'markdown', 'json', 'sarif'], default: 'text', describe: 'The form of the result' },
      ...inputOptions,
      ...reportOptions,
      ...failOnOption,
    } as const)
    .example('$0 diff --base main', 'Show what this branch does to traffic')
    .example('$0 diff apps/ --to DIALECT', 'Show what converting in place would write');
