// Verification's own requests, with the answer that each must get from the new load balancer.

import { HostMap } from '../../analysis/host-map.ts';
import { type Outcome, outcomeOf, redirectLocation } from '../../analysis/simulate/outcome.ts';
import type { Probe } from '../../analysis/simulate/request.ts';
import { redirectsToOwnHttps } from '../../analysis/strictness.ts';
import { fullNormalisation, isGuarded } from '../../analysis/verify/bypasses.ts';
import { compareModels, type Encounter } from '../../analysis/verify/compare.ts';
import { remember } from '../../base/collections.ts';
import type { Guard } from '../../ir/guards.ts';
import { backendsOf, givesContent, type Rule, rulesOf, serves } from '../../ir/model.ts';
import { normalise } from '../../ir/normalisation.ts';
import { mergeInputs } from '../../source/load/load.ts';
import { qualifiedName } from '../../source/manifest.ts';
import type { NamedInput } from '../environments.ts';
import { liftSides, type VerifyRun } from '../inspect.ts';
import type { Sides } from '../read-back.ts';
import type { CutOver } from './plan.ts';

export interface SmokeCheck {
  readonly probe: Probe;
  /** What the earlier side does. */
  readonly outcome: Outcome;
  /** A word, or a redirect's status and location. */
  readonly expected: string;
  /** The host to ask the old load balancer for; absent if its answer is meant to differ. */
  readonly oldHost: string | undefined;
  /** The new load balancer. */
  readonly balancer: string;
  /** It serves hosts that it does not name, so its answer to one shows nothing. */
  readonly takesAnyHost: boolean;
  readonly wave?: number;
}

export interface SmokeSuite {
  readonly environment: string;
  readonly checks: readonly SmokeCheck[];
}

const admitsAnyone = ({ kind }: Guard) => kind === 'rate' || kind === 'private-network' || kind === 'firewall';

const sendsToSignIn = ({ handler: { action, guards } }: Rule) =>
  backendsOf(action).some(({ traits }) => traits.signInUrl) ||
  guards.some((guard) => guard.kind === 'opaque' && guard.needsLogin);

const refusesStrangers = ({ handler }: Rule) => !handler.guards.every(admitsAnyone);

/** Such a redirect leads to where the guards are checked, so a target may check them before it or not. */
const onlyLeadsOn = ({ handler }: Rule) => !!handler.leadsToNewName || redirectsToOwnHttps(handler.action);

function expectedOf(before: Rule, { probe, after }: Encounter): string {
  const { action } = before.handler;
  const later = after?.handler.action;
  const guarded = onlyLeadsOn(before) && after && later?.kind === 'redirect' ? after : before;
  if (refusesStrangers(guarded)) return sendsToSignIn(guarded) ? 'refused-or-sign-in' : 'refused';
  if (action.kind === 'redirect') {
    // A target may lack the source's status. The report names that, so it must not fail the test as well.
    const { status } = later?.kind === 'redirect' ? later : action;
    return `${status} ${redirectLocation(action, before, probe)}`;
  }
  return serves(action) || givesContent(action) ? 'served' : action.kind === 'no-route' ? 'unrouted' : 'refused';
}

function oldHostOf(rule: Rule, host: string): string | undefined {
  const { match, formerHost, handler } = rule;
  if (handler.leadsToNewName || (onlyLeadsOn(rule) && refusesStrangers(rule))) return undefined;
  if (!formerHost || formerHost.kind === 'any') return host;
  return host.slice(0, host.length - match.host.value.length) + formerHost.value;
}

const servesAnyHost = ({ match, handler }: Rule) => match.host.kind === 'any' && serves(handler.action);

/** One request for each rule, host and port of the earlier side. */
function checksFor({ before: old, after: now }: Sides): SmokeCheck[] {
  const checks = new Map<string, SmokeCheck>();
  const catchAlls = new Set(now.simulator.model.balancers.filter((held) => rulesOf(held).some(servesAnyHost)));
  compareModels(old, now, (encounter, held) => {
    const { probe, before } = encounter;
    // A script must not change data, so it sends only safe methods.
    if (!before || !['GET', 'HEAD', 'OPTIONS'].includes(probe.method)) return;
    const outcome = outcomeOf(before, probe);
    const balancer = held ? qualifiedName(held) : '';
    // Each other spelling of a guarded path is a check of its own.
    const spelling = isGuarded(before) && normalise(probe.path, fullNormalisation) !== probe.path ? probe.path : '';
    remember(checks, [balancer, probe.scheme, probe.host, probe.port, outcome.rule?.match, spelling].join(' '), () => ({
      probe,
      outcome,
      expected: expectedOf(before, encounter),
      oldHost: oldHostOf(before, probe.host),
      balancer,
      takesAnyHost: !!held && catchAlls.has(held),
    }));
  });
  return [...checks.values()];
}

export function suiteOfCutOver({ environment, sides, waves }: CutOver): SmokeSuite {
  const numbers = new HostMap<number>();
  for (const { number, moves } of waves) for (const { match } of moves) numbers.at(match, () => number);
  const waveOf = ({ probe }: SmokeCheck) => numbers.covering({ kind: 'exact', value: probe.host })[0];
  return { environment, checks: checksFor(sides).map((check) => ({ ...check, wave: waveOf(check) })) };
}

/** Each earlier environment is paired with its namesake, or else with all of the later side. */
export function suitesOfSides(
  before: readonly NamedInput[],
  after: readonly NamedInput[],
  run: VerifyRun,
): SmokeSuite[] {
  return before.map(({ name, input }) => {
    const namesakes = after.filter((other) => other.name === name && other.input.manifests.length > 0);
    const later = mergeInputs((namesakes.length > 0 ? namesakes : after).map((other) => other.input));
    return { environment: name, checks: checksFor(liftSides(input, later, run)) };
  });
}
