// How a dialect declares its kinds, and reads their objects.
export { ageIsKnown, Bundle, byAge } from '../source/bundle.ts';
export { annotations, Field, fieldName, fieldsAt, hasFieldAt, InvalidField, peek } from '../source/field.ts';
export { guardsNothing, isHarmlessAnnotation } from '../source/harmless.ts';
export { declare, type Kind, type KindName, refersTo } from '../source/kinds.ts';
export {
  annotationsOf,
  type Manifest,
  type ObjectName,
  parseObjectName,
  qualifiedName,
  renderedAt,
  toManifest,
} from '../source/manifest.ts';
export {
  isDebris,
  readHostname,
  readName,
  readNamespace,
  staysBehind,
  subdomain,
  withoutDebris,
} from '../source/metadata.ts';
export { type Labels, namespaceNameLabel, readSelector } from '../source/selectors.ts';
export { type Release, releasesIn, releaseValue } from '../source/unread/releases.ts';
export { parsed } from '../source/yaml.ts';
