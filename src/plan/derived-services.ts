import { append, unique } from '../base/collections.ts';
import { backendsOf, type Handler } from '../ir/model.ts';
import type { Manifest } from '../source/manifest.ts';
import { manifestOf } from '../source/origin.ts';
import type { Emitted } from './emit-context.ts';

/** Adds the Services that a lifter derived. An emitter takes them for the input's, so its edit of one becomes the object. */
export function withDerivedServices(emitted: Emitted[], handlers: readonly { readonly handler: Handler }[]): Emitted[] {
  const users = new Map<Manifest | undefined, Manifest[]>();
  for (const { handler } of handlers) {
    for (const { service, traits } of backendsOf(handler.action)) {
      for (const used of [service, ...(traits.mirrors?.value.map(({ endpoint }) => endpoint.service) ?? [])])
        if (used?.isDerived && used.object) append(users, used.object.manifest, manifestOf(handler.app.origin));
    }
  }
  if (users.size === 0) return emitted;
  const edited = new Map(emitted.map(({ edits, object }) => [edits, object]));
  const derived = [...users].flatMap(([service, sources]) =>
    service ? { object: edited.get(service) ?? service.body, sources: unique(sources) } : [],
  );
  return [...emitted.filter(({ edits }) => !users.has(edits)), ...derived];
}
