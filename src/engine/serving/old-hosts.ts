// Renamed hosts that are still written in ConfigMaps, environment variables, or anywhere else.

import { servingFindings } from '../../ir/findings/serving.ts';
import { hostText } from '../../ir/match.ts';
import { rulesOf } from '../../ir/model.ts';
import type { Field } from '../../source/field.ts';
import type { Manifest } from '../../source/manifest.ts';
import type { Written } from './arrivals.ts';
import type { Move } from './move.ts';
import { type Hit, type Probe, probeObject, type Search } from './search.ts';

/** The new name of each host that a rule had. */
function renamedHosts(move: Move): Map<string, string> {
  const renamed = new Map<string, string>();
  for (const { match } of move.before.models.flatMap(([, { balancers }]) => balancers.flatMap(rulesOf))) {
    const [old, now] = [hostText(match.host), hostText(move.rename(match.host))];
    if (old && now && old !== now) renamed.set(old, now);
  }
  return renamed;
}

/** Whole names only. A URL inside another is escaped, and so are the dots of a regex. */
const namesIn = (text: string) =>
  text
    .toLowerCase()
    .replace(/%[0-9a-f]{2}/g, ' ')
    .replace(/\\+\./g, '.')
    .split(/[^-a-z0-9.*@]+/)
    .filter(({ length }) => length <= 300)
    .map((word) => word.slice(word.lastIndexOf('@') + 1, word.endsWith('.') ? -1 : undefined).replace(/^\./, ''));

function oldHostProbe(move: Move): Probe {
  const renamed = renamedHosts(move);
  const type = servingFindings['old-host-in-use'];
  const current = new Set(renamed.values());
  const newName = (name: string) => hostText(move.rename({ kind: 'exact', value: name }));
  return (value) => {
    const names = typeof value === 'string' && value.includes('.') ? namesIn(value) : [];
    const old = names.find((name) => renamed.has(name));
    if (old) return { type, note: { detail: `${old} becomes ${renamed.get(old)}` } };
    const stranger = names.find((name) => name.includes('.') && !current.has(name) && newName(name) !== name);
    return stranger ? { type: servingFindings['old-domain-in-use'], note: { detail: stranger }, apps: [] } : undefined;
  };
}

export class OldHosts {
  private readonly probe: Probe;
  private readonly inOutput: { readonly hit: Hit; readonly field: Field; readonly app: Manifest }[] = [];

  constructor(private readonly move: Move) {
    this.probe = oldHostProbe(move);
  }

  /** A name or a label only identifies. */
  readonly search: Search = () => (value, path) =>
    path[0] === 'metadata' && path[1] !== 'annotations' ? undefined : this.probe(value, path);

  /** The output repeats what its source said in annotations, CORS origins and headers. Its hosts are renamed already. */
  add(objects: readonly Written[]): void {
    const outsideHosts: Probe = (value, path) =>
      path.at(-1) === 'name' || path.some((key) => /^host(?:name)?s?$/.test(String(key)))
        ? undefined
        : this.probe(value, path);
    for (const { manifest, sources, edits } of objects) {
      const [app] = sources;
      if (app && !edits && manifest.kind !== 'Secret')
        probeObject(manifest, [outsideHosts], (hit, field) => this.inOutput.push({ hit, field, app }));
    }
  }

  reportOutput(): void {
    for (const { hit, field, app } of this.inOutput) this.move.name(hit.type, field, hit.apps ?? [app], hit.note);
  }
}
