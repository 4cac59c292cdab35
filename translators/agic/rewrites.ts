// Rewrite rule sets: an AzureApplicationGatewayRewrite, or the name of one that the gateway holds.
// https://github.com/Azure/application-gateway-kubernetes-ingress/blob/1.9.8/pkg/appgw/rewrites.go
import type { AnnotationReader } from '../../src/kit/annotations.ts';
import { inputFindings, type LiftContext } from '../../src/kit/dialect.ts';
import { type Guard, type HeaderEdit, literalValue } from '../../src/kit/ir.ts';
import type { Field } from '../../src/kit/manifests.ts';
import type { Rewrite } from '../../src/kit/matching.ts';
import { Configs, unseenGuard } from '../shared/ingress/configs.ts';
import { nonEmpty, rewriteKind, vocabulary } from './annotations.ts';
import { conditionalRewrite, hasVariable, type PathCondition, readHeaderValue } from './rewrite-values.ts';

export interface RewriteSet {
  readonly requestHeaders: HeaderEdit[];
  readonly responseHeaders: HeaderEdit[];
  readonly guards: Guard[];
  host?: string;
  path?: Rewrite;
}

const only = (guards: Guard[]): RewriteSet => ({ requestHeaders: [], responseHeaders: [], guards });

const inApplication = 'Do the same in the application.';

/** A rewrite may keep a request from a path, or a forged header from the backend. */
function rewriteGuard(origin: Field, name: string, cause: string, remedy = inApplication): Guard {
  const note = { cause, remedy: `${remedy} A waiver in routeshift.yaml opens the rule without it.` };
  return { kind: 'opaque', origin, vocabulary, name, value: origin.shown ?? null, note };
}

/** AGIC does not read `actionType`: the gateway removes a header whose value is empty. */
function readEdit(origin: Field, context: LiftContext): HeaderEdit {
  const [action, name] = [origin.get('actionType'), origin.get('headerName')];
  const text = origin.get('headerValue').string() ?? '';
  if (action.oneOf(['set', 'delete']) === 'delete' && text)
    context.report(inputFindings['field-ignored'], action, { cause: 'A header that has a value is set.' });
  const value = readHeaderValue(text);
  return { origin, operation: text ? 'set' : 'remove', name: name.string() || name.missing(), value };
}

/** It only drops the ports that this gateway, and no target, puts in the header. */
const dropsPorts = ({ name, value: [part, more] }: HeaderEdit) =>
  name.toLowerCase() === 'x-forwarded-for' &&
  !more &&
  typeof part === 'object' &&
  'variable' in part &&
  part.variable === 'var_add_x_forwarded_for_proxy';

function readPathCondition(condition: Field): PathCondition | undefined {
  const [variable, pattern] = [condition.get('variable').string(), condition.get('pattern').string()];
  const [ignoreCase = false, negate] = [condition.get('ignoreCase').boolean(), condition.get('negate').boolean()];
  return variable === 'var_uri_path' && pattern && !negate ? { pattern, ignoreCase } : undefined;
}

/** The rewrite, or why the IR has none for it. */
function readUrl(url: Field, conditions: readonly (PathCondition | undefined)[]): Rewrite | string | undefined {
  const [path, query] = [url.get('modifiedPath').string(), url.get('modifiedQueryString').string()];
  if (url.get('reroute').boolean() && (path || query)) return 'It routes the request again.';
  if (query) return 'It replaces the query.';
  if (!path) return undefined;
  const [condition] = conditions;
  const rooted = path.replace(/^(?![/{])/, '/');
  if (conditions.length === 0)
    return hasVariable(path) ? 'The new path has variables.' : { kind: 'full', path: rooted };
  const rewrite = condition && conditions.length === 1 && conditionalRewrite(condition, rooted);
  return rewrite || 'The new path depends on more than one RE2 pattern for the old.';
}

function addRule(rule: Field, set: RewriteSet, context: LiftContext): void {
  const name = `rewrite rule ${rule.get('name').string() ?? rule.key}`;
  const unknown = (cause: string) =>
    set.guards.push(rewriteGuard(rule, name, `It is a rewrite that may protect the backend. ${cause}`));
  const actions = rule.get('actions');
  const conditions = rule.get('conditions').list(readPathCondition);
  const edits = (key: string) => actions.get(key).list((edit) => readEdit(edit, context));
  const request = edits('requestHeaderConfigurations').filter((edit) => !dropsPorts(edit));
  const response = edits('responseHeaderConfigurations');
  const url = readUrl(actions.get('urlConfiguration'), conditions);
  if (typeof url === 'string') unknown(url);
  else if (url && set.path) unknown('Another rule of the set rewrites the path too.');
  else set.path ??= url;
  if (conditions.length > 0) {
    if (request.length > 0) unknown("It edits a request's headers under a condition.");
    const cause = "It edits a response's headers under a condition.";
    if (response.length > 0) context.report(inputFindings['field-not-carried'], rule, { cause });
    return;
  }
  for (const edit of response) set.responseHeaders.push(edit);
  for (const edit of request) {
    if (edit.name.toLowerCase() !== 'host') set.requestHeaders.push(edit);
    else if (literalValue(edit)) set.host = literalValue(edit);
    else unknown('It computes the Host header.');
  }
}

function readRewriteSet(object: Field, context: LiftContext): RewriteSet {
  const rules = object
    .at('spec', 'rewriteRules')
    .list((rule) => ({ rule, at: rule.get('ruleSequence').integer() ?? 0 }));
  const set = only([]);
  for (const { rule } of rules.sort((a, b) => a.at - b.at)) addRule(rule, set, context);
  return set;
}

/** Nothing says which of a set's new path and `backend-path-prefix` applies first. */
export function besidePrefix(set: RewriteSet, prefix: Field): RewriteSet {
  const guard = rewriteGuard(
    prefix,
    'two rewrites of one path',
    'A rewrite rule changes the path too.',
    'Keep one of the two.',
  );
  return { ...set, path: undefined, guards: [...set.guards, guard] };
}

export class RewriteSets {
  private readonly resources: Configs<RewriteSet>;

  constructor(context: LiftContext) {
    this.resources = new Configs(context, rewriteKind, (object) => readRewriteSet(object, context));
  }

  /** The set that an Ingress names. */
  namedBy(options: AnnotationReader): RewriteSet | undefined {
    const held = nonEmpty(options, 'rewrite-rule-set');
    const resource = nonEmpty(options, 'rewrite-rule-set-custom-resource');
    if (held && resource)
      return options.ignored(resource.origin, 'With rewrite-rule-set beside it, AGIC applies neither.');
    if (resource) {
      const { value, origin } = resource;
      return this.resources.named(value, origin) ?? only([unseenGuard(`${rewriteKind[1]} ${value}`, origin)]);
    }
    const cause = 'The Application Gateway holds these rewrites, which may protect the backend.';
    const remedy = `Write them as an ${rewriteKind[1]}, and name that in rewrite-rule-set-custom-resource.`;
    return held && only([rewriteGuard(held.origin, `rewrite rule set ${held.value}`, cause, remedy)]);
  }

  reportUnused(): void {
    this.resources.reportUnused();
  }
}
