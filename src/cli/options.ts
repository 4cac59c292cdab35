// Options that several commands share. Nothing heavy is imported here, so that --help starts at once.
import type { InferredOptionTypes, Options } from 'yargs';
import { severities } from '../findings/types.ts';

export const settingsOptions = {
  set: { type: 'string', array: true, describe: 'A setting, as KEY=VALUE; wins over the file' },
  config: { type: 'string', describe: 'The settings file', defaultDescription: './routeshift.yaml' },
} as const satisfies Record<string, Options>;

export const inputOptions = {
  from: { type: 'string', describe: 'The source dialect', defaultDescription: 'detected' },
  complete: { type: 'boolean', describe: 'The input is the whole cluster: a Service that it lacks does not exist' },
  ...settingsOptions,
} as const satisfies Record<string, Options>;

export const reportOptions = {
  report: { type: 'string', array: true, describe: 'Also write the report to a .json file' },
  verbose: { type: 'boolean', describe: 'List every location and difference' },
} as const satisfies Record<string, Options>;

export const failOnOption = {
  'fail-on': { choices: severities, default: severities[0], describe: 'Exit 1 on a finding this grave' },
} as const satisfies Record<string, Options>;

export const formatOption = {
  format: { choices: ['text', 'json'], default: 'text', describe: 'The form of the result' },
} as const satisfies Record<string, Options>;

export const pathsArgument = {
  type: 'string',
  array: true,
  describe: 'Files, folders, or - for standard input',
} as const;

export type SettingsArguments = InferredOptionTypes<typeof settingsOptions>;
export type InputArguments = InferredOptionTypes<typeof inputOptions>;
export type ReportArguments = InferredOptionTypes<typeof reportOptions>;
