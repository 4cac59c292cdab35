// For `verify` and `diff`: a network policy that is itself unchanged acts otherwise once a label, a port's name or a Gateway changes.

import type { Uncertainty } from '../analysis/verify/compare.ts';
import { remember, unique } from '../base/collections.ts';
import { asObject, canonicalJson, valueAt } from '../base/json.ts';
import { Findings } from '../ir/findings/findings.ts';
import { rulesOf } from '../ir/model.ts';
import type { Field } from '../source/field.ts';
import { identity, type Manifest, qualifiedName } from '../source/manifest.ts';
import { manifestOf } from '../source/origin.ts';
import type { Selector } from '../source/selectors.ts';
import type { CommonSettings } from '../source/settings.ts';
import type { Lifted } from './lift.ts';
import { Callers } from './serving/callers.ts';
import { connectionsOf } from './serving/connections.ts';
import { Move } from './serving/move.ts';
import { policiesIn } from './serving/network.ts';
import { type Policy, PolicyIndex, takesPort } from './serving/network-policies.ts';

const reason = 'A network policy is the same on both sides, but does not apply to the same pods, ports or callers.';

/** Some policies, by number. Alike answers are one object, so that thousands of apps do not each hold a copy. */
type Answer = readonly number[];

/** By a question, such as which policies select some pods, each answer that it gets. */
type Answers = Map<string, Set<Answer>>;

/** Gives a policy the same number on both sides. */
class Numbering {
  private readonly byName = new Map<string, number>();
  private readonly numbers = new Map<Policy, number>();
  private readonly answers = new Map<string, Answer>();

  of(policy: Policy): number {
    return remember(this.numbers, policy, () =>
      remember(this.byName, identity(policy.origin.manifest), () => this.byName.size),
    );
  }

  answer(policies: readonly Policy[], by: string): Answer {
    const numbers = policies.map((policy) => this.of(policy)).sort((a, b) => a - b);
    return remember(this.answers, numbers.length > 0 ? `${numbers} ${by}` : '', () => numbers);
  }
}

function answersOf(side: Lifted, policies: readonly Policy[], numbering: Numbering, settings: CommonSettings): Answers {
  const index = new PolicyIndex(policies);
  const answers: Answers = new Map();
  const answer = (question: string, found: readonly Policy[], by = '') =>
    remember(answers, question, () => new Set()).add(numbering.answer(found, by));
  for (const [to, model] of side.models) {
    const routes = unique(model.balancers.flatMap(rulesOf).map(({ handler }) => manifestOf(handler.app.origin)));
    const objects = routes.map((manifest) => ({ manifest, object: manifest.body, sources: [manifest] }));
    const move = new Move(side, { to, replaced: [] }, settings, new Findings([]));
    const callers = new Callers(move);
    for (const connection of connectionsOf(move, objects, model)) {
      const { app, balancer, namespace, name, selector, workload, port } = connection;
      const pods = `${namespace} ${selector ? canonicalJson(selector) : name}`;
      const selecting = callers.selecting(index, namespace, workload?.labels ?? selector ?? {}, !workload);
      const rulesFor = ({ rules }: Policy) => rules.filter((rule) => takesPort(rule, port, connection) !== false);
      answer(pods, selecting);
      const taking = selecting.filter((policy) => rulesFor(policy).length > 0);
      answer(`${pods} ${port}`, taking);
      const proxies = callers.proxiesOf(balancer);
      // Where the proxies are unknown, those of another Gateway may be other pods.
      const [admitting, by] =
        proxies.kind === 'unknown'
          ? [taking.filter((policy) => rulesFor(policy).some(({ peers }) => peers)), qualifiedName(balancer)]
          : [taking.filter((policy) => callers.admit(rulesFor(policy), proxies, namespace))];
      for (const who of [to.name, identity(app)]) answer(`${pods} ${port} ${to.name} ${who}`, admitting, by);
    }
  }
  return answers;
}

/** The policies that some answers name and others do not; failing that, all that they name. */
function toBlame(answers: readonly Answer[]): number[] {
  const counts = new Map<number, number>();
  for (const policy of answers.flatMap(unique)) counts.set(policy, (counts.get(policy) ?? 0) + 1);
  const some = [...counts.keys()].filter((policy) => counts.get(policy) !== answers.length);
  return some.length > 0 ? some : [...counts.keys()];
}

/** Each as `KEY=VALUE`, and as `KEY` where one side lacks it. The proxies may be in any of these namespaces. */
function changedNamespaceLabels(old: Lifted, now: Lifted): Set<string> {
  const labelsOf = ({ body }: Manifest) => asObject(valueAt(body, ['metadata', 'labels']));
  const lacking = (one: Manifest, other: Manifest) =>
    Object.entries(labelsOf(one)).flatMap(([key, value]) => {
      const held = labelsOf(other)[key];
      return held === value ? [] : [`${key}=${value}`, ...(held === undefined ? [key] : [])];
    });
  return new Set(
    old.bundle.ofKind('', 'Namespace').flatMap((one) => {
      const twin = now.bundle.get(one);
      return twin ? [...lacking(one, twin), ...lacking(twin, one)] : [];
    }),
  );
}

export function compareEnforcement(old: Lifted, now: Lifted, settings: CommonSettings): Uncertainty[] {
  const sharedOf = (side: Lifted, other: Lifted) =>
    policiesIn(side.bundle).filter(({ origin }) => other.bundle.get(origin.manifest));
  const policies = sharedOf(now, old);
  if (policies.length === 0) return [];
  const numbering = new Numbering();
  const before = answersOf(old, sharedOf(old, now), numbering, settings);
  const blamed = new Set<number>();
  for (const [question, later] of answersOf(now, policies, numbering, settings)) {
    const earlier = before.get(question);
    if (!earlier || (earlier.size === later.size && [...later].every((one) => earlier.has(one)))) continue;
    for (const policy of toBlame([...earlier, ...later])) blamed.add(policy);
  }
  const changed = changedNamespaceLabels(old, now);
  const asksChanged = (selector: Selector = []) =>
    selector.some(({ key, values }) =>
      values.size > 0 ? [...values].some((value) => changed.has(`${key}=${value}`)) : changed.has(key),
    );
  const admitsOthers = ({ rules }: Policy) =>
    rules.some(({ peers }) => peers?.some((peer) => 'pods' in peer && asksChanged(peer.namespaces)));
  const origins: Field[] = policies
    .filter((one) => blamed.has(numbering.of(one)) || admitsOthers(one))
    .map((one) => one.origin);
  return unique(origins).map((origin) => ({ reason, origin }));
}
