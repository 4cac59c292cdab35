import { sortedBy, unique } from '../collections.ts';
import type { Dialect } from '../dialect/dialect.ts';
import { conversionFindings } from './conversion.ts';
import { inputFindings } from './input.ts';
import type { FindingType } from './types.ts';
import { workspaceFindings } from './workspace.ts';

/** Every finding that a run with these dialects can give, by code. */
export function catalogue(dialects: readonly Dialect[]): FindingType[] {
  const shared = [
    ...Object.values(inputFindings),
    ...Object.values(conversionFindings),
    ...Object.values(workspaceFindings),
  ];
  return sortedBy(unique([...shared, ...dialects.flatMap((dialect) => dialect.findings)]), (type) => type.code);
}
