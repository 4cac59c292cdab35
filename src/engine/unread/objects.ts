// Names every object that no dialect read and that is not known to be harmless.
import { unique } from '../../base/collections.ts';
import { type Json, sameData } from '../../base/json.ts';
import type { Findings } from '../../ir/findings/findings.ts';
import { inputFindings } from '../../ir/findings/input.ts';
import type { Model } from '../../ir/model.ts';
import type { AnnotationRules } from '../../kit/annotation-rules.ts';
import type { Bundle } from '../../source/bundle.ts';
import { Field, fieldsAt } from '../../source/field.ts';
import { isHarmlessAnnotation } from '../../source/harmless.ts';
import { type Kinds, kindText, type Typed } from '../../source/kinds.ts';
import type { Manifest } from '../../source/manifest.ts';
import { isDebris } from '../../source/metadata.ts';
import { patchesOf } from '../../source/unread/deploy-patches.ts';
import { embeddedRoutes } from '../../source/unread/embedded.ts';
import { releasesIn } from '../../source/unread/releases.ts';
import { mayHoldRoute } from '../../source/unread/route-signs.ts';
import { routesIn, unknownKindOf } from '../../source/unread/routes-in-values.ts';
import { textGuardsController } from '../../source/unread/values-in-text.ts';
import { printYaml } from '../../source/yaml.ts';

function reportReleases(bundle: Bundle, kinds: Kinds, annotations: AnnotationRules, findings: Findings): void {
  for (const { manifest, chart, values, unread } of releasesIn(bundle)) {
    const object = Field.root(manifest);
    // Values in a ConfigMap or a Secret are reported at their release, which is the app.
    const at = (field: Field) => (field.manifest.kind === manifest.kind ? field : object);
    const report = (code: 'release-unread' | 'kind-unread' | 'input-unreadable', field: Field, note = {}) =>
      findings.report(inputFindings[code], at(field), { ...note, setBy: field });
    const textOf = ({ shown }: Field) => (typeof shown === 'string' ? shown : printYaml(shown));
    const turnsOnRoute = (set: Field) =>
      routesIn(set, kinds, 'release').length > 0 ||
      (typeof set.shown === 'string' && mayHoldRoute('values.yaml', set.shown, kinds));
    // Of a Secret, not even the keys are named.
    const found = [...values.flatMap((set) => routesIn(set, kinds, 'release')), ...unread.filter(turnsOnRoute)];
    // Rendering would not settle an object of an unknown kind, so it gets the finding that it would get then.
    const routes = found.filter((field) => !unknownKindOf(field, kinds));
    for (const field of found) {
      const typed = unknownKindOf(field, kinds);
      if (typed) report('kind-unread', field, { detail: kindText(typed) });
    }
    const guarding = unread.filter((set) => textGuardsController(chart, textOf(set)));
    const patches = patchesOf(object, kinds, (key) => annotations.isHarmless(key));
    const detail = manifest.unrendered;
    for (const field of routes) report('release-unread', field, { detail });
    for (const field of guarding) report('input-unreadable', field, unreadController);
    for (const field of patches) findings.report(inputFindings['patch-unread'], field);
    if (routes.length + guarding.length + patches.length === 0)
      findings.report(inputFindings['release-unrendered'], object, { detail });
  }
}

const unreadController = {
  detail: "an ingress controller's values, in a Secret or a template, with a setting that may guard every host",
  remedy: 'Render the chart with helm template, and give routeshift the result in place of this object.',
};

/** Objects that are no routes themselves, but make or change some once they run. */
function reportRouteMakers(bundle: Bundle, kinds: Kinds, findings: Findings): void {
  // A definition's descriptions quote examples.
  const mayHold = (typed: Typed) =>
    !/^(?:Service|CustomResourceDefinition)$/.test(typed.kind) &&
    (kinds.find(typed)?.role === 'neighbour' || kinds.isHarmless(typed));
  for (const field of bundle.ofKinds(mayHold).flatMap((manifest) => embeddedRoutes(manifest, kinds)))
    findings.report(inputFindings['input-unreadable'], field, {
      detail: 'text that holds or makes a routing object',
      remedy: 'Add that object to the input as a manifest, if it is deployed. Then waive this in routeshift.yaml.',
    });
  for (const rollout of bundle.ofKind('argoproj.io', 'Rollout'))
    for (const field of fieldsAt(Field.root(rollout), 'spec.strategy.canary.trafficRouting'))
      findings.report(inputFindings['route-managed'], field);
}

/** `manifests` are those that routes and guards were read from. */
export function reportUncertainRenders(manifests: Iterable<Manifest>, findings: Findings): void {
  for (const manifest of manifests) {
    if (!manifest.renderedWith) continue;
    const { standIns, unseen, revision } = manifest.renderedWith;
    if (revision) findings.report(inputFindings['revision-pinned'], Field.root(manifest), { detail: revision });
    for (const detail of standIns)
      findings.report(inputFindings['chart-version-differs'], Field.root(manifest), { detail });
    if (unseen.length > 0)
      findings.report(inputFindings['values-unread'], Field.root(manifest), { detail: unseen.join(', ') });
  }
}

/** Kubernetes holds integers of 64 bits, and JavaScript of 53. */
export function reportInexactNumbers(manifests: Iterable<Manifest>, findings: Findings): void {
  const holds = (value: Json | undefined): boolean =>
    typeof value === 'object'
      ? !!value && Object.values(value).some(holds)
      : Number.isInteger(value) && !Number.isSafeInteger(value);
  const search = (field: Field): Field[] =>
    !holds(field.shown) ? [] : typeof field.shown === 'number' ? [field] : fieldsAt(field, '*').flatMap(search);
  for (const manifest of manifests)
    for (const field of search(Field.root(manifest))) findings.report(inputFindings['number-inexact'], field);
}

/** `accounted` are the objects that a guard stands for, which are compared as part of it. */
export function reportUnreadObjects(
  bundle: Bundle,
  kinds: Kinds,
  accounted: ReadonlySet<Manifest>,
  annotations: AnnotationRules,
  findings: Findings,
): void {
  for (const manifest of bundle.ofKinds((typed) => kinds.isUnknown(typed))) {
    if (!accounted.has(manifest))
      findings.report(inputFindings['kind-unread'], Field.root(manifest), { detail: kindText(manifest) });
  }
  reportReleases(bundle, kinds, annotations, findings);
  reportRouteMakers(bundle, kinds, findings);
}

export function reportUnseenController({ balancers }: Model, findings: Findings): void {
  if (!balancers.some(({ front }) => front?.isUnseen)) return;
  const missing = unique(balancers.flatMap(({ front }) => front?.unseenValues ?? []));
  const cause = `Its release is there, but the values in ${missing.join(', ')} were not read.`;
  const remedy = 'Render its chart with helm template, and give routeshift the result in place of the release.';
  findings.report(inputFindings['controller-unseen'], undefined, missing.length > 0 ? { cause, remedy } : {});
}

/** Copies that differ only in their status, or in harmless annotations, route and guard alike. */
function differs(a: Manifest, b: Manifest): boolean {
  const entries = (manifest: Manifest, key: string) =>
    fieldsAt(Field.root(manifest), `metadata.${key}.*`).map(({ key, shown }) => [String(key), shown] as const);
  const essence = (manifest: Manifest) => {
    const annotations = entries(manifest, 'annotations').filter(
      ([key]) => !isHarmlessAnnotation(key) && !isDebris(key),
    );
    return { ...manifest.body, status: undefined, metadata: [entries(manifest, 'labels'), annotations] };
  };
  return !sameData(essence(a), essence(b));
}

export function reportDuplicates(used: Iterable<Manifest>, bundle: Bundle, findings: Findings): void {
  for (const manifest of used) {
    for (const copy of bundle.copiesOf(manifest).filter((other) => differs(other, manifest))) {
      const detail = `differs from ${manifest.place.document.file}`;
      findings.report(inputFindings['duplicate-object'], Field.root(copy), { detail });
    }
  }
}
