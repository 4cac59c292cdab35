import { existsSync } from 'node:fs';
import { dialects } from '../../translators/registry.ts';
import type { Run } from '../pipeline/lift.ts';
import { readSettings } from '../settings/settings.ts';
import { readText } from '../workspace/read.ts';
import type { InputArguments, SettingsArguments } from './options.ts';

export const settingsFileName = 'routeshift.yaml';

/** The dialects, with the settings of the file and the command line. */
export function runOf({ config, set, from, complete }: SettingsArguments & Partial<InputArguments>): Run {
  const path = config ?? (existsSync(settingsFileName) ? settingsFileName : undefined);
  const settings = readSettings({ file: path === undefined ? undefined : readText(path), assignments: set }, dialects);
  return { dialects, settings, from, complete };
}
