import { append } from '../../src/collections.ts';
import type { Plan, PlannedBalancer } from '../../src/dialect/dialect.ts';
import type { EmitContext } from '../../src/dialect/emit-context.ts';
import { conversionFindings } from '../../src/findings/conversion.ts';
import type { Note } from '../../src/findings/types.ts';
import { sameEndpoint } from '../../src/ir/endpoints.ts';
import { type Guard, guardsOfKind } from '../../src/ir/guards.ts';
import { HostMap } from '../../src/ir/host-map.ts';
import { describeMatch, type HostMatch, intersectHosts, isAnyPath } from '../../src/ir/match.ts';
import { backendsOf, type Handler, type Rule } from '../../src/ir/model.ts';
import { RuleIndex } from '../../src/ir/rule-index.ts';
import { isObject } from '../../src/manifests/manifest.ts';
import { pairSchemes } from '../../src/plan/scheme-pairs.ts';
import { annotationVocabulary as vocabulary } from '../shared/ingress/annotations.ts';
import { classAnnotation } from '../shared/ingress/class.ts';
import { hinted } from '../shared/ingress/hints.ts';
import { backendOf, draftIngresses, type Entry, type Frame } from '../shared/ingress/write.ts';
import { reportBalancerMetadata, writeBalancer } from '../shared/ingress/write-balancer.ts';
import { keepsController, ownPath } from './profile.ts';
import { ingressSettings } from './settings.ts';

export function refuses(_: Guard, { extras }: Handler, __: unknown, { settings }: EmitContext): Note | undefined {
  if (keepsController(extras, settings)) return undefined;
  return { cause: 'It is an annotation that the controller of another class may ignore.' };
}

function frameOf({ extras, guards }: Handler, context: EmitContext): Frame {
  const wanted = context.settings.of(ingressSettings).class;
  if (!keepsController(extras, context.settings)) return { className: wanted, annotations: {} };
  const settings = extras.filter((extra) => extra.vocabulary === vocabulary && !extra.isHint);
  for (const { name } of settings) context.carryExtra(extras, vocabulary, name);
  const pairs = [...settings, ...guardsOfKind(guards, 'opaque')].map(({ name, value }) => [name, String(value)]);
  const held = hinted(extras, vocabulary, 'class');
  const { name, by } = isObject(held) ? held : {};
  // Some controllers read the annotation only.
  if (by === 'annotation' && !wanted) pairs.push([classAnnotation, String(name)]);
  return { className: wanted ?? (by === 'field' ? String(name) : undefined), annotations: Object.fromEntries(pairs) };
}

function pathOf({ match: { host, path }, handler }: Rule, { profile }: PlannedBalancer): Entry['path'] {
  const isLastResort = host.kind === 'any' && (isAnyPath(path) || path.kind === 'regex');
  if (isLastResort && hinted(handler.extras, vocabulary, 'default-backend')) return 'default-backend';
  const own = profile.paths.regex ? ownPath(handler.extras) : undefined;
  if (own !== undefined) return { path: own || undefined, pathType: 'ImplementationSpecific' };
  return { path: path.value, pathType: path.kind === 'exact' ? 'Exact' : 'Prefix' };
}

function actAlike(a: Rule | undefined, b: Rule | undefined): boolean {
  const [first, second] = [a, b].map((rule) => rule && backendsOf(rule.handler.action)[0]);
  return !!first && !!second && sameEndpoint(first, second) === true;
}

/** An Ingress cannot keep a rule off HTTPS once its host has a certificate: reports those, and gives their hosts. */
function exposedOverHttps(balancer: PlannedBalancer, context: EmitContext): Map<Handler, HostMatch[]> {
  const exposed = new Map<Handler, HostMatch[]>();
  const [plain, secure] = ['http', 'https'].map((wanted) => balancer.listeners.find(({ scheme }) => scheme === wanted));
  if (!plain || !secure) return exposed;
  const hosts = new HostMap<HostMatch>();
  for (const { host } of [...secure.rules.map(({ match }) => match), ...secure.sites]) hosts.at(host, () => host);
  const [plainRules, secureRules] = [new RuleIndex(plain.rules), new RuleIndex(secure.rules)];
  for (const rule of plain.rules) {
    for (const host of hosts.overlapping(rule.match.host)) {
      const match = { ...rule.match, host: intersectHosts(host, rule.match.host) ?? host };
      const twin = secureRules.containing(match)[0]?.rule;
      if (actAlike(rule, twin) || plainRules.containing(match)[0]?.rule !== rule) continue;
      append(exposed, rule.handler, match.host);
      context.report(conversionFindings[twin ? 'match-unsupported' : 'match-widened'], rule.handler.origin, {
        cause: twin
          ? 'A plain Ingress cannot treat a path differently on HTTP and HTTPS.'
          : 'A plain Ingress serves a host that has a certificate on HTTPS too.',
        detail: describeMatch(match),
      });
    }
  }
  return exposed;
}

function emitBalancer(balancer: PlannedBalancer, context: EmitContext): void {
  const secureHosts = exposedOverHttps(balancer, context);
  const entries = pairSchemes(balancer).flatMap(({ own, effective }): Entry[] => {
    const rule = own.https ?? own.http;
    if (!rule) return [];
    const { handler, match } = rule;
    if (own.https) append(secureHosts, handler, match.host);
    // A broader rule of the same source serves these requests already.
    if (!own.http && effective.http?.handler === handler) return [];
    const backend = backendOf(handler, context);
    if (!backend) return [];
    const handlers: Entry['handlers'] = own.http ? [handler, own.http.handler] : [handler];
    return [{ handlers, frame: frameOf(handler, context), host: match.host, path: pathOf(rule, balancer), backend }];
  });
  const drafts = draftIngresses(entries);
  for (const draft of drafts) {
    for (const handler of new Set(draft.entries.map(({ handlers }) => handlers[0])))
      for (const host of secureHosts.get(handler) ?? []) draft.secureHosts.push(host);
  }
  reportBalancerMetadata(balancer, context);
  writeBalancer(drafts, balancer, { vocabulary, needsCover: true }, context);
}

export function emitIngress({ balancers }: Plan, context: EmitContext): void {
  for (const balancer of balancers) emitBalancer(balancer, context);
}
