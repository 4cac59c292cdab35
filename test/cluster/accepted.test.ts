// A real kube-apiserver must accept every object that any conversion writes, in a strict server dry run.
import { existsSync, readdirSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { UsageError } from '../../src/base/errors.ts';
import { convertEnvironments } from '../../src/engine/environments.ts';
import { readSettings } from '../../src/engine/settings.ts';
import { withCauses } from '../../src/render/terminal/nothing-found.ts';
import { dialects } from '../../translators/registry.ts';
import { casesIn } from '../support/cases.ts';
import { allInputs } from '../support/corpus.ts';
import { readWorkspace } from '../support/load.ts';
import { codes } from '../support/manifests.ts';
import { tryConvert } from '../support/outcomes.ts';
import { outsideData } from '../support/outside-data.ts';
import { targets } from '../support/pairs.ts';
import { startApiServer } from './rig/api-server.ts';

/** The later layers add the fields that real clusters have and the published CRDs lack. */
const crdFolders = ['', 'from-cluster', 'from-docs']
  .flatMap((layer) => [...targets, 'aws', 'cert-manager'].map((name) => outsideData('crds', name, layer)))
  .filter(existsSync);
let server;

beforeAll(() => {
  server = startApiServer(crdFolders);
});
afterAll(() => server?.stop());

const tried = new Map();

/** A dialect that is converted to itself keeps the kinds and fields that its source had, known or not. */
async function refusals(objects, isOwn) {
  const answers = objects
    .filter(({ kind }) => !isOwn || kind !== 'LbPolicy')
    .map((object) => {
      const key = JSON.stringify(object);
      if (!tried.has(key)) tried.set(key, server.refusal(object));
      return tried.get(key);
    });
  return (await Promise.all(answers)).filter((refusal) => refusal && !(isOwn && refusal.includes('unknown field')));
}

const inputs = [...allInputs, ...casesIn(outsideData('cases/gateway'))];

const wild = readdirSync(outsideData('wild'), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .flatMap(({ name: platform }) => readdirSync(outsideData('wild', platform)).map((name) => ({ platform, name })));

describe.each(targets)('to %s', (to) => {
  test.each(inputs)('$name', async ({ input, options }) => {
    const conversion = tryConvert(input, { ...options, to });
    expect(await refusals(conversion?.objects ?? [], conversion?.report.from.includes(to))).toEqual([]);
    expect(conversion ? codes(conversion.report) : []).not.toContain('unexplained-difference');
  });

  test.each(wild)('wild $platform/$name converts, or is refused with its cause', async ({ platform, name }) => {
    const settings = readSettings({ assignments: ['openshift.domain=apps.example.com'] }, dialects);
    try {
      const { environments } = await readWorkspace([outsideData('wild', platform, name)], {});
      const { conversions, report } = convertEnvironments(environments, {
        dialects,
        settings,
        to,
        from: platform === 'ncp' ? platform : undefined,
      });
      expect(
        await refusals(
          conversions.flatMap(({ conversion }) => conversion.objects.map(({ object }) => object)),
          report.from.includes(to),
        ),
      ).toEqual([]);
      expect(codes(report)).not.toContain('unexplained-difference');
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      expect(withCauses(error).message).toMatch(/^Nothing to convert.*( It holds |\n\nblocker input-unreadable)/);
    }
  });
});
