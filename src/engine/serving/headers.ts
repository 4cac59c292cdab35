// Headers that only the old proxy set, and the apps whose configuration names one.

import { lazy, remember, unique } from '../../base/collections.ts';
import { servingFindings } from '../../ir/findings/serving.ts';
import { rulesOf } from '../../ir/model.ts';
import type { Manifest } from '../../source/manifest.ts';
import type { Move } from './move.ts';
import type { Neighbourhood } from './neighbourhood.ts';
import type { Search } from './search.ts';

/** By app, in lower case, the headers that its rules in the output set. */
function headersSet(move: Move): Map<Manifest | undefined, Set<string>> {
  const set = new Map<Manifest | undefined, Set<string>>();
  for (const { handler } of move.after.model.balancers.flatMap(rulesOf)) {
    for (const { name } of handler.requestHeaders.filter(({ operation }) => operation === 'set'))
      remember(set, move.appOf(handler), () => new Set<string>()).add(name.toLowerCase());
  }
  return set;
}

export function lostHeaderSearch(neighbourhood: Neighbourhood, move: Move): Search | undefined {
  const kept = move.after.to.platform.headers;
  const lost = unique(move.sources.flatMap(({ platform }) => platform.headers)).filter((name) => !kept.includes(name));
  if (lost.length === 0) return undefined;
  const set = lazy(() => headersSet(move));
  const isSetFor = (app: Manifest | undefined, name: string) => !!set().get(app)?.has(name.toLowerCase());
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
        const lacking = [...apps].filter((app) => !isSetFor(app, name));
        if (lacking.length > 0)
          return { type: servingFindings['lost-header-in-use'], note: { detail: name }, apps: lacking };
      }
      return undefined;
    };
  };
}
