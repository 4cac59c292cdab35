// Redirects from old names, for every example and target.
import { expect, test } from 'vitest';
import { convert } from '../../src/index.ts';
import { examples } from '../support/corpus.ts';
import { allCodes, blockers } from '../support/manifests.ts';
import { targets } from '../support/pairs.ts';

test.each(examples)('$name gains no blocker and no difference from its redirects', ({ input, options }) => {
  const hosts = { '*.example.com': '*.example.org' };
  for (const to of targets) {
    const [without, withRedirects] = [false, true].map(
      (redirectOldHosts) =>
        convert(input, { ...options, to, settings: { ...options.settings, hosts, redirectOldHosts } }).report,
    );
    const grave = ({ verification }) =>
      new Set(
        verification.differences.flatMap(({ risk, cause, finding }) =>
          risk === 'tuning' || finding === 'old-host-guarded' ? [] : `${to}: ${cause}`,
        ),
      );
    expect(
      blockers(withRedirects).filter((code) => !allCodes(without).includes(code)),
      to,
    ).toEqual([]);
    expect([...grave(withRedirects)].filter((cause) => !grave(without).has(cause))).toEqual([]);
  }
});
