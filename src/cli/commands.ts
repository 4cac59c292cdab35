// Each command's options and examples. Its code is in commands/, and is loaded only when it runs.
import type { ArgumentsCamelCase, Argv } from 'yargs';
import {
  clusterOptions,
  failOnOption,
  formatOption,
  inputOptions,
  pathsArgument,
  reportOptions,
  settingsOptions,
} from './options.ts';

const convert = (command: Argv) =>
  command
    .positional('paths', pathsArgument)
    .options({
      to: { type: 'string', demandOption: true, describe: 'The target dialect' },
      out: {
        type: 'string',
        describe: 'Write the objects to this folder, laid out like the source',
        conflicts: ['in-place', 'pass-through'],
      },
      'in-place': {
        type: 'boolean',
        describe: 'Replace the routing objects in their files',
        conflicts: ['environment', 'pass-through'],
      },
      beside: {
        type: 'boolean',
        describe: 'Add what deploys each environment to the target, and change no file',
        conflicts: ['out', 'in-place', 'pass-through'],
      },
      check: { type: 'boolean', describe: 'Write nothing, and exit 1 if a file would change' },
      'pass-through': {
        type: 'boolean',
        describe: 'Print the untouched objects too, as a post-renderer or KRM function',
      },
      script: { type: 'string', describe: 'Write a smoke test of curl calls to this file' },
      ...inputOptions,
      ...clusterOptions,
      ...reportOptions,
      ...failOnOption,
    })
    .example('$0 convert apps/ --to DIALECT > out.yaml', 'Print the objects to apply')
    .example('$0 convert . --to DIALECT --in-place', 'Convert a repository, with its overlays')
    .example('$0 convert --cluster -A --to DIALECT --out new/', 'Convert what a live cluster serves');

const trace = (command: Argv) =>
  command
    .positional('paths', pathsArgument)
    .options({
      url: { type: 'string', describe: 'The request', conflicts: 'requests' },
      method: { type: 'string', describe: 'Its method', defaultDescription: 'GET' },
      header: { type: 'string', array: true, alias: 'H', describe: 'A header, as "Name: value"' },
      'client-ip': { type: 'string', describe: "The client's address", defaultDescription: '192.0.2.1' },
      gateway: { type: 'string', describe: 'NAMESPACE/NAME of the Gateway to ask' },
      requests: { type: 'string', describe: 'A JSON file with an array of requests' },
      ...formatOption,
      ...inputOptions,
      ...clusterOptions,
    })
    .example('$0 trace apps/ --url https://shop.example.com/cart', 'Show the rule that decides');

const verify = (command: Argv) =>
  command
    .parserConfiguration({ 'greedy-arrays': true, 'dot-notation': false })
    .options({
      before: pathsArgument,
      after: pathsArgument,
      to: {
        type: 'string',
        describe: 'The dialect of --after. Without --after, another controller for the same objects',
        defaultDescription: 'detected',
      },
      script: { type: 'string', describe: 'Write the requests to this file, as a smoke test of curl calls' },
      ...formatOption,
      ...inputOptions,
      ...clusterOptions,
      ...reportOptions,
    })
    .example('$0 verify --before old/ --after new/', 'Check a migration made by hand')
    .example('$0 verify --before apps/ --to CONTROLLER', 'Show what changes if only the controller is swapped');

const diff = (command: Argv) =>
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
      whole: { type: 'boolean', describe: 'Also render the overlays and releases that the change cannot reach' },
      format: { choices: ['text', 'markdown', 'json', 'sarif'], default: 'text', describe: 'The form of the result' },
      ...inputOptions,
      ...reportOptions,
      ...failOnOption,
    } as const)
    .example('$0 diff --base main', 'Show what this branch does to traffic')
    .example('$0 diff apps/ --to DIALECT', 'Show what converting in place would write');

const check = (command: Argv) =>
  command
    .positional('paths', pathsArgument)
    .options({ ...formatOption, ...inputOptions, ...clusterOptions, ...reportOptions, ...failOnOption })
    .example('$0 check apps/ --fail-on warning', 'Fail on anything that the platform ignores');

const explain = (command: Argv) =>
  command
    .positional('code', { type: 'string', describe: 'A finding code; all are listed if it is left out' })
    .example('$0 explain allow-list-closed', '');

const matrix = (command: Argv) =>
  command
    .positional('dialect', { type: 'string', describe: 'One target, with its variants by class' })
    .options(settingsOptions);

const init = (command: Argv) =>
  command
    .positional('paths', pathsArgument)
    .options({
      to: { type: 'string', demandOption: true, describe: 'The target dialect' },
      print: { type: 'boolean', describe: 'Print the file, even if one exists, and write nothing' },
      ...inputOptions,
      ...clusterOptions,
    })
    .example('$0 init apps/ --to DIALECT', 'Start routeshift.yaml');

export type ArgumentsOf<Builder extends (command: Argv) => Argv<unknown>> = Awaited<ReturnType<Builder>['argv']>;
export type ConvertArguments = ArgumentsOf<typeof convert>;
export type TraceArguments = ArgumentsOf<typeof trace>;
export type VerifyArguments = ArgumentsOf<typeof verify>;
export type DiffArguments = ArgumentsOf<typeof diff>;
export type InitArguments = ArgumentsOf<typeof init>;
export type CheckArguments = ArgumentsOf<typeof check>;

const modules = {
  convert: () => import('./convert.ts'),
  trace: () => import('./trace.ts'),
  verify: () => import('./verify.ts'),
  diff: () => import('./diff.ts'),
  check: () => import('./check.ts'),
  init: () => import('./init.ts'),
  explain: () => import('./explain.ts'),
  matrix: () => import('./matrix.ts'),
};

export function addCommands(parser: Argv): Argv {
  /** A command's `run` resolves to its exit code. */
  function add<Options>(
    usage: string,
    description: string,
    builder: (command: Argv) => Argv<Options>,
    load: () => Promise<{ run: (options: ArgumentsCamelCase<NoInfer<Options>>) => number | Promise<number> }>,
  ): void {
    parser.command(usage, description, builder, async (options) => {
      const code = await (await load()).run(options);
      // A failed write to standard output may have set it already.
      process.exitCode ??= code;
    });
  }
  add(
    'convert [paths..]',
    'Convert manifests, verify the result, and report what did not map',
    convert,
    modules.convert,
  );
  add('trace [paths..]', 'Show what happens to a request, and which rule decides', trace, modules.trace);
  add('verify', 'Compare the behaviour of two sets of manifests, in any dialects', verify, modules.verify);
  add(
    'diff [paths..]',
    'Show what a git change does to traffic, or preview a conversion as a patch',
    diff,
    modules.diff,
  );
  add('check [paths..]', 'Show what the platform would reject or ignore', check, modules.check);
  add('init [paths..]', 'Write a routeshift.yaml with the decisions that the input leaves open', init, modules.init);
  add('explain [code]', "Show a finding's cause and remedy", explain, modules.explain);
  add('matrix [dialect]', 'Show which target supports what', matrix, modules.matrix);
  return parser;
}
