// What a workspace is made of. Paths here are absolute, unless they are said to be as reports give them.

import type { JsonObject, Key } from '../base/json.ts';
import type { Input } from '../source/load/load.ts';
import type { Manifest, Place } from '../source/manifest.ts';
import type { Sketch } from '../source/unread/sketch.ts';
import type { Variables } from '../source/variables.ts';
import type { Kustomization } from './kustomization.ts';

/** One plain file, overlay or release of a chart. */
export interface Part {
  readonly form: 'file' | 'overlay' | 'chart';
  /** Of the file or the folder, as reports give it. For a chart from elsewhere, of the file that declares its release. */
  readonly path: string;
  readonly input: Input;
  /** The files and folders that it is made from. */
  readonly files: readonly string[];
  /** Its environment, where its own file says so or it was rendered for one. */
  readonly environment?: string;
  /** An overlay's kustomizations, its own first. */
  readonly layers?: readonly Kustomization[];
  readonly release?: Release;
  readonly deployment?: Deployment;
  /** Why its release gave nothing. */
  readonly failure?: string;
  /** The Flux and Argo CD objects that it gave, and that are not in `input` since what they deploy was read. */
  readonly deployers?: Manifest[];
  /** What was read or rendered, if it was asked for and the part belongs in a stream of objects. */
  readonly bytes?: Buffer;
}

/** A part that was not rendered, and so has no objects. */
export type Sketched = Part & { readonly sketch: Sketch };

/** What a Flux or Argo CD object deploys: a folder, or a release. */
export interface Deployment {
  /** An ApplicationSet's Application is as the set generates it. */
  readonly by: Manifest;
  /** The object in `parent`: the same, or the ApplicationSet. */
  readonly holder: Manifest;
  readonly parent: Part;
  /** Where `by` names what it deploys. */
  readonly source: readonly Key[];
  /** Absent if it is the parent's. */
  readonly cluster?: string;
  /** That of objects which name none. */
  readonly namespace?: string;
  /** The folder that it deploys, unless that is a chart. */
  readonly folder?: string;
  /** The top of the repository, which its paths start from. */
  readonly top?: string;
  /** The tag, commit or side branch that it takes this repository at. */
  readonly revision?: string;
  /** Fields of a kustomization around the folder. Its `components` are absolute. */
  readonly edits: JsonObject;
  /** Known once its folder is built, since that may hold the ConfigMap that gives them. */
  variables?: Variables;
  /** Flux lets a kustomization name files outside its folder. */
  readonly isFlux: boolean;
}

/** A folder that is built, or whose manifests are applied if it has no kustomization. */
export interface FolderTarget {
  readonly deployment: Deployment & { readonly folder: string };
  /** Given a path below the folder. */
  readonly applies: (path: string) => boolean;
}

export interface ReleaseTarget {
  readonly release: Release;
  readonly deployment?: Deployment;
  readonly environment?: string;
}

export type Target = FolderTarget | ReleaseTarget;

export interface ChartName {
  readonly name: string;
  /** A range. */
  readonly version?: string;
  /** An `https://` or `oci://` address, without the chart's name. */
  readonly repository?: string;
}

/** Where values are written, so that they can be cited and edited. */
export interface ValuesSite {
  readonly place: Place;
  /** `text` is YAML in a string, and `value` is the one value that an assignment sets. */
  readonly form: 'map' | 'text' | 'value';
  readonly data: JsonObject;
}

/** One layer of a release's values. */
export interface Values {
  /** What cannot be seen is `unknownValue`. */
  readonly data: JsonObject;
  /** The file that it is the whole of. */
  readonly file?: string;
  /** What Helm is given, if not `data`: a file as it is, or an assignment. */
  readonly flag?: readonly [name: 'values' | 'set' | 'set-string', value: string];
  /** The one that wins last. */
  readonly sites: readonly ValuesSite[];
}

/** One run of `helm template`. */
export interface Release {
  readonly name: string;
  readonly namespace?: string;
  readonly chart: ChartName | { readonly folder: string };
  /** The one that wins last. */
  readonly values: readonly Values[];
  /** Values of which not even the keys can be seen, such as `Secret web-values`. */
  readonly unseen: readonly string[];
  /** Where it is declared. A chart that nothing deploys stands for itself. */
  readonly place: Place;
  /** Nothing says how it is deployed, so its name and values are the chart's own or the command line's. */
  readonly isAssumed?: boolean;
  /** Why it cannot be rendered, if that is known beforehand. */
  readonly refusal?: string;
  /** Kustomizations for what Helm printed, as Flux's post-renderers are. */
  readonly afterwards?: readonly JsonObject[];
}

export const deployersOf = ({ deployment }: Pick<Part, 'deployment'>): Deployment[] =>
  deployment ? [deployment, ...deployersOf(deployment.parent)] : [];

/** The part that nothing deploys, from which this one is reached. */
export const rootOf = (part: Part): Part => deployersOf(part).at(-1)?.parent ?? part;

/** The same in every reading of the same files, and different for each deployment of one folder. */
export function partKey(part: Part): string {
  const { form, path, environment, release, deployment } = part;
  const { by, cluster, source } = deployment ?? {};
  const root = rootOf(part);
  const deployer = by && [by.kind, by.namespace, by.name, cluster, source, root.path, root.environment];
  return JSON.stringify([form, path, environment, release?.namespace, release?.name, deployer]);
}
