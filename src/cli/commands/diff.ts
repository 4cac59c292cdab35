import type { DiffArguments } from '../commands.ts';

export async function run(options: DiffArguments): Promise<number> {
  return (await import('./diff-revisions.ts')).run(options);
}
