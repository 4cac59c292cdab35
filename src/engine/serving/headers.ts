// Headers that only the old proxy set, and the apps whose configuration names one.

import { remember, unique } from '../../base/collections.ts';
import { servingFindings } from '../../ir/findings/serving.ts';
import { type Handler, rulesOf } from '../../ir/model.ts';
import type { Manifest } from '../../source/manifest.ts';
import type { Move } from './move.ts';
import type { Neighbourhood } from './neighbourhood.ts';
import type { Search } from './search.ts';

/** The headers that each app's rules set in the output. */
export class SetHeaders {
  private readonly appsByName = new Map<string, Set<Manifest>>();

  add({ requestHeaders }: Handler, app: Manifest): void {
    for (const { name, operation } of requestHeaders)
      if (operation === 'set') remember(this.appsByName, name.toLowerCase(), () => new Set()).add(app);
  }

  has(app: Manifest, name: string): boolean {
    return !!this.appsByName.get(name.toLowerCase())?.has(app);
  }
}

export function lostHeaderSearch(set: SetHeaders, neighbourhood: Neighbourhood, move: Move): Search | undefined {
  const kept = move.after.to.platform.headers;
  const lost = unique(move.sources.flatMap(({ platform }) => platform.headers)).filter((name) => !kept.includes(name));
  if (lost.length === 0) return undefined;
  // A header that the source's rules set is in the model, and has a finding of its own if it is lost.
  const modelled = new Set(
    move.before.models
      .flatMap(([, { balancers }]) =>
        balancers.flatMap(rulesOf).flatMap(({ handler }) => handler.requestHeaders.filter((edit) => edit.isDefault)),
      )
      .map(({ name }) => name),
  );
  const unsaid = lost.filter((name) => !modelled.has(name)).sort();
  if (unsaid.length > 0)
    move.sayOnce(servingFindings['proxy-headers-differ'], { cause: `They are ${unsaid.join(', ')}.` });

  // `Forwarded` is too common a word to look for. Frameworks spell the others as HTTP_X_REAL_IP too.
  const names = lost.filter((name) => name.includes('-'));
  const spellings = names.map((name) => name.replaceAll('-', '[-_]')).join('|');
  // A proxy in the pod that sets the header itself does not depend on getting it.
  const pattern = new RegExp(`(?<!set_header {1,40}|[a-z0-9])(?:${spellings})(?![a-z0-9-])`, 'gi');
  return (object) => {
    const apps = neighbourhood.appsOf(object);
    if (apps.size === 0 || names.length === 0) return undefined;
    return (value, path) => {
      for (const found of `${path.at(-1)} ${typeof value === 'string' ? value : ''}`.match(pattern) ?? []) {
        const name = names.find((one) => one.toLowerCase() === found.toLowerCase().replaceAll('_', '-')) ?? found;
        const lacking = [...apps].filter((app) => !set.has(app, name));
        if (lacking.length > 0)
          return { type: servingFindings['lost-header-in-use'], note: { detail: name }, apps: lacking };
      }
      return undefined;
    };
  };
}
