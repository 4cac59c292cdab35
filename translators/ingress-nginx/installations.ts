// The controllers in the input, as workloads or as releases of the project's chart, and the Ingresses that each takes.

import { uniqueBy } from '../../src/kit/base.ts';
import {
  type Bundle,
  type Field,
  fieldsAt,
  type Manifest,
  type Release,
  releasesIn,
  releaseValue,
} from '../../src/kit/manifests.ts';
import { classOf, type IngressClass } from '../shared/ingress/class.ts';
import { containersOf, controllerWorkloads, type Flag, flagsOf, wordsOf } from '../shared/ingress/controller.ts';
import { imageVersion, releaseVersion, type Version } from './version.ts';

export const defaultClass = 'nginx';
export const defaultController = 'k8s.io/ingress-nginx';

export interface Installation {
  readonly manifest: Manifest;
  readonly flags: ReadonlyMap<string, Flag>;
  readonly release?: Release;
  readonly version: Version | undefined;
  /** The IngressClass that a release makes for it. */
  readonly ownClass?: string;
}

function isController(container: Field): boolean {
  const [image] = fieldsAt(container, 'image');
  return (
    wordsOf(container).some(({ shown }) => shown === '/nginx-ingress-controller') ||
    /ingress-nginx\/controller|nginx-ingress-controller/.test(String(image?.shown))
  );
}

/** The chart's values that become flags: https://github.com/kubernetes/ingress-nginx/blob/main/charts/ingress-nginx/templates/_params.tpl */
const flagValues = {
  'controller-class': 'ingressClassResource.controllerValue',
  'ingress-class': 'ingressClass',
  'ingress-class-by-name': 'ingressClassByName',
  'watch-ingress-without-class': 'watchIngressWithoutClass',
};

function fromRelease(release: Release): Installation {
  const flag = (name: string, origin: Field | undefined): [string, Flag][] =>
    origin ? [[name, { name, value: String(origin.shown), origin }]] : [];
  const extra = release.values.toReversed().flatMap((values) => fieldsAt(values, 'controller.extraArgs.*'));
  const flags = new Map([
    ...Object.entries(flagValues).flatMap(([name, path]) => flag(name, releaseValue(release, `controller.${path}`))),
    ...extra.flatMap((origin) => flag(String(origin.key), origin)),
  ]);
  const ownClass = String(releaseValue(release, 'controller.ingressClassResource.name')?.shown ?? defaultClass);
  return { manifest: release.manifest, flags, release, ownClass, version: releaseVersion(release) };
}

const byBundle = new WeakMap<Bundle, readonly Installation[]>();

function installationsIn(bundle: Bundle): readonly Installation[] {
  const isChart = (release: Release) =>
    release.chart.includes('ingress-nginx') ||
    !!releaseValue(release, 'controller.ingressClassResource.controllerValue');
  const found = byBundle.get(bundle) ?? [
    ...controllerWorkloads(bundle).flatMap((manifest) =>
      containersOf(manifest)
        .filter(isController)
        .map((container) => ({
          manifest,
          version: imageVersion(container),
          flags: new Map(flagsOf(container).map((flag) => [flag.name, flag])),
        })),
    ),
    ...releasesIn(bundle).filter(isChart).map(fromRelease),
  ];
  byBundle.set(bundle, found);
  return found;
}

/**
 * The controllers that take Ingresses of a class, as `GetIngressClass` decides it:
 * https://github.com/kubernetes/ingress-nginx/blob/controller-v1.15.1/internal/ingress/controller/store/store.go
 */
export function installationsOf({ name, by, controller }: IngressClass, bundle: Bundle): Installation[] {
  const all = installationsIn(bundle);
  const takes = ({ flags, ownClass }: Installation) => {
    const isNamed = (flags.get('ingress-class')?.value ?? defaultClass) === name;
    const watched = flags.get('controller-class')?.value ?? defaultController;
    if (!name) return flags.get('watch-ingress-without-class')?.value === 'true';
    if (by === 'annotation') return isNamed;
    if (controller) return watched === controller || (isNamed && flags.get('ingress-class-by-name')?.value === 'true');
    // Without the IngressClass, only the names tell.
    return ownClass ? ownClass === name : isNamed || watched.endsWith(`/${name}`);
  };
  // A second workload with the same ConfigMap is the same controller, as during a rollout.
  return uniqueBy(all.filter(takes), ({ manifest, flags }) => flags.get('configmap')?.value ?? manifest);
}

/** For an Ingress that is known to be this dialect's: if its class is not in the input, any controller may be its own. */
export function likelyInstallations(ofClass: IngressClass, bundle: Bundle): readonly Installation[] {
  const taking = installationsOf(ofClass, bundle);
  const hasUsualClass = ({ flags, ownClass }: Installation) =>
    !ownClass && (flags.get('controller-class')?.value ?? defaultController) === defaultController;
  if (taking.length > 0 || ofClass.controller) return taking;
  return installationsIn(bundle).filter((held) => !ofClass.name || hasUsualClass(held));
}

/** This controller asks `ingressClassName` first, and the annotation only without it. */
export function nginxClassOf(object: Field, bundle: Bundle): IngressClass {
  return classOf(object, bundle, 'field');
}
