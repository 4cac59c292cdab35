// Verdicts are earned: change any one field of any object, and `verify` must not say `equivalent`, unless it is declared here.
import { expect, test } from 'vitest';
import { UsageError } from '../../src/base/errors.ts';
import { isObject } from '../../src/base/json.ts';
import { verifyInputs } from '../../src/engine/inspect.ts';
import { lift } from '../../src/engine/lift.ts';
import { readSettings } from '../../src/engine/settings.ts';
import { backendsOf, rulesOf } from '../../src/ir/model.ts';
import { fieldName } from '../../src/source/field.ts';
import { isHarmlessAnnotation } from '../../src/source/harmless.ts';
import { toManifest } from '../../src/source/manifest.ts';
import { isDebris } from '../../src/source/metadata.ts';
import { dialects } from '../../translators/registry.ts';
import { mutatedInputs } from '../support/corpus.ts';
import { inertForVerdict } from '../support/dialect-files.ts';
import { loadFiles } from '../support/load.ts';
import { alternatives, leaves, withValue } from '../support/mutations.ts';

/** Fields that bear on no request, as `Kind field`, each with the reason. */
const harmless = [
  [/ apiVersion$/, 'a version names the same object'],
  [/ status\b| metadata\.(uid|resourceVersion|generation|managedFields|selfLink)\b/, 'the server writes them'],
  [/ metadata\.creationTimestamp$/, 'it only settles conflicts'],
  [/^(?!Service|Gateway |ConfigMap|Secret)\w+ metadata\.name$/, 'only a reference to the object could tell'],
  [/ metadata\.labels\b/, 'only a selector could tell'],
  [/(targetRef|(targetRefs|caCertificateRefs|backendRefs)\[\d+\])\.group$/, 'the kind alone tells the object'],
  [/ spec\.(listeners|rules|jwt\.providers)\[\d+\]\.name$/, 'only a reference to the part could tell'],
  [
    /^Deployment (?!metadata\.namespace|spec\.template\.metadata)/,
    'what a pod does is its own affair; the model has its ports and probe',
  ],
  [/^Service spec\.ports\[\d+\]\.(name|port)$/, 'where the route does not name it, it leads to the same pod port'],
  [/^ReferenceGrant spec\.unheardOf$/, 'a grant has nothing to it but its two lists'],
  [/^Route .*(host\.generated|pool-size)/, 'the server writes the one, and the other sizes a spare pool'],
  [
    /^(IngressController|ConfigMap|HealthCheckPolicy) metadata\.namespace$/,
    'it is found by its name, or names its target in full',
  ],
];

/** The findings that say that the platform takes no notice of a field, or of a whole object. */
const ignoresField = /ignored|shadowed|assumed|denied|blocks|broken|field-unknown/;
const ignoresObject =
  /not-served|inactive|ncp-conflict|default-backend|invalid-ingress|rejected|claimed|not-admitted|left-alone|unattached|conflict/;

function isDeclared(kind, path) {
  const [section, part, key] = path;
  if (section === 'metadata' && part === 'annotations' && (isHarmlessAnnotation(key) || isDebris(key))) return true;
  return harmless.some(([fields]) => fields.test(`${kind} ${fieldName(path)}`));
}

/** Every scalar with other values, and every map of the spec with a member that nobody knows. */
function* changesOf(body) {
  for (const [path, value] of leaves(body))
    for (const other of alternatives(value)) if (other !== 0 || path.at(-1) !== 'targetPort') yield [path, other];
  if (isObject(body.spec)) yield [['spec', 'unheardOf'], 'x'];
  if (isObject(body.spec?.rules?.[0])) yield [['spec', 'rules', 0, 'unheardOf'], 'x'];
}

test.each(mutatedInputs)('$name', ({ name: example, input, options }) => {
  const settings = readSettings({ values: { ...options.settings, hosts: {} } }, dialects);
  const run = { dialects, settings, from: options.from, to: options.from };
  const before = loadFiles(input);
  const lifted = lift(before, run);
  const backends = lifted.model.balancers.flatMap(rulesOf).flatMap(({ handler }) => backendsOf(handler.action));
  const used = new Set([
    ...lifted.referents,
    ...backends.flatMap(({ service }) => [service?.object?.manifest, service?.workload?.manifest]),
  ]);
  const isIgnored = ({ findings }, { kind, name }, path) =>
    findings.occurrences.some(({ type, where, note }) => {
      if (
        where?.manifest?.kind !== kind ||
        where.manifest.name !== name ||
        (type.isUnmodelled && !note.isInert && !ignoresObject.test(type.code))
      )
        return false;
      return (
        ignoresObject.test(type.code) ||
        (ignoresField.test(type.code) && fieldName(path).startsWith(fieldName(where.path)))
      );
    });
  // A rule that redirects or refuses has no use for its backend.
  const forwarding = new Set(backends.map(({ origin }) => `${origin.manifest.name} ${fieldName(origin.path)}`));
  const isUnreached = ({ kind, name }, path) => {
    const end = path.findIndex((key) => /^(backend|defaultBackend)$/.test(key));
    if (kind !== 'Ingress') return false;
    if (end >= 0) return !forwarding.has(`${name} ${fieldName(path.slice(0, end + 1))}`);
    return fieldName(path) === 'metadata.namespace' && !backends.some(({ origin }) => origin.manifest.name === name);
  };
  const verdictOn = (after) => {
    try {
      return verifyInputs(before, after, run).verification.verdict;
    } catch (error) {
      if (error instanceof UsageError) return 'refused';
      throw error;
    }
  };
  const unearned = [];
  for (const [index, manifest] of before.manifests.entries()) {
    const { kind, name, body, place } = manifest;
    if (/^(Service|Deployment)$/.test(kind) && !used.has(manifest)) continue;
    for (const [path, value] of changesOf(body)) {
      if (
        isDeclared(kind, path) ||
        isUnreached(manifest, path) ||
        inertForVerdict[`${example} ${kind} ${name}`]?.[0].test(fieldName(path))
      )
        continue;
      const after = {
        ...before,
        manifests: before.manifests.with(index, toManifest(withValue(body, path, value), place)),
      };
      if (
        verdictOn(after) !== 'equivalent' ||
        [lifted, lift(after, run)].some((side) => isIgnored(side, manifest, path))
      )
        continue;
      unearned.push(`${kind} ${name}: ${fieldName(path)} = ${String(value).slice(0, 30)}`);
    }
  }
  expect(unearned).toEqual([]);
});
