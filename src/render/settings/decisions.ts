// What a report leaves to the user: the settings that its findings name, and the blockers that a waiver would open.
import { groupBy, remember, unique } from '../../base/collections.ts';
import { isObject, type Json, type JsonObject } from '../../base/json.ts';
import type { Finding } from '../../engine/report/report.ts';
import type { FindingType } from '../../ir/finding-types.ts';
import { conversionFindings } from '../../ir/findings/conversion.ts';
import type { Location } from '../../source/location.ts';
import { objectPath } from '../wording/report.ts';
import { asSchema, type JsonSchema, type Setting } from './reference.ts';

export interface Decision {
  /** The findings that name the setting. */
  readonly findings: Set<Finding>;
  /** The value to fill in, with capitals where the user must choose. */
  value?: Json;
}

/** A setting, perhaps with the key of a map and a value, as findings write it: `--set a.b.KEY=VALUE`. */
const mention = /(--set ["']?)?(?<![\w./-])([a-z][\w*/-]*(?:\.[\w*/-]+)*)(?:=([^\s,;"'()]*[^\s,;"'().]))?/g;

/** `held` with a value at the dotted `rest` of a key. The keys of the innermost map may hold dots. */
function withValue(schema: JsonSchema, held: Json | undefined, rest: string, value: string): Json {
  if (!rest) return schema.type !== 'string' && /^(?:true|false|[1-9]\d*)$/.test(value) ? JSON.parse(value) : value;
  const entries = asSchema(schema.additionalProperties);
  const [first = '', ...others] = schema.properties || entries.type === 'object' ? rest.split('.') : [rest];
  const siblings: JsonObject = isObject(held) ? held : Object.create(null);
  siblings[first] = withValue(
    asSchema(schema.properties?.[first] ?? entries),
    siblings[first],
    others.join('.'),
    value,
  );
  return siblings;
}

function portMention({ detail = '' }: Location): string {
  const [, service, port = 'PORTNAME'] = /^Service (\S+)(?: port (\S+))?/.exec(detail) ?? [];
  return service ? `--set services.${service}.${port}=NUMBER` : '';
}

/** By the key of the setting. */
export function openDecisions(findings: readonly Finding[], settings: readonly Setting[]): Map<string, Decision> {
  const byKey = new Map(settings.map((setting) => [setting.key, setting]));
  const decisions = new Map<string, Decision>();
  for (const finding of findings.filter(({ severity }) => severity !== 'info')) {
    const { code, remedy, locations } = finding;
    const isPort = code === conversionFindings['service-port-unknown'].code;
    const details = unique(locations.map((location) => (isPort ? portMention(location) : (location.detail ?? ''))));
    // A location names the very entry, where the remedy only gives the form of one.
    const named = new Set<Setting>();
    for (const text of [...details, remedy]) {
      for (const [, option, path = '', value] of text.replaceAll('--param ', '--set parameters.').matchAll(mention)) {
        const [first = '', second] = path.split('.');
        const setting = byKey.get(`${first}.${second}`) ?? (option ? byKey.get(first) : undefined);
        if (!setting || (text === remedy && named.has(setting))) continue;
        named.add(setting);
        const decision = remember(decisions, setting.key, (): Decision => ({ findings: new Set() }));
        decision.findings.add(finding);
        if (value)
          decision.value = withValue(setting.schema, decision.value, path.slice(setting.key.length + 1), value);
      }
    }
  }
  return decisions;
}

export interface OpenWaiver {
  /** The first with its code. */
  readonly finding: Finding;
  readonly objects: string[];
  readonly fields?: string[];
}

const nameOf = (location: Location) => (location.kind ? objectPath(location) : location.file);

/** An annotation or a ConfigMap key by its own name, and any other field by its path. */
function fieldOf({ field }: Location): string {
  const [, quoted, plain] = /^(?:metadata\.annotations|data)(?:\[("[^[\]]*")\]|\.([-\w]+))$/.exec(field ?? '') ?? [];
  return (quoted ? JSON.parse(quoted) : plain) ?? (field || '*');
}

/** One for each guard. Other blockers stay as they are when waived, so a waiver for them would only hide a closed rule. */
export function openWaivers(findings: readonly Finding[], catalogue: readonly FindingType[]): OpenWaiver[] {
  const byCode = groupBy(findings, ({ code }) => code);
  const offered = catalogue.filter(opensWhenWaived).map(({ code }) => byCode.get(code) ?? []);
  // What is closed only for the sake of another finding opens with that one's waiver.
  const causes = new Set(
    offered.flat().flatMap(({ locations }) => locations.filter((at) => !at.setBy && !at.field).map(nameOf)),
  );
  const isConsequence = ({ code }: Finding, { setBy }: Location) =>
    code === 'unread-input-closed' && !!setBy && !setBy.field && causes.has(nameOf(setBy));
  return offered.flatMap((ofCode) => {
    const located = ofCode.flatMap((finding) =>
      finding.locations.filter((at) => !isConsequence(finding, at)).map((at) => ({ finding, at })),
    );
    const byField = groupBy(located, ({ at }) => (at.setBy || at.field ? fieldOf(at.setBy ?? at) : undefined));
    return Array.from(byField, ([field, same]) => ({
      finding: same[0].finding,
      objects: unique(same.map(({ at }) => nameOf(at.setBy ?? at))).sort(),
      fields: field === undefined ? undefined : [field],
    }));
  });
}

export function opensWhenWaived({ severity, waiverOpens, remedy }: FindingType): boolean {
  return severity === 'blocker' && (!!waiverOpens || /\bwaiver\b/i.test(remedy));
}
