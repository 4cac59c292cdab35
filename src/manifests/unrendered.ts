// Text that looks like a manifest, but is only the makings of one.
import { isObject, type Json, type Manifest } from './manifest.ts';

/** An object of such a kind sends requests somewhere. */
export const isRouteKind = (kind: string) => kind.endsWith('Route') || kind === 'Ingress';

/** Without an object of such a kind, a route, its guard or its port may be missed. */
export const bearsOnRouting = (kind: string) =>
  /(?:Route|Ingress|Gateway|Policy|Service|Config|Filter)$/.test(kind) && kind !== 'DeploymentConfig';

export function mentionsRouting(text: string): boolean {
  return [...text.matchAll(/\bkind"?: {0,9}["']?([\w{]{1,80})/g)].some(
    ([, kind = '']) => bearsOnRouting(kind) || kind.includes('{'),
  );
}

/** Go, Jinja or Terraform syntax where YAML expects a key or a value. */
export function hasTemplateSyntax(text: string): boolean {
  return /(?:^[ \t]{0,80}|[:-] {1,9})(?:\{\{|\{%|%\{)/m.test(text);
}

function holds(value: Json | undefined, fits: (text: string) => boolean): boolean {
  if (typeof value === 'string') return fits(value);
  if (typeof value !== 'object' || !value) return false;
  return Object.entries(value).some(([key, member]) => fits(key) || holds(member, fits));
}

/** A template whose placeholders are all in quotes is valid YAML. Annotations may hold other tools' own templates. */
export function hasPlaceholders({ kind, name, namespace, body }: Manifest): boolean {
  return (
    bearsOnRouting(kind) &&
    (holds([name, namespace, isRouteKind(kind) || kind === 'Service' ? (body.spec ?? null) : null], (text) =>
      text.includes('{{'),
    ) ||
      holds(body, (text) => /\{\{[^{}]{0,40}\.(?:Values|Release|Chart)\b/.test(text)))
  );
}

/** A whole object of a kind that bears on routing has one of these in its `spec`. */
const essentials = [
  'to',
  'rules',
  'backend',
  'defaultBackend',
  'listeners',
  'ports',
  'externalName',
  'targetRef',
  'targetRefs',
];

/** A strategic-merge patch names an object, and holds only the fields that change. */
export function isPatch({ body, place }: Manifest): boolean {
  const { file, text } = place.document;
  if (text.includes('$patch') && holds(body, (key) => key === '$patch') && body.kind !== 'Kustomization') return true;
  const { spec } = body;
  return (
    /(?:^|[/_.-])patch(?:es)?(?:[_.-][^/]*|\/[^/]*)$/i.test(file) &&
    !(isObject(spec) && essentials.some((key) => key in spec)) &&
    bearsOnRouting(String(body.kind))
  );
}
