import type { Note } from '../ir/finding-types.ts';
import type { Guard } from '../ir/guards.ts';
import type { Backend, Balancer, Handler } from '../ir/model.ts';
import type { Bundle } from '../source/bundle.ts';
import type { Settings } from '../source/settings.ts';
import type { EmitContext } from './emit-context.ts';
import type { Profile } from './profile.ts';
export interface Target {
  /** Its vendor names its classes, so one that it does not know is never its own. */
  readonly hasFixedClasses?: boolean;
  /** Objects in any two namespaces may bear on each other, so its output is never verified in batches. */
  readonly isJudgedWhole?: boolean;
  /** `balancer` and `input` let a class or a private address decide what the settings leave open. */
  profile(settings: Settings, balancer?: Balancer, input?: Bundle): Profile;
  /** For a guard of a kind that the profile lists: why this one cannot be carried. The rule is then closed. */
  refuses?(guard: Guard, handler: Handler, profile: Profile, context: EmitContext): Note | undefined;
  /** Why this backend's TLS cannot be verified as strictly. With a waiver, the emitter gets it all the same. */
  refusesTls?(backend: Backend): Note | undefined;
  /** For `path-bypass-closed`, where the platform can be told to normalise paths. */
  readonly bypassRemedy?: string;
  /** The kinds of its own dialect whose routes it writes for a new load balancer. */
  readonly leavesBalancerOf?: readonly string[];
  /** Its own kinds that become Gateway API once the user names a class or a Gateway. */
  readonly rewritesForClass?: readonly string[];
  /** For input in its own dialect: whether these settings put the routes behind another load balancer. */
  changesBalancer?(settings: Settings, isNewClass: (chosen: string | undefined) => boolean): boolean;
  /** For a generic target: the class that it writes. Its earlier output is its own, though another dialect knows the class. */
  chosenClass?(settings: Settings): string | undefined;
  /** The classes that these settings have it write, so that `verify` knows its output under any name. */
  writtenClasses?(settings: Settings): readonly (string | undefined)[];
  emit(plan: Plan, context: EmitContext): void;
  /** For the cut-over plan: what the output names outside the cluster, and so must exist before it is applied. */
  prerequisites?(output: Bundle, settings: Settings): Prerequisite[];
}

export interface Prerequisite {
  /** A sentence or two. */
  readonly what: string;
  /** Lines for a POSIX shell, with every value quoted. `"${NAME:?}"` stands for what the input does not show. */
  readonly commands: readonly string[];
}

/**
 * A model that fits the target: each match, rewrite, redirect, header edit, guard and backend is one that the profile
 * allows, and the target's own ranking gives the order of each listener's rules. The emitter must write every one of
 * them; traits and extras it claims through the context.
 */
export interface Plan {
  readonly balancers: readonly PlannedBalancer[];
}

export interface PlannedBalancer extends Balancer {
  readonly profile: Profile;
}
