// Whatever names a replaced object, or looks for objects of its kind. It goes by how references are spelt, in any product.

import { groupBy, lazy, unique } from '../../base/collections.ts';
import { isObject, type Json, type JsonObject, type Key } from '../../base/json.ts';
import { inputFindings } from '../../ir/findings/input.ts';
import { servingFindings } from '../../ir/findings/serving.ts';
import { Field } from '../../source/field.ts';
import { groupOf, type Typed } from '../../source/kinds.ts';
import type { Manifest } from '../../source/manifest.ts';
import { describeObject, type Move } from './move.ts';
import type { Hit, Search } from './search.ts';

const name = '[a-z0-9](?:[-a-z0-9.]{0,251}[a-z0-9])?';

/** The patterns for some kinds, given in lower case. The first group of each is the kind. */
function spellingsOf(kinds: readonly string[]) {
  const kind = `(${kinds.join('|')})`;
  const plural = `${kind}(?:e?s)?`;
  return {
    anywhere: new RegExp(kind, 'i'),
    /** `ingressRef`, `stableIngress`, `ROUTE_NAME`, once they are in lower case with dashes. */
    key: new RegExp(`(?:^|[-./])${plural}(?:-(?:ref|name|reference)s?)?$`),
    /** `ingress/web`, `--ingress-name=web`, `{ingress="web"}`, `kubectl get ingress web`. */
    text: new RegExp(
      `(?:(?<![\\w./:-])${plural}(?:\\.[a-z0-9.]{1,60})?/|(?<![a-z])${plural}(?:[-_]?name)?=~?\\\\?["']?|\\b(?:get|describe|wait|patch|annotate|label|delete) ${plural} )(${name})(?![\\w/:-])`,
      'gi',
    ),
    /** The value of `role` or `source`, perhaps after a vendor's name. */
    watched: new RegExp(`^(?:\\w+-)?${plural}$`, 'i'),
    watchedInText: new RegExp(`(?:--source[= ]|\\brole: ["']?)(?:\\w{1,20}-)?${kind}(?![\\w-])`, 'i'),
  };
}

const dashed = (key: string) => key.replace(/(?<=[a-z0-9])(?=[A-Z])|_/g, '-').toLowerCase();

/** The nearest key that is no position in a list. */
const keyOf = (path: readonly Key[]) => path.findLast((key) => typeof key === 'string') ?? '';

function parsedJson(text: string): Json | undefined {
  if (text.length > 4096 || !/^\s*[[{]/.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

class Replaced {
  readonly spellings: ReturnType<typeof spellingsOf>;
  private readonly byName: ReadonlyMap<string, readonly Manifest[]>;
  private readonly byFullName: ReadonlyMap<string, readonly Manifest[]>;

  constructor(gone: readonly Manifest[]) {
    this.spellings = spellingsOf(unique(gone.map(({ kind }) => kind.toLowerCase())));
    this.byName = groupBy(gone, (one) => `${one.kind.toLowerCase()} ${one.name}`);
    this.byFullName = groupBy(gone, (one) => `${one.kind.toLowerCase()} ${one.namespace}/${one.name}`);
  }

  /** `reachesOut`: what names it may mean another namespace than its own, as an alert or a release may. */
  find(kind: string, named: Json | undefined, namespace: string, reachesOut: boolean): Manifest | undefined {
    if (typeof named !== 'string') return undefined;
    const word = kind.toLowerCase();
    const within = (scope: string) => this.byFullName.get(`${word} ${scope}/${named}`)?.[0];
    const anywhere = reachesOut || !namespace ? this.byName.get(`${word} ${named}`)?.[0] : undefined;
    return this.byFullName.get(`${word} ${named}`)?.[0] ?? within(namespace) ?? within('') ?? anywhere;
  }

  /** `{kind: Ingress, name: web}`. */
  typed(reference: JsonObject, namespace: string, reachesOut: boolean): Manifest | undefined {
    const { kind, apiVersion, group = reference.apiGroup } = reference;
    if (typeof kind !== 'string') return undefined;
    const stated = typeof reference.namespace === 'string' ? reference.namespace : undefined;
    const found = this.find(kind, reference.name, stated ?? namespace, reachesOut && !stated);
    const meant = group ?? groupOf(String(apiVersion ?? ''));
    return !meant || meant === 'extensions' || meant === found?.group || !found?.group ? found : undefined;
  }

  inJson(value: Json | undefined, namespace: string, depth = 0): Manifest | undefined {
    if (typeof value !== 'object' || !value || depth > 8) return undefined;
    let found = isObject(value) ? this.typed(value, namespace, false) : undefined;
    for (const member of Object.values(value)) found ??= this.inJson(member, namespace, depth + 1);
    return found;
  }

  inText(text: string, namespace: string): Manifest | undefined {
    for (const [, path, setting, command, named] of text.matchAll(this.spellings.text)) {
      const found = this.find(path ?? setting ?? command ?? '', named, namespace, true);
      if (found) return found;
    }
    return this.inJson(parsedJson(text), namespace);
  }
}

/** An object that a finding already says this of, or that is no reference although it has the keys of one. */
function passedOver(move: Move): (object: Manifest) => boolean {
  const managing = new Set(
    move.findings.occurrences.flatMap(({ type, where }) =>
      type === inputFindings['route-managed'] && where instanceof Field ? where.manifest : [],
    ),
  );
  return (object) =>
    managing.has(object) ||
    /^(?:Secret|Issuer|ClusterIssuer|Certificate)$|NetworkPolicy$/.test(object.kind) ||
    move.sources.some(({ controllerMarks }) => controllerMarks?.test(object.name));
}

export function referenceSearch(move: Move): Search | undefined {
  const { after, before, arrivals } = move;
  const gone = after.replaced.filter((one) => /^\w+$/.test(one.kind) && !arrivals.rewritten.has(one));
  if (gone.length === 0) return undefined;
  const replaced = new Replaced(gone);
  const { spellings } = replaced;
  const routeKinds = (objects: readonly Typed[]) => unique(before.kinds.routesAmong(objects).map(({ kind }) => kind));
  const newKinds = routeKinds([...arrivals.kinds.values()]);
  const lostKinds = routeKinds(gone).filter((kind) => !newKinds.includes(kind));
  const isPassedOver = passedOver(move);
  const kindsInKeys = new Map<string, string | undefined>();
  const kindIn = (key: string) => {
    if (!kindsInKeys.has(key)) kindsInKeys.set(key, spellings.key.exec(dashed(key))?.[1]);
    return kindsInKeys.get(key);
  };

  const named = (found: Manifest | undefined): Hit | undefined =>
    found && { type: servingFindings['replaced-object-named'], note: { detail: describeObject(found) }, apps: [found] };

  return (object) => {
    if (isPassedOver(object)) return undefined;
    const { namespace } = object;
    const reachesOut = before.kinds.find(object)?.role === 'release';
    const knowsNewKind = lazy(() => {
      const text = JSON.stringify(object.body).toLowerCase();
      return newKinds.some((kind) => new RegExp(`["=:-] ?${kind.toLowerCase()}(?:e?s)?(?:"|\\\\n)`).test(text));
    });
    const watched = (word: string | undefined): Hit | undefined => {
      const detail = lostKinds.find((kind) => kind.toLowerCase() === word?.toLowerCase());
      if (!detail || knowsNewKind()) return undefined;
      return { type: servingFindings['replaced-kind-watched'], note: { detail }, apps: [] };
    };
    return (value, path) => {
      const key = String(keyOf(path));
      const isLabel = /labels$|selector$/i.test(String(path.at(-2)));
      const kind = isLabel ? undefined : kindIn(key);
      if (isObject(value)) {
        // RBAC names objects by the plural of their kind.
        const granted = Array.isArray(value.resourceNames) ? [value.resources].flat() : [];
        const plural = granted.map((resource) => kindIn(String(resource))).find(Boolean);
        const names = plural ? [value.resourceNames].flat() : [];
        const home = typeof value.namespace === 'string' ? value.namespace : namespace;
        return (
          named(replaced.typed(value, namespace, reachesOut)) ??
          named(kind && !value.kind ? replaced.find(kind, value.name, home, false) : undefined) ??
          named(names.map((one) => replaced.find(plural ?? '', one, namespace, false)).find(Boolean)) ??
          (kind && (value.selector || value.namespaceSelector) && !value.enabled ? watched(kind) : undefined)
        );
      }
      if (typeof value !== 'string' || isLabel) return undefined;
      const own = kind && replaced.find(kind, value, namespace, false);
      if (own || !spellings.anywhere.test(value)) return named(own || undefined);
      const pattern = /^(?:role|sources?)$/.test(key) ? spellings.watched : spellings.watchedInText;
      return named(replaced.inText(value, namespace)) ?? watched(pattern.exec(value)?.[1]);
    };
  };
}
