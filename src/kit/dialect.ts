// What a dialect is, the contexts that it works in, and the findings and settings that all dialects share.

export { type Aspect, defineFindings, type FindingType, type Note } from '../ir/finding-types.ts';
export { conversionFindings } from '../ir/findings/conversion.ts';
export { inputFindings } from '../ir/findings/input.ts';
export { type EmitContext, metadata } from '../plan/emit-context.ts';
export { shortened, shortHash, slug } from '../plan/names.ts';
export type { Platform, Proxies } from '../plan/platform.ts';
export type { Profile } from '../plan/profile.ts';
export type { Plan, PlannedBalancer, Prerequisite, Target } from '../plan/target.ts';
export type { Where } from '../source/location.ts';
export {
  atLeast,
  labelSetting,
  nameSetting,
  objectNameSetting,
  type Settings,
  versionSetting,
} from '../source/settings.ts';
export type { Dialect, Recognition } from './contract.ts';
export type { LiftContext } from './lift-context.ts';
