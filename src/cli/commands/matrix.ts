import { renderTable, supportMatrix } from '../../report/matrix.ts';
import type { SettingsArguments } from '../options.ts';
import { runOf } from '../run.ts';

export function run(options: SettingsArguments): number {
  const { dialects, settings } = runOf(options);
  const readOnly = dialects.filter(({ target }) => !target).map(({ name }) => name);
  process.stdout.write(
    `${renderTable(supportMatrix(dialects, settings))}\nRead, never written: ${readOnly.join(', ')}.\n`,
  );
  return 0;
}
