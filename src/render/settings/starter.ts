// The `routeshift.yaml` that `init` writes.

import { groupBy, unique, uniqueBy } from '../../base/collections.ts';
import { isObject, sameData } from '../../base/json.ts';
import { catalogue } from '../../engine/catalogue.ts';
import type { Report } from '../../engine/report/report.ts';
import type { Dialect } from '../../kit/contract.ts';
import type { Settings } from '../../source/settings.ts';
import { type Decision, type OpenWaiver, openDecisions, openWaivers } from './decisions.ts';
import type { FoundEnvironment } from './environments.ts';
import { environmentLines } from './environments.ts';
import { commented, indented, paragraphs, placeholder, prose, yamlLines } from './lines.ts';
import { asSchema, listSettings, type Setting } from './reference.ts';

function withoutDefaults(value: unknown, { default: usual, properties }: Setting['schema']): unknown {
  if (!properties || !isObject(value)) return sameData(value, usual) ? undefined : value;
  const own = Object.entries(value)
    .map(([key, held]) => [key, withoutDefaults(held, asSchema(properties[key]))])
    .filter(([, held]) => held !== undefined);
  return own.length > 0 ? Object.fromEntries(own) : undefined;
}

/** The user's own value, if it is not the default. */
function givenValue({ section, name, key, schema }: Setting, { values }: Settings): unknown {
  const holder = section ? values[section] : values;
  // A Template's parameter may be a password, and this file is checked in.
  const value = isObject(holder) && key !== 'parameters' ? holder[name] : undefined;
  return withoutDefaults(value, schema);
}

function settingLines(setting: Setting, decision: Decision | undefined, settings: Settings): string[] {
  const { name, schema } = setting;
  const given = givenValue(setting, settings);
  const isGiven = given !== undefined;
  const choices = schema.enum && `One of ${schema.enum.join(', ')}.`;
  const reasons = uniqueBy(decision?.findings ?? [], ({ code }) => code);
  const proposed = decision?.value;
  return [
    ...reasons.flatMap(({ severity, code, message }) => prose(`OPEN (${severity} ${code}): ${message}`)),
    ...prose([schema.description ?? name, choices].filter(Boolean).join(' ')),
    ...(isGiven ? yamlLines({ [name]: given }) : commented({ [name]: proposed ?? placeholder(setting) })),
    ...(isGiven && isObject(proposed) ? indented(commented(proposed)) : []),
  ];
}

function waiverLines({ finding: { code, message, remedy }, objects, fields }: OpenWaiver): string[] {
  return [
    ...prose(`OPEN (blocker ${code}): ${message} ${remedy}`),
    ...commented([{ code, objects, fields, reason: '' }]),
  ];
}

export interface Starter {
  readonly text: string;
  /** The settings and waivers that are marked as open. */
  readonly open: string[];
}

/** `settings` are those that the report was made with: the file keeps them. `schema` is where editors find the JSON Schema. */
export function starterFile(
  report: Report,
  dialects: readonly Dialect[],
  settings: Settings,
  schema?: string,
  environments: readonly FoundEnvironment[] = [],
): Starter {
  const listsEnvironments = environments.some(({ name }) => name !== 'default');
  const all = listSettings(dialects).filter(
    ({ key }) => key !== 'version' && key !== 'waivers' && !(listsEnvironments && key === 'environments'),
  );
  const decisions = openDecisions(report.findings, all);
  const waivers = openWaivers(report.findings, catalogue(dialects));
  const openFirst = all.toSorted((a, b) => Number(decisions.has(b.key)) - Number(decisions.has(a.key)));
  const bySection = groupBy(openFirst, ({ section }) => section);
  const linesOf = (section: string) =>
    paragraphs((bySection.get(section) ?? []).map((one) => settingLines(one, decisions.get(one.key), settings)));
  const named = all.filter(({ key }) => decisions.has(key)).map(({ section }) => section);
  const used = all.filter((setting) => givenValue(setting, settings) !== undefined).map(({ section }) => section);
  const sections = unique([...report.from, report.to ?? '', ...named, ...used]).filter(
    (name) => name && bySection.has(name),
  );
  const held = settings.values.waivers;
  const lines = paragraphs([
    [
      ...(schema ? [`# yaml-language-server: $schema=${schema}`] : []),
      ...prose('The decisions of this migration. Those marked OPEN were asked for by a finding.'),
      ...prose('To make one, remove the "# " before its entry and put in your own value.'),
      `version: ${settings.values.version}`,
    ],
    ...(listsEnvironments ? [environmentLines(environments, all, settings)] : []),
    linesOf(''),
    ...sections.map((name) => [`${name}:`, ...indented(linesOf(name))]),
    [
      ...prose('Findings that are accepted, each with its reason. A waiver for a guard opens the rule without it.'),
      'waivers:',
      ...indented(paragraphs([...(held.length > 0 ? [yamlLines(held)] : []), ...waivers.map(waiverLines)])),
    ],
  ]);
  return {
    text: `${lines.join('\n')}\n`,
    open: [...decisions.keys(), ...unique(waivers.map(({ finding }) => `a waiver for ${finding.code}`))],
  };
}
