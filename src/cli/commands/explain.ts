import { dialects } from '../../../translators/registry.ts';
import { UsageError } from '../../errors.ts';
import { catalogue } from '../../findings/catalogue.ts';
import { suggestion } from '../../text.ts';

export function run({ code }: { readonly code?: string }): number {
  const types = catalogue(dialects);
  if (code === undefined) {
    process.stdout.write(types.map((type) => `${type.code.padEnd(32)}${type.severity}\n`).join(''));
    return 0;
  }
  const type = types.find((candidate) => candidate.code === code);
  if (!type)
    throw new UsageError(
      `Unknown finding code "${code}".${suggestion(
        code,
        types.map((known) => known.code),
      )}`,
    );
  const effect = type.waiverOpens ? 'To open the rule without this protection' : 'To accept it';
  const waiver = `waivers:\n  - code: ${code}\n    objects: [KIND/NAMESPACE/NAME]\n    reason: WHY`;
  process.stdout.write(
    `${code} (${type.severity})\n\n${type.message}\n\n${type.remedy}\n\n${effect}, add to routeshift.yaml:\n\n${waiver}\n`,
  );
  return 0;
}
