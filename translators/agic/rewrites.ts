// Rewrite rule sets: an AzureApplicationGatewayRewrite, or the name of one that the gateway holds.
// https://github.com/Azure/application-gateway-kubernetes-ingress/blob/1.9.8/pkg/appgw/rewrites.go
import type { AnnotationReader } from '../../src/kit/annotations.ts';
import { inputFindings, type LiftContext } from '../../src/kit/dialect.ts';
import type { Guard, HeaderEdit } from '../../src/kit/ir.ts';
import type { Field } from '../../src/kit/manifests.ts';
import { Configs, unseenGuard } from '../shared/ingress/configs.ts';
import { nonEmpty, rewriteKind, vocabulary } from './annotations.ts';
import { type RewriteCondition, readCondition } from './rewrite-conditions.ts';
import { readHeaderValue } from './rewrite-values.ts';

export interface RewriteRule {
  readonly origin: Field;
  readonly name: string;
  readonly conditions: readonly RewriteCondition[];
  readonly request: readonly HeaderEdit[];
  readonly response: readonly HeaderEdit[];
  /** The new path, with its `{variables}`. */
  readonly path: string | undefined;
  /** What else it does to the URL, which the IR cannot. */
  readonly obstacle: string | undefined;
}

export interface RewriteSet {
  /** In the order that they run. */
  readonly rules: readonly RewriteRule[];
  /** These stand for rules that the input does not show. */
  readonly guards: readonly Guard[];
  /** For a request that several of its rules may give a new path. */
  readonly clash?: Guard;
}

const only = (guards: Guard[]): RewriteSet => ({ rules: [], guards });

const inApplication = 'Do the same in the application.';

/** A rewrite may keep a request from a path, or a forged header from the backend. */
export function rewriteGuard(origin: Field, name: string, cause: string, remedy = inApplication): Guard {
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

function readRule(origin: Field, context: LiftContext): RewriteRule {
  const actions = origin.get('actions');
  const edits = (key: string) => actions.get(key).list((edit) => readEdit(edit, context));
  const url = actions.get('urlConfiguration');
  const [path, query] = [url.get('modifiedPath').string(), url.get('modifiedQueryString').string()];
  const reroutes = url.get('reroute').boolean() && (path || query);
  return {
    origin,
    name: `rewrite rule ${origin.get('name').string() ?? origin.key}`,
    conditions: origin.get('conditions').list(readCondition),
    request: edits('requestHeaderConfigurations').filter((edit) => !dropsPorts(edit)),
    response: edits('responseHeaderConfigurations'),
    path: path ? path.replace(/^(?![/{])/, '/') : undefined,
    obstacle: reroutes ? 'It routes the request again.' : query ? 'It replaces the query.' : undefined,
  };
}

function readRewriteSet(object: Field, context: LiftContext): RewriteSet {
  const listed = object.at('spec', 'rewriteRules');
  const clash = rewriteGuard(
    listed,
    'several rewrites of one path',
    'More than one rewrite rule may change the same path.',
    'Start their patterns with ^, and let no two match one path.',
  );
  const rules = listed.list((rule) => ({ rule: readRule(rule, context), at: rule.get('ruleSequence').integer() ?? 0 }));
  return { rules: rules.sort((a, b) => a.at - b.at).map(({ rule }) => rule), guards: [], clash };
}

/** Nothing says which of a set's new path and `backend-path-prefix` applies first. */
export function twoRewrites(prefix: Field): Guard {
  return rewriteGuard(
    prefix,
    'two rewrites of one path',
    'A rewrite rule changes the path too.',
    'Keep one of the two.',
  );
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
